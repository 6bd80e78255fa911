"""Merges the GM's copy of a sheet into the returned one, which by now is on the same template."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.opening import after_patch
from xlrules.character.state import SheetState, state_of
from xlrules.locale import Message
from xlrules.merge.additions import players_additions, with_additions
from xlrules.merge.beginning import Beginning
from xlrules.merge.boxes import merge_boxes
from xlrules.merge.cells import CellMerge, players_changes
from xlrules.merge.comparison import Comparison
from xlrules.merge.divergence import Divergence, Referee, Sides, Verdict
from xlrules.merge.items import merge_lists
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book


class GmsCopy(NamedTuple):
    state: SheetState
    # None if the file was overwritten, and the backups no longer have it.
    sheet: Character | None


@dataclass(frozen=True)
class Merged:
    """The returned copy with the GM's changes in it. It is not to be written while any divergence has no verdict."""

    sheet: Character
    divergences: Sequence[Divergence]
    # The tabs, pictures, comments and links that the player added, and those that it got from the GM's copy.
    added: Sequence[Message] = ()
    carried: Sequence[Message] = ()
    notes: Sequence[Message] = ()


def _realigned(gm: Character | None, returned: Character, name: str) -> str | None:
    if gm is None or name not in gm.book.areas or gm.book.formula(cell := gm.book.areas[name].first) is None:
        return None
    return "=" + Comparison(gm.book, returned.book).forwards.formula(cell)


def _book_of(data: bytes, before: Book) -> Book:
    return before if data is before.data else Book(data)


def merge_copies(
    beginning: Beginning,
    began: Book | None,
    gm: GmsCopy,
    returned: Character,
    ask: Callable[[Divergence], Verdict | None],
) -> Merged:
    """`began` is the whole sheet as both copies began, if that is still kept."""
    referee, editor = Referee(ask), Editor(returned.book)
    states = Sides(beginning.version.state if beginning.version else SheetState(), gm.state, state_of(returned))
    merge_boxes(editor, returned, states, beginning, referee, partial(_realigned, gm.sheet, returned))
    merge_lists(editor, returned, states, beginning, referee)
    sheet = after_patch(returned, _book_of(editor.to_bytes(), returned.book))
    carried, notes = list[Message](), list[Message]()
    if gm.sheet and (began is None or began.data != gm.sheet.book.data):
        cells = CellMerge(began, gm.sheet, sheet, referee)
        book, carried = with_additions(began, gm.sheet.book, _book_of(cells.run(), sheet.book), cells.beside_its_item)
        sheet, notes = after_patch(sheet, book), cells.notes
    settled = {each.key for each in referee.divergences}
    own = [each for each in players_changes(began, returned) if each.key not in settled] if began else []
    added = players_additions(began, returned.book) if began else []
    return Merged(sheet, [*referee.divergences, *own], added, carried, notes)
