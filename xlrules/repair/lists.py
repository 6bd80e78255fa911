"""Checks that each list and table takes in every row that was filled in for it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import partial

from xlrules.formula.address import LAST_ROW, Area, Cell
from xlrules.formula.copying import shifted
from xlrules.games import RULESET
from xlrules.layout.format import Format
from xlrules.locale import Message, tr, tr_count
from xlrules.locale.remedies import Repair
from xlrules.repair.flaws import Flaw
from xlrules.rules.loading import read_entry
from xlrules.rules.rulebook import Unreadable
from xlrules.rules.schema import OPEN, Field, TableSpec
from xlrules.rules.text import fold, is_quantity, starts_with_number
from xlrules.rules.values import Value, is_blank
from xlrules.template.stretching import last_possible_row, our_other_rows, stretch
from xlrules.workbook.read.book import Book

# Every row of a list has a dozen formulas, which the player's program must calculate.
MOST_ROWS = 2000
_LONGEST_GAP = 300


def _is_figure(value: Value) -> bool:
    return type(value) is float or value == OPEN or (isinstance(value, str) and is_quantity(value))


def _filled_rows(book: Book, column: Area) -> list[int]:
    """Lists the filled rows above and below a named column, from the top."""
    rows = book.tabs[column.tab].cells.rows_in(column.left)
    return rows[: bisect_left(rows, column.top)] + rows[bisect_right(rows, column.bottom) :]


def _outside_table(book: Book, spec: TableSpec, heading: str | None, top: int, bottom: int) -> list[int]:
    """Finds the rows above and below a table that were meant for it.

    A row that touches the table needs only a figure to be one of its rows. Any other must be whole.
    """
    columns = [book.areas[field.name] for field in spec.columns]
    found: list[int] = []
    outside = _filled_rows(book, columns[0])
    # Its title, its note and its heading stand right above it.
    headings = (row for row in outside if row < top and book.value((columns[0].tab, row, columns[0].left)) == heading)
    start = max(headings, default=0)
    above, below = [row for row in outside if start < row < top], [row for row in outside if row > bottom]
    for edge, rows in ((top, sorted(above, reverse=True)), (bottom, sorted(below))):
        for row in rows:
            cells = [(field, book.value((c.tab, row, c.left))) for field, c in zip(spec.columns, columns, strict=True)]
            if any(field.numeric and _is_figure(value) for field, value in cells) and not is_blank(cells[0][1]):
                is_whole = not any(isinstance(read_entry(*cell), Unreadable) for cell in cells)
                if is_whole or abs(row - edge) == 1:
                    found.append(edge := row)
    return found


def _header_row(book: Book, format: Format, group: str) -> int:
    """Finds the header of a list that has spans. A cut and paste of the whole list takes it away from their top."""
    span, column = next(iter(format.lists[group].spans.items()))
    tab, top, left = book.areas[column].first
    rows = (row for row in _filled_rows(book, book.areas[column]) if row < top)
    headers = (row for row in rows if book.value((tab, row, left)) == format.label_over(column))
    return max(headers, default=book.areas[span].top)


def _filled_outside(book: Book, format: Format, group: str) -> list[Cell]:
    columns = [book.areas[name] for name in format.lists[group].watched]
    return [(column.tab, row, column.left) for column in columns for row in _filled_rows(book, column)]


def _is_spanned(format: Format, group: str) -> bool:
    """Whether the sheet itself counts whatever stands under the list as a problem."""
    return group in format.lists and bool(format.lists[group].spans)


def _outside_spanned(book: Book, format: Format, group: str) -> list[int]:
    header = _header_row(book, format, group)
    rows = {row for _, row, _ in _filled_outside(book, format, group) if row > header}
    return sorted(rows - our_other_rows(book.index, format, group)) if rows else []


def _outside_list(book: Book, format: Format, group: str) -> list[int]:
    """Finds the rows with an entry between a list and our next rows, above it and below."""
    area, ours = book.areas[format.lists[group].watched[0]], our_other_rows(book.index, format, group)
    start = max((row for row in ours if row < area.top), default=0)
    end = min((row for row in ours if row > area.bottom), default=LAST_ROW + 1)

    def is_entry(cell: Cell) -> bool:
        value, is_last_list = book.value(cell), end > LAST_ROW
        # Below the last list of a tab there may be notes, and below any list a total.
        is_figure = _is_figure(value) or (not is_last_list and starts_with_number(str(value)))
        return is_figure and ":" not in (book.formula(cell) or "")

    return [cell[1] for cell in _filled_outside(book, format, group) if start < cell[1] < end and is_entry(cell)]


def folded_names(book: Book, columns: Iterable[Field]) -> set[str]:
    """Gathers the folded names in these columns of a catalogue."""
    values = (book.value(cell) for column in columns for cell in book.areas[column.name].cells())
    return {fold(value) for value in values if isinstance(value, str)}


def _is_item(book: Book, format: Format, group: str, row: int) -> bool:
    """Whether a row outside the list has a figure or a known name, and so is more than a note."""
    name, *others = (book.value((book.areas[each].tab, row, book.areas[each].left)) for each in format.inputs_of(group))
    columns = [field for table in format.lists[group].catalogues for field in RULESET.tables[table].columns[:2]]
    return any(map(_is_figure, others)) or fold(str(name)) in folded_names(book, columns)


def _above_the_header(book: Book, format: Format, group: str) -> Iterator[Flaw]:
    items, header = book.areas[format.lists[group].watched[0]], _header_row(book, format, group)
    for row in _filled_rows(book, items):
        cell = (items.tab, row, items.left)
        if 1 < row < header and book.formula(cell) is None and _is_item(book, format, group, row):
            problem = tr("this row is above the list's header, and not counted")
            yield Flaw(book.label(cell), problem, tr("move it to the list"))


def _within_reach(rows: list[int], bottom: int, last: int) -> list[int]:
    """Picks the rows that a list can grow to without a long stretch of empty ones."""
    reached = [row for row in rows if row <= bottom]
    for row in rows[len(reached) :]:
        if row - max([bottom, *reached[-1:]]) > _LONGEST_GAP or row > last:
            break
        reached.append(row)
    return reached


def _own_cell(book: Book, format: Format, names: list[str], rows: range) -> Cell | None:
    """Finds a cell of the player's in these rows, such as a total, that the list would overwrite or count."""
    for row in rows:
        for name in names:
            named, area = format.names[name], book.areas[name]
            cell = (area.tab, row, area.left)
            formula = book.formula(cell)
            if named.is_input:
                if formula and (":" in formula or name in formula):
                    return cell
            elif named.formula and named.area.left not in format.tabs[named.area.tab].hidden_columns:
                # A row of the list that was copied down has the list's own formulas.
                copied = shifted(book.formula((area.tab, area.bottom, area.left)) or "", row - area.bottom, 0)
                if (formula or book.value(cell)) not in (None, copied):
                    return cell
    return None


