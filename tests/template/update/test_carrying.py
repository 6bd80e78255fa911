"""What is the player's comes along."""

import datetime
from pathlib import Path

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table
from pyopenvba import ExcelFile

from tests.support.books import GORP, SUPERMAZAS, Saved, parts, put, sheet_of
from tests.support.breadth import WIDE, always, sample, sampled, wide_only
from tests.support.updating import Opened, master_with_falls, picture, saved_master, updated
from tests.support.validator import invalid
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)


def test_choices_and_catalogue_names_follow_the_language(xlrules):
    entries = {"inv_item": ["Coraza", "ídolo", "daga"], "inv_weight": [None, 77], "inv_place": [None, None, "montura"]}
    entries |= {"pc_exhausted": "sí", "pc_mount": "mula", "pc_notes": "coraza", "rule_cn_per_bonus": 50}
    report = updated(xlrules, put("a.xlsx", sheet_of({**SUPERMAZAS, **entries})), "--lang", "en", twice=True)
    saved = Saved("a.xlsx")
    assert saved["inv_item"][:3] == ["plate mail", "ídolo", "dagger"]
    assert saved["inv_place"][2] == "mount"
    assert [saved[name] for name in ("pc_exhausted", "pc_mount", "pc_notes", "out_load")] == [
        "yes",
        "mule",
        "coraza",
        427,
    ]
    assert saved.titles[0] == "Character"
    assert saved["col_items_name"][0] == "shield"
    assert report["recovered"] == []
    assert report["moved"] == []
    assert Saved(report["backup"])["pc_mount"] == "mula"


@pytest.fixture(scope="module")
def players_sheet():
    sheet = Opened(sheet_of(SUPERMAZAS))
    first, own = sheet.book.worksheets[0], sheet.book.create_sheet("Diario")
    sheet.cell("pc_gold").value = "=20+Diario!A1"
    sheet.cell("pc_player").value = datetime.datetime(2020, 1, 2)
    sheet.cell("pc_strength").comment = Comment("Con el cinturón", "Ana")
    sheet.cell("pc_notes").hyperlink = "https://example.org/a%20b"
    first.add_image(picture("red"), sheet.cell("pc_notes", 0, 4).coordinate)
    own["A1"], own["A2"], own["A3"] = 30, f"={sheet.reference('out_load')}", "=SUM(Inventario!E5:E64)"
    own["A4"], own["A5"] = "=mi_fuerza*2", '=VLOOKUP("x",Inventario!A:E,5,FALSE)&"Personaje!A1"'
    own["A5"] = '=COUNTA(Inventario!A:A)&"Personaje!A1"'
    own["A1"].font, own["A1"].comment = Font(color="FF123456"), Comment("mío", "Ana")
    own.add_image(picture("blue"), "D1")
    chart = BarChart()
    chart.add_data(Reference(sheet.book["Inventario"], 5, 5, 5, 7))
    own.add_chart(chart, "D9")
    sheet.define("mi_fuerza", sheet.reference("pc_strength").replace("!A", "!$A$"))
    return sheet.saved()


@pytest.mark.parametrize(
    "options", sample([["--to", "master.xlsx"], ["--lang", "en"], ["--edition", "lambda"]], every=3)
)
def test_their_formulas_tabs_pictures_and_comments(xlrules, players_sheet, options):
    put("master.xlsx", saved_master(lang="en"))
    before = Saved(original := players_sheet)
    report = updated(xlrules, put("a.xlsx", original), *options, twice=True)
    sheet, saved, data = Opened("a.xlsx"), Saved("a.xlsx"), Path("a.xlsx").read_bytes()
    assert report["recovered"] == []
    assert report["moved"] == []
    assert invalid(data, original=original) == []
    assert saved.rows("Diario") == before.rows("Diario")
    assert sheet.cell("pc_gold").value == "=20+Diario!A1"
    assert saved["out_load"] == 410
    assert saved["pc_player"].year == 2020
    assert sheet.cell("pc_strength").comment.text == "Con el cinturón"
    assert sheet.cell("pc_notes").hyperlink.target == "https://example.org/a%20b"
    own, [portrait] = sheet.book["Diario"], sheet.book.worksheets[0]._images
    assert own["A1"].font.color.rgb == "FF123456"
    assert own["A1"].comment.text == "mío"
    assert len(own._images) == 1
    assert portrait.anchor._from.row + 1 == sheet.cell("pc_notes").row
    assert sheet.cell("inv_item").parent.title in own._charts[0].series[0].val.numRef.f


