"""The posts' characters, as a small campaign folder."""

from pathlib import Path

from xlrules.character.create import Entries, blank_sheet, file_name, fill
from xlrules.workbook.files import write_file

# Only the Strengths and the equipment of the first two, and Gorp's sword and door, are the posts'.
SUPERMAZAS: Entries = {
    "pc_name": "Supermazas", "pc_class": "Guerrero", "pc_level": 3, "pc_alignment": "Legal",
    "pc_strength": 18, "pc_intelligence": 8, "pc_wisdom": 9, "pc_dexterity": 11, "pc_constitution": 15,
    "pc_charisma": 10, "pc_hp": 19, "pc_hp_max": 22, "inv_item": ["coraza", "escudo", "espada normal"],
}  # fmt: skip
PUTAMIERDUS: Entries = {
    "pc_name": "Putamierdus", "pc_class": "Mago", "pc_level": 3, "pc_alignment": "Neutral",
    "pc_strength": 5, "pc_intelligence": 17, "pc_wisdom": 12, "pc_dexterity": 13, "pc_constitution": 9,
    "pc_charisma": 8, "pc_hp": 7, "pc_hp_max": 7, "inv_item": ["libro de magia", "daga"],
}  # fmt: skip
GORP: Entries = {
    "pc_name": "Gorp", "pc_class": "Guerrero", "pc_level": 1, "pc_strength": 14, "pc_intelligence": 8,
    "pc_wisdom": 10, "pc_dexterity": 10, "pc_constitution": 14, "pc_charisma": 9, "pc_hp": 24, "pc_hp_max": 24,
    "pc_armour": "camisote de mallas", "pc_athletics": 5, "pc_nights": 8, "inv_item": ["espadón"],
    "object_name": "Puerta", "object_material": "madera", "object_cm": 2.5, "weapon_name": "espadón",
    "weapon_material": "hierro", "weapon_bonus": 2, "blow_damage": [14], "blow_object_check": [17],
}  # fmt: skip

IRON_DOOR: Entries = {
    "object_material": "hierro", "object_cm": 5, "weapon_name": "gran martillo", "blow_damage": [21],
    "blow_object_check": [None], "blow_weapon_check": [20],
}  # fmt: skip

# The party opens in any program. The other editions are Gorp's, so that they take no share of the loot.
_SHEETS: list[tuple[Entries, str, str]] = [
    (SUPERMAZAS, "cyclopedia", "portable"),
    (PUTAMIERDUS, "cyclopedia", "portable"),
    (GORP, "sombra", "portable"),
    ({**GORP, **IRON_DOOR, "pc_name": "Gorp-lambda", "pc_armour": "cota de escamas"}, "sombra", "lambda"),
    ({**GORP, "pc_name": "Gorp-xlwings", "pc_armour": "cuero", "pc_aguante": "sí"}, "sombra", "xlwings"),
]


def build_demo(folder: Path) -> list[Path]:
    """Writes the sheets that are not there yet, with their results still to be calculated."""
    paths = []
    for entries, game, edition in _SHEETS:
        paths.append(folder / file_name(str(entries["pc_name"]), edition))
        if not paths[-1].exists():
            write_file(paths[-1], fill(blank_sheet(game, "es", edition), entries))
    return paths
