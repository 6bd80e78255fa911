"""Without cells, `attach` only suggests some, going by the sheets' labels."""

from pathlib import Path

import pytest

from tests.support.books import put, recalculated, workbook
from tests.support.homemade import ficha
from tests.support.jobs import plan, planned_bytes, problems_of
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.party.job import PartyRequest, plan_party


def suggestion_for(*paths, game=None):
    return plan(plan_attach, AttachRequest(game=game), *paths).result.suggestion


def addresses(suggestion):
    return {str(cell.key): cell.address for cell in suggestion.cells}


def overview_of(path):
    return plan(plan_party, PartyRequest(Path("party.xlsx")), path).result


def test_nothing_is_written():
    assert not plan(plan_attach, AttachRequest(), put("a.xlsx", ficha())).changes


def test_it_goes_by_the_sheet_that_is_filled_in():
    put("party/a.xlsx", ficha(None, None))
    put("party/b.xlsx", ficha())
    suggestion = suggestion_for("party")
    assert suggestion.path == Path("party/b.xlsx")
    assert {cell.cell: cell.value for cell in suggestion.cells} == {
        "S!B1": "Aldric",
        "S!B2": "Guerrero",
        "S!B6": 17,
        "S!B7": 15,
        "S!B8": 780,
    }


def test_a_party_of_strangers_gets_the_same_suggestion():
    path = put("a.xlsx", ficha())
    assert addresses(overview_of(path).suggestion) == addresses(suggestion_for(path))


def test_the_suggested_cells_bring_the_figures_for_the_screen_and_the_loot():
    more = {"D1": "PG", "E1": 17, "D2": "CA", "E2": 5, "D3": "PX", "E3": 4400, "D4": "mo", "E4": 30}
    path = put("a.xlsx", ficha(more=more))
    proposal = plan(plan_attach, AttachRequest(list(addresses(suggestion_for(path)).items())), path)
    assert problems_of(proposal) == []
    [who] = overview_of(put("b.xlsx", planned_bytes(proposal, "a-xlrules.xlsx"))).facts["cyclopedia"]
    assert who["class"] == "Guerrero"
    assert who["level"] == 3
    assert who["hp"] == 17
    assert who["armour_class"] == 5
    assert who["gold"] == 30
    assert who["rounds"] == 45


def test_a_sheet_with_those_things_in_other_cells_is_pointed_out():
    put("party/a.xlsx", ficha())
    put("party/b.xlsx", ficha())
    put("party/c.xlsx", ficha(more={"A8": "Oro", "A9": "Peso total", "B9": 12}))
    assert suggestion_for("party").unlike == [Path("party/c.xlsx")]


def test_an_armours_name_is_guessed_before_its_weight_in_a_list():
    path = put("a.xlsx", ficha(more={"D1": "armadura", "E1": 15, "A10": "Armadura", "B10": "cota de escamas"}))
    assert addresses(suggestion_for(path, game="sombra"))["armour"] == "B10"


@pytest.mark.parametrize(
    ("cells", "game"),
    [
        ({"D1": "EL REINO DE LA SOMBRA"}, "sombra"),
        ({"D5": '=OBJECTHP("hierro",5)'}, "sombra"),
        ({"D5": '=OBJECTHP("hierro",5)', "D6": "=SPEED(B8)"}, "cyclopedia"),
        ({"D5": '=OBJECTHP("hierro",5)', "D1": "Rules Cyclopedia"}, "cyclopedia"),
    ],
)
def test_the_game_is_guessed_from_the_title_and_then_from_the_functions(cells, game):
    assert suggestion_for(put("a.xlsx", ficha(more=cells))).game == game


def guessed(rows, game="cyclopedia", prepare=None):
    cells = {
        f"{column}{number}": value
        for number, row in enumerate(rows, 1)
        for column, value in zip("ABCDEFG", row, strict=False)
    }
    return addresses(suggestion_for(put("a.xlsx", recalculated(workbook(cells, None, prepare))), game=game))


