"""What comes of a scene: sentences, tables, and the data for a few drawings that know no game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple, TypeAlias

from xlrules.games.party import FigureTable, Member
from xlrules.locale import FieldValue, Message, first_few, joined, tr

_MOST_LINES = 50
_NAMES_READ_OUT = 5


def named(names: Sequence[FieldValue]) -> Message:
    """Lists some characters for a verdict, which must stay short enough to read out."""
    return first_few(names, _NAMES_READ_OUT)


class Omen(StrEnum):
    """How something stands for the party."""

    GOOD = "good"
    OPEN = "open"
    BAD = "bad"


class OddsBar(NamedTuple):
    label: FieldValue
    # From 0 to 1.
    chance: float
    # The signs of a figure that was typed, or that rests on a stand-in.
    sign: str = ""

    @property
    def percent(self) -> int:
        return round(100 * self.chance)

    @property
    def figure(self) -> Message:
        return joined([tr("{percent}%", percent=self.percent), self.sign], "")


class OddsGroup(NamedTuple):
    """The chances of one character or thing."""

    name: FieldValue
    bars: Sequence[OddsBar]
    verdict: FieldValue = ""
    omen: Omen = Omen.OPEN
    working: Sequence[Message] = ()


@dataclass(frozen=True)
class OddsChart:
    kind: ClassVar[str] = "odds"
    title: Message
    groups: Sequence[OddsGroup]


class RaceLane(NamedTuple):
    name: FieldValue
    # How far ahead they are at the start and after each round, until they are caught or the race ends.
    leads: Sequence[float]
    verdict: FieldValue
    omen: Omen
    working: Sequence[Message] = ()

    @property
    def last_round(self) -> int:
        return len(self.leads) - 1


@dataclass(frozen=True)
class RaceChart:
    kind: ClassVar[str] = "race"
    title: Message
    rounds: int
    lanes: Sequence[RaceLane]

    @property
    def longest_lead(self) -> float:
        """The lead that fills a lane. All lanes share it, so that they can be compared."""
        return max(lead for lane in self.lanes for lead in lane.leads)

    @property
    def marked_rounds(self) -> range:
        """The rounds after which a line is drawn: each one, or every few in a long race."""
        step = math.ceil(self.rounds / _MOST_LINES)
        return range(step, self.rounds, step)


class HitPointBar(NamedTuple):
    """What one blow does to one thing."""

    label: FieldValue
    most: float
    before: float
    after: float
    state: FieldValue
    omen: Omen

    @property
    def figure(self) -> Message:
        return tr("{now}/{most}", now=self.after, most=self.most)


class WearStep(NamedTuple):
    name: Message
    bars: Sequence[HitPointBar]
    working: Sequence[Message] = ()


@dataclass(frozen=True)
class WearChart:
    kind: ClassVar[str] = "wear"
    title: Message
    steps: Sequence[WearStep]


@dataclass(frozen=True)
class TitledTable:
    kind: ClassVar[str] = "table"
    title: Message
    table: FigureTable


Exhibit: TypeAlias = OddsChart | RaceChart | WearChart | TitledTable


class NightsToPass(NamedTuple):
    """The rest that would write a scene's outcome into the sheets."""

    nights: int
    failed: Sequence[Member]


@dataclass(frozen=True)
class SceneOutcome:
    # What the GM reads out.
    verdict: Sequence[Message]
    exhibits: Sequence[Exhibit] = ()
    # What the working takes for granted, and what its signs mean.
    notes: Sequence[Message] = ()
    rest: NightsToPass | None = None
