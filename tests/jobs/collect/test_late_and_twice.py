"""Copies that come late, twice, or from a file that was sent already; and runs that are taken back."""

import pytest

from tests.jobs.collect.conftest import SHEET
from tests.support.books import Saved, contents, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.jobs import plan, plan_and_commit, problems_of, words_of
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, gm_undoes, items_of, played, sheets
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import Collect

pytestmark = sampled(tests=2)

KIT = [("antorcha", 3), "escudo"]


def gold():
    return Saved(SHEET)["pc_gold"]


def test_the_same_file_twice_changes_nothing_even_after_more_loot(saturday):
    gm_sets("gold=350")
    copy = played(saturday, [*KIT, "cuerda"], gold=80)
    collect(copy, prefer=["both"])
    gm_sets("gold+=10")
    before = contents(PARTY)
    assert not collect(copy, copy).questions
    assert contents(PARTY) == before


def test_a_player_who_goes_on_with_a_collected_copy_pays_only_once(saturday):
    gm_sets("gold=350")
    first = played(saturday, [*KIT, "cuerda"], gold=80)
    collect(first, prefer=["both"])
    assert not collect(second := played(first, [*KIT, "cuerda", "daga"])).questions
    assert (gold(), items_of(SHEET)["cuerda"], items_of(SHEET)["daga"]) == (330, 1, 1)
    assert asked(collect(played(second, gold=70))) == {"gold": {"both": 320, "gm": 330, "player": 70}}


def test_what_they_then_drop_is_dropped(saturday):
    collect(first := played(saturday, [*KIT, "cuerda"], gold=80))
    collect(played(first, KIT))
    assert "cuerda" not in items_of(SHEET)


def test_a_copy_that_may_have_begun_afresh_loses_nothing_without_a_question(saturday):
    collect(played(saturday, [*KIT, "cuerda"]))
    assert asked(collect(played(saturday, [*KIT, "daga"]))) == {"cuerda": {"gm": 1, "player": 0}}


def test_an_earlier_save_that_comes_last_takes_nothing_back(saturday):
    first = played(saturday, gold=80)
    collect(played(first, [*KIT, "cuerda"]))
    assert not collect(first).questions
    assert (gold(), items_of(SHEET)["cuerda"]) == (80, 1)


def test_what_only_such_a_save_has_is_a_question(saturday):
    first = played(saturday, [*KIT, "cuerda"])
    collect(played(first, KIT, gold=80))
    assert asked(collect(first)) == {"cuerda": {"gm": 0, "player": 1}}


def test_several_saves_at_once_go_by_when_they_were_saved(saturday):
    first = played(saturday, [*KIT, "cuerda"], gold=90)
    second = played(first, gold=80)
    gm_sets("hp=5")
    assert not collect(second, first).questions
    assert (gold(), items_of(SHEET)["cuerda"], Saved(SHEET)["pc_hp"]) == (80, 1, 5)


def test_a_copy_of_what_the_gm_had_typed_by_hand_is_no_change(saturday):
    put(SHEET, sent := played(saturday, gold=150))
    gm_sets("gold+=250")
    assert not collect(played(sent, hp=5)).questions
    assert gold() == 400


@pytest.fixture(params=["as it was", "played"])
def overwritten(request, saturday):
    gm_loots("250")
    put(SHEET, saturday if request.param == "as it was" else played(saturday, hp=5))
    return SHEET.read_bytes()


def test_a_stale_sheet_is_a_problem_that_offers_collect(overwritten):
    for proposal in (
        plan(plan_recalc, RecalcRequest(), PARTY),
        plan(plan_party, PartyRequest(PARTY / "x.xlsx"), PARTY),
    ):
        [problem] = problems_of(proposal)
        assert problem.remedies == [Collect(str(PARTY))]


