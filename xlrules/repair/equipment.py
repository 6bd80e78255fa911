"""Finds equipment that a sheet reads without complaint, but that does not count as its player must have meant."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.character.opening import Character
from xlrules.formula.address import Cell
from xlrules.layout.inventory import CONTAINERS
from xlrules.layout.plan import Plan
from xlrules.repair.findings import Finding
from xlrules.repair.guessing import likely_kind
from xlrules.rules.values import Value, is_blank, show
from xlrules.rules.words import ItemKind, Place

_COLUMNS = ("inv_item", "row_found", "read_inv_item", "read_inv_quantity", "read_inv_place")
_UNWORN = "if it is not worn, put it in the backpack or the sack"
_PROTECTION = (ItemKind.ARMOUR, ItemKind.SHIELD)


class _Row(NamedTuple):
    cell: Cell
    name: str
    # Its row of the game's catalogue, or a negative one of Sombra's armour, counted from 1. 0 if it is in neither.
    found: int
    place: Place | None


def _rows(character: Character) -> Iterator[_Row]:
    """Those that count as something carried or kept."""
    item, *others = (character.book.areas[name] for name in _COLUMNS)
    for row in character.book.tabs[item.tab].cells.rows_in(item.left):
        name = character.value(cell := (item.tab, row, item.left))
        if item.holds(cell) and isinstance(name, str):
            found, read, quantity, place = (character.value((area.tab, row, area.left)) for area in others)
            if type(found) is float and type(read) is float and quantity != 0:
                yield _Row(cell, name, int(found), Place.find(str(place)) if place else Place.CARRIED)


def _listed(character: Character, table: str, column: str, row: _Row) -> tuple[Cell, Value]:
    area = character.book.areas[f"col_{table}_{column}"]
    cell = (area.tab, area.top + row.found - 1, area.left)
    return cell, character.value(cell)


def _no_armour_class(character: Character, row: _Row, kind: ItemKind | None) -> Finding | None:
    assert character.plan
    label, name, bonuses = character.book.label, show(row.name), show(character.plan.names["pc_ac_bonus"].label)
    if not row.found:
        remedy = f"pick the nearest kind and put its magic under {bonuses}, or add it to the catalogue"
        problem = f"{name} gives no armour class, since it is not in the catalogue"
        return Finding(label(row.cell), problem, f"{remedy}; {_UNWORN}") if kind in _PROTECTION else None
    (kind_cell, listed), (ac_cell, ac) = (_listed(character, "items", column, row) for column in ("kind", "ac"))
    if kind in _PROTECTION and is_blank(listed):
        problem = f"{name} gives no armour class, since its row does not say that it is armour or a shield"
        return Finding(label(kind_cell), problem, "pick its kind, and give its AC")
    if kind in _PROTECTION and is_blank(ac):
        return Finding(label(ac_cell), f"{name} is worn, but its row has no AC", f"type it; {_UNWORN}")
    if kind not in _PROTECTION and not is_blank(ac):
        problem = f"this AC of {name} does not count, since only the best armour and the best shield do"
        return Finding(label(ac_cell), problem, f"pick one of those kinds, or else move it to {bonuses}")
    return None


def _no_penalty(character: Character, row: _Row, kind: ItemKind | None) -> Finding | None:
    """The sheet itself asks about a piece that it knows."""
    box = "pc_shield" if kind is ItemKind.SHIELD else "pc_armour"
    if row.found < 0 or kind not in _PROTECTION or not is_blank(character.named(box)):
        return None
    where = character.book.label(character.book.areas[box].first)
    problem = f"{show(row.name)} gives no penalty, since only what stands in {where} does"
    remedy = f"pick the nearest kind there, or type its penalty; {_UNWORN}"
    return Finding(character.book.label(row.cell), problem, remedy)


def _parted_from_contents(character: Character, plan: Plan, kinds: dict[_Row, ItemKind | None]) -> Iterator[Finding]:
    """The sheet takes what is in a container to be carried, wherever the container is."""

    def is_dropped(place: Place | None) -> bool:
        return place is not None and character.named(f"calc_{place.name.lower()}_dropped") is True

    for name, (inside, kind) in CONTAINERS.items():
        rows = [row for row in kinds if kinds[row] is kind]
        elsewhere = [
            row
            for row in rows
            if row.place in (Place.MOUNT, Place.LEFT) or (row.place is not inside and is_dropped(row.place))
        ]
        contents = character.named(f"calc_in_{name}")
        if rows and rows == elsewhere and type(contents) in (int, float) and contents > 0:
            row = rows[0]
            assert row.place
            if row.place is Place.MOUNT or not is_dropped(inside):
                where, carrier = show(row.place.text(plan.lang)), "nobody" if is_dropped(inside) else "the character"
                problem = f"{show(row.name)} has the place {where}, but what is in it weighs on {carrier}"
                remedy = f"give what has the place {show(inside.text(plan.lang))} the place {where} too"
                yield Finding(character.book.label(row.cell), problem, remedy)


def uncounted_equipment(character: Character, plan: Plan) -> Iterator[Finding]:
    """The sheet must have all its names."""
    if not plan.item_tables:
        return
    kinds = {}
    for row in _rows(character):
        listed = ItemKind.find(str(_listed(character, plan.item_tables[0], "kind", row)[1])) if row.found > 0 else None
        kinds[row] = listed or likely_kind(row.name)
    check = _no_armour_class if "out_armour_class" in plan.names else _no_penalty
    yield from filter(None, (check(character, row, kind) for row, kind in kinds.items() if row.place is Place.CARRIED))
    yield from _parted_from_contents(character, plan, kinds)
