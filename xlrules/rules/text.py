"""Reading what people type: names in any case or accent, and numbers as text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from xlrules.locale import Message, tr
from xlrules.rules.values import VALUE, RuleError, show

# A spreadsheet's MATCH reads these as wildcards, so no name may depend on them.
WILDCARDS = "*?~"
MINUS_SIGNS = "−–—"
DASHES = f"-‐‑‒―{MINUS_SIGNS}"

_ALIKE = 0.75
_NEAREST_SHOWN = 3
_SMALL_WORDS = {"de", "del", "el", "la", "y", "of", "the", "and", "a"}
_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,9})\s*[x×]?\s+(?P<name>.+)"),
    re.compile(r"(?P<name>.+?)\s+[x×]\s*(?P<count>[0-9]{1,9})"),
    re.compile(r"(?P<name>.+?)\s*\([x×]?(?P<count>[0-9]{1,9})\)"),
)
_NUMBER = re.compile(r"([+-]?)\s*([0-9]*)(?:([.,])([0-9]+))?\s*([^\W\d]*)\.?")


def alphabetical(name: str) -> tuple[str, str]:
    """Gives the key that sorts names as a Spanish dictionary does: case and accents aside, and with ñ after n."""
    letters = unicodedata.normalize("NFD", name.casefold()).replace("n\N{COMBINING TILDE}", "n\U0010ffff")
    return "".join(char for char in letters if not unicodedata.combining(char)), name


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Gives the form in which names are compared: no case, accents or spacing."""
    return "".join(
        char
        for char in unicodedata.normalize("NFKD", name.casefold())
        if not (char.isspace() or char in WILDCARDS or unicodedata.category(char) in ("Mn", "Cf"))
    )


# As much of `fold` as Spanish needs, for a formula to apply to a name in lower case. The last two marks are accents
# that are stored apart from their letter.
FORMULA_FOLDS = [(char, fold(char)) for char in "áéíóúàèìòùüñ \xa0" + WILDCARDS + "\u0301\u0303"]


def uncopied(stem: str) -> str:
    """Takes off a file's name what a browser adds to a second download of it."""
    return re.sub(r"\s*\(\d+\)$", "", stem)


def is_dash(text: str) -> bool:
    """Tells whether a text is only a dash, or a few, as people put in a box that has nothing."""
    marks = "".join(text.split())
    return bool(marks) and not marks.strip(DASHES)


def words_of(name: str) -> list[str]:
    """Splits a name into its folded words, without numbers or signs."""
    return [fold(word) for word in re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", name))]


def _likeness(one: str, other: str) -> float:
    from difflib import SequenceMatcher  # only errors need it

    return SequenceMatcher(None, one, other).ratio()


def _all_among(words: set[str], others: set[str]) -> bool:
    """Tells whether each word is among the others: as it is, cut short, or with a slip."""

    def is_among(word: str) -> bool:
        return any((len(word) > 2 and other.startswith(word)) or _likeness(word, other) > _ALIKE for other in others)

    return bool(words) and all(map(is_among, words))


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """Lists the names that may be meant: those a slip away, or that hold the typed words, or are held in them."""
    words, ranked = set(words_of(typed)) - _SMALL_WORDS, []
    for name in dict.fromkeys(names):
        own, likeness = set(words_of(name)) - _SMALL_WORDS, _likeness(fold(typed), fold(name))
        if likeness > _ALIKE or _all_among(words, own) or _all_among(own, words):
            # "cuero" means "armadura de cuero" sooner than a name that merely looks like it.
            ranked.append((words <= own, likeness, name))
    return [name for *_, name in sorted(ranked, key=lambda each: each[:2], reverse=True)[:_NEAREST_SHOWN]]


def with_nearest(problem: Message, typed: str, names: Iterable[str]) -> Message | None:
    """Adds the nearest names to a problem's message. Gives None if no name is near what was typed."""
    near = [show(name) for name in nearest(typed, names)]
    return tr("{problem}; nearest: {names}", problem=problem, names=near) if near else None


def _split(text: str) -> re.Match[str] | None:
    plain = "".join("-" if c in MINUS_SIGNS else c for c in text if unicodedata.category(c) != "Cf")
    match = _NUMBER.fullmatch(plain.strip())
    return match if match and (match[2] or match[4]) else None


def looks_like_number(text: str) -> bool:
    match = _split(text)
    return match is not None and not match[5]


def is_quantity(text: str) -> bool:
    """Tells whether a text is a number, with or without a unit."""
    return _split(text) is not None


def counted(text: str) -> tuple[str, int]:
    """Splits a text such as "3 torches", "torch x3" or "torches (3)" into its name and its number."""
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED)), None)
    return (match["name"], int(match["count"])) if match else (text, 1)


def starts_with_number(text: str) -> bool:
    return text.lstrip(" +-" + MINUS_SIGNS)[:1].isdecimal()


def is_ambiguous(text: str) -> bool:
    """Tells whether a number reads two ways: 1.200 is over a thousand in Spanish, and little over one in English."""
    match = _split(text)
    return match is not None and len(match[4] or "") == 3 and 1 <= len(match[2]) <= 3 and match[2][0] != "0"


def parse_number(text: str, units: Mapping[str, float]) -> float:
    """Reads a number from text. `units` maps each unit that may follow it to its size in the wanted one."""
    match = _split(text)
    if match is None:
        raise RuleError(VALUE, tr("{value} is not a number: type it in digits", value=show(text)))
    sign, whole, _, fraction, unit = match.groups("")
    if is_ambiguous(text):
        raise RuleError(
            VALUE,
            tr(
                "{value} is ambiguous: type {digits}, or the decimal as a number",
                value=show(text),
                digits=whole + fraction,
            ),
        )
    if unit and fold(unit) not in units:
        if units:
            raise RuleError(VALUE, tr("{value} has an unknown unit: use {units}", value=show(text), units=list(units)))
        raise RuleError(VALUE, tr("{value} has an unknown unit: type only the number", value=show(text)))
    return float(f"{sign}{whole or 0}.{fraction or 0}") * units.get(fold(unit), 1)
