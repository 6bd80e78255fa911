"""What a game says about carrying treasure. A pace is any figure of which more is better, and 0 is standing still."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from xlrules.games.filled import FilledSheet
from xlrules.games.gauge import Gauge
from xlrules.locale import FieldValue, Message
from xlrules.rules.arguments import Number
from xlrules.rules.goods import Stock
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.words import Coin

UNLIMITED = 10**12
# Weights are kept to a thousandth, so a smaller difference is an error of rounding.
SLACK = 1e-6
# For each pace, the weight that can be added without falling below it.
Room = Mapping[float, float]
# A rider's own legs set no limit, and whatever they take goes on the mount.
RIDING: Room = {UNLIMITED: 0}


class Burden(NamedTuple):
    on_foot: float = 0
    on_mount: float = 0

    def fits(self, room: "Burden") -> bool:
        return self.on_foot <= room.on_foot + SLACK and self.on_mount <= room.on_mount + SLACK


def _room_at(room: Room, pace: float) -> float | None:
    return max((weight for own, weight in room.items() if own >= pace), default=None)


@dataclass(frozen=True)
class Carrier:
    """A character with their mount, if any. The two move at the slower one's pace."""

    # What one coin weighs.
    coin: float
    own: Room
    mount: Room | None = None

    @cached_property
    def rooms(self) -> dict[float, Burden]:
        """The weight that they can take on, for each pace at which they can move."""
        rooms = {}
        for pace in sorted({*self.own, *(self.mount or ())}, reverse=True):
            on_foot, on_mount = _room_at(self.own, pace), 0 if self.mount is None else _room_at(self.mount, pace)
            if on_foot is not None and on_mount is not None:
                rooms[pace] = Burden(on_foot, on_mount)
        return rooms

    def pace(self, extra: Burden | None = None) -> float:
        return next((pace for pace, room in self.rooms.items() if extra is None or extra.fits(room)), 0)

    def between(self, slowest: float, fastest: float) -> "Carrier":
        """Gives the same carrier as one who has no use for a higher pace, and would stop rather than take a lower."""
        own, mount = (
            {pace: room for pace, room in (rooms or {}).items() if slowest <= pace <= fastest}
            for rooms in (self.own, self.mount)
        )
        return Carrier(self.coin, own, None if self.mount is None else mount)

    def pace_with(self, weight: float) -> float:
        """Returns their pace with this much more weight, if it is shared with the mount in the best way."""
        return next((pace for pace, room in self.rooms.items() if weight <= sum(room) + SLACK), 0)


class LootView(ABC):
    unit: str
    weight: Number
    stock: Stock
    # What a pace is called in JSON.
    measure: str
    # Nobody carries another's share so that they can keep a better pace than this.
    good_pace: float = UNLIMITED

    @abstractmethod
    def carrier(self, sheet: FilledSheet) -> Carrier:
        """Returns the character as a carrier. May raise RuleError, if the sheet's tables are unusable."""

    @abstractmethod
    def gauge(self, sheet: FilledSheet) -> Gauge:
        """Returns what the character carries, against the bands that they have on foot."""

    def mount_gauge(self, sheet: FilledSheet) -> Gauge | None:
        """Returns what their mount carries, its rider included, if they have one."""
        return None

    @abstractmethod
    def worths(self, rules: Rulebook) -> dict[Coin, float]:
        """Returns the worth in gold of each coin that the game has."""

    def experience_bonus(self, sheet: FilledSheet) -> float:
        """Returns the character's bonus to experience as a fraction: 0.1 for a tenth more."""
        return 0

    def level_earned_with(self, sheet: FilledSheet, points: float) -> float | None:
        """Returns the level that so much more experience earns, if it is a new one."""
        return None

    def level_gains(self, sheet: FilledSheet, old: float, new: float) -> list[Message]:
        """Says what the character gains in going from one level to another."""
        return []

    def doubts(self, sheet: FilledSheet) -> list[Message]:
        """Returns what the sheet lacks for its share to be right."""
        return []

    @abstractmethod
    def shown(self, pace: float) -> FieldValue: ...

    def as_json(self, pace: float) -> float | str:
        return pace

    @abstractmethod
    def outcome(self, before: float, after: float, room: float) -> list[Message]:
        """Tells the party's pace, and the weight that it could take and keep the pace that it had."""

    @abstractmethod
    def pace_news(self, before: float, after: float) -> Message:
        """Tells what becomes of one character's pace, in words that follow their name."""

    @abstractmethod
    def if_split_evenly(self, pace: float) -> Message:
        """Tells the pace that the party would have with the same weight on everyone."""
