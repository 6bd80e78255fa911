"""Recognises a catalogue's rows in the names that players write. `formula/naming.py` does the same in a sheet.

A name is tried as it stands, then without its +1 or -1, then without its plurals, and then among the synonyms. A thing
is also tried without its numbers and remarks. Last come the synonyms that are left open, as "capa..." and "...cloak"
are, the longest first. Nothing is ever guessed from a likeness.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from xlrules.rules.phrases import Flag, Replacements, marked, name_in, replaced
from xlrules.rules.rulebook import Row, Rulebook, Table
from xlrules.rules.text import MINUS_SIGNS, fold

PLUSES = (1, 2, 3, 4, 5, -1, -2, -3, -4, -5)
# Stands, at either end of a synonym, for any other words.
ANYTHING = "..."
SIGNS = [
    ("(", " "),
    (")", " "),
    (",", " "),
    ("'", ""),
    ("’", ""),
    ("´", ""),
    ("&", " and "),
    ("…", ANYTHING),
    *((sign, "-") for sign in MINUS_SIGNS),
    ("+", " +"),
    ("+ ", "+"),
]
# Taken off each word in turn, which leaves a plural and its singular alike in both languages.
ENDINGS: Replacements = [("s ", " "), ("e ", " ")]
# In a key, the marks of a synonym that is open at its end or at its beginning.
OPEN_ENDS: Replacements = [(f"{ANYTHING};", ";>;"), (ANYTHING, "<;"), (";;", ";")]
# How many of a name's first words, and of its last ones, an open synonym may have.
LONGEST_BEGINNING, LONGEST_ENDING = 4, 3
# These make a thing another, more than one, or not at hand. A name that has one is doubtful, unless its row's names
# have it too. They are stems.
TELLING = [
    *("corta", "short", "mano", "hand", "handed", "tachonado", "tachonada", "studded", "malla", "mail", "arma"),
    *("toy", "juguet", "miniatur", "miniatura", "roto", "rota", "broken", "lleno", "llena", "full"),
    *("par", "pair", "docena", "dozen", "semana", "week"),
    *("casa", "hom", "posada", "inn", "mula", "mul", "caballo", "hors", "vender"),
]


class Recognised(NamedTuple):
    row: int
    plus: int = 0


class Naming(NamedTuple):
    """What a text was taken for."""

    # Empty if it names no row.
    table: str
    row: int
    plus: int
    # The names of that row, or its synonyms, among which it was found.
    key: str
    # True if all of it is a name, so that its numbers count nothing.
    is_whole: bool
    # As `phrases` marks it, without its plus.
    body: str


def plain_words(typed: str) -> list[str]:
    return [word for word in map(fold, replaced(typed, SIGNS).split()) if word]


def stems(words: str) -> str:
    """Gives plain words, each with a space after it, in a form that is the same for a plural and its singular."""
    return replaced(f"{words} ", ENDINGS)


def stem(words: Sequence[str]) -> str:
    return stems(" ".join(words)).replace(" ", "")


def named_row(table: Table, name: object) -> int | None:
    """Finds the row that another table names, which it must do to the letter."""
    rows = (
        at for column in (0, 1) for at, row in enumerate(table.rows) if str(row[column]).lower() == str(name).lower()
    )
    return next(rows, None)


def key_of(table: Table, row: Row) -> str:
    """Gives the text in which a row's names are searched for: |name|alias|;stem;stem;, or its synonyms' ;stem;stem;."""
    if table.spec.is_synonyms:
        others = row[2].replace("…", ANYTHING).replace(ANYTHING, f" {ANYTHING} ") if isinstance(row[2], str) else ""
        return replaced(f";{';'.join(stem(plain_words(each)) for each in others.split(','))};", OPEN_ENDS)
    names = [plain_words(name) for name in row[:2] if isinstance(name, str)]
    return f"|{'|'.join(map(''.join, names))}|;{';'.join(map(stem, names))};"


class _Keys:
    """The keys of some catalogues that are searched together, and of their synonyms."""

    def __init__(self, rules: Rulebook, ids: Sequence[str]) -> None:
        tables = [rules.tables[id] for id in ids]
        # Each key with the catalogue and row that it stands for. A synonym may be that of another catalogue's row.
        self.rows: dict[str, tuple[str, int]] = {}
        for table in tables:
            for at, row in enumerate(table.rows):
                self.rows.setdefault(key_of(table, row), (table.spec.id, at))
        self._own, self._synonyms = list(self.rows), list[str]()
        if tables[0].spec.synonyms:
            synonyms = rules.tables[tables[0].spec.synonyms]
            named = _rows_by_exact_name(tables)
            for row in synonyms.rows:
                self._synonyms.append(key := key_of(synonyms, row))
                self.rows.setdefault(key, named.get(str(row[0]).lower(), ("", 0)))

    def exact(self, words: Sequence[str]) -> str:
        return _first_with(f"|{''.join(words)}|", self._own)

    def synonym(self, pattern: str) -> str:
        return _first_with(pattern.replace(" ", ""), self._synonyms)

    def whole(self, stemmed: str) -> str:
        pattern = f";{stemmed.replace(' ', '')};"
        return _first_with(pattern, self._own) or self.synonym(pattern)


def _rows_by_exact_name(tables: Sequence[Table]) -> dict[str, tuple[str, int]]:
    found: dict[str, tuple[str, int]] = {}
    for table in tables:
        for column in (0, 1):
            for at, row in enumerate(table.rows):
                found.setdefault(str(row[column]).lower(), (table.spec.id, at))
    return found


def _first_with(pattern: str, keys: Sequence[str]) -> str:
    return next((key for key in keys if pattern in key), "")


@lru_cache(maxsize=32)
def search_keys(rules: Rulebook, ids: tuple[str, ...]) -> _Keys:
    return _Keys(rules, ids)


def row_known_as(rules: Rulebook, table: str, name: str) -> int | None:
    """Finds the row that has this whole name or synonym, however it is spelled. A plus makes it another name."""
    keys, words = search_keys(rules, (table,)), plain_words(name.replace(ANYTHING, " "))
    key = (keys.exact(words) or keys.whole(stem(words))) if words else ""
    id, row = keys.rows.get(key, ("", 0))
    return row if id else None


def sign_in(text: str) -> int:
    """Finds where the first word with a sign begins, or gives -1. A plus goes before a minus."""
    padded = f" {text}"
    return padded.find(" +") if " +" in padded else padded.find(" -")


def _plus_in(text: str) -> int:
    """Reads a +1 or -1. In a remark it counts only alone, since "(+3 against undead)" is not the thing's plus."""
    at = sign_in(text)
    plus = next((plus for plus in PLUSES if at >= 0 and f"{text} ".startswith(f"{plus:+} ", at)), 0)
    is_alone = text[:at].endswith("| ") and text[at + 3 : at + 4] in ("|", "#")
    return plus if "|" not in text[:at] or is_alone else 0


