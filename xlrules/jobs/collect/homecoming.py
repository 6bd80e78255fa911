"""Plans what becomes of each character whose copies came in: one merged sheet, some questions, or a refusal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.saved_values import same, save_values
from xlrules.disk.paths import folded_path
from xlrules.jobs.collect.answers import Answers, Question
from xlrules.jobs.collect.beginnings import Beginnings
from xlrules.jobs.collect.copies import Copies, Copy
from xlrules.jobs.collect.gathering import CopyRefused, Gathered, Gathering, Taken
from xlrules.jobs.collect.owners import Owners
from xlrules.jobs.collect.writing import free_place, removing, wanted_place, writing
from xlrules.jobs.common.describing import describe, guarded
from xlrules.jobs.common.news import news_between
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Planned, Report, Status, Summary
from xlrules.jobs.common.roll_call import Kin, Roll
from xlrules.locale import Message, tr, tr_count
from xlrules.locale.remedies import Collect
from xlrules.repair.mending import diagnose, with_its_formulas
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.proposal import Finding
from xlrules.store.stubs import sheet_of
from xlrules.workbook.limits import Refused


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


def _results_moved(before: Character, after: Character) -> Iterator[CellChange]:
    for name in (name for name in after.results if name in before.results):
        old, new = before.value(before.results[name]), after.value(after.results[name])
        if not same(old, new):
            yield CellChange(after.book.label(after.results[name]), old, new, name=name)


def _headlines(before: Character, after: Character) -> list[Message]:
    """A figure that was typed over a result is a flaw, and no news."""
    return news_between(with_its_formulas(before), with_its_formulas(after))


def _in_order_of_age(copy: Copy) -> tuple[object, ...]:
    return copy.sighting.passport.step if copy.sighting.passport else 0, copy.arrival.saved, copy.arrival.modified


class Collection:
    """One run of `collect`, which gives each character a file of their own."""

    def __init__(self, campaign: Campaign, roll: Roll, copies: Copies, owners: Owners, answers: Answers) -> None:
        self._in_need_of_identity = owners.in_need_of_identity
        self._folder, self._roll, self._copies, self._answers = campaign.folder, roll, copies, answers
        folders = {campaign.folder, *(copy.path.parent for copy in copies.in_folder)}
        self._beginnings, self._places = Beginnings(roll.history, sorted(folders)), list[Path]()

    def _check_no_other_may_be_theirs(self, wanted: Path, copies: Sequence[Copy]) -> None:
        """Refuses to make a second sheet beside one that cannot be read just now."""
        if any(copy.is_in_folder for copy in copies):
            return
        stem = folded_path(wanted.with_suffix(""))
        for each in self._copies.unreadable:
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
            headlines=_headlines(before, sheet) if before and gathered.merged else [],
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
