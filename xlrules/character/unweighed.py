"""Tells what a home-made sheet carries without its weight being counted."""

from collections.abc import Iterator

from xlrules.character.character import Character
from xlrules.character.gear_list import gear_list_of
from xlrules.character.own_cells import named_cells
from xlrules.character.workings import is_left_blank
from xlrules.games.keys import WEIGHT
from xlrules.locale import Message, tr
from xlrules.locale.remedies import NameCell
from xlrules.rules.values import as_text, is_blank

_MOST_NAMED = 8


def _things_without_a_weight(character: Character) -> Iterator[str]:
    if (gear := gear_list_of(character)) is None:
        return
    for row in gear.rows.rows:
        has_run_out = gear.quantity and row.boxes[gear.quantity].value == 0
        has_a_total = gear.totals and character.value(gear.rows.cell(gear.totals, row.number))
        if not is_blank(row.item) and is_blank(row.boxes[gear.weight].value) and not has_run_out and not has_a_total:
            yield as_text(row.item).strip()


def weight_not_counted(character: Character) -> Iterator[Message]:
    if not (character.stamp and character.stamp.attached):
        return
    if WEIGHT.name not in named_cells(character.book) and is_left_blank(character, WEIGHT.name):
        yield tr(
            "it has no cell for its weight, so it counts as carrying nothing: {remedy}", remedy=NameCell(WEIGHT.word)
        )
    elif things := list(_things_without_a_weight(character)):
        yield tr(
            "these have no weight in its list, so they count as nothing: {things}. Type their weights in the sheet",
            things=things if len(things) <= _MOST_NAMED else [*things[:_MOST_NAMED], "…"],
        )
