"""Takes back a run that did not finish, by its journal. A file that was saved since is never touched."""

import contextlib
import os
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from xlrules.disk.files import check_unchanged, clear_leftovers, fingerprint_of, read_file, remove_file, write_file
from xlrules.locale import Message, tr
from xlrules.store.backups import Run
from xlrules.store.discover import BACKUPS
from xlrules.store.history_file import HISTORY, forget_run
from xlrules.store.journal import Journal, SheetSteps, Step, clear_spent_marks, files_of_runs_in, leftovers_in
from xlrules.store.lock import LEASE, LOCK, locked
from xlrules.store.proposal import Finding
from xlrules.workbook.limits import Refused

_SAVED_SINCE = tr("it was saved since, so it was left as it is, and may have what that run gave it: check it")
_FOLDER_GONE = tr("that run wrote in this folder too, which has been moved since: run a command on it where it is now")
_NO_BACKUP = tr("its backup was changed or deleted, so it still has what that run gave it: check it")


@dataclass
class TakenBack:
    """What came of taking back one run."""

    run: Run
    restored: list[Path] = field(default_factory=list)
    # The sheets that cannot be put back, and may still have what the run gave them.
    left: list[Finding] = field(default_factory=list)
    # The sheets that cannot be put back just now, as when one is open. The journal stays for those.
    stuck: list[Finding] = field(default_factory=list)


def _tidy_up(path: Path) -> None:
    """Removes the folders of backups that a file was the last one in."""
    for folder in path.parents:
        if BACKUPS in folder.parts:
            with contextlib.suppress(OSError):
                folder.rmdir()


def _is_taken(step: Step) -> bool:
    return fingerprint_of(step.path) == step.after


def put_back(entry: SheetSteps) -> None:
    """Reverses those of a sheet's steps that were taken, and drops the copies that are then of no use."""
    for step in reversed(entry):
        if _is_taken(step):
            check = partial(check_unchanged, step.path, step.after)
            if step.copy:
                write_file(step.path, read_file(step.copy), like=step.copy, check=check)
            else:
                remove_file(step.path, check=check)
        if step.copy and fingerprint_of(step.copy) == step.before:
            remove_file(step.copy)
        _tidy_up(step.copy or step.path)


def _why_it_must_stay(entry: SheetSteps) -> Message | None:
    # A file that changed before the run came to it has nothing of the run's.
    is_reached = True
    for step in entry:
        now = fingerprint_of(step.path)
        if is_reached and now not in (step.before, step.after):
            return _SAVED_SINCE
        if now == step.after and step.copy and fingerprint_of(step.copy) != step.before:
            return _NO_BACKUP
        is_reached = now == step.after
    return None


def take_back(journal: Journal) -> TakenBack:
    """Puts back all that it can. It may be stopped anywhere, and called again.

    The caller holds the locks of the journal's folders, and removes the journal once the user knows what came of it.
    """
    outcome = TakenBack(journal.run)
    for folder, entries in journal.entries.items():
        for entry in entries:
            sheets = [step for step in entry if step.path.parent == folder]
            name = str(sheets[-1].path if sheets else entry[0].path)
            try:
                if reason := _why_it_must_stay(entry):
                    outcome.left.append(Finding(name, reason))
                    continue
                was_written = any(map(_is_taken, sheets))
                put_back(entry)
                outcome.restored += [Path(name)] if was_written else []
            except Refused as refusal:
                outcome.stuck.append(Finding.of(name, refusal))
        try:
            forget_run(folder, journal.run.started)
        except Refused as refusal:
            outcome.stuck.append(Finding.of(folder / HISTORY, refusal))
    return outcome


def _may_be_busy(folder: Path) -> bool:
    return os.path.lexists(folder / LOCK) or bool(files_of_runs_in(folder, f"{LEASE}*"))


def wait_for_writers(folders: Collection[Path], command: str) -> None:
    """Returns once no run is writing in these folders, so that what is read next is no run's half-done work."""
    with locked([folder for folder in folders if _may_be_busy(folder)], command):
        pass


def unfinished_runs(folders: Collection[Path]) -> list[Journal]:
    return [each.journal for each in leftovers_in(folders) if each.is_unfinished]


def _clear_temporary_files(folder: Path) -> None:
    clear_leftovers(folder)
    clear_spent_marks(folder)
    for parent, _, _ in os.walk(folder / BACKUPS):
        clear_leftovers(Path(parent))


def recover(folders: Collection[Path], command: str) -> list[TakenBack]:
    """Waits for any run that is writing in these folders, and clears up after any that was killed in one.

    Such a run is taken back in all the folders that it wrote in.
    """
    involved = {folder for folder in folders if files_of_runs_in(folder)}
    involved |= {folder for each in leftovers_in(folders) for folder in each.journal.entries}
    outcomes = []
    with locked(involved, command):
        for folder in involved:
            _clear_temporary_files(folder)
        # Read again, since a run that was only busy has finished by now.
        for journal, is_unfinished, missing in leftovers_in(involved):
            if not involved.issuperset(journal.entries):  # it began meanwhile; the commit will see it
                continue
            if is_unfinished:
                outcomes.append(outcome := take_back(journal))
                outcome.left += [Finding(str(folder), _FOLDER_GONE) for folder in missing]
                if outcome.stuck:
                    continue
            journal.remove()
    return outcomes