@wide_only
def test_a_margin_keeps_its_shape_on_the_tab_of_recovered_cells(xlrules):
    sheet = Opened(sheet_of(SUPERMAZAS))
    first = sheet.book.worksheets[0]
    first["H3"], first["H6"], first["I6"], first["H7"], first["I7"] = "=no es una fórmula", "mula", 3, "poni", 4
    first["H3"].data_type = "s"
    sheet.cell("pc_gold").value = '=VLOOKUP("poni",H6:I20,2,FALSE)'
    sheet.cell("out_running").value = 999
    report = updated(xlrules, put("a.xlsx", sheet.saved()), "--lang", "en")
    held = {each["cell"]: each["held"] for each in report["recovered"]}
    assert held == {
        "Personaje!H3": "=no es una fórmula",
        "Personaje!H6": "mula",
        "Personaje!I6": 3,
        "Personaje!H7": "poni",
        "Personaje!I7": 4,
        f"Personaje!{sheet.cell('out_running').coordinate}": 999,
    }
    rows = Saved("a.xlsx").rows("Recovered")
    assert [row[2] for row in rows if row[1] == "Carrera"] == [999]
    assert [row[2] for row in rows if row[0] == "Personaje!H3"] == ["=no es una fórmula"]
    assert Saved("a.xlsx")["pc_gold"] == 4
    assert Saved("a.xlsx")["out_running"] == 120

    sheet = Opened("a.xlsx")
    sheet.book.worksheets[0]["J1"] = "otra"
    updated(xlrules, put("a.xlsx", sheet.saved()), "--lang", "es")
    assert [row[2] for row in Saved("a.xlsx").rows("Recovered")][3:] == [*(row[2] for row in rows[3:]), "otra"]


@wide_only
def test_long_lists_with_columns_of_their_own(xlrules, office):
    edits = """
    TabOf("inv_item").Rows.insertByIndex(RowOf("inv_item") + 5, 100)
    For n = 0 To 149
      Named("inv_item").getCellByPosition(0, n).String = "daga"
    Next
    TabOf("inv_item").Columns.insertByIndex(1, 1)
    TabOf("inv_item").getCellByPosition(1, RowOf("inv_item") - 1).String = "Precio"
    TabOf("inv_item").getCellByPosition(1, RowOf("inv_item") + 149).Value = 3
    Named("pc_gold").Formula = "=SUM($Inventario.B5:B160)"
    """
    skills = """
    TabOf("skill_name").Rows.insertByIndex(RowOf("skill_name") + 2, 30)
    Named("skill_name").getCellByPosition(0, 35).String = "Trepar"
    Named("skill_score").getCellByPosition(0, 35).Value = 4
    Named("pc_nights").Value = 8
    """
    long, skilled = office.edit([(sheet_of(SUPERMAZAS), edits), (sheet_of(GORP, "sombra"), skills)])
    for name, data in (("a.xlsx", long), ("b.xlsx", skilled)):
        assert updated(xlrules, put(name, data), "--lang", "en")["recovered"] == []
        if WIDE:  # the validator takes seconds over these
            assert invalid(Path(name).read_bytes(), original=data) == []
    long, skilled = map(Saved, office.calculate([Path(name).read_bytes() for name in ("a.xlsx", "b.xlsx")]))
    assert long["out_weight"] == 1503
    assert long["out_problems"] == 0
    assert long.errors() == []
    rows = list(long.cells("inv_item")[0][0].parent.values)
    [column] = [row.index("Precio") for row in rows if "Precio" in row]
    assert [row[0] for row in rows if row[column] == 3] == ["dagger"]
    assert skilled["skill_total"][35] == 4 - 2  # in a chain shirt
    assert skilled["out_sleep_dc"] == 11
    assert skilled["out_problems"] == 0


