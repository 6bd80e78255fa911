"""Takes in a file that a view was handed as a stream, so that a job can be given its path."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

from xlrules.jobs.common.errors import about
from xlrules.store.uploads import keep_upload, safe_name


def take_upload(folder: Path, sent_name: str, stream: IO[bytes], others: Sequence[Path]) -> Path:
    """Keeps a file in a folder that holds `others`. Raises Rejected, and keeps nothing, if it is past a limit."""
    name = safe_name(sent_name)
    with about(Path(name)):
        return keep_upload(folder / name, stream, others)
