"""A workbook as read from its bytes: tabs, cells, defined names, tables and links."""

import re
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from xlrules.formula.address import QUOTED, Area, Cell, Position, letters, parse_area, unquote_tab
from xlrules.rules.values import CellError, Grid, Value
from xlrules.workbook import xml
from xlrules.workbook.cells import Cells, filters_in, read_tree
from xlrules.workbook.limits import MAX_CELLS, Refused, check_counts, check_unpacked, damaged, too_large
from xlrules.workbook.package import SAVE_AS, Package, Packed, unpack
from xlrules.workbook.plain import read_plain
from xlrules.workbook.xml import MAIN

T = TypeVar("T")

# A defined name's tab (None for the whole workbook) and its spelling in lower case.
NameKey = tuple[int | None, str]

# Google Sheets declares it without using it.
_GOOGLES_NAMESPACE = "http://schemas.microsoft.com/office/mac/excel/2008/main"
_PLAIN_RANGE = re.compile(rf"=?({QUOTED}|[\w.]+)!(\$[A-Z]+\$[0-9]+(?::\$[A-Z]+\$[0-9]+)?)")
_LARGE = 2**22
_CACHED_PARTS, _CACHED_PART_SIZE = 48, 2**19


class ListTable(NamedTuple):
    """An Excel table, for references such as T[Weight]."""

    area: Area
    columns: tuple[str, ...]
    header_rows: int
    total_rows: int


@dataclass
class Tab:
    title: str
    part: str = ""  # empty for a tab without cells, such as a chart
    cells: Cells = field(default_factory=Cells)
    values: dict[Position, Value] = field(default_factory=dict)
    # The first and last rows of each filter that is on.
    filters: list[tuple[int, int]] = field(default_factory=list)

    @property
    def formula_count(self) -> int:
        """Each cell that an array formula fills counts as one."""
        return len(self.cells.formulas) + sum(block.area.size - 1 for block in self.cells.blocks.values())

    @cached_property
    def rows_hidden_outside_filters(self) -> list[int]:
        return [row for row in self.cells.hidden_rows if not any(top <= row <= bottom for top, bottom in self.filters)]


class _Index(NamedTuple):
    sheets: list[tuple[str, str]]
    names: dict[NameKey, str]
    links: list[str]
    calculation: dict[str, str]
    from_1904: bool
    has_googles_mark: bool


def _read_index(data: bytes, part: str) -> _Index:
    root = xml.parse(data, part)
    if "purl.oclc.org" in str(root.tag):
        raise Refused(f"it is in the Strict Open XML format: {SAVE_AS} (plain Excel Workbook)")
    if root.tag != MAIN + "workbook":
        raise Refused("it is another kind of Office document: only workbooks are calculated")
    names = {}
    for name in root.iter(MAIN + "definedName"):
        scope = name.get("localSheetId")
        names[None if scope is None else int(scope), name.get("name", "").lower()] = name.text or ""
    settings = root.find(MAIN + "calcPr")
    return _Index(
        [(xml.unescape(s.get("name", "")), s.get(xml.RELATIONSHIP_ID, "")) for s in root.iter(MAIN + "sheet")],
        names,
        [link.get(xml.RELATIONSHIP_ID, "") for link in root.iter(MAIN + "externalReference")],
        {} if settings is None else xml.attributes(settings),
        any(each.get("date1904") in ("1", "true") for each in root.iterchildren(MAIN + "workbookPr")),
        _GOOGLES_NAMESPACE in root.nsmap.values() and root.find(MAIN + "fileVersion") is None,
    )


def _read_strings(data: bytes, part: str) -> list[str]:
    return [xml.rich_text(item) for item in xml.parse(data, part).iterchildren(MAIN + "si")]


def _read_cells(data: bytes, part: str) -> Cells:
    return read_plain(data, part) or read_tree(data, part)


# What was read from recent parts, since the sheets of one campaign share many. Never to be changed.
_read_before: OrderedDict[Packed, Any] = OrderedDict()


@lru_cache(maxsize=4096)
def plain_range(text: str) -> tuple[str, Area] | None:
    match = _PLAIN_RANGE.fullmatch(text)
    try:
        return (unquote_tab(match[1]).lower(), parse_area(0, match[2])) if match else None
    except ValueError:
        return None


def _read_errors_in_text(tab: Tab) -> None:
    """Google Sheets saves a formula's error as text."""
    for at in tab.cells.formulas:
        if tab.values.get(at) in ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"):
            tab.values[at] = CellError(str(tab.values[at]))


