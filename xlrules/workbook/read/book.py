"""A workbook as read from its bytes: tabs, cells, defined names, tables and links."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar, cast
from urllib.parse import unquote

from xlrules.formula.address import Area, Cell, Position, letters, parse_area
from xlrules.locale import tr
from xlrules.rules.values import NA, STORED_ERRORS, VALUE, CellError, Grid, Value
from xlrules.workbook.limits import MAX_CELLS, Refused, check_counts, check_unpacked, damaged, too_large
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package, Packed, Relationship, content_of_part, unpack
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.read.cells import Cells, filters_in, read_tree
from xlrules.workbook.read.index import Index, read_index
from xlrules.workbook.read.plain import read_plain, without_rows
from xlrules.workbook.read.rich_values import read_rich_errors

T = TypeVar("T")

UNREADABLE_CELL = tr("a cell or name cannot be read")
_PROPERTIES = "docProps/app.xml"
_LARGE = 2**22
_LARGEST_SHARED = 2**19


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
    # Whether it was passed over for its size, and so looks empty.
    is_unread: bool = False
    # The cells that hold #CALC! or #SPILL!. Their `vm` points into this workbook, so it must not go to another.
    rich_errors: dict[Position, CellError] = field(default_factory=dict)

    @property
    def formula_count(self) -> int:
        """Counts the tab's formulas. Each cell that an array formula fills counts as one."""
        return len(self.cells.formulas) + sum(block.area.size - 1 for block in self.cells.blocks.values())

    @cached_property
    def rows_hidden_outside_filters(self) -> list[int]:
        return [row for row in self.cells.hidden_rows if not any(top <= row <= bottom for top, bottom in self.filters)]


def _read_strings(data: bytes, part: str) -> list[str]:
    return [xml.rich_text(item) for item in xml.children(xml.parse(data, part), MAIN + "si")]


def _read_program(data: bytes, part: str) -> str:
    """Finds the program's name without parsing the part, since a fault in it is no reason to refuse a workbook."""
    found = re.search(rb"Application>([^<]+)", data)
    return found[1].decode(errors="replace") if found else ""


def _read_cells(data: bytes, part: str) -> Cells:
    return read_plain(data, part) or read_tree(data, part)


def _read(reader: Callable[[bytes, str], T], part: Packed) -> T:
    return reader(content_of_part(part), part.name)


# The sheets of one campaign share many parts, so what was read from one is never to be changed.
_read_shared = lru_cache(maxsize=48)(_read)


# Google Sheets saves a formula's error as text. So it does a script's failure, and a call that has not answered yet.
_GOOGLES_ERRORS = {code: code for code in STORED_ERRORS} | {"#ERROR!": VALUE, "Loading...": NA, "Cargando...": NA}


def _read_errors_in_text(tab: Tab) -> None:
    for at in tab.cells.formulas:
        if isinstance(saved := tab.values.get(at), str) and saved in _GOOGLES_ERRORS:
            tab.values[at] = CellError(_GOOGLES_ERRORS[saved])


def _read_rich_errors(tab: Tab, errors: Mapping[str | None, CellError]) -> None:
    """Gives their true error to the cells that are saved like a picture, and hold none."""
    rich = tab.cells.rich_values
    tab.rich_errors = {at: errors[number] for at, number in rich.items() if number in errors}
    tab.values = tab.values | tab.rich_errors
    tab.cells = replace(
        tab.cells,
        opaque=tab.cells.opaque - tab.rich_errors.keys(),
        rich_values={at: number for at, number in rich.items() if number not in errors},
    )