def _without_plus(text: str, plus: int) -> str:
    return f" {text} ".replace(f" {plus:+} ", " ", 1).strip()


def _beginnings(stemmed: str, *counts: int) -> Iterator[str]:
    words = stemmed.split(" ")[:-1]
    return (f";{''.join(words[:count])};>" for count in counts if count <= len(words))


def _endings(stemmed: str) -> Iterator[str]:
    """Yields the patterns for the last words before any "of", which is where English has the noun."""
    words = f"{stemmed} of ".partition(" of ")[0].split()
    return (f"<;{''.join(words[-count:])};" for count in range(LONGEST_ENDING, 0, -1))


def _key_of_thing(keys: _Keys, body: str, plus: int, whole: str) -> str:
    """Finds the key of a thing, from the likeliest way to the least. `whole` is that of all its words, if any."""
    phrase = name_in(body)
    name, core = (stems(" ".join(each.replace("|", " ").split())) for each in (phrase, phrase.partition("|")[0]))
    if not core.strip():
        return whole
    longer = map(keys.synonym, _beginnings(name, *range(LONGEST_BEGINNING, 1, -1)))
    shorter = map(keys.synonym, (*_endings(core), *_beginnings(name, 1)))
    key = (
        (keys.synonym(f";{core}+;") if plus else "")
        or whole
        or keys.whole(name)
        or next(filter(None, longer), "")
        or keys.whole(core)
        or next(filter(None, shorter), "")
    )
    is_another = not whole and any(f" {word} " in f" {name}" and word not in key for word in TELLING)
    return "" if is_another else key


@lru_cache(maxsize=1024)
def naming_of(rules: Rulebook, tables: tuple[str, ...], typed: str, reads_phrases: bool = True) -> Naming:
    """Finds what a text names, in catalogues that share their synonyms.

    Without `reads_phrases` a thing is read as any other name is, which is all that a format-2 sheet does.
    """
    keys, words = search_keys(rules, tables), " ".join(plain_words(typed))
    has_things = reads_phrases and rules.tables[tables[0]].spec.has_things
    text = marked(typed) if has_things else words
    plus = 0 if keys.exact(words.split()) else _plus_in(text)
    rest, body = _without_plus(words, plus), _without_plus(text, plus)
    whole = keys.exact(rest.split()) or keys.whole(stems(rest)) if rest else ""
    if has_things:
        key = _key_of_thing(keys, body, plus, whole)
    else:
        # A number at the end may be a quantity or a score, which must not be passed over.
        beginnings = () if rest[-1:].isdecimal() else _beginnings(stems(rest), 2, 1)
        key = whole or next(filter(None, map(keys.synonym, beginnings)), "")
    table, row = keys.rows.get(key, ("", 0))
    return Naming(table, row, plus, key, bool(whole), body)


def recognise(rules: Rulebook, table: str, typed: str, reads_phrases: bool = True) -> Recognised | None:
    """Finds the one row that a text names. Two things, as in "sword and shield", name none."""
    naming = naming_of(rules, (table,), typed, reads_phrases)
    is_two = not naming.is_whole and f"#{Flag.AND.value}" in naming.body
    return Recognised(naming.row, naming.plus) if naming.table and not is_two else None
