"""What a player typed loosely is read as it was meant, and what cannot be merged is explained."""

import pytest

from tests.jobs.collect.conftest import SHEET
from tests.support.books import Saved, typed_in
from tests.support.mail import collect, gm_sets, played
from xlrules.character.opening import open_character
from xlrules.repair.mending import repair


@pytest.mark.parametrize(("gms", "gold"), [("gold=350", 295), ("hp=5", 45)])
def test_coins_that_are_typed_with_their_metal_merge_as_a_number(saturday, gms, gold):
    gm_sets(gms)
    collect(played(saturday, gold="45 gp"), prefer=["Ana.gold=both"])
    assert Saved(SHEET)["pc_gold"] == gold


def test_repair_takes_off_only_the_boxs_own_metal():
    typed = {"pc_gold": "45 gp", "pc_silver_stored": "7 mp", "pc_copper": "3 gp"}
    mended, _ = repair(open_character(typed_in(typed)))
    assert [mended.named(name) for name in typed] == [45, 7, "3 gp"]


def test_a_preference_for_both_that_cannot_apply_is_told_why(saturday):
    gm_sets("gold=350", "hp=10", "hp_max=10", "strength=17")
    copy = played(saturday, gold="45 sp", hp=9, strength=15)
    reasons = {each.key: each.why_open.text("en") for each in collect(copy, prefer=["both"]).questions}
    assert reasons == {
        "gold": '"both" does not settle it: "45 sp" is not a number',
        "hp": '"both" does not settle it: the two changes add up to 11, which it cannot hold',
        "strength": '"both" does not settle it: it is no figure that both copies counted up or down',
    }
