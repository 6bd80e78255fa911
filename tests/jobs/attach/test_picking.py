"""A group's own workbook as a grid, and the cells that the GM picks in it."""

import pytest
from openpyxl.styles import Font

from tests.support.books import put, typed_in, workbook
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached
from xlrules.formula.address import parse_area
from xlrules.jobs.attach.picking import Necessity, open_to_pick
from xlrules.jobs.common.errors import Rejected
from xlrules.locale import spelled

pytestmark = sampled(cases=2)


def opened(data):
    return open_to_pick(put("own.xlsx", data))


def shown_in(grid, lang="en"):
    return {cell.address: spelled(cell.shown, lang) for row in grid.rows for cell in row.cells}


def inputs_of(data, game="cyclopedia", **chosen):
    return {each.name: each for each in opened(data).inputs(game, chosen)}


def test_a_cell_shows_its_calculated_value_in_its_format():
    def formats(book):
        book.active["B1"].number_format, book.active["C1"].number_format = '#,##0.0 "lb."', "0%"
        book.active["A1"].font = Font(bold=True)

    grid = opened(workbook({"A1": "Peso", "B1": "=1200+34.5", "C1": 0.25, "D1": "=1/3"}, None, formats)).grid(0, None)
    assert list(shown_in(grid).values())[:5] == ["Peso", "1,234.5 lb.", "25%", "0.3333", ""]
    assert shown_in(grid, "es")["B1"] == "1.234,5 lb."
    assert [cell.is_bold for cell in grid.rows[0].cells[:2]] == [True, False]


def test_hidden_lines_and_tabs_are_left_out_and_merged_cells_are_one():
    def arrange(book):
        tab = book.active
        tab.merge_cells("A1:D2")
        tab.column_dimensions["B"].hidden, tab.row_dimensions[3].hidden = True, True
        tab.column_dimensions["C"].width = 30
        book.create_sheet("Secret").sheet_state = "hidden"
        book.create_sheet("Gear")

    own = opened(workbook({"A1": "Title", "B4": "unseen", "C3": "unseen"}, None, arrange))
    grid = own.grid(None, None)
    title = grid.rows[0].cells[0]
    assert own.tabs == {0: "S", 2: "Gear"}
    assert (title.rows, title.columns) == (2, 3)
    assert grid.rows[1].cells[0].address == "E2"
    assert "unseen" not in shown_in(grid).values()
    assert grid.columns[1] == ("C", 30)


def test_a_far_cell_is_on_a_page_of_its_own():
    own = opened(workbook({"A1": "near", "XFD1048576": "far"}))
    first, last = own.grid(0, None), own.grid(0, parse_area(0, "XFD1048576"))
    assert not first.is_whole
    assert len(shown_in(first)) == 80 * 60
    assert shown_in(last)["XFD1048576"] == "far"


def test_a_workbook_with_very_many_formulas_is_not_calculated():
    own = opened(workbook({f"{column}{row}": "=1+1" for column in "ABC" for row in range(1, 7000)}))
    assert own.is_large
    assert shown_in(own.grid(0, None))["A1"] == ""


def test_a_tab_that_is_too_large_to_read_takes_a_range_but_no_whole_column(monkeypatch):
    monkeypatch.setattr("xlrules.workbook.read.book._LARGE", 3000)
    data = ficha(gear=[5] * 100)
    assert opened(data).grid(1, None) is None
    assert inputs_of(data, pc_weight="Mi equipo!B2:B101")["pc_weight"].problem is None
    assert "give a range" in inputs_of(data, pc_weight="Mi equipo!B:B")["pc_weight"].problem.text("en")


def test_the_cells_are_guessed_by_their_labels():
    inputs = inputs_of(ficha())
    assert (inputs["pc_strength"].address, inputs["pc_strength"].guessed_by) == ("B6", "FUE")
    assert spelled(inputs["pc_weight"].reading, "en") == "780"
    assert inputs["pc_gold"].address == ""
    assert [name for name, each in inputs.items() if each.need is Necessity.ESSENTIAL] == [
        "pc_name",
        "pc_strength",
        "pc_weight",
    ]
    assert inputs["pc_weight"].label.text("es") == "Peso total"


def test_an_attached_sheet_has_its_own_cells_and_no_guesses():
    inputs = inputs_of(attached(ficha()))
    assert {name: each.address for name, each in inputs.items() if each.address} == {
        "pc_name": "B1",
        "pc_strength": "B6",
        "pc_weight": "B8",
    }
    assert list(opened(attached(ficha())).tabs.values()) == ["S", "Mi equipo"]


@pytest.mark.parametrize(
    ("name", "address", "problem"),
    [
        ("pc_strength", "A6", '"FUE" is not a number'),
        ("pc_name", "B8", "it holds 780"),
        ("pc_constitution", "B6", "that is the cell for Strength"),
        ("pc_strength", "Nowhere!B6", 'it has no tab "Nowhere"'),
        ("pc_strength", "B6:B7", "where one cell is needed"),
    ],
)
def test_a_cell_that_will_not_do_says_why(name, address, problem):
    assert problem in inputs_of(ficha(), **{name: address})[name].problem.text("en")


@pytest.mark.parametrize("address", ["Mi equipo!B2:B4", "Mi equipo!B:B"])
def test_a_range_of_weights_is_added_up(address):
    assert spelled(inputs_of(ficha(), pc_weight=address)["pc_weight"].reading, "en") == "780 in all"


def picking(name, cell, extends=False, **chosen):
    inputs = inputs_of(ficha(), **chosen)
    return opened(ficha()).picking(cell, inputs[name], list(inputs.values()), extends)


@pytest.mark.parametrize(("before", "after"), [("Mi equipo!B2:B9", "Mi equipo!B2:B4"), ("B8", "Mi equipo!B4")])
def test_a_range_extends_from_its_first_cell_within_one_tab(before, after):
    assert picking("pc_weight", parse_area(1, "B4"), extends=True, pc_weight=before) == {"pc_weight": after}


def test_a_cell_that_is_picked_is_taken_from_the_input_that_had_it():
    assert picking("pc_strength", parse_area(0, "B7")) == {"pc_strength": "B7", "pc_constitution": ""}


@pytest.mark.parametrize("data", [lambda: b"no workbook", lambda: typed_in({})], ids=["damaged", "ours"])
def test_a_file_that_has_no_cells_to_pick_is_rejected(data):
    with pytest.raises(Rejected) as rejection:
        opened(data())
    assert [finding.file for finding in rejection.value.findings] == ["own.xlsx"]
