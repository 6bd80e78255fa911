"""History, and undoing from it or from anywhere else."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.jobs import campaign_of, plan_and_commit
from tests.support.mail import PARTY, gm_loots, gm_sets, gm_undoes, played, sheets
from tests.support.writes import killed_at_each_write
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.log import LogRequest, plan_log
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.store.slices import Slicer

pytestmark = sampled(tests=2)

ANA, GORP = PARTY / "Ana.xlsx", PARTY / "Gorp.xlsx"


@pytest.fixture(autouse=True)
def _party():
    for path in (ANA, GORP):
        put(path, sheet_of({"pc_name": path.stem, "pc_strength": 12, "pc_gold": 10, "pc_hp": 8, "pc_hp_max": 8}))


def gold(folder=PARTY):
    return [Saved(folder / path.name)["pc_gold"] for path in (ANA, GORP)]


def runs(gm):
    return gm.page.locator(".run h3").all_inner_texts()


def test_an_evening_is_read_and_its_last_change_undone(gm):
    gm.go("/history")
    assert "Nothing has happened yet" in gm.text
    gm_sets("hp=3", path=ANA)
    before = contents(PARTY)
    gm_loots("100 gp", experience=False)
    gm.go("/history")
    assert runs(gm) == ["Loot: 100 gp", "The GM's changes"]
    gm.click("Gorp")
    assert len(runs(gm)) == 1
    assert "10 → 60" in gm.text

    gm.click("Undo")
    assert "60 → 10" in gm.text
    assert "xlrules" not in gm.text
    assert gold() == [60, 60]
    gm.check_access()
    gm.apply()
    assert contents(PARTY) == before
    gm.click("Everyone")
    assert gm.page.locator(".run.undone h3").inner_text().startswith("Loot")
    gm.check_access()


@pytest.mark.parametrize(
    ("button", "gold_after", "silver_after"), [("Restore it all the same", 10, None), ("Leave it as it is", 60, 5)]
)
def test_a_sheet_that_was_saved_since_is_restored_or_left(gm, button, gold_after, silver_after):
    gm_loots("100 gp")
    put(ANA, played(ANA.read_bytes(), silver=5))
    gm.go("/history")
    gm.click("Undo the last change")
    assert "It has been saved since" in gm.text
    gm.click(button)
    gm.apply()
    assert gold() == [gold_after, 10]
    assert Saved(ANA)["pc_silver"] == silver_after


def test_undoing_the_merge_of_a_copy_that_was_saved_over_a_change_shows_what_it_writes(client):
    gm_sets("gold=15")
    sent = ANA.read_bytes()
    gm_sets("hp=6", path=ANA)
    put(ANA, played(sent, silver=7))
    plan_and_commit(plan_collect, CollectRequest(), PARTY)
    assert (Saved(ANA)["pc_hp"], Saved(ANA)["pc_silver"]) == (6, 7)
    html = client.post("/undo").text
    assert "6 → 8" in html and "silver" not in html
    client.post("/apply", data={"offer": re.search(r'"offer": "(\w+)"', html)[1]})
    assert (Saved(ANA)["pc_hp"], Saved(ANA)["pc_silver"]) == (8, 7)


def test_a_change_that_was_killed_is_taken_back_and_no_more(client, desk):
    gm_sets("gold=20")
    killed = killed_at_each_write(Path.cwd() / PARTY, lambda: gm_sets("gold=99"))
    desk.open(folder := next(each for each in killed if gold(each) == [99, 20]))
    assert all("stopped half way" in client.get(place).text for place in ("/history", "/party"))
    assert "/undo/stopped" in client.post("/undo").text
    assert gold(folder) == [99, 20]
    for _ in range(2):
        assert "is taken back" in client.post("/undo/stopped").json["notice"]
        assert gold(folder) == [20, 20]
    assert "stopped half way" not in client.get("/history").text


def test_a_sheet_that_was_saved_after_the_kill_is_named(client, desk):
    killed = killed_at_each_write(Path.cwd() / PARTY, lambda: gm_sets("gold=99"))
    desk.open(folder := next(each for each in killed if gold(each) == [99, 10]))
    put(folder / ANA.name, played((folder / ANA.name).read_bytes(), silver=5))
    assert "It was saved since" in client.post("/undo/stopped").text


def test_with_nothing_to_undo_nothing_is_offered(client):
    html = client.post("/undo").text
    assert "no change left to undo" in html
    assert "/apply" not in html


def test_undoing_a_new_sheet_says_that_it_goes(client):
    plan_and_commit(plan_new, NewRequest(["Eva"]), PARTY)
    html = client.post("/undo").text
    assert "The sheet leaves the campaign's folder." in unescape(html)
    client.post("/apply", data={"offer": re.search(r'"offer": "(\w+)"', html)[1]})
    assert sheets() == ["Ana.xlsx", "Gorp.xlsx"]


def test_a_page_links_to_the_next_of_the_same_character(client, monkeypatch):
    monkeypatch.setattr("xlrules.jobs.story.RUNS_TO_A_PAGE", 1)
    gm_sets("gold=1")
    gm_sets("gold=2")
    assert "#/history?name=Ana&page=2" in unescape(client.get("/history?name=Ana&page=nonsense").text)
    assert "10 → 1" in client.get("/history?name=Ana&page=2").text


def test_a_character_with_no_history_yet_has_an_empty_page(client):
    gm_sets("gold=1", path=ANA)
    assert "Nothing has happened yet" in client.get("/history?name=Gorp").text


@always
def test_names_and_entries_stay_text(client):
    gm_sets("name=<img src=x>", path=ANA)
    gm_sets("player=<img src=y>")
    for html in (client.get("/history").text, client.post("/undo").text):
        assert "<img" not in html
        assert "<img src=y>" in unescape(html)


def test_a_sheet_with_no_identity_stays_in_the_history_once_its_change_is_undone(client):
    gm_sets("hp=3", path=ANA)
    plan_and_commit(plan_update, UpdateRequest(lang="en"), PARTY)
    gm_undoes()
    last = plan_log(campaign_of(PARTY), LogRequest()).result[-1]
    assert [(part.name, part.is_undone) for part in last.parts] == [("Ana", True), ("Gorp", True)]


def test_the_preview_of_a_long_undoing_shows_its_progress(client, desk):
    gm_sets("hp=3")
    desk.slicer = Slicer(seconds=0)
    answers = [client.post("/undo") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [202, 200]
    assert answers[1].text.count("3 → 8") == 2


def test_a_sheet_that_has_a_name_is_not_said_to_be_nobodys(client):
    GORP.unlink()
    put(ANA, sheet_of({"pc_name": "Ana"}))
    assert "It has no Strength, and counts as 10</p>" in client.get("/party").text
    put(ANA, sheet_of({}))
    assert "sheet, move it away" in client.get("/party").text
