"""Tells whose the cells outside the boxes are, in a master that is somebody's character."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from xlrules.character.character import Character, without_master
from xlrules.character.opening import open_character
from xlrules.character.own_form import OwnForm
from xlrules.character.own_weight import is_typed
from xlrules.character.record import read_record
from xlrules.formula.address import Cell
from xlrules.games.keys import WEIGHT
from xlrules.layout.format import input_areas
from xlrules.locale import Message, first_few, tr
from xlrules.template.handout.disclosure import content_of
from xlrules.template.ownership import Ownership
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

_LISTED = 12
_ENDS_IN_A_FIGURE = re.compile(r"[+-][\d.]+$")


class Inherited(NamedTuple):
    """What a sheet still has as an earlier master gave it, and so is not its character's own."""

    # The marks of its pictures, comments and links.
    marks: Sequence[str] = ()
    # The addresses of its cells, which stay the same when other tabs are taken out.
    cells: Set[str] = frozenset()

    @classmethod
    def of(cls, book: Book) -> "Inherited":
        if (master := read_record(book).master) is None:
            return cls()
        ownership = Ownership(open_character(book.data))
        filled = ((tab, *at) for tab, page in enumerate(ownership.sheet.pages) for at in page.filled)
        return cls(master.marks, {book.label(cell) for cell in filled if not ownership.is_players(cell)})


def _of_unknown_owner(emptied: Character) -> list[Cell]:
    """Finds the typed cells on the inputs' tabs that are in no box or list, and that our format does not have."""
    book, ownership = emptied.book, Ownership(without_master(emptied))
    tabs = {area.tab for area in ownership.inputs.values()}
    return sorted(cell for tab in tabs for cell in ownership.players_on(tab) if is_typed(book, cell))


def _entries(emptied: Character, unknown: list[Cell]) -> list[Cell]:
    """Picks the cells of a home-made form that may be what its character filled in, or added to their weight."""
    book = emptied.book
    form = OwnForm(book, input_areas(book.areas, emptied.format).values())
    total = [book.areas[WEIGHT.name].first] if WEIGHT.name in book.areas else []
    raised = [cell for cell in total if _ENDS_IN_A_FIGURE.search(book.formula(cell) or "")]
    return [*raised, *(cell for cell in unknown if not form.is_surely_a_label(cell))]


def unknown_owners(emptied: Character, inherited: Inherited) -> Iterator[Message]:
    """Yields a note on the cells beside the inputs that may be the GM's or the character's, and go as layout.

    A home-made form has boxes that nobody named, so one that may have entries in those is refused.
    """
    book, stamp = emptied.book, emptied.stamp
    cells = [cell for cell in _of_unknown_owner(emptied) if book.label(cell) not in inherited.cells]
    is_home_made = not (stamp and stamp.is_whole_sheet)
    if is_home_made and (entries := _entries(emptied, cells)):
        shown = [tr("{place}: {message}", place=book.label(cell), message=content_of(book, cell)) for cell in entries]
        problem = tr(
            "it is somebody's character, and any of these may be theirs and not the form's ({cells}): "
            'make a copy, clear what is personal, type "Master" as its name, and give that',
            cells=first_few(shown, _LISTED),
        )
        raise Refused(problem)
    if cells and not is_home_made:
        yield tr(
            "these cells are in no box or list, so players get them as part of the layout: {cells}",
            cells=first_few(list(map(book.label, cells)), _LISTED),
        )
