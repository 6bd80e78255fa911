"""Reads what a GM types for an input as the sheet would, and gives what its cell should hold."""

import re

from xlrules.calc.values.coercion import LONGEST_TEXT
from xlrules.character.character import Character
from xlrules.character.input_keys import word_for
from xlrules.character.units import weight_unit
from xlrules.character.workings import is_worked_out
from xlrules.formula.address import Cell
from xlrules.games.keys import COINS, EXPERIENCE, WEIGHT
from xlrules.locale import Message, tr
from xlrules.locale.remedies import SetBox
from xlrules.rules.arguments import LARGEST, Kind, Name, Number
from xlrules.rules.digits import rounded
from xlrules.rules.naming import recognise
from xlrules.rules.text import fold, looks_like_number, parse_number, with_nearest
from xlrules.rules.values import VALUE, RuleError, Value, as_text, is_blank, show, tidy
from xlrules.rules.words import Answer, Word
from xlrules.workbook.read.validations import Choices, Limits, validation_of

ANY_NUMBER = Number(least=-LARGEST, whole=False)
_ALWAYS_TEXT = ("pc_name", "pc_player", "pc_notes")
_SPANISH = "áéíóúüñ"
# The screen and the loot count these, even where the sheet itself takes anything.
COUNTS = {EXPERIENCE.name: Number(), **{coin.name: Number(whole=False) for coin in COINS}}
_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,\s])\d{3}(\1\d{3})*")


def _plain(name: str, typed: Value) -> Value:
    """Returns the value for a box that takes anything.

    A text becomes a number only if nothing of it is lost, as the zeros of 007 would be.
    """
    if not isinstance(typed, str):
        return as_text(typed) if name in _ALWAYS_TEXT else typed
    digits = typed.strip()
    is_padded = digits[0] == "0" and digits[1:2].isdecimal()
    is_a_number = name not in _ALWAYS_TEXT and looks_like_number(digits) and not is_padded
    return tidy(parse_number(digits, {})) if is_a_number else typed


def _catalogued(character: Character, kind: Name, typed: Value) -> Value:
    """Returns the name to type for a row of a catalogue.

    It is in the user's own words where the sheet is sure to know them, or they have a plus. Otherwise it is in the
    catalogue's.
    """
    rules = character.rules
    if isinstance(typed, str):
        found = recognise(rules, kind.table, typed, character.reads_phrases)
        is_exact = rules.tables[kind.table].find(typed) is not None
        # A sheet's formulas forgive fewer accents than we do.
        is_plain = character.knows_everyday_names and all(char.isascii() or char in _SPANISH for char in typed.lower())
        stays_as_typed = (found.plus or is_plain) if found else kind.is_free
        if is_exact or stays_as_typed:
            return typed.strip()
    name: Value = kind.read(rules, typed)
    return name


def without_separators(kind: Kind | None, typed: Value) -> Value:
    """Takes the thousands' signs out of a whole number, in which 1.200 can only be a thousand and more."""
    if isinstance(kind, Number) and kind.whole and isinstance(typed, str) and _IN_THOUSANDS.fullmatch(typed.strip()):
        return re.sub(r"[.,\s]", "", typed)
    return typed


def warning_for(character: Character, name: str, value: Value) -> Message | None:
    """Returns a warning about a value that the sheet takes, but that may not do what the GM meant."""
    stem = name.removeprefix("pc_")
    if value is not None and character.play and is_worked_out(character, name):
        return tr(
            "{input} is now typed by hand, and no longer follows the experience: to undo that, {remedy}",
            input=word_for(character, name),
            remedy=SetBox(character.play.word_for(name)),
        )
    if stem in ("hp", "hp_max") and isinstance(value, str):
        return tr(
            "{input}: {problem}",
            input=word_for(character, name),
            problem=tr("{value} is not a number", value=show(value)),
        )
    return _why_unlisted(character, name, value)


