"""A campaign keeps the rules of the master that it was last given, and drift is told against those."""

import shutil
from pathlib import Path

import pytest

from tests.support.books import SPARE_ITEM, put, typed_in, with_rows
from tests.support.breadth import always, sampled
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import notes_of, plan, plan_and_commit, problems_of, words_of
from tests.support.writes import GM, everything_in, killed_at_each_write
from xlrules.character.create import fill
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.store.recovery import recover

pytestmark = sampled(tests=1)

MASTER = Path("master.xlsx")
KEPT = Path("p/xlrules-backups/cyclopedia.rules.json")
DEFAULT_LIMIT = 400


def with_limit(limit, name=None):
    """A sheet whose first band of speed ends here."""
    return typed_in({"pc_name": name, "col_speed_limit": [limit]})


def give(limit, *paths, out=None):
    return plan_and_commit(plan_recalc, RecalcRequest(put(MASTER, with_limit(limit))), *paths, out=out)


def blamed(*paths):
    notes = notes_of(plan(plan_recalc, RecalcRequest(), *paths))
    return {Path(note.file).stem: words_of(note) for note in notes if "its rules differ" in words_of(note)}


def hand_in(folder="p", **limits):
    for name, limit in limits.items():
        put(f"{folder}/{name}.xlsx", with_limit(limit, name))


GIVING = {
    "recalc": lambda: plan_and_commit(plan_recalc, RecalcRequest(MASTER), "p"),
    "recalc of one sheet": lambda: plan_and_commit(plan_recalc, RecalcRequest(MASTER), "p/Ana.xlsx"),
    "update": lambda: plan_and_commit(plan_update, UpdateRequest(MASTER), "p"),
    "new with rules": lambda: plan_and_commit(plan_new, NewRequest(["Bea"], rules=MASTER), "p", out="p"),
    "new from a template": lambda: plan_and_commit(plan_new, NewRequest(["Bea"], template=MASTER), "p", out="p"),
    "attach": lambda: plan_and_commit(
        plan_attach, AttachRequest(FICHA_CELLS, rules=MASTER), put("own.xlsx", ficha()), out="p"
    ),
}


@pytest.mark.parametrize("job", GIVING)
def test_a_master_decides_however_it_was_given_until_that_run_is_undone(job):
    hand_in(Ana=DEFAULT_LIMIT)
    put(MASTER, with_limit(450))
    GIVING[job]()
    hand_in(Cid=DEFAULT_LIMIT, Dan=DEFAULT_LIMIT, Eva=DEFAULT_LIMIT)
    assert "is 400, 120, 40 here and 450, 120, 40 in the rest" in blamed("p")["Eva"]
    assert not plan_and_commit(plan_undo, UndoRequest(), "p").has_problems
    assert not KEPT.exists()
    assert blamed("p") == {}


def test_undo_brings_the_master_before_back():
    hand_in(Ana=DEFAULT_LIMIT)
    give(450, "p")
    first = KEPT.read_bytes()
    give(500, "p")
    undoing = plan_and_commit(plan_undo, UndoRequest(), "p").proposal.result
    assert KEPT.read_bytes() == first
    assert undoing.restores_rules
    assert [Path(report.file).name for report in undoing.reports] == ["Ana.xlsx"]


def test_the_same_master_again_writes_nothing():
    hand_in(Ana=DEFAULT_LIMIT)
    give(450, "p")
    assert give(450, "p").proposal.changes == []


def test_copies_get_no_rules_and_nor_do_their_originals():
    hand_in(Ana=DEFAULT_LIMIT)
    give(450, "p", out="copies")
    assert list(Path().rglob("*.json")) == []


def test_a_killed_run_leaves_no_rules_behind():
    hand_in(Ana=DEFAULT_LIMIT)
    before = everything_in(Path("p"))
    copies = killed_at_each_write(Path("p"), lambda: give(450, "p"))
    assert any((folder / KEPT.relative_to("p")).exists() for folder in copies)
    for folder in copies:
        recover([folder], GM.command)
        assert everything_in(folder) == before


@always
def test_the_copy_has_none_of_the_masters_notes():
    hand_in(Ana=DEFAULT_LIMIT)
    put(MASTER, typed_in({"pc_notes": "the duke did it", "col_items_source": ["the duke's own"]}))
    GIVING["recalc"]()
    assert b"duke" not in KEPT.read_bytes()


def test_the_rules_go_with_a_folder_that_is_moved_and_hold_for_one_sheet_of_it():
    hand_in(Ana=DEFAULT_LIMIT)
    give(450, "p")
    hand_in(Ana=DEFAULT_LIMIT)
    shutil.move("p", "moved")
    assert list(blamed("moved/Ana.xlsx")) == ["Ana"]


