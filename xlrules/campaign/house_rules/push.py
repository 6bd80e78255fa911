"""Writes a master's rules into a sheet."""

from dataclasses import dataclass, field

from xlrules.campaign.house_rules.drift import differences, labelled_changes, listing
from xlrules.campaign.house_rules.master import Master
from xlrules.campaign.house_rules.tables import set_if_different, write_table
from xlrules.character.opening import Character, open_character
from xlrules.games import RULESET
from xlrules.repair.findings import Finding
from xlrules.repair.formulas import wrong_formulas
from xlrules.repair.mending import mend, with_whole_rules
from xlrules.rules.loading import in_language, write_entry
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor


@dataclass
class Pushed:
    character: Character
    notes: list[str] = field(default_factory=list)
    # What had to be mended first.
    mended: list[Finding] = field(default_factory=list)
    # The rules that changed: by their defined names, and by the labels in the master.
    changes: list[str] = field(default_factory=list)
    labelled_changes: list[str] = field(default_factory=list)


def push(character: Character, master: Master) -> Pushed:
    plan = character.plan
    if character.stamp is None or plan is None:
        return Pushed(character, ["it has no rules tab to write to: give it one with xlrules attach"])
    games = [game for game in master.games if game in character.stamp.games]
    if not games:
        return Pushed(character, [f"it is a {plan.game} sheet, so the master's rules do not apply to it"])
    pushed = Pushed(
        character, [f"it is older than {name}, and keeps the default for that" for name in sorted(plan.without)]
    )
    before = with_whole_rules(character, plan, new_rules=True, mended=pushed.mended)
    editor = Editor(before.book)
    for table in in_language(master.rules, plan.lang).tables.values():
        if table.spec.game in games and table.spec.name in plan.names:
            pushed.notes += write_table(editor, before, plan, table)
    for id, spec in RULESET.settings.items():
        if spec.game in games and spec.field.name in plan.names:
            cell = before.book.areas[spec.field.name].first
            set_if_different(editor, before, cell, write_entry(master.rules.settings[id], plan.lang))
    data = editor.to_bytes()
    if data != character.book.data:
        book = Book(data)
        after = pushed.character = open_character(mend(book, wrong_formulas(book, plan, only_rules=True), []).data)
        for game in games:
            changes = differences(listing(before.rules, game), listing(after.rules, game))
            pushed.changes += [f"{key}: {old} -> {new}" for key, (old, new) in changes.items()]
            pushed.labelled_changes += labelled_changes(before.rules, after.rules, game, master.rules.lang)
    return pushed
