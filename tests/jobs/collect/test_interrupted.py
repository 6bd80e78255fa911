"""A run that is killed, or given up by `undo`, leaves a history that agrees with the sheets."""

from pathlib import Path

from tests.jobs.collect.conftest import SHEET
from tests.support.books import Saved, put
from tests.support.breadth import sampled
from tests.support.jobs import plan_and_commit
from tests.support.mail import PARTY, collect, gm_loots, gm_sets, gm_undoes, items_of, played
from tests.support.writes import killed_at_each_write
from xlrules.jobs.collect.job import CollectRequest, plan_collect

pytestmark = sampled(tests=1)


def test_a_collect_that_was_killed_at_any_write_can_be_run_again(saturday):
    gm_loots("250")
    copy = put("Ana (1).xlsx", played(saturday, [("antorcha", 3), "escudo", "cuerda"], silver=5))
    killed = killed_at_each_write(Path.cwd() / PARTY, lambda: collect(copy))
    assert len(killed) > 4
    for folder in killed:
        plan_and_commit(plan_collect, CollectRequest([str(copy)]), folder)
        sheet = folder / SHEET.name
        assert (Saved(sheet)["pc_gold"], Saved(sheet)["pc_silver"], items_of(sheet)["cuerda"]) == (350, 5, 1)
        assert (folder / "xlrules-history.jsonl").read_text(encoding="utf-8").count('"collect"') == 1


def test_a_sheet_that_keeps_a_skipped_run_is_not_taken_for_another_copy(saturday):
    gm_sets("hp=3")
    put(SHEET, played(SHEET.read_bytes(), silver=5))
    gm_undoes(skip=True)
    [report] = gm_undoes().proposal.result.reports
    assert "saved since" in str(report.problems[0].message)
