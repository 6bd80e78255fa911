"""Turns the paths that a user typed into the files to work on."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from xlrules.disk.files import read_file
from xlrules.disk.paths import folded_path, identity
from xlrules.locale import Message, tr
from xlrules.locale.remedies import Replace, WriteElsewhere
from xlrules.rules.text import alphabetical
from xlrules.store.stubs import WORKBOOK_ENDINGS, as_stub, sheet_of, stubs_for

BACKUPS = "xlrules-backups"
# What `attach` adds to the name of its copy.
_ATTACHED = "-xlrules"


class Found(NamedTuple):
    """A file to work on."""

    path: Path
    # Its place under a folder of copies.
    relative: Path
    problem: Message | None = None
    notes: tuple[Message, ...] = ()
    # For an .ods, the workbook that is read in its place.
    converted: bytes | None = None
    # Of an .ods and a workbook with the same stem, the older ones, in whose place this counts.
    older_twins: tuple[Path, ...] = ()

    @property
    def is_ods(self) -> bool:
        return self.path.suffix.lower() == ".ods"

    @property
    def copy(self) -> Path:
        """The name of its copy, under the folder of copies."""
        return self.relative.with_suffix(".xlsx") if self.is_ods else self.relative

    @property
    def attached_copy(self) -> Path:
        """The path that `attach` gives its copy by default."""
        return self.path.with_name(f"{self.path.stem}{_ATTACHED}{self.copy.suffix}")

    def why_superseded(self) -> Message | None:
        """Says why it no longer counts, if it is the original of a copy that `attach` made."""
        if not self.attached_copy.is_file() or not self.path.is_file():
            return None
        if self.path.stat().st_mtime > self.attached_copy.stat().st_mtime:
            return tr(
                "it is newer than {copy}, which counts in its place: to use it instead, attach it again, and {remedy}",
                copy=self.attached_copy.name,
                remedy=Replace(),
            )
        return tr("{copy} counts in its place", copy=self.attached_copy.name)

    def read(self) -> bytes:
        return self.converted or read_file(self.path)


def is_clutter(name: str) -> bool:
    """Tells a lock file, a hidden or temporary file, or the folder of backups."""
    return name.startswith(("~$", ".")) or name in (BACKUPS, "__MACOSX")


def folders_under(folder: Path) -> Iterator[Path]:
    """Yields a folder and its subfolders. It enters no backups, which come to hold thousands of files."""
    for parent, folders, _ in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        yield Path(parent)


def namesakes(sheet: Path) -> list[Path]:
    """Lists the files in a sheet's folder that stand for it: in any case, with any ending, or as a stub."""
    names = {folded_path(sheet.stem + ending) for ending in WORKBOOK_ENDINGS}
    return sorted(path for path in sheet.parent.glob("*") if folded_path(sheet_of(path).name) in names)


def _is_here(sheet: Path) -> bool:
    """Whether a workbook of this name is in its folder: in any case, with any ending, or as an attached copy."""
    names = {folded_path(f"{sheet.stem}{copy}{ending}") for copy in ("", _ATTACHED) for ending in WORKBOOK_ENDINGS}
    return any(folded_path(path.name) in names for path in sheet.parent.glob("*"))


def _as_sheet(path: Path, relative: Path) -> list[Found]:
    """Takes a file that was come upon, if it is a workbook, or a stub that is all there is of one."""
    if is_clutter(sheet_of(path).name):
        return []
    if stub := as_stub(path):
        return [] if _is_here(stub.sheet) else [Found(path, relative, stub.problem)]
    return [Found(path, relative)] if path.suffix.lower() in WORKBOOK_ENDINGS else []


def _named(path: Path) -> list[Found]:
    """Takes a file that was named. The Finder shows a stub under its workbook's name, so that name finds it too."""
    if as_stub(path) and os.path.lexists(path):
        return _as_sheet(path, Path(path.name))
    stubs = () if os.path.lexists(path) else filter(os.path.lexists, stubs_for(path))
    return [found for stub in stubs for found in _as_sheet(stub, Path(stub.name))] or [Found(path, Path(path.name))]


def _matches(pattern: str) -> set[Path]:
    """Finds what a pattern matches, and the stubs of what it would match."""
    stubs = (Path(match) for each in stubs_for(Path(pattern)) for match in glob.glob(str(each), recursive=True))  # noqa: PTH207
    return {*map(Path, glob.glob(pattern, recursive=True)), *filter(as_stub, stubs)}  # noqa: PTH207


def _walk(folder: Path, skip: str | None) -> Iterator[Found]:
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        stubs = [name for name in folders if as_stub(Path(name))]
        folders[:] = sorted(
            (f for f in {*folders} - {*stubs} if not is_clutter(f) and identity(Path(parent, f)) != skip),
            key=alphabetical,
        )
        for name in sorted([*files, *stubs], key=alphabetical):
            path = Path(parent, name)
            yield from _as_sheet(path, path.relative_to(folder))
    for error in unreadable:
        yield Found(Path(error.filename), Path(), tr("the folder cannot be read: check its permissions"))


def _expand(typed: str, skip: str | None) -> list[Found]:
    path = Path(typed)
    if os.path.isdir(path) and not as_stub(path):  # noqa: PTH112 (Path.is_dir raises on a name that Windows forbids)
        return list(_walk(path, skip)) or [Found(path, path, tr("the folder holds no workbooks: check the name"))]
    if os.path.lexists(path) or not glob.has_magic(typed):
        return [] if path.name.startswith(("~$", ".~lock.")) else _named(path)
    # The Windows shell leaves wildcards to the program.
    found: list[Found] = []
    literal_brackets = typed.replace("[", "[[]")  # as in "Partida [2024]/*.xlsx"
    for match in sorted(_matches(literal_brackets) or _matches(typed), key=lambda path: alphabetical(str(path))):
        if BACKUPS in match.parts:
            continue
        if as_stub(match) or not match.is_dir():
            found += _as_sheet(match, Path(match.name))
        elif not is_clutter(match.name):
            found += [item._replace(relative=match.name / item.relative) for item in _walk(match, skip)]
    return found or [Found(path, path, tr("no workbook matches this pattern: check it"))]


def discover(paths: Sequence[str], out: Path | None = None) -> list[Found]:
    """Lists each file once, however its path is spelled. `out` is the folder of copies, which is not searched."""
    unique: dict[str, Found] = {}
    for typed in paths:
        # The shell expands party/* to the backups too.
        if Path(typed).name != BACKUPS or len(paths) == 1:
            for found in _expand(typed, identity(out) if out else None):
                unique.setdefault(identity(found.path), found)
    return list(unique.values())


def with_clashes_refused(files: list[Found], out: Path | None) -> list[Found]:
    """Marks as refused the files whose copy under `out` would take the place of another file's, or of another file."""
    if out is None:
        return files
    checked, copies, originals = [], set(), {identity(found.path) for found in files}
    for found in files:
        copy, target = folded_path(found.copy), identity(out / found.copy)
        if target in originals and target != identity(found.path):
            found = found._replace(
                problem=tr("its copy would replace another sheet of this run: {remedy}", remedy=WriteElsewhere())
            )
        elif copy in copies:
            clash = tr("another file would have the same copy: rename one, or give their common folder")
            found = found._replace(problem=clash)
        else:
            copies.add(copy)
        checked.append(found)
    return checked
