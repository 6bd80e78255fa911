"""Explains what a sheet could not read, and rewrites it where its meaning is clear."""

from collections.abc import Iterator
from functools import partial

from xlrules.character.character import Character
from xlrules.character.typed_values import as_cell_value, without_its_metal
from xlrules.character.workings import inventory_notes
from xlrules.formula.address import Area, Cell
from xlrules.formula.readers import UNREADABLE
from xlrules.games import RULESET
from xlrules.layout.format import Format
from xlrules.locale import Message, tr, verbatim
from xlrules.locale.remedies import Update, UpdateToMaster
from xlrules.repair.flaws import Flaw
from xlrules.rules.arguments import Kind, Name, Number
from xlrules.rules.faults import Fault
from xlrules.rules.goods import Line
from xlrules.rules.loading import read_entry, write_entry
from xlrules.rules.naming import recognise
from xlrules.rules.rulebook import Unreadable
from xlrules.rules.text import parse_number, with_nearest
from xlrules.rules.values import RuleError, Value, is_blank, show
from xlrules.rules.words import CONTAINERS, Place
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.dates import typed_dates


def _write(cell: Cell, value: Value, editor: Editor) -> None:
    editor.set_value(cell, value)


def _rewritten(character: Character, cell: Cell, clean: Value) -> Flaw:
    label, typed = character.book.label(cell), character.value(cell)
    problem = tr("the sheet cannot read {value}", value=show(typed))
    if character.book.formula(cell) is not None or clean == typed:
        return Flaw(label, problem, tr("type {value} there, and check the rules tab", value=show(clean)))
    return Flaw(label, problem, tr("rewrote it as {value}", value=show(clean)), partial(_write, cell, clean))


def _too_new(character: Character, cell: Cell, meant: Value = None) -> Flaw:
    """Reports an entry that today's xlrules understands, but that the sheet's own formulas are too old for."""
    problem = tr("this older sheet does not know {value}", value=show(character.value(cell)))
    remedy = verbatim(Update())
    if character.master:
        remedy = tr("{remedy} on your master, and then {also}", remedy=Update(), also=UpdateToMaster())
    if meant is not None:
        remedy = tr("type {value}, or {remedy}", value=show(meant), remedy=remedy)
    return Flaw(character.book.label(cell), problem, remedy)


def _knows(character: Character, table: str, typed: Value) -> bool:
    """Whether a sheet's format reads a name that is spelled in this way, but for its accents and spaces."""
    if character.knows_everyday_names:
        return recognise(character.rules, table, str(typed), character.reads_phrases) is not None
    return character.rules.tables[table].find(str(typed)) is not None


def explain(character: Character, cell: Cell, kind: Kind, name: str = "") -> Flaw:
    try:
        clean = kind.read(character.rules, without_its_metal(name, character.value(cell)), None)
    except RuleError as error:
        return Flaw(character.book.label(cell), error.reason)
    if isinstance(clean, Place) and clean in CONTAINERS and not character.knows_container(clean):
        return _too_new(character, cell)
    if isinstance(kind, Name) and isinstance(clean, str) and not _knows(character, kind.table, character.value(cell)):
        return _too_new(character, cell, clean)
    return _rewritten(character, cell, as_cell_value(character, cell, clean))


def _explain_known_item(character: Character, catalogues: list[str], cell: Cell, line: Line) -> Flaw:
    """Says why a sheet does not weigh a line that today's xlrules can read."""
    typed, label = character.value(cell), character.book.label(cell)
    plain_name = line.name if line.naming.is_whole and not line.naming.plus else None
    if not character.reads_phrases and not any(_knows(character, table, typed) for table in catalogues):
        is_listed = plain_name and character.rules.tables[line.naming.table].find(plain_name) is not None
        return _too_new(character, cell, plain_name if is_listed else None)
    quantity = character.value((cell[0], cell[1], character.book.areas["inv_quantity"].left))
    if line.stated_count is not None and not is_blank(quantity):
        problem = tr("{item} has a count, and so has its quantity", item=show(typed))
        return Flaw(label, problem, tr("keep only one of them"))
    if plain_name:
        return _rewritten(character, cell, plain_name)
    return Flaw(label, tr("the sheet cannot read {item}", item=show(typed)), tr("type it again, with plain letters"))


