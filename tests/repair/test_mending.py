"""Sheets that come back mangled, and sheets that only look it."""

import io
from pathlib import Path

import openpyxl
import PIL.Image
import pytest
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image

from tests.support.books import (
    GORP,
    LISTS_OF_TABS,
    SUPERMAZAS,
    Saved,
    cell_of,
    edited,
    parts,
    put,
    rewritten,
    sheet_of,
    typed_in,
    workbook,
)
from tests.support.breadth import WIDE, always, sample, sampled
from tests.support.lint import lint
from xlrules.character.create import fill
from xlrules.character.opening import open_character
from xlrules.repair.mending import diagnose
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=3)


def repaired(xlrules, data, name="a.xlsx", thorough=WIDE):
    """Checks what every repair promises, and returns the mended sheet's report."""
    path = put(name, data)
    assert xlrules("recalc", path, "--check", "--json").sheet["problems"]
    if thorough:
        assert xlrules("repair", path, "--check").status == 1
        assert path.read_bytes() == data
    report = xlrules("repair", path, "--json").sheet
    after = path.read_bytes()
    assert report["status"] == "updated"
    assert Path(report["backup"]).read_bytes() == data
    assert lint(after) == []
    for command in ("repair", "recalc") if thorough else ("repair",):
        again = xlrules(command, path, "--json").sheet
        assert again["status"] == "unchanged"
        assert again["problems"] == report["problems"]
        assert path.read_bytes() == after
    return report


@pytest.mark.parametrize("edition", ["portable", "lambda", "xlwings"])
def test_results_that_were_typed_or_pasted_over(xlrules, edition):
    def mangle(editor, areas):
        editor.set_value(areas["out_running"].first, 999)
        editor.set_formula(areas["out_load"].first, "1+1")
        editor.set_value(areas["row_total"].first, None)

    clean = sheet_of(SUPERMAZAS, edition=edition)
    report = repaired(xlrules, edited(clean, mangle), thorough=True)
    assert [mend["cell"] for mend in report["mended"]] == [
        cell_of(clean, n) for n in ("out_running", "row_total", "out_load")
    ]
    assert "999 was typed" in report["mended"][0]["message"]
    assert report["results"]["out_running"] == 120
    assert report["results"]["out_load"] == 360
    assert report["problems"] == []
    after = Path("a.xlsx").read_bytes()
    assert all_cells(after) == all_cells(clean)
    assert {name for name, part in parts(after).items() if part != parts(clean)[name]} <= {
        f"xl/worksheets/sheet{n}.xml" for n in (1, 2, 3)
    }


def test_another_programs_spelling_of_a_formula_is_no_problem(xlrules):
    data = rewritten(sheet_of(SUPERMAZAS), "xl/worksheets/sheet2.xml", rb"_xlfn.DECIMAL", b"_xlfngnumeric.DECIMAL")
    data = rewritten(data, "xl/worksheets/sheet2.xml", rb"=4\*ROW\(\)\),TRUE\)", b"=(4 * row())),TRUE())")
    assert xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"] == []


def test_inputs_whose_meaning_is_clear_are_rewritten_and_the_rest_are_left(xlrules):
    entries = {
        "pc_strength": "18\u00a0", "pc_ac_bonus": "−1", "pc_exhausted": "Nó", "col_speed_limit": ["400 cn"],
        "inv_item": ["ídolo", "pluma", "dâga", "cofre", "espda"], "inv_weight": ["60 cn", "0,5", "\u00a0", "1.200"],
        "inv_place": [None, "Móchila"],
    }  # fmt: skip
    data = typed_in(entries)
    report, saved = repaired(xlrules, data), Saved("a.xlsx")
    assert saved["pc_strength"] == 18
    assert saved["pc_ac_bonus"] == -1
    assert saved["pc_exhausted"] == "no"
    assert saved["col_speed_limit"][0] == 400
    assert saved["inv_weight"][:4] == [60, 0.5, None, "1.200"]
    assert saved["inv_item"][2] == "daga"
    assert saved["out_weight"] == 70.5
    left = {problem["cell"]: problem["message"] for problem in report["problems"]}
    assert set(left) == {cell_of(data, "inv_weight", 3), cell_of(data, "inv_item", 4)}
    assert "ambiguous" in left[cell_of(data, "inv_weight", 3)]
    assert "espada corta" in left[cell_of(data, "inv_item", 4)]


