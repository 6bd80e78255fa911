"""Reads and replaces a file so that it is always wholly old or wholly new."""

import contextlib
import errno
import hashlib
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from xlrules.disk.attributes import copy_attributes, copy_download_mark
from xlrules.locale import Message, tr, verbatim
from xlrules.workbook.limits import MAX_UNPACKED, Refused, too_large

T = TypeVar("T")

_TEMPORARY = re.compile(r"\.xlrules-[0-9]+-[0-9a-f]{8}\.tmp")
SECONDS_TO_INSIST = 2.0 if sys.platform == "win32" else 0.0
_PAUSE = 0.05


# Python gives the system's own words only in English.
_CAUSES = {
    errno.ENOSPC: tr("the disk is full"),
    errno.EROFS: tr("the disk is read-only"),
    errno.EACCES: tr("permission is denied"),
    errno.EEXIST: tr("a file has a folder's name"),
    errno.EISDIR: tr("it is a folder"),
    errno.ENAMETOOLONG: tr("the name is too long"),
    errno.EINVAL: tr("the name is not allowed"),
    errno.ENOENT: tr("a folder is missing"),
    errno.ELOOP: tr("a link leads to itself"),
    errno.EIO: tr("the disk failed"),
}
_SAME_CAUSE = {errno.EDQUOT: errno.ENOSPC, errno.EPERM: errno.EACCES, errno.ENOTDIR: errno.EEXIST}


def cause_of(error: OSError) -> Message:
    number = _SAME_CAUSE.get(error.errno or 0, error.errno or 0)
    return _CAUSES.get(number) or tr("system error {code}", code=errno.errorcode.get(number, number))


CANNOT_READ, CANNOT_WRITE = tr("it cannot be read"), tr("it cannot be written")
CHANGED_MEANWHILE = tr("it changed while it was being calculated: try again")
UNSPELLABLE = tr(
    "this terminal's encoding cannot spell that name in a file: switch it to UTF-8, as with LC_ALL=C.UTF-8"
)


@contextlib.contextmanager
def explained(problem: Message) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        raise Refused(UNSPELLABLE) from None
    except FileNotFoundError:
        raise Refused(tr("there is no such file or folder: check the name")) from None
    except PermissionError:
        raise Refused(tr("{problem}: close it if it is open, and check the permissions", problem=problem)) from None
    except OSError as error:
        raise Refused(
            tr("{problem} ({cause}): put that right and try again", problem=problem, cause=cause_of(error))
        ) from None


def _insisting(action: Callable[[], T], check: Callable[[], None] = lambda: None) -> T:
    """Tries for a moment, since on Windows a virus scanner, the indexer or OneDrive often holds a file that long."""
    deadline = time.monotonic() + SECONDS_TO_INSIST
    while True:
        check()
        try:
            return action()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(_PAUSE)


def read_file(path: Path) -> bytes:
    with explained(CANNOT_READ):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refused(tr("it is not an ordinary file: give a workbook"))
        if status.st_size > MAX_UNPACKED:
            raise too_large(verbatim(f"{MAX_UNPACKED // 2**20} MB"))
        return _insisting(path.read_bytes)


def check_spellable(path: Path) -> None:
    """Refuses a name that the system's encoding lacks a letter of, as an ASCII one does."""
    with explained(CANNOT_WRITE):
        os.fsencode(path)


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint_of(path: Path) -> str | None:
    """Gives a file's fingerprint, or None if it is not there."""
    return fingerprint(read_file(path)) if os.path.lexists(path) else None


def check_unchanged(path: Path, expected: str | None) -> None:
    if fingerprint_of(path) != expected:
        raise Refused(CHANGED_MEANWHILE)


def _is_read_only(path: Path) -> bool:
    return not path.stat().st_mode & stat.S_IWUSR or not os.access(path, os.W_OK)


def _check_closed(path: Path) -> None:
    # Office drops up to two letters from a long name to make room for the prefix.
    owners = [f"~${path.name[cut:]}" for cut in ((0, 1, 2) if len(path.stem) > 6 else (0,))]
    for lock in (f".~lock.{path.name}#", *owners):
        if os.path.lexists(path.with_name(lock)):
            raise Refused(
                tr(
                    'it is open in a spreadsheet program: close it and try again (if it is not, delete "{lock}")',
                    lock=lock,
                )
            )


