"""Reads the files that are handed to `collect`: loose ones, folders of downloads, and zips. None is ever written."""

import contextlib
import glob
import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from xlrules.disk.files import CANNOT_READ, explained, read_file
from xlrules.disk.paths import identity
from xlrules.locale import Message, tr
from xlrules.store.discover import is_clutter
from xlrules.store.ods import SPREADSHEET, as_workbooks
from xlrules.store.proposal import Finding
from xlrules.store.stubs import WORKBOOK_ENDINGS, as_stub
from xlrules.store.zips import (
    CANNOT_UNPACK,
    ZIP_ERRORS,
    ZIPPED_TWICE,
    files_in_zip,
    modified_in_zip,
    name_in_zip,
    read_in_zip,
)
from xlrules.workbook.limits import Refused, check_unpacked
from xlrules.workbook.package.archive import Package

NO_SHEET = tr("it is no character sheet, and was left")
MOST_IN_A_ZIP = 500
# Where a workbook and an .ods say when they were saved.
_SAVED = re.compile(rb"(?:modified|dc:date)\b[^>]*>(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)")
_PROPERTIES = ("docProps/core.xml", "meta.xml")


class Arrival(NamedTuple):
    """A file that holds a spreadsheet, whatever it is called."""

    # For one in a zip, the zip's path and then its own.
    path: Path
    # The file on the disk that it is, or is in.
    source: Path
    data: bytes
    # The workbook to read: the same, unless it is an .ods.
    workbook: bytes
    # The file's own time, in UTC.
    modified: datetime

    @property
    def is_ods(self) -> bool:
        return _is_ods(self.data)

    @property
    def saved(self) -> str:
        """When it was last saved: as it says itself, since mail changes a file's time, or else by that time."""
        return saved_at(self.data) or f"{self.modified:%Y-%m-%dT%H:%M:%S}"


def saved_at(data: bytes) -> str:
    """Reads when a workbook or an .ods says that it was last saved, or gives the empty text."""
    package = Package(data)
    matches = (_SAVED.search(package.read(part)) for part in _PROPERTIES if part in package)
    return next((match[1].decode() for match in matches if match), "")


def _is_ods(data: bytes) -> bool:
    try:
        package = Package(data)
        return "mimetype" in package and package.read("mimetype").startswith(SPREADSHEET)
    except Refused:
        return False


def arrival_at(path: Path) -> Arrival:
    data = read_file(path)
    with explained(CANNOT_READ):
        return Arrival(path, path, data, data, datetime.fromtimestamp(path.stat().st_mtime, UTC))


def _is_a_workbook(archive: zipfile.ZipFile) -> bool:
    names = archive.namelist()
    if "mimetype" in names:
        with archive.open("mimetype") as kind:
            return kind.read(len(SPREADSHEET)) == SPREADSHEET
    return any(re.match(r"xl[/\\]workbook", name) for name in names)


def _is_a_document(archive: zipfile.ZipFile) -> bool:
    """Tells a text, a slide show and the like, which are zips too, from a zip of files."""
    return not {"mimetype", "[Content_Types].xml"}.isdisjoint(archive.namelist())


def _parts_of(info: zipfile.ZipInfo) -> list[str]:
    return [part for part in PurePosixPath(name_in_zip(info)).parts if part not in ("/", "..")]


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, source: Path) -> Arrival | Finding:
    path = source.joinpath(*_parts_of(info))
    try:
        data, is_named_so = read_in_zip(archive, info), path.suffix.lower() in WORKBOOK_ENDINGS
        if is_named_so or (zipfile.is_zipfile(io.BytesIO(data)) and _is_a_workbook(zipfile.ZipFile(io.BytesIO(data)))):
            return Arrival(path, source, data, data, datetime.fromtimestamp(modified_in_zip(info), UTC))
    except ZIP_ERRORS:
        return Finding(str(path), CANNOT_UNPACK)
    if path.suffix.lower() == ".zip":
        return Finding(str(path), ZIPPED_TWICE)
    return Finding.note(path, NO_SHEET)


def _check_size(infos: Sequence[zipfile.ZipInfo]) -> None:
    if len(infos) > MOST_IN_A_ZIP:
        raise Refused(tr("it has over {most} files: unpack it, and hand in the sheets", most=MOST_IN_A_ZIP))
    check_unpacked(sum(each.file_size for each in infos))


def _files_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [each for each in files_in_zip(archive) if not any(map(is_clutter, _parts_of(each)))]


def _workbooks_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [each for each in _files_in(archive) if each.filename.lower().endswith(WORKBOOK_ENDINGS)]


