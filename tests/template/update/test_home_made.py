"""A home-made master has blanks that nobody named, and lists that players lengthen."""

import io
from pathlib import Path

import pytest
from openpyxl.styles import Font, PatternFill

from tests.support.books import SUPERMAZAS, Saved, edited, put, retyped, sheet_of
from tests.support.breadth import always, sampled
from tests.support.homemade import CELLS, ficha
from tests.support.updating import Opened, updated
from xlrules.character.create import fill
from xlrules.workbook.patch.lines import with_rows_inserted
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)


def attached(xlrules, name, data, *more):
    assert xlrules("attach", put(f"own/{name}", data), *CELLS, *more, "-o", name).status == 0
    return name


def test_the_gear_stays_in_its_list_and_a_note_in_the_margin_is_recovered(xlrules):
    attached(xlrules, "m.xlsx", ficha("Plantilla", 9, [], {"A10": "Luck"}))
    report = updated(
        xlrules, attached(xlrules, "a.xlsx", ficha(more={"A10": "Luck", "B10": 3, "H1": "note"})), "--to", "m.xlsx"
    )
    assert Saved("a.xlsx")["out_load"] == 580
    assert Saved("a.xlsx")["Mi equipo!A4"] == "cosa"
    assert Saved("a.xlsx")["B10"] == 3
    assert [each["held"] for each in report["recovered"]] == ["note"]
    assert report["moved"] == []


@pytest.mark.parametrize("more", [{}, {"A10": "Luck"}], ids=["same layout", "changed"])
def test_a_named_list_grows_by_the_rows_that_a_player_inserted(xlrules, more):
    gear = ("--cell", "pc_gear=Mi equipo!A2:B4")
    xlrules("new", "a", "--template", attached(xlrules, "m.xlsx", ficha("Maestra"), *gear))
    # Under another name, since a master with the very same bytes has nothing to update.
    attached(xlrules, "m2.xlsx", ficha("Plantilla", more=more), *gear)
    longer = with_rows_inserted(Book(Path("a.xlsx").read_bytes()), 1, 3, 1).data
    put("a.xlsx", edited(longer, lambda editor, _: editor.set_value((1, 3, 2), 20.0)))
    assert updated(xlrules, "a.xlsx", "--to", "m2.xlsx")["recovered"] == []
    assert Saved("a.xlsx")["out_load"] == 600


def test_what_was_deleted_with_a_tab_is_named(xlrules):
    sheet = Opened(sheet_of(SUPERMAZAS))
    del sheet.book["Reverso"]
    buffer = io.BytesIO()
    sheet.book.save(buffer)
    [note] = xlrules("update", put("a.xlsx", buffer.getvalue()), "--json").sheet["notes"]
    assert "from Reverso, so they come back empty" in note
    assert "mochila" in note


@pytest.fixture
def bea(xlrules):
    """Made from a master with starting values in boxes that have no name, and played since."""
    attached(xlrules, "m.xlsx", ficha("Maestra", more={"A10": "PG", "B10": 0, "A11": "Raza", "B11": "humano"}))
    xlrules("new", "Bea", "--template", "m.xlsx")
    sheet = Opened(Path("Bea.xlsx"))
    form, gear = sheet.book["S"], sheet.book["Mi equipo"]
    form["B10"], form["B11"], gear["A2"], gear["B2"], gear["A4"], gear["B4"] = 7, "elfa", "daga", 10, None, None
    return put("Bea.xlsx", sheet.saved())


@always
def test_a_masters_starting_values_never_replace_what_a_player_has(xlrules, bea):
    more = {"A10": "PG", "B10": 1, "A11": "Raza", "B11": "humano", "A12": "Lema"}
    report = updated(xlrules, bea, "--to", attached(xlrules, "m2.xlsx", ficha("Maestra", gear=(1, 2, 3, 4), more=more)))
    saved = Saved(bea)
    assert saved["S!A10:A12"] == ["PG", "Raza", "Lema"]
    assert saved["S!B10:B11"] == [7, "elfa"]
    assert saved["Mi equipo!B2:B5"] == [10, 100, None, None]
    assert report["recovered"] == []


def test_nor_do_they_on_a_sheets_first_update(xlrules):
    sheet = attached(xlrules, "a.xlsx", ficha(gear=(10,), more={"A10": "Oro", "B10": 250}))
    updated(xlrules, sheet, "--to", attached(xlrules, "m.xlsx", ficha("Maestra", more={"A10": "Oro", "B10": 30})))
    assert Saved(sheet)["B10"] == 250
    assert Saved(sheet)["out_weight"] == 10


