"""Checks the formulas that a GM wrote in the master, in a sheet that was made from it. They need no names."""

from collections.abc import Iterator
from functools import lru_cache, partial

from xlrules.character.blueprint import Blueprint, blueprint_of
from xlrules.formula.address import Cell, Position
from xlrules.formula.copying import shifted
from xlrules.layout.format import Format, input_areas
from xlrules.locale import tr
from xlrules.locale.remedies import UpdateToMaster
from xlrules.repair.flaws import Flaw
from xlrules.repair.formulas import what_happened
from xlrules.template.alignment import Alignment, pair_tabs
from xlrules.workbook.patch.dynamic_arrays import set_dynamic_formulas
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book

_UPDATE = tr("to get it back, {remedy}", remedy=UpdateToMaster())


@lru_cache(maxsize=8)
def _own_formulas(blueprint: Blueprint, format: Format | None) -> list[dict[Position, str]]:
    """Gathers, by tab, the GM's own formulas that a sheet must keep.

    Ours are checked by name, and those in an input or among the rules may be typed over.
    """
    others = list(input_areas(blueprint.areas, format).values())
    others += [named.area for named in format.names.values() if named.formula or named.is_rule] if format else []
    skipped = {cell for area in others for cell in area.cells()}
    return [
        {at: formula for at, formula in page.formulas.items() if (number, *at) not in skipped}
        for number, page in enumerate(blueprint.pages)
    ]


def _put_back(cell: Cell, formula: str, array: str | None, editor: Editor) -> None:
    if array == "spill":
        set_dynamic_formulas(editor, {cell: formula})
    else:
        editor.set_formula(cell, formula, array=array is not None)


def _is_as_handed_out(book: Book, blueprint: Blueprint, formulas: list[dict[Position, str]]) -> bool:
    titles = [page.title.lower() for page in blueprint.pages]
    return all(
        not own
        or (title in book.tab_numbers and own.items() <= book.tabs[book.tab_numbers[title]].cells.formulas.items())
        for title, own in zip(titles, formulas, strict=True)
    )


def _is_in_a_list(formulas: dict[Position, str], at: Position) -> bool:
    """Whether a formula is copied to the row above it or below."""
    return any(formulas.get((at[0] + by, at[1])) == shifted(formulas[at], by, 0) for by in (-1, 1))


def wrong_master_formulas(book: Book, format: Format | None, blueprint: Blueprint | None) -> Iterator[Flaw]:
    if blueprint is None or _is_as_handed_out(book, blueprint, formulas := _own_formulas(blueprint, format)):
        return
    sheet = blueprint_of(book)
    alignment = Alignment(blueprint, sheet, pair_tabs(blueprint, sheet), input_areas(blueprint.areas, format).values())
    for tab, (page, own) in enumerate(zip(blueprint.pages, formulas, strict=True)):
        if own and tab not in alignment.tabs:
            yield Flaw("", tr("the tab {tab} is gone", tab=page.title), _UPDATE)
            continue
        for at in sorted(own):
            # Once rows or columns have moved, what each reference should now be is not certain.
            if alignment.is_kept((tab, *at), to_the_letter=alignment.is_unchanged):
                continue
            if place := alignment.find((tab, *at)):
                expected = alignment.formula((tab, *at))
                problem, remedy = what_happened(book, place, expected, is_list=False)
                yield Flaw(book.label(place), problem, remedy, partial(_put_back, place, expected, page.arrays.get(at)))
            elif not _is_in_a_list(own, at):  # a list's row may go
                problem = tr("a row or column of {tab} with a formula of the master's was deleted", tab=page.title)
                yield Flaw("", problem, _UPDATE)
