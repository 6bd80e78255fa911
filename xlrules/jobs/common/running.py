"""Takes a job from its plan to its end: as a preview, or committed."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic

from xlrules.disk.files import explained
from xlrules.jobs.common.errors import Rejected
from xlrules.locale import tr
from xlrules.locale.remedies import Undo
from xlrules.store.campaign import Campaign
from xlrules.store.commit import Invocation, Outdated, Receipt, commit
from xlrules.store.lock import Busy
from xlrules.store.proposal import Finding, JobResult, Proposal
from xlrules.store.recovery import TakenBack, recover, unfinished_runs, wait_for_writers
from xlrules.workbook.limits import Refused

# Each time that a plan is outdated, another run has finished. This many runs can overlap and all succeed.
_MOST_PLANS = 6


@dataclass(frozen=True)
class Outcome(Generic[JobResult]):
    proposal: Proposal[JobResult]
    # Empty for a preview.
    receipt: Receipt = field(default_factory=Receipt)
    # A problem for each killed run whose half-done work the job has read.
    unfinished: list[Finding] = field(default_factory=list)

    @property
    def has_problems(self) -> bool:
        return self.proposal.has_problems or bool(self.receipt.refused or self.unfinished)


@contextlib.contextmanager
def rejecting() -> Iterator[None]:
    """Rejects the job for what belongs to no one sheet: a folder that is busy, or a disk that is full."""
    try:
        with explained(tr("xlrules cannot go on")):
            yield
    except Busy as busy:
        raise Rejected(findings=[Finding.of(busy.folder, busy)]) from None
    except Refused as refusal:
        raise Rejected(refusal.reason) from None


def _unfinished(campaign: Campaign, invocation: Invocation) -> list[Finding]:
    folders = campaign.folders()
    if unfinished_runs(folders):
        wait_for_writers(folders, invocation.command)  # it may only be at work
    return [
        Finding(
            str(campaign.folder),
            tr(
                '"xlrules {command}" was stopped half way on {when}, so only some sheets may have its changes. '
                "The next change takes it back first; to do that alone, {remedy}",
                command=journal.run.command,
                when=journal.run.local_time(),
                remedy=Undo(str(campaign.folder)),
            ),
        )
        for journal in unfinished_runs(folders)
    ]


def preview(campaign: Campaign, plan: Callable[[], Proposal[JobResult]], invocation: Invocation) -> Outcome[JobResult]:
    """Plans a job, and changes nothing. A run that was killed in the campaign is only reported."""
    with rejecting():
        unfinished = _unfinished(campaign, invocation)
        return Outcome(plan(), unfinished=unfinished)


def take_back_killed_runs(
    campaign: Campaign, invocation: Invocation, tell: Callable[[TakenBack], None]
) -> list[TakenBack]:
    """Takes killed runs back. Rejects the job if one cannot be yet, or left sheets that the GM must look at first."""
    with rejecting():
        outcomes = recover(campaign.folders_to_write(), invocation.command)
    for outcome in outcomes:
        tell(outcome)
    if any(outcome.stuck for outcome in outcomes):
        raise Rejected(tr("nothing else was written: put that right, and try again"))
    if any(outcome.left for outcome in outcomes):
        raise Rejected(tr("nothing else was written, so that no sheet gets it twice: check those, and try again"))
    return outcomes


def carry_out(
    campaign: Campaign,
    plan: Callable[[], Proposal[JobResult]],
    invocation: Invocation,
    tell: Callable[[TakenBack], None],
) -> Outcome[JobResult]:
    """Plans a job and commits it. If another run changes its files in between, it is planned afresh."""
    plans_left = _MOST_PLANS
    while True:
        plans_left -= 1
        take_back_killed_runs(campaign, invocation, tell)
        with rejecting(), contextlib.suppress(Outdated):
            # A job that writes copies leaves the sheets' own folders as they are.
            unfinished = _unfinished(campaign, invocation) if campaign.out else []
            proposal = plan()
            return Outcome(proposal, commit(proposal, invocation, can_plan_again=plans_left > 0), unfinished)


def commit_as_shown(campaign: Campaign, proposal: Proposal[JobResult], invocation: Invocation) -> Receipt:
    """Commits the very proposal that the GM has seen. If one of its files has changed since, nothing is written."""
    try:
        with rejecting():
            if killed := recover(campaign.folders_to_write(), invocation.command):
                reason = tr("an earlier change was stopped half way, and is taken back first: ask for this one again")
                raise Rejected(reason, [finding for each in killed for finding in (*each.left, *each.stuck)])
            return commit(proposal, invocation, can_plan_again=True)
    except Outdated:
        raise Rejected(tr("A file has changed since this was shown, so nothing was written.")) from None


def write_apart(proposal: Proposal[JobResult], invocation: Invocation) -> Receipt:
    """Commits a proposal that changes no character, such as the GM's screen. A file that it cannot write rejects it."""
    with rejecting():
        receipt = commit(proposal, invocation)
    if receipt.refused:
        raise Rejected(findings=list(receipt.refused.values()))
    return receipt


def folders_to_undo_in(campaign: Campaign, receipt: Receipt) -> list[Path]:
    """Lists the folders that `undo` must be given to take a whole run back: as a rule, only the campaign's."""
    homes = [campaign.out or campaign.folder, *sorted(receipt.undoable_in)] if receipt.undoable_in else []
    found = (
        next(home for home in homes if each.resolve().is_relative_to(home.resolve())) for each in receipt.undoable_in
    )
    return sorted(set(found))
