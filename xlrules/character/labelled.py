"""Reads a home-made sheet as a person would: which texts are labels, and which cell each of them is about."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.input_keys import input_names
from xlrules.character.unit_signs import unit_alone
from xlrules.formula.address import Area, Cell, area_of, parse_area
from xlrules.games.keys import LIST_KEYS, OTHER_LABELS, Key
from xlrules.rules.text import is_quantity, words_of
from xlrules.rules.values import is_blank
from xlrules.workbook.package.xml import MAIN

_LONGEST_LABEL = 40
# A long label runs on over the empty cells beside it.
_FARTHEST = 8
_DOTTED = re.compile(r"\b[^\W\d_](?:\. ?[^\W_]\b)+")
_OF_A_LIST = {*LIST_KEYS[0].words, "articulo", "cantidad", "cant", "quantity", "qty"}


def plain_label(text: str) -> str:
    """Gives the form in which labels are compared, so that "P.X." is px, "GAC0" gaco and "Hero's name" hero name."""
    text = _DOTTED.sub(lambda letters: re.sub(r"[. ]", "", letters[0]), text)
    text = re.sub(r"(?i)(?<=ac)[0ø]", "o", re.sub(r"(?i)['’´]s\b", "", text))
    return " ".join(words_of(text))


def _parts(text: str) -> list[str]:
    """Splits a label such as "Fuerza (FUE):" into what it says, without any unit."""
    parts = [plain_label(part) for part in re.split(r"[(\[/\n]|\b(?:en|in)\b", text)]
    first, *others = [part for part in parts if part] or [""]
    head, _, last = first.rpartition(" ")
    is_measured = head.startswith(("peso", "weight", "total", "carga", "load")) and unit_alone(last)
    return [head if is_measured else first, *(part for part in others if not unit_alone(part))]


class Labelled(NamedTuple):
    """A cell that a label is about."""

    cell: Cell
    label: str
    # The spelling of the input that the label has.
    spelling: str
    is_below: bool


class Labels:
    """The short texts on a workbook's visible tabs."""

    def __init__(self, character: Character, game: str) -> None:
        self._character, book = character, character.book
        self._known = {*map(plain_label, (*input_names(game), *OTHER_LABELS.split(", "))), *_OF_A_LIST} - {""}
        self._texts = {
            (number, *at): text.strip()
            for number, tab in enumerate(book.tabs)
            if number not in book.index.hidden
            for at, text in sorted(tab.values.items())
            if isinstance(text, str) and len(text) <= _LONGEST_LABEL
        }
        self._parts = {text: _parts(text) for text in set(self._texts.values())}
        self._known_places = [cell for cell, text in self._texts.items() if self._parts[text][0] in self._known]
        self._merged: dict[int, dict[Cell, Area]] = defaultdict(dict)
        for tab in {cell[0] for cell in self._known_places}:
            ranges = (each.get("ref", "") for each in book.around_cells(tab).iter(MAIN + "mergeCell"))
            self._merged[tab] = {(area := parse_area(tab, each)).first: area for each in ranges}

    def spelling_at(self, cell: Cell, key: Key) -> str | None:
        """Returns the spelling of an input that a cell has. One that says more, as "Load %" does, has none."""
        if cell not in self._texts or "%" in self._texts[cell]:
            return None
        parts, spellings = self._parts[self._texts[cell]], list(map(plain_label, key.spellings))
        if " ".join(parts) in spellings:
            return " ".join(parts)
        return min(parts, key=spellings.index) if set(parts) <= set(spellings) else None

    def places_of(self, key: Key) -> list[Cell]:
        words = {plain_label(spelling).partition(" ")[0] for spelling in key.spellings}
        texts = {text for text, parts in self._parts.items() if parts[0].partition(" ")[0] in words}
        return [cell for cell, text in self._texts.items() if text in texts and self.spelling_at(cell, key)]

    def _is_label(self, cell: Cell | None) -> bool:
        text = self._texts.get(cell) if cell else None
        return text is not None and (text.endswith(":") or self._parts[text][0] in self._known)

    def _is_words(self, cell: Cell) -> bool:
        value = self._character.value(cell)
        return isinstance(value, str) and not is_quantity(value)

    def _filled(self, cell: Cell) -> Cell | None:
        return None if is_blank(self._character.value(cell)) else cell

    def _area(self, cell: Cell) -> Area:
        return self._merged[cell[0]].get(cell) or area_of(cell)

    def _below(self, cell: Cell) -> Cell | None:
        return self._filled((cell[0], self._area(cell).bottom + 1, cell[2]))

    def _beside(self, cell: Cell) -> Cell | None:
        """Finds the next filled cell on the right. Words past a gap may be another label, after an empty box."""
        tab, row, last = cell[0], cell[1], self._area(cell).right
        found = next(filter(self._filled, ((tab, row, last + n) for n in range(1, _FARTHEST + 1))), None)
        if found is None or found[2] == last + 1 or not self._is_words(found):
            return found
        is_among_labels = any(self._is_label((tab, row + step, found[2])) for step in (-1, 1))
        return found if self._texts.get(cell, "").endswith(":") and not is_among_labels else None

    def _row_of(self, cell: Cell) -> list[Cell]:
        """Lists the run of words, with no gap and no figure, in which a label stands."""
        tab, row, _ = cell
        filled = sorted((tab, *at) for at in self._character.book.tabs[tab].values if at[0] == row)
        runs: list[list[Cell]] = []
        for each in filter(self._is_words, filter(self._filled, filled)):
            if not runs or self._area(runs[-1][-1]).right + 1 != each[2]:
                runs.append([])
            runs[-1].append(each)
        return next((run for run in runs if cell in run), [cell])

    def _is_heading(self, cell: Cell) -> bool:
        """Whether a label is in a row of headings, with values below. In a form, labels and values take turns."""
        row = self._row_of(cell)
        heads_a_value = [each for each in row if self._is_label(each) and not self._is_label(self._below(each))]
        stand_together = any(one in heads_a_value and other in heads_a_value for one, other in pairwise(row))
        heads_a_figure = any((below := self._below(each)) and not self._is_words(below) for each in heads_a_value)
        return cell in heads_a_value and len(row) > 1 and (stand_together or heads_a_figure)

    def _ends_in_a_label(self, cell: Cell) -> bool:
        """Whether a label's row ends in one that has no value, as a row of headings does before it is filled in."""
        last = self._row_of(cell)[-1]
        return self._is_label(last) and self._beside(last) is None

    def _heads_a_list(self, cell: Cell, first: Cell) -> bool:
        second = self._below(first)
        has_more = second and not self._is_label(second) and self._is_words(second) == self._is_words(first)
        headings = (plain_label(self._texts.get(each, "")) for each in self._row_of(cell))
        return bool(has_more) or not _OF_A_LIST.isdisjoint(headings)

    def _is_in_a_form(self, cell: Cell) -> bool:
        """Whether a label is written as those of a form are: with a colon, or in a column of them."""
        others = (each for each in self._known_places if each != cell and each[::2] == cell[::2])
        has_fellows = any((beside := self._beside(each)) and not self._is_label(beside) for each in others)
        return self._texts[cell].endswith(":") or has_fellows

    def _is_next_in_a_form(self, label: Cell, below: Cell) -> bool:
        """Whether the words below a label may be the form's next label, as when the box beside it is empty."""
        return self._is_words(below) and self._is_in_a_form(label) and not self._is_heading(label)

    def value_of(self, label: Cell, key: Key, fits: Callable[[Cell], bool]) -> Labelled | None:
        """Finds the cell that one of an input's labels is about, if it is plain which, and what it holds `fits`."""
        beside, below = (
            cell if cell and not self._is_label(cell) else None for cell in (self._beside(label), self._below(label))
        )
        if beside and self._is_words(beside):
            if self._is_heading(label):
                beside = None
            elif not self._is_in_a_form(label) and ((below and fits(below)) or self._ends_in_a_label(label)):
                return None
        if below and (self._heads_a_list(label, below) or self._is_next_in_a_form(label, below)):
            below = None
        cell = beside if beside and fits(beside) else below if below and fits(below) else None
        if cell is None:
            return None
        return Labelled(cell, self._texts[label], self.spelling_at(label, key) or "", is_below=cell == below)
