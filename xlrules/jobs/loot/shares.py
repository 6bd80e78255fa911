"""A haul shared out: what each one has earned, and apart from that, what each one carries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from xlrules.games.gauge import Gauge
from xlrules.games.loot import Carrier, LootView
from xlrules.games.money import Coinage, Purse, as_gold, exact
from xlrules.games.party import Member
from xlrules.jobs.loot.coins import Count
from xlrules.jobs.loot.dealing import deal, deal_again, dearest
from xlrules.jobs.loot.split import Item, Portion, free_room, split_by_metal, split_loot
from xlrules.jobs.party.debts import settlements
from xlrules.jobs.party.parts import Stake, experience_from
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy
from xlrules.rules.words import Coin


class Claimant(NamedTuple):
    """Someone who takes part in a haul."""

    part: Stake
    # The gold that they were owed before it.
    owed: Fraction
    # They, with the items that the GM has given them.
    load: Portion
    takes_items: bool
    # The metals of the haul that others must carry for them.
    barred: Sequence[Coin] = ()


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


def share_out(
    view: LootView, claimants: Sequence[Claimant], coins: Purse, items: Sequence[Item], keeps_speed: bool = False
) -> Sharing:
    """Shares out the coins, and the items that nobody was given. The paces come first, and then whose it is."""
    worths, total = view.worths(claimants[0].part.member.rules), sum(coins.values())
    coinage, everything = Coinage(worths), [*items, *(item for each in claimants for item in each.load.items)]
    split = split_loot(
        [_as_far_as_they_go(view, each, keeps_speed) for each in claimants],
        total,
        items,
        [at for at, each in enumerate(claimants) if not each.takes_items],
        list(map(float, _claims(claimants, coinage.worth(coins) + _value_of(everything)))),
    )
    carried, valuables = (
        dearest(coins, total - split.coins_left, worths),
        [_value_of(each.items) for each in split.loads],
    )
    loads, barred, first_purses = split.loads, [each.barred for each in claimants], None
    if any(barred):
        loads, first_purses = split_by_metal(loads, carried, barred)
        carried = dict(sum(map(Counter, first_purses), Counter[Coin]()))
    worth = coinage.worth(carried) + sum(valuables)
    dues = [float(claim - held) for claim, held in zip(_claims(claimants, worth), valuables, strict=True)]
    rooms = [sum(load.room_for_coins) for load in loads]
    purses = (
        deal_again(first_purses, rooms, dues, worths, barred) if first_purses else deal(carried, rooms, dues, worths)
    )
    carriers = sum(each.part.member.counts for each in claimants)
    shares = []
    for claimant, load, purse, earned in zip(claimants, loads, purses, _earnings(claimants, worth), strict=True):
        count, carrier = sum(purse.values()), claimant.load.carrier
        mounted = min(count, load.room_for_coins.on_mount)
        on_foot = dearest(purse, count - mounted, worths)
        shares.append(
            Share(
                claimant.part,
                replace(load, carrier=carrier, coins=Count(count - mounted, mounted)),
                on_foot,
                on_mount=dict(Counter(purse) - Counter(on_foot)),
                earned=earned,
                held=coinage.worth(purse) + _value_of(load.items),
                owed_before=claimant.owed,
                even_pace=carrier.pace_with(
                    (total * carrier.coin + sum(item.weight for item in everything)) / carriers
                ),
            )
        )
    return Sharing(view, shares, dict(Counter(coins) - Counter(carried)), split.items_left, keeps_speed)
