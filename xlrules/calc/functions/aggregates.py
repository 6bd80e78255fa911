"""Sums, counts and extremes of whole ranges."""

import math
from collections.abc import Callable
from functools import reduce

from xlrules.calc.functions import statistics
from xlrules.calc.functions.gathering import (
    Skipping,
    Tally,
    filled_values,
    flattened,
    numbers_in,
    only_numbers,
    tally_of,
    tally_of_range,
    total_of,
)
from xlrules.calc.functions.kinds import AnyOperand, ArrayOperand, CellsOnly, Operand, Whole
from xlrules.calc.functions.registry import function
from xlrules.calc.runtime.ranges import CellRange, parts_of
from xlrules.calc.values.arrays import Array, side_by_side
from xlrules.calc.values.errors import DIV0, VALUE, Doubt, ErrorResult
from xlrules.calc.values.precision import NOISE
from xlrules.calc.values.region import Region
from xlrules.locale import tr
from xlrules.rules.values import CellError, Value


def _sound(tally: Tally) -> Tally:
    if tally.error:
        raise ErrorResult(tally.error)
    return tally


def total(tally: Tally) -> float:
    result = _sound(tally).total
    if result and abs(result) < max(tally.most, -tally.least) * 1e-14:
        raise Doubt(NOISE)
    return result


def mean(tally: Tally) -> float:
    if not _sound(tally).numbers:
        raise ErrorResult(DIV0)
    return total(tally) / tally.numbers


def least(tally: Tally) -> float:
    return tally.least if _sound(tally).numbers else 0.0


def most(tally: Tally) -> float:
    return tally.most if _sound(tally).numbers else 0.0


def _product_of(numbers: list[float]) -> float:
    return math.prod(numbers) + 0.0 if numbers else 0.0


@function("SUM")
def sum_(region: Region, first: Operand, *more: Operand) -> float:
    return total(tally_of(region, (first, *more)))


@function("AVERAGE")
def average(region: Region, first: Operand, *more: Operand) -> float:
    return mean(tally_of(region, (first, *more)))


@function("MIN")
def minimum(region: Region, first: Operand, *more: Operand) -> float:
    return least(tally_of(region, (first, *more)))


@function("MAX")
def maximum(region: Region, first: Operand, *more: Operand) -> float:
    return most(tally_of(region, (first, *more)))


@function("COUNT")
def count_numbers(region: Region, first: Operand, *more: Operand) -> int:
    return tally_of(region, (first, *more)).numbers


@function("COUNTA")
def count_filled(region: Region, first: Operand, *more: Operand) -> int:
    operands = list(flattened((first, *more)))
    if None in operands or any(
        isinstance(each, Array) and None in each.stored and not each.picked for each in operands
    ):
        raise Doubt(tr("programs differ on whether COUNTA counts a blank that a function gives"))
    return sum(
        tally_of_range(o).filled if isinstance(o, CellRange) else o.size if isinstance(o, Array) else 1
        for o in operands
    )


@function("COUNTBLANK")
def count_blank(cells: CellsOnly) -> int:
    return cells.size - sum(value not in ("", None) for value in filled_values(cells))


@function("PRODUCT")
def product(region: Region, first: Operand, *more: Operand) -> float:
    return _product_of(numbers_in(region, (first, *more)))


@function("SUMSQ")
def sum_of_squares(region: Region, first: Operand, *more: Operand) -> float:
    return total_of(number * number for number in numbers_in(region, (first, *more)))


@function("SUMPRODUCT")
def sum_of_products(first: ArrayOperand, *more: ArrayOperand) -> float:
    """Multiplies the arrays value by value, and adds up the products. Anything but a number counts as 0."""
    arrays = [_factor(operand) for operand in (first, *more)]
    if len({array.shape for array in arrays}) > 1:
        only_numbers(arrays[0].stored)  # an error in the first array comes before the one for the sizes
        if any(type(value) is CellError and value != VALUE for array in arrays for value in array.stored):
            raise Doubt(tr("programs differ on which error SUMPRODUCT gives for ranges of different sizes"))
        raise ErrorResult(VALUE)
    for array in arrays:
        only_numbers(array.stored)
    height, width, factors = side_by_side(arrays)
    products = (
        [math.prod(v if type(v) is float else 0.0 for v in each) for each in factors] if more else arrays[0].stored
    )
    tally = Tally().including(products)
    repeats = height - len(products) // width
    return total(tally) + total_of(only_numbers(products[-width:])) * repeats


