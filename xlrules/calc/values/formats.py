"""Number formats, as TEXT applies them."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from xlrules.calc.values.date_formats import format_moment
from xlrules.calc.values.errors import VALUE, Doubt, ErrorResult
from xlrules.calc.values.numerals import number_as_text
from xlrules.calc.values.region import REGIONAL, Region
from xlrules.locale import tr
from xlrules.rules.digits import as_decimal, round_decimal

_PIECE = re.compile(
    r"""(?P<plain>"[^"]*"|\\.|_.|\[\$[^\]-]+\])|(?P<general>general)|(?P<exponent>e[+-])
    |(?P<date>am/pm|a/p|\[(?:h+|m+|s+)\]|y+|a+|m+|d+|h+|s+)|(?P<digit>[0\#?])|(?P<separator>[.,])|(?P<percent>%)
    |(?P<text>@)|(?P<end>;)|(?P<unknown>\[[^\]]*\]|["\\*_\[a-z])|(?P<itself>.)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_NUMERIC = ("digit", "separator")
_PADDING = {"0": "0", "?": " ", "#": ""}
_UNKNOWN = tr("xlrules does not know this TEXT format")


class FormatPiece(NamedTuple):
    kind: str
    text: str


@lru_cache(maxsize=256)
def _sections(format: str) -> list[list[FormatPiece]]:
    """Splits a format into its sections, which are for positive numbers, negative ones, 0 and text."""
    sections: list[list[FormatPiece]] = [[]]
    for match in _PIECE.finditer(format):
        kind, text = str(match.lastgroup), match[0]
        if text == '"':  # it is never closed
            raise ErrorResult(VALUE)
        if kind == "unknown":
            raise Doubt(_UNKNOWN)
        if kind == "end":
            sections.append([])
        elif kind == "plain":
            sections[-1].append(FormatPiece(kind, {'"': text[1:-1], "\\": text[1], "_": " ", "[": text[2:-1]}[text[0]]))
        else:
            sections[-1].append(FormatPiece(kind, text))
    if len(sections) > 4:
        raise ErrorResult(VALUE)
    return sections


def _has(pieces: list[FormatPiece], kind: str) -> bool:
    return any(piece.kind == kind for piece in pieces)


def format_text(text: str, format: str) -> str:
    sections = _sections(format)
    if len(sections) < 4 and not _has(sections[-1], "text"):
        return text
    return "".join(text if piece.kind == "text" else piece.text for piece in sections[-1])


def format_number(number: float, format: str, region: Region) -> str:
    sections = _sections(format)
    if _has(sections[-1], "text"):
        sections = sections[:-1] or [[FormatPiece("general", "")]]
    own_sign = number < 0 and len(sections) > 1
    pieces = sections[1] if own_sign else sections[2] if number == 0 and len(sections) > 2 else sections[0]
    if _has(pieces, "date"):
        if number < 0:
            raise ErrorResult(VALUE)
        if _has(pieces, "digit") or _has(pieces, "percent"):
            raise Doubt(_UNKNOWN)
        return format_moment(number, [(kind == "date", text) for kind, text in pieces], region)
    if _has(pieces, "general"):
        text = _general(abs(number), pieces, region)
        is_shown = True
    else:
        text, is_shown = _figures(as_decimal(abs(number)), pieces, region)
    if number < 0 and not own_sign and pieces and not _has(pieces, "digit") and not is_shown:
        raise Doubt(tr("programs differ on the sign of a negative number whose digits do not show"))
    return "-" + text if number < 0 and is_shown and not own_sign else text


def _general(number: float, pieces: list[FormatPiece], region: Region) -> str:
    text = number_as_text(number, region)
    # Spanish calls this format "Estándar", and it shows only 11 characters.
    if len(text) > 11 or _has(pieces, "digit") or region["truth words"] != "en":
        raise Doubt(_UNKNOWN)
    return "".join(text if piece.kind == "general" else piece.text for piece in pieces)


def _figures(number: Decimal, pieces: list[FormatPiece], region: Region) -> tuple[str, bool]:
    """Writes a number by one section of a format, and tells whether the text shows anything but 0."""
    if FormatPiece("itself", "/") in pieces and _has(pieces, "digit"):
        raise Doubt(_UNKNOWN)
    decimal, thousands = region.signs() if _has(pieces, "separator") else (".", ",")
    number = number.scaleb(2 * sum(piece.kind == "percent" for piece in pieces))
    kinds = [piece.kind for piece in pieces]
    end = kinds.index("exponent") if "exponent" in kinds else len(pieces)
    point = (
        pieces.index(FormatPiece("separator", decimal)) if FormatPiece("separator", decimal) in pieces[:end] else end
    )
    whole, fraction, exponent = pieces[:point], pieces[point + 1 : end], pieces[end:]
    whole, grouped, scale = _without_thousands(whole, thousands)
    fraction, misplaced, more_scale = _without_thousands(fraction, thousands)
    if misplaced or _has(fraction, "separator") or (point < end and not _has(pieces, "digit")):
        raise Doubt(REGIONAL)
    if grouped and not fraction and point == end and not re.search(r"[.,][0#?]{3}", "".join(p.text for p in pieces)):
        raise Doubt(REGIONAL)  # "0,0" was surely written where the comma is the decimal sign
    number = number.scaleb(-3 * (scale + more_scale))
    places = sum(piece.kind == "digit" for piece in fraction)
    ending = ""
    if exponent:
        number, ending = _scientific(number, whole, places, exponent)
    shown = round_decimal(number, places)
    before, _, after = f"{shown:f}".partition(".")
    text = _whole_part(before.lstrip("0"), whole, thousands if grouped else "", has_point=point < end)
    if point < end:
        text += decimal + _fraction_part(after, fraction)
    return text + ending, bool(shown) and _has(pieces, "digit")


def _without_thousands(pieces: list[FormatPiece], sign: str) -> tuple[list[FormatPiece], bool, int]:
    """Takes the thousands signs out, and tells whether they group the digits and how many follow them.

    Between digits the sign groups them, and after the last each one divides by 1000.
    """
    digits = [at for at, piece in enumerate(pieces) if piece.kind == "digit"]
    signs = [at for at, piece in enumerate(pieces) if piece == FormatPiece("separator", sign)]
    if signs and (not digits or signs[0] < digits[0] or any(pieces[at - 1].kind not in _NUMERIC for at in signs)):
        raise Doubt(_UNKNOWN)
    trailing = sum(at > digits[-1] for at in signs)
    return [piece for at, piece in enumerate(pieces) if at not in signs], len(signs) > trailing, trailing


def _scientific(
    number: Decimal, whole: list[FormatPiece], places: int, exponent: list[FormatPiece]
) -> tuple[Decimal, str]:
    if [piece.text for piece in whole if piece.kind == "digit"] != ["0"] or not _has(exponent, "digit"):
        raise Doubt(_UNKNOWN)
    power = number.adjusted() if number else 0
    if round_decimal(number.scaleb(-power), places) >= 10:
        power += 1
    letter, plus = exponent[0].text[0], exponent[0].text[1]
    sign = "-" if power < 0 else "+" if plus == "+" else ""
    return number.scaleb(-power), letter + sign + _whole_part(str(abs(power)), exponent[1:], "", has_point=False)


def _whole_part(digits: str, pieces: list[FormatPiece], thousands: str, has_point: bool) -> str:
    """Writes a number's whole part.

    The digits fill their places from the right, and the first place takes all that are left.
    """
    places = [at for at, piece in enumerate(pieces) if piece.kind == "digit"]
    texts = [piece.text for piece in pieces]
    if not places:
        return "".join(texts) + (digits if has_point else "")
    shown = [_PADDING[texts[at]] for at in places[: max(0, len(places) - len(digits))]] + list(digits)
    for at in range(len(shown) - 4, -1, -3):
        if shown[at].isdecimal():
            shown[at] += thousands
    extra = len(shown) - len(places)
    for at, text in zip(places, ["".join(shown[: extra + 1]), *shown[extra + 1 :]], strict=True):
        texts[at] = text
    return "".join(texts)


def _fraction_part(digits: str, pieces: list[FormatPiece]) -> str:
    rest = iter(digits.rstrip("0"))
    return "".join(next(rest, _PADDING[piece.text]) if piece.kind == "digit" else piece.text for piece in pieces)
