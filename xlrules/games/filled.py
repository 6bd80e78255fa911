"""A returned sheet, as a game's checks and party view see it."""

from typing import Any, NamedTuple, Protocol

from xlrules.formula.address import Cell
from xlrules.locale import Message
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Value
from xlrules.workbook.book import Book


class FilledSheet(Protocol):
    book: Book
    rules: Rulebook

    def value(self, cell: Cell) -> Value: ...

    def named(self, name: str) -> Any: ...

    def number(self, name: str) -> Any:
        """None if the name holds anything else."""


class Problem(NamedTuple):
    cell: Cell
    problem: Message
    remedy: Message
