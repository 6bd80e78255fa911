"""A workbook's main part: its tabs, its defined names and its settings."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from xlrules.formula.address import Area, Position, parse_area, unquote_tab
from xlrules.formula.lexicon import QUOTED
from xlrules.locale import tr
from xlrules.workbook.limits import Refused
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN

# A defined name's tab (None for the whole workbook) and its spelling in lower case.
NameKey = tuple[int | None, str]
# Google Sheets declares it without using it.
_GOOGLES_NAMESPACE = "http://schemas.microsoft.com/office/mac/excel/2008/main"
_PLAIN_RANGE = re.compile(rf"=?({QUOTED}|[\w.]+)!(\$[A-Z]+\$[0-9]+(?::\$[A-Z]+\$[0-9]+)?)")


@lru_cache(maxsize=4096)
def plain_range(text: str) -> tuple[str, Area] | None:
    match = _PLAIN_RANGE.fullmatch(text)
    try:
        return (unquote_tab(match[1]).lower(), parse_area(0, match[2])) if match else None
    except ValueError:
        return None


@dataclass(frozen=True, eq=False)
class Index:
    """The tabs, defined names and settings of a workbook.

    Copies of one template share the very same object, so what follows from it alone can be cached by it.
    """

    # Each tab's title, and the id of its part.
    sheets: list[tuple[str, str]]
    names: dict[NameKey, str]
    links: list[str]
    calculation: dict[str, str]
    from_1904: bool = False
    has_googles_mark: bool = False
    # The numbers of the hidden tabs.
    hidden: frozenset[int] = frozenset()

    @cached_property
    def tab_numbers(self) -> dict[str, int]:
        return {title.lower(): number for number, (title, _) in enumerate(self.sheets)}

    @cached_property
    def areas(self) -> dict[str, Area]:
        """The area of each workbook-wide name that stands for a plain range."""
        return {
            name: Area(self.tab_numbers[found[0]], *found[1][1:])
            for (scope, name), text in self.names.items()
            if scope is None and (found := plain_range(text)) and found[0] in self.tab_numbers
        }

    @cached_property
    def common_areas(self) -> dict[str, Area]:
        """The areas of the names that mean the same everywhere, since no tab defines them its own way."""
        own = {name for scope, name in self.names if scope is not None}
        return {name: area for name, area in self.areas.items() if name not in own}

    @cached_property
    def common_cells(self) -> dict[str, tuple[int, Position]]:
        """The cell of each name that means the same single cell everywhere."""
        return {name: (area.tab, (area.top, area.left)) for name, area in self.common_areas.items() if area.size == 1}


def read_index(data: bytes, part: str) -> Index:
    root = xml.parse(data, part)
    if "purl.oclc.org" in str(root.tag):
        raise Refused(tr("it is in the Strict Open XML format: open it and save it as .xlsx (plain Excel Workbook)"))
    if root.tag != MAIN + "workbook":
        raise Refused(tr("it is another kind of Office document: only workbooks are calculated"))
    names = {}
    for name in root.iter(MAIN + "definedName"):
        scope = name.get("localSheetId")
        names[None if scope is None else int(scope), name.get("name", "").lower()] = name.text or ""
    settings = root.find(MAIN + "calcPr")
    return Index(
        [(xml.unescape(s.get("name", "")), s.get(xml.RELATIONSHIP_ID, "")) for s in root.iter(MAIN + "sheet")],
        names,
        [link.get(xml.RELATIONSHIP_ID, "") for link in root.iter(MAIN + "externalReference")],
        {} if settings is None else xml.attributes(settings),
        any(each.get("date1904") in ("1", "true") for each in xml.children(root, MAIN + "workbookPr")),
        _GOOGLES_NAMESPACE in xml.prefixes_at(root).values() and root.find(MAIN + "fileVersion") is None,
        frozenset(n for n, sheet in enumerate(root.iter(MAIN + "sheet")) if sheet.get("state", "visible") != "visible"),
    )