def test_a_penalty_with_a_typographic_minus(xlrules):
    report = repaired(xlrules, typed_in({**GORP, "pc_armour": "−4"}, "sombra"))
    assert Saved("a.xlsx")["pc_armour"] == -4
    assert report["results"]["out_swim_penalty"] == -8


@always
@pytest.mark.parametrize("command", [["repair"], ["recalc", "--rules", "master.xlsx"]])
def test_what_a_player_added_survives(xlrules, command):
    portrait = io.BytesIO()
    PIL.Image.new("RGB", (9, 9), "red").save(portrait, "png")
    book = openpyxl.load_workbook(io.BytesIO(sheet_of({**SUPERMAZAS, "pc_notes": "Debe 5 mo", "pc_gold": "41 "})))
    book.worksheets[0].add_image(Image(portrait), "E50")
    book.worksheets[0]["A3"].comment = Comment("tirada con 4d6", "")
    book.worksheets[0]["A7"] = 999
    book.create_sheet("Diario")["A1"] = "Día 1"
    book.save("a.xlsx")
    put("master.xlsx", typed_in({"rule_cn_per_bonus": 50}))
    before = parts(Path("a.xlsx").read_bytes())
    assert xlrules(command[0], "a.xlsx", *command[1:], "--json").sheet["backup"]
    after = parts(Path("a.xlsx").read_bytes())
    ours = {f"xl/worksheets/sheet{number}.xml" for number in range(1, 9)}
    ours |= LISTS_OF_TABS if "--rules" in command else set()
    assert {name for name in before if before[name] != after[name]} <= ours
    saved = Saved("a.xlsx")
    assert saved["pc_notes"] == "Debe 5 mo"
    assert saved.cells("pc_name").comment.text == "tirada con 4d6"
    assert len(saved.book.worksheets[0]._images) == 1


def forget(*names):
    def change(editor, _):
        defined = editor.section("definedNames")
        defined[:] = [element for element in defined if element.get("name") not in names]

    return change


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_every_name_can_be_found_again(xlrules, game):
    clean = sheet_of({**SUPERMAZAS, "inv_item": ["daga"]}, game)
    repaired(xlrules, edited(clean, forget(*Book(clean).areas)))
    assert Book(Path("a.xlsx").read_bytes()).areas == Book(clean).areas


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_a_sheet_pasted_as_values_with_no_name_left(xlrules, game):
    def paste(editor, areas):
        forget(*areas)(editor, areas)
        for number, tab in enumerate(editor.book.tabs):
            for at in tab.cells.formulas:
                editor.set_value((number, *at), tab.values[at] if tab.values[at] != "" else None)

    clean = sheet_of({**SUPERMAZAS, "inv_item": ["daga"]}, game)
    assert repaired(xlrules, edited(clean, paste))["problems"] == []
    mended, original = Book(Path("a.xlsx").read_bytes()), Book(clean)
    assert [(tab.values, tab.cells.formulas) for tab in mended.tabs] == [
        (t.values, t.cells.formulas) for t in original.tabs
    ]


def test_a_lost_lambda_comes_back(xlrules):
    clean = sheet_of(SUPERMAZAS, edition="lambda")
    repaired(xlrules, edited(clean, forget("SPEED", "xlrules_fold")))
    assert Book(Path("a.xlsx").read_bytes()).names == Book(clean).names


def test_a_row_typed_below_the_list_is_flagged_and_then_taken_in(xlrules):
    data = edited(sheet_of(SUPERMAZAS), lambda editor, a: editor.set_value((1, a["inv_item"].bottom + 2, 1), "cuerda"))
    assert xlrules("recalc", put("b.xlsx", data), "--json").sheet["results"]["out_problems"] == 1
    results = repaired(xlrules, data)["results"]
    assert results["out_weight"] == 710
    assert results["out_problems"] == 0


@always
def test_a_total_of_the_players_below_the_list_is_never_overwritten(xlrules):
    def add_total(editor, areas):
        editor.set_value((1, areas["inv_item"].bottom + 2, 1), "TOTAL")
        editor.set_formula((1, areas["inv_item"].bottom + 2, 5), "SUM(E5:E64)")

    data = edited(sheet_of(SUPERMAZAS), add_total)
    [problem] = xlrules("repair", path := put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == "Inventario!E66"
    assert "move that row" in problem["message"]
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("game", "entries", "column"),
    [
        ("cyclopedia", {"inv_item": ["coraza"]}, "row_total"),
        ("sombra", {"skill_score": [3]}, "skill_total"),
        ("sombra", {"object_material": "madera", "weapon_name": "espadón", "blow_damage": [9]}, "blow_object_dc"),
    ],
)
def test_a_row_cleared_with_delete_is_flagged_on_the_sheet_once_it_is_used(xlrules, game, entries, column):
    cleared = edited(sheet_of({}, game), lambda editor, areas: editor.set_value(areas[column].first, None))
    assert xlrules("recalc", put("b.xlsx", cleared), "--json").sheet["results"]["out_problems"] == 0
    assert xlrules("recalc", put("b.xlsx", fill(cleared, entries)), "--json").sheet["results"]["out_problems"] == 1
    assert repaired(xlrules, fill(cleared, entries))["results"]["out_problems"] == 0


