"""A haul that is still being typed: what cannot be read yet is set aside, and the rest is shared out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from xlrules.character.typist import Typist
from xlrules.games.party import Member
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.loot.apply import type_share
from xlrules.jobs.loot.haul import BadCoins
from xlrules.jobs.loot.items import HaulLine
from xlrules.jobs.loot.job import BadItem, Looting, LootRequest, check_size, loot_from
from xlrules.jobs.loot.shares import Share
from xlrules.jobs.loot.takers import with_its_taker
from xlrules.jobs.party.attendance import Attendance, attendance_of
from xlrules.jobs.party.parts import levels_earned
from xlrules.jobs.party.reading import Party, read_party
from xlrules.locale import Message
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding
from xlrules.workbook.limits import Refused


class SetAside(NamedTuple):
    """What was left out of a draft, and why."""

    coins: Message | None
    # By their positions among the request's items.
    lines: dict[int, Message]


@dataclass(frozen=True)
class HaulDraft:
    attendance: Attendance
    set_aside: SetAside
    # The share-out of the rest, or else why there is none.
    looting: Looting | None
    rejection: Rejected | None
    # The new levels that its experience earns, by the characters' files.
    levels: dict[str, float]
    # Why a sheet cannot be given its share.
    obstacles: Sequence[Finding]
    # The names of those whom the lines say that they are for, by the lines' texts.
    named_takers: dict[str, str]

    @property
    def shares(self) -> dict[str, Share]:
        """The shares, by their characters' files."""
        return {share.member.file: share for share in self.looting.sharing.shares} if self.looting else {}


def _obstacles(party: Party, shares: Sequence[Share], with_experience: bool) -> Iterator[Finding]:
    """Tries each share on its sheet, in memory."""
    for share in shares:
        try:
            type_share(share, with_experience, Typist(party.sheets[share.member.file].character))
        except Refused as refusal:
            yield Finding.of(share.member.file, refusal)


def _named_takers(request: LootRequest, members: Sequence[Member]) -> dict[str, str]:
    labels = {Path(member.file): member.label for member in members}
    takers = {typed: with_its_taker(HaulLine(typed), members).taker for typed, _ in request.lines}
    return {typed: labels[taker] for typed, taker in takers.items() if taker}


def draft_loot(campaign: Campaign, request: LootRequest) -> HaulDraft:
    """Shares out as much of a request as can be read. It calculates no sheet of ours anew, and so is quick."""
    check_size(request)
    party = read_party(campaign, request.without)
    attendance = attendance_of(party, request.game)
    game = attendance.game
    coins_problem, problems, looting = None, dict[int, Message](), None
    rejection: Rejected | None = None
    while not looting and not rejection:
        kept = [at for at in range(len(request.items)) if at not in problems]
        coins = "0" if coins_problem or not request.coins.strip() else request.coins
        rest = replace(request, coins=coins, items=[request.items[at] for at in kept], game=game, apply=False)
        try:
            looting = loot_from(campaign, party, rest).result
        except BadCoins as bad:
            coins_problem = bad.reason
        except BadItem as bad:
            problems |= {kept[at]: problem for at, problem in bad.problems.items()}
            rejection = None if bad.problems else bad  # a gift's item has no line to set aside
        except Rejected as rejected:
            rejection = rejected
    experience = {share.member.file: share.experience for share in looting.sharing.shares} if looting else {}
    levels = levels_earned(party, game, experience) if game else {}
    shares = looting.sharing.shares if looting and not looting.sharing.is_empty else []
    obstacles = list(_obstacles(party, shares, request.experience))
    named = _named_takers(request, party.members[game]) if game else {}
    return HaulDraft(attendance, SetAside(coins_problem, problems), looting, rejection, levels, obstacles, named)
