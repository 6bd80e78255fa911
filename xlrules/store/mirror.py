"""A copy of a far folder, in which the jobs work as in any other.

What `commit` writes in the copy is then written in the far folder, in the same order: the journal, the backups, the
sheets and the history. So a page that is closed half way leaves what a killed command does, and is taken back alike.
"""

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath

from xlrules.disk.files import CANNOT_READ, CANNOT_WRITE, Written, explained, fingerprint, recording
from xlrules.locale import tr
from xlrules.store.discover import BACKUPS
from xlrules.store.far_folder import FarFolder, FarListing, Turns, without_signs
from xlrules.store.history_file import HISTORY
from xlrules.store.parcel import check_fits, files_under
from xlrules.store.proposal import Finding
from xlrules.store.recovery import recover, unfinished_runs
from xlrules.store.stubs import WORKBOOK_ENDINGS
from xlrules.workbook.limits import Refused

_CHANGED = tr("A file has changed since this was shown, so nothing was written.")


class NotCarried(Exception):
    """What was written in the copy did not reach the far folder, or was taken back there."""

    def __init__(self, findings: Sequence[Finding], is_half_done: bool) -> None:
        super().__init__(findings)
        self.findings, self.is_half_done = findings, is_half_done


def _is_read_by_jobs(name: str) -> bool:
    """Whether a job may read a file. Of any other, such as a map or a cloud's stub, only the name matters."""
    path = PurePosixPath(name)
    is_ours = BACKUPS in path.parts or path.name == HISTORY or path.name.startswith(".xlrules-")
    return is_ours or path.suffix.lower() in WORKBOOK_ENDINGS


def _home_of(name: str) -> PurePosixPath:
    return PurePosixPath(*takewhile(lambda part: part != BACKUPS, PurePosixPath(name).parent.parts))


class Mirror:
    def __init__(self, folder: Path, far: FarFolder, is_whole: bool) -> None:
        """Unless the copy `is_whole`, a file that no job reads stands in it as an empty one."""
        self.folder, self._far, self._is_whole, self._turns = folder, far, is_whole, Turns(far, folder)
        # The far files that the copy is known to equal.
        self._copied: FarListing = {}
        # The far folder without its backups, as it was last copied. None if the copy may differ from that.
        self._surface: FarListing | None = None

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    async def pull(self) -> bool:
        """Makes the copy equal the far folder, and tells whether it may have changed.

        The backups are many, and change only when something else does, so only then are they listed.
        """
        with explained(CANNOT_READ):
            try:
                surface = await self._turns.quiet_listing()
            except FileNotFoundError:
                gone = tr("The folder {folder} has been moved or deleted: choose it again.", folder=self.folder.name)
                raise Refused(gone) from None
            if surface == self._surface:
                return False
            listing = without_signs(await self._far.listing(with_backups=True))
        wanted = {name for name in listing if self._is_whole or _is_read_by_jobs(name)}
        check_fits(len(listing), sum(listing[name].size for name in wanted))
        for path in files_under(self.folder):
            if self._name_of(path) not in listing:
                self._remove(path)
        self._copied = {name: stamp for name, stamp in self._copied.items() if listing.get(name) == stamp}
        self._surface = None
        for name in sorted(listing.keys() - self._copied.keys()):
            data = await self._fetched(name) if name in wanted else b""
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            # One that cannot be read just now stands as an empty file, so that it is reported, and is tried again.
            path.write_bytes(data or b"")
            os.utime(path, (listing[name].modified,) * 2)
            if data is not None:
                self._copied[name] = listing[name]
        self._surface = surface if self._copied == listing else None
        return True

    def _remove(self, path: Path) -> None:
        """Removes a file of the copy, and the subfolders that it was the last one in."""
        path.unlink()
        with contextlib.suppress(OSError):
            for folder in takewhile(lambda each: each != self.folder, path.parents):
                folder.rmdir()

    async def _fetched(self, name: str) -> bytes | None:
        try:
            with explained(CANNOT_READ):
                return await self._far.read(name)
        except Refused as refusal:
            if self._is_whole:
                raise Refused(tr("{place}: {message}", place=name, message=refusal.reason)) from None
            return None

    async def copy_out(self) -> None:
        """Fills a far folder that is new and empty."""
        for path in files_under(self.folder):
            await self._far.write(self._name_of(path), path.read_bytes(), path.stat().st_mtime)

    def discard(self, written: Sequence[Written]) -> None:
        """Has the next pull fetch these files again."""
        for each in written:
            self._copied.pop(self._name_of(each.path), None)
        self._surface = None

    @contextlib.contextmanager
    def _blaming(self, path: Path) -> Iterator[None]:
        try:
            with explained(CANNOT_WRITE):
                yield
        except Refused as refusal:
            raise NotCarried([Finding.of(path, refusal)], is_half_done=False) from None

    async def _repeat(self, step: Written) -> None:
        name = self._name_of(step.path)
        await self._turns.keep()
        held = await self._far.read(name)
        if (None if held is None else fingerprint(held)) != step.before:
            raise Refused(_CHANGED)
        await (self._far.remove(name) if step.data is None else self._far.write(name, step.data, time.time()))

    async def _replay(self, written: Sequence[Written]) -> None:
        planned_on = self._surface
        self.discard(written)
        with self._blaming(self.folder):
            async with self._turns.writing_in({_home_of(self._name_of(each.path)) for each in written}) as surface:
                if planned_on is not None and surface != planned_on:
                    raise Refused(_CHANGED)
                for step in written:
                    with self._blaming(step.path):
                        await self._repeat(step)
                await self._turns.clear(self._folders_emptied_by(written))

    def _folders_emptied_by(self, written: Sequence[Written]) -> list[str]:
        """Lists the subfolders that went with their last file, the innermost first."""
        gone = {folder for step in written for folder in step.path.parents if not folder.exists()}
        return sorted(map(self._name_of, gone), reverse=True)

    async def push(self, written: Sequence[Written]) -> None:
        """Writes in the far folder what was written in the copy. If it cannot finish, it takes back what it did."""
        try:
            await self._replay(written)
        except NotCarried as failure:
            homes = {self.folder / _home_of(self._name_of(each.path)) for each in written}
            try:
                await self.pull()
                with recording() as undone:
                    outcomes = recover(homes, "app") if unfinished_runs(homes) else []
                if undone:
                    await self._replay(undone)
            except (Refused, NotCarried):
                raise NotCarried(failure.findings, is_half_done=True) from None
            # The file that stopped the run was not written, whatever has happened to it since.
            blamed = {finding.file for finding in failure.findings}
            left = [finding for each in outcomes for finding in (*each.left, *each.stuck) if finding.file not in blamed]
            raise NotCarried([*failure.findings, *left], is_half_done=False) from None
