"""A group's own workbook, opened so that the GM can pick the cell of each input and see what it reads as."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.formats import bindable_inputs
from xlrules.character.input_keys import home_made_label
from xlrules.character.labels import guess_cells, guess_game
from xlrules.character.opening import as_saved, open_character
from xlrules.character.own_cells import added_tabs, area_for, first_tab, named_cells
from xlrules.character.record import bookkeeping_tabs
from xlrules.formula.address import Area, area_of, around, quote_tab
from xlrules.games import GAMES
from xlrules.games.keys import CLASS, WEIGHT, Key
from xlrules.jobs.attach.grid import TabGrid, grid_around
from xlrules.jobs.attach.suggestion import ESSENTIAL_KEYS
from xlrules.jobs.common.errors import about
from xlrules.locale import FieldValue, Message, tr, verbatim
from xlrules.repair.bindings import counted_twice
from xlrules.rules.arguments import Kind, Total
from xlrules.rules.values import CellError, RuleError, is_blank, show
from xlrules.store.discover import Found
from xlrules.store.ods import as_workbooks
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

# A workbook with more formulas than this is shown with the values that it was saved with.
_MOST_CALCULATED = 20_000
_KINDS = cache(bindable_inputs)


class Necessity(Enum):
    # Without these, a sheet is hardly a character.
    ESSENTIAL = auto()
    # The results read these. One that has no cell gets a box on their tab.
    FOR_RESULTS = auto()
    # Only the party's table and the treasure read these.
    FOR_THE_TABLE = auto()


@dataclass(frozen=True)
class InputName:
    """What a game's sheets call an input, in whichever language it is shown."""

    game: str
    name: str

    def text(self, lang: str) -> str:
        return home_made_label(self.game, self.name, lang)


class PickedInput(NamedTuple):
    """One thing that a game can read of a character, and the cell that it is to be read from."""

    name: str
    label: InputName
    need: Necessity
    takes_a_range: bool
    # As it was typed or guessed. It is empty if the input has no cell.
    address: str = ""
    area: Area | None = None
    # The label by which its cell was guessed, unless the GM has chosen another.
    guessed_by: str = ""
    # What the cell reads as, or else why it will not do.
    reading: FieldValue = ""
    problem: Message | None = None

    @property
    def is_essential(self) -> bool:
        return self.need is Necessity.ESSENTIAL

    @property
    def gets_a_box(self) -> bool:
        """Whether the results tab has a box for it, for as long as it has no cell."""
        return self.need is not Necessity.FOR_THE_TABLE


def _reading(character: Character, key: Key, kind: Kind | None, area: Area) -> FieldValue:
    """Says what an input's cells read as. It raises RuleError or Refused if they will not do."""
    if character.book.tabs[area.tab].is_unread:
        return tr("not known until the preview")
    if key is WEIGHT and (twice := counted_twice(character.book, area)):
        raise Refused(twice.message)
    if not (values := [value for cell in area.cells() if not is_blank(value := character.value(cell))]):
        return tr("empty for now")
    if isinstance(kind, Total):
        total = kind.combine(character.rules, list(values))
        return tr("{total} in all", total=total) if area.size > 1 else show(values[0])
    if kind:
        kind.read(character.rules, values[0])
    elif isinstance(values[0], CellError) or (key in (*ESSENTIAL_KEYS, CLASS) and not isinstance(values[0], str)):
        raise Refused(tr("it holds {value}: choose another cell", value=show(values[0])))
    return show(values[0])


