"""The one place that writes a job's files: lock, check, journal, back up, write.

Every copy is kept before any sheet is written. Each sheet is written after its backup's record, and the history last.
Saved values and new copies need no backup, and so no journal.
"""

import contextlib
import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlrules.disk.files import CHANGED_MEANWHILE, check_unchanged, fingerprint, read_file, remove_file, write_file
from xlrules.disk.paths import identity
from xlrules.locale import tr
from xlrules.store.backups import Backup, Run, home_of, kept_copy, new_backup_folder
from xlrules.store.changes import not_written
from xlrules.store.events import Event, Turn
from xlrules.store.history_file import HISTORY, append_events
from xlrules.store.journal import Journal, SheetSteps, Step, way_from
from xlrules.store.lock import locked
from xlrules.store.proposal import FileChange, Finding, Proposal
from xlrules.store.recovery import put_back, take_back, unfinished_runs
from xlrules.workbook.limits import Refused


class Invocation(NamedTuple):
    """Who asks for a commit: the command as it was typed, and the language of whoever typed it."""

    command: str
    lang: str


@dataclass
class Receipt:
    """What a commit did, by the sheet that each change is reported under."""

    written: list[Path] = field(default_factory=list)
    refused: dict[Path, Finding] = field(default_factory=dict)
    # Where each file is kept as it was.
    backups: dict[Path, Path] = field(default_factory=dict)
    # The folders in which `undo` can now take this back.
    undoable_in: set[Path] = field(default_factory=set)


class Outdated(Exception):
    """A file has changed since the proposal was made. Nothing was written."""


@dataclass
class _Task:
    """The writing of one sheet: its changes, led by its backup's record, and a step of the journal for each."""

    sheet: Path
    folder: Path
    changes: list[FileChange]
    steps: SheetSteps
    events: list[Event]
    written: list[Path] = field(default_factory=list)

    @property
    def is_journalled(self) -> bool:
        return any(change.is_undoable or change.is_backed_up or change.keep_as for change in self.changes)

    def keep_copies(self) -> None:
        for step in self.steps:
            if step.copy:
                try:
                    check = partial(check_unchanged, step.path, step.before)
                    write_file(step.copy, read_file(step.path), like=step.path, check=check)
                except Refused as refusal:
                    problem = tr(
                        'it was left alone for want of a backup. "{backup}": {reason}',
                        backup=str(step.copy),
                        reason=refusal.reason,
                    )
                    raise Refused(problem) from None

    def write(self) -> None:
        for change in self.changes:
            check = partial(check_unchanged, change.path, change.before)
            try:
                if change.data is None:
                    remove_file(change.path, check=check)
                else:
                    write_file(change.path, change.data, change.like, check, change.came_from)
            except Refused as refusal:
                raise self.blaming(change.path, refusal) from None
            self.written.append(change.path)

    def blaming(self, path: Path, refusal: Refused) -> Refused:
        return refusal if path == self.sheet else Refused(not_written(path, refusal.reason))


def _folder_of(change: FileChange) -> Path:
    """Gives the folder whose lock covers a change. The files among the backups that `undo` moves go by their sheet."""
    return home_of(change.sheet if change.keep_as else change.path)


def _behind_links(changes: Iterable[FileChange]) -> set[Path]:
    """Finds the folders in which the sheets that are links are really written."""
    return {Path(os.path.realpath(change.path)).parent for change in changes if change.path.is_symlink()}


def _after(change: FileChange) -> str | None:
    return None if change.data is None else fingerprint(change.data)


def _dated(event: Event, run: Run, backups: Path) -> Event:
    if isinstance(event, Turn):
        return event._replace(run=run.started, backups=backups.name)
    return event._replace(run=run.started)


def _kept_copies(change: FileChange, backups: Path) -> list[FileChange]:
    """Plans to keep a change's copies, and the sheet as it is written if the history tells of that."""
    copies = [*change.copies, *([change.data] if change.event and change.data else [])]
    by_path = {kept_copy(backups, fingerprint(data)): data for data in copies}
    like = change.like or (change.path if change.before else None)
    return [FileChange(change.sheet, path, None, data, like=like) for path, data in by_path.items()]


