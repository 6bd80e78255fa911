"""A Cyclopedia character's class, level and weapons. The figures are the Rules Cyclopedia's."""

import csv
from pathlib import Path

import pytest

import xlrules as functions
from tests.support.books import Saved, cell_of, put, sheet_of, typed_in, with_rows
from tests.support.breadth import sampled
from xlrules.character.opening import open_character
from xlrules.games import RULESET

pytestmark = sampled(tests=4)

SAVES = ["poison", "wands", "paralysis", "breath", "spells"]
BOOK = Path(__file__).parents[3] / "shared" / "classes"


def results(entries, *names):
    sheet = open_character(typed_in(entries))
    return [sheet.named(name) for name in names]


def book_table(name):
    if not BOOK.is_dir():
        pytest.skip("the book's tables are not here to compare with")
    with (BOOK / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_the_functions_give_every_figure_of_the_book():
    for row in book_table("levels"):
        who = row["class"], int(row["level"])
        given = [
            functions.LEVELXP(*who),
            functions.CLASSTHAC0(*who),
            *(functions.CLASSSAVE(*who, save) for save in SAVES),
        ]
        given += [functions.SPELLSPERDAY(*who, level) for level in range(1, 10)]
        assert given == [int(figure or 0) for figure in list(row.values())[2:]], who
    for row in book_table("thief"):
        level = int(row.pop("level"))
        assert {skill: str(functions.THIEFSKILL(level, skill.replace("_", " "))) for skill in row} == row
    for row in book_table("turning"):
        assert [functions.TURNUNDEAD(level, row["undead_es"]) for level in range(1, 37)] == list(row.values())[4:]


def test_libreoffice_judges_each_class_at_every_levels_edge(office):
    shown = ["out_level", "out_next_level", "out_thac0", *(f"out_save_{save}" for save in SAVES)]
    shown += [f"out_spells_{level}" for level in range(1, 10)]
    loop = f"""
    doc.Sheets.insertNewByName("Log", doc.Sheets.Count)
    shown = Split("{" ".join(shown)}")
    classes = Named("col_levels_member").DataArray
    edges = Named("col_levels_experience").DataArray
    For n = 0 To 2 * 174 - 1
      Named("pc_class").String = classes(n \\ 2)(0)
      Named("pc_experience").Value = Abs(edges(n \\ 2)(0) - n Mod 2)
      For c = 0 To UBound(shown)
        doc.Sheets.getByName("Log").getCellByPosition(c, n).Value = Named(shown(c)).Value
      Next
    Next
    """
    rows, expected = RULESET.defaults().levels.rows, []
    levels = {row[:2]: row for row in rows}
    for name, level, *_ in rows:
        for reached in (level, max(1, level - 1)):
            following = levels.get((name, reached + 1), (0, 0, 0))[2]
            expected.append((reached, following, *(figure or 0 for figure in levels[name, reached][3:-1])))
    [judged] = office.edit([(sheet_of({}), loop)])
    assert Saved(judged).rows("Log") == expected


def test_a_class_and_its_experience_give_the_rest():
    cleric = {"pc_class": "Clériga", "pc_experience": 25000, "pc_wisdom": 16}
    names = (
        "out_level",
        "out_next_level",
        "out_thac0",
        "out_save_poison",
        "out_save_spells",
        "out_xp_bonus",
        "out_spells_3",
    )
    assert results(cleric, *names) == [6, 50000, 17, 9, 13 - 2, 0.1, 1]
    assert results(cleric, "show_talent_3", "show_talent_7", "show_talent_14", "show_talent_15") == [
        "Conjuros de 3.º: 1",
        "Esqueleto: D",
        "Vampiro: 11",
        "",
    ]
    assert results({"pc_class": "thief", "pc_experience": 2400}, "show_talent_1", "out_thief_hear_noise") == [
        "Abrir cerraduras: 25%",
        40,
    ]
    assert results({"pc_class": "guerrero"}, "show_rolls_1", "show_rolls_4", "show_talent_1") == [
        "10  11  12",
        "19  20  20",
        "",
    ]


def test_what_is_typed_wins_and_says_so():
    typed = {"pc_class": "guerrero", "pc_experience": 2000, "pc_level": 4, "pc_save_wands": 5}
    level, thac0, wands, poison, reason = results(
        typed, "out_level", "out_thac0", "out_save_wands", "out_save_poison", "out_level_reason"
    )
    assert level == 4
    assert thac0 == 17
    assert wands == 5
    assert poison == 10
    assert "por experiencia sería 2" in reason


def test_an_unknown_class_leaves_plain_boxes():
    bard = {"pc_class": "Bardo", "pc_level": 3, "pc_save_wands": 12, "pc_experience": 9000}
    assert results(bard, "out_level", "out_save_wands", "out_save_poison", "out_thac0", "out_problems") == [
        3,
        12,
        "–",
        "–",
        0,
    ]


def test_a_level_that_the_class_lacks_is_a_problem(xlrules):
    data = typed_in({"pc_class": "mediano", "pc_level": 9})
    [problem] = xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, "pc_level")
    assert "level 8" in problem["message"]


