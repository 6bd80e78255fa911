"""The request and the result of `collect`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.saved_values import same, save_values
from xlrules.disk.paths import folded_path
from xlrules.jobs.collect.answers import Answers, Asked, Preference, Question, QuestionId
from xlrules.jobs.collect.beginnings import Beginnings
from xlrules.jobs.collect.copies import Copies, Copy, open_copies
from xlrules.jobs.collect.gathering import CopyRefused, Gathered, Gathering, Taken
from xlrules.jobs.collect.owners import Owners, find_owners, names_for
from xlrules.jobs.collect.writing import free_place, removing, wanted_place, with_overwritten_sheets, writing
from xlrules.jobs.common.chronicle import about_the_history, call_roll
from xlrules.jobs.common.describing import describe, guarded, headline_changes
from xlrules.jobs.common.errors import BadRequest, check_is_a_folder
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Planned, Report, Status, Summary, findings_of
from xlrules.jobs.common.roll_call import Kin, Roll
from xlrules.jobs.common.together import level_news, state_news
from xlrules.locale import Message, tr, tr_count
from xlrules.locale.remedies import Collect
from xlrules.merge.divergence import Verdict
from xlrules.repair.mending import diagnose
from xlrules.rules.text import fold, with_nearest
from xlrules.rules.values import show
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.events import Turn
from xlrules.store.proposal import FileChange, Finding, Proposal
from xlrules.store.stubs import sheet_of
from xlrules.workbook.limits import Refused


@dataclass(frozen=True)
class CollectRequest:
    # Files, folders, zips or wildcards. With none, only the campaign's folder is tidied.
    files: Sequence[str] = ()
    preferences: Sequence[Preference] = ()
    answers: Mapping[QuestionId, Verdict] = field(default_factory=dict)


@dataclass(frozen=True)
class Homecoming:
    """The account of one character whose copies were taken in."""

    taken: Sequence[Taken]
    # If there are any, the character is not written.
    questions: Sequence[Question] = ()
    # Whether the folder had no sheet of theirs.
    joins: bool = False
    # Whether the folder had only a stale one.
    was_stale: bool = False
    # A level that is gained, and which of the main results move; and all the results that do.
    headlines: Sequence[Message] = ()
    moved: Sequence[CellChange] = ()
    # The spare copies that leave the folder for the backups.
    removed: Sequence[Path] = ()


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


def _results_moved(before: Character, after: Character) -> Iterator[CellChange]:
    for name in (name for name in after.results if name in before.results):
        old, new = before.value(before.results[name]), after.value(after.results[name])
        if not same(old, new):
            yield CellChange(after.book.label(after.results[name]), old, new, name=name)


def _in_order_of_age(copy: Copy) -> tuple[object, ...]:
    return copy.sighting.passport.step if copy.sighting.passport else 0, copy.arrival.saved, copy.arrival.modified


class _Collection:
    def __init__(self, campaign: Campaign, roll: Roll, copies: Copies, owners: Owners, answers: Answers) -> None:
        self._in_need_of_identity = owners.in_need_of_identity
        self._folder, self._roll, self._copies, self._answers = campaign.folder, roll, copies, answers
        folders = {campaign.folder, *(copy.path.parent for copy in copies.in_folder)}
        self._beginnings, self._places = Beginnings(roll.history, sorted(folders)), list[Path]()

    def _check_no_other_may_be_theirs(self, wanted: Path, copies: Sequence[Copy]) -> None:
        """Refuses to make a second sheet beside one that cannot be read just now."""
        stem = folded_path(wanted.with_suffix(""))
        for each in self._copies.unreadable if not any(copy.is_in_folder for copy in copies) else ():
            if folded_path(sheet_of(Path(each.file)).with_suffix("")) == stem:
                problem = tr(
                    '"{file}" may be this character, and cannot be read: mend it, or move it away', file=each.file
                )
                raise Refused(problem)

    def _written(self, kin: Kin, copies: Sequence[Copy], gathered: Gathered, wanted: Path) -> Planned[Homecoming]:
        sheet, before = gathered.sheet, gathered.before and gathered.before.sheet
        assert sheet
        self._check_no_other_may_be_theirs(wanted, copies)
        place = free_place(wanted, sheet, copies, self._places)
        report: Report[Homecoming] = describe(str(place), sheet, diagnose(sheet))
        spare = [copy for copy in copies if copy.is_in_folder and copy.path != place]
        for copy in (copy for copy in spare if copy.is_handed_in):
            note = tr(
                '"{file}" is still in the folder: to clear it away, {remedy}',
                file=str(copy.path),
                remedy=Collect(str(self._folder)),
            )
            report.notes.append(note)
        changes = [removing(copy) for copy in spare if not copy.is_handed_in]
        removed = [change.path for change in changes]
        is_in_place = any(copy.path == place and copy.tidy is sheet for copy in copies)
        if gathered.merged or not is_in_place or kin in self._in_need_of_identity:
            data = save_values(sheet, edited=True).data
            changes.insert(0, writing(self._roll, kin, copies, gathered, place, data))
        report.status = Status.UPDATED if changes else Status.UNCHANGED
        report.detail = Homecoming(
            gathered.taken,
            joins=gathered.before is None or not any(copy.is_in_folder for copy in copies),
            was_stale=kin.is_stale and kin in self._roll.present,
            headlines=[*level_news(before, sheet), *state_news(before, sheet), *headline_changes(before, sheet)]
            if before and gathered.merged
            else [],
            moved=list(_results_moved(before, sheet)) if before else [],
            removed=removed,
        )
        return Planned(report, changes)

    def plans(
        self, campaign: Campaign, kins: Sequence[tuple[Kin, Sequence[Copy]]]
    ) -> Iterator[Planned[Homecoming] | None]:
        """Plans each character in turn, and keeps the file that one is given from those that follow."""
        for planned in campaign.in_steps(PLANNING, kins, lambda each: self._plan_if_needed(*each)):
            if planned and planned.report.status == Status.UPDATED:
                self._places.append(Path(planned.report.file))
            yield planned

    def _plan_if_needed(self, kin: Kin, own: Sequence[Copy]) -> Planned[Homecoming] | None:
        is_alone = len(own) == 1 and own[0].is_in_folder and kin in self._roll.present and not kin.is_stale
        if is_alone and kin not in self._in_need_of_identity:
            return None
        place = wanted_place(self._roll, self._folder, kin, own)
        return guarded(partial(self._plan_character, kin, own), Found(place, place))

    def _plan_character(self, kin: Kin, copies: Sequence[Copy], found: Found) -> Planned[Homecoming]:
        is_the_gms = copies[0].is_in_folder and kin in self._roll.present and not kin.is_behind(copies[0].sighting)
        own = copies[0] if is_the_gms else None
        gathering = Gathering(self._roll.history, self._beginnings, self._answers, kin, own)
        unwritten: Report[Homecoming] = Report(str(found.path), summary=Summary(kin.label, kin.game))
        try:
            for copy in sorted((copy for copy in copies if copy is not own), key=_in_order_of_age):
                if not gathering.result.questions:  # the next one's would depend on the answers
                    gathering.take(copy)
        except CopyRefused as refused:
            unwritten.status, unwritten.problems = Status.REFUSED, [Finding.of(refused.copy.path, refused.refusal)]
            return Planned(unwritten)
        gathered = gathering.result
        unwritten.detail = Homecoming(gathered.taken, gathered.questions)
        if gathered.questions:
            unwritten.status = Status.REFUSED
            unwritten.add_problem(
                tr_count(
                    "it was not written, since {count} question is open",
                    "it was not written, since {count} questions are open",
                    count=len(gathered.questions),
                )
            )
        elif gathered.merged or any(copy.is_in_folder for copy in copies):
            return self._written(kin, copies, gathered, found.path)
        else:
            unwritten.notes.append(
                tr("this sheet is no longer in the folder, and a repeated copy does not bring it back")
            )
        return Planned(unwritten)


def _check_preferences(preferences: Sequence[Preference], names: Sequence[str]) -> None:
    folded = set(map(fold, names))
    for about in (each.about for each in preferences if each.about):
        starts = [about, *(about[:at] for at, char in enumerate(about) if char == ".")]
        if folded.isdisjoint(map(fold, starts)):
            problem = tr("no character or file here is called {name}", name=show(starts[min(1, len(starts) - 1)]))
            raise BadRequest(with_nearest(problem, about.partition(".")[0], names) or problem)


def _last_turn(roll: Roll, kin: Kin, changes: Sequence[FileChange]) -> Turn | None:
    """Gives a character's last turn that stands, this run's included."""
    turns = roll.history.standing_turns(kin.life)
    turns += (change.event for change in changes if isinstance(change.event, Turn))
    return next((turn for turn in reversed(turns) if turn.returns or turn.job != "collect"), None)


def _sent_it_unchanged(copies: Sequence[Copy]) -> bool:
    """Whether the very file that is in the folder was handed in, which is an answer that changes nothing."""
    in_folder = {copy.fingerprint for copy in copies if copy.is_in_folder}
    return any(copy.is_handed_in and copy.fingerprint in in_folder for copy in copies)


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
    check_is_a_folder(campaign.paths[0])
    copies = open_copies(campaign, request.files)
    answers = Answers(request.preferences, request.answers)
    roll = call_roll(campaign, [copy.sighting for copy in copies.in_folder])
    names = [name for copy in (*copies.in_folder, *copies.from_outside) for name in names_for(None, copy)]
    _check_preferences(request.preferences, [*names, *(kin.label for kin in roll.characters)])
    remarks = [*about_the_history(roll, is_gms_folder=True), *copies.unreadable, *copies.left]
    owners = find_owners(roll, copies, answers)
    collection = _Collection(campaign, roll, copies, owners, answers)
    plans, unanswered, to_send = list[Planned[Homecoming]](), [], []
    kins = [(kin, own) for kin, own in owners.copies.items() if own]
    for (kin, own), planned in zip(kins, collection.plans(campaign, kins), strict=True):
        plans += [planned] if planned else []
        last = _last_turn(roll, kin, planned.changes if planned else ())
        if planned and planned.report.status == Status.REFUSED:
            continue
        if not (last and last.returns):
            unanswered += [] if _sent_it_unchanged(own) else [kin.label]
        elif planned and last.returns[-1].is_behind:
            to_send.append((planned.report.summary.name or kin.label, planned.report.file))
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
