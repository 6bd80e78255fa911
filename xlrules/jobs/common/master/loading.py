"""Reads the GM's master, and refuses one that is not fit to hand out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.master_format import format_in
from xlrules.character.opening import open_character
from xlrules.character.passport import PASSPORT_NAMES
from xlrules.character.record import RECORD_NAME
from xlrules.character.saved_values import save_values
from xlrules.character.stamp import read_stamp
from xlrules.formula.copying import relative
from xlrules.formula.tokens import tokens
from xlrules.games import GAMES
from xlrules.hosts.xlwings.macros import modules_of
from xlrules.jobs.common.master.additions import additions_of
from xlrules.layout.format import Format, input_areas
from xlrules.locale import SHEET_LANGUAGE, Message, first_few, tr
from xlrules.locale.remedies import NameCells, Repair
from xlrules.repair.flaws import Flaw
from xlrules.repair.inputs import rule_faults
from xlrules.repair.mending import mend, with_rule_formulas, with_whole_tables, wrong_structure
from xlrules.repair.names import lost_names
from xlrules.rules.values import show
from xlrules.template.handout.disclosure import Disclosure, Role
from xlrules.template.handout.owners import Inherited, unknown_owners
from xlrules.template.handout.person import role_of, without_character
from xlrules.template.handout.secrets import disclosure_of_rules
from xlrules.template.handout.withholding import withhold_secrets
from xlrules.template.master import RECOVERED_NAME, Master
from xlrules.template.recording import with_own_record
from xlrules.workbook.limits import Refused
from xlrules.workbook.package.parts import delete_unused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.details import without_details
from xlrules.workbook.transplant.comments import comments_of
from xlrules.workbook.transplant.tabs import arrange_tabs, check_portable

_AUTHOR = tr("GM")


class BadMaster(Exception):
    """An error for a master that is not fit to hand out. It holds a cell and a message for each thing to correct."""

    def __init__(self, problems: list[Refused]) -> None:
        super().__init__(problems)
        self.problems = problems


def without_its_past(book: Book) -> Book:
    """Takes out the passport, the record and the recovered cells that a master has if it was once a sheet."""
    names = (RECORD_NAME, RECOVERED_NAME, *PASSPORT_NAMES)
    if not (tabs := {book.areas[name].tab for name in names if name in book.areas}):
        return book
    editor = Editor(book)
    editor.undefine(lambda scope, name: scope is None and name in names)
    delete_unused(editor.package, arrange_tabs(editor, [tab for tab in range(len(book.tabs)) if tab not in tabs]))
    return Book(editor.to_bytes())


def _check_lost_names(book: Book, format: Format) -> None:
    """Refuses a master that lacks a cell which the sheet or the party needs. The GM may do away with any other."""
    if not (lost := [name for name in format.names if name not in book.areas]):
        return
    stamp = read_stamp(book)
    formulas = {relative(text, *at) for tab in book.tabs for at, text in tab.cells.formulas.items()}
    needed = {token.text.lower() for text in formulas for token in tokens(text) if token.kind == "name"}
    needed |= set(GAMES[stamp.game].play.party.needed if stamp and stamp.game in GAMES else ())
    for name in lost:
        if name in needed or format.names[name].group or format.names[name].is_rule:
            problem = tr(
                "the cell of {label} is gone, and the sheet needs it: undo that, or {remedy}",
                label=format.label_of(name),
                remedy=Repair(),
            )
            raise BadMaster([Refused(problem)])


def _check_as_template(book: Book, format: Format | None) -> None:
    if not input_areas(book.areas, format):
        problem = tr(
            "it has no input: name each cell or block that a player fills in pc_something, or {remedy}",
            remedy=NameCells(),
        )
        raise Refused(problem)
    if format:
        _check_lost_names(book, format)


def _overwritten_results(book: Book, format: Format) -> tuple[Message, ...]:
    """Points out figures in place of our formulas, which are more often an accident than a rule."""
    cells = (cell for name in format.formulas for cell in book.areas[name].cells())
    typed = [book.label(cell) for cell in cells if book.formula(cell) is None]
    note = tr("the master has no formula in {cells}, and so neither will the sheets", cells=first_few(typed, 3))
    return (note,) if typed else ()


def _flaws(character: Character, as_template: bool) -> Iterable[Flaw]:
    yield from rule_faults(character, harmless_too=True)
    if as_template and character.format:
        yield from (flaw for flaw in wrong_structure(character, character.format) if not flaw.quiet)


def _checked(data: bytes, as_template: bool) -> Character:
    character = open_character(data)
    if problems := [Refused(flaw.message, flaw.cell) for flaw in _flaws(character, as_template)]:
        raise BadMaster(problems)
    return character


def _has_all_names(book: Book, format: Format) -> bool:
    return format.names.keys() <= book.areas.keys()


def _with_whole_rules(book: Book, format: Format | None) -> Book:
    if format and _has_all_names(book, format):
        return with_rule_formulas(with_whole_tables(book, format), format)
    return book


@lru_cache(maxsize=4)
def read_master(data: bytes) -> Master:
    """Reads a master for its rules."""
    book = Book(data)
    if (format := format_in(book)) is None:
        raise Refused(tr("it has no xlrules rules tab: use a sheet that xlrules made or attached"))
    book = _with_whole_rules(mend(book, lost_names(book, format)), format)
    character, plain = _checked(book.data, as_template=False), without_its_past(book)
    disclosure = disclosure_of_rules(plain, format_in(plain))
    return Master(character, data, additions=additions_of(character), disclosure=disclosure)


def _given(book: Book) -> Iterable[Message]:
    shown = [show(tab.title) for number, tab in enumerate(book.tabs) if number not in book.index.hidden]
    yield tr("all that can be seen on these tabs: {tabs}", tabs=shown)
    # A comment shows only when it is pointed at, so a GM may well have forgotten a private one.
    for number, tab in enumerate(book.tabs):
        for comment in comments_of(book.package, tab.part):
            yield tr("the comment on {cell}: {text}", cell=book.label((number, *comment.at)), text=show(comment.text))
    if modules := [module.name for module in modules_of(book) if module.has_code and not module.is_ours]:
        yield tr("its macros, with all their text: {modules}", modules=modules)


def _handed_out(book: Book, file: bytes) -> Master:
    """Makes the template that players get of a workbook: without its secrets, and with its record."""
    format, stamp = format_in(book), read_stamp(book)
    book, hidden, left_behind = withhold_secrets(book, format)
    book = without_details(book, _AUTHOR.text(stamp.lang if stamp else SHEET_LANGUAGE))
    check_portable(book)
    notes = _overwritten_results(book, format) if format and _has_all_names(book, format) else ()
    left_behind.append(tr("its authors, and the file's properties"))
    disclosure = Disclosure(hidden, given=list(_given(book)), left_behind=left_behind)
    return Master(_checked(with_own_record(book), as_template=True), file, notes, disclosure=disclosure)


def _with_saved_values(master: Master) -> Master:
    """Gives the master with its values saved. They must be right, since new sheets are copies of a template."""
    saved = save_values(master.character).data
    return master if saved == master.book.data else replace(master, character=open_character(saved))


def _fit_to_hand_out(book: Book) -> Book:
    book = without_its_past(book)
    _check_as_template(book, format := format_in(book))
    return _with_whole_rules(book, format)


def read_template(data: bytes, path: Path) -> Master:
    """Reads a master as the workbook that players may get, with the record that their sheets will carry.

    Only a template may be home-made, or have boxes moved or removed on purpose.
    """
    whole = Book(data)
    book = _fit_to_hand_out(whole)
    master = _handed_out(book, data)
    role, about_the_role = role_of(master.character, path)
    if role is Role.CHARACTER:
        emptied, notes = without_character(book, inherited := Inherited.of(whole))
        master = _handed_out(emptied, data)
        master = replace(master, notes=(*master.notes, *notes, *unknown_owners(master.character, inherited)))
    disclosure = replace(master.disclosure, role=role, about_the_role=about_the_role)
    return _with_saved_values(replace(master, disclosure=disclosure, path=path))


def as_converted(master: Master, converted: Book) -> Master:
    """Reads a template again, once it has been put into another language or edition."""
    again = _handed_out(_fit_to_hand_out(converted), master.file)
    return _with_saved_values(replace(again, notes=master.notes, disclosure=master.disclosure, path=master.path))