@pytest.mark.parametrize(("format", "flagged"), [("dd/mm/yy", True), ("mm-dd-yy", True), ('[Red]0 "dracmas"', False)])
def test_a_fraction_that_became_a_date(xlrules, format, flagged):
    book = openpyxl.load_workbook(io.BytesIO(sheet_of({"inv_item": ["poción"], "inv_weight": [46054]})))
    book["Inventario"]["C5"].number_format = format
    book.save("a.xlsx")
    problems = xlrules("recalc", "a.xlsx", "--json").sheet["problems"]
    assert [(p["cell"], "holds a date" in p["message"]) for p in problems] == [("Inventario!C5", True)] * flagged
    [check] = (c for c in book["Inventario"].data_validations.dataValidation if "C5" in c.sqref)
    assert float(check.formula2) < 46054


def test_names_stretched_over_a_whole_tab_are_not_walked(xlrules):
    def stretch(editor, areas):
        forget("out_load")(editor, areas)
        for name in ("inv_weight", "read_inv_weight", "row_note"):
            editor.define(name, "Inventario!$A$1:$XFD$1048576")

    assert xlrules("recalc", put("a.xlsx", edited(sheet_of({}), stretch)), "--json").sheet["problems"]


@always
def test_a_sheet_with_nothing_to_mend_is_not_touched(xlrules):
    stale = fill(sheet_of(SUPERMAZAS), {"pc_gold": 41})
    assert xlrules("repair", put("a.xlsx", stale)).status == 0
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.xlsx": stale}


def rows(name, verb, offset=0, count=1):
    return f'TabOf("{name}").Rows.{verb}ByIndex(RowOf("{name}") + {offset}, {count})\n'


def type_at(name, offset, text):
    place = f'Named("{name}").RangeAddress.StartColumn, RowOf("{name}") + {offset}'
    return f'TabOf("{name}").getCellByPosition({place}).String = "{text}"\n'


def cut(name, cells, column, row):
    tab = f'TabOf("{name}")'
    target = f"{tab}.getCellByPosition({column}, {row}).CellAddress"
    return f'{tab}.moveRange({target}, {tab}.getCellRangeByName("{cells}").RangeAddress)\n'


ORDINARY = {
    "saved again": "",
    "tabs": """doc.Sheets.getByIndex(0).Name = "Mi 'PJ' nuevo"
        doc.Sheets.moveByName("Reglas", 0)
        doc.Sheets.insertNewByName("Diario", 1)""",
    "rows": rows("out_running", "insert")
    + rows("inv_item", "insert", 1)
    + rows("table_speed", "insert", 1)
    + rows("inv_item", "remove", 20, 5),
    "columns": "".join(
        f'TabOf("{name}").Columns.insertByIndex(Named("{name}").RangeAddress.StartColumn, 1)\n'
        for name in ("out_load", "inv_weight", "col_speed_running")
    ),
    "sorted": """Dim key(0) As New com.sun.star.table.TableSortField
        key(0).IsAscending = False
        TabOf("inv_item").getCellRangeByName("A5:G64").sort(Array(Setting("SortFields", key())))""",
}
MANGLED = {
    "a filled row inserted": (rows("inv_item", "insert", 1) + type_at("inv_item", 1, "cuerda"), 710),
    "a filled row inserted on top": (rows("inv_item", "insert") + type_at("inv_item", -1, "cuerda"), 710),
    "the results' row deleted": (rows("out_running", "remove"), 660),
    "a row of the workings deleted": (rows("calc_band", "remove"), 660),
    "a row cut and pasted": (cut("inv_item", "A5:D5", 0, 11), 660),
    "the inventory's summary deleted": (rows("show_inventory_summary", "remove"), 660),
    "a row cleared and used again": (
        'TabOf("inv_item").getCellRangeByName("A20:G20").clearContents(23)\n' + type_at("inv_item", 15, "cuerda"),
        710,
    ),
    "the saves deleted": (rows("pc_save_poison", "remove", -2, 3), 660),
    "an item added to the catalogue in a new row": (
        rows("col_items_name", "insert", 1)
        + type_at("col_items_name", 1, "zanfoña")
        + type_at("col_items_weight", 1, "45")
        + type_at("inv_item", 20, "zanfoña"),
        705,
    ),
    "a name broken": ('doc.NamedRanges.removeByName("pc_gold")\n' + rows("pc_strength", "insert"), 660),
}
MANGLED = dict(sample(MANGLED.items(), every=3))
HOPELESS = {
    "a setting's row deleted": (rows("rule_cn_per_bonus", "remove"), "--rules"),
    "the workings deleted": ('doc.Sheets.removeByName("Cálculos")', "Cálculos is gone"),
    "a column deleted": ('TabOf("inv_weight").Columns.removeByIndex(2, 1)', '(cn por unidad)" on Inventario is gone'),
    "a tab deleted": ('doc.Sheets.removeByName("Inventario")', "Inventario is gone"),
}


