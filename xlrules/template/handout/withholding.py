"""Takes out of a master whatever the GM has hidden and players' sheets do not need."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from xlrules.formula.address import Area, Cell, area_of, around, letters
from xlrules.formula.copying import relative
from xlrules.formula.tokens import tokens
from xlrules.hosts.xlwings.macros import modules_of, with_modules
from xlrules.layout.format import Format, input_areas
from xlrules.locale import Message, first_few, tr, tr_count, verbatim
from xlrules.rules.values import show
from xlrules.template.handout.disclosure import HiddenItem, in_full, items_by_row
from xlrules.template.handout.needs import Needs
from xlrules.template.handout.secrets import (
    EXCELS_OWN,
    THE_RULES,
    entries_of_rules,
    hidden_names_in,
    our_names_in,
    secrets_among,
)
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.macros import code_name, set_macros
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import NameKey, plain_range
from xlrules.workbook.read.number_formats import formats_in
from xlrules.workbook.read.sight import Sight
from xlrules.workbook.scrub.cells import withhold_cells
from xlrules.workbook.scrub.leftovers import empty_unused_formats
from xlrules.workbook.scrub.links import without_unused_links
from xlrules.workbook.scrub.overlays import remove_around_cells, remove_overlays, strip_to_cells
from xlrules.workbook.scrub.pruning import delete_orphans
from xlrules.workbook.transplant.overlays import Drawing, overlays_of
from xlrules.workbook.transplant.tabs import arrange_tabs

_LISTED = 12
# A number format has its words between quotation marks, or with a backslash before each letter.
_HAS_WORDS = re.compile(r'"[^"]+"|\\\w')


class Withheld(NamedTuple):
    """A master without its secrets, those that it could not do without, and what was taken out."""

    book: Book
    hidden: list[HiddenItem]
    left_behind: list[Message]


def _without_hidden_overlays(sight: Sight, format: Format | None, secret_tabs: set[int]) -> tuple[Book, int]:
    """Takes out what lies over hidden cells, and counts it. What we drew over our own cells stays."""
    book, editor, count = sight.book, Editor(sight.book), 0
    typed_in = [name for name, named in format.names.items() if named.is_typed_in] if format else []
    ours = [book.areas[name] for name in typed_in if name in book.areas]

    def is_not_ours(area: Area) -> bool:
        return sight.hides(area) and not any(map(area.overlaps, ours))

    for number, tab in enumerate(book.tabs):
        if number not in secret_tabs:
            count += remove_overlays(editor, number, sight.hides, is_not_ours)
        elif tab.part:
            strip_to_cells(editor, number)
    data = editor.to_bytes()
    return book if data is book.data else Book(data), count


def _cropped_parts(book: Book) -> Iterator[HiddenItem]:
    """Yields an item for each cropped picture, whose file still has all that was cut off."""
    holds = tr("the part of a picture that is cropped off")
    needed_by = tr("the picture itself (Excel's Compress Pictures deletes that part)")
    for tab in range(len(book.tabs)):
        for overlay in overlays_of(book, tab):
            if isinstance(overlay.content, Drawing) and overlay.content.is_cropped:
                yield HiddenItem(book.label((tab, *overlay.at)), holds, needed_by)


class _Withholding:
    """The steps of taking a master's secrets out, and what they share."""

    def __init__(self, book: Book, format: Format | None) -> None:
        self.format, self.sight = format, Sight(book)
        our_tabs = {book.areas[name].tab for name in format.names if name in book.areas} if format else set()
        self.secret_tabs = set(book.index.hidden - our_tabs)
        self.secrets = secrets_among(book, format, self.sight.hidden_cells)
        self.book, self.overlay_count = _without_hidden_overlays(self.sight, format, self.secret_tabs)
        self.editor = Editor(self.book)
        self.spelled = self.editor.spelled_names()
        self.hidden_names = hidden_names_in(self.book, format)

    @cached_property
    def needs(self) -> Needs:
        book, format = self.book, self.format
        areas = (book.areas[name] for name in format.formulas if name in book.areas) if format else ()
        workings = {cell for area in areas for cell in area.cells()}
        needs = Needs(book, self.secrets, workings - self.secrets)
        # Jobs read some of our workings that no formula does.
        for area in (*entries_of_rules(book), *map(area_of, sorted(workings & self.secrets))):
            needs.add_area(area, THE_RULES)
        for name in input_areas(book.areas, format):
            needs.add_name((None, name), tr("the input {name}", name=name))
        for number, tab in enumerate(book.tabs):
            for at in tab.cells.formulas:
                if (cell := (number, *at)) not in self.secrets:
                    needs.add_formula(cell)
            for at, block in tab.cells.blocks.items():
                if (number, *at) in self.secrets and not self.sight.hides(filled := block.area._replace(tab=number)):
                    needs.add_area(filled, verbatim(f"{tab.title}!{filled.a1()}"))
            if number not in self.secret_tabs:
                needs.add_overlays(number)
        needs.follow()
        if any(module.has_code and not module.is_ours for module in modules_of(book)):
            needs.add_everything(tr("its macros, which may read any cell"))
            needs.follow()
        return needs

    @cached_property
    def cells_left(self) -> set[Cell]:
        return self.secrets - self.needs.cells.keys()

    @cached_property
    def tabs_left(self) -> set[int]:
        return self.secret_tabs - self.needs.tabs.keys()

    @cached_property
    def tables_left(self) -> set[str]:
        tables = self.book.tables.items()
        return {name for name, table in tables if self.sight.hides(table.area)} - self.needs.tables

    def _stays_behind(self, key: NameKey) -> bool:
        """Whether a name that no formula needs is hidden, or leads to anything that players neither see nor get."""
        if key in self.hidden_names or key[0] in self.secret_tabs:
            return True
        if (found := plain_range(self.book.names[key])) and found[0] in self.book.tab_numbers:
            return self.sight.hides(found[1]._replace(tab=self.book.tab_numbers[found[0]]))
        if key[1].startswith(EXCELS_OWN):
            return False
        own = Needs(self.book, self.cells_left)
        own.add_name(key, verbatim(key[1]))
        names = (own.names.keys() & self.hidden_names) - self.needs.names.keys()
        return bool(
            own.cells or own.links or names or own.tabs.keys() & self.tabs_left or own.tables & self.tables_left
        )

    @cached_property
    def names_left(self) -> set[NameKey]:
        spare = self.book.names.keys() - self.needs.names.keys() - our_names_in(self.book, self.format)
        return set(filter(self._stays_behind, spare))

    def _hidden_items(self) -> Iterator[HiddenItem]:
        book, needs = self.book, self.needs
        yield from items_by_row(book, needs.cells)
        for tab in sorted((self.secret_tabs & needs.tabs.keys()) - {cell[0] for cell in needs.cells}):
            yield HiddenItem(book.tabs[tab].title, tr("only its title"), needs.tabs[tab])
        for key in sorted(self.hidden_names & needs.names.keys(), key=str):
            yield HiddenItem(self.spelled[key], in_full(f"={book.names[key]}"), needs.names[key])
        for number, reader in sorted(needs.links.items()):
            link = needs.link(number)
            yield HiddenItem(link.file, tr("the name of a linked file"), reader)
            for cell, element in link.cells():
                if cell in needs.linked_cells:
                    place = f"[{link.file}]{cell.title}!{letters(cell.at[1])}{cell.at[0]}"
                    yield HiddenItem(place, in_full(element.findtext(MAIN + "v")), needs.linked_cells[cell])

    def _left_behind(self) -> Iterator[Message]:
        book = self.book
        tabs = [show(book.tabs[tab].title) for tab in sorted(self.tabs_left)]
        cells = [book.label(cell) for cell in sorted(self.cells_left) if cell[0] not in self.tabs_left]
        names = sorted(self.spelled[key] for key in self.names_left if not key[1].startswith(EXCELS_OWN))
        if tabs:
            yield tr("hidden tabs: {tabs}", tabs=tabs)
        if cells:
            yield tr("hidden cells: {cells}", cells=first_few(cells, _LISTED))
        if names:
            yield tr("names that are hidden, or lead to what is: {names}", names=first_few(names, _LISTED))
        if book.links:
            yield tr("the paths of linked files, and their cells that no formula reads")

    def _dead_links(self, root: Element) -> list[Element]:
        """Finds the hyperlinks that lead to a tab or a name which stays behind, and so would tell of it."""
        titles = {self.book.tabs[tab].title.lower() for tab in self.tabs_left}
        names = {name for _, name in self.names_left}
        return [
            link
            for link in root.iter(MAIN + "hyperlink")
            for token in tokens(relative(link.get("location", ""), 1, 1))[:1]
            if (token.tab or "").lower() in titles or token.text.lower() in names
        ]

    def _remove_tabs(self) -> None:
        book, editor = self.book, self.editor
        owners = {code_name(book, tab) for tab in self.tabs_left}
        if modules := [module for module in modules_of(book) if module.name in owners]:
            set_macros(editor, with_modules(book, modules, ()))
        arrange_tabs(editor, [tab for tab in range(len(book.tabs)) if tab not in self.tabs_left])

    def _keeping_their_look(self, cells: set[Cell]) -> set[Cell]:
        """Picks the cells that are in sight, unless their number format has words that may tell what they held."""
        in_sight = {cell for cell in cells if not self.sight.hides(area_of(cell))}
        for tab in {cell[0] for cell in in_sight}:
            area = around(area_of(cell) for cell in in_sight if cell[0] == tab)
            in_sight -= formats_in(self.book, area, lambda code: _HAS_WORDS.search(code) is not None).keys()
        return in_sight

    def _scrubbed(self) -> Book:
        book, editor, needs = self.book, self.editor, self.needs
        cells = {cell for cell in self.cells_left if cell[0] not in self.tabs_left}
        withhold_cells(editor, cells, self._keeping_their_look(cells), self.tables_left)
        for number, tab in enumerate(book.tabs):
            if tab.part and number not in self.secret_tabs:
                remove_around_cells(editor, number, self._dead_links)
        for number in needs.links:
            needs.link(number).keep_only(editor, needs.linked_cells, needs.linked_words[number])
        editor.undefine(lambda scope, name: (scope, name) in self.names_left)
        for name in editor.workbook.findall(f"{MAIN}definedNames/*[@hidden]"):
            name.attrib.pop("comment", "")
        if self.tabs_left:
            self._remove_tabs()
        return without_unused_links(Book(editor.to_bytes()))

    def run(self) -> Withheld:
        book, hidden, left_behind = self.book, [], []
        if self.secrets or self.secret_tabs or self.hidden_names or book.links:
            hidden, left_behind, book = list(self._hidden_items()), list(self._left_behind()), self._scrubbed()
        if self.overlay_count:
            left_behind.append(
                tr_count(
                    "{count} hidden comment, picture, link, dropdown or format",
                    "{count} hidden comments, pictures, links, dropdowns or formats",
                    count=self.overlay_count,
                )
            )
        if book is not self.sight.book:
            delete_orphans(package := book.package.copy())
            empty_unused_formats(book, package)
            book = Book(package.to_bytes())
        return Withheld(book, [*hidden, *_cropped_parts(book)], left_behind)


def withhold_secrets(book: Book, format: Format | None) -> Withheld:
    """Keeps of a master's hidden things only those that are needed. The workbook must carry no record."""
    return _Withholding(book, format).run()
