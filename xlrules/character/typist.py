"""Types into a character's boxes and lists on the GM's behalf, and keeps an account of it."""

import contextlib
from collections.abc import Iterator, Mapping

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.free_rows import no_free_row
from xlrules.character.inputs import Box, Inputs, refusal_at
from xlrules.character.typed_values import ANY_NUMBER, free_text, kind_of, value_for, warning_for, without_separators
from xlrules.character.workings import counted_as, is_worked_out, result_for
from xlrules.formula.address import Cell
from xlrules.locale import Message, tr
from xlrules.rules.arguments import Number
from xlrules.rules.digits import rounded
from xlrules.rules.text import is_quantity
from xlrules.rules.values import VALUE, RuleError, Value, is_blank, tidy
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor

_LONGEST_FORMULA = 8192


class Typist:
    """Types into one sheet. An entry that it refuses is not typed, and others may still follow it."""

    def __init__(self, character: Character) -> None:
        self.character, self._editor = character, Editor(character.book)
        # The inputs as they were before anything was typed.
        self.inputs = Inputs(character)
        self._entered: dict[Cell, CellChange] = {}
        self.notes: list[Message] = []

    @property
    def entered(self) -> list[CellChange]:
        return [each for each in self._entered.values() if each.changes_anything]

    def to_bytes(self) -> bytes:
        return self._editor.to_bytes() if self.entered else self.character.book.data

    def _box(self, name: str) -> Box:
        if name not in self.inputs.boxes:
            problem = tr("{name} is a range of cells, and only one cell can be set", name=name)
            raise Refused(problem, self.character.book.label(self.character.book.areas[name].first))
        return self.inputs.boxes[name]

    @contextlib.contextmanager
    def _about(self, box: Box) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            raise refusal_at(self.character, box.cell, box.label, error) from None

    def _state(self, box: Box) -> CellChange:
        """Returns what a box held at first, and what it holds by now."""
        address = self.character.book.label(box.cell)
        untouched = CellChange(address, box.value, box.value, box.formula, box.formula, box.label, box.name)
        return self._entered.get(box.cell, untouched)

    def _write(self, box: Box, value: Value, formula: str | None = None, row: int | None = None) -> None:
        cell = box.cell
        if formula is None:
            self._editor.set_value(cell, value)
        else:
            is_array = cell[1:] in self.character.book.tabs[cell[0]].cells.blocks
            self._editor.set_formula(cell, formula[1:], array=is_array)
            self._editor.store(cell, value)  # for a formula that cannot be calculated here
        self._entered[cell] = self._state(box)._replace(new=value, new_formula=formula, row=row)
        if box.name.startswith("pc_") and (warning := warning_for(self.character, box.name, value)):
            self.notes.append(warning)

    def put(self, name: str, typed: Value) -> None:
        """Replaces what a box holds."""
        box = self._box(name)
        with self._about(box):
            value = value_for(self.character, name, box.cell, typed)
        self._write(box, value)

    def fill(self, name: str, cell: Cell, value: Value, label: str) -> None:
        """Types a value, as it stands, in one cell of a home-made list that belongs to the input with this name."""
        self._write(self.inputs.box_at(name, cell)._replace(label=label), value, row=cell[1])

    def lay_out(self, cell: Cell, formula: str) -> None:
        """Gives an empty cell of a list the formula that the rest of its column has."""
        self._editor.set_formula(cell, formula)
        label = self.character.book.label(cell)
        self.notes.append(tr("{cell} lacked the formula of its column, and now has it", cell=label))

    def put_in_row(self, box: Box, value: Value, row: int) -> None:
        """Types a value in a cell of a list. A formula that gave a number stays one, with one more term."""
        held, formula = box.value, None
        if box.formula and isinstance(held, int | float) and isinstance(value, int | float):
            formula = f"{box.formula.rstrip()}{tidy(rounded(value - held, 6)):+}"
        self._write(box, value, formula, row)

    def replace_in_row(self, box: Box, typed: str, row: int, is_free: bool = False) -> None:
        """Replaces what a cell of a list holds, read as its column is. With `is_free`, any text goes in as it is."""
        with self._about(box):
            value = free_text(typed) if is_free else value_for(self.character, box.name, box.cell, typed)
        self._write(box, value, row=row)

    def _blank_counts_as(self, name: str) -> float:
        character = self.character
        figure = result_for(character, name) if is_worked_out(character, name) else counted_as(character, name)
        return figure if isinstance(figure, int | float) and not isinstance(figure, bool) else 0

    def add(self, name: str, amount: float | str, sign: int = 1) -> None:
        """Adds to the number in a box. A formula stays one, with one more term."""
        box, rules, kind = self._box(name), self.character.rules, kind_of(self.character, name)
        state = self._state(box)
        figure = Number(ANY_NUMBER.least, whole=False, units=kind.units) if isinstance(kind, Number) else ANY_NUMBER
        with self._about(box):
            holds_words = isinstance(state.new, str) and not is_blank(state.new) and not is_quantity(state.new)
            is_not_counted = state.new_formula and not isinstance(state.new, int | float)
            if (kind and not isinstance(kind, Number)) or holds_words or is_not_counted:
                raise RuleError(VALUE, tr("it holds no number to add to"))
            held = self._blank_counts_as(name) if is_blank(state.new) else figure.read(rules, state.new)
            term = tidy(rounded(sign * figure.read(rules, without_separators(kind, amount)), 4))
            if isinstance(kind, Number) and held + term < 0 <= kind.least:
                raise RuleError(
                    VALUE, tr("it has only {held}, so {taken} cannot be taken away", held=held, taken=-term)
                )
            total = value_for(self.character, name, box.cell, tidy(rounded(held + term, 4)))
            # A formula that gives a number ends in no operator that binds more loosely than +.
            formula = state.new_formula and f"{state.new_formula.rstrip()}{term:+}"
            if formula and len(formula) > _LONGEST_FORMULA:
                raise RuleError(VALUE, tr("its formula would be too long: type the total in its place"))
            if term:
                self._write(box, total, formula)

    def append(self, entries: Mapping[str, Value]) -> None:
        """Adds a row to a list. The values are given by the names of their columns, and are typed as they stand."""
        rows = self.inputs.list_with(next(iter(entries)))
        used = {row.number for row in rows.rows}
        used |= {each.row for each in self._entered.values() if each.name in rows.columns and each.row}
        if (row := rows.free_row(used)) is None:
            raise no_free_row(self.character.book, rows, is_ours=True)
        for column, value in entries.items():
            if value is not None:
                self._write(self.inputs.box_at(column, rows.cell(column, row)), value, row=row)
