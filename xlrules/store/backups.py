"""The copies that a run keeps of the files that it changes, each with a record by which `undo` knows it."""

import json
import os
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from xlrules.disk.files import read_file
from xlrules.store.discover import BACKUPS, folders_under
from xlrules.workbook.limits import Refused

# The folder, among a run's backups, of what `undo` took away.
UNDONE = "undone"
_RECORD_ENDING = ".undo"
_COPY_ENDING = ".copy"
_KEPT_RULES_ENDING = ".rules.json"


def kept_rules_in(folder: Path, game: str) -> Path:
    """Gives the path of a folder's copy of the rules that its sheets of one game were last given."""
    return folder / BACKUPS / f"{game}{_KEPT_RULES_ENDING}"


def is_kept_rules(path: Path) -> bool:
    return path.name.endswith(_KEPT_RULES_ENDING)


def kept_copy(backups: Path, fingerprint: str) -> Path:
    """Gives the path, in a run's backups, of a sheet that it wrote or took in. Later merges begin from those."""
    return backups / f".{Path(fingerprint).name[:16]}{_COPY_ENDING}"


def home_of(path: Path) -> Path:
    """Gives the folder whose lock, journal and backups cover a sheet, or a copy of the rules."""
    return path.parent.parent if is_kept_rules(path) else path.parent


@dataclass(frozen=True, order=True)
class Run:
    """One command that wrote."""

    # In nanoseconds, since the folder's local time neither tells two quick runs apart nor always goes forward.
    started: int
    # As it was typed, from the job's name on.
    command: str

    @property
    def job(self) -> str:
        return self.command.partition(" ")[0]

    def local_time(self, form: str = "%Y-%m-%d %H:%M:%S") -> str:
        return time.strftime(form, time.localtime(self.started // 10**9))


@dataclass(frozen=True)
class Backup:
    """What a run keeps of one sheet. A sheet that the run created has a record, and no copy."""

    path: Path
    run: Run
    # The fingerprints of the file as the run found it, if it was there, and as the run left it.
    before: str | None
    after: str | None
    # The ending that the run left it with.
    ending: str
    # The way from the sheet's folder to each other one that the run changed sheets in.
    elsewhere: Sequence[str] = ()

    @property
    def home(self) -> Path:
        return self.path.parents[2]

    @property
    def original(self) -> Path:
        return (self.home / BACKUPS if is_kept_rules(self.path) else self.home) / self.path.name

    @property
    def written(self) -> Path:
        return self.original.with_suffix(self.ending)

    @property
    def record(self) -> Path:
        return self.path.with_name(f".{self.path.name}{_RECORD_ENDING}")

    @property
    def list_of_cells(self) -> Path:
        """A text file with what the changed cells held, for someone who no longer has the report."""
        return Path(f"{self.path}.txt")

    @property
    def copy_as_written(self) -> Path | None:
        """The sheet as the run left it, if the run kept that."""
        return kept_copy(self.path.parent, self.after) if self.after else None

    def as_record(self) -> bytes:
        facts = {**vars(self.run), "before": self.before, "after": self.after, "ending": self.ending}
        return json.dumps(facts | {"elsewhere": self.elsewhere}).encode()


def new_backup_folder(folder: Path, run: Run) -> Path:
    """Names a folder for a run's backups, by its date, that does not exist yet."""
    name = run.local_time("%Y-%m-%d_%H%M%S")
    candidates = (folder / BACKUPS / (name if n == 1 else f"{name}-{n}") for n in count(1))
    return next(each for each in candidates if not os.path.lexists(each))


def _recorded(record: Path) -> Backup | None:
    try:
        facts = json.loads(read_file(record))
        copy = record.with_name(record.name[1:].removesuffix(_RECORD_ENDING))
        run = Run(int(facts["started"]), str(facts["command"]))
        ending = copy.with_suffix(facts["ending"]).suffix
        return Backup(copy, run, facts["before"], facts["after"], ending, list(map(str, facts.get("elsewhere", []))))
    except (Refused, ValueError, KeyError, TypeError):
        return None


def _run_folders(folder: Path, but_for: Collection[str] = ()) -> list[Path]:
    return [run for run in sorted((folder / BACKUPS).glob("*")) if run.name not in but_for]


def _backups_in(run_folder: Path) -> Iterator[Backup]:
    return filter(None, map(_recorded, sorted(run_folder.glob(f".*{_RECORD_ENDING}"))))


def backups_beside(folder: Path, but_for: Collection[str] = ()) -> Iterator[Backup]:
    """Yields a folder's own backups that have not been undone, but for the runs whose folders have these names."""
    for run_folder in _run_folders(folder, but_for):
        yield from _backups_in(run_folder)


def undone_backups_beside(folder: Path, but_for: Collection[str]) -> Iterator[Backup]:
    """Yields the backups whose sheets `undo` has put back. One that it skipped has only its record moved away."""
    for run_folder in _run_folders(folder, but_for):
        for backup in _backups_in(run_folder / UNDONE):
            if backup.path.with_suffix(backup.ending).exists():
                yield replace(backup, path=run_folder / backup.path.name)


def last_backups_under(folder: Path) -> list[Backup]:
    """Lists the backups of the last run that has not been undone, in a folder and its subfolders."""
    run_folders = (run_folder for home in folders_under(folder) for run_folder in _run_folders(home))
    # A folder is named by its run's second, so one record dates it. Runs of an older release may share one.
    seconds = {each: first.run.started // 10**9 for each in run_folders if (first := next(_backups_in(each), None))}
    last_second = max(seconds.values(), default=None)
    backups = [backup for each in seconds if seconds[each] == last_second for backup in _backups_in(each)]
    last = max((backup.run for backup in backups), default=None)
    return [backup for backup in backups if backup.run == last]
