"""Tells a whole campaign, dropped on the page, from its sheets alone."""

from collections.abc import Sequence

from xlrules.character.passport import read_passport
from xlrules.store.history_file import HISTORY
from xlrules.store.parcel import ParcelFile
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book


def _has_an_identity(data: bytes) -> bool:
    try:
        return read_passport(Book(data, large_tabs=False)) is not None
    except Refused:
        return False


def lack_their_history(files: Sequence[ParcelFile]) -> bool:
    """Whether these are sheets of a campaign that came without its history, as in the zip for the players."""
    has_history = any(each.path.name == HISTORY for each in files)
    return not has_history and any(_has_an_identity(each.data) for each in files)
