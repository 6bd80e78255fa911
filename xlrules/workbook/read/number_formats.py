"""The number formats that a workbook defines for itself, such as 0 "kg", and the cells that have them."""

from collections.abc import Callable
from functools import lru_cache

from xlrules.formula.address import Area, Cell, position
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Packed, content_of_part
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import C
from xlrules.workbook.read.style_lists import numbered, own_formats


@lru_cache(maxsize=8)
def _codes_by_style(part: Packed) -> dict[str, str]:
    root = xml.parse(content_of_part(part), part.name)
    own, ids = (
        own_formats(root),
        {number: each.get("numFmtId", "") for number, each in numbered(root, "cellXfs").items()},
    )
    return {number: own[id] for number, id in ids.items() if id in own}


def formats_in(book: Book, area: Area, is_wanted: Callable[[str], bool]) -> dict[Cell, str]:
    """Gives the code of each cell of an area whose format is wanted. The tab is parsed only if some format is."""
    part = book.part_of("styles")
    codes = _codes_by_style(book.package.packed(part)) if part and part in book.package else {}
    wanted = {style: code for style, code in codes.items() if is_wanted(code)}
    if not wanted or book.tabs[area.tab].is_unread:
        return {}
    found = {
        (area.tab, *position(address)): wanted[style]
        for element in book.package.tree(book.tabs[area.tab].part).iter(C)
        if (style := element.get("s", "0")) in wanted and (address := element.get("r"))
    }
    return {cell: code for cell, code in found.items() if area.holds(cell)}
