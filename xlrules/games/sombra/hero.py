"""A Sombra character as the GM sees them, with their weapon lines."""

from dataclasses import dataclass
from typing import NamedTuple

from xlrules.games.filled import FilledSheet
from xlrules.games.kit import Kit, Weapon
from xlrules.games.party import Member
from xlrules.games.person import Person, Typed
from xlrules.games.possessions import list_rows
from xlrules.games.scenes import RowName
from xlrules.games.sombra.words import Load, Sleep, Water
from xlrules.locale import tr
from xlrules.rules.rulebook import Rulebook

ROLLS = {"attack": tr("Attack"), "reflexes": tr("Reflexes"), "fortitude": tr("Fortitude"), "will": tr("Will")}


def weapon_lines(sheet: FilledSheet) -> list[Weapon]:
    columns = "attack_total", "attack_damage", "attack_critical", "show_attack_critical"
    return [
        Weapon.of(
            row["attack_weapon"],
            attack=row.get("attack_total"),
            damage=row.get("attack_damage"),
            # Format 2 has the multiplier, but no threat range.
            critical=row.get("show_attack_critical", row.get("attack_critical")),
        )
        for row in list_rows(sheet, "attack_weapon", *columns)
    ]


class Worn(NamedTuple):
    """The armour and the shield that a character wears. Their table has their names in the other language too."""

    rules: Rulebook
    pieces: list[str]

    def text(self, lang: str) -> str:
        return " + ".join(RowName(self.rules, self.rules.armour, piece).text(lang) for piece in self.pieces)


@dataclass
class Hero(Member):
    person: Person
    typed: dict[str, Typed]
    rolls: dict[str, float | None]
    worn: Worn
    weight: float
    load: Load | None
    penalties: dict[str, float | None]
    # The chances of swimming.
    equipped: dict[Water, float | None]
    stripped: dict[Water, float | None]
    nights: float
    sleep: Sleep | None
    sleep_dc: float
    sleep_chance: float | None
    is_fatigued: bool
    kit: Kit
