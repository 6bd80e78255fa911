"""The request and the result of `loot`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlrules.games import GAMES
from xlrules.games.money import Purse
from xlrules.games.party import Exclusion
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.common.together import Typing
from xlrules.jobs.loot.apply import type_share
from xlrules.jobs.loot.claimants import Claimant, claimants_of, limits_of
from xlrules.jobs.loot.gifts import TooHeavy, hand_out, loaded
from xlrules.jobs.loot.haul import BadCoins, check_metals, read_coins, thing_among
from xlrules.jobs.loot.items import HaulLine, read_items
from xlrules.jobs.loot.shares import Sharing, share_out
from xlrules.jobs.loot.split import Item
from xlrules.jobs.loot.takers import with_its_taker
from xlrules.jobs.loot.ties import check_ties
from xlrules.jobs.party.absences import Who
from xlrules.jobs.party.naming import game_played
from xlrules.jobs.party.parts import AskedShare, about_the_parts, parts_in, shares_as_asked
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.party.writing import type_into_party
from xlrules.locale import SHEET_LANGUAGE, Message, tr
from xlrules.locale.remedies import Attach, ChooseGame, ListAsThing, MakeSheet
from xlrules.rules.mentions import Mention
from xlrules.rules.values import RuleError, show
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding, Proposal

_MOST_LINES, _MOST_THINGS = 200, 1000
# In characters. Reading a text against the catalogues takes longer the longer it is.
_LONGEST_LINE = 500


@dataclass(frozen=True)
class LootRequest:
    # As the GM typed them, and in which language, since "pp" is platinum in one and may be silver in the other.
    coins: str
    items: Sequence[str | HaulLine] = ()
    lang: str = SHEET_LANGUAGE
    # By default, the first game that has anyone to carry it.
    game: str | None = None
    # Whether to type the shares into the sheets, and their experience too.
    apply: bool = False
    experience: bool = False
    # The names of the characters or files that take no part.
    without: Sequence[Who] = ()
    # Texts such as Ana=50, in per cent, and such as sword=Ana.
    shares: Sequence[str | AskedShare] = ()
    gifts: Sequence[str] = ()
    # Whether to leave behind what would slow anyone.
    keep_speed: bool = False

    @property
    def lines(self) -> list[HaulLine]:
        return [HaulLine(each) if isinstance(each, str) else each for each in self.items]


class Excluded(NamedTuple):
    """A file that takes no part in the haul. The name is its character's, if that is known."""

    file: str
    name: str
    exclusion: Exclusion


@dataclass(frozen=True)
class Looting:
    sharing: Sharing
    # The problems that the sheets had before.
    problems: Sequence[Finding]
    # Who takes only a part, or none, and why.
    left_out: Sequence[Message]
    # What is to be said of the sheets, beyond what the reports say.
    remarks: Sequence[Finding]
    # One for each sheet that is typed into; or, if any is refused, for those alone.
    reports: list[Report[Typing]]
    excluded: Sequence[Excluded]


class BadItem(BadRequest):
    """An item of the haul cannot be read, or cannot go to whom it is given."""

    def __init__(self, typed: str, problem: Message, problems: Mapping[int, Message] = {}) -> None:
        super().__init__(tr("{item}: {problem}", item=show(typed), problem=problem))
        self.typed, self.problem = typed, problem
        # Those of all the request's items that have one, by their positions.
        self.problems = problems


def _why_nobody(party: Party, game: str | None) -> Message:
    if game and (down := [who.label for who in party.members[game] if who.exclusion is Exclusion.DOWN]):
        return tr("nobody can carry the haul, since everyone is at 0 hit points or fewer: {names}", names=down)
    if party.everyone or any(each.summary.game in GAMES or each.status == Status.REFUSED for each in party.reports):
        return tr("there is nobody to carry the haul: check the sheets, or {remedy}", remedy=ChooseGame())
    return tr(
        "a haul needs character sheets, and none of these files is one: {new}; for sheets of your own, {attach}",
        new=MakeSheet(),
        attach=Attach(),
    )


def _take_lines(
    lines: Sequence[HaulLine], claimants: Sequence[Claimant], read: Callable[[str], list[Item]]
) -> tuple[list[Claimant], list[Item]]:
    """Reads every line, and loads its taker with it. Returns the claimants, and the items that anyone may take."""
    by_file = {Path(each.part.member.file): each for each in claimants}
    free, problems, count = list[Item](), dict[int, Message](), 0
    for at, (typed, taker) in enumerate(lines):
        try:
            items = read(typed)
            if (count := count + len(items)) > _MOST_THINGS:
                raise BadRequest(
                    tr("a haul can have at most {most} things: weigh some as one bundle", most=_MOST_THINGS)
                )
            if taker is None:
                free += items
            elif taker in by_file and by_file[taker].part.member.counts:
                by_file[taker] = loaded(by_file[taker], items)
            else:
                problems[at] = tr("whoever was to take it carries nothing now: give it to someone else")
        except (BadItem, TooHeavy) as bad:
            problems[at] = bad.problem
    if problems:
        first = min(problems)
        raise BadItem(lines[first].typed, problems[first], problems)
    return list(by_file.values()), free


