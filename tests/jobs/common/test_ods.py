"""A player hands back an .ods. It is read through LibreOffice, and never written."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, parts, put, sheet_of, typed_in, zipped
from tests.support.breadth import wide_only
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import campaign_of, plan, plan_and_commit, problems_of, words_of
from xlrules.hosts.libreoffice import convert
from xlrules.hosts.libreoffice.office import Office
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.common.report import Status
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.sending import sheet_to_send, sheets_to_send
from xlrules.locale.remedies import WriteCopies

BARE_ODS = zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"})


@pytest.fixture(scope="module")
def returned(office):
    """LibreOffice cannot calculate the second one's LAMBDAs, so its saved values are wrong."""
    return office.convert([typed_in({**SUPERMAZAS, "pc_gold": 100}), typed_in(PUTAMIERDUS, edition="lambda")], "ods")


@pytest.fixture
def party(returned):
    for name, data in {"a": returned[0], "b": returned[1], "broken": b"not a workbook"}.items():
        put(f"party/{name}.ods", data)
    return Path("party")


def test_one_is_sent_out_as_a_workbook_with_its_values(party):
    name, data = sheet_to_send(campaign_of(party), "party/a.ods")
    assert (name, Saved(data)["pc_gold"], Saved(data)["out_load"]) == ("a.xlsx", 100, 460)
    assert set(parts(sheets_to_send(campaign_of(party)).data)) == {"a.xlsx", "b.xlsx"}


@wide_only
def test_they_are_calculated_into_copies(party):
    before = contents(party)
    proposal = plan_and_commit(plan_recalc, RecalcRequest(), party, out="copies").proposal
    assert [report.summary.results.get("out_load") for report in proposal.result.reports] == [460, 410, None]
    assert [Path(problem.file).name for problem in problems_of(proposal)] == ["broken.ods"]
    assert Saved("copies/a.xlsx")["out_running"] == 90
    assert Saved("copies/b.xlsx")["out_load"] == 410
    assert contents(party) == before


@wide_only
def test_they_take_their_share_of_the_loot(party):
    sharing = plan(plan_loot, LootRequest("10"), party).result.sharing
    assert [share.member.name for share in sharing.shares] == ["Supermazas", "Putamierdus"]


@wide_only
def test_only_a_copy_can_take_a_masters_rules(party):
    master = put("m.xlsx", sheet_of({"rule_coin_cn": 0}))
    proposal = plan(plan_recalc, RecalcRequest(rules=master), party / "a.ods")
    assert [problem.remedies for problem in problems_of(proposal)] == [[WriteCopies()]]
    assert not proposal.changes


@pytest.mark.parametrize(("older", "load"), [("a.xlsx", 460), ("a.ods", 360)])
def test_the_newer_of_two_counts(returned, older, load):
    put("party/a.ods", returned[0])
    put("party/a.xlsx", sheet_of(SUPERMAZAS))
    os.utime(Path("party", older), (1e9, 1e9))
    proposal = plan(plan_party, PartyRequest(Path("party.xlsx")), "party")
    assert [who["load"] for who in proposal.result.facts["cyclopedia"]] == [load]
    [problem] = problems_of(proposal)
    assert words_of(problem) == f"it counts in place of {older}, which is older: to make them one, merge the copies"


def test_without_libreoffice_the_player_must_save_it_as_xlsx(monkeypatch):
    monkeypatch.setattr(Office, "find", lambda: None)
    [problem] = problems_of(plan(plan_recalc, RecalcRequest(), put("a.ods", BARE_ODS)))
    assert "save it as .xlsx" in words_of(problem)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for LibreOffice is a shell script")
def test_libreoffice_starts_once_and_is_ended_when_its_time_is_up(monkeypatch, tmp_path):
    program = put(tmp_path / "bin" / "soffice", f'#!/bin/sh\necho $$ >> "{tmp_path}/starts"\nsleep 600\n'.encode())
    program.chmod(0o755)
    monkeypatch.setattr(Office, "find", lambda: Office(program.parent))
    monkeypatch.setattr(convert, "_SECONDS_TO_START", 1)
    monkeypatch.setattr(convert, "_SECONDS_FOR_A_FILE", 0)
    for name in ("a.ods", "b.ods"):
        put(f"party/{name}", BARE_ODS)
    put("party/c.xlsx", sheet_of(SUPERMAZAS))
    reports = plan(plan_recalc, RecalcRequest(), "party").result.reports
    assert [report.status for report in reports] == [Status.REFUSED, Status.REFUSED, Status.UNCHANGED]
    [started] = (tmp_path / "starts").read_text().split()
    with pytest.raises(ProcessLookupError):
        os.kill(int(started), 0)


def test_a_home_made_one_is_attached_as_an_xlsx(office):
    [data] = office.convert([ficha()], "ods")
    proposal = plan(plan_attach, AttachRequest(FICHA_CELLS), put("a.ods", data))
    [change] = proposal.changes
    assert change.path == Path("a-xlrules.xlsx")
    assert Saved(change.data)["out_load"] == 580
    assert problems_of(proposal) == []
