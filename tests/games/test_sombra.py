"""Sombra's skills, fatigue and weapons. Scale mail is -4, and the chain shirt -2; fatigue takes 2 off a score."""

from pathlib import Path

import pytest

from tests.games.test_sheets import check
from tests.support.books import GORP, Saved, cell_of, put, sheet_of, typed_in, with_rows
from tests.support.breadth import sampled
from tests.support.calls import house_rules, outcome
from xlrules.character.opening import open_character
from xlrules.games import RULESET
from xlrules.games.sombra.carrier import SombraLoot
from xlrules.rules.naming import recognise
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1, cases=4)

IN_SCALE_MAIL = {"pc_name": "Ana", "pc_strength": 10, "pc_armour": "cota de escamas"}
EIGHTH_NIGHT = {**GORP, "pc_dexterity": 14, "pc_nights": 8}  # DC 11
DOOR = {"pc_strength": 18, "object_material": "madera"}


def skills(*names, **more):
    return {**IN_SCALE_MAIL, "skill_name": list(names), "skill_score": [3] * len(names), **more}


SITUATIONS = {
    "a known skill knows its ability": (
        skills("Sigilo", "move silently", "ACROBACIA", "Trepar", "Saber (historia)", "Inutilizar mecanismos"),
        {
            "skill_total": [-1, -1, -1, -1, 3, 3],
            "skill_ability": ["destreza", "destreza", "destreza", "fuerza", "inteligencia", "inteligencia"],
            "out_problems": 0,
        },
    ),
    "the player's answer wins, but Athletics is always penalised": (
        skills("Sigilo", "Saber", "Malabares", "Cocina", "Atletismo", skill_dexterity=["no", "sí", "sí", "no", "no"]),
        {"skill_total": [3, -1, -1, 3, -1], "out_problems": 0},
    ),
    "swimming doubles the armour": (skills("Nadar", "swimming"), {"skill_total": [-5, -5]}),
    "an unknown skill asks": (
        skills("Malabares"),
        {"skill_total": ["–"], "show_skill_reading": ["← pon sí o no"], "out_problems": 1},
    ),
    "it keeps its total while the answer changes nothing": (
        skills("Malabares", pc_armour=None),
        {"skill_total": [3], "out_problems": 1},
    ),
    "the GM changes an ability, in either language": (
        skills("Abrir cerraduras", "Artesanía", col_skill_abilities_ability=["inteligencia", None, "dexterity"]),
        {"skill_total": [3, -1]},
    ),
    "overloaded": (skills("Sigilo", "Saber", inv_weight=[99]), {"skill_total": ["–", 3]}),
    "a check not yet rolled": (EIGHTH_NIGHT, {"out_fatigued": False, "out_attack": 2}),
    "a check that is passed": ({**EIGHTH_NIGHT, "pc_sleep_check": 11}, {"out_fatigued": False}),
    "a check that is failed": (
        {
            **EIGHTH_NIGHT,
            "pc_sleep_check": 10,
            "attack_weapon": ["espadón"],
            "skill_name": ["Sigilo", "Saber"],
            "skill_score": [4, 4],
        },
        {
            "out_fatigued": True,
            "out_attack": 0,
            "out_reflexes": 0,
            "out_athletics": 2,
            "out_swim_stripped": 4,
            "out_strength_mod": 2,
            "show_light_limit": 21.5,
            "attack_damage": ["2d6+1"],
            "skill_total": [1, 4],
        },
    ),
    "an old check on a night without one": ({**GORP, "pc_nights": 1, "pc_sleep_check": -2}, {"out_fatigued": False}),
    "a night in medium armour": (
        {**IN_SCALE_MAIL, "pc_nights": 1},
        {"out_fatigued": True, "out_load_grade": "media", "out_skill_penalty": -8},
    ),
    "a no wins over the night": ({**IN_SCALE_MAIL, "pc_nights": 1, "pc_fatigued": "no"}, {"out_fatigued": False}),
    "fatigue leaves the weakest a point": (
        {"pc_strength": 2, "pc_fatigued": "sí"},
        {"out_fatigued": True, "show_heavy_limit": 5, "out_attack": -1},
    ),
    "weapon lines": (
        {
            "pc_strength": 16,
            "attack_weapon": ["mandoble +1", "estoque", "ballesta ligera", "hacha de batalla"],
            "attack_extra_damage": [None, 2],
        },
        {
            "attack_damage": ["2d6+4", "1d6+5", "1d8", "1d8+3"],
            "attack_threat": [19, 18, 19, 20],
            "attack_critical": ["×2", "×2", "×2", "×3"],
            "show_attack_critical": ["19–20 / ×2", "18–20 / ×2", "19–20 / ×2", "20 / ×3"],
        },
    ),
    "a blow takes its weapon's line": (
        {**DOOR, "attack_weapon": ["daga", "espada +1"], "attack_extra_damage": [5, 2], "weapon_name": "espada larga"},
        {"out_critical": 8 + 4 + 1 + 2},
    ),
    "the line with the same plus": (
        {**DOOR, "attack_weapon": ["espada", "espada +1"], "attack_extra_damage": [5], "weapon_name": "espada +1"},
        {"out_critical": 8 + 4 + 1},
    ),
    "the first line, if no weapon is picked": (
        {**DOOR, "attack_weapon": [None, "espadón +1", "espadón"]},
        {"out_critical": 12 + 4 + 1, "show_weapon": "espadón 2d6+5, ×2"},
    ),
    "a weapon on no line": ({**DOOR, "attack_weapon": ["daga +3"], "weapon_name": "garrote"}, {"out_critical": 10}),
    "dice of one's own": (
        {**DOOR, "attack_weapon": ["daga +3"], "weapon_dice": 3, "weapon_sides": 6},
        {"out_critical": 22},
    ),
    "a typed bonus is the whole bonus": (
        {**DOOR, "attack_weapon": ["espada +1"], "weapon_bonus": 0},
        {"out_critical": 8},
    ),
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_sheet_gives_the_rules_answer(situation):
    entries, expected = SITUATIONS[situation]
    check(Book(sheet_of(entries, "sombra")), expected)


def test_libreoffice_gives_it_too(office):
    typed = [typed_in(entries, "sombra") for entries, _ in SITUATIONS.values()]
    for (_, expected), saved in zip(SITUATIONS.values(), office.calculate(typed, "es-ES"), strict=True):
        check(Book(saved), expected)


@pytest.mark.parametrize("edition", ["lambda", "xlwings"])
def test_so_do_the_other_editions(edition):
    entries = {**SITUATIONS["a check that is failed"][0], "object_material": "madera"}
    sheet = open_character(typed_in(entries, "sombra", "en", edition))
    assert sheet.named("out_attack") == 0
    assert sheet.named("skill_total") == 1
    assert sheet.named("out_critical") == 13


def test_every_other_name_of_a_skill_finds_that_skill():
    rules = RULESET.defaults()
    for name, _, others, _ in rules.skill_names.rows:
        for other in others.split(","):
            assert (
                rules.skill_abilities.name[recognise(rules, "skill_abilities", other.replace("...", " algo")).row]
                == name
            ), other


@pytest.mark.parametrize(("strength", "expected"), [(16, 4), (6, -2)])
def test_a_share_of_strength_multiplies_only_a_bonus(strength, expected):
    rules = house_rules(weapon_traits=lambda rows: rows.append(["Gran Hacha", None, 20, 1.5, None]))
    assert outcome("STRENGTHDAMAGE", ["gran hacha", strength], rules) == expected


def test_recalc_names_the_skill_that_asks(xlrules):
    data = typed_in(skills("Sigilo", "Malabares"), "sombra")
    [problem] = xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, "skill_name", 1)
    assert "Malabares" in problem["message"]


