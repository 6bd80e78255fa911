"""Turns the packaged data, or a workbook's named ranges, into a checked rulebook, and back into cells."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, zip_longest
from types import MappingProxyType

from xlrules.rules.rulebook import Entry, Row, Rulebook, Table, Unreadable
from xlrules.rules.schema import OPEN, SETTINGS, SOURCES, TABLES, Field, TableSpec
from xlrules.rules.text import WILDCARDS, fold
from xlrules.rules.values import Grid, Value, is_blank, show, tidy
from xlrules.rules.words import LANGUAGES, Word

LANGUAGE_NAME = "xlrules_lang"
Lookup = Callable[[str], Grid | None]

_NUMBERS: dict[str, tuple[str, Callable[[float], bool]]] = {
    "number": ("a number, 0 or more", lambda n: n >= 0),
    "positive": ("a number above 0", lambda n: n > 0),
    "whole": ("a whole number, 0 or more", lambda n: n >= 0 and n % 1 == 0),
    "signed": ("a whole number", lambda n: n % 1 == 0),
    "penalty": ("a whole number", lambda n: n % 1 == 0),
    "score": ("a whole number, 1 or more", lambda n: n >= 1 and n % 1 == 0),
    "limit": (f"a number, or {OPEN} for the last band", lambda n: n >= 0),
}


@dataclass(frozen=True)
class Fault:
    """Something wrong in the rules, at a row of a column or in a setting."""

    field: Field
    row: int
    message: str
    # An empty row between two bands changes no result, but in a master it may be a band lost by accident.
    harmless: bool = False


def read_entry(field: Field, value: Value) -> Entry:
    if is_blank(value):
        return None if field.optional else Unreadable(f"{field.name} has an empty cell: fill it in")
    if field.vocabulary:
        # As strict as the sheet's own formulas, which cannot forgive spacing here.
        known = {text: word for word in field.vocabulary for text in word.spellings[:2]}
        return known.get(str(value).lower()) or _expected(field, value, "one of: " + ", ".join(known))
    if field.kind in ("name", "alias"):
        if isinstance(value, str) and not set(value) & set(WILDCARDS + "|"):
            return value
        return _expected(field, value, f"a name without {WILDCARDS}|")
    if not field.numeric:
        return value if isinstance(value, str) else show(value)
    if field.kind == "limit" and value == OPEN:
        return math.inf
    wanted, fits = _NUMBERS[field.kind]
    if isinstance(value, bool) or not isinstance(value, int | float) or not fits(value):
        return _expected(field, value, wanted)
    return tidy(-abs(value) if field.kind == "penalty" else value)


def _expected(field: Field, value: Value, wanted: str) -> Unreadable:
    return Unreadable(f"{field.name} holds {show(value)}: type {wanted}")


def write_entry(entry: Entry, lang: str) -> Value:
    assert not isinstance(entry, Unreadable)
    if isinstance(entry, Word):
        return entry.text(lang)
    return OPEN if entry == math.inf else entry


def translate_row(spec: TableSpec, row: Row, written_in: str, lang: str) -> Row:
    """A row for a sheet in `lang`, which has its own language's name first."""
    if written_in == lang:
        return row
    if spec.is_catalogue and row[1] is not None:
        row = (row[1], row[0], *row[2:])
    sources = {source[written_in]: source[lang] for source in SOURCES.values()}
    return (*row[:-1], sources.get(str(row[-1]), row[-1]))


def in_language(rules: Rulebook, lang: str) -> Rulebook:
    tables = {
        id: Table(table.spec, tuple(translate_row(table.spec, row, rules.lang, lang) for row in table.rows))
        for id, table in rules.tables.items()
    }
    return Rulebook(lang, MappingProxyType(tables), rules.settings)


def default_rulebook(lang: str = "es") -> Rulebook:
    return _defaults(lang)


@cache
def _defaults(lang: str) -> Rulebook:
    if lang != "es":
        return in_language(_defaults("es"), lang)
    tables = {}
    for id, spec in TABLES.items():
        cells = ([*row[:-1], SOURCES[row[-1]]["es"]] for row in spec.rows)
        tables[id] = Table(spec, tuple(tuple(map(read_entry, spec.columns, row)) for row in cells))
    settings = {id: read_entry(spec.field, spec.default) for id, spec in SETTINGS.items()}
    return Rulebook(lang, MappingProxyType(tables), MappingProxyType(settings))


