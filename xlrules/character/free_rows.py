"""Chooses the row of a list that a new thing goes in, and the formulas that such a row needs."""

from collections import Counter
from collections.abc import Collection

from xlrules.calc.compile.copies import relative_form
from xlrules.character.inputs import InputList
from xlrules.character.own_weight import areas_read, covered_in, is_typed
from xlrules.formula.address import Area, Cell
from xlrules.formula.copying import shifted
from xlrules.locale import tr
from xlrules.locale.remedies import Repair
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.comments import comments_of

# A home-made total may add up a whole column.
_LONGEST_LIST = 2000


def model_of(book: Book, column: Area) -> Cell | None:
    """Finds a cell with the formula by which a column is worked out from each row. A typed column has none."""
    rows = (row for row in book.tabs[column.tab].cells.rows_in(column.left) if column.top <= row <= column.bottom)
    cells = [(column.tab, row, column.left) for row in rows]
    forms = {
        cell: relative_form(book.formula(cell) or "", *cell[1:])
        for cell in cells
        if any(area.tab == cell[0] and area.top <= cell[1] <= area.bottom for area in areas_read(book, cell))
    }
    for form, copies in Counter(forms.values()).most_common(1):
        if copies >= sum(is_typed(book, cell) for cell in cells):
            return next(cell for cell in forms if forms[cell] == form)
    return None


def formulas_lacking(book: Book, rows: InputList, row: int) -> dict[str, str]:
    """Gives the formulas for the empty cells of a row that others have, by column. An inserted row has none."""
    lacking = {}
    for name, column in list(rows.columns.items())[1:]:
        model = None if book.is_filled(rows.cell(name, row)) else model_of(book, column)
        # An array formula would mean something else as a plain one.
        if model and model[1:] not in book.tabs[column.tab].cells.blocks:
            lacking[name] = shifted(book.formula(model) or "", row - model[1], 0)
    return lacking


def free_rows(book: Book, rows: InputList, used: Collection[int], typed_in: Collection[str]) -> list[int]:
    """Lists the rows that have room in these columns, the best first.

    Those after the last in use come first, so that the player's gaps and groups stay. One with a comment comes last,
    since that was about the thing which stood there.
    """
    tab, last_used = rows.item_column.tab, max(used, default=0)
    covered, columns = covered_in(book, tab), {area.left for area in rows.columns.values()}
    commented = {each.at[0] for each in comments_of(book.package, book.tabs[tab].part) if each.at[1] in columns}

    def has_room(cell: Cell) -> bool:
        is_worked_out = book.formula(cell) is not None and not is_typed(book, cell)
        return not is_worked_out and not any(area.holds(cell) for area in covered)

    unused = (row for row in rows.row_numbers[:_LONGEST_LIST] if row not in used)
    free = (row for row in unused if all(has_room(rows.cell(column, row)) for column in typed_in))
    return sorted(free, key=lambda row: (row in commented, row < last_used))


def no_free_row(book: Book, rows: InputList, is_ours: bool) -> Refused:
    column = rows.item_column
    if is_ours:
        problem = tr("this list has no free row: clear one, or insert some and {remedy}", remedy=Repair())
    else:
        problem = tr(
            "this list has no free row: clear one, or insert some in the middle of it, between rows {first} and "
            "{last}, since its total adds up only those",
            first=column.top,
            last=column.bottom,
        )
    return Refused(problem, book.label(column.last))
