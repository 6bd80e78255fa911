"""A workbook, calculated with its own rules: what every job starts from."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from xlrules.calc.dependencies import reading_of
from xlrules.calc.results import Calculation
from xlrules.calc.run import Extension
from xlrules.calc.siblings import Siblings
from xlrules.calc.workbook import calculate, independent
from xlrules.formula.address import Area, Cell
from xlrules.games import GAMES, RULESET
from xlrules.hosts.lambdas import is_ours
from xlrules.hosts.xlwings import FILE_NAME
from xlrules.hosts.xlwings.macros import own_functions
from xlrules.layout.plan import EDITIONS, FORMAT, Plan
from xlrules.layout.plans import plan_of
from xlrules.layout.rules_tab import BOTH_GAMES, STAMP
from xlrules.locale import LANGUAGES
from xlrules.rules.faults import Fault
from xlrules.rules.loading import LANGUAGE_NAME
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Value, show, tidy
from xlrules.workbook.book import Book
from xlrules.workbook.limits import Refused

_RULE_NAMES = ("table_", "col_", "rule_", LANGUAGE_NAME)
_LONGEST_LIST = 10_000
_SIBLINGS = Siblings()
_is_our_lambda = lru_cache(maxsize=128)(is_ours)


class Stamp(NamedTuple):
    game: str
    lang: str
    edition: str

    @property
    def games(self) -> tuple[str, ...]:
        return tuple(GAMES) if self.game == BOTH_GAMES else (self.game,)


def _stamp_value(book: Book, name: str) -> Value:
    """By its name, or if that is lost, from under its label."""
    if name in book.areas:
        return book.named(name)
    labels = ((tab, at) for tab in book.tabs for at, value in tab.values.items() if value == name)
    return next((tab.values.get((row + 1, column)) for tab, (row, column) in labels), None)


def read_stamp(book: Book) -> Stamp | None:
    """None for a workbook that xlrules did not make or attach to."""
    format, game, lang, edition = (_stamp_value(book, name) for name in STAMP)
    if format is None and game is None:
        return None
    where = book.label(book.areas[STAMP[0]].first) if STAMP[0] in book.areas else ""
    number = float(format) if isinstance(format, str) and format.strip().isdecimal() else format
    if isinstance(number, float) and number > FORMAT:
        raise Refused(f"the sheet has format {show(number)}, newer than this xlrules knows: upgrade xlrules", where)
    game, lang, edition = (str(value).strip().lower() for value in (game, lang, edition))
    if number != FORMAT or game not in (*GAMES, BOTH_GAMES) or lang not in LANGUAGES or edition not in EDITIONS:
        raise Refused(
            "the xlrules_ cells at the far right of the rules tab were changed: copy them from a new sheet", where
        )
    return Stamp(game, lang, edition)


def foreign_functions(book: Book) -> set[str]:
    """The names of ours that this workbook uses for something of its own."""
    named = {
        name.upper()
        for (_, name), text in book.names.items()
        if name.upper() in RULESET.functions and not _is_our_lambda(text)
    }
    project = book.part_of("vbaProject")
    return named | own_functions(book.package.read(project)) if project else named


class _ReadRules(NamedTuple):
    source: object
    book: Rulebook
    faults: list[Fault]


_last_read: list[_ReadRules] = []


def _rules_of(book: Book, areas: dict[str, Area], computed: dict[Cell, Value]) -> _ReadRules:
    """Sheets of one campaign mostly have the same rules, which are then read once."""
    tabs = [book.tabs[tab] for tab in sorted({area.tab for area in areas.values()})]
    source = (areas, [(tab.values, tab.cells.booleans) for tab in tabs], computed)
    for read in _last_read:
        if read.source == source:
            return read

    def lookup(name: str) -> list[list[Value]] | None:
        if name not in areas:
            return None
        area = areas[name]
        grid = book.grid(area)
        for cell in filter(area.holds, computed):
            grid[cell[1] - area.top][cell[2] - area.left] = computed[cell]
        return grid

    read = _ReadRules(source, *RULESET.read(lookup))
    if sum(len(tab.values) for tab in tabs) < 20_000:
        _last_read[:] = [read, *_last_read[:7]]
    return read


@lru_cache(maxsize=8)
def _cells_in(areas: tuple[Area, ...], formulas: tuple[tuple[int, tuple[tuple[int, int], ...]], ...]) -> list[Cell]:
    cells = ((tab, *at) for tab, positions in formulas for at in positions)
    return [cell for cell in cells if any(area.holds(cell) for area in areas)]


@lru_cache(maxsize=8)
def _cells_of(areas: tuple[Area, ...]) -> frozenset[Cell]:
    # A name that was stretched over a whole tab has stopped marking our formulas.
    return frozenset(cell for area in areas if area.size <= _LONGEST_LIST for cell in area.cells())


@dataclass
class Character:
    book: Book
    stamp: Stamp | None
    rules: Rulebook
    faults: list[Fault]
    extension: Extension
    calculation: Calculation

    @cached_property
    def plan(self) -> Plan | None:
        return (
            plan_of(
                *self.stamp,
                frozenset({spec.name for spec in RULESET.tables.values() if spec.added} - self.book.areas.keys()),
            )
            if self.stamp
            else None
        )

    def patched(self, book: Book) -> "Character":
        """This sheet after a patch, calculated again only if the patch changed something."""
        return self if book is self.book else open_character(book.data)

    def owing_nothing_to_us(self, cells: list[Cell]) -> list[Cell]:
        """Those whose value comes neither from our functions nor from the formulas that we wrote."""
        own = [cell for cell in cells if cell not in self._our_formulas]
        return independent(self.book, self.extension, self.calculation, own, self._our_formulas)

    @cached_property
    def _our_formulas(self) -> frozenset[Cell]:
        areas = self.book.areas
        return _cells_of(tuple(areas[name] for name in self.plan.formulas if name in areas) if self.plan else ())

    def own_formulas_pointing_at(self, cell: Cell) -> list[Cell]:
        """Those that we did not write, and that read this one cell and not a range around it."""
        return self._own_readers.get(cell, [])

    @cached_property
    def _own_readers(self) -> dict[Cell, list[Cell]]:
        readers: dict[Cell, list[Cell]] = {}
        for formula in {*self.calculation.values, *self.calculation.doubts} - self._our_formulas:
            for cell in reading_of(self.book, formula).cells:
                readers.setdefault(cell, []).append(formula)
        return readers

    @cached_property
    def results(self) -> dict[str, Cell]:
        return {name: area.first for name, area in self.book.areas.items() if name.startswith("out_")}

    def value(self, cell: Cell) -> Value:
        """As calculated, or else as saved."""
        calculated, at = self.calculation.values.tabs[cell[0]], cell[1:]
        return calculated[at] if at in calculated else self.book.value(cell)

    def formula_cells(self, area: Area) -> list[Cell]:
        """In reading order. Quick even if the area was stretched over a whole tab."""
        formulas = self.book.tabs[area.tab].cells.formulas
        if area.size <= len(formulas):
            return [cell for cell in area.cells() if cell[1:] in formulas]
        return sorted(filter(area.holds, ((area.tab, *at) for at in formulas)))

    def named(self, name: str) -> Any:
        value = self.value(self.book.areas[name].first) if name in self.book.areas else None
        return tidy(value) if isinstance(value, float) else value

    @property
    def name(self) -> str:
        name = self.named("pc_name")
        return "" if name is None else str(name).strip()


def open_character(data: bytes) -> Character:
    book = Book(data)
    stamp = read_stamp(book)
    areas = {name: area for name, area in book.areas.items() if name.startswith(_RULE_NAMES)}
    names = frozenset(RULESET.functions)
    bare = names - foreign_functions(book)

    language = stamp.lang if stamp else None

    def extension_with(rules: Rulebook) -> Extension:
        def call(name: str, values: list[Any]) -> Value:
            return RULESET.functions[name].call(rules, values)

        return Extension(FILE_NAME, names, bare, call, list(areas.values()))

    read = _rules_of(book, areas, {})
    calculation = calculate(book, extension_with(read.book), language, _SIBLINGS)
    # A figure on the rules tab may be a formula, and is then known only now.
    formulas = tuple((tab, tuple(book.tabs[tab].cells.formulas)) for tab in {area.tab for area in areas.values()})
    in_rules = _cells_in(tuple(areas.values()), formulas)
    if computed := {cell: calculation.values[cell] for cell in in_rules if cell in calculation.values}:
        read = _rules_of(book, areas, computed)
        calculation = calculate(book, extension_with(read.book), language, _SIBLINGS)
    return Character(book, stamp, read.book, read.faults, extension_with(read.book), calculation)
