"""Keeps two runs from writing in one folder at once. The system lets go of the lock of a run that is killed.

A page in a browser can take no such lock, and leaves a lease instead, which lapses. Each side first leaves its own
sign and then looks for the other's, so that they cannot both miss each other.
"""

import contextlib
import json
import os
import platform
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from xlrules.browser import is_in_a_browser
from xlrules.disk.files import folder_refusal
from xlrules.disk.paths import identity
from xlrules.locale import Message, tr
from xlrules.workbook.limits import Refused

LOCK = ".xlrules-lock"
# Apart from the lock, which nobody else can read on Windows.
HOLDER = ".xlrules-holder"
LEASE = ".xlrules-page-"
SECONDS_OF_A_LEASE = 20.0
SECONDS_TO_WAIT = 10.0
_PAUSE = 0.1
_SPARE_FILES = 100


class Busy(Refused):
    """Another run has kept a folder's lock for too long."""

    def __init__(self, folder: Path) -> None:
        super().__init__(_who_has(folder))
        self.folder = folder


def _who_has(folder: Path) -> Message:
    try:
        holder = json.loads((folder / HOLDER).read_bytes())
        command, process, computer = (str(holder[key]) for key in ("command", "process", "computer"))
    except (OSError, ValueError, KeyError, TypeError):
        return tr(
            "another xlrules is writing here, so this one wrote nothing: try again when that one ends, or in a minute "
            "if it was closed half way"
        )
    return tr(
        '"xlrules {command}" is writing here (process {process} on {computer}), so this one wrote nothing: '
        "try again when that one ends",
        command=command,
        process=process,
        computer=computer,
    )


def _is_leased(folder: Path) -> bool:
    """Whether a page is writing in a folder. The lease of one that was closed half way is cleared away."""
    for lease in folder.glob(f"{LEASE}*"):
        with contextlib.suppress(OSError):
            if abs(time.time() - lease.stat().st_mtime) < SECONDS_OF_A_LEASE:
                return True
            lease.unlink()
    return False


@contextlib.contextmanager
def _holding(folder: Path, command: str, deadline: float) -> Iterator[None]:
    import filelock  # a run that writes nothing need not load it

    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / LOCK)
    try:
        lock.acquire(timeout=max(0.0, deadline - time.monotonic()))
    except filelock.Timeout:
        raise Busy(folder) from None
    try:
        with contextlib.suppress(OSError):  # it only lets another run say who this one is
            (folder / HOLDER).unlink(missing_ok=True)
            with (folder / HOLDER).open("x", encoding="utf-8") as file:
                json.dump({"command": command, "process": os.getpid(), "computer": platform.node()}, file)
        while _is_leased(folder):
            if time.monotonic() >= deadline:
                (folder / HOLDER).unlink(missing_ok=True)  # or the refusal would name this very run
                raise Busy(folder)
            time.sleep(_PAUSE)
        yield
    finally:
        # The lock's file goes while it is still held: the library makes a run that waited on it open a new one.
        # Windows refuses that, and there the library removes it on release.
        for name in (HOLDER, LOCK):
            with contextlib.suppress(OSError):
                (folder / name).unlink()
        lock.release()


def _allow_open_files(count: int) -> None:
    """Raises the limit on open files, since each lock is one, and macOS allows only 256 unless it is asked."""
    if sys.platform != "win32" and count > _SPARE_FILES:
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, count + _SPARE_FILES), most))


@contextlib.contextmanager
def locked(folders: Iterable[Path], command: str) -> Iterator[dict[Path, Refused]]:
    """Holds the locks of these folders, and gives those that cannot be written to, each with its reason."""
    if is_in_a_browser():  # a browser's worker has its own copy of the folder; see mirror.py
        yield {}
        return
    spellings: dict[str, list[Path]] = {}
    for folder in folders:
        spellings.setdefault(identity(folder), []).append(folder)
    _allow_open_files(len(spellings))
    deadline, unwritable = time.monotonic() + SECONDS_TO_WAIT, dict[Path, Refused]()
    with contextlib.ExitStack() as held:
        # Always in the same order, so that two runs cannot each wait for the other.
        for _, same in sorted(spellings.items()):
            try:
                held.enter_context(_holding(same[0], command, deadline))
            except OSError as error:
                unwritable |= dict.fromkeys(same, folder_refusal(error))
        yield unwritable
