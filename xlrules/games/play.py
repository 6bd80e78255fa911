"""The part of a game that goes beyond its rules: its sheet, its view of a party, and its own checks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from xlrules.games.filled import FilledSheet, Problem
from xlrules.games.party import PartyView
from xlrules.layout.form import Workings
from xlrules.layout.format import Format
from xlrules.layout.help_tab import Topic
from xlrules.layout.plan import Plan


@dataclass(frozen=True)
class Play:
    # Adds the game's own tabs. The rules, the help and the workings follow them.
    lay_out: Callable[[Plan, Workings], None]
    help: list[Topic]
    party: PartyView[Any]
    # Finds entries that the sheet reads without complaint, but that do not count as meant. It has all its names.
    find_problems: Callable[[FilledSheet, Format], Iterable[Problem]] = lambda sheet, format: ()
