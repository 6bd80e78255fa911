"""What holds for every job: its plan touches nothing, and its commit does just what was planned."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

import pytest

import xlrules.jobs
from tests.support.books import PUTAMIERDUS, SUPERMAZAS, contents, first_release, put, typed_in
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import campaign_of, plan, plan_and_commit
from xlrules.jobs.addin.files import BuildRequest, SelftestRequest, plan_build, plan_selftest_file
from xlrules.jobs.amend import AmendRequest, plan_amend
from xlrules.jobs.app_file import plan_app_file
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.attach.joining import JoinRequest, plan_joining
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.calc import CalcRequest, plan_calc
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.demo.tour import plan_tour
from xlrules.jobs.house_rules.edits import RuleEdits
from xlrules.jobs.house_rules.job import HouseRulesRequest, plan_house_rules
from xlrules.jobs.house_rules.listing import RulesListingRequest, plan_rules_listing
from xlrules.jobs.house_rules.sending import Delivery, SendingRequest, plan_sending
from xlrules.jobs.log import LogRequest, plan_log
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.board import plan_board
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.rest import RestRequest, plan_prospects, plan_rest
from xlrules.jobs.scenes import SceneRequest, plan_programme, plan_scene
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.jobs.story import StoryRequest, plan_story
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.store.commit import Invocation, commit
from xlrules.store.discover import BACKUPS

MASTER = Path("master.xlsx")
MORE_GOLD = SetRequest([Assignment("gold", "+", "5")])
# Each job, with a request that gives it something to write.
PLANS = {
    plan_app_file: lambda: plan_app_file(Path("xlrules.html"), lambda: b"<!doctype html>"),
    plan_amend: lambda: plan(plan_amend, AmendRequest("party/a.xlsx", 5, "coraza", {"inv_weight": "9"}, "en"), "party"),
    plan_attach: lambda: plan(plan_attach, AttachRequest(FICHA_CELLS), "own.xlsx"),
    plan_award: lambda: plan(plan_award, AwardRequest("100"), "party"),
    plan_build: lambda: plan_build(BuildRequest(Path("built"), lang="en")),
    plan_collect: lambda: plan(plan_collect, CollectRequest(["Bea.xlsx"]), "party"),
    plan_joining: lambda: plan(plan_joining, JoinRequest([Path("own.xlsx")], "cyclopedia", {"pc_name": "B1"}), "party"),
    plan_house_rules: lambda: plan(
        plan_house_rules, HouseRulesRequest("en", edits=RuleEdits({"cn_per_bonus": "50"}), apply=True), "party"
    ),
    plan_loot: lambda: plan(plan_loot, LootRequest("100", ["daga"], apply=True, experience=True), "party"),
    plan_new: lambda: plan(plan_new, NewRequest(["a", "Bea"], force=True), "party"),
    plan_party: lambda: plan(plan_party, PartyRequest(Path("screen.xlsx")), "party"),
    plan_recalc: lambda: plan(plan_recalc, RecalcRequest(rules=MASTER), "party"),
    plan_repair: lambda: plan(plan_repair, RepairRequest(), "broken.xlsx"),
    plan_rest: lambda: plan(plan_rest, RestRequest(), "party"),
    plan_selftest_file: lambda: plan_selftest_file(SelftestRequest(Path("built"), "portable", "en")),
    plan_sending: lambda: plan(plan_sending, SendingRequest(Delivery.TEMPLATE, MASTER), "party"),
    plan_set: lambda: plan(plan_set, MORE_GOLD, "party"),
    plan_tour: lambda: plan_tour(campaign_of("party")),
    plan_trade: lambda: plan(plan_trade, TradeRequest(sell=["daga"], name="b"), "party"),
    plan_undo: lambda: plan(plan_undo, UndoRequest(), "party"),
    # The new edition has macros, so each sheet changes its ending.
    plan_update: lambda: plan(plan_update, UpdateRequest(edition="xlwings"), "party"),
}
# Those that only read.
READINGS = {
    plan_board: lambda: plan_board(campaign_of("party")),
    plan_calc: lambda: plan_calc(CalcRequest("SPEED(660;18)", rules=MASTER)),
    plan_log: lambda: plan(plan_log, LogRequest(), "party"),
    plan_programme: lambda: plan_programme(campaign_of("party")),
    plan_prospects: lambda: plan(plan_prospects, RestRequest(), "party"),
    plan_rules_listing: lambda: plan(plan_rules_listing, RulesListingRequest("en"), "party"),
    plan_scene: lambda: plan(plan_scene, SceneRequest(), "party"),
    plan_story: lambda: plan(plan_story, StoryRequest(), "party"),
}


@cache
def _sheets():
    return {
        "party/a.xlsx": typed_in({**SUPERMAZAS, "pc_exhausted": "sí"}),
        "party/b.xlsx": first_release(PUTAMIERDUS),
        "broken.xlsx": typed_in({**SUPERMAZAS, "out_running": 150}),
        "own.xlsx": ficha(),
        "Bea.xlsx": typed_in({"pc_name": "Bea"}),
        MASTER: typed_in({"rule_cn_per_bonus": 50}),
    }


@pytest.fixture(autouse=True)
def _campaign():
    for path, data in _sheets().items():
        put(path, data)


def everything_here():
    """Lists each file with its bytes and its time, and each folder. Backups and hidden files are among them."""
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in Path().rglob("*")}


def as_proposed(before, proposal):
    """Gives the files that there should be after the commit, apart from the backups."""
    changes = {change.path.as_posix(): change.data for change in proposal.changes if BACKUPS not in change.path.parts}
    return {path: data for path, data in (before | changes).items() if data is not None}


@pytest.mark.parametrize("job", PLANS, ids=lambda job: job.__name__)
def test_a_plan_is_silent_and_writes_nothing_and_its_commit_writes_just_its_changes(job, capfd):
    if job is plan_undo:
        plan_and_commit(plan_set, MORE_GOLD, "party")
    untouched, before = everything_here(), contents(".")

    proposal = PLANS[job]()
    assert everything_here() == untouched

    receipt = commit(proposal, Invocation(job.__name__.removeprefix("plan_"), "en"))
    assert receipt.refused == {}
    assert contents(".") != before
    assert contents(".") == as_proposed(before, proposal)

    printed = capfd.readouterr()
    assert printed.out == ""
    assert printed.err == ""


@pytest.mark.parametrize("job", READINGS, ids=lambda job: job.__name__)
def test_a_job_that_only_reads_is_silent_and_has_nothing_to_write(job, capfd):
    untouched = everything_here()
    proposal, printed = READINGS[job](), capfd.readouterr()
    assert not proposal.changes
    assert everything_here() == untouched
    assert printed.out == ""
    assert printed.err == ""


def test_no_job_is_left_out_here():
    names = [each.name for each in pkgutil.walk_packages(xlrules.jobs.__path__, "xlrules.jobs.")]
    modules = [importlib.import_module(name) for name in names if not name.startswith("xlrules.jobs.common")]
    jobs = {
        function
        for module in modules
        for name, function in vars(module).items()
        if name.startswith("plan_") and function.__module__ == module.__name__
    }
    assert jobs == {*PLANS, *READINGS}
