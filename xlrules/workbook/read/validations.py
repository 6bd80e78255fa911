"""What a workbook's own data validation lets someone type in a cell, where that is stated plainly."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from xlrules.formula.address import Area, Cell, parse_area
from xlrules.rules.values import Value, is_blank
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import Element
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import plain_range

_TESTS: dict[str, Callable[..., bool]] = {
    "between": lambda number, least, most: least <= number <= most,
    "notBetween": lambda number, least, most: not least <= number <= most,
    "equal": operator.eq,
    "notEqual": operator.ne,
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
    "greaterThan": operator.gt,
    "greaterThanOrEqual": operator.ge,
}


class Limits(NamedTuple):
    whole: bool
    comparison: str
    figures: list[float]

    def allow(self, value: Value) -> bool:
        if isinstance(value, bool) or not isinstance(value, int | float) or (self.whole and value % 1):
            return False
        return _TESTS[self.comparison](value, *self.figures)


class Choices(NamedTuple):
    values: list[Value]


def _area(book: Book, tab: int, text: str) -> Area:
    if text.lower() in book.areas:
        return book.areas[text.lower()]
    if found := plain_range(text):
        return found[1]._replace(tab=book.tab_numbers[found[0]])
    return parse_area(tab, text)


def _text_in(rule: Element, name: str) -> str:
    return "".join(map(xml.all_text, rule.iterfind("{*}" + name))).strip()


def _read(book: Book, tab: int, rule: Element) -> Limits | Choices | None:
    kind, comparison = rule.get("type"), rule.get("operator", "between")
    first, second = (_text_in(rule, name) for name in ("formula1", "formula2"))
    if kind == "list" and first.startswith('"'):
        return Choices([choice.strip() for choice in first[1:-1].split(",")])
    if kind == "list":
        return Choices([each for row in book.grid(_area(book, tab, first)) for each in row if not is_blank(each)])
    if kind in ("whole", "decimal") and comparison in _TESTS:
        figures = (first, second) if comparison in ("between", "notBetween") else (first,)
        return Limits(kind == "whole", comparison, list(map(float, figures)))
    return None


def validation_of(book: Book, cell: Cell) -> Limits | Choices | None:
    """Finds what a cell accepts. Gives None if it has no validation, or one that only warns or needs calculating."""
    tab = cell[0]
    # Excel has a newer form, in another namespace, for a list that is on another tab.
    for rule in xml.within(book.around_cells(tab), "{*}dataValidation"):
        cells = rule.get("sqref") or _text_in(rule, "sqref")
        refuses = rule.get("showErrorMessage") in ("1", "true") and rule.get("errorStyle", "stop") == "stop"
        try:
            if refuses and any(parse_area(tab, text).holds(cell) for text in cells.split()):
                return _read(book, tab, rule)
        except (ValueError, KeyError):
            continue
    return None
