"""Turns the packaged data, or a workbook's named ranges, into a checked rulebook, and back into cells."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from types import MappingProxyType
from typing import Any

from xlrules.locale import Message, tr
from xlrules.rules.faults import Fault, key_faults, name_faults, order_faults
from xlrules.rules.rulebook import Entry, Row, Rulebook, Table, Unreadable
from xlrules.rules.schema import OPEN, Field, SettingSpec, TableSpec
from xlrules.rules.text import WILDCARDS
from xlrules.rules.values import Grid, Value, as_text, is_blank, show, tidy
from xlrules.rules.words import Word

LANGUAGE_NAME = "xlrules_lang"
# Excel's MATCH finds nothing in a text of over 255 letters.
LONGEST_SYNONYMS = 250
# The signs that a name in a table may not have.
NOT_IN_NAMES = WILDCARDS + "|"
Lookup = Callable[[str], Grid | None]

_NUMBERS: dict[str, tuple[Message, Callable[[float], bool]]] = {
    "number": (tr("type a number, 0 or more"), lambda n: n >= 0),
    "positive": (tr("type a number above 0"), lambda n: n > 0),
    "whole": (tr("type a whole number, 0 or more"), lambda n: n >= 0 and n % 1 == 0),
    "signed": (tr("type a whole number"), lambda n: n % 1 == 0),
    "penalty": (tr("type a whole number"), lambda n: n % 1 == 0),
    "score": (tr("type a whole number, 1 or more"), lambda n: n >= 1 and n % 1 == 0),
    "limit": (tr("type a number, or {open} for the last band", open=OPEN), lambda n: n >= 0),
}


@cache
def _words_by_text(vocabulary: type[Word]) -> dict[str, Word]:
    return {text: word for word in vocabulary for text in word.translations}


@lru_cache(maxsize=4096, typed=True)
def read_entry(field: Field, value: Value) -> Entry:
    if is_blank(value):
        if field.optional:
            return None
        return Unreadable(tr('"{rule}" has an empty cell: fill it in', rule=field.title))
    if field.vocabulary:
        # As strict as the sheet's own formulas, which cannot forgive spacing here.
        return _words_by_text(field.vocabulary).get(str(value).lower()) or _expected(
            field, value, tr("type one of: {choices}", choices=list(field.vocabulary))
        )
    if field.kind == "synonyms" and len(str(value)) > LONGEST_SYNONYMS:
        return _expected(field, value, tr("keep it to {most} letters", most=LONGEST_SYNONYMS))
    if field.kind in ("name", "alias", "member"):
        if isinstance(value, str) and not set(value) & set(NOT_IN_NAMES):
            return value
        return _expected(field, value, tr("type a name without {signs}", signs=NOT_IN_NAMES))
    if not field.numeric:
        return as_text(value)
    if field.kind == "limit" and value == OPEN:
        return math.inf
    advice, fits = _NUMBERS[field.kind]
    if isinstance(value, bool) or not isinstance(value, int | float) or not fits(value):
        return _expected(field, value, advice)
    return tidy(-abs(value) if field.kind == "penalty" else value)


def _expected(field: Field, value: Value, advice: Message) -> Unreadable:
    return Unreadable(tr('"{rule}" holds {value}: {advice}', rule=field.title, value=show(value), advice=advice))


def write_entry(entry: Entry, lang: str) -> Value:
    assert not isinstance(entry, Unreadable)
    if isinstance(entry, Word):
        return entry.text(lang)
    return OPEN if entry == math.inf else entry


@lru_cache(maxsize=256)
def _sources(spec: TableSpec, written_in: str, lang: str) -> dict[str, str]:
    return {source.text(written_in): source.text(lang) for source in spec.sources.values()}


@lru_cache(maxsize=256)
def _phrases(spec: TableSpec, written_in: str, lang: str) -> dict[Entry, str]:
    return {phrase.text(written_in): phrase.text(lang) for field in spec.columns for phrase in spec.phrases(field)}


def _with_phrases_in(spec: TableSpec, row: Row, written_in: str, lang: str) -> Row:
    """Translates the phrases that are still as shipped. The GM's own stay as they were typed."""
    phrases = _phrases(spec, written_in, lang)
    return tuple(phrases.get(entry, entry) for entry in row) if phrases else row


