"""Writes a master's rules into a sheet."""

from dataclasses import dataclass
from functools import lru_cache

from xlrules.campaign.drift import differences, listing
from xlrules.campaign.formulas import wrong_formulas
from xlrules.campaign.inputs import rule_faults
from xlrules.campaign.names import groups, lost_names, short_lists, stretch
from xlrules.campaign.repair import mend
from xlrules.campaign.sheet import Sheet, open_sheet
from xlrules.campaign.store import same
from xlrules.formula.address import Cell
from xlrules.rules.book import Rulebook, Table
from xlrules.rules.loading import default_rulebook, translate_row, write_entry
from xlrules.rules.schema import SETTINGS
from xlrules.rules.values import Value, is_blank, show
from xlrules.sheets.plan import Plan
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.limits import Refused

_NEW_SPARE_ROWS = 5


@dataclass(frozen=True)
class Master:
    rules: Rulebook
    games: tuple[str, ...]


class BadMaster(Exception):
    """Holds a cell and a message for each thing to correct."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        super().__init__(problems)
        self.problems = problems


def _whole_rules(sheet: Sheet, plan: Plan, new_rules: bool) -> Sheet:
    """The sheet with its names in order, and with rows typed below a table taken into it."""
    book = mend(sheet.book, lost_names(sheet.book, plan, new_rules), [])
    return sheet.patched(mend(book, short_lists(book, plan, only_rules=True), []))


@lru_cache(maxsize=1)
def read_master(data: bytes) -> Master:
    try:
        sheet = open_sheet(data)
        if sheet.stamp is None or sheet.plan is None:
            raise Refused("it has no xlrules rules tab: use a sheet made by xlrules new or attach")
        games, sheet = sheet.stamp.games, _whole_rules(sheet, sheet.plan, False)
    except Refused as refusal:
        raise BadMaster([(refusal.cell, str(refusal))]) from None
    if findings := list(rule_faults(sheet, harmless_too=True)):
        raise BadMaster([(finding.cell, finding.message) for finding in findings])
    return Master(sheet.rules, games)


def _set(editor: Editor, sheet: Sheet, cell: Cell, value: Value) -> None:
    wanted = float(value) if type(value) is int else value
    if not same(sheet.value(cell), wanted):
        editor.set_value(cell, wanted)


def _write_table(editor: Editor, sheet: Sheet, plan: Plan, table: Table, written_in: str) -> list[str]:
    """Returns the names of the rows that the player added, which are kept after the master's."""
    spec, book, lang = table.spec, sheet.book, plan.lang
    columns = [book.areas[field.name] for field in spec.columns]
    top, bottom = columns[0].top, columns[0].bottom
    present = [[sheet.value((c.tab, row, c.left)) for c in columns] for row in range(top, bottom + 1)]
    filled = [row for row in present if not all(map(is_blank, row[:-1]))]
    # A row that ships with xlrules and is not in the master is one that the GM removed.
    known = (table, default_rulebook().tables[spec.id])
    own = [row for row in filled if spec.is_catalogue and all(t.find(str(row[0])) is None for t in known)]
    wanted = [[write_entry(entry, lang) for entry in translate_row(spec, row, written_in, lang)] for row in table.rows]
    wanted += own
    if wanted != filled:
        if len(wanted) > len(present):
            bottom = top + len(wanted) + _NEW_SPARE_ROWS - 1
            _grow(editor, groups(plan)[spec.id], top, bottom)
        for row in range(top, bottom + 1):
            values = wanted[row - top] if row - top < len(wanted) else [None] * len(columns)
            for column, value in zip(columns, values, strict=True):
                _set(editor, sheet, (column.tab, row, column.left), value)
    return [f"kept the player's own {show(row[0])} in {spec.name}" for row in own]


def _grow(editor: Editor, names: list[str], top: int, bottom: int) -> None:
    book = editor.book
    for name in names:
        below = book.areas[name]._replace(top=book.areas[name].bottom + 1, bottom=bottom)
        for cell in below.cells():
            if book.is_filled(cell):
                raise Refused("a table of the rules must grow over this cell: move what it holds", book.label(cell))
        stretch(editor, name, top, bottom)


def push(sheet: Sheet, master: Master) -> tuple[Sheet, list[str], list[str]]:
    """The sheet under the master's rules, the rules that changed, and notes for the GM."""
    plan = sheet.plan
    if sheet.stamp is None or plan is None:
        return sheet, [], ["it has no rules tab to write to: give it one with xlrules attach"]
    games = [game for game in master.games if game in sheet.stamp.games]
    if not games:
        return sheet, [], [f"it is a {plan.game} sheet, so the master's rules do not apply to it"]
    before = _whole_rules(sheet, plan, True)
    editor = Editor(before.book)
    notes = [f"it is older than {name}, and keeps the default for that" for name in sorted(plan.without)]
    for table in master.rules.tables.values():
        if table.spec.game in games and table.spec.name in plan.names:
            notes += _write_table(editor, before, plan, table, master.rules.lang)
    for id, spec in SETTINGS.items():
        if spec.game in games and spec.field.name in plan.names:
            cell = before.book.areas[spec.field.name].first
            _set(editor, before, cell, write_entry(master.rules.settings[id], plan.lang))
    data = editor.to_bytes()
    if data == sheet.book.data:
        return sheet, [], notes
    book = Book(data)
    after = open_sheet(mend(book, wrong_formulas(book, plan, only_rules=True), []).data)
    changes = [
        f"{key}: {old} -> {new}"
        for game in games
        for key, (old, new) in differences(listing(sheet.rules, game), listing(after.rules, game)).items()
    ]
    return after, changes, notes
