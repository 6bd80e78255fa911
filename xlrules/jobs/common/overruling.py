"""Calculates a sheet as it should be, with its own formulas and the campaign's rules. This is never written."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.opening import after_patch, open_character
from xlrules.games import RULESET
from xlrules.jobs.common.describing import sheet_rules
from xlrules.layout.format import Format
from xlrules.locale import Message, first_few, joined, tr
from xlrules.repair.flaws import Flaw
from xlrules.repair.formulas import wrong_formulas
from xlrules.repair.locate import misplaced
from xlrules.repair.master_formulas import wrong_master_formulas
from xlrules.repair.mending import mend, with_whole_tables
from xlrules.repair.names import lost_names
from xlrules.repair.shadows import scoped_names, shadowing_rows
from xlrules.rules.loading import in_language
from xlrules.rules.revisions import LATEST
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import show
from xlrules.template.drift import CampaignRules, SheetRules, house_rules
from xlrules.template.master import Master
from xlrules.template.rule_writing import write_rules
from xlrules.template.tables import tables_in
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book

_CELLS_SHOWN = 3


class Overruled(NamedTuple):
    """A sheet as it counts for the party."""

    # The very same one, if it is as it should be.
    character: Character
    # What the GM is told of it.
    note: Message | None = None


def _lost_names_but_boxes(book: Book, format: Format) -> list[Flaw]:
    """Finds the names that are lost or out of place, but for those of boxes that were cut and pasted.

    Such a box stays where it is, since what the player typed went with it.
    """
    wrong = misplaced(book, format).items()
    boxes = {book.label(at.first) for name, at in wrong if at and name in book.areas and format.names[name].is_input}
    return [flaw for flaw in lost_names(book, format, new_rules=True) if flaw.cell not in boxes]


def _is_the_master_of(character: Character, other: Character) -> bool:
    """Whether a sheet has all the formulas of the master that another was made from.

    A character's sheet may serve as the master, and then has the GM's formulas with no record of them.
    """
    book, format = character.book, other.format
    if character.master or not other.master or not format or other.stamp != character.stamp:
        return False
    if not format.names.keys() <= book.areas.keys():
        return False
    return not any(wrong_formulas(book, format)) and not any(wrong_master_formulas(book, format, other.master))


def _with_its_formulas(character: Character, format: Format, party: Iterable[Character], mended: list[Flaw]) -> Book:
    book = mend(character.book, scoped_names(character.book, format), mended)
    book = mend(book, _lost_names_but_boxes(book, format), mended)
    wrong = [flaw for flaw in wrong_formulas(book, format) if not flaw.quiet]
    if wrong and not any(_is_the_master_of(character, other) for other in party):
        book = mend(book, wrong, mended)
    return mend(book, wrong_master_formulas(book, format, character.master), mended)


def _without_shadows(character: Character, rules: CampaignRules, cleared: list[str]) -> Character:
    """Clears the rows that take another's name. One that the campaign has comes back with its rules."""
    held, editor = house_rules(character.todays_rules, rules.game), Editor(character.book)
    tables = {table.spec.name: table for table in tables_in(character).values()}
    for key, (_, row, _), flaw in shadowing_rows(character):
        if not rules.has(key, held.get(key)):
            cleared.append(flaw.cell)
            for cell in tables[key.name].cells(row):
                editor.set_value(cell, None)
    return open_character(editor.to_bytes()) if cleared else character


def _rules_for(character: Character, sheet: SheetRules, rules: CampaignRules) -> Rulebook:
    """Gives the campaign's rules as the sheet's format and language have them, with the player's own additions."""
    assert character.stamp
    todays = rules.rulebook(sheet.additions)
    return in_language(RULESET.revised(todays, LATEST, character.stamp.format), character.stamp.lang)


def _with_rules(character: Character, format: Format, wanted: Rulebook) -> Character:
    whole = after_patch(character, with_whole_tables(character.book, format))
    data, _ = write_rules(whole, Master(replace(whole, rules=wanted), whole.book.data))
    return whole if data == whole.book.data else open_character(data)


def _with_lacking_rules(character: Character, sheet: SheetRules, wanted: Rulebook) -> Character:
    """Gives an older sheet the rules for which it has no cells, and which are therefore applied to it from outside."""
    own = character.rules
    tables = {id: (wanted if table.spec.name in sheet.lacking else own).tables[id] for id, table in own.tables.items()}
    return replace(character, rules=replace(own, tables=tables, settings=wanted.settings))


def _results_typed_over(before: Character, after: Character) -> Iterator[Message]:
    """Yields the results that were typed over, with what their formulas give."""
    for name, cell in after.results.items():
        if before.book.formula(cell) is None and before.value(cell) != after.value(cell):
            yield tr(
                "{cell} as {value}, and not {typed}",
                cell=after.book.label(cell),
                value=show(after.named(name)),
                typed=show(before.value(cell)),
            )


def _put_back(before: Character, after: Character, mended: list[Flaw]) -> Message:
    cells = list(dict.fromkeys(flaw.cell for flaw in mended if flaw.cell))
    if details := list(_results_typed_over(before, after)) or cells:
        return tr("its formulas as they were handed out ({details})", details=first_few(details, _CELLS_SHOWN))
    return tr("its formulas and names as they were handed out")


def masters_among(party: Iterable[Character]) -> object:
    """Gives all that overruling one sheet depends on in the others: the masters that they were made from."""
    return {(each.stamp, each.master) for each in party if each.master}


def overruled(character: Character, rules: CampaignRules, party: Iterable[Character]) -> Overruled:
    """Puts back a sheet's formulas and gives it the campaign's rules. It raises Refused if that cannot be done."""
    format, how = character.format, list[Message]()
    assert format
    mended, cleared = list[Flaw](), list[str]()
    current = after_patch(character, _with_its_formulas(character, format, party, mended))
    current = _without_shadows(current, rules, cleared)
    sheet = sheet_rules(current, rules.game, ())
    differs, with_own_rules = any(rules.differences(sheet)), current
    # A row that is there twice, or that has lost a name, differs in no figure.
    if differs or cleared or current.faults or sheet.held.keys() - {*rules.rules, *sheet.additions}:
        current = _with_rules(current, format, _rules_for(current, sheet, rules))
    if differs and current is not with_own_rules:
        how.append(tr("the campaign's rules, and not its own"))
    if any(key.name in sheet.lacking for key in rules.rules):
        current = _with_lacking_rules(current, sheet, _rules_for(current, sheet, rules))
    if cleared:
        how.append(tr("the catalogue without the row of {cells}", cells=first_few(cleared, _CELLS_SHOWN)))
    if mended:
        how.append(_put_back(character, current, mended))
    note = tr("it was overruled, and counts for the party with {how}", how=joined(how, "; "))
    return Overruled(current, note if how else None)