def translate_row(spec: TableSpec, row: Row, written_in: str, lang: str) -> Row:
    """Translates a row for a sheet in `lang`, which has its own language's name first."""
    if written_in == lang:
        return row
    if spec.is_catalogue and row[1] is not None:
        row = (row[1], row[0], *row[2:])
    row = _with_phrases_in(spec, row, written_in, lang)
    return (*row[:-1], _sources(spec, written_in, lang).get(str(row[-1]), row[-1]))


def _translated(rules: Rulebook, table: Table, lang: str) -> Table:
    rows = (translate_row(table.spec, row, rules.lang, lang) for row in table.rows)
    if catalogue := table.spec.columns[0].of:
        aliases = {str(name).lower(): alias for name, alias, *_ in rules.tables[catalogue].rows if alias}
        rows = ((aliases.get(str(member).lower(), member), *rest) for member, *rest in rows)
    return Table(table.spec, tuple(rows))


@lru_cache(maxsize=16)
def in_language(rules: Rulebook, lang: str) -> Rulebook:
    if lang == rules.lang:
        return rules
    tables = {id: _translated(rules, table, lang) for id, table in rules.tables.items()}
    return Rulebook(lang, MappingProxyType(tables), rules.settings)


def shipped_rows(spec: TableSpec, rows: Sequence[Sequence[Any]]) -> tuple[Row, ...]:
    sources = {key: source.text("es") for key, source in spec.sources.items()}
    read = (tuple(map(read_entry, spec.columns, [*row[:-1], sources[row[-1]]])) for row in rows)
    return tuple(_with_phrases_in(spec, row, "en", "es") for row in read)


def shipped_rulebook(tables: Mapping[str, TableSpec], settings: Mapping[str, SettingSpec]) -> Rulebook:
    """Builds the default rulebook in Spanish, whose name comes first in a packaged row."""
    filled = {id: Table(spec, shipped_rows(spec, spec.rows)) for id, spec in tables.items()}
    figures = {id: read_entry(spec.field, spec.default) for id, spec in settings.items()}
    return Rulebook("es", MappingProxyType(filled), MappingProxyType(figures))


def read_over(defaults: Rulebook, specs: Mapping[str, SettingSpec], lookup: Lookup) -> tuple[Rulebook, list[Fault]]:
    """Reads a workbook's rules, with the defaults for whatever it lacks. `lookup` gives a name's cells."""
    tables, settings, faults = dict(defaults.tables), dict(defaults.settings), []
    numbered = {}
    for id, table in defaults.tables.items():
        if (cells := _table_cells(table.spec, lookup)) is not None:
            numbered[id], found = _read_table(table.spec, cells)
            tables[id] = Table(table.spec, tuple(numbered[id].values()))
            faults += found
    if not faults:
        faults += (fault for id, rows in numbered.items() for fault in name_faults(defaults.tables[id], rows, tables))
    for id, setting in specs.items():
        if grid := lookup(setting.field.name):
            settings[id] = entry = read_entry(setting.field, grid[0][0])
            if isinstance(entry, Unreadable):
                faults.append(Fault(setting.field, 0, entry.message))
    return Rulebook(defaults.lang, MappingProxyType(tables), MappingProxyType(settings)), faults


def _table_cells(spec: TableSpec, lookup: Lookup) -> Sequence[Sequence[Value]] | None:
    """Reads a table's cells by its columns' names, which survive an inserted column, or else by position."""
    columns = [grid for field in spec.columns if (grid := lookup(field.name))]
    if len(columns) == len(spec.columns):
        return list(zip_longest(*([row[0] for row in grid] for grid in columns)))
    grid, width = lookup(spec.name), len(spec.columns)
    return None if grid is None else [[*row, *[None] * width][:width] for row in grid]


def _read_table(spec: TableSpec, cells: Sequence[Sequence[Value]]) -> tuple[dict[int, Row], list[Fault]]:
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
    faults = faults or [*key_faults(spec, rows), *order_faults(spec, rows)]
    return rows, faults
