"""A table of the GM's screen, which has a row for each character, and how much room it takes.

A file cannot ask for a row as high as its merged cells need, so texts are measured here. Widths are in the letters
by which a spreadsheet measures its columns, and heights in points.
"""

import textwrap
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import Any, NamedTuple

from xlrules.locale import FieldValue, Message, spelled
from xlrules.rules.values import repaired_text

# The width of an average letter, and the height of a line, for each point of its size.
_LETTER, _LINE = 0.085, 1.25
_MARGINS, _HEADER_PADDING = 2, 6
# A longer figure is shrunk to fit.
_WIDEST = 20
_BETWEEN_ENTRIES = "  ·  "
# A figure with a sign is a text, so it is spelt here as the last word of its style would show it.
_SPELLINGS = {"feet": "{figure}'", "signed": "{figure:+}", "percent": "{figure:.0%}"}


def _size(style: str) -> float:
    from xlrules.layout.styles import STYLES  # loads openpyxl

    size: float = STYLES[style]["font"].sz
    return size


def _width_of(text: str, style: str) -> int:
    return ceil(len(text) * _size(style) * _LETTER) + _MARGINS


def wrapped(text: str, style: str, width: float) -> list[str]:
    """Parts a text into the lines that a cell of this width holds."""
    letters = max(1, int((width - _MARGINS) / (_size(style) * _LETTER)))
    return [part for line in text.split("\n") for part in textwrap.wrap(line, letters) or [""]]


def height_of(text: str, style: str, width: float) -> float:
    return len(wrapped(text, style, width)) * _size(style) * _LINE


class Figure(NamedTuple):
    """One cell of a character's row, with a number or a few words."""

    value: Any
    style: str = "cell"
    sign: str = ""
    # What stands in the place of no value.
    blank: str = "–"

    @property
    def is_empty(self) -> bool:
        return self.value in (None, "")

    def text(self, lang: str) -> str:
        if self.is_empty:
            return self.blank
        kind = self.style.rpartition("_")[2]
        spelling = "{figure}" if kind == "signed" and self.value == 0 else _SPELLINGS.get(kind, "{figure}")
        return repaired_text(Message(spelling, {"figure": self.value}).text(lang)) + self.sign

    def texts(self, lang: str) -> list[str]:
        return [self.text(lang)]

    def content(self, lang: str, width: int) -> str | float:
        return self.value if isinstance(self.value, int | float) and not self.sign else self.text(lang)

    def width(self, lang: str) -> int:
        return min(_WIDEST, _width_of(self.text(lang), self.style))

    def height(self, lang: str, width: int) -> float:
        return _size(self.style) * _LINE


class Listing(NamedTuple):
    """One cell of a character's row, with several entries. An entry is parted only if no line can hold it."""

    entries: Sequence[FieldValue]
    # The most width that it asks for. It may be given more.
    room: int
    sign: str = ""
    blank: str = "–"
    style: str = "screen_list"

    @property
    def is_empty(self) -> bool:
        return not self.entries

    def texts(self, lang: str) -> list[str]:
        return [repaired_text(spelled(entry, lang)) for entry in self.entries] or [self.blank]

    def content(self, lang: str, width: int) -> str:
        first, *others = self.texts(lang)
        lines = [first]
        for text in others:
            if _width_of(longer := lines[-1] + _BETWEEN_ENTRIES + text, self.style) <= width:
                lines[-1] = longer
            else:
                lines.append(text)
        return "\n".join(lines)

    def width(self, lang: str) -> int:
        return min(self.room, _width_of(_BETWEEN_ENTRIES.join(self.texts(lang)), self.style))

    def height(self, lang: str, width: int) -> float:
        return height_of(self.content(lang, width), self.style, width)


class ScreenColumn(NamedTuple):
    header: Message
    cells: Sequence[Figure | Listing]
    header_style: str = "header"
    # Its part of the width that is left once every column has what it asks for.
    share: int = 1

    def least_width(self, lang: str) -> int:
        """Returns the width that its cells ask for, or else that which has its header on two lines."""
        words = self.header.text(lang).split()
        halves = (max(" ".join(words[:at]), " ".join(words[at:]), key=len) for at in range(len(words)))
        return max(_width_of(min(halves, key=len), self.header_style), *(cell.width(lang) for cell in self.cells))

    def header_lines(self, lang: str, width: int) -> str:
        """Parts the header here, since a spreadsheet would let it touch its neighbours first."""
        return "\n".join(wrapped(self.header.text(lang), self.header_style, width))


class ScreenTable(NamedTuple):
    heading: Message
    # The first has the names.
    columns: Sequence[ScreenColumn]
    # The space that a row has above and below its texts, together.
    padding: float

    def without_empty_columns(self) -> "ScreenTable":
        return self._replace(columns=[each for each in self.columns if not all(cell.is_empty for cell in each.cells)])

    @property
    def rows(self) -> list[tuple[Figure | Listing, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))

    @property
    def signs(self) -> str:
        return "".join(cell.sign for row in self.rows for cell in row if not cell.is_empty)

    def least_width(self, lang: str) -> int:
        return sum(column.least_width(lang) for column in self.columns)

    def widths(self, lang: str, total: int) -> list[int]:
        """Shares a width among the columns."""
        shares = [column.share for column in self.columns]
        least = [column.least_width(lang) for column in self.columns]
        given = [(total - sum(least)) * so_far // sum(shares) for so_far in accumulate([0, *shares])]
        return [width + after - before for width, (before, after) in zip(least, pairwise(given), strict=True)]

    def heights(self, lang: str, total: int) -> list[float]:
        """Returns the height of the headers' row, and then of each character's."""
        widths = self.widths(lang, total)
        headers = (
            height_of(each.header.text(lang), each.header_style, width)
            for each, width in zip(self.columns, widths, strict=True)
        )
        rows = (max(cell.height(lang, width) for cell, width in zip(row, widths, strict=True)) for row in self.rows)
        return [max(headers) + _HEADER_PADDING, *(height + self.padding for height in rows)]
