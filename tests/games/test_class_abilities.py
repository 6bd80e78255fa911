"""What each Cyclopedia class can do, and what a level brings. The figures are the Rules Cyclopedia's."""

import pytest

import xlrules as functions
from tests.character.test_formats import DATA
from tests.support.books import Saved, cell_of, first_release, put, sheet_of, typed_in, with_rows
from tests.support.breadth import wide_only
from tests.support.updating import updated
from xlrules.character.create import fill
from xlrules.character.opening import open_character

pytestmark = wide_only

HALFLING = {"pc_class": "mediano", "pc_dexterity": 13, "attack_weapon": ["honda", "daga", "espada corta"]}
# Each character's entries, and what the sheet must then show.
SHOWN = [
    (
        HALFLING,
        {
            "attack_missile": [2, 2, "–", None, None],
            "attack_melee": ["–", 0, 0, None, None],
            "out_armour_class_reason": "CA 9 de base - 1 por Destreza = 8. Contra enemigos mayores que un hombre, 6.",
            "show_talent_1": "Proyectiles: +1",
            "show_talent_5": "Ocultarse dentro: 33%",
            "out_level_up": "A nivel 1, tira 1d6 para tus puntos de golpe (1 como mínimo).",
        },
    ),
    ({**HALFLING, "pc_class": "guerrero"}, {"attack_missile": [1, 1, "–", None, None], "show_talent_1": None}),
    (
        {"pc_class": "elfo", "pc_experience": 16000, "pc_constitution": 8},
        {
            "show_talent_2": "Conjuros de 2.º: 2",
            "show_talent_7": "Infravisión: 60'",
            "show_talent_8": "Puertas secretas: 2 de 6",
            "out_level_up": "Al subir a nivel 4, tira 1d6-1 (1 como mínimo) y súmalo a tus PG máximos. "
            "Ya está en la ficha: GAC0 de 19 a 17, mejores salvaciones, +1 conjuro de 2.º.",
        },
    ),
    (
        {"pc_class": "ladrón", "pc_experience": 280000, "pc_constitution": 18},
        {
            "show_talent_9": "Por la espalda: +4",
            "show_talent_11": "Usar pergaminos: 90%",
            "out_level_up": "Al subir a nivel 10, suma 2 a tus PG máximos, sin tirar. "
            "Ya está en la ficha: mejores habilidades de ladrón, usas pergaminos.",
        },
    ),
    (
        {"pc_class": "enano", "pc_level": 2, "pc_constitution": 16},
        {
            "out_trait_stonework": 2,
            "out_trait_secret_doors": 0,
            "out_level_up": "Al subir a nivel 2, tira 1d8+2 (1 como mínimo) y súmalo a tus PG máximos. "
            "No cambia nada más.",
        },
    ),
    ({"pc_class": "clérigo", "pc_level": 36}, {"show_talent_8": "Esqueleto: D#", "show_talent_21": "Especial: T"}),
    ({"pc_class": "mediano", "pc_level": 9}, {"out_level_up": None, "out_trait_missiles": 1}),
    ({"pc_class": "bardo", "pc_level": 3}, {"out_level_up": None, "out_trait_missiles": 0}),
    ({"pc_thac0": 20}, {"show_rolls_4": "20  20  20", "show_rolls_5": "20  20  21"}),
    ({"pc_thac0": 7}, {"show_rolls_1": " 2   2   2", "show_rolls_2": " 2   2   3"}),
    (
        {"pc_class": "mago", "pc_strength": 9, "spell_name": ["dormir", "luz"], "spell_prepared": [1]},
        {"show_status": "Un conjuro preparado no tiene nivel y no se cuenta: mira el Reverso."},
    ),
    ({"pc_damage": 6, "pc_exhausted": "sí", "pc_share": 50}, {"out_damage": 4, "calc_share": 50}),
]


def check(workbooks):
    for data, (entries, expected) in zip(workbooks, SHOWN, strict=True):
        saved = Saved(data)
        assert {name: saved[name] for name in expected} == expected, entries
        assert saved.errors() == []


def format_2(entries):
    return fill((DATA / "format-2" / "Supermazas.xlsx").read_bytes(), entries)


def test_the_sheet_shows_them():
    check([sheet_of(entries) for entries, _ in SHOWN])


def test_libreoffice_agrees(office):
    check(office.calculate([typed_in(entries) for entries, _ in SHOWN], "es-ES"))


@pytest.mark.parametrize(
    ("lang", "languages"),
    [
        ("es", "Idiomas: común, alineamiento, élfico, gnoll, hobgoblin, orco y 2 más a tu elección por Inteligencia."),
        ("en", "Languages: Common, alignment, elf, gnoll, hobgoblin, orc, and 2 more of your choice for Intelligence."),
    ],
)
def test_the_words_are_in_the_sheets_language_under_any_master(xlrules, lang, languages):
    path = put("a.xlsx", typed_in({"pc_class": "elfo", "pc_intelligence": 16}, lang=lang))
    assert xlrules("recalc", path, "--rules", put("m.xlsx", typed_in({})), "--json").sheet["rule_changes"] == []
    assert Saved(path)["show_class_abilities"].endswith(languages)


