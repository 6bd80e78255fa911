"""Finds what is wrong with a sheet, and mends what can be mended safely."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from xlrules.character.character import Character
from xlrules.character.opening import after_patch
from xlrules.character.workings import first_problem
from xlrules.layout.format import Format
from xlrules.locale import tr
from xlrules.repair.bindings import wrong_bindings
from xlrules.repair.boxes import stray_entries
from xlrules.repair.copies import copied_parts
from xlrules.repair.flaws import Flaw
from xlrules.repair.formulas import wrong_formulas
from xlrules.repair.inputs import rule_faults, unread_inputs
from xlrules.repair.lists import short_lists
from xlrules.repair.long_names import long_names
from xlrules.repair.master_formulas import wrong_master_formulas
from xlrules.repair.names import lost_names
from xlrules.repair.shadows import scoped_names
from xlrules.rules.values import CellError, show
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book


def _failed_calls(character: Character) -> Iterator[Flaw]:
    """Finds the calls to our functions that leave an error in their cell."""
    for cell, message in sorted(character.calculation.messages.items()):
        if isinstance(value := character.calculation.values.get(cell), CellError):
            yield Flaw(character.book.label(cell), tr("it gives {error}", error=show(value)), message)


def _unexplained(character: Character) -> Iterator[Flaw]:
    """Takes a last look at the results, so that none is wrong in silence for a reason that no check knows."""
    label = character.book.label
    for name, cell in character.results.items():
        value = character.value(cell)
        if why := character.calculation.doubts.get(cell):
            problem = tr("this result was not calculated, since {reason}", reason=why)
            yield Flaw(label(cell), problem, tr("open and save the sheet"))
        elif isinstance(value, CellError):
            yield Flaw(
                label(cell), tr("this result is {error}", error=show(value)), tr("check the inputs and the rules tab")
            )
        elif name == "out_problems" and value:
            advice = tr("see {place}", place=first_problem(character))
            yield Flaw(label(cell), tr("the sheet counts problems"), advice)


def wrong_structure(character: Character, format: Format) -> Iterator[Flaw]:
    book = character.book
    if lost := lost_names(book, format):
        yield from lost
        return  # the other checks need every name
    for check in (scoped_names, short_lists, wrong_formulas, copied_parts, stray_entries):
        yield from check(book, format)
    for cell, problem, remedy, is_mismatch in character.play.find_problems(character, format) if character.play else ():
        yield Flaw(book.label(cell), problem, remedy, is_mismatch=is_mismatch)


def diagnose(character: Character) -> list[Flaw]:
    """Lists what is wrong with a sheet, and changes nothing."""
    flaws, format = list(rule_faults(character)), character.format
    if format:
        flaws += (flaw for flaw in wrong_structure(character, format) if not flaw.quiet)
        flaws += unread_inputs(character, format)
        flaws += () if any(flaw.fatal for flaw in flaws) else wrong_bindings(character, format)
    flaws += wrong_master_formulas(character.book, format, character.master)
    flaws += _failed_calls(character)
    return flaws or (list(islice(_unexplained(character), 1)) if format else [])


def mend(book: Book, flaws: Iterable[Flaw], mended: list[Flaw] | None = None) -> Book:
    """Applies the flaws' patches, and lists them in `mended`."""
    editor = Editor(book)
    for flaw in flaws:
        if flaw.fatal:
            raise Refused(tr("it cannot be mended safely, since {reason}", reason=flaw.message), flaw.cell)
        if flaw.mend:
            flaw.mend(editor)
            if mended is not None:
                mended.append(flaw)
    data = editor.to_bytes()
    return book if data is book.data else Book(data)


def with_rule_formulas(book: Book, format: Format) -> Book:
    """Gives every row of the rules' tables its formulas."""
    return mend(book, wrong_formulas(book, format, only_rules=True))


def with_its_formulas(character: Character) -> Character:
    """Gives a sheet as it would be if nothing had been typed over its formulas."""
    format, book = character.format, character.book
    if format is None or not format.names.keys() <= book.areas.keys():
        return character
    return after_patch(character, mend(book, wrong_formulas(book, format)))


def with_whole_tables(book: Book, format: Format, mended: list[Flaw] | None = None) -> Book:
    """Takes the rows that were typed above or below a table of the rules into it."""
    return mend(book, short_lists(book, format, only_rules=True), mended)


def repair(character: Character) -> tuple[Character, list[Flaw]]:
    """Gives the sheet with all that can be mended safely put right, and the flaws that were mended."""
    format = character.format
    mended: list[Flaw] = []
    book = mend(character.book, long_names(character.book), mended)
    if format is None:
        return after_patch(character, mend(book, wrong_master_formulas(book, None, character.master), mended)), mended
    # Each check needs the one before it to have been mended.
    for check_structure in (lost_names, scoped_names, short_lists, wrong_formulas):
        book = mend(book, check_structure(book, format), mended)
    current = after_patch(character, mend(book, wrong_master_formulas(book, format, character.master), mended))
    check_inputs = partial(unread_inputs, format=format)
    # The inputs twice, since clearing an unreadable weight leaves the row to its item's name.
    for check_values in (rule_faults, check_inputs, check_inputs, partial(wrong_bindings, format=format)):
        current = after_patch(current, mend(current.book, check_values(current), mended))
    mended = [flaw for flaw in mended if not flaw.quiet]
    return (current if mended else character), mended
