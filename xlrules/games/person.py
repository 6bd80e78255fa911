"""What the GM's screen says of a character in any game: their class, hit points, experience and gold."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from xlrules.games.filled import FilledSheet, typed_number
from xlrules.locale import LANGUAGES, FieldValue, Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.text import fold
from xlrules.rules.values import CellError, is_blank, tidy
from xlrules.rules.words import Coin

Typed = float | str | None


def entry_in(sheet: FilledSheet, name: str) -> Typed:
    """Reads a box that takes anything, as the screen shows it: a text on one line, or a rounded figure."""
    value = sheet.named(name)
    if is_blank(value) or isinstance(value, CellError | bool):
        return None
    return " ".join(value.split()) if isinstance(value, str) else tidy(rounded(value, 2))


def _in_the_inventory(sheet: FilledSheet, worths: Mapping[Coin, float]) -> Iterator[float]:
    """Yields the worth of each row of coins. `loot` writes a mount's so when the stored ones are elsewhere."""
    if {"inv_item", "inv_quantity"} <= sheet.book.areas.keys():
        names = {fold(coins_of(coin).text(lang)): worth for coin, worth in worths.items() for lang in LANGUAGES}
        items, quantities = sheet.book.areas["inv_item"], sheet.book.areas["inv_quantity"]
        for row in sheet.book.tabs[items.tab].cells.rows_in(items.left):
            name, count = sheet.value((items.tab, row, items.left)), sheet.value((quantities.tab, row, quantities.left))
            yield names.get(fold(str(name)), 0) * (count if isinstance(count, float) else 1)


def coins_of(coin: Coin) -> Message:
    return tr("{metal} coins", metal=coin)


class Person(NamedTuple):
    character_class: Typed
    hp: Typed
    hp_max: Typed
    experience: Typed
    # The worth of all their coins. None if the sheet has no cell for any.
    gold: float | None
    # The worth that the inventory states for its gems and the like. None if the sheet does not add that up.
    valuables: float | None

    @classmethod
    def of(cls, sheet: FilledSheet, worths: Mapping[Coin, float]) -> "Person":
        stems = {f"{coin.id}{where}": worth for coin, worth in worths.items() for where in ("", "_stored")}
        held = [
            (typed_number(sheet, f"pc_{stem}") or 0) * worth
            for stem, worth in stems.items()
            if f"pc_{stem}" in sheet.book.areas
        ]
        held += _in_the_inventory(sheet, worths)
        character_class, hp, hp_max, experience = (
            entry_in(sheet, f"pc_{each}") for each in ("class", "hp", "hp_max", "experience")
        )
        gold = tidy(rounded(sum(held), 2)) if held else None
        return cls(character_class, hp, hp_max, experience, gold, sheet.number("out_valuables"))

    @property
    def hit_points(self) -> "FieldValue | None":
        if self.hp_max is None or "/" in str(self.hp):
            return self.hp
        return tr("{now}/{most}", now="-" if self.hp is None else self.hp, most=self.hp_max)

    def as_json(self) -> dict[str, Any]:
        return {
            "class": self.character_class,
            "hp": self.hp,
            "hp_max": self.hp_max,
            "experience": self.experience,
            "gold": self.gold,
            "valuables": self.valuables,
        }
