"""Using things up and giving them, however their rows were typed."""

import pytest

from tests.support.books import Saved, first_release, put, recalculated, typed_in, workbook
from tests.support.breadth import always, sampled
from tests.support.evening import loot, refusal_of, rows, saved, sheet, trade
from tests.support.homemade import ficha
from tests.support.jobs import attached, words_of
from xlrules.character.create import fill
from xlrules.jobs.common.errors import BadRequest

pytestmark = sampled(tests=1)


@pytest.mark.parametrize(
    ("held", "used", "left"),
    [
        ([("torch", 3)], "a torch", [("torch", 2)]),
        (["3 antorchas"], "torch", ["2 antorchas"]),
        (["two torches"], "una antorcha", ["1 torch"]),
        (["Torches (6)"], "2 torches", ["Torches (4)"]),
        (["torch x2", ("torch", 2, None, "sack")], "three torches", [("torch", 1, None, "sack")]),
        (["torch", "dagger"], "torch", ["dagger"]),
        (["oil (3 flasks)"], "oil", ["oil (2 flasks)"]),
        (["20 arrows", "2 silver arrows"], "three arrows", ["17 arrows", "2 silver arrows"]),
        (["quiver with 20 arrows"], "3 flechas", ["quiver with 17 arrows"]),
        (["arrow", "quiver (20 arrows)"], "3 arrows", ["quiver (18 arrows)"]),
        (["iron rations"], "a day's rations", ["iron rations (6 days)"]),
        ([("iron rations", 2)], "un día de raciones", ["iron rations (13 days)"]),
        ([("iron rations", 2)], "7 rations", [("iron rations", 1)]),
        (["iron rations", "iron rations (2 days)"], "rations", ["iron rations", "iron rations (1 day)"]),
        (["Raciones de viaje para 2 semanas"], "raciones (3 días)", ["Raciones de viaje (11 días)"]),
        (["iron rations (1 day)"], "ración", []),
        ([("iron rations", None, 140)], "iron rations", [("iron rations (6 days)", None, 120)]),
        ([("Raciones (7 días)", None, 70)], "raciones", [("Raciones (6 días)", None, 60)]),
        ([("Raciones (7 días)", None, 70)], "2 días de raciones", [("Raciones (5 días)", None, 50)]),
        (["cuerda (15 m)"], "5 m de cuerda", ["cuerda (10 m)"]),
        (["50' rope"], "10 feet of rope", ["rope (40 feet)"]),
        (["3 gemas (150 mo en total)"], "gema", [("gema (50 mo)", 2)]),
        (["3 gems (100 gp in total)"], "3 gems", []),
        (["4 torches", ("torch", 2, None, "sack"), "dagger"], "todas las antorchas", ["dagger"]),
        (["rope"], "20 ft of rope", ["rope (30 feet)"]),
        (["potion of healing", "potion of speed"], "healing potion", ["potion of speed"]),
        ([("3 jade idols", None, 10)], "idol", [("2 jade idols", None, 10)]),
    ],
)
def test_what_is_used_comes_off_its_row(held, used, left):
    sheet("Ana", *held)
    trade("Ana", use=used)
    assert rows("Ana") == left
    assert saved("Ana")["out_problems"] == 0


def test_a_week_of_rations_lasts_seven_days_on_a_sheet_that_reads_no_days():
    sheet("Ana", "iron rations", make=first_release)
    for days in range(6, -1, -1):
        trade("Ana", use="rations")
        assert saved("Ana")["out_weight"] == pytest.approx(10 * days, abs=0.02)
    assert rows("Ana") == []


def test_on_such_a_sheet_a_weight_is_that_of_all_that_the_name_says():
    sheet("Ana", ("3 torches", None, 60), make=first_release)
    trade("Ana", use="torch")
    assert rows("Ana") == [("2 torches", None, 40)]


def test_sombras_rations_are_a_day_each():
    sheet("Ana", ("rations", 5), game="sombra")
    trade("Ana", use="2 days of rations")
    assert rows("Ana") == [("rations", 3)]


@pytest.mark.parametrize(
    ("held", "used", "said"),
    [
        (["3 torches"], "4 torches", "but only 3"),
        (["iron rations (2 days)"], "3 days of rations", "but only 2 days"),
        (["silver arrow"], "arrow", 'nearest: "silver arrow"'),
        (["potion of speed"], "healing potion", 'it has no "healing potion"'),
        (["silver dagger", "knife"], "dagger", "say which"),
        (["6 torches"], "torches", "does not say how many"),
        (["iron rations (0 days)"], "rations", 'it has no "rations"'),
        (["6 torches"], "0 torches", "is nothing"),
        (["sword +1"], "sword", 'it has no "sword"'),
        ([("torch", 2, None, "left behind")], "torch", "not at hand"),
        (["gem of 10 gp", "gem of 500 gp"], "gem", "say which"),
        (["iron rations", "standard rations"], "rations", "say which"),
        ([("arrow 20", None, 10)], "arrow", "cannot be counted"),
        ([("3 torches", 2)], "torch", "cannot be counted"),
        ([("torch", "some")], "torch", "cannot be counted"),
    ],
)
def test_what_is_not_there_or_is_in_doubt_is_refused(held, used, said):
    sheet("Ana", *held)
    assert said in words_of(refusal_of("Ana", use=used))


def test_everyone_in_a_folder_eats_or_nobody_does():
    sheet("Ana", "iron rations")
    sheet("Bea", "dagger")
    assert refusal_of("", use="rations").file.endswith("Bea.xlsx")
    trade("", use="rations", without=["Bea"])
    assert rows("Ana") == ["iron rations (6 days)"]


