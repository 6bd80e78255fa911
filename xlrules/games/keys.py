"""The words by which a GM names a character's inputs, and with which home-made sheets label them."""

from typing import NamedTuple

from xlrules.locale import Message, tr
from xlrules.rules.words import Coin

# Beside each metal's own name.
COIN_WORDS = {
    Coin.PLATINUM: ("mpt", "ppt", "mpl", "pt", "pp"),
    Coin.GOLD: ("mo", "po", "gp"),
    Coin.ELECTRUM: ("me", "pe", "ep"),
    Coin.SILVER: ("mp", "sp"),
    Coin.COPPER: ("mc", "pc", "cp"),
}


class Key(NamedTuple):
    # What follows pc_ in a defined name.
    id: str
    word: Message
    # The labels that it goes by in either language, with commas between them and the surest first.
    labels: str
    # Whether a blank is a mistake, and not just "none".
    is_needed: bool = True

    @property
    def name(self) -> str:
        return f"pc_{self.id}"

    @property
    def spellings(self) -> list[str]:
        return self.labels.split(", ")


class ListKey(NamedTuple):
    """A list that a roster may fill, by the names of its columns."""

    column: str
    # Takes the N of NAME=N.
    figure: str
    labels: str

    @property
    def words(self) -> list[str]:
        return self.labels.split(", ")


LIST_KEYS = (
    ListKey("inv_item", "inv_weight", "equipo, inventario, objetos, objeto, equipment, inventory, items, item, gear"),
    ListKey("attack_weapon", "attack_other", "armas, arma, ataques, weapons, weapon, attacks"),
    ListKey("spell_name", "spell_level", "conjuros, conjuro, hechizos, spells, spell"),
    ListKey("skill_name", "skill_score", "habilidades, habilidad, skills, skill"),
)

NAME = Key(
    "name",
    tr("name", context="key"),
    "nombre del personaje, nombre de personaje, nombre personaje, nombre del pj, nombre pj, character name, char name, "
    "nombre, name, personaje, character",
)
STRENGTH = Key("strength", tr("strength", context="key"), "fuerza, strength, fue, str, fza")
DEXTERITY = Key("dexterity", tr("dexterity", context="key"), "destreza, dexterity, des, dex")
CONSTITUTION = Key("constitution", tr("constitution", context="key"), "constitución, constitution, con")
WISDOM = Key("wisdom", tr("wisdom", context="key"), "sabiduría, wisdom, sab, wis")
WEIGHT = Key(
    "weight",
    tr("weight", context="key"),
    "peso total, total weight, peso cargado, peso transportado, weight carried, total weight carried, carga total, "
    "total load, carga actual, current load, peso del equipo, total encumbrance, "
    "carga, load, encumbrance, impedimenta, peso, weight, total",
)

# Inputs that no results tab reads, but that the GM's commands do, by what people call them at the table.
CLASS = Key("class", tr("class", context="key"), "clase, class, ocupación, occupation, profesión, profession")
EXPERIENCE = Key(
    "experience",
    tr("experience", context="key"),
    "experiencia, experience, px, xp, exp, puntos de experiencia, experience points",
)
INTELLIGENCE = Key("intelligence", tr("intelligence", context="key"), "inteligencia, intelligence, int")
COIN_KEYS = {
    coin: Key(
        coin.id,
        coin.message,
        "monedas de {0}, {1} coins, {0}, {1}, ".format(coin.text("es"), coin.text("en")) + ", ".join(words),
    )
    for coin, words in COIN_WORDS.items()
}
COINS = tuple(COIN_KEYS.values())
AT_THE_TABLE = (
    CLASS,
    Key("level", tr("level", context="key"), "nivel, level, total level, niv, nv, nvl, lvl, lv"),
    EXPERIENCE,
    Key(
        "hp",
        tr("hp", context="key"),
        "pg actuales, pr actuales, pv actuales, pg actual, pr actual, pv actual, pg act, pr act, pv act, "
        "puntos de golpe actuales, current hp, current hit points, hp current, cur hp, puntos de golpe, "
        "puntos de vida, hit points, pg, pv, pr, hp",
    ),
    Key(
        "hp_max",
        tr("hp_max", context="key"),
        "pg máximos, pr máximos, pv máximos, pg máx, pr máx, pv máx, puntos de golpe máximos, max hp, hp max, "
        "maximum hp, max hit points",
    ),
    *COINS,
)
# What else home-made sheets have labels for. None of these is anybody's name or class.
OTHER_LABELS = (
    "raza, race, especie, species, jugador, player, nombre del jugador, player name, alineamiento, alignment, edad, "
    "age, sexo, sex, género, gender, altura, estatura, height, tamaño, size, ojos, eyes, pelo, hair, título, title, "
    "deidad, deity, religión, trasfondo, background, idiomas, languages, descripción, description, notas, notes, "
    "tipo, type, valor, value, bonus, mod, características, atributos, abilities, attributes"
)
# Other words for the boxes of our own sheets.
EVERYDAY_WORDS = (
    Key("charisma", tr("charisma", context="key"), "car, cha"),
    INTELLIGENCE,
    *(Key(f"{coin.id}_stored", tr("stored {metal}", metal=coin), f"{coin.text('es')} guardada") for coin in Coin),
)
