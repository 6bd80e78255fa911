"""`set`: changes a box in every sheet, by KEY=VALUE, KEY+=N or KEY-=N."""

import copy
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.healing import add_hit_points, heal, refuse_too_many_hit_points
from xlrules.character.input_keys import box_for, boxes_of, input_names, named_by
from xlrules.character.roles import is_named_as_master, masters_copied_from_a_character
from xlrules.character.typed_values import COUNTS
from xlrules.character.typist import Typist
from xlrules.character.unfilled import entries_of, handed_out_with
from xlrules.games.keys import EXPERIENCE
from xlrules.jobs.common.chronicle import call_roll, chronicled, is_spare, report_strays, why_not_written
from xlrules.jobs.common.describing import guarded, is_party_screen
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.opened import PLANNING, READING, open_sheet
from xlrules.jobs.common.report import Planned, Report
from xlrules.jobs.common.roll_call import Roll, Sighting
from xlrules.jobs.common.together import Typing, all_or_nothing, type_into
from xlrules.jobs.party.absences import LEFT_OUT, absent_files, offer_to_leave_out_the_refused
from xlrules.jobs.party.naming import NamedSheet, member_called
from xlrules.layout.format import input_areas
from xlrules.locale import Message, tr
from xlrules.locale.remedies import Attach, AwardExperience
from xlrules.rules.text import MINUS_SIGNS
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.proposal import Proposal
from xlrules.workbook.limits import Refused

_ASSIGNMENT = re.compile(r"([^=]*?[^=\s+-])\s*([+-]?)=(.*)", re.DOTALL)
_RELATIVE = re.compile(rf"(?:(?P<minus>[-{MINUS_SIGNS}])|(?P<plus>\+))?\s*(?P<number>\d[\d.,]*)")
_NO_CHARACTER = tr("it is not a character sheet: to make it one, {remedy}", remedy=Attach())
_IS_MASTER = tr("it seems to be your master, so it was passed over: to change it, give it alone")
_WAS_BLANK = tr(
    "nobody had filled it in, and with this it counts in the party: if it is your master, keep it in another folder"
)


class Assignment(NamedTuple):
    key: str
    # + or -, or empty where the value is replaced.
    sign: str
    value: str

    @classmethod
    def read(cls, typed: str) -> "Assignment | None":
        match = _ASSIGNMENT.fullmatch(typed)
        return cls(match[1].strip(), match[2], match[3]) if match else None

    @classmethod
    def plain(cls, key: str, value: str) -> "Assignment":
        return cls(key, "", value.strip())

    @classmethod
    def relative(cls, key: str, value: str) -> "Assignment":
        """Reads a value as one says it at the table: -3 takes away, +2 adds, and 7 replaces."""
        if not (match := _RELATIVE.fullmatch(value.strip())):
            raise BadRequest(tr("type a number: -3 takes away, +2 adds, and 7 replaces"))
        return cls(key, "-" if match["minus"] else match["plus"] or "", match["number"])


@dataclass(frozen=True)
class SetRequest:
    assignments: Sequence[Assignment]
    # Only the sheets of this game.
    game: str | None = None
    # The names of the characters or files that are left as they are.
    without: Sequence[str] = ()
    # Only the character or the file of this name.
    name: str = ""


def _is_unfilled(character: Character) -> bool:
    return entries_of(character) == handed_out_with(character)


def _means_full_health(character: Character, value: str) -> bool:
    """Whether a value names the maximum of hit points, for which a sheet that has them as "0/8" has no box."""
    usual = input_names(character.stamp.game) if character.stamp and character.play else {}
    return named_by(value, {**usual, **boxes_of(character)}) == "pc_hp_max"


def _about_the_bonus(character: Character) -> list[Message]:
    view = character.play and character.play.party.loot
    if not view or not (bonus := view.experience_bonus(character)):
        return []
    return [
        tr(
            "this leaves out its {bonus:+.0%} to experience: to count that, {remedy}",
            bonus=bonus,
            remedy=AwardExperience(),
        )
    ]


def _type_in(assignments: Sequence[Assignment], typist: Typist) -> None:
    boxes = [box_for(typist.character, each.key) for each in assignments]
    for name, (key, sign, value) in zip(boxes, assignments, strict=True):
        if sign and name == "pc_hp":
            add_hit_points(typist, value, -1 if sign == "-" else 1)
        elif sign:
            typist.add(name, value, -1 if sign == "-" else 1)
        elif name in COUNTS and value.lstrip().startswith("+"):
            raise Refused(tr("to add, put the sign first: {key}+={number}", key=key, number=value.strip(" +")))
        elif name == "pc_hp" and _means_full_health(typist.character, value):
            heal(typist)
        else:
            typist.put(name, value)
    if any(name == EXPERIENCE.name and each.sign == "+" for name, each in zip(boxes, assignments, strict=True)):
        typist.notes += _about_the_bonus(typist.character)
    if any(name == "pc_hp" and not each.sign for name, each in zip(boxes, assignments, strict=True)):
        refuse_too_many_hit_points(typist)


