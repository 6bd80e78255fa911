import pytest

from tests.support.books import cell_of, first_release, typed_in, with_formula, workbook
from tests.support.breadth import sampled
from xlrules.character.formats import format_of
from xlrules.character.inputs import Inputs
from xlrules.character.opening import open_character
from xlrules.character.typist import Typist
from xlrules.character.workings import counted_as, is_left_blank
from xlrules.games import GAMES
from xlrules.layout.format import Design
from xlrules.rules.words import CONTAINERS, Place
from xlrules.workbook.limits import Refused

pytestmark = sampled()


def inputs_of(data):
    return Inputs(open_character(data))


@pytest.mark.parametrize(("lang", "label"), [("es", "Fuerza"), ("en", "Strength")])
def test_a_box_has_the_label_of_its_own_sheet(lang, label):
    assert inputs_of(typed_in({}, lang=lang)).boxes["pc_strength"].label == label


def test_a_box_holds_what_was_typed_even_if_the_sheet_cannot_read_it():
    box = inputs_of(typed_in({"pc_strength": "mucha"})).boxes["pc_strength"]
    assert box.value == "mucha"
    assert box.formula is None


def test_a_box_with_a_formula_has_its_result_too():
    box = inputs_of(with_formula(typed_in({}), "pc_gold", "100+20")).boxes["pc_gold"]
    assert box.formula == "=100+20"
    assert box.value == 120


def test_neither_a_result_nor_a_rule_nor_a_column_is_a_box():
    assert inputs_of(typed_in({})).boxes.keys().isdisjoint({"out_load", "rule_coin_cn", "inv_item"})


@pytest.mark.parametrize("sheet", [typed_in, first_release])
def test_a_list_has_the_rows_in_use_in_their_order(sheet):
    data = sheet({"inv_item": ["daga", None, " ", "antorcha", None], "inv_quantity": [None, None, None, 6, 2]})
    rows = inputs_of(data).lists["inventory"].rows
    assert [row.item for row in rows] == ["daga", "antorcha", None]
    assert [row.boxes["inv_quantity"].value for row in rows] == [None, 6, 2]


def test_a_row_knows_where_it_stands():
    data = typed_in({"inv_item": [None, None, "daga"]})
    character = open_character(data)
    [row] = Inputs(character).lists["inventory"].rows
    assert character.book.label(row.boxes["inv_item"].cell) == cell_of(data, "inv_item", 2)


def test_a_sheet_has_the_lists_of_its_own_format():
    assert inputs_of(first_release({})).lists.keys() == {"inventory"}
    assert inputs_of(typed_in({})).lists.keys() == {"attacks", "inventory", "spells"}


def test_a_workbook_with_no_format_has_a_box_for_each_cell_that_is_named_as_one():
    data = workbook({"A1": 7}, {"pc_luck": "S!$A$1", "pc_weight": "S!$B$1:$B$9", "other": "S!$C$1"})
    assert {name: box.value for name, box in inputs_of(data).boxes.items()} == {"pc_luck": 7}


def test_no_row_is_typed_into_a_range_that_only_has_the_name_of_one_of_our_columns():
    typist = Typist(open_character(workbook({}, {"inv_item": "S!$A$1:$A$9"})))
    with pytest.raises(Refused):
        typist.append({"inv_item": "daga"})


@pytest.mark.parametrize(("typed", "is_blank", "score"), [(None, True, 10), ("mucha", False, 10), ("15", False, 15)])
def test_a_blank_or_unreadable_ability_counts_as_10(typed, is_blank, score):
    character = open_character(typed_in({"pc_strength": typed}))
    assert is_left_blank(character, "pc_strength") is is_blank
    assert counted_as(character, "pc_strength") == score


@pytest.mark.parametrize("game", GAMES)
def test_format_1_declares_exact_names_and_two_containers_that_leave_their_contents_behind(game):
    format = format_of(1, Design(game, "es", "portable"))
    assert not format.knows_everyday_names
    assert format.containers == [Place.BACKPACK, Place.SACK]
    assert not format.moves_contents_with_containers


@pytest.mark.parametrize("game", GAMES)
def test_format_2_declares_everyday_names_and_five_containers_that_take_their_contents_along(game):
    format = format_of(2, Design(game, "es", "portable"))
    assert format.knows_everyday_names
    assert format.containers == list(CONTAINERS)
    assert format.moves_contents_with_containers
