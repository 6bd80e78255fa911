"""Follows what players get to the hidden cells, tabs, names and linked files that it needs.

It goes by the text of each formula, and not by one calculation, since a player's inputs may take any branch.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from xlrules.calc.runtime.references import corners
from xlrules.formula.address import LAST_COLUMN, LAST_ROW, Area, Cell, area_of, around, within
from xlrules.formula.copying import relative
from xlrules.formula.parser import reference_of
from xlrules.formula.tokens import Token, tokens
from xlrules.locale import Message, tr, verbatim
from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import parts_from
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.patch.references import LINKED, rewrite_part, rewrite_tree
from xlrules.workbook.read.areas import areas_under
from xlrules.workbook.read.book import Book, ListTable
from xlrules.workbook.read.index import NameKey
from xlrules.workbook.scrub.links import Link, LinkedCell
from xlrules.workbook.scrub.overlays import RULES

# These may read any cell at all.
_UNBOUNDED = {"INDIRECT", "EVALUATE"}
# These stretch the range that they add up to the shape of the one that they test.
_STRETCHING = {"SUMIF", "AVERAGEIF"}
_COLUMN = re.compile(r"\[((?:'.|[^\[\]'])*)\]")


class _Reading(NamedTuple):
    """A formula in relative form, the cells that it stands in or applies to, and what to tell the GM of it."""

    form: str
    over: Area
    reader: Message
    # Whether it stands where our format has a formula. Those read only within the ranges that they name.
    is_ours: bool = False


@lru_cache(maxsize=4096)
def _tokens_of(form: str) -> list[Token]:
    return [token for token in tokens(form) if token.kind != "space"]


def _whole(tab: int) -> Area:
    return Area(tab, 1, 1, LAST_ROW, LAST_COLUMN)


def _swept(token: Token, tab: int, over: Area) -> Area:
    """Gives all the cells that a reference reads from any cell of an area."""
    reference = reference_of(token)
    return around([Area(tab, *corners(reference, *cell[1:])) for cell in (over.first, over.last)])


def _columns_named(table: ListTable, specifier: str) -> Area:
    words = {re.sub(r"'(.)", r"\1", word).strip().lower() for word in _COLUMN.findall(specifier)}
    lefts = [left for left, name in enumerate(table.columns, table.area.left) if name in words]
    return table.area._replace(left=min(lefts), right=max(lefts)) if lefts else table.area


def _stretched(found: list[Token], areas: list[Area]) -> Iterator[Area]:
    """Yields the cells that a formula may read between the ranges that it names, or just past them."""
    for tab in {area.tab for area in areas} if Token("sign", ":") in found else ():
        yield around([area for area in areas if area.tab == tab])
    if areas and any(token.kind == "function" and token.text in _STRETCHING for token in found):
        rows, columns = max(areas, key=lambda area: area.size).shape
        yield from (area._replace(bottom=area.top + rows - 1, right=area.left + columns - 1) for area in areas)


class Needs:
    """What is needed so far, each thing with the first reader that was found for it."""

    def __init__(self, book: Book, secrets: Set[Cell], ours: Set[Cell] = frozenset()) -> None:
        """Starts with nothing needed.

        It takes the hidden cells that would otherwise stay behind, and the cells that have our own formulas.
        """
        self.book, self._ours = book, ours
        self.cells: dict[Cell, Message] = {}
        self.tabs: dict[int, Message] = {}
        self.names: dict[NameKey, Message] = {}
        self.tables: set[str] = set()
        self.links: dict[int, Message] = {}
        self.linked_cells: dict[LinkedCell, Message] = {}
        # The titles and names of each linked file that are used, in lower case.
        self.linked_words: dict[int, set[str]] = defaultdict(set)
        self._secrets: dict[int, set[Cell]] = defaultdict(set)
        for cell in secrets:
            self._secrets[cell[0]].add(cell)
        self._waiting: deque[_Reading] = deque()
        self._seen_areas: set[Area] = set()
        self._seen_names: dict[tuple[NameKey, Area], list[Area]] = {}
        self._known_links: dict[int, Link] = {}

    def _add_cell(self, cell: Cell, reader: Message) -> None:
        if formula := self.book.formula(cell):
            self._waiting.append(_Reading(relative(formula, *cell[1:]), area_of(cell), reader, cell in self._ours))

    def add_area(self, area: Area, reader: Message) -> None:
        if area in self._seen_areas:
            return
        self._seen_areas.add(area)
        self.tabs.setdefault(area.tab, reader)
        left = self._secrets[area.tab]
        found = set(within(area, left))
        left -= found
        for cell in sorted(found):
            self.cells[cell] = reader
            self._add_cell(cell, reader)
        # An array formula and the cells that it fills go together.
        for block in self.book.tabs[area.tab].cells.blocks.values() if found else ():
            if any(map((filled := block.area._replace(tab=area.tab)).holds, found)):
                self.add_area(filled, reader)

    def add_formula(self, cell: Cell) -> None:
        self._add_cell(cell, verbatim(self.book.label(cell)))

    def add_name(self, key: NameKey, reader: Message, over: Area | None = None) -> list[Area]:
        """Needs a name as it is used from some cells, and gives the areas that it reads."""
        self.names.setdefault(key, reader)
        if key[0] is None and (area := self.book.areas.get(key[1])):
            self.add_area(area, reader)
            return [area]
        over = over or _whole(key[0] or 0)
        if (key, over) not in self._seen_names:
            self._seen_names[key, over] = []  # a name may call itself
            self._seen_names[key, over] = self._read(_Reading(relative(self.book.names[key], 1, 1), over, reader))
        return self._seen_names[key, over]

    def add_everything(self, reader: Message) -> None:
        for number, tab in enumerate(self.book.tabs):
            if tab.part:
                self.add_area(_whole(number), reader)
        for key in self.book.names.keys() - self.names.keys():
            self.add_name(key, reader)
        self.tables.update(self.book.tables)

    def add_overlays(self, tab: int) -> None:
        """Needs what a tab's dropdowns, conditional formats, charts and buttons read."""
        book, title, formulas = self.book, self.book.tabs[tab].title, list[str]()

        def collect(formula: str) -> str:
            formulas.append(formula)
            return formula

        def take(over: Area, reader: Message) -> None:
            self._waiting.extend(_Reading(relative(each, *over.first[1:]), over, reader) for each in formulas)
            formulas.clear()

        # A chart that is a tab of its own has no cells.
        root = book.around_cells(tab) if book.tabs[tab].part else xml.new(MAIN + "worksheet")
        for rule in xml.within(root, *RULES):
            if areas := areas_under(rule, tab):
                rewrite_tree(rule, collect)
                over, is_dropdown = around(areas), xml.local_name(rule) == "dataValidation"
                place = f"{title}!{over.a1()}"
                reader = tr("the dropdown in {cells}", cells=place)
                take(over, reader if is_dropdown else tr("the formatting of {cells}", cells=place))
        for control in root.iter(MAIN + "controlPr"):
            rewrite_tree(control, collect)
        links = book.package.relationships(book.link_to_tab(tab).target)
        drawn = (link.target for link in links if link.kind != "table" and link.target in book.package)
        for part in parts_from(book.package, drawn):
            rewrite_part(book.package, part, collect)
        take(area_of((tab, 1, 1)), tr("a chart or a button on {tab}", tab=title))

    def follow(self) -> None:
        """Follows all that was added, to the end."""
        while self._waiting:
            self._read(self._waiting.popleft())

    def link(self, number: int) -> Link:
        if number not in self._known_links:
            self._known_links[number] = Link(self.book, number)
        return self._known_links[number]

    def _add_linked(self, number: int, title: str, token: Token, reading: _Reading) -> None:
        link, words = self.link(number), self.linked_words[number]
        self.links.setdefault(number, reading.reader)
        words.update(title.lower().split(":"))
        if token.kind == "reference":
            area = _swept(token, 0, reading.over)
            for cell, _ in link.cells():
                if (":" in title or cell.title.lower() == title.lower()) and area.holds((0, *cell.at)):
                    self.linked_cells.setdefault(cell, reading.reader)
        elif (name := token.text.lower()) in link.names and name not in words:
            words.add(name)
            for inner in _tokens_of(relative(link.names[name].get("refersTo", ""), 1, 1)):
                if inner.tab:
                    self._add_linked(number, inner.tab, inner, reading._replace(over=area_of((0, 1, 1))))

    def _tabs_named(self, token: Token, own: int) -> range:
        if not token.tab or token.tab == "[0]":
            return range(own, own + 1)
        ends = [self.book.tab_numbers.get(title) for title in token.tab.lower().split(":")]
        known = [end for end in ends if end is not None]
        return range(min(known), max(known) + 1) if known else range(0)

    def _areas_of(self, token: Token, reading: _Reading) -> Iterator[Area]:
        book, word = self.book, token.text.lower()
        if (linked := LINKED.fullmatch(token.tab or "")) and 0 < int(linked[1]) <= len(book.links):
            self._add_linked(int(linked[1]), linked[2], token, reading)
        elif token.kind == "table" or (token.kind == "name" and word in book.tables):
            name = word.partition("[")[0]
            for each, table in book.tables.items():
                if each == name or (not name and table.area.holds(reading.over.first)):
                    self.tables.add(each)
                    yield _columns_named(table, word)
        else:
            for tab in self._tabs_named(token, reading.over.tab):
                self.tabs.setdefault(tab, reading.reader)
                if token.kind == "reference":
                    yield _swept(token, tab, reading.over)
                elif key := next((key for key in ((tab, word), (None, word)) if key in book.names), None):
                    yield from self.add_name(key, reading.reader, reading.over)

    def _read_indirect(self, found: list[Token], reading: _Reading) -> None:
        for at, call in enumerate(found):
            if call.kind == "function" and call.text in _UNBOUNDED:
                address, *after = found[at + 1 : at + 3] or [call]
                if address.kind == "text" and after == [Token("sign", ")")]:
                    text = address.text[1:-1].replace('""', '"')
                    first = area_of(reading.over.first)
                    self._read(reading._replace(form=relative(text, *first.first[1:]), over=first))
                else:
                    self.add_everything(
                        tr("{reader}, whose {function} may read any cell", reader=reading.reader, function=call.text)
                    )

    def _read(self, reading: _Reading) -> list[Area]:
        found = _tokens_of(reading.form)
        readers = dict.fromkeys(token for token in found if token.kind in ("reference", "name", "table", "function"))
        areas = [area for token in readers for area in self._areas_of(token, reading)]
        for token in (token for token in found if token.kind == "error" and token.tab):
            for tab in self._tabs_named(token, reading.over.tab):
                self.tabs.setdefault(tab, reading.reader)
        for area in areas:
            self.add_area(area, reading.reader)
        self._read_indirect(found, reading)
        if Token("function", "OFFSET") in found:
            reader = tr("{reader}, whose OFFSET may read any cell of that tab", reader=reading.reader)
            for tab in {area.tab for area in areas}:
                self.add_area(_whole(tab), reader)
        for area in _stretched(found, areas) if not reading.is_ours else ():
            self.add_area(area, reading.reader)
        return areas
