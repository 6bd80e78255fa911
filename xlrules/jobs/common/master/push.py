"""Gives a sheet the master's rules, and nothing else of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from xlrules.character.character import Character
from xlrules.character.opening import after_patch, open_character
from xlrules.character.record import read_record
from xlrules.games import GAMES
from xlrules.layout.format import Format
from xlrules.locale import Message, tr
from xlrules.locale.remedies import Attach
from xlrules.repair.flaws import Flaw
from xlrules.repair.mending import mend, with_rule_formulas, with_whole_tables
from xlrules.repair.names import lost_names
from xlrules.template.drift import house_rules
from xlrules.template.master import Master
from xlrules.template.recording import with_rules_recorded
from xlrules.template.rule_changes import by_label, by_name, rule_changes
from xlrules.template.rule_writing import write_rules
from xlrules.workbook.read.book import Book


@dataclass
class Pushed:
    """A sheet after it was given a master's rules, and what came of that."""

    character: Character
    notes: list[Message] = field(default_factory=list)
    # What had to be mended first.
    mended: list[Flaw] = field(default_factory=list)
    # The rules that changed: by their defined names, and by the labels in the master.
    changes: list[str] = field(default_factory=list)
    labelled_changes: list[Message] = field(default_factory=list)


def _newer_than(format: Format, master: Master, games: list[str]) -> Iterator[Message]:
    """Yields a note on the rules that the GM has changed, and for which the sheet has no cells."""
    for game in games:
        rules, changed = GAMES[game].rules, {key.name for key in house_rules(master.rules, game)}
        titles = {spec.name: spec.title for spec in rules.tables.values()}
        titles |= {spec.field.name: spec.field.label for spec in rules.settings.values()}
        for name, title in titles.items():
            if name in changed and name not in format.names:
                yield tr('it is older than "{rule}", and keeps the default for that', rule=title)


def push(character: Character, master: Master) -> Pushed:
    """Mends the sheet's names and tables, and writes the master's rules into it."""
    format = character.format
    if character.stamp is None or format is None:
        return Pushed(character, [tr("it has no rules tab to write to: to give it one, {remedy}", remedy=Attach())])
    games = [game for game in master.games if game in character.stamp.games]
    if not games:
        name = GAMES[character.stamp.game].name
        return Pushed(character, [tr("it is a {game} sheet, so the master's rules do not apply to it", game=name)])
    pushed = Pushed(character, list(_newer_than(format, master, games)))
    book = mend(character.book, lost_names(character.book, format, new_rules=True), pushed.mended)
    before = after_patch(character, with_whole_tables(book, format, pushed.mended))
    data, notes = write_rules(before, master)
    pushed.notes += notes
    # A sheet that has the rules already is not written for the sake of a record, unless the one it has is now untrue.
    if data != character.book.data or (read_record(character.book).rules and data != master.file):
        data = with_rules_recorded(Book(data), master)
    if data != character.book.data:
        after = pushed.character = open_character(with_rule_formulas(Book(data), format).data)
        for game in games:
            changes = rule_changes(before.rules, after.rules, game)
            pushed.changes += by_name(changes)
            pushed.labelled_changes += by_label(changes, master.rules.lang)
    return pushed


def with_rules_from_the_start(data: bytes, master: Master) -> bytes:
    """Records the master's rules in a workbook whose rules tab was just drawn with them."""
    return with_rules_recorded(Book(data, large_tabs=False), master)
