"""A1 addresses, and the references inside a formula."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

Position = tuple[int, int]  # row and column, from 1
Cell = tuple[int, int, int]  # tab (from 0), row, column

# Groups are atomic, (?>...), and never possessive: Python before 3.11.5 matches a possessive group wrongly.
STRING = r'"(?>(?:[^"]|"")*)"'
QUOTED = r"'(?>(?:[^']|'')*)'"
BRACKETS = r"\[(?>(?:'.|[^\[\]']|\[(?>(?:'.|[^\[\]'])*)\])*)\]"
# Around a reference in relative form. XML cannot hold these characters, so no formula does.
START, END = "\x01", "\x02"

_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[0-9]{1,7}"
_AREA = rf"(?:{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[])"
_NO_AREA = rf"[^\w$.\\\"'\[]++|{STRING}|{QUOTED}|{BRACKETS}|(?!{_AREA})(?:[\w.\\]++|.)"
_UP_TO_AREA = re.compile(rf"((?>(?:{_NO_AREA})*))({_AREA})?")
_CORNER = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)([0-9]+))?")
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")


class Area(NamedTuple):
    tab: int
    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top + 1, self.right - self.left + 1

    @property
    def size(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    @property
    def first(self) -> Cell:
        return self.tab, self.top, self.left

    def holds(self, cell: Cell) -> bool:
        return cell[0] == self.tab and self.top <= cell[1] <= self.bottom and self.left <= cell[2] <= self.right

    def cells(self) -> Iterator[Cell]:
        for row in range(self.top, self.bottom + 1):
            for column in range(self.left, self.right + 1):
                yield self.tab, row, column

    def a1(self, lock: str = "") -> str:
        first = f"{lock}{letters(self.left)}{lock}{self.top}"
        return first if self.size == 1 else f"{first}:{lock}{letters(self.right)}{lock}{self.bottom}"


def area_of(cell: Cell) -> Area:
    return Area(*cell, *cell[1:])


@lru_cache(maxsize=LAST_COLUMN)
def letters(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (letters(rest) if rest else "") + chr(65 + last)


@lru_cache(maxsize=LAST_COLUMN)
def _column(text: str) -> int:
    return sum((ord(char) - 64) * 26**power for power, char in enumerate(reversed(text)))


@lru_cache(maxsize=2**15)
def position(address: str) -> Position:
    match = _ADDRESS.fullmatch(address.upper())
    if not match or not 0 < int(match[2]) <= LAST_ROW or _column(match[1]) > LAST_COLUMN:
        raise ValueError(f"{address!r} is not a cell")
    return int(match[2]), _column(match[1])


def parse_area(tab: int, text: str) -> Area:
    corners = [position(corner) for corner in text.split(":")]
    rows, columns = zip(*corners, strict=True)
    return Area(tab, min(rows), min(columns), max(rows), max(columns))


def quote_tab(title: str) -> str:
    return "'" + title.replace("'", "''") + "'"


def named_range(title: str, area: Area) -> str:
    """As a defined name holds it."""
    return f"{quote_tab(title)}!{area.a1('$')}"


def unquote_tab(text: str) -> str:
    return text[1:-1].replace("''", "'") if text.startswith("'") else text


class Axis(NamedTuple):
    """A row or column in a reference. In relative form, one that `$` does not lock is an offset."""

    number: int  # as written, 0 if the reference spans them all
    locked: bool


@lru_cache(maxsize=2**14)
def _corners(area: str) -> tuple[tuple[Axis, Axis], ...]:
    """The row and column of each corner. A name that only looks like a cell, such as ZZZ1, has none."""
    corners = []
    for corner in area.upper().split(":"):
        column_lock, column, row_lock, row = _CORNER.findall(corner)[0]
        if _column(column) > LAST_COLUMN or not 0 < int(row or 1) <= LAST_ROW:
            return ()
        corners.append((Axis(int(row or 0), bool(row_lock)), Axis(_column(column), bool(column_lock))))
    return tuple(corners)


@lru_cache(maxsize=256)
def _split(formula: str) -> list[tuple[str, str]]:
    """Each stretch of text, and the reference that follows it, if any."""
    return _UP_TO_AREA.findall(formula)


def _rewrite(formula: str, render: Callable[[tuple[tuple[Axis, Axis], ...]], str]) -> str:
    pieces: list[str] = []
    for text, area in _split(formula):
        corners = _corners(area) if area else ()
        pieces += (text, render(corners) if corners else area)
    return "".join(pieces)


def shifted(formula: str, rows: int, columns: int) -> str:
    """The formula as it reads once copied that far."""

    def spelled(axis: Axis, by: int, last: int, spell: Callable[[int], str]) -> str:
        if not axis.number:
            return ""
        return "$" + spell(axis.number) if axis.locked else spell((axis.number + by - 1) % last + 1)

    def render(corners: tuple[tuple[Axis, Axis], ...]) -> str:
        return ":".join(spelled(c, columns, LAST_COLUMN, letters) + spelled(r, rows, LAST_ROW, str) for r, c in corners)

    return _rewrite(formula, render)


def relative(formula: str, row: int, column: int) -> str:
    """A form that is the same for every copy of a formula, so that one analysis serves them all.

    Each corner is `row,column`, where `$5` is locked and `-2` is an offset.
    """

    def spelled(axis: Axis, own: int, edge: int) -> str:
        return f"${axis.number or edge}" if axis.locked or not axis.number else str(axis.number - own)

    def render(corners: tuple[tuple[Axis, Axis], ...]) -> str:
        (top, left), (bottom, right) = corners[0], corners[-1]
        text = f"{spelled(top, row, 1)},{spelled(left, column, 1)}"
        if len(corners) > 1:
            text += f",{spelled(bottom, row, LAST_ROW)},{spelled(right, column, LAST_COLUMN)}"
        return START + text + END

    return _rewrite(formula, render)
