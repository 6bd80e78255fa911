"""Functions that write numbers as text, and read them back."""

import re
import string

from xlrules.calc.functions.kinds import Numeric, Single, SingleOrError, Text, Truth, Whole
from xlrules.calc.functions.registry import function
from xlrules.calc.values.coercion import to_number, to_text
from xlrules.calc.values.errors import NUM, VALUE, Doubt, ErrorResult
from xlrules.calc.values.formats import format_number, format_text
from xlrules.calc.values.numerals import read_number
from xlrules.calc.values.precision import LARGEST_EXACT
from xlrules.calc.values.region import Region
from xlrules.locale import tr
from xlrules.rules.digits import as_decimal, round_decimal
from xlrules.rules.values import CellError

_DIGITS = string.digits + string.ascii_uppercase
_ROMAN = {"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}


@function("TEXT")
def formatted(region: Region, value: Single, format: Text) -> str:
    if len(format) > 255:
        raise ErrorResult(VALUE)
    if isinstance(value, bool):
        return format_text(to_text(value, region), format)
    number = read_number(value, region) if isinstance(value, str) else to_number(value, region)
    return format_text(str(value), format) if number is None else format_number(number, format, region)


@function("FIXED", gaps_take_defaults=True)
def fixed(region: Region, number: Numeric, places: Whole = 2, ungrouped: Truth = False) -> str:
    if places > 127:
        raise ErrorResult(VALUE)
    shown = round_decimal(as_decimal(number), places)
    text = f"{shown if shown else abs(shown):{'' if ungrouped else ','}f}"
    return text.translate(str.maketrans(".,", "".join(region.signs()))) if set(text) & set(".,") else text


@function("VALUETOTEXT", gaps_take_defaults=True)
def value_to_text(region: Region, value: SingleOrError, strict: Whole = 0) -> str:
    if strict not in (0, 1):
        raise ErrorResult(VALUE)
    if isinstance(value, CellError):
        if region["truth words"] != "en":
            raise Doubt(tr("Excel spells errors in the computer's language"))
        return value.code
    return '"' + value.replace('"', '""') + '"' if strict and isinstance(value, str) else to_text(value, region)


@function("VALUE")
def as_number(region: Region, value: Single) -> float:
    if isinstance(value, bool):
        raise ErrorResult(VALUE)
    return to_number(value, region)


@function("NUMBERVALUE", gaps_take_defaults=True)
def number_with_signs(region: Region, text: Text, decimal: Text | None = None, thousands: Text | None = None) -> float:
    point = region.signs()[0] if decimal is None else decimal[:1]
    group = ("." if point == "," else ",") if thousands is None else thousands[:1]
    if not point or not group or point == group:
        raise ErrorResult(VALUE)
    plain = re.sub(r"[ \t\r\n]", "", text)
    whole, _, fraction = plain.rstrip("%").partition(point)
    whole = whole.replace(group, "")
    if not plain:
        return 0
    if re.fullmatch(r"[+-]?[0-9]*", whole) and re.fullmatch("[0-9]*", fraction) and (whole.strip("+-") or fraction):
        return float(f"{whole}.{fraction}0") / 100.0 ** (len(plain) - len(plain.rstrip("%")))
    if re.search(r"[/:$€()eE]|.-", plain) and re.search(r"\d", plain):
        raise Doubt(tr("xlrules does not know how NUMBERVALUE reads this text"))
    raise ErrorResult(VALUE)


@function("DECIMAL")
def from_base(text: Text, base: Whole) -> float:
    if len(text) > 255:
        raise ErrorResult(VALUE)
    if text != text.lstrip(" \t") or (base != 10 and re.match(r"(?i)0?x|.*[hb]$", text) and base in (2, 16)):
        raise Doubt(tr("programs differ on what DECIMAL allows around the digits"))
    if not 2 <= base <= len(_DIGITS) or not text.isascii() or not set(text.upper()) <= set(_DIGITS[:base]):
        raise ErrorResult(NUM)
    return int(text or "0", base)


@function("BASE")
def in_base(number: Numeric, base: Whole, least_length: Whole = 0) -> str:
    if not (0 <= number < LARGEST_EXACT and 2 <= base <= len(_DIGITS) and 0 <= least_length <= 255):
        raise ErrorResult(NUM)
    rest, digits = int(number), ""
    while rest:
        rest, digit = divmod(rest, base)
        digits = _DIGITS[digit] + digits
    return (digits or "0").zfill(least_length)


@function("ROMAN")
def roman(region: Region, number: Numeric, form: Single = 0.0) -> str:
    """Writes a number in Roman numerals.

    Each step of `form` lets one smaller letter be subtracted: 499 goes from CDXCIX to ID.
    """
    brevity = (0 if form else 4) if isinstance(form, bool) else int(to_number(form, region))
    if not 0 <= number < 4000 or not 0 <= brevity <= 4:
        raise ErrorResult(VALUE)
    rest, text, letters = int(number), "", list(_ROMAN)
    for at, (letter, value) in enumerate(_ROMAN.items()):
        count, rest = divmod(rest, value)
        text += letter * count
        nearest = at + 2 - at % 2
        for smaller in reversed(letters[nearest : nearest + brevity + 1]):
            if rest >= value - _ROMAN[smaller]:
                text, rest = text + smaller + letter, rest - value + _ROMAN[smaller]
                break
    return text


@function("ARABIC")
def arabic(text: Text) -> int:
    numeral = text.strip(" ").upper()
    letters = numeral.removeprefix("-")
    if len(text) > 255 or not set(letters) <= set(_ROMAN) or numeral == "-":
        raise ErrorResult(VALUE)
    total = largest = 0
    for value in (_ROMAN[letter] for letter in reversed(letters)):
        total += value if value >= largest else -value
        largest = max(largest, value)
    return total if letters == numeral else -total
