"""A haul shared out: what each one has earned, and apart from that, what each one carries."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from xlrules.games.gauge import Gauge
from xlrules.games.loot import Carrier, LootView
from xlrules.games.money import Coinage, Purse, as_gold, exact
from xlrules.games.party import Member
from xlrules.jobs.loot.claimants import Claimant
from xlrules.jobs.loot.coins import Count
from xlrules.jobs.loot.dealing import deal, deal_again, dearest
from xlrules.jobs.loot.split import Bearer, Item, Portion, free_room, split_by_metal, split_loot
from xlrules.jobs.party.debts import settlements
from xlrules.jobs.party.parts import Stake, experience_from
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy
from xlrules.rules.words import Coin


class Share(NamedTuple):
    part: Stake
    load: Portion
    # The coins of the load, by kind.
    on_foot: Purse
    on_mount: Purse
    # In gold: what they earn of this haul, what they carry of it, and what they were owed before it.
    earned: Fraction
    held: Fraction
    owed_before: Fraction
    # The pace that they would have with an even part of the whole weight.
    even_pace: float

    @property
    def member(self) -> Member:
        return self.part.member

    @property
    def experience(self) -> int:
        return experience_from(self.earned, self.member)

    @property
    def worth(self) -> float:
        """The gold that they carry of it, in coins and valuables."""
        return tidy(float(round(self.held, 4)))

    @property
    def owed(self) -> float:
        """The gold that they are owed after it, with older debts. It is negative for one who owes."""
        return as_gold(self.owed_before + self.earned - self.held)

    @property
    def earnings(self) -> float:
        """The gold that they earn of it, as it is shown."""
        return as_gold(self.earned)

    @property
    def gauge_after(self) -> Gauge | None:
        return self.member.gauge and self.member.gauge.plus(self.load.burden.on_foot)

    @property
    def mount_gauge_after(self) -> Gauge | None:
        return self.member.mount_gauge and self.member.mount_gauge.plus(self.load.burden.on_mount)

    @property
    def weight(self) -> float:
        """All that they take, their mount's part included."""
        return tidy(rounded(sum(self.load.burden), 3))


@dataclass(frozen=True)
class Sharing:
    view: LootView
    shares: list[Share]
    coins_left: Purse
    items_left: list[Item]
    # Whether what is left would only slow someone, and not stop them.
    keeps_speed: bool
    # Those who take part, as they came to it, in the order of the shares.
    claimants: Sequence[Claimant]

    @property
    def carried(self) -> list[Share]:
        """The shares of those who can carry."""
        return [share for share in self.shares if share.member.counts]

    @property
    def is_empty(self) -> bool:
        """Whether the haul has neither coins nor things."""
        carries = any(share.on_foot or share.on_mount or share.load.items for share in self.shares)
        return not (carries or self.coins_left or self.items_left)

    @property
    def worth(self) -> float:
        """The gold that is carried away, in coins and valuables."""
        return tidy(float(round(sum(share.held for share in self.shares), 4)))

    @property
    def fair_share(self) -> float:
        """What a full share is worth."""
        return tidy(rounded(self.worth / float(sum(share.part.shares for share in self.shares)), 2))

    @property
    def party_paces(self) -> tuple[float, float, float]:
        """The party's pace before, after, and if the weight were split evenly."""
        each = [(share.load.carrier.pace(), share.load.pace, share.even_pace) for share in self.carried]
        before, after, even = map(min, zip(*each, strict=True))
        return before, after, even

    @property
    def free_room(self) -> float:
        return free_room([share.load.carrier for share in self.carried])


def _value_of(items: Sequence[Item]) -> Fraction:
    return sum((exact(item.value) for item in items), Fraction())


def _earnings(claimants: Sequence[Claimant], worth: Fraction) -> list[Fraction]:
    full_share = worth / sum(each.part.shares for each in claimants)
    return [each.part.shares * full_share for each in claimants]


