"""The formulas of a workbook, analysed once for all the workbooks that have the same ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from xlrules.formula.address import Area, Cell, Position, area_of, relative
from xlrules.rules.values import Value
from xlrules.workbook.book import Book
from xlrules.workbook.calc import guards
from xlrules.workbook.calc.engine import Call, Engine
from xlrules.workbook.calc.forms import rewrite
from xlrules.workbook.calc.rewrite import callback_name
from xlrules.workbook.calc.scope import Scope
from xlrules.workbook.calc.syntax import Doubt
from xlrules.workbook.calc.template import Template, used_part
from xlrules.workbook.cells import Block
from xlrules.workbook.limits import MAX_RECTANGLE, MAX_SCANNED, Budget, Refused, too_large

_KEPT_PROGRAMS = 8
_LARGEST_KEPT = 5_000
_MAX_CODE = 40 * 2**20


@dataclass(frozen=True)
class Extension:
    """Functions that are calculated in Python."""

    addin: str  # the add-in's file name, in lower case
    names: frozenset[str]
    # Those that the workbook does not define for itself.
    bare: frozenset[str]
    call: Call
    # The cells that they read besides their arguments.
    reads: Sequence[Area] = ()


@dataclass
class Calculation:
    values: dict[Cell, Value] = field(default_factory=dict)
    # The formula cells that cannot be vouched for, and why.
    doubts: dict[Cell, str] = field(default_factory=dict)
    # Why an extension function failed in a cell, unless it only passed on an error.
    messages: dict[Cell, str] = field(default_factory=dict)


class Program:
    def __init__(self, scope: Scope, budget: Budget) -> None:
        self.scope = scope
        self.cells: list[Cell] = []
        self.code: dict[Cell, str] = {}
        self.reads: dict[Cell, list[Area]] = {}
        self.callers: list[Cell] = []
        self.doubts: dict[Cell, str] = {}
        self._templates: dict[tuple[int, str, bool], Template | str] = {}
        self._above: dict[int, tuple[list[str], str]] = {}
        self._size = 0
        for tab, formulas in enumerate(scope.formulas):
            for at, formula in formulas.items():
                budget.check()
                self._add((tab, *at), formula, scope.blocks[tab].get(at))
        scanned = Counter(area for areas in self.reads.values() for area in areas)
        if sum(count * used_part(area, scope.extents).size for area, count in scanned.items()) > MAX_SCANNED:
            raise too_large(f"{MAX_SCANNED:,} cells scanned by its formulas")
        self._heights = [1] * len(scope.formulas)
        for area in scanned:
            self._heights[area.tab] = max(self._heights[area.tab], min(area.bottom, scope.extents[area.tab][0]))
        self._computed: list[set[Position]] = [set() for _ in scope.formulas]
        for tab, row, column in self.cells:
            self._computed[tab].add((row, column))
        self._engine: Engine | None = None
        self._fed: list[tuple[dict[Position, Value], set[Position]]] = []

    def _add(self, anchor: Cell, formula: str, block: Block | None) -> None:
        area = block.area._replace(tab=anchor[0]) if block else None
        cells = list(area.cells()) if area and area.first == anchor else [anchor]
        first_id = len(self.cells)
        self.cells += cells
        try:
            if block and (block.kind == "dataTable" or len(cells) != block.area.size):
                raise Doubt("it is a what-if data table")
            template = self._template(anchor, formula, block is not None)
            if len(cells) > 1 and template.asks_its_place:
                raise Doubt("ROW() and COLUMN() have not been tested in an array formula")
            for id, cell in enumerate(cells, first_id):
                code, reads = template.fill(anchor, id, self.scope.extents)
                if any(read.holds(cell) for read in reads):
                    raise Doubt("it is part of a circular reference")
                if block and (template.many or len(cells) > 1):
                    where = (cell[1] - anchor[1], cell[2] - anchor[2], *block.area.shape, block.kind == "spill")
                    code = f"{callback_name(guards.pick)}({id},{code},{','.join(map(str, where)).upper()})"
                self.code[cell], self.reads[cell] = code, reads
                self._size += len(code)
                if self._size > _MAX_CODE:
                    raise too_large(f"{_MAX_CODE // 2**20} MB of formulas, with their names spelled out")
            if template.calls_extension:
                self.callers += cells
        except Doubt as doubt:
            for cell in cells:
                self.doubts[cell] = str(doubt)
                self.code.pop(cell, None)

    def _template(self, cell: Cell, formula: str, is_array: bool) -> Template:
        key = (cell[0], relative(formula, cell[1], cell[2]), is_array)
        if key not in self._templates:
            try:
                if "_x00" in formula:
                    raise Doubt("it holds a control character")
                self._templates[key] = rewrite(self.scope, cell, key[1], is_array)
            except Doubt as doubt:
                self._templates[key] = str(doubt)
        template = self._templates[key]
        if isinstance(template, str):
            raise Doubt(template)
        return template

    def run(self, book: Book, extension: Extension, budget: Budget) -> Calculation:
        # Taken out while it runs, so that an engine that fails midway is never used again.
        engine, self._engine = self._engine, None
        if engine is None:
            engine, self._fed = Engine(self._heights, self.code), [({}, set()) for _ in book.tabs]
        for number, tab in enumerate(book.tabs):
            old, booleans = self._fed[number]
            changed = {at for at, _ in old.items() ^ tab.values.items()} if old != tab.values else set()
            changed = (changed | booleans | tab.cells.booleans) - self._computed[number]
            engine.set_values(number, {at: tab.values.get(at) for at in changed})
            self._fed[number] = (dict(tab.values), tab.cells.booleans)
        doubts, messages = engine.evaluate(extension.call, budget)
        result = Calculation(doubts=self.doubts | {self.cells[id]: why for id, why in doubts.items()})
        result.messages = {self.cells[id]: message for id, message in messages.items()}
        for cell in self.code:
            try:
                result.values[cell] = engine.value(cell)
            except Doubt as doubt:
                result.doubts.setdefault(cell, str(doubt))
        # A guard speaks only when its cell is calculated, so its doubt would be missed next time.
        self._engine = None if doubts else engine
        self._spread(book, result, extension, budget)
        return result

    def _spread(self, book: Book, result: Calculation, extension: Extension, budget: Budget) -> None:
        """Doubts whatever reads a doubted cell, even through IFERROR or a branch not taken."""
        opaque = [(number, *at) for number, tab in enumerate(book.tabs) for at in tab.cells.opaque]
        result.doubts |= {cell: "it holds a picture or linked data" for cell in opaque if cell in self.code}
        queue = [(cell, cell) for cell in (*result.doubts, *opaque)]
        if not queue:
            return
        readers = _Readers()
        for cell, areas in self.reads.items():
            readers.add(cell, areas)
        for cell in self.callers:
            readers.add(cell, extension.reads)
        for cell, origin in queue:
            budget.check()
            result.values.pop(cell, None)
            for reader in readers.take(cell):
                if reader not in result.doubts:
                    result.doubts[reader] = f"it depends on {book.label(origin)}"
                    queue.append((reader, origin))


class _Readers:
    """Finds the formulas that read a cell. Each is given out once."""

    def __init__(self) -> None:
        self.by_area: dict[Area, list[Cell]] = defaultdict(list)
        # Ranges by tab and column; column 0 stands for those that span several.
        self.ranges: dict[tuple[int, int], set[Area]] = defaultdict(set)

    def add(self, cell: Cell, areas: Sequence[Area]) -> None:
        for area in areas:
            self.by_area[area].append(cell)
            if area.size > 1:
                self.ranges[area.tab, area.left if area.left == area.right else 0].add(area)

    def take(self, cell: Cell) -> Iterator[Cell]:
        yield from self.by_area.pop(area_of(cell), ())
        for ranges in (self.ranges[cell[0], cell[2]], self.ranges[cell[0], 0]):
            for area in sorted(area for area in ranges if area.holds(cell)):
                ranges.remove(area)
                yield from self.by_area.pop(area)


_programs: list[Program] = []


def calculate(book: Book, extension: Extension) -> Calculation:
    budget = Budget()
    tabs = [tab.cells for tab in book.tabs]
    extents = tuple(_extent(book, tab) for tab in range(len(tabs)))
    scope = Scope(
        book.tab_numbers,
        book.names,
        book.tables,
        [cells.formulas for cells in tabs],
        [cells.blocks for cells in tabs],
        [cells.hidden_rows for cells in tabs],
        extents,
        extension.bare,
        extension.names,
        extension.addin,
        book.links,
    )
    program = next((program for program in _programs if program.scope == scope), None)
    if program is None:
        program = Program(scope, budget)
    if len(program.cells) <= _LARGEST_KEPT and sum(len(tab.values) for tab in book.tabs) <= 4 * _LARGEST_KEPT:
        _programs[:] = [program, *(other for other in _programs if other is not program)][:_KEPT_PROGRAMS]
    if book.calculation.get("fullPrecision") in ("0", "false"):
        return Calculation(doubts=dict.fromkeys(program.cells, "the workbook rounds values as it displays them"))
    return program.run(book, extension, budget)


def _extent(book: Book, tab: int) -> Position:
    """The last row and column in use, rounded up so that one more filled cell makes no other program."""
    cells = book.tabs[tab].cells
    ends = [(block.area.bottom, block.area.right) for block in cells.blocks.values()]
    rows, columns = zip((1, 1), *book.tabs[tab].values, *cells.formulas, *ends, strict=True)
    if max(rows) * max(columns) > MAX_RECTANGLE:
        farthest = book.label((tab, *max(zip(rows, columns, strict=True), key=math.prod)))
        raise Refused(f"its cells spread over more than the limit of {MAX_RECTANGLE:,}: delete stray ones", farthest)
    return max(rows) | 1023, max(columns) | 127
