"""Runs a job over files and prints what happened: shared by recalc, repair and demo."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path

from xlrules.campaign import workers
from xlrules.campaign.discover import discover
from xlrules.campaign.master import Master, read_master
from xlrules.campaign.recalc import Job, note_drift, process
from xlrules.campaign.report import REFUSED, UPDATED, Report
from xlrules.campaign.saving import clear_leftovers_near
from xlrules.cli.master import print_additions
from xlrules.cli.output import located, print_json, say, table, whole
from xlrules.rules.schema import GAMES
from xlrules.rules.values import show

_LONG_RUN = 30
_REASONS_SHOWN = _REPLACED_SHOWN = 5
_PROBLEMS_SHOWN = 15
_FILES_NAMED = 3
_COLUMNS = {
    "cyclopedia": {"Load (cn)": "out_load", "Speed": "out_speed_text"},
    "sombra": {"Load": "out_load_grade", "Skills": "out_skill_penalty", "Swim": "out_swim_penalty"},
}


def run_job(job: Job, paths: Sequence[str], jobs: int | None = None) -> list[Report]:
    files = discover(paths, job.out)
    if not job.check:
        clear_leftovers_near(files, job.out)
    results: Iterable[Report | None] = workers.run(
        partial(process, job), files, jobs or workers.default_jobs(len(files))
    )
    if len(files) >= _LONG_RUN and sys.stderr and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        # Refreshed by hand: its thread would be running while the workers are forked.
        with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
            task, done = progress.add_task("Calculating", total=len(files)), []
            for result in results:
                done.append(result)
                progress.update(task, advance=1, refresh=len(done) % 8 == 1)
        results = done
    reports = [report for report in results if report]
    # Under a master's rules, sheets differ only in their players' own rows.
    note_drift(reports, [game for game in GAMES if not job.master or game not in read_master(job.master).games])
    return reports


def print_trouble(reports: Sequence[Report]) -> None:
    for report in reports:
        for problem in report.problems[:_PROBLEMS_SHOWN]:
            say(located(report.file, problem["cell"], problem["message"]))
        if len(report.problems) > _PROBLEMS_SHOWN:
            say(f"{whole(report.file)}: and {len(report.problems) - _PROBLEMS_SHOWN} more, which --json lists")
        for note in report.notes:
            say(f"{whole(report.file)}: {note}")


def _print_tables(reports: Sequence[Report], check: bool) -> None:
    folders = {os.path.dirname(report.file) for report in reports}  # noqa: PTH120

    def ends(report: Report) -> tuple[str, str]:
        status = "would change" if check and report.status == UPDATED else report.status
        flagged = report.problems and report.status != REFUSED
        return Path(report.file).name if len(folders) == 1 else report.file, status + " (!)" * bool(flagged)

    for game, columns in _COLUMNS.items():
        rows = [[r.name, *map(r.results.get, columns.values()), *ends(r)] for r in reports if r.game == game]
        if rows:
            table([game.capitalize(), *columns, "File", "Status"], rows)
    if others := [ends(report) for report in reports if report.game not in _COLUMNS]:
        table(["Other files", "Status"], others)


def _old_and_new(old: object, new: object) -> str:
    """Long texts are shown from shortly before they part."""
    if isinstance(old, str) and isinstance(new, str):
        alike = len(list(takewhile(bool, map(eq, old, new))))
        if (start := alike - 20) > 0:
            old, new = f"...{old[start:]}", f"...{new[start:]}"
    return f"{show(old)} -> {show(new)}"


def _print_details(report: Report, check: bool) -> None:
    if report.changes:
        say(f"{report.name or Path(report.file).stem}: {', '.join(report.changes)}")
    mends = defaultdict(list)
    for mend in report.mended:
        mends[mend["message"]].append(mend["cell"])
    for message, cells in mends.items():
        say(located(report.file, cells[0] + f" and {len(cells) - 1} more" * (len(cells) > 1), message))
    if report.overwritten:
        say(f"{whole(report.file)}: cells that {'would be' if check else 'were'} overwritten:")
    for line in report.overwritten_lines:
        say(line, indent=2)
    marked = f"the file {'would be' if check else 'is'} marked to calculate on opening"
    if report.replaced:
        say(f"{whole(report.file)}: its own formulas give other values than were saved, so {marked}:")
        for each in report.replaced[:_REPLACED_SHOWN]:
            say(f"{whole(each['cell'])}: {_old_and_new(each['old'], each['new'])}", indent=2)
        if report.replaced_cells > _REPLACED_SHOWN:
            say(f"and {report.replaced_cells - _REPLACED_SHOWN} more", indent=2)
    if report.uncomputed:
        count = sum(reason["count"] for reason in report.uncomputed)
        stale = f" They may be stale; {marked}." if report.stale else ""
        say(f"{whole(report.file)}: formulas left as saved: {count}.{stale}")
        for reason in report.uncomputed[:_REASONS_SHOWN]:
            more = reason["count"] - len(reason["cells"])
            say(f"{', '.join(reason['cells'])}{f' and {more} more' if more else ''}: {reason['message']}", indent=2)
        if len(report.uncomputed) > _REASONS_SHOWN:
            say("--json lists the other reasons.", indent=2)


def _rule_changes(reports: Sequence[Report]) -> dict[str, list[str]]:
    """Each change, and the files that it reaches."""
    files = defaultdict(list)
    for report in reports:
        for change in report.labelled_changes:
            files[change].append(report.file)
    return files


def _print_rule_changes(reports: Sequence[Report], master: Master) -> None:
    party = [report for report in reports if report.house_rules.keys() & master.games]
    if changes := _rule_changes(reports):
        say("Rules that change:")
    for change, files in changes.items():
        if len(files) == len(party):
            say(change, indent=2)
        elif len(files) > _FILES_NAMED:
            say(f"{change} (in {len(files)} of the {len(party)} sheets)", indent=2)
        else:
            say(f"{change} (in {', '.join(map(whole, files))})", indent=2)


def _what_was_written(reports: Sequence[Report], job: Job) -> str:
    if job.check or (job.out and all(report.status == REFUSED for report in reports)):
        return " Nothing was written."
    return f" The copies are in {whole(job.out)}" if job.out else ""


def print_reports(reports: Sequence[Report], job: Job, as_json: bool = False, master: Master | None = None) -> int:
    """Returns the exit status."""
    if as_json:
        printed: dict[str, object] = {"sheets": [report.as_json() for report in reports]}
        if master:
            changes = [{"message": change, "files": files} for change, files in _rule_changes(reports).items()]
            printed |= {"rule_changes": changes, "not_copied": master.additions}
        print_json(printed)
    else:
        _print_tables(reports, job.check)
        if master:
            _print_rule_changes(reports, master)
            print_additions(master)
        for report in reports:
            _print_details(report, job.check)
        print_trouble(reports)
        for folder in dict.fromkeys(Path(report.backup).parent for report in reports if report.backup):
            say(f"Backups are in {whole(folder)}")
        counts = Counter(report.status for report in reports)
        summary = ", ".join(f"{n} {'would change' if job.check and s == UPDATED else s}" for s, n in counts.items())
        say(f"{summary or 'No sheets'}.{_what_was_written(reports, job)}")
    return int(any(report.problems or (job.check and report.status == UPDATED) for report in reports))