def test_a_figure_that_a_sheet_keeps_against_the_master_is_named_and_can_be_given_up(xlrules):
    sheet = attached(xlrules, "a.xlsx", ficha(more={"A10": "Posada", "B10": 5}))
    master = attached(xlrules, "m.xlsx", ficha("Maestra", more={"A10": "Posada", "B10": 8}))
    assert "it keeps its own S!B10 (5, not 8)" in " ".join(updated(xlrules, sheet, "--to", master)["notes"])
    put(sheet, retyped(Path(sheet).read_bytes(), 10, 2, None))
    updated(xlrules, sheet, "--to", master)
    assert Saved(sheet)["B10"] == 8


def test_so_is_a_total_that_is_not_the_masters(xlrules):
    sheet = attached(xlrules, "a.xlsx", ficha(more={"B8": "=SUM('Mi equipo'!B2:B30)+200"}))
    master = attached(xlrules, "m.xlsx", ficha("Maestra"))
    assert "it keeps its own S!B8" in " ".join(updated(xlrules, sheet, "--to", master)["notes"])
    put(sheet, retyped(Path(sheet).read_bytes(), 8, 2, None))
    updated(xlrules, sheet, "--to", master)
    assert Saved(sheet)["out_weight"] == 780


def test_the_gms_table_on_the_form_reaches_a_sheet_at_its_first_update(xlrules):
    def with_damage(name, damage):
        return ficha(name, more={"D1": "Altura", "E1": "Daño", "D2": 10, "E2": damage, "F1": "=VLOOKUP(10,D2:E4,2)"})

    sheet = attached(xlrules, "a.xlsx", with_damage("Ana", 4))
    updated(xlrules, sheet, "--to", attached(xlrules, "m.xlsx", with_damage("Maestra", 6)))
    assert Saved(sheet)["F1"] == 6


def test_so_does_a_list_of_goods_in_which_players_type_only_quantities(xlrules):
    def with_mail(name, weight, quantity):
        goods = {"D1": "Objeto", "E1": "Peso", "F1": "Cantidad", "D2": "cota", "E2": weight, "F2": quantity}
        return ficha(name, gear=[], more=goods | {"B8": "=SUMPRODUCT(E2:E9,F2:F9)"})

    sheet = attached(xlrules, "a.xlsx", with_mail("Ana", 400, 1))
    updated(xlrules, sheet, "--to", attached(xlrules, "m.xlsx", with_mail("Maestra", 300, None)))
    assert Saved(sheet)["out_weight"] == 300


@pytest.mark.parametrize(
    ("cell", "entry"),
    [("B10", "traidora"), ("A11", "traidora"), ("B10", 777), ("B10", "=2*35"), ("B8", "=SUM(C1:C9)+300")],
)
def test_a_played_form_with_entries_outside_its_named_boxes_is_no_master(xlrules, cell, entry):
    outcome = xlrules("new", "Eva", "--template", attached(xlrules, "Ana.xlsx", ficha(more={"A10": "X", cell: entry})))
    assert outcome.status == 1
    assert str(entry) in outcome.text
    assert not Path("Eva.xlsx").exists()


def test_weights_are_not_put_under_the_labels_of_another_unit(xlrules):
    sheet = Path(attached(xlrules, "a.xlsx", ficha(more={"A8": "Peso total (lb)"})))
    before = sheet.read_bytes()
    outcome = xlrules("update", sheet, "--to", attached(xlrules, "m.xlsx", ficha("Maestra", more={"A8": "Peso (kg)"})))
    assert "its weights are in lb, and the master's in kg" in outcome.text
    assert sheet.read_bytes() == before


@pytest.mark.parametrize(("file", "status"), [("maestra.xlsx", 0), ("Ana.xlsx", 1)])
def test_empty_boxes_are_no_problem_in_a_master(xlrules, file, status):
    assert xlrules("attach", put("own.xlsx", ficha(None, None, [])), *CELLS, "-o", file).status == status


def test_a_table_in_which_the_weight_looks_something_up_is_not_gear(xlrules):
    def with_leather(name, weight):
        total = "=SUM('Mi equipo'!B2:B30)+VLOOKUP(\"cuero\",D1:E3,2,0)"
        return ficha(name, gear=[10], more={"D1": "Armadura", "E1": "Peso", "D2": "cuero", "E2": weight, "B8": total})

    sheet = attached(xlrules, "a.xlsx", with_leather("Ana", 200))
    updated(xlrules, sheet, "--to", attached(xlrules, "m.xlsx", with_leather("Maestra", 250)))
    assert Saved(sheet)["out_weight"] == 260


@pytest.mark.parametrize(
    ("gear", "is_said"), [((500, 100, 180), False), ((500, 90, 180), True), ((500, 100, 180, 1), True)]
)
def test_the_gm_is_told_that_a_changed_kit_reaches_no_sheet_in_play(xlrules, bea, gear, is_said):
    notes = updated(xlrules, bea, "--to", attached(xlrules, "m2.xlsx", ficha("Maestra", gear=gear)))["notes"]
    assert any("its gear stays as it is" in note for note in notes) == is_said


