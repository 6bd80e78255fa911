"""`demo` makes a small campaign with a past, and keeps whatever was done to it since."""

import shutil
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put, typed_in
from tests.support.jobs import campaign_of, planned_bytes
from tests.support.lint import lint
from xlrules.character.create import fill
from xlrules.jobs.demo.story import demo_chapters
from xlrules.jobs.demo.tour import plan_tour
from xlrules.store.commit import Invocation, commit

CAMP = Path("camp")
NAMES = ["Aldric", "Brunilda", "Flacucho", "Gorp", "Supermazas"]
A_REAL_SHEET = {"pc_name": "Ana", "pc_strength": 12, "pc_gold": 7}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The demo, made in a folder that had a sheet of someone's own."""
    folder = tmp_path_factory.mktemp("demo")
    put(folder / "Ana.xlsx", typed_in(A_REAL_SHEET))
    for chapter in demo_chapters(folder):
        assert not chapter.has_problems
        assert not commit(chapter, Invocation("demo", "en")).refused
    return folder


@pytest.fixture
def camp(played):
    shutil.copytree(played, CAMP, ignore=shutil.ignore_patterns("Ana.xlsx"))


def test_a_sheet_that_the_folder_had_takes_no_part(played):
    assert (played / "Ana.xlsx").read_bytes() == typed_in(A_REAL_SHEET)


def test_its_sheets_and_its_screen_are_sound(camp, xlrules):
    assert [lint((CAMP / f"{name}.xlsx").read_bytes()) for name in NAMES] == [[]] * 5
    assert lint(planned_bytes(plan_tour(campaign_of(CAMP)), CAMP / "party.xlsx")) == []
    outcome = xlrules("recalc", CAMP, "--check", "--json")
    assert outcome.status == 0
    assert [sheet["name"] for sheet in outcome.json["sheets"]] == NAMES


def test_it_has_a_past(camp, xlrules):
    assert [run["job"] for run in xlrules("log", CAMP, "--json").json["runs"]] == ["trade", "loot"]


def test_the_late_copy_asks_about_the_gold_and_merges_the_rest(camp, xlrules):
    gms = Saved((CAMP / "Supermazas.xlsx").read_bytes())
    [question] = xlrules("collect", CAMP, CAMP / "devueltas.zip", "--json").json["questions"]
    assert question["key"] == "gold"
    assert xlrules("collect", CAMP, CAMP / "devueltas.zip", "--prefer", "both").status == 0
    merged = Saved(CAMP / "Supermazas.xlsx")
    assert merged["pc_gold"] == gms["pc_gold"] - 5  # the round that he paid for
    assert merged["pc_hp"] == 14
    assert merged["inv_item"][6:8] == ["antorcha", "espada normal +1"]
    assert merged["inv_quantity"][6] == 4


def test_a_second_run_keeps_an_edit_and_shows_its_effect(camp):
    path = CAMP / "Flacucho.xlsx"
    put(path, fill(path.read_bytes(), {"pc_gold": 500}))
    before = contents(CAMP)
    assert list(demo_chapters(CAMP)) == []
    table, *_ = plan_tour(campaign_of(CAMP)).result.highlights
    assert {name: speed for name, _, speed, *_ in table.rows}["Flacucho"] == "60' (20')"
    assert contents(CAMP) == before


def test_a_pace_that_many_set_is_told_in_one_sentence(camp, xlrules):
    """Aldric carries 713 cn at Strength 16, which is a load of 513, and the first band ends at 400."""
    said = xlrules("party", CAMP).text
    assert "To go faster, all these must shed weight: Aldric 113 cn, Brunilda" in said
    assert "sets the pace, and must" not in said