@pytest.mark.parametrize("lang", ["es", "en"])
def test_a_class_of_the_gms_own_reaches_the_sheets(xlrules, lang):
    master = with_rows(
        typed_in({}), "table_classes", 7, [["bardo", "bard", 6, "destreza", "destreza", "uno", "ninguno"]]
    )
    master = with_rows(
        master, "table_levels", 174, [["bardo", 1, 0, 19, *[15] * 5], ["bardo", 2, 1000, 18, *[14] * 5, 1]]
    )
    path = put("a.xlsx", typed_in({"pc_class": "Bardo", "pc_experience": 1000}, lang=lang))
    assert xlrules("recalc", path, "--rules", put("m.xlsx", master)).status == 0
    assert Saved(path)["out_level"] == 2
    assert Saved(path)["out_thac0"] == 18
    assert Saved(path)["out_spells_1"] == 1


@pytest.mark.parametrize(
    ("row", "column"), [(["druida", 1, 0], "member"), (["elfo", 12, 900000], "level"), (["elfo", 11, 5], "experience")]
)
def test_a_wrong_row_of_levels_is_named(xlrules, row, column):
    data = with_rows(typed_in({}), "table_levels", 174, [[*row, *[10] * 6]])
    [problem] = xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, f"col_levels_{column}", 174)


@pytest.mark.parametrize(
    ("exhausted", "damages"), [("no", ["1d8+4", "1d4+2", "1d6+2", "1d6+4"]), ("sí", ["1d8+2", "1d4", "1d6", "1d6+2"])]
)
def test_weapon_lines(exhausted, damages):
    weapons = {
        "attack_weapon": ["espada +1", "puñal -1", "arco largo +2", "espada bastarda"],
        "attack_other": [None, None, 1],
    }
    saved = Saved(sheet_of({"pc_strength": 18, "pc_dexterity": 13, "pc_exhausted": exhausted, **weapons}))
    assert saved["attack_melee"][:4] == [4, 2, "–", 3]
    assert saved["attack_missile"][:4] == ["–", 0, 4, "–"]
    assert saved["attack_damage"][:4] == damages
    assert saved["attack_range"][:3] == ["–", "10/20/30'", "70/140/210'"]


def test_sombras_weapon_lines():
    entries = {"pc_dexterity": 14, "pc_base_attack": 3, "attack_weapon": ["mandoble +1"], "attack_extra_damage": [2]}
    saved = Saved(sheet_of(entries, "sombra"))
    assert saved["attack_total"][0] == 6
    assert saved["attack_damage"][0] == "2d6+3"
    assert saved["attack_critical"][0] == "×2"
    assert len(saved["skill_name"]) == 20


def test_too_many_prepared_spells_are_pointed_out():
    mage = {"pc_class": "mago", "pc_experience": 20000, "spell_level": [1, 3], "spell_prepared": [2, 1]}
    assert results(mage, "calc_too_many_spells", "show_spells_prepared") == [
        False,
        "Nivel 1: 2 de 2.  Nivel 2: 0 de 2.  Nivel 3: 1 de 1.  ",
    ]
    assert results({**mage, "spell_prepared": [3]}, "calc_too_many_spells") == [True]
