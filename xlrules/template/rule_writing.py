"""Writes a master's rules into a sheet. A row that the sheet has stays put, and a new one goes where there is room.

The exception is a table whose rows must be in order, when a new row belongs between two that touch, or one is taken
from between two others.
"""

from collections.abc import Iterator, Sequence

from xlrules.character.character import Character
from xlrules.character.saved_values import same
from xlrules.formula.address import Cell
from xlrules.games import RULESET
from xlrules.locale import Message, tr
from xlrules.rules.loading import write_entry
from xlrules.rules.rulebook import Row, Table
from xlrules.rules.text import fold
from xlrules.rules.values import Value, is_blank, show
from xlrules.template.master import Master
from xlrules.template.ownership import Ownership
from xlrules.template.row_merge import RowMerge, merge_rows
from xlrules.template.tables import SheetTable, is_note
from xlrules.workbook.patch.editor import Editor


def _set_if_different(editor: Editor, character: Character, cell: Cell, value: Value) -> None:
    """Sets a cell unless it has that value, so that a player's formula stays while it gives the right figure."""
    wanted, held = float(value) if type(value) is int else value, character.value(cell)
    if not same(held, wanted) and not (wanted is None and is_blank(held)):
        editor.set_value(cell, wanted)


def _in_any_order(table: SheetTable, wanted: Sequence[Row], merge: RowMerge) -> list[int]:
    """Chooses a row for each wanted one. A withdrawn catalogue row is not reused, since a formula may point at it."""
    room = table.free_rows(table.top, set() if table.spec.is_catalogue else set(merge.withdrawn))
    return [merge.matched[at] if at in merge.matched else next(room) for at in range(len(wanted))]


def _in_order(table: SheetTable, wanted: Sequence[Row], merge: RowMerge) -> list[int]:
    """Chooses a row for each wanted one, each below the one before. They close up over one that is withdrawn.

    Any sheet may serve as a master, and one with a gap is refused as having lost a band by accident.
    """
    rows: list[int] = []
    matched = {} if merge.withdrawn else merge.matched
    for at in range(len(wanted)):
        start = rows[-1] + 1 if rows else table.top
        own = matched.get(at, 0)
        rows.append(own if own >= start else next(table.free_rows(start, set(table.rows))))
    return rows


def _write_row(editor: Editor, table: SheetTable, row: int, entries: Row) -> None:
    *cells, source_cell = table.cells(row)
    *values, source = (write_entry(entry, table.format.lang) for entry in entries)
    for cell, value in zip(cells, values, strict=True):
        _set_if_different(editor, table.character, cell, value)
    # The source's cell is where a player writes a note, which gives way only to one of the GM's.
    if is_note(source) or not is_note(table.character.value(source_cell)):
        _set_if_different(editor, table.character, source_cell, source)


def _left_behind(table: SheetTable, rows: list[int]) -> Iterator[Message]:
    """Yields a note on the player's cells that were about rows which now hold something else."""
    character = table.character
    for row in rows:
        source = table.cells(row)[-1]
        note = [source] if is_note(character.value(source)) else []
        if attached := {*note, *table.beside(row)}.union(*map(character.own_formulas_pointing_at, table.cells(row))):
            key, label = table.cells(row)[0], character.book.label
            yield tr(
                "{cell} no longer holds the row of {key}: check {cells}",
                cell=label(key),
                key=show(character.value(key)),
                cells=list(map(label, sorted(attached))),
            )


def _renamed(table: SheetTable, master: Table, matched: dict[int, int]) -> Iterator[Message]:
    """Yields a note on the rows that were known by their other name, if the player uses the name that goes."""
    book = table.character.book
    for at, row in matched.items() if table.spec.is_catalogue else ():
        old = table.rows[row][0]
        if isinstance(old, str) and master.find(old) is None:
            typed = (
                value for number, tab in enumerate(book.tabs) if number != table.tab for value in tab.values.values()
            )
            if any(isinstance(value, str) and fold(value) == fold(old) for value in typed):
                yield tr(
                    "{old} is now called {new}: change it wherever the sheet has it",
                    old=show(old),
                    new=show(master.rows[at][0]),
                )


def _kept(table: SheetTable, rows: list[int]) -> Iterator[Message]:
    """Yields a note on each of the player's own rows."""
    for row in rows:
        if not is_blank(name := table.character.value(table.cells(row)[0])):
            title = table.spec.title.text(table.format.lang)
            yield tr("kept {name} in {table}, which the master lacks", name=show(name), table=title)


def _write_table(editor: Editor, table: SheetTable, master: Table, merge: RowMerge) -> list[Message]:
    is_ordered = table.spec.columns[0].numeric
    rows = _in_order(table, master.rows, merge) if is_ordered else _in_any_order(table, master.rows, merge)
    table.grow_to(editor, max(rows, default=0))
    for row, entries in zip(rows, master.rows, strict=True):
        _write_row(editor, table, row, entries)
    vacated = sorted([*merge.withdrawn, *(row for at, row in merge.matched.items() if rows[at] != row)])
    for row in set(vacated) - set(rows):
        _write_row(editor, table, row, (None,) * len(table.spec.columns))
    return [*_kept(table, merge.added), *_renamed(table, master, merge.matched), *_left_behind(table, vacated)]


def write_rules(character: Character, master: Master) -> tuple[bytes, list[Message]]:
    """Gives the sheet with the master's tables and settings, and notes for the GM. It must have all its names."""
    stamp, format = character.stamp, character.format
    assert stamp and format
    rules, shared = master.rules_for(stamp), master.names_shared_with(format)
    editor, ownership, notes = Editor(character.book), Ownership(character), []
    for id, table in ownership.tables.items():
        if table.spec.name in shared:
            notes += _write_table(editor, table, rules.tables[id], merge_rows(table, rules.tables[id], ownership))
    for id, spec in RULESET.settings.items():
        if spec.field.name in shared:
            cell = character.book.areas[spec.field.name].first
            _set_if_different(editor, character, cell, write_entry(rules.settings[id], format.lang))
    return editor.to_bytes(), notes