def _factor(operand: AnyOperand) -> Array:
    if isinstance(operand, CellRange) and operand.size == 1:
        operand = operand.at(0, 0)
    if isinstance(operand, CellRange | Array):
        return operand.array()
    if isinstance(operand, float | CellError):
        return Array([operand], 1, 1)
    raise Doubt(tr("programs differ on SUMPRODUCT of a single value that is no number"))


_OF_A_TALLY: dict[int, Callable[[Tally], float]] = {
    1: mean,
    2: lambda tally: tally.numbers,
    3: lambda tally: tally.filled,
    4: most,
    5: least,
    9: total,
}
_OF_NUMBERS: dict[int, Callable[[list[float]], float]] = {
    6: _product_of,
    7: lambda numbers: math.sqrt(statistics.variance(numbers, sample=True)),
    8: lambda numbers: math.sqrt(statistics.variance(numbers, sample=False)),
    10: lambda numbers: statistics.variance(numbers, sample=True),
    11: lambda numbers: statistics.variance(numbers, sample=False),
}


def summary(kind: int, values: list[Value]) -> float:
    """Sums up the values in the way that `kind` names, which is a number of SUBTOTAL's from 1 to 11."""
    if kind in _OF_A_TALLY:
        return _OF_A_TALLY[kind](Tally().including(values))
    return _OF_NUMBERS[kind](only_numbers(values))


def _skipping(area: CellRange, subtotals: bool, hidden_by_hand: bool) -> Skipping:
    """Decides which cells of a range SUBTOTAL or AGGREGATE passes over.

    Rows that a filter hides never count. The file does not say who hid a row, only where a filter is on.
    """
    source = area.tab.source
    if hidden_by_hand or not source.filters:
        return Skipping(subtotals, hidden_by_hand)
    if any(area.top <= row <= area.bottom for row in source.rows_hidden_outside_filters):
        raise Doubt(tr("the file does not say whether a filter hides these rows"))
    return Skipping(subtotals, hidden_rows=True)


@function("SUBTOTAL")
def subtotal(kind: Whole, first: Operand, *more: Operand) -> float:
    if not (1 <= kind <= 11 or 101 <= kind <= 111):
        raise ErrorResult(VALUE)
    areas = [area for operand in (first, *more) for area in parts_of(operand)]
    parts = [(area, _skipping(area, subtotals=True, hidden_by_hand=kind > 100)) for area in areas]
    if kind % 100 in _OF_A_TALLY:
        return _OF_A_TALLY[kind % 100](reduce(Tally.joined, (tally_of_range(*part) for part in parts)))
    return summary(kind % 100, [value for area, skipping in parts for value in area.tab.read(skipping.counted(area))])


@function("AGGREGATE")
def aggregate(region: Region, kind: Whole, options: Whole, table: ArrayOperand, place: Whole | None = None) -> float:
    if not 1 <= kind <= 19 or not 0 <= options <= 7:
        raise ErrorResult(VALUE)
    is_ranking = kind in (14, 15) and place is not None
    if isinstance(table, CellRange) and (is_ranking or (kind <= 11 and place is None)):
        values = table.tab.read(_skipping(table, subtotals=options < 4, hidden_by_hand=options % 2 == 1).counted(table))
    elif isinstance(table, Array) and is_ranking:
        values = filled_values(table)
    else:
        raise Doubt(tr("xlrules does not calculate this kind of AGGREGATE"))
    if options % 4 >= 2:
        values = [value for value in values if not isinstance(value, CellError)]
    if place is None:
        return summary(kind, values)
    return statistics.ranked(sorted(only_numbers(values)), place, from_the_top=kind == 14)
