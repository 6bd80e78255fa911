"""What an older Sombra sheet leaves to its player: `recalc` reports it, and `update` counts it once."""

from pathlib import Path

import pytest

from tests.character.test_formats import DATA
from tests.support.books import GORP, Saved, cell_of, first_release, put, recalculated, with_formula
from tests.support.breadth import sampled
from tests.support.updating import updated
from xlrules.character.create import fill

pytestmark = sampled(tests=1)


def format_2(entries):
    """Gorp, in a chain shirt (-2), with Strength 18 (+4), no bonuses typed and no blow struck."""
    blank = dict.fromkeys(["weapon_bonus", "object_material"]) | {"attack_extra_damage": [None], "blow_damage": [None]}
    blank["blow_object_check"] = [None]
    return fill((DATA / "format-2" / "Gorp.xlsx").read_bytes(), blank | {"pc_strength": 18} | entries)


def format_1(entries):
    return first_release(GORP | entries, "sombra")


SKILLS = {
    "skill_name": ["Sigilo", "Trepar", "Atletismo", "Saber", "Montar", "Acrobacias"],
    "skill_score": [3] * 6,
    "skill_dexterity": [None, None, None, None, "no", "sí"],
}
BLOW = {"attack_weapon": ["espada larga"], "attack_extra_damage": [4], "weapon_name": "espada larga"}


@pytest.mark.parametrize("older", [format_1, format_2])
def test_recalc_reports_the_skills_that_miss_their_penalty(xlrules, older):
    problems = xlrules("recalc", put("a.xlsx", data := older(SKILLS)), "--json").sheet["problems"]
    assert [problem["cell"] for problem in problems] == [cell_of(data, "skill_dexterity", row) for row in (0, 1)]
    assert Saved("a.xlsx")["skill_total"][:6] == [3, 3, 1, 3, 3, 1]


@pytest.mark.parametrize("older", [format_1, format_2])
def test_update_penalises_them_and_says_so(xlrules, older):
    report = updated(
        xlrules, put("a.xlsx", data := recalculated(older(SKILLS | {"pc_strength": 10, "inv_item": [None]})))
    )
    assert Saved("a.xlsx")["skill_total"][:6] == [1, 1, 1, 3, 3, 1]
    assert Saved("a.xlsx")["skill_dexterity"][:6] == Saved(data)["skill_dexterity"][:6]
    assert [each["cell"].partition(" ")[2] for each in report["moved"]] == ["(Sigilo)", "(Trepar)"]


@pytest.mark.parametrize(
    ("weapon", "strength", "typed", "left", "damage"),
    [
        ("espada larga", 18, 4, None, "1d8+4"),
        ("espada +1", 18, 6, 2, "1d8+7"),
        ("espada larga", 18, 1, 1, "1d8+5"),
        ("daga", 8, -1, None, "1d4-1"),
        ("arco largo", 18, 2, 2, "1d8+2"),
        ("espada larga", 10, 2, 2, "1d8+2"),
    ],
)
def test_a_line_with_a_typed_bonus_keeps_its_damage(xlrules, weapon, strength, typed, left, damage):
    entries = {"pc_strength": strength, "attack_weapon": [weapon], "attack_extra_damage": [typed]}
    report = updated(xlrules, put("a.xlsx", format_2(entries)), twice=True)
    assert Saved("a.xlsx")["attack_damage"][0] == damage
    assert Saved("a.xlsx")["attack_extra_damage"][0] == left
    assert (f"goes from {typed} to {left or 0}" in str(report["notes"])) == (left != typed)


def test_a_line_without_one_gains_strength_and_the_report_says_so(xlrules):
    report = updated(xlrules, put("a.xlsx", format_2({"attack_weapon": ["daga"]})))
    assert ("1d4", "1d4+4") in [(each["old"], each["new"]) for each in report["moved"]]


def test_fatigue_does_not_change_what_is_taken_out(xlrules):
    report = updated(xlrules, put("a.xlsx", format_2(BLOW | {"pc_armour": "cota de escamas", "pc_nights": 1})))
    assert "leave this character fatigued" in str(report["notes"])
    assert Saved("a.xlsx")["attack_extra_damage"][0] is None
    assert Saved("a.xlsx")["attack_damage"][0] == "1d8+3"


def test_it_asks_about_a_bonus_that_is_a_formula(xlrules):
    data = with_formula(format_2(BLOW), "attack_extra_damage", "out_strength_mod")
    [problem] = xlrules("update", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, "attack_extra_damage")
    assert Path("a.xlsx").read_bytes() == data


def test_a_report_is_no_reason_to_refuse_an_entry(xlrules):
    xlrules("set", put("a.xlsx", format_2(BLOW)), "object_material=madera")
    assert Saved("a.xlsx")["object_material"] == "madera"


def test_a_blow_without_its_lines_bonus_is_reported_and_then_mended(xlrules):
    data = format_2(BLOW | {"object_material": "madera"})
    [problem] = xlrules("recalc", put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == cell_of(data, "weapon_bonus")
    assert "the +4 that" in problem["message"]
    updated(xlrules, "a.xlsx")
    assert Saved("a.xlsx")["out_critical"] == 12
