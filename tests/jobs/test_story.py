"""The story as a page shows it."""

import time
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

import pytest

from tests.support.books import put, sheet_of
from tests.support.breadth import sampled
from tests.support.jobs import campaign_of, plan, plan_and_commit
from tests.support.mail import PARTY, collect, gm_sets, gm_undoes, played
from tests.support.writes import killed_at_each_write
from xlrules.jobs.house_rules.edits import RuleEdits
from xlrules.jobs.house_rules.job import HouseRulesRequest, plan_house_rules
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.reverting import reverting_of
from xlrules.jobs.story import StoryRequest, day_of, plan_story
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.store.backups import Run

pytestmark = sampled(tests=3)

ANA = PARTY / "Ana.xlsx"


@pytest.fixture(autouse=True)
def _party():
    for name in ("Ana", "Gorp"):
        put(PARTY / f"{name}.xlsx", sheet_of({"pc_name": name, "pc_gold": 10}))


def story(folder=PARTY, **request):
    return plan(plan_story, StoryRequest(**request), folder).result


def gold_by_day(told):
    return [[episode.parts[0].changes[0].new for episode in day.episodes] for day in told.days]


def noon_of(day):
    return int(datetime(2027, 1, day, 12).timestamp()) * 10**9


def test_a_campaign_with_no_history_has_one_empty_page():
    told = story()
    assert (told.days, told.pages, told.undoable) == ([], 1, None)


def test_the_newest_comes_first_under_its_day(monkeypatch):
    ticks = count()
    for gold, day in ((1, 2), (2, 2), (3, 9)):
        monkeypatch.setattr(time, "time_ns", lambda day=day: noon_of(day) + next(ticks))
        gm_sets(f"gold={gold}")
    assert gold_by_day(story()) == [[3], [2, 1]]
    assert [str(day.title) for day in story().days] == ["Saturday 9 January 2027", "Saturday 2 January 2027"]


def test_a_day_is_named_in_spanish():
    assert day_of(Run(noon_of(3), "set")).text("es") == "domingo, 3 de enero de 2027"


def test_a_long_story_is_paged(monkeypatch):
    monkeypatch.setattr("xlrules.jobs.story.RUNS_TO_A_PAGE", 2)
    for gold in (1, 2, 3):
        gm_sets(f"gold={gold}", path=ANA)
    pages = [[gold for day in gold_by_day(story(page=page)) for gold in day] for page in (0, 1, 2, 9)]
    assert pages == [[3, 2], [3, 2], [1], [1]]


def test_one_characters_story_still_names_everyone():
    gm_sets("gold=1")
    gm_sets("gold=2", path=ANA)
    told = story(name="gorp")
    assert [part.name for day in told.days for episode in day.episodes for part in episode.parts] == ["Gorp"]
    assert told.names == ["Ana", "Gorp"]


def test_the_run_to_undo_next_is_the_last_that_stands():
    gm_sets("gold=1")
    gm_sets("gold=2")
    gm_undoes()
    told = story()
    undone, standing = (episode for day in told.days for episode in day.episodes)
    assert undone.is_undone
    assert told.undoable == standing.run.started


def reverting():
    told = reverting_of(campaign_of(PARTY), plan(plan_undo, UndoRequest(), PARTY).result, "en")
    return {each.name: [str(line).rpartition(": ")[2] for line in each.lines] for each in told.sheets}


def test_an_undoing_is_told_with_the_figures_that_come_back():
    gm_sets("gold=1")
    gm_sets("gold=25", path=ANA)
    assert reverting() == {"Ana": ["25 -> 1"]}


def test_but_not_those_of_a_sheet_that_cannot_go_back():
    gm_sets("gold=1")
    put(ANA, played(ANA.read_bytes(), silver=5))
    assert reverting() == {"Gorp": ["1 -> 10"]}


def test_files_of_one_name_in_two_folders_are_told_apart():
    put(PARTY / "hirelings" / "Ana.xlsx", sheet_of({"pc_name": "Eva", "pc_gold": 70}))
    gm_sets("gold+=1")
    assert reverting() == {"Ana": ["11 -> 10"], "Gorp": ["11 -> 10"], "Eva": ["71 -> 70"]}


def test_a_killed_run_is_told_apart():
    *_, last = killed_at_each_write(Path.cwd() / PARTY, lambda: gm_sets("gold=1"))
    assert story(last).killed.job == "set"
    assert story().killed is None


def send_rules():
    request = HouseRulesRequest("en", edits=RuleEdits({"cn_per_bonus": "50"}), apply=True)
    plan_and_commit(plan_house_rules, request, PARTY)


def test_new_rules_name_the_rule_and_every_sheet_even_one_with_no_identity():
    gm_sets("gold+=1", path=ANA)
    send_rules()
    episode = story().days[0].episodes[0]
    assert episode.about.endswith("100 -> 50")
    assert [part.name for part in episode.parts] == ["Ana", "Gorp"]


def test_a_file_that_later_gets_an_identity_is_one_character():
    put(PARTY / "casera.xlsx", sheet_of({"pc_name": "Gundar"}))
    send_rules()
    gm_sets("gold=1")
    assert story().names == ["Ana", "Gorp", "Gundar"]
    assert [len(episode.parts) for day in story(name="Gundar").days for episode in day.episodes] == [1, 1]


def test_a_gift_is_called_one():
    plan_and_commit(plan_trade, TradeRequest(give=["5 gp"], name="Ana", to="Gorp", lang="en"), PARTY)
    assert story().days[0].episodes[0].title.text("en") == "A gift: 5 gp"


def test_a_haul_is_titled_with_what_it_held_and_not_as_it_was_typed():
    request = LootRequest("240 mo", ["espada +1"], gifts=["espada +1=Ana", "2 ídolos=80=Gorp"], shares=["gorp=50"])
    plan_and_commit(plan_loot, replace(request, apply=True), PARTY)
    assert story().days[0].episodes[0].about == "240 mo, espada +1, ídolos x 2, Gorp 50%"


def test_a_newcomer_is_told_in_short_and_kept_whole():
    collect(
        sheet_of({"pc_name": "Eva", "pc_class": "mago", "pc_strength": 9, "inv_item": ["daga"]}), prefer=["Eva=new"]
    )
    [part] = story(name="Eva", lang="en").days[0].episodes[0].parts
    assert [line.text("en") for line in part.lines] == ['Class: "mago"']
    assert {"class", "strength", "daga"} <= {each.key for each in part.changes}
