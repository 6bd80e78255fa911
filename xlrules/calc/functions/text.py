"""Functions that cut, join, search and recase text."""

import re
from collections.abc import Iterator

from xlrules.calc.functions.gathering import filled_values
from xlrules.calc.functions.kinds import AnyOperand, NumberNotTruth, Numeric, Operand, Text, Truth, Whole
from xlrules.calc.functions.registry import function
from xlrules.calc.runtime.frame import OMITTED
from xlrules.calc.runtime.ranges import CellRange, MultiRange
from xlrules.calc.values import wildcards
from xlrules.calc.values.arrays import Array
from xlrules.calc.values.coercion import fitting, to_text
from xlrules.calc.values.errors import VALUE, Doubt, ErrorResult
from xlrules.calc.values.precision import truncated
from xlrules.calc.values.region import Region
from xlrules.locale import tr

_LAST_CHARACTER = 0x10FFFF


def _countable(text: str) -> str:
    if not text.isascii() and max(text) > "\uffff":
        raise Doubt(tr("versions of Excel count the characters of an emoji differently"))
    return text


def _at_least(least: int, number: float) -> int:
    if number < least:
        raise ErrorResult(VALUE)
    return truncated(number)


@function("LEN")
def length(text: Text) -> int:
    return len(_countable(text))


@function("LENB")
def length_in_bytes(text: Text) -> int:
    if text and max(text) > "\u024f":
        raise Doubt(tr("the bytes of this text depend on the computer's language"))
    return len(text)


@function("LEFT")
def left(text: Text, count: Numeric = 1.0) -> str:
    return _countable(text[: _at_least(0, count)])


@function("RIGHT")
def right(text: Text, count: Numeric = 1.0) -> str:
    return _countable(text[max(0, len(text) - _at_least(0, count)) :])


@function("MID")
def middle(text: Text, start: Numeric, count: Numeric) -> str:
    return _countable(text)[_at_least(1, start) - 1 :][: _at_least(0, count)]


@function("REPLACE")
def replace(text: Text, start: Numeric, count: Numeric, new: Text) -> str:
    first = _at_least(1, start) - 1
    result = _countable(text)[:first] + new + text[first + _at_least(0, count) :]
    fitting(len(result))
    return result


@function("SUBSTITUTE")
def substitute(text: Text, old: Text, new: Text, which: NumberNotTruth | None = None) -> str:
    if which is None and (old not in text or not old):
        return text
    pieces = text.split(old) if old else [text]
    if which is None:
        fitting(len(text) + (len(pieces) - 1) * (len(new) - len(old)))
        return new.join(pieces)
    nth = _at_least(1, which)
    result = old.join(pieces[:nth]) + new + old.join(pieces[nth:]) if nth < len(pieces) else text
    fitting(len(result))
    return result


@function("REPT")
def repeat(text: Text, count: Numeric) -> str:
    times = _at_least(0, count)
    fitting(len(text) * times)
    return text * times if text else ""


@function("LOWER")
def lower(text: Text) -> str:
    """Puts a text in lower case letter by letter, so that it keeps its length."""
    lowered = text.lower()
    return lowered if len(lowered) == len(text) and "Σ" not in text else "".join(char.lower()[0] for char in text)


@function("UPPER")
def upper(text: Text) -> str:
    return "".join(char.upper() if len(char.upper()) == 1 else char for char in text)


@function("PROPER")
def proper(text: Text) -> str:
    return re.sub(r"[^\W\d_]+", lambda word: upper(word[0][0]) + lower(word[0][1:]), text)


@function("TRIM")
def trim(text: Text) -> str:
    return " ".join(filter(None, text.split(" ")))


@function("CLEAN")
def clean(text: Text) -> str:
    return re.sub(r"[\x00-\x1f]", "", text)


@function("EXACT")
def exact(one: Text, other: Text) -> bool:
    return one == other


def _found(at: int, text: str, start: float) -> int:
    if at < 0:
        raise ErrorResult(VALUE)
    if start > len(text):
        raise Doubt(tr("programs differ on where an empty text is found"))
    return at + 1


@function("FIND")
def find(wanted: Text, text: Text, start: Numeric = 1.0) -> int:
    _countable(text)
    first = 0 if start == 1 else min(_at_least(1, start) - 1, len(text) + 1)
    return _found(text.find(wanted, first), text, start)


@function("SEARCH")
def search(wanted: Text, text: Text, start: Numeric = 1.0) -> int:
    first = _at_least(1, start) - 1
    return _found(
        wildcards.find(lower(wanted), lower(_countable(text)), first) if first <= len(text) else -1, text, start
    )


@function("CHAR")
def character(region: Region, code: Numeric) -> str:
    if not 1 <= code < 256:
        raise ErrorResult(VALUE)
    if code < 128:
        return chr(truncated(code))
    return bytes([truncated(code)]).decode(region["code page"], "ignore") or chr(int(code))


@function("CODE")
def character_code(region: Region, text: Text) -> int:
    if code_point(text) < 128:
        return code_point(text)
    if not (encoded := text[0].encode(region["code page"], "ignore")):
        raise Doubt(tr("systems differ on CODE of a character that their code page lacks"))
    return encoded[0]


@function("UNICHAR")
def unicode_character(code: Whole) -> str:
    if not 1 <= code <= _LAST_CHARACTER:
        raise ErrorResult(VALUE)
    if 0xD800 <= code <= 0xDFFF or code & 0xFFFE == 0xFFFE:
        raise Doubt(tr("programs differ on a code that is no character"))
    return chr(code)


@function("UNICODE")
def code_point(text: Text) -> int:
    if not text:
        raise ErrorResult(VALUE)
    return ord(text[0])


@function("CONCATENATE")
def concatenate(first: Text, *more: Text) -> str:
    fitting(len(first) + sum(map(len, more)))
    return first + "".join(more)


def _texts_in(region: Region, operand: AnyOperand, blanks_too: bool) -> Iterator[str]:
    for part in operand.parts if isinstance(operand, MultiRange) else [operand]:
        if not isinstance(part, CellRange | Array):
            yield "" if part is OMITTED else to_text(part, region)
            continue
        if isinstance(part, Array) and part.picked and None in part.stored:
            raise Doubt(tr("programs differ on whether a blank that IF takes from a range becomes 0"))
        for value in part.array().values() if blanks_too else filled_values(part):
            yield to_text(value, region)


def _check_joined(length: int) -> None:
    try:
        fitting(length)
    except ErrorResult:
        raise Doubt(tr("versions of Excel give different errors for a joined text that is too long")) from None


@function("CONCAT")
def join_all(region: Region, first: Operand, *more: Operand) -> str:
    texts = [text for operand in (first, *more) for text in _texts_in(region, operand, blanks_too=False)]
    _check_joined(sum(map(len, texts)))
    return "".join(texts)


@function("TEXTJOIN", gaps_take_defaults=True)
def join(region: Region, separator: Operand = "", skip_empty: Truth = True, *operands: Operand) -> str:
    separators = list(_texts_in(region, separator, blanks_too=True))
    texts = [
        text for operand in operands for text in _texts_in(region, operand, not skip_empty) if text or not skip_empty
    ]
    pieces = [piece for at, text in enumerate(texts) for piece in (text, separators[at % len(separators)])][:-1]
    _check_joined(sum(map(len, pieces)))
    return "".join(pieces)
