"""What a function's argument may be. Each kind is a type to annotate a parameter with."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Annotated, Any

from xlrules.calc.runtime.frame import OMITTED, Lambda, Omitted
from xlrules.calc.runtime.ranges import CellRange, MultiRange
from xlrules.calc.values import coercion
from xlrules.calc.values.arrays import Array
from xlrules.calc.values.errors import NA, REF, VALUE, Doubt, ErrorResult, SeveralValues
from xlrules.calc.values.region import Region
from xlrules.locale import tr
from xlrules.rules.values import CellError, Value


@dataclass(frozen=True, eq=False)
class OperandKind:
    convert: Callable[[Any, Region], Any]
    # The types that need no converting.
    ready: Set[type] = frozenset()
    # One value: an array there makes the function run for each of its values.
    single: bool = True
    # Ranges inside it are worked through cell by cell, even where the formula is no array formula.
    as_array: bool = False
    # It is given a reference as it is, although it wants one value.
    sees_references: bool = False


def _to_range(value: object, region: Region) -> CellRange:
    if isinstance(value, CellRange):
        return value
    if isinstance(value, Array):
        raise Doubt(tr("it gives computed values where a range of cells belongs"))
    raise ErrorResult(value if isinstance(value, CellError) else VALUE)


def _to_table(value: Any, region: Region) -> CellRange | Array:
    if isinstance(value, CellRange | Array):
        return value
    return Array([coercion.to_value(None if value is OMITTED else value, region)], 1, 1)


def _to_lookup_table(value: Any, region: Region) -> CellRange | Array:
    if isinstance(value, str):
        raise ErrorResult(VALUE)
    if isinstance(value, bool) or value is None or value is OMITTED:
        raise Doubt(tr("programs differ on a lookup in a single value"))
    return _to_table(value, region)


def _to_array(value: Any, region: Region) -> Array:
    return Array([value], 1, 1) if isinstance(value, CellError) else _to_table(value, region).array()


def _to_true_number(value: Any, region: Region) -> float:
    if isinstance(value, CellRange) and value.size == 1:
        value = value.at(0, 0)
    if isinstance(value, Array):
        raise SeveralValues
    if isinstance(value, bool) or value is OMITTED:
        raise ErrorResult(NA if value is OMITTED else VALUE)
    return coercion.to_number(value, region)


def _to_number_not_truth(value: object, region: Region) -> float:
    if isinstance(value, bool):
        raise ErrorResult(VALUE)
    return coercion.to_number(value, region)


def _to_measured(value: object, region: Region) -> CellRange | Array:
    if isinstance(value, MultiRange):
        if len({part.tab for part in value.parts}) > 1:
            raise Doubt(tr("programs differ on the size of a range that runs through several tabs"))
        raise ErrorResult(REF)
    return _to_table(value, region)


def _to_switch(value: object, region: Region) -> bool:
    if (number := coercion.to_whole(value, region)) not in (0, 1):
        raise ErrorResult(VALUE)
    return number == 1


def _to_lambda(value: object, region: Region) -> Lambda:
    if isinstance(value, Lambda):
        return value
    raise ErrorResult(value if isinstance(value, CellError) else VALUE)


def _as_it_is(value: object, region: Region) -> object:
    return value


_PLAIN = {float, str, bool, type(None)}

Numeric = Annotated[float, OperandKind(coercion.to_number, {float})]
NumberNotTruth = Annotated[float, OperandKind(_to_number_not_truth, {float})]
# A number without its fraction.
Whole = Annotated[int, OperandKind(coercion.to_whole)]
# For the functions that came from the Analysis ToolPak, which take neither TRUE nor a range for a number.
TrueNumber = Annotated[float, OperandKind(_to_true_number, {float}, sees_references=True)]
Text = Annotated[str, OperandKind(coercion.to_text, {str})]
Truth = Annotated[bool, OperandKind(coercion.to_truth, {bool})]
# 0 or 1.
Switch = Annotated[bool, OperandKind(_to_switch, {bool})]
# One value of any type. An error there is the function's result...
Single = Annotated[Value, OperandKind(coercion.to_value, _PLAIN)]
# ...unless the function wants to see it.
SingleOrError = Annotated[Value, OperandKind(coercion.to_value_or_error, _PLAIN | {CellError})]

# Cells of a tab, and nothing computed.
CellsOnly = Annotated[CellRange, OperandKind(_to_range, {CellRange}, single=False)]
# Cells or computed values. Of the cells, only those that the function reads are calculated.
LookupTable = Annotated[CellRange | Array, OperandKind(_to_lookup_table, {CellRange}, single=False)]
ArrayTable = Annotated[CellRange | Array, OperandKind(_to_table, {CellRange}, single=False, as_array=True)]
# Cells or computed values of which only the size matters.
Measured = Annotated[CellRange | Array, OperandKind(_to_measured, {CellRange}, single=False, as_array=True)]
# All the values, whatever they came from.
Values = Annotated[Array, OperandKind(_to_array, {Array}, single=False, as_array=True)]
# For the functions that treat a typed value unlike one in a cell, as SUM does "3".
AnyOperand = Value | Array | CellRange | MultiRange | Omitted
Operand = Annotated[AnyOperand, OperandKind(_as_it_is, _PLAIN | {CellRange}, single=False)]
ArrayOperand = Annotated[AnyOperand, OperandKind(_as_it_is, _PLAIN | {CellRange}, single=False, as_array=True)]
Callback = Annotated[Lambda, OperandKind(_to_lambda, {Lambda}, single=False, as_array=True)]
