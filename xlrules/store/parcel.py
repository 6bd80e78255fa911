"""A whole campaign in one zip, with its history and its backups, for a browser that cannot work in a folder."""

import io
import os
import re
import time
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from xlrules.disk.paths import folded_path
from xlrules.locale import tr
from xlrules.store.discover import BACKUPS
from xlrules.store.history_file import HISTORY
from xlrules.store.stubs import WORKBOOK_ENDINGS
from xlrules.store.zips import (
    CANNOT_UNPACK,
    ZIP_ERRORS,
    ZIPPED_TWICE,
    files_in_zip,
    modified_in_zip,
    name_in_zip,
    read_in_zip,
)
from xlrules.workbook.limits import Refused

# A browser holds all of it in memory, twice.
MOST_FILES_IN_A_PARCEL, MOST_BYTES_IN_A_PARCEL = 20_000, 500 * 2**20
_MACROS = ("vbaproject.bin", "/macrosheets/")
# The older kinds are never opened here, so what they hold is not known.
_MAY_HAVE_MACROS = (".xlsm", ".xltm", ".xlam", ".xls", ".xlsb")


class ParcelFile(NamedTuple):
    path: PurePosixPath
    data: bytes
    modified: float


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def check_fits(files: int, size: int) -> None:
    if files > MOST_FILES_IN_A_PARCEL or size > MOST_BYTES_IN_A_PARCEL:
        problem = tr(
            "it holds over {files:,} files or {size} MB, which is too much for a browser: choose only the campaign's "
            "folder, move the oldest folders out of {backups}, or use the installed app",
            backups=BACKUPS,
            files=MOST_FILES_IN_A_PARCEL,
            size=MOST_BYTES_IN_A_PARCEL // 2**20,
        )
        raise Refused(problem)


def has_macros(name: str, data: bytes) -> bool:
    """Whether a file may have macros. It goes by the content too, since a file may have been renamed."""
    if name.lower().endswith(_MAY_HAVE_MACROS):
        return True
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except ZIP_ERRORS:
        return False
    return any(sign in part.lower() for part in parts for sign in _MACROS)


def packed(folder: Path) -> bytes:
    """Zips a folder under its own name. Workbooks are compressed already."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", strict_timestamps=False) as archive:
        archive.mkdir(folder.name)
        for path in files_under(folder):
            archive.write(path, path.relative_to(folder.parent).as_posix())
    return buffer.getvalue()


def _inside(sent: str) -> PurePosixPath:
    """Reads a path that a zip or a browser gave, so that it cannot lead out of the folder."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", sent))
    return PurePosixPath(*(re.sub(r"[\x00-\x1f:]", "_", part) for part in parts if part not in ("", ".", "..")))


def _members(name: str, data: bytes) -> Iterator[ParcelFile]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        infos = [each for each in files_in_zip(archive) if "__MACOSX" not in each.filename]
        check_fits(len(infos), sum(each.file_size for each in infos))
        for each in infos:
            yield ParcelFile(_inside(name_in_zip(each)), read_in_zip(archive, each), modified_in_zip(each))
    except ZIP_ERRORS:
        raise Refused(tr("{place}: {message}", place=name, message=CANNOT_UNPACK)) from None


def _check_distinct(files: Sequence[ParcelFile]) -> None:
    taken = {folded_path(str(folder)) for each in files for folder in each.path.parents}
    for each in files:
        if (name := folded_path(str(each.path))) in taken:
            raise Refused(
                tr("{file} is there twice: hand in one, and add the other as a returned sheet", file=str(each.path))
            )
        taken.add(name)


def _check_is_a_campaign(name: str, files: Sequence[ParcelFile]) -> None:
    """Refuses files with no sheet or history among them. A campaign that was only begun has no file at all."""
    endings = {each.path.suffix.lower() for each in files}
    if not files or endings & set(WORKBOOK_ENDINGS) or any(each.path.name == HISTORY for each in files):
        return
    problem = tr("there is no sheet in it: hand in the campaign's zip, or its sheets")
    if ".zip" in endings:
        problem = ZIPPED_TWICE
    raise Refused(tr("{place}: {message}", place=name, message=problem))


def unpacked(handed_in: Sequence[tuple[str, bytes]]) -> tuple[str, list[ParcelFile]]:
    """Reads a campaign from one zip, or from its own files. Its name is empty if they do not tell it."""
    zips = [(name, data) for name, data in handed_in if name.lower().endswith(".zip") and len(_inside(name).parts) == 1]
    if zips and len(handed_in) > 1:
        raise Refused(
            tr("hand in either one zip or the sheets; once the campaign is open, add others as returned sheets")
        )
    now = time.time()
    files = list(_members(*zips[0])) if zips else [ParcelFile(_inside(name), data, now) for name, data in handed_in]
    check_fits(len(files), sum(len(each.data) for each in files))
    _check_distinct(files)
    _check_is_a_campaign(handed_in[0][0] if handed_in else "", files)
    tops = {each.path.parts[0] for each in files}
    if len(tops) == 1 and all(len(each.path.parts) > 1 for each in files):
        [top] = tops
        return top, [each._replace(path=each.path.relative_to(top)) for each in files]
    return _inside(zips[0][0]).stem if zips else "", files


def lay_out_parcel(folder: Path, files: Sequence[ParcelFile]) -> None:
    """Puts the files in a folder that is the worker's own, and empty."""
    for each in files:
        path = folder / each.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(each.data)
        os.utime(path, (each.modified, each.modified))
