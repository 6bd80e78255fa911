"""The entry point: calculates a whole workbook, under the regional settings that it shows.

No value is remembered from one workbook for the next, since a slip there would hand one sheet the values of another.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NoReturn

from xlrules.calc.calculator import Calculator
from xlrules.calc.evidence import weigh
from xlrules.calc.runtime.extension import Extension
from xlrules.calc.runtime.results import Calculation, CellValues
from xlrules.calc.runtime.stack import with_room_to_recurse
from xlrules.calc.values.errors import Doubt, Reason
from xlrules.calc.values.region import Region, Settings, as_saved_by, computer_settings, settings_of
from xlrules.formula.address import Cell
from xlrules.locale import tr, verbatim
from xlrules.workbook.limits import Budget
from xlrules.workbook.read.book import Book


@with_room_to_recurse
def calculate(book: Book, extension: Extension, language: str | None = None) -> Calculation:
    """Calculates every formula of a workbook.

    Where the saved values do not show the regional settings, they are `language`'s, or else the computer's.
    """
    if book.calculation.get("fullPrecision") in ("0", "false"):
        cells = [(number, *at) for number, tab in enumerate(book.tabs) for at in tab.cells.formulas]
        return Calculation(
            {}, CellValues(len(book.tabs)), dict.fromkeys(cells, tr("the workbook rounds values as it displays them"))
        )
    budget = Budget()

    def run(settings: Settings, cells: Iterable[Cell] | None = None, left: Mapping[Cell, Reason] = {}) -> Calculation:
        return Calculator(book, extension, Region(settings, book.from_1904), budget, left).finish(cells)

    assumed = as_saved_by(book.saved_by, settings_of(language) if language else computer_settings())
    first = run(assumed)
    settings, contradicted = weigh(book, first, assumed, run)
    if settings == assumed and not contradicted and not first.overrun:
        return first
    last = run(settings, left=contradicted | first.overrun)
    for cell in first.overrun:
        del last.doubts[cell]  # it holds no formula to report
    return last


@with_room_to_recurse
def independent(
    book: Book, extension: Extension, done: Calculation, cells: Sequence[Cell], sources: Collection[Cell]
) -> list[Cell]:
    """Picks out the cells that can be calculated without the extension's functions and without reading `sources`."""
    if not cells or not (sources or done.calls_extension):
        return list(cells)

    def refuse(name: str, values: object) -> NoReturn:
        raise Doubt(verbatim(name))

    region, left = Region(done.settings, book.from_1904), dict.fromkeys(sources, verbatim(""))
    values = Calculator(book, replace(extension, call=refuse), region, Budget(), left).finish(cells).values
    return [cell for cell in cells if cell in values]
