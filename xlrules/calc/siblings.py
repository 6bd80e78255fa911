"""Lets a workbook take the values of an earlier one, in the cells where nothing that they read differs.

The sheets of a campaign are copies of one template, so most of their formulas work on the very same values. What is
taken is what we calculated, never what either file had saved.
"""

from collections.abc import Iterator
from functools import cached_property

from xlrules.calc.dependencies import Dependencies
from xlrules.calc.run import Calculation
from xlrules.formula.address import Cell, Position
from xlrules.rules.values import Value
from xlrules.workbook.book import Book, Tab

# Tracing a workbook's dependencies does not pay for one party's sheets.
SIBLINGS_BEFORE_TRACING = 8
_MOST_FAMILIES = 8
_LARGEST_TAB = 20_000


def _differences(one: Tab, other: Tab) -> set[Position]:
    ours, theirs = one.cells, other.cells
    if ours is theirs and one.values == other.values:
        return set()
    typed = {at for at, _ in one.values.items() ^ other.values.items()} | (ours.booleans ^ theirs.booleans)
    formulas = (
        set() if ours.formulas == theirs.formulas else {at for at, _ in ours.formulas.items() ^ theirs.formulas.items()}
    )
    return typed.difference(ours.formulas) | formulas | (ours.opaque ^ theirs.opaque)


def _in_blocks(book: Book) -> Iterator[Cell]:
    for number, tab in enumerate(book.tabs):
        for block in tab.cells.blocks.values():
            yield from block.area._replace(tab=number).cells()


class _Family:
    """Workbooks with the same tabs, and the calculation of the first."""

    def __init__(self, book: Book, calculation: Calculation) -> None:
        self.book, self.calculation, self.size = book, calculation, 1

    @cached_property
    def _dependencies(self) -> Dependencies:
        return Dependencies(self.book, self.calculation.values)

    @cached_property
    def _reusable(self) -> dict[Cell, Value]:
        """The values that follow from the first workbook's cells alone, and of which there is nothing more to say."""
        done, traced = self.calculation, self._dependencies
        special = {*done.doubts, *done.blanks, *done.regional, *done.overrun, *_in_blocks(self.book), *traced.unknown}
        excluded = traced.with_dependents(special)
        return {cell: value for cell, value in done.values.items() if cell not in excluded}

    def values_for(self, book: Book) -> dict[Cell, Value]:
        changed = set(_in_blocks(book))
        for number, pair in enumerate(zip(self.book.tabs, book.tabs, strict=True)):
            changed.update((number, row, column) for row, column in _differences(*pair))
        if book.names is not self.book.names:
            for (_, name), _ in book.names.items() ^ self.book.names.items():
                changed.update(self._dependencies.users_of_name.get(name, ()))
        values = self._reusable.copy()
        for cell in self._dependencies.with_dependents(changed):
            values.pop(cell, None)
        return values


class Siblings:
    def __init__(self) -> None:
        self._families: dict[tuple[object, ...], _Family] = {}

    def known_values(self, book: Book) -> dict[Cell, Value]:
        family = self._families.get(_likeness(book))
        return family.values_for(book) if family and family.size >= SIBLINGS_BEFORE_TRACING else {}

    def add(self, book: Book, calculation: Calculation) -> None:
        if family := self._families.get(_likeness(book)):
            family.size += 1
        # In a file from Google Sheets, a result also depends on the value that was saved.
        elif not book.from_google and all(_is_small(tab) for tab in book.tabs):
            if len(self._families) == _MOST_FAMILIES:
                del self._families[min(self._families, key=lambda key: self._families[key].size)]
            self._families[_likeness(book)] = _Family(book, calculation)


def _is_small(tab: Tab) -> bool:
    return len(tab.values) + len(tab.cells.formulas) <= _LARGEST_TAB


def _likeness(book: Book) -> tuple[object, ...]:
    return book.from_1904, book.from_google, *book.tab_numbers
