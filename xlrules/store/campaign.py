"""The sheets that a command is about, and the folder that is their campaign."""

import contextlib
import glob
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from xlrules.disk.paths import identity
from xlrules.locale import Message
from xlrules.store.discover import BACKUPS, Found, discover
from xlrules.store.ods import with_newer_ods_noted, with_ods_converted
from xlrules.store.shelf import Shelf
from xlrules.store.slices import Slicer

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Campaign:
    """Holds only what was named. The folders are searched anew each time, so it is never out of date."""

    # Sheets, folders or wildcards, as they were typed.
    paths: Sequence[str]
    # The folder of copies, for a job that leaves the sheets alone.
    out: Path | None = None
    # A view that runs one job after another has these two. They change how long a job takes, and never its result.
    shelf: Shelf | None = field(default=None, compare=False)
    slicer: Slicer | None = field(default=None, compare=False)

    def kept(self, path: Path, topic: str, source: object, work: Callable[[], Result]) -> Result:
        """Works something out of a file, unless the shelf has it already from the same `source`."""
        return self.shelf.kept(path, topic, source, work) if self.shelf else work()

    def in_steps(
        self, stage: Message, items: Sequence[Item], work: Callable[[Item], Result], source: object = None
    ) -> Iterator[Result]:
        """Works on each item in turn. Within a time slice, it may raise `Paused` between two of them.

        A step that is done is not repeated, so `work` may change nothing but what it returns. `source` is whatever
        it depends on besides the request and the campaign's own files, such as the bytes of a master.
        """
        return self.slicer.in_steps(stage, items, work, source) if self.slicer else map(work, items)

    def files(self) -> list[Found]:
        return discover(self.paths, self.out)

    def readable_files(self) -> list[Found]:
        """Gives its files, each .ods with a workbook to read in its place."""
        if self.shelf:
            self.shelf.drop_what_is_gone()
        return with_ods_converted(with_newer_ods_noted(self.files()), self.shelf)

    def files_beside(self) -> list[Found]:
        """Lists the workbooks that were not named, and that share a folder with one that was."""
        named = [found.path for found in self.files() if not found.problem]
        patterns = {os.path.join(glob.escape(str(path.parent)), "*.xls[xm]") for path in named}  # noqa: PTH118
        known = set(map(identity, named))
        return [
            found for found in discover(sorted(patterns)) if not found.problem and identity(found.path) not in known
        ]

    def named_folders(self) -> list[Path]:
        """Lists each folder that was named, or that holds a sheet that was named, once."""
        folders: dict[str, Path] = {}
        for typed in self.paths:
            is_folder = os.path.isdir(typed)  # noqa: PTH112 (Path.is_dir raises on a name that Windows forbids)
            for folder in [Path(typed)] if is_folder else (found.path.parent for found in discover([typed])):
                if folder.name != BACKUPS:
                    folders.setdefault(identity(folder), folder)
        return list(folders.values())

    @property
    def folder(self) -> Path:
        """The campaign's folder: the nearest one that holds all that was named.

        Where that would be a whole drive, or there is none, it is the first that was named.
        """
        named = self.named_folders() or [Path(self.paths[0]).parent]
        if len(named) > 1:
            with contextlib.suppress(ValueError):  # they are on different drives
                common = Path(os.path.commonpath(list(map(os.path.abspath, named))))
                if common != common.parent:
                    return common if named[0].is_absolute() else Path(os.path.relpath(common))
        return named[0]

    def folders(self) -> set[Path]:
        """Every folder that its sheets are read from."""
        return {*self.named_folders(), *(found.path.parent for found in self.files() if not found.problem)}

    def folders_to_write(self) -> set[Path]:
        """Every folder that its sheets or their copies are written in. A link's sheet is written where it leads."""
        files = [found for found in self.files() if not found.problem]
        if self.out:
            return {self.out, *((self.out / found.relative).parent for found in files)}
        links = (found.path for found in files if os.path.islink(found.path))  # noqa: PTH114
        return self.folders() | {Path(os.path.realpath(link)).parent for link in links}
