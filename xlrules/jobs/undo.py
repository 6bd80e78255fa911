"""`undo`: puts the sheets back as they were before the last run that kept backups. What it takes away is kept too."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from xlrules.character.passport import read_passport
from xlrules.disk.files import check_writable, fingerprint, read_file
from xlrules.jobs.common.errors import check_is_a_folder
from xlrules.jobs.common.report import Planned, Report, Status, findings_of
from xlrules.jobs.common.running import Outcome, carry_out, take_back_killed_runs
from xlrules.locale import Message, tr
from xlrules.locale.remedies import RestoreAnyway, Skip, Undo
from xlrules.rules.text import fold
from xlrules.store.backups import UNDONE, Backup, Run, backups_beside, is_kept_rules, last_backups_under
from xlrules.store.campaign import Campaign
from xlrules.store.changes import newer_ods
from xlrules.store.commit import Invocation
from xlrules.store.discover import BACKUPS
from xlrules.store.events import Turn, Undone
from xlrules.store.history import History
from xlrules.store.proposal import FileChange, Finding, Proposal
from xlrules.store.recovery import TakenBack, unfinished_runs
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

RULES_GO_BACK = tr("The campaign no longer goes by the rules that came with that change.")
_ANOTHER_COPY = tr(
    "another copy was put in its place since, which did not come from that run, so it was left as it is. "
    "That run no longer counts for it"
)


@dataclass(frozen=True)
class UndoRequest:
    """Says what to do with a file that has changed since the run: put it back all the same, or give it up."""

    force: bool = False
    skip: bool = False


@dataclass(frozen=True)
class Reversal:
    """The account of one sheet that is put back."""

    # True if the run had created it, so that it goes.
    is_removed: bool = False
    # True if it is given up, and keeps what the run gave it.
    is_skipped: bool = False
    # The file as it is now and as it will be, if there are both.
    files: tuple[bytes, bytes] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Undoing:
    # None if there is nothing to undo.
    run: Run | None
    reports: list[Report[Reversal]]
    # A note for each folder outside this one that still has what the run wrote.
    elsewhere: Sequence[Finding] = ()
    # Whether the campaign's rules go back too, to what they were before that run gave it a master.
    restores_rules: bool = False


class _ChangedSince(Refused):
    pass


def _to_take_away(backup: Backup, held: dict[Path, bytes], force: bool) -> dict[Path, bytes]:
    """Picks the files that are not as the run found them. A change of ending may have left both the old and the new."""
    known = {(backup.original, backup.before), (backup.written, backup.after)}
    found = {(path, fingerprint(data)) for path, data in held.items()}
    if not found and backup.before and backup.after and not force:
        raise _ChangedSince(tr("it has been moved or deleted since"))
    if found - known and not force:
        raise _ChangedSince(tr("it has been saved since, and undoing would lose that"))
    if not force and (newer := next(filter(None, map(newer_ods, held)), None)):
        raise _ChangedSince(tr("it has been saved since as {file}, and undoing would hide that", file=newer.name))
    return {path: held[path] for path, _ in found - {(backup.original, backup.before)}}


def _old_file(backup: Backup) -> bytes | None:
    """Reads the copy that the run kept. A sheet that it created has none."""
    if backup.before is None:
        return None
    if not backup.path.is_file() or fingerprint(old := read_file(backup.path)) != backup.before:
        problem = tr(
            'its backup, "{backup}", has been changed or deleted: to go further back, {remedy}',
            backup=str(backup.path),
            remedy=Skip(),
        )
        raise Refused(problem)
    return old


def _undoing(backup: Backup, path: Path, held: bytes | None, data: bytes | None) -> FileChange:
    before = None if held is None else fingerprint(held)
    like = None if data is None else backup.path
    keep_as = backup.path.parent / UNDONE / path.name
    return FileChange(backup.original, path, before, data, like=like, is_undoable=False, keep_as=keep_as)


def _forgetting(backup: Backup, undone: Turn | None = None) -> FileChange:
    """Plans to move the record away, so that `undo` no longer sees the copy, and to note which turn is undone."""
    change = _undoing(backup, backup.record, read_file(backup.record), None)
    return replace(change, event=Undone(undone.passport.mark) if undone else None)


def _turn_of(backup: Backup, history: History) -> Turn | None:
    own = (turn for turn in reversed(history.turns.values()) if turn.run == backup.run.started)
    return next((turn for turn in own if turn.written == backup.after), None)


def _is_another_copy(data: bytes, turn: Turn, history: History) -> bool:
    """Whether a file is a sheet of a turn's character that came neither from that turn nor from a later one."""
    try:
        book = Book(data, large_tabs=False)
    except Refused:
        return False
    if passport := read_passport(book):
        ids = {each.character for each in (turn.passport, turn.found_passport) if each}
        marked_by = history.turns.get(passport.mark)
        return passport.character in ids and (marked_by is None or marked_by.run < turn.run)
    return turn.before is not None and fold(str(book.named("pc_name") or "")) == fold(turn.name)


