"""A sheet's boxes, sorted as a GM looks for them: the scores, the coins, and the rest by their tab."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.formats import format_of
from xlrules.character.input_keys import label_of_input
from xlrules.character.inputs import Box, Inputs
from xlrules.character.typed_values import as_typed
from xlrules.games import GAMES
from xlrules.games.profile import signed
from xlrules.jobs.attach.picking import InputName
from xlrules.layout.format import Format
from xlrules.layout.play_tab import ABILITIES
from xlrules.locale import Message
from xlrules.rules.arguments import Choice, Name, YesNo
from xlrules.rules.words import Answer, Coin

_LONGEST_LINE = 60


class ShownBox(NamedTuple):
    # Its defined name, by which it can be set.
    name: str
    label: str
    # Its address, as a problem gives it.
    cell: str
    # What it holds, as someone would type it.
    text: str
    # The player's own formula, if it has one.
    formula: str | None
    # What the sheet would understand in it, if it takes a word or a name.
    choices: Sequence[str] = ()
    # The modifier of a score, unless it is 0.
    modifier: Message | None = None

    @property
    def is_prose(self) -> bool:
        """Whether it holds more than fits on a line, as notes do."""
        return "\n" in self.text or len(self.text) > _LONGEST_LINE


class CoinBoxes(NamedTuple):
    coin: Coin
    carried: ShownBox
    stored: ShownBox | None


class SortedBoxes(NamedTuple):
    scores: Sequence[ShownBox] = ()
    coins: Sequence[CoinBoxes] = ()
    # By the title of their tab.
    others: Sequence[tuple[str, Sequence[ShownBox]]] = ()

    @property
    def by_name(self) -> dict[str, ShownBox]:
        coins = (box for each in self.coins for box in (each.carried, each.stored) if box)
        return {box.name: box for box in (*self.scores, *coins, *(box for _, own in self.others for box in own))}


def _choices(character: Character, name: str, lang: str) -> list[str]:
    named = character.format and character.format.all_names.get(name)
    kind = named.kind if named else None
    if isinstance(kind, Name):
        return row_names(character, kind.table)
    if isinstance(kind, Choice):
        return kind.vocabulary.texts(lang)
    return Answer.texts(lang) if isinstance(kind, YesNo) else []


def row_names(character: Character, table: str) -> list[str]:
    return [row[0] for row in character.rules.tables[table].rows if isinstance(row[0], str) and row[0]]


def _label(character: Character, box: Box, lang: str) -> str:
    """Puts a label of ours into a language. One that the GM's master gave stays as it is."""
    stamp, other = character.stamp, _in_language(character, lang)
    if other and box.name in other.all_names:
        return other.all_names[box.name].label or other.label_over(box.name) or box.label
    if stamp and stamp.attached and box.name in (key.name for key in GAMES[stamp.game].play.all_keys):
        return InputName(stamp.game, box.name).text(lang)
    is_a_key = stamp and box.label == label_of_input(stamp.game, box.name, stamp.lang)
    return label_of_input(stamp.game, box.name, lang) if stamp and is_a_key else box.label


def shown_box(character: Character, box: Box, lang: str) -> ShownBox:
    label = _label(character, box, lang)
    return ShownBox(
        name=box.name,
        label=label[:1].upper() + label[1:],
        cell=character.book.label(box.cell),
        text=as_typed(box.value, lang),
        formula=box.formula,
        choices=_choices(character, box.name, lang),
        modifier=signed(character.number(f"out_{box.name.removeprefix('pc_')}_mod") or None),
    )


def _in_language(character: Character, lang: str) -> Format | None:
    stamp = character.stamp
    return format_of(stamp.format, stamp.design._replace(lang=lang)) if stamp else None


def _titles(character: Character, lang: str) -> dict[str, str]:
    """Gives the titles of our tabs in a language, by those that they have in the sheet's."""
    own, other = (_in_language(character, each) for each in (character.rules.lang, lang))
    return {a.title: b.title for a, b in zip(own.tabs, other.tabs, strict=True)} if own and other else {}


def boxes_in(character: Character, lang: str) -> SortedBoxes:
    """Sorts the boxes that a player can see."""
    book, titles = character.book, _titles(character, lang)
    seen = (box for box in Inputs(character).boxes.values() if box.cell[0] not in book.index.hidden)
    boxes = {box.name: shown_box(character, box, lang) for box in sorted(seen, key=lambda box: box.cell)}
    scores = [boxes.pop(name) for id in ABILITIES if (name := f"pc_{id}") in boxes]
    coins = [
        CoinBoxes(coin, boxes.pop(name), boxes.pop(f"{name}_stored", None))
        for coin in Coin
        if (name := f"pc_{coin.id}") in boxes
    ]
    others = defaultdict(list)
    for name, box in boxes.items():
        title = book.tabs[book.areas[name].tab].title
        others[titles.get(title, title)].append(box)
    return SortedBoxes(scores, coins, list(others.items()))
