"""A haul that is still being typed: what cannot be read yet is set aside, and the rest is shared out."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.loot.haul import BadCoins
from xlrules.jobs.loot.job import BadItem, Looting, LootRequest, check_size, loot_from
from xlrules.jobs.loot.shares import Share
from xlrules.jobs.party.attendance import Attendance, attendance_of
from xlrules.jobs.party.parts import levels_earned
from xlrules.jobs.party.reading import read_party
from xlrules.locale import Message
from xlrules.store.campaign import Campaign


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

    @property
    def shares(self) -> dict[str, Share]:
        """The shares, by their characters' files."""
        return {share.member.file: share for share in self.looting.sharing.shares} if self.looting else {}


def draft_loot(campaign: Campaign, request: LootRequest) -> HaulDraft:
    """Shares out as much of a request as can be read. It plans no typing, and so is quick."""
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
    return HaulDraft(attendance, SetAside(coins_problem, problems), looting, rejection, levels)
