"""The GM's master, and the template that it is one kind of."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from xlrules.character.blueprint import Blueprint, blueprint_of
from xlrules.character.character import Character
from xlrules.character.stamp import Stamp
from xlrules.formula.address import Area
from xlrules.games import RULESET
from xlrules.hosts.xlwings.macros import marks_of_macros
from xlrules.layout.format import Format, input_areas
from xlrules.locale import Message, tr
from xlrules.rules.loading import in_language
from xlrules.rules.revisions import LATEST
from xlrules.rules.rulebook import Rulebook
from xlrules.template.handout.disclosure import Disclosure
from xlrules.template.move.given import marks_of_looks
from xlrules.template.tables import SheetTable, tables_in
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.overlays import overlays_of

# Marks the tab of recovered cells, which is never part of a template.
RECOVERED_NAME = "xlrules_recovered"
# What hangs from a tab and cannot be taken off it, by the kind of its relationship.
FIXTURES = {
    "ctrlProp": tr("a button or a check box"),
    "control": tr("a button or a check box"),
    "oleObject": tr("an embedded file"),
    "package": tr("an embedded file"),
    "pivotTable": tr("a pivot table"),
    "slicer": tr("a slicer"),
    "timeline": tr("a slicer"),
}


def fixtures_on(book: Book, tab: int) -> list[str]:
    """Lists the kind of each of a tab's FIXTURES."""
    links = book.package.relationships(book.tabs[tab].part) if book.tabs[tab].part else []
    return [link.kind for link in links if link.kind in FIXTURES]


def marks_of(book: Book) -> list[str]:
    """Lists a mark for each table, macro, picture, comment, link, control, look and cell rule of a workbook."""
    marks = [f"table {name}" for name in book.tables] + marks_of_macros(book) + list(marks_of_looks(book))
    for tab in range(len(book.tabs)):
        marks += [overlay.mark for overlay in overlays_of(book, tab)] + fixtures_on(book, tab)
    return marks


@dataclass(frozen=True, eq=False)
class Template:
    """A workbook that characters are moved onto: today's built-in sheet, or the GM's master."""

    character: Character

    @property
    def book(self) -> Book:
        return self.character.book

    @property
    def is_master(self) -> bool:
        return isinstance(self, Master)

    @cached_property
    def blueprint(self) -> Blueprint:
        recorded = self.character.master
        return replace(blueprint_of(self.book), marks=recorded.marks if recorded else marks_of(self.book))

    @cached_property
    def inputs(self) -> dict[str, Area]:
        return input_areas(self.book.areas, self.character.format)

    @cached_property
    def tables(self) -> dict[str, SheetTable]:
        return tables_in(self.character)


@dataclass(frozen=True, eq=False)
class Master(Template):
    """The GM's own workbook, once it has been checked. A template holds only what players may get.

    Sheets take its rules, or all of it.
    """

    # The file as the GM saved it.
    file: bytes
    # What the GM should know before it becomes everyone's template.
    notes: tuple[Message, ...] = ()
    # What it holds besides rules, which does not reach a sheet that takes only those.
    additions: tuple[Message, ...] = ()
    # What players get of it, and what they do not.
    disclosure: Disclosure = field(default_factory=Disclosure)
    # Where the GM keeps it. One that xlrules drew has no path.
    path: Path | None = None

    @property
    def games(self) -> tuple[str, ...]:
        return self.character.stamp.games if self.character.stamp else ()

    @property
    def rules(self) -> Rulebook:
        return self.character.todays_rules

    def rules_for(self, stamp: Stamp) -> Rulebook:
        """Gives its rules in a sheet's language, and with the rows that ship with that sheet's format."""
        return in_language(RULESET.revised(self.rules, LATEST, stamp.format), stamp.lang)

    def names_shared_with(self, format: Format) -> set[str]:
        """Gives the defined names that both have. A master of an older format has no say on the rules that it lacks."""
        return self.character.format.names.keys() & format.names.keys() if self.character.format else set()
