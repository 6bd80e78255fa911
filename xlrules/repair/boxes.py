"""Finds figures that stand among a sheet's boxes as if they were in one."""

from collections.abc import Iterator

from xlrules.formula.address import Cell
from xlrules.games import RULESET
from xlrules.layout.plan import Plan
from xlrules.repair.findings import Finding
from xlrules.repair.lists import names_in
from xlrules.repair.locate import is_as_drawn
from xlrules.rules.arguments import Name, Number
from xlrules.rules.text import fold, starts_with_number
from xlrules.rules.values import show
from xlrules.workbook.book import Book

_MOST_INSERTED = 10
_ATHLETICS = ("atletismo", "athletics")


def _inserted_above(book: Book, plan: Plan, name: str, ours: set[Cell]) -> list[Cell]:
    """The cells between a box and the label or the box that was drawn right above it."""
    tab, top, left = book.areas[name].first
    planned_tab, planned_top, planned_left = plan.areas[name].first
    above = plan.pages[planned_tab].cells.get((planned_top - 1, planned_left))
    cells = [(tab, row, left) for row in range(top - 1, max(0, top - _MOST_INSERTED), -1)] if above else []
    for count, cell in enumerate(cells):
        if cell in ours or (above and above.value and book.value(cell) == above.value):
            return cells[:count]
    return []


def _beside_boxes(book: Book, plan: Plan) -> Iterator[Finding]:
    ours = {book.areas[name].first for name in plan.names}
    for name in plan.single_cells:
        kind, box = plan.names[name].kind, book.areas[name].first
        found = []
        if isinstance(kind, Number):
            cells = _inserted_above(book, plan, name, ours)
            found = [cell for cell in cells if starts_with_number(str(book.value(cell)))]
        elif isinstance(kind, Name):  # as when a row is duplicated for a second mount
            cells = [*_inserted_above(book, plan, name, ours), (box[0], box[1] + 1, box[2])]
            choices = names_in(book, RULESET.tables[kind.table].columns[:1])
            found = [cell for cell in cells if fold(str(book.value(cell))) in choices]
        for cell in (cell for cell in found if cell not in ours):
            problem = f"{show(book.value(cell))} is in an inserted row, and not counted: only {book.label(box)} is"
            yield Finding(book.label(cell), problem, "move it into a box or a list, or to the right of the page")


def _athletics_sorted_away(book: Book) -> Iterator[Finding]:
    """Sombra's first skill is a box, which looks like a row of the list below it."""
    if "pc_athletics" not in book.areas:
        return
    tab, row, _ = book.areas["pc_athletics"].first
    names = book.areas["skill_name"]
    label = (tab, row, names.left)
    if not book.is_filled(label) or fold(str(book.value(label))).startswith(_ATHLETICS):
        return
    for cell in names.cells():
        if fold(str(book.value(cell))) in _ATHLETICS:
            problem = f"this row is always taken for {book.value(cell)}, which stands in {book.label(cell)}"
            yield Finding(book.label(label), problem, "swap what the two rows hold, by copying")


def stray_entries(book: Book, plan: Plan) -> Iterator[Finding]:
    """The sheet must have all its names."""
    if not is_as_drawn(book, plan):
        yield from _beside_boxes(book, plan)
    yield from _athletics_sorted_away(book)
