"""An attached sheet takes part in the other jobs as any of ours does."""

from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, Saved, put, retyped, sheet_of
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, plan, planned_bytes, problems_of, words_of
from xlrules.character.create import fill
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.locale.remedies import LeaveOutSheet, Repair

pytestmark = sampled(tests=2)


def problems_in(path):
    return problems_of(plan(plan_recalc, RecalcRequest(), path))


@pytest.mark.parametrize(
    ("row", "value", "said"),
    [
        (6, None, "is empty"),
        (6, "mucha", '"mucha" is not a number'),
        (6, 40.0, "covers 2 to 18"),
        (1, 3.0, "no text"),
        (8, True, "not a number"),
    ],
)
def test_a_wrong_value_in_one_of_its_cells_is_a_problem_that_names_the_cell(row, value, said):
    [problem] = problems_in(put("a.xlsx", retyped(attached(ficha()), row, 2, value)))
    assert problem.cell == f"S!B{row}"
    assert said in words_of(problem)


def test_a_weight_typed_as_text_in_a_range_is_found_and_mended():
    request = AttachRequest([("strength", "B6"), ("weight", "Mi equipo!B2:B9")])
    [copy] = plan(plan_attach, request, put("own.xlsx", ficha(gear=(500, "100 cn", 180)))).changes
    [problem] = problems_in(put("a.xlsx", copy.data))
    assert problem.cell == "Mi equipo!B3"
    assert problem.remedies == [Repair()]
    proposal = plan(plan_repair, RepairRequest(), "a.xlsx")
    assert problems_of(proposal) == []
    assert Saved(planned_bytes(proposal, "a.xlsx"))["out_weight"] == 780


def test_figures_typed_over_its_results_tab_are_found_and_mended():
    path = put("a.xlsx", fill(attached(ficha()), {"out_running": 120, "box_strength": 18}))
    assert [problem.remedies for problem in problems_in(path)] == [[Repair()], [Repair()]]
    proposal = plan(plan_repair, RepairRequest(), path)
    [report], saved = proposal.result, Saved(planned_bytes(proposal, path))
    assert [cell.held for cell in report.detail.overwritten] == [120, 18]
    assert report.problems == []
    assert saved["out_running"] == 90
    assert saved["box_strength"] == 17


@pytest.fixture
def mixed_party():
    put("party/a.xlsx", attached(ficha()))
    put("party/s.xlsx", sheet_of(SUPERMAZAS))
    return Path("party")


def test_it_sets_the_pace_of_a_mixed_party(mixed_party):
    facts = plan(plan_party, PartyRequest(Path("party.xlsx")), mixed_party).result.facts
    assert [who["name"] for who in facts["cyclopedia"]] == ["Aldric", "Supermazas"]
    assert facts["party_speed"] == 90


@always
def test_it_takes_its_share_of_the_loot(mixed_party):
    put("party/a.xlsx", attached(ficha(), ("gold", "B9")))
    shares = plan(plan_loot, LootRequest("660"), mixed_party).result.sharing.shares
    # 220 cn are left to Aldric at 90', and 440 to Supermazas.
    assert [share.load.coins.on_foot for share in shares] == [220, 440]


def test_it_takes_the_masters_rules_with_the_rest(mixed_party):
    master = put("m.xlsx", sheet_of({"rule_cn_per_bonus": 200}))
    proposal = plan(plan_recalc, RecalcRequest(rules=master), mixed_party)
    assert Saved(planned_bytes(proposal, "party/a.xlsx"))["out_running"] == 120


@pytest.mark.parametrize(
    ("job", "asked"),
    [(plan_award, AwardRequest("100")), (plan_loot, LootRequest("100", apply=True, experience=True))],
    ids=["award", "loot"],
)
def test_without_a_cell_for_experience_it_may_be_left_out(mixed_party, job, asked):
    put("party/a.xlsx", attached(ficha(), ("gold", "B9")))
    refused = plan(job, asked, mixed_party)
    assert not refused.changes
    assert LeaveOutSheet(str(mixed_party / "a.xlsx")) in [each for note in refused.findings for each in note.remedies]
