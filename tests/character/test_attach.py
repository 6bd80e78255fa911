from pathlib import Path

import pytest

from tests.support.books import (
    SUPERMAZAS,
    Saved,
    check_nothing_is_lost,
    contents,
    linked_to,
    parts,
    put,
    sheet_of,
    with_functions,
    workbook,
)
from tests.support.breadth import always, sampled
from tests.support.homemade import homemade_sheet
from tests.support.validator import invalid
from xlrules.character.create import fill
from xlrules.games import RULESET
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)


@pytest.mark.parametrize("edition", ["lambda", "xlwings"])
def test_a_home_made_sheet_gets_the_rules_in_a_copy(xlrules, edition):
    original = homemade_sheet(1)
    path = put("ficha.xlsx", original)
    assert xlrules("attach", path, "--edition", edition).status == 0
    attached = Path("ficha-xlrules.xlsx").read_bytes()
    assert path.read_bytes() == original
    check_nothing_is_lost(original, attached)
    saved = Saved(attached)
    assert saved["rule_cn_per_bonus"] == 100
    assert saved["col_materials_name"][1] == "hierro"
    assert saved.cells("rule_cn_per_bonus").fill.start_color.rgb.endswith("FFFBEA")
    assert ("SPEED" in saved.names) == (edition == "lambda")
    for again in ([path], ["ficha-xlrules.xlsx"], ["ficha-xlrules.xlsx", "-o", "ficha-xlrules.xlsx"]):
        assert xlrules("attach", *again, "--edition", edition).status == 0
    assert contents(".") == {"ficha.xlsx": original, "ficha-xlrules.xlsx": attached}


@pytest.mark.parametrize("edition", ["lambda", "xlwings"])
def test_every_function_is_callable_and_follows_the_tab(xlrules, edition):
    cells = {f"A{row}": f"={case.formula}" for row, case in enumerate(RULESET.cases, 1)}
    path = put("a.xlsx", with_functions(workbook(cells), edition, "es"))
    xlrules("recalc", path)
    saved = Saved(path)
    assert [saved[cell] for cell in cells] == [e if isinstance(e, float) else str(e) for _, e in RULESET.cases]
    xlrules("recalc", put(path, fill(path.read_bytes(), {"rule_cn_per_bonus": 50})))
    assert Saved(path)["A1"] == 510


@pytest.mark.parametrize("name", ["Carga", "table_speed", "XLRULES_FOLD"])
def test_a_clash_is_refused_with_the_reason(xlrules, name):
    outcome = xlrules("attach", put("a.xlsx", workbook({}, {name: "S!$A$1"})), "--edition", "xlwings")
    assert outcome.status == 1
    assert name.lower() in outcome.text.lower()
    assert [path.name for path in Path().iterdir()] == ["a.xlsx"]


@always
def test_it_never_overwrites(xlrules):
    path, other = put("a.xlsx", workbook({})), put("b.xlsx", b"mine")
    for target in (path, other):
        assert xlrules("attach", path, "--edition", "lambda", "-o", target).status == 1
    assert other.read_bytes() == b"mine"
    assert "already" in xlrules("attach", put("c.xlsx", sheet_of(SUPERMAZAS)), "--edition", "lambda").text


def test_every_public_workbook(public_workbooks):
    for path in public_workbooks:
        attached = with_functions(path.read_bytes(), "lambda", "es")
        check_nothing_is_lost(path.read_bytes(), attached)


@pytest.mark.parametrize(("other", "links_left"), [("=1", 0), ("=[1]!OTHER(1)", 1)])
def test_calls_to_the_addin_go_to_the_lambdas_and_its_link_is_dropped_once_unused(xlrules, other, links_left):
    addin = r"C:\Users\dj\AppData\Roaming\Microsoft\Excel\XLSTART\xlrules.xlam"
    cells = {"A1": "=[1]!SPEED(660,18)", "A2": f"='{addin}'!CARGA(660,18)&\"!\"&'own.xlam'!SPEED(1)", "A3": other}
    put("a.xlsx", original := linked_to(workbook(cells, {"paso": "[1]!SPEED(900)"}), f"file:///{addin}"))
    assert xlrules("attach", "a.xlsx", "--edition", "lambda").status == 0
    book = Book(data := Path("a-xlrules.xlsx").read_bytes())
    assert [book.formula((0, row, 1)) for row in (1, 2)] == ["SPEED(660,18)", "CARGA(660,18)&\"!\"&'own.xlam'!SPEED(1)"]
    assert book.names[None, "paso"] == "SPEED(900)"
    assert len(book.links) == links_left
    assert sum("externalLink" in part for part in parts(data)) == 2 * links_left
    assert invalid(data, original=original) == []
