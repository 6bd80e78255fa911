"""The desk of the app as one file, whose campaign is a copy of a folder that the page holds."""

import secrets
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from xlrules.app.desk import Desk, desk
from xlrules.app.memory import Preferences
from xlrules.jobs.common.errors import Rejected
from xlrules.locale import tr


@dataclass
class Whereabouts:
    """Where the campaign is. The page keeps this, and gives it to the next worker if one dies."""

    # The page's id for the folder. It is empty while no campaign is open.
    id: str = ""
    name: str = ""
    # Whether it is a real folder. Otherwise it is in the page's memory, and leaves by a zip.
    is_in_place: bool = False
    is_unsaved: bool = False
    # Whether it was copied from a real folder, which is left as it was.
    is_copy_of_a_folder: bool = False


class BrowserDesk(Desk):
    banner = "onefile/banner.html"

    def __init__(self, home: Path, lang: str, can_open_folders: bool) -> None:
        super().__init__(Preferences(home / "app.json", lang))
        self._home, self.can_open_folders = home, can_open_folders
        self.whereabouts = Whereabouts()
        # Set by a request, for the station to see to.
        self.wants_a_copy = False
        self.waiting_for_the_write: list[Callable[[], None]] = []

    def once_written(self, then: Callable[[], None]) -> None:
        self.waiting_for_the_write.append(then)

    def check_nothing_is_unsaved(self) -> None:
        if self.whereabouts.is_unsaved:
            raise Rejected(tr("this campaign has changes that you have not taken away: download it first"))

    def move_to(self, whereabouts: Whereabouts) -> Path:
        """Opens an empty folder for a campaign, in place of the one before."""
        self.leave()
        folder = self._home / "campaigns" / whereabouts.name
        folder.mkdir(parents=True)
        self.open(folder)
        self.whereabouts = whereabouts
        return folder

    def move_into_memory(self, name: str) -> Path:
        return self.move_to(Whereabouts(new_id(), name))

    def leave(self) -> None:
        self.close()
        self.whereabouts = Whereabouts()
        shutil.rmtree(self._home / "campaigns", ignore_errors=True)


def new_id() -> str:
    return secrets.token_hex(8)


def browser_desk() -> BrowserDesk:
    own = desk()
    assert isinstance(own, BrowserDesk)
    return own
