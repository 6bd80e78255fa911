"""Situations at the table, filled in by name and calculated by LibreOffice and by us."""

import io
import json
import re

import openpyxl
import pytest
from openpyxl.cell import MergedCell

from tests.character.test_formats import SIGNATURES
from tests.support.books import GORP, SUPERMAZAS, Saved, recalculated, sheet_of, typed_in
from tests.support.breadth import sample, sampled, wide_only
from xlrules.character.create import blank_sheet
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.games import RULESET
from xlrules.games.plans import plan_of
from xlrules.layout.format import Design
from xlrules.rules.values import CellError
from xlrules.workbook.read.book import Book

pytestmark = sampled()

KINDS = [(game, lang) for game in ("cyclopedia", "sombra") for lang in ("es", "en")]


def supermazas_with(*rows, **entries):
    """Returns Supermazas's entries with more rows, each an item, a quantity, a weight and a place."""
    rows = [("coraza",), ("escudo",), ("espada normal",), *rows]
    columns = zip(*((*row, None, None, None)[:4] for row in rows), strict=True)
    return {
        **SUPERMAZAS,
        **dict(zip(("inv_item", "inv_quantity", "inv_weight", "inv_place"), columns, strict=True)),
        **entries,
    }


PACK = [("mochila",), ("botín", None, 180, "mochila")]
CYCLOPEDIA = {
    "the post": (
        SUPERMAZAS,
        {
            "out_weight": 660,
            "out_load": 360,
            "out_running": 120,
            "out_encounter": 40,
            "out_weight_lb": 66,
            "out_weight_kg": 29.7,
            "out_armour_class": 2,
            "out_problems": 0,
            "show_gauge_1_speed": "120' (40')",
            "out_load_reason": "660 cn - 300 por Fuerza 18 = 360 cn. Puedes llevar 40 cn más.",
        },
    ),
    "40 coins": (supermazas_with(pc_gold=40), {"out_running": 120, "out_spare": 0}),
    "41 coins": (supermazas_with(pc_gold=30, pc_silver="11"), {"out_running": 90, "out_shed": 1, "out_wealth": 31.1}),
    "a pack": (
        supermazas_with(*PACK),
        {
            "out_running": 90,
            "out_speed_packless": "120' (40')",
            "out_backpack_contents": 180,
            "out_backpack_capacity": 400,
        },
    ),
    "the pack dropped": (supermazas_with(*PACK, pc_backpack_dropped="sí"), {"out_weight": 660, "out_running": 120}),
    "an overfull sack": (
        supermazas_with(("saco pequeño", None, None, "saco"), pc_gold_stored=201, pc_stored_place="saco"),
        {"out_weight": 862, "out_sack_contents": 201, "show_sack_state": "¡No cabe!"},
    ),
    "the mule": (
        supermazas_with(("tesoro", None, 2000, "montura"), pc_mount="mula", pc_gold_stored=999),
        {"out_running": 120, "out_mount_load": 2000, "out_mount_speed": 120},
    ),
    "a laden mule": (
        supermazas_with(("tesoro", None, 2000, "mount"), pc_mount="MULE", pc_rider=1001),
        {"out_mount_speed": 60},
    ),
    "places that are not there": (
        supermazas_with(
            ("saco grande", 1, None, "dejado"), ("cuerda", 1, None, "mochila"), ("daga", 1, None, "montura")
        ),
        {"out_weight": 710, "row_note": [*[""] * 4, "¿Tienes mochila? No consta", "¿Tienes montura? No consta"]},
    ),
    "no plate": ({**SUPERMAZAS, "inv_place": ["dejado"]}, {"out_load": 0, "out_armour_class": 8, "out_problems": 0}),
    "quantity 0": (supermazas_with(("armadura completa", 0)), {"out_weight": 660, "out_armour_class": 2}),
    "any spelling": (
        supermazas_with(
            ("  BASTON ",), ("Two-Handed  Sword",), ("pe\u0301rtiga", "2"), ("DÁGA\u00a0", " ", "7"), pc_strength="18"
        ),
        {"out_weight": 660 + 40 + 100 + 200 + 7, "out_load": 707, "out_problems": 0},
    ),
    "half a cn": (
        supermazas_with(("flecha", 81)),
        {"out_running": 90, "out_load_reason": "700,5 cn - 300 por Fuerza 18 = 400,5 cn. Puedes llevar 399,5 cn más."},
    ),
    "what cannot be read": (
        supermazas_with(
            ("ídolo",),
            ("daga", "dos"),
            ("daga", 1, "0,5"),
            ("daga", -1),
            ("*",),
            ("daga", "1e3"),
            (None, 3),
            (1.5,),
            ("daga", 1, "1.200"),
        ),
        {
            "out_weight": 660,
            "out_problems": 9,
            "show_status": "¡Ojo! Datos sin contar: 9. Empieza por: pestaña Inventario.",
        },
    ),
    "an unknown place is carried and flagged": (
        supermazas_with(("daga", 1, None, "luna")),
        {"out_weight": 670, "out_problems": 1},
    ),
    "Strength 19": (supermazas_with(pc_strength=19), {"out_problems": 1, "calc_first_problem": "Fuerza"}),
    "exhausted": (
        supermazas_with(pc_exhausted="x", pc_constitution=12, pc_damage=2, pc_dexterity=16),
        {
            "out_run_rounds": 36,
            "out_move_run": 40,
            "out_move_withdraw": 5,
            "out_attackers_attack": 2,
            "out_attackers_retreat": 4,
            "out_damage": 1,
            "out_armour_class": 0,
            "show_ac_retreat": "1, sin escudo",
        },
    ),
    "stuck": (supermazas_with(pc_copper=2341), {"out_running": 0, "out_shed": 301}),
    "a house rule": (
        supermazas_with(rule_cn_per_bonus=50, col_speed_running=[150, 100]),
        {"out_load": 510, "out_running": 100},
    ),
}
WOOD = {
    "object_material": "madera",
    "object_cm": 2.5,
    "weapon_name": "espadón",
    "weapon_material": "hierro",
    "weapon_bonus": 2,
}
IRON = {**WOOD, "object_material": "hierro", "object_cm": 5, "weapon_name": "gran martillo"}
SOMBRA = {
    "the post": (
        GORP,
        {
            "out_attack": 0,
            "out_reflexes": 0,
            "out_skill_penalty": -2,
            "out_swim_penalty": -4,
            "out_athletics": 3,
            "out_weight": 12.5,
            "out_chance_equipped_calm": 0.6,
            "out_chance_stripped_stormy": 0.3,
            "out_problems": 0,
        },
    ),
    "armour listed too counts once": (
        {**GORP, "inv_item": ["chain shirt"]},
        {"out_weight": 12.5, "out_swim_penalty": -4},
    ),
    "armour listed but not picked": (
        {**GORP, "inv_item": ["camisote de mallas", "broquel", "cuero"], "inv_place": [None, None, "dejado"]},
        {"row_note": ["", "Si la vistes, elígela en Personaje", ""], "out_problems": 0},
    ),
    "a spare suit counts": (
        {**GORP, "inv_item": ["camisote de mallas"], "inv_quantity": [2]},
        {"out_weight": 25, "out_swim_penalty": -7},
    ),
    "a heavy load": (
        {**GORP, "pc_armour": "cota de escamas", "inv_item": ["piedras"], "inv_weight": [50], "pc_gold": 50},
        {
            "out_weight": 65.5,
            "out_load_grade": "pesada",
            "out_skill_penalty": -10,
            "out_swim_penalty": -20,
            "out_penalty_unloaded": -8,
            "out_penalty_unarmoured": -6,
            "out_penalty_stripped": 0,
            "out_attack": -2,
        },
    ),
    "the worse counts": (
        {**GORP, "inv_item": ["piedras"], "inv_weight": [60], "rule_armour_and_load": "la peor"},
        {"out_skill_penalty": -6, "out_swim_penalty": -12},
    ),
    "overloaded": (
        {**GORP, "inv_weight": [99]},
        {"out_load_grade": "excesiva", "out_swim_penalty": "–", "out_chance_equipped_calm": 0},
    ),
    "a shield, unskilled": (
        {
            **GORP,
            "pc_shield": "broquel",
            "pc_proficient": "no",
            "pc_strength": 8,
            "pc_dexterity": 14,
            "pc_wisdom": 7,
            "pc_base_will": 3,
        },
        {
            "out_weight": 15,
            "out_load_grade": "media",
            "out_attack": -5,
            "out_will": 1,
            "out_skill_penalty": -10,
            "out_swim_penalty": -13,
        },
    ),
    "a penalty for a name": (
        {**GORP, "pc_armour": 4, "pc_nights": 1},
        {"out_swim_penalty": -8, "out_sleep_result": "–", "out_problems": 0},
    ),
    "a shield as armour": ({**GORP, "pc_armour": "broquel"}, {"out_problems": 1}),
    "skills": (
        {**GORP, "skill_name": ["Sigilo", "Saber"], "skill_score": [4, 4], "skill_dexterity": ["sí"]},
        {"skill_total": [2, 4]},
    ),
    "the eighth night": (
        {**GORP, "pc_nights": 8, "pc_constitution": 14},
        {"out_sleep_result": "prueba", "out_sleep_dc": 11, "out_sleep_chance": 0.6},
    ),
    "a night in scale mail": (
        {**GORP, "pc_armour": "scale mail", "pc_nights": 1},
        {"out_sleep_result": "fatigado", "out_sleep_chance": 0},
    ),
    "the wooden door": (
        {**WOOD, "blow_damage": [14, 14], "blow_object_check": [17]},
        {
            "out_critical": 14,
            "out_object_hp": 15,
            "out_object_dc": 19,
            "out_object_blows": 2,
            "out_weapon_loss": 0,
            "out_chance_intact": 0.2,
            "out_chance_damaged": 0.25,
            "out_chance_disabled": 0.25,
            "out_chance_destroyed": 0.3,
            "blow_object_hp": [6, 0],
            "blow_object_state": ["deteriorado", "destruido"],
            "out_weapon_state": "intacto",
        },
    ),
    "the iron door": (
        {**IRON, "blow_damage": [21, None, 21, 21], "blow_weapon_check": [20, 25]},
        {
            "out_critical": 21,
            "out_object_loss": 12,
            "out_object_dc": 0,
            "out_object_blows": 6,
            "out_weapon_dc": 22,
            "blow_object_hp": [60, 48, 36],
            "blow_weapon_hp": [24, 12, 0],
            "blow_weapon_state": ["deteriorado", "deteriorado", "destruido"],
            "out_object_state": "intacto",
            "calc_struck_broken": True,
        },
    ),
    "the post's rebound": (
        {**IRON, "rule_weapon_wear": "rebote", "blow_damage": [21]},
        {"out_weapon_loss": 9, "blow_weapon_state": ["intacto"], "out_weapon_hp_left": 27},
    ),
    "a blow with a broken hammer": (
        {**IRON, "weapon_material": None, "blow_damage": [21, 21], "blow_weapon_check": [10, 25]},
        {"out_weapon_state": "destruido", "calc_struck_broken": True},
    ),
    "a check not yet rolled": ({**WOOD, "blow_damage": [14]}, {"blow_object_state": ["¡tira la prueba!"]}),
}
SITUATIONS = {
    **{f"cyclopedia: {name}": ("cyclopedia", *case) for name, case in CYCLOPEDIA.items()},
    **{f"sombra: {name}": ("sombra", *case) for name, case in SOMBRA.items()},
}


