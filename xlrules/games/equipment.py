"""The rows of a returned sheet's inventory, with what each seems to be and where it weighs."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.formula.address import Cell
from xlrules.games.filled import FilledSheet, Problem
from xlrules.games.guessing import likely_kind
from xlrules.layout.carrying import digit_of
from xlrules.layout.format import Format
from xlrules.locale import tr
from xlrules.rules.values import show
from xlrules.rules.words import CONTAINERS, Coin, ItemKind, Place

PROTECTION = (ItemKind.ARMOUR, ItemKind.SHIELD)
_COLUMNS = ("inv_item", "row_found", "read_inv_item", "read_inv_quantity", "read_inv_place")


class InventoryRow(NamedTuple):
    cell: Cell
    name: str
    # Its row of the first catalogue, or a negative one of the second, counted from 1. 0 if it is in neither.
    found: int
    place: Place | None
    # What it is, by the catalogue or else by its name.
    kind: ItemKind | None


def catalogue_cell(sheet: FilledSheet, column: str, found: int) -> Cell:
    area = sheet.book.areas[column]
    return area.tab, area.top + found - 1, area.left


def inventory_rows(sheet: FilledSheet, format: Format) -> list[InventoryRow]:
    """Returns the inventory's rows that count as something carried or kept."""
    item, *others = (sheet.book.areas[name] for name in _COLUMNS)
    kinds, rows = f"col_{format.lists['inventory'].catalogues[0]}_kind", []
    for row in sheet.book.tabs[item.tab].cells.rows_in(item.left):
        cell = (item.tab, row, item.left)
        if item.holds(cell) and isinstance(name := sheet.value(cell), str):
            found, read, quantity, place = [sheet.value((area.tab, row, area.left)) for area in others]
            if type(found) is float and type(read) is float and quantity != 0:
                listed = (
                    ItemKind.find(str(sheet.value(catalogue_cell(sheet, kinds, int(found))))) if found > 0 else None
                )
                where = Place.find(str(place)) if place else Place.CARRIED
                rows.append(InventoryRow(cell, name, int(found), where, listed or likely_kind(name)))
    return rows


def _is_dropped(sheet: FilledSheet, place: Place | None) -> bool:
    return place is not None and sheet.named(f"calc_{place.id}_dropped") is True


def where_it_weighs(sheet: FilledSheet, place: Place | None) -> Place:
    """Follows a place through its containers to the character, the mount or wherever it was left."""
    if place is None or place not in CONTAINERS:
        return place or Place.CARRIED
    ends = {digit_of(end): end for end in (Place.CARRIED, Place.MOUNT, Place.LEFT)}
    return ends.get(sheet.number(f"calc_{place.id}_end"), Place.LEFT if _is_dropped(sheet, place) else Place.CARRIED)


def has_room_in(sheet: FilledSheet, place: Place | None, weight: float) -> bool:
    """Whether a place takes this much more. Only a container with a known capacity may not."""
    capacity = sheet.number(f"out_{place.id}_capacity") if place else None
    return not place or not capacity or (sheet.number(f"out_{place.id}_contents") or 0) + weight <= capacity


def carried_container(sheet: FilledSheet, format: Format) -> Place | None:
    """Returns a sack or backpack that the character has on them: one that the inventory lists, if possible."""
    rows = inventory_rows(sheet, format)
    listed_at = {
        container: {row.place for row in rows if row.kind is CONTAINERS[container]}
        for container in (Place.SACK, Place.BACKPACK)
    }
    carried = [each for each, places in listed_at.items() if places <= {Place.CARRIED} and not _is_dropped(sheet, each)]
    return max(carried, key=lambda container: bool(listed_at[container]), default=None)


def has_stored_coins(sheet: FilledSheet) -> bool:
    return any(sheet.number(f"calc_{coin.id}_stored") for coin in Coin)


def stored_place(sheet: FilledSheet) -> Place:
    """Reads where the stored coins are. Those that have no place were left behind."""
    return Place.find(str(sheet.named("calc_stored_place"))) or Place.LEFT


def stores_coins_on_mount(sheet: FilledSheet) -> bool:
    """Whether the stored coins put their whole weight on the mount, loose or in a container that it carries."""
    place = stored_place(sheet)
    is_packed_there = sheet.named(f"calc_{place.id}_end") == digit_of(Place.MOUNT)
    return place is Place.MOUNT or (is_packed_there and place is not Place.HOLDING)


def parted_from_contents(sheet: FilledSheet, format: Format, rows: list[InventoryRow]) -> Iterator[Problem]:
    """Finds containers that are elsewhere, on a sheet that takes their contents to be carried all the same."""
    if format.moves_contents_with_containers:
        return
    for inside, kind in CONTAINERS.items():
        containers = [row for row in rows if row.kind is kind]
        are_elsewhere = all(
            row.place in (Place.MOUNT, Place.LEFT) or (row.place is not inside and _is_dropped(sheet, row.place))
            for row in containers
        )
        if containers and are_elsewhere and (sheet.number(f"calc_in_{inside.id}") or 0) > 0:
            cell, name, _, place, _ = containers[0]
            assert place
            item, where, within = show(name), show(place.text(sheet.rules.lang)), show(inside.text(sheet.rules.lang))
            remedy = tr("give what has the place {inside} the place {place} too", inside=within, place=where)
            if not _is_dropped(sheet, inside):
                problem = tr(
                    "{item} has the place {place}, but what is in it weighs on the character", item=item, place=where
                )
                yield Problem(cell, problem, remedy)
            elif place is Place.MOUNT:
                problem = tr("{item} has the place {place}, but what is in it weighs on nobody", item=item, place=where)
                yield Problem(cell, problem, remedy)
