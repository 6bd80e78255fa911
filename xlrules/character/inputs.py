"""What is typed in a sheet: its boxes, and the rows of its lists in their order.

Jobs read a sheet through this, by its public names. What the sheet makes of an input is in `workings`.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.input_keys import word_for
from xlrules.formula.address import Area, Cell
from xlrules.layout.format import input_areas
from xlrules.locale import tr
from xlrules.rules.values import RuleError, Value, is_blank
from xlrules.workbook.limits import Refused

# A name that was stretched over more cells than this no longer marks an input.
LARGEST_INPUT = 10_000


def refusal_at(character: Character, cell: Cell, label: str, error: RuleError) -> Refused:
    """Turns a value that the rules reject into a refusal that names its box."""
    return Refused(tr("{place}: {message}", place=label, message=error.reason), character.book.label(cell))


class Box(NamedTuple):
    """One cell that a player types in, alone or in a row of a list."""

    # Its defined name, which in a list is its column's.
    name: str
    # What the sheet calls it.
    label: str
    cell: Cell
    # What was typed, or what its formula gives.
    value: Value
    # The player's own formula, if there is one. It begins with =.
    formula: str | None

    @property
    def is_filled(self) -> bool:
        return self.formula is not None or not is_blank(self.value)


class ListRow(NamedTuple):
    """A row of a list that has something typed in it."""

    # The spreadsheet's number for the row.
    number: int
    # Its cells by the names of their columns, the item's first.
    boxes: dict[str, Box]

    @property
    def item(self) -> Value:
        """What the row is about, by which it is known wherever it stands: the value in its first column."""
        return next(iter(self.boxes.values())).value


@dataclass(frozen=True)
class InputList:
    """A list that a player fills in a row at a time, such as the inventory."""

    # Its columns by name, the item's first.
    columns: dict[str, Area]
    # The rows that are in use, from the top.
    rows: list[ListRow]
    # The tables in which a row's item is looked up.
    catalogues: list[str]

    @property
    def item_column(self) -> Area:
        return next(iter(self.columns.values()))

    @property
    def row_numbers(self) -> range:
        """The numbers of all its rows, in use or not."""
        return range(self.item_column.top, self.item_column.bottom + 1)

    def cell(self, column: str, row: int) -> Cell:
        return self.columns[column].tab, row, self.columns[column].left

    def free_row(self, used: Collection[int]) -> int | None:
        """Returns the row after the last in use if there is room, so that the player's gaps and groups stay."""
        rows, last_used = self.row_numbers[:LARGEST_INPUT], max(used, default=0)
        below_first = sorted(rows, key=lambda row: row <= last_used)
        return next((row for row in below_first if row not in used), None)


class Inputs:
    """The inputs of one sheet, the GM's own included. Each part is read when it is first asked for."""

    def __init__(self, character: Character) -> None:
        self._character = character
        self._areas = input_areas(character.book.areas, character.format)

    def box_at(self, name: str, cell: Cell) -> Box:
        """Returns one cell of the input with this name."""
        formula = self._character.book.formula(cell)
        label, value = word_for(self._character, name), self._character.value(cell)
        return Box(name, label, cell, value, None if formula is None else f"={formula}")

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """The inputs of one cell each, by name."""
        return {name: self.box_at(name, area.first) for name, area in self._areas.items() if area.size == 1}

    @cached_property
    def lists(self) -> dict[str, InputList]:
        """The lists, by the names that the format gives them. One that has lost a column's name is left out."""
        format = self._character.format
        if format is None:
            return {}
        columns = {group: format.inputs_of(group) for group in format.lists if group in format.groups}
        return {
            group: self._list(names, format.lists[group].catalogues)
            for group, names in columns.items()
            if names and self._areas.keys() >= set(names)
        }

    def _list(self, names: list[str], catalogues: list[str]) -> InputList:
        columns = {name: self._areas[name] for name in names}
        items, tabs = columns[names[0]], self._character.book.tabs
        # This goes by the filled cells, since a name may have been stretched over a whole tab.
        filled = {row for area in columns.values() for row in tabs[area.tab].cells.rows_in(area.left)}
        rows = [
            ListRow(row, {name: self.box_at(name, (area.tab, row, area.left)) for name, area in columns.items()})
            for row in sorted(filled)
            if items.top <= row <= items.bottom
        ]
        return InputList(columns, [row for row in rows if any(box.is_filled for box in row.boxes.values())], catalogues)

    def list_with(self, column: str) -> InputList:
        """Returns the list that has a column of this name, or refuses a sheet on which that is no list of ours."""
        for each in self.lists.values():
            if column in each.columns:
                return each
        raise Refused(tr("{name} is not in a list that xlrules can write in: fill that in by hand", name=column))

    def values(self) -> Iterator[tuple[str, Value]]:
        """Yields the name and value of every input's cells: of boxes, lists, and a home-made sheet's ranges."""
        for name, area in self._areas.items():
            if area.size <= LARGEST_INPUT:
                yield from ((name, self._character.value(cell)) for cell in area.cells())
