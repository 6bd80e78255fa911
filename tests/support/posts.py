"""The posts' characters, with just what the posts give them. Their other scores are filler."""

from pathlib import Path

from tests.support.books import put, sheet_of

_SUPERMAZAS = {
    "pc_name": "Supermazas", "pc_class": "Guerrero", "pc_experience": 4350, "pc_alignment": "Legal",
    "pc_strength": 18, "pc_intelligence": 8, "pc_wisdom": 9, "pc_dexterity": 11, "pc_constitution": 15,
    "pc_charisma": 10, "pc_hp": 19, "pc_hp_max": 22, "inv_item": ["coraza", "escudo", "espada normal"],
    "attack_weapon": ["espada normal"],
}  # fmt: skip
_PUTAMIERDUS = {
    "pc_name": "Putamierdus", "pc_class": "Mago", "pc_experience": 5200, "pc_alignment": "Neutral",
    "pc_strength": 5, "pc_intelligence": 17, "pc_wisdom": 12, "pc_dexterity": 13, "pc_constitution": 9,
    "pc_charisma": 8, "pc_hp": 7, "pc_hp_max": 7, "inv_item": ["libro de magia", "daga"],
    "attack_weapon": ["daga"], "spell_name": ["Dormir", "Luz"], "spell_level": [1, 1], "spell_prepared": [1, 1],
}  # fmt: skip
_GORP = {
    "pc_name": "Gorp", "pc_class": "Guerrero", "pc_strength": 14, "pc_intelligence": 8,
    "pc_wisdom": 10, "pc_dexterity": 10, "pc_constitution": 14, "pc_charisma": 9, "pc_hp": 24, "pc_hp_max": 24,
    "pc_armour": "camisote de mallas", "pc_athletics": 5, "pc_nights": 8, "inv_item": ["espadón"],
    "object_name": "Puerta", "object_material": "madera", "object_cm": 2.5, "weapon_name": "espadón",
    "weapon_material": "hierro", "blow_damage": [14], "blow_object_check": [17],
    "attack_weapon": ["espadón"],
}  # fmt: skip

_CHARACTERS = {
    "Supermazas": (_SUPERMAZAS, "cyclopedia"),
    "Putamierdus": (_PUTAMIERDUS, "cyclopedia"),
    "Gorp": (_GORP, "sombra"),
}


def from_the_posts(*names):
    """Puts these characters' sheets in the folder `party`."""
    for name in names:
        put(Path("party", f"{name}.xlsx"), sheet_of(*_CHARACTERS[name]))
