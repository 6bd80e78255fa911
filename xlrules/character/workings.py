"""What a sheet makes of its inputs. The cells that say so are workings, whose names may change with the format.

An input is always given by its own name, such as pc_strength.
"""

from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.formula.address import Cell
from xlrules.rules.values import Value, tidy


def _stem(name: str) -> str:
    return name.removeprefix("pc_")


def counted_as(character: Character, name: str) -> Value:
    """Returns what an input counts as: its clean value, or the sheet's stand-in if it is blank or unreadable."""
    value: Value = character.named(f"calc_{_stem(name)}")
    return value


def is_left_blank(character: Character, name: str) -> bool:
    """Whether the sheet reads an input and finds nothing in it."""
    return bool(character.named(f"read_{_stem(name)}") == "")


def is_worked_out(character: Character, name: str) -> bool:
    """Whether the sheet works out a figure of its own, such as the level, which this input only overrules."""
    is_override = character.play is not None and name in character.play.overrides
    return is_override and f"calc_{_stem(name)}" in character.book.areas


def result_for(character: Character, name: str) -> Value:
    """Returns the result that an input overrules, as the sheet shows it."""
    value: Value = character.named(f"out_{_stem(name)}")
    return value


def first_problem(character: Character) -> str:
    """Returns the box or tab to which the sheet sends a player who has entries that do not count."""
    return str(character.named("calc_first_problem"))


def inventory_notes(character: Character) -> list[Cell]:
    """Returns the cells in which the inventory remarks on each of its rows, from the top."""
    area = character.book.areas.get("row_note")
    return character.formula_cells(area) if area else []


class RowReading(NamedTuple):
    """What the inventory says beside one of its rows."""

    weight: float | None
    taken_for: str
    warning: str


def remarks_on_row(character: Character, row: int) -> RowReading:
    """Reads the results in a row of the inventory, by its number on the tab. An older format has fewer of them."""
    areas = map(character.book.areas.get, ("row_total", "row_taken", "row_note"))
    weight, *texts = (character.value((area.tab, row, area.left)) if area else None for area in areas)
    taken_for, warning = (text if isinstance(text, str) else "" for text in texts)
    return RowReading(tidy(weight) if isinstance(weight, float) else None, taken_for, warning)
