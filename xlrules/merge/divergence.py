"""One thing in which two copies of a sheet have parted, and how that is settled."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from xlrules.locale import Message
from xlrules.rules.values import Value

Held = TypeVar("Held", covariant=True)


class Verdict(StrEnum):
    """An answer to a question. The last two say who a copy is."""

    BOTH = "both"
    GM = "gm"
    PLAYER = "player"
    SAME = "same"
    NEW = "new"


class ChangedBy(StrEnum):
    PLAYER = "player"
    GM = "gm"
    # Both sides made the same change, which counts once.
    ALIKE = "alike"
    DIFFERENTLY = "differently"
    # Nothing tells what it began as.
    UNKNOWN = "unknown"


class SheetsFormula(str):
    """A formula of our own layout, whose text means nothing to a GM."""

    __slots__ = ()


class Sides(NamedTuple, Generic[Held]):
    began: Held
    gm: Held
    player: Held


def changed_by(sides: Sides[Hashable], is_doubtful: bool = False) -> ChangedBy | None:
    """Tells who changed something, or gives None if nobody did."""
    if sides.gm == sides.player:
        return None if is_doubtful or sides.began == sides.gm else ChangedBy.ALIKE
    if is_doubtful:
        return ChangedBy.UNKNOWN
    if sides.gm == sides.began:
        return ChangedBy.PLAYER
    return ChangedBy.GM if sides.player == sides.began else ChangedBy.DIFFERENTLY


@dataclass(frozen=True)
class Divergence:
    # What an answer calls it: a box's key, an item, or a cell's address.
    key: str
    label: Message
    values: Sides[Value]
    by: ChangedBy
    # For a tally, what the two changes add up to, if that is within its bounds.
    both: Value = None
    # Whether the values count an item, so that 0 means that there is none.
    is_count: bool = False
    # None while it is an open question.
    verdict: Verdict | None = None

    @property
    def needs_an_answer(self) -> bool:
        return self.by in (ChangedBy.DIFFERENTLY, ChangedBy.UNKNOWN)

    @property
    def answers(self) -> dict[Verdict, Value]:
        """What each possible answer gives."""
        sides = {Verdict.GM: self.values.gm, Verdict.PLAYER: self.values.player}
        return sides if self.both is None else {Verdict.BOTH: self.both, **sides}

    @property
    def result(self) -> Value:
        return self.answers[self.verdict] if self.verdict else None


class Referee:
    """Settles each divergence of one merge, and keeps them all. `ask` gives the GM's answer, if there is one."""

    def __init__(self, ask: Callable[[Divergence], Verdict | None]) -> None:
        self._ask = ask
        self.divergences: list[Divergence] = []

    def settle(self, divergence: Divergence) -> Verdict | None:
        verdict: Verdict | None = Verdict.GM if divergence.by is ChangedBy.GM else Verdict.PLAYER
        if divergence.needs_an_answer:
            verdict = self._ask(divergence)
        self.divergences.append(replace(divergence, verdict=verdict))
        return verdict
