"""A campaign with a history of version 1, which every later release must carry on. Never regenerate its files.

Ana began with 30 gp, and Hugo, whose sheet is home-made, with 10. Of a haul of 100 he could carry only 10. Then her
first copy came back with 5 gp spent, she gave him 10, he got new rules, an award was undone, and he gained one point.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.books import Saved, put
from xlrules.character.create import fill

FROZEN = Path(__file__).parents[1] / "data" / "history-1"


@pytest.fixture(autouse=True)
def _campaign(in_empty_folder):
    shutil.copytree(FROZEN, Path.cwd(), dirs_exist_ok=True)


def test_every_run_is_told(xlrules):
    log = xlrules("log", "party", "--json").json
    assert log["remarks"] == []
    runs = [run for run in log["runs"] if run["job"] != "attach"]  # which only the backups tell of
    assert [run["job"] for run in runs] == ["new", "loot", "collect", "give", "rules", "award", "set"]
    assert [run["job"] for run in runs if run["characters"][0]["undone"]] == ["award"]
    changes = {each["key"]: (each["old"], each["new"]) for each in runs[2]["characters"][0]["changes"]}
    assert changes == {"gold": (120, 115), "hp": (None, 5)}


def test_the_debts_and_the_campaigns_rules_are_remembered(xlrules):
    xlrules("set", "party/Ana.xlsx", "strength=18")
    party = xlrules("party", "party", "--json").json["cyclopedia"]
    assert {who["name"]: who["owed"] for who in party} == {"Ana": -30, "Hugo": 30}
    assert party[0]["load"] == 175 - 3 * 50  # by the rules that only Hugo's sheet was given


def test_a_copy_that_left_after_the_haul_is_merged_with_no_question(xlrules):
    outcome = xlrules("collect", "party", "late", "--json")
    assert outcome.json["questions"] == []
    merged = Saved("party/Hugo.xlsx")
    assert merged["pc_strength"] == 11
    assert merged["pc_gold"] == 30
    assert merged["pc_experience"] == 151
    assert merged["rule_cn_per_bonus"] == 50


def test_every_run_is_undone_from_the_last(xlrules):
    def undone():
        outcome = xlrules("undo", "party", "--json")
        assert outcome.status == 0
        return outcome.json["run"]["command"].split()[0]

    assert [undone() for _ in range(5)] == ["set", "recalc", "trade", "collect", "loot"]
    assert Saved("party/Ana.xlsx")["pc_gold"] == 30
    assert Path("party/Hugo.xlsx").read_bytes() == min(FROZEN.glob("party/xlrules-backups/*/Hugo.xlsx")).read_bytes()
    assert [undone() for _ in range(2)] == ["attach", "new"]
    assert list(Path("party").glob("*.xlsx")) == []


def test_the_oldest_backups_can_be_moved_away(xlrules):
    for folder in sorted(Path("party/xlrules-backups").glob("20*"))[:-1]:
        shutil.rmtree(folder)
    assert {who["name"]: who["owed"] for who in xlrules("party", "party", "--json").json["cyclopedia"]}["Hugo"] == 30
    copy = put("Ana.xlsx", fill(Path("party/Ana.xlsx").read_bytes(), {"pc_hp": 3}))
    assert xlrules("set", "party/Ana.xlsx", "gold=1").status == 0
    assert xlrules("collect", "party", copy).status == 0
    assert Saved("party/Ana.xlsx")["pc_hp"] == 3
    assert Saved("party/Ana.xlsx")["pc_gold"] == 1