def _claims(claimants: Sequence[Claimant], worth: Fraction) -> list[Fraction]:
    """Gives the gold that each should end with: what they earn, and what settles the debts among them."""
    debts = settlements([each.owed for each in claimants])
    return [earned + debt for earned, debt in zip(_earnings(claimants, worth), debts, strict=True)]


def _as_far_as_they_go(view: LootView, claimant: Claimant, keeps_speed: bool) -> Portion:
    load = claimant.load
    if not claimant.part.member.counts:
        return Portion(Carrier(load.carrier.coin, {}))
    slowest = min(load.pace, view.good_pace) if keeps_speed else 0
    return replace(load, carrier=load.carrier.between(slowest, view.good_pace))


def _dealt(
    claimants: Sequence[Claimant], loads: list[Portion], coins: Purse, worths: Mapping[Coin, float]
) -> tuple[list[Portion], list[Purse]]:
    """Says which of the coins each one carries. Where a metal is barred to someone, the loads may change too."""
    barred, first_purses = [each.barred for each in claimants], None
    if any(barred):
        loads, first_purses = split_by_metal(loads, coins, barred)
        coins = _added_up(first_purses)
    valuables = [_value_of(load.items) for load in loads]
    claims = _claims(claimants, Coinage(worths).worth(coins) + sum(valuables))
    dues = [float(claim - held) for claim, held in zip(claims, valuables, strict=True)]
    rooms = [sum(load.room_for_coins) for load in loads]
    if first_purses:
        return loads, deal_again(first_purses, rooms, dues, worths, barred)
    return loads, deal(coins, rooms, dues, worths)


def _added_up(purses: Sequence[Purse]) -> Purse:
    return dict(sum(map(Counter, purses), Counter[Coin]()))


def share_out(
    view: LootView, claimants: Sequence[Claimant], coins: Purse, items: Sequence[Item], keeps_speed: bool = False
) -> Sharing:
    """Shares out the coins, and the items that nobody was given. The paces come first, and then whose it is."""
    worths, coin_count = view.worths(claimants[0].part.member.rules), sum(coins.values())
    coinage, all_items = Coinage(worths), [*items, *(item for each in claimants for item in each.load.items)]
    claims = _claims(claimants, coinage.worth(coins) + _value_of(all_items))
    bearers = {at: Bearer(float(claims[at]), each.free_rows) for at, each in enumerate(claimants) if each.takes_items}
    split = split_loot([_as_far_as_they_go(view, each, keeps_speed) for each in claimants], coin_count, items, bearers)
    loads, purses = _dealt(claimants, split.loads, dearest(coins, coin_count - split.coins_left, worths), worths)
    held = [coinage.worth(purse) + _value_of(load.items) for load, purse in zip(loads, purses, strict=True)]
    earned = _earnings(claimants, sum(held, Fraction()))
    carriers, weight_of_items = (
        sum(each.part.member.counts for each in claimants),
        sum(each.weight for each in all_items),
    )

    def share_at(at: int) -> Share:
        claimant, load, purse = claimants[at], loads[at], purses[at]
        count, carrier = sum(purse.values()), claimant.load.carrier
        mounted = min(count, load.room_for_coins.on_mount)
        on_foot = dearest(purse, count - mounted, worths)
        return Share(
            claimant.part,
            replace(load, carrier=carrier, coins=Count(count - mounted, mounted)),
            on_foot,
            on_mount=dict(Counter(purse) - Counter(on_foot)),
            earned=earned[at],
            held=held[at],
            owed_before=claimant.owed,
            even_pace=carrier.pace_with((coin_count * carrier.coin + weight_of_items) / carriers),
        )

    shares = [share_at(at) for at in range(len(claimants))]
    coins_left = dict(Counter(coins) - Counter(_added_up(purses)))
    return Sharing(view, shares, coins_left, split.items_left, keeps_speed, claimants)
