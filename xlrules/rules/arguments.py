"""The one layer that reads arguments, so that rules see only clean values.

A clean value is itself a valid argument. That lets every edition of a sheet feed the rules from the
same helper cells.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Number as AnyNumber
from typing import Any

from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import looks_like_number, parse_number, suggest
from xlrules.rules.values import NA, NUM, VALUE, CellError, PassedOn, RuleError, is_blank, show, tidy
from xlrules.rules.words import Answer, Load, Word

REQUIRED: Any = object()
# Far above anything at a table, and low enough that every result stays exact in 15 digits.
LARGEST = 10**9


@dataclass(frozen=True, eq=False)
class Kind:
    help: str
    # What a blank means where the parameter has no default.
    blank: object = field(default=REQUIRED, kw_only=True)

    def read(self, rules: Rulebook, value: object, blank: object = REQUIRED) -> Any:
        cells = list(flatten(value))
        if len(cells) > 1:
            return self.combine(rules, cells)
        cell = cells[0] if cells else None
        if isinstance(cell, CellError):
            raise PassedOn(cell.code, f"it is the error {cell}")
        if not is_blank(cell):
            return self.clean(rules, cell)
        if blank is REQUIRED and self.blank is REQUIRED:
            raise RuleError(VALUE, "it is blank, and needs a value")
        return self.blank if blank is REQUIRED else blank

    def combine(self, rules: Rulebook, cells: list[object]) -> object:
        raise RuleError(VALUE, f"it is a range of {len(cells)} cells: give one value")

    def clean(self, rules: Rulebook, value: object) -> object:
        raise NotImplementedError


def flatten(value: object) -> Iterator[object]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        for item in value:
            yield from flatten(item)
    else:
        yield value


@dataclass(frozen=True, eq=False)
class Number(Kind):
    least: float = 0
    whole: bool = True
    above_zero: bool = False
    units: Mapping[str, float] = field(default_factory=dict)
    # A table whose first column must hold the number.
    table: str = ""

    def clean(self, rules: Rulebook, value: Any) -> float:
        if isinstance(value, str):
            number = parse_number(value, self.units)
        elif isinstance(value, AnyNumber) and not isinstance(value, bool | complex):
            plain: Any = value
            number = float(plain) if abs(plain) <= LARGEST else math.inf
        else:
            raise RuleError(VALUE, f"{show(value)} is not a number")
        if abs(number) > LARGEST:
            raise RuleError(NUM, f"{show(value)} is out of range: the most is {LARGEST}")
        if number < self.least or (self.above_zero and number == 0):
            wanted = "more than 0" if self.above_zero else f"{show(self.least)} or more"
            raise RuleError(NUM, f"{show(value)} is out of range: give {wanted}")
        if self.whole and number % 1:
            raise RuleError(NUM, f"{show(value)} is a fraction: give a whole number")
        if self.table and number not in (scores := list(rules.tables[self.table].score)):
            span = f"{min(scores, default=0)} to {max(scores, default=0)}"
            raise RuleError(NUM, f"{show(value)} is not in table_{self.table}, which covers {span}")
        return tidy(number)


@dataclass(frozen=True, eq=False)
class Total(Number):
    """A number, or a range of them to add up."""

    def combine(self, rules: Rulebook, cells: list[object]) -> float:
        return tidy(math.fsum(self.read(rules, cell) for cell in cells))


@dataclass(frozen=True, eq=False)
class YesNo(Kind):
    def clean(self, rules: Rulebook, value: object) -> bool:
        answer = Answer.find(value if isinstance(value, str) else show(value))
        if answer is None:
            raise RuleError(VALUE, f"{show(value)} is neither yes nor no: give TRUE, FALSE, sí or no")
        return answer is Answer.YES


def _text(value: object, wanted: str) -> str:
    if not isinstance(value, str) or looks_like_number(value):
        raise RuleError(VALUE, f"{show(value)} is not a name: give {wanted}")
    return value


@dataclass(frozen=True, eq=False)
class Choice(Kind):
    vocabulary: type[Word]

    def clean(self, rules: Rulebook, value: object) -> Word:
        choices = "one of " + ", ".join(self.vocabulary.texts(rules.lang))
        typed = _text(value, choices)
        if (word := self.vocabulary.find(typed)) is None:
            names = (text for word in self.vocabulary for text in word.spellings[:2])
            advice = suggest(typed, names) or f": give {choices}"
            raise RuleError(NA, f"{show(value)} is unknown{advice}")
        return word


@dataclass(frozen=True, eq=False)
class Name(Kind):
    """A row of a catalogue, cleaned to the name in its first column. Where blank is none, so is 'ninguna'."""

    table: str
    # Set where a number may be given instead of a name.
    number: Number | None = None

    def clean(self, rules: Rulebook, value: object) -> float | str | None:
        if self.number and (not isinstance(value, str) or looks_like_number(value)):
            return self.number.clean(rules, value)
        typed, table = _text(value, f"one from table_{self.table}"), rules.tables[self.table]
        if self.blank is None and Load.find(typed) is Load.NONE:
            return None
        if (row := table.find(typed)) is None:
            advice = suggest(typed, table.spellings) or ": pick a name from that table, or add it there"
            raise RuleError(NA, f"{show(value)} is not in {table.spec.name}{advice}")
        return table.name[row]
