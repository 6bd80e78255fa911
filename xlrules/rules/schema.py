"""The shape, labels and default figures of a game's tables and settings, read from its TOML files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from xlrules.locale import Message, tr
from xlrules.rules.words import Word

# Stands for the limit of the last band, which has none.
OPEN = "∞"
# The context under which the message catalogue has the Spanish of a table's texts.
_CONTEXT = "rules tab"
# A game's files, which are read as one. The last has the rows that earlier formats had otherwise.
_FILES = ("catalogue.toml", "synonyms.toml", "prices.toml", "tables.toml", "formats/tables.toml")


@dataclass(frozen=True, eq=False)
class Field:
    """One column of a table, or one setting.

    `kind` is `name`, `alias` (the name in the other language), `member` (a name from the catalogue `of`),
    `synonyms`, `text`, `phrase` (a text that is shipped in each language), `source`, `word`, or a number:
    `number` (0 or more), `positive`, `whole` (0 or more), `signed`, `penalty` (either sign),
    `score` (counts up by one) or `limit` (rises, and ends with OPEN).
    """

    id: str
    name: str  # the defined name in a workbook
    kind: str
    label: Message
    # The title of a column's table.
    table: Message | None = None
    vocabulary: type[Word] | None = None
    optional: bool = False
    # `falls`: below the row above. `rises`: not below the column on its left.
    order: str = ""
    unit: str = ""
    of: str = ""

    @property
    def title(self) -> Message:
        """The name by which a message calls this column or setting."""
        return tr("{table}, {column}", table=self.table, column=self.label) if self.table else self.label

    @property
    def numeric(self) -> bool:
        return self.kind not in ("name", "alias", "member", "synonyms", "text", "phrase", "source", "word")


@dataclass(frozen=True, eq=False)
class TableSpec:
    id: str
    game: str
    title: Message
    note: Message
    spare: int
    columns: tuple[Field, ...]
    rows: list[list[Any]]
    # Its game's sources, by the key with which a row ends.
    sources: Mapping[str, Message]
    # Which of a sheet's tabs it is on: rules, catalogue or levels.
    tab: str = "rules"
    # The table that has other names for its rows.
    synonyms: str = ""
    # Whether its rows are things, whose names players write with numbers, remarks and adjectives.
    has_things: bool = False
    # The catalogues that it says more about. It names their rows to the letter, and is not searched by other names.
    about: Sequence[str] = ()
    # By an older format's number: the names of the rows that it `lacks`, the first of those at the end that it
    # `lacks_from` there on, and the `rows` that it has otherwise.
    formats: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def rows_in(self, format: int) -> list[list[Any]]:
        older = self.formats.get(str(format), {})
        changed = {row[0]: row for row in older.get("rows", [])}
        rows = takewhile(lambda row: row[0] != older.get("lacks_from"), self.rows)
        return [changed.get(row[0], row) for row in rows if row[0] not in older.get("lacks", [])]

    def phrases(self, field: Field) -> list[Message]:
        """Lists the shipped texts of a column that follow a sheet's language."""
        at = self.columns.index(field)
        return [_text(row[at]) for row in self.rows if row[at]] if field.kind == "phrase" else []

    @property
    def is_synonyms(self) -> bool:
        return any(column.kind == "synonyms" for column in self.columns)

    @property
    def key_width(self) -> int:
        """The number of columns that a row is known by. A catalogue's member has a row for each of its levels."""
        return 2 if self.columns[0].kind == "member" else 1

    @property
    def name(self) -> str:
        return f"table_{self.id}"

    @property
    def is_catalogue(self) -> bool:
        """Tells whether the table's rows are found by name, so that anyone may add one."""
        return self.columns[0].kind == "name"

    @property
    def match_name(self) -> str:
        """The name of the helper column that holds a catalogue's folded names."""
        return f"match_{self.id}"

    def column(self, id: str) -> Field:
        return {column.id: column for column in self.columns}[id]


@dataclass(frozen=True, eq=False)
class SettingSpec:
    field: Field
    game: str
    help: Message
    source: Message
    default: float | str


class _Reader:
    def __init__(self, game: str, sources: Mapping[str, str], vocabularies: Mapping[str, type[Word]]) -> None:
        self.game, self.vocabularies = game, vocabularies
        self.sources = {key: _text(english) for key, english in sources.items()}

    def field(self, id: str, name: str, raw: dict[str, Any], table: Message | None = None) -> Field:
        vocabulary = self.vocabularies[raw["words"]] if "words" in raw else None
        kind = "word" if vocabulary else raw["kind"]
        optional = raw.get("optional", kind in ("alias", "synonyms", "text", "source"))
        return Field(
            id,
            name,
            kind,
            _text(raw["label"]),
            table,
            vocabulary,
            optional,
            raw.get("order", ""),
            raw.get("unit", ""),
            raw.get("of", ""),
        )

    def table(self, id: str, raw: dict[str, Any]) -> TableSpec:
        columns = {**raw["columns"], "source": {"kind": "source", "label": "Source"}}
        if "name" in columns:
            columns = {"name": None, "alias": {"kind": "alias", "label": "In Spanish"}, **columns}
        title = _text(raw["title"])
        fields = tuple(self.field(key, f"col_{id}_{key}", column, title) for key, column in columns.items())
        more = {key: raw[key] for key in ("tab", "synonyms", "has_things", "about", "formats") if key in raw}
        return TableSpec(
            id, self.game, title, _text(raw["note"]), raw["spare"], fields, raw["rows"], self.sources, **more
        )

    def setting(self, id: str, raw: dict[str, Any]) -> SettingSpec:
        field = self.field(id, f"rule_{id}", raw)
        return SettingSpec(field, self.game, _text(raw["help"]), self.sources[raw["source"]], raw["value"])


def _text(english: str) -> Message:
    return Message(english, {}, _CONTEXT)


def load_tables(folder: Path) -> Any:
    """Loads a game's TOML, or the JSON that the extension carries for LibreOffice's Python 3.10, which has no TOML."""
    if not (folder / "tables.toml").exists():
        return json.loads((folder / "tables.json").read_text(encoding="utf-8"))
    import tomllib

    files = (folder / name for name in _FILES if (folder / name).exists())
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


def read_schema(
    folder: Path, game: str, vocabularies: Mapping[str, type[Word]]
) -> tuple[dict[str, TableSpec], dict[str, SettingSpec]]:
    data = load_tables(folder)
    reader = _Reader(game, data["sources"], vocabularies)
    tables = {id: reader.table(id, raw) for id, raw in data.get("tables", {}).items()}
    return tables, {id: reader.setting(id, raw) for id, raw in data.get("settings", {}).items()}
