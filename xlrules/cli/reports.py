"""Runs a job over files and prints what happened: shared by recalc, repair and demo."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from xlrules.campaign import workers
from xlrules.campaign.discover import discover
from xlrules.campaign.house_rules.master import Master, read_master
from xlrules.campaign.recalc import Job, note_drift, process
from xlrules.campaign.report import REFUSED, UPDATED, Report
from xlrules.campaign.saving import clear_leftovers_near
from xlrules.cli.changes import print_details, print_rule_changes, rule_changes
from xlrules.cli.master import print_additions
from xlrules.cli.output import located, print_json, say, table, whole
from xlrules.games import GAMES

_LONG_RUN = 30
_PROBLEMS_SHOWN = 15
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


def _what_was_written(reports: Sequence[Report], job: Job) -> str:
    if job.check or (job.out and all(report.status == REFUSED for report in reports)):
        return " Nothing was written."
    return f" The copies are in {whole(job.out)}" if job.out else ""


def print_reports(reports: Sequence[Report], job: Job, as_json: bool = False, master: Master | None = None) -> int:
    """Returns the exit status."""
    if as_json:
        printed: dict[str, object] = {"sheets": [report.as_json() for report in reports]}
        if master:
            changes = [{"message": change, "files": files} for change, files in rule_changes(reports).items()]
            printed |= {"rule_changes": changes, "not_copied": master.additions}
        print_json(printed)
    else:
        _print_tables(reports, job.check)
        if master:
            print_rule_changes(reports, master)
            print_additions(master)
        for report in reports:
            print_details(report, job.check)
        print_trouble(reports)
        for folder in dict.fromkeys(Path(report.backup).parent for report in reports if report.backup):
            say(f"Backups are in {whole(folder)}")
        counts = Counter(report.status for report in reports)
        summary = ", ".join(f"{n} {'would change' if job.check and s == UPDATED else s}" for s, n in counts.items())
        say(f"{summary or 'No sheets'}.{_what_was_written(reports, job)}")
    return int(any(report.problems or (job.check and report.status == UPDATED) for report in reports))
