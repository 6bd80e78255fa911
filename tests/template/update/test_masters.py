"""The GM's workbook is the template."""

from functools import cache
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.table import Table

from tests.support.books import GORP, SUPERMAZAS, Saved, edited, put, recalculated, sheet_of, workbook
from tests.support.breadth import WIDE, always, sampled, wide_only
from tests.support.homemade import CELLS, ficha
from tests.support.lint import lint
from tests.support.updating import Opened, master_with_falls, on_master, picture, saved_master, updated
from tests.support.validator import invalid
from xlrules.character.create import fill
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.sight import Sight

pytestmark = sampled(tests=1)


def dice(path):
    return Saved(path)["Caídas!B2"]


def problems(xlrules, path):
    return [(each["cell"], each["message"]) for each in xlrules("recalc", path, "--json").sheet["problems"]]


def test_a_house_rule_with_no_python(xlrules):
    path = put("a.xlsx", sheet_of(SUPERMAZAS))
    updated(
        xlrules,
        path,
        "--to",
        put("m.xlsx", master_with_falls(entries={"inv_item": ["daga"] * 5, "pc_gold": 9}).saved()),
    )
    assert Saved(path)["pc_name"] == "Supermazas"
    assert Saved(path)["out_weight"] == 660
    assert Saved(path)["pc_fall"] == 0
    assert dice(path) == 0
    xlrules("recalc", put(path, fill(path.read_bytes(), {"pc_fall": 25})))
    assert dice(path) == 3
    report = updated(xlrules, path, "--to", put("m.xlsx", saved_master("=INT(pc_fall/10)")))
    assert Saved(path)["pc_fall"] == 25
    assert dice(path) == 2
    assert report["recovered"] == []
    assert report["moved"] == [{"cell": "Caídas!B2 (Dados de daño)", "old": 3, "new": 2}]
    assert updated(xlrules, path)["status"] == "unchanged"

    report = updated(xlrules, path, "--to", put("m.xlsx", sheet_of({})))
    assert [(each["cell"], each["label"], each["held"]) for each in report["recovered"]] == [
        ("Caídas!B1", "Caída (pies)", 25)
    ]
    assert "Caídas" not in Saved(path).titles


@cache
def a_changed_master(edition):
    master = master_with_falls()
    tab = master.book["Caídas"]
    master.cell("out_running").value = "=IF(out_load>500,77,155)"
    for row in range(60):
        total = master.cell("row_total", row)
        total.value = f'=IF(A{total.row}="","",1)'
    master.cell("pc_name", -1).value = "Héroe"
    master.book.worksheets[0]["H2"], master.book.worksheets[0]["H3"] = "Suerte", "=out_load/2"
    tab["B2"].font, tab["B2"].number_format = Font(color="FF654321"), '0" dados"'
    tab["A1"].comment = Comment("En pies", "DJ")
    tab.add_image(picture("green"), "E1")
    tab.add_table(Table(displayName="Tabla", ref="A4:B8"))
    tab.conditional_formatting.add("B2", CellIsRule("greaterThan", ["2"], fill=PatternFill(bgColor="FFABCDEF")))
    master.define("DOBLE", "_xlfn.LAMBDA(_xlpm.x,_xlpm.x*2)")
    tab["B3"], tab["C1"] = "=DOBLE(SUM(Tabla[Dados]))", edition
    return master.saved()


@wide_only
def test_the_master_comes_whole_and_only_once(xlrules):
    path = put("a.xlsx", sheet_of(SUPERMAZAS))
    for edition in ("first", "second"):
        report = updated(xlrules, path, "--to", put("m.xlsx", data := a_changed_master(edition)))
        tab = Opened(path).book["Caídas"]
        assert tab["C1"].value == edition
        assert tab["B2"].font.color.rgb == "FF654321"
        assert tab["B2"].number_format == '0" dados"'
        assert tab["A1"].comment.text == "En pies"
        assert len(tab._images) == 1
        assert list(tab.tables) == ["Tabla"]
        assert [rule.dxf.fill.bgColor.rgb for each in tab.conditional_formatting for rule in each.rules] == ["FFABCDEF"]
        assert Saved(path)["out_running"] == 155
        assert Saved(path)["out_weight"] == 3
        assert Saved(path)["Caídas!B3"] == 20
        assert report["recovered"] == []
        if WIDE or edition == "second":
            assert invalid(path.read_bytes(), original=data) == []