def _restoring(backup: Backup, history: History, force: bool) -> Planned[Reversal]:
    turn = _turn_of(backup, history)
    held = {path: read_file(path) for path in {backup.original, backup.written} if os.path.lexists(path)}
    in_its_place = held.get(backup.written)
    is_known = in_its_place is not None and fingerprint(in_its_place) in (backup.before, backup.after)
    if turn and in_its_place and not force and not is_known and _is_another_copy(in_its_place, turn, history):
        return Planned(Report(str(backup.written), notes=[_ANOTHER_COPY]), [_forgetting(backup, turn)])
    unwanted = _to_take_away(backup, held, force)
    if not unwanted and (held or backup.before is None):
        notes = [] if held else [tr("it has been moved or deleted since, so there is nothing here to remove")]
        return Planned(Report(str(backup.original), notes=notes), [_forgetting(backup, turn)])
    old = _old_file(backup)
    for path in unwanted:
        check_writable(path)
    changes = []
    if backup.original in unwanted or backup.original not in held:
        changes.append(_undoing(backup, backup.original, held.get(backup.original), old))
    if backup.written != backup.original and backup.written in unwanted:
        changes.append(_undoing(backup, backup.written, unwanted[backup.written], None))
    now = unwanted.get(backup.written) or unwanted.get(backup.original)
    reversal = Reversal(is_removed=old is None, files=(now, old) if now and old else None)
    report = Report(str(backup.original), Status.UPDATED, detail=reversal)
    return Planned(report, [*changes, _forgetting(backup, turn)])


def _plan_sheet(backup: Backup, request: UndoRequest, history: History) -> Planned[Reversal]:
    """Plans to put one file back. One that is refused stays to be undone, so that asking again goes no further back."""
    file = str(backup.original)
    try:
        return _restoring(backup, history, request.force)
    except Refused as refusal:
        reason, is_changed = refusal.reason, isinstance(refusal, _ChangedSince)
    if request.skip:
        report = Report(file, notes=[tr("it was left as it is")], detail=Reversal(is_skipped=True))
        return Planned(report, [_forgetting(backup)])
    if is_changed:
        reason = tr(
            "{problem}: {force} all the same and keep a copy of today's, or {skip} to leave it for good",
            problem=reason,
            force=RestoreAnyway(),
            skip=Skip(),
        )
    return Planned(Report.refusing(Finding(file, reason)))


def _plan_rules(backup: Backup, sheets: Sequence[Planned[Reversal]], request: UndoRequest) -> Planned[Reversal]:
    """Plans to put back a copy of the campaign's rules, unless every sheet in its folder keeps the run's."""
    own = [each for each in sheets if Path(each.report.file).parent == backup.home]
    if not own or any(each.changes and not is_skipped(each.report) for each in own):
        return _plan_sheet(backup, request, History([]))
    return Planned(Report(str(backup.original)), [_forgetting(backup)] if request.skip else [])


def is_skipped(report: Report[Reversal]) -> bool:
    return report.detail is not None and report.detail.is_skipped


def going_back(reports: Sequence[Report[Reversal]]) -> list[Report[Reversal]]:
    """Picks the sheets that go back with no more to be said."""
    return [each for each in reports if each.status != Status.REFUSED and not each.notes]


def _why_nothing(folder: Path) -> Message:
    if (folder / BACKUPS).is_dir():
        return tr('there is nothing more to undo. Older copies are in "{folder}"', folder=str(folder / BACKUPS))
    return tr("there is nothing to undo: no change has kept backups in this folder")


def _elsewhere(folder: Path, backups: Sequence[Backup]) -> Iterator[Finding]:
    others = {Path(os.path.normpath(each.home / way)) for each in backups for way in each.elsewhere}
    for other in sorted(other for other in others if not other.resolve().is_relative_to(folder.resolve())):
        if any(each.run == backups[0].run for each in backups_beside(other)):
            note = tr("that run changed sheets here too, and they still have it: {remedy}", remedy=Undo(str(other)))
            yield Finding.note(other, note)


def _killed_run_as_undone(taken_back: Sequence[TakenBack]) -> Proposal[Undoing] | None:
    """Gives the undoing that taking back a killed run amounts to. Only after a killed `undo` is there more to do."""
    for each in taken_back:
        if each.run.job != "undo":
            return Proposal(Undoing(each.run, [Report(str(path), Status.UPDATED) for path in each.restored]))
    return None


def plan_undo(campaign: Campaign, request: UndoRequest) -> Proposal[Undoing]:
    [folder] = map(Path, campaign.paths)
    check_is_a_folder(str(folder))
    backups = last_backups_under(folder)
    runs = [*(backup.run for backup in backups), *(journal.run for journal in unfinished_runs(campaign.folders()))]
    if not runs:
        return Proposal(Undoing(None, []), findings=[Finding(str(folder), _why_nothing(folder))])
    last = max(runs)
    backups = [backup for backup in backups if backup.run == last]
    history = History.in_folders(backup.home for backup in backups)
    sheets = [_plan_sheet(each, request, history) for each in backups if not is_kept_rules(each.path)]
    rules = [_plan_rules(backup, sheets, request) for backup in backups if is_kept_rules(backup.path)]
    # The copy of the rules is no sheet, so it is listed only if it cannot go back, or is all there is.
    reports = [each.report for each in sheets] + [each.report for each in rules if each.report.problems or not sheets]
    elsewhere = list(_elsewhere(folder, backups))
    undoing = Undoing(last, reports, elsewhere, any(each.report.status == Status.UPDATED for each in rules))
    changes = [change for planned in (*sheets, *rules) for change in planned.changes]
    return Proposal(undoing, changes, [*findings_of(reports), *elsewhere])


def carry_out_undo(
    campaign: Campaign, request: UndoRequest, invocation: Invocation, tell: Callable[[TakenBack], None]
) -> Outcome[Undoing]:
    """Undoes the last run. If that one was killed, taking it back is all that there is to do."""
    if done_already := _killed_run_as_undone(take_back_killed_runs(campaign, invocation, tell)):
        return Outcome(done_already)
    return carry_out(campaign, partial(plan_undo, campaign, request), invocation, tell)
