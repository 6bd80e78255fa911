"""Magic armour that format 1 could not count is counted once. Plate is AC 3, no armour 9, and a shield gives 1."""

from pathlib import Path

import pytest

from tests.support.books import Saved, first_release, put, with_formula
from tests.support.breadth import sampled
from tests.support.updating import updated

pytestmark = sampled(tests=1)

RING = "anillo de protección +1"


def old_sheet(items, bonus, **more):
    entries = {"pc_strength": 18, "inv_item": items, "inv_weight": [100] * len(items), "pc_ac_bonus": bonus}
    return first_release(entries | more)


@pytest.mark.parametrize(
    ("items", "bonus", "armour_class", "left"),
    [
        (["coraza +1"], 1, 2, None),
        (["coraza +1"], 7, 2, None),
        (["coraza", "escudo +2"], 2, 0, None),
        (["coraza +1", "escudo +1"], 2, 0, None),
        (["coraza +1", "escudo +1"], 3, 0, None),
        (["coraza", "coraza +1"], 1, 2, None),
        (["coraza -1"], -1, 4, None),
        (["coraza +1", RING], 2, 1, 1),
        (["corazas"], 6, 3, None),
    ],
)
def test_what_the_box_held_for_the_armour_comes_out(xlrules, items, bonus, armour_class, left):
    report = updated(xlrules, put("a.xlsx", old_sheet(items, bonus)), twice=True)
    assert Saved("a.xlsx")["out_armour_class"] == armour_class
    assert Saved("a.xlsx")["pc_ac_bonus"] == left
    assert f"goes from {bonus} to {left or 0}" in str(report["notes"])


@pytest.mark.parametrize(
    ("items", "bonus", "more", "armour_class"),
    [
        (["coraza +1"], None, {}, 2),
        (["coraza", "espada +1"], 1, {}, 2),
        (["coraza", "escudo +1"], 1, {"inv_place": [None, "dejado"]}, 2),
        (["coraza", "cuero +1"], 1, {}, 2),
        (["coraza +2", RING], 1, {}, 0),
        (["coraza +2"], 1, {}, 0),
    ],
)
def test_a_box_that_holds_nothing_for_worn_armour_stays(xlrules, items, bonus, more, armour_class):
    report = updated(xlrules, put("a.xlsx", old_sheet(items, bonus, **more)))
    assert Saved("a.xlsx")["out_armour_class"] == armour_class
    assert Saved("a.xlsx")["pc_ac_bonus"] == bonus
    assert report["notes"] == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: old_sheet(["coraza +1"], 2),
        lambda: old_sheet(["coraza +1", RING], 1),
        lambda: old_sheet(["coraza +1", "escudo +1"], 1),
        lambda: old_sheet(["coraza +1"], -1),
        lambda: with_formula(old_sheet(["coraza +1"], None), "pc_ac_bonus", "2-1"),
    ],
)
def test_it_asks_where_the_box_can_be_read_in_two_ways(xlrules, make):
    report = xlrules("update", put("a.xlsx", data := make()), "--json").sheet
    [problem] = report["problems"]
    assert problem["cell"] == "Personaje!D23"
    assert "Inventario!A5" in problem["message"]
    assert "empty this box" in problem["message"]
    assert Path("a.xlsx").read_bytes() == data


def test_a_plus_moves_no_figure_in_sombra(xlrules):
    entries = {"weapon_name": "espada +1", "weapon_dice": 1, "weapon_sides": 8, "weapon_bonus": 1, "weapon_magic_rd": 2}
    updated(xlrules, put("a.xlsx", first_release(entries, "sombra")))
    assert Saved("a.xlsx")["weapon_bonus"] == 1
    assert Saved("a.xlsx")["weapon_magic_rd"] == 2
