"""The weapons, spells, light and rations that `party` finds on a sheet."""

from pathlib import Path

import pytest

from tests.jobs.party.test_marks import facts_of
from tests.support.books import first_release, typed_in
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached
from xlrules.character.opening import open_character
from xlrules.games.kit import Kit

pytestmark = sampled(tests=4, cases=3)

FORMAT_2 = Path(__file__).parents[2] / "data" / "format-2"
GAMES = ["cyclopedia", "sombra"]


def kit_of(entries, game="cyclopedia", lang="es", make=typed_in):
    character = open_character(make(entries, game, lang))
    return Kit.of(character, character.stock, [])


def said(reserve):
    return [entry.text("en") for entry in reserve.entries]


def row(item, quantity=None):
    return {"inv_item": [item], "inv_quantity": [quantity]}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("item", "quantity", "shown"),
    [
        ("3 antorchas", None, ["3 torches"]),
        ("torches x3", None, ["3 torches"]),
        ("antorchas", 6, ["6 torches"]),
        ("antorcha", None, ["1 torch"]),
        ("linterna", None, ["1 lantern"]),
        ("aceite (3 frascos)", None, ["3 flasks of oil"]),
        ("antorcha siempreardiente", None, ["1 everburning torch"]),
        ("antorchas", 0, []),
        ("0 antorchas", None, []),
        ("3 antorchas", 0, []),
        ("cuerda", None, []),
        ("antorchas", None, ["“antorchas”"]),
        ("antorchas 2-3", None, ["“antorchas 2-3”"]),
        ("antorcha gastada", None, ["“antorcha gastada”"]),
        ("3 antorchas", 2, ["“2 × 3 antorchas”"]),
        ("antorcha", "varias", ["“varias × antorcha”"]),
        ("mochila con 6 antorchas", None, ["“mochila con 6 antorchas”"]),
    ],
)
def test_light_is_counted_or_else_quoted(game, item, quantity, shown):
    assert said(kit_of(row(item, quantity), game).light) == shown


@pytest.mark.parametrize(
    ("game", "item", "quantity", "shown"),
    [
        *((game, "Raciones de viaje (7 días)", None, ["7 days"]) for game in GAMES),
        *((game, "raciones de viaje (3 días)", 2, ["6 days"]) for game in GAMES),
        *((game, "trail rations (2 weeks)", None, ["14 days"]) for game in GAMES),
        *((game, "comida", None, ["“comida”"]) for game in GAMES),
        *((game, "comida para caballo", None, []) for game in GAMES),
        # Cyclopedia sells them by the week, and Sombra by the day.
        ("cyclopedia", "raciones de hierro", None, ["7 days"]),
        ("cyclopedia", "1 iron rations", None, ["7 days"]),
        ("cyclopedia", "14 raciones de hierro", None, ["“14 raciones de hierro”"]),
        ("cyclopedia", "raciones de hierro", 7, ["“7 × raciones de hierro”"]),
        ("cyclopedia", "5 raciones", None, ["“5 raciones”"]),
        ("sombra", "5 raciones", None, ["5 days"]),
        ("sombra", "raciones", 4, ["4 days"]),
        ("sombra", "2 raciones (7 días)", None, ["“2 raciones (7 días)”"]),
    ],
)
def test_rations_are_counted_in_days_or_else_quoted(game, item, quantity, shown):
    assert said(kit_of(row(item, quantity), game).rations) == shown


@pytest.mark.parametrize("make", [typed_in, first_release])
@pytest.mark.parametrize(("game", "lang"), [("cyclopedia", "es"), ("cyclopedia", "en"), ("sombra", "es")])
def test_what_is_left_behind_or_dropped_is_not_at_hand(make, game, lang):
    items = ["mochila", "1 antorcha", "2 antorchas", "4 antorchas", "8 antorchas", "16 antorchas", "2 velas"]
    entries = {"inv_item": items, "inv_place": [None, None, "mochila", "en casa", "montura", "puesto", "por ahí"]}
    rest = ["“2 velas”", "8 torches (mount)"]
    assert said(kit_of(entries, game, lang, make).light) == ["19 torches", *rest]
    assert said(kit_of({**entries, "pc_backpack_dropped": "sí"}, game, lang, make).light) == ["17 torches", *rest]


def test_what_is_in_a_container_goes_with_it():
    entries = {"inv_item": ["alforjas", "raciones de hierro"], "inv_place": ["montura", "alforjas"], "pc_mount": "mula"}
    assert facts_of(typed_in(entries))["rations"] == {"carried": {"unclear": []}, "mount": {"days": 7, "unclear": []}}


def weapons_of(sheet, game="cyclopedia"):
    return [{key: fact for key, fact in each.items() if fact is not None} for each in facts_of(sheet, game)["weapons"]]


def test_weapon_lines_come_first_and_then_the_other_weapons_that_are_carried():
    lines = {"pc_strength": 16, "pc_dexterity": 13, "attack_weapon": ["espada +1", "daga", "maza", "chisme"]}
    items = {"inv_item": ["lanza", "espada normal +1", "maza", "pica"], "inv_place": [None, None, "en casa", "en casa"]}
    assert weapons_of(typed_in(lines | items)) == [
        {"name": "espada +1", "attack": 3, "damage": "1d8+3", "at_hand": True},
        {"name": "daga", "attack": 2, "missile": 1, "damage": "1d4+2", "range": "10/20/30'", "at_hand": True},
        {"name": "maza", "attack": 2, "damage": "1d6+2", "at_hand": False},
        {"name": "chisme", "at_hand": True},
        {"name": "lanza", "at_hand": True},
    ]


def test_a_weapon_in_sombra_has_its_critical():
    sheet = typed_in(
        {"pc_strength": 14, "pc_dexterity": 10, "pc_base_attack": 3, "attack_weapon": ["espada larga"]}, "sombra"
    )
    assert weapons_of(sheet, "sombra") == [
        {"name": "espada larga", "attack": 3, "damage": "1d8+2", "critical": "19–20 / ×2", "at_hand": True}
    ]


def test_only_prepared_spells_are_listed():
    spells = {"spell_name": ["Dormir", "Luz", "Escudo", "Telaraña"], "spell_level": [1, 1, 1, 2]}
    assert facts_of(typed_in({**spells, "spell_prepared": [2, 0, None, "sí"]}))["spells"] == [
        {"name": "Dormir", "level": 1, "times": 2},
        {"name": "Telaraña", "level": 2, "times": None},
    ]


def test_format_1_has_its_weapons_in_the_inventory_alone():
    sheet = first_release({"inv_item": ["daga"]})
    assert weapons_of(sheet) == [{"name": "daga", "at_hand": True}]
    assert facts_of(sheet)["spells"] is None


def test_format_2_has_weapon_lines_and_spells():
    assert weapons_of((FORMAT_2 / "Supermazas.xlsx").read_bytes())[0]["damage"] == "1d8+4"  # Strength 18, and its +1
    assert facts_of((FORMAT_2 / "Putamierdus.xlsx").read_bytes())["spells"] == [
        {"name": "Sleep", "level": 1, "times": 2}
    ]


def test_a_home_made_sheet_tells_none_of_them():
    who = facts_of(attached(ficha()))
    assert [who[key] for key in ("weapons", "spells", "light", "rations", "valuables")] == [None] * 5
