"""Who carries which items, and at what pace each one goes. Items are placed by a heuristic, and coins exactly."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import add
from typing import NamedTuple

from xlrules.games.loot import UNLIMITED, Burden, Carrier
from xlrules.games.money import Purse
from xlrules.jobs.loot.coins import Count, caps_of, split_coins
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy
from xlrules.rules.words import Coin


class Item(NamedTuple):
    name: str
    weight: float
    # Whether the GM gave its weight, which then overrules the catalogue's.
    is_weighed: bool = False
    # What it says that it is worth, in gold.
    value: float = 0


@dataclass(frozen=True)
class Portion:
    """What one carrier takes of a haul."""

    carrier: Carrier
    on_foot: tuple[Item, ...] = ()
    on_mount: tuple[Item, ...] = ()
    coins: Count = field(default_factory=Count)

    def _weight_of(self, coins: int, items: Sequence[Item]) -> float:
        return tidy(rounded(coins * self.carrier.coin + sum(item.weight for item in items), 3))

    @cached_property
    def burden(self) -> Burden:
        return Burden(
            self._weight_of(self.coins.on_foot, self.on_foot), self._weight_of(self.coins.on_mount, self.on_mount)
        )

    @cached_property
    def pace(self) -> float:
        return self.carrier.pace(self.burden)

    @property
    def items(self) -> tuple[Item, ...]:
        return *self.on_foot, *self.on_mount

    @property
    def rows(self) -> int:
        """How many rows of a list its items take: one for each kind in each place."""
        return len(set(self.on_foot)) + len(set(self.on_mount))

    @property
    def room_for_coins(self) -> Count:
        """The most coins that they could take beside their items, at their pace."""
        return caps_of(self.carrier, replace(self, coins=Count()).burden, UNLIMITED).get(self.pace, Count())

    def with_item(self, item: Item) -> "Portion":
        """Adds an item wherever it slows them least."""
        return max(self.ways_to_add(item), key=lambda load: load.pace)

    def ways_to_add(self, item: Item) -> list["Portion"]:
        """Lists this load with the item on the mount, if there is one, and then with it on foot."""
        mounted = [] if self.carrier.mount is None else [replace(self, on_mount=(*self.on_mount, item))]
        return [*mounted, replace(self, on_foot=(*self.on_foot, item))]


class Split(NamedTuple):
    loads: list[Portion]
    coins_left: int
    items_left: list[Item]


class Bearer(NamedTuple):
    """A carrier who takes items."""

    # The gold that they are due.
    claim: float = 0
    # How many kinds of item their list has rows for.
    free_rows: int = UNLIMITED


def _place(
    given: list[Portion], items: Sequence[Item], bearers: Mapping[int, Bearer], goals: Sequence[float], snug: bool
) -> tuple[list[Portion], list[Item]]:
    """Gives each item, heaviest first, to someone who keeps their goal's pace, or else to whom it slows least.

    Of those who keep it, a valuable goes to the one who is due most. Someone with no row for it is the last resort,
    since their sheet takes it only if it has a row of such things already.
    """
    loads, left = list(given), []

    def merit(item: Item, choice: tuple[int, Portion]) -> tuple[float, ...]:
        at, load = choice
        claim, has_a_row = bearers[at].claim, load.rows <= bearers[at].free_rows
        is_mounted = load.on_foot == loads[at].on_foot
        if load.pace < goals[at]:
            return has_a_row, False, load.pace, -loads[at].pace, is_mounted, -sum(load.burden)
        due = claim - sum(each.value for each in loads[at].items) if item.value else 0
        spare = sum(load.carrier.rooms.get(goals[at], ())) - sum(load.burden)
        return has_a_row, True, due, claim > 0, is_mounted, -spare if snug else -sum(load.burden)

    for item in sorted(items, key=lambda item: (-item.weight, -item.value)):
        if choices := [(at, load) for at in bearers for load in loads[at].ways_to_add(item) if load.pace > 0]:
            at, loads[at] = max(choices, key=partial(merit, item))
        else:
            left.append(item)
    return loads, left


def _with_coins(loads: list[Portion], coins: int) -> list[Portion]:
    counts = split_coins([load.carrier for load in loads], [load.burden for load in loads], coins)
    return [replace(load, coins=count) for load, count in zip(loads, counts, strict=True)]


def _merit(bearers: Mapping[int, Bearer], split: Split) -> tuple[int, float, list[float], float, float]:
    rows_lacking = sum(max(0, split.loads[at].rows - bearer.free_rows) for at, bearer in bearers.items())
    burdens, paces = [load.burden for load in split.loads], sorted(load.pace for load in split.loads)
    total, mounted = rounded(sum(map(sum, burdens)), 3), sum(each.on_mount for each in burdens)
    return -rows_lacking, total, paces, mounted, -sum(each.on_foot**2 for each in burdens)


def split_loot(
    bare: list[Portion], coins: int, items: Sequence[Item] = (), bearers: Mapping[int, Bearer] | None = None
) -> Split:
    """Decides who carries what, beside what each was given.

    `bearers` has, by their positions, those who take items and not only coins. By default everyone does.
    """
    if bearers is None:
        bearers = dict.fromkeys(range(len(bare)), Bearer())
    placings: list[tuple[list[Portion], list[Item]]] = [(bare, [])]
    if items:
        # The paces to aim for are those that the party would have if the items could be divided too.
        coin_weight = min(load.carrier.coin for load in bare) or 1
        as_coins = math.ceil(sum(item.weight for item in items) / coin_weight)
        goals = [load.pace for load in _with_coins(bare, coins + as_coins)]
        placings = [_place(bare, items, bearers, goals, snug) for snug in (False, True)]
    splits = []
    for placed, items_left in placings:
        loads = _with_coins(placed, coins)
        splits.append(Split(loads, coins - sum(sum(load.coins) for load in loads), items_left))
    return max(splits, key=partial(_merit, bearers))


def split_by_metal(
    loads: Sequence[Portion], coins: Purse, barred: Sequence[Collection[Coin]]
) -> tuple[list[Portion], list[Purse]]:
    """Splits the coins anew, so that nobody has a metal that is `barred` to them. What fits nowhere is left out."""
    loads, purses = [replace(load, coins=Count()) for load in loads], [Purse() for _ in loads]
    takers = {coin: [at for at, metals in enumerate(barred) if coin not in metals] for coin in coins}
    # The metals that fewest can take go first, while those few have room.
    for coin in sorted(coins, key=lambda coin: len(takers[coin])):
        own = [loads[at] for at in takers[coin]]
        counts = split_coins([load.carrier for load in own], [load.burden for load in own], coins[coin])
        for at, count in zip(takers[coin], counts, strict=True):
            loads[at] = replace(loads[at], coins=Count(*map(add, loads[at].coins, count)))
            purses[at][coin] = sum(count)
    return loads, purses


def free_room(carriers: Sequence[Carrier]) -> float:
    """The most weight that the party can take and stay as fast as its slowest member is now."""
    slowest = min(carrier.pace() for carrier in carriers)
    rooms = (max((sum(room) for pace, room in who.rooms.items() if pace >= slowest), default=0) for who in carriers)
    return tidy(rounded(sum(rooms), 3)) if slowest else 0
