"""Deals whole coins so that each one holds as nearly what is theirs as their room allows."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations

from xlrules.games.loot import SLACK
from xlrules.games.money import Purse
from xlrules.jobs.loot.coins import pour
from xlrules.rules.words import Coin

# So that coins of no worth are still shared out.
_LEAST_WORTH = 0.001


def dearest(coins: Purse, count: int, worths: Mapping[Coin, float]) -> Purse:
    """Picks so many coins, of the greatest worth."""
    picked = Counter[Coin]()
    for coin in sorted(coins, key=lambda coin: -worths[coin]):
        picked[coin] = min(coins[coin], count - picked.total())
    return dict(+picked)


class _Hand:
    def __init__(self, room: int, due: float, barred: Collection[Coin] = ()) -> None:
        self.barred = barred
        # An empty place counts as a coin of no kind and no worth, so that giving one away is an exchange too.
        self.coins, self.due = Counter[Coin | None]({None: room}), due

    def exchange(self, given: Coin | None, taken: Coin | None, count: int, gain: float) -> None:
        self.coins[given] -= count
        self.coins[taken] += count
        self.due -= count * gain


def _even_out(rich: _Hand, poor: _Hand, worths: Mapping[Coin | None, float]) -> bool:
    """Exchanges dearer coins for cheaper ones while that brings the two nearer their due. Says whether any were."""
    has_changed = False
    for dear, cheap in permutations(worths, 2):
        if dear in poor.barred or cheap in rich.barred:
            continue
        gap, gain = poor.due - rich.due, worths[dear] - worths[cheap]
        if 0 < gain < gap - SLACK and (count := min(rich.coins[dear], poor.coins[cheap], round(gap / gain / 2))):
            rich.exchange(dear, cheap, count, -gain)
            poor.exchange(cheap, dear, count, gain)
            has_changed = True
    return has_changed


def _kinds(coins: Collection[Coin], worths: Mapping[Coin, float]) -> dict[Coin, float]:
    return {coin: max(worths[coin], _LEAST_WORTH) for coin in sorted(coins, key=lambda coin: -worths[coin])}


def _evened(hands: Sequence[_Hand], kinds: Mapping[Coin, float]) -> list[Purse]:
    with_places: dict[Coin | None, float] = {None: 0}
    with_places.update(kinds.items())
    while sum(_even_out(rich, poor, with_places) for rich, poor in permutations(hands, 2)):
        pass
    return [{coin: hand.coins[coin] for coin in kinds if hand.coins[coin]} for hand in hands]


def deal(coins: Purse, rooms: Sequence[int], dues: Sequence[float], worths: Mapping[Coin, float]) -> list[Purse]:
    """Deals all the coins, the dearest first. Each has room for so many, and is due so much gold."""
    hands = list(map(_Hand, rooms, dues))
    kinds = _kinds(coins, worths)
    for coin, worth in kinds.items():
        most_due = max(hand.due for hand in hands)
        free, ahead = [hand.coins[None] for hand in hands], [most_due - hand.due for hand in hands]
        for hand, count in zip(hands, pour(free, ahead, [worth] * len(hands), coins[coin]), strict=True):
            hand.exchange(None, coin, count, worth)
    # Someone with little room needs more than their part of the dear coins.
    return _evened(hands, kinds)


def deal_again(
    purses: Sequence[Purse],
    rooms: Sequence[int],
    dues: Sequence[float],
    worths: Mapping[Coin, float],
    barred: Sequence[Collection[Coin]],
) -> list[Purse]:
    """Brings purses nearer what each is due, and gives nobody a metal that is `barred` to them."""
    hands = list(map(_Hand, rooms, dues, barred))
    kinds = _kinds([coin for coin in Coin if any(coin in purse for purse in purses)], worths)
    for hand, purse in zip(hands, purses, strict=True):
        for coin, count in purse.items():
            hand.exchange(None, coin, count, kinds[coin])
    return _evened(hands, kinds)