def test_a_cell_that_was_emptied_and_is_filled_again_is_named(xlrules, bea):
    put(bea, retyped(Path(bea).read_bytes(), 11, 2, None))
    assert (
        "these were empty, and have what the master has again: S!B11"
        in updated(xlrules, bea, "--to", "m.xlsx")["notes"]
    )


def test_a_row_that_was_inserted_in_gear_with_no_name_stays_in_the_list(xlrules):
    kit = {"A12": "Objeto", "B12": "Peso", "A13": "mochila", "B13": 20, "A14": "soga", "B14": 50, "B8": "=SUM(B13:B19)"}
    xlrules("new", "a", "--template", attached(xlrules, "m.xlsx", ficha("Maestra", more=kit)))
    longer = with_rows_inserted(Book(Path("a.xlsx").read_bytes()), 0, 14, 1).data
    put("a.xlsx", retyped(retyped(longer, 14, 1, "cota"), 14, 2, 300.0))
    master = attached(xlrules, "m2.xlsx", ficha("Maestra", more=kit | {"A10": "Lema"}))
    assert updated(xlrules, "a.xlsx", "--to", master)["recovered"] == []
    assert Saved("a.xlsx")["S!A13:A15"] == ["mochila", "soga", "cota"]
    assert Saved("a.xlsx")["out_weight"] == 20 + 50 + 300


def test_a_players_colour_on_an_unnamed_cell_is_kept_beside_the_masters_new_fill(xlrules, bea):
    sheet, master = Opened(Path(bea)), Opened(Path("m.xlsx"))
    sheet.book["Mi equipo"]["A2"].font = Font(name="Calibri", sz=11, color="FFFF0000")
    master.book["Mi equipo"]["A2"].fill = PatternFill("solid", fgColor="FF00FF00")
    updated(xlrules, put(bea, sheet.saved()), "--to", put("m.xlsx", master.saved()))
    cell = Opened(Path(bea)).book["Mi equipo"]["A2"]
    assert (cell.value, cell.font.color.rgb, cell.fill.fgColor.rgb) == ("daga", "FFFF0000", "FF00FF00")


def test_the_masters_own_formula_in_an_inserted_row_is_not_said_to_differ(xlrules):
    kit = {"A12": "Objeto", "B12": "Peso ud.", "C12": "Peso", "A13": "soga", "B13": 50, "B8": "=SUM(C13:C17)"}
    kit |= {f"C{row}": f"=B{row}*1" for row in range(13, 18)} | {"A14": "saco", "B14": 5}
    xlrules("new", "a", "--template", attached(xlrules, "m.xlsx", ficha("Maestra", more=kit)))
    sheet = Opened(with_rows_inserted(Book(Path("a.xlsx").read_bytes()), 0, 14, 1).data)
    sheet.book["S"]["A14"], sheet.book["S"]["B14"], sheet.book["S"]["C14"] = "cota", 300, "=B14*1"
    master = attached(xlrules, "m2.xlsx", ficha("Maestra", more=kit | {"A10": "Lema"}))
    assert updated(xlrules, put("a.xlsx", sheet.saved()), "--to", master)["notes"] == []
    assert Saved("a.xlsx")["out_weight"] == 50 + 5 + 300


@always
def test_the_house_rules_that_a_master_takes_back_are_named(xlrules):
    master = attached(xlrules, "m.xlsx", ficha("Maestra"))
    sheet = put("a.xlsx", fill(Path(attached(xlrules, "b.xlsx", ficha())).read_bytes(), {"rule_cn_per_bonus": 150}))
    told = xlrules("update", sheet, "--to", master, "--check").out
    assert "Rules that change:\n  cn por punto de Fuerza: 150 -> 100\n" in told
    assert updated(xlrules, sheet, "--to", master)["rule_changes"] == ["rule_cn_per_bonus: 150 -> 100"]


@pytest.mark.parametrize(("sheet", "master"), [("own.xlsx", "ours.xlsx"), ("ours.xlsx", "own.xlsx")])
def test_a_sheet_of_another_kind_than_the_master_is_refused_and_told_how_to_get_its_rules(xlrules, sheet, master):
    attached(xlrules, "own.xlsx", ficha("Maestra" if master == "own.xlsx" else "Aldric"))
    put("ours.xlsx", sheet_of(SUPERMAZAS))
    before = Path(sheet).read_bytes()
    outcome = xlrules("update", sheet, "--to", master)
    assert outcome.status == 1
    assert "of its own kind. For only this master's rules, run xlrules recalc PATH --rules" in outcome.text
    assert Path(sheet).read_bytes() == before
