"""Deals that the GM makes by pointing at a row of the inventory."""

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.jobs import campaign_of, plan_and_commit
from tests.support.mail import rows_of
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.trade.counter import Deal, DealKind, trade_for
from xlrules.jobs.trade.job import plan_trade

pytestmark = sampled(tests=1)


def after(kind, what, row="daga", **details):
    sheet = put("party/a.xlsx", sheet_of({**SUPERMAZAS, "inv_item": [row], "pc_gold": 100}))
    put("party/b.xlsx", sheet_of(PUTAMIERDUS))
    request = trade_for(campaign_of("party"), Deal(str(sheet), kind, what, "es", **details))
    plan_and_commit(plan_trade, request, "party")
    return sheet


@pytest.mark.parametrize(
    ("row", "count", "left"),
    [
        ("5 antorchas", "2", "3 antorchas"),
        ("5 antorchas", "1", "4 antorchas"),
        ("raciones de viaje (7 días)", "2", "raciones de viaje (5 días)"),
        ("carcaj con 20 flechas", "3", "carcaj con 17 flechas"),
        ("3 gemas de 50 mo", "1", "2 gemas de 50 mo"),
    ],
)
def test_so_many_are_used_whatever_count_the_row_has(row, count, left):
    assert rows_of(after(DealKind.USE, row, row, count=count))[0][0] == left


def test_a_sale_has_its_price_and_no_receiver():
    sheet = after(DealKind.SELL, "daga", count="1", price="7 mo", to="party/b.xlsx")
    assert Saved(sheet)["pc_gold"] == 107
    assert rows_of(sheet) == []


def test_a_gift_has_its_receiver_and_no_price():
    after(DealKind.GIVE, "5 antorchas", "5 antorchas", count="2", price="7 mo", to="party/b.xlsx")
    assert rows_of("party/b.xlsx")[-1][:2] == ("antorcha", 2)


@pytest.mark.parametrize(("what", "count"), [("daga", "3"), ("3 dagas", "1"), ("3 dagas", "")])
def test_three_daggers_cost_nine_gold_however_they_are_counted(what, count):
    assert Saved(after(DealKind.BUY, what, count=count))["pc_gold"] == 91


@pytest.mark.parametrize("count", ["0", "-1", "1,5", "dos", "9" * 30])
def test_a_count_is_a_whole_number(count):
    with pytest.raises(BadRequest) as refusal:
        after(DealKind.USE, "daga", count=count)
    assert "is no count" in refusal.value.reason.text("en")


def test_several_of_a_thing_that_no_catalogue_has_are_bought_with_the_weight_of_one():
    sheet = after(DealKind.BUY, "ídolo=40", count="3", price="30")
    assert rows_of(sheet)[-1][:2] == ("ídolo", 3)
    assert Saved(sheet)["out_weight"] == 10 + 3 * 40 + 70


@always
def test_a_plural_with_a_count_of_one_buys_one():
    assert Saved(after(DealKind.BUY, "dagas", count="1"))["pc_gold"] == 97
