"""Finds the input that a GM means by a word: its key or its label, in either language."""

from collections.abc import Mapping
from functools import cache

from xlrules.character.character import Character
from xlrules.character.formats import every_format, has_newer
from xlrules.games import GAMES
from xlrules.games.keys import COINS, EVERYDAY_WORDS, Key
from xlrules.layout.format import Design
from xlrules.locale import LANGUAGES, FieldValue, Message, tr
from xlrules.locale.remedies import ChooseGame, NameCell, Update
from xlrules.rules.text import fold, with_nearest
from xlrules.rules.values import show
from xlrules.workbook.limits import Refused


def plain_key(typed: str) -> str:
    return "".join(char for char in fold(typed).removeprefix("pc_") if char.isalnum())


@cache
def input_names(game: str) -> Mapping[str, str]:
    """Returns the name of each box of a game's sheets, by its key and by every label that it has had."""
    names: dict[str, str] = {}
    for format in (each for lang in LANGUAGES for each in every_format(Design(game, lang, "portable"))):
        for name, named in format.names.items():
            if name.startswith("pc_"):
                label = named.label.strip("¿?").lower()
                names.setdefault(label.partition(" (")[0], name)
                names |= {label: name, name.removeprefix("pc_"): name}
    for key in (*EVERYDAY_WORDS, *GAMES[game].play.all_keys):
        names |= dict.fromkeys([*key.spellings, *map(key.word.text, LANGUAGES)], key.name)
    return names


def named_by(typed: str, names: Mapping[str, str]) -> str | None:
    return {plain_key(key): name for key, name in names.items()}.get(plain_key(typed))


def boxes_of(character: Character) -> dict[str, str]:
    """Returns the names of the inputs that a sheet has, the GM's own included, by every word for them."""
    areas, ours = character.book.areas, character.format.names if character.format else {}
    game = character.stamp.game if character.stamp else ""
    names = {name: name for name, named in ours.items() if named.is_input and not named.group and name[:3] != "pc_"}
    for each in [game] if game in GAMES else GAMES:
        names |= input_names(each)
    names |= {name.removeprefix("pc_"): name for name in areas if name.startswith("pc_")}
    return {word: name for word, name in names.items() if name in areas}


def _is_any_games(typed: str) -> bool:
    return any(named_by(typed, input_names(game)) for game in GAMES)


def word_for(character: Character, name: str) -> str:
    """Returns what the sheet calls an input, or else its key."""
    format = character.format
    if format and name in format.all_names:
        label = format.all_names[name].label or format.heading_of(name)
        # An input that a master added has its name for a label.
        if label is not None and label != name:
            return label
    return character.play.word_for(name).text(character.rules.lang) if character.play else name.removeprefix("pc_")


@cache
def label_of_input(game: str, name: str, lang: str) -> str:
    """Returns what a game's sheets call an input in a language, or else its key."""
    for format in reversed(every_format(Design(game, lang, "portable"))) if game in GAMES else ():
        if name in format.names:
            return format.names[name].label or format.heading_of(name) or name
    return (GAMES[game].play.word_for(name).text(lang) if game in GAMES else name).removeprefix("pc_")


@cache
def label_of_list(game: str, name: str, lang: str) -> str | None:
    """Returns what a game's sheets call an entry of one of their lists, as "Weapon"."""
    for format in reversed(every_format(Design(game, lang, "portable"))) if game in GAMES else ():
        if name in format.lists and name in format.groups:
            return label_of_input(game, format.inputs_of(name)[0], lang)
    return None


@cache
def home_made_label(game: str, name: str, lang: str) -> str:
    """Returns what to call an input of a home-made sheet, whose own labels may be anything."""
    bindable = every_format(Design(game, lang, "portable", attached=True))[-1].bindable
    # Our sheets' box for a figure that they work out only overrules it, and is labelled so.
    result = name.replace("pc_", "out_", 1)
    if name in bindable:
        label = bindable[name].label
    elif name in (coin.name for coin in COINS):
        label = GAMES[game].play.word_for(name).text(lang)
    else:
        has_result = result in every_format(Design(game, lang, "portable"))[-1].names
        label = label_of_input(game, result if has_result else name, lang)
    return label[:1].upper() + label[1:]


def _no_box(character: Character, problem: Message, typed: str, word: FieldValue) -> Refused:
    """Adds to `problem` what the GM can do about the missing box. The advice calls the box `word`."""
    boxes, stamp = boxes_of(character), character.stamp
    is_of_its_game = stamp is not None and stamp.game in GAMES and named_by(typed, input_names(stamp.game)) is not None
    remedy: FieldValue
    if stamp and stamp.attached and (is_of_its_game or not _is_any_games(typed)):
        problem, remedy = with_nearest(problem, typed, boxes) or problem, NameCell(word)
    elif stamp and is_of_its_game and has_newer(stamp.format, stamp.design):
        remedy = Update()
    elif _is_any_games(typed):
        remedy = tr("give only the sheets that have one, or {remedy}", remedy=ChooseGame())
    elif slip := with_nearest(problem, typed, boxes):
        return Refused(slip)
    else:
        remedy = tr("give the label of one of its boxes")
    return Refused(tr("{problem}: {remedy}", problem=problem, remedy=remedy))


def box_for(character: Character, typed: str) -> str:
    """Returns the name of the box that the GM means by a word, or refuses the sheet if it has none."""
    if name := named_by(typed, boxes_of(character)):
        return name
    raise _no_box(character, tr("it has no cell for {key}", key=show(typed)), typed, typed)


def box_of_key(character: Character, key: Key) -> str:
    """Returns the name of the box that a job needs, or refuses the sheet if it has none."""
    if key.name in character.book.areas:
        return key.name
    raise _no_box(character, tr('it has no cell for "{key}"', key=key.word), key.id, key.word)
