"""Finds what a sheet counts for want of a true figure: a table's row whose source says so, or a blank score."""

from collections.abc import Collection, Iterator, Sequence

from xlrules.games.equipment import catalogue_cell, inventory_rows, where_it_weighs
from xlrules.games.filled import FilledSheet
from xlrules.locale import LANGUAGES, Message, tr
from xlrules.rules.rulebook import Table
from xlrules.rules.values import is_blank, show
from xlrules.rules.words import Place

_SCORES = {
    "strength": tr("Strength"),
    "dexterity": tr("Dexterity"),
    "constitution": tr("Constitution"),
    "wisdom": tr("Wisdom"),
}


def comes_from(table: Table, row: int | None, sources: Collection[str]) -> bool:
    """Whether a row names one of these sources, which are given by their keys in the game's tables."""
    texts = {table.spec.sources[key].text(lang) for key in sources for lang in LANGUAGES}
    return row is not None and table.rows[row][-1] in texts


def is_blank_score(sheet: FilledSheet, ability: str) -> bool:
    return is_blank(sheet.named(f"pc_{ability}"))


def _items_with_stand_ins(sheet: FilledSheet, sources: Collection[str]) -> Iterator[tuple[str, Place | None]]:
    """Yields each item whose weight is not typed, but taken from a row with one of these sources, and its place."""
    if sheet.format is None or "inventory" not in sheet.format.lists:
        return
    catalogues, weights = sheet.format.lists["inventory"].catalogues, sheet.book.areas["inv_weight"]
    for row in inventory_rows(sheet, sheet.format):
        if row.found and is_blank(sheet.value((weights.tab, row.cell[1], weights.left))):
            id = catalogues[0 if row.found > 0 else 1]
            table, name = sheet.rules.tables[id], sheet.value(catalogue_cell(sheet, f"col_{id}_name", abs(row.found)))
            if comes_from(table, table.find(str(name)), sources):
                yield str(name), row.place and where_it_weighs(sheet, row.place)


def places_with_stand_ins(sheet: FilledSheet, sources: Collection[str]) -> set[Place | None]:
    """Gives the places in which some item weighs by a stand-in."""
    return {place for _, place in _items_with_stand_ins(sheet, sources)}


def common_causes(sheet: FilledSheet, sources: Collection[str], abilities: Sequence[str]) -> Iterator[Message]:
    """Names the items that are taken along and weigh by a stand-in, and those of these scores that are blank."""
    items = _items_with_stand_ins(sheet, sources)
    if names := dict.fromkeys(name for name, place in items if place in (Place.CARRIED, Place.MOUNT)):
        yield tr("the catalogue's weight for {items}", items=list(map(show, names)))
    if blank := [_SCORES[ability] for ability in abilities if is_blank_score(sheet, ability)]:
        yield tr("no score for {abilities}", abilities=blank)
