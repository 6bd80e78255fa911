"""The part of a game that goes beyond its rules: its sheet, its view of a party, and its own checks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xlrules.games.filled import Amendment, FilledSheet, Problem
from xlrules.games.keys import AT_THE_TABLE, Key
from xlrules.games.party import PartyView
from xlrules.games.rest import Bedtime, Waking
from xlrules.games.scenes import Scene
from xlrules.layout.form import Form, Workings
from xlrules.layout.format import Format
from xlrules.layout.help_tab import Topic
from xlrules.layout.plan import Plan
from xlrules.locale import Message, tr, verbatim


@dataclass(frozen=True)
class Play:
    # Adds the game's own tabs. The rules, the help and the workings follow them.
    lay_out: Callable[[Plan, Workings], None]
    help: list[Topic]
    party: PartyView[Any]
    # Finds entries that the sheet reads without complaint, but that do not count as meant. It has all its names.
    find_problems: Callable[[FilledSheet, Format], Iterable[Problem]] = lambda sheet, format: ()
    # Adds the results tab of a group's own sheet, which reads the inputs in `keys`.
    lay_out_results: Callable[[Plan, Workings], Form] | None = None
    keys: Sequence[Key] = ()
    # The inputs that only the screen and the loot read.
    table_keys: Sequence[Key] = AT_THE_TABLE
    # The inputs that overrule the result of the same name, and are otherwise left blank.
    overrides: Sequence[str] = ()
    # Given a sheet before an update and after it, finds the entries that the later format would count twice.
    amend: Callable[[FilledSheet, FilledSheet], Iterable[Amendment]] = lambda before, after: ()
    # The columns of its lists whose changes an update reports, as it does those of the results.
    listed_results: Sequence[str] = ()
    # The inputs that hold only until another changes, as a night's check does, each with that other.
    lapses: Mapping[str, str] = field(default_factory=dict)
    # Works out what some nights do to a character. It raises Refused if the sheet does not let it.
    rest: Callable[[FilledSheet, Bedtime], Waking] = lambda sheet, bedtime: Waking(news=[tr("wakes rested")])
    # The moments of play that the GM can work out for the party.
    scenes: Sequence[Scene] = ()

    @property
    def all_keys(self) -> list[Key]:
        return [*self.keys, *self.table_keys]

    def word_for(self, name: str) -> Message:
        """Returns what a GM calls an input. One that the GM added goes by its own key."""
        return next((key.word for key in self.all_keys if key.name == name), verbatim(name.removeprefix("pc_")))
