"""Finds where a sheet's named cells now stand, going by its labels and by most of its other names."""

from collections import Counter, defaultdict

from xlrules.formula.address import Area, Cell, Position
from xlrules.hosts.xlwings import CONFIG_TAB
from xlrules.layout.plan import Page, Plan
from xlrules.workbook.book import Book

_FARTHEST_LABEL = 7


class _Axis:
    """Where each of the plan's rows (or columns) has gone, judging by what could still be found."""

    def __init__(self) -> None:
        self.votes: dict[int, Counter[int]] = defaultdict(Counter)

    def note(self, planned: int, found: int) -> None:
        self.votes[planned][found - planned] += 1

    def find(self, planned: int) -> int | None:
        """None if its neighbours moved by different amounts, as they do when it is deleted."""
        before = max((known for known in self.votes if known <= planned), default=None)
        after = min((known for known in self.votes if known >= planned), default=None)
        shifts = {self.votes[known].most_common(1)[0][0] for known in (before, after) if known is not None}
        return planned + shifts.pop() if len(shifts) == 1 else None


def _fixed_texts(page: Page) -> dict[Position, str]:
    """Those that stand only once on the page, and so can mark a place."""
    texts = {at: cell.value for at, cell in page.cells.items() if isinstance(cell.value, str) and cell.value}
    counts = Counter(texts.values())
    return {at: text for at, text in texts.items() if counts[text] == 1 and "input" not in page.cells[at].style}


def _rebuilt(book: Book, plan: Plan) -> dict[str, Cell]:
    """The cells that a repair made anew at the foot of a tab, and the label beside each. They mark no place."""
    found = {}
    for name in plan.names.keys() & book.areas.keys():
        named, (tab, row, column) = plan.names[name], book.areas[name].first
        planned = plan.pages[named.area.tab].cells.get((named.area.top, named.area.left - 1))
        if book.value((tab, row, column - 1)) == named.label and not (planned and planned.value == named.label):
            found[name] = (tab, row, column - 1)
    return found


def _labels(book: Book, page: Page, tab: int) -> list[tuple[Position, Position]]:
    """Where each of the page's labels was planned, and where it is."""
    cells = book.tabs[tab]
    found = {at: value for at, value in cells.values.items() if at not in cells.cells.formulas}
    counts = Counter(found.values())
    places = {value: at for at, value in found.items() if counts[value] == 1}
    return [(at, places[text]) for at, text in _fixed_texts(page).items() if text in places]


def tab_of(book: Book, plan: Plan, page: Page) -> int | None:
    """The tab that most of the page's surviving names point to, or else the one with most of its labels."""
    surviving = (name for name, named in plan.names.items() if named.area.tab == page.number and name in book.areas)
    if tabs := Counter(book.areas[name].tab for name in surviving):
        return tabs.most_common(1)[0][0]
    return next((tab for tab in range(len(book.tabs)) if shows_page(book, page, tab)), None)


def shows_page(book: Book, page: Page, tab: int) -> bool:
    return len(_labels(book, page, tab)) > len(_fixed_texts(page)) * 2 / 3


def own_tabs(book: Book, plan: Plan) -> list[int]:
    """Those that somebody added."""
    if len(book.tabs) == len(plan.pages):
        return []
    ours = {tab_of(book, plan, page) for page in plan.pages}
    return [number for number, tab in enumerate(book.tabs) if number not in ours and tab.title != CONFIG_TAB]


def _places(book: Book, plan: Plan, page: Page) -> dict[str, Area]:
    """Where each of the page's names belongs, for those whose row and column are still there."""
    if (tab := tab_of(book, plan, page)) is None:
        return {}
    rows, columns, rebuilt = _Axis(), _Axis(), _rebuilt(book, plan)
    for planned, actual in _labels(book, page, tab):
        if (tab, *actual) not in rebuilt.values():
            rows.note(planned[0], actual[0])
            columns.note(planned[1], actual[1])
    names = {name: named for name, named in plan.names.items() if named.area.tab == page.number and name not in rebuilt}
    groups: dict[str, Area] = {}
    for name, named in names.items():
        if (area := book.areas.get(name)) and area.tab == tab:
            columns.note(named.area.left, area.left)
            if named.group:
                groups[named.group] = area
            elif area.size == 1:
                rows.note(named.area.top, area.top)
    places = {}
    for name, named in names.items():
        sibling, old = groups.get(named.group), named.area
        top, bottom = (sibling.top, sibling.bottom) if sibling else (rows.find(old.top), rows.find(old.bottom))
        left, right = columns.find(old.left), columns.find(old.right)
        if top and bottom and left and right and 0 < top <= bottom and 0 < left <= right:
            places[name] = Area(tab, top, left, bottom, right)
    return places


def is_as_drawn(book: Book, plan: Plan) -> bool:
    """Whether every name is still on the cells that it was made for."""
    return plan.areas.items() <= book.areas.items()


def misplaced(book: Book, plan: Plan) -> dict[str, Area | None]:
    """The names that are lost, or that a cut and paste took out of their box, and where each belongs."""
    if is_as_drawn(book, plan):
        return {}
    moved = {named.area.tab for name, named in plan.names.items() if book.areas.get(name) != named.area}
    places = {name: area for page in sorted(moved) for name, area in _places(book, plan, plan.pages[page]).items()}
    boxes = {area: name for name, area in places.items() if plan.names[name].is_typed_in}
    strays = {
        name
        for box, name in boxes.items()
        if _has_left(book.areas.get(name, box), box)
        and not _is_labelled(book, plan, name, book.areas[name].first)
        # Until something is typed in the box that it left, a name that was moved to an empty cell does no harm.
        and (book.areas[name] in boxes or (_is_used(book, box) and _is_labelled(book, plan, name, box.first)))
    }
    taken = {area for name, area in book.areas.items() if name in plan.names and name not in strays}
    wrong = (name for name in plan.names if name in strays or name not in book.areas)
    free = {name: area for name, area in places.items() if area not in taken}
    return {name: free.get(name) for name in wrong if name in free or name not in strays}


def _has_left(area: Area, box: Area) -> bool:
    """A column that is only longer or shorter than the rest of its list has not."""
    return area != box if box.size == 1 else (area.tab, area.left) != (box.tab, box.left)


def _is_used(book: Book, box: Area) -> bool:
    return any(box.top <= row <= box.bottom for row in book.tabs[box.tab].cells.rows_in(box.left))


def _is_labelled(book: Book, plan: Plan, name: str, cell: Cell) -> bool:
    """Whether the labels nearest to the name's box, above it and on its left, are nearest to this cell too.

    A box that is labelled from above needs only that one, as when a player rearranges the boxes on purpose.
    """
    named = plan.names[name]
    page, (_, top, left) = plan.pages[named.area.tab], named.area.first
    if book.value((cell[0], cell[1] - 1, cell[2])) == named.label:
        return True
    found = []
    for down, across in ((1, 0), (0, 1)):
        planned = (page.cells.get((top - n * down, left - n * across)) for n in range(1, _FARTHEST_LABEL))
        label = next((each.value for each in planned if each and each.value and "input" not in each.style), None)
        nearby = (book.value((cell[0], cell[1] - n * down, cell[2] - n * across)) for n in range(1, _FARTHEST_LABEL))
        found.append(label is None or label in nearby)
    return all(found)
