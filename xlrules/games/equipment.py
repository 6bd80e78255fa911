"""The rows of a returned sheet's inventory, with what each seems to be."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.formula.address import Cell
from xlrules.games.filled import FilledSheet, Problem
from xlrules.games.guessing import likely_kind
from xlrules.layout.format import Format
from xlrules.locale import tr
from xlrules.rules.values import show
from xlrules.rules.words import CONTAINERS, ItemKind, Place

PROTECTION = (ItemKind.ARMOUR, ItemKind.SHIELD)
_COLUMNS = ("inv_item", "row_found", "read_inv_item", "read_inv_quantity", "read_inv_place")


class Row(NamedTuple):
    cell: Cell
    name: str
    # Its row of the first catalogue, or a negative one of the second, counted from 1. 0 if it is in neither.
    found: int
    place: Place | None
    # As the catalogue says, or else as its name suggests.
    kind: ItemKind | None


def catalogue_cell(sheet: FilledSheet, column: str, found: int) -> Cell:
    area = sheet.book.areas[column]
    return area.tab, area.top + found - 1, area.left


def inventory_rows(sheet: FilledSheet, format: Format) -> list[Row]:
    """Those that count as something carried or kept."""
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
                rows.append(Row(cell, name, int(found), where, listed or likely_kind(name)))
    return rows


def _is_dropped(sheet: FilledSheet, place: Place | None) -> bool:
    return place is not None and sheet.named(f"calc_{place.id}_dropped") is True


def parted_from_contents(sheet: FilledSheet, rows: list[Row]) -> Iterator[Problem]:
    """Format 1 takes what is in a container to be carried, wherever the container is."""
    if sheet.named("xlrules_format") != 1:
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
                yield Problem(
                    cell,
                    tr(
                        "{item} has the place {place}, but what is in it weighs on the character",
                        item=item,
                        place=where,
                    ),
                    remedy,
                )
            elif place is Place.MOUNT:
                yield Problem(
                    cell,
                    tr("{item} has the place {place}, but what is in it weighs on nobody", item=item, place=where),
                    remedy,
                )
