"""Guesses which cells of a home-made sheet hold the character, from their labels.

A guess is only ever shown, but it is likely to be followed. So where there is doubt, there is no guess.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.formats import bindable_inputs
from xlrules.character.labelled import Labelled, Labels, plain_label
from xlrules.character.own_cells import first_tab
from xlrules.character.unit_signs import heading_over
from xlrules.formula.address import Cell
from xlrules.formula.tokens import functions_meant
from xlrules.games import DEFAULT_GAME, GAMES, RULESET
from xlrules.games.keys import CLASS, WEIGHT, Key
from xlrules.rules.arguments import LARGEST, Kind, Name, Number
from xlrules.rules.text import is_quantity, words_of
from xlrules.rules.values import RuleError, is_blank

_TITLE_ROWS = 2
_SEVERAL = 3
_SHORTEST_NAME = 3
# By themselves, these may as well be a body's weight or an item's.
_ANY_WEIGHT = ("peso", "weight")
_ANY_TOTAL = "total"
_SUMS = {"SUM", "SUMIF", "SUMIFS", "SUMPRODUCT", "SUBTOTAL"}


class Guess(NamedTuple):
    key: Key
    cell: Cell
    label: str


def _fits(character: Character, cell: Cell, kind: Kind | None) -> bool:
    """Whether a cell holds the kind of thing that an input takes. Without a kind, that is any words."""
    value = character.value(cell)
    is_words = isinstance(value, str) and not is_quantity(value) and bool(words_of(value))
    if kind is None:
        return is_words
    # Beside "armour", a number may be its bonus or its weight as well as its penalty. And +2 is a bonus, not a score.
    if (isinstance(kind, Name) and not is_words) or str(value).startswith("+"):
        return False
    try:
        kind.read(character.rules, value)
    except RuleError:
        return False
    return True


def _is_the_load(character: Character, labels: Labels, found: Labelled) -> bool:
    """Whether a figure under one of the weight's labels is surely the total that is carried."""
    if found.spelling in _ANY_WEIGHT:
        return not _SUMS.isdisjoint(functions_meant(character.book.formula(found.cell) or ""))
    if found.spelling == _ANY_TOTAL:
        heading = heading_over(character.book, found.cell)
        return heading is not None and labels.spelling_at(heading, WEIGHT) not in (None, _ANY_TOTAL)
    return True


def _by_name(character: Character, key: Key) -> Iterator[Labelled]:
    """Yields the filled cells whose defined name is one of an input's spellings. Two letters may stand for anything."""
    names = {plain_label(name): (name, area) for name, area in character.book.areas.items() if area.size == 1}
    for spelling in map(plain_label, (key.name, *key.spellings)):
        if spelling in names and len(spelling) >= _SHORTEST_NAME:
            name, area = names[spelling]
            if not is_blank(character.value(area.first)):
                yield Labelled(area.first, name, spelling, is_below=False)


def _the_surest(found: list[Labelled], key: Key) -> Labelled | None:
    """Picks the value under the surest spelling, and beside its label sooner than below. A tie gives none."""
    spellings = list(map(plain_label, key.spellings))
    ranked: dict[tuple[int, bool], dict[Cell, Labelled]] = defaultdict(dict)
    for each in found:
        ranked[spellings.index(each.spelling), each.is_below][each.cell] = each
    best = list(ranked[min(ranked)].values()) if ranked else []
    return best[0] if len(best) == 1 else None


def _by_label(character: Character, labels: Labels, main_tab: int, key: Key, kind: Kind | None) -> Labelled | None:
    places = labels.places_of(key)
    # Other tabs hold lists and tables, where any label turns up. Only the load is as likely to be totalled there.
    if key is not WEIGHT and (len(places) > 1 or isinstance(kind, Name | None)):
        places = [place for place in places if place[0] == main_tab]
    values = (labels.value_of(place, key, lambda cell: _fits(character, cell, kind)) for place in places)
    found = [each for each in values if each and (key is not WEIGHT or _is_the_load(character, labels, each))]
    return _the_surest([each for each in found if each.cell[0] == main_tab] or found, key)


def _guess(character: Character, labels: Labels, main_tab: int, key: Key, kind: Kind | None) -> Guess | None:
    """Guesses an input's cell: by our own name for it, then by its label, and last by a name of the workbook's."""
    named = [
        each
        for each in _by_name(character, key)
        if _fits(character, each.cell, kind) and (key is not WEIGHT or _is_the_load(character, labels, each))
    ]
    ours = [each for each in named if each.label == key.name]
    found = next(filter(None, (*ours, _by_label(character, labels, main_tab, key, kind), *named)), None)
    return Guess(key, found.cell, found.label) if found else None


def _kinds(game: str) -> Mapping[Key, Kind | None]:
    play, inputs = GAMES[game].play, bindable_inputs(game)
    figure = Number(least=-LARGEST, whole=False)
    return {key: inputs[key.name] for key in play.keys} | {
        key: None if key is CLASS else figure for key in play.table_keys
    }


def guess_cells(character: Character, game: str) -> list[Guess]:
    labels, kinds = Labels(character, game), _kinds(game)
    # The character is on the first tab that has labels for several of its inputs.
    keys_on = Counter(tab for key in kinds for tab in {place[0] for place in labels.places_of(key)})
    main_tab = min(keys_on, key=lambda tab: (-min(keys_on[tab], _SEVERAL), tab), default=0)
    guesses = [guess for key, kind in kinds.items() if (guess := _guess(character, labels, main_tab, key, kind))]
    claims = Counter(guess.cell for guess in guesses)
    return [guess for guess in guesses if claims[guess.cell] == 1]


def label_beside(character: Character, cell: Cell) -> str:
    """Returns the nearest text on a cell's left, or else the one above it."""
    tab, row, column = cell
    nearby = [*((tab, row, column - n) for n in (1, 2, 3)), (tab, row - 1, column)]
    return next(
        (text.strip() for each in nearby if isinstance(text := character.value(each), str) and text.strip()), ""
    )


def _game_in_title(character: Character) -> str | None:
    """Returns the game that the top of a workbook's first tab names."""
    values = character.book.tabs[first_tab(character.book)].values
    words = {word for (row, _), text in values.items() if row <= _TITLE_ROWS for word in words_of(str(text))}
    return next((game for game in GAMES if game in words), None)


def _game_called(character: Character) -> str | None:
    """Returns the game whose functions a workbook calls, if there is just one."""
    formulas = {formula for tab in character.book.tabs for formula in tab.cells.formulas.values()}
    # Taking every formula of a large workbook apart would take seconds.
    mention = re.compile("|".join(RULESET.functions))
    called = {name for formula in formulas if mention.search(formula.upper()) for name in functions_meant(formula)}
    games = [game.id for game in GAMES.values() if not called.isdisjoint(game.rules.functions)]
    return games[0] if len(games) == 1 else None


def guess_game(character: Character, usual: str = DEFAULT_GAME) -> str:
    return _game_in_title(character) or _game_called(character) or usual
