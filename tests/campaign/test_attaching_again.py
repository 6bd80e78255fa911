"""`attach` on a sheet that is attached already, and on one that defeats it."""

from pathlib import Path

from tests.campaign.test_own_sheets import CELLS, ficha
from tests.support.books import Saved, put, rewritten, typed_in
from xlrules.cli import main


def test_it_takes_a_masters_rules(xlrules):
    xlrules("attach", put("own.xlsx", ficha()), *CELLS, "-o", "a.xlsx")
    assert xlrules("attach", "a.xlsx", "--rules", put("m.xlsx", typed_in({"rule_cn_per_bonus": 50}))).status == 0
    assert Saved("a.xlsx")["out_load"] == 780 - 2 * 50


def test_the_cells_follow_a_tab_that_gives_up_its_title(xlrules):
    put("own.xlsx", rewritten(ficha(), "xl/workbook.xml", rb'name="S"', b'name="xlrules results"'))
    xlrules("attach", "own.xlsx", *CELLS, "-o", "a.xlsx")
    assert xlrules("attach", "a.xlsx", "--lang", "en").status == 0
    assert (Saved("a.xlsx")["pc_strength"], Saved("a.xlsx")["out_load"]) == (17, 580)


def test_a_failure_of_ours_spares_the_other_files(xlrules, capsys):
    put("p/a.xlsx", rewritten(ficha(), "xl/workbook.xml", rb'sheetId="1"', b'sheetId=""'))
    put("p/b.xlsx", ficha())
    assert main(["attach", "p", *CELLS]) == 1
    assert ("a.xlsx" in capsys.readouterr().err, Path("p/b-xlrules.xlsx").exists()) == (True, True)
