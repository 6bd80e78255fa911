"""The fixed vocabularies. A member's value is its Spanish text, its English text and any synonyms."""

from enum import Enum
from functools import cached_property
from typing import Self

from xlrules.rules.text import fold

LANGUAGES = ("es", "en")


class Word(Enum):
    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(self.value)

    def text(self, lang: str) -> str:
        return self.spellings[LANGUAGES.index(lang)]

    @classmethod
    def find(cls, typed: str) -> Self | None:
        folded = fold(typed)
        return next((word for word in cls if folded in word.folded), None)

    @cached_property
    def folded(self) -> set[str]:
        return set(map(fold, self.spellings))

    @classmethod
    def texts(cls, lang: str) -> list[str]:
        return [word.text(lang) for word in cls]


class Answer(Word):
    YES = "sí", "yes", "si", "x", "verdadero", "true", "1"
    NO = "no", "no", "falso", "false", "0"


class Pace(Word):
    RUNNING = "carrera", "running"
    ENCOUNTER = "encuentro", "encounter"


class Action(Word):
    ATTACK = "ataque", "attack"
    RUN = "carrera", "run"
    WITHDRAW = "retroceso", "withdraw"
    RETREAT = "retirada", "retreat"
    STAND_UP = "levantarse", "stand up"


class Unit(Word):
    LB = "lb", "lb", "libras", "pounds"
    KG = "kg", "kg", "kilos"


class Load(Word):
    NONE = "ninguna", "none", "ninguno"
    LIGHT = "ligera", "light"
    MEDIUM = "media", "medium"
    HEAVY = "pesada", "heavy"
    OVERLOADED = "excesiva", "overloaded"


class ArmourClass(Word):
    LIGHT = "ligera", "light"
    MEDIUM = "media", "medium"
    HEAVY = "pesada", "heavy"
    SHIELD = "escudo", "shield"


class Water(Word):
    CALM = "tranquilas", "calm"
    ROUGH = "agitadas", "rough"
    STORMY = "tormentosas", "stormy"


class Sleep(Word):
    RESTED = "descansado", "rested"
    CHECK = "prueba", "check"
    FATIGUED = "fatigado", "fatigued"


class State(Word):
    INTACT = "intacto", "intact"
    DAMAGED = "deteriorado", "damaged"
    DISABLED = "inutilizado", "disabled"
    DESTROYED = "destruido", "destroyed"


class Coin(Word):
    PLATINUM = "platino", "platinum"
    GOLD = "oro", "gold"
    ELECTRUM = "electro", "electrum"
    SILVER = "plata", "silver"
    COPPER = "cobre", "copper"


class ItemKind(Word):
    ARMOUR = "armadura", "armour"
    SHIELD = "escudo", "shield"
    WEAPON = "arma", "weapon"
    GEAR = "equipo", "gear"
    BACKPACK = "mochila", "backpack"
    SACK = "saco", "sack"


class Place(Word):
    CARRIED = "encima", "carried", "puesto", "worn"
    BACKPACK = "mochila", "backpack"
    SACK = "saco", "sack"
    MOUNT = "montura", "mount"
    LEFT = "dejado", "left behind"


class Stacking(Word):
    ADD = "se suman", "add"
    WORSE = "la peor", "worse"


class FirstCheck(Word):
    TABLE = "tabla", "table"
    PROSE = "texto", "prose"


class Growth(Word):
    GROWS = "crece", "grows"
    FIXED = "fija", "fixed"


class Threshold(Word):
    REACHED = "igualarlo", "reaching"
    EXCEEDED = "superarlo", "exceeding"


class Wear(Word):
    RULE = "regla", "rule"
    REBOUND = "rebote", "rebound"
