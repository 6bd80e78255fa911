"""Lays the GM's edits over the campaign's rules, and checks the outcome as a master's tables are checked."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from xlrules.games import GAMES, RULESET
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.house_rules.cells import entry_text, read_typed
from xlrules.jobs.house_rules.edits import RowEdit, RuleEdits
from xlrules.locale import Message, tr, verbatim
from xlrules.rules.faults import Fault, key_faults, keys_of, name_faults, order_faults
from xlrules.rules.loading import in_language
from xlrules.rules.rulebook import Entry, Row, Rulebook, Table, Unreadable
from xlrules.rules.schema import Field, TableSpec
from xlrules.template.tables import is_note

# Begins the key of a row that ships, and that the campaign has removed.
_GONE = "-"
# Begins the key of a row that is being added.
NEW_ROW = "+"
MOST_NEW_ROWS = 200


class DraftRow(NamedTuple):
    """One row of a table in its three states. It is None in each state that lacks it."""

    key: str
    shipped: Row | None
    present: Row | None
    wanted: Row | None

    @property
    def entries(self) -> Row:
        """Gives the latest state that it has. A new row that is still empty has none."""
        return self.wanted or self.present or self.shipped or ()


class EditFault(NamedTuple):
    """Something wrong in the edited rules. A setting's has no table and no row."""

    table: str
    row: str
    column: str
    # What is wrong and how to mend it, and the row that it is in.
    problem: Message
    place: Message | None = None

    @property
    def message(self) -> Message:
        return tr("{place}: {message}", place=self.place, message=self.problem) if self.place else self.problem


@dataclass(frozen=True)
class Amended:
    """A game's rules before and after some edits, in the language that those were typed in."""

    present: Rulebook
    # It may be used only if there is no fault.
    wanted: Rulebook
    rows: Mapping[str, Sequence[DraftRow]]
    faults: Sequence[EditFault]


def row_title(spec: TableSpec, row: Row, lang: str) -> Message:
    """Names a row by its name, or by its heading and its figure."""
    first, name = spec.columns[0], " ".join(entry_text(each, lang) for each in row[: spec.key_width]).strip()
    if not name:
        return tr("row without a name")
    return tr("{column} {figure}", column=first.label, figure=name) if first.numeric else verbatim(name)


def _shipped_as(present: Table, shipped: Table) -> dict[int, int]:
    """Finds the shipped row that each present one began as. Bands whose limit has changed are paired in order."""
    spec, pairs = present.spec, dict[int, int]()
    by_key = {key: at for at, row in enumerate(shipped.rows) for key in keys_of(spec, row)}
    for at, row in enumerate(present.rows):
        found = next((by_key[key] for key in keys_of(spec, row) if key in by_key), None)
        if found is not None and found not in pairs.values():
            pairs[at] = found
    if spec.columns[0].kind == "limit":
        own = [at for at in range(len(present.rows)) if at not in pairs]
        pairs |= zip(own, [at for at in range(len(shipped.rows)) if at not in pairs.values()], strict=False)
    return pairs


def _unedited(id: str, present: Rulebook, lang: str) -> Iterator[DraftRow]:
    """Yields a table's rows, and those that it has lost. Their keys are in Spanish, so as to serve in any language."""
    spanish, shipped = present.tables[id], RULESET.defaults().tables[id]
    own_rows, shipped_rows = in_language(present, lang).tables[id].rows, RULESET.defaults(lang).tables[id].rows
    pairs = _shipped_as(spanish, shipped)

    def key(row: Row) -> str:
        return " ".join(entry_text(each, "es") for each in row[: spanish.spec.key_width])

    for at, row in enumerate(own_rows):
        yield DraftRow(key(spanish.rows[at]), shipped_rows[pairs[at]] if at in pairs else None, row, row)
    for at in sorted(set(range(len(shipped_rows))) - set(pairs.values())):
        yield DraftRow(_GONE + key(shipped.rows[at]), shipped_rows[at], None, None)


def _entry(field: Field, start: Entry, typed: str | None, lang: str) -> Entry:
    """Reads a box. One that still shows its entry keeps it, however that text would be read."""
    if start is not None and typed in (None, entry_text(start, lang)):
        return start
    return read_typed(field, typed or "")


def _edited(spec: TableSpec, row: DraftRow, edit: RowEdit, lang: str) -> DraftRow:
    start = row.shipped if edit.is_restored else row.present
    if edit.is_removed or (start is None and not any(text.strip() for text in edit.typed.values())):
        return row._replace(wanted=None)
    *before, source = start or (None,) * len(spec.columns)
    pairs = zip(spec.columns, before, strict=False)
    entries = tuple(_entry(field, entry, edit.typed.get(field.id), lang) for field, entry in pairs)
    figures = slice(2 if spec.is_catalogue else 0, None)
    # A figure that the GM has changed is no longer the book's, nor a stand-in. The GM's own note still holds.
    if entries[figures] != tuple(before)[figures] and not is_note(entry_text(source, lang)):
        source = row.shipped[-1] if row.shipped and entries == row.shipped[:-1] else None
    return row._replace(wanted=(*entries, source))


