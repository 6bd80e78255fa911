"""Writes a calculation's results into the file as its saved values."""

import math
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.formula.address import Cell
from xlrules.rules.values import Value
from xlrules.workbook.edit import Editor


class Stored(NamedTuple):
    data: bytes
    changed_cells: int
    # Whether a cell that we could not calculate may no longer hold the right value.
    stale: bool
    # The workbook's own formulas whose saved value was replaced, although nothing of ours bears on them.
    replaced: list[Cell]


def same(saved: Value, calculated: Value) -> bool:
    """Numbers to 15 digits, which is all that some programs save."""
    if type(saved) is not type(calculated):
        return False
    return saved == calculated or (
        isinstance(saved, float) and isinstance(calculated, float) and math.isclose(saved, calculated, rel_tol=1e-14)
    )


def _differing(character: Character) -> dict[Cell, Value]:
    calculation = character.calculation
    cells: dict[Cell, Value] = {}
    for number, (tab, calculated) in enumerate(zip(character.book.tabs, calculation.values.tabs, strict=True)):
        saved = tab.values.get
        cells |= {
            (number, *at): value
            for at, value in calculated.items()
            if ((old := saved(at)) != value or type(old) is not type(value)) and not same(old, value)
        }
    # Programs save a blank result as 0 or as an empty text, which alone is no reason to rewrite a file.
    only_blanks = all(cell in calculation.blanks and character.book.value(cell) in ("", 0) for cell in cells)
    return {} if only_blanks else cells


def store(character: Character, edited: bool = False) -> Stored:
    """`edited` says that this run has changed the file's inputs or rules."""
    book, calculation, editor = character.book, character.calculation, Editor(character.book)
    changed = _differing(character)
    editor.store_all(changed)
    # A changed result shows that inputs changed since the last calculation, but not which ones.
    unknown = calculation.doubts.keys() - calculation.kept
    stale = bool(unknown) and (edited or bool(changed) or any(book.value(cell) is None for cell in unknown))
    overwritten = [cell for cell in set(changed) - character.our_formulas if book.value(cell) is not None]
    replaced = [] if edited else sorted(character.owing_nothing_to_us(overwritten))
    # So that a spreadsheet program has the last word on the workbook's own formulas.
    if stale or replaced:
        editor.calculate_on_open()
    return Stored(editor.to_bytes(), len(changed), stale, replaced)
