"""`rest`: passes the night for a party, and records who failed its check."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.input_keys import box_of_key
from xlrules.character.inputs import Box
from xlrules.character.typist import Typist
from xlrules.games import GAMES, RULESET
from xlrules.games.party import Exclusion, Member
from xlrules.games.rest import Bedtime, Increase, Waking
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.report import Report, findings_of
from xlrules.jobs.common.together import Typing
from xlrules.jobs.party.absences import Who
from xlrules.jobs.party.naming import member_called
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.party.writing import type_into_party
from xlrules.locale import Message, tr, tr_count
from xlrules.locale.remedies import PassNight, PassNoNight
from xlrules.rules.arguments import Number
from xlrules.rules.values import RuleError
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding, Proposal
from xlrules.workbook.limits import Refused

_MOST_NIGHTS = 1000


@dataclass(frozen=True)
class RestRequest:
    # How many nights pass, if the GM has said so.
    nights: int | None = None
    # The names of characters or files: of those who failed the last night's check, and of those who wore no armour.
    failed: Sequence[Who] = ()
    unarmoured: Sequence[Who] = ()
    # Only the sheets of this game.
    game: str | None = None
    # The names of the characters or files that are left as they are.
    without: Sequence[Who] = ()

    @property
    def nights_passed(self) -> int:
        """Players roll once they know the DC, so a failure that is named alone is of the night that has passed."""
        if self.nights is not None:
            return self.nights
        return 0 if self.failed else 1

    @property
    def games(self) -> list[str]:
        return [self.game] if self.game else list(GAMES)


class NightProspect(NamedTuple):
    """How a rest would go for one character, and what the GM may say of it."""

    member: Member
    bedtime: Bedtime
    news: Sequence[Message]
    may_fail: bool
    # Whether it would go otherwise without armour.
    armour_matters: bool


class Sleeper(NamedTuple):
    game: str
    member: Member
    waking: Waking


@dataclass(frozen=True)
class Resting:
    nights: int
    # Everyone who slept; or, if no night passes, those who were named.
    sleepers: Sequence[Sleeper]
    # What is to be said of the sheets, beyond what the reports say.
    remarks: Sequence[Finding]
    # One for each sleeper; or, if any sheet is refused, for those alone.
    reports: list[Report[Typing]]

    @property
    def awaits_rolls(self) -> bool:
        return any(each.waking.must_roll for each in self.sleepers)


def nights_line(nights: int, have_passed: bool) -> Message:
    if have_passed:
        return tr_count("{count} night has passed.", "{count} nights have passed.", count=nights)
    return tr_count("{count} night would pass.", "{count} nights would pass.", count=nights)


def nights_in(typed: str) -> int:
    """Reads how many nights the GM typed. A blank is one."""
    try:
        return int(Number().read(RULESET.defaults(), typed.strip(), 1))
    except RuleError as error:
        raise BadRequest(error.reason) from None


def _wake(party: Party, game: str, member: Member, bedtime: Bedtime) -> Waking:
    """Works a character's rest out by the campaign's rules, as the screen does."""
    try:
        return GAMES[game].play.rest(party.as_counted[member.file], bedtime)
    except RuleError as error:
        raise Refused(error.reason) from None


def _check_failure(member: Member, bedtime: Bedtime, waking: Waking) -> None:
    """Rejects a failure for which there was no check, or more than one."""
    name = member.label
    if len(waking.checks) > 1:
        problem = tr(
            "{name} would check on several of these nights: pass them first, and then, to name who failed the last, "
            "{remedy}",
            name=name,
            remedy=PassNoNight(),
        )
        raise BadRequest(problem)
    if not waking.may_fail and not bedtime.nights:
        problem = tr(
            "{name} had no check to fail last night: if you mean a night that has yet to pass, {remedy}",
            name=name,
            remedy=PassNight(),
        )
        raise BadRequest(problem)
    if not waking.may_fail:
        raise BadRequest(tr("{name} sleeps without a check, and so cannot fail one", name=name))


def _is_worked_out(character: Character, box: Box) -> bool:
    """Whether a box's formula is part of a home-made sheet's design, and not a sum that was typed, such as =12+2."""
    is_home_made = character.stamp is not None and character.stamp.attached
    return is_home_made and any(char.isalpha() for char in box.formula or "")


def _type_in(waking: Waking, typist: Typist) -> None:
    character = typist.character
    typist.notes += waking.notes
    for entry in waking.entries:
        name = box_of_key(character, entry.key)
        box = typist.inputs.boxes.get(name)
        if isinstance(entry, Increase):
            typist.add(name, entry.amount)
        elif box and _is_worked_out(character, box):
            note = tr(
                "{label} ({cell}) is worked out from other cells, so it was left as it is: change those by hand",
                label=box.label,
                cell=character.book.label(box.cell),
            )
            typist.notes.append(note)
        else:
            typist.put(name, entry.value)


def _files_of(named: Sequence[Who], members: Sequence[Member]) -> set[Path]:
    """A name must be somebody's. A file that a view listed may have left the party since."""
    return {each if isinstance(each, Path) else Path(member_called(each, members).file) for each in named}


