"""Finds what is wrong with a sheet, and mends what can be mended safely."""

from collections.abc import Iterable
from functools import partial

from xlrules.character.opening import Character
from xlrules.layout.plan import Plan
from xlrules.repair.boxes import stray_entries
from xlrules.repair.copies import copied_parts
from xlrules.repair.equipment import uncounted_equipment
from xlrules.repair.findings import Finding
from xlrules.repair.formulas import wrong_formulas
from xlrules.repair.inputs import idle_blows, rule_faults, unread_inputs
from xlrules.repair.lists import short_lists
from xlrules.repair.names import lost_names
from xlrules.rules.values import CellError
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.limits import Refused


def _failed_calls(character: Character) -> list[Finding]:
    """Calls to our functions that leave an error in their cell."""
    findings = []
    for cell, message in character.calculation.messages.items():
        if isinstance(value := character.calculation.values.get(cell), CellError):
            findings.append(Finding(character.book.label(cell), f"it gives {value}", message))
    return findings


def _unexplained(character: Character) -> list[Finding]:
    """A last look at the results, so that none is wrong in silence for a reason that no check knows."""
    label = character.book.label
    for name, cell in character.results.items():
        value = character.value(cell)
        if why := character.calculation.doubts.get(cell):
            return [
                Finding(label(cell), f"{name} was not calculated, since {why.text('en')}", "open and save the sheet")
            ]
        if isinstance(value, CellError):
            return [Finding(label(cell), f"{name} is {value}", "check the inputs and the rules tab")]
        if name == "out_problems" and value:
            return [Finding(label(cell), "the sheet counts problems", f"see {character.named('calc_first_problem')}")]
    return []


def diagnose(character: Character) -> list[Finding]:
    findings, book, plan = list(rule_faults(character)), character.book, character.plan
    if plan:
        structure = lost_names(book, plan)
        if not structure:  # the other checks need every name
            structure = [*short_lists(book, plan), *wrong_formulas(book, plan), *copied_parts(book, plan)]
            structure += [*stray_entries(book, plan), *uncounted_equipment(character, plan), *idle_blows(character)]
        findings += [*(finding for finding in structure if not finding.quiet), *unread_inputs(character, plan)]
    findings += _failed_calls(character)
    return findings or (_unexplained(character) if plan else [])


def mend(book: Book, findings: Iterable[Finding], mended: list[Finding]) -> Book:
    """Applies the findings' patches, and lists them in `mended`."""
    editor = Editor(book)
    for finding in findings:
        if finding.fatal:
            raise Refused(f"it cannot be mended safely, since {finding.message}", finding.cell)
        if finding.mend:
            finding.mend(editor)
            mended.append(finding)
    data = editor.to_bytes()
    return book if data is book.data else Book(data)


def with_whole_rules(character: Character, plan: Plan, new_rules: bool, mended: list[Finding]) -> Character:
    """The sheet with its names in order, and with rows typed beside a table taken into it."""
    book = mend(character.book, lost_names(character.book, plan, new_rules), mended)
    return character.patched(mend(book, short_lists(book, plan, only_rules=True), mended))


def repair(character: Character) -> tuple[Character, list[Finding]]:
    plan, book = character.plan, character.book
    if plan is None:
        return character, []
    mended: list[Finding] = []
    # Each check needs the one before it to have been mended.
    for check_structure in (lost_names, short_lists, wrong_formulas):
        book = mend(book, check_structure(book, plan), mended)
    current = character.patched(book)
    check_inputs = partial(unread_inputs, plan=plan)
    # The inputs twice, since clearing an unreadable weight leaves the row to its item's name.
    for check_values in (rule_faults, check_inputs, check_inputs):
        current = current.patched(mend(current.book, check_values(current), mended))
    mended = [finding for finding in mended if not finding.quiet]
    return (current if mended else character), mended
