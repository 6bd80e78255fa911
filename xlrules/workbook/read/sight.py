"""Which cells of a workbook somebody who opens it does not see."""

import re
from functools import cached_property

from xlrules.formula.address import LAST_COLUMN, Area, Cell, Position, parse_area
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.blank_looks import BlankLooks
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import ROW, number_cells

# In points and in characters. A line below these is at most a pixel or two across.
_LEAST_HEIGHT, _LEAST_WIDTH = 1, 0.3
_LOW_ROW = re.compile(rb"""ht=["']0""")


def hidden_columns(sheet: Element) -> set[int]:
    usual = next((each.get("defaultColWidth", "8") for each in xml.children(sheet, MAIN + "sheetFormatPr")), "8")
    hidden = set(range(1, LAST_COLUMN + 1)) if float(usual) < _LEAST_WIDTH else set()
    for columns in sheet.iterfind(f"{MAIN}cols/{MAIN}col"):
        numbers = range(int(columns.get("min", 1)), min(int(columns.get("max", 0)), LAST_COLUMN) + 1)
        if columns.get("hidden") in ("1", "true") or float(columns.get("width", usual)) < _LEAST_WIDTH:
            hidden.update(numbers)
        else:
            hidden.difference_update(numbers)
    return hidden


class _TabSight:
    """The rows, columns and single cells that one tab hides."""

    def __init__(self, book: Book, number: int, blank_looks: BlankLooks) -> None:
        tab, around = book.tabs[number], book.around_cells(number)
        self.columns, self.rows = hidden_columns(around), set(tab.cells.hidden_rows)
        self.filled = tab.values.keys() | tab.cells.formulas.keys()
        self.cells: set[Position] = set()
        for merged in (parse_area(number, each.get("ref", "A1")) for each in around.iter(MAIN + "mergeCell")):
            self.cells.update(cell[1:] for cell in self._filled_in(merged) if cell != merged.first)
        if blank_looks or _LOW_ROW.search(book.package.read(tab.part)):
            number_cells(root := book.package.tree(tab.part))
            rows = (row for row in root.iter(ROW) if float(row.get("ht", _LEAST_HEIGHT)) < _LEAST_HEIGHT)
            self.rows.update(int(row.get("r", 0)) for row in rows)
            self.cells.update(blank_looks.cells_in(number, root))

    def _filled_in(self, area: Area) -> list[Cell]:
        if area.size <= len(self.filled):
            return [cell for cell in area.cells() if cell[1:] in self.filled]
        return [cell for at in self.filled if area.holds(cell := (area.tab, *at))]


class Sight:
    """What a workbook hides: tabs, rows and columns, cells under a merged one, and cells that look empty."""

    def __init__(self, book: Book) -> None:
        self.book, looks = book, BlankLooks(book)
        self._tabs = {number: _TabSight(book, number, looks) for number, tab in enumerate(book.tabs) if tab.part}

    def hides(self, area: Area) -> bool:
        """Whether the whole of an area is on a hidden tab, in hidden rows or in hidden columns."""
        if area.tab in self.book.index.hidden or area.tab not in self._tabs:
            return area.tab in self.book.index.hidden
        tab = self._tabs[area.tab]
        in_hidden_rows = all(row in tab.rows for row in range(area.top, area.bottom + 1))
        return in_hidden_rows or all(column in tab.columns for column in range(area.left, area.right + 1))

    @cached_property
    def hidden_cells(self) -> set[Cell]:
        """The hidden cells that hold something."""
        return {
            (number, *at)
            for number, tab in self._tabs.items()
            for at in tab.filled
            if number in self.book.index.hidden or at[0] in tab.rows or at[1] in tab.columns or at in tab.cells
        }