def test_a_dropdown_goes_with_its_column(xlrules):
    sheet = Opened(sheet_of(SUPERMAZAS))
    tab, check = sheet.book["Inventario"], DataValidation("list", '"mío,prestado"')
    tab["Z6"] = "prestado"
    check.add("Z5:Z20")
    tab.add_data_validation(check)
    updated(xlrules, put("a.xlsx", sheet.saved()), "--lang", "en")
    tab = Opened("a.xlsx").book["Inventory"]
    assert tab["Z6"].value == "prestado"
    assert [str(c.sqref) for c in tab.data_validations.dataValidation if "mío" in c.formula1] == ["Z5:Z20"]


@pytest.mark.parametrize("options", [["--lang", "en"], ["--to", "master.xlsx"]])
@wide_only
def test_their_catalogue_rows(xlrules, options):
    def add_items(sheet, names):
        first = Saved(sheet_of({}))["col_items_name"].index(None)
        for row, name in enumerate(names, first):
            sheet.cell("col_items_name", row).value, sheet.cell("col_items_weight", row).value = name, "=7*11"
        return first

    if "--to" in options:
        add_items(master := master_with_falls(), ["katana"])
        put("master.xlsx", master.saved())
    sheet = Opened(sheet_of({"inv_item": ["ídolo 39"]}))
    first = add_items(sheet, [f"ídolo {number}" for number in range(40)])
    sheet.cell("pc_gold").value = f"={sheet.reference('col_items_weight', first + 2)}"
    assert updated(xlrules, put("a.xlsx", sheet.saved()), *options)["recovered"] == []
    saved = Saved("a.xlsx")
    assert saved["out_weight"] == 154
    assert ("katana" in saved["col_items_name"]) == ("--to" in options)
    assert Opened("a.xlsx").cell("col_items_weight", saved["col_items_name"].index("ídolo 39")).value == "=7*11"


def test_a_tab_or_a_name_that_the_template_takes_gives_way(xlrules):
    sheet = Opened(sheet_of(SUPERMAZAS))
    sheet.book.create_sheet("Caídas")["A1"] = 5
    sheet.define("falls", "'Caídas'!$A$1")
    sheet.cell("pc_gold").value = "=falls+'Caídas'!A1"
    report = updated(xlrules, put("a.xlsx", sheet.saved()), "--to", put("m.xlsx", saved_master()))
    assert Opened("a.xlsx").cell("pc_gold").value == "=falls_2+'Caídas (2)'!A1"
    assert Saved("a.xlsx")["pc_gold"] == 10
    assert len(report["notes"]) == 2


def test_editions_change_the_ending_and_keep_their_macros(xlrules):
    report = updated(xlrules, put("a.xlsx", sheet_of(SUPERMAZAS)), "--edition", "xlwings", twice=True)
    assert report["renamed"] == "a.xlsm"
    assert not (Path("a.xlsx").exists())
    assert Saved("a.xlsm")["out_load"] == 360
    put("b.xlsm", Path("a.xlsm").read_bytes())
    assert updated(xlrules, "b.xlsm", "--edition", "portable")["renamed"] == "b.xlsx"
    assert "xl/vbaProject.bin" not in parts(Path("b.xlsx").read_bytes())

    with ExcelFile("a.xlsm") as book:
        book.vba_project().add_module("Dados", "Sub Tirar()\r\nEnd Sub\r\n")
        book.save()
    for edition, has_ours in (("portable", False), ("xlwings", True)):
        assert updated(xlrules, "a.xlsm", "--edition", edition)["renamed"] is None
        with ExcelFile("a.xlsm") as book:
            assert "Tirar" in book.get_module("Dados")
            assert ("XlrulesFunctions" in book.module_names()) == has_ours


