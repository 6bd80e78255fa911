"""Checks that a sheet's defined names are all there, and on their own cells."""

from collections import Counter
from functools import cache, partial

from xlrules.formula.address import Area, area_of
from xlrules.hosts.lambdas import HELPERS, lambda_names
from xlrules.layout import inventory
from xlrules.layout.plan import Plan
from xlrules.repair.findings import Finding
from xlrules.repair.locate import misplaced, tab_of
from xlrules.rules.values import show
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor


def _define(name: str, area: Area, editor: Editor) -> None:
    # A cut takes the box's look with it.
    for cell in area.cells() if name in editor.book.areas else ():
        editor.copy_style(editor.book.areas[name].first, cell)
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
            findings.append(_displaced(book, plan, name, area))
        else:
            findings.append(_deleted(book, plan, name, new_rules, new_cells))
    # Nothing can be mended once one of them is fatal, so the rest would only mislead.
    return [finding for finding in findings if finding.fatal][:1] or findings


def _displaced(book: Book, plan: Plan, name: str, area: Area) -> Finding:
    label, mend = book.label(area.first), partial(_define, name, area)
    if name not in book.areas:
        return Finding(label, f"the name {name} is lost or broken", "put it back", mend)
    stray = book.areas[name].first
    problem = f"this box was cut and pasted to {book.label(stray)}, so {name} reads that cell and not this one"
    remedy = "made the box count again"
    if book.is_filled(stray):
        remedy += f"; {book.label(stray)} still holds {show(book.value(stray))}"
    return Finding(label, problem, remedy, mend)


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
