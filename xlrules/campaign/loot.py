"""Splits a haul so that the slowest character is as fast as possible, then the next slowest, and so on.

The coins are split exactly. Items are placed first, by a heuristic.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from xlrules.games.party import Carrier
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy

# The exact search grows fast with the size of the party.
LARGEST_PARTY = 16
_UNLIMITED = 10**12


class Item(NamedTuple):
    name: str
    cn: float


@dataclass
class Split:
    coins: list[int]
    items: list[list[Item]]
    coins_left: int
    items_left: list[Item]

    def cn(self, carriers: Sequence[Carrier]) -> list[float]:
        shares = zip(carriers, self.coins, self.items, strict=True)
        return [tidy(rounded(coins * who.coin + sum(item.cn for item in items), 3)) for who, coins, items in shares]


def _options(carrier: Carrier, held: float) -> dict[float, int]:
    """For each speed, the most coins that they can take on top of `held`."""
    rooms = {speed: room - held for speed, room in carrier.room().items() if room - held > -1e-9}
    fits = {s: int(room / carrier.coin + 1e-9) if carrier.coin else _UNLIMITED for s, room in rooms.items()}
    return fits or {0: 0}


def _level(caps: Sequence[int], held: Sequence[float], weights: Sequence[float], coins: int) -> list[int]:
    """Pours the coins so that the shares' weights are as even as the caps allow."""

    def up_to(level: float) -> list[int]:
        return [
            max(0, min(cap, int((level - own) / each + 0.5)))
            for cap, own, each in zip(caps, held, weights, strict=True)
        ]

    low, high = -max(weights), max(held) + (coins + 1) * max(weights)
    while high - low > min(weights) / 2:
        middle = (low + high) / 2
        low, high = (middle, high) if sum(up_to(middle)) <= coins else (low, middle)
    shares = up_to(low)
    for _ in range(coins - sum(shares)):
        open_hands = (at for at, cap in enumerate(caps) if shares[at] < cap)
        shares[min(open_hands, key=lambda at: held[at] + (shares[at] + 0.5) * weights[at])] += 1
    return shares


def _best_caps(options: list[dict[float, int]], coins: int) -> Iterator[tuple[int, ...]]:
    """The caps of each way to carry the coins at the best speeds."""
    speeds = sorted({speed for option in options for speed in option})
    # One more character at a speed costs more than any number of them at higher ones.
    cost = {speed: (len(options) + 1) ** rank for rank, speed in enumerate(reversed(speeds))}

    @cache
    def frontier(start: int) -> list[tuple[int, int]]:
        """What the characters from `start` on can carry at each cost, where paying more carries more."""
        if start == len(options):
            return [(0, 0)]
        ways = (
            (cost[s] + rest, -cap - carried)
            for s, cap in options[start].items()
            for rest, carried in frontier(start + 1)
        )
        kept: list[tuple[int, int]] = []
        for total, carried in sorted(ways):
            if not kept or kept[-1][1] < min(coins, -carried):
                kept.append((total, min(coins, -carried)))
        return kept

    @cache
    def least_cost(start: int, needed: int) -> float:
        return next((total for total, carried in frontier(start) if carried >= needed), math.inf)

    def choose(start: int, needed: int, caps: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if start == len(options):
            yield caps
            return
        for speed, cap in options[start].items():
            if cost[speed] + least_cost(start + 1, max(0, needed - cap)) == least_cost(start, needed):
                yield from choose(start + 1, max(0, needed - cap), (*caps, cap))

    return choose(0, coins, ())


def _split_coins(carriers: Sequence[Carrier], held: Sequence[float], coins: int) -> list[int]:
    """As many of the coins as can be carried without stopping anyone."""
    options = [_options(carrier, own) for carrier, own in zip(carriers, held, strict=True)]
    coins = min(coins, sum(max(option.values()) for option in options))
    weights = [carrier.coin or 1 for carrier in carriers]
    # Ways that only swap two characters who are alike are equally even.
    ways = {tuple(sorted(zip(caps, held, weights, strict=True))): caps for caps in _best_caps(options, coins)}
    splits = (_level(caps, held, weights, coins) for caps in ways.values())
    return min(splits, key=lambda s: sum((own + n * each) ** 2 for own, n, each in zip(held, s, weights, strict=True)))


def _place(carriers: Sequence[Carrier], items: Sequence[Item], goals: Sequence[float], snug: bool) -> Split:
    """Heaviest first, each to someone with room for it under their goal, or else to whom it slows least."""
    split = Split([], [[] for _ in carriers], 0, [])
    held = [0.0] * len(carriers)
    for item in sorted(items, key=lambda item: -item.cn):
        fitting = [at for at in range(len(carriers)) if held[at] + item.cn <= goals[at] and carriers[at].speed() > 0]
        if fitting:
            at = min(fitting, key=lambda at: goals[at] - held[at] if snug else held[at])
        else:
            at = max(
                range(len(carriers)),
                key=lambda at: (carriers[at].speed(held[at] + item.cn), -carriers[at].speed(held[at]), -held[at]),
            )
        if carriers[at].speed(held[at] + item.cn) > 0:
            split.items[at].append(item)
            held[at] += item.cn
        else:
            split.items_left.append(item)
    return split


def split_loot(carriers: Sequence[Carrier], coins: int, items: Sequence[Item] = ()) -> Split:
    # The speeds to aim for are those that the party would have if the items could be divided too.
    as_coins = math.ceil(sum(item.cn for item in items) / (min(carrier.coin for carrier in carriers) or 1))
    ideal = _split_coins(carriers, [0] * len(carriers), coins + as_coins)
    goals = [who.room().get(who.speed(share * who.coin), 0) for who, share in zip(carriers, ideal, strict=True)]
    splits = [_place(carriers, items, goals, snug) for snug in ((False, True) if items else (False,))]
    for split in splits:
        split.coins = _split_coins(carriers, [sum(item.cn for item in own) for own in split.items], coins)
        split.coins_left = coins - sum(split.coins)

    def merit(split: Split) -> tuple[float, list[float], float]:
        shares = split.cn(carriers)
        speeds = sorted(who.speed(share) for who, share in zip(carriers, shares, strict=True))
        return sum(shares), speeds, -sum(share**2 for share in shares)

    return max(splits, key=merit)


def free_room(carriers: Sequence[Carrier]) -> float:
    """The most cn that the party can take and stay as fast as its slowest member is now."""
    speed = min(carrier.speed() for carrier in carriers)
    rooms = (max((cn for s, cn in carrier.room().items() if s >= speed), default=0) for carrier in carriers)
    return tidy(rounded(sum(rooms), 3)) if speed else 0