class Book:
    def __init__(self, data: bytes, large_tabs: bool = True) -> None:
        """Reads a workbook. Without `large_tabs`, large tabs stay unread and look empty, and no limit binds them."""
        self.data = data
        self.package = Package(data)
        self.part = self._main_part()
        self.related = self.package.relationships(self.part)
        self.tabs: list[Tab] = []
        self.tables: dict[str, ListTable] = {}
        try:
            self._load(large_tabs)
        except (ValueError, IndexError):
            raise damaged(UNREADABLE_CELL) from None

    @classmethod
    def of_formula(cls, formula: str) -> "Book":
        """Makes a workbook of one cell, to calculate and never to write."""
        book = cls.__new__(cls)
        book.tabs = [Tab("Formula", cells=Cells(formulas={(1, 1): formula}))]
        book.tables, book.links, book.from_google, book.saved_by = {}, [], False, ""
        book._take(Index([], {}, [], {}))
        return book

    def _main_part(self) -> str:
        if "mimetype" in self.package:
            raise Refused(tr("it is an OpenDocument (.ods) file: open it and save it as .xlsx"))
        parts = [link.target for link in self.package.relationships("") if link.kind == "officeDocument"]
        if not parts:
            raise Refused(tr("it is a zip archive with no workbook in it: unpack it, or save the sheet as .xlsx"))
        if parts[0].endswith(".bin"):
            raise Refused(tr("it is in the binary .xlsb format: open it and save it as .xlsx"))
        return parts[0]

    def _read(self, reader: Callable[[bytes, str], T], part: str) -> T:
        packed = self.package.packed(part)
        return cast(T, _read_shared(reader, packed)) if packed.size < _LARGEST_SHARED else _read(reader, packed)

    def _take(self, index: Index) -> None:
        self.index, self.names, self.areas, self.tab_numbers = index, index.names, index.areas, index.tab_numbers
        self.calculation, self.from_1904 = index.calculation, index.from_1904

    def _load(self, large_tabs: bool) -> None:
        self._take(index := self._read(read_index, self.part))
        self.from_google = index.has_googles_mark and _PROPERTIES not in self.package
        by_id = {link.id: link for link in self.related}
        strings = self._read(_read_strings, part) if (part := self.part_of("sharedStrings")) else []
        worksheets = {link.id: link.target for link in self.related if link.kind == "worksheet"}
        self.tabs = [Tab(title, worksheets.get(id, "")) for title, id in index.sheets]
        if large_tabs:
            self._check_before_reading()
        for number, tab in enumerate(self.tabs):
            if tab.part and not large_tabs and self.package.packed(tab.part).size > _LARGE:
                tab.is_unread = True
            elif tab.part:
                tab.cells = self._read(_read_cells, tab.part)
                tab.values = tab.cells.values
                if tab.cells.strings or self.from_google:
                    tab.values = tab.values | {at: strings[n] for at, n in tab.cells.strings.items()}
                tab.filters = tab.cells.filters.copy()
                if self.from_google:
                    _read_errors_in_text(tab)
                if tab.cells.rich_values:
                    _read_rich_errors(tab, self._rich_errors)
            if tab.part:
                self._read_tables(tab, number)
        if large_tabs:
            check_counts(sum(len(tab.values) for tab in self.tabs), sum(tab.formula_count for tab in self.tabs))
        # The file that each of [1], [2]... stands for. None of them is ever opened.
        self.links = [
            next((unquote(link.target) for link in self.package.relationships(by_id[id].target)), "")
            if id in by_id
            else ""
            for id in index.links
        ]

    @cached_property
    def _rich_errors(self) -> dict[str | None, CellError]:
        return read_rich_errors(self.package, self.related)

    def _check_before_reading(self) -> None:
        """Refuses a file with too many cells by counting tags, which spares the time and memory of reading it."""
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

    @cached_property
    def saved_by(self) -> str:
        """Gives the name of the program that saved the file, or an empty text if the file does not say."""
        if self.from_google:
            return "Google Sheets"
        return self._read(_read_program, _PROPERTIES) if _PROPERTIES in self.package else ""

    @property
    def has_unread_tabs(self) -> bool:
        return any(tab.is_unread for tab in self.tabs)

    def part_of(self, kind: str) -> str | None:
        return next((link.target for link in self.related if link.kind == kind), None)

    def link_to_tab(self, tab: int) -> Relationship:
        """Finds the relationship that leads to a tab's part. A chart that is a tab of its own has one too."""
        return next(link for link in self.related if link.id == self.index.sheets[tab][1])

    def around_cells(self, tab: int) -> xml.Element:
        """Parses a tab for what stands around its cells, such as its validations and links. It may lack the cells."""
        part = self.tabs[tab].part
        data = self.package.read(part)
        return xml.parse(without_rows(data) if self.tabs[tab].cells.is_plain else data, part)

    def value(self, cell: Cell) -> Value:
        return self.tabs[cell[0]].values.get(cell[1:])

    def formula(self, cell: Cell) -> str | None:
        return self.tabs[cell[0]].cells.formulas.get(cell[1:])

    def is_filled(self, cell: Cell) -> bool:
        return self.value(cell) is not None or self.formula(cell) is not None

    def grid(self, area: Area) -> Grid:
        if area.size > MAX_CELLS:
            raise too_large(tr("{most:,} cells in a named range", most=MAX_CELLS))
        values, columns = self.tabs[area.tab].values, range(area.left, area.right + 1)
        return [[values.get((row, column)) for column in columns] for row in range(area.top, area.bottom + 1)]

    def named(self, name: str) -> Value:
        """Gives the value in the first cell of a name, or None if the workbook lacks that name."""
        area = self.areas.get(name)
        return self.value(area.first) if area else None

    def label(self, cell: Cell) -> str:
        return f"{self.tabs[cell[0]].title}!{letters(cell[2])}{cell[1]}"
