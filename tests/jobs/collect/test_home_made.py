"""The group's own sheets, whose gear and boxes may have no names."""

import pytest

from tests.support.books import Saved, put
from tests.support.breadth import sampled
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import plan_and_commit
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, reworked
from xlrules.jobs.attach.job import AttachRequest, plan_attach

pytestmark = sampled(tests=1)

SHEET = PARTY / "Aldric.xlsx"


def gear(*rows):
    def change(book):
        for number in range(2, 12):
            for column, value in enumerate(rows[number - 2] if number - 2 < len(rows) else (None, None), 1):
                book["Mi equipo"].cell(number, column).value = value

    return change


def cells(**values):
    def change(book):
        for address, value in values.items():
            book["S"][address] = value

    return change


def gear_rows():
    return Saved(SHEET).rows("Mi equipo")[1:]


@pytest.fixture
def original():
    data = reworked(ficha(more={"A3": "Oro", "B3": 100, "A4": "Flechas", "B4": 20}), gear(("hacha", 60), ("cota", 400)))
    request = AttachRequest([*FICHA_CELLS, ("gold", "B3")])
    plan_and_commit(plan_attach, request, put("own/Aldric.xlsx", data), out=PARTY)
    return data


@pytest.fixture
def sent(original):
    return SHEET.read_bytes()


def test_a_first_return_needs_no_question(sent):
    assert not collect(reworked(sent, cells(B3=80, B4=17))).questions
    assert (Saved(SHEET)["B3"], Saved(SHEET)["B4"]) == (80, 17)


@pytest.mark.parametrize("start", ["sent", "original"])
def test_the_loots_row_and_the_players_do_not_fight_over_one_row(sent, original, start):
    gm_loots("250", experience=False)
    copy = reworked({"sent": sent, "original": original}[start], gear(("cota", 400), ("hacha", 60), ("cuerda", 50)))
    assert not collect(copy).questions
    assert gear_rows() == [("cota", 400), ("hacha", 60), ("cuerda", 50), ("monedas del botín", 250)]
    assert (Saved(SHEET)["pc_gold"], Saved(SHEET)["out_weight"]) == (350, 760)


def test_cells_with_no_name_merge_and_are_shown(sent):
    put(SHEET, reworked(sent, cells(B2="Paladín")))
    gm_sets("gold=350")
    [report] = collect(reworked(sent, cells(B4=17))).reports
    assert (Saved(SHEET)["B2"], Saved(SHEET)["B4"]) == ("Paladín", 17)
    changed = {each.key: each.by for each in report.detail.taken[0].divergences}
    assert changed == {"gold": "gm", "S!B2": "gm", "S!B4": "player"}


def test_a_figure_with_no_name_that_both_changed_is_a_question(sent):
    gm_sets("gold=350")
    sent = SHEET.read_bytes()
    put(SHEET, reworked(sent, cells(B4=30)))
    assert asked(collect(reworked(sent, cells(B4=17)))) == {"S!B4": {"both": 27, "gm": 30, "player": 17}}


def test_a_cell_that_was_named_since_keeps_the_players_figure(sent):
    gm_sets("gold=350")
    sent = SHEET.read_bytes()
    plan_and_commit(plan_attach, AttachRequest([("pc_arrows", "B4")]), SHEET)
    assert not collect(reworked(sent, cells(B4=17))).questions
    assert Saved(SHEET)["pc_arrows"] == 17
