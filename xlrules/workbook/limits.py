"""What one file may cost, and the error for a file that we leave alone."""

import sys
import time

from xlrules.browser import is_in_a_browser
from xlrules.locale import Message, tr

MAX_UNPACKED = 200 * 2**20
# A parsed element costs a few hundred bytes, however short it is in the file.
MAX_XML_NODES = 5_000_000
MAX_CELLS = 2_500_000
MAX_FORMULAS = 1_200_000
MAX_TEXT = 50_000_000
MAX_SECONDS = 120
MAX_MEMORY = 2048 * 2**20


class Refused(Exception):
    """An error for a file that stays as it is. Its reason gives the cause and the fix in one line."""

    def __init__(self, reason: Message, cell: str = "") -> None:
        super().__init__(reason)
        self.reason, self.cell = reason, cell


def damaged(detail: Message) -> Refused:
    return Refused(
        tr("the file is damaged ({detail}): ask for a new copy, or open it and save it again", detail=detail)
    )


def too_large(limit: Message) -> Refused:
    return Refused(tr("the file is over the limit of {limit}: calculate it in a spreadsheet program", limit=limit))


def check_counts(cells: int = 0, formulas: int = 0) -> None:
    if cells > MAX_CELLS:
        raise too_large(tr("{most:,} cells", most=MAX_CELLS))
    if formulas > MAX_FORMULAS:
        raise too_large(tr("{most:,} formulas", most=MAX_FORMULAS))


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise too_large(tr("{most} MB unpacked", most=MAX_UNPACKED // 2**20))


def _peak_memory() -> int:
    if sys.platform == "win32" or is_in_a_browser():  # neither has the module
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class Budget:
    """The time and memory that calculating one file may take."""

    def __init__(self) -> None:
        self.end = time.monotonic() + MAX_SECONDS
        self.memory = max(MAX_MEMORY, _peak_memory())

    def check(self, characters: int = 0) -> None:
        """Refuses a calculation that has spent too much. `characters` is how much text it has made so far."""
        if characters > MAX_TEXT:
            raise too_large(tr("{most:,} characters of calculated text", most=MAX_TEXT))
        if time.monotonic() > self.end:
            raise too_large(tr("{most} seconds of calculation", most=MAX_SECONDS))
        if _peak_memory() > self.memory:
            raise too_large(tr("{most:,} MB of memory", most=MAX_MEMORY // 2**20))
