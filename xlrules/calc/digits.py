"""A spreadsheet keeps 17 digits of a number, but shows, compares and rounds only 15."""

import math
import sys
from decimal import ROUND_HALF_UP, Context, Decimal

from xlrules.calc.errors import NUM, Doubt, Failure
from xlrules.locale import tr

NOISE = tr("programs differ on a number that only rounding noise sets apart from another")
SMALLEST = sys.float_info.min
_ANY_FLOAT = Context(prec=700)


def significant(number: float) -> float:
    return number if number % 1 == 0 and -1e15 < number < 1e15 else float(f"{number:.15g}")


def finite(number: float) -> float:
    """As a spreadsheet can hold it."""
    if SMALLEST <= abs(number) < math.inf:
        return float(number)
    if abs(number) < SMALLEST:
        return 0.0
    raise Failure(NUM)


def as_decimal(number: float) -> Decimal:
    return Decimal(f"{number:.15g}")


def round_decimal(number: Decimal, places: int, mode: str = ROUND_HALF_UP) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-max(-330, min(places, 330))), mode, _ANY_FLOAT)


def rounded(number: float, places: int, mode: str = ROUND_HALF_UP) -> float:
    if places >= 0 and number % 1 == 0:
        return number
    return float(round_decimal(as_decimal(number), places, mode)) + 0.0  # adding 0 turns -0 into 0


def truncated(number: float) -> int:
    """For a count or a position."""
    whole = int(number)
    if whole != number and whole != int(significant(number)):
        raise Doubt(NOISE)
    return whole


def cancelled(result: float, operand: float) -> float:
    """What a formula's last addition gives: Excel turns what is left of 1 - 0.9 - 0.1 into 0."""
    if not result or abs(result) > abs(operand) * 2**-47:
        return result
    if abs(result) > abs(operand) * 2**-50:
        raise Doubt(NOISE)
    return 0.0
