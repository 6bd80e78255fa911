"""The job that shows a game's rules as the campaign has them, with the GM's unsent edits in their boxes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from xlrules.games import GAMES, RULESET
from xlrules.jobs.common.campaign_rules import worded_difference
from xlrules.jobs.house_rules.amending import NEW_ROW, Amended, DraftRow, EditFault, amended, row_title
from xlrules.jobs.house_rules.cells import entry_text
from xlrules.jobs.house_rules.edits import RowEdit, RuleEdits
from xlrules.jobs.house_rules.present import chosen_game, games_with_sheets, master_files, present_rules
from xlrules.jobs.party.reading import Party, read_party
from xlrules.locale import Message
from xlrules.rules.rulebook import Entry, Row
from xlrules.rules.schema import Field, TableSpec
from xlrules.rules.text import fold
from xlrules.rules.words import Word
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal


@dataclass(frozen=True)
class RulesListingRequest:
    # The language of the names and figures, and of the edits.
    lang: str
    # By default, the one with the most characters.
    game: str | None = None
    edits: RuleEdits = field(default_factory=RuleEdits)


class RuleBox(NamedTuple):
    """A setting's value, or one cell of a table."""

    field: Field
    # As the GM typed it, or else as the campaign has it.
    text: str
    # What it holds without the GM's typing, and what ships in its place. A row that does not ship has None.
    untyped: str
    shipped: str | None
    # The words that it takes, each with a text that stands for it in any language.
    choices: Mapping[str, str]
    is_edited: bool
    differs: bool
    problems: Sequence[Message]

    def as_value(self, text: str) -> str:
        """Gives what to type for one of its texts, so that it is read alike in any language."""
        return self.choices.get(text, text)


class ListedSetting(NamedTuple):
    id: str
    help: Message
    source: Message
    is_stand_in: bool
    box: RuleBox


class RowOrigin(StrEnum):
    """How a row compares with the shipped rules."""

    SHIPPED = "shipped"
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"


class ListedRow(NamedTuple):
    key: str
    title: Message
    origin: RowOrigin
    # Whether it differs from the campaign's row by edits that are not sent yet.
    is_edited: bool
    source: str
    is_stand_in: bool
    boxes: Sequence[RuleBox]

    @property
    def is_house_rule(self) -> bool:
        return self.origin is not RowOrigin.SHIPPED

    @property
    def is_unsent(self) -> bool:
        """Whether it is a new row that the campaign does not have yet."""
        return self.key.startswith(NEW_ROW) and not self.boxes[0].untyped

    @property
    def problems(self) -> list[Message]:
        return [problem for box in self.boxes for problem in box.problems]


@dataclass(frozen=True)
class ListedTable:
    spec: TableSpec
    rows: Sequence[ListedRow]

    @property
    def columns(self) -> Sequence[Field]:
        """Lists the columns that can be typed in, which the source cannot."""
        return self.spec.columns[:-1]

    @property
    def has_fixed_rows(self) -> bool:
        """Whether it has one row for each of a set of words, so that none is added or removed."""
        return self.spec.columns[0].vocabulary is not None

    @property
    def house_rows(self) -> list[ListedRow]:
        return [row for row in self.rows if row.is_house_rule]

    @property
    def has_edits(self) -> bool:
        return any(row.is_edited for row in self.rows)

    def rows_with(self, sought: str) -> list[ListedRow]:
        """Finds the rows that have a text in their boxes, as they are typed or as they were."""

        def texts(row: ListedRow) -> list[str]:
            return [" ".join(box.text for box in row.boxes), " ".join(box.untyped for box in row.boxes)]

        return [row for row in self.rows if not sought or any(fold(sought) in fold(text) for text in texts(row))]


class OddSheet(NamedTuple):
    """A character's sheet whose rules are not the campaign's."""

    file: str
    name: str
    differences: Sequence[Message]


@dataclass(frozen=True)
class RulesListing:
    game: str
    # The games that the campaign has sheets of.
    games: Sequence[str]
    settings: Sequence[ListedSetting]
    tables: dict[str, ListedTable]
    faults: Sequence[EditFault]
    odd_sheets: Sequence[OddSheet]
    # The rules on which the sheets differ, with nothing to tell which is right. The first reading of each is shown.
    undecided: Sequence[Message]
    # The GM's masters in the campaign that have this game's rules.
    masters: Sequence[str]

    @property
    def has_edited_settings(self) -> bool:
        return any(each.box.is_edited for each in self.settings)

    @property
    def has_edits(self) -> bool:
        return self.has_edited_settings or any(table.has_edits for table in self.tables.values())