@pytest.mark.parametrize(
    "rows",
    [
        [("Altura", 180, "cm", "Peso", 80, "kg")],
        [("Size:", "Medium"), ("Weight (Pounds):", 140)],
        [("Peso corporal", 80)],
        [("Peso", 80)],
        [("Objeto", "Peso total"), ("cuerda", 50)],
        [("Peso total",), (50,), (20,)],
        [("Carga (máx.)", 1600)],
        [("Load %", 35)],
        [("Ataque", "Bono"), ("base", 2), ("Total", 2)],
    ],
)
def test_what_may_not_be_the_load_is_not_offered(rows):
    assert "weight" not in guessed(rows)


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([("Peso", 80), ("Peso cargado", 30)], "B2"),
        ([("Weight carried (lb)", 90)], "B1"),
        ([("Peso total en kg:", 30)], "B1"),
        ([("Peso", "=SUM(D1:D9)")], "B1"),
        ([("Objeto", "Peso (lb)"), ("cuerda", 5), ("cota", 40), ("Total", "=SUM(B2:B3)")], "B4"),
    ],
)
def test_the_load_is_found(rows, cell):
    assert guessed(rows)["weight"] == cell


def test_a_row_of_headings_has_its_values_below():
    rows = [("Nombre", "Raza", "Clase", "Fuerza", "Peso total"), ("Ana", "humana", "guerrero", 14, 500)]
    assert guessed(rows) == {"name": "A2", "class": "C2", "strength": "D2", "weight": "E2"}


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([("Nombre", "Estirpe", "Fuerza"), ("Ana", "humana", 14)], "A2"),
        ([("Nombre", "Estirpe"), ("Ana", "humana")], None),
        ([("Nombre", "Estirpe", "Fuerza"), (None, None, None)], None),
        ([("Nombre", "Fuerza"), ("Ana", 14), ("Bea", 9)], None),
        ([("Nombre", "Ana", "Clase", "maga"), ("Estirpe", "humana"), ("Fuerza", 14)], "B1"),
        ([("Nombre", "Ana", "Nivel", 3), ("Fuerza", 14)], "B1"),
        ([("Nombre", None), ("Estirpe", "humana"), ("Fuerza", 14)], None),
        ([("Nombre", None, "Estirpe", "humana")], None),
        ([("Nombre",), ("Ana",), ("Clase",), ("maga",)], "A2"),
        ([("Player's Name:", "Pat"), ("Character's Name:", "Ana")], "B2"),
        ([("Character’s name", "Ana")], "B1"),
        ([("Nombre (jugador)", "Pat")], None),
    ],
)
def test_the_name_is_never_another_label(rows, cell):
    assert guessed(rows).get("name") == cell


def test_a_label_may_be_merged_over_several_cells():
    assert guessed([("Nombre", None, None, "Ana")], prepare=lambda book: book.active.merge_cells("A1:C1")) == {
        "name": "D1"
    }


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("P.X.", "experience"),
        ("P. X.:", "experience"),
        ("C.A.", "armour_class"),
        ("Clase de armadura (C.A.)", "armour_class"),
        ("GAC0", "thac0"),
        ("THAC0:", "thac0"),
        ("T.H.A.C.0.", "thac0"),
        ("P.G. (máx.)", "hp_max"),
        ("M.O.", "gold"),
        ("Fuerza / Strength", "strength"),
    ],
)
def test_a_label_is_known_however_it_is_shortened(label, key):
    assert guessed([(label, 12)]) == {key: "B1"}


@pytest.mark.parametrize(
    "rows",
    [
        [("Fuerza (bono)", 3)],
        [("Fuerza", "+2")],
        [("Fuerza", 12), ("Fuerza", 15)],
        [("Nivel",), (1,), (2,)],
        [("Armadura", 4)],
    ],
)
def test_a_doubtful_figure_is_not_offered(rows):
    assert guessed(rows, "sombra") == {}


def test_abbreviated_labels_are_read():
    more = {"D1": "Nv.", "E1": 3, "D2": "PG máx.", "E2": 21, "D3": "PG act.", "E3": 18}
    found = addresses(suggestion_for(put("a.xlsx", ficha(more=more))))
    assert [found[key] for key in ("level", "hp_max", "hp")] == ["E1", "E2", "E3"]


@pytest.mark.parametrize("label", ["Nv.", "Rango"])
def test_the_next_label_after_an_empty_box_is_not_its_value(label):
    more = {"A2": "Clase:", "B2": None, "D1": "Jugador:", "D2": label}
    assert "class" not in addresses(suggestion_for(put("a.xlsx", ficha(more=more))))
