"""Lists what a sheet hides of its own, for when the very file is sent and nothing is taken out of it."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.record import bookkeeping_tabs
from xlrules.formula.address import area_of
from xlrules.layout.format import input_areas
from xlrules.locale import Message, tr
from xlrules.rules.values import show
from xlrules.template.handout.disclosure import content_of, in_full
from xlrules.template.handout.secrets import hidden_names_in, secrets_among
from xlrules.workbook.read.sight import Sight
from xlrules.workbook.scrub.links import Link
from xlrules.workbook.transplant.overlays import Drawing, overlays_of


class Concealed(NamedTuple):
    """One hidden thing. Its key tells it in another copy of the sheet, where rows may have moved."""

    key: tuple[str, ...]
    account: Message


def _tabs(character: Character) -> Iterator[Concealed]:
    book, format, master = character.book, character.format, character.master
    ours = {book.areas[name].tab for name in (format.names if format else ()) if name in book.areas}
    given = {page.title for page in master.pages} if master else set()
    for tab in sorted(book.index.hidden - ours - bookkeeping_tabs(book)):
        if (title := book.tabs[tab].title) not in given:
            yield Concealed(("tab", title), tr("the tab {tab}", tab=show(title)))


def _cells(character: Character, sight: Sight) -> Iterator[Concealed]:
    """What the boxes and lists hold is the character's, and so no secret from their player, even in a hidden row."""
    book, format = character.book, character.format
    inputs, ours = input_areas(book.areas, format).values(), bookkeeping_tabs(book)
    hidden = {cell for cell in sight.hidden_cells if cell[0] not in ours}
    for cell in sorted(secrets_among(book, format, hidden)):
        if not any(area.holds(cell) for area in inputs):
            key = "cell", book.tabs[cell[0]].title, str(book.formula(cell) or book.value(cell))
            yield Concealed(key, tr("{place}: {message}", place=book.label(cell), message=content_of(book, cell)))


def _overlays(character: Character, sight: Sight) -> Iterator[Concealed]:
    book, given = character.book, character.master.marks if character.master else ()
    for tab in range(len(book.tabs)):
        for overlay in (each for each in overlays_of(book, tab) if each.mark not in given):
            cell, key = (tab, *overlay.at), ("overlay", overlay.mark)
            if sight.hides(area_of(cell)):
                yield Concealed(key, tr("a comment, picture or link at {cell}", cell=book.label(cell)))
            elif isinstance(overlay.content, Drawing) and overlay.content.is_cropped:
                yield Concealed(key, tr("what is cropped off the picture at {cell}", cell=book.label(cell)))


def _names_and_links(character: Character) -> Iterator[Concealed]:
    book, given = character.book, character.master.names.values() if character.master else ()
    for key in sorted(hidden_names_in(book, character.format), key=str):
        if (text := book.names[key]) not in given:
            account = tr("{place}: {message}", place=key[1], message=in_full(f"={text}"))
            yield Concealed(("name", key[1], text), account)
    for file in (Link(book, number).file for number in range(1, len(book.links) + 1)):
        yield Concealed(("link", file), tr("cells of the linked file {file}", file=show(file)))


def concealed_in(character: Character) -> list[Concealed]:
    """Leaves out our own workings, and what a master gave the sheet, which the GM has agreed to share."""
    sight = Sight(character.book)
    return [*_tabs(character), *_cells(character, sight), *_overlays(character, sight), *_names_and_links(character)]
