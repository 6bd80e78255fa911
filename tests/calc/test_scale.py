"""Large workbooks. Work is counted in cells read, not timed: the benchmark has the seconds."""

import gc
import weakref

import pytest
from openpyxl.worksheet.formula import ArrayFormula

from tests.support.books import workbook
from tests.support.breadth import sampled
from tests.support.formulas import values_of
from tests.support.large import JOBS
from xlrules.calc.runtime.storage import TabValues
from xlrules.character.opening import open_character

pytestmark = sampled(tests=1)


@pytest.mark.parametrize("job", JOBS)
def test_the_work_grows_with_the_job(monkeypatch, job):
    read, counts = TabValues.read, []
    monkeypatch.setattr(TabValues, "read", lambda tab, places: (counts.append(len(places)), read(tab, places))[1])
    data, address, expected = JOBS[job](3000)
    assert values_of(data, address) == [expected]
    assert sum(counts) < 10 * 3000


def test_a_cycle_at_the_end_of_a_long_chain_is_found():
    cells = {f"A{row}": f"=A{row % 500 + 1}+1" for row in range(1, 501)}
    calculation = open_character(workbook({**cells, "B1": "=SUM(A:A)", "B2": "=1+1"})).calculation
    assert list(calculation.values) == [(0, 2, 2)]
    assert len(calculation.doubts) == 501


def test_a_stray_cell_in_the_last_row_and_column():
    cells = {
        "A1": 1,
        "A1048576": 2,
        "XFD1048576": 4,
        "C1": "=SUM(A:A)",
        "C2": "=SUM(D:XFD)",
        "C3": '=COUNTIF(A:A,">1")',
    }
    cells |= {"C4": "=MATCH(2,A:A,0)", "C5": ArrayFormula("C5", "=SUM(A2:A9*2)")}
    assert values_of(workbook(cells), "C1", "C2", "C3", "C4", "C5") == [3, 4, 1, 1_048_576, 0]


def test_a_workbook_is_freed_without_a_collection():
    """The command line all but turns the collector off, and may go through thousands of workbooks."""
    data = workbook({"A1": 1, "A2": 2, "B1": "=MAX(A1:A2)", "B2": "=MATCH(2,numbers,0)"}, {"numbers": "S!$A$1:$A$2"})
    gc.disable()
    try:
        book = weakref.ref(open_character(data).book)
        assert book() is None
    finally:
        gc.enable()