class Book:
    def __init__(self, data: bytes, large_tabs: bool = True) -> None:
        """Without `large_tabs`, those are left unread and look empty, and no limit applies to them."""
        self.data = data
        self.package = Package(data)
        self.part = self._main_part()
        self.related = self.package.relationships(self.part)
        self.tabs: list[Tab] = []
        self.has_unread_tabs = False
        self.tables: dict[str, ListTable] = {}
        try:
            self._load(large_tabs)
        except (ValueError, IndexError) as error:
            raise damaged(f"a cell or name cannot be read: {error}") from None
        self.tab_numbers = {tab.title.lower(): number for number, tab in enumerate(self.tabs)}

    @classmethod
    def of_formula(cls, formula: str) -> "Book":
        """A workbook of one cell, to calculate and never to write."""
        book = cls.__new__(cls)
        book.tabs = [Tab("Formula", cells=Cells(formulas={(1, 1): formula}))]
        book.tab_numbers, book.names, book.tables, book.calculation, book.links = {}, {}, {}, {}, []
        book.from_1904 = book.from_google = False
        return book

    def _main_part(self) -> str:
        if "mimetype" in self.package:
            raise Refused(f"it is an OpenDocument (.ods) file: {SAVE_AS}")
        parts = [link.target for link in self.package.relationships("") if link.kind == "officeDocument"]
        if not parts:
            raise Refused("it is a zip archive with no workbook in it: unpack it, or save the sheet as .xlsx")
        if parts[0].endswith(".bin"):
            raise Refused(f"it is in the binary .xlsb format: {SAVE_AS}")
        return parts[0]

    def _read(self, reader: Callable[[bytes, str], T], part: str) -> T:
        packed = self.package.packed(part)
        result: T = _read_before.pop(packed) if packed in _read_before else reader(self.package.read(part), part)
        if packed.size < _CACHED_PART_SIZE:
            _read_before[packed] = result
            if len(_read_before) > _CACHED_PARTS:
                _read_before.popitem(last=False)
        return result

    def _load(self, large_tabs: bool) -> None:
        index = self._read(_read_index, self.part)
        self.names, self.calculation, self.from_1904 = index.names, index.calculation, index.from_1904
        self.from_google = index.has_googles_mark and "docProps/app.xml" not in self.package
        by_id = {link.id: link for link in self.related}
        strings = self._read(_read_strings, part) if (part := self.part_of("sharedStrings")) else []
        worksheets = {link.id: link.target for link in self.related if link.kind == "worksheet"}
        self.tabs = [Tab(title, worksheets.get(id, "")) for title, id in index.sheets]
        if large_tabs:
            self._check_before_reading()
        for number, tab in enumerate(self.tabs):
            if tab.part and not large_tabs and self.package.packed(tab.part).size > _LARGE:
                self.has_unread_tabs = True
            elif tab.part:
                tab.cells = self._read(_read_cells, tab.part)
                tab.values = tab.cells.values
                if tab.cells.strings or self.from_google:
                    tab.values = tab.values | {at: strings[n] for at, n in tab.cells.strings.items()}
                tab.filters = tab.cells.filters.copy()
                if self.from_google:
                    _read_errors_in_text(tab)
            if tab.part:
                self._read_tables(tab, number)
        if large_tabs:
            check_counts(sum(len(tab.values) for tab in self.tabs), sum(tab.formula_count for tab in self.tabs))
        # The file that each of [1], [2]... stands for. None of them is ever opened.
        self.links = [
            next((link.target for link in self.package.relationships(by_id[id].target)), "") if id in by_id else ""
            for id in index.links
        ]

    def _check_before_reading(self) -> None:
        """Counting tags is quick, and spares the time and memory of reading a file only to refuse it."""
        parts = [self.package.packed(tab.part) for tab in self.tabs if tab.part]
        check_unpacked(size := sum(part.size for part in parts))
        cells = formulas = 0
        for data in map(unpack, parts if size > _LARGE else ()):
            cells += data.count(b"</c>")
            formulas += data.count(b"<f>") + data.count(b"<f ")
            check_counts(cells, formulas)

    def _read_tables(self, tab: Tab, number: int) -> None:
        for link in self.package.relationships(tab.part):
            if link.kind == "table":
                root = self.package.tree(link.target)
                tab.filters += filters_in(root)
                self.tables[root.get("displayName", "").lower()] = ListTable(
                    parse_area(number, root.get("ref", "")),
                    tuple(xml.unescape(c.get("name", "")).lower() for c in root.iter(MAIN + "tableColumn")),
                    int(root.get("headerRowCount", 1)),
                    int(root.get("totalsRowCount", 0)),
                )

    def part_of(self, kind: str) -> str | None:
        return next((link.target for link in self.related if link.kind == kind), None)

    @cached_property
    def areas(self) -> dict[str, Area]:
        """The workbook-wide names that stand for a plain range."""
        return _areas(tuple(self.names.items()), tuple(self.tab_numbers.items()))

    def value(self, cell: Cell) -> Value:
        return self.tabs[cell[0]].values.get(cell[1:])

    def formula(self, cell: Cell) -> str | None:
        return self.tabs[cell[0]].cells.formulas.get(cell[1:])

    def is_filled(self, cell: Cell) -> bool:
        return self.value(cell) is not None or self.formula(cell) is not None

    def grid(self, area: Area) -> Grid:
        if area.size > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells in a named range")
        values, columns = self.tabs[area.tab].values, range(area.left, area.right + 1)
        return [[values.get((row, column)) for column in columns] for row in range(area.top, area.bottom + 1)]

    def named(self, name: str) -> Value:
        """The value in the first cell of a name, or None."""
        area = self.areas.get(name)
        return self.value(area.first) if area else None

    def label(self, cell: Cell) -> str:
        return f"{self.tabs[cell[0]].title}!{letters(cell[2])}{cell[1]}"


@lru_cache(maxsize=8)
def _areas(names: tuple[tuple[NameKey, str], ...], tabs: tuple[tuple[str, int], ...]) -> dict[str, Area]:
    numbers = dict(tabs)
    return {
        name: Area(numbers[found[0]], *found[1][1:])
        for (scope, name), text in names
        if scope is None and (found := plain_range(text)) and found[0] in numbers
    }