def scatter(sheet):
    sheet.book.worksheets[0]["H5"] = 3
    sheet.book.create_sheet("Mía")["B2"] = "=SUM(Personaje!A5:H6)"


def read_by_text(sheet):
    sheet.book.create_sheet("Mía")["B2"] = '=INDIRECT("Personaje!A"&6)'


def make_a_table(sheet):
    sheet.book.worksheets[0]["H1"] = "Cosa"
    sheet.book.worksheets[0].add_table(Table(displayName="Cosas", ref="H1:H3"))


@always
@pytest.mark.parametrize(
    ("change", "cell"), [(scatter, "Mía!B2"), (read_by_text, "Mía!B2"), (make_a_table, "Personaje")]
)
def test_what_cannot_be_carried_refuses_the_file(xlrules, change, cell):
    change(sheet := Opened(sheet_of(SUPERMAZAS)))
    report = xlrules("update", put("a.xlsx", data := sheet.saved()), "--lang", "en", "--json").sheet
    assert report["status"] == "refused"
    assert report["problems"][0]["cell"] == cell
    assert [path.read_bytes() for path in Path().iterdir()] == [data]


def test_a_preview_shows_what_would_move_and_copies_leave_the_sheet_alone(xlrules):
    put("m.xlsx", sheet_of({"rule_cn_per_bonus": 50}))
    data = put("party/a.xlsx", sheet_of(SUPERMAZAS)).read_bytes()
    outcome = xlrules("update", "party", "--to", "m.xlsx", "--check")
    assert outcome.status == 1
    assert "120 -> 90" in outcome.text
    assert "360 -> 510" in outcome.text
    assert xlrules("update", "party", "--to", "m.xlsx", "--out", "copies").status == 0
    assert [path.read_bytes() for path in Path("party").iterdir()] == [data]
    assert Saved("copies/a.xlsx")["out_load"] == 510


@wide_only
def test_the_tabs_of_public_workbooks_as_a_players_own(xlrules, varied_workbooks):
    for path in varied_workbooks:
        original = put("a.xlsx", path.read_bytes()).read_bytes()
        xlrules("attach", "a.xlsx", "--cell", "nights=ZZ1", "-o", "b.xlsx", "--force")
        assert xlrules("update", "b.xlsx", "--lang", "en", "--json").sheet["status"] == "updated", path.name
        before, after = Book(original), Book(data := Path("b.xlsx").read_bytes())
        assert [tab.cells.formulas for tab in after.tabs[:-2]] == [tab.cells.formulas for tab in before.tabs]
        kept = {
            name for name in parts(original) if any(kind in name for kind in ("drawing", "media", "chart", "comments"))
        }
        assert all(parts(original)[name] == parts(data)[name] for name in kept)


def test_a_dropdown_of_their_own_and_a_column_beside_the_catalogue(xlrules):
    sheet, check = Opened(sheet_of(SUPERMAZAS)), DataValidation("list", '"legal,caótico"')
    check.add(sheet.cell("pc_alignment"))
    sheet.book.worksheets[0].add_data_validation(check)
    sheet.cell("col_items_source", 2, 2).value = "30 mo"
    assert updated(xlrules, put("a.xlsx", sheet.saved()), "--lang", "en")["recovered"] == []
    sheet = Opened("a.xlsx")
    checks = [
        str(each.sqref)
        for each in sheet.book.worksheets[0].data_validations.dataValidation
        if "legal" in str(each.formula1)
    ]
    assert checks == [sheet.cell("pc_alignment").coordinate]
    assert sheet.cell("col_items_source", 2, 2).value == "30 mo"
