"""The few operations beyond arithmetic that a rule may use. The translator knows each one's formula."""

import math
from typing import TypeVar

from xlrules.rules.rulebook import Column
from xlrules.rules.values import NA, RuleError, show

T = TypeVar("T")


def row_of(column: Column[T], key: T) -> int:
    if key not in column.entries:
        raise RuleError(NA, f"the table has no row for {show(key)}: add it on the rules tab")
    return column.entries.index(key)


def band_of(limits: Column[float], number: float) -> int:
    """The row of the lowest limit that `number` does not exceed."""
    return row_of(limits, min((limit for limit in limits if limit >= number), default=math.inf))


def limit_below(limits: Column[float], number: float) -> float:
    """The highest limit that `number` exceeds, or `number` itself if it exceeds none."""
    return max((limit for limit in limits if limit < number), default=number)


def last_limit(limits: Column[float]) -> float:
    return max((limit for limit in limits if limit != math.inf), default=0)


def rounded(number: float, digits: int) -> float:
    """Half away from zero on the decimal digits, as spreadsheets round."""
    scaled = float(f"{abs(number) * 10.0**digits:.15g}")
    return math.copysign(math.floor(scaled + 0.5), number) / 10.0**digits


def round_down(number: float) -> float:
    """Without letting binary noise turn 3 into 2.9999 and then 2."""
    return math.floor(rounded(number, 9))
