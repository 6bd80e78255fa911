"""What a spreadsheet does with numbers that are too large, too small, or only rounding noise apart."""

import math
import sys

from xlrules.calc.values.errors import NUM, Doubt, ErrorResult
from xlrules.locale import tr
from xlrules.rules.digits import significant

NOISE = tr("programs differ on a number that only rounding noise sets apart from another")
SMALLEST = sys.float_info.min
# From here on, a float cannot hold every whole number.
LARGEST_EXACT = 2**53
# Two numbers that are further apart than this fraction of their size differ in their 15 digits too.
APART = 1e-13


def finite(number: float) -> float:
    """Gives a number as a spreadsheet can hold it: one that is too small is 0, and one that is too large fails."""
    if SMALLEST <= abs(number) < math.inf:
        return float(number)
    if abs(number) < SMALLEST:
        return 0.0
    raise ErrorResult(NUM)


def truncated(number: float) -> int:
    """Drops a number's fraction, to make a count or a position of it."""
    whole = int(number)
    if whole != number and whole != int(significant(number)):
        raise Doubt(NOISE)
    return whole


def cancelled(result: float, operand: float) -> float:
    """Gives the result of a formula's last addition, where Excel turns what is left of 1 - 0.9 - 0.1 into 0."""
    if not result or abs(result) > abs(operand) * 2**-47:
        return result
    if abs(result) > abs(operand) * 2**-50:
        raise Doubt(NOISE)
    return 0.0
