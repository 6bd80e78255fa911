"""Things as players write them, and containers."""

import re

import pytest

from tests.support.books import SPARE_ITEM, Saved, cell_of, first_release, parts, put, sheet_of, typed_in, with_rows
from tests.support.breadth import sampled
from xlrules.character.create import blank_sheet
from xlrules.character.opening import open_character
from xlrules.games import RULESET
from xlrules.rules.naming import recognise

pytestmark = sampled(tests=3)

CYCLOPEDIA = {
    "antorchas": "antorcha", "Torches": "antorcha", "cota de malla": "cota de mallas", "linterna": "farol",
    "libro de conjuros": "libro de magia", "ganzúas": "herramientas de ladrón", "cuero": "armadura de cuero",
    "poción de curación": "poción", "Potions of flying": "poción", "botas de cuero": "botas",
    "coraza +1": "coraza +1", "Escudo+2": "escudo +2", "+1 sword": "espada normal +1", "daga (−1)": "daga -1",
    "espadas cortas": "espada corta", "ración de hierro": "raciones de hierro", "battleaxe": "hacha de batalla",
    "bastones": "bastón", "virotes": "virote", "scroll case": "portapergaminos", "cuerda (50’)": "cuerda",
    "hacha": None, "arco": None, "raciones": None, "ring mail": None, "+1": None, "s": None, "*": None,
}  # fmt: skip
SOMBRA = {
    "armadura de cuero": "cuero", "cota de malla +1": "cota de mallas +1", "mandoble": "espadón",
    "antorchas": "antorcha",
    "saco de dormir": "petate", "libro de magia": "libro de conjuros", "escudo": None, "armadura": None,
}  # fmt: skip


def names_taken(saved, typed):
    """What each row was taken for, without its unit."""
    return dict(zip(typed, ((each or "").partition(" (")[0] or None for each in saved["row_taken"]), strict=False))


def in_python(typed, tables):
    for table in tables:
        if found := recognise(RULESET.defaults(), table, typed):
            return RULESET.defaults().tables[table].name[found.row] + (f" {found.plus:+}" if found.plus else "")
    return None


@pytest.mark.parametrize(
    ("game", "tables", "names"), [("cyclopedia", ["items"], CYCLOPEDIA), ("sombra", ["gear", "armour"], SOMBRA)]
)
def test_the_row_shows_what_it_was_taken_for_and_a_doubtful_name_is_flagged(game, tables, names):
    saved = Saved(sheet_of({"inv_item": list(names)}, game))
    assert names_taken(saved, names) == names
    assert {typed: in_python(typed, tables) for typed in names} == names
    assert saved["out_problems"] == list(names.values()).count(None)


def test_libreoffice_takes_them_alike(office):
    [judged] = office.calculate([typed_in({"inv_item": list(CYCLOPEDIA)})], "es-ES")
    assert names_taken(Saved(judged), CYCLOPEDIA) == CYCLOPEDIA


def test_every_shipped_name_means_its_own_row():
    rules = RULESET.defaults()
    for table in (table for table in rules.tables.values() if table.spec.synonyms):
        others = {name: text.split(", ") for name, _, text, _ in rules.tables[table.spec.synonyms].rows}
        for row, (name, alias, *_) in enumerate(table.rows):
            for typed in (name, alias, *(each.replace(" +", " +1") for each in others.get(name, []))):
                assert recognise(rules, table.spec.id, typed.replace("...", " algo ")) == (row, int("+" in typed)), (
                    typed
                )


def test_a_weapons_name_never_gives_it_the_range_of_another():
    rules = RULESET.defaults()
    taken = {name: recognise(rules, "ranges", name) for name in rules.items.name}
    assert {name for name, found in taken.items() if found} == set(rules.ranges.name)


def test_the_gm_adds_a_name_and_a_row_with_a_plus_of_its_own_wins():
    data = with_rows(
        typed_in({"inv_item": ["Tizonas", "coraza +1"]}),
        "table_items",
        SPARE_ITEM,
        [["coraza +1", None, "armadura", 250, 1]],
    )
    free = len(RULESET.tables["synonyms"].rows)
    sheet = open_character(
        with_rows(
            with_rows(data, "table_items", SPARE_ITEM + 1, [["katana", None, "arma", 55]]),
            "table_synonyms",
            free,
            [["Katana", None, "colada, tizona"]],
        )
    )
    assert sheet.named("out_weight") == 305
    assert sheet.named("out_armour_class") == 1
    assert sheet.faults == []


def test_a_name_for_what_no_catalogue_has_is_a_problem(xlrules):
    free = len(RULESET.tables["synonyms"].rows)
    data = with_rows(typed_in({}), "table_synonyms", free, [["katana", None, "tizona"]])
    assert [each["cell"] for each in xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]] == [
        cell_of(data, "col_synonyms_name", free)
    ]


@pytest.mark.parametrize(
    ("worn", "armour_class"),
    [
        (["coraza +1", "escudo +1"], 0),
        (["cuero -3"], 10),
        (["escudo -2"], 10),
        (["cota de malla +3", "coraza"], 2),
        (["anillo +1"], 9),
    ],
)
def test_magic_armour(worn, armour_class):
    assert open_character(typed_in({"inv_item": worn})).named("out_armour_class") == armour_class


