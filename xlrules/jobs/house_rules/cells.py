"""Puts an entry of the rules into the text of a box, and reads what the GM typed there."""

import math
import re
import unicodedata

from xlrules.character.typed_values import without_separators
from xlrules.locale import spelled, tr
from xlrules.rules.arguments import LARGEST, Number
from xlrules.rules.loading import read_entry
from xlrules.rules.rulebook import Entry, Unreadable
from xlrules.rules.schema import OPEN, Field
from xlrules.rules.text import is_ambiguous, looks_like_number, parse_number
from xlrules.rules.values import RuleError, Value, repaired_text, show

LONGEST_ENTRY = 500
_WHOLE_KINDS = ("whole", "signed", "penalty", "score")


def entry_text(entry: Entry, lang: str) -> str:
    if entry is None or isinstance(entry, Unreadable):
        return ""
    return OPEN if entry == math.inf else spelled(entry, lang)


def _plain(typed: str) -> str:
    """Leaves one line of text, without the characters that no workbook can hold."""
    line = " ".join(repaired_text(typed).split())
    return "".join(char for char in line if unicodedata.category(char) not in ("Cc", "Cn"))


def _two_readings(field: Field, text: str) -> Unreadable:
    return Unreadable(
        tr(
            '"{rule}" holds {value}, which can be read two ways: type {whole} or {decimal}',
            rule=field.title,
            value=show(text),
            whole=re.sub("[.,]", "", text),
            decimal=text.rstrip("0").rstrip(".,") if text.endswith("0") else f"{text}0",
        )
    )


def _figure(field: Field, text: str) -> Entry:
    text = str(without_separators(Number(), text)) if field.kind in _WHOLE_KINDS else text
    if looks_like_number(text) and is_ambiguous(text):
        return _two_readings(field, text)
    try:
        number = parse_number(text, {field.unit: 1} if field.unit else {})
    except RuleError:
        return read_entry(field, text)  # it knows the open band, and what the column takes
    if abs(number) > LARGEST:
        return Unreadable(tr('"{rule}" holds {value}: type a smaller number', rule=field.title, value=show(text)))
    return read_entry(field, number)


def read_typed(field: Field, typed: str) -> Entry:
    """Reads a box, with either decimal sign and either language's words. What is wrong is Unreadable, and says why."""
    if len(typed) > LONGEST_ENTRY:
        return Unreadable(tr('"{rule}" is too long: keep it to {most} letters', rule=field.title, most=LONGEST_ENTRY))
    text = _plain(typed)
    if text and field.numeric:
        return _figure(field, text)
    word = field.vocabulary.find(text) if field.vocabulary else None
    value: Value = text or None
    return word or read_entry(field, value)
