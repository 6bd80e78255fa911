"""`attach` on a sheet that is attached already."""

from pathlib import Path

import pytest

from tests.support.books import Saved, parts, put, retyped, rewritten, typed_in
from tests.support.breadth import always, sample, sampled
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import attached, plan, planned_bytes, problems_of, words_of
from tests.support.lint import lint
from xlrules.character.create import fill
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import Replace, Update, WriteElsewhere

pytestmark = sampled(tests=0)

COPY = Path("a-xlrules.xlsx")
SHEET = "xl/worksheets/sheet1.xml"


def attached_again(data, request):
    """Gives the sheet as it is rewritten in its place, which must go without a problem."""
    proposal = plan(plan_attach, request, put(COPY, data))
    assert problems_of(proposal) == []
    return planned_bytes(proposal, COPY)


def problems_in(data):
    return problems_of(plan(plan_recalc, RecalcRequest(), put("checked.xlsx", data)))


@pytest.mark.parametrize("named", sample(["a.xlsx", COPY, "."], every=3))
def test_it_changes_the_cells_and_the_edition_and_keeps_what_was_typed(named):
    original = put("a.xlsx", ficha(more={"D1": "=out_load"})).read_bytes()
    put(COPY, fill(attached(original), {"rule_cn_per_bonus": 50, "pc_exhausted": "sí"}))
    proposal = plan(plan_attach, AttachRequest([("strength", "B7")], edition="lambda"), named)
    [change] = proposal.changes
    saved = Saved(change.data)
    assert problems_of(proposal) == []
    assert change.path == COPY
    assert saved["out_load"] == 730
    assert saved["pc_name"] == "Aldric"
    assert saved["pc_exhausted"] == "sí"
    assert saved["xlrules_edition"] == "lambda"
    assert len(saved.titles) == 4
    assert lint(change.data) == []
    assert parts(change.data)[SHEET] == parts(original)[SHEET]
    assert problems_in(change.data) == []


@always
def test_a_copy_that_was_played_with_is_not_replaced():
    put(COPY, retyped(attached(ficha()), 6, 2, 18.0))
    proposal = plan(plan_attach, AttachRequest(FICHA_CELLS), put("a.xlsx", ficha()))
    assert [problem.remedies for problem in problems_of(proposal)] == [[WriteElsewhere(), Replace()]]
    assert not proposal.changes


def test_a_workbook_with_the_functions_alone_gains_its_cells():
    first = plan(plan_attach, AttachRequest(edition="lambda"), put("a.xlsx", ficha(more={"D1": "=SPEED(B8,B6)"})))
    data = attached_again(fill(planned_bytes(first, COPY), {"rule_cn_per_bonus": 200}), AttachRequest(FICHA_CELLS))
    calculated = plan(plan_recalc, RecalcRequest(), put(COPY, data), out="out")
    saved = Saved(planned_bytes(calculated, "out" / COPY))
    assert problems_of(calculated) == []
    assert saved["D1"] == 120
    assert saved["out_running"] == 120
    assert len(saved.titles) == 4


def test_it_takes_a_masters_rules():
    master = put("m.xlsx", typed_in({"rule_cn_per_bonus": 50}))
    assert Saved(attached_again(attached(ficha()), AttachRequest(rules=master)))["out_load"] == 780 - 2 * 50


def test_the_cells_follow_a_tab_that_gives_up_its_title():
    original = rewritten(ficha(), "xl/workbook.xml", rb'name="S"', b'name="xlrules results"')
    saved = Saved(attached_again(attached(original), AttachRequest(lang="en")))
    assert saved["pc_strength"] == 17
    assert saved["out_load"] == 580


def test_one_cell_is_not_given_to_two_keys():
    path = put(COPY, attached(ficha(), ("silver", "B9")))
    [problem] = problems_of(plan(plan_attach, AttachRequest([("copper", "B9")]), path))
    assert "cannot hold both" in words_of(problem)


@pytest.mark.parametrize("title", sample(["Resultados xlrules", "Reglas xlrules"], every=2))
def test_a_deleted_tab_of_ours_comes_back_and_theirs_stay(office, title):
    [data] = office.edit([(attached(ficha()), f'doc.Sheets.removeByName("{title}")')])
    [problem] = problems_in(data)
    assert f"{title} is gone" in words_of(problem)
    assert problem.remedies == [Update()]
    updated = planned_bytes(plan(plan_update, UpdateRequest(), put(COPY, data)), COPY)
    for saved in map(Saved, (updated, attached_again(data, AttachRequest()))):
        assert saved.titles[:2] == ["S", "Mi equipo"]
        assert len(saved.titles) == 4
        assert saved["out_load"] == 580
