"""Shows what a job typed into the sheets, or why it typed nothing."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from xlrules.cli.findings import print_findings
from xlrules.cli.output import say, whole
from xlrules.cli.reports import print_tally
from xlrules.cli.running import print_backups
from xlrules.cli.sheets_json import Json, sheet_json
from xlrules.jobs.common.change_lines import shown
from xlrules.jobs.common.report import Report, Status, findings_of
from xlrules.jobs.common.running import Outcome
from xlrules.jobs.common.terms import Campaign, CellChange, Finding, show
from xlrules.jobs.common.together import Typing
from xlrules.locale import FieldValue, Message, tr


def _entry_json(entry: CellChange) -> Json:
    return {
        "cell": entry.cell,
        "input": entry.name,
        "label": entry.label,
        "old": entry.old,
        "new": entry.new,
        "old_formula": entry.old_formula,
        "new_formula": entry.new_formula,
        "row": entry.row,
    }


def typing_json(report: Report[Typing]) -> Json:
    if (typing := report.detail) is None:
        return sheet_json(report)
    details = {
        "entered": list(map(_entry_json, typing.entered)),
        "stale": typing.stale,
        "changed_cells": typing.changed_cells,
        "changes": typing.headlines,
    }
    return sheet_json(report, details)


def remarks_json(remarks: Sequence[Finding]) -> Json:
    """Gives the problems and the notes on files that a job has read."""
    return {
        "problems": [
            {"file": each.file, "cell": each.cell, "message": each.message} for each in remarks if each.is_problem
        ],
        "notes": [{"file": each.file, "message": each.message} for each in remarks if not each.is_problem],
    }


def _box(entered: CellChange) -> Message:
    lost_formula = None if entered.new_formula else entered.old_formula
    old = lost_formula or shown(entered.old)
    return tr("{cell}: {old} -> {new}", cell=entered.label, old=old, new=shown(entered.new))


def _cell_of_a_row(entered: CellChange) -> Message:
    label = entered.label[:1].lower() + entered.label[1:]
    if entered.old is None:
        return tr("{label} {value}", label=label, value=show(entered.new))
    return tr("{label} {old} -> {new}", label=label, old=show(entered.old), new=shown(entered.new))


def _row(cells: Sequence[CellChange]) -> Message:
    if all(each.new is None for each in cells):
        told: FieldValue = tr("cleared; it held {values}", values=[show(each.held) for each in cells])
    else:
        told = list(map(_cell_of_a_row, cells))
    return tr("{place}: {message}", place=whole(cells[0].cell), message=told)


def _lines(entries: Sequence[CellChange]) -> list[Message]:
    """Words each entry. The cells of one row of a list share a line."""
    lines: list[Message] = []
    for row, group in groupby(entries, lambda each: each.row and (each.cell.rpartition("!")[0], each.row)):
        cells = list(group)
        lines += map(_box, cells) if row is None else [_row(cells)]
    return lines


def is_refused(reports: Sequence[Report[Typing]]) -> bool:
    return any(report.status == Status.REFUSED for report in reports)


def print_entries(campaign: Campaign, outcome: Outcome[Any], reports: Sequence[Report[Typing]], check: bool) -> None:
    if is_refused(reports):
        print_findings(findings_of(reports))
        if stuck := [whole(report.file) for report in reports if report.status == Status.UPDATED]:
            say(
                tr(
                    "These were changed, and could not be put back: {files}. Run xlrules undo on their folder.",
                    files=stuck,
                )
            )
        else:
            say(tr("No sheet was changed: put that right, and run this again."))
        return
    for report in reports:
        if typing := report.detail:
            say(tr("{name} ({file})", name=report.summary.name or Path(report.file).stem, file=whole(report.file)))
            for line in (*_lines(typing.entered), *typing.headlines):
                say(line, indent=2)
    print_findings(findings_of(reports))
    print_backups(campaign, outcome)
    print_tally(reports, check)
