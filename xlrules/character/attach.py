"""Gives a home-made workbook the rules tab, and in the lambda edition the functions."""

from xlrules.character.create import plan_for_new
from xlrules.character.links import unlinked_from_addin
from xlrules.character.opening import foreign_functions, open_character
from xlrules.character.stamp import read_stamp
from xlrules.character.store import store
from xlrules.formula.address import named_range
from xlrules.formula.tokens import functions_in
from xlrules.games import RULESET
from xlrules.hosts.lambdas import HELPERS, define_lambdas
from xlrules.layout.draw import draw, to_bytes
from xlrules.layout.format import EVERY_GAME
from xlrules.locale import tr
from xlrules.rules.rulebook import Rulebook
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.limits import Refused
from xlrules.workbook.tabs import add_tabs


def attach(data: bytes, edition: str, lang: str, rules: Rulebook | None = None) -> bytes:
    """The workbook's own tabs are not touched, except for calls to the add-in, which the LAMBDAs take over.

    They are not calculated either: that is `recalc`'s job.
    """
    book = Book(data, large_tabs=False)
    if stamp := read_stamp(book):
        if stamp.edition == edition:
            return data
        if stamp.game != EVERY_GAME:
            raise Refused(
                tr("it is an xlrules sheet already: make one with xlrules new --edition {edition}", edition=edition)
            )
        raise Refused(
            tr("it is attached already, for the {edition} edition: attach the original instead", edition=stamp.edition)
        )
    plan = plan_for_new(EVERY_GAME, lang, edition, rules)
    title = plan.pages[0].title
    taken = {name for _, name in book.names} | set(book.tables)
    if clashes := sorted({name for name in (*plan.names, *HELPERS) if name in taken} | foreign_functions(book)):
        raise Refused(
            tr("it has its own {names} (a name or a macro), which xlrules needs: rename that first", names=clashes)
        )
    if title.lower() in book.tab_numbers:
        raise Refused(tr("it has its own tab called {title}, which xlrules needs: rename that first", title=title))
    donor = Book(store(open_character(to_bytes(draw(plan)))).data)
    editor = Editor(book)
    add_tabs(editor, donor)
    for name, named in plan.names.items():
        editor.define(name, named_range(title, named.area))
    if edition == "lambda":
        define_lambdas(editor, lang)
    called = (name for tab in book.tabs for formula in tab.cells.formulas.values() for name in functions_in(formula))
    if book.has_unread_tabs or any(name.removeprefix("_XLUDF.") in RULESET.functions for name in called):
        editor.calculate_on_open()  # calls typed before there was anything to answer them
    return unlinked_from_addin(editor.to_bytes()) if edition == "lambda" else editor.to_bytes()
