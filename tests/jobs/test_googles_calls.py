"""`recalc` calculates calls of our script as Google Sheets exports them.

Public exports with other scripts' functions show the shapes: a plain call in the case that was typed, perhaps as a
shared formula, and saved as a text such as "Loading..." or "#NAME?" more often than as its result.
"""

import pytest

from tests.support.books import SUPERMAZAS, Saved, put, recalculated, rewritten, sheet_of, workbook
from tests.support.breadth import sampled
from tests.support.jobs import plan, plan_and_commit, problems_of, words_of
from tests.support.saves.google import saved_as_by_google
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair

pytestmark = sampled(tests=2)

TAB = "xl/worksheets/sheet1.xml"


def exported(cells, written):
    """Puts a workbook in Google's shapes, with some cells written as given: their formula's element, and saved text."""
    data = saved_as_by_google(recalculated(workbook(cells | dict.fromkeys(written, 0))))
    for cell, (formula, saved) in written.items():
        element = f'<c r="{cell}" t="str">{formula}<v>{saved}</v></c>'
        data = rewritten(data, TAB, rf'<c r="{cell}".*?</c>'.encode(), element.encode())
    return put("a.xlsx", data)


@pytest.mark.parametrize("saved", ["Loading...", "#NAME?", "#ERROR!", "60"])
def test_a_call_is_calculated_whatever_was_saved_for_it(saved):
    path = exported(
        {"A1": 660, "A2": 900},
        {
            "B1": ('<f t="shared" ref="B1:B2" si="1">speed(A1, 18)</f>', saved),
            "B2": ('<f t="shared" si="1"/>', saved),
            "C1": ("<f>B1+B2</f>", saved),
            "C2": ('<f>SwimPenalty(D9, "media", 8)</f>', saved),
        },
    )
    assert problems_of(plan_and_commit(plan_recalc, RecalcRequest(), path).proposal) == []
    assert [Saved(path)[cell] for cell in ("B1", "B2", "C1", "C2")] == [120, 90, 210, -6]


@pytest.mark.parametrize("saved", ["Loading...", "#ERROR!", "60"])
def test_a_call_that_fails_is_a_problem_with_its_cause(saved):
    path = exported({}, {"B1": ('<f>speed("heavy")</f>', saved)})
    [problem] = problems_of(plan_and_commit(plan_recalc, RecalcRequest(), path).proposal)
    assert "is not a number" in words_of(problem)
    assert Saved(path)["B1"] in ("#VALUE!", "#ERROR!")


def test_a_call_beside_a_function_that_only_google_has_keeps_its_value_and_is_named():
    formula = 'IFERROR(__xludf.DUMMYFUNCTION("SPEED(SUM(QUERY(A1:A9,""select A"")))"),"90")'
    path = exported({"A1": 660}, {"B1": (f"<f>{formula}</f>", "90")})
    [report] = plan(plan_recalc, RecalcRequest(), path).result.reports
    assert [each.cells for each in report.summary.uncomputed] == [["S!B1"]]


def test_a_sheet_whose_own_formulas_call_them_needs_no_repair_after_the_trip():
    path = put("a.xlsx", saved_as_by_google(sheet_of(SUPERMAZAS, edition="xlwings")))
    assert problems_of(plan(plan_recalc, RecalcRequest(), path)) == []
    assert not any(report.detail and report.detail.mended for report in plan(plan_repair, RepairRequest(), path).result)
