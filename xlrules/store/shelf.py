"""Keeps what was worked out of each file from one job to the next, so that the sheets stay open."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from xlrules.workbook.limits import Refused

T = TypeVar("T")

# Past this, a file is read anew each time. Dropping the oldest instead would keep none, since jobs read them in turn.
MOST_FILES = 300


class _Entry(NamedTuple):
    source: object
    value: Any


class Shelf:
    """Holds one value for each topic of each file, with all that the value was worked out from.

    Nothing has to tell it of a change: a value is given out only to one who has the very same source.
    """

    def __init__(self) -> None:
        self._files: dict[Path, dict[str, _Entry]] = {}

    @property
    def paths(self) -> set[Path]:
        return set(self._files)

    def get(self, path: Path, topic: str, source: object) -> Any:
        """Gives None if nothing is kept that came from this source."""
        entry = self._files.get(path, {}).get(topic)
        return entry.value if entry and entry.source == source else None

    def put(self, path: Path, topic: str, source: object, value: object) -> None:
        if path in self._files or len(self._files) < MOST_FILES:
            self._files.setdefault(path, {})[topic] = _Entry(source, value)

    def kept(self, path: Path, topic: str, source: object, work: Callable[[], T]) -> T:
        """Gives what `work` does, which must depend on nothing but the path and `source`. A refusal is kept too."""
        if (held := self.get(path, topic, source)) is None:
            try:
                held = [work()]
            except Refused as refusal:
                held = Refused(refusal.reason, refusal.cell)  # the original's traceback holds the whole workbook
            self.put(path, topic, source, held)
        if isinstance(held, Refused):
            raise Refused(held.reason, held.cell)
        return cast(T, held[0])

    def drop_what_is_gone(self) -> None:
        self._files = {path: topics for path, topics in self._files.items() if os.path.lexists(path)}
