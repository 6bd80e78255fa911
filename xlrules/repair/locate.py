"""Finds where a sheet's named cells now stand, going by its labels and by most of its other names."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from xlrules.character.blueprint import PageBlueprint, page_of
from xlrules.character.record import bookkeeping_tabs
from xlrules.formula.address import Area, Cell, Position
from xlrules.hosts.xlwings import CONFIG_TAB
from xlrules.layout.format import Format, Named, TabFormat
from xlrules.template.alignment import Shifts, found_again
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import Index

_FARTHEST_LABEL = 7


@lru_cache(maxsize=64)
def _as_drawn(page: TabFormat) -> PageBlueprint:
    return PageBlueprint(page.title, page.labels, {})


def _rebuilt(book: Book, format: Format) -> dict[str, Cell]:
    """Finds the label of each cell that a repair made anew at the foot of a tab. Such a cell marks no place."""
    found = {}
    for name in format.names.keys() & book.areas.keys():
        (drawn_tab, top, left), (tab, row, column) = format.areas[name].first, book.areas[name].first
        label, drawn_beside = format.label_of(name), format.tabs[drawn_tab].labels.get((top, left - 1))
        if book.value((tab, row, column - 1)) == label and label != drawn_beside:
            found[name] = (tab, row, column - 1)
    return found


def _labels(book: Book, page: TabFormat, tab: int) -> list[tuple[Position, Position]]:
    """Lists where each of the page's labels was planned, and where it is."""
    return found_again(_as_drawn(page).lone_texts, page_of(book.tabs[tab]).lone_texts)


def tab_of(book: Book, format: Format, page: TabFormat) -> int | None:
    """Finds the tab that most of a page's surviving names point to, or else the one with most of its labels."""
    surviving = (name for name, named in format.names.items() if named.area.tab == page.number and name in book.areas)
    if tabs := Counter(book.areas[name].tab for name in surviving):
        return tabs.most_common(1)[0][0]
    return next((tab for tab in range(len(book.tabs)) if shows_page(book, page, tab)), None)


def shows_page(book: Book, page: TabFormat, tab: int) -> bool:
    """Whether a tab has most of a page's labels."""
    return len(_labels(book, page, tab)) > len(_as_drawn(page).lone_texts) * 2 / 3


def own_tabs(book: Book, format: Format) -> list[int]:
    """Lists the tabs that somebody added."""
    hidden = bookkeeping_tabs(book)
    if len(book.tabs) == len(format.tabs) + len(hidden):
        return []
    ours = {tab_of(book, format, page) for page in format.tabs} | hidden
    return [number for number, tab in enumerate(book.tabs) if number not in ours and tab.title != CONFIG_TAB]


def _shifts(
    book: Book, format: Format, page: TabFormat, tab: int, names: dict[str, Named], rebuilt: Collection[Cell]
) -> tuple[Shifts, Shifts]:
    """Aligns the page's rows and columns with the tab's. Its formulas mark no place, since a cut takes them along."""
    rows: list[tuple[int, int]] = []
    columns: list[tuple[int, int]] = []
    # A box for text is alone in its row, so only its heading says where that row is.
    over_a_box = {
        (named.area.top - 1, named.area.left) for named in format.names.values() if named.style == "input_notes"
    }
    for planned, actual in _labels(book, page, tab):
        if planned in over_a_box:
            rows.append((planned[0] + 1, actual[0] + 1))
        if (tab, *actual) not in rebuilt:
            rows.append((planned[0], actual[0]))
            columns.append((planned[1], actual[1]))
    for name, named in names.items():
        if (area := book.areas.get(name)) and area.tab == tab:
            columns.append((named.area.left, area.left))
            if not named.group and area.size == 1:
                rows.append((named.area.top, area.top))
    return Shifts(rows), Shifts(columns)


def _places(book: Book, format: Format, page: TabFormat) -> dict[str, Area]:
    """Finds where each of the page's names belongs, for those whose row and column are still there."""
    if (tab := tab_of(book, format, page)) is None:
        return {}
    rebuilt = _rebuilt(book, format)
    names = {
        name: named for name, named in format.names.items() if named.area.tab == page.number and name not in rebuilt
    }
    rows, columns = _shifts(book, format, page, tab, names, rebuilt.values())
    groups = {
        named.group: area
        for name, named in names.items()
        if named.group and (area := book.areas.get(name)) and area.tab == tab
    }
    places = {}
    for name, named in names.items():
        old = named.area
        top, bottom = rows.find_for_certain(old.top), rows.find_for_certain(old.bottom)
        if sibling := groups.get(named.group):
            top, bottom = sibling.top, sibling.bottom
        left, right = columns.find_for_certain(old.left), columns.find_for_certain(old.right)
        if top and bottom and left and right and 0 < top <= bottom and 0 < left <= right:
            places[name] = Area(tab, top, left, bottom, right)
    return places


@lru_cache(maxsize=8)
def is_as_drawn(index: Index, format: Format) -> bool:
    """Whether every name is still on the cells that it was made for."""
    return format.areas.items() <= index.areas.items()


def misplaced(book: Book, format: Format) -> dict[str, Area | None]:
    """Finds the names that are lost, or that a cut and paste took out of their box, and where each belongs."""
    if is_as_drawn(book.index, format):
        return {}
    moved = {named.area.tab for name, named in format.names.items() if book.areas.get(name) != named.area}
    places = {name: area for page in sorted(moved) for name, area in _places(book, format, format.tabs[page]).items()}
    boxes = {area: name for name, area in places.items() if format.names[name].is_typed_in}
    strays = {
        name
        for box, name in boxes.items()
        if _has_left(book.areas.get(name, box), box)
        and not _is_labelled(book, format, name, book.areas[name].first)
        # Until something is typed in the box that it left, a name that was moved to an empty cell does no harm.
        and (book.areas[name] in boxes or (_is_used(book, box) and _is_labelled(book, format, name, box.first)))
    }
    taken = {area for name, area in book.areas.items() if name in format.names and name not in strays}
    wrong = (name for name in format.names if name in strays or name not in book.areas)
    free = {name: area for name, area in places.items() if area not in taken}
    return {name: free.get(name) for name in wrong if name in free or name not in strays}


def _has_left(area: Area, box: Area) -> bool:
    """Whether a name is out of its box. A column that is only longer or shorter than the rest of its list is not."""
    return area != box if box.size == 1 else (area.tab, area.left) != (box.tab, box.left)


def _is_used(book: Book, box: Area) -> bool:
    return any(box.top <= row <= box.bottom for row in book.tabs[box.tab].cells.rows_in(box.left))


def _is_labelled(book: Book, format: Format, name: str, cell: Cell) -> bool:
    """Whether the labels nearest to the name's box, above it and on its left, are nearest to this cell too.

    A box that is labelled from above needs only that one, as when a player rearranges the boxes on purpose.
    """
    named = format.names[name]
    page, (_, top, left) = format.tabs[named.area.tab], named.area.first
    if book.value((cell[0], cell[1] - 1, cell[2])) == format.label_of(name):
        return True
    found = []
    for down, across in ((1, 0), (0, 1)):
        planned = (page.labels.get((top - n * down, left - n * across)) for n in range(1, _FARTHEST_LABEL))
        label = next(filter(None, planned), None)
        nearby = (book.value((cell[0], cell[1] - n * down, cell[2] - n * across)) for n in range(1, _FARTHEST_LABEL))
        found.append(label is None or label in nearby)
    return all(found)
