"""The demo's characters, as their players filled them in.

The posts give the Strengths and the first things of Supermazas and of the mage, who has a politer name here,
and Gorp's sword and door.
"""

from xlrules.character.create import Entries

SUPERMAZAS: Entries = {
    "pc_name": "Supermazas", "pc_class": "Guerrero", "pc_experience": 7950, "pc_alignment": "Legal",
    "pc_strength": 18, "pc_intelligence": 8, "pc_wisdom": 9, "pc_dexterity": 11, "pc_constitution": 15,
    "pc_charisma": 10, "pc_hp": 19, "pc_hp_max": 22, "pc_gold": 25, "pc_silver": 8,
    "attack_weapon": ["espada normal", "daga"],
    "inv_item": ["coraza", "escudo", "espada normal", "daga", "mochila", "raciones de viaje (7 días)"],
    "inv_place": [None, None, None, None, None, "mochila"],
    "pc_general_skills": "Intimidar, Montar", "pc_notes": "Debe una ronda en la posada del vado.",
}  # fmt: skip
MAGE: Entries = {
    "pc_name": "Flacucho", "pc_class": "Mago", "pc_experience": 5200, "pc_alignment": "Neutral",
    "pc_strength": 5, "pc_intelligence": 17, "pc_wisdom": 12, "pc_dexterity": 13, "pc_constitution": 9,
    "pc_charisma": 8, "pc_hp": 7, "pc_hp_max": 7, "pc_gold": 14, "pc_gold_stored": 120,
    "attack_weapon": ["daga"],
    "inv_item": ["libro de magia", "daga", "mochila", "farol", "aceite (3 frascos)", "raciones de viaje (7 días)"],
    "inv_place": ["mochila", None, None, None, "mochila", "mochila"],
    "spell_name": ["Dormir", "Proyectil mágico", "Luz", "Telaraña"],
    "spell_level": [1, 1, 1, 2], "spell_prepared": [1, 1, None, 1],
    "pc_languages": "élfico, goblin", "pc_general_skills": "Alquimia, Historia",
}  # fmt: skip
BRUNILDA: Entries = {
    "pc_name": "Brunilda", "pc_class": "Clérigo", "pc_experience": 4900, "pc_alignment": "Legal",
    "pc_strength": 13, "pc_intelligence": 10, "pc_wisdom": 16, "pc_dexterity": 9, "pc_constitution": 13,
    "pc_charisma": 14, "pc_hp": 11, "pc_hp_max": 16, "pc_gold": 42, "pc_silver": 15,
    "attack_weapon": ["maza", "honda"],
    "inv_item": ["cota de mallas", "escudo", "maza", "honda", "símbolo sagrado", "raciones de viaje (3 días)"],
    "spell_name": ["Curar heridas leves"], "spell_level": [1], "spell_prepared": [2],
    "pc_general_skills": "Curación, Ceremonia",
}  # fmt: skip
GORP: Entries = {
    "pc_name": "Gorp", "pc_race": "Humano", "pc_class": "Guerrero", "pc_experience": 3200, "pc_level": 3,
    "pc_strength": 14, "pc_intelligence": 8, "pc_wisdom": 10, "pc_dexterity": 10, "pc_constitution": 14,
    "pc_charisma": 9, "pc_hp": 24, "pc_hp_max": 24, "pc_defence": 10, "pc_initiative": 0, "pc_rd": 3,
    "pc_threshold": 14, "pc_action_points": 3, "pc_base_attack": 3, "pc_base_reflexes": 1, "pc_base_fortitude": 3,
    "pc_base_will": 1, "pc_armour": "camisote de mallas", "pc_nights": 8, "pc_gold": 18,
    "attack_weapon": ["espadón", "daga"],
    "pc_athletics": 5, "skill_name": ["Sigilo", "Intimidar", "Supervivencia"], "skill_score": [2, 4, 3],
    "inv_item": ["espadón", "daga", "mochila", "3 antorchas", "raciones de viaje (3 días)"],
    "inv_place": [None, None, None, "mochila", "mochila"],
    "object_name": "Puerta", "object_material": "madera", "object_cm": 2.5, "weapon_name": "espadón",
    "weapon_material": "hierro", "blow_damage": [14], "blow_object_check": [17],
}  # fmt: skip

# Those who have our sheet, by game.
CHARACTERS = {"cyclopedia": [SUPERMAZAS, MAGE, BRUNILDA], "sombra": [GORP]}

# What Supermazas's player went on to type in a copy that missed the haul. Both sides changed the gold, and
# two of the six torches that he had bought are burnt.
SUPERMAZAS_AT_HOME: Entries = {
    "pc_hp": 14,
    "pc_gold": 19,
    "inv_quantity": [None, None, None, None, None, None, 4],
    "pc_notes": "Pagada la ronda. El posadero habla de una cripta bajo el molino.",
}
