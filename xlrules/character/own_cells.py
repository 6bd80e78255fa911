"""Reads what a GM types for a cell of the group's own sheet: the input that it holds, and where it is."""

import re
from itertools import takewhile

from xlrules.character.input_keys import input_names, named_by
from xlrules.formula.address import Area, area_of, parse_area, unquote_tab
from xlrules.games import GAMES
from xlrules.layout.format import box_of
from xlrules.locale import tr
from xlrules.rules.text import fold, with_nearest
from xlrules.rules.values import show
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import plain_range

# LibreOffice shows a full stop where Excel has "!".
_ADDRESS = re.compile(r"(?:\$?(.+)[!.])?(\$?[A-Z]{1,3}\$?[0-9]+(?::\$?[A-Z]{1,3}\$?[0-9]+)?)", re.IGNORECASE)
_COLUMN = re.compile(r"(.+[!.])?\$?([A-Z]{1,3}):\$?\2", re.IGNORECASE)
_LARGEST_RANGE, _SPARE_ROWS = 10_000, 300


def known_input(typed: str, game: str) -> str | None:
    return named_by(typed, input_names(game))


def input_for(typed: str, game: str) -> str:
    """Returns the name of the input that a GM means by a key.

    A key that the game lacks is the GM's own, unless it looks like a slip. With pc_ before it, it is taken as it
    stands.
    """
    if name := known_input(typed, game):
        return name
    unknown = tr("{key} is no key of {game}", key=show(typed), game=GAMES[game].name)
    keys = [key.word for key in GAMES[game].play.keys]
    own = fold("_".join(typed.split()))
    if not re.fullmatch(r"[a-z0-9_]{1,100}", own):
        raise Refused(tr("{problem}: give one of {choices}", problem=unknown, choices=keys))
    if not own.startswith("pc_") and (slip := with_nearest(unknown, typed, input_names(game))):
        raise Refused(tr("{problem}. For an input of your own, type pc_{key}", problem=slip, key=own))
    return f"pc_{own.removeprefix('pc_')}"


def added_tabs(book: Book) -> set[int]:
    """Returns the numbers of the tabs that xlrules added: the results and the rules."""
    return {book.areas[name].tab for name in ("show_status", "xlrules_format") if name in book.areas}


def first_tab(book: Book) -> int:
    """Returns the tab that is meant by an address that names none."""
    skipped = book.index.hidden | added_tabs(book)
    return next((number for number, tab in enumerate(book.tabs) if tab.part and number not in skipped), 0)


def _by_name(book: Book, typed: str) -> Area:
    texts = [text for (_, name), text in book.names.items() if name == typed.lower()]
    if typed.lower() in book.areas:
        return book.areas[typed.lower()]
    if len(texts) == 1 and (found := plain_range(texts[0])) and found[0] in book.tab_numbers:
        return found[1]._replace(tab=book.tab_numbers[found[0]])
    if texts:
        raise Refused(
            tr("the name {name} does not stand for one fixed cell or range: give the address", name=show(typed))
        )
    unknown = tr("{text} is neither a cell nor a name of this workbook", text=show(typed))
    nearest = with_nearest(unknown, typed, book.areas)
    raise Refused(nearest or tr("{problem}: type it as B6, Sheet!B6 or D2:D30", problem=unknown))


def _by_address(book: Book, title: str | None, cells: str) -> Area:
    tabs = {fold(tab.title): number for number, tab in enumerate(book.tabs) if tab.part}
    wanted = unquote_tab(title or "")
    if (tab := book.tab_numbers.get(wanted.lower(), tabs.get(fold(wanted))) if title else first_tab(book)) is None:
        titles = [show(tab.title) for tab in book.tabs]
        raise Refused(tr("it has no tab {tab}: its tabs are {tabs}", tab=show(wanted), tabs=titles))
    return parse_area(tab, cells)


def _whole_column(book: Book, top: Area) -> Area:
    """Returns the column that begins at `top`, without its heading and with room to grow."""
    if book.tabs[top.tab].is_unread:
        raise Refused(tr("that tab is too large to find where its list ends: give a range, such as D2:D30"))
    rows = book.tabs[top.tab].cells.rows_in(top.left)
    headings = list(takewhile(lambda row: isinstance(book.value((top.tab, row, top.left)), str), rows))
    return top._replace(top=max(headings, default=0) + 1, bottom=max(rows, default=0) + _SPARE_ROWS)


def area_for(book: Book, typed: str, takes_a_range: bool) -> Area:
    typed = typed.strip().removeprefix("=")
    if takes_a_range and (column := _COLUMN.fullmatch(typed)):
        return _whole_column(book, area_for(book, f"{column[1] or ''}{column[2]}1", takes_a_range))
    address = None if typed.lower() in book.areas else _ADDRESS.fullmatch(typed)
    try:
        area = _by_address(book, address[1], address[2]) if address else _by_name(book, typed)
    except ValueError:  # it only looks like a cell
        area = _by_name(book, typed)
    if area.size > _LARGEST_RANGE:
        raise Refused(
            tr("{text} has over {most:,} cells: give only those in use", text=show(typed), most=_LARGEST_RANGE)
        )
    if takes_a_range:
        return area
    # Merged cells have all that they hold in the first.
    if any(book.is_filled(cell) for cell in area.cells() if cell != area.first):
        raise Refused(tr("{text} is a range, where one cell is needed: give that cell", text=show(typed)))
    return area_of(area.first)


def named_cells(book: Book) -> dict[str, Area]:
    """Returns the inputs that have a cell of the workbook's own already."""
    inputs = {name: area for name, area in book.areas.items() if name.startswith("pc_")}
    return {name: area for name, area in inputs.items() if area != book.areas.get(box_of(name))}