def _place_in_order(row: DraftRow) -> tuple[bool, float]:
    first = row.entries[0] if row.entries else None
    return (False, first) if isinstance(first, int | float) else (True, math.inf)


def _draft_rows(spec: TableSpec, present: Rulebook, edits: Mapping[str, RowEdit], lang: str) -> list[DraftRow]:
    rows = list(_unedited(spec.id, present, lang))
    new_keys = [key for key, edit in edits.items() if key.startswith(NEW_ROW) and not edit.is_removed]
    if len(new_keys) > MOST_NEW_ROWS:
        raise BadRequest(tr("add at most {most} rows at a time: send these, and then add more", most=MOST_NEW_ROWS))
    known = {row.key for row in rows}
    rows += (DraftRow(key, None, None, None) for key in new_keys if key not in known)
    rows = [_edited(spec, row, edits[row.key], lang) if row.key in edits else row for row in rows]
    return sorted(rows, key=_place_in_order) if spec.columns[0].numeric else rows


def _tables(rows: Mapping[str, Sequence[DraftRow]]) -> dict[str, Table]:
    return {id: Table(RULESET.tables[id], tuple(row.wanted for row in own if row.wanted)) for id, own in rows.items()}


def _named_as_catalogued(spec: TableSpec, row: DraftRow, tables: Mapping[str, Table]) -> DraftRow:
    """Spells a typed name as the catalogue that it refers to does, so that sheets in both languages find it."""
    if not row.wanted or row.wanted == row.present or not isinstance(name := row.wanted[0], str):
        return row
    first = spec.columns[0]
    for id, table in tables.items():
        is_referred_to = id == first.of or id in spec.about or table.spec.synonyms == spec.id
        if is_referred_to and (at := table.find(name)) is not None and (first.of or row.wanted[1] is None):
            names = table.rows[at][: 1 if first.of else 2]
            return row._replace(wanted=(*names, *row.wanted[len(names) :]))
    return row


def _unreadable(spec: TableSpec, rows: Mapping[int, Row]) -> list[Fault]:
    cells = ((at, field, entry) for at, row in rows.items() for field, entry in zip(spec.columns, row, strict=True))
    return [Fault(field, at, entry.message) for at, field, entry in cells if isinstance(entry, Unreadable)]


def _table_faults(rows: Mapping[str, Sequence[DraftRow]], wanted: Rulebook) -> Iterator[EditFault]:
    """Checks each table by itself, and once all are sound, those that name the rows of another."""
    numbered = {id: dict(enumerate(wanted.tables[id].rows)) for id in rows}
    faults = {
        id: _unreadable(spec := RULESET.tables[id], own) or [*key_faults(spec, own), *order_faults(spec, own)]
        for id, own in numbered.items()
    }
    if not any(faults.values()):
        shipped = RULESET.defaults(wanted.lang).tables
        faults = {id: list(name_faults(shipped[id], own, wanted.tables)) for id, own in numbered.items()}
    for id, own in faults.items():
        spec, kept = RULESET.tables[id], [row for row in rows[id] if row.wanted]
        for fault in own:
            if not kept:
                yield EditFault(id, "", "", fault.message)
                continue
            row = kept[fault.row]
            place = tr("{table}, {row}", table=spec.title, row=row_title(spec, row.entries, wanted.lang))
            yield EditFault(id, row.key, fault.field.id, fault.message, place)


def _outdated(edits: RuleEdits, rows: Mapping[str, Sequence[DraftRow]]) -> Iterator[EditFault]:
    """Finds what was typed in rows that the campaign has lost since."""
    for id, own in rows.items():
        known = {row.key for row in own}
        for key, edit in edits.tables.get(id, {}).items():
            if edit.typed and not edit.is_removed and key not in known:
                problem = tr("that row is no longer in the rules: discard the changes, and type them again")
                yield EditFault(id, key, "", problem, tr("{table}, {row}", table=RULESET.tables[id].title, row=key))


def amended(present: Rulebook, game: str, edits: RuleEdits, lang: str) -> Amended:
    """Applies edits that were typed in `lang` to the campaign's rules, which are in Spanish."""
    own, before = GAMES[game].rules, in_language(present, lang)
    if unknown := sorted((edits.settings.keys() - own.settings.keys()) | (edits.tables.keys() - own.tables.keys())):
        raise BadRequest(tr("{game} has no such rule: {names}", game=GAMES[game].name, names=unknown))
    settings, faults = dict(before.settings), []
    for id, typed in edits.settings.items():
        entry = _entry(own.settings[id].field, settings[id], typed, lang)
        settings[id] = entry = entry if typed.strip() else RULESET.defaults().settings[id]
        faults += [EditFault("", "", id, entry.message)] if isinstance(entry, Unreadable) else []
    rows = {id: _draft_rows(spec, present, edits.tables.get(id, {}), lang) for id, spec in own.tables.items()}
    tables = _tables(rows)
    rows = {id: [_named_as_catalogued(own.tables[id], row, tables) for row in rows[id]] for id in rows}
    wanted = replace(before, tables={**before.tables, **_tables(rows)}, settings=settings)
    return Amended(before, wanted, rows, [*faults, *_table_faults(rows, wanted), *_outdated(edits, rows)])
