"""Arithmetic on single numbers."""

import math
from collections.abc import Callable

from xlrules.calc.functions.gathering import filled_values, flattened
from xlrules.calc.functions.kinds import AnyOperand, Numeric, Operand, TrueNumber, Whole
from xlrules.calc.functions.registry import function
from xlrules.calc.runtime import operators
from xlrules.calc.runtime.frame import OMITTED
from xlrules.calc.runtime.ranges import CellRange
from xlrules.calc.values.arrays import Array
from xlrules.calc.values.coercion import to_number
from xlrules.calc.values.errors import DIV0, NUM, VALUE, Doubt, ErrorResult
from xlrules.calc.values.precision import LARGEST_EXACT, NOISE
from xlrules.calc.values.region import Region
from xlrules.locale import tr
from xlrules.rules.digits import significant

_LARGEST_FACTORIAL = 170


def _of_one_number(work_out: Callable[[float], float]) -> Callable[..., float]:
    def run(number: Numeric) -> float:
        try:
            return work_out(number)
        except ValueError:
            raise ErrorResult(NUM) from None

    return run


def _of_an_angle(work_out: Callable[[float], float]) -> Callable[[float], float]:
    def checked(angle: float) -> float:
        if abs(angle) > 1e3 or (angle and not 1e-3 < abs(work_out(angle)) < 1e3):
            raise Doubt(tr("programs differ on the last digits of this angle's function"))
        return work_out(angle)

    return checked


_AS_IN_PYTHON: dict[str, Callable[[float], float]] = {
    "ABS": abs,
    "SQRT": math.sqrt,
    "EXP": math.exp,
    "LN": math.log,
    "LOG10": math.log10,
    "DEGREES": math.degrees,
    "RADIANS": math.radians,
    "SIN": _of_an_angle(math.sin),
    "COS": _of_an_angle(math.cos),
    "TAN": _of_an_angle(math.tan),
    "ASIN": math.asin,
    "ACOS": math.acos,
    "ATAN": math.atan,
}
for _name, _work_out in _AS_IN_PYTHON.items():
    function(_name)(_of_one_number(_work_out))


@function("ATAN2")
def angle_of(x: Numeric, y: Numeric) -> float:
    if x == y == 0:
        raise ErrorResult(DIV0)
    return math.atan2(y, x)


@function("PI")
def pi() -> float:
    return math.pi


@function("SIGN")
def sign(number: Numeric) -> int:
    return 1 if number > 0 else -1 if number < 0 else 0


@function("POWER")
def power(base: Numeric, exponent: Numeric) -> float:
    return operators.power(base, exponent)


@function("LOG")
def logarithm(number: Numeric, base: Numeric = 10.0) -> float:
    if number <= 0 or base <= 0:
        raise ErrorResult(NUM)
    return math.log10(number) if base == 10 else math.log(number) / math.log(base)


def _check_ratio(number: float, divisor: float) -> None:
    ratio = number / divisor
    if abs(ratio) > 1e12:
        raise Doubt(tr("versions of Excel differ on a division this large"))
    if math.fmod(number, divisor) and significant(ratio) % 1 == 0:
        raise Doubt(NOISE)


@function("MOD")
def remainder(number: Numeric, divisor: Numeric) -> float:
    _check_ratio(number, divisor)
    return number % divisor + 0.0


@function("QUOTIENT")
def quotient(number: TrueNumber, divisor: TrueNumber) -> float:
    if (number / divisor) % 1 and significant(number / divisor) % 1 == 0:
        raise Doubt(NOISE)
    return math.trunc(number / divisor)


@function("FACT")
def factorial(number: Numeric) -> float:
    if not 0 <= number < _LARGEST_FACTORIAL + 1:
        raise ErrorResult(NUM)
    return math.factorial(int(number))


@function("COMBIN")
def combinations(count: Numeric, chosen: Numeric) -> float:
    if min(count, chosen) < 0 or int(count) < int(chosen) or min(chosen, count - chosen) > 1000:
        raise ErrorResult(NUM)
    return math.comb(int(count), int(chosen))


@function("PERMUT")
def permutations(count: Whole, chosen: Whole) -> float:
    if not 0 <= chosen <= min(count, _LARGEST_FACTORIAL):
        raise ErrorResult(NUM)
    return math.perm(count, chosen)


def _naturals(region: Region, operands: tuple[AnyOperand, ...]) -> list[int]:
    if any(operand is OMITTED for operand in operands):
        raise Doubt(tr("programs differ on blanks in GCD and LCM"))
    naturals = []
    for operand in flattened(operands):
        values = filled_values(operand) if isinstance(operand, CellRange | Array) else [operand]
        if isinstance(operand, CellRange) and len(values) < operand.size and operand.size > 1:
            raise Doubt(tr("programs differ on blanks in GCD and LCM"))
        for value in values:
            if isinstance(value, bool):
                raise ErrorResult(VALUE)
            naturals.append(to_number(value, region))
    if not naturals:
        raise Doubt(tr("programs differ on blanks in GCD and LCM"))
    if not all(0 <= number < LARGEST_EXACT for number in naturals):
        raise ErrorResult(NUM)
    return list(map(int, naturals))


@function("GCD")
def greatest_divisor(region: Region, first: Operand, *more: Operand) -> int:
    return math.gcd(*_naturals(region, (first, *more)))


@function("LCM")
def least_multiple(region: Region, first: Operand, *more: Operand) -> int:
    multiple = 1
    for number in _naturals(region, (first, *more)):
        multiple = math.lcm(multiple, number)
        if multiple >= LARGEST_EXACT:
            raise ErrorResult(NUM)
    return multiple
