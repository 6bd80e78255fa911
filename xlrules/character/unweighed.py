"""Tells what a home-made sheet carries without its weight being counted."""

from collections.abc import Iterator

from xlrules.character.character import Character
from xlrules.character.gear_list import GearList, gear_list_of
from xlrules.character.own_cells import named_cells
from xlrules.character.own_weight import areas_read, is_typed, parts_of
from xlrules.character.workings import is_left_blank
from xlrules.formula.address import area_of
from xlrules.games.keys import WEIGHT
from xlrules.locale import Message, tr
from xlrules.locale.remedies import NameCell
from xlrules.rules.values import as_text, is_blank

_MOST_NAMED = 8
# How many rows under its list a total is looked for.
_FARTHEST_TOTAL = 50


def _things_without_a_weight(character: Character, gear: GearList) -> Iterator[str]:
    for row in gear.rows.rows:
        has_run_out = gear.quantity and row.boxes[gear.quantity].value == 0
        has_a_total = gear.totals and character.value(gear.rows.cell(gear.totals, row.number))
        if not is_blank(row.item) and is_blank(row.boxes[gear.weight].value) and not has_run_out and not has_a_total:
            yield as_text(row.item).strip()


def _things_without_their_formula(character: Character, gear: GearList) -> Iterator[str]:
    for row in gear.rows.rows if gear.totals else ():
        cell = gear.rows.cell(gear.totals or "", row.number)
        if not is_blank(row.item) and row.boxes[gear.weight].value and not character.book.is_filled(cell):
            yield f"{as_text(row.item).strip()} ({character.book.label(cell)})"


def _things_under_the_list(character: Character, gear: GearList) -> Iterator[str]:
    """Yields the things that were typed between a list and its total, where a row that is inserted is not added up."""
    book, rows = character.book, gear.rows
    summed, last = rows.columns[gear.totals or gear.weight], rows.item_column.bottom

    def has_the_total(row: int) -> bool:
        return any(area.overlaps(summed) for name in rows.columns for area in areas_read(book, rows.cell(name, row)))

    total = next(filter(has_the_total, range(last + 1, last + _FARTHEST_TOTAL)), last)
    counted = parts_of(book, book.areas[WEIGHT.name])
    for row in range(last + 1, total):
        item, weight = rows.cell(gear.item, row), rows.cell(gear.weight, row)
        is_a_thing = isinstance(book.value(item), str) and is_typed(book, weight) and character.value(weight)
        if is_a_thing and not any(map(area_of((summed.tab, row, summed.left)).overlaps, counted)):
            yield f"{as_text(book.value(item)).strip()} ({book.label(item)})"


def _some_of(things: list[str]) -> list[str]:
    return things if len(things) <= _MOST_NAMED else [*things[:_MOST_NAMED], "…"]


def _things_not_counted(character: Character, gear: GearList) -> Iterator[Message]:
    if things := list(_things_without_a_weight(character, gear)):
        yield tr(
            "these have no weight in its list, so they count as nothing: {things}. Type their weights in the sheet",
            things=_some_of(things),
        )
    if things := list(_things_without_their_formula(character, gear)):
        yield tr(
            "these lack the formula of their weight, so they count as nothing: {things}. Copy it from another row",
            things=_some_of(things),
        )
    if things := list(_things_under_the_list(character, gear)):
        yield tr(
            "these are under the rows that its total adds up, so they count as nothing: {things}. Have the total "
            "reach them, or type them in a row of the list",
            things=_some_of(things),
        )


def weight_not_counted(character: Character) -> Iterator[Message]:
    if not (character.stamp and character.stamp.attached):
        return
    if WEIGHT.name not in named_cells(character.book) and is_left_blank(character, WEIGHT.name):
        yield tr(
            "it has no cell for its weight, so it counts as carrying nothing: {remedy}", remedy=NameCell(WEIGHT.word)
        )
    elif (gear := gear_list_of(character)) and not gear.is_ours:
        yield from _things_not_counted(character, gear)