def check_declared_size(path: Path) -> None:
    """Refuses a workbook or a zip that says that it holds too much. Any other fault is for its reader to tell."""
    with contextlib.suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        if _is_a_workbook(archive):
            check_unpacked(sum(each.file_size for each in archive.infolist()))
        else:
            _check_size(_files_in(archive))


def holds_workbooks(path: Path) -> bool:
    """Whether a zip lists a workbook. Nothing of it is unpacked, and what cannot be opened has none."""
    with contextlib.suppress(OSError, *ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return bool(_workbooks_in(archive))
    return False


def _members(archive: zipfile.ZipFile, source: Path, was_named: bool) -> list[Arrival | Finding]:
    """Unpacks a zip in memory. Of one that was only come upon, and may be anything, it takes only the workbooks."""
    infos = _files_in(archive) if was_named else _workbooks_in(archive)
    _check_size(infos)
    return [_member(archive, info, source) for info in infos] or [Finding.note(source, NO_SHEET)]


def _in_file(path: Path, was_named: bool) -> list[Arrival | Finding]:
    """Finds the spreadsheets in a file, by its content. Of one that is no zip, maybe a film, only the end is read."""
    if stub := as_stub(path):
        return [Finding(str(path), stub.problem)]
    if not os.path.lexists(path) or path.suffix.lower() in WORKBOOK_ENDINGS:
        return [arrival_at(path)]
    if path.is_file() and (zipfile.is_zipfile(path) or path.suffix.lower() == ".zip"):
        try:
            with explained(CANNOT_READ), zipfile.ZipFile(path) as archive:
                if _is_a_workbook(archive):
                    return [arrival_at(path)]
                if not _is_a_document(archive):
                    return _members(archive, path, was_named)
        except ZIP_ERRORS:
            raise Refused(tr("the file is cut short or damaged: ask for a new copy")) from None
    return [Finding.note(path, NO_SHEET)]


def _files_under(folder: Path, skip: str) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(each for each in folders if not is_clutter(each) and identity(Path(parent, each)) != skip)
        paths = (Path(parent, name) for name in sorted(files, key=str.casefold))
        yield from (path for path in paths if as_stub(path) or not is_clutter(path.name))


def _expanded(typed: str) -> list[str]:
    """Expands a wildcard, which the Windows shell leaves to the program."""
    is_pattern = not os.path.lexists(typed) and glob.has_magic(typed)
    return (sorted(glob.glob(typed.replace("[", "[[]"))) if is_pattern else []) or [typed]  # noqa: PTH207


def read_inbox(paths: Sequence[str], campaign: Path) -> tuple[list[Arrival], list[Finding]]:
    """Reads each file once, and says what is no spreadsheet. The campaign's own folder is not searched."""
    files: dict[str, tuple[Path, bool]] = {}
    for path in (Path(each) for typed in paths for each in _expanded(typed)):
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that Windows forbids)
            under = () if identity(path) == identity(campaign) else _files_under(path, identity(campaign))
            files = {identity(each): (each, False) for each in under} | files
        elif not path.name.startswith(("~$", ".~lock.")):
            files[identity(path)] = path, True
    found: list[Arrival | Finding] = []
    for path, was_named in sorted(files.values()):
        try:
            found += _in_file(path, was_named)
        except Refused as refusal:
            found.append(Finding.of(path, refusal))
    return [each for each in found if isinstance(each, Arrival)], [each for each in found if isinstance(each, Finding)]


def _has_inputs(ods: bytes) -> bool:
    """Whether an .ods may be a character's, and so is worth converting. One that cannot be read is refused later."""
    try:
        package = Package(ods)
        return (
            b"encryption-data" in package.read("META-INF/manifest.xml") or b"pc_" in package.read("content.xml").lower()
        )
    except Refused:
        return True


def with_workbooks(arrivals: Sequence[Arrival]) -> list[Arrival | Finding]:
    """Converts those that are .ods files, in one start of LibreOffice."""
    wanted = [each.data for each in arrivals if each.is_ods and _has_inputs(each.data)]
    converted: dict[bytes, bytes | Message] = dict(zip(wanted, as_workbooks(wanted), strict=True))

    def as_read(arrival: Arrival) -> Arrival | Finding:
        if not arrival.is_ods:
            return arrival
        if (workbook := converted.get(arrival.data)) is None:
            return Finding.note(arrival.path, NO_SHEET)
        return (
            arrival._replace(workbook=workbook) if isinstance(workbook, bytes) else Finding(str(arrival.path), workbook)
        )

    return list(map(as_read, arrivals))
