"""KEY=VALUE, KEY+=N and KEY-=N: what `set` does to each sheet."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from xlrules.campaign.discover import Found
from xlrules.campaign.report import Report
from xlrules.campaign.together import Edit
from xlrules.character.character import Character
from xlrules.character.input_keys import box_for
from xlrules.character.opening import Opener
from xlrules.character.typist import Typist
from xlrules.layout.plan import REPORT_NAME
from xlrules.locale import tr
from xlrules.workbook.limits import Refused

_ASSIGNMENT = re.compile(r"([^=]*?[^=\s+-])\s*([+-]?)=(.*)", re.DOTALL)
_NO_CHARACTER = tr("it is not a character sheet: see xlrules attach")


class Assignment(NamedTuple):
    key: str
    # + or -, or empty where the value is replaced.
    sign: str
    value: str

    @classmethod
    def read(cls, typed: str) -> "Assignment | None":
        match = _ASSIGNMENT.fullmatch(typed)
        return cls(match[1].strip(), match[2], match[3]) if match else None


def _type_in(assignments: Sequence[Assignment], typist: Typist) -> None:
    for key, sign, value in assignments:
        name = box_for(typist.character, key)
        if sign:
            typist.add(name, value, -1 if sign == "-" else 1)
        else:
            typist.put(name, value)


def _open(found: Found, game: str | None, was_named: bool, opener: Opener) -> Character | Report | None:
    character = opener.open(found.read())
    if REPORT_NAME in character.book.areas or (
        game and character.play and character.stamp and character.stamp.game != game
    ):
        return None
    if character.play is None and (reason := found.why_superseded()):
        return Report(str(found.path), notes=[reason])
    if character.play or any(name.startswith("pc_") for name in character.book.areas):
        return character
    if was_named:
        raise Refused(_NO_CHARACTER)
    return Report(str(found.path), notes=[_NO_CHARACTER])


def edit_for(found: Found, assignments: Sequence[Assignment], game: str | None, was_named: bool) -> Edit:
    """A folder may hold other workbooks too. They are passed over, unless the file `was_named` by itself."""
    return Edit(found, partial(_open, found, game, was_named), partial(_type_in, assignments))