def read_rulebook(lookup: Lookup) -> tuple[Rulebook, list[Fault]]:
    """A workbook's rules, with the defaults for whatever it lacks. `lookup` gives a name's cells."""
    lang = str((lookup(LANGUAGE_NAME) or [["es"]])[0][0])
    defaults = default_rulebook(lang if lang in LANGUAGES else "es")
    tables, settings, faults = dict(defaults.tables), dict(defaults.settings), []
    for id, spec in TABLES.items():
        if (cells := _table_cells(spec, lookup)) is not None:
            tables[id], found = _read_table(spec, cells)
            faults += found
    for id, setting in SETTINGS.items():
        if grid := lookup(setting.field.name):
            settings[id] = entry = read_entry(setting.field, grid[0][0])
            if isinstance(entry, Unreadable):
                faults.append(Fault(setting.field, 0, entry.message))
    return Rulebook(defaults.lang, MappingProxyType(tables), MappingProxyType(settings)), faults


def _table_cells(spec: TableSpec, lookup: Lookup) -> Sequence[Sequence[Value]] | None:
    """By column name where possible, since those survive an inserted column; else by position."""
    columns = [grid for field in spec.columns if (grid := lookup(field.name))]
    if len(columns) == len(spec.columns):
        return list(zip_longest(*([row[0] for row in grid] for grid in columns)))
    grid, width = lookup(spec.name), len(spec.columns)
    return None if grid is None else [[*row, *[None] * width][:width] for row in grid]


def _read_table(spec: TableSpec, cells: Sequence[Sequence[Value]]) -> tuple[Table, list[Fault]]:
    rows = {
        at: tuple(map(read_entry, spec.columns, row))
        for at, row in enumerate(cells)
        if not all(map(is_blank, row[:-1]))
    }
    faults = [
        Fault(field, at, entry.message)
        for at, row in rows.items()
        for field, entry in zip(spec.columns, row, strict=True)
        if isinstance(entry, Unreadable)
    ]
    faults = faults or [*_key_faults(spec, rows), *_order_faults(spec, rows)]
    return Table(spec, tuple(rows.values())), faults


def _key_faults(spec: TableSpec, rows: dict[int, Row]) -> Iterator[Fault]:
    key = spec.columns[0]
    seen: set[object] = set()
    for at, row in rows.items():
        keys = {fold(str(name)) for name in row[:2] if name} if spec.is_catalogue else {row[0]}
        if keys & seen:
            twice = row[1] if spec.is_catalogue and fold(str(row[0])) not in seen else row[0]
            yield Fault(key, at, f"{show(write_entry(twice, 'es'))} is twice in {spec.name}: remove one")
        seen |= keys
    last = max(rows, default=0)
    if key.vocabulary:
        for word, *_ in spec.rows:
            if key.vocabulary.find(word) not in seen:
                yield Fault(key, last, f"{spec.name} has no row for {show(word)}: add it back")
    if key.kind == "limit" and math.inf not in seen:
        yield Fault(key, last, f"{spec.name} has a gap above its last limit: end it with a band up to {OPEN}")
    if key.kind == "score" and not rows:
        yield Fault(key, last, f"{spec.name} is empty: fill it in")
    if key.numeric:
        for at in sorted(set(range(last)) - set(rows)):
            yield Fault(key, at, f"{spec.name} has a gap: fill this row or move the rest up", harmless=True)


def _order_faults(spec: TableSpec, rows: dict[int, Row]) -> Iterator[Fault]:
    for column, field in enumerate(spec.columns):
        numbers = {at: n for at, row in rows.items() if isinstance(n := row[column], int | float)}
        for (_, above), (at, number) in pairwise(numbers.items()):
            here = f"{show(write_entry(number, 'es'))} follows {show(write_entry(above, 'es'))}"
            if field.kind == "limit" and number < above:
                yield Fault(field, at, f"{spec.name} is unsorted, {here}: put the limits in rising order")
            elif field.kind == "score" and number != above + 1:
                yield Fault(field, at, f"{spec.name} has a gap or is unsorted, {here}: count up by one")
            elif field.order == "falls" and number >= above:
                yield Fault(field, at, f"in {field.name} {here}: make each band slower than the one above")
        for at, number in numbers.items():
            left = rows[at][column - 1]
            if field.order == "rises" and isinstance(left, int | float) and number < left:
                yield Fault(field, at, f"{field.name} holds {show(number)}: type at least {show(left)}")
