"""What can be wrong with a table whose every cell is readable."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from xlrules.locale import Message, tr, verbatim
from xlrules.rules.naming import named_row
from xlrules.rules.rulebook import Row, Table
from xlrules.rules.schema import OPEN, Field, TableSpec
from xlrules.rules.text import fold
from xlrules.rules.values import show


@dataclass(frozen=True)
class Fault:
    """Something wrong in the rules, at a row of a column or in a setting."""

    field: Field
    row: int
    message: Message
    # An empty row between two bands changes no result, but in a master it may be a band lost by accident.
    harmless: bool = False


def _shown(entry: object) -> Message:
    return show(OPEN if entry == math.inf else entry)


def keys_of(spec: TableSpec, row: Row) -> list[Hashable]:
    """Lists the keys that a row is known by. In a catalogue, those are both of its names."""
    if spec.is_catalogue:
        return [fold(name) for name in row[:2] if isinstance(name, str)]
    return [(fold(str(row[0])), row[1])] if spec.key_width > 1 else [row[0]]


def key_faults(spec: TableSpec, rows: dict[int, Row]) -> Iterator[Fault]:
    key, table = spec.columns[0], spec.title
    seen: set[object] = set()
    for at, row in rows.items():
        keys = set(keys_of(spec, row))
        if keys & seen:
            twice = _shown(row[1] if spec.is_catalogue and fold(str(row[0])) not in seen else row[0])
            twice = verbatim([twice, _shown(row[1])]) if spec.key_width > 1 else twice
            yield Fault(key, at, tr('{key} is twice in "{table}": remove one', key=twice, table=table))
        seen |= keys
    last = max(rows, default=0)
    if key.vocabulary:
        for word in (key.vocabulary.find(row[0]) for row in spec.rows):
            if word not in seen:
                yield Fault(key, last, tr('"{table}" has no row for "{key}": add it back', table=table, key=show(word)))
    if key.kind == "limit" and math.inf not in seen:
        message = tr(
            '"{table}" has a gap above its last limit: end it with a band up to {open}', table=table, open=OPEN
        )
        yield Fault(key, last, message)
    if key.kind == "score" and not rows:
        yield Fault(key, last, tr('"{table}" is empty: fill it in', table=table))
    if key.numeric:
        message = tr('"{table}" has a gap: fill this row or move the rest up', table=table)
        yield from (Fault(key, at, message, harmless=True) for at in sorted(set(range(last)) - set(rows)))


def _advice_on_order(field: Field, above: float, number: float) -> Message | None:
    if field.kind == "limit" and number < above:
        return tr("it is unsorted, so put the limits in rising order")
    if field.kind == "score" and number != above + 1:
        return tr("it has a gap or is unsorted, so count up by one")
    if field.order == "falls" and number >= above:
        return tr("make each band slower than the one above")
    return None


def order_faults(spec: TableSpec, rows: dict[int, Row]) -> Iterator[Fault]:
    for column, field in enumerate(spec.columns):
        numbers = {at: n for at, row in rows.items() if isinstance(n := row[column], int | float)}
        for (_, above), (at, number) in pairwise(numbers.items()):
            if advice := _advice_on_order(field, above, number):
                message = tr(
                    'in "{rule}", {number} follows {above}: {advice}',
                    rule=field.title,
                    number=_shown(number),
                    above=_shown(above),
                    advice=advice,
                )
                yield Fault(field, at, message)
        for at, number in numbers.items():
            left = rows[at][column - 1]
            if field.order == "rises" and isinstance(left, int | float) and number < left:
                message = tr(
                    '"{rule}" holds {number}: type at least {least}', rule=field.title, number=number, least=left
                )
                yield Fault(field, at, message)


def _level_faults(spec: TableSpec, rows: dict[int, Row], catalogue: Table) -> Iterator[Fault]:
    """Checks that each member's rows are its levels from 1 up, in any order, and that their experience rises."""
    member, level, experience = spec.columns[:3]
    names, before = {str(row[0]).lower() for row in catalogue.rows}, dict[str, Row]()
    for at, row in sorted(rows.items(), key=lambda each: cast(float, each[1][1])):
        name = str(row[0]).lower()
        last_level, last_experience = cast(tuple[float, float], before[name][1:3]) if name in before else (0, -1)
        if name not in names:
            message = tr(
                '{name} is not in the table "{table}": type it as that has it',
                name=show(row[0]),
                table=catalogue.spec.title,
            )
            yield Fault(member, at, message)
        elif row[1] != last_level + 1:
            message = tr(
                '{name} lacks level {level} in "{table}": add it',
                name=show(row[0]),
                level=last_level + 1,
                table=spec.title,
            )
            yield Fault(level, at, message)
        elif cast(float, row[2]) <= last_experience or (row[1] == 1 and row[2] != 0):
            message = tr("level 1 takes no experience, and each later one more than the last: correct this figure")
            yield Fault(experience, at, message)
        before[name] = row


def name_faults(shipped: Table, rows: dict[int, Row], tables: Mapping[str, Table]) -> Iterator[Fault]:
    """Checks a table that names the rows of others. A shipped synonym may outlive an item that the GM removed."""
    spec = shipped.spec
    if spec.columns[0].of:
        yield from _level_faults(spec, rows, tables[spec.columns[0].of])
    served = [table for table in tables.values() if table.spec.synonyms == spec.id or table.spec.id in spec.about]
    for at, (name, *_) in rows.items() if served else ():
        if shipped.find(str(name)) is None and all(named_row(table, name) is None for table in served):
            yield Fault(
                spec.columns[0], at, tr("{name} is in no catalogue: type it as its catalogue has it", name=show(name))
            )