@always
@pytest.mark.parametrize("make", [typed_in, first_release])
@pytest.mark.parametrize(
    ("held", "given", "weight"),
    [
        ("3 antorchas", "2 torches", 40),
        (("jade idol", None, 35), "idol", 35),
        ("iron rations", "2 days of rations", 20),
    ],
)
def test_a_gift_weighs_on_the_one_who_gets_it(make, held, given, weight):
    sheet("Ana", held)
    sheet("Bea", make=make, lang="es")
    trade("Ana", give=given, to="Bea")
    assert saved("Bea")["out_weight"] == weight


def test_a_giver_is_named_among_the_sheets_of_a_folder():
    for name in ("Ana", "Bea", "Cid"):
        sheet(name, "torch")
    with pytest.raises(BadRequest):
        trade("", give="torch", to="Bea")
    trade("", name="ana", give="torch", to="Bea")
    assert [rows(name) for name in ("Ana", "Bea", "Cid")] == [[], [("torch", 2)], ["torch"]]


@always
def test_a_receiver_with_no_free_row_stops_the_gift():
    sheet("Ana", "torch")
    sheet("Bea", *[("thing", None, 0)] * 60)
    assert refusal_of("Ana", give="torch", to="Bea").file.endswith("Bea.xlsx")


def test_the_armour_that_a_sombra_character_wears_can_be_given():
    sheet("Ana", game="sombra", armour="chain shirt")
    sheet("Bea", game="sombra")
    trade("Ana", give="chain shirt", to="Bea")
    assert (saved("Ana")["out_weight"], saved("Bea")["out_weight"]) == (0, 12.5)


def test_a_sombra_character_with_no_armour_puts_on_what_they_buy():
    sheet("Ana", game="sombra", gold=500)
    trade("Ana", buy=["chain shirt", "heavy shield", "leather"])
    assert (saved("Ana")["pc_armour"], saved("Ana")["pc_shield"]) == ("chain shirt", "heavy shield")
    assert len(rows("Ana")) == 1


def test_an_armour_that_was_typed_as_its_penalty_stays_on():
    sheet("Ana", game="sombra", gold=500, armour=-3)
    trade("Ana", buy="chain shirt")
    assert saved("Ana")["pc_armour"] == -3


def test_a_weapon_leaves_its_line_with_the_last_one():
    path = sheet("Ana", ("dagger", 2), "sword")
    path.write_bytes(fill(path.read_bytes(), {"attack_weapon": ["dagger", "sword", "long bow"]}))
    trade("Ana", sell=["dagger", "sword"])
    assert saved("Ana")["attack_weapon"][:3] == ["dagger", None, "long bow"]


def home_made(cells, total):
    """Writes a sheet whose list is at D1 and whose gold is B9."""
    own = {"A1": "Nombre", "B1": "Aldric", "B6": 10, "B8": total, "B9": 50, "B10": 0, **cells}
    return put("p/Aldric.xlsx", attached(recalculated(workbook(own)), ("gold", "B9"), ("silver", "B10")))


LISTS = {
    "names and weights": ({"D1": "Objeto", "E1": "Peso", "D2": "3 antorchas", "E2": 60}, "=SUM(E2:E9)"),
    "weights of rows": (
        {"D1": "Objeto", "E1": "Cant.", "F1": "Peso", "D2": "antorcha", "E2": 3, "F2": 60},
        "=SUM(F2:F9)",
    ),
    "one bundle": (
        {"D1": "Objeto", "E1": "Cant.", "F1": "Peso", "D2": "Antorchas (3)", "E2": 1, "F2": 60},
        "=SUMPRODUCT(E2:E9,F2:F9)",
    ),
    "a product": (
        {"D1": "Objeto", "E1": "Nº", "F1": "Peso", "D2": "antorcha", "E2": 3, "F2": 20},
        "=SUMPRODUCT(E2:E9,F2:F9)",
    ),
    "a column of totals": (
        {"D1": "Objeto", "E1": "Cantidad", "F1": "Peso", "G1": "Total", "D2": "antorcha", "E2": 3, "F2": 20}
        | {f"G{row}": f"=E{row}*F{row}" for row in range(2, 10)},
        "=SUM(G2:G9)",
    ),
}


@pytest.mark.parametrize("shape", LISTS)
def test_a_home_made_list_is_counted_up_and_down(shape):
    cells, total = LISTS[shape]
    path = home_made(cells, f"{total}+B9+B10")
    trade("Aldric", use="torch")
    assert Saved(path)["B8"] == 40 + 50
    trade("Aldric", buy=["2 dagas", "5 antorchas"])
    assert Saved(path)["B8"] == 140 + 20 + 43
    trade("Aldric", use="7 antorchas")
    assert Saved(path)["B8"] == 20 + 43


def test_coins_that_were_given_a_row_of_their_own_get_lighter_as_they_are_spent():
    path = home_made(*LISTS["names and weights"])
    loot("100", "dagger")
    assert Saved(path)["B8"] == 60 + 100 + 10
    trade("Aldric", pay="30")
    assert Saved(path)["B8"] == 60 + 70 + 10


def test_a_home_made_sheet_says_what_it_lacks():
    put("p/Aldric.xlsx", attached(ficha(more={"B8": 300, "B9": 5}), ("gold", "B9")))
    assert "no inventory" in words_of(refusal_of("Aldric", buy="dagger"))
    assert 'no cell for "silver"' in words_of(refusal_of("Aldric", pay="2 sp"))