def share_among(party: Party, coins: Purse, request: LootRequest) -> tuple[str, Sharing]:
    """Gives the game whose characters take the haul, and their shares."""
    game = request.game or game_played(party)
    members, view = (party.carriers(game), GAMES[game].play.party.loot) if game else ([], None)
    if not game or not members or not view:
        raise Rejected(_why_nobody(party, game), party.problems)
    check_metals(coins, view.worths(members[0].rules), game)
    rules = party.rules[game].rulebook()

    def read(typed: str) -> list[Item]:
        try:
            return read_items(typed, view, members, rules, request.lang)
        except RuleError as error:
            raise BadItem(typed, error.reason) from None

    lines = [with_its_taker(line, party.members[game]) for line in request.lines]
    claimants = claimants_of(party, parts_in(party, game, request.shares), coins)
    claimants, items = _take_lines(lines, claimants, read)
    claimants, items = hand_out(request.gifts, items, claimants, partial(Mention, rules, view.stock), read)
    return game, share_out(view, claimants, coins, items, request.keep_speed)


def _in_words(coins: str, sharing: Sharing) -> str:
    """Sums up a haul for the history, which tells apart from this who took what."""
    items = [*(item for share in sharing.shares for item in share.load.items), *sharing.items_left]
    counts = Counter(item.name for item in items)
    things = [name if count == 1 else f"{name} x {count}" for name, count in counts.items()]
    shares = shares_as_asked([share.part for share in sharing.shares])
    return ", ".join(filter(None, [coins.strip(), *things, *shares]))


def _typed_in(
    campaign: Campaign, party: Party, game: str, sharing: Sharing, request: LootRequest
) -> Proposal[list[Report[Typing]]]:
    typings = {share.member.file: partial(type_share, share, request.experience) for share in sharing.shares}
    owed = {share.member.file: share.earned - share.held for share in sharing.shares}
    haul = _in_words(request.coins, sharing)
    return type_into_party(campaign, party, typings, "loot", haul, party.unread(game), owed)


def check_size(request: LootRequest) -> None:
    if len(request.items) > _MOST_LINES:
        raise BadRequest(tr("a haul can have at most {most} lines: share it out in parts", most=_MOST_LINES))
    for typed, _ in request.lines:
        if len(typed) > _LONGEST_LINE:
            problem = tr("a line of a haul can have at most {most} characters: shorten it", most=_LONGEST_LINE)
            raise BadItem(typed, problem)


def _coins_of(request: LootRequest) -> Purse:
    """Reads the coins, which a haul of things may leave blank."""
    if not request.coins.strip():
        if not request.items and not request.gifts:
            raise BadCoins(tr("there is nothing to share out yet: give some coins or some things"))
        return {}
    try:
        return read_coins(request.coins, request.lang)
    except RuleError as error:
        if (thing := thing_among(request.coins)) is None:
            raise BadCoins(error.reason) from None
        problem = tr(
            "{text} is no coin: give pp, gp, ep, sp or cp, or the metal. A thing goes apart from the coins: {remedy}",
            text=show(thing),
            remedy=ListAsThing(thing),
        )
        raise BadCoins(problem) from None


def plan_loot(campaign: Campaign, request: LootRequest) -> Proposal[Looting]:
    check_size(request)
    _coins_of(request)  # a slip is told before any sheet is read
    return loot_from(campaign, read_party(campaign, request.without), request)


def loot_from(campaign: Campaign, party: Party, request: LootRequest) -> Proposal[Looting]:
    """Plans a haul for a party that has been read, without those whom the request leaves out."""
    coins = _coins_of(request)
    game, sharing = share_among(party, coins, request)
    shows_experience = request.experience or not request.apply
    check_ties(party, game, sharing, lambda other: share_among(other, coins, request)[1], shows_experience)
    typing = _typed_in(campaign, party, game, sharing, request) if request.apply else Proposal([])
    # Where experience is to be typed, a doubt has refused its sheet, and is not said twice.
    doubted = () if request.apply and request.experience else sharing.shares
    remarks = [Finding.note(each.member.file, doubt) for each in doubted for doubt in each.member.loot_doubts]
    remarks += party.remarks_beside(typing.result)
    parts = [share.part for share in sharing.shares]
    left_out = [*about_the_parts(party, game, parts), *limits_of(sharing.claimants, has_items=bool(request.items))]
    names = {report.file: report.summary.name for report in party.reports}
    excluded = [
        Excluded(file, name, party.exclusions[file]) for file, name in names.items() if file in party.exclusions
    ]
    return typing.with_result(Looting(sharing, party.problems, left_out, remarks, typing.result, excluded), remarks)
