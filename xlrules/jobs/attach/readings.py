"""What the attached sheets read from their cells, so that the GM sees at once whether those were the right ones."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.labels import label_beside
from xlrules.character.own_cells import named_cells
from xlrules.character.units import recorded_unit, signs_for_attaching, weight_unit
from xlrules.character.workings import counted_as
from xlrules.formula.address import Area
from xlrules.games.keys import WEIGHT
from xlrules.jobs.attach.suggestion import ESSENTIAL_KEYS
from xlrules.locale import Message, tr, verbatim
from xlrules.locale.remedies import GiveUnit
from xlrules.rules.arguments import Name
from xlrules.rules.digits import rounded
from xlrules.rules.values import Value, show, tidy
from xlrules.store.proposal import Finding


class CellsRead(NamedTuple):
    path: Path
    name: str
    # Each input's word and its value: the essential figures, and then whatever else has a cell.
    figures: Sequence[tuple[Message, Value]]
    others: Sequence[tuple[Message, Value]]
    # The essential keys that have no cell, and so a box on the results tab.
    boxed: Sequence[Message]
    # How the figures were taken that could be taken in more than one way.
    remarks: Sequence[Message]


def _weight_taken(character: Character, area: Area) -> Iterator[Message]:
    """Says in which unit the weight is taken, why, and what it comes to."""
    if (unit := weight_unit(character)) is None:
        return
    record = recorded_unit(character.book)
    if record.given:
        taken = tr("the weight is taken in {unit}, as was asked", unit=unit.name)
    elif signs := signs_for_attaching(character.book, area):
        taken = tr("the weight is taken in {unit}, since {sign}", unit=unit.name, sign=signs[0].source)
    elif record.shown:
        taken = tr("the weight is taken in {unit}, as before", unit=unit.name)
    else:
        taken = tr(
            "the weight is taken in {unit}, the game's own, since the sheet shows no unit: if it has another, {remedy}",
            unit=unit.name,
            remedy=GiveUnit(),
        )
    figure = counted_as(character, WEIGHT.name)
    if unit.name != unit.games and isinstance(figure, int | float) and figure:
        taken = tr(
            "{taken}: {figure} {unit} are {converted} {games_unit}",
            taken=taken,
            figure=figure,
            unit=unit.name,
            converted=tidy(rounded(figure * unit.size, 3)),
            games_unit=unit.games,
        )
    yield taken


def _figures_for_names(character: Character, cells: Mapping[str, Area]) -> Iterator[Message]:
    """Says how a number is read in a cell for an armour or a shield, where 0 is easily meant as none."""
    for name, named in character.format.bindable.items() if character.format else ():
        figure = counted_as(character, name)
        if name in cells and isinstance(named.kind, Name) and isinstance(figure, int | float):
            yield tr(
                "{input}: the {figure} in {cell} is taken for the penalty of one that is worn. For none, leave the "
                "cell empty or type a dash",
                input=named.label,
                figure=figure,
                cell=character.book.label(cells[name].first),
            )


def _key_of(character: Character, name: str) -> Message:
    return character.play.word_for(name) if character.play else verbatim(name.removeprefix("pc_"))


def cells_read(path: Path, character: Character) -> CellsRead:
    cells = named_cells(character.book)
    single = [
        name for name, area in cells.items() if area.size == 1 and name not in (key.name for key in ESSENTIAL_KEYS)
    ]
    return CellsRead(
        path,
        character.name,
        figures=[(key.word, counted_as(character, key.name)) for key in ESSENTIAL_KEYS[1:]],
        others=[(_key_of(character, name), character.named(name)) for name in sorted(single, key=cells.__getitem__)],
        boxed=[key.word for key in ESSENTIAL_KEYS if key.name not in cells],
        remarks=[
            *(_weight_taken(character, cells[WEIGHT.name]) if WEIGHT.name in cells else ()),
            *_figures_for_names(character, cells),
        ],
    )


def odd_labels(characters: Mapping[Path, Character]) -> Iterator[Finding]:
    """Points out a copy with rows of its own, which has other things at the same addresses."""
    for key in ESSENTIAL_KEYS:
        cells = {
            path: area.first for path, each in characters.items() if (area := named_cells(each.book).get(key.name))
        }
        labels = {path: label_beside(characters[path], cell) for path, cell in cells.items()}
        for usual, _ in Counter(labels.values()).most_common(1):
            for path in (path for path, label in labels.items() if label != usual):
                warning = tr(
                    "this is beside {own} here, and beside {usual} in another sheet: if it is not the "
                    "cell for {key}, attach this file again with the right one",
                    own=show(labels[path]),
                    usual=show(usual),
                    key=key.word,
                )
                yield Finding.note(path, warning, characters[path].book.label(cells[path]))
