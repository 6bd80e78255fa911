"""Home-made lists of gear that are more than one plain block."""

import pytest
from openpyxl.worksheet.table import Table

from tests.support.books import Saved, put, recalculated, workbook
from tests.support.evening import trade
from tests.support.jobs import attached
from xlrules.character.opening import open_character
from xlrules.character.unweighed import weight_not_counted


def home_made(cells, total, prepare=lambda book: None):
    form = {"B1": "Aldric", "B6": 17, "B8": total, "B9": 50}
    return put("p/Aldric.xlsx", attached(recalculated(workbook(form | cells, None, prepare)), ("gold", "B9")))


def side_by_side(second_heading):
    headings = {"D1": "Objeto", "E1": "Peso", "F1": second_heading, "G1": "Peso"}
    return home_made(headings | {"D2": "antorcha", "E2": 20, "F2": "maza", "G2": 30}, "=SUM(E2:E9)+SUM(G2:G9)+B9")


@pytest.mark.parametrize("second_heading", ["Objeto", "Arma"])
def test_of_two_lists_side_by_side_a_thing_goes_with_its_own_weight(second_heading):
    path = side_by_side(second_heading)
    trade("Aldric", use="antorcha")
    assert [Saved(path)[f"{column}2"] for column in "DEFG"] == [None, None, "maza", 30]


def test_of_two_lists_side_by_side_the_first_takes_a_new_thing():
    path = side_by_side("Objeto")
    trade("Aldric", buy=["daga"])
    assert [Saved(path)[f"{column}3"] for column in "DEFG"] == ["daga", 10, None, None]


def test_the_total_row_of_a_table_is_no_thing():
    def add_table(book):
        book.active.add_table(Table(displayName="Equipo", ref="D1:E6", totalsRowCount=1))

    cells = {"D1": "Objeto", "E1": "Peso", "D2": "maza", "E2": 30, "D6": "Total", "E6": "=SUBTOTAL(109,Equipo[Peso])"}
    path = home_made(cells, "=SUM(Equipo[Peso])", add_table)
    assert list(weight_not_counted(open_character(path.read_bytes()))) == []
