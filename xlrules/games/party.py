"""What a game tells the GM about its characters: on the terminal, in JSON and on the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from xlrules.games.filled import FilledSheet
from xlrules.games.gauge import Gauge
from xlrules.games.loot import Carrier, LootView
from xlrules.games.marks import Marks
from xlrules.games.profile import Portrayal
from xlrules.layout.screen_table import ScreenTable
from xlrules.locale import FieldValue, Message, joined, tr
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Value, show
from xlrules.rules.words import Word


class Exclusion(StrEnum):
    """Why a sheet neither sets the pace nor has a part in the loot."""

    MASTER = "master"
    # Nobody has filled it in, beside others that are.
    UNFILLED = "unfilled"
    # At 0 hit points or fewer.
    DOWN = "down"
    # The GM has left it out.
    ABSENT = "absent"
    # Its character counts by another file.
    COPY = "copy"


@dataclass
class Member:
    file: str
    name: str
    # The rest is set once the game has read its own part.
    # The name, with the file's where two characters share it.
    label: str = field(init=False)
    exclusion: Exclusion | None = field(default=None, init=False)
    marks: Marks = field(default_factory=Marks, init=False)
    rules: Rulebook = field(init=False)
    carrier: Carrier | None = field(default=None, init=False)
    gauge: Gauge | None = field(default=None, init=False)
    mount_gauge: Gauge | None = field(default=None, init=False)
    experience_bonus: float = field(default=0, init=False)
    loot_doubts: list[Message] = field(default_factory=list, init=False)
    # The gold that the rest of the party owes them, by the campaign's history. It is negative for one who owes.
    owed: float = field(default=0, init=False)

    @property
    def counts(self) -> bool:
        return self.exclusion is None

    @property
    def is_played(self) -> bool:
        """Whether it is somebody's character, even one who does not count just now."""
        return self.exclusion not in (Exclusion.MASTER, Exclusion.UNFILLED)


M = TypeVar("M", bound=Member)
NOBODY_PLAYS = tr("Nobody has filled in a sheet of this game.")


def down_lines(members: Iterable[Member]) -> list[Message]:
    """Names those who are at 0 hit points or fewer, after saying so if that is everyone."""
    present = [who for who in members if who.exclusion in (None, Exclusion.DOWN)]
    lines = [
        tr("{name} is at 0 hit points or fewer, and neither sets the pace, carries nor takes a share.", name=who.label)
        for who in present
        if not who.counts
    ]
    return [tr("Everyone is down."), *lines] if lines and len(lines) == len(present) else lines


def debt_lines(members: Sequence[Member]) -> list[Message]:
    """Says who is owed gold from earlier hauls, and who owes it."""
    creditors, debtors = (
        [tr("{name} {gold} gp", name=who.label, gold=abs(who.owed)) for who in members if who.owed * sign > 0]
        for sign in (1, -1)
    )
    lines = [tr("The party owes: {debts}.", debts=joined(creditors, "; "))] if creditors else []
    return lines + ([tr("The party is owed by: {debts}.", debts=joined(debtors, "; "))] if debtors else [])


class FigureTable(NamedTuple):
    headers: Sequence[FieldValue]
    rows: Sequence[Sequence["FieldValue | None"]]


def slashed(figures: Iterable[float | None], form: str = "") -> str | None:
    """Joins several small figures for one column of the terminal."""
    texts = ["-" if each is None else format(each, form) for each in figures]
    return None if set(texts) == {"-"} else "/".join(texts)


class Headline(NamedTuple):
    """A result that `recalc` shows: under a heading in its table, or in a sentence when it changes."""

    name: str
    heading: Message | None = None
    change: Callable[[FieldValue, FieldValue], Message] | None = None
    # Set for a word, which the sheet may hold in either language.
    vocabulary: type[Word] | None = None

    def shown(self, value: Value) -> FieldValue:
        if not isinstance(value, str):
            return "" if value is None else show(value)
        return (self.vocabulary and self.vocabulary.find(value)) or value


class Standing(NamedTuple):
    """A character's level, and the one that their experience has earned."""

    level: float
    earned: float

    @property
    def is_due(self) -> bool:
        return self.earned > self.level


class ScreenPage(NamedTuple):
    tab: Message
    title: Message
    news: Sequence[Message]
    tables: Sequence[ScreenTable] = ()
    notes: Sequence[Message] = ()


class Condition(NamedTuple):
    """A yes-or-no box that the GM changes at the table."""

    box: str
    label: Message
    holds: bool


class Glance(NamedTuple):
    character_class: "FieldValue | None" = None
    level: "FieldValue | None" = None
    # What their load leaves them with, such as a speed.
    pace: "FieldValue | None" = None
    holds_the_party_back: bool = False
    conditions: Sequence[Condition] = ()
    # What the game calls hit points.
    health_label: Message = tr("Hit points")


class PartyView(ABC, Generic[M]):
    headlines: Sequence[Headline] = ()
    # The numbers without which a character is left out of the party.
    needed: Sequence[str] = ()
    # Set in a game in which loot slows people down.
    loot: LootView | None = None
    # The keys of the sources that only stand in for the true figures.
    stand_in_sources: Sequence[str] = ()
    # Whether a night's sleep may take a check.
    has_night_check = False

    def standing(self, sheet: FilledSheet) -> Standing | None:
        """Returns the character's level and the one earned, or None where experience gives no level."""
        return None

    def condition_news(self, before: FilledSheet, after: FilledSheet) -> list[Message]:
        """Tells what a condition that begins or ends does, where no headline shows it."""
        return []

    def hindrances(self, members: list[M]) -> list[Message]:
        """Names those whose state, and not their load, changes the pace or the share-out."""
        return down_lines(members)

    def marks(self, sheet: FilledSheet) -> Marks:
        """Finds the figures that were typed over the worked ones, or that rest on a stand-in."""
        return Marks()

    def portray(self, sheet: FilledSheet, who: M) -> Portrayal:
        """Picks the figures and the lists that show one character at a glance."""
        return Portrayal()

    @abstractmethod
    def member(self, sheet: FilledSheet, file: str, name: str) -> M:
        """Reads a character's figures. May raise RuleError, if the sheet's tables are unusable."""

    @abstractmethod
    def summary(self, members: list[M]) -> list[FigureTable | Message]:
        """Returns the tables and lines that describe the party on the terminal."""

    @abstractmethod
    def as_json(self, members: list[M]) -> dict[str, Any]:
        """Returns the game's top-level keys of the JSON, which are there even if it has no members."""

    @abstractmethod
    def page(self, members: list[M]) -> ScreenPage:
        """Returns the game's page of the GM's screen, which is drawn in a workbook and in the app."""

    def news(self, members: list[M]) -> list[Message]:
        """Returns what the GM should know of the party just now, the most important first."""
        return down_lines(members)

    def glance(self, who: M, members: list[M]) -> Glance:
        """Returns what the app shows of one member, beside their hit points and their load."""
        return Glance()
