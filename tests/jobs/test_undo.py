"""`undo` gives back the very bytes, and loses nothing itself."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, contents, first_release, put, typed_in, workbook
from tests.support.breadth import always, sampled
from tests.support.writes import GM
from xlrules.character.create import fill
from xlrules.jobs.common.report import Status
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.locale.remedies import RestoreAnyway, Skip
from xlrules.store.campaign import Campaign
from xlrules.store.commit import commit

pytestmark = sampled(tests=1)


def undo(folder="p", **request):
    proposal = plan_undo(Campaign([folder]), UndoRequest(**request))
    assert commit(proposal, GM).refused == {}
    return proposal


def kept():
    return [path.read_bytes() for path in Path().glob("**/xlrules-backups/**/*.xls?")]


@pytest.fixture
def before(xlrules):
    put("p/a.xlsx", typed_in(SUPERMAZAS))
    put("p/sub/b.xlsx", first_release(PUTAMIERDUS))
    return contents("p")


def test_run_by_run_in_a_folder_that_has_moved(xlrules, before):
    put("master.xlsx", typed_in({"rule_cn_per_bonus": 50}))
    put("own.xlsx", workbook({"B1": "Aldric"}))
    states = [before]
    for command in (
        "set p gold+=5",
        "recalc p --rules master.xlsx",
        "update p/sub --edition xlwings",
        "new a -o p --force",
        "new Carla -o p",
        "attach own.xlsx --edition lambda -o p",
    ):
        assert xlrules(*command.split()).status == 0
        states.append(contents("p"))
    shutil.move("p", "moved")
    for state in reversed(states[:-1]):
        undo("moved")
        assert contents("moved") == state
    assert {data for state in states for data in state.values()} <= set(kept())
    assert undo("moved").result.run is None


def test_a_newcomer_goes_and_the_loot_before_her_stays(xlrules, before):
    xlrules("loot", "p", 100, "--apply")
    looted = contents("p")
    xlrules("new", "Carla", "-o", "p")
    assert f"Removed {Path('p/Carla.xlsx')}" in xlrules("undo", "p").text
    assert contents("p") == looted


def test_a_newcomer_whom_a_player_has_filled_in_stays(xlrules):
    xlrules("new", "Carla", "-o", "p")
    filled = put("p/Carla.xlsx", fill(Path("p/Carla.xlsx").read_bytes(), {"pc_gold": 5})).read_bytes()
    assert [report.status for report in undo().result.reports] == [Status.REFUSED]
    assert contents("p") == {"Carla.xlsx": filled}


def test_a_newcomer_who_was_deleted_by_hand_is_as_good_as_undone(xlrules):
    xlrules("new", "Carla", "-o", "p")
    Path("p/Carla.xlsx").unlink()
    assert [report.status for report in undo().result.reports] == [Status.UNCHANGED]
    assert undo().result.run is None


@pytest.fixture
def saved_since(xlrules, before):
    xlrules("set", "p", "gold+=5")
    return put("p/a.xlsx", fill(Path("p/a.xlsx").read_bytes(), {"pc_notes": "mine"})).read_bytes()


@always
def test_a_file_that_a_player_has_saved_since_is_refused_however_often_it_is_asked(before, saved_since):
    for _ in range(2):
        proposal = undo()
        assert proposal.result.run.command == "set p gold+=5"
        assert [finding.remedies for finding in proposal.findings] == [[RestoreAnyway(), Skip()]]
        assert contents("p") == before | {"a.xlsx": saved_since}


def test_the_gm_is_told_that_it_would_get_the_change_twice(xlrules, saved_since):
    outcome = xlrules("undo", "p")
    assert outcome.status == 1
    assert "would get it twice" in outcome.text


def test_skipping_it_lets_undo_go_further_back(saved_since):
    assert not undo(skip=True).has_problems
    assert contents("p")["a.xlsx"] == saved_since
    assert undo().result.run is None


@always
def test_force_keeps_what_it_replaces(before, saved_since):
    undo(force=True)
    assert contents("p") == before
    assert saved_since in kept()


@always
def test_a_damaged_backup_is_never_put_back(xlrules, before):
    xlrules("set", "p/a.xlsx", "gold+=5")
    after = contents("p")
    put(next(Path("p").glob("xlrules-backups/*/a.xlsx")), b"damaged")
    assert [finding.remedies for finding in undo().findings] == [[Skip()]]
    assert contents("p") == after


def test_it_never_hides_an_ods_that_was_saved_since(xlrules, before):
    xlrules("set", "p/a.xlsx", "gold+=5")
    os.utime("p/a.xlsx", (0, 0))
    put("p/a.ods", b"the player's")
    after = contents("p")
    assert [finding.remedies for finding in undo().findings] == [[RestoreAnyway(), Skip()]]
    assert contents("p") == after
