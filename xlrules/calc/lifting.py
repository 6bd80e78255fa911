"""Applies an operation on single values to each value of the arrays among its operands."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import islice, starmap
from typing import Any

from xlrules.calc.arrays import Array, side_by_side
from xlrules.calc.frame import Frame
from xlrules.rules.values import Value

_VALUES_BETWEEN_CHECKS = 500
_DISTINCT_VALUES = 256


def _remembering(operation: Callable[..., Value]) -> Callable[..., Value]:
    """Most columns hold few distinct values."""

    @lru_cache(_DISTINCT_VALUES, typed=True)  # or Python would take True for 1
    def remembered(*values: Value) -> Value:
        return operation(*values)

    return remembered


def _characters_in(values: list[Value]) -> int:
    return sum(len(value) for value in values if type(value) is str) if str in map(type, values) else 0


def lift(here: Frame, operation: Callable[..., Value], operands: Sequence[Any], name: Hashable) -> Array:
    """`name` tells this operation from every other.

    The same operands give the very same Array, and so does whatever is worked out from that. A thousand copies
    of SMALL(IF(flags=1,ROW(flags)),n) therefore compare, pick and sort only once.
    """
    memory, budget = here.run.memory, here.run.budget
    key = (name, *operands, *map(type, operands))
    known: Array | None = memory.get(key)
    if known is not None:
        return known
    height, width, each = side_by_side(operands)
    results = starmap(_remembering(operation), each)
    stored = list(islice(results, _VALUES_BETWEEN_CHECKS))
    characters = _characters_in(stored)
    while some := list(islice(results, _VALUES_BETWEEN_CHECKS)):
        budget.check(characters)
        stored += some
        characters += _characters_in(some)
    array = Array(stored, height, width)
    memory.keep(key, array, len(stored) + characters // 16)
    return array
