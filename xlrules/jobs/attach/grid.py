"""One tab of a workbook as rows of cells, for a view to draw and for the GM to point at."""

import contextlib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from xlrules.calc.values.errors import Doubt, ErrorResult
from xlrules.calc.values.formats import format_number
from xlrules.calc.values.region import Region, settings_of
from xlrules.character.character import Character
from xlrules.formula.address import LAST_COLUMN, LAST_ROW, Area, Cell, Position, area_of, letters
from xlrules.locale import DECIMAL_SIGN, FieldValue
from xlrules.rules.digits import rounded
from xlrules.rules.values import Value, repaired_text, show
from xlrules.workbook.read.appearance import Appearance, CellStyle, appearance_of
from xlrules.workbook.read.book import Book

# A tab is cut into pages of this size, which a printed character sheet fits in.
PAGE_ROWS, PAGE_COLUMNS = 80, 60
# A few empty lines follow the last that is used, since an input's cell may still be blank.
_SPARE_LINES, _LEAST_LINES = 2, 6
_LONGEST_TEXT = 120
_DECIMALS = 4
# A file spells its formats in English, whatever the language of the program that saved it.
_OF_FILES = settings_of("en", "GB")


class FormattedNumber(NamedTuple):
    """A number as its cell's format writes it."""

    in_english: str

    def text(self, lang: str) -> str:
        if DECIMAL_SIGN.text(lang) == ".":
            return self.in_english
        return re.sub(r"[.,](?=\d)", lambda sign: "," if sign[0] == "." else ".", self.in_english)


class GridColumn(NamedTuple):
    letters: str
    # In characters.
    width: float


class GridCell(NamedTuple):
    """A cell, or several that are merged."""

    # All that it covers. Its value is in the first.
    area: Area
    shown: FieldValue
    is_number: bool = False
    is_bold: bool = False
    # How many of the grid's rows and columns it takes.
    rows: int = 1
    columns: int = 1

    @property
    def address(self) -> str:
        return area_of(self.area.first).a1()


class GridRow(NamedTuple):
    number: int
    # Without those that a merged cell covers.
    cells: list[GridCell]


@dataclass(frozen=True)
class TabGrid:
    """One page of a tab, without its hidden rows and columns."""

    tab: int
    columns: list[GridColumn]
    rows: list[GridRow]
    # The part of the tab that is shown, and the part that is in use.
    page: Area
    used: Area

    @property
    def is_whole(self) -> bool:
        return self.page.holds(self.used.first) and self.page.holds(self.used.last)


def _shown(value: Value, style: CellStyle, from_1904: bool) -> FieldValue:
    if value is None or isinstance(value, str):
        return repaired_text((value or "")[:_LONGEST_TEXT])
    if isinstance(value, float) and style.number_format:
        with contextlib.suppress(Doubt, ErrorResult):  # the plain figure will do
            return FormattedNumber(format_number(value, style.number_format, Region(_OF_FILES, from_1904)))
    return show(rounded(value, _DECIMALS) if isinstance(value, float) else value)


def _page_of(wanted: int, last_used: int, hidden: Collection[int], size: int, limit: int) -> list[int]:
    """Lists the visible rows or columns of the page that has the wanted one."""
    last = min(max(last_used + _SPARE_LINES, wanted + _SPARE_LINES, _LEAST_LINES), limit)
    before = wanted - 1 - sum(line < wanted for line in hidden)
    visible = (line for line in range(1, last + 1) if line not in hidden)
    start = before - before % size
    return list(islice(visible, start, start + size))


def _merged_in(look: Appearance, rows: list[int], columns: list[int]) -> Iterator[tuple[Area, list[int], list[int]]]:
    """Yields each merged cell that shows on a page, with those of its rows and columns that do."""
    for area in look.merged:
        if area.top <= rows[-1] and area.bottom >= rows[0]:
            down = [row for row in rows if area.top <= row <= area.bottom]
            across = [column for column in columns if area.left <= column <= area.right]
            if down and across:
                yield area, down, across


def _rows(character: Character, tab: int, look: Appearance, rows: list[int], columns: list[int]) -> list[GridRow]:
    def cell(area: Area, down: int = 1, across: int = 1) -> GridCell:
        value, style = character.value(area.first), look.styles.get(area.first[1:], CellStyle())
        shown = _shown(value, style, character.book.from_1904)
        return GridCell(area, shown, isinstance(value, float), style.is_bold, down, across)

    merged: dict[Position, GridCell | None] = {}
    for area, down, across in _merged_in(look, rows, columns):
        # Only a damaged file has merged cells that overlap.
        if merged.keys().isdisjoint(product(down, across)):
            merged |= dict.fromkeys(product(down, across))
            merged[down[0], across[0]] = cell(area, len(down), len(across))

    def at(row: int, column: int) -> GridCell | None:
        return merged[row, column] if (row, column) in merged else cell(area_of((tab, row, column)))

    return [GridRow(row, [each for column in columns if (each := at(row, column))]) for row in rows]


@lru_cache(maxsize=2)
def _look_and_extent(book: Book, number: int) -> tuple[Appearance, Area]:
    """It is remembered, since a view draws the same tab again at every click."""
    filled = {(1, 1), *book.tabs[number].values, *book.tabs[number].cells.formulas}
    return appearance_of(book, number), Area(number, 1, 1, max(at[0] for at in filled), max(at[1] for at in filled))


def grid_around(character: Character, cell: Cell) -> TabGrid | None:
    """Gives the page that a cell is on. There is none if its tab is too large to read, or hides all that part."""
    number, row, column = cell
    if (tab := character.book.tabs[number]).is_unread or not tab.part:
        return None
    look, used = _look_and_extent(character.book, number)
    rows = _page_of(row, used.bottom, tab.cells.hidden_rows, PAGE_ROWS, LAST_ROW)
    columns = _page_of(column, used.right, look.hidden_columns, PAGE_COLUMNS, LAST_COLUMN)
    if not rows or not columns:
        return None
    return TabGrid(
        number,
        [GridColumn(letters(each), look.widths.get(each, look.usual_width)) for each in columns],
        _rows(character, number, look, rows, columns),
        Area(number, rows[0], columns[0], rows[-1], columns[-1]),
        used,
    )
