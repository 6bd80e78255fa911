"""Whose a haul is: shares, valuables, gifts, and the debts that are left when others must carry it."""

import pytest

from tests.support.books import contents, first_release, typed_in
from tests.support.breadth import always, sampled
from tests.support.evening import coins, debts, loot, rows, saved, sheet, trade
from tests.support.jobs import plan, plan_and_commit
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.log import LogRequest, plan_log
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.rules.words import Coin

pytestmark = sampled(tests=0)


def three(**options):
    for name in "ABC":
        sheet(name, **options)


def gold():
    return [saved(name)["pc_gold"] or 0 for name in "ABC"]


@pytest.mark.parametrize("make", [typed_in, first_release])
@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_three_hauls_of_ten_among_three_end_at_ten_each(game, make):
    three(game=game, make=make)
    loot("10")
    assert sorted(debts().values()) == [-0.67, 0.33, 0.33]
    loot("10")
    loot("10")
    assert gold() == [10, 10, 10]
    assert debts() == {}


def test_one_who_gets_no_coin_is_owed_their_part_all_the_same():
    three()
    for _ in range(3):
        loot("1")
    assert gold() == [1, 1, 1]


@always
def test_undoing_a_haul_takes_its_debts_back():
    three()
    before = contents("p")
    loot("1")
    plan_and_commit(plan_undo, UndoRequest(), "p")
    assert debts() == {}
    assert contents("p") == before


def test_the_log_has_each_change_in_what_is_owed():
    three()
    loot("0", gifts=["gem of 300 gp=A"])
    [haul] = plan(plan_log, LogRequest(), "p").result
    assert {part.name: part.owed for part in haul.parts} == {"A": -200, "B": 100, "C": 100}


@always
@pytest.mark.parametrize(("box", "asked"), [(50, []), (None, ["c=50"]), (100, ["C = 50%"])])
def test_a_retainer_takes_half(box, asked):
    three()
    sheet("C", share=box)
    loot("100", shares=asked, experience=True)
    assert gold() == [40, 40, 20]
    assert [saved(name)["pc_experience"] for name in "ABC"] == [40, 40, 20]
    assert debts() == {}


@always
def test_an_absentee_takes_none():
    three()
    loot("100", "dagger", shares=["A=0"])
    assert gold() == [0, 50, 50]
    assert rows("A") == []


@pytest.mark.parametrize(("box", "asked"), [(100, []), (None, ["C=100"])])
def test_the_heirs_of_the_fallen_are_owed_a_whole_share_that_others_carry(box, asked):
    three()
    sheet("C", hp=0, share=box)
    loot("90", shares=asked)
    assert gold() == [45, 45, 0]
    assert debts() == {"A": -15, "B": -15, "C": 30}


@pytest.mark.parametrize("asked", ["A", "A=half", "A=0.5", "A=-1", "Zoe=50", "=50"])
def test_a_share_that_cannot_be_read_is_refused(asked):
    three()
    with pytest.raises(BadRequest):
        loot("100", shares=[asked])


def test_a_share_box_that_cannot_be_read_is_not_taken_for_a_whole_share():
    sheet("A", share="half")
    with pytest.raises(Rejected) as rejection:
        loot("100")
    assert rejection.value.findings[0].cell


@always
@pytest.mark.parametrize("make", [typed_in, first_release])
def test_a_gem_counts_for_shares_and_experience_and_the_coins_go_to_the_others(make):
    three(make=make)
    loot("400", "gema de 200 mo", "dagger", experience=True)
    assert sorted(gold()) == [0, 200, 200]
    assert [saved(name)["pc_experience"] for name in "ABC"] == [200] * 3
    assert debts() == {}


def test_gems_are_dealt_round():
    three()
    loot("0", "3 gems of 50 gp")
    assert [rows(name) for name in "ABC"] == [["gem of 50 gp"]] * 3


def test_a_value_that_may_be_of_each_or_of_all_is_refused():
    three()
    with pytest.raises(BadRequest):
        loot("0", "3 gems 50 gp=1")


def test_the_next_haul_settles_a_debt():
    three()
    loot("0", "gem of 90 gp", gifts=["gem=B"])
    assert debts() == {"A": 30, "B": -60, "C": 30}
    loot("300")
    assert gold() == [130, 40, 130]
    assert debts() == {}


def test_nobody_lends_to_cover_for_a_debtor_who_is_away():
    three()
    loot("0", gifts=["gem of 20 gp=C"], without=["B"])
    loot("100", without=["C"])
    assert gold() == [50, 50, 0]
    assert debts() == {"A": 10, "C": -10}


