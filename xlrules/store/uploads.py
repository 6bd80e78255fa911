"""Keeps the files that come through a browser, which sends only their bytes and a text for their name."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import IO

from xlrules.character.create import file_stem
from xlrules.disk.attributes import mark_as_downloaded
from xlrules.disk.files import CANNOT_WRITE, explained
from xlrules.disk.paths import folded_path
from xlrules.locale import tr
from xlrules.store.inbox import MOST_IN_A_ZIP, check_declared_size
from xlrules.workbook.limits import MAX_UNPACKED, Refused

_CHUNK = 2**20
_ENDING = re.compile(r"\.[A-Za-z0-9]{1,12}\Z")
# These turn the text after them around, and so can disguise an ending.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def safe_name(sent: str) -> str:
    """Makes one ordinary file's name, on every system, of whatever a browser sent."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", sent)))[-1].rstrip(". ")
    ending = match[0] if (match := _ENDING.search(name)) else ""
    return file_stem(name.removesuffix(ending)) + ending


def _free_place(wanted: Path, others: Sequence[Path]) -> Path:
    """Numbers a second file of one name as a browser would, since that is how a copy is told from its original."""
    taken = set(map(folded_path, others))
    places = (wanted if number == 1 else wanted.with_stem(f"{wanted.stem} ({number})") for number in count(1))
    return next(place for place in places if folded_path(place) not in taken)


def _copy(stream: IO[bytes], file: IO[bytes], room: int) -> None:
    while chunk := stream.read(_CHUNK):
        if file.tell() + len(chunk) > room:
            problem = tr(
                "it does not fit in the limit of {most} MB for the files that wait: hand in fewer or smaller ones",
                most=MAX_UNPACKED // 2**20,
            )
            raise Refused(problem)
        file.write(chunk)


def keep_upload(wanted: Path, stream: IO[bytes], others: Sequence[Path]) -> Path:
    """Writes a file beside the others, with the download mark. Together they have the limits of one zip."""
    if len(others) >= MOST_IN_A_ZIP:
        raise Refused(tr("{most} files are waiting already: deal with those first", most=MOST_IN_A_ZIP))
    place = _free_place(wanted, others)
    with explained(CANNOT_WRITE):
        room = MAX_UNPACKED - sum(each.stat().st_size for each in others)
        file = place.open("xb")
        try:
            with file:
                _copy(stream, file, room)
            check_declared_size(place)
        except BaseException:
            place.unlink()
            raise
    mark_as_downloaded(place)
    return place
