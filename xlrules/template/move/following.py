"""Makes the player's formulas go on pointing at the same things."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from xlrules.formula.address import Area, Cell, area_of, within
from xlrules.formula.lexicon import STRING
from xlrules.formula.moving import Rewriter
from xlrules.formula.tokens import functions_in
from xlrules.locale import Message, tr
from xlrules.template.alignment import stretched
from xlrules.template.move.places import Places
from xlrules.template.move.recovered import blocks_of
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

# Stands for the tab of recovered cells among the template's tabs.
RECOVERED = -1


class Scattered(Exception):
    """The cells of a range no longer stand together."""


@dataclass
class ReferenceFinder(Rewriter):
    """Notes what formulas read on the replaced tabs, and changes none."""

    book: Book
    replaced: set[int]
    here: int | None = None
    areas: set[Area] = field(default_factory=set)
    names: set[str] = field(default_factory=set)

    def area(self, tab: str | None, area: Area) -> tuple[str | None, Area]:
        number = self.here if tab is None else self.book.tab_numbers.get(tab.lower())
        if number is not None and number in self.replaced:
            self.areas.add(area._replace(tab=number))
        return tab, area

    def name(self, name: str) -> str:
        self.names.add(name.lower())
        return name


class Addresses:
    """Every old cell's new address, once the recovered cells have theirs."""

    def __init__(self, places: Places, read: Iterable[Area], first_free_row: int) -> None:
        self._places, self._survey = places, places.survey
        self._homeless = places.homeless
        pages = self._survey.sheet.pages
        self._unplaced = {
            (tab, *at) for tab in self._survey.replaced for at in pages[tab].filled
        } - places.places.keys()
        cells, ranges = set(self._homeless), []
        self._clipped: dict[Area, Area] = {}
        for area in sorted(read):
            if not within(area, places.places) and not self._is_as_empty(area):
                # What the former template had there is kept as it last was, for the formula to read.
                cells.update(within(area, self._unplaced) or [area.first])
                ranges.append(area)
        for area in ranges:
            _, rows, columns = zip(area.first, *(cell for cell in cells if cell[0] == area.tab), strict=True)
            self._clipped[area] = area._replace(bottom=min(area.bottom, max(rows)), right=min(area.right, max(columns)))
        self.blocks = blocks_of(cells, self._clipped.values(), first_free_row)

    def _beside(self, area: Area) -> Area | None:
        page = self._survey.to_new.counterpart(area.tab)
        return page.nearest_area(area) if page else None

    def _is_as_empty(self, area: Area) -> bool:
        """Whether it has nothing, and neither has the same place on the new template."""
        new = self._beside(area)
        if new is None or within(area, self._unplaced):
            return False
        used = {(new.tab, *at) for at in self._survey.template.blueprint.pages[new.tab].filled}
        return not within(new, used | self._places.sources.keys() | set(self._places.places.values()))

    def _recovered(self, area: Area) -> Area | None:
        holding = [block for block in self.blocks if block.area.holds(area.first) and block.area.holds(area.last)]
        # A block's outline may take in a cell of another.
        block = max(holding, key=lambda block: area.first in block.cells, default=None)
        return block and Area(RECOVERED, *block.place(area.first), *block.place(area.last))

    def is_in_place(self, tab: int) -> bool:
        return all(was[1:] == now[1:] for was, now in self._places.places.items() if was[0] == tab)

    def _placed(self, area: Area, inside: list[Cell]) -> Area:
        """Gives the new area of a range whose cells have places on the template.

        Rows may have come between its own, as when they are inserted. Its columns must stay side by side.
        """
        places, book = self._places.places, self._survey.book
        strays = [cell for cell in within(area, self._homeless) if cell not in places]
        # A range may end in our warnings or workings, which a new format is free to move.
        last = max((cell[2] for cell in inside if book.formula(cell) is None), default=area.right)
        usual = places[inside[0]][2] - inside[0][2]
        inside = [cell for cell in inside if cell[2] <= last or places[cell][2] - cell[2] == usual]
        shifts = {(places[cell][0], places[cell][2] - cell[2]) for cell in inside}
        rows = defaultdict(set)
        for cell in inside:
            rows[cell[1]].add(places[cell][1])
        lists = [
            (old, new)
            for old, new in self._places.lists
            if old.tab == area.tab and old.left <= area.right and area.left <= old.right
        ]
        whole = [(old, new) for old, new in lists if area.top <= old.top and old.bottom <= area.bottom]
        order = [min(rows[row]) for row in sorted(rows)]
        is_in_order = all(len(each) == 1 for each in rows.values()) and all(a < b for a, b in pairwise(order))
        if len(shifts) > 1 or not (is_in_order or whole) or any(not isinstance(book.value(c), str) for c in strays):
            raise Scattered
        (tab, across), first, last = shifts.pop(), min(rows), max(rows)
        top, bottom = min(order) - (first - area.top), max(order) + (area.bottom - last)
        for old, new in whole:
            top = min(top, new.top)
            bottom = new.bottom + (area.bottom - old.bottom) if last <= old.bottom else max(bottom, new.bottom)
        return stretched(area, (tab, top, area.left + across), (tab, bottom, area.right + across))

    def of(self, area: Area) -> Area:
        if inside := within(area, self._places.places):
            return area_of(self._places.places[area.first]) if area.size == 1 else self._placed(area, inside)
        if new := self._recovered(self._clipped.get(area, area)) or self._beside(area):
            return new
        raise Scattered


