"""Runs a job as a command: previews or commits it, and says what the store had to do around it."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from xlrules.cli.findings import lines_for
from xlrules.cli.output import command_line, complain, say, whole, write
from xlrules.jobs.common.each_sheet import Progress
from xlrules.jobs.common.report import Report, Status, after_commit
from xlrules.jobs.common.running import Outcome, carry_out, folders_to_undo_in, preview
from xlrules.jobs.common.terms import Campaign, Proposal, TakenBack
from xlrules.locale import first_few, tr

T = TypeVar("T")

_LONG_RUN = 30
_FILES_NAMED = 8


def tell_taken_back(taken_back: TakenBack) -> None:
    """Tells the user that a run which was stopped half way was taken back.

    This goes to standard error, as it is no part of the job's own result, nor of its JSON.
    """
    command, when = taken_back.run.command, taken_back.run.local_time()
    complain(tr('"{command}" was stopped half way on {when}', command=f"xlrules {command}", when=when))
    if taken_back.restored:
        files = first_few(list(map(whole, taken_back.restored)), _FILES_NAMED)
        complain(tr("that run was taken back, in {files}", files=files))
    elif not taken_back.left and not taken_back.stuck:
        complain(tr("that run was taken back: it had changed no sheet yet"))
    for line in lines_for([*taken_back.left, *taken_back.stuck]):
        complain(line)


def run_job(options: Namespace, campaign: Campaign, plan: Callable[[], Proposal[T]], writes: bool) -> Outcome[T]:
    if writes:
        outcome = carry_out(campaign, plan, options.invocation, tell_taken_back)
    else:
        outcome = preview(campaign, plan, options.invocation)
    for line in lines_for(outcome.unfinished):
        complain(line)
    return outcome


def as_committed(reports: Sequence[Report[T]], outcome: Outcome[Any]) -> list[Report[T]]:
    return after_commit(reports, outcome.receipt, outcome.proposal.all_or_nothing)


def exit_status(outcome: Outcome[Any], reports: Sequence[Report[T]], check: bool) -> int:
    return int(outcome.has_problems or (check and any(report.status == Status.UPDATED for report in reports)))


def print_backups(campaign: Campaign, outcome: Outcome[Any]) -> None:
    if len(campaign.named_folders()) > 1 and outcome.proposal.changes:
        say(tr("The campaign's folder is {folder}", folder=whole(campaign.folder)))
    for folder in dict.fromkeys(backup.parent for backup in outcome.receipt.backups.values()):
        say(tr("Backups are in {folder}", folder=whole(folder)))
    for folder in folders_to_undo_in(campaign, outcome.receipt) if outcome.receipt.backups else ():
        say(tr("To take this back: {command}", command=whole(command_line(["xlrules", "undo", str(folder)]))))


@contextlib.contextmanager
def counting() -> Iterator[Progress]:
    """Shows how many files of a long run are done, on a line of the terminal that it clears at the end."""
    line = ""

    def show(done: int, total: int) -> None:
        nonlocal line
        if total >= _LONG_RUN and sys.stderr and sys.stderr.isatty():
            line = str(tr("Calculating: {done} of {total}", done=done, total=total))
            write(line, sys.stderr, end="\r")

    try:
        yield show
    finally:
        if line:
            write(" " * len(line), sys.stderr, end="\r")
