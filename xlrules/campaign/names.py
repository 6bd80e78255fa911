"""Checks that a sheet's defined names are all there, and that its lists take in every row."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial

from xlrules.campaign.findings import Finding
from xlrules.campaign.locate import misplaced, tab_of
from xlrules.formula.address import Area, Cell, area_of, shifted
from xlrules.formula.lambdas import HELPERS, lambda_names
from xlrules.rules.schema import TABLES
from xlrules.rules.values import is_blank
from xlrules.sheets import inventory
from xlrules.sheets.plan import Plan
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor


def _define(name: str, area: Area, editor: Editor) -> None:
    editor.define_area(name, area)


def _recreate(plan: Plan, name: str, area: Area, editor: Editor) -> None:
    """With the look of a surviving cell of its kind, so that an input has its box."""
    styles = {n: plan.pages[named.area.tab].cells.get(named.area.first[1:]) for n, named in plan.names.items()}
    wanted = "input" if plan.names[name].is_input else "result"
    twins = (other for other, content in styles.items() if content and content.style == wanted)
    if twin := next(filter(editor.book.areas.__contains__, twins), None):
        editor.copy_style(editor.book.areas[twin].first, area.first)
    editor.set_value((area.tab, area.top, area.left - 1), plan.names[name].label)
    editor.define_area(name, area)


def _define_lambda(name: str, lang: str, editor: Editor) -> None:
    editor.define(name, *lambda_names(lang)[name])


@cache
def _lambdas_needed(plan: Plan) -> list[str]:
    return sorted(set(HELPERS).union(*map(plan.lambdas_called, plan.formulas)))


def lost_names(book: Book, plan: Plan, new_rules: bool = False) -> list[Finding]:
    """`new_rules` says that the rules are about to be written again, so a deleted setting is no loss."""
    findings = [
        Finding("", f"the function {name} is lost", "put it back", partial(_define_lambda, name, plan.lang))
        for name in (_lambdas_needed(plan) if plan.edition == "lambda" else ())
        if (None, name.lower()) not in book.names
    ]
    wrong = misplaced(book, plan)
    new_cells: Counter[int] = Counter()
    for name, area in wrong.items():
        if area := area or _span(book, name, wrong):
            harm = "was cut and pasted into another box" if name in book.areas else "is lost or broken"
            mend = partial(_define, name, area)
            findings.append(Finding(book.label(area.first), f"the name {name} {harm}", "put it back", mend))
        else:
            findings.append(_deleted(book, plan, name, new_rules, new_cells))
    # Nothing can be mended once one of them is fatal, so the rest would only mislead.
    return [finding for finding in findings if finding.fatal][:1] or findings


def _deleted(book: Book, plan: Plan, name: str, new_rules: bool, new_cells: Counter[int]) -> Finding:
    """A single input or formula gets a new cell at the foot of its tab. `new_cells` counts those."""
    named = plan.names[name]
    page = plan.pages[named.area.tab]
    tab = tab_of(book, plan, page)
    if tab is None or named.area.size > 1:
        what = f"the tab {page.title}" if tab is None else f"the column of {name} on {book.tabs[tab].title}"
        return Finding("", f"{what} is gone", "restore an earlier copy, or fill in a new sheet", fatal=True)
    cells = book.tabs[tab]
    if not (named.formula or named.is_input or (new_rules and name.startswith("rule_"))):
        problem = f"the row of {name} on {cells.title} was deleted, and table rows with it"
        return Finding("", problem, "restore the rules with xlrules recalc --rules MASTER", fatal=True)
    new_cells[tab] += 1
    # Clear of the box for notes and of the rows watched below a list, which may both be empty.
    foot = max(*cells.values, *cells.cells.formulas, *page.cells)[0] + max(cell.rows for cell in page.cells.values())
    foot = max([foot, *(area.bottom for other, area in book.areas.items() if other in plan.names and area.tab == tab)])
    area = area_of((tab, foot + 1 + new_cells[tab], 2))
    remedy = f"made a new one at {book.label(area.first)}" + ", to be filled in again" * named.is_input
    return Finding("", f"the cell of {name} on {cells.title} was deleted", remedy, partial(_recreate, plan, name, area))


def _span(book: Book, name: str, found: dict[str, Area | None]) -> Area | None:
    column = inventory.SPANS.get(name, "")
    area = book.areas.get(column) or found.get(column)
    return area._replace(top=max(1, area.top - 1), bottom=area.bottom + inventory.WATCHED_ROWS) if area else None


def _rows_outside(book: Book, group: str, top: int, bottom: int) -> list[int]:
    """The rows that were filled in above or below a list."""
    if group in TABLES:
        key, row = book.areas[TABLES[group].columns[0].name], bottom
        while not is_blank(book.value((key.tab, row + 1, key.left))):
            row += 1
        return list(range(bottom + 1, row + 1))
    spans = [book.areas[span] for span in inventory.SPANS] if group == "inventory" else []
    return sorted(
        row
        for span in spans
        for (row, column), value in book.tabs[span.tab].values.items()
        if column == span.left and span.top < row <= span.bottom and not top <= row <= bottom and value is not None
    )


def _own_cell(book: Book, plan: Plan, names: list[str], rows: range) -> Cell | None:
    """Something of the player's, such as a total, that the list's formulas would overwrite in these rows."""
    planned = ((name, plan.names[name].area) for name in names if plan.names[name].formula)
    visible = [book.areas[name] for name, area in planned if area.left not in plan.pages[area.tab].hidden_columns]
    for row in rows:
        for area in visible:
            cell, last = (area.tab, row, area.left), (area.tab, area.bottom, area.left)
            # A row of the list that was copied down has the list's own formulas.
            copied = shifted(book.formula(last) or "", row - area.bottom, 0)
            if (book.formula(cell) or book.value(cell)) not in (None, copied):
                return cell
    return None


def _stretch(names: list[str], top: int, bottom: int, editor: Editor) -> None:
    for name in names:
        stretch(editor, name, top, bottom)


def stretch(editor: Editor, name: str, top: int, bottom: int) -> None:
    """Makes a list's column span these rows, and gives the new ones its look."""
    old = editor.book.areas[name]
    editor.define_area(name, old._replace(top=top, bottom=bottom))
    for row in (*range(top, old.top), *range(old.bottom + 1, bottom + 1)):
        for column in range(old.left, old.right + 1):
            editor.copy_style((old.tab, old.bottom, column), (old.tab, row, column))