def check(sheet, expected):
    def read(name):
        if not isinstance(expected[name], list):
            return sheet.value(sheet.areas[name].first)
        return [sheet.value(cell) for cell in sheet.areas[name].cells()][: len(expected[name])]

    assert {name: read(name) for name in expected} == expected
    assert [at for tab in sheet.tabs for at, value in tab.values.items() if hasattr(value, "code")] == []


@pytest.mark.parametrize("situation", SITUATIONS)
def test_recalc_gives_the_rules_answer_in_every_edition(situation):
    game, entries, expected = SITUATIONS[situation]
    portable = Book(sheet_of(entries, game))
    check(portable, expected)
    results = {name: portable.named(name) for name in portable.areas if name.startswith(("out_", "show_"))}
    for edition in sample(["lambda", "xlwings"], every=2, start=list(SITUATIONS).index(situation)):
        sheet = open_character(typed_in(entries, game, edition=edition))
        assert sheet.calculation.doubts == {}
        assert {name: sheet.named(name) for name in results} == results


@wide_only
def test_a_spanish_libreoffice_gives_it_too_and_leaves_recalc_nothing_to_change(office):
    situations = sample(SITUATIONS.values(), every=5)
    typed = [typed_in(entries, game) for game, entries, _ in situations]
    for (_, _, expected), saved in zip(situations, office.calculate(typed, "es-ES"), strict=True):
        check(Book(saved), expected)
        sheet = open_character(saved)
        assert sheet.calculation.doubts == {}
        assert save_values(sheet).data is saved


