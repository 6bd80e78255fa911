"""Tells a date from a number, which only a cell's format can."""

import re
from functools import lru_cache

from xlrules.formula.address import Area, Cell, letters
from xlrules.formula.lexicon import STRING
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Packed, content_of_part
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import C
from xlrules.workbook.read.style_lists import numbered, own_formats

# 2009, as days since 1900. Typing 1/2 gives a day of the current year, so smaller numbers were meant.
FIRST_TYPED_DATE = 40_000

_BUILT_IN = {"14", "15", "16", "17", "22"}
_LITERAL = re.compile(rf"{STRING}|\[[^\]]*\]|\\.")


@lru_cache(maxsize=8)
def _date_styles(part: Packed) -> frozenset[str]:
    root = xml.parse(content_of_part(part), part.name)
    dates = _BUILT_IN | {id for id, code in own_formats(root).items() if re.search("[dDyY]", _LITERAL.sub("", code))}
    return frozenset(number for number, style in numbered(root, "cellXfs").items() if style.get("numFmtId") in dates)


def typed_dates(book: Book, areas: list[Area]) -> list[Cell]:
    """Lists the cells in these areas that a spreadsheet took for a date as they were typed."""
    part = book.part_of("styles")
    if not part or part not in book.package or not (styles := _date_styles(book.package.packed(part))):
        return []
    large = [
        (tab, *at)
        for tab in sorted({area.tab for area in areas})
        for at, value in book.tabs[tab].values.items()
        if type(value) is float and value >= FIRST_TYPED_DATE and any(area.holds((tab, *at)) for area in areas)
    ]
    styled = {
        (tab, element.get("r"))
        for tab in {cell[0] for cell in large}
        for element in book.package.tree(book.tabs[tab].part).iter(C)
        if element.get("s") in styles
    }
    return [(tab, row, column) for tab, row, column in large if (tab, f"{letters(column)}{row}") in styled]
