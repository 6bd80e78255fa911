"""Reads a line of an inventory: what thing it is, how many, how much of it, what it holds and what it is worth.

`formula/goods.py` does the same in a sheet. Where a line may be read in two ways, it is doubtful, and is not counted.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from xlrules.locale import Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.lookup import row_of
from xlrules.rules.naming import named_row, naming_of, search_keys, sign_in, stems
from xlrules.rules.numerals import (
    CONTENTS,
    COUNT,
    FACTORS,
    FOOT,
    LENGTH,
    MOST_NUMBERS,
    TIME,
    WORTH,
    NumberRole,
    Numeral,
    numerals_in,
)
from xlrules.rules.phrases import Flag, name_in
from xlrules.rules.rulebook import Rulebook, Table, Unreadable
from xlrules.rules.text import counted
from xlrules.rules.words import CONTAINERS, Coin, ItemKind, Measure

# A greater number beside a singular is more likely its weight or its price.
MOST_OF_A_SINGULAR = 9
# These show that a length, a value or some contents are those of each of several things, or of all together.
EACH = [f"#{Flag.OF.value}", f"#{Flag.WITH.value}", " each ", " ea ", " apiece ", " cada "]
IN_ALL = " total "
METALS = {NumberRole.SILVER: Coin.SILVER, NumberRole.COPPER: Coin.COPPER}


@dataclass(frozen=True)
class Stock:
    """The tables in which a game has what adventurers carry, and the setting that has a coin's weight."""

    # A second one has only armour.
    catalogues: tuple[str, ...]
    units: str
    prices: str
    coins: str
    coin_weight: str


class Unclear(IntEnum):
    """Why a line is not counted."""

    NUMBER = 1
    TWO_THINGS = 2
    EACH_OR_ALL = 3

    @property
    def advice(self) -> Message:
        """The remedy in the few words that fit in a row."""
        return {
            Unclear.NUMBER: tr("Unclear number: use Quantity"),
            Unclear.TWO_THINGS: tr("Give each thing a row of its own"),
            Unclear.EACH_OR_ALL: tr('Add "each" or "in total"'),
        }[self]

    @property
    def remedy(self) -> Message:
        return {
            Unclear.NUMBER: tr("leave only its name, and put how many there are under Quantity"),
            Unclear.TWO_THINGS: tr("give each thing a row of its own, or type the weight of it all"),
            Unclear.EACH_OR_ALL: tr('add "each" or "in total"'),
        }[self]


def _entry(table: Table, column: str, row: int) -> Any:
    """Reads one of a catalogue's cells. One that is unreadable is a fault of the table, and tells a line nothing."""
    entry = table.columns[column].entries[row]
    return None if isinstance(entry, Unreadable) else entry


