"""A home-made sheet that lacks a cell or a weight says so, and holds nobody else up."""

from pathlib import Path

import pytest

from tests.support.books import Saved, put
from tests.support.breadth import wide_only
from tests.support.evening import sheet
from tests.support.homemade import ficha
from tests.support.jobs import attached, campaign_of, plan, plan_and_commit, problems_of, words_of
from xlrules.character.opening import open_character
from xlrules.jobs.attach.joining import JoinRequest, plan_joining
from xlrules.jobs.dossier.boxes import boxes_in
from xlrules.jobs.loot.draft import draft_loot
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest
from xlrules.rules.words import Coin

pytestmark = wide_only

GEAR = {"D1": "Equipo", "E1": "Cantidad", "F1": "Peso", "D2": "Espada", "E2": 1, "D3": "Capa", "E3": 1, "F3": 15}


def gundar(more=GEAR, cells=()):
    """He has 100 gold, and a cell for no other metal."""
    data = ficha("Gundar", 10, more={"B8": "=SUM(F2:F9)", "B9": 100} | more)
    return put("p/Gundar.xlsx", attached(data, ("gold", "B9"), *cells))


def notes():
    return [words_of(each) for report in read_party(campaign_of("p")).reports for each in report.findings]


def test_others_take_the_metal_that_he_has_no_cell_for_and_he_takes_more_gold():
    path, _ = gundar(), sheet("Ana")
    request = LootRequest("100 gp, 200 sp", apply=True)
    assert draft_loot(campaign_of("p"), request).obstacles == []
    shares = plan(plan_loot, request, "p").result.sharing.shares
    assert [share.on_foot for share in shares] == [{Coin.GOLD: 40, Coin.SILVER: 200}, {Coin.GOLD: 60}]
    assert not plan_and_commit(plan_loot, request, "p").has_problems
    assert Saved(path)["B9"] == 160


def test_silver_that_only_he_has_room_for_stays_behind():
    gundar(), sheet("Ana")
    sharing = plan(plan_loot, LootRequest("3000 sp"), "p").result.sharing
    ana, his = sharing.shares
    assert his.on_foot == {}
    assert ana.load.pace > 0
    assert 0 < sharing.coins_left[Coin.SILVER] == 3000 - ana.on_foot[Coin.SILVER]


@pytest.mark.parametrize(("coins", "experience", "lacking"), [("10 sp", False, "silver"), ("10", True, "experience")])
def test_a_draft_tells_what_the_plan_would_refuse(coins, experience, lacking):
    gundar()
    request = LootRequest(coins, apply=True, experience=experience)
    [obstacle] = draft_loot(campaign_of("p"), request).obstacles
    assert lacking in words_of(obstacle)
    assert [words_of(each) for each in problems_of(plan(plan_loot, request, "p"))] == [words_of(obstacle)]


def test_change_that_cannot_be_written_is_told_and_a_round_price_needs_none():
    path = gundar()
    [problem] = problems_of(plan(plan_trade, TradeRequest(buy=["2 torches"]), path))
    assert "it would get 6 silver" in words_of(problem)
    assert "round the price" in words_of(problem)
    plan_and_commit(plan_trade, TradeRequest(buy=["2 torches"], price="1"), path)
    assert Saved(path)["B9"] == 99


def test_a_listed_thing_with_no_weight_is_told():
    gundar()
    assert [note for note in notes() if "count as nothing: Espada." in note]
    gundar(GEAR | {"F2": 60})
    assert notes() == []


def test_a_sword_that_is_bought_weighs_though_the_listed_one_does_not():
    path = gundar()
    plan_and_commit(plan_trade, TradeRequest(buy=["espada"]), path)
    assert Saved(path)["B8"] == 15 + 60


def test_a_weight_with_no_cell_is_told_before_it_joins_and_after():
    Path("p").mkdir(exist_ok=True)
    request = JoinRequest([put("sent/A.xlsx", ficha())], "cyclopedia", {"pc_name": "B1", "pc_strength": "B6"})
    [newcomer] = plan(plan_joining, request, "p").result.sheets.values()
    assert ["carrying nothing" in gap.text("en") for gap in newcomer.gaps] == [True]
    plan_and_commit(plan_joining, request, "p")
    assert ["carrying nothing" in note for note in notes()] == [True]


def test_its_boxes_have_labels_and_not_keys():
    path = gundar({"B10": 12}, [("wisdom", "B10")])
    assert boxes_in(open_character(path.read_bytes()), "es").by_name["pc_wisdom"].label == "Sabiduría"