@always
@pytest.mark.parametrize(
    ("job", "asked_for"),
    [
        (plan_set, SetRequest([Assignment("gold", "+", "1")])),
        (plan_loot, LootRequest("10", apply=True)),
        (plan_update, UpdateRequest(lang="en")),
    ],
)
def test_no_job_writes_a_stale_sheet(overwritten, job, asked_for):
    assert plan_and_commit(job, asked_for, PARTY).has_problems
    assert SHEET.read_bytes() == overwritten


def test_collect_gives_a_stale_sheet_its_loot_back(overwritten):
    collect()
    assert (gold(), Saved(SHEET)["pc_hp"]) == (350, Saved(overwritten)["pc_hp"])
    assert not plan(plan_recalc, RecalcRequest(), PARTY).has_problems


def test_undo_does_not_say_that_a_stale_sheet_has_the_loot(saturday):
    gm_loots("250")
    put(SHEET, copy := played(saturday, hp=5))
    [note] = gm_undoes().proposal.findings
    assert "did not come from that run" in words_of(note)
    assert SHEET.read_bytes() == copy
    assert not collect().reports


@pytest.mark.parametrize("name", ["Ana (1).xlsx", "Ana-LAPTOP.xlsx", "Ana.xlsm", "old/hoja.xlsx", "A.xlsx"])
def test_a_second_file_is_paid_nothing_and_is_merged_away(saturday, name):
    put(PARTY / name, spare := played(saturday, hp=5))
    assert [each.file for each in problems_of(plan(plan_recalc, RecalcRequest(), PARTY))] == [str(PARTY / name)]
    gm_loots("250")
    assert (PARTY / name).read_bytes() == spare
    collect()
    assert not (PARTY / name).exists()
    assert (gold(), Saved(SHEET)["pc_hp"]) == (350, 5)


@always
def test_undo_takes_a_collect_back_whole_and_it_can_be_done_again(saturday):
    gm_loots("250")
    put(PARTY / "Ana (1).xlsx", played(saturday, hp=5))
    before, newcomer = contents(PARTY), sheet_of({"pc_name": "Bea", "pc_strength": 9})
    collect(newcomer)
    gm_undoes()
    assert contents(PARTY) == before
    collect(newcomer)
    assert (sheets(), gold(), Saved(SHEET)["pc_hp"]) == (["Ana.xlsx", "Bea.xlsx"], 350, 5)


def test_loot_that_was_undone_leaves_the_copy_that_had_it(saturday):
    gm_loots("250")
    sent = SHEET.read_bytes()
    gm_undoes()
    gm_sets("hp=5")
    collect(played(sent, [*KIT, "cuerda"]))
    assert (gold(), Saved(SHEET)["pc_hp"], items_of(SHEET)["cuerda"]) == (100, 5, 1)


def test_a_players_change_in_an_undone_collect_is_not_taken_for_the_gms_removal(saturday):
    collect(played(saturday, [*KIT, "cuerda"]))
    sent = SHEET.read_bytes()
    gm_undoes()
    assert asked(collect(played(sent, hp=5))) == {"cuerda": {"gm": 0, "player": 1}}


def test_it_says_who_has_not_answered_and_who_needs_their_sheet():
    plan_and_commit(plan_new, NewRequest(["Ana", "Bea", "Ciro"]), PARTY)
    ana = SHEET.read_bytes()
    gm_sets("gold=5")
    collecting = collect(played(ana, hp=5), played((PARTY / "Bea.xlsx").read_bytes(), hp=5))
    assert (collecting.unanswered, collecting.to_send) == (["Ciro"], [("Ana", str(SHEET))])
    assert collect().unanswered == ["Ciro"]
    gm_sets("gold=6")
    assert collect().unanswered == ["Ana", "Bea", "Ciro"]


def test_one_characters_question_stops_no_other():
    plan_and_commit(plan_new, NewRequest(["Ana", "Bea"]), PARTY)
    ana, bea = SHEET.read_bytes(), (PARTY / "Bea.xlsx").read_bytes()
    gm_sets("gold=5")
    assert [each.name for each in collect(played(ana, gold=9), played(bea, hp=3)).questions] == ["Ana"]
    assert Saved(PARTY / "Bea.xlsx")["pc_hp"] == 3