class Line:
    """What one line of an inventory says. Its figures are those of one of its things, but for `count`."""

    def __init__(self, rules: Rulebook, stock: Stock, typed: str, reads_phrases: bool = True) -> None:
        self._rules, self._stock, self._is_marked = rules, stock, reads_phrases
        self.naming = naming = naming_of(rules, stock.catalogues, typed, reads_phrases)
        self._is_one_name = naming.is_whole or not reads_phrases
        self._numerals = [] if self._is_one_name else numerals_in(naming.body)
        self._phrase = name_in(naming.body)

    def _first(self, kind: str) -> Numeral | None:
        return next((each for each in self._numerals[:MOST_NUMBERS] if each.role.kind == kind), None)

    def _has(self, *roles: NumberRole) -> bool:
        return any(each.role in roles for each in self._numerals)

    @property
    def name(self) -> str | None:
        """The name of its row of the catalogue."""
        return self._rules.tables[self.naming.table].name[self.naming.row] if self.naming.table else None

    @cached_property
    def kind(self) -> ItemKind | None:
        if self.naming.table != self._stock.catalogues[0]:
            return ItemKind.ARMOUR if self.naming.table else None
        kind: ItemKind | None = _entry(self._rules.tables[self.naming.table], "kind", self.naming.row)
        return kind

    @cached_property
    def unit(self) -> tuple[float, Measure | None]:
        """How many days, feet or missiles the catalogue's one of it is, or includes."""
        units = self._rules.tables[self._stock.units]
        row = named_row(units, self.name) if self.name else None
        return (0, None) if row is None else (_entry(units, "amount", row) or 0, _entry(units, "measure", row))

    @property
    def is_listed_name(self) -> bool:
        """Whether its name has no more words than one of its row's has."""
        return self.naming.is_whole or f";{stems(self._phrase.replace('|', ' ')).replace(' ', '')};" in self.naming.key

    @property
    def stated_count(self) -> float | None:
        numeral = self._first(COUNT)
        return numeral.figure if numeral else None

    @property
    def count(self) -> float:
        return 1 if self.stated_count is None else self.stated_count

    @cached_property
    def amount(self) -> float:
        """How many of the catalogue's units it is: 2 for a rope of 100 feet."""
        size, measure = self.unit
        numeral = self._first(LENGTH if measure is Measure.FEET else TIME)
        if not numeral or not size or measure not in (Measure.FEET, Measure.DAYS):
            return 1
        return numeral.figure * FACTORS.get(numeral.role, 1) / (size * FOOT if measure is Measure.FEET else size)

    def _row_called(self, words: str) -> int | None:
        keys = search_keys(self._rules, self._stock.catalogues[:1])
        table, row = keys.rows.get(keys.whole(stems(words)) if words else "", ("", 0))
        return row if table else None

    @cached_property
    def _named_after_it(self) -> int | None:
        numeral = self._first(CONTENTS)
        return self._row_called(numeral.rest.replace("#", "|").partition("|")[0].strip()) if numeral else None

    @property
    def inner(self) -> int | None:
        """The row of the first catalogue that it holds, or comes with."""
        return self._named_after_it if self._has(NumberRole.CONTENTS) else None

    @property
    def inner_count(self) -> float:
        numeral = self._first(CONTENTS)
        return numeral.figure if numeral and self.inner is not None else 0

    @property
    def coins(self) -> float:
        """How many coins it is, or holds."""
        numeral = self._first(WORTH)
        if numeral and (self.kind in CONTAINERS.values() or self._is_nameless or numeral.flag == Flag.WITH):
            return numeral.figure / self._shared_among
        return 0

    @property
    def _is_nameless(self) -> bool:
        return not self._phrase.strip(" |")

    @property
    def _shared_among(self) -> float:
        return max(1, self.count) if IN_ALL in self.naming.body else 1

    @property
    def value(self) -> float:
        """What it says that it is worth, in gold."""
        if not (numeral := self._first(WORTH)):
            return 0
        coins, metal = self._rules.tables[self._stock.coins], METALS.get(numeral.role)
        return numeral.figure * (coins.gold[row_of(coins.words.coin, metal)] if metal else 1) / self._shared_among

    def _is_no_count(self) -> bool:
        """Whether a number may be an armour class, a length, some charges, a weight or the pieces of one set."""
        is_plural, measure = "s " in self._phrase, self.unit[1]
        if not self._has(NumberRole.BRACKETED, NumberRole.BARE, NumberRole.PORTIONS):
            return measure is Measure.PIECES and self.count > 1
        return (
            self.kind in (ItemKind.ARMOUR, ItemKind.SHIELD)
            or measure not in (None, Measure.DAYS)
            or (self.count > MOST_OF_A_SINGULAR and not is_plural and not self._has(NumberRole.PORTIONS))
            or (self._has(NumberRole.BARE) and not self.is_listed_name)
            or (self._has(NumberRole.PORTIONS) and self.kind in CONTAINERS.values())
        )

    def _has_a_stray_sign(self) -> bool:
        """Whether a +1 was not taken for its plus, where that would matter."""
        at, body = sign_in(self.naming.body), self.naming.body
        protects = self.kind in (ItemKind.ARMOUR, ItemKind.SHIELD)
        return at >= 0 and not self.naming.plus and (at < body.find("|") or protects)

    def _has_unweighed_contents(self) -> bool:
        if self._has(NumberRole.DESCRIPTION):
            # A ring's ruby is in its value. A helmet's horns may be a horn, and what a sack has must be weighed.
            return self.kind in CONTAINERS.values() or (self._named_after_it is not None and not self._first(WORTH))
        if self.inner is None or (self.naming.table, self.naming.row) == (self._stock.catalogues[0], self.inner):
            return self._has(NumberRole.CONTENTS)
        if self.coins:  # the value may be that of its contents, or of more coins beside them
            return True
        # A weapon, a shield or a sack must have a row, to be used as one.
        return _entry(self._rules.tables[self._stock.catalogues[0]], "kind", self.inner) is not ItemKind.GEAR

    def _may_be_of_all(self) -> bool:
        body = self.naming.body
        is_each = any(sign in body for sign in EACH) or (
            body[:1] == "#" and self._numerals[0].role is not NumberRole.COUNT
        )
        weighs_more = self.amount != 1 or self.inner is not None
        return self.count > 1 and (weighs_more if IN_ALL in body else (weighs_more or self.value > 0) and not is_each)

    @cached_property
    def doubt(self) -> Unclear | None:
        if self._is_marked and self.naming.plus < 0 and self.kind is ItemKind.GEAR and "s " in self._phrase:
            return Unclear.NUMBER  # as in "torches -3"
        if self._is_one_name:
            return None
        kinds = [each.role.kind for each in self._numerals if each.role is not NumberRole.REMARK]
        is_muddled = len(self._numerals) > MOST_NUMBERS or len(set(kinds)) < len(kinds) or self._has(NumberRole.UNCLEAR)
        has_idle_days = self._first(TIME) is not None and self.unit[1] is not Measure.DAYS
        if is_muddled or has_idle_days or self._is_no_count() or self._has_a_stray_sign():
            return Unclear.NUMBER
        if self._has_unweighed_contents():
            return Unclear.TWO_THINGS
        return Unclear.EACH_OR_ALL if self._may_be_of_all() else None

    def _loose_contents(self) -> float:
        """Counts its contents, but for the missiles that a bow's own weight includes."""
        size, measure = self.unit
        is_its_load = measure is not None and self.inner == self._row_called(measure.text(self._rules.lang))
        return max(0, self.inner_count - size) if is_its_load else self.inner_count

    @property
    def weight(self) -> float | None:
        """What one of its things weighs, or None if the line or the catalogue does not tell."""
        rules, naming = self._rules, self.naming
        own = _entry(rules.tables[naming.table], "weight", naming.row) if naming.table else None
        if self.doubt or (own is None and not (self.coins and self._is_nameless)):
            return None
        inside = 0 if self.inner is None else _entry(rules.tables[self._stock.catalogues[0]], "weight", self.inner) or 0
        coin = getattr(rules.setting, self._stock.coin_weight) if self.coins else 0
        return rounded(self.amount * (own or 0) + self._loose_contents() * inside + self.coins * coin, 6)

    def _listed_price(self, name: str) -> float | None:
        prices = self._rules.tables[self._stock.prices]
        row = named_row(prices, name)
        return None if row is None else prices.gold[row]

    @property
    def price(self) -> float | None:
        """What one of its things costs, in gold: as it says, or else as listed. A magic or unusual one has no price."""
        if self.doubt or self.value:
            return None if self.doubt else self.value
        if self.name is None or self.naming.plus or not self.is_listed_name:
            return None
        own, first = self._listed_price(self.name), self._rules.tables[self._stock.catalogues[0]]
        inside = 0 if self.inner is None else self._listed_price(first.name[self.inner])
        return None if own is None or inside is None else self.amount * own + self.inner_count * inside


def split_count(rules: Rulebook, stock: Stock, typed: str) -> tuple[str, int]:
    """Takes the count out of a line, as in "3 torches", if the rest then says the same of one of them."""
    name, count = counted(typed)
    whole, rest = Line(rules, stock, typed), Line(rules, stock, name)
    if whole.weight is None:
        return (typed, 1) if whole.name else (name, count)
    is_the_same = (rest.weight, rest.value, rest.stated_count) == (whole.weight, whole.value, None)
    return (name, count) if whole.stated_count == count and is_the_same else (typed, 1)
