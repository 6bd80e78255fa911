"""Takes a character out of a master that is somebody's sheet, and leaves its layout and its rules."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.inputs import Inputs
from xlrules.character.opening import open_character
from xlrules.character.own_weight import gear_of
from xlrules.character.roles import is_named_as_master
from xlrules.character.unfilled import entries_of
from xlrules.formula.address import Area, Cell
from xlrules.formula.copying import relative
from xlrules.formula.tokens import tokens
from xlrules.layout.format import input_areas
from xlrules.locale import Message, first_few, tr
from xlrules.rules.values import show
from xlrules.template.handout.disclosure import Role
from xlrules.template.handout.owners import Inherited
from xlrules.template.ownership import Ownership
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.cells import empty_cells, forget_values
from xlrules.workbook.scrub.overlays import HYPERLINKS, remove_comments, remove_drawings, remove_rules
from xlrules.workbook.transplant.overlays import Drawing, overlays_of

_LISTED = 12


def role_of(character: Character, path: Path) -> tuple[Role, Message]:
    """Tells whether a master is somebody's character, and words what follows from that."""
    if is_named_as_master(character, path) or not (character.name or entries_of(character)):
        return Role.MASTER, tr("taken for nobody's character: new sheets start with what its boxes hold")
    whose = tr("the character {name}", name=show(character.name)) if character.name else tr("somebody's character")
    return Role.CHARACTER, tr(
        "taken for {whose}: what its boxes and lists hold goes to nobody, nor do the pictures beside them. If those "
        'are for everyone, type "Master" as its name',
        whose=whose,
    )


def _is_layout(character: Character, name: str, cell: Cell) -> bool:
    """Whether an input holds a formula that is part of a sheet which the GM designed, such as a total."""
    stamp, format = character.stamp, character.format
    is_our_box = stamp and stamp.is_whole_sheet and format and name in format.names
    found = tokens(relative(character.book.formula(cell) or "", *cell[1:]))
    return not is_our_box and any(token.kind in ("reference", "name", "table") for token in found)


def _typed_in(character: Character, inputs: dict[str, Area]) -> Iterator[Cell]:
    for name, area in inputs.items():
        tab = character.book.tabs[area.tab]
        filled = ((area.tab, *at) for at in tab.values.keys() | tab.cells.formulas.keys())
        for cell in filter(area.holds, filled):
            if not _is_layout(character, name, cell):
                yield cell
                if block := tab.cells.blocks.get(cell[1:]):
                    yield from block.area._replace(tab=area.tab).cells()


def _beside_lists(character: Character) -> Iterator[Cell]:
    """Finds what was typed in columns of somebody's own, in the rows of our lists that are in use."""
    ownership = Ownership(character)
    for each in Inputs(character).lists.values():
        tab, rows = each.item_column.tab, {row.number for row in each.rows}
        cells = ((tab, *at) for at in ownership.sheet.pages[tab].constants if at[0] in rows)
        yield from filter(ownership.is_players, cells)


def _is_a_figure_over(formula: str | None, ours: str) -> bool:
    """Whether a result was typed over with a figure, such as =5-1, or had one added to it, as for a magic ring."""
    added = (formula or "").replace(ours, "", 1)
    return all(token.kind in ("number", "sign", "space") for token in tokens(added))


def _figures_over_results(character: Character, inherited: Inherited) -> Iterator[tuple[Cell, str]]:
    """Finds the results on which the character has a figure of their own, each with our formula for it."""
    book, format = character.book, character.format
    if format is None or not format.names.keys() <= book.areas.keys():
        return
    for name in format.formulas:
        for at, ours in format.formulas_at(name, book.areas).items():
            cell = book.areas[name].tab, *at
            is_changed = book.is_filled(cell) and book.formula(cell) != ours and book.label(cell) not in inherited.cells
            if is_changed and _is_a_figure_over(book.formula(cell), ours):
                yield cell, ours


def _remove_pictures(editor: Editor, tab: int, given: Sequence[str]) -> None:
    """Removes a tab's pictures, since any may be the portrait, but for those that came from an earlier master."""
    marks = [each.mark for each in overlays_of(editor.book, tab) if isinstance(each.content, Drawing)]

    def pictures(root: Element) -> list[Element]:
        anchors = zip(xml.children(root, "{*}*"), marks, strict=True)
        return [anchor for anchor, mark in anchors if mark not in given and anchor.find(".//{*}pic") is not None]

    remove_drawings(editor, tab, pictures)


def _forget_shown_values(editor: Editor) -> None:
    """Empties the text that a shape remembers of the cell which it shows."""
    package = editor.package
    for part in (part for part in package.parts if "/drawings/" in part and part.endswith(".xml")):
        root = package.tree(part)
        if texts := root.findall(".//{*}fld[@type='TxLink']/{*}t"):
            for text in texts:
                text.text = ""
            package.write(part, xml.serialise(root))


def _without_saved_values(book: Book) -> Book:
    """Forgets every result, since one that cannot be calculated again would keep what the character made it."""
    editor = Editor(book)
    for number, tab in enumerate(book.tabs):
        filled = (cell[1:] for block in tab.cells.blocks.values() for cell in block.area.cells())
        forget_values(editor, [(number, *at) for at in {*tab.cells.formulas, *filled}])
    return Book(editor.to_bytes())


def without_character(book: Book, inherited: Inherited) -> tuple[Book, list[Message]]:
    """Empties a sheet's inputs and all that tells of them, and gives a note on any result that it puts back."""
    character, editor = open_character(book.data), Editor(book)
    inputs = input_areas(book.areas, character.format)
    tabs = {area.tab for area in inputs.values()}
    given = {(tab, *each.at) for tab in tabs for each in overlays_of(book, tab) if each.mark in inherited.marks}

    def is_personal(area: Area) -> bool:
        return area.first not in given and any(each.holds(area.first) for each in inputs.values())

    empty_cells(editor, {*_typed_in(character, inputs), *_beside_lists(character), *gear_of(book)})
    results = dict(_figures_over_results(character, inherited))
    for cell, formula in results.items():
        editor.set_formula(cell, formula)
    for tab in tabs:
        remove_comments(editor, tab, is_personal)
        remove_rules(editor, tab, is_personal, HYPERLINKS)
        _remove_pictures(editor, tab, inherited.marks)
    _forget_shown_values(editor)
    note = tr(
        "the figures in {cells} are taken for that character's own, so the sheets get the usual formula there",
        cells=first_few(list(map(book.label, results)), _LISTED),
    )
    return _without_saved_values(Book(editor.to_bytes())), [note] if results else []
