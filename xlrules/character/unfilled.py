"""Tells a sheet that somebody has filled in from one that is still as it was handed out."""

from collections.abc import Callable, Mapping

from xlrules.character.character import Character
from xlrules.formula.address import Area, Cell
from xlrules.rules.values import Value, is_blank
from xlrules.rules.words import Answer

Entries = frozenset[tuple[str, Value]]
# `new` types the name, so it shows nothing.
_HANDED_OUT = ("pc_name", "pc_player")
_LARGEST_INPUT = 10_000


def _entries(character: Character, areas: Mapping[str, Area], value: Callable[[Cell], Value]) -> Entries:
    ours = character.format.names if character.format else {}
    names = (name for name in areas if name.startswith("pc_") or (name in ours and ours[name].is_input))
    cells = (
        (name, cell)
        for name in names
        if name not in _HANDED_OUT and areas[name].size <= _LARGEST_INPUT
        for cell in areas[name].cells()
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
