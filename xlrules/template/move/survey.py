"""Finds which tabs of a sheet the new template replaces, and which cells on them are the player's."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256

from xlrules.character.blueprint import Blueprint
from xlrules.character.character import Character
from xlrules.character.formats import format_of
from xlrules.character.record import RECORD_NAME, bookkeeping_tabs, read_record
from xlrules.formula.address import Cell
from xlrules.rules.loading import in_language
from xlrules.rules.rulebook import Table
from xlrules.template.alignment import Alignment, likeness, pair_tabs, paired
from xlrules.template.master import RECOVERED_NAME, Master, Template
from xlrules.template.move.given import tell_of_looks
from xlrules.template.ownership import Ownership
from xlrules.template.row_merge import RowMerge, merge_rows
from xlrules.template.tables import SheetTable
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

# Reads the files that are updated together. It is called only if a sheet's own record leaves a doubt.
PartyReader = Callable[[], Iterable[bytes]]


@lru_cache(maxsize=32)
def _book_if_from(version: str, data: bytes) -> Book | None:
    """Reads a file, if it was made from this version of a master."""
    with suppress(Refused):
        master = read_record(book := Book(data)).master
        if master and master.version == version:
            return book
    return None


def _cells(blueprint: Blueprint, tab: int) -> Iterator[Cell]:
    return ((tab, *at) for at in blueprint.pages[tab].filled)


class Survey:
    """A sheet beside the template that it is on, and the one that it is to move onto."""

    def __init__(self, character: Character, template: Template, party: PartyReader = tuple) -> None:
        self.party = party
        self.character, self.book, self.format, self.template = character, character.book, character.format, template
        self.ownership = ownership = Ownership(character)
        self.sheet, self.inputs, self.record_tab = ownership.sheet, ownership.inputs, ownership.record_tab
        self.former, self.from_former = ownership.former, ownership.from_former
        self.recovered_tab = self.book.areas[RECOVERED_NAME].tab if RECOVERED_NAME in self.book.areas else None
        self.to_new = Alignment(
            self.sheet, template.blueprint, self._new_tabs(), self.inputs.values(), is_descendant=False
        )
        self.from_new = Alignment(
            template.blueprint,
            self.sheet,
            {new: old for old, new in self.to_new.tabs.items()},
            template.inputs.values(),
        )
        self.replaced = {*self.from_former.tabs.values(), *self.to_new.tabs}
        if self.record_tab is not None:
            self.replaced.add(self.record_tab)

    @property
    def is_home_made(self) -> bool:
        """Whether nothing is known of the template that its own tabs came from."""
        stamp = self.character.stamp
        return self.character.master is None and not (stamp and stamp.is_whole_sheet)

    @property
    def keeps_its_layout(self) -> bool:
        """Whether a cell's position says what it is on the new template too.

        It does not across games, nor between formats that are laid out differently.
        A group's own tabs are the same in every format.
        """
        old, new = self.character.stamp, self.template.character.stamp
        if old is None or new is None:
            return self.is_home_made or old is new
        if (old.game, old.attached) != (new.game, new.attached):
            return False
        was, now = (format_of(stamp.format, new.design) for stamp in (old, new))
        return new.attached or (was is not None and now is not None and was.areas == now.areas)

    @cached_property
    def former_places(self) -> set[Cell | None]:
        """The sheet's cells where the former template had something, even if that was typed over."""
        return {self.from_former.find(cell) for tab in self.from_former.tabs for cell in _cells(self.former, tab)}

    def _new_tabs(self) -> dict[int, int]:
        """Pairs each tab that is to be replaced with the template's.

        A tab that is not known to be a template's is replaced only by one of a master that it resembles.
        """
        new, known = self.template.blueprint, self.from_former.tabs.values()
        pairs = pair_tabs(self.sheet, new, among=known)
        if not self.template.is_master:
            return pairs
        inputs = {(area.tab, new.areas[name].tab) for name, area in self.inputs.items() if name in new.areas}
        scores = {}
        record = new.areas[RECORD_NAME].tab
        for one in set(range(len(self.sheet.pages))) - {*known, *bookkeeping_tabs(self.book), self.recovered_tab}:
            for other in set(range(len(new.pages))) - {*pairs.values(), record}:
                page, wanted = self.sheet.pages[one], new.pages[other]
                has_title, has_names = page.title.lower() == wanted.title.lower(), (one, other) in inputs
                resembles = min(likeness(page, wanted), likeness(wanted, page)) > 1 / 2
                signs = has_title + has_names + resembles
                scores[one, other] = signs if signs > 1 or (self.is_home_made and signs) else 0
        return pairs | paired(scores)

    @cached_property
    def players(self) -> set[Cell]:
        """The player's cells on the tabs that are replaced."""
        return {cell for tab in self.replaced for cell in self.ownership.players_on(tab, self.from_new)}

    @cached_property
    def shared_tables(self) -> list[tuple[SheetTable, SheetTable]]:
        """Each table of the rules that both have: the sheet's, and the template's."""
        new = self.template.tables
        return [(old, new[id]) for id, old in self.ownership.tables.items() if id in new]

    def masters_rows(self, table: SheetTable) -> Table:
        """Gives the template's rows for one of the sheet's tables, in the sheet's language."""
        return in_language(self.template.character.rules, table.format.lang).tables[table.spec.id]

    @cached_property
    def merges(self) -> dict[str, RowMerge]:
        """What becomes of the rows of each shared table, by its id, if the template is a master."""
        return {old.spec.id: merge_rows(old, self.masters_rows(old), self.ownership) for old, _ in self.shared_tables}

    @property
    def resembles_template(self) -> bool:
        """Whether the sheet looks like the template, as a copy does that was made before its inputs had names."""
        pages, tabs = self.template.blueprint.pages, {area.tab for area in self.template.inputs.values()}
        return any(
            new in tabs and likeness(pages[new], self.sheet.pages[old]) > 1 / 2 for old, new in self.to_new.tabs.items()
        )

    @cached_property
    def template_marks(self) -> Counter[str]:
        return Counter(self.former.marks) | Counter(self.template.blueprint.marks)

    @cached_property
    def given_marks(self) -> list[str] | None:
        """The marks of the sheet's master, if they tell of its looks and cell rules.

        Those in a record of release 1.0 do not, but the template's do if it is still that very master.
        """
        if tell_of_looks(self.former.marks):
            return self.former.marks
        # That release took the digest of the master's file for its version.
        is_same = isinstance(self.template, Master) and self.former.version == sha256(self.template.file).hexdigest()
        return self.template.blueprint.marks if is_same else None

    @cached_property
    def siblings(self) -> list[Book]:
        """The party's sheets that were made from the same version of a master as this one, which is among them."""
        version = self.former.version
        return [book for data in self.party() if (book := _book_if_from(version, data))] if version else []

    @cached_property
    def is_intact(self) -> bool:
        """Whether all that its master gave it is still there, apart from the constants in its inputs."""
        inputs = (cell for area in self.ownership.former_inputs.values() for cell in area.cells())
        typed = {cell for cell in inputs if cell[1:] not in self.former.pages[cell[0]].formulas}
        cells = (cell for tab in range(len(self.former.pages)) for cell in _cells(self.former, tab))
        is_exact = self.from_former.is_unchanged
        has_names = all(name in self.sheet.areas for name in self.former.areas)
        return has_names and all(cell in typed or self.from_former.is_kept(cell, is_exact) for cell in cells)
