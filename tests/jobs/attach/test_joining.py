"""Workbooks join a campaign, from its folder or from elsewhere."""

from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put, typed_in
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, campaign_of, plan, plan_and_commit, planned_bytes, problems_of
from tests.support.lint import lint
from xlrules.jobs.attach.joining import JoinRequest, attached_in, plan_joining, tried_on, waiting_in
from xlrules.jobs.attach.picking import open_to_pick
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.locale.remedies import Replace

pytestmark = sampled(tests=3)

CELLS = {"pc_name": "B1", "pc_strength": "B6", "pc_weight": "B8"}


@pytest.fixture(autouse=True)
def _folder():
    Path("party").mkdir()


def joining(*files, cells=CELLS, **more):
    return JoinRequest(files, "cyclopedia", cells, **more)


def test_one_from_elsewhere_keeps_its_name_and_one_in_the_folder_gets_a_copy():
    files = put("sent/Aldric.xlsx", ficha()), put("party/Bea.xlsx", ficha("Bea", strength=10))
    before = contents("party")
    assert waiting_in(read_party(campaign_of("party"))) == [files[1]]

    outcome = plan_and_commit(plan_joining, joining(*files), "party")
    party = read_party(campaign_of("party"))
    assert not outcome.has_problems
    assert Saved("party/Aldric.xlsx")["out_load"] == 580
    assert Saved("party/Bea-xlrules.xlsx")["out_load"] == 780
    assert waiting_in(party) == []
    assert attached_in(party) == [Path("party/Aldric.xlsx"), Path("party/Bea-xlrules.xlsx")]
    assert list(Path("sent").iterdir()) == [files[0]]

    plan_and_commit(plan_undo, UndoRequest(), "party")
    assert contents("party") == before


@pytest.mark.parametrize("held", ["Aldric.xlsx", "aldric.xlsm"])
def test_a_sheet_of_that_name_is_not_replaced(held):
    put(Path("party", held), typed_in({"pc_name": "Aldric"}))
    proposal = plan(plan_joining, joining(put("sent/Aldric.xlsx", ficha())), "party")
    assert [problem.remedies for problem in problems_of(proposal)] == [[Replace()]]
    assert proposal.changes == []


def test_it_is_replaced_if_that_is_asked_for_and_can_be_had_back():
    old = put("party/Aldric.xlsx", typed_in({"pc_name": "Aldric"})).read_bytes()
    plan_and_commit(plan_joining, joining(put("sent/Aldric.xlsx", ficha()), force=True), "party")
    assert Saved("party/Aldric.xlsx")["out_load"] == 580
    plan_and_commit(plan_undo, UndoRequest(), "party")
    assert Path("party/Aldric.xlsx").read_bytes() == old


def test_two_of_one_name_do_not_share_a_file():
    files = put("one/ficha.xlsx", ficha()), put("two/Ficha.xlsx", ficha("Bea"))
    proposal = plan(plan_joining, joining(*files), "party")
    assert [Path(problem.file) for problem in problems_of(proposal)] == [files[1]]
    assert [change.path for change in proposal.changes] == [Path("party/ficha.xlsx")]


def test_it_gets_the_house_rules_and_is_tried_with_them():
    """Strength 17 has a bonus of 2, which takes 100 cn off at 50 each."""
    put("party/Ana.xlsx", typed_in({"pc_name": "Ana", "rule_cn_per_bonus": 50}))
    request = joining(sent := put("sent/Aldric.xlsx", ficha()))
    proposal = plan(plan_joining, request, "party")
    assert Saved(planned_bytes(proposal, "party/Aldric.xlsx"))["out_load"] == 680
    assert "house rules" in proposal.result.inherited[0].text("en")
    (_, load), (_, speed) = tried_on(
        open_to_pick(sent), read_party(campaign_of("party")), Path("party"), request
    ).figures
    assert (load.text("en"), speed) == ("680", "90' (30')")


def test_an_input_of_an_attached_sheet_can_be_cleared():
    sheet = put("party/Aldric.xlsx", attached(ficha(), ("constitution", "B7"), ("class", "B2")))
    proposal = plan(plan_joining, joining(sheet, cells=CELLS | {"pc_constitution": "", "pc_class": ""}), "party")
    data = planned_bytes(proposal, sheet)
    assert problems_of(proposal) == []
    assert Saved(data)["pc_constitution"] is None
    assert "pc_class" not in Saved(data).names
    assert Saved(data)["B7"] == 15
    assert Saved(data).titles == Saved(sheet).titles
    assert lint(data) == []


def test_nothing_joins_without_a_cell():
    with pytest.raises(BadRequest):
        plan(plan_joining, joining(put("sent/a.xlsx", ficha()), cells={"pc_name": ""}), "party")