def _outside(book: Book, format: Format, group: str, top: int, bottom: int) -> list[int]:
    if group in RULESET.tables:
        found = _outside_table(book, spec := RULESET.tables[group], format.label_over(spec.name), top, bottom)
    else:
        found = (_outside_spanned if _is_spanned(format, group) else _outside_list)(book, format, group)
    return sorted({row for row in found if not top <= row <= bottom})


def _not_counted(rows: list[int]) -> Message:
    if len(rows) == 1:
        return tr("this row is outside the list, and not counted")
    return tr("this row and {more} more are outside the list, and not counted", more=len(rows) - 1)


def _out_of_reach(rows: list[int], is_full: bool) -> tuple[Message, Message]:
    """Words the problem of rows that a list cannot grow to, and its remedy."""
    if is_full:
        problem = tr_count(
            "{count} row from here is not counted, since a list holds at most {most:,} rows",
            "{count} rows from here are not counted, since a list holds at most {most:,} rows",
            count=len(rows),
            most=MOST_ROWS,
        )
        return problem, tr("join equal rows by their quantity")
    problem = tr_count(
        "{count} row from here is not counted, being too far below the list",
        "{count} rows from here are not counted, being too far below the list",
        count=len(rows),
    )
    return problem, tr("move it up to the list; a note goes on another tab")


def _check_list(book: Book, format: Format, group: str) -> Iterator[Flaw]:
    names = format.groups[group]
    areas = [book.areas[name] for name in names]
    first = min(areas)
    if any(area.tab != first.tab for area in areas):
        yield Flaw(
            book.label(first.first), tr("part of this list was moved to another tab"), tr("move it back"), fatal=True
        )
        return
    top, bottom = min(area.top for area in areas), max(area.bottom for area in areas)
    outside = _outside(book, format, group, top, bottom)
    is_uneven = any((area.top, area.bottom) != (top, bottom) for area in areas)
    if not outside and not is_uneven:
        return
    reached = _within_reach(outside, bottom, min(top + MOST_ROWS - 1, last_possible_row(book, format, group, bottom)))

    def label(row: int) -> str:
        return book.label((first.tab, row, min(area.left for area in areas)))

    if own := _own_cell(book, format, names, range(bottom + 1, max([bottom, *reached]) + 1)):
        problem = tr("this is below the list, in a row that the sheet takes for one of the list's")
        yield Flaw(book.label(own), problem, tr("move that row's cells to the right of the list, or to another tab"))
    elif _is_spanned(format, group) and reached and not any(_is_item(book, format, group, row) for row in reached):
        problem = tr("the sheet takes this for a row of the list that it cannot count")
        remedy = tr("move a note to the right of the list; give an item its weight, and {remedy}", remedy=Repair())
        yield Flaw(label(reached[0]), problem, remedy)
    elif reached or is_uneven:
        mend = partial(stretch, format, group, min([top, *reached]), max([bottom, *reached]))
        problem = _not_counted(reached) if reached else tr("this list's columns differ in length")
        yield Flaw(label(reached[0] if reached else bottom), problem, tr("extended the list"), mend)
    if too_far := outside[len(reached) :]:
        is_full = too_far[0] - top >= MOST_ROWS and len(reached) + bottom - top + 1 >= MOST_ROWS
        yield Flaw(label(too_far[0]), *_out_of_reach(too_far, is_full))


def short_lists(book: Book, format: Format, only_rules: bool = False) -> Iterator[Flaw]:
    """Finds the lists that leave rows out. With `only_rules` it looks at the tables of the rules alone."""
    for group in format.groups:
        if group in RULESET.tables or not only_rules:
            yield from _check_list(book, format, group)
            if _is_spanned(format, group):
                yield from _above_the_header(book, format, group)
