"""A second armour or shield is packed away, and is put on when the first has gone."""

import pytest

from tests.support.evening import rows, saved, sheet, trade
from xlrules.rules.words import Place


def notes(trading):
    return [note.text("en") for report in trading.reports for note in report.notes]


def test_a_spare_is_said_to_be_packed_and_is_put_on_once_the_worn_one_is_sold():
    sheet("Ana", "leather", "backpack", gold=200)
    assert notes(trade("Ana", buy="chain mail")) == [
        '"chain mail" is packed as a spare (backpack), and so does not count as worn: to wear it, clear its place'
    ]
    assert saved("Ana")["out_armour_class"] == 7
    assert notes(trade("Ana", sell="leather")) == ['puts on the spare "chain mail", in place of the one that has gone']
    assert saved("Ana")["out_armour_class"] == 5


@pytest.mark.parametrize(
    ("spares", "armour_class"),
    [
        ([("chain mail", 2, None, "backpack"), ("leather", None, None, "backpack")], 5),
        ([("shield", None, None, "backpack")], 9),
        ([("chain mail", None, None, Place.LEFT.text("en"))], 9),
    ],
)
def test_only_the_best_spare_of_the_same_kind_that_is_at_hand_is_put_on(spares, armour_class):
    sheet("Ana", "plate mail", "backpack", *spares)
    trade("Ana", sell="plate mail")
    assert saved("Ana")["out_armour_class"] == armour_class


def test_a_name_that_lacks_the_catalogues_last_s_is_no_plural():
    sheet("Ana", gold=200)
    trade("Ana", buy="cota de malla")
    assert len(rows("Ana")) == 1
    assert saved("Ana")["out_armour_class"] == 5


def test_a_gift_of_armour_says_where_it_goes():
    sheet("Ana", "leather")
    sheet("Bea", "backpack")
    [note] = notes(trade("Ana", give="leather", to="Bea"))
    assert "packed as a spare (backpack)" in note


def test_in_sombra_the_spare_moves_into_the_box():
    sheet("Ana", "backpack", ("chain shirt", None, None, "backpack"), game="sombra", armour="leather")
    trade("Ana", sell="leather", price="1")
    assert saved("Ana")["pc_armour"] == "chain shirt"
    assert rows("Ana") == ["backpack"]