@dataclass(frozen=True)
class Titles:
    """The title that each tab has after the move."""

    # Of the template's tabs, and of RECOVERED.
    new: Mapping[int, str]
    # Of the sheet's: its own, or that of the tab that replaces it.
    old: Mapping[int, str]


@dataclass
class Following(Rewriter):
    """Rewrites formulas that stood on the tab `was_on`, and will stand on the one titled `now_on`."""

    book: Book
    replaced: set[int]
    addresses: Addresses
    titles: Titles
    renamed: Mapping[str, str]
    was_on: int | None = None
    now_on: str | None = None
    # For a refusal.
    where: str = ""

    def _refuse(self, reason: Message) -> Refused:
        return Refused(reason, self.where)

    def tab(self, title: str) -> str:
        numbers = [self.book.tab_numbers.get(each.lower()) for each in title.split(":")]
        if len(numbers) > 1 and any(number in self.replaced for number in numbers):
            raise self._refuse(
                tr("a formula reads across the tabs {tabs}, which the update changes: name each cell apart", tabs=title)
            )
        pairs = zip(numbers, title.split(":"), strict=True)
        return ":".join(each if number is None else self.titles.old.get(number, each) for number, each in pairs)

    def area(self, tab: str | None, area: Area) -> tuple[str | None, Area]:
        number = self.was_on if tab is None else self.book.tab_numbers.get(tab.lower())
        if number is None or number not in self.replaced:
            return tab and self.tab(tab), area
        try:
            new = self.addresses.of(area._replace(tab=number))
        except Scattered:
            reason = tr(
                "a formula reads {range}, whose cells do not stand together on the new template: make "
                "it read them one by one, or by their names",
                range=f"{self.book.tabs[number].title}!{area.a1()}",
            )
            raise self._refuse(reason) from None
        title = self.titles.new[new.tab]
        return None if tab is None and title == self.now_on else title, new

    def name(self, name: str) -> str:
        return self.renamed.get(name.lower(), name)

    def __call__(self, formula: str) -> str:
        if "INDIRECT" in formula.upper() and "INDIRECT" in functions_in(formula):
            self._check_addresses_in_text(formula)
        return super().__call__(formula)

    def _check_addresses_in_text(self, formula: str) -> None:
        """Refuses an INDIRECT into a tab that changes, since an address in a text is beyond rewriting."""
        texts = "".join(re.findall(STRING, formula)).lower()
        for number, tab in enumerate(self.book.tabs):
            if re.search(rf"{re.escape(tab.title.lower())}'?!", texts):
                is_in_place = number not in self.replaced or self.addresses.is_in_place(number)
                if self.titles.old.get(number) != tab.title or not is_in_place:
                    raise self._refuse(
                        tr(
                            "a formula reads the tab {tab} through INDIRECT, which cannot follow its cells: "
                            "point at them directly",
                            tab=tab.title,
                        )
                    )
