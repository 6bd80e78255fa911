"""Every job does to sheets that another program has saved what it does to the same sheets as we wrote them.

The saves are imitations: see `tests/support/saves`.
"""

import contextlib
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from openpyxl.worksheet.datavalidation import DataValidation

from tests.support.books import (
    GORP,
    SUPERMAZAS,
    Saved,
    contents,
    first_release,
    parts,
    put,
    recalculated,
    rewritten,
    sheet_of,
)
from tests.support.breadth import sample, wide_only
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import plan, plan_and_commit, words_of
from tests.support.lint import lint
from tests.support.saves.excel import saved_as_by_excel
from tests.support.saves.google import saved_as_by_google
from tests.support.updating import Opened, master_with_falls
from tests.support.validator import invalid
from xlrules.character.record import bookkeeping_tabs
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.workbook.read.book import Book

pytestmark = wide_only

ANA, MASTER = Path("party/Ana.xlsx"), Path("master.xlsx")
TYPED = {
    "pc_name": "Ana Ñúñez",
    "pc_class": "guerrero",
    "pc_strength": 16,
    "pc_experience": 2500,
    "pc_hp": 7,
    "pc_hp_max": 9,
    "inv_item": ["coraza", "espada normal", "ídolo de jade"],
    "inv_weight": [None, None, 12.3],
}
DIARY = "Debo 5 mo a <Íñigo> & cía."
SAVES = {"excel": cache(saved_as_by_excel), "google": cache(saved_as_by_google)}


@cache
def players_sheet():
    """A filled sheet with a tab of the player's own, which has a dropdown, a fraction and an error."""
    sheet = Opened(sheet_of(TYPED))
    tab = sheet.book.create_sheet("Diario")
    for row in [(DIARY, "=pc_strength/3"), (1, "=A2/7"), (0, "=A3/7"), (None, "=1/A3")]:
        tab.append(row)
    tab.add_data_validation(DataValidation("list", formula1="'Inventario'!$A$5:$A$9", sqref="C1"))
    return sheet.saved()


@cache
def masters_sheet(bonus):
    return master_with_falls(entries={"pc_name": None, "rule_cn_per_bonus": bonus}).saved()


@cache
def sheet_with_a_typed_result():
    sheet = Opened(players_sheet())
    sheet.cell("out_running").value = 150
    return sheet.saved()


class Table:
    """A campaign whose players and GM save every file in one program. It notes what the jobs report."""

    def __init__(self, save):
        self.save, self.findings = save, []

    def receive(self, path, data):
        put(path, self.save(data))

    def run(self, job, request):
        outcome = plan_and_commit(job, request, "party")
        assert outcome.receipt.refused == {}
        self.findings += [(each.file, each.cell, words_of(each)) for each in outcome.proposal.findings]
        return outcome.proposal

    def update(self, request):
        [report] = self.run(plan_update, request).result.reports
        assert not report.detail.recovered
        self.findings += [(report.file, each.cell, "moved") for each in report.detail.moved]


def recalc(table):
    table.receive(ANA, players_sheet())
    assert not table.run(plan_recalc, RecalcRequest()).changes


def recalc_of_other_kinds(table):
    table.receive("party/Gorp.xlsx", sheet_of(GORP, game="sombra", lang="en"))
    table.receive("party/Supermazas.xlsx", sheet_of(SUPERMAZAS, edition="lambda"))
    assert not table.run(plan_recalc, RecalcRequest()).changes
    assert not table.run(plan_repair, RepairRequest()).changes


def recalc_with_rules(table):
    table.receive(ANA, players_sheet())
    table.receive(MASTER, masters_sheet(50))
    table.run(plan_recalc, RecalcRequest(rules=MASTER))
    assert Saved(ANA)["rule_cn_per_bonus"] == 50


def repair(table):
    table.receive(ANA, sheet_with_a_typed_result())
    [report] = table.run(plan_repair, RepairRequest()).result
    assert len(report.detail.mended) == 1
    assert [each.old for each in report.detail.overwritten] == [150]


def update(table):
    table.receive(ANA, players_sheet())
    table.update(UpdateRequest(lang="en"))
    assert Saved(ANA)["xlrules_lang"] == "en"


def update_of_format_1(table):
    table.receive(
        "party/Bea.xlsx", recalculated(first_release({"pc_name": "Bea", "pc_strength": 9, "inv_item": ["daga"]}))
    )
    table.update(UpdateRequest())
    assert Saved("party/Bea.xlsx")["inv_item"][0] == "daga"


def update_to_a_master_twice(table):
    table.receive(ANA, players_sheet())
    for bonus in (50, 75):
        table.receive(MASTER, masters_sheet(bonus))
        table.update(UpdateRequest(master=MASTER))
        assert Saved(ANA)["rule_cn_per_bonus"] == bonus
        assert lint(ANA.read_bytes()) == []
        table.receive(ANA, ANA.read_bytes())


