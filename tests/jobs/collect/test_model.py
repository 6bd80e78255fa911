"""A GM and three players do everything in any order, and every coin, point and item ends up there exactly once.

The model knows nothing of marks or merging. A change is a deed, and a file has the deeds that were done to it or to
a file that it came from. After each collect, a sheet must have every deed that reached the GM and was not undone.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest

from tests.support.books import Saved, put, sheet_of
from tests.support.breadth import WIDE, wide_only
from tests.support.jobs import plan, plan_and_commit
from tests.support.mail import PARTY, gm_sets, gm_undoes, items_of, played, rows_of
from xlrules.character.create import fill
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.set import Assignment, SetRequest, plan_set

pytestmark = wide_only

NAMES = ("Ana", "Bruno", "Carla")
# Stored gold weighs nothing, so that everyone can carry more.
TALLIES = ("gold_stored", "experience")
START = 10**6


@dataclass(frozen=True)
class Deed:
    number: int
    what: str
    amount: int


@dataclass(frozen=True)
class File:
    data: bytes
    deeds: frozenset = frozenset()


def held_after(deeds):
    held = Counter({"gold_stored": START, "experience": START, "antorcha": START})
    for deed in deeds:
        held[deed.what] += deed.amount
    return {what: amount for what, amount in held.items() if amount}


def held_in(source):
    saved = Saved(source)
    return {**{key: saved[f"pc_{key}"] for key in TALLIES}, **items_of(source)}


def weightless(data):
    return fill(data, {"inv_weight": [0] * len(rows_of(data)) + [None]})


@dataclass
class Player:
    name: str
    # The file that they play on, and what the GM's side has of them.
    copy: File
    deeds: set = field(default_factory=set)
    # On its way, or among the GM's downloads.
    sent: list = field(default_factory=list)
    # The copies that lie in the folder, uncollected; and whether one of them has taken the sheet's place.
    strays: list = field(default_factory=list)
    is_overwritten: bool = False


class Table:
    def __init__(self, seed):
        self.dice, self.numbers, self.undone, self.runs = random.Random(seed), count(1), set(), []
        self.paths = {name: PARTY / f"{name}.xlsx" for name in NAMES}
        for name, path in self.paths.items():
            entries = {"pc_name": name, "pc_strength": 12, "inv_item": ["antorcha"], "inv_quantity": [START]}
            put(path, sheet_of({**entries, "inv_weight": [0]}))
        gm_sets(f"gold_stored={START}", f"experience={START}")
        self.players = [Player(name, File(path.read_bytes())) for name, path in self.paths.items()]
        self.files, self.questions = {}, 0

    def deed(self, what, sign=1):
        # No two amounts are alike, since the same change on both sides counts once.
        number = next(self.numbers)
        return Deed(number, what, sign * (number * 37 + 1) if what in (*TALLIES, "antorcha") else 1)

    def typed(self, data, deed):
        rows = rows_of(data)
        self.dice.shuffle(rows)
        if deed.what in TALLIES:
            return played(data, rows, **{deed.what: Saved(data)[f"pc_{deed.what}"] + deed.amount})
        if deed.what == "antorcha":
            return played(data, [(item, n + deed.amount if item == "antorcha" else n, at) for item, n, at in rows])
        return played(data, [*rows, deed.what] if deed.amount > 0 else [row for row in rows if row[0] != deed.what])

    def plays(self, player):
        own = [item for item in items_of(player.copy.data) if item.startswith("own")]
        kind = self.dice.choice([*TALLIES, "antorcha", "finds", "drops" if own else "finds"])
        if kind == "drops":
            deed = Deed(next(self.numbers), self.dice.choice(own), -1)
        else:
            deed = self.deed(f"own{next(self.numbers)}x" if kind == "finds" else kind, sign=-1)
        player.copy = File(weightless(self.typed(player.copy.data, deed)), player.copy.deeds | {deed})

    def sends(self, player):
        player.sent.append(player.copy)

    def gets_the_sheet(self, player):
        """They take the GM's only once all that they did has been collected, or they would lose it themselves."""
        if not player.is_overwritten and player.copy.deeds - self.undone <= player.deeds:
            player.copy = File(self.paths[player.name].read_bytes(), frozenset(player.deeds))

    def gm_gives(self, player):
        deed, path = self.deed(self.dice.choice([*TALLIES, f"gift{next(self.numbers)}x"])), self.paths[player.name]
        if deed.what in TALLIES:
            request, job = SetRequest([Assignment(deed.what, "+", str(deed.amount))]), plan_set
        else:
            request, job = LootRequest("0", [f"{deed.what}=0"], apply=True), plan_loot
        if (outcome := plan_and_commit(job, request, path)).receipt.written:
            player.deeds.add(deed)
            self.runs.append(lambda: (player.deeds.discard(deed), self.undone.add(deed)))
        else:
            assert player.is_overwritten, outcome.proposal.findings

    def gm_drops_it_in(self, player):
        if player.sent:
            copy = self.dice.choice(player.sent)
            self.put(PARTY / f"{player.name} ({next(self.numbers)}).xlsx", copy)
            player.strays.append(copy)

    def gm_overwrites(self, player):
        """Only with a copy that is behind: one that is not is simply the sheet, edited by hand."""
        path = self.paths[player.name]
        if player.sent and not player.is_overwritten:
            copy = self.dice.choice(player.sent)
            if Saved(copy.data)["xlrules_mark"] != Saved(path)["xlrules_mark"]:
                self.put(path, copy)
                player.strays.append(copy)
                player.is_overwritten, self.runs = True, []

    def gm_renames(self, player):
        if not player.strays:
            self.paths[player.name] = self.paths[player.name].rename(PARTY / f"ficha {next(self.numbers)}.xlsx")
            self.runs = []

    def gm_takes_back(self, player):
        if self.runs:
            assert not gm_undoes().has_problems
            self.runs.pop()()

    def put(self, path, copy):
        self.files[str(path)] = copy
        return str(put(path, copy.data))

    def right_answer(self, question, collecting):
        """Picks the answer that gives what the deeds so far add up to. One always must."""
        [player] = (each for each in self.players if each.name == question.name)
        [report] = (each for each in collecting.reports if each.summary.name == question.name)
        deeds = player.deeds.union(*(self.files[taken.file].deeds for taken in report.detail.taken))
        right = held_after(deeds - self.undone).get(question.key, 0)
        answers = [verdict for verdict, figure in question.divergence.answers.items() if figure == right]
        assert answers, f"{question.divergence} should offer {right}"
        return answers[0]

    def gm_collects(self, _=None, everything=False):
        chance, answers = 1 if everything else self.dice.choice([0, 0.3, 0.8]), {}
        handed = {each.name: [copy for copy in each.sent if self.dice.random() < chance] for each in self.players}
        paths = [self.put(f"inbox/{next(self.numbers)}.xlsx", copy) for own in handed.values() for copy in own]
        while (collecting := plan(plan_collect, CollectRequest(paths, answers=answers), PARTY).result).questions:
            answers |= {each.id: self.right_answer(each, collecting) for each in collecting.questions}
        self.questions += len(answers)
        outcome = plan_and_commit(plan_collect, CollectRequest(paths, answers=answers), PARTY)
        before = [(each, each.deeds, each.strays, each.is_overwritten) for each in self.players]
        for player in self.players:
            arrived = (copy.deeds for copy in (*handed[player.name], *player.strays))
            player.deeds, player.strays, player.is_overwritten = player.deeds.union(*arrived) - self.undone, [], False
            assert held_in(self.paths[player.name]) == held_after(player.deeds)
        assert set(PARTY.glob("*.xlsx")) == set(self.paths.values())

        def take_back():
            for player, deeds, strays, was_overwritten in before:
                player.deeds, player.strays, player.is_overwritten = deeds, [*strays, *player.strays], was_overwritten

        self.runs += [take_back] if outcome.receipt.written else []

    def play(self, moves):
        weights = {self.plays: 8, self.sends: 5, self.gets_the_sheet: 3, self.gm_gives: 4, self.gm_collects: 3}
        weights |= {self.gm_drops_it_in: 1, self.gm_overwrites: 1, self.gm_renames: 1, self.gm_takes_back: 2}
        # Most moves fall to one player, so that they bear on each other.
        for move in self.dice.choices(list(weights), list(weights.values()), k=moves):
            move(*self.dice.choices(self.players, [6, 1, 1]))
        for player in self.players:
            self.sends(player)
        self.gm_collects(everything=True)


@pytest.mark.parametrize("seed", range(24 if WIDE else 2))
def test_every_deed_counts_exactly_once(seed):
    table = Table(seed)
    table.play(moves=45)
    for player in table.players:
        assert player.copy.deeds - table.undone <= player.deeds
    assert any(player.deeds for player in table.players)
