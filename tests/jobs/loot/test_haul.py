"""A haul as the GM types it."""

import pytest

from tests.support.books import GORP, SUPERMAZAS, put, typed_in, workbook
from tests.support.jobs import plan
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.loot.haul import read_coins
from xlrules.jobs.loot.job import BadItem, LootRequest, plan_loot
from xlrules.locale.remedies import Attach, ChooseGame, MakeSheet, remedies_in
from xlrules.rules.words import Coin


def why_rejected(kind, request, path="."):
    with pytest.raises(kind) as rejected:
        plan(plan_loot, request, path)
    return rejected.value.reason


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("800", {"gold": 800}),
        ("2000 mo, 3000 mp", {"gold": 2000, "silver": 3000}),
        ("2,000 GP and 3,000 sp", {"gold": 2000, "silver": 3000}),
        ("2.000 monedas de oro y 30 de plata", {"gold": 2000, "silver": 30}),
        ("1 ppt;2 me;3mc;4 mc", {"platinum": 1, "electrum": 2, "copper": 7}),
        ("5 pp, 10 gp", {"platinum": 5, "gold": 10}),
        ("12 000 m.o.", {"gold": 12000}),
    ],
)
def test_coins_as_people_write_them(typed, coins):
    assert {coin.id: count for coin, count in read_coins(typed, "en").items()} == coins


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "nothing to share out"),
        ("oro", "give whole numbers"),
        ("2.5", "give whole numbers"),
        ("1.25", "give whole numbers"),
        ("2,5 mo", "give whole numbers"),
        ("100 mo, 200", "give whole numbers"),
        ("10 gemas", "is no coin"),
        ("5 pp, 10 po", "may be silver or platinum"),
        ("1000000000", "too many coins: give at most 999999999"),
        ("9" * 12, "too many coins"),
    ],
)
def test_what_is_no_sure_amount_is_refused(typed, said):
    assert said in str(why_rejected(BadRequest, LootRequest(typed, lang="en")))


@pytest.mark.parametrize("typed", ["100 pp", "1 pp, 5 mo"])
def test_pp_may_be_silver_in_spanish(typed):
    assert "may be silver or platinum" in str(why_rejected(BadRequest, LootRequest(typed, lang="es")))


def test_pp_beside_silver_is_platinum_in_spanish():
    assert read_coins("1 pp, 5 mp", "es") == {Coin.PLATINUM: 1, Coin.SILVER: 5}


def test_sombra_has_no_electrum():
    path = put("a.xlsx", typed_in(GORP, "sombra"))
    assert "has no coins of electrum" in str(why_rejected(BadRequest, LootRequest("5 ep"), path))


def test_a_misspelt_item_gets_the_nearest_name():
    path = put("a.xlsx", typed_in(SUPERMAZAS))
    assert '"coraza"' in str(why_rejected(BadItem, LootRequest("0", ["corza"]), path))


def test_a_haul_for_workbooks_that_are_no_characters():
    reason = why_rejected(Rejected, LootRequest("5"), put("a.xlsx", workbook({})))
    assert "none of these files is one" in str(reason)
    assert list(remedies_in(reason)) == [MakeSheet(), Attach()]


def test_a_haul_for_a_sheet_that_cannot_be_read():
    reason = why_rejected(Rejected, LootRequest("5"), put("a.xlsx", b""))
    assert "nobody to carry the haul" in str(reason)
    assert list(remedies_in(reason)) == [ChooseGame()]
