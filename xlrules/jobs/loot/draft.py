"""A haul that is still being typed: what cannot be read yet is set aside, and the rest is shared out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.loot.haul import BadCoins
from xlrules.jobs.loot.job import BadItem, Looting, LootRequest, loot_from
from xlrules.jobs.party.attendance import Attendee, attendees
from xlrules.jobs.party.naming import game_played, games_played
from xlrules.jobs.party.reading import read_party
from xlrules.locale import Message
from xlrules.store.campaign import Campaign


class SetAside(NamedTuple):
    """What was left out of a draft, and why."""

    coins: Message | None
    # By their positions among the request's items.
    items: dict[int, Message]


@dataclass(frozen=True)
class HaulDraft:
    # The names of the games that are played, by their ids, and the one whose characters take the haul.
    games: dict[str, str]
    game: str | None
    attendees: Sequence[Attendee]
    set_aside: SetAside
    # The share-out of the rest, or else why there is none.
    looting: Looting | None
    rejection: Rejected | None


def draft_loot(campaign: Campaign, request: LootRequest) -> HaulDraft:
    """Shares out as much of a request as can be read. It plans no typing, and so is quick."""
    party = read_party(campaign, request.without)
    games = games_played(party)
    game = request.game if request.game in games else game_played(party)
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
    listed = attendees(party, game) if game else []
    return HaulDraft(games, game, listed, SetAside(coins_problem, problems), looting, rejection)