def test_a_sheet_is_checked_and_repaired_as_its_masters(xlrules):
    path = on_master(xlrules, a_changed_master("first"))
    assert Saved(path)["pc_name"] == "Ana"
    assert Saved(path)["out_running"] == 155
    assert problems(xlrules, path) == []
    sheet = Opened(path)
    sheet.cell("out_running").value, sheet.book["Caídas"]["B2"], sheet.cell("inv_item", 61).value = 1, 2, "daga"
    put(path, sheet.saved())
    assert len(problems(xlrules, path)) == 3
    report = xlrules("repair", path, "--json").sheet
    assert report["problems"] == []
    assert [each["held"] for each in report["overwritten"]] == [1, 2]
    assert Saved(path)["out_running"] == 155
    assert dice(path) == 0
    assert Saved(path)["out_weight"] == 1


@wide_only
def test_a_master_and_a_player_who_both_edit_in_libreoffice(xlrules, office):
    gm = """
    TabOf("pc_name").Rows.insertByIndex(3, 2)
    TabOf("pc_name").getCellByPosition(0, 3).String = "Suerte"
    TabOf("pc_name").getCellByPosition(2, 3).Formula = "=B4*2+pc_strength"
    doc.NamedRanges.addNewByName("pc_luck", "$Personaje.$B$4", TabOf("pc_name").getCellByPosition(0, 0).CellAddress, 0)
    """
    first, second = office.edit([(saved_master(), gm), (saved_master("=pc_fall*2"), gm.replace("*2", "*3"))])
    player = """
    Named("pc_luck").Value = 4
    Named("pc_strength").Value = 10
    Named("pc_fall").Value = 30
    TabOf("pc_fall").Rows.insertByIndex(0, 2)
    TabOf("pc_fall").Columns.insertByIndex(0, 1)
    TabOf("pc_fall").Name = "Golpes"
    TabOf("pc_name").Rows.insertByIndex(1, 1)
    TabOf("pc_name").getCellByPosition(0, 1).String = "mi lema"
    """
    path = on_master(xlrules, first)
    put(path, office.edit([(path.read_bytes(), player)])[0])
    assert problems(xlrules, path) == []
    assert updated(xlrules, path, "--to", "master.xlsx")["status"] == "unchanged"
    report = updated(xlrules, path, "--to", put("m.xlsx", second))
    assert [each["held"] for each in report["recovered"]] == ["mi lema"]
    [judged] = map(Saved, office.calculate([path.read_bytes()]))
    assert judged["C4"] == 22
    assert judged["Caídas!B2"] == 60
    assert judged.errors() == []


def home_made(rows, hero=None, items=(), names=True, gap=0):
    """A block of `rows` items, with a formula in each."""
    top, cells = 4 + gap, {"A1": "Nombre", "B1": hero}
    cells |= dict(zip((f"{column}{top - 1}" for column in "ABC"), ("Objeto", "Peso", "Doble"), strict=True))
    cells |= {f"C{row}": f"=B{row}*2" for row in range(top, top + rows)}
    cells |= {f"A{top + rows}": "Total", f"B{top + rows}": f"=SUM(C{top}:C{top + rows - 1})"}
    for row, weight in enumerate(items, top):
        cells |= {f"A{row}": f"cosa {weight}", f"B{row}": weight}
    defined = {"pc_name": "S!$B$1", "pc_items": f"S!$A${top}:$C${top + rows - 1}"}
    return recalculated(workbook(cells, defined if names else {}))


@pytest.mark.parametrize("has_names", [True, False])
def test_a_home_made_master_with_a_block_that_moves_and_grows(xlrules, has_names):
    path = put("a.xlsx", home_made(3, "Ana", [1, 2, 3], has_names))
    report = updated(xlrules, path, "--to", put("m.xlsx", home_made(5, "Maestra", gap=2)))
    assert [Saved(path)[cell] for cell in ("B1", "A8", "B11")] == ["Ana", "cosa 3", 12]
    assert problems(xlrules, path) == []
    assert all(
        str(each["held"]).startswith("=SUM") for each in report["recovered"]
    )  # no template is known to have had it


def test_a_block_that_shrank(xlrules):
    path = on_master(xlrules, home_made(3))
    put(
        path,
        edited(path.read_bytes(), lambda editor, _: [editor.set_value((0, row, 2), float(row)) for row in (4, 5, 6)]),
    )
    report = updated(xlrules, path, "--to", put("m.xlsx", home_made(2)))
    assert [(each["cell"], each["held"]) for each in report["recovered"]] == [("S!B6", 6)]
    assert Saved(path)["B6"] == 18


def test_an_attached_master(xlrules):
    for name, data in (("a", ficha()), ("m", ficha("Maestra", None, [], more={"D1": "=out_running*2"}))):
        xlrules("attach", put(f"{name}.xlsx", data), *CELLS, "--cell", "pc_gear=Mi equipo!A2:B30", "--cell", "con=B7")
    report = updated(xlrules, "a-xlrules.xlsx", "--to", "m-xlrules.xlsx")
    assert Saved("a-xlrules.xlsx")["D1"] == 180
    assert report["name"] == "Aldric"
    assert report["recovered"] == []