def new_from_a_template(table):
    table.receive(MASTER, masters_sheet(50))
    table.run(plan_new, NewRequest(["Eva"], template=MASTER))
    assert Saved("party/Eva.xlsx")["pc_name"] == "Eva"
    assert not table.run(plan_repair, RepairRequest()).changes


def set_and_undo(table):
    table.receive(ANA, players_sheet())
    before = ANA.read_bytes()
    table.run(plan_set, SetRequest([Assignment("gold", "+", "500")]))
    assert Saved(ANA)["pc_gold"] == 500
    table.run(plan_undo, UndoRequest())
    assert ANA.read_bytes() == before


def loot(table):
    table.receive(ANA, players_sheet())
    table.run(plan_loot, LootRequest("100", ["daga"], apply=True))
    assert Saved(ANA)["pc_gold"] == 100


def party(table):
    table.receive(ANA, players_sheet())
    table.run(plan_party, PartyRequest(Path("screen.xlsx")))
    assert Path("screen.xlsx").exists()


def attach(table):
    table.receive("party/own.xlsx", ficha(more={"C8": "=B8/7", "C9": "=Z1"}))
    table.run(plan_attach, AttachRequest(FICHA_CELLS))
    table.receive("party/own.xlsx", Path("party/own.xlsx").read_bytes())
    proposal = table.run(plan_recalc, RecalcRequest())
    assert not proposal.changes
    assert proposal.result.reports[0].summary.results["out_running"] == 90


STORIES = [
    recalc,
    recalc_with_rules,
    repair,
    update,
    update_of_format_1,
    update_to_a_master_twice,
    new_from_a_template,
    set_and_undo,
    loot,
    party,
    attach,
    recalc_of_other_kinds,
]
# A sample has every story, and the programs take turns.
CASES = [(story, program) for turn, story in enumerate(STORIES, 1) for program in sample(SAVES, every=2, start=turn)]


class Ending(NamedTuple):
    files: dict[str, bytes]
    findings: list[tuple[str, str, str]]


def ending_of(story, save):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        story(table := Table(save))
        return Ending({path: data for path, data in contents(".").items() if path.endswith(".xlsx")}, table.findings)


@cache
def ending_without_a_save(story):
    return ending_of(story, lambda data: data)


def values_in(data):
    """Gives every saved value but our bookkeeping, with numbers to fewer digits than any program saves."""
    book = Book(data)
    return {
        book.label((number, *at)): f"{value:.9g}" if type(value) is float else value
        for number, tab in enumerate(book.tabs)
        for at, value in tab.values.items()
        if number not in bookkeeping_tabs(book)
    }


@pytest.mark.filterwarnings("ignore:Data Validation extension")
@pytest.mark.parametrize(("story", "program"), CASES, ids=lambda each: getattr(each, "__name__", each))
def test_a_job_ends_as_it_does_without_the_save(story, program):
    expected, found = ending_without_a_save(story), ending_of(story, SAVES[program])
    assert found.findings == expected.findings
    assert found.files.keys() == expected.files.keys()
    for path, data in found.files.items():
        assert lint(data) == []
        assert values_in(data) == values_in(expected.files[path])
    if ana := found.files.get(ANA.as_posix()):
        assert Saved(ana)["Diario!A1"] == DIARY
        assert Saved(ana)["pc_name"] == TYPED["pc_name"]
        assert Saved(ana)["inv_weight"][2] == 12.3


@pytest.mark.parametrize(
    ("program", "marks"),
    [
        (
            "excel",
            [
                b'<f t="shared" si',
                b't="s"',
                b"<x14:dataValidation ",
                b"mc:Ignorable",
                b"<calcChain",
                b"12.300000000000001",
            ],
        ),
        ("google", [b'<f t="shared" si', b'<f t="array"', b'<row r="1000"', b"<v>16.0<", b"<v>5.333333333<"]),
    ],
)
def test_a_save_has_its_programs_shapes(program, marks):
    text = b"".join(parts(SAVES[program](players_sheet())).values())
    assert [mark for mark in marks if mark not in text] == []
    assert b"inlineStr" not in text


@pytest.mark.parametrize("program", SAVES)
def test_a_save_is_a_valid_file(program):
    original = ficha()
    assert invalid(SAVES[program](original), original=original) == []


def test_a_value_that_google_saved_and_is_stale_is_still_replaced():
    data = saved_as_by_google(ficha(more={"C8": "=1/3"}))
    put("own.xlsx", rewritten(data, "xl/worksheets/sheet1.xml", b"0.3333333333", b"0.3333333334"))
    [report] = plan(plan_recalc, RecalcRequest(), "own.xlsx").result.reports
    assert [each.cell for each in report.detail.replaced] == ["S!C8"]
