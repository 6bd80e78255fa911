"""Tells when two lines of an inventory are of the same thing, and writes a line again with another number.

Each rewriting is read back, and is given only if it then says just what it should.
"""

import math
import re
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import takewhile

from xlrules.locale import LANGUAGES
from xlrules.rules import phrases
from xlrules.rules.digits import rounded
from xlrules.rules.goods import Line, Stock
from xlrules.rules.naming import plain_words, stem, stems
from xlrules.rules.numerals import COUNT, FACTORS, FOOT, LENGTH, METRE, TIME, WORTH, NumberRole, Numeral, numerals_in
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import tidy
from xlrules.rules.words import Measure

_WORDS = "|".join(word for words in phrases.NUMBER_WORDS.values() for word in words.split())
_FIGURE = rf"(?:\d+(?:[.,]\d{{3}})*|\b(?:{_WORDS})\b)"
_UNITS = "|".join([*phrases.DAYS, *phrases.WEEKS, *phrases.FEET, *phrases.METRES]).replace("dia", "d[ií]a")
_NUMBER = re.compile(_FIGURE, re.IGNORECASE)
_COUNT = re.compile(rf"[(\[]\s*[x×]?\s*{_FIGURE}[^)\]]*[)\]]|(?:\bx|×)?\s*{_FIGURE}(?:\s*[x×](?!\w))?", re.IGNORECASE)
_EXTENT = re.compile(
    rf"[(\[]?(?:\b(?:de|of|para|for)\s+)?(?:{_FIGURE}|\buna)\s*(?:(?:{_UNITS})\b|['’])(?:\s+(?:de|of)\b)?[)\]]?",
    re.IGNORECASE,
)
_IN_ALL = re.compile(r",?\s*(?:\b(?:en|in)\s+)?\btotal\b", re.IGNORECASE)
_EACH = re.compile(r",?\s*\b(?:each|apiece|cada un[ao]|c/u)\b", re.IGNORECASE)
_MEASURES = {TIME: Measure.DAYS, LENGTH: Measure.FEET}
_UNITS_IN = {
    "es": {"dia", "dias", "semana", "semanas", "pie", "pies"},
    "en": {"day", "days", "week", "weeks", "foot", "feet", "ft"},
}
_SMALL_WORDS = {"d", "of", "del", "th"}


