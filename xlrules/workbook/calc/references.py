"""References in a formula, resolved to the cells they mean for each cell that shares it."""

import re
from typing import NamedTuple

from xlrules.formula.address import LAST_COLUMN, LAST_ROW, Area, Cell
from xlrules.workbook.book import ListTable
from xlrules.workbook.calc.syntax import Doubt

# A number, and whether it is absolute or an offset from the formula's own cell.
Axis = tuple[int, bool]

_SPECIFIER = re.compile(r"\[((?:'.|[^\[\]'])*)\]")


class Reference(NamedTuple):
    tab: int
    top: Axis
    left: Axis
    bottom: Axis
    right: Axis
    # Where one value is wanted, a range means its cell in the formula's own row or column.
    intersect: bool = False

    @property
    def single(self) -> bool:
        return self.intersect or (self.top == self.bottom and self.left == self.right)

    @property
    def fixed(self) -> bool:
        return not self.intersect and self.top[1] and self.left[1] and self.bottom[1] and self.right[1]

    def resolve(self, cell: Cell) -> Area:
        _, row, column = cell
        top, bottom = _span(self.top, self.bottom, row, LAST_ROW)
        left, right = _span(self.left, self.right, column, LAST_COLUMN)
        if self.intersect:
            if left == right and top <= row <= bottom:
                top = bottom = row
            elif top == bottom and left <= column <= right:
                left = right = column
            elif (top, left) != (bottom, right):
                raise Doubt("it uses a range where one value belongs")
        return Area(self.tab, top, left, bottom, right)


def _span(first: Axis, second: Axis, own: int, last: int) -> tuple[int, int]:
    a = first[0] if first[1] else (own + first[0] - 1) % last + 1
    b = second[0] if second[1] else (own + second[0] - 1) % last + 1
    return (a, b) if a <= b else (b, a)


def from_relative(tab: int, text: str) -> Reference:
    axes = [(int(axis.lstrip("$")), axis.startswith("$")) for axis in text.split(",")]
    return Reference(tab, axes[0], axes[1], axes[-2], axes[-1])


def from_area(area: Area) -> Reference:
    return Reference(area.tab, (area.top, True), (area.left, True), (area.bottom, True), (area.right, True))


def from_table(table: ListTable, specifier: str) -> Reference:
    """`specifier` is what follows the table's name, such as `[[#This Row],[A]:[B]]`, or nothing."""
    inner = specifier[1:-1].strip()
    items = [item.lower() for item in _SPECIFIER.findall(inner if inner.startswith("[") else specifier) if item]
    area = table.area
    first, last = area.top + table.header_rows, area.bottom - table.total_rows
    bands = {
        "#all": (area.top, area.bottom),
        "#data": (first, last),
        "#this row": (first, last),
        "#headers": (area.top, first - 1),
        "#totals": (last + 1, area.bottom),
    }
    rows = [bands[item] for item in items if item in bands] or [bands["#data"]]
    names = [re.sub("'(.)", r"\1", item) for item in items if item not in bands]
    if any(top > bottom for top, bottom in rows) or not set(names) <= set(table.columns):
        raise Doubt("it names a part that its table lacks")
    columns = [area.left + table.columns.index(name) for name in names] or [area.left, area.right]
    top, bottom = min(top for top, _ in rows), max(bottom for _, bottom in rows)
    reference = from_area(Area(area.tab, top, min(columns), bottom, max(columns)))
    return reference._replace(top=(0, False), bottom=(0, False)) if "#this row" in items else reference
