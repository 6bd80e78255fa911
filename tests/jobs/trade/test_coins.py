"""Paying, buying and selling. Prices are the Cyclopedia's: a torch is 2 sp, and a dagger 3 gp."""

import pytest

from tests.support.books import first_release, typed_in, with_formula
from tests.support.breadth import always, sampled
from tests.support.evening import coins, loot, refusal_of, rows, saved, sheet, trade
from tests.support.jobs import words_of
from tests.support.updating import Opened
from xlrules.jobs.common.errors import BadRequest
from xlrules.locale.remedies import GivePrice

pytestmark = sampled(tests=1)


@pytest.mark.parametrize(
    ("purse", "price", "left"),
    [
        ({"gold": 12}, "20 cp", {"gold": 11, "silver": 8}),
        ({"gold": 12, "copper": 5}, "20 cp", {"gold": 11, "silver": 8, "copper": 5}),
        ({"gold": 12, "copper": 25}, "20 cp", {"gold": 12, "copper": 5}),
        ({"platinum": 1, "gold": 7}, "6 gp", {"platinum": 1, "gold": 1}),
        ({"platinum": 1}, "3 cp", {"gold": 4, "silver": 9, "copper": 7}),
        ({"electrum": 1, "silver": 4, "copper": 10}, "1 gp", {}),
        ({"gold": 1, "electrum": 1}, "3 sp", {"gold": 1, "silver": 2}),
    ],
)
def test_paying_breaks_the_smallest_coin_that_will_do_and_takes_change(purse, price, left):
    sheet("Bea", **purse)
    trade("Bea", pay=price)
    assert coins("Bea") == left


def test_sombras_platinum_is_ten_gold():
    sheet("Bea", game="sombra", platinum=1)
    trade("Bea", pay="15 sp")
    assert coins("Bea", ("platinum", "gold", "silver")) == {"gold": 8, "silver": 5}


def test_a_sum_that_a_player_typed_stays_a_sum():
    path = sheet("Bea")
    path.write_bytes(with_formula(path.read_bytes(), "pc_gold", "10+2"))
    trade("Bea", pay="5")
    assert Opened(path).cell("pc_gold").value == "=10+2-5"


def test_what_someone_has_not_is_refused_by_its_cell():
    sheet("Bea", gold=12, gold_stored=100)
    problem = refusal_of("Bea", pay="13 gp")
    assert "worth only 12 gp; its stored ones are not at hand" in words_of(problem)
    assert problem.cell


@pytest.mark.parametrize("at_home", [None, 50])
def test_the_coins_on_a_mule_can_be_spent(at_home):
    sheet("Bea", mount="mule", gold_stored=at_home)
    loot("100")
    trade("Bea", pay="30")
    assert saved("Bea")["out_mount_load"] == 70


@always
@pytest.mark.parametrize("make", [typed_in, first_release])
def test_buying_pays_the_list_price_and_tells_the_speed(make):
    sheet("Ana", ("anvil", None, 350), make=make, gold=5)
    [dealings] = trade("Ana", buy="6 torches").dealings
    assert coins("Ana") == {"gold": 3, "silver": 8}
    assert rows("Ana")[1] == ("torch", 6)
    assert (dealings.pace_before, dealings.pace_after) == (120, 90)


def test_a_given_price_is_that_of_the_whole_purchase():
    sheet("Ana", gold=5)
    trade("Ana", buy="2 idols=30", price="4")
    assert coins("Ana") == {"gold": 1}
    assert saved("Ana")["out_weight"] == 61


def test_a_price_that_a_player_set_does_not_count():
    for name in ("Bea", "Cid"):
        sheet(name)
    path = sheet("Ana", gold=100)
    path.write_bytes(typed_in({"pc_name": "Ana", "pc_gold": 100, "col_prices_gold": [1]}, lang="en"))
    trade("Ana", buy="shield")
    assert coins("Ana") == {"gold": 90}


def test_armour_that_is_bought_is_worn_unless_some_is():
    sheet("Ana", "backpack", gold=200)
    trade("Ana", buy="chain mail")
    trade("Ana", buy="leather")
    assert saved("Ana")["out_armour_class"] == 5
    assert rows("Ana") == ["backpack", "chain mail", ("leather", None, None, "backpack")]


@always
@pytest.mark.parametrize(
    ("item", "price", "paid"),
    [("dagger", "", {"gold": 1, "silver": 5}), ("gem", "", {"gold": 500}), ("gema", "450", {"gold": 450})],
)
def test_gear_sells_for_half_and_a_valuable_for_its_value(item, price, paid):
    sheet("Ana", "dagger", "gem of 500 gp")
    trade("Ana", sell=item, price=price)
    assert coins("Ana") == paid
    assert len(rows("Ana")) == 1


def test_a_sale_pays_for_a_purchase_in_the_same_step():
    sheet("Ana", "gem of 10 gp")
    trade("Ana", buy="shield", sell="gem")
    assert (coins("Ana"), rows("Ana")) == ({}, ["shield"])


def test_a_magic_item_has_no_list_price():
    sheet("Ana", "sword +1")
    assert refusal_of("Ana", sell="sword +1").remedies == [GivePrice()]


def test_coins_are_given_as_asked_and_the_giver_takes_change():
    sheet("Ana", gold=1)
    sheet("Bea")
    trade("Ana", give="3 sp", to="bea")
    assert (coins("Ana"), coins("Bea")) == ({"silver": 7}, {"silver": 3})


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"use": " "},
        {"pay": "2.5 gp"},
        {"give": "1 gp"},
        {"to": "Bea", "pay": "1"},
        {"give": "1 gp", "to": "Ana"},
        {"give": "1 gp", "to": "Zoe"},
        {"give": "1 gp", "to": "Gorp"},
        {"buy": ["torch", "dagger"], "price": "1"},
        {"buy": "0 torches"},
        {"buy": "arrows"},
        {"buy": "thingummy"},
    ],
)
def test_a_request_that_makes_no_sense_is_refused(asked):
    sheet("Ana", gold=10)
    sheet("Bea")
    sheet("Gorp", game="sombra")
    with pytest.raises(BadRequest):
        trade("Ana", **asked)
