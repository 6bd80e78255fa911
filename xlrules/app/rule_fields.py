"""Names the fields of the form of house rules, and reads the GM's edits back from them."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from xlrules.jobs.house_rules.amending import NEW_ROW
from xlrules.jobs.house_rules.edits import RowEdit, RuleEdits
from xlrules.jobs.house_rules.listing import ListedRow, ListedTable, RuleBox
from xlrules.locale import SHEET_LANGUAGE

# No name in a table may hold this sign.
_BETWEEN = "|"
_SETTING, _CELL, _ROW = "setting", "cell", "row"
_REMOVED, _RESTORED, _ADDED = "removed", "restored", "added"
_OTHER_NAME = {"name": "alias", "alias": "name"}

FieldValues = dict[str, list[str]]


class RuleFields:
    """The fields that a page in one language has, and the values that its buttons set in them."""

    def __init__(self, lang: str, form: Mapping[str, str]) -> None:
        self._lang, self._form = lang, form

    def _column(self, id: str) -> str:
        """Swaps a row's two names outside Spanish, so that a draft still holds when the page changes language."""
        return id if self._lang == SHEET_LANGUAGE else _OTHER_NAME.get(id, id)

    def setting(self, id: str) -> str:
        return _BETWEEN.join((_SETTING, id))

    def cell(self, table: ListedTable, row: ListedRow, box: RuleBox) -> str:
        return _BETWEEN.join((_CELL, table.spec.id, self._column(box.field.id), row.key))

    def _row(self, table: ListedTable, key: str) -> str:
        return _BETWEEN.join((_ROW, table.spec.id, key))

    def removing(self, table: ListedTable, row: ListedRow) -> FieldValues:
        return {self._row(table, row.key): [_REMOVED]}

    def restoring(self, table: ListedTable, row: ListedRow) -> FieldValues:
        """Makes a row as it ships."""
        cells = {self.cell(table, row, box): [box.as_value(box.shipped or "")] for box in row.boxes}
        return cells | {self._row(table, row.key): [_RESTORED]}

    def keeping(self, table: ListedTable, row: ListedRow) -> FieldValues:
        """Takes back a removal that has not been sent."""
        return {self._row(table, row.key): [""]}

    def adding(self, table: ListedTable) -> FieldValues:
        names = (self._row(table, f"{NEW_ROW}{number}") for number in count(1))
        return {next(name for name in names if name not in self._form): [_ADDED]}

    def edits(self) -> RuleEdits:
        settings, states, cells = {}, {}, defaultdict[tuple[str, str], dict[str, str]](dict)
        for name, text in self._form.items():
            match name.split(_BETWEEN):
                case [kind, id] if kind == _SETTING:
                    settings[id] = text
                case [kind, table, key] if kind == _ROW:
                    states[table, key] = text
                case [kind, table, column, key] if kind == _CELL:
                    cells[table, key][self._column(column)] = text
        tables = defaultdict[str, dict[str, RowEdit]](dict)
        for table, key in sorted({*states, *cells}, key=lambda row: (len(row[1]), row)):
            state = states.get((table, key))
            tables[table][key] = RowEdit(cells[table, key], state == _REMOVED, state == _RESTORED)
        return RuleEdits(settings, tables)