def check_writable(path: Path, like: Path | None = None) -> None:
    """Refuses a file that is open or read-only. A copy that is read-only just as its original, `like`, passes."""
    _check_closed(path)
    with explained(CANNOT_WRITE):
        if _is_read_only(path) and not (like and _is_read_only(like)):
            raise Refused(tr("it is read-only: make it writable"))
    check_folder_of(path)


def folder_refusal(error: OSError) -> Refused:
    return Refused(
        tr("its folder cannot be written to ({cause}): put that right, or use another folder", cause=cause_of(error))
    )


def check_folder_of(path: Path) -> None:
    """Refuses a file whose folder is there, and may not be written to."""
    folder = os.path.dirname(os.path.realpath(path))  # noqa: PTH120
    if os.path.isdir(folder) and not os.access(folder, os.W_OK):  # noqa: PTH112
        raise folder_refusal(PermissionError(errno.EACCES, ""))


def _create_beside(path: Path, temporary: Path) -> BinaryIO:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return temporary.open("xb")
    except OSError as error:
        raise folder_refusal(error) from None


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        _allow_removal(path)
        path.unlink()


def _allow_removal(path: Path) -> None:
    if sys.platform == "win32":  # where a read-only file can be neither deleted nor replaced
        path.chmod(stat.S_IWRITE)


def _sync(descriptor: int) -> None:
    """Waits until the disk has a file. On macOS, fsync leaves it in the drive's cache, which a power cut loses."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


class Written(NamedTuple):
    """One file that was replaced, made or removed."""

    path: Path
    # The fingerprint that it had, or None if it was not there.
    before: str | None
    # None if it was removed.
    data: bytes | None


_record: ContextVar[list[Written] | None] = ContextVar("record", default=None)


@contextlib.contextmanager
def recording() -> Iterator[list[Written]]:
    """Lists what is written meanwhile, in order, so that the same can be done in another folder."""
    written: list[Written] = []
    token = _record.set(written)
    try:
        yield written
    finally:
        _record.reset(token)


@contextlib.contextmanager
def _recorded(path: Path, data: bytes | None) -> Iterator[None]:
    record = _record.get()
    before = None if record is None else fingerprint_of(path)
    yield
    if record is not None:
        record.append(Written(path, before, data))


def write_file(
    path: Path,
    data: bytes,
    like: Path | None = None,
    check: Callable[[], None] = lambda: None,
    came_from: Path | None = None,
) -> None:
    """Replaces a file in one step. It keeps its attributes, or takes those of `like`.

    It gains the download mark of `came_from`. `check` is called at the last moment, and may refuse.
    """
    with explained(CANNOT_WRITE), _recorded(path, data):
        path = Path(os.path.realpath(path))  # replace a link's target, not the link
        exists = os.path.lexists(path)
        if exists:
            check_writable(path, like)
        temporary = path.with_name(f".xlrules-{os.getpid()}-{os.urandom(4).hex()}.tmp")
        try:
            with _create_beside(path, temporary) as file:
                if came_from:
                    copy_download_mark(came_from, temporary)
                if like or exists:
                    copy_attributes(like or path, temporary)
                file.write(data)
                file.flush()
                _sync(file.fileno())
            if exists and like:
                _allow_removal(path)
            _insisting(partial(temporary.replace, path), check)
        except BaseException:
            _remove(temporary)
            raise


def remove_file(path: Path, check: Callable[[], None] = lambda: None) -> None:
    """Removes a file, unless it is open in a spreadsheet program. `check` is called at the last moment."""
    _check_closed(path)
    with explained(CANNOT_WRITE), _recorded(path, None):
        _allow_removal(path)
        _insisting(path.unlink, check)


def sync_folder(folder: Path) -> None:
    """Waits until the disk has a folder's new names too. Windows and some drives have no way to ask for that."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def clear_leftovers(folder: Path) -> None:
    """Deletes the temporary files of runs that were killed. The caller makes sure that no run is writing there."""
    with contextlib.suppress(OSError):
        for path in folder.glob(".xlrules-*.tmp"):
            if _TEMPORARY.fullmatch(path.name):
                _remove(path)
