"""A group's own list of gear, in the shapes that it takes at a table. A torch weighs 20 cn, and a dagger 10."""

import pytest
from openpyxl.comments import Comment

from tests.support.books import Saved, put, recalculated, workbook
from tests.support.evening import loot, refusal_of, rows, sheet, trade
from tests.support.jobs import attached, campaign_of, plan, problems_of, words_of
from tests.support.mail import PARTY, collect, gm_loots, reworked
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.reading import read_party

FORM = {"A1": "Nombre", "B1": "Aldric", "B6": 10, "B8": "=D33"}
FORM |= {"A16": "Objeto", "B16": "Cant.", "C16": "Peso ud.", "D16": "Peso", "E16": "Dónde"}
FORM |= {"A17": "antorcha", "B17": 3, "C17": 20, "E17": "mochila"}
FORM |= {f"D{row}": f'=IF(A{row}="","",B{row}*C{row})' for row in range(17, 21)}
FORM |= {"A31": "Total equipo", "D31": "=SUM(D17:D20)", "D32": "=SUM(H17:H18)", "D33": "=D31+D32"}
FORM |= {"G17": "MO", "H17": 50, "G18": "MP", "H18": 0}
PURSE_HEADINGS = {"G16": "Tipo", "H16": "Cantidad"}


def own(cells=None, folder="p", prepare=None):
    """Writes Aldric, who carries 60 cn of torches and 50 coins."""
    data = recalculated(workbook(FORM | (cells or {}), prepare=prepare))
    return put(f"{folder}/Aldric.xlsx", attached(data, ("gold", "H17"), ("silver", "H18")))


def held(path, *cells):
    saved = Saved(path)
    return [saved[cell] for cell in cells]


def typing(**cells):
    def change(book):
        for address, value in cells.items():
            book["S"][address] = value

    return change


def notes():
    return [words_of(each) for report in read_party(campaign_of("p")).reports for each in report.findings]


@pytest.mark.parametrize(
    "cells",
    [
        {"F16": "Notas", "F17": "mojadas"},
        {"E16": "Bolsillo", "F16": "Valor"},
        {"A16": "Trastos", "F16": "Tipo de objeto", "F17": "luz"},
        {"D33": "=SUM(D31:D32)"},
        {"D33": "=D31+SUM(H17:H18)"},
        {"D33": "=ROUND(D32+D31,0)"} | PURSE_HEADINGS,
        {"D33": "=SUM(D31:D32)", "C30": "Concepto", "D30": "Peso", "C31": "Equipo", "C32": "Monedas"},
    ],
    ids=["notes", "an unknown column", "unknown names", "a sum", "the coins", "a purse first", "a summary"],
)
def test_the_list_and_its_names_are_found(cells):
    path = own(cells)
    trade("Aldric", use="antorcha", buy="daga")
    assert held(path, "B17", "A18", "E18", "out_weight") == [2, "daga", None, 40 + 10 + 47]


def test_a_list_whose_names_are_in_doubt_takes_nothing():
    own({"A16": "Trastos", "E16": "Bolsillo"})
    assert "no inventory" in words_of(refusal_of("Aldric", buy="daga"))


def test_a_column_that_the_player_adds_doubles_nothing():
    path = own(folder=PARTY)
    sent = path.read_bytes()
    gm_loots("", "daga", experience=False)
    assert not collect(reworked(sent, typing(F16="Notas", F17="mojadas"))).questions
    assert held(path, "A17", "F17", "A18", "A19", "out_weight") == ["antorcha", "mojadas", "daga", None, 120]


def test_the_gms_things_are_kept_when_the_player_puts_the_names_in_doubt():
    path = own(folder=PARTY)
    sent = path.read_bytes()
    gm_loots("", "daga", experience=False)
    assert not collect(reworked(sent, typing(A16="Trastos", E16="Bolsillo"))).questions
    assert held(path, "A17", "A18", "out_weight") == ["antorcha", "daga", 120]


def test_an_inserted_row_gets_the_formula_of_its_column():
    path = own({"D18": None})
    loot("", "daga")
    assert held(path, "A18", "D18", "out_weight") == ["daga", 10, 120]


def test_so_it_does_when_copies_are_merged():
    path = own(folder=PARTY)
    sent = path.read_bytes()
    gm_loots("", "daga", experience=False)
    assert not collect(reworked(sent, typing(A18="capa", B18=1, C18=2, D19=None))).questions
    assert held(path, "A19", "D19", "out_weight") == ["daga", 10, 122]


def test_a_bundle_gets_a_quantity_for_the_formula_to_multiply():
    path = own()
    sheet("Bea", ("3 gemas (100 mo en total)", None, 1), lang="es")
    trade("Bea", give="3 gemas", to="Aldric")
    assert held(path, "out_weight") == [113]


def test_a_thing_that_would_not_weigh_is_refused():
    own({"D18": '=IF(E18="mochila",B18*C18,0)'})
    problem = refusal_of("Aldric", buy="daga")
    assert problem.cell == "S!A18"
    assert "would rise by 0 and not by 10" in words_of(problem)


def test_a_thing_does_not_join_a_row_that_its_formula_leaves_out():
    path = own({"E17": "mula"} | {f"D{row}": f'=IF(E{row}="mula",0,B{row}*C{row})' for row in range(17, 21)})
    loot("", "antorcha")
    assert held(path, "B17", "A18", "out_weight") == [3, "antorcha", 50 + 20]


def test_a_total_that_was_typed_over_its_formula_follows_the_count():
    path = own({"D17": 60})
    trade("Aldric", use="antorcha")
    assert held(path, "B17", "out_weight") == [2, 50 + 40]


def test_coins_are_not_added_to_a_subtotal_that_the_sheet_adds_them_to():
    proposal = plan(plan_loot, LootRequest("100 gp", apply=True), own({"B8": "=D31", "D33": "=B8+D32"}))
    [problem] = problems_of(proposal)
    assert not proposal.changes
    assert [remedy.cell for remedy in problem.remedies] == ["S!D33"]


def test_a_full_list_says_where_to_insert_rows():
    own({"A18": "a", "A19": "b", "A20": "c"})
    assert "between rows 17 and 20" in words_of(refusal_of("Aldric", buy="daga"))


def test_things_that_the_total_misses_are_named():
    own({"A18": "capa", "B18": 1, "C18": 2, "D18": None, "A30": "anillo", "B30": 1, "C30": 1, "D30": "=B30*C30"})
    no_formula, under = notes()
    assert "capa (S!D18)" in no_formula
    assert "anillo (S!A30)" in under


def test_a_row_under_the_list_that_the_total_adds_apart_is_not_named():
    own({"A30": "armadura", "B30": 1, "C30": 200, "D30": "=B30*C30", "D33": "=D30+D31+D32"})
    assert notes() == []


@pytest.mark.parametrize(("commented", "taken"), [(["A18"], "A19"), (["A18", "C19", "A20"], "A18")])
def test_a_row_with_a_comment_is_taken_last(commented, taken):
    def comment(book):
        for cell in commented:
            book.active[cell].comment = Comment("Herencia familiar", "")

    path = own(prepare=comment)
    trade("Aldric", buy="daga")
    assert held(path, taken) == ["daga"]


@pytest.mark.parametrize(
    ("item", "left"), [("iron rations", "iron rations (6 days)"), ("raciones de hierro", "raciones de hierro (6 días)")]
)
def test_a_line_that_is_rewritten_keeps_its_language(item, left):
    sheet("Ana", item, lang="es")
    trade("Ana", use="raciones")
    assert rows("Ana") == [left]
