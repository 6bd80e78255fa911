"""The files that the GM has handed in through the page, while they wait for a job."""

import contextlib
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import IO

from xlrules.jobs.common.uploads import take_upload


class Tray:
    """A private temporary folder, outside the campaign. It is deleted with the tray, or when the program ends."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="xlrules-tray-")).resolve()
        self._files: list[Path] = []
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    def add(self, name: str, stream: IO[bytes]) -> Path:
        """Keeps a file under a safe name like the one that was sent. Raises Rejected if it is past a limit."""
        path = take_upload(self.folder, name, stream, list(self.folder.glob("*")))
        self._files = [*(each for each in self._files if each != path), path]
        return path

    def files(self) -> list[Path]:
        """Lists the files in the order in which they came."""
        return [path for path in self._files if path.is_file()]

    def remove(self, name: str) -> None:
        """Takes out the file that `files` lists under this name. Any other name is passed over."""
        for path in [path for path in self._files if path.name == name]:
            self._files.remove(path)
            with contextlib.suppress(OSError):  # one that a virus scanner holds goes with the folder
                path.unlink()

    def clear(self) -> None:
        for path in self.files():
            self.remove(path.name)
