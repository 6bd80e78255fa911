"""A folder that only a browser's page can reach, and taking turns in it with the other programs that write there."""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import AsyncIterator, Collection, Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Protocol

from xlrules.locale import tr
from xlrules.store.lock import HOLDER, LEASE, LOCK, SECONDS_OF_A_LEASE, SECONDS_TO_WAIT, Busy
from xlrules.workbook.limits import Refused

# A page cannot test the system's lock, so it takes a command for killed once it has held a folder for this long.
SECONDS_OF_A_COMMAND = 60.0
_SECONDS_TO_RENEW = 3.0
_LONGEST_PAUSE = 0.4


class FileStamp(NamedTuple):
    size: int
    # In seconds since 1970.
    modified: float


# By each file's path in the folder, with forward slashes.
FarListing = dict[str, FileStamp]


class FarFolder(Protocol):
    """Each of these may raise OSError."""

    async def listing(self, with_backups: bool) -> FarListing: ...

    async def read(self, name: str) -> bytes | None:
        """Gives None for a file that is not there."""

    async def write(self, name: str, data: bytes, modified: float) -> None:
        """Makes or replaces a file in one step. A real folder gives it the present time instead."""

    async def remove(self, name: str) -> None:
        """Removes a file, or a folder that is empty."""


def _is_a_pages_own(name: str) -> bool:
    """Tells a lease or a half-written file, which is all that a page leaves when it is closed."""
    own = PurePosixPath(name).name
    return own.startswith(LEASE) or (own.startswith(".xlrules-") and own.endswith(".tmp"))


def _is_a_sign(name: str) -> bool:
    """Tells the files that only show that somebody is writing. The last kind is Chromium's."""
    return PurePosixPath(name).name in (LOCK, HOLDER) or _is_a_pages_own(name) or name.endswith(".crswap")


def without_signs(listing: FarListing) -> FarListing:
    return {name: stamp for name, stamp in listing.items() if not _is_a_sign(name)}


class Turns:
    """One page's side of the agreement in lock.py."""

    def __init__(self, far: FarFolder, folder: Path) -> None:
        self._far, self._folder, self._lease = far, folder, LEASE + secrets.token_hex(4)
        self._held: list[str] = []
        self._renewed = 0.0

    def _is_anothers(self, name: str, stamp: FileStamp) -> bool:
        own, age = PurePosixPath(name).name, abs(time.time() - stamp.modified)
        if own == HOLDER:
            return age < SECONDS_OF_A_COMMAND
        return own.startswith(LEASE) and own != self._lease and age < SECONDS_OF_A_LEASE

    async def _lay_leases(self) -> None:
        for name in self._held:
            await self._far.write(name, b"", time.time())
        self._renewed = time.monotonic()

    async def clear(self, names: Iterable[str]) -> None:
        for name in names:
            with contextlib.suppress(OSError):  # one that stays does no harm for long
                await self._far.remove(name)

    async def quiet_listing(self) -> FarListing:
        """Lists the folder, without its backups, once nobody else is writing in it."""
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while True:
            await self._lay_leases()
            listing = await self._far.listing(with_backups=False)
            if not any(self._is_anothers(*each) for each in listing.items()):
                if self._held:
                    await self.clear(name for name in listing if _is_a_pages_own(name) and name not in self._held)
                return without_signs(listing)
            # A command waits with its sign up, so it is the page that gives way.
            await self.clear(self._held)
            if time.monotonic() >= deadline:
                raise Busy(self._folder)
            await asyncio.sleep(random.uniform(0, _LONGEST_PAUSE))

    @contextlib.asynccontextmanager
    async def writing_in(self, homes: Collection[PurePosixPath]) -> AsyncIterator[FarListing]:
        """Keeps everyone else out of these subfolders, and gives the listing as it then is."""
        self._held = [str(home / self._lease) for home in homes]
        try:
            yield await self.quiet_listing()
        finally:
            await self.clear(self._held)
            self._held = []

    async def keep(self) -> None:
        """Renews the leases when they need it. After a lapse, another may have taken this run for a killed one."""
        held_for = time.monotonic() - self._renewed
        if held_for >= SECONDS_OF_A_LEASE:
            raise Refused(tr("the browser took too long to write it: try again"))
        if held_for >= _SECONDS_TO_RENEW:
            await self._lay_leases()