@pytest.mark.parametrize(
    ("things", "more", "carried", "on_the_mule"),
    [
        ([("saco grande", "montura"), ("cuerda", "saco")], {}, 0, 55),
        (
            [("alforjas", "montura"), ("cuerda", "alforjas")],
            {"pc_gold_stored": 300, "pc_stored_place": "alforjas"},
            0,
            450,
        ),
        ([("mochila", "dejado"), ("cuerda", "mochila")], {}, 0, 0),
        (
            [
                ("bolsa de cinto", "mochila"),
                ("mochila", "saco"),
                ("saco grande", "alforjas"),
                ("alforjas", "montura"),
                ("gema", "bolsa de cinto"),
            ],
            {},
            0,
            128,
        ),
        ([("saco grande", "mochila"), ("mochila", None), ("cuerda", "saco")], {"pc_backpack_dropped": "sí"}, 0, 0),
        ([("saco grande", "montura"), ("saco pequeño", None), ("cuerda", "saco")], {}, 51, 5),
        ([("saco grande", "mochila"), ("mochila", "saco"), ("cuerda", "saco")], {}, 75, 0),
        ([("bolsa de contención", None)], {"pc_gold_stored": 10000, "pc_stored_place": "bolsa de contención"}, 600, 0),
        ([("bolsa de contención", "montura"), ("mochila", "bolsa de contención"), ("garfio", "mochila")], {}, 0, 6),
    ],
)
def test_contents_weigh_wherever_their_container_is(things, more, carried, on_the_mule):
    items, places = zip(*things, strict=True)
    sheet = open_character(typed_in({"inv_item": items, "inv_place": places, "pc_mount": "mula", **more}))
    assert sheet.named("out_weight") == carried
    assert sheet.named("out_mount_load") == on_the_mule
    assert sheet.named("out_problems") == 0


@pytest.mark.parametrize(
    ("game", "entries", "name", "warning"),
    [
        ("cyclopedia", {"inv_item": ["cota élfica"], "inv_weight": [5]}, "row_note", "No da CA"),
        ("cyclopedia", {"inv_item": ["coraza"], "col_items_ac": [-1, 7, 6, 5, 4, None]}, "row_note", "Falta su CA"),
        ("cyclopedia", {"inv_item": ["anillo +1"]}, "row_note", "ponlo en Personaje"),
        ("cyclopedia", {"inv_item": ["varita (6)"]}, "row_note", "Cantidad"),
        ("cyclopedia", {"inv_item": ["zanfoña"]}, "show_inventory_status", "en esta pestaña"),
        ("cyclopedia", {"inv_item": ["hacha"]}, "row_note", "hacha de mano"),
        (
            "cyclopedia",
            {
                "inv_item": ["saco grande", "saco grande", "daga"],
                "inv_place": ["mula", None, "saco"],
                "pc_mount": "mula",
            },
            "row_note",
            "el que llevas",
        ),
        ("cyclopedia", {"pc_strength": 9, "inv_item": ["cota élfica"], "inv_weight": [5]}, "show_status", "Inventario"),
        ("cyclopedia", {"pc_strength": 9, "pc_mount": "mula", "pc_rider": 6001}, "show_status", "montura"),
        (
            "cyclopedia",
            {"pc_strength": 9, "inv_item": ["mochila", "coraza"], "inv_place": [None, "mochila"]},
            "show_status",
            "contenedor",
        ),
        ("cyclopedia", {"attack_weapon": ["martillo"]}, "attack_damage", "no es un arma"),
        ("cyclopedia", {"pc_strength": 18}, "out_load_reason", "0 cn no son carga"),
        ("sombra", {"inv_item": ["cota élfica"], "inv_weight": [5]}, "row_note", "Personaje"),
        ("sombra", {"blow_damage": [9]}, "show_log_status", "no cuentan"),
        ("sombra", {"rule_armour_and_load": "la peor"}, "out_swim_reason", "solo cuenta lo peor"),
    ],
)
def test_the_sheet_itself_says_what_does_not_count(game, entries, name, warning):
    assert warning in open_character(typed_in(entries, game)).named(name)


def test_only_someone_with_a_shield_is_told_that_it_is_lost():
    told = [open_character(typed_in({"inv_item": items})).named("show_ac_retreat") for items in (["escudo"], [])]
    assert told == ["9, sin escudo", 9]


def test_format_1_is_told_to_update_for_what_only_format_2_knows(xlrules):
    data = first_release({"inv_item": ["antorchas", "poción de luz", "daga"], "inv_place": [None, None, "alforjas"]})
    report = xlrules("repair", put("a.xlsx", data), "--json").sheet
    assert report["status"] == "unchanged"
    assert ["xlrules update" in each["message"] for each in report["problems"]] == [True] * 3
    assert xlrules("update", "a.xlsx").status == 0
    assert Saved("a.xlsx")["out_weight"] == 40


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_conditional_formats_read_only_cells_of_their_own_tab(game):
    sheets = b"".join(
        data for name, data in parts(blank_sheet(game, "es", "portable")).items() if "worksheets/" in name
    )
    tests = re.findall(rb"<cfRule[^>]*><formula>(.*?)</formula>", sheets)
    assert len(tests) > 40
    assert [test for test in tests if not re.fullmatch(rb'\$?[A-Z]+\$?\d+(="!"|&lt;&gt;"")?', test)] == []