@dataclass
class _Part:
    """One file's plan, with what the whole party bears on."""

    planned: Planned[Typing] | None = None
    # What the plan was worked out from, if it is a file that may be written.
    read: bytes | None = None
    # Whether nobody had filled it in, and it now counts.
    is_newly_filled: bool = False

    def __copy__(self) -> "_Part":
        return replace(self, planned=copy.copy(self.planned))


class _Setting:
    """Plans one sheet after another."""

    def __init__(self, campaign: Campaign, request: SetRequest, files: Sequence[Found]) -> None:
        """Opens the files first, since one character may have several. One that is refused is reported in its turn."""
        self._campaign, self._request, self._named = campaign, request, set(map(os.path.normpath, campaign.paths))
        plans = filter(None, campaign.in_steps(READING, files, partial(guarded, self._open)))
        self.opened = {Path(each.report.file): each.report.detail for each in plans if each.report.detail}

    def _open(self, found: Found) -> Planned[Character]:
        return Planned(Report(str(found.path), detail=open_sheet(self._campaign, found.path, found.read())))

    def plan_sheet(self, roll: Roll, found: Found) -> _Part:
        part = _Part()
        part.planned = guarded(partial(self._plan, roll, part), found)
        return part

    def _plan(self, roll: Roll, part: _Part, found: Found) -> Planned[Typing] | None:
        """Plans one file's part. A workbook that is no character's is passed over, unless its own path was named."""
        before = self.opened.get(found.path) or open_sheet(self._campaign, found.path, found.read())
        game, was_named = self._request.game, str(found.path) in self._named
        is_of_another_game = game and before.play and before.stamp and before.stamp.game != game
        if is_party_screen(before.book) or is_of_another_game:
            return None
        if before.play is None and (reason := found.why_superseded()):
            return Planned(Report(str(found.path), notes=[reason]))
        is_master = is_named_as_master(before, found.path)
        # A shell turns a wildcard into names, so being named among others does not show that the master was meant.
        if is_master and self._named != {str(found.path)}:
            return Planned(Report(str(found.path), notes=[_IS_MASTER]))
        if not before.play and not input_areas(before.book.areas, None):
            if was_named:
                raise Refused(_NO_CHARACTER)
            return Planned(Report(str(found.path), notes=[_NO_CHARACTER]))
        if problem := why_not_written(roll, self._campaign, found.path):
            if is_spare(roll, found.path):
                return Planned(Report(str(found.path)))
            raise Refused(problem)
        planned, after = type_into(found, before, partial(_type_in, self._request.assignments))
        part.read = None if found.is_ods else before.book.data
        part.is_newly_filled = not is_master and _is_unfilled(before) and not _is_unfilled(after)
        return planned


def _passing_over(plans: list[Planned[Typing]], files: set[str], why: Message) -> list[Planned[Typing]]:
    return [Planned(Report(each.report.file, notes=[why])) if each.report.file in files else each for each in plans]


def _file_called(name: str, files: Sequence[Found], names: Mapping[str, str], roll: Roll) -> Found:
    """`names` has the character's name in each file that could be read."""
    masters = masters_copied_from_a_character(names)
    played = {str(each.path): each for each in files if str(each.path) not in masters and not is_spare(roll, each.path)}
    return played[member_called(name, [NamedSheet(names.get(file, ""), file) for file in played]).file]


def plan_set(campaign: Campaign, request: SetRequest) -> Proposal[list[Report[Typing]]]:
    files = campaign.readable_files()
    setting = _Setting(campaign, request, files)
    roll = call_roll(campaign, [Sighting.of(character, path) for path, character in setting.opened.items()])
    names = {str(path): character.name for path, character in setting.opened.items()}
    if request.name and names:
        files = [_file_called(request.name, files, names, roll)]
    parts = list(campaign.in_steps(PLANNING, files, partial(setting.plan_sheet, roll)))
    plans = [part.planned for part in parts if part.planned]
    newly_filled = [part.planned.report for part in parts if part.planned and part.is_newly_filled]
    read = {found.path: part.read for found, part in zip(files, parts, strict=True) if part.read}
    report_strays(roll, campaign, [planned.report for planned in plans])
    absent = absent_files(request.without, {each.report.file: "" for each in plans} | names)
    plans = _passing_over(plans, masters_copied_from_a_character(names), _IS_MASTER)
    plans = _passing_over(plans, absent, LEFT_OUT)
    offer_to_leave_out_the_refused(plans)
    # A master stands out only beside sheets that are filled in.
    if any(planned.report.summary.game and planned.report not in newly_filled for planned in plans):
        for report in newly_filled:
            report.notes.insert(0, _WAS_BLANK)
    asked = ", ".join(f"{key}{sign}={value}" for key, sign, value in request.assignments)
    plans = list(chronicled(roll, campaign, plans, "set", asked))
    return all_or_nothing(plans, {path: data for path, data in read.items() if str(path) not in absent})