def test_a_gift_of_coins_settles_a_debt_and_the_rest_is_a_present():
    three(gold=100)
    loot("0", gifts=["gem of 90 gp=B"])
    trade("B", give="50 gp", to="A")
    assert debts() == {"B": -30, "C": 30}
    trade("A", give="5 gp", to="C")
    assert debts() == {"B": -30, "C": 30}


def test_a_gem_takes_its_holders_debt_along():
    three()
    loot("0", gifts=["gem of 300 gp=A"])
    trade("A", give="gem", to="B")
    assert debts() == {"B": -100, "C": 100}


def test_a_full_share_is_told_though_it_is_no_round_figure():
    three()
    assert loot("100").fair_share == 33.33


def test_debts_that_were_settled_at_the_table_can_be_struck_out():
    three()
    loot("0", "gem of 90 gp")
    trade("", forgive=True)
    assert debts() == {}


def test_one_with_little_room_takes_their_part_in_the_dear_coins():
    sheet("A", ("anvil", None, 300))
    sheet("B", mount="mule")
    loot("100 gp, 1000 sp")
    assert coins("A") == {"gold": 100}
    assert debts() == {}


def test_a_mule_carries_only_what_the_others_cannot():
    sheet("A")
    sheet("B", mount="mule")
    loot("1000")
    assert coins("A") == {"gold": 400}
    assert coins("B", ending="_stored") == {"gold": 600}
    assert debts() == {"A": 100, "B": -100}


def test_an_item_goes_to_whom_the_gm_says_though_it_slows_them():
    three()
    sheet("C", ("anvil", None, 390))
    sharing = loot("0", "3 torches", "sword", gifts=["2 antorchas=C"])
    assert ("torch", 2) in rows("C")
    assert sharing.shares[2].load.pace == 90
    assert sum(len(share.load.items) for share in sharing.shares) == 4


@pytest.mark.parametrize(
    "gifts", [["4 torches=A"], ["torch=A", "torch=B"], ["statue=9000=A"], ["torch"], ["torch=Zoe"]]
)
def test_a_gift_that_cannot_be_made_is_refused(gifts):
    three()
    with pytest.raises(BadRequest):
        loot("0", "3 torches", gifts=gifts)


def test_everyone_may_keep_their_speed_and_leave_the_rest():
    three()
    sharing = loot("1000 gp, 1000 cp", "plate mail", keep_speed=True)
    assert [saved(name)["out_running"] for name in "ABC"] == [120] * 3
    assert sharing.coins_left == {Coin.COPPER: 800}
    assert [item.name for item in sharing.items_left] == ["plate mail"]
    assert sharing.worth == 1002


def test_in_sombra_a_light_load_keeps_the_speed():
    sheet("A", game="sombra")
    loot("100", keep_speed=True)
    assert saved("A")["pc_gold"] == 100


@pytest.mark.parametrize(
    ("held", "found", "after"),
    [
        ([], "3 torches", [("torch", 6)]),
        (["3 antorchas"], "3 torches", ["9 antorchas"]),
        (["1 torch"], "torch", [("torch", 3)]),
        (["backpack", ("torches", 2, None, "backpack")], "torch", ["backpack", ("torches", 4, None, "backpack")]),
        (["iron rations (3 days)"], "iron rations", ["iron rations (17 days)"]),
        (["iron rations"], "iron rations", ["iron rations (21 days)"]),
        ([], "iron rations", ["iron rations (14 days)"]),
        ([], "2 iron rations", ["iron rations (28 days)"]),
        ([], "idol=30", [("idol", 2, 30)]),
        ([("torch", 2, None, "left behind")], "torch", [("torch", 2, None, "left behind"), ("torch", 2)]),
        ([("torch", 2, 5)], "torch", [("torch", 2, 5), ("torch", 2)]),
        (["gem of 10 gp"], "gem of 50 gp", ["gem of 10 gp", ("gem of 50 gp", 2)]),
        (["garnet"], "agate", ["garnet", ("agate", 2)]),
        (["dagger +1"], "dagger", ["dagger +1", ("dagger", 2)]),
    ],
)
def test_items_found_twice_join_the_row_of_just_such_things(held, found, after):
    sheet("A", *held)
    loot("0", found)
    loot("0", found)
    assert rows("A") == after


def test_nothing_joins_a_row_in_a_container_that_it_would_overfill():
    sheet("A", "belt pouch", ("torch", 2, None, "belt pouch"))
    loot("0", "torch")
    assert rows("A")[-1] == "torch"


@always
@pytest.mark.parametrize(
    ("held", "given"), [("+1 sword", "sword"), ("espada +1", "sword"), ("sword", "sword +1"), ("silver arrow", "arrow")]
)
def test_a_gift_invents_no_thing_beside_one_that_may_be_meant(held, given):
    three()
    with pytest.raises(BadRequest, match="the haul has no"):
        loot("0", held, gifts=[f"{given}=A"])