@pytest.mark.parametrize(
    ("entries", "where"),
    [
        ({"col_speed_limit": ["400 cn"]}, "pestaña Reglas"),
        ({"rule_cn_per_bonus": None}, "pestaña Reglas"),
        ({"inv_quantity": [True]}, "pestaña Inventario"),
        ({"inv_item": [CellError("#REF!")]}, "pestaña Inventario"),
        ({"pc_exhausted": "?"}, "¿Exhausto?"),
    ],
)
def test_the_sheet_says_where_a_problem_is(entries, where):
    book = Book(sheet_of({**SUPERMAZAS, **entries}))
    assert book.named("out_problems") == 1
    assert book.named("calc_first_problem") == where


def test_an_english_sheet_explains_itself_in_english():
    saved = Saved(sheet_of({**SUPERMAZAS, "inv_item": ["plate mail", "escudo", "arrow"]}, lang="en"))
    assert saved["out_load_reason"] == "600.5 cn - 300 for Strength 18 = 300.5 cn. You can carry 99.5 cn more."


@pytest.mark.parametrize(("game", "lang"), KINDS)
def test_a_blank_sheet_has_prompts_and_no_errors(game, lang):
    data = blank_sheet(game, lang, "portable")
    saved = Saved(data)
    assert saved.errors() == []
    assert saved["show_status"].startswith({"es": "Escribe tus características", "en": "Type your abilities"}[lang])
    assert saved["xlrules_format"] == 3
    assert saved["xlrules_game"] == game
    assert saved["out_problems"] == 0
    assert len(saved["inv_item"]) == 60
    assert recalculated(data) is data


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_the_layout_can_be_patched(game):
    """Every formula has a name, and refers only to names and to cells of its own row."""
    book = Book(blank_sheet(game, "es", "xlwings"))
    named = {cell for name in plan_of(Design(game, "es", "xlwings")).calculated for cell in book.areas[name].cells()}
    for number, tab in enumerate(book.tabs):
        for (row, column), formula in tab.cells.formulas.items():
            bare = re.sub(r'"[^"]*"', "", formula)
            assert (number, row, column) in named
            assert set(re.findall(r"\b[A-Z]{1,3}(\d+)\b", bare)) <= {str(row)}
            assert "!" not in bare.replace("#NUM!", "").replace("#VALUE!", "")
            if number == book.areas["inv_item"].tab:
                assert set(re.findall(r"(\w+)\(", bare)).isdisjoint(RULESET.functions)
    assert set(plan_of(Design(game, "es", "portable")).names) == set(plan_of(Design(game, "en", "portable")).names)
    assert {name.upper() for name in book.areas}.isdisjoint(RULESET.functions)


