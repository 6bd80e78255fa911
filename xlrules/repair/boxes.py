"""Finds figures that stand among a sheet's boxes as if they were in one."""

from collections.abc import Iterator

from xlrules.formula.address import Cell, area_of
from xlrules.games import RULESET
from xlrules.layout.format import Format
from xlrules.locale import tr
from xlrules.repair.flaws import Flaw
from xlrules.repair.lists import folded_names
from xlrules.repair.locate import is_as_drawn
from xlrules.rules.arguments import Name, Number
from xlrules.rules.text import fold, starts_with_number
from xlrules.rules.values import show
from xlrules.workbook.read.book import Book

_MOST_INSERTED = 10


def _inserted_above(book: Book, format: Format, name: str, ours: set[Cell]) -> list[Cell]:
    """Finds the cells between a box and the label or the box that was drawn right above it."""
    tab, top, left = book.areas[name].first
    (drawn_tab, drawn_top, drawn_left), label = format.areas[name].first, format.label_over(name)
    if label or area_of((drawn_tab, drawn_top - 1, drawn_left)) in format.areas.values():
        cells = [(tab, row, left) for row in range(top - 1, max(0, top - _MOST_INSERTED), -1)]
        for count, cell in enumerate(cells):
            if cell in ours or (label and book.value(cell) == label):
                return cells[:count]
    return []


def stray_entries(book: Book, format: Format) -> Iterator[Flaw]:
    """Finds entries in rows that were inserted among the boxes. The sheet must have all its names."""
    if is_as_drawn(book.index, format):
        return
    ours = {book.areas[name].first for name in format.names}
    for name in format.single_cells:
        kind, box = format.names[name].kind, book.areas[name].first
        found = []
        if isinstance(kind, Number):
            cells = _inserted_above(book, format, name, ours)
            found = [cell for cell in cells if starts_with_number(str(book.value(cell)))]
        elif isinstance(kind, Name):  # as when a row is duplicated for a second mount
            cells = [*_inserted_above(book, format, name, ours), (box[0], box[1] + 1, box[2])]
            choices = folded_names(book, RULESET.tables[kind.table].columns[:1])
            found = [cell for cell in cells if fold(str(book.value(cell))) in choices]
        for cell in (cell for cell in found if cell not in ours):
            problem = tr(
                "{value} is in an inserted row, and not counted: only {box} is",
                value=show(book.value(cell)),
                box=book.label(box),
            )
            yield Flaw(book.label(cell), problem, tr("move it into a box or a list, or to the right of the page"))
