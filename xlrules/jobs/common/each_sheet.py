"""The jobs that take each sheet by itself: `recalc`, `repair` and `update`. One that is refused stops no other."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from xlrules.character.changes import CellChange
from xlrules.disk.paths import identity
from xlrules.jobs.common import workers
from xlrules.jobs.common.campaign_rules import compare, keep_rules
from xlrules.jobs.common.chronicle import call_roll, chronicled, report_strays
from xlrules.jobs.common.describing import guarded
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Detail, Planned, Report, findings_of
from xlrules.locale import tr
from xlrules.locale.remedies import WriteElsewhere
from xlrules.store.campaign import Campaign
from xlrules.store.changes import copying, renaming, replacing
from xlrules.store.discover import Found, with_clashes_refused
from xlrules.store.proposal import FileChange, Finding, Proposal
from xlrules.template.master import Master
from xlrules.workbook.read.book import Book

# Is told how many files are done, and of how many. It may raise, to cancel the job.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    pass


def ending_for(book: Book, usual: str) -> str:
    """Gives the ending that says rightly whether a workbook has macros, since Excel refuses it with any other."""
    is_macro_enabled = "macroenabled" in book.package.content_type(book.part).lower()
    if usual.lower().endswith("m") == is_macro_enabled:
        return usual
    return ".xlsm" if is_macro_enabled else ".xlsx"


def destination(found: Found, out: Path | None) -> Path:
    """Gives the path that a sheet is written to: its own, or its copy's."""
    if out and identity(out / found.copy) != identity(found.path):
        return out / found.copy
    return found.path


def saving(
    found: Found, old: bytes, target: Path, new: bytes, cells: Sequence[CellChange], is_undoable: bool = True
) -> list[FileChange]:
    """Plans to write a sheet over itself, under another ending, or as a copy, as `target` says."""
    if target == found.path:
        return replacing(found.path, old, new, cells, is_undoable)
    if target.with_suffix("") == found.path.with_suffix("") and not found.is_ods:
        return renaming(found.path, old, target, new, cells)
    return copying(found.path, target, new)


def plan_each(
    job: str,
    work: Callable[[Found], Planned[Detail] | None],
    campaign: Campaign,
    files: list[Found],
    processes: int | None,
    progress: Progress,
    master: Master | None = None,
    about: Callable[[list[Report[Detail]]], str] = lambda reports: "",
) -> Proposal[list[Report[Detail]]]:
    """Plans a job file by file. `work` must pickle. If it gives them a `master`, that one's rules are kept.

    `about` gives what the history is to say of the run.
    """
    out = campaign.out
    if out and out.is_file():
        raise BadRequest(
            findings=[Finding(str(out), tr("it is a file, not a folder: {remedy}", remedy=WriteElsewhere()))]
        )
    files, plans = with_clashes_refused(files, out), []
    if campaign.slicer:
        results = campaign.in_steps(PLANNING, files, partial(guarded, work), master and master.file)
    else:
        results = workers.run(partial(guarded, work), files, processes or workers.processes_for(len(files)))
    for done, planned in enumerate(results, 1):
        progress(done, len(files))
        plans += [planned] if planned else []
    roll = call_roll(campaign, [planned.report.summary.sighting for planned in plans])
    plans = list(chronicled(roll, campaign, plans, job, about=about([planned.report for planned in plans])))
    reports = [planned.report for planned in plans]
    report_strays(roll, campaign, reports)
    compare(campaign, reports, master)
    changes = [change for planned in plans for change in planned.changes]
    if master and not out:
        never_written = {str(found.path) for found in files if found.is_ods}
        given = [(Path(each.file), each.summary.rules) for each in reports if each.file not in never_written]
        kept, problems = keep_rules(master, given)
        changes += kept
        reports += map(Report.refusing, problems)
    return Proposal(reports, changes, findings_of(reports))