def _why_unlisted(character: Character, name: str, value: Value) -> Message | None:
    """Warns of an unlisted name in a box that takes the player's own too, where a slip would pass for one."""
    kind = kind_of(character, name)
    if not isinstance(kind, Name) or not isinstance(value, str) or recognise(character.rules, kind.table, value):
        return None
    table = character.rules.tables[kind.table]
    problem = tr(
        '{value} is not in the table "{table}", so the sheet works nothing out from it',
        value=show(value),
        table=table.spec.title,
    )
    return with_nearest(problem, value, table.spellings) or problem


def as_cell_value(character: Character, cell: Cell, clean: Value | Word) -> Value:
    """Returns what a kind has read, as the sheet writes it."""
    if isinstance(clean, bool) and not isinstance(character.book.value(cell), bool):  # a tick box keeps its TRUE
        clean = Answer.YES if clean else Answer.NO
    if isinstance(clean, Word):
        return clean.text(character.rules.lang)
    return rounded(clean, 3) if isinstance(clean, float) else clean  # it may come from another unit


def _of_kind(character: Character, kind: Kind, cell: Cell, typed: Value) -> Value:
    if isinstance(kind, Name):
        return _catalogued(character, kind, typed)
    return as_cell_value(character, cell, kind.read(character.rules, without_separators(kind, typed)))


def _validated(character: Character, cell: Cell, value: Value) -> Value:
    """Checks a value against the cell's own validation, and returns it. A choice is spelled as its list has it."""
    rule = validation_of(character.book, cell)
    if isinstance(rule, Choices):
        spelled = {fold(as_text(each)): each for each in rule.values}
        typed = fold(as_text(value))
        if typed not in spelled:
            unknown = tr("{value} is unknown", value=show(value))
            raise RuleError(
                VALUE,
                tr("{problem}: give one of {choices}", problem=unknown, choices=list(map(show, rule.values[:20]))),
            )
        return spelled[typed] if isinstance(value, str) else value
    if isinstance(rule, Limits) and not rule.allow(value):
        raise RuleError(
            VALUE,
            tr(
                "the cell's own validation does not take {value}: give a number within its limits ({limits})",
                value=show(value),
                limits=rule.figures,
            ),
        )
    return value


def kind_of(character: Character, name: str) -> Kind | None:
    if name == WEIGHT.name and (unit := weight_unit(character)):
        return unit.kind
    named = character.format and character.format.all_names.get(name)
    return (named and named.kind) or COUNTS.get(name)


def without_its_metal(name: str, typed: Value) -> Value:
    """Takes the metal off an amount that is typed in its own box, such as 40 gp in the box for gold."""
    coin = next((key for key in COINS if key.name == name.removesuffix("_stored")), None)
    match = re.fullmatch(r"([\d\s.,]+)(\D+)", typed) if isinstance(typed, str) else None
    return match[1] if coin and match and fold(match[2]).replace(".", "") in map(fold, coin.spellings) else typed


def free_text(typed: str) -> str | None:
    """Returns what a cell should hold for a text that nothing reads beforehand."""
    if len(typed) > LONGEST_TEXT:
        raise RuleError(VALUE, tr("a cell holds at most {most:,} letters", most=LONGEST_TEXT))
    return None if is_blank(typed) else typed


def as_typed(value: Value, lang: str) -> str:
    """Spells what a cell holds as someone would type it."""
    if is_blank(value):
        return ""
    return value if isinstance(value, str) else show(value).text(lang)


def value_for(character: Character, name: str, cell: Cell, typed: Value) -> Value:
    """Returns what a cell should hold for a typed value. Raises RuleError for what the sheet would not take."""
    if is_blank(typed):
        return None
    if isinstance(typed, str):
        typed = free_text(typed)
    kind, typed = kind_of(character, name), without_its_metal(name, typed)
    value = _of_kind(character, kind, cell, typed) if kind else _plain(name, typed)
    return None if value is None else _validated(character, cell, value)
