"""Makes new coins weigh on a home-made sheet whose own total does not count them."""

import math
from collections.abc import Mapping

from xlrules.character.character import Character
from xlrules.character.input_keys import box_of_key
from xlrules.character.opening import open_character
from xlrules.character.own_weight import row_for
from xlrules.character.typist import Typist
from xlrules.character.units import weight_unit
from xlrules.formula.address import Cell
from xlrules.games.keys import COIN_KEYS, WEIGHT
from xlrules.locale import tr
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy
from xlrules.rules.words import Coin
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor

# So many that no rounding in a sheet's own formula hides them.
_A_HOARD = 10**6
# Beside a weight, "coins" alone would be read as its unit.
_COINS = tr("looted coins")


def _gain_with(character: Character, cell: Cell, figure: float) -> float:
    """Works out how much more a sheet would weigh, in the game's unit, with this figure in one cell."""
    editor = Editor(character.book)
    editor.set_value(cell, figure)
    before, after = (each.number("out_weight") or 0 for each in (character, open_character(editor.to_bytes())))
    return rounded(after - before, 3)


def _is_counted(character: Character, coin: Coin) -> bool:
    return bool(_gain_with(character, character.book.areas[box_of_key(character, COIN_KEYS[coin])].first, _A_HOARD))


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
    weight = each * sum(count for coin, count in coins.items() if not _is_counted(character, coin))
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