def test_they_follow_a_change_of_language_unless_the_gm_wrote_them(xlrules):
    path = put("a.xlsx", typed_in({"pc_class": "guerrero", "col_traits_summary": ["Reza."]}))
    updated(xlrules, path, "--lang", "en")
    assert Saved(path)["show_class_abilities"].startswith("Any armour, shield and weapon.")
    assert Saved(path)["col_traits_summary"][0] == "Reza."


def test_a_class_of_the_gms_own_may_have_abilities():
    data = typed_in({"pc_class": "bardo", "attack_weapon": ["honda"]})
    data = with_rows(data, "table_classes", 7, [["bardo", "bard", 6, "destreza", "destreza", "uno", "ninguno"]])
    data = with_rows(data, "table_levels", 174, [["bardo", 1, 0, 19, *[15] * 5]])
    assert "no tiene fila" in open_character(data).named("show_class_abilities")
    bard = open_character(
        with_rows(data, "table_traits", 7, [["bardo", "bard", 1, 2, *[None] * 10, "común", "Canta."]])
    )
    assert bard.named("show_class_abilities") == "Canta. Idiomas: común."
    assert bard.value(bard.book.areas["attack_missile"].first) == 2


def test_hit_points_are_fixed_after_level_9():
    classes = ("cleric", "fighter", "magic-user", "thief", "dwarf", "elf")
    assert [functions.LEVELHP(each, 10, 18) for each in classes] == ["+1", "+2", "+1", "+2", "+3", "+2"]


@pytest.mark.parametrize(
    ("thac0", "table"),
    [
        (19, [*range(10, 20), *[20] * 5, *range(21, 30), *[30] * 5, 31]),
        (17, [*range(8, 20), *[20] * 5, *range(21, 30), *[30] * 4]),
    ],
)
def test_the_roll_to_hit_follows_the_books_table_from_ac_9_to_minus_20(thac0, table):
    for bonus in (0, 3, 15):
        rolls = [functions.ROLLTOHIT(thac0, target, bonus) for target in range(9, -21, -1)]
        assert rolls == [max(2, min(20, total - bonus)) for total in table]


@pytest.mark.parametrize("make", [typed_in, format_2])
@pytest.mark.parametrize("level", [None, 10])
def test_a_prepared_spell_needs_a_level(xlrules, make, level):
    spells = {"spell_name": ["luz", "dormir"], "spell_level": [None, level], "spell_prepared": [None, 1]}
    data = make({"pc_class": "mago", **spells})
    [problem] = xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, "spell_level", 1)


def test_a_negative_ac_bonus_says_what_it_does():
    assert "empeora" in Saved(sheet_of({"pc_ac_bonus": -1}))["out_armour_class_reason"]


def test_an_update_counts_the_halflings_bonus_once_and_reports_what_moves(xlrules):
    report = updated(xlrules, put("a.xlsx", format_2({**HALFLING, "attack_other": [1]})), twice=True)
    assert Saved("a.xlsx")["attack_missile"][:2] == [2, 2]
    assert Saved("a.xlsx")["attack_other"][0] is None
    assert "emptied" in str(report["notes"])
    assert [(each["old"], each["new"]) for each in report["moved"]] == [(1, 2)]


@pytest.mark.parametrize("make", [first_release, format_2])
def test_an_update_keeps_the_damage_that_was_typed(xlrules, make):
    report = updated(xlrules, put("a.xlsx", make({"pc_damage": 6, "pc_exhausted": "sí", "pc_notes": "Debe 3 mo"})))
    assert [Saved("a.xlsx")[name] for name in ("pc_damage", "out_damage", "pc_notes")] == [6, 4, "Debe 3 mo"]
    assert report["recovered"] == []


def test_a_retainer_earns_the_share_on_their_sheet(xlrules):
    put("p/a.xlsx", sheet_of({"pc_name": "Ana", "pc_strength": 10}))
    put("p/b.xlsx", sheet_of({"pc_name": "Bruno", "pc_strength": 10, "pc_share": 50}))
    haul = xlrules("loot", "p", "300", "--json").json
    assert (haul["fair_share"], [share["experience"] for share in haul["shares"]]) == (200, [200, 100])
    assert "Bruno earns 50%" in xlrules("loot", "p", "300").text


@pytest.mark.parametrize("name", ["Supermazas.xlsx", "Putamierdus.xlsx", "from-a-master.xlsx"])
def test_a_frozen_sheet_moves_with_every_public_value(xlrules, name):
    original = (DATA / "format-2" / name).read_bytes()
    report, old, new = updated(xlrules, put(name, original)), Saved(original), Saved(name)
    assert report["moved"] == report["recovered"] == []
    public = [key for key in old.names if key.startswith(("pc_", "out_", "attack_", "spell_", "rule_"))]
    assert {key: new[key] for key in public} == {key: old[key] for key in public}
