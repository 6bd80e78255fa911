"""Tells what each number in a line of an inventory is: a count, a length, some days, a value or a thing's contents.

`formula/numerals.py` does the same in a sheet, where a role is its two letters.
"""

from enum import Enum
from typing import NamedTuple

from xlrules.rules import phrases
from xlrules.rules.phrases import Flag

# A line with more is asked about.
MOST_NUMBERS = 2
# Lengths are compared in decimetres, since the books take 10 feet for 3 metres.
FOOT, METRE, WEEK = 3, 10, 7
# The kinds of role. Each role begins with the letter of its kind.
COUNT, LENGTH, TIME, WORTH, CONTENTS = "CLTWK"


class NumberRole(str, Enum):  # noqa: UP042 (Python 3.10 has no StrEnum)
    COUNT = "Cx"
    # A number with no word after it, in brackets or not. It may as well be a price, or the charges of a wand.
    BRACKETED = "Cb"
    BARE = "Cn"
    # As in "oil (3 flasks)".
    PORTIONS = "Cp"
    FEET = "Lf"
    METRES = "Lm"
    DAYS = "Td"
    WEEKS = "Tw"
    GOLD = "Wg"
    SILVER = "Ws"
    COPPER = "Wc"
    CONTENTS = "Kk"
    # What follows "with" and no number, which may only describe the thing.
    DESCRIPTION = "Ko"
    REMARK = "--"
    UNCLEAR = "??"

    @property
    def kind(self) -> str:
        """The letter that it shares with the roles of its kind, such as LENGTH."""
        return self.value[0]


FACTORS = {NumberRole.FEET: FOOT, NumberRole.METRES: METRE, NumberRole.WEEKS: WEEK}
# The role that each word gives to the number before it.
FOLLOWERS = {
    NumberRole.FEET: phrases.FEET,
    NumberRole.METRES: phrases.METRES,
    NumberRole.DAYS: phrases.DAYS,
    NumberRole.WEEKS: phrases.WEEKS,
    NumberRole.GOLD: phrases.GOLD,
    NumberRole.SILVER: phrases.SILVER,
    NumberRole.COPPER: phrases.COPPER,
    NumberRole.COUNT: ["x", "ud", "uds", "unidades", "restantes", "left", "pcs"],
    NumberRole.PORTIONS: [
        *("frascos", "viales", "botellas", "pintas", "trozos", "barritas", "hojas", "ramitas", "raciones"),
        *("flasks", "vials", "bottles", "pints", "pieces", "sticks", "blocks", "sheets", "sprigs"),
    ],
    NumberRole.REMARK: [
        *("cargas", "usos", "dosis", "conjuros", "hechizos", "horas", "turnos", "paginas", "plazas", "personas"),
        *("charges", "ch", "uses", "doses", "dose", "spells", "hours", "turns", "pages", "man", "person"),
    ],
    # A weight belongs in its own column, pp is silver in Spanish and platinum in English, and 2nd counts nothing.
    NumberRole.UNCLEAR: ["cn", "kg", "g", "lb", "lbs", "oz", "inch", "h", "pp", "ep", "st", "nd", "rd", "th", "er"],
}
_BY_FOLLOWER = {word: role for role, words in FOLLOWERS.items() for word in words}
_UNFOLLOWED = {Flag.BRACKET: NumberRole.BRACKETED, Flag.NOTHING: NumberRole.BARE}


class Numeral(NamedTuple):
    role: NumberRole
    figure: float
    flag: str
    # All that follows it in the marked line.
    rest: str


def _whole_number(digits: str) -> int | None:
    """Reads plain digits, in which one separator may stand before the last three."""
    first, separator, last = digits.partition("_")
    is_decimal = separator and (len(last) != 3 or first == "0")
    return int(first + last) if not is_decimal and (first + last).isdecimal() and len(first + last) < 10 else None


def _role(flag: str, digits: str, word: str) -> NumberRole:
    if not digits:
        return NumberRole.CONTENTS if flag == Flag.AND else NumberRole.DESCRIPTION
    if "d" in digits:
        return NumberRole.REMARK
    if _whole_number(digits) is None:
        return NumberRole.UNCLEAR
    role = _BY_FOLLOWER.get(word)
    if flag == Flag.LEADING and role is NumberRole.REMARK:  # as in "2 man tent"
        return NumberRole.UNCLEAR
    if flag in (Flag.LEADING, Flag.TIMES) and role in (None, NumberRole.REMARK, NumberRole.PORTIONS):
        return NumberRole.COUNT
    if flag in (Flag.WITH, Flag.AND) and role is NumberRole.PORTIONS:
        return NumberRole.CONTENTS
    if role:
        return role
    if word[:1] in ("|", "#"):
        return next((role for each, role in _UNFOLLOWED.items() if each == flag), NumberRole.UNCLEAR)
    return NumberRole.CONTENTS


def numerals_in(body: str) -> list[Numeral]:
    """Reads the numbers of a marked line."""
    numerals = []
    for at in (at for at, char in enumerate(body) if char == "#"):
        token, _, rest = body[at + 1 :].partition(" ")
        role, figure = _role(token[:1], token[1:], rest.partition(" ")[0]), _whole_number(token[1:])
        numerals.append(Numeral(role, 1 if figure is None else figure, token[:1], rest))
    return numerals
