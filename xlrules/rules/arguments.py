"""The one layer that reads arguments, so that rules see only clean values.

A clean value is itself a valid argument. That lets every edition of a sheet feed the rules from the
same helper cells.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Number as AnyNumber
from typing import Any, Literal

from xlrules.locale import Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.goods import Line, Stock
from xlrules.rules.naming import recognise
from xlrules.rules.rulebook import Rulebook, Table
from xlrules.rules.text import is_dash, looks_like_number, parse_number, with_nearest
from xlrules.rules.values import NA, NUM, VALUE, CellError, PassedOn, RuleError, as_text, is_blank, show, tidy
from xlrules.rules.words import Answer, Nothing, Word

REQUIRED: Any = object()
# Far above anything at a table, and low enough that every result stays exact in 15 digits.
LARGEST = 10**9


@dataclass(frozen=True, eq=False)
class Kind:
    # For an argument of a function. A sheet's boxes need none.
    help: Message | None = field(default=None, kw_only=True)
    # What a blank means where the parameter has no default.
    blank: object = field(default=REQUIRED, kw_only=True)

    def read(self, rules: Rulebook, value: object, blank: object = REQUIRED) -> Any:
        cells = list(_flattened(value))
        if len(cells) > 1:
            return self.combine(rules, cells)
        cell = cells[0] if cells else None
        if isinstance(cell, CellError):
            raise PassedOn(cell.code, tr("it is the error {error}", error=show(cell)))
        if not is_blank(cell):
            return self.clean(rules, cell)
        if blank is REQUIRED and self.blank is REQUIRED:
            raise RuleError(VALUE, tr("it is blank, and needs a value"))
        return self.blank if blank is REQUIRED else blank

    def combine(self, rules: Rulebook, cells: list[object]) -> object:
        raise RuleError(VALUE, tr("it is a range of {count} cells: give one value", count=len(cells)))

    def clean(self, rules: Rulebook, value: object) -> object:
        raise NotImplementedError


def _flattened(value: object) -> Iterator[object]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        for item in value:
            yield from _flattened(item)
    else:
        yield value


@dataclass(frozen=True, eq=False)
class Number(Kind):
    least: float = 0
    whole: bool = True
    above_zero: bool = False
    units: Mapping[str, float] = field(default_factory=dict)
    # A table whose column of scores must hold the number.
    table: str = ""

    @property
    def column(self) -> str:
        return f"col_{self.table}_score"

    def clean(self, rules: Rulebook, value: Any) -> float:
        if isinstance(value, str):
            number = parse_number(value, self.units)
        elif isinstance(value, AnyNumber) and not isinstance(value, bool | complex):
            plain: Any = value
            number = float(plain) if abs(plain) <= LARGEST else math.inf
        else:
            raise RuleError(VALUE, tr("{value} is not a number", value=show(value)))
        if abs(number) > LARGEST:
            raise RuleError(NUM, tr("{value} is out of range: the most is {most}", value=show(value), most=LARGEST))
        if self.above_zero and number <= 0:
            raise RuleError(NUM, tr("{value} is out of range: give more than 0", value=show(value)))
        if number < self.least:
            raise RuleError(
                NUM, tr("{value} is out of range: give {least} or more", value=show(value), least=self.least)
            )
        if self.whole and number % 1:
            raise RuleError(NUM, tr("{value} is a fraction: give a whole number", value=show(value)))
        if self.table and number not in (scores := list(rules.tables[self.table].score)):
            reason = tr(
                '{value} is not in the table "{table}", which covers {least} to {most}',
                value=show(value),
                table=rules.tables[self.table].spec.title,
                least=min(scores, default=0),
                most=max(scores, default=0),
            )
            raise RuleError(NUM, reason)
        return tidy(number)


@dataclass(frozen=True, eq=False)
class Total(Number):
    """A number, or a range of them to add up."""

    def combine(self, rules: Rulebook, cells: list[object]) -> float:
        return tidy(math.fsum(self.read(rules, cell) for cell in cells))


@dataclass(frozen=True, eq=False)
class YesNo(Kind):
    def clean(self, rules: Rulebook, value: object) -> bool:
        answer = Answer.find(as_text(value))
        if answer is None:
            raise RuleError(VALUE, tr("{value} is neither yes nor no: give TRUE, FALSE, sí or no", value=show(value)))
        return answer is Answer.YES


@dataclass(frozen=True, eq=False)
class Choice(Kind):
    vocabulary: type[Word]

    def clean(self, rules: Rulebook, value: object) -> Word:
        choices = list(self.vocabulary)
        if not isinstance(value, str) or looks_like_number(value):
            raise RuleError(
                VALUE, tr("{value} is not a name: give one of {choices}", value=show(value), choices=choices)
            )
        if (word := self.vocabulary.find(value)) is None:
            unknown = tr("{value} is unknown", value=show(value))
            nearest = with_nearest(unknown, value, (text for word in choices for text in word.translations))
            raise RuleError(NA, nearest or tr("{problem}: give one of {choices}", problem=unknown, choices=choices))
        return word


def _not_a_name(value: object, table: Table) -> RuleError:
    problem = tr('{value} is not a name: give one from the table "{table}"', value=show(value), table=table.spec.title)
    return RuleError(VALUE, problem)


def _unlisted(value: str, table: Table) -> RuleError:
    unknown = tr('{value} is not in the table "{table}"', value=show(value), table=table.spec.title)
    nearest = with_nearest(unknown, value, table.spellings)
    return RuleError(NA, nearest or tr("{problem}: pick a name from that table, or add it there", problem=unknown))


@dataclass(frozen=True, eq=False)
class Name(Kind):
    """A row of a catalogue, cleaned to the name in its first column. Where blank is none, so are 'ninguna' and '-'."""

    table: str
    # Set where a number may be given instead of a name.
    number: Number | None = None
    # Set for a box that may hold any other text too, which then counts as a blank.
    is_free: bool = False

    @property
    def column(self) -> str:
        return f"col_{self.table}_name"

    def clean(self, rules: Rulebook, value: object) -> float | str | None:
        table = rules.tables[self.table]
        if not isinstance(value, str) or looks_like_number(value):
            if self.number:
                return self.number.clean(rules, value)
            raise _not_a_name(value, table)
        if self.blank is None and (Nothing.find(value) or is_dash(value)):
            return None
        if (found := recognise(rules, self.table, value)) is None:
            raise _unlisted(value, table)
        return table.name[found.row]


@dataclass(frozen=True, eq=False)
class Goods(Kind):
    """A line of an inventory, cleaned to what all of it weighs or costs."""

    stock: Stock
    figure: Literal["weight", "price"]

    def clean(self, rules: Rulebook, value: object) -> float:
        first = rules.tables[self.stock.catalogues[0]]
        if not isinstance(value, str) or looks_like_number(value):
            raise _not_a_name(value, first)
        line = Line(rules, self.stock, value)
        if (each := line.weight if self.figure == "weight" else line.price) is not None:
            return tidy(rounded(line.count * each, 4))
        if line.name is None:
            raise _unlisted(value, first)
        missing = tr("the catalogue does not have that figure for it")
        raise RuleError(
            NA, tr("{value}: {problem}", value=show(value), problem=line.doubt.remedy if line.doubt else missing)
        )
