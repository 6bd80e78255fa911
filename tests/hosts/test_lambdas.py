"""The LAMBDA names, evaluated by IronCalc, which shares no code with us."""

import re

import ironcalc
import pytest

from tests.support.books import (
    GORP,
    SUPERMAZAS,
    edited,
    parts,
    put,
    sheet_of,
    typed_in,
    with_functions,
    without_values,
    workbook,
)
from tests.support.breadth import sampled
from xlrules.character.create import fill, selftest
from xlrules.character.opening import open_character
from xlrules.games import RULESET
from xlrules.hosts.lambdas import is_ours, lambda_formulas
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)


def iron(data, tmp_path):
    model = ironcalc.load_from_xlsx(str(put(tmp_path / "iron.xlsx", without_values(data))), "en", "UTC")
    model.evaluate()
    return lambda tab, row, column: model.get_cell_value(tab, row, column)


def test_every_case(tmp_path):
    data = selftest("lambda", "en")
    value, areas = iron(data, tmp_path), Book(data).areas
    wrong = [
        (formula, expected, got)
        for number, (formula, expected) in enumerate(RULESET.cases, 1)
        if (got := value(*areas[f"case_{number}_live"].first))
        != (expected if isinstance(expected, float) else str(expected))
    ]
    assert wrong == []
    assert value(*areas["out_failures"].first) == 0


EXTRA = {
    "CARGA(C1:C3,18)": 360,
    "SPEED(660,D1)": 90,
    'SPEED(660,"")': 90,
    'CARGA("4,5 kg")': 100,
    'CARGA("0,125")': 0.125,
    'CARGA("1,200")': "#VALUE!",
    'CARGA("1.2.3")': "#VALUE!",
    'CARGA("5 cm")': "#VALUE!",
    'CARGA("cn")': "#VALUE!",
    "CARGA(TRUE)": "#VALUE!",
    'SWIMPENALTY("−4")': -8,
    'SWIMPENALTY("*")': "#N/A",
    'SWIMPENALTY(D1,D1,D1,"Escudo Paves")': -20,
    "ABILITYBONUS(D1)": "#VALUE!",
    'COMBATMOVE(0,19,"levantarse")': "#NUM!",
    'ATTACKERBONUS("run",1)': 2,
    'ATTACKERBONUS("run","quizá")': "#VALUE!",
    "SLEEPRESULT(-4,1)": "#VALUE!",
    "LOADGRADE(17,10)": "medium",
}


def test_typed_arguments_in_an_attached_workbook(tmp_path):
    cells = {f"A{row}": f"={formula}" for row, formula in enumerate(EXTRA, 1)}
    data = with_functions(workbook({**cells, "C1": 600, "C3": "60 cn"}), "lambda", "en")
    value, ours = iron(data, tmp_path), open_character(data)
    assert {formula: value(0, row, 1) for row, formula in enumerate(EXTRA, 1)} == pytest.approx(EXTRA)
    assert [
        str(v) if hasattr(v, "code") else v for v in (ours.value((0, r + 1, 1)) for r in range(len(EXTRA)))
    ] == list(EXTRA.values())


def test_a_lambda_reads_the_workbook_tables(tmp_path):
    data = fill(with_functions(workbook({"A1": "=SPEED(660,18)"}), "lambda", "es"), {"rule_cn_per_bonus": 50})
    assert iron(data, tmp_path)(0, 1, 1) == 90


@pytest.mark.parametrize(
    ("game", "entries", "expected"),
    [("cyclopedia", SUPERMAZAS, {"out_load": 360, "out_running": 120}), ("sombra", GORP, {"out_swim_penalty": -4})],
)
def test_a_whole_sheet(game, entries, expected, tmp_path):
    data = typed_in(entries, game, edition="lambda")
    value, areas = iron(data, tmp_path), Book(data).areas
    assert {name: value(*areas[name].first) for name in expected} == expected


def test_names_and_calls_are_stored_as_excel_stores_them():
    contents = parts(sheet_of(SUPERMAZAS, edition="lambda"))
    assert b">_xlfn.LAMBDA(_xlpm.weight,_xlop.strength,_xlop.pace,_xlfn.LET(" in contents["xl/workbook.xml"]
    assert re.search(
        rb'cm="1"[^>]*><f t="array" ref="\w+">SPEED\(out_weight,calc_strength\)</f><v>120<',
        contents["xl/worksheets/sheet1.xml"],
    )
    assert b"XLDAPR" in contents["xl/metadata.xml"]


def test_an_edited_lambda_is_no_longer_ours():
    text = lambda_formulas("es")["SPEED"]
    assert is_ours(text.lower().replace(",", ", "))
    data = sheet_of(SUPERMAZAS, edition="lambda")
    data = edited(data, lambda editor, _: editor.define("SPEED", text.replace("MAX(0,", "MAX(1300,")))
    sheet = open_character(fill(data, {"pc_gold": 500}))
    # 860 cn would be 60', and the edit makes every load at least 1,300 cn.
    assert sheet.named("out_load") == 860
    assert sheet.named("out_running") == 30
