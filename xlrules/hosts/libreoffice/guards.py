"""Rewrites a formula so that an empty cell reaches our functions as a blank, where Calc would hand over a 0.

Calc tells a function neither which cell calls it nor where an argument came from, so only the formula can tell. This
reads formulas as Calc's API spells them, in English and with semicolons, but needs nothing of LibreOffice.

Nothing simpler works: the argument types that keep a blank refuse a skipped argument, and `A1:A1` is saved to .xlsx as
`A1`. `blanks.py` writes the guards into a document, and `formula/meaning.py` sees through them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from xlrules.hosts.libreoffice import SERVICE
from xlrules.hosts.libreoffice.calls import MISTAKEN, Place

# T(0) is an empty text. Nobody writes it so, which lets `formula.meaning` tell a guard from a change to the formula.
_GUARD = "IF(ISBLANK({0});T(0);{0})"
_STRING = r'"(?:[^"]|"")*"'
_ARRAY = rf"\{{(?:{_STRING}|[^}}])*\}}"
# What follows the name of a table, such as [[#This Row];[Armour]].
_COLUMNS = r"\[(?:'.|[^][']|\[(?:'.|[^]['])*\])*\]"
# A reference, a name or a part of a table, each perhaps with its tab.
_WORD = rf"(?:'(?:[^']|'')*'|[\w.$#:\\?]|{_COLUMNS})+"
_TOKEN = re.compile(rf"{_STRING}|{_ARRAY}|(?P<call>(?:[\w.]+\s*)?\()|{_WORD}|.", re.DOTALL)
_NUMBER = re.compile(r"[\d.]+(?:E\d+)?")
# The API spells RANDBETWEEN as a long name that ends in getRandbetween.
_DICE = re.compile(r"RAND[\w.]*\(", re.IGNORECASE)
# The arguments that each of these functions may hand on as they are. Brackets are a function with no name.
_CHOICES = {
    "": slice(None),
    "IF": slice(1, None),
    "IFS": slice(1, None, 2),
    "CHOOSE": slice(1, None),
    "SWITCH": slice(2, None),
    "IFERROR": slice(None),
    "IFNA": slice(None),
    "LET": slice(-1, None),
}
# The arguments of which each of these functions hands on one cell.
_LOOKUPS = {
    "INDEX": slice(0, 1),
    "VLOOKUP": slice(1, 2),
    "HLOOKUP": slice(1, 2),
    "LOOKUP": slice(1, None),
    "XLOOKUP": slice(2, 4),
}
# These may hand on any cell at all.
_POINTERS = {"INDIRECT", "OFFSET"}


class Surroundings(Protocol):
    """What the words of a formula stand for, in the place where it is."""

    def defined(self, word: str) -> "tuple[str, Surroundings] | None":
        """Gives the formula of a defined name with its own surroundings, or None for any other word."""

    def may_be_empty(self, word: str, in_range: bool) -> bool:
        """Tells whether a word may stand for an empty cell, or with `in_range` for a range that has one."""


@dataclass
class _Part:
    """A formula, or one argument in it, as a run of calls and of the text between them."""

    pieces: "list[str | _Call]" = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(map(str, self.pieces))

    @property
    def alone(self) -> "str | _Call | None":
        """The one thing that it consists of, if so. A plus sign before that changes nothing."""
        found = [piece for piece in self.pieces if isinstance(piece, _Call) or piece.strip() not in ("", "+")]
        return found[0] if len(found) == 1 else None


@dataclass
class _Call:
    opening: str
    arguments: list[_Part]

    def __str__(self) -> str:
        return f"{self.opening}{';'.join(map(str, self.arguments))})"

    @property
    def name(self) -> str:
        return self.opening[:-1].strip().upper().removeprefix(f"{SERVICE.upper()}.")


def _parse(formula: str) -> _Part:
    whole = part = _Part()
    open_calls: list[tuple[_Call, _Part]] = []
    for token in _TOKEN.finditer(formula):
        if token["call"]:
            part.pieces.append(call := _Call(token[0], [_Part()]))
            open_calls.append((call, part))
            part = call.arguments[0]
        elif token[0] == ";" and open_calls:
            open_calls[-1][0].arguments.append(part := _Part())
        elif token[0] == ")" and open_calls:
            part = open_calls.pop()[1]
        else:
            part.pieces.append(token[0])
    return whole


def _calls(part: _Part) -> Iterator[_Call]:
    """Yields every call, the inner ones first."""
    for piece in part.pieces:
        if isinstance(piece, _Call):
            for argument in piece.arguments:
                yield from _calls(argument)
            yield piece


def _is_guard(call: _Call) -> bool:
    """Tells whether a call is our guard, or the one that people write for themselves."""
    if call.name != "IF" or len(call.arguments) != 3:
        return False
    test, _, value = ("".join(str(argument).split()) for argument in call.arguments)
    return test in (f"ISBLANK({value})", f'{value}=""')


def _may_be_blank(part: _Part, around: Surroundings, in_range: bool = False) -> bool:
    piece = part.alone
    if isinstance(piece, _Call):
        chosen = piece.arguments[1:2] if _is_guard(piece) else piece.arguments[_CHOICES.get(piece.name, slice(0))]
        searched = piece.arguments[_LOOKUPS.get(piece.name, slice(0))]
        return (
            piece.name in _POINTERS
            or any(_may_be_blank(each, around, in_range) for each in chosen)
            or any(_may_be_blank(each, around, in_range=True) for each in searched)
        )
    if piece is None or _NUMBER.fullmatch(piece) or not re.fullmatch(_WORD, piece):
        return False
    if definition := around.defined(piece):
        return _may_be_blank(_parse(definition[0]), definition[1], in_range)
    return around.may_be_empty(piece, in_range)


def _rolls_dice(part: _Part, around: Surroundings) -> bool:
    definitions = filter(None, map(around.defined, re.findall(_WORD, str(part))))
    return bool(_DICE.search(str(part))) or any(_rolls_dice(_parse(text), its) for text, its in definitions)


class Need(NamedTuple):
    """An argument that may be blank now, and would be mistaken for 0."""

    # Which call of the formula it belongs to.
    call: int
    place: Place
    # A guard calculates its argument twice, so with dice it would look at one roll and hand on another.
    can_be_met: bool


def needs(formula: str, around: Surroundings) -> list[Need]:
    return [
        Need(number, (call.name, at), not _rolls_dice(argument, around))
        for number, call in enumerate(_calls(_parse(formula)))
        for at, argument in enumerate(call.arguments)
        if (call.name, at) in MISTAKEN and _may_be_blank(argument, around)
    ]


def guarded(formula: str, met: Iterable[Need]) -> str:
    """Puts a guard around each of these arguments."""
    whole = _parse(formula)
    calls = list(_calls(whole))
    for number, (_, at), _ in met:
        argument = calls[number].arguments[at]
        argument.pieces = [_GUARD.format(str(argument).strip())]
    return str(whole)