def test_every_function_is_used_on_a_sheet():
    """OBJECTDC and OBJECTSTATE are there as their steps, which also serve the weapon."""
    written = " ".join(
        n.formula
        for game in ("cyclopedia", "sombra")
        for n in plan_of(Design(game, "es", "portable")).calculated.values()
    )
    called = set(re.findall(r"([A-Z]+)\(", written))
    released = {signature.partition("(")[0] for signature in json.loads(SIGNATURES.read_text(encoding="utf-8"))}
    assert released - called == {"OBJECTDC", "OBJECTSTATE"}
    assert {"LOSSDC", "LOSSSTATE"} <= called


@pytest.mark.parametrize(("game", "lang"), KINDS)
def test_inputs_have_validation_with_a_message_and_headers_are_frozen(game, lang):
    book = openpyxl.load_workbook(io.BytesIO(blank_sheet(game, lang, "portable")))
    for name, named in plan_of(Design(game, lang, "portable")).names.items():
        tab, row, column = named.area.first
        assert not isinstance(book.worksheets[tab].cell(row, column), MergedCell), name
        if named.kind or name.startswith("rule_"):
            checks = book.worksheets[named.area.tab].data_validations.dataValidation
            assert [bool(check.error) for check in checks if str(check.sqref) == named.area.a1()] == [True], name
    assert all(tab.freeze_panes for tab in book.worksheets)