@dataclass(frozen=True, eq=False)
class OwnWorkbook:
    character: Character
    # Whether it is too large to calculate at every click.
    is_large: bool

    @cached_property
    def tabs(self) -> dict[int, str]:
        """The titles of the tabs that are the group's own and in sight, by their numbers."""
        book = self.character.book
        skipped = book.index.hidden | added_tabs(book) | bookkeeping_tabs(book)
        return {number: tab.title for number, tab in enumerate(book.tabs) if tab.part and number not in skipped}

    def likely_game(self, usual: str) -> str:
        """Tells the game that it is attached for or that it names, or else gives the campaign's `usual` one."""
        stamp = self.character.stamp
        return stamp.game if stamp and stamp.game in GAMES else guess_game(self.character, usual)

    def _on_tab(self, tab: int, cells: str) -> str:
        """Spells an address as the GM would type it, which is without its tab on the first."""
        title = self.character.book.tabs[tab].title
        return cells if tab == self._first_tab else f"{title if title[:1].isalnum() else quote_tab(title)}!{cells}"

    @cached_property
    def _first_tab(self) -> int:
        return first_tab(self.character.book)

    def address_of(self, area: Area) -> str:
        return self._on_tab(area.tab, area.a1())

    def whole_column(self, tab: int, letters: str) -> str:
        return self._on_tab(tab, f"{letters}:{letters}")

    def tab_to_show(self, asked: int | None, near: Area | None) -> int | None:
        """Chooses among the tabs in sight: the one that was asked for, or else that of `near`, or else the first."""
        return next((each for each in (asked, near.tab if near else None, *self.tabs) if each in self.tabs), None)

    def grid(self, tab: int | None, near: Area | None) -> TabGrid | None:
        """Gives the page of the tab to show that has `near`, or else its first page."""
        if (shown := self.tab_to_show(tab, near)) is None:
            return None
        try:
            return grid_around(self.character, near.first if near and near.tab == shown else (shown, 1, 1))
        except Refused:  # its cells can be typed all the same
            return None

    def _picked(self, game: str, key: Key, address: str, taken: Mapping[Area, InputName]) -> PickedInput:
        kind, book = _KINDS(game).get(key.name), self.character.book
        need = Necessity.FOR_RESULTS if key in GAMES[game].play.keys else Necessity.FOR_THE_TABLE
        need = Necessity.ESSENTIAL if key in ESSENTIAL_KEYS else need
        picked = PickedInput(key.name, InputName(game, key.name), need, isinstance(kind, Total), address)
        if not address:
            return picked
        try:
            picked = picked._replace(area=(area := area_for(book, address, picked.takes_a_range)))
            if area in taken:
                raise Refused(tr("that is the cell for {input}: give each its own", input=verbatim(taken[area])))
            return picked._replace(reading=_reading(self.character, key, kind, area))
        except (Refused, RuleError) as error:
            return picked._replace(problem=error.reason)

    def inputs(self, game: str, chosen: Mapping[str, str]) -> list[PickedInput]:
        """Lists a game's inputs. `chosen` has addresses by the input's name, and an empty one for no cell."""
        offered, taken, inputs = _offered(self, game), dict[Area, InputName](), []
        for key in GAMES[game].play.all_keys:
            area, label = offered.get(key.name, (None, ""))
            address = chosen.get(key.name, self.address_of(area) if area else "").strip()
            picked = self._picked(game, key, address, taken)
            inputs.append(picked._replace(guessed_by=label if picked.area == area else ""))
            if picked.area:
                taken.setdefault(picked.area, picked.label)
        return inputs

    @staticmethod
    def input_at(cell: Area, inputs: list[PickedInput]) -> PickedInput | None:
        """Finds the first of these inputs that is read from a cell."""
        return next((each for each in inputs if each.area and each.area.overlaps(cell)), None)

    def picking(self, cell: Area, wanted: PickedInput, inputs: list[PickedInput], extends: bool) -> dict[str, str]:
        """Gives the addresses that change if a cell is picked for an input. Any other that had the cell gives it up.

        With `extends`, an input that takes a range gets that from its first cell to this one.
        """
        area = area_of(cell.first)
        if extends and wanted.takes_a_range and wanted.area and wanted.area.tab == area.tab:
            area = around([area_of(wanted.area.first), area])
        return {each.name: "" for each in inputs if each.area == area} | {wanted.name: self.address_of(area)}


@lru_cache(maxsize=2)
def _offered(workbook: OwnWorkbook, game: str) -> Mapping[str, tuple[Area, str]]:
    """Gives the cell that each input has already, or else its guessed one, with the label that it was found by."""
    character = workbook.character
    named = {name: (area, "") for name, area in named_cells(character.book).items()}
    if character.stamp and character.stamp.attached:
        return named
    return {each.key.name: (area_of(each.cell), each.label) for each in guess_cells(character, game)} | named


@lru_cache(maxsize=2)
def _opened(data: bytes, is_ods: bool) -> OwnWorkbook:
    [converted] = as_workbooks([data]) if is_ods else [data]
    if not isinstance(converted, bytes):
        raise Refused(converted)
    book = Book(converted, large_tabs=False)
    is_large = book.has_unread_tabs or sum(tab.formula_count for tab in book.tabs) > _MOST_CALCULATED
    character = as_saved(book) if is_large else open_character(converted)
    if character.stamp and character.stamp.is_whole_sheet:
        raise Refused(tr("it is an xlrules sheet, so it has no cells to pick: hand it in as a returned sheet"))
    return OwnWorkbook(character, is_large)


def open_to_pick(path: Path) -> OwnWorkbook:
    """Opens a workbook, or raises Rejected. The last few stay open, since a view asks again at every click."""
    found = Found(path, path)
    with about(path):
        return _opened(found.read(), found.is_ods)