def _task(changes: list[FileChange], backups: Path, run: Run, elsewhere: Sequence[str], lang: str) -> _Task:
    # With a change of ending, the first change writes the new file and the last removes the old.
    new, old = changes[0], changes[-1]
    copies = {change.path: change.keep_as for change in changes if change.before}
    events = [_dated(change.event, run, backups) for change in changes if change.event]
    if old.is_undoable:
        backup = Backup(backups / old.path.name, run, old.before, _after(new), new.path.suffix, elsewhere)
        copies = {old.path: backup.path} if old.before else {}
        notes = [FileChange(old.sheet, backup.record, None, backup.as_record())]
        if lines := [f"{cell.what_it_held.text(lang)}\n" for cell in old.cells if cell.held is not None]:
            text = "".join(lines).encode("utf-8-sig", errors="replace")
            notes.insert(0, FileChange(old.sheet, backup.list_of_cells, None, text, like=old.path))
        changes = [*notes, *_kept_copies(new, backups), *changes]
    elif old.is_backed_up:
        copies = {old.path: backups / old.path.name}
    steps = [Step(change.path, change.before, _after(change), copies.get(change.path)) for change in changes]
    return _Task(old.sheet, _folder_of(old), changes, steps, events)


def _tasks(changes: Sequence[FileChange], run: Run, lang: str) -> list[_Task]:
    by_sheet: dict[Path, list[FileChange]] = {}
    for change in changes:
        by_sheet.setdefault(change.sheet, []).append(change)
    backups = {folder: new_backup_folder(folder, run) for folder in set(map(_folder_of, changes))}
    homes = {home_of(change.path) for change in changes if change.is_undoable}
    ways = {home: sorted(way_from(home, other) for other in homes - {home}) for home in homes}
    return [
        _task(own, backups[_folder_of(own[-1])], run, ways.get(home_of(own[-1].path), []), lang)
        for own in by_sheet.values()
    ]


def _outdated(proposal: Proposal[object], folders: set[Path]) -> dict[Path, Finding]:
    """Finds the sheets that are not as the proposal found them, or that a killed run had a hand in."""
    half_done = {
        identity(step.path)
        for journal in unfinished_runs(folders)
        for entries in journal.entries.values()
        for entry in entries
        for step in entry
    }
    expected: list[tuple[Path, Path, str | None]] = [(path, path, mark) for path, mark in proposal.rests_on.items()]
    expected += [(change.sheet, change.path, change.before) for change in proposal.changes]
    found = {}
    for sheet, path, mark in expected:
        try:
            if half_done and identity(path) in half_done:
                raise Refused(CHANGED_MEANWHILE)
            check_unchanged(path, mark)
        except Refused as refusal:
            found[sheet] = Finding.of(sheet, refusal)
    return found