def _bedtimes(campaign: Campaign, request: RestRequest) -> tuple[Party, list[tuple[str, Member, Bedtime]]]:
    """Reads the party, and lists everyone who is there, with their game and what the GM says of their rest."""
    nights = request.nights_passed
    if nights > _MOST_NIGHTS:
        raise BadRequest(tr("at most {most} nights can pass at once", most=_MOST_NIGHTS))
    party = read_party(campaign, request.without)
    present = [
        (game, who) for game in request.games for who in party.members[game] if who.exclusion in (None, Exclusion.DOWN)
    ]
    if not present:
        raise Rejected(tr("there is nobody to rest: check the sheets, and the game"), findings_of(party.reports))
    members = [who for _, who in present]
    failed, unarmoured = _files_of(request.failed, members), _files_of(request.unarmoured, members)
    return party, [
        (game, who, Bedtime(nights, Path(who.file) in unarmoured, Path(who.file) in failed)) for game, who in present
    ]


def _checked_waking(party: Party, game: str, who: Member, bedtime: Bedtime) -> Waking:
    waking = _wake(party, game, who, bedtime)
    if bedtime.has_failed:
        _check_failure(who, bedtime, waking)
    return waking


def _news(party: Party, game: str, who: Member, bedtime: Bedtime) -> list[Message]:
    try:
        waking = _checked_waking(party, game, who, bedtime)
    except Refused as refusal:
        return [refusal.reason]
    except BadRequest as rejection:
        return [rejection.reason] if rejection.reason else []
    return [*waking.news, *waking.notes]


def _is_possible(party: Party, game: str, who: Member, bedtime: Bedtime) -> bool:
    try:
        _checked_waking(party, game, who, bedtime)
    except (Refused, BadRequest):
        return False
    return True


def _prospect(party: Party, game: str, who: Member, bedtime: Bedtime) -> NightProspect:
    """The GM may say of someone whatever would change how they wake, and may take back what was said."""
    news = partial(_news, party, game, who)
    failing = bedtime._replace(has_failed=True)
    may_fail = bedtime.has_failed or (_is_possible(party, game, who, failing) and news(failing) != news(bedtime))
    armour_matters = bedtime.is_unarmoured or news(bedtime) != news(bedtime._replace(is_unarmoured=True))
    return NightProspect(who, bedtime, news(bedtime), may_fail, armour_matters)


def has_night_check(campaign: Campaign) -> bool:
    """Whether anyone plays a game in which a night may take a check."""
    return any(
        GAMES[game].play.party.has_night_check for game, members in read_party(campaign).members.items() if members
    )


def plan_prospects(campaign: Campaign, request: RestRequest) -> Proposal[list[NightProspect]]:
    """Tells how a rest would go for each one. It types into no sheet, and so is quick enough to follow the GM."""
    party, bedtimes = _bedtimes(campaign, request)
    prospects = [_prospect(party, *each) for each in bedtimes]
    return Proposal(prospects, findings=findings_of(party.unread(*request.games)))


def plan_rest(campaign: Campaign, request: RestRequest) -> Proposal[Resting]:
    nights = request.nights_passed
    party, bedtimes = _bedtimes(campaign, request)
    # A sheet that could not be read would miss the night.
    refused = party.unread(*request.games) if nights else []
    sleepers = []
    for game, who, bedtime in bedtimes:
        if not (nights or bedtime.is_unarmoured or bedtime.has_failed):
            continue
        try:
            waking = _checked_waking(party, game, who, bedtime)
        except Refused as refusal:
            refused.append(Report.refusing(Finding.of(who.file, refusal)))
            continue
        sleepers.append(Sleeper(game, who, waking))
    typings = {each.member.file: partial(_type_in, each.waking) for each in sleepers}
    typing = type_into_party(campaign, party, typings, "rest", "", refused)
    remarks = party.remarks_beside(typing.result)
    return typing.with_result(Resting(nights, sleepers, remarks, typing.result), remarks)