def groups(plan: Plan) -> dict[str, list[str]]:
    members = defaultdict(list)
    for name, named in plan.names.items():
        if named.group:
            members[named.group].append(name)
    return members


def short_lists(book: Book, plan: Plan, only_rules: bool = False) -> Iterator[Finding]:
    for group, names in groups(plan).items():
        if only_rules and group not in TABLES:
            continue
        areas = [book.areas[name] for name in names]
        first = min(areas)
        if any(area.tab != first.tab for area in areas):
            yield Finding(
                book.label(first.first), "part of this list was moved to another tab", "move it back", fatal=True
            )
            continue
        top, bottom = min(area.top for area in areas), max(area.bottom for area in areas)
        outside = _rows_outside(book, group, top, bottom)
        if own := _own_cell(book, plan, names, range(bottom + 1, max([bottom, *outside]) + 1)):
            problem = "this is below the list, in a row that the sheet takes for one of the list's"
            yield Finding(book.label(own), problem, "move that row's cells to the right of the list, or to another tab")
            continue
        if outside or any((area.top, area.bottom) != (top, bottom) for area in areas):
            problem = (
                "this row is outside its list, and not counted"
                if outside
                else "the columns of this list differ in length"
            )
            cell = (first.tab, outside[0] if outside else bottom, min(area.left for area in areas))
            mend = partial(_stretch, names, min([top, *outside]), max([bottom, *outside]))
            yield Finding(book.label(cell), problem, "extended the list", mend)