def test_of_subfolders_each_keeps_the_rules_and_the_last_given_hold_for_all():
    hand_in("p/a", Ana=DEFAULT_LIMIT)
    hand_in("p/b", Bea=DEFAULT_LIMIT, Cid=DEFAULT_LIMIT)
    give(450, "p")
    give(500, "p/a")
    assert list(blamed("p")) == ["Bea", "Cid"]
    assert blamed("p/b") == {}


def test_each_game_has_its_own_master():
    hand_in(Ana=DEFAULT_LIMIT)
    put("p/Gorp.xlsx", typed_in({}, "sombra"))
    give(450, "p")
    plan_and_commit(plan_recalc, RecalcRequest(put(MASTER, typed_in({"rule_sleep_dc": 15}, "sombra"))), "p")
    assert blamed("p") == {}
    hand_in(Ana=DEFAULT_LIMIT)
    put("p/Gorp.xlsx", typed_in({}, "sombra"))
    assert list(blamed("p")) == ["Ana", "Gorp"]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"[]",
        b'{"given": 1, "format": 2, "cells": {}}',
        b'{"given": 1, "format": 2, "cells": {"rule_coin_cn": [["x"]]}}',
    ],
)
def test_a_damaged_copy_is_named_and_the_master_makes_it_anew(damage):
    hand_in(Ana=DEFAULT_LIMIT)
    give(450, "p")
    put(KEPT, damage)
    [note] = notes_of(plan(plan_recalc, RecalcRequest(), "p"))
    assert f'"{KEPT}", is damaged' in words_of(note)
    give(450, "p")
    assert plan(plan_recalc, RecalcRequest(), "p").findings == []


def from_a_master_without_its_copy(*names):
    plan_and_commit(plan_new, NewRequest(names, template=put(MASTER, with_limit(450))), "p", out="p")
    shutil.rmtree("p/xlrules-backups")


def retype(name, limit):
    put(f"p/{name}.xlsx", fill(Path(f"p/{name}.xlsx").read_bytes(), {"col_speed_limit": [limit]}))


@pytest.mark.parametrize("name", ["Ana", "Bea"])
def test_the_records_alone_tell_which_of_two_sheets_left_the_master(name):
    from_a_master_without_its_copy("Ana", "Bea")
    retype(name, DEFAULT_LIMIT)
    assert list(blamed("p")) == [name]


def test_rules_that_every_sheet_was_given_without_a_record_stand():
    from_a_master_without_its_copy("Ana", "Bea")
    retype("Ana", 500)
    retype("Bea", 500)
    assert blamed("p") == {}


def test_a_majority_against_the_records_cannot_be_told():
    from_a_master_without_its_copy("Ana", "Bea", "Cid")
    retype("Ana", 500)
    retype("Bea", 500)
    assert "nothing tells which is right" in blamed("p")["Cid"]


def test_a_row_of_the_masters_is_no_problem_even_in_the_sheet_that_is_the_master():
    ana = with_rows(
        with_limit(450, "Ana"), "table_items", SPARE_ITEM + 9, [["leather armor", None, "armadura", 150, 6]]
    )
    hand_in(Bea=DEFAULT_LIMIT)
    plan_and_commit(plan_recalc, RecalcRequest(put("p/Ana.xlsx", ana)), "p")
    assert problems_of(plan(plan_recalc, RecalcRequest(), "p")) == []


@pytest.mark.parametrize("request_", [UndoRequest(), UndoRequest(skip=True)], ids=["refused", "skipped"])
def test_the_rules_stay_when_every_sheet_keeps_what_the_run_gave_it(request_):
    hand_in(Ana=DEFAULT_LIMIT)
    give(450, "p")
    kept = KEPT.read_bytes()
    put("p/Ana.xlsx", fill(Path("p/Ana.xlsx").read_bytes(), {"pc_notes": "mine"}))
    assert not plan_and_commit(plan_undo, request_, "p").proposal.result.restores_rules
    assert KEPT.read_bytes() == kept


def test_that_is_decided_folder_by_folder():
    hand_in(Ana=DEFAULT_LIMIT)
    hand_in("p/other", Bea=DEFAULT_LIMIT)
    give(450, "p")
    put("p/Ana.xlsx", fill(Path("p/Ana.xlsx").read_bytes(), {"pc_notes": "mine"}))
    plan_and_commit(plan_undo, UndoRequest(), "p")
    assert list(Path("p").rglob("xlrules-backups/*.rules.json")) == [KEPT]
