"""All that the app holds between two requests: the open campaign, the files handed in, and the changes on offer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from flask import current_app

from xlrules.app.memory import Preferences
from xlrules.app.tray import Tray
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.terms import Campaign, Invocation, Proposal, Receipt, Shelf, Slicer, repaired_text
from xlrules.jobs.folders import Snapshot, check_campaign_folder, snapshot_of
from xlrules.locale import Message, tr


class NoCampaign(Exception):
    """A request needs a campaign, and none is open. `name` is that of the folder, if one was open and is gone."""

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.name = name


@dataclass(frozen=True)
class Offer:
    """A change that the GM has been shown, and may apply."""

    proposal: Proposal[object]
    invocation: Invocation
    # The folder as it was before the change was planned.
    snapshot: Snapshot
    # The request that planned it, by which it can be planned again.
    path: str
    fields: Mapping[str, Sequence[str]]
    # What the GM is told once it is applied, the place to show then, and what else is to follow.
    done: Message
    go: str = ""
    then: Callable[[Receipt], None] | None = None


class Desk:
    # A template that stands above every place, if there is one.
    banner = ""

    def __init__(self, memory: Preferences) -> None:
        self.memory = memory
        self.folder: Path | None = None
        # By the random key that their Apply button sends.
        self.offers: dict[str, Offer] = {}
        # The folder as it was when a place was last drawn.
        self.drawn = Snapshot({})
        self.trays: dict[str, Tray] = {}
        self.shelf, self.slicer = Shelf(), Slicer()

    @property
    def lang(self) -> str:
        return self.memory.lang

    def open(self, folder: Path) -> None:
        """Makes a folder the campaign. Whatever was waiting belongs to the one before, and is dropped."""
        check_campaign_folder(folder)
        folder = folder.resolve()
        if folder != self.folder:
            self.close()
        self.folder = folder
        self.memory.note_campaign(folder)

    def close(self) -> None:
        for tray in self.trays.values():
            tray.clear()
        self.folder, self.offers, self.shelf = None, {}, Shelf()
        self.slicer.forget_the_paused()

    @property
    def campaign(self) -> Campaign:
        if self.folder is None:
            raise NoCampaign
        if not self.folder.is_dir():
            raise NoCampaign(self.folder.name)
        return self.campaign_of(self.folder)

    def campaign_of(self, *paths: Path) -> Campaign:
        """Gives a part of the campaign, for a job that is about some sheets only."""
        return Campaign(list(map(str, paths)), shelf=self.shelf, slicer=self.slicer)

    def once_written(self, then: Callable[[], None]) -> None:
        """Does what must wait until a commit has reached the campaign's folder. Here it has already."""
        then()

    def snapshot(self) -> Snapshot:
        return snapshot_of(self.campaign) if self.folder and self.folder.is_dir() else Snapshot({})

    def tray(self, purpose: str) -> Tray:
        """Gives the files that the GM has handed in for one purpose, such as returned sheets."""
        if purpose not in self.trays:
            self.trays[purpose] = Tray()
        return self.trays[purpose]

    def key_of(self, file: Path | str) -> str:
        """Gives the text by which the page names a file of the campaign. It is empty for any other file."""
        if self.folder is None or self.folder not in Path(file).parents:
            return ""
        return repaired_text(Path(file).relative_to(self.folder).as_posix())

    def sheet(self, key: str) -> Path:
        """Finds a file by its key among the campaign's workbooks, so that no request can name another."""
        for found in self.campaign.files():
            if key and self.key_of(found.path) == key:
                return found.path
        raise Rejected(tr("{file} is no longer in the campaign's folder", file=key))


def desk() -> Desk:
    """Gives the desk of the application that is answering."""
    own: Desk = current_app.extensions["desk"]
    return own
