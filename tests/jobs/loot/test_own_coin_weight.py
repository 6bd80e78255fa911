"""A haul goes by what a coin weighs on each home-made sheet. With Strength 10, one keeps 120' up to 400 cn."""

import pytest

from tests.support.books import Saved, put
from tests.support.homemade import ficha
from tests.support.jobs import attached, plan, plan_and_commit, problems_of, words_of
from xlrules.character.create import fill
from xlrules.jobs.loot.job import LootRequest, plan_loot


def carrying_300(coins_weigh, coin_cn=1):
    more = {"B8": f"=SUM('Mi equipo'!B2:B30)+{coins_weigh}", "B9": 0, "B10": 0}
    sheet = attached(ficha(strength=10, gear=(300,), more=more), ("gold", "B9"), ("silver", "B10"))
    return put("party/a.xlsx", fill(sheet, {"rule_coin_cn": coin_cn}))


@pytest.mark.parametrize(
    ("coins_weigh", "coin_cn", "haul", "taken"),
    [("B9", 0.5, "900 gp", 100), ("B9/4", 1, "900 gp", 400), ("B9", 0.5, "900 sp", 200)],
    ids=["heavier than the rule", "lighter", "a metal that it ignores"],
)
def test_it_takes_just_the_coins_that_keep_its_speed(coins_weigh, coin_cn, haul, taken):
    path = carrying_300(coins_weigh, coin_cn)
    plan_and_commit(plan_loot, LootRequest(haul, apply=True, keep_speed=True), path)
    saved = Saved(path)
    assert (saved["B9"] + saved["B10"], saved["out_weight"], saved["out_running"]) == (taken, 400, 120)


def test_a_total_that_goes_in_steps_and_would_break_the_plan_is_refused():
    path = carrying_300("ROUNDUP(B9/250,0)*250")
    proposal = plan(plan_loot, LootRequest("60 gp", apply=True), path)
    [problem] = problems_of(proposal)
    assert (proposal.changes, problem.cell) == ((), "S!B8")
    assert "weighs its share as 250 cn, not 60" in words_of(problem)
