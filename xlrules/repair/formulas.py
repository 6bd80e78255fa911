"""Checks that every cell that should hold a formula holds the right one."""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby

from xlrules.formula import tree
from xlrules.formula.address import Area, Cell, Position
from xlrules.formula.copying import relative
from xlrules.formula.lexicon import END, QUOTED, START
from xlrules.formula.parser import BadSyntax, parse
from xlrules.formula.tokens import tokens
from xlrules.games import RULESET
from xlrules.layout.plan import Plan
from xlrules.repair.findings import Finding
from xlrules.rules.values import show
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.graft import set_dynamic_formulas
from xlrules.workbook.limits import check_counts

# By tab and position: the name that the cell belongs to, and its formula.
Expected = dict[int, tuple[dict[Position, str], dict[Position, str]]]


@lru_cache(maxsize=8)
def _expected(plan: Plan, places: tuple[tuple[str, Area], ...]) -> Expected:
    areas = dict(places)
    check_counts(formulas=sum(areas[name].size for name in plan.formulas))
    expected: Expected = {}
    for name in plan.formulas:
        names, formulas = expected.setdefault(areas[name].tab, ({}, {}))
        for at, formula in plan.formulas_at(name, areas).items():
            names[at], formulas[at] = name, sys.intern(formula)
    return expected


@lru_cache(maxsize=1024)
def _meaning(formula: str) -> object:
    """What is left once each program's way of spelling the same formula is set aside."""
    try:
        return _respelled(parse(formula))
    except (BadSyntax, RecursionError):
        return formula


def _respelled(part: object) -> object:
    match part:
        case tree.Bracketed(inner):
            return _respelled(inner)
        case tree.Call(None, "TRUE" | "FALSE" as truth, []):
            return _respelled(tree.Constant(truth == "TRUE"))
        case tree.Call(tab, name, arguments):
            return "call", tab, name, *map(_respelled, arguments)
        case tree.Name(tab, name):
            return "name", tab, name.lower()
        case tuple() | list():
            return type(part), *map(_respelled, part)
    return type(part), part  # or Python would take True for 1


def is_our_formula(formula: str, planned: str | None) -> bool:
    """Whether it is the planned one, if perhaps with references that a cut has moved."""
    return planned is not None and _meaning_without_references(formula) == _meaning_without_references(planned)


def _meaning_without_references(formula: str) -> object:
    return _meaning(re.sub(rf"(?:(?:{QUOTED}|\w+)!)?(?:{START}[^{END}]*{END}|#REF!)", "cell", relative(formula, 1, 1)))


def _mentions(formula: str) -> list[str]:
    return [token.text.lower() for token in tokens(relative(formula, 1, 1)) if token.kind in ("name", "function")]


def _put_back(plan: Plan, cells: dict[Cell, tuple[str, str]], editor: Editor) -> None:
    calls = {cell: formula for cell, (name, formula) in cells.items() if plan.lambdas_called(name)}
    set_dynamic_formulas(editor, calls)
    for cell, (name, formula) in cells.items():
        if cell not in calls:
            editor.set_formula(cell, formula)
        if plan.names[name].is_column and editor.element(cell).get("s") is None:
            area = editor.book.areas[name]
            editor.copy_style((cell[0], area.top if cell[1] != area.top else area.bottom, cell[2]), cell)


def wrong_formulas(book: Book, plan: Plan, only_rules: bool = False) -> Iterator[Finding]:
    expected = _expected(plan, tuple(book.areas.items()))
    for tab, (names, formulas) in expected.items():
        actual = book.tabs[tab].cells.formulas
        if formulas.items() <= actual.items():
            continue
        wrong = sorted(
            at
            for at, formula in formulas.items()
            if actual.get(at) != formula
            and (not only_rules or plan.names[names[at]].group in RULESET.tables)
            and _meaning(relative(actual.get(at, ""), *at)) != _meaning(relative(formula, *at))
        )
        # The cells of one row of a list make one finding.
        rows = {at: (at[0], plan.names[names[at]].group) if plan.names[names[at]].is_column else at for at in wrong}
        for _, run in groupby(wrong, rows.get):
            cells = {(tab, *at): (names[at], formulas[at]) for at in run}
            typed = [cell for cell in cells if book.is_filled(cell)]
            first = (typed or list(cells))[0]
            name = cells[first][0]
            is_list, remedy = plan.names[name].is_column, "put the formula back"
            if is_list and is_our_formula(book.formula(first) or "", cells[first][1]):
                problem = "a cell of this row was cut and pasted or shifted, so the row reads the wrong one"
                remedy += "; check that the row's cells belong together"
                for other in {token.tab for token in tokens(relative(book.formula(first) or "", 1, 1)) if token.tab}:
                    remedy += f"; what went to the tab {other} no longer counts"
            elif _mentions(book.formula(first) or "") == _mentions(cells[first][1]) != []:
                problem = f"the formula of {name} was altered, by hand or by the program that saved the sheet"
            elif typed:
                content = book.value(first) if book.formula(first) is None else f"={book.formula(first)}"
                problem = f"{show(content)} was typed or pasted over the formula of {name}"
            else:
                problem = "this row lacks its formulas" if is_list else f"the formula of {name} is gone"
            mend = partial(_put_back, plan, cells)
            quiet = _is_empty_row(book, plan, plan.names[name].group, first[1])
            yield Finding(book.label(first), problem, remedy, mend, quiet=quiet)


def _is_empty_row(book: Book, plan: Plan, group: str, row: int) -> bool:
    """Inserted and not used yet. The sheet itself flags it once something is typed in it."""
    areas = [book.areas[name] for name, named in plan.names.items() if group and named.group == group]
    cells = [(area.tab, row, area.left) for area in areas]
    return bool(cells) and not any(map(book.is_filled, cells))
