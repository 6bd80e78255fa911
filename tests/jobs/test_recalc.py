"""`recalc` calculates each workbook, and saves its values."""

import re
from pathlib import Path

import pytest
from lxml import etree
from pyopenvba import ExcelFile

from tests.support.books import (
    GORP,
    PUTAMIERDUS,
    SUPERMAZAS,
    Saved,
    cell_of,
    is_marked,
    linked_to,
    parts,
    put,
    recalculated,
    rewritten,
    saved_as,
    sheet_of,
    typed_in,
    unmarked,
    workbook,
    zipped,
)
from tests.support.breadth import always, sampled
from tests.support.jobs import notes_of, plan, plan_and_commit, planned_bytes, problems_of, words_of
from tests.support.lint import lint
from xlrules.character.changes import CellChange
from xlrules.character.create import fill
from xlrules.character.opening import open_character
from xlrules.jobs.common.report import Status
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=5)

SHEET = "xl/worksheets/sheet1.xml"


def recalc(*paths, **options):
    return plan(plan_recalc, RecalcRequest(**options), *paths)


def test_a_bare_workbook_gets_its_values():
    path = put("bare.xlsx", workbook({"A1": '=SWIMPENALTY("cota de escamas")', "A2": '=OBJECTHP("hierro",5)'}))
    proposal = recalc(path)
    data = planned_bytes(proposal, path)
    assert problems_of(proposal) == []
    assert Saved(data)["A1"] == -8
    assert Saved(data)["A2"] == 72
    assert lint(data) == []


def test_a_bare_workbook_with_a_table_of_its_own():
    cells = {"A1": "=SPEED(660,18)", "C1": "=100+200", "D1": 100, "E1": 35, "C2": "∞", "D2": 50, "E2": 15}
    assert Saved(recalculated(workbook(cells, {"table_speed": "S!$C$1:$E$2"})))["A1"] == 50


def test_a_failing_call_is_a_problem_unless_it_is_handled():
    path = put("a.xlsx", workbook({"A1": '=SWIMPENALTY("cuerro")', "A2": "=IFERROR(SPEED(-1),0)", "A3": "=SPEED(A1)"}))
    proposal = recalc(path)
    [problem] = problems_of(proposal)
    assert problem.cell == "S!A1"
    assert 'nearest: "cuero"' in words_of(problem)
    assert Saved(planned_bytes(proposal, path))["A1"] == "#N/A"


def test_an_error_is_blamed_only_on_the_call_that_made_it():
    path = put("own.xlsx", workbook({"A1": '=SWIMPENALTY("it is the error")', "A2": "=SPEED(A1,10)"}))
    assert [problem.cell for problem in problems_of(recalc(path))] == ["S!A1"]


@pytest.mark.parametrize(
    ("call", "link", "ours"),
    [
        ("speed", None, True),
        ("_xludf.SPEED", None, True),
        ("[1]!SPEED", "file:///C:\\Users\\Ana%20M\\XLSTART\\xlrules.xlam", True),
        ("'C:\\Mis cosas\\XLRULES.xlam'!SPEED", None, True),
        ("xlrules.xlam!speed", None, True),
        ("[1]!SPEED", "physics.xlam", False),
        ("'C:\\notxlrules.xlam'!SPEED", None, False),
    ],
)
def test_the_spellings_that_programs_save(call, link, ours):
    data = workbook({"A1": f'={call}(660,,"encuentro")'})
    values = open_character(linked_to(data, link) if link else data).calculation.values
    assert values == ({(0, 1, 1): 30} if ours else {})


_SPEED_AND_CARGA = {"A1": "=SPEED(660,18)", "A2": "=CARGA(660,18)"}


def test_a_lambda_of_the_workbooks_own_that_is_called_speed_is_not_ours():
    named = workbook(_SPEED_AND_CARGA, {"Speed": "_xlfn.LAMBDA(_xlpm.a,_xlpm.b,_xlpm.a/_xlpm.b)"})
    assert open_character(named).calculation.values == {(0, 1, 1): 660 / 18, (0, 2, 1): 360}


def test_a_macro_of_the_workbooks_own_that_is_called_speed_is_not_ours(tmp_path):
    with ExcelFile.create_new(tmp_path / "own.xlsm") as macros:
        macros.set_module("Module1", "Function Speed(a, b)\r\nSpeed = a / b\r\nEnd Function\r\n")
        macros.save()
    contents = parts((tmp_path / "own.xlsm").read_bytes())
    with_macro = zipped({**contents, SHEET: parts(workbook(_SPEED_AND_CARGA))[SHEET]})
    assert open_character(with_macro).calculation.values == {(0, 2, 1): 360}


