"""What can be wrong with a table whose every cell is readable."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from xlrules.locale import Message, tr
from xlrules.rules.rulebook import Row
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


def key_faults(spec: TableSpec, rows: dict[int, Row]) -> Iterator[Fault]:
    key, table = spec.columns[0], spec.title
    seen: set[object] = set()
    for at, row in rows.items():
        keys = {fold(str(name)) for name in row[:2] if name} if spec.is_catalogue else {row[0]}
        if keys & seen:
            twice = _shown(row[1] if spec.is_catalogue and fold(str(row[0])) not in seen else row[0])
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
