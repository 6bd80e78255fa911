"""Over any run of the evening's jobs, coins by value and items by count are conserved, and nothing goes below zero."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.support.books import contents, first_release, typed_in
from tests.support.breadth import WIDE, wide_only
from tests.support.evening import coins, rows, sheet
from tests.support.jobs import plan_and_commit
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.rest import RestRequest, plan_rest
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.store.campaign import Campaign

pytestmark = wide_only

NAMES = ("Ana", "Bea", "Cid")
# In copper, by each game's book.
WORTHS = {
    "cyclopedia": {"platinum": 500, "gold": 100, "electrum": 50, "silver": 10, "copper": 1},
    "sombra": {"platinum": 1000, "gold": 100, "silver": 10, "copper": 1},
}
PRICES = {"cyclopedia": {"torch": 20, "dagger": 300, "arrow": 25}, "sombra": {"torch": 1, "dagger": 200, "arrow": 5}}
PLURALS = {"torch": "torches", "dagger": "daggers", "arrow": "arrows"}
ENGLISH = {"antorcha": "torch", "daga": "dagger", "flecha": "arrow"}
COPPER = "copper"


def holdings(game):
    """Reads from the saved files each one's copper's worth of coins, and their count of each item."""
    held = {}
    for name in NAMES:
        purse, own = coins(name, WORTHS[game]), Counter()
        assert all(count > 0 for count in purse.values())
        own[COPPER] = sum(count * WORTHS[game][metal] for metal, count in purse.items())
        for item, quantity, *_ in ((row, None) if isinstance(row, str) else row for row in rows(name)):
            *count, word = ENGLISH.get(item, item).split()
            assert quantity is None or quantity > 0
            own[next(each for each in PLURALS if word.startswith(each))] += quantity or int(count[0] if count else 1)
        held[name] = +own
    return held


def _a_trade(dice, game):
    """Gives a request, and what it should take from and add to each one."""
    (who, other), item, count = dice.sample(NAMES, 2), dice.choice(list(PLURALS)), dice.randint(1, 4)
    metal = dice.choice(list(WORTHS[game]))
    things, some = f"{count} {item if count == 1 else PLURALS[item]}", Counter({item: count})
    money, worth = f"{count} {metal}", Counter({COPPER: count * WORTHS[game][metal]})
    asked, lost, gained, given = dice.choice(
        [
            ({"buy": [things]}, Counter({COPPER: count * PRICES[game][item]}), some, None),
            ({"sell": [things], "price": money}, some, worth, None),
            ({"use": [things]}, some, None, None),
            ({"pay": [money]}, worth, None, None),
            ({"give": [things], "to": other}, some, None, some),
            ({"give": [money], "to": other}, worth, None, worth),
        ]
    )
    return TradeRequest(**asked, name=who, lang="en"), who, lost, {who: Counter(gained), other: Counter(given)}


def _check_a_trade(dice, game, before):
    request, who, lost, gains = _a_trade(dice, game)
    outcome = plan_and_commit(plan_trade, request, "p")
    expected = {name: own + gains.get(name, Counter()) for name, own in before.items()}
    expected[who] -= lost
    has_it = lost <= before[who]
    assert outcome.has_problems != has_it
    assert holdings(game) == (expected if has_it else before)


def _check_a_haul(dice, game, before):
    purse = {metal: dice.randint(1, 9) for metal in dice.sample(list(WORTHS[game]), 2)}
    item, count = dice.choice(list(PLURALS)), dice.randint(2, 3)
    haul, shares = ", ".join(f"{n} {metal}" for metal, n in purse.items()), [f"Cid={dice.choice([0, 50, 100])}"]
    request = LootRequest(haul, [f"{count} {PLURALS[item]}"], "en", apply=True, shares=shares)
    assert not plan_and_commit(plan_loot, request, "p").has_problems
    found = Counter({COPPER: sum(n * WORTHS[game][metal] for metal, n in purse.items()), item: count})
    after = holdings(game)
    assert sum(after.values(), Counter()) == sum(before.values(), found)
    assert all(before[name] <= after[name] for name in NAMES)


def _check_that_others_move_nothing(dice, game, before):
    job, request = dice.choice([(plan_award, AwardRequest("100")), (plan_rest, RestRequest())])
    assert not plan_and_commit(job, request, "p").has_problems
    assert holdings(game) == before


def _check_an_undoing(dice, game, before):
    files = contents("p")
    _check_a_haul(dice, game, before)
    plan_and_commit(plan_undo, UndoRequest(), "p")
    assert contents("p") == files


@pytest.mark.parametrize("seed", range(6 if WIDE else 1))
@pytest.mark.parametrize("game", WORTHS)
def test_the_books_balance(game, seed):
    dice = random.Random(f"{game}{seed}")
    for name, make, held in zip(
        NAMES, (typed_in, typed_in, first_release), ("3 torches", "9 arrows", "dagger"), strict=True
    ):
        sheet(name, held, game=game, make=make, gold=dice.randint(0, 12), silver=dice.randint(0, 5))
    moves = [*[_check_a_trade] * 8, _check_a_haul, _check_a_haul, _check_that_others_move_nothing, _check_an_undoing]
    for _ in range(40 if WIDE else 20):
        dice.choice(moves)(dice, game, holdings(game))
        party = read_party(Campaign(["p"]))
        assert sum(map(party.owed_to, party.everyone)) == Fraction(0)
