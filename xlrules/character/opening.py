"""Opens a workbook: reads its stamp and its own rules, and calculates it with them."""

from collections import deque
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from xlrules.calc.runtime.extension import Extension
from xlrules.calc.runtime.results import Calculation, CellValues
from xlrules.calc.workbook import calculate
from xlrules.character.character import Character
from xlrules.character.stamp import read_stamp
from xlrules.formula.address import Area, Cell
from xlrules.games import RULESET
from xlrules.hosts.lambdas import is_ours
from xlrules.hosts.xlwings import FILE_NAME
from xlrules.hosts.xlwings.macros import own_functions
from xlrules.rules.faults import Fault
from xlrules.rules.loading import LANGUAGE_NAME
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Grid, Value
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import Index

_FUNCTIONS = frozenset(RULESET.functions)
_LARGEST_REMEMBERED = 20_000  # cells


@lru_cache(maxsize=8)
def _taken_by_names(index: Index) -> frozenset[str]:
    return _FUNCTIONS & {name.upper() for (_, name), text in index.names.items() if not is_ours(text)}


def foreign_functions(book: Book) -> frozenset[str]:
    """Returns the names of our functions that a workbook uses for something of its own."""
    named, project = _taken_by_names(book.index), book.part_of("vbaProject")
    return named | own_functions(book.package.read(project)) if project else named


@lru_cache(maxsize=8)
def _rule_areas(index: Index) -> dict[str, Area]:
    return {
        name: area for name, area in index.areas.items() if name.startswith(("table_", "col_", "rule_", LANGUAGE_NAME))
    }


def _extension(book: Book, rules: Rulebook) -> Extension:
    def call(name: str, values: list[Any]) -> Value:
        return RULESET.functions[name].call(rules, values)

    return Extension(
        FILE_NAME, _FUNCTIONS, _FUNCTIONS - foreign_functions(book), call, _rule_areas(book.index).values()
    )


class _OwnRules(NamedTuple):
    rules: Rulebook
    faults: list[Fault]
    # The cells among them that hold a formula.
    formulas: list[Cell]


def _read_rules(book: Book, computed: Mapping[Cell, Value]) -> _OwnRules:
    areas = _rule_areas(book.index)

    def cells_of(name: str) -> Grid | None:
        if name not in areas:
            return None
        area = areas[name]
        grid = book.grid(area)
        for cell in filter(area.holds, computed):
            grid[cell[1] - area.top][cell[2] - area.left] = computed[cell]
        return grid

    @cache
    def areas_over(tab: int, column: int) -> list[Area]:
        return [area for area in areas.values() if area.tab == tab and area.left <= column <= area.right]

    formulas = [
        (tab, row, column)
        for tab in {area.tab for area in areas.values()}
        for row, column in book.tabs[tab].cells.formulas
        if any(area.top <= row <= area.bottom for area in areas_over(tab, column))
    ]
    return _OwnRules(*RULESET.read(cells_of), formulas)


# The rules that were read last, each with the cells that it was read from. A campaign's sheets share their rules, and
# a sheet is opened again after each patch.
_recent_rules: deque[tuple[object, _OwnRules]] = deque(maxlen=8)


def _with_types(values: Mapping[Any, Value]) -> tuple[object, ...]:
    """Returns the values in a form that is equal only to the very same ones. Python alone takes TRUE for 1."""
    return list(values.items()), list(map(type, values.values()))


def _rules_of(book: Book, computed: Mapping[Cell, Value]) -> _OwnRules:
    areas = _rule_areas(book.index)
    tabs = [book.tabs[tab] for tab in sorted({area.tab for area in areas.values()})]
    source = (areas, [(_with_types(tab.values), tab.cells.formulas) for tab in tabs], _with_types(computed))
    own = next((own for read_from, own in _recent_rules if read_from == source), None)
    if own is None:
        own = _read_rules(book, computed)
        if sum(len(tab.values) for tab in tabs) < _LARGEST_REMEMBERED:
            _recent_rules.appendleft((source, own))
    return own


def open_character(data: bytes) -> Character:
    book = Book(data)
    stamp, own = read_stamp(book), _rules_of(book, {})
    language = stamp.lang if stamp else None
    calculation = calculate(book, _extension(book, own.rules), language)
    # A figure on the rules tab may be a formula, and is then known only now.
    if computed := {cell: calculation.values[cell] for cell in own.formulas if cell in calculation.values}:
        own = _rules_of(book, computed)
        calculation = calculate(book, _extension(book, own.rules), language)
    return Character(book, stamp, own.rules, own.faults, _extension(book, own.rules), calculation)


def after_patch(character: Character, book: Book) -> Character:
    """Returns the character as a patch left them, calculated again only if it changed something."""
    return character if book is character.book else open_character(book.data)


def as_saved(book: Book) -> Character:
    """Opens a workbook without calculating it, so that each formula has the value that was saved with it."""
    own, nothing = _rules_of(book, {}), Calculation({}, CellValues(len(book.tabs)))
    return Character(book, read_stamp(book), own.rules, own.faults, _extension(book, own.rules), nothing)