class Mention:
    """What one line says, in the terms in which things are counted in and out of an inventory."""

    def __init__(self, rules: Rulebook, stock: Stock, typed: str) -> None:
        self._rules, self._stock, self.typed = rules, stock, typed
        self.line = Line(rules, stock, typed)
        naming = self.line.naming
        self._numerals = [] if naming.is_whole else numerals_in(naming.body)
        self._name = stems(" ".join(phrases.name_in(naming.body).replace("|", " ").split()))

    def reading(self, typed: str) -> "Mention":
        """Reads another line by the same catalogues."""
        return Mention(self._rules, self._stock, typed)

    @property
    def row(self) -> tuple[str, int] | None:
        """The catalogue that has it, and its row there."""
        naming = self.line.naming
        return (naming.table, naming.row) if naming.table else None

    @property
    def inner_row(self) -> tuple[str, int] | None:
        return None if self.line.inner is None else (self._stock.catalogues[0], self.line.inner)

    @cached_property
    def _listed_names(self) -> list[str]:
        """Its row's names, in both languages."""
        names = self._rules.tables[self.row[0]].rows[self.row[1]][:2] if self.row else ()
        return [name for name in names if isinstance(name, str)]

    @property
    def words(self) -> set[str]:
        """The stems of the words of its name."""
        return set(self._name.split()) - _SMALL_WORDS

    @property
    def all_words(self) -> set[str]:
        """The stems of the words of its name, and of its row's names."""
        return self.words.union(*(stems(" ".join(plain_words(name))).split() for name in self._listed_names))

    def _detail(self, numeral: Numeral) -> Hashable:
        if numeral.role.kind == WORTH:
            return self.line.value
        return numeral.figure, self.line.inner if self.inner_row else stem(numeral.rest.replace("|", " ").split())

    @cached_property
    def details(self) -> tuple[Hashable, ...]:
        """Its value, its contents and its remarks: all that its numbers say but for how many and how much."""
        return tuple(self._detail(each) for each in self._numerals if each.role.kind not in (COUNT, *_MEASURES))

    @property
    def has_listed_name(self) -> bool:
        """Whether it goes by its row's own name, in either language, and not by a synonym or by more words."""
        return self._name.replace(" ", "") in (stem(plain_words(each)) for each in self._listed_names)

    @cached_property
    def sort(self) -> Hashable:
        """What is the same in all the lines of one thing. A synonym is another sort: an agate is no garnet."""
        return self.row if self.has_listed_name else self._name.replace(" ", ""), self.line.naming.plus, self.details

    @property
    def is_plain(self) -> bool:
        """Whether it says no more than a name or a synonym in the catalogue does."""
        return self.row is not None and self.line.is_listed_name and not self.details

    @cached_property
    def _extent(self) -> Numeral | None:
        return next((each for each in self._numerals if each.role.kind in _MEASURES), None)

    @property
    def stated_size(self) -> float | None:
        """The days or the feet that it says that one of it is."""
        if (numeral := self._extent) is None:
            return None
        size = numeral.figure * FACTORS.get(numeral.role, 1) / (FOOT if numeral.role.kind == LENGTH else 1)
        return tidy(rounded(size, 2))

    @property
    def measure(self) -> Measure | None:
        """What it can be divided into, if it is measured in days or feet. Where no catalogue has it, its name tells."""
        if self.row is None:
            return _MEASURES[self._extent.role.kind] if self._extent else None
        size, measure = self.line.unit
        return measure if size and measure in _MEASURES.values() else None

    @property
    def size(self) -> float:
        """The days or the feet in one of it, or 1 if it has no such measure."""
        if self.stated_size is not None:
            return self.stated_size
        return self.line.unit[0] if self.measure else 1

    def _rewritten(self, pattern: re.Pattern[str], new: str, is_right: Callable[["Mention"], bool]) -> "Mention | None":
        texts = (self.typed[: each.start()] + new + self.typed[each.end() :] for each in pattern.finditer(self.typed))
        readings = (self.reading(" ".join(text.split()).strip(",;: ")) for text in texts)
        return next((each for each in readings if each.line.doubt in (None, self.line.doubt) and is_right(each)), None)

    def in_the_singular(self) -> "Mention":
        """Puts a catalogue's own name in place of its plural, where the line begins with that."""
        rest = self.typed.lstrip("0123456789 ")
        number = self.typed.removesuffix(rest)
        for name in self._listed_names:
            words, length = rest.split(), len(name.split())
            first = plain_words(" ".join(words[:length]))
            if first != plain_words(name) and stem(first) == stem(plain_words(name)):
                return self.reading(number + " ".join([name, *words[length:]]))
        return self

    def recounted(self, count: float) -> "Mention | None":
        """Gives the line with another count in place of the one that it states."""
        line = self._rewritten(
            _NUMBER, str(tidy(count)), lambda new: (new.sort, new.size, new.line.count) == (self.sort, self.size, count)
        )
        return line.in_the_singular() if line and count == 1 else line

    @property
    def is_a_bare_plural(self) -> bool:
        """Whether it is the plural of a name in the catalogue, with no number. What follows an "of" makes none."""
        pairs = zip(self.typed.lower().split(), self.in_the_singular().typed.split(), strict=False)
        head = takewhile(lambda pair: pair[0] not in ("de", "del", "of"), pairs)
        return not self._numerals and any(len(typed) > len(listed) for typed, listed in head)

    def _with_the_value_of_one(self) -> "Mention | None":
        """Turns "3 gems (150 gp in total)" into "3 gems of 50 gp"."""
        worth = next((each for each in self._numerals if each.role.kind == WORTH), None)
        if worth is None or not _IN_ALL.search(self.typed):
            return self
        each = tidy(worth.figure / self.line.count)
        apiece = self.reading(_IN_ALL.sub(" each", self.typed))
        return apiece._rewritten(
            _NUMBER, str(each), lambda new: (new.sort, new.line.count) == (self.sort, self.line.count)
        )

    def of_one(self) -> "Mention | None":
        """Gives the line without its count."""
        if self.line.stated_count is None:
            return self
        line = self._with_the_value_of_one()
        line = line and line._rewritten(
            _COUNT, " ", lambda new: (new.sort, new.size, new.line.stated_count) == (self.sort, self.size, None)
        )
        return self.reading(_EACH.sub("", line.typed)).in_the_singular() if line else None

    @property
    def _language(self) -> str:
        """The language of its name if the catalogue tells, or else that of its unit, or else the sheet's."""
        own, other = sorted(LANGUAGES, key=lambda lang: lang != self._rules.lang)
        # A row has its name in the sheet's language first.
        names = [set(stems(" ".join(plain_words(name))).split()) for name in self._listed_names]
        shares = [len(self.words & name) for name in names]
        if len(set(shares)) > 1:
            return own if shares[0] > shares[1] else other
        return own if _UNITS_IN[other].isdisjoint(plain_words(self.typed)) else other

    def _amount(self, size: float) -> str:
        """Words some days or feet. A length stays in metres if it was, or if only those come out whole."""
        assert self.measure
        metres, unit = rounded(size * FOOT / METRE, 1), self.measure.text(self._language)
        was_in_metres = self._extent is not None and self._extent.role is NumberRole.METRES
        if self.measure is Measure.FEET and not metres % 1 and (was_in_metres or size % 1):
            return f"{tidy(metres)} m"
        return f"{tidy(size)} {unit.removesuffix('s') if size == 1 else unit}"

    def resized(self, size: float) -> "Mention | None":
        """Gives the line of one such thing that has this many days or feet."""
        if self.measure is None or (one := self.of_one()) is None:
            return None
        bare = one._rewritten(_EXTENT, " ", lambda new: new.sort == self.sort and not new.stated_size) or one
        for line in (bare, self.reading(f"{bare.typed} ({self._amount(size)})")):
            is_read = line.line.doubt in (None, self.line.doubt) and line.measure is self.measure
            if is_read and line.sort == self.sort and math.isclose(line.size, size, abs_tol=0.02):
                return line
        return None

    def refilled(self, count: float) -> "Mention | None":
        """Gives the line of a quiver or the like, with another number of things in it."""
        wanted = self.row, self.inner_row, self.line.count, count
        return self._rewritten(
            _NUMBER,
            str(tidy(count)),
            lambda new: (new.row, new.inner_row, new.line.count, new.line.inner_count) == wanted,
        )
