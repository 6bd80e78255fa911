"""Helps a GM to choose a campaign's folder, and tells when the files in it have changed."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from xlrules.character.create import file_stem
from xlrules.disk.files import fingerprint
from xlrules.games import GAMES
from xlrules.jobs.common.errors import BadRequest, check_is_a_folder
from xlrules.locale import tr
from xlrules.store.backups import kept_rules_in
from xlrules.store.campaign import Campaign
from xlrules.store.discover import is_clutter
from xlrules.store.history_file import HISTORY
from xlrules.store.inbox import holds_workbooks
from xlrules.store.proposal import Finding
from xlrules.store.stubs import WORKBOOK_ENDINGS

# A folder with more in it is somebody's whole disk, and searching it every few seconds would never end.
MOST_FILES = 5000
_MOST_LISTED = 300


class FolderListing(NamedTuple):
    folder: Path
    subfolders: list[Path]
    # The names of the workbooks that lie in the folder itself.
    workbooks: list[str]


def listing_of(folder: Path) -> FolderListing:
    """Lists names only, so nothing is read of a folder that the GM has not chosen."""
    check_is_a_folder(str(folder))
    try:
        entries = sorted(
            (each for each in os.scandir(folder) if not is_clutter(each.name)), key=lambda e: e.name.lower()
        )
    except OSError:
        raise BadRequest(
            findings=[Finding(str(folder), tr("the folder cannot be read: check its permissions"))]
        ) from None
    subfolders = [Path(each.path) for each in entries if os.path.isdir(each)]  # noqa: PTH112 (it never raises)
    workbooks = [each.name for each in entries if each.name.lower().endswith(WORKBOOK_ENDINGS)]
    return FolderListing(folder, subfolders[:_MOST_LISTED], workbooks)


def zips_of_sheets_in(folder: Path) -> list[Path]:
    """Lists the zips of workbooks that were saved in the folder itself. No job looks in them unless it is asked to."""
    return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".zip" and holds_workbooks(path))


def _everything_in(folder: Path) -> Iterator[str]:
    for _, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        yield from (*folders, *files)


def check_campaign_folder(folder: Path) -> None:
    """Refuses a folder that is plainly more than a campaign, since every workbook under it would count as a sheet."""
    check_is_a_folder(str(folder))
    holds_everything = Path.home().resolve().is_relative_to(folder.resolve())
    if holds_everything or any(islice(_everything_in(folder), MOST_FILES, None)):
        problem = tr("this folder holds far more than a campaign: choose the one that has only the sheets")
        raise BadRequest(findings=[Finding(str(folder), problem)])


def folder_for_new_campaign(parent: Path, name: str) -> Path:
    """Gives the path that a new campaign of this name is to have. It must be free, or an empty folder."""
    check_is_a_folder(str(parent))
    if not name.strip():
        raise BadRequest(tr("give the campaign a name"))
    folder = parent / file_stem(name)
    if os.path.lexists(folder) and (not folder.is_dir() or any(_everything_in(folder))):
        raise BadRequest(findings=[Finding(str(folder), tr("it exists already: open it, or choose another name"))])
    return folder


@dataclass(frozen=True)
class Snapshot:
    """The size and the time of each file that a job reads."""

    files: Mapping[Path, tuple[int, int]]

    @property
    def stamp(self) -> str:
        """A short text that changes whenever one of the files does."""
        return fingerprint(ascii(sorted(self.files.items())).encode())[:16]

    def sheets_saved_since(self, earlier: "Snapshot") -> list[Path]:
        changed = (path for path, state in self.files.items() if earlier.files.get(path) != state)
        return [path for path in changed if path.suffix.lower() in WORKBOOK_ENDINGS]


def snapshot_of(campaign: Campaign) -> Snapshot:
    sheets = [found.path for found in campaign.files() if found.path != campaign.folder]
    paths = list(sheets)
    for folder in {campaign.folder, *(sheet.parent for sheet in sheets)}:
        paths += [folder / HISTORY, *(kept_rules_in(folder, game) for game in GAMES)]
    files = {}
    for path in paths:
        with contextlib.suppress(OSError):
            status = path.stat()
            files[path] = status.st_size, status.st_mtime_ns
    return Snapshot(files)
