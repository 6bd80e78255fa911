"""Finds what is wrong with a sheet, and mends what can be mended safely."""

from collections.abc import Iterable
from functools import partial

from xlrules.campaign.boxes import stray_entries
from xlrules.campaign.copies import copied_parts
from xlrules.campaign.equipment import uncounted_equipment
from xlrules.campaign.findings import Finding
from xlrules.campaign.formulas import wrong_formulas
from xlrules.campaign.inputs import idle_blows, rule_faults, unread_inputs
from xlrules.campaign.lists import short_lists
from xlrules.campaign.names import lost_names
from xlrules.campaign.sheet import Sheet
from xlrules.rules.values import CellError
from xlrules.sheets.plan import Plan
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.limits import Refused


def _failed_calls(sheet: Sheet) -> list[Finding]:
    """Calls to our functions that leave an error in their cell."""
    findings = []
    for cell, message in sheet.calculation.messages.items():
        if isinstance(value := sheet.calculation.values.get(cell), CellError):
            findings.append(Finding(sheet.book.label(cell), f"it gives {value}", message))
    return findings


def _unexplained(sheet: Sheet) -> list[Finding]:
    """A last look at the results, so that none is wrong in silence for a reason that no check knows."""
    label = sheet.book.label
    for name, cell in sheet.results.items():
        value = sheet.value(cell)
        if why := sheet.calculation.doubts.get(cell):
            return [Finding(label(cell), f"{name} was not calculated, since {why}", "open and save the sheet")]
        if isinstance(value, CellError):
            return [Finding(label(cell), f"{name} is {value}", "check the inputs and the rules tab")]
        if name == "out_problems" and value:
            return [Finding(label(cell), "the sheet counts problems", f"see {sheet.named('calc_first_problem')}")]
    return []


def diagnose(sheet: Sheet) -> list[Finding]:
    findings, book, plan = list(rule_faults(sheet)), sheet.book, sheet.plan
    if plan:
        structure = lost_names(book, plan)
        if not structure:  # the other checks need every name
            structure = [*short_lists(book, plan), *wrong_formulas(book, plan), *copied_parts(book, plan)]
            structure += [*stray_entries(book, plan), *uncounted_equipment(sheet, plan), *idle_blows(sheet)]
        findings += [*(finding for finding in structure if not finding.quiet), *unread_inputs(sheet, plan)]
    findings += _failed_calls(sheet)
    return findings or (_unexplained(sheet) if plan else [])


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


def with_whole_rules(sheet: Sheet, plan: Plan, new_rules: bool, mended: list[Finding]) -> Sheet:
    """The sheet with its names in order, and with rows typed beside a table taken into it."""
    book = mend(sheet.book, lost_names(sheet.book, plan, new_rules), mended)
    return sheet.patched(mend(book, short_lists(book, plan, only_rules=True), mended))


def repair(sheet: Sheet) -> tuple[Sheet, list[Finding]]:
    plan, book = sheet.plan, sheet.book
    if plan is None:
        return sheet, []
    mended: list[Finding] = []
    # Each check needs the one before it to have been mended.
    for check_structure in (lost_names, short_lists, wrong_formulas):
        book = mend(book, check_structure(book, plan), mended)
    current = sheet.patched(book)
    check_inputs = partial(unread_inputs, plan=plan)
    # The inputs twice, since clearing an unreadable weight leaves the row to its item's name.
    for check_values in (rule_faults, check_inputs, check_inputs):
        current = current.patched(mend(current.book, check_values(current), mended))
    mended = [finding for finding in mended if not finding.quiet]
    return (current if mended else sheet), mended
