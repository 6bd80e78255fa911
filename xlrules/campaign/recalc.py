"""The one path that every file takes: read, change as asked, calculate, report, write."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from xlrules.calc.errors import DependsOn
from xlrules.campaign.backups import Run
from xlrules.campaign.discover import Found
from xlrules.campaign.house_rules.drift import house_rules, odd_ones_out
from xlrules.campaign.house_rules.master import read_master
from xlrules.campaign.house_rules.push import Pushed, push
from xlrules.campaign.overwritten import overwritten
from xlrules.campaign.report import UPDATED, Held, Remark, Replaced, Report, Uncomputed, refused
from xlrules.campaign.saving import ending_for, save_as, save_copy, save_over
from xlrules.character.character import Character
from xlrules.character.formats import has_newer
from xlrules.character.opening import Opener
from xlrules.character.store import same, store
from xlrules.games import GAMES
from xlrules.layout.plan import REPORT_NAME
from xlrules.locale import Message, joined, tr, tr_count
from xlrules.repair.findings import Finding
from xlrules.repair.inputs import row_hints
from xlrules.repair.mending import diagnose, repair
from xlrules.rules.values import CellError
from xlrules.workbook.limits import Refused, too_large

if TYPE_CHECKING:
    from xlrules.campaign.update.update import Wanted

_DEPENDENT = tr("it depends on a cell that was not calculated")
_NEVER_WRITTEN = tr("an .ods is never written, so it keeps its own rules: give --out for an .xlsx with the master's")
_DRIFT_SHOWN = 3
_CELLS_LISTED = 5
_REPLACED_LISTED = 1000


@dataclass(frozen=True)
class Job:
    check: bool = False
    out: Path | None = None
    master: bytes | None = None
    repair: bool = False
    update: "Wanted | None" = None
    run: Run = field(default_factory=Run)

    @property
    def keeps_backups(self) -> bool:
        """A plain calculation changes only saved values, and needs none."""
        return bool(self.master or self.repair or self.update)


def headline_changes(first: Character, last: Character) -> Iterator[Message]:
    """What a repair or new rules changed; without either, what changed since the values were saved."""
    for headline in last.play.party.headlines if last.play else ():
        name = headline.name
        if headline.change and name in first.book.areas and name in last.book.areas:
            old = (first.book if last is first else first).value(first.book.areas[name].first)
            new = last.value(last.book.areas[name].first)
            if not isinstance(old, CellError | None) and not same(old, new):
                yield headline.change(headline.shown(old), headline.shown(new))


def describe(file: str, character: Character, findings: list[Finding]) -> Report:
    stamp, label = character.stamp, character.book.label
    report = Report(file, name=character.name, game=stamp.game if stamp else "")
    report.results = {name: character.value(cell) for name, cell in character.results.items()}
    report.problems = [Remark(finding.cell, finding.message) for finding in findings]
    report.notes = [] if findings else row_hints(character)
    report.has_older_format = stamp is not None and has_newer(stamp.format, stamp.design)
    by_reason = defaultdict(list)
    for cell, why in sorted(character.calculation.doubts.items()):
        by_reason[_DEPENDENT if isinstance(why, DependsOn) else why].append(cell)
    report.uncomputed = [
        Uncomputed(why, len(cells), list(map(label, cells[:_CELLS_LISTED]))) for why, cells in by_reason.items()
    ]
    report.house_rules = {game: house_rules(character.todays_rules, game) for game in (stamp.games if stamp else ())}
    return report


def _write(found: Found, job: Job, old: bytes, new: bytes, report: Report) -> None:
    """Under its new name, if the report gives it one."""
    if job.check:
        return
    if job.out and os.path.realpath(job.out / found.copy) != os.path.realpath(found.path):
        report.backup = save_copy(found.path, Path(report.renamed or job.out / found.copy), new, job.run)
    elif report.renamed:
        report.backup = save_as(found.path, old, Path(report.renamed), new, job.run)
    else:
        lost = [str(each.message) for each in report.overwritten]
        report.backup = save_over(found.path, old, new, job.run if job.keeps_backups else None, lost)


def _update(found: Found, job: Job, first: Character, wanted: "Wanted") -> Report:
    from xlrules.campaign.update.update import update  # it draws, which is slow to load

    updated = update(first, wanted)
    character, data = updated.character, first.book.data
    report = describe(str(found.path), character, diagnose(character))
    report.notes[:0], report.recovered, report.moved = updated.notes, updated.recovered, updated.moved
    ending = found.path.suffix
    if character is not first:
        stored = store(character, edited=True)
        data, report.status, report.stale = stored.data, UPDATED, stored.stale
        report.changed_cells = stored.changed_cells
        ending = ending_for(character.book, ending)
    target = (job.out / found.relative if job.out else found.path).with_suffix(ending)
    report.renamed = None if ending == found.path.suffix else str(target)
    _write(found, job, first.book.data, data, report)
    return report


def _process(found: Found, job: Job, opener: Opener) -> Report | None:
    data = found.read()
    first = character = opener.open(data)
    if REPORT_NAME in character.book.areas:
        return None
    if job.update:
        return _update(found, job, first, job.update)
    mended: list[Finding] = []
    pushed = Pushed(character)
    if job.repair:
        character, mended = repair(character)
    is_read_only = found.converted and not job.out
    if job.master and not is_read_only:
        pushed = push(character, read_master(job.master))
        character, mended = pushed.character, pushed.mended
    report = describe(str(found.path), character, diagnose(character))
    report.mended = [Remark(finding.cell, finding.mended_message) for finding in mended]
    report.rule_changes, report.labelled_changes = pushed.changes, pushed.labelled_changes
    report.notes = pushed.notes + report.notes
    report.overwritten = [
        Held(first.book.label(cell), value if formula is None else f"={formula}")
        for cell, formula, value in overwritten(first, character)
    ]
    if job.repair and not mended:
        if character.stamp is None and character.master is None:
            report.notes.append(tr("it is not an xlrules sheet, so there is nothing to mend"))
        return report
    if is_read_only:
        if job.master:
            report.problems.append(Remark("", _NEVER_WRITTEN))
        return report
    book, stored = character.book, store(character, edited=character is not first)
    if found.converted:  # the values that were saved in it cannot be trusted, so a difference says nothing
        stored = stored._replace(replaced=[])
    if not found.converted or character is not first:
        report.changes = list(headline_changes(first, character))
    report.stale, report.changed_cells, report.replaced_cells = stored.stale, stored.changed_cells, len(stored.replaced)
    report.replaced = [
        Replaced(book.label(cell), book.value(cell), character.value(cell))
        for cell in stored.replaced[:_REPLACED_LISTED]
    ]
    if stored.data != data or found.converted:
        report.status = UPDATED
    _write(found, job, data, stored.data, report)
    return report


def guarded(found: Found, work: Callable[[], Report | None]) -> Report | None:
    """Whatever goes wrong with one file, the others still get done."""
    try:
        if found.problem:
            raise Refused(found.problem)
        if report := work():
            report.notes[:0] = found.notes
        return report
    except Refused as refusal:
        return replace(refused(str(found.path), refusal.reason, refusal.cell), notes=list(found.notes))
    except MemoryError:
        return refused(str(found.path), too_large(tr("this computer's free memory")).reason)
    except Exception as error:
        reason = tr("xlrules failed on it ({error}) and left it alone: please report this", error=repr(error))
        return refused(str(found.path), reason)


class Processor:
    """Does a job to one file after another. Each process has its own."""

    def __init__(self, job: Job) -> None:
        self._job, self._opener = job, Opener()

    def __call__(self, found: Found) -> Report | None:
        """None for one of our own reports, which is not a sheet."""
        return guarded(found, lambda: _process(found, self._job, self._opener))


def note_drift(reports: list[Report], games: Iterable[str] = GAMES) -> None:
    for game in games:
        party = [report for report in reports if game in report.house_rules]
        for report, odd in zip(party, odd_ones_out((r.house_rules[game] for r in party), game), strict=True):
            if odd:
                shown, more = odd[:_DRIFT_SHOWN], len(odd) - _DRIFT_SHOWN
                if more > 0:
                    shown.append(tr_count("and {count} more difference", "and {count} more differences", count=more))
                rules = joined(shown, "; ")
                report.notes.append(tr("its rules differ from the party's: {rules}. See --rules", rules=rules))
