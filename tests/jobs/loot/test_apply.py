"""`loot` types each share into its sheet: into all of them, or none."""

from pathlib import Path

import pytest

from tests.support.books import (
    GORP,
    PUTAMIERDUS,
    SUPERMAZAS,
    Saved,
    contents,
    first_release,
    put,
    typed_in,
    with_formula,
)
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, plan, plan_and_commit, planned_bytes, problems_of, words_of
from tests.support.lint import lint
from tests.support.updating import Opened
from xlrules.jobs.common.report import Status
from xlrules.jobs.loot.items import HaulLine
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.undo import UndoRequest, plan_undo

pytestmark = sampled(tests=2)

FIGHTER = {**SUPERMAZAS, "pc_class": "guerrero", "pc_experience": 1800}


def applied(path, coins, *items, experience=False):
    return plan(plan_loot, LootRequest(coins, items, apply=True, experience=experience), path)


def after_looting(data, coins, *items, experience=False):
    """Gives the sheet of someone who takes a whole haul, which must go without a problem."""
    proposal = applied(put("a.xlsx", data), coins, *items, experience=experience)
    assert problems_of(proposal) == []
    return planned_bytes(proposal, "a.xlsx")


@pytest.mark.parametrize("sheet", [typed_in, first_release])
def test_coins_items_and_experience_reach_the_sheets_and_can_be_taken_back(sheet):
    put("p/a.xlsx", with_formula(sheet(FIGHTER), "pc_gold", "10+2*5"))
    put("p/b.xlsx", sheet(PUTAMIERDUS, lang="en"))
    before, request = contents("p"), LootRequest("400 mo, 10 mp", ["=ídolo=300"], apply=True, experience=True)
    outcome = plan_and_commit(plan_loot, request, "p")
    fighter, mage = Saved("p/a.xlsx"), Saved("p/b.xlsx")
    assert not outcome.has_problems
    assert fighter["pc_gold"] + mage["pc_gold"] == 420
    assert (fighter["pc_silver"] or 0) + (mage["pc_silver"] or 0) == 10
    assert fighter["out_weight"] + mage["out_weight"] == 680 + 210 + 410 + 300
    assert Opened("p/a.xlsx").cell("pc_gold").value == f"=10+2*5+{fighter['pc_gold'] - 20}"
    assert [*fighter["inv_item"], *mage["inv_item"]].count("=ídolo") == 1
    assert fighter["pc_experience"] == 1800 + 220  # 200.5 each, and a tenth more for him
    assert mage["pc_experience"] == 200
    assert "level 2" in str(outcome.proposal.result.reports[0].detail.headlines[0])
    recalculation = plan(plan_recalc, RecalcRequest(), "p").result
    assert [report.status for report in recalculation.reports] == [Status.UNCHANGED] * 2
    assert lint(Path("p/a.xlsx").read_bytes()) == []
    assert not plan_and_commit(plan_undo, UndoRequest(), "p").has_problems
    assert contents("p") == before


@pytest.mark.parametrize("sheet", [typed_in, first_release])
@pytest.mark.parametrize("at_home", [0, 50])
def test_the_mounts_part_goes_on_the_mount(sheet, at_home):
    data = after_looting(sheet({**SUPERMAZAS, "pc_mount": "mula", "pc_gold_stored": at_home}), "2000", "coraza")
    [who] = plan(plan_party, PartyRequest(Path("party.xlsx")), put("a.xlsx", data)).result.facts["cyclopedia"]
    assert Saved(data)["out_weight"] == 660
    assert Saved(data)["out_mount_load"] == 2500
    assert Saved(data)["pc_experience"] is None
    assert who["gold"] == 2000 + at_home


def test_looted_armour_is_carried_and_not_worn():
    saved = Saved(after_looting(typed_in(PUTAMIERDUS), "0", "escudo"))
    assert saved["out_weight"] == 310
    assert saved["out_armour_class"] == 9


def test_gorp_takes_two_metals_and_a_chalice():
    gorp = typed_in({**GORP, "rule_coin_kg": 0.01}, "sombra")
    saved = Saved(after_looting(gorp, "100 mo, 100 mp", "cáliz=1,5", experience=True))
    assert saved["pc_gold"] == 100
    assert saved["pc_silver"] == 100
    assert saved["pc_experience"] == 110
    assert saved["out_weight"] == 16


def home_made_with_gold():
    return attached(ficha(more={"B8": "=SUM('Mi equipo'!B2:B30)+B9", "B9": 5}), ("gold", "B9"))


def test_a_home_made_sheet_takes_gold_in_its_own_cell_and_an_item_in_its_own_list():
    saved = Saved(after_looting(home_made_with_gold(), "10", "daga"))
    assert saved["B9"] == 15
    assert saved["out_load"] == 605


@pytest.mark.parametrize(("haul", "experience", "said"), [(["10 mp"], False, "silver"), (["10"], True, "experience")])
def test_a_home_made_sheet_refuses_what_it_has_no_cell_for(haul, experience, said):
    proposal = applied(put("a.xlsx", home_made_with_gold()), *haul, experience=experience)
    [problem] = problems_of(proposal)
    assert said in words_of(problem)
    assert not proposal.changes


@always
@pytest.mark.parametrize(
    "other",
    [lambda: b"", lambda: typed_in({"pc_strength": 18, "inv_item": ["daga"] * 60, "inv_weight": [0] * 60})],
    ids=["unreadable", "full"],
)
def test_one_sheet_that_cannot_take_its_share_stops_them_all(other):
    put("p/a.xlsx", typed_in(SUPERMAZAS))
    put("p/b.xlsx", other())
    proposal = applied("p", "100", "coraza", HaulLine("coraza", Path("p/b.xlsx") if other() else None))
    assert [Path(problem.file) for problem in problems_of(proposal)] == [Path("p/b.xlsx")]
    assert not proposal.changes


def test_a_second_download_of_a_sheet_is_a_problem_and_takes_no_share():
    for name in ("a.xlsx", "a (1).xlsx"):
        put(name, typed_in(SUPERMAZAS))
    [problem] = problems_of(proposal := applied(".", "10"))
    assert (problem.file, "it is another copy of Supermazas" in words_of(problem)) == ("a (1).xlsx", True)
    assert [(share.member.file, share.experience) for share in proposal.result.sharing.shares] == [("a.xlsx", 10)]


def test_experience_is_not_typed_while_its_bonus_cannot_be_told():
    """A magic-user's bonus goes by Intelligence, for which this sheet has no cell."""
    own = ficha(more={"B2": "mago", "B9": 0, "B10": 0})
    path = put("a.xlsx", attached(own, ("class", "B2"), ("experience", "B9"), ("gold", "B10")))
    refused = applied(path, "100", experience=True)
    [problem] = problems_of(refused)
    assert not refused.changes
    assert "experience bonus" in words_of(problem)
    assert Saved(planned_bytes(applied(path, "100"), "a.xlsx"))["pc_gold"] == 100