class _Writing:
    """One run's writing, under its locks."""

    def __init__(self, tasks: list[_Task], run: Run, all_or_nothing: bool, receipt: Receipt) -> None:
        self.tasks, self.all_or_nothing, self.receipt = tasks, all_or_nothing, receipt
        entries: dict[Path, list[SheetSteps]] = {}
        for task in tasks:
            if task.is_journalled:
                entries.setdefault(task.folder, []).append(task.steps)
        # A run that comes to these sheets where their links lead must find this one there.
        for folder in _behind_links(change for task in tasks if task.is_journalled for change in task.changes):
            if identity(folder) not in map(identity, entries):
                entries[folder] = []
        self.journal = Journal(run, entries)

    def _standing(self) -> list[_Task]:
        """Lists the tasks that have not been refused."""
        return [task for task in self.tasks if task.sheet not in self.receipt.refused]

    def _refuse_all(self, refusal: Refused) -> None:
        self.receipt.refused |= {task.sheet: Finding.of(task.sheet, refusal) for task in self.tasks}

    def _write_journal(self) -> bool:
        for folder in self.journal.entries:
            try:
                self.journal.write(folder)
            except Refused as refusal:
                self._refuse_all(refusal)
                return False
        return True

    def _write_files(self) -> bool:
        """Returns whether the run stands. All the copies come first, so that a full disk is met before any change."""
        for stage in (_Task.keep_copies, _Task.write):
            for task in self._standing():
                try:
                    stage(task)
                except Refused as refusal:
                    self.receipt.refused[task.sheet] = Finding.of(task.sheet, refusal)
                    if (task.is_journalled and not _is_put_back(task)) or self.all_or_nothing:
                        return False
        return True

    def _write_history(self) -> bool:
        """Returns whether the run stands. It cannot without its history, by which an older copy is known."""
        events: dict[Path, list[Event]] = {}
        for task in (task for task in self._standing() if task.events):
            events.setdefault(task.folder, []).extend(task.events)
        for folder, own in events.items():
            try:
                append_events(folder, own)
            except Refused as refusal:
                self._refuse_all(Refused(not_written(folder / HISTORY, refusal.reason)))
                return False
        return True

    def _finish(self) -> bool:
        try:
            self.journal.finish()
        except Refused as refusal:
            self._refuse_all(refusal)
            return False
        return True

    def _take_back(self) -> None:
        outcome = take_back(self.journal)
        if not outcome.stuck:
            with contextlib.suppress(Refused):  # the next run finds nothing left to take back, and removes it
                self.journal.remove()
        # A sheet that could not even be read is not put back, and was not changed either.
        changed = {str(path) for task in self.tasks for path in task.written}
        for finding in (each for each in (*outcome.left, *outcome.stuck) if each.file in changed):
            problem = tr("it was changed, and could not be put back: {reason}", reason=finding.message)
            self.receipt.written.append(Path(finding.file))
            self.receipt.refused[Path(finding.file)] = Finding(finding.file, problem)

    def _note_what_was_written(self) -> None:
        for task in self._standing():
            self.receipt.written.append(task.sheet)
            if copies := [step.copy for step in task.steps if step.copy and step.path.parent == task.folder]:
                self.receipt.backups[task.sheet] = copies[0]
            if task.changes[-1].is_undoable:
                self.receipt.undoable_in.add(task.folder)

    def run(self) -> None:
        try:
            stands = self._write_journal() and self._write_files() and self._write_history()
        except BaseException:
            # Unless all goes back, the journal stays, so that the next run names what did not.
            with contextlib.suppress(Exception):
                outcome = take_back(self.journal)
                if not outcome.left and not outcome.stuck:
                    self.journal.remove()
            raise
        if stands and self._finish():
            self._note_what_was_written()
            return
        self._take_back()
        if not self.all_or_nothing:
            stopped = tr("it was not written, since the run could not go on: try again")
            self.receipt.refused |= {task.sheet: Finding(str(task.sheet), stopped) for task in self._standing()}


def _is_put_back(task: _Task) -> bool:
    try:
        put_back(task.steps)
    except Refused:
        return False
    return True


def commit(proposal: Proposal[object], invocation: Invocation, can_plan_again: bool = False) -> Receipt:
    """Writes exactly what was proposed. Raises Busy if another run keeps one of its folders.

    A sheet that has changed since the proposal is refused. With `can_plan_again`, that raises Outdated instead.
    """
    if not proposal.changes:
        return Receipt()
    folders = {*map(_folder_of, proposal.changes), *(path.parent for path in proposal.rests_on)}
    folders |= _behind_links(proposal.changes)
    with locked(folders, invocation.command) as unwritable:
        receipt = Receipt(refused=_outdated(proposal, folders))
        if receipt.refused and can_plan_again:
            raise Outdated
        # Dated under the lock, so that `undo` sees runs in the order in which they wrote.
        run = Run(time.time_ns(), invocation.command)
        tasks = _tasks(proposal.changes, run, invocation.lang)
        for task in (task for task in tasks if task.folder in unwritable):
            refusal = task.blaming(task.changes[-1].path, unwritable[task.folder])
            receipt.refused[task.sheet] = Finding.of(task.sheet, refusal)
        if not (receipt.refused and proposal.all_or_nothing):
            ready = [task for task in tasks if task.sheet not in receipt.refused]
            _Writing(ready, run, proposal.all_or_nothing, receipt).run()
        return receipt
