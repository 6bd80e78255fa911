"""`award`: gives experience that is not treasure, split by shares or to each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from xlrules.games.party import Exclusion
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.report import Report
from xlrules.jobs.common.together import Typing
from xlrules.jobs.loot.apply import type_experience
from xlrules.jobs.party.absences import Who
from xlrules.jobs.party.attendance import Attendance, attendance_of
from xlrules.jobs.party.naming import game_played
from xlrules.jobs.party.parts import (
    AskedShare,
    Stake,
    about_the_parts,
    experience_from,
    levels_earned,
    parts_in,
    shares_as_asked,
)
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.party.writing import type_into_party
from xlrules.locale import Message, tr
from xlrules.rules.values import show
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding, Proposal

_POINTS = re.compile(r"\+?([1-9][0-9]{0,8}|[1-9][0-9]{0,2}(?:[.,\s][0-9]{3}){1,2})\s*(?:px|xp)?", re.IGNORECASE)


@dataclass(frozen=True)
class AwardRequest:
    # As the GM typed them.
    points: str
    # Whether each one gets them all. The share on a sheet is then passed over, since nothing is shared.
    each: bool = False
    # Texts such as Ana=50, in per cent.
    shares: Sequence[str | AskedShare] = ()
    # By default, the first game that anyone plays.
    game: str | None = None
    without: Sequence[Who] = ()


class Awarded(NamedTuple):
    part: Stake
    # Before their bonus, and with it.
    points: float
    experience: int


@dataclass(frozen=True)
class Awarding:
    awards: Sequence[Awarded]
    # Who takes only a part, or none, and why.
    left_out: Sequence[Message]
    # What is to be said of the sheets, beyond what the reports say.
    remarks: Sequence[Finding]
    reports: list[Report[Typing]]


@dataclass(frozen=True)
class AwardDraft:
    attendance: Attendance
    # What each one gets, and the new level that it earns them, by their files.
    awards: Mapping[str, Awarded] = field(default_factory=dict)
    levels: Mapping[str, float] = field(default_factory=dict)
    # Why nothing can be awarded as it is typed.
    rejection: Rejected | None = None


def _read_points(typed: str) -> int:
    if not (match := _POINTS.fullmatch(typed.strip())):
        raise BadRequest(tr("{text} is no experience: give a whole number, 1 or more", text=show(typed)))
    return int(re.sub(r"\D", "", match[1]))


def _nobody(party: Party, game: str | None) -> Rejected:
    problem = tr("there is no character here to give it to: check the sheets")
    if game and (down := [who.label for who in party.members[game] if who.exclusion is Exclusion.DOWN]):
        problem = tr("nobody earns it, since everyone is at 0 hit points or fewer: give a share to {names}", names=down)
    return Rejected(problem, party.problems)


def _awards(party: Party, game: str, points: int, request: AwardRequest) -> list[Awarded]:
    if not (parts := parts_in(party, game, request.shares, by_sheets=not request.each)):
        raise _nobody(party, game)
    full_share = Fraction(points) / (1 if request.each else sum(part.shares for part in parts))
    earned = [(part, part.shares * full_share) for part in parts]
    return [Awarded(part, float(round(own, 2)), experience_from(own, part.member)) for part, own in earned]


def draft_award(campaign: Campaign, request: AwardRequest) -> AwardDraft:
    """Works out an award that is still being typed. It plans no typing, and so is quick."""
    party = read_party(campaign, request.without)
    attendance = attendance_of(party, request.game, by_sheets=not request.each)
    if not attendance.game or not request.points.strip():
        return AwardDraft(attendance)
    try:
        awards = _awards(party, attendance.game, _read_points(request.points), request)
    except Rejected as rejection:
        return AwardDraft(attendance, rejection=rejection)
    by_file = {each.part.member.file: each for each in awards}
    levels = levels_earned(party, attendance.game, {file: each.experience for file, each in by_file.items()})
    return AwardDraft(attendance, by_file, levels)


def plan_award(campaign: Campaign, request: AwardRequest) -> Proposal[Awarding]:
    points, party = _read_points(request.points), read_party(campaign, request.without)
    if not (game := request.game or game_played(party)):
        raise _nobody(party, game)
    awards = _awards(party, game, points, request)
    parts = [each.part for each in awards]
    typings = {each.part.member.file: partial(type_experience, each.part.member, each.experience) for each in awards}
    asked = ", ".join([f"{points} x {len(parts)}" if request.each else str(points), *shares_as_asked(parts)])
    typing = type_into_party(campaign, party, typings, "award", asked, party.unread(game))
    remarks, left_out = party.remarks_beside(typing.result), list(about_the_parts(party, game, parts, with_paces=False))
    return typing.with_result(Awarding(awards, left_out, remarks, typing.result), remarks)
