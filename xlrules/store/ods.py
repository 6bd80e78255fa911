"""Lets an .ods that a player sent back count, through a temporary .xlsx. The .ods itself is never written."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from xlrules.browser import is_in_a_browser
from xlrules.disk.files import read_file
from xlrules.disk.paths import folded_path
from xlrules.locale import Message, tr
from xlrules.store.changes import newer_ods
from xlrules.store.discover import Found
from xlrules.store.shelf import Shelf
from xlrules.workbook.limits import Refused
from xlrules.workbook.package.archive import Package

if TYPE_CHECKING:
    from xlrules.hosts.libreoffice.office import Office

_TOPIC = "conversion"
_NOT_CONVERTED = tr("LibreOffice could not convert it in the time allowed, or at all: open it and save it as .xlsx")
_NOT_IN_A_BROWSER = tr("an .ods cannot be read in a browser: open it and save it as .xlsx, or use the installed app")
SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def _saved_at(found: Found) -> tuple[float, bool]:
    """Orders files by age. Of two that were saved at the same moment, the .xlsx counts."""
    try:
        return found.path.stat().st_mtime, not found.is_ods
    except OSError:
        return 0, False


def newest_of_each(files: list[Found], can_convert: bool = True) -> list[Found]:
    """Keeps the newer of an .ods and a workbook with the same stem; or both, if it cannot be read."""
    twins = defaultdict(list)
    for found in files:
        if found.is_ods or found.path.suffix.lower() in (".xlsx", ".xlsm"):
            twins[folded_path(found.path.with_suffix(""))].append(found)
    kept = {found.path: found for found in files}
    for group in (group for group in twins.values() if any(found.is_ods for found in group)):
        newest = max(group, key=_saved_at)
        older = [found for found in group if found.is_ods != newest.is_ods]
        if older and (can_convert or not newest.is_ods):
            kept[newest.path] = newest._replace(older_twins=tuple(found.path for found in older))
            for found in older:
                del kept[found.path]
    return list(kept.values())


def with_newer_ods_noted(files: list[Found]) -> list[Found]:
    """Adds a note to each workbook that was named without the newer .ods beside it."""
    named = {found.path for found in files}

    def noted(found: Found) -> Found:
        twin = None if found.problem else newer_ods(found.path)
        if twin is None or twin in named:
            return found
        return found._replace(
            notes=(tr("{file} is newer: name it too, or its folder, to have it count", file=twin.name),)
        )

    return list(map(noted, files))


def _why_not(data: bytes) -> Message | None:
    """Says why a file must not go to LibreOffice. That gets only spreadsheets, since it would run anything else."""
    try:
        package = Package(data)
        if "mimetype" not in package or not package.read("mimetype").startswith(SPREADSHEET):
            return tr("it is not a workbook, whatever its name says: save it from a spreadsheet as .xlsx")
        if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
            return tr("the file is encrypted with a password: save a copy without one")
    except Refused as refusal:
        return refusal.reason
    return None


def _office() -> "Office | None":
    from xlrules.hosts.libreoffice.office import Office  # slow to load, and most folders have no need of it

    return Office.find()


def _workbook_at(path: Path) -> bytes | Message:
    try:
        return (path.exists() and read_file(path)) or _NOT_CONVERTED
    except Refused as refusal:
        return refusal.reason


def _converted(office: "Office", spreadsheets: Sequence[bytes]) -> list[bytes | Message]:
    """Converts some .ods files in one start of LibreOffice. For one that cannot be, it gives the reason."""
    problems = {data: problem for data in spreadsheets if (problem := _why_not(data))}
    names = {data: f"{number}.ods" for number, data in enumerate(spreadsheets) if data not in problems}
    if not names:
        return [problems[data] for data in spreadsheets]
    import tempfile

    from xlrules.hosts.libreoffice.convert import convert

    with tempfile.TemporaryDirectory(prefix="xlrules-", ignore_cleanup_errors=True) as folder:
        for data, name in names.items():
            Path(folder, name).write_bytes(data)
        convert(office, Path(folder), list(names.values()))
        workbooks = {data: _workbook_at(Path(folder, name).with_suffix(".xlsx")) for data, name in names.items()}
    return [problems.get(data) or workbooks[data] for data in spreadsheets]


def _in_a_browser(found: Found) -> Found:
    """Refuses an .ods. An older one is only noted, since the GM was told to save it as this very workbook."""
    if found.is_ods:
        return found._replace(problem=_NOT_IN_A_BROWSER)
    if not found.older_twins:
        return found
    names = [path.name for path in found.older_twins]
    note = tr("it counts in place of {files}, which is older and cannot be read in a browser", files=names)
    return found._replace(older_twins=(), notes=(*found.notes, note))


def with_ods_converted(files: list[Found], shelf: Shelf | None = None) -> list[Found]:
    """Converts every .ods that the shelf lacks. Without LibreOffice, each is left to be refused with advice."""
    if not any(found.is_ods for found in files):
        return files
    if is_in_a_browser():
        return list(map(_in_a_browser, newest_of_each(files, can_convert=False)))
    office = _office()
    files = newest_of_each(files, can_convert=office is not None)
    if office is None:
        return files
    outcomes, wanted = dict[Path, bytes | Message](), dict[Path, bytes]()
    for path in (found.path for found in files if found.is_ods and not found.problem):
        try:
            data = read_file(path)
            if shelf and (kept := shelf.get(path, _TOPIC, data)):
                outcomes[path] = kept
            else:
                wanted[path] = data
        except Refused as refusal:
            outcomes[path] = refusal.reason
    for path, outcome in zip(wanted, _converted(office, list(wanted.values())), strict=True):
        outcomes[path] = outcome
        if shelf:
            shelf.put(path, _TOPIC, wanted[path], outcome)

    def as_read(found: Found) -> Found:
        outcome = outcomes.get(found.path)
        return found._replace(problem=outcome) if isinstance(outcome, Message) else found._replace(converted=outcome)

    return list(map(as_read, files))


def as_workbooks(spreadsheets: Sequence[bytes]) -> list[bytes | Message]:
    """Converts the contents of some .ods files. Without LibreOffice, each is left to be refused with advice."""
    if is_in_a_browser():
        return [_NOT_IN_A_BROWSER for _ in spreadsheets]
    office = _office() if spreadsheets else None
    return _converted(office, spreadsheets) if office else list(spreadsheets)
