"""Tells a sheet that somebody has filled in from one that is still as it was handed out."""

from collections.abc import Callable, Mapping

from xlrules.character.character import Character
from xlrules.formula.address import Area, Cell
from xlrules.layout.format import input_areas
from xlrules.rules.values import Value, is_blank
from xlrules.rules.words import Answer

Entries = frozenset[tuple[str, Value]]
# `new` types the name, so it shows nothing.
_HANDED_OUT = ("pc_name", "pc_player")
_LARGEST_INPUT = 10_000


def _entries(character: Character, areas: Mapping[str, Area], value: Callable[[Cell], Value]) -> Entries:
    inputs = input_areas(areas, character.format)
    cells = (
        (name, cell)
        for name, area in inputs.items()
        if name not in _HANDED_OUT and area.size <= _LARGEST_INPUT
        for cell in area.cells()
    )
    values = ((name, value(cell)) for name, cell in cells)
    return frozenset(
        (name, each) for name, each in values if each and not is_blank(each) and Answer.find(str(each)) is not Answer.NO
    )


def entries_of(character: Character) -> Entries:
    return _entries(character, character.book.areas, character.value)


def handed_out_with(character: Character) -> Entries:
    """What its master has, which may be a kit for every new character."""
    master = character.master
    if master is None:
        return frozenset()
    return _entries(character, master.areas, lambda cell: master.pages[cell[0]].constants.get(cell[1:]))
