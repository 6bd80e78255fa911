"""Finds the list in which a sheet has its things: our inventory, or a home-made list that its weight adds up."""

from collections.abc import Collection
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.free_rows import free_rows, model_of
from xlrules.character.headings import heads_quantities, heads_weights
from xlrules.character.inputs import InputList, Inputs
from xlrules.character.own_lists import own_lists
from xlrules.character.own_weight import columns_of_weights
from xlrules.character.units import weight_unit
from xlrules.workbook.read.book import Book


class GearList(NamedTuple):
    """A list of things, and the names of the columns that say what, how many, how heavy and where."""

    rows: InputList
    item: str
    quantity: str | None
    weight: str
    place: str | None = None
    # Whether the sheet reads its names, and so knows the weights of the catalogue.
    is_ours: bool = True
    # Whether a typed weight is that of the whole row, and not multiplied by its quantity.
    weighs_whole_rows: bool = False
    # What 1 in its column of weights is, in the game's unit.
    unit: float = 1
    # The column whose formulas the total adds up, if it has one. A row that lacks its formula would weigh nothing.
    totals: str | None = None

    def free_rows(self, book: Book, taken: Collection[int] = ()) -> list[int]:
        """Lists the rows that a new thing may go in, the best first."""
        return free_rows(book, self.rows, {*taken, *(row.number for row in self.rows.rows)}, (self.item, self.weight))


def _home_made(character: Character, inputs: Inputs) -> GearList | None:
    rows, unit = own_lists(character, inputs).get("gear_1"), weight_unit(character)
    if rows is None or unit is None or not unit.size:
        return None
    item, *others = rows.columns
    summed = columns_of_weights(character.book)
    added_up = [name for name in others if any(map(rows.columns[name].overlaps, summed))]
    worked = [name for name in others if model_of(character.book, rows.columns[name])]
    quantity = next((name for name in others if heads_quantities(name)), None)
    typed = [name for name in others if name not in (quantity, *worked)]
    weights = [name for name in typed if name in added_up] or list(filter(heads_weights, typed))
    if len(weights) != 1:
        return None
    is_whole = weights[0] in added_up and quantity not in added_up
    totals = next((name for name in worked if name in added_up), None)
    return GearList(
        rows, item, quantity, weights[0], is_ours=False, weighs_whole_rows=is_whole, unit=unit.size, totals=totals
    )


def gear_list_of(character: Character) -> GearList | None:
    inputs = Inputs(character)
    if "inventory" in inputs.lists:
        return GearList(inputs.lists["inventory"], "inv_item", "inv_quantity", "inv_weight", "inv_place")
    return _home_made(character, inputs)