def test_only_the_masters_own_game_is_moved(xlrules):
    files = {"m.xlsx": saved_master(), "gorp.xlsx": sheet_of(GORP, "sombra"), "notes.xlsx": workbook({"A1": "x"})}
    for name, data in files.items():
        put(name, data)
    sheets = xlrules("update", ".", "--to", "m.xlsx", "--json").json["sheets"]
    assert [(each["status"], len(each["notes"])) for each in sheets] == [("unchanged", 1)] * 3
    assert {path.name: path.read_bytes() for path in Path().glob("*.*")} == files


def test_a_master_in_another_language(xlrules):
    path = put("a.xlsx", sheet_of(SUPERMAZAS))
    updated(xlrules, path, "--to", put("m.xlsx", saved_master()), "--lang", "en")
    assert Saved(path)["inv_item"][0] == "plate mail"
    assert dice(path) == 0


@always
@pytest.mark.parametrize(
    ("master", "said"),
    [
        (lambda: workbook({"A1": 1}), "pc_something"),
        (lambda: sheet_of({"rule_coin_cn": "uno"}), "Reglas!"),
        (lambda: b"", "empty"),
    ],
)
def test_a_bad_master_changes_nothing(xlrules, master, said):
    path = put("a.xlsx", data := sheet_of(SUPERMAZAS))
    outcome = xlrules("update", path, "--to", put("m.xlsx", master()))
    assert outcome.status == 1
    assert said in outcome.text
    assert path.read_bytes() == data


def formulas_in_sight(data):
    book = Book(data)
    cells = {(number, *at) for number, tab in enumerate(book.tabs) for at in tab.cells.formulas}
    return {book.label(cell): book.formula(cell) for cell in cells - Sight(book).hidden_cells}


def test_public_workbooks_as_masters(xlrules, varied_workbooks):
    moved = 0
    for path in varied_workbooks:
        master = edited(
            path.read_bytes(), lambda editor, _: editor.define("pc_name", f"'{editor.book.tabs[0].title}'!$ZZ$1")
        )
        outcome = xlrules(
            "update", put("a.xlsx", sheet_of(SUPERMAZAS)), "--to", put("m.xlsx", master), "--share-hidden"
        )
        if "cannot be copied" not in outcome.text:
            data = Path("a.xlsx").read_bytes()
            assert formulas_in_sight(master).items() <= formulas_in_sight(data).items(), path.name
            assert set(lint(data)) - set(lint(master)) == set(), path.name
            assert Book(data).named("pc_name") == "Supermazas", path.name
            moved += 1
    assert moved > len(varied_workbooks) / 2


@wide_only
def test_a_list_that_grew_is_still_the_masters_and_so_is_its_column(xlrules):
    master = master_with_falls("=SUM(Inventario!E5:E64)+SUM(pc_price)")
    master.define("pc_price", "Inventario!$H$5:$H$64")
    sheet = Opened(path := on_master(xlrules, master.saved()))
    for row in range(70):
        sheet.cell("inv_item", row).value, sheet.cell("pc_price", row).value = "daga", 1
    master.book["Caídas"]["C1"] = "again"
    report = updated(xlrules, put(path, sheet.saved()), "--to", put("m.xlsx", master.saved()))
    assert dice(path) == 770
    assert report["recovered"] == []
    assert problems(xlrules, path) == []


def test_a_blocks_values_stay_with_their_labels(xlrules):
    def master(rows, columns):
        cells = {f"A{row}": label for row, label in enumerate(rows, 2)} | dict(zip(("B1", "C1"), columns, strict=True))
        return workbook(cells, {"pc_skills": "S!$B$2:$C$4"})

    path = on_master(xlrules, master(["Trepar", "Nadar", "Oír"], ["Rango", "Bono"]))
    put(path, fill(path.read_bytes(), {"pc_skills": [1, 10, 2, 20, 3, 30]}))
    updated(xlrules, path, "--to", put("m.xlsx", master(["Nadar", "Trepar", "Escuchar"], ["Bono", "Rango"])))
    assert Saved(path).rows("S")[1:] == [("Nadar", 20, 2), ("Trepar", 10, 1), ("Escuchar", 30, 3)]


def test_a_row_that_a_player_inserted_in_a_home_made_block(xlrules, office):
    path = on_master(xlrules, home_made(3))
    edit = 'TabOf("pc_items").Rows.insertByIndex(5, 1)\nNamed("pc_items").getCellByPosition(1, 2).Value = 7'
    put(path, office.edit([(path.read_bytes(), edit)])[0])
    assert updated(xlrules, path, "--to", put("m.xlsx", home_made(5)))["recovered"] == []
    assert Saved(path)["B9"] == 14