def test_a_replaced_value_that_owes_nothing_to_us_is_named_and_the_file_is_marked():
    cells = {"A1": "=2+2", "A2": "=SPEED(660,18)", "A3": "=A2+1", "A4": "=A1*2", "A5": "=70+7"}
    path = put("own.xlsx", unmarked(saved_as(workbook(cells), 77)))
    proposal = recalc(path)
    [report] = proposal.result.reports
    assert report.detail.replaced == [CellChange("S!A1", 77, 4), CellChange("S!A4", 77, 8)]
    assert is_marked(planned_bytes(proposal, path))


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook({"A1": "=2+2"}),
        lambda: saved_as(workbook({"A1": "=SPEED(660,18)", "A2": "=A1*2"}), 77),
        lambda: fill(sheet_of(PUTAMIERDUS), {"pc_gold": 400}),
    ],
    ids=["a first value", "our functions", "our formulas"],
)
def test_other_new_values_are_not_named(make):
    proposal = recalc(put("a.xlsx", unmarked(make())))
    [report] = proposal.result.reports
    assert report.status == Status.UPDATED
    assert report.detail.replaced == []
    assert not is_marked(planned_bytes(proposal, "a.xlsx"))


@always
def test_400_coins_slow_the_mage_down():
    [report] = recalc(put("a.xlsx", fill(sheet_of(PUTAMIERDUS), {"pc_gold": 400}))).result.reports
    assert report.summary.name == "Putamierdus"
    assert report.summary.results["out_weight"] == 610
    assert report.summary.results["out_load"] == 810
    assert report.summary.results["out_running"] == 60
    assert report.summary.results["out_problems"] == 0
    assert "90' -> 60'" in map(str, report.detail.headlines)


@pytest.fixture
def party():
    put("party/Supermazas.xlsx", sheet_of(SUPERMAZAS))
    put("party/mages/Putamierdus.xlsx", fill(sheet_of(PUTAMIERDUS), {"pc_gold": 400}))
    put("party/Gorp.xlsm", typed_in(GORP, "sombra", edition="xlwings"))
    return Path("party")


@always
def test_a_sheet_that_is_up_to_date_is_not_touched(party):
    modified = (party / "Supermazas.xlsx").stat().st_mtime_ns
    outcome = plan_and_commit(plan_recalc, RecalcRequest(), party)
    assert not outcome.has_problems
    assert {path.name for path in outcome.receipt.written} == {"Gorp.xlsm", "Putamierdus.xlsx"}
    assert (party / "Supermazas.xlsx").stat().st_mtime_ns == modified


def test_a_second_run_has_nothing_to_do(party):
    plan_and_commit(plan_recalc, RecalcRequest(), party)
    again = recalc(party)
    assert [report.status for report in again.result.reports] == [Status.UNCHANGED] * 3
    assert not again.changes


def test_workers_make_the_same_proposal(party):
    assert recalc(party, processes=2) == recalc(party, processes=1)


def test_the_gm_hears_what_the_inventory_asks_the_player():
    data = typed_in({"pc_strength": 14, "inv_item": ["cota de escamas"]}, "sombra")
    proposal = recalc(put("a.xlsx", data))
    [note] = notes_of(proposal)
    assert words_of(note) == f'{cell_of(data, "row_note")} says "Si la vistes, elígela en Personaje"'
    assert problems_of(proposal) == []


def test_a_misspelt_item_is_a_problem_that_names_file_cell_and_fix():
    data = typed_in({**SUPERMAZAS, "inv_item": ["coraza", "espda normal"]})
    [problem] = problems_of(recalc(put("a.xlsx", data)))
    assert problem.file == "a.xlsx"
    assert problem.cell == cell_of(data, "inv_item", 1)
    assert words_of(problem).startswith('"espda normal" is not in the catalogue; nearest: "espada normal"')


def test_an_item_that_is_like_none_in_the_catalogue_gets_the_fix_alone():
    [problem] = problems_of(recalc(put("a.xlsx", typed_in({"inv_item": ["zanfoña"]}))))
    assert words_of(problem) == '"zanfoña" is not in the catalogue: pick one, or type its weight'


@always
def test_only_stored_values_change():
    data = fill(sheet_of(SUPERMAZAS), {"pc_gold": 41})
    before, after = parts(data), parts(planned_bytes(recalc(put("a.xlsx", data)), "a.xlsx"))
    assert list(before) == list(after)
    changed = [name for name in before if before[name] != after[name]]
    assert changed == [SHEET, *(f"xl/worksheets/sheet{number}.xml" for number in (2, 3, 8))]

    def bare(xml):
        return re.sub(rb'<v\b[^>]*>[^<]*</v>| t="\w+"', b"", etree.tostring(etree.fromstring(xml), method="c14n"))

    assert [name for name in changed if bare(before[name]) != bare(after[name])] == []


def test_cells_without_addresses_and_prefixed_tags():
    data = rewritten(workbook({"A1": 2, "B1": "=A1*2", "A2": "=B1&A3", "A3": "a_x000D_b"}), SHEET, rb' r="\w+"', b"")
    data = rewritten(rewritten(data, SHEET, rb"<(/?)(?=[a-z])", rb"<\1x:"), SHEET, b" xmlns=", b" xmlns:x=")
    assert Book(recalculated(data)).tabs[0].values[2, 1] == "4a\rb"
