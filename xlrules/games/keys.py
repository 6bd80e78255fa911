"""The words by which a GM names a character's inputs, and with which home-made sheets label them."""

from typing import NamedTuple

from xlrules.locale import Message, tr


class Key(NamedTuple):
    # As it follows pc_ in a defined name.
    id: str
    word: Message
    # In either language, with commas between them and the surest first.
    labels: str
    # Whether a blank is a mistake, and not just "none".
    is_needed: bool = True

    @property
    def name(self) -> str:
        return f"pc_{self.id}"

    @property
    def spellings(self) -> list[str]:
        return self.labels.split(", ")


NAME = Key(
    "name", tr("name", context="key"), "nombre del personaje, character name, nombre, name, personaje, character"
)
STRENGTH = Key("strength", tr("strength", context="key"), "fuerza, strength, fue, str, fza")
DEXTERITY = Key("dexterity", tr("dexterity", context="key"), "destreza, dexterity, des, dex")
CONSTITUTION = Key("constitution", tr("constitution", context="key"), "constitución, constitution, con")
WISDOM = Key("wisdom", tr("wisdom", context="key"), "sabiduría, wisdom, sab, wis")
WEIGHT = Key(
    "weight",
    tr("weight", context="key"),
    "peso total, total weight, peso cargado, peso transportado, weight carried, total weight carried, carga total, "
    "total load, encumbrance, impedimenta, carga, load, peso, weight, total",
)