class _Lister:
    def __init__(self, game: str, draft: Amended, edits: RuleEdits) -> None:
        self.rules, self.draft, self.edits, self.lang = GAMES[game].rules, draft, edits, draft.wanted.lang
        sources = {key: text for spec in self.rules.tables.values() for key, text in spec.sources.items()}
        self.stand_ins = {sources[key].text(self.lang) for key in GAMES[game].play.party.stand_in_sources}

    def _box(
        self, field: Field, place: tuple[str, str], typed: str | None, states: Sequence[Entry], ships: bool
    ) -> RuleBox:
        """Makes a box from its entry as it ships, as it is now, before the typing, and as it is wanted."""
        shipped, present, untyped, wanted = states
        is_word = isinstance(wanted, Word)
        return RuleBox(
            field,
            text=entry_text(untyped if typed is None else wanted, self.lang) if typed is None or is_word else typed,
            untyped=entry_text(untyped, self.lang),
            shipped=entry_text(shipped, self.lang) if ships else None,
            choices={word.text(self.lang): word.text("en") for word in field.vocabulary or ()},
            is_edited=wanted != present,
            differs=ships and wanted != shipped,
            problems=[fault.problem for fault in self.draft.faults if fault[:3] == (*place, field.id)],
        )

    def settings(self) -> Iterator[ListedSetting]:
        books = RULESET.defaults(), self.draft.present, self.draft.present, self.draft.wanted
        for id, spec in self.rules.settings.items():
            states = [rules.settings[id] for rules in books]
            box = self._box(spec.field, ("", ""), self.edits.settings.get(id), states, ships=True)
            is_stand_in = spec.source.text(self.lang) in self.stand_ins and not box.differs
            yield ListedSetting(id, spec.help, spec.source, is_stand_in, box)

    def _row(self, spec: TableSpec, row: DraftRow) -> ListedRow:
        edit, empty = self.edits.tables.get(spec.id, {}).get(row.key, RowEdit()), (None,) * len(spec.columns)
        entries: Row = row.entries or empty
        untyped = (row.shipped if edit.is_restored else row.present) or row.shipped
        states = zip(row.shipped or empty, row.present or empty, untyped or empty, entries, strict=True)
        boxes = [
            self._box(field, (spec.id, row.key), edit.typed.get(field.id), own, ships=row.shipped is not None)
            for field, own in zip(spec.columns[:-1], states, strict=False)
        ]
        origin = RowOrigin.CHANGED if any(box.differs for box in boxes) else RowOrigin.SHIPPED
        if row.wanted is None and row.entries:
            origin = RowOrigin.REMOVED
        elif row.shipped is None:
            origin = RowOrigin.ADDED
        title, source = row_title(spec, entries, self.lang), entry_text(entries[-1], self.lang)
        return ListedRow(row.key, title, origin, row.wanted != row.present, source, source in self.stand_ins, boxes)

    def tables(self) -> dict[str, ListedTable]:
        """Lists the tables, those of the rules tab before the long catalogues."""
        specs = sorted(self.rules.tables.values(), key=lambda spec: spec.tab != "rules")
        return {
            spec.id: ListedTable(spec, [self._row(spec, row) for row in self.draft.rows[spec.id]]) for spec in specs
        }


def _odd_sheets(party: Party, game: str) -> Iterator[OddSheet]:
    masters = master_files(party)
    for report in (each for each in party.reports if game in each.summary.rules and each.file not in masters):
        rules = party.rules[game]
        own = rules.differences(report.summary.rules[game])
        differences = [worded_difference(each, each.key in rules.ties) for each in own]
        if differences:
            yield OddSheet(report.file, report.summary.name or Path(report.file).stem, differences)


def plan_rules_listing(campaign: Campaign, request: RulesListingRequest) -> Proposal[RulesListing]:
    party = read_party(campaign)
    game = chosen_game(party, request.game)
    draft = amended(present_rules(party, game), game, request.edits, request.lang)
    lister, ties = _Lister(game, draft, request.edits), party.rules[game].ties if game in party.rules else {}
    listing = RulesListing(
        game=game,
        games=games_with_sheets(party),
        settings=list(lister.settings()),
        tables=lister.tables(),
        faults=draft.faults,
        odd_sheets=list(_odd_sheets(party, game)),
        undecided=[readings[0].title for readings in ties.values()],
        masters=master_files(party, game),
    )
    return Proposal(listing)