def test_recalc_reports_a_threat_that_no_weapon_would_find(xlrules):
    spare = len(RULESET.defaults().weapon_traits.rows)
    data = with_rows(typed_in(GORP, "sombra"), "table_weapon_traits", spare, [["gran acha", None, 19, 1]])
    [problem] = xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, "col_weapon_traits_name", spare)


def test_a_roster_gives_stealth_its_penalty(xlrules):
    Path("r.csv").write_text("Nombre;Fuerza;Armadura;Habilidades\nAna;10;cota de escamas;Sigilo=3\n", encoding="utf-8")
    assert xlrules("new", "--roster", "r.csv", "--game", "sombra", "-o", "p").status == 0
    assert Saved("p/Ana.xlsx")["skill_total"][0] == -1


def test_a_roster_with_an_unknown_skill_makes_a_sheet_that_asks(xlrules):
    Path("r.csv").write_text("Nombre;Fuerza;Habilidades\nAna;10;Malabares=3\n", encoding="utf-8")
    assert xlrules("new", "--roster", "r.csv", "--game", "sombra", "-o", "p").status == 0
    assert Saved("p/Ana.xlsx")["out_problems"] == 1


def test_the_party_counts_fatigue_as_the_sheet_does(xlrules):
    put("p/a.xlsx", typed_in({**GORP, "pc_dexterity": 14}, "sombra"))
    assert xlrules("set", "p", "fatigado=sí").status == 0
    [gorp] = xlrules("party", "p", "--json").json["sombra"]
    assert gorp["fatigued"] is True
    assert gorp["attack"] == 0
    assert "attack" in gorp["stand_ins"]


def test_loot_counts_the_strength_that_fatigue_leaves():
    tired = open_character(typed_in({"pc_strength": 14, "pc_fatigued": "sí"}, "sombra"))
    weaker = open_character(typed_in({"pc_strength": 12}, "sombra"))
    assert SombraLoot().carrier(tired) == SombraLoot().carrier(weaker)
