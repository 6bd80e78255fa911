"""Roughly how a tab looks: its columns' widths, its merged cells, and each cell's number format and bold type."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from xlrules.formula.address import LAST_COLUMN, Area, Position, position
from xlrules.workbook.limits import damaged
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.areas import areas_under
from xlrules.workbook.read.book import UNREADABLE_CELL, Book
from xlrules.workbook.read.cells import C, number_cells
from xlrules.workbook.read.sight import hidden_columns
from xlrules.workbook.read.style_lists import numbered, own_formats, styles_of

# In characters.
_USUAL_WIDTH = 9.0
# The commonest of the formats that a file has only by number. Its dates are as the reader's system writes them.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%", "14": "yyyy-mm-dd"}


class CellStyle(NamedTuple):
    # Empty for the general format, and for one that is not known.
    number_format: str = ""
    is_bold: bool = False


@dataclass(frozen=True)
class Appearance:
    usual_width: float
    # Only the columns that have a width of their own are listed.
    widths: Mapping[int, float]
    hidden_columns: set[int]
    merged: list[Area]
    # Only the filled cells are listed.
    styles: Mapping[Position, CellStyle]


def _styles_by_number(book: Book) -> dict[str, CellStyle]:
    root = styles_of(book)
    bold = {
        number
        for number, font in numbered(root, "fonts").items()
        if any(mark.get("val") not in ("0", "false") for mark in xml.children(font, MAIN + "b"))
    }
    codes = _BUILT_IN | own_formats(root)
    return {
        number: CellStyle(codes.get(style.get("numFmtId", ""), ""), style.get("fontId") in bold)
        for number, style in numbered(root, "cellXfs").items()
    }


def _widths(sheet: Element) -> dict[int, float]:
    widths: dict[int, float] = {}
    for columns in sheet.iterfind(f"{MAIN}cols/{MAIN}col[@width]"):
        numbers = range(int(columns.get("min", 1)), min(int(columns.get("max", 0)), LAST_COLUMN) + 1)
        widths |= dict.fromkeys(numbers, float(columns.get("width", 0)))
    return widths


def appearance_of(book: Book, tab: int) -> Appearance:
    """Reads a tab's look. It parses the whole tab, so it is not for one that was left unread for its size."""
    sheet, styles = book.package.tree(book.tabs[tab].part), _styles_by_number(book)
    try:
        number_cells(sheet)
        usual = sheet.find(f"{MAIN}sheetFormatPr[@defaultColWidth]")
        filled = (cell for cell in sheet.iter(C) if len(cell))
        return Appearance(
            _USUAL_WIDTH if usual is None else float(usual.get("defaultColWidth", 0)),
            _widths(sheet),
            hidden_columns(sheet),
            [area for merge in sheet.iter(MAIN + "mergeCell") for area in areas_under(merge, tab)],
            {position(cell.get("r", "")): styles.get(cell.get("s", "0"), CellStyle()) for cell in filled},
        )
    except ValueError:
        raise damaged(UNREADABLE_CELL) from None
