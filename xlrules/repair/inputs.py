"""Explains what a sheet could not read, and rewrites it where its meaning is clear."""

from collections.abc import Iterator
from functools import partial

from xlrules.character.opening import Character
from xlrules.formula.address import Cell
from xlrules.formula.readers import UNREADABLE
from xlrules.games import RULESET
from xlrules.layout.plan import Plan
from xlrules.locale import tr
from xlrules.repair.findings import Finding
from xlrules.rules.arguments import Kind, Number
from xlrules.rules.faults import Fault
from xlrules.rules.loading import read_entry, write_entry
from xlrules.rules.rulebook import Unreadable
from xlrules.rules.text import parse_number, with_nearest
from xlrules.rules.values import RuleError, Value, is_blank, show
from xlrules.rules.words import Answer, Word
from xlrules.workbook.dates import typed_dates
from xlrules.workbook.edit import Editor


def _write(cell: Cell, value: Value, editor: Editor) -> None:
    editor.set_value(cell, value)


def _rewritten(character: Character, cell: Cell, clean: Value) -> Finding:
    label, problem = character.book.label(cell), f"the sheet cannot read {show(character.value(cell))}"
    if character.book.formula(cell) is not None or clean == character.value(cell):
        return Finding(label, problem, f"type {show(clean)} there, and check the rules tab")
    return Finding(label, problem, f"rewrote it as {show(clean)}", partial(_write, cell, clean))


def _explain(character: Character, cell: Cell, kind: Kind) -> Finding:
    try:
        clean = kind.read(character.rules, character.value(cell), None)
    except RuleError as error:
        return Finding(character.book.label(cell), str(error))
    if isinstance(clean, float):
        clean = round(clean, 3)  # converted from another unit
    if isinstance(clean, bool):
        clean = Answer.YES if clean else Answer.NO
    return _rewritten(character, cell, clean.text(character.rules.lang) if isinstance(clean, Word) else clean)


def _explain_item(character: Character, plan: Plan, cell: Cell) -> Finding:
    typed, label = character.value(cell), character.book.label(cell)
    if is_blank(typed):
        return Finding(label, "this row has a quantity but no item or weight", "type one, or clear the row")
    tables = [character.rules.tables[table] for table in plan.item_tables]
    for table in tables:
        if (row := table.find(str(typed))) is not None:
            if isinstance(table.columns["weight"].entries[row], Unreadable | None):
                return Finding(label, f"the catalogue has no weight for {show(typed)}", "type its weight")
            return _rewritten(character, cell, table.name[row])
    unknown = tr("{item} is not in the catalogue", item=show(typed))
    nearest = with_nearest(unknown, str(typed), (name for table in tables for name in table.spellings))
    return Finding(label, str(nearest or unknown), "pick one, or type its weight")


def unread_inputs(character: Character, plan: Plan) -> Iterator[Finding]:
    areas = character.book.areas
    # From the cells to the names, since a name may have been stretched over a whole tab.
    marks = [cell for cell in character.calculation.doubts if character.value(cell) == UNREADABLE]
    for tab, values in enumerate(character.calculation.values.tabs):
        if UNREADABLE in values.values():
            marks += [(tab, *at) for at, value in values.items() if value == UNREADABLE]
    marks.sort()
    for name, named in plan.names.items():
        if named.kind and name in areas and named.reader in areas:
            own, reader = areas[name], areas[named.reader]
            for _, row, _ in filter(reader.holds, marks):
                if own.holds(cell := (own.tab, own.top + row - reader.top, own.left)):
                    is_item = name == "inv_item"
                    yield _explain_item(character, plan, cell) if is_item else _explain(character, cell, named.kind)
    numbers = [areas[name] for name, named in plan.names.items() if isinstance(named.kind, Number) and name in areas]
    for cell in typed_dates(character.book, numbers):
        remedy = "give the cell a number format, and type a decimal in place of a fraction such as 1/2"
        yield Finding(
            character.book.label(cell), f"it holds a date, which counts as {show(character.value(cell))}", remedy
        )
    for name, (flag, message) in plan.flags.items():
        if name in areas and character.named(flag) == 1:
            yield Finding(character.book.label(areas[name].first), message)


def idle_blows(character: Character) -> Iterator[Finding]:
    """Sombra's log of blows does nothing until there is something to strike."""
    log = character.book.areas.get("blow_damage")
    if log and character.named("calc_ready") is False:
        cells = ((log.tab, row, log.left) for row in character.book.tabs[log.tab].cells.rows_in(log.left))
        if first := next((cell for cell in cells if log.holds(cell) and not is_blank(character.value(cell))), None):
            yield Finding(
                character.book.label(first), "the blows are not counted", "pick the object's material and a weapon"
            )


def row_hints(character: Character) -> list[str]:
    """What the inventory asks the player about rows that it could read, each text once."""
    areas = character.book.areas
    hints: dict[str, str] = {}
    if (
        character.plan
        and "row_note" in character.plan.names
        and "row_note" in areas
        and not character.named("out_problems")
    ):
        for cell in character.formula_cells(areas["row_note"]):
            if (text := character.calculation.values.get(cell)) and isinstance(text, str):
                hints.setdefault(text, f'{character.book.label(cell)} says "{text}"')
    return list(hints.values())


def fault_cell(character: Character, fault: Fault) -> Cell:
    areas = character.book.areas
    spec = next((spec for spec in RULESET.tables.values() if fault.field in spec.columns), None)
    if spec and not all(column.name in areas for column in spec.columns):
        area, offset = areas[spec.name], spec.columns.index(fault.field)
    else:
        area, offset = areas[fault.field.name], 0
    return area.tab, area.top + fault.row, area.left + offset


def _meant(fault: Fault, typed: Value, lang: str) -> Value:
    """What a cell on the rules tab plainly means, or None."""
    if not isinstance(typed, str) or is_blank(typed):
        return None
    if fault.field.vocabulary:
        return write_entry(fault.field.vocabulary.find(typed), lang)
    try:
        number = parse_number(typed, {fault.field.unit: 1} if fault.field.unit else {})
    except RuleError:
        return None
    entry = read_entry(fault.field, number)
    return None if isinstance(entry, Unreadable) or not fault.field.numeric else write_entry(entry, lang)


def rule_faults(character: Character, harmless_too: bool = False) -> Iterator[Finding]:
    for fault in character.faults:
        if harmless_too or not fault.harmless:
            cell = fault_cell(character, fault)
            meant = _meant(fault, character.value(cell), character.rules.lang)
            if meant is not None and meant != character.value(cell) and not harmless_too:
                yield _rewritten(character, cell, meant)
            else:
                yield Finding(character.book.label(cell), str(fault.message))
