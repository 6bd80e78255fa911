"""What the log says that someone was owed, before each run and after it."""

from tests.support.evening import loot, sheet
from tests.support.jobs import plan, plan_and_commit
from xlrules.jobs.log import LogRequest, plan_log
from xlrules.jobs.undo import UndoRequest, plan_undo


def test_a_run_that_was_undone_counts_only_for_the_runs_before_its_undoing():
    sheet("Ana")
    sheet("Bea")
    loot("", "gem of 100 gp for Ana")
    loot("", "gem of 20 gp for Ana")
    loot("", "gem of 8 gp for Ana")
    for _ in range(2):
        plan_and_commit(plan_undo, UndoRequest(), "p")
    loot("", "gem of 2 gp for Ana")
    episodes = plan(plan_log, LogRequest("Bea"), "p").result
    assert [part.balances for each in episodes for part in each.parts] == [(0, 50), (50, 60), (60, 64), (50, 51)]
