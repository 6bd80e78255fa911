"""Send out: the downloads, and setting up the add-in on a computer that is only imitated."""

from unittest.mock import Mock

import pytest

from tests.jobs.test_sending import hide_a_tab
from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, parts, put, sheet_of, typed_in
from tests.support.mail import reworked
from xlrules.hosts.libreoffice.office import Office
from xlrules.hosts.xlwings.install import Profile
from xlrules.jobs.common.describing import is_party_screen
from xlrules.workbook.read.book import Book


def test_the_sheets_go_out_without_the_master(gm):
    put("party/Supermazas.xlsx", typed_in(SUPERMAZAS))
    put("party/Íñigo.xlsx", typed_in(PUTAMIERDUS))
    put("party/maestra.xlsx", sheet_of({"pc_name": "Maestra"}))
    before = contents("party")
    gm.go("/send")
    assert "maestra.xlsx It seems to be your master" in gm.text
    gm.check_access()

    name, data = gm.download("Download all in a zip")
    assert (name, set(parts(data))) == ("party (for the players).zip", {"Supermazas.xlsx", "Íñigo.xlsx"})
    assert Saved(parts(data)["Supermazas.xlsx"])["out_running"] == 120
    assert gm.download("Download: Putamierdus")[0] == "Íñigo.xlsx"
    assert is_party_screen(Book(gm.download("Download: GM's screen")[1]))
    assert contents("party") == before


def test_a_sheet_with_a_hidden_tab_goes_out_only_after_the_gm_has_seen_it_and_agreed(gm):
    put("party/Supermazas.xlsx", typed_in(SUPERMAZAS))
    put("party/Hoja DJ.xlsx", reworked(sheet_of(PUTAMIERDUS), hide_a_tab))
    gm.go("/send")
    assert "the duke is the lich" in gm.text
    gm.check_access()
    assert set(parts(gm.download("Download all in a zip")[1])) == {"Supermazas.xlsx"}
    both = gm.download("None is a secret: download a zip with these too")[1]
    assert set(parts(both)) == {"Supermazas.xlsx", "Hoja DJ.xlsx"}
    gm.click("Download: Putamierdus")
    assert gm.download("Agree to share them")[0] == "Hoja DJ.xlsx"


def test_a_campaign_with_no_sheets_still_has_the_addins_files(gm):
    gm.go("/send")
    assert "Nobody is in the party yet" in gm.text
    gm.click("Add-in")
    gm.check_access()
    name, data = gm.download("Download: Script for Google Sheets")
    assert name == "xlrules.gs"
    assert b"function SPEED(" in data


def test_the_master_is_refused_even_if_it_is_asked_for(client):
    put("party/maestra.xlsx", sheet_of({"pc_name": "Maestra"}))
    answer = client.post("/send/sheet", data={"file": "maestra.xlsx"})
    assert "Content-Disposition" not in answer.headers
    assert "seems to be your master" in answer.text


def test_a_name_stays_text(client):
    put("party/a.xlsx", typed_in({"pc_name": "<img src=x>", "inv_item": ["chisme raro"]}))
    page = client.get("/send").text
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page


@pytest.fixture
def libreoffice(monkeypatch):
    """Stands for LibreOffice, on a computer that has no Excel."""
    libreoffice = Mock()
    monkeypatch.setattr(Office, "find", lambda: libreoffice)
    monkeypatch.setattr(Profile, "current", lambda: None)
    return libreoffice


def test_only_a_program_that_is_here_is_offered(client, libreoffice):
    page = client.get("/send/addin").text
    assert "Install in LibreOffice" in page
    assert "Install in Excel" not in page
    assert "was not found on this computer" in client.post("/send/setup/agreed", data={"program": "excel"}).text


@pytest.mark.parametrize(("fields", "deed"), [({}, "install"), ({"remove": "yes"}, "remove")])
def test_the_gm_is_told_what_will_happen_before_it_does(client, libreoffice, fields, deed):
    fields = {"program": "libreoffice", **fields}
    assert "No sheet is changed" in client.post("/send/setup", data=fields).text
    assert libreoffice.method_calls == []
    assert "LibreOffice" in client.post("/send/setup/agreed", data=fields).json["notice"]
    assert [name for name, _, _ in libreoffice.method_calls] == [deed]
