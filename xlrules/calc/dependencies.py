"""Which formulas of a workbook read which cells, as far as their text shows."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from xlrules.calc.compiler import relative_form
from xlrules.calc.forms import FORMS
from xlrules.calc.frame import Frame
from xlrules.calc.functions import FUNCTIONS
from xlrules.calc.references import corners
from xlrules.formula import tree
from xlrules.formula.address import Area, Cell
from xlrules.formula.parser import reference_of
from xlrules.formula.tokens import Token, tokens
from xlrules.workbook.book import Book


def _may_read_more(token: Token) -> bool:
    """More than the references and names that stand in the formula."""
    if token.kind == "function" and token.text not in FORMS:
        function = FUNCTIONS.get(token.text)
        return function is None or function.looks_further or function.signature.context is Frame
    return token.kind == "table" or token == Token("sign", ":") or (token.kind != "reference" and token.tab is not None)


@lru_cache(maxsize=4096)
def _mentioned(formula: str) -> tuple[set[tree.Reference], set[str]] | None:
    """The references and names in a formula in relative form. None if it may read more."""
    found = set(tokens(formula))
    if any(map(_may_read_more, found)):
        return None
    references = {reference_of(token) for token in found if token.kind == "reference"}
    return references, {token.text.lower() for token in found if token.kind == "name"}


class Dependencies:
    def __init__(self, book: Book, formulas: Iterable[Cell]) -> None:
        self._book = book
        # The formulas whose text does not show all that they read.
        self.unknown: set[Cell] = set()
        self.users_of_name: dict[str, set[Cell]] = defaultdict(set)
        self._of_cell: dict[Cell, set[Cell]] = defaultdict(set)
        self._of_range: list[dict[Area, set[Cell]]] = [defaultdict(set) for _ in book.tabs]
        for cell in formulas:
            areas = self._areas_read(cell)
            if areas is None:
                self.unknown.add(cell)
            for area in areas or ():
                (self._of_cell[area.first] if area.size == 1 else self._of_range[area.tab][area]).add(cell)
        self._readers = lru_cache(maxsize=2**14)(self._find_readers)

    def _areas_read(self, cell: Cell) -> list[Area] | None:
        book, (own_tab, row, column) = self._book, cell
        mentioned = _mentioned(relative_form(book.formula(cell) or "", row, column))
        if mentioned is None:
            return None
        references, names = mentioned
        areas = []
        for name in names:
            if name not in book.areas or (own_tab, name) in book.names:
                return None
            self.users_of_name[name].add(cell)
            areas.append(book.areas[name])
        for reference in references:
            tab = book.tab_numbers.get(reference.tab.lower()) if reference.tab else own_tab
            if tab is None:
                return None
            areas.append(Area(tab, *corners(reference, row, column)))
        return areas

    def pointing_at(self, cell: Cell) -> set[Cell]:
        """The formulas that read this one cell, and not a range around it."""
        return self._of_cell.get(cell, set())

    def _find_readers(self, cell: Cell) -> set[Cell]:
        tab, row, column = cell
        through_ranges = [
            readers
            for (_, top, left, bottom, right), readers in self._of_range[tab].items()
            if left <= column <= right and top <= row <= bottom
        ]
        return self.pointing_at(cell).union(*through_ranges)

    def with_dependents(self, cells: set[Cell]) -> set[Cell]:
        reached = set(cells)
        while cells := set().union(*map(self._readers, cells)) - reached:
            reached |= cells
        return reached
