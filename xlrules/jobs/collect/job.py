"""The request and the result of `collect`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from xlrules.jobs.collect.answers import Answers, Asked, Preference, Question, QuestionId
from xlrules.jobs.collect.copies import Copies, Copy, open_copies
from xlrules.jobs.collect.homecoming import Collection, Homecoming
from xlrules.jobs.collect.owners import Owners, find_owners, names_for
from xlrules.jobs.collect.writing import with_overwritten_sheets
from xlrules.jobs.common.chronicle import about_the_history, call_roll
from xlrules.jobs.common.errors import BadRequest, check_is_a_folder
from xlrules.jobs.common.report import Planned, Report, Status, findings_of
from xlrules.jobs.common.roll_call import Kin, Roll
from xlrules.locale import tr
from xlrules.locale.remedies import Collect
from xlrules.merge.divergence import Verdict
from xlrules.rules.text import fold, with_nearest
from xlrules.rules.values import show
from xlrules.store.campaign import Campaign
from xlrules.store.events import Turn
from xlrules.store.history_file import HISTORY
from xlrules.store.proposal import FileChange, Finding, Proposal


@dataclass(frozen=True)
class CollectRequest:
    # Files, folders, zips or wildcards. With none, only the campaign's folder is tidied.
    files: Sequence[str] = ()
    preferences: Sequence[Preference] = ()
    answers: Mapping[QuestionId, Verdict] = field(default_factory=dict)


@dataclass(frozen=True)
class Collecting:
    # One for each character who had a copy to take in.
    reports: list[Report[Homecoming]]
    # All that are open, those about who a copy is among them.
    questions: Sequence[Question]
    # About the files that are no character's or cannot be read, and about the history.
    remarks: Sequence[Finding]
    # The names of those who have sent nothing since the GM last changed their sheet.
    unanswered: Sequence[str]
    # The name and the file of each one whose own copy lacks something that their sheet now has.
    to_send: Sequence[tuple[str, str]]
    # Every question with its answer, for a view in which the GM can think again.
    asked: Sequence[Asked]
    # The files that were handed in, and that have nothing more to give once this is written.
    spent: Sequence[Path]


class _Settled(NamedTuple):
    """One character's copies, and what is planned for them. There is no plan if there is nothing to take in."""

    kin: Kin
    copies: Sequence[Copy]
    planned: Planned[Homecoming] | None


def _check_preferences(preferences: Sequence[Preference], names: Sequence[str]) -> None:
    folded = set(map(fold, names))
    for about in (each.about for each in preferences if each.about):
        starts = [about, *(about[:at] for at, char in enumerate(about) if char == ".")]
        if folded.isdisjoint(map(fold, starts)):
            name = about.partition(".")[0]
            problem = tr("no character or file here is called {name}", name=show(name))
            raise BadRequest(with_nearest(problem, name, names) or problem)


def _check_the_order(folder: str, handed_in: Sequence[str]) -> None:
    """Refuses to collect a campaign into the folder of the returned copies."""
    campaigns = [each for each in handed_in if os.path.lexists(Path(each, HISTORY))]
    if campaigns and not os.path.lexists(Path(folder, HISTORY)):
        problem = tr(
            '"{campaign}" has a campaign\'s history, and "{folder}" has none. The campaign comes first: {remedy}',
            campaign=campaigns[0],
            folder=folder,
            remedy=Collect(campaigns[0], folder),
        )
        raise BadRequest(problem)


def _last_turn(roll: Roll, kin: Kin, changes: Sequence[FileChange]) -> Turn | None:
    """Gives a character's last turn that stands, this run's included."""
    turns = roll.history.standing_turns(kin.life)
    turns += (change.event for change in changes if isinstance(change.event, Turn))
    return next((turn for turn in reversed(turns) if turn.returns or turn.job != "collect"), None)


