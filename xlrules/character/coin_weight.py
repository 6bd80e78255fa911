"""What coins weigh on a home-made sheet: what its own total makes of them, or else what is added to it for them."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from xlrules.character.character import Character
from xlrules.character.input_keys import box_of_key
from xlrules.character.opening import open_character
from xlrules.character.own_cells import added_tabs
from xlrules.character.own_weight import parts_of, row_for
from xlrules.character.typist import Typist
from xlrules.character.units import weight_unit
from xlrules.formula.address import Area, Cell, area_of
from xlrules.games.keys import COIN_KEYS, WEIGHT
from xlrules.locale import tr
from xlrules.locale.remedies import NameCell
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy
from xlrules.rules.words import Coin
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book

# So many that no rounding in a sheet's own formula hides them.
_A_HOARD = 10**6
# Beside a weight, "coins" alone would be read as its unit.
_COINS = tr("looted coins")


@lru_cache(maxsize=64)  # a haul is planned again at each change in it
def _weight_with(data: bytes, cell: Cell, figure: float) -> float:
    editor = Editor(Book(data))
    editor.set_value(cell, figure)
    return open_character(editor.to_bytes()).number("out_weight") or 0


def _gain_with(character: Character, cell: Cell, figure: float) -> float:
    """Works out how much more a sheet would weigh, in the game's unit, with this figure in one cell."""
    return rounded(_weight_with(character.book.data, cell, figure) - (character.number("out_weight") or 0), 3)


def _counted_as(character: Character, coin: Coin) -> float:
    """Works out what one more coin adds to a sheet's own total. It is 0 if the total ignores that metal."""
    box = box_of_key(character, COIN_KEYS[coin])
    return _gain_with(character, character.book.areas[box].first, (character.number(box) or 0) + _A_HOARD) / _A_HOARD


def heaviest_coin(character: Character, coins: Iterable[Coin], by_the_rules: float) -> float:
    """Gives the most that one of these coins would weigh on a sheet. A home-made total may weigh them its own way."""
    if weight_unit(character) is None:
        return by_the_rules
    with_cells = (coin for coin in coins if COIN_KEYS[coin].name in character.book.areas)
    return max((max(0, _counted_as(character, coin)) or by_the_rules for coin in with_cells), default=by_the_rules)


def _total_of_both(character: Character, weight: Area, purse: Area) -> Cell | None:
    """Finds the cell in which a home-made sheet adds some coins to what was given as its weight."""
    book = character.book
    tabs = {weight.tab, purse.tab} - added_tabs(book)
    parts = {(tab, *at): parts_of(book, area_of((tab, *at))) for tab in tabs for at in book.tabs[tab].cells.formulas}
    sums = [cell for cell in parts if all(any(map(each.overlaps, parts[cell])) for each in (weight, purse))]
    if not sums:
        return None
    editor = Editor(book)
    editor.set_value(purse.first, _A_HOARD)
    laden = open_character(editor.to_bytes())
    # A speed may read both as well, but it does not grow with them.
    totals = (cell for cell in sums if isinstance(new := laden.value(cell), int | float) and new > _A_HOARD / 1000)
    return min(totals, key=lambda cell: len(parts[cell]), default=None)


def check_weighed_once(character: Character, coins: Iterable[Coin]) -> None:
    """Refuses new coins if the weight is only a subtotal, since the sheet's own total would then count them twice."""
    book = character.book
    if weight_unit(character) is None or (weight := book.areas.get(WEIGHT.name)) is None:
        return
    for coin in (coin for coin in coins if not _counted_as(character, coin)):
        if total := _total_of_both(character, weight, book.areas[box_of_key(character, COIN_KEYS[coin])]):
            problem = tr(
                "its weight is read from here, which leaves out the coins that {total} adds to it: {remedy}",
                total=book.label(total),
                remedy=NameCell(WEIGHT.word, book.label(total)),
            )
            raise Refused(problem, book.label(weight.first))


def _add_to_the_list(typist: Typist, figure: float, unit_size: float) -> bool:
    """Adds a weight to the coins' row in the list of gear. Returns False if the total would not gain just that."""
    character, lang = typist.character, typist.character.rules.lang
    coins = _COINS.text(lang)
    if (row := row_for(character.book, coins)) is None:
        return False
    held = character.value(row.weight)
    total = tidy(rounded(figure + (held if isinstance(held, int | float) else 0), 4))
    if not math.isclose(_gain_with(character, row.weight, total), figure * unit_size, abs_tol=0.01):
        return False
    typist.fill(WEIGHT.name, row.item, coins, tr("Item").text(lang))
    typist.fill(WEIGHT.name, row.weight, total, tr("Weight").text(lang))
    return True


def _take_off_the_list(typist: Typist, figure: float) -> None:
    """Lowers the coins' row, as far as it goes. Without one, nothing tells whether the total ever had their weight."""
    character, lang = typist.character, typist.character.rules.lang
    row = row_for(character.book, _COINS.text(lang))
    held = row and character.value(row.weight)
    if row and isinstance(held, int | float):
        typist.fill(WEIGHT.name, row.weight, tidy(rounded(max(0, held - figure), 4)), _COINS.text(lang))
    else:
        typist.notes.append(
            tr(
                "this sheet does not weigh coins, so spending them leaves its load as it was: "
                "if its weight includes them, lower it by hand"
            )
        )


def weigh_coins(typist: Typist, coins: Mapping[Coin, int], each: float) -> None:
    """Adds the weight of the coins that a home-made total ignores: as a row of its list, or else to the total.

    `each` is what one coin weighs, in the game's unit. A negative count is of coins that are spent.
    """
    character, unit = typist.character, weight_unit(typist.character)
    if unit is None or not unit.size:
        return
    weight = each * sum(count for coin, count in coins.items() if not _counted_as(character, coin))
    if not (figure := tidy(rounded(weight / unit.size, 4))):
        return
    if figure < 0:
        _take_off_the_list(typist, -figure)
        return
    if not _add_to_the_list(typist, figure, unit.size):
        if WEIGHT.name not in typist.inputs.boxes:
            problem = tr("its list of weights has no empty row for the coins: insert one, under a row of headings")
            raise Refused(problem, character.book.label(character.book.areas[WEIGHT.name].last))
        typist.add(WEIGHT.name, figure)
    typist.notes.append(tr("its total does not count these coins, so their weight was added: take it off as they go"))
