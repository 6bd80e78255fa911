"""Gives a home-made workbook the rules tab, and in the lambda edition the functions."""

from xlrules.character.create import define_lambdas
from xlrules.character.opening import foreign_functions, open_character, read_stamp
from xlrules.character.store import store
from xlrules.formula.address import named_range
from xlrules.games import RULESET
from xlrules.hosts.lambdas import HELPERS
from xlrules.layout.draw import draw, to_bytes
from xlrules.layout.plans import plan_with
from xlrules.layout.rules_tab import BOTH_GAMES
from xlrules.rules.rulebook import Rulebook
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.graft import add_tab
from xlrules.workbook.limits import Refused


def attach(data: bytes, edition: str, lang: str, rules: Rulebook | None = None) -> bytes:
    """The workbook's own tabs are not touched, so not calculated either: that is `recalc`'s job."""
    book = Book(data, large_tabs=False)
    if stamp := read_stamp(book):
        if stamp.edition == edition:
            return data
        if stamp.game != BOTH_GAMES:
            raise Refused(f"it is an xlrules sheet already: make one with xlrules new --edition {edition}")
        raise Refused(f"it is attached already, for the {stamp.edition} edition: attach the original instead")
    plan = plan_with(BOTH_GAMES, lang, edition, rules or RULESET.defaults(lang))
    title = plan.pages[0].title
    taken = {name for _, name in book.names} | set(book.tables)
    clashes = sorted({name for name in (*plan.names, *HELPERS) if name in taken} | foreign_functions(book))
    if clashes:
        raise Refused(
            f"it has its own {', '.join(clashes)} (a name or a macro), which xlrules needs: rename that first"
        )
    if title.lower() in book.tab_numbers:
        raise Refused(f"it has its own tab called {title}, which xlrules needs: rename that first")
    donor = Book(store(open_character(to_bytes(draw(plan)))).data)
    editor = Editor(book)
    add_tab(editor, donor, 0)
    for name, named in plan.names.items():
        editor.define(name, named_range(title, named.area))
    if edition == "lambda":
        define_lambdas(editor, lang)
    formulas = (formula.upper() for tab in book.tabs for formula in tab.cells.formulas.values())
    if book.has_unread_tabs or any(f"{name}(" in formula for formula in formulas for name in RULESET.functions):
        editor.calculate_on_open()  # calls typed before there was anything to answer them
    return editor.to_bytes()
