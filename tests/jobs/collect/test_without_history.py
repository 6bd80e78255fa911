"""Sheets from before there was a history, and a history that is damaged, gone or too new."""

import json
import shutil
from pathlib import Path

import pytest

from tests.jobs.collect.conftest import ANA, SHEET
from tests.support.books import Saved, contents, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.jobs import plan, plan_and_commit, words_of
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, items_of, played
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.set import Assignment, SetRequest, plan_set

pytestmark = sampled(tests=2)

HISTORY, BACKUPS = PARTY / "xlrules-history.jsonl", PARTY / "xlrules-backups"
KIT = [("antorcha", 3), "escudo"]


def test_with_nothing_to_go_by_each_difference_is_a_question():
    put(SHEET, sheet_of({**ANA, "pc_gold": 350}))
    copy = played(sheet_of(ANA), ["antorcha", "escudo", "cuerda"], gold=100)
    assert asked(collect(copy)) == {"gold": {"gm": 350, "player": 100}, "cuerda": {"gm": 0, "player": 1}}
    collect(copy, prefer=["player", "Ana.gold=gm"])
    assert not collect(played(copy, hp=5)).questions
    assert (Saved(SHEET)["pc_gold"], Saved(SHEET)["pc_hp"], items_of(SHEET)["cuerda"]) == (350, 5, 1)


def test_plain_recalc_gives_no_identity():
    put(SHEET, played(sheet_of(ANA), gold=5))
    plan_and_commit(plan_recalc, RecalcRequest(), PARTY)
    assert [path.name for path in PARTY.iterdir()] == ["Ana.xlsx"]
    assert "xlrules_character" not in Saved(SHEET).names


@pytest.fixture
def released():
    """Gives the sheet as each of release 1.0's two runs found it, and as the last left it."""
    shutil.copytree(Path(__file__).parents[2] / "data" / "format-2-backups", PARTY)
    return [path.read_bytes() for path in (*sorted(BACKUPS.glob("*/Hugo.xlsx")), PARTY / "Hugo.xlsx")]


@pytest.mark.parametrize("is_marked_since", [False, True])
@pytest.mark.parametrize("age", [0, 1, 2])
def test_the_backups_of_release_1_tell_what_a_copy_missed(released, age, is_marked_since):
    if is_marked_since:
        gm_sets("constitution=3")
    last = Saved(released[-1])
    assert Saved(released[0])["pc_gold"] != last["pc_gold"]
    assert not collect(played(released[age], strength=7)).questions
    sheet = Saved(PARTY / "Hugo.xlsx")
    assert all(sheet[name] == last[name] for name in ("pc_gold", "pc_experience", "out_weight"))
    assert sheet["pc_strength"] == 7


def test_where_they_do_not_tell_it_asks(released):
    assert "gold" in asked(collect(played(released[0], gold=1)))


def lines_changed(change):
    return lambda: put(HISTORY, b"\n".join(change(HISTORY.read_bytes().splitlines())))


DAMAGE = {
    "gone": HISTORY.unlink,
    "empty": lambda: put(HISTORY, b""),
    "noise": lambda: put(HISTORY, bytes(range(256)) * 9),
    "cut short": lambda: put(HISTORY, HISTORY.read_bytes()[:-40]),
    "a line spoilt": lines_changed(lambda lines: [lines[0], lines[1][9:], *lines[2:]]),
    "other JSON": lines_changed(lambda lines: [*lines, b"[1]", b"7", b'{"passport": 1}']),
    "other types": lines_changed(lambda lines: [line.replace(b'"name": "Ana"', b'"name": 1') for line in lines]),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("has_backups", [True, False])
def test_it_says_so_loses_nothing_and_carries_on(saturday, damage, has_backups):
    gm_loots("250")
    damage()
    if not has_backups:
        shutil.rmtree(BACKUPS)
    copy = played(saturday, [*KIT, "cuerda"])
    collecting = collect(copy)
    assert ["history is" in words_of(each) for each in collecting.remarks] == [True]
    if collecting.questions:
        assert Saved(SHEET)["pc_gold"] == 350
        collect(copy, prefer=["gm", "Ana.cuerda=player"])
    assert (Saved(SHEET)["pc_gold"], items_of(SHEET)["cuerda"]) == (350, 1)
    sent = SHEET.read_bytes()
    gm_sets("gold+=1")
    collecting = collect(played(sent, hp=5))
    assert (collecting.questions, collecting.remarks, Saved(SHEET)["pc_gold"]) == ([], [], 351)


def test_the_backups_stand_in_for_a_history_that_is_gone(saturday):
    gm_loots("250")
    HISTORY.unlink()
    assert "history is gone" in words_of(plan(plan_recalc, RecalcRequest(), PARTY).findings[0])
    assert not collect(played(saturday, hp=5)).questions


def test_the_history_alone_gives_an_overwritten_sheet_its_loot_back(saturday):
    gm_loots("250", "daga")
    shutil.rmtree(BACKUPS)
    put(SHEET, played(saturday, hp=5))
    assert not collect().questions
    assert (Saved(SHEET)["pc_gold"], Saved(SHEET)["pc_hp"], items_of(SHEET)["daga"]) == (350, 5, 1)


@always
def test_a_history_of_a_later_version_is_not_added_to(saturday):
    assert json.loads(HISTORY.read_bytes().splitlines()[0]) == {"xlrules_history": 1}
    put(HISTORY, later := b'{"xlrules_history": 2}\n')
    before = contents(PARTY)
    with pytest.raises(Rejected) as rejected:
        plan_and_commit(plan_set, SetRequest([Assignment("gold", "", "1")]), PARTY)
    assert "upgrade xlrules" in words_of(rejected.value.findings[0])
    assert (contents(PARTY), HISTORY.read_bytes()) == (before, later)