@pytest.fixture(scope="module")
def returned(office):
    """Really edited, in a Spanish LibreOffice."""
    edits = {**ORDINARY, **{name: case[0] for name, case in (MANGLED | HOPELESS).items()}}
    edits["a score moved"] = cut("pc_strength", "A36", 1, 35) + 'TabOf("pc_name").getCellRangeByName("A36").Value = 8'
    return dict(zip(edits, office.edit([(sheet_of(SUPERMAZAS), lines) for lines in edits.values()]), strict=True))


def test_ordinary_changes_raise_no_alarm(xlrules, returned):
    clean = xlrules("recalc", put("clean.xlsx", sheet_of(SUPERMAZAS)), "--json").sheet
    assert Saved(returned["sorted"])["inv_item"][:3] == ["espada normal", "escudo", "coraza"]
    for name in ORDINARY:
        report = xlrules("recalc", put("a.xlsx", returned[name]), "--json").sheet
        assert {**report, "file": name} == {**clean, "file": name}
        assert xlrules("repair", "a.xlsx", "--check").status == 0


def test_what_a_spreadsheet_program_broke_is_mended(xlrules, returned):
    for name, (_, weight) in MANGLED.items():
        report = repaired(xlrules, returned[name], f"{name}.xlsx")
        assert report["results"]["out_weight"] == weight, name
        assert report["results"]["out_problems"] == 0, name
        assert report["problems"] == [], name
        if any(word in name for word in ("inserted", "cut", "cleared")):
            assert Saved(returned[name])["out_problems"] == 1


def test_a_score_cut_and_pasted_into_the_next_box(xlrules, returned):
    report, saved = repaired(xlrules, returned["a score moved"]), Saved("a.xlsx")
    assert saved["pc_strength"] == 8
    assert saved["pc_intelligence"] == 18
    assert report["results"]["out_load"] == 760


def test_what_cannot_be_mended_is_refused_with_the_reason(xlrules, returned):
    for name, (_, reason) in HOPELESS.items():
        path = put("a.xlsx", returned[name])
        report = xlrules("repair", path, "--json").sheet
        assert report["status"] == "refused"
        assert path.read_bytes() == returned[name]
        assert reason in report["problems"][0]["message"]
        assert xlrules("party", path, "--json").json["cyclopedia"] == []


def test_the_master_restores_a_deleted_row_of_the_rules(xlrules, returned):
    path, master = put("a.xlsx", returned["a setting's row deleted"]), put("master.xlsx", sheet_of({}))
    report = xlrules("recalc", path, "--rules", master, "--json").sheet
    assert report["results"]["out_running"] == 120
    assert report["problems"] == []


def test_failed_calls_are_listed_in_reading_order():
    """A1 needs B2, which is therefore calculated first."""
    cells = {"A1": '=SPEED(IFERROR(B2,"heavy"),10)', "B2": '=SPEED("light",10)'}
    assert [flaw.cell for flaw in diagnose(open_character(workbook(cells)))] == ["S!A1", "S!B2"]


def all_cells(data):
    """Each cell's value and formula, whether or not its column shares that."""
    book = Book(data)
    cells = ((number, *at) for number, tab in enumerate(book.tabs) for at in tab.values)
    return {cell: (book.value(cell), book.formula(cell)) for cell in cells}
