"""Runs that overlap: each one that reports success has made its change exactly once."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.support.books import Saved, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.writes import GM, sheets_in
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.running import carry_out
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.store import lock
from xlrules.store.campaign import Campaign
from xlrules.store.changes import replacing
from xlrules.store.commit import Invocation, commit
from xlrules.store.proposal import Proposal

pytestmark = sampled(tests=2)

LOOT = ["loot", "p", "400", "--apply", "--xp"]


def adding(folder, mark):
    """Plans to add a mark to every sheet."""
    held = {path: path.read_bytes() for path in folder.glob("*/*.xlsx")}
    changes = [change for path, data in held.items() for change in replacing(path, data, data + mark)]
    return Proposal(None, changes, all_or_nothing=True)


def test_a_run_that_is_overtaken_plans_afresh(root):
    overtaking = [adding(root, b" first")]

    def plan():
        proposal = adding(root, b" second")
        if overtaking:
            commit(overtaking.pop(), GM)
        return proposal

    carry_out(Campaign([str(root)]), plan, GM, print)
    assert (root / "p/ana.xlsx").read_bytes() == b"old p/ana.xlsx first second"


def test_a_sheet_that_keeps_changing_is_refused_in_the_end(root):
    def plan():
        proposal = adding(root, b" loot")
        put(root / "p/ana.xlsx", os.urandom(8))
        return proposal

    assert list(carry_out(Campaign([str(root)]), plan, GM, print).receipt.refused) == [root / "p/ana.xlsx"]


@pytest.fixture
def raced(root):
    """Four runs have each added their mark, from plans that were all made before any of them wrote."""
    together = threading.Barrier(4)

    def run(mark):
        waits = [together.wait]

        def plan():
            proposal = adding(root, mark)
            if waits:
                waits.pop()()
            return proposal

        carry_out(Campaign([str(root)]), plan, Invocation(f"set {mark.decode()}", "en"), print)

    threads = [threading.Thread(target=run, args=[mark]) for mark in (b"1", b"2", b"3", b"4")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return {data.partition(b".xlsx")[2] for data in sheets_in(root).values()}


def test_every_sheet_gets_each_of_four_runs_once_and_in_the_same_order(raced):
    assert [sorted(marks) for marks in raced] == [list(b"1234")]


def test_undo_takes_back_the_one_that_wrote_last(root, raced):
    [marks] = raced
    assert plan_undo(Campaign([str(root)]), UndoRequest()).result.run.command == f"set {marks.decode()[-1]}"


@always
def test_a_run_that_waits_too_long_says_who_has_the_folder(root, monkeypatch):
    monkeypatch.setattr(lock, "SECONDS_TO_WAIT", 0)
    before, holding, done = sheets_in(root), threading.Event(), threading.Event()

    def hold():
        with lock.locked([root / "q"], "update q"):
            holding.set()
            done.wait()

    (thread := threading.Thread(target=hold)).start()
    holding.wait()
    try:
        with pytest.raises(Rejected) as rejection:
            carry_out(Campaign([str(root)]), lambda: adding(root, b"!"), GM, print)
    finally:
        done.set()
        thread.join()
    [finding] = rejection.value.findings
    assert f'"xlrules update q" is writing here (process {os.getpid()} on' in finding.message.text("en")
    assert sheets_in(root) == before


@pytest.fixture
def friends(xlrules):
    return [put(f"p/{name}.xlsx", typed_in({"pc_name": name, "pc_strength": 12})) for name in ("Ana", "Bea")]


# Stops at the first sheet that it is about to replace: it waits for its rival to have planned too, or dies after it.
_STEPPING_IN = """
import os, pathlib, sys, time
from xlrules import cli
from xlrules.jobs.common import running

how, commit, replace = sys.argv.pop(1), running.commit, pathlib.Path.replace

def commit_together(*arguments, **options):
    pathlib.Path(f"{os.getpid()}.planned").touch()
    while len(list(pathlib.Path().glob("*.planned"))) < 2:
        time.sleep(0.01)
    return commit(*arguments, **options)

def replace_and_die(path, target):
    replace(path, target)
    if target.parent.name == "p" and target.suffix == ".xlsx":
        os._exit(9)

if how == "race":
    running.commit = commit_together
else:
    pathlib.Path.replace = replace_and_die
sys.exit(cli.main())
"""


def test_two_hauls_at_once_pay_everyone_twice(friends):
    command = [sys.executable, "-c", _STEPPING_IN, "race", *LOOT]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait(timeout=120) for run in runs] == [0, 0]
    assert [Saved(path)["pc_gold"] for path in friends] == [400, 400]


@pytest.fixture
def killed_after_ana(friends):
    assert subprocess.run([sys.executable, "-c", _STEPPING_IN, "die", *LOOT], check=False).returncode == 9
    assert [Saved(path)["pc_gold"] for path in friends] == [200, None]
    return friends


def test_a_haul_that_was_killed_and_is_run_again_pays_everyone_once(xlrules, killed_after_ana):
    assert "was stopped half way" in xlrules("party", "p").text
    outcome = xlrules(*LOOT)
    assert outcome.status == 0
    assert f"that run was taken back, in {Path('p/Ana.xlsx')}" in outcome.text
    assert [Saved(path)["pc_gold"] for path in killed_after_ana] == [200, 200]


def test_undo_takes_back_a_killed_run_and_goes_no_further(xlrules, friends, request):
    xlrules("set", "p", "hp=7")
    request.getfixturevalue("killed_after_ana")
    assert xlrules("undo", "p", "--json").json["run"]["command"] == " ".join(LOOT)
    assert Saved(friends[0])["pc_gold"] is None
    assert Saved(friends[0])["pc_hp"] == 7


@always
def test_a_lock_whose_file_was_just_deleted_is_taken_again(tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl", reason="Windows deletes no file that is open")
    path, flock, deleted = tmp_path / lock.LOCK, fcntl.flock, []

    def flock_as_the_last_holder_leaves(descriptor, operation):
        if not deleted and path.exists():
            path.unlink()
            deleted.append(path)
        flock(descriptor, operation)

    monkeypatch.setattr(fcntl, "flock", flock_as_the_last_holder_leaves)
    with lock.locked([tmp_path], "set"), path.open() as file, pytest.raises(BlockingIOError):
        flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    assert deleted
