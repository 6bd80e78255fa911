"""`collect` merges what `trade`, `award` and `rest` did with a copy that the player went on with."""

import pytest

from tests.support.books import Saved, put, typed_in
from tests.support.breadth import sampled
from tests.support.jobs import plan_and_commit
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, played, rows_of
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.rest import RestRequest, plan_rest
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest

pytestmark = sampled(tests=1)

SHEET = PARTY / "Ana.xlsx"


def handed_out(*items, game="cyclopedia", **boxes):
    put(SHEET, typed_in({"pc_name": "Ana", "pc_strength": 10, "inv_item": list(items), **boxes}, game))
    gm_sets("gold=20")
    return SHEET.read_bytes()


def gm_trades(**asked):
    assert not plan_and_commit(plan_trade, TradeRequest(**asked), PARTY).has_problems


def items():
    return [row[0] for row in rows_of(SHEET)]


def test_a_late_copy_loses_nothing_of_the_evening():
    copy = played(handed_out("5 antorchas", "raciones de hierro"), hp=3)
    gm_trades(use=["antorcha", "raciones"], buy=["daga"])
    plan_and_commit(plan_award, AwardRequest("100"), PARTY)
    assert asked(collect(copy)) == {}
    assert sorted(items()) == ["4 antorchas", "daga", "raciones de hierro (6 días)"]
    assert [Saved(SHEET)[f"pc_{key}"] for key in ("gold", "experience", "hp")] == [17, 100, 3]


@pytest.mark.parametrize(
    ("answer", "left"), [("both", "2 antorchas"), ("gm", "4 antorchas"), ("player", "3 antorchas")]
)
def test_a_count_in_a_name_that_both_changed_may_take_both_changes(answer, left):
    copy = played(handed_out("5 antorchas"), ["3 antorchas"])
    gm_trades(use=["antorcha"])
    collect(copy, prefer=[f"Ana.5 antorchas={answer}"])
    assert items() == [left]


@pytest.mark.parametrize(
    ("theirs", "answer", "left"),
    [
        (("raciones de hierro", 3), "gm", ("raciones de hierro (6 días)", None, None)),
        (("raciones de hierro", 3), "player", ("raciones de hierro", 3, None)),
        ("raciones de hierro (4 días)", "player", ("raciones de hierro (4 días)", None, None)),
    ],
)
def test_opened_rations_that_the_player_changed_too_are_a_question_and_stay_one_row(theirs, answer, left):
    copy = played(handed_out("raciones de hierro"), [theirs])
    gm_trades(use=["raciones"])
    assert list(asked(collect(copy))) == ["raciones de hierro"]
    collect(copy, prefer=[answer])
    assert rows_of(SHEET) == [left]


def test_rations_that_the_player_only_moved_keep_both_changes():
    copy = played(handed_out("raciones de hierro"), [("raciones de hierro", None, "mochila")])
    gm_trades(use=["raciones"])
    assert asked(collect(copy)) == {}
    assert rows_of(SHEET) == [("raciones de hierro (6 días)", None, "mochila")]


@pytest.mark.parametrize(("found", "written"), [("2 antorchas", "Antorchas (2)"), ("gema de 300 mo", "gema (300 mo)")])
def test_what_the_player_wrote_in_too_in_other_words_counts_once(found, written):
    copy = played(handed_out("daga"), ["daga", written])
    gm_loots("0", found, experience=False)
    assert asked(collect(copy)) == {}
    assert items() == ["daga", written]


@pytest.mark.parametrize(("answer", "weight"), [("gm", 100), ("player", 80), ("both", 120)])
def test_another_amount_of_it_is_a_question(answer, weight):
    copy = played(handed_out("3 antorchas"), ["3 antorchas", "antorcha"])
    gm_loots("0", "2 antorchas")
    assert list(asked(collect(copy)).values()) == [{"both": 6, "gm": 5, "player": 4}]
    collect(copy, prefer=[answer])
    assert Saved(SHEET)["out_weight"] == weight + 20


def test_a_check_that_was_rolled_for_an_earlier_night_does_not_decide_this_one():
    copy = played(handed_out(game="sombra", pc_armour="camisote de mallas", pc_nights=8), sleep_check=3)
    plan_and_commit(plan_rest, RestRequest(), PARTY)
    assert asked(collect(copy)) == {"sleep_check": {"gm": None, "player": 3}}
