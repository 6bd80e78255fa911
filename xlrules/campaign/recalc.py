"""The one path that every file takes: read, change as asked, calculate, report, write."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from xlrules.calc.errors import DependsOn
from xlrules.campaign.discover import Found
from xlrules.campaign.house_rules.drift import house_rules, odd_ones_out
from xlrules.campaign.house_rules.master import read_master
from xlrules.campaign.house_rules.push import Pushed, push
from xlrules.campaign.overwritten import overwritten
from xlrules.campaign.report import UPDATED, Report, at_cell, refused
from xlrules.campaign.saving import save_copy, save_over
from xlrules.character.opening import Character, open_character
from xlrules.character.store import same, store
from xlrules.games import GAMES
from xlrules.layout.plan import REPORT_NAME
from xlrules.locale import tr
from xlrules.repair.findings import Finding
from xlrules.repair.inputs import row_hints
from xlrules.repair.mending import diagnose, repair
from xlrules.rules.values import CellError, Value, show, tidy
from xlrules.workbook.files import read_file
from xlrules.workbook.limits import Refused, too_large

# The results whose changes the GM is told of, and how each reads.
_HEADLINES = {
    "out_running": "{}' -> {}'",
    "out_load": "load {} -> {} cn",
    "out_load_grade": "load {} -> {}",
    "out_skill_penalty": "skills {} -> {}",
    "out_swim_penalty": "swimming {} -> {}",
    "out_sleep_dc": "sleep DC {} -> {}",
}
_CELLS_LISTED = 5
_REPLACED_LISTED = 1000


@dataclass(frozen=True)
class Job:
    check: bool = False
    out: Path | None = None
    master: bytes | None = None
    repair: bool = False
    # Names the folder of this run's backups.
    started: str = field(default_factory=lambda: time.strftime("%Y-%m-%d_%H%M%S"))


def _headlines(first: Character, last: Character) -> list[str]:
    """What a repair or new rules changed; without either, what changed since the values were saved."""
    moved = []
    for name, form in _HEADLINES.items():
        if name in first.book.areas and name in last.book.areas:
            old = (first.book if last is first else first).value(first.book.areas[name].first)
            new = last.value(last.book.areas[name].first)
            if not isinstance(old, CellError | None) and not same(old, new):
                moved.append(
                    form.format(*(value if isinstance(value, str) else str(show(value)) for value in (old, new)))
                )
    return moved


def _plain(value: Value) -> Value:
    """As JSON can hold it."""
    return str(value) if isinstance(value, CellError) else tidy(value) if type(value) is float else value


def describe(file: str, character: Character, findings: list[Finding]) -> Report:
    report = Report(file, name=character.name, game=character.stamp.game if character.stamp else "")
    report.results = {name: _plain(character.value(cell)) for name, cell in character.results.items()}
    report.problems = [at_cell(finding.cell, finding.message) for finding in findings]
    report.notes = row_hints(character)
    by_reason = defaultdict(list)
    for cell, why in sorted(character.calculation.doubts.items()):
        reason = "it depends on a cell that was not calculated" if isinstance(why, DependsOn) else why.text("en")
        by_reason[reason].append(cell)
    report.uncomputed = [
        {"message": why, "count": len(cells), "cells": [character.book.label(cell) for cell in cells[:_CELLS_LISTED]]}
        for why, cells in by_reason.items()
    ]
    report.house_rules = {
        game: house_rules(character.rules, game) for game in (character.stamp.games if character.stamp else ())
    }
    return report


def _write(found: Found, job: Job, old: bytes, new: bytes, overwritten: list[str]) -> str | None:
    """Returns the path of the backup, if it made one."""
    if job.out and os.path.realpath(target := job.out / found.relative) != os.path.realpath(found.path):
        return save_copy(found.path, target, new, job.started)
    return save_over(found.path, old, new, job.started if job.master or job.repair else None, overwritten)


def _process(found: Found, job: Job) -> Report | None:
    data = read_file(found.path)
    first = character = open_character(data)
    if REPORT_NAME in character.book.areas:
        return None
    mended: list[Finding] = []
    pushed = Pushed(character)
    if job.repair:
        character, mended = repair(character)
    if job.master:
        pushed = push(character, read_master(job.master))
        character, mended = pushed.character, pushed.mended
    report = describe(str(found.path), character, diagnose(character))
    report.mended = [at_cell(finding.cell, f"{finding.problem}: {finding.remedy}") for finding in mended]
    report.rule_changes, report.labelled_changes = pushed.changes, pushed.labelled_changes
    report.notes = pushed.notes + report.notes
    report.overwritten = [
        {"cell": first.book.label(cell), "held": _plain(value) if formula is None else f"={formula}"}
        for cell, formula, value in overwritten(first, character)
    ]
    if job.repair and not mended:
        if character.stamp is None:
            report.notes.append("it is not an xlrules sheet, so there is nothing to mend")
        return report
    stored = store(character, edited=character is not first)
    report.stale, report.changed_cells, report.changes = (
        stored.stale,
        stored.changed_cells,
        _headlines(first, character),
    )
    report.replaced_cells = len(stored.replaced)
    report.replaced = [
        {
            "cell": character.book.label(cell),
            "old": _plain(character.book.value(cell)),
            "new": _plain(character.value(cell)),
        }
        for cell in stored.replaced[:_REPLACED_LISTED]
    ]
    if stored.data != data:
        report.status = UPDATED
    if not job.check:
        report.backup = _write(found, job, data, stored.data, report.overwritten_lines)
    return report


def guarded(found: Found, work: Callable[[], Report | None]) -> Report | None:
    """Whatever goes wrong with one file, the others still get done."""
    try:
        if found.problem:
            raise Refused(found.problem)
        return work()
    except Refused as refusal:
        return refused(str(found.path), str(refusal), refusal.cell)
    except MemoryError:
        return refused(str(found.path), str(too_large(tr("this computer's free memory"))))
    except Exception as error:
        return refused(str(found.path), f"xlrules failed on it ({error!r}) and left it alone: please report this")


def process(job: Job, found: Found) -> Report | None:
    """None for one of our own reports, which is not a sheet."""
    return guarded(found, lambda: _process(found, job))


def note_drift(reports: list[Report], games: Iterable[str] = GAMES) -> None:
    for game in games:
        party = [report for report in reports if game in report.house_rules]
        for report, odd in zip(party, odd_ones_out((r.house_rules[game] for r in party), game), strict=True):
            if odd:
                more = f" (and {len(odd) - 3} more)" if len(odd) > 3 else ""
                report.notes.append(f"its rules differ from the party's: {'; '.join(odd[:3])}{more}. See --rules")
