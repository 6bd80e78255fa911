"""The light and the rations that a character has left.

A row gives a figure only if it can be read in one way. Any other that speaks of light or food is passed on in the
player's own words, so that it is neither miscounted nor missed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xlrules.games.possessions import Possession
from xlrules.locale import Message, tr, tr_count
from xlrules.rules.digits import rounded
from xlrules.rules.goods import Stock
from xlrules.rules.naming import named_row
from xlrules.rules.numerals import TIME, numerals_in
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import words_of
from xlrules.rules.values import tidy
from xlrules.rules.words import Measure, Place

# By the English name of the catalogue's row.
_LIGHTS: dict[str, Callable[[float], Message]] = {
    "torch": lambda count: tr_count("{count} torch", "{count} torches", count=count),
    "everburning torch": lambda count: tr_count(
        "{count} everburning torch", "{count} everburning torches", count=count
    ),
    "lantern": lambda count: tr_count("{count} lantern", "{count} lanterns", count=count),
    "oil": lambda count: tr_count("{count} flask of oil", "{count} flasks of oil", count=count),
    "candle": lambda count: tr_count("{count} candle", "{count} candles", count=count),
}
_DAYS = "days"
_AMOUNTS = _LIGHTS | {_DAYS: lambda count: tr_count("{count} day", "{count} days", count=count)}
_RATIONS = ("rations", "iron rations", "standard rations")
# These are folded.
_WORDS_FOR_LIGHT = (
    "antorcha antorchas farol faroles linterna linternas lampara lamparas aceite aceites vela velas "
    "torch torches lantern lanterns lamp lamps oil oils candle candles"
)
_WORDS_FOR_FOOD = "racion raciones comida provisiones viveres ration rations food provisions"


@dataclass
class Supply:
    """The light, or the food, that is in one place."""

    # How many of each light, or how many days.
    counted: Counter[str] = field(default_factory=Counter)
    unclear: list[Message] = field(default_factory=list)

    @property
    def amounts(self) -> dict[str, float]:
        return {what: tidy(rounded(self.counted[what], 1)) for what in _AMOUNTS if what in self.counted}

    @property
    def entries(self) -> list[Message]:
        amounts = (_AMOUNTS[what](count) for what, count in self.amounts.items())
        return [*amounts, *(tr("“{words}”", words=words) for words in self.unclear)]

    def as_json(self) -> dict[str, Any]:
        return {**self.amounts, "unclear": [words.text("en") for words in self.unclear]}


class Reserve(NamedTuple):
    """All the light, or all the food, that travels with a character."""

    carried: Supply
    mount: Supply

    @property
    def entries(self) -> list[Message]:
        return [*self.carried.entries, *(tr("{things} (mount)", things=each) for each in self.mount.entries)]

    @property
    def has_quotes(self) -> bool:
        return any(supply.unclear for supply in self)

    def add(self, row: Possession, what: str, amount: float | None) -> None:
        supply = self.mount if row.place is Place.MOUNT else self.carried
        if amount is None or row.place is None:
            supply.unclear.append(row.words)
        else:
            supply.counted.update({what: amount})

    def as_json(self) -> dict[str, Any]:
        return {"carried": self.carried.as_json(), "mount": self.mount.as_json()}


def _names(rules: Rulebook, row: Possession) -> Iterator[str]:
    """Yields what the catalogue calls a row's thing, in both languages and in small letters."""
    if (naming := row.line.naming).table:
        yield from (str(name).lower() for name in rules.tables[naming.table].rows[naming.row][:2])


def _is_numbered(row: Possession) -> bool:
    return row.quantity is not None or row.line.stated_count is not None


def _lights_in(row: Possession) -> float | None:
    """Counts a row's lights. Plain "torches" are more than one, and a "spent torch" may be none."""
    is_plural = any(word.endswith("s") for word in words_of(row.typed))
    return row.pieces if row.line.is_listed_name and (_is_numbered(row) or not is_plural) else None


def _days_in(rules: Rulebook, stock: Stock, row: Possession) -> float | None:
    """Counts a row's days of food. Where the catalogue's rations last a week, "7 rations" may be days or weeks."""
    units, line = rules.tables[stock.units], row.line
    unit = named_row(units, line.name)
    if unit is None or row.pieces is None or not line.is_listed_name:
        return None
    days, measure = (units.columns[column].entries[unit] for column in ("amount", "measure"))
    if measure is not Measure.DAYS or not isinstance(days, int | float):
        return None
    says_days = any(numeral.role.kind == TIME for numeral in numerals_in(line.naming.body))
    is_one_pack = row.pieces == 1 and (_is_numbered(row) or row.typed.lower() in _names(rules, row))
    return row.pieces * line.amount * days if says_days or is_one_pack or (days == 1 and _is_numbered(row)) else None


def _speaks_of(row: Possession, words: str) -> bool:
    """Whether a row has one of these words, and is not plainly something else, as "food for a horse" is."""
    is_another_thing = row.line.name and row.line.is_listed_name and row.line.inner is None and not row.line.doubt
    return not is_another_thing and not set(words.split()).isdisjoint(words_of(row.typed))


def light_and_rations(rules: Rulebook, stock: Stock, rows: Sequence[Possession]) -> tuple[Reserve, Reserve]:
    light, rations = Reserve(Supply(), Supply()), Reserve(Supply(), Supply())
    for row in (row for row in rows if row.place is not Place.LEFT):
        names = list(_names(rules, row))
        if kind := next((name for name in names if name in _LIGHTS), None):
            light.add(row, kind, _lights_in(row) if row.line.inner is None else None)
        elif _speaks_of(row, _WORDS_FOR_LIGHT):
            light.add(row, "", None)
        if any(name in _RATIONS for name in names):
            rations.add(row, _DAYS, _days_in(rules, stock, row))
        elif _speaks_of(row, _WORDS_FOR_FOOD):
            rations.add(row, "", None)
    return light, rations