def _explain_item(character: Character, catalogues: list[str], cell: Cell) -> Flaw:
    typed, label = character.value(cell), character.book.label(cell)
    if is_blank(typed):
        return Flaw(label, tr("this row has a quantity but no item or weight"), tr("type one, or clear the row"))
    tables = [character.rules.tables[table] for table in catalogues]
    line = Line(character.todays_rules, character.stock, str(typed))
    try:
        weight = line.weight
    except RuleError as error:  # the worth or the weight of a coin cannot be read
        return Flaw(label, error.reason)
    if line.name and weight is None and not line.doubt:
        return Flaw(label, tr("the catalogue has no weight for {item}", item=show(typed)), tr("type its weight"))
    if line.name and line.doubt:
        return Flaw(label, tr("{item} may be read in more ways than one", item=show(typed)), line.doubt.remedy)
    if weight is not None:
        return _explain_known_item(character, catalogues, cell, line)
    unknown = tr("{item} is not in the catalogue", item=show(typed))
    nearest = with_nearest(unknown, str(typed), (name for table in tables for name in table.spellings))
    return Flaw(label, nearest or unknown, tr("pick one, or type its weight"))


def _marked_unreadable(character: Character) -> list[Cell]:
    marks = [cell for cell in character.calculation.doubts if character.value(cell) == UNREADABLE]
    for tab, values in enumerate(character.calculation.values.tabs):
        if UNREADABLE in values.values():
            marks += [(tab, *at) for at, value in values.items() if value == UNREADABLE]
    return sorted(marks)


def unread_inputs(character: Character, format: Format) -> Iterator[Flaw]:
    areas = character.book.areas
    inputs = {name: named for name, named in format.read_inputs.items() if name in areas}
    # From the cells to the names, since a name may have been stretched over a whole tab.
    marks = _marked_unreadable(character)
    for name, named in inputs.items() if marks else ():
        if named.kind and named.reader in areas:
            own, reader = areas[name], areas[named.reader]
            catalogues = format.lists[named.group].catalogues if named.group and isinstance(named.kind, Name) else []
            for _, row, _ in filter(reader.holds, marks):
                if own.holds(cell := (own.tab, own.top + row - reader.top, own.left)):
                    yield (
                        _explain_item(character, catalogues, cell)
                        if catalogues
                        else explain(character, cell, named.kind, name)
                    )
    numbers = [areas[name] for name, named in inputs.items() if isinstance(named.kind, Number)]
    yield from dates_in(character, numbers)


def dates_in(character: Character, numbers: list[Area]) -> Iterator[Flaw]:
    for cell in typed_dates(character.book, numbers):
        problem = tr("it holds a date, which counts as {number}", number=show(character.value(cell)))
        remedy = tr("give the cell a number format, and type a decimal in place of a fraction such as 1/2")
        yield Flaw(character.book.label(cell), problem, remedy)


def row_hints(character: Character) -> list[Message]:
    """Lists what the inventory asks the player about rows that it could read, each text once."""
    hints = {}
    if character.play and not character.named("out_problems"):
        for cell in reversed(inventory_notes(character)):
            if (text := character.value(cell)) and isinstance(text, str) and cell in character.calculation.values:
                hints[text] = cell
    return [
        tr('{cell} says "{text}"', cell=character.book.label(cell), text=text)
        for text, cell in sorted(hints.items(), key=lambda hint: hint[1])
    ]


def _fault_cell(character: Character, fault: Fault) -> Cell:
    areas = character.book.areas
    spec = next((spec for spec in RULESET.tables.values() if fault.field in spec.columns), None)
    if spec and not all(column.name in areas for column in spec.columns):
        area, offset = areas[spec.name], spec.columns.index(fault.field)
    else:
        area, offset = areas[fault.field.name], 0
    return area.tab, area.top + fault.row, area.left + offset


def _meant(fault: Fault, typed: Value, lang: str) -> Value:
    """Gives what a cell on the rules tab plainly means, or None if that is not plain."""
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


def rule_faults(character: Character, harmless_too: bool = False) -> Iterator[Flaw]:
    for fault in character.faults:
        if harmless_too or not fault.harmless:
            cell = _fault_cell(character, fault)
            meant = _meant(fault, character.value(cell), character.rules.lang)
            if meant is not None and meant != character.value(cell) and not harmless_too:
                yield _rewritten(character, cell, meant)
            else:
                yield Flaw(character.book.label(cell), fault.message)