def _sent_it_unchanged(copies: Sequence[Copy]) -> bool:
    """Whether the very file that is in the folder was handed in, which is an answer that changes nothing."""
    in_folder = {copy.fingerprint for copy in copies if copy.is_in_folder}
    return any(copy.is_handed_in and copy.fingerprint in in_folder for copy in copies)


def _who_is_waiting(roll: Roll, characters: Sequence[_Settled]) -> tuple[list[str], list[tuple[str, str]]]:
    """Lists those whose copy the GM waits for, and the name and the file of those who need the GM's."""
    unanswered, to_send = [], []
    for kin, copies, planned in characters:
        if planned and planned.report.status == Status.REFUSED:
            continue
        last = _last_turn(roll, kin, planned.changes if planned else ())
        if last and last.returns:
            if planned and last.returns[-1].is_behind:
                to_send.append((planned.report.summary.name or kin.label, planned.report.file))
        elif not _sent_it_unchanged(copies):
            unanswered.append(kin.label)
    return unanswered, to_send


def _all_asked(owners: Owners, reports: Sequence[Report[Homecoming]]) -> list[Asked]:
    """Leaves out who a copy was assumed to be, unless it raised other questions, as a namesake's would."""
    copies = (taken for report in reports if report.detail for taken in report.detail.taken)
    asked = [*owners.asked, *(each for taken in copies for each in taken.asked)]
    doubted = {each.question.file for each in asked if not each.is_assumed}
    return [each for each in asked if each.question.file in doubted]


def _spent(copies: Copies, reports: Sequence[Report[Homecoming]]) -> list[Path]:
    """A zip is spent only when all its sheets are."""
    settled = (report.detail for report in reports if report.detail and report.status != Status.REFUSED)
    taken = {each.file for detail in settled for each in detail.taken}
    waiting = [copy.path for copy in copies.from_outside if str(copy.path) not in taken]
    waiting += [Path(each.file) for each in copies.left if each.is_problem]
    sources = dict.fromkeys(copy.arrival.source for copy in copies.from_outside)
    return [source for source in sources if not any(path.is_relative_to(source) for path in waiting)]


def plan_collect(campaign: Campaign, request: CollectRequest) -> Proposal[Collecting]:
    _check_the_order(campaign.paths[0], request.files)
    check_is_a_folder(campaign.paths[0])
    copies = open_copies(campaign, request.files)
    answers = Answers(request.preferences, request.answers)
    roll = call_roll(campaign, [copy.sighting for copy in copies.in_folder])
    names = [name for copy in (*copies.in_folder, *copies.from_outside) for name in names_for(None, copy)]
    _check_preferences(request.preferences, [*names, *(kin.label for kin in roll.characters)])
    remarks = [*about_the_history(roll, is_gms_folder=True), *copies.unreadable, *copies.left]
    owners = find_owners(roll, copies, answers)
    with_copies = [(kin, own) for kin, own in owners.copies.items() if own]
    each_plan = Collection(campaign, roll, copies, owners, answers).plans(campaign, with_copies)
    characters = [_Settled(kin, own, planned) for (kin, own), planned in zip(with_copies, each_plan, strict=True)]
    plans = [each.planned for each in characters if each.planned]
    unanswered, to_send = _who_is_waiting(roll, characters)
    reports = [planned.report for planned in plans]
    questions = [*owners.questions, *(each for report in reports if report.detail for each in report.detail.questions)]
    asked = {each.name for each in questions}
    changes, about_restored = with_overwritten_sheets(roll, owners, [each for plan in plans for each in plan.changes])
    remarks += about_restored
    result = Collecting(
        reports,
        questions,
        [*remarks, *owners.remarks],
        [name for name in unanswered if name not in asked],
        to_send,
        _all_asked(owners, reports),
        _spent(copies, reports),
    )
    findings = [*result.remarks, *findings_of(reports), *(Finding(each.file, each.text) for each in owners.questions)]
    rests_on = {copy.path: copy.fingerprint for own in owners.copies.values() for copy in own if copy.is_in_folder}
    return Proposal(result, changes, findings, all_or_nothing=True, rests_on=rests_on)
