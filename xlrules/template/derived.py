"""Takes the master back out of a sheet that was made from it, for another copy of that sheet that missed it."""

from collections import Counter
from collections.abc import Iterator

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.record import RECORD_NAME
from xlrules.formula.address import Cell, area_of
from xlrules.template.master import Master
from xlrules.template.ownership import Ownership, rule_areas
from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import delete_unused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.cells import empty_cells
from xlrules.workbook.scrub.overlays import HYPERLINKS, remove_comments, remove_drawings, remove_rules
from xlrules.workbook.transplant.comments import Comment
from xlrules.workbook.transplant.overlays import Drawing, Hyperlink, overlays_of
from xlrules.workbook.transplant.tabs import arrange_tabs


def _given_cells(ownership: Ownership) -> Iterator[tuple[Cell, Cell]]:
    """Yields each of the master's cells, and its place in the sheet."""
    for tab in ownership.from_former.tabs:
        for at in ownership.former.pages[tab].filled:
            if place := ownership.from_former.find((tab, *at)):
                yield (tab, *at), place


def _restore_cells(editor: Editor, sheet: Character, ownership: Ownership) -> None:
    """Empties the player's cells, and puts back what they typed over. The rules stay as the sheet has them."""
    rules, tabs = rule_areas(sheet), ownership.from_former.tabs.values()
    own = {cell for tab in tabs for cell in ownership.players_on(tab) if not any(area.holds(cell) for area in rules)}
    empty_cells(editor, own)
    for cell, place in _given_cells(ownership):
        page = ownership.former.pages[cell[0]]
        if place not in own and (sheet.book.is_filled(place) or any(area.holds(place) for area in rules)):
            continue
        if cell[1:] in page.formulas:
            editor.set_formula(place, ownership.from_former.formula(cell), array=cell[1:] in page.arrays)
        else:
            editor.set_value(place, page.constants[cell[1:]])


def _remove_own_overlays(editor: Editor, tab: int, given: Counter[str]) -> None:
    overlays, are_own = overlays_of(editor.book, tab), []
    for overlay in overlays:
        given[overlay.mark] -= 1
        are_own.append(given[overlay.mark] < 0)

    def under(kind: type) -> set[object]:
        own = (each for each, is_own in zip(overlays, are_own, strict=True) if is_own)
        return {area_of((tab, *each.at)) for each in own if isinstance(each.content, kind)}

    drawings = [is_own for each, is_own in zip(overlays, are_own, strict=True) if isinstance(each.content, Drawing)]
    remove_drawings(
        editor, tab, lambda root: [each for each, own in zip(xml.children(root, "{*}*"), drawings, strict=True) if own]
    )
    remove_comments(editor, tab, under(Comment).__contains__)
    remove_rules(editor, tab, under(Hyperlink).__contains__, HYPERLINKS)


def master_within(sheet: Character) -> Master:
    """Gives a sheet without all that is its player's. It must have the record of a master."""
    assert sheet.master
    ownership, editor, given = Ownership(sheet), Editor(sheet.book), Counter(sheet.master.marks)
    tabs = sorted(ownership.from_former.tabs.values())
    _restore_cells(editor, sheet, ownership)
    for tab in (tab for tab in tabs if sheet.book.tabs[tab].part):
        _remove_own_overlays(editor, tab, given)
    names = {RECORD_NAME, *(name for _, name in sheet.master.names)}
    editor = Editor(Book(editor.to_bytes()))
    editor.undefine(lambda scope, name: name not in names)
    delete_unused(editor.package, arrange_tabs(editor, [*tabs, sheet.book.areas[RECORD_NAME].tab]))
    data = editor.to_bytes()
    return Master(open_character(data), data)
