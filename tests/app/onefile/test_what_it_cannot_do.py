"""What needs a program on the computer is not offered in a browser, and a character in an .ods is never passed over."""

import os
from types import SimpleNamespace

import pytest

from tests.support.books import contents, parts, put, sheet_of, zipped
from tests.support.breadth import sampled
from tests.support.far_page import gold
from tests.support.mail import PARTY
from xlrules.hosts.libreoffice.office import Office
from xlrules.store.ods import SPREADSHEET

pytestmark = sampled(tests=1)

ODS = zipped({"mimetype": SPREADSHEET, "META-INF/manifest.xml": "", "content.xml": "pc_name"})
ADVICE = "cannot be read in a browser: open it and save it as .xlsx, or use the installed app"
SHARES = {
    "/treasure/share": {"coins": "30 gp"},
    "/experience/award": {"points": "30"},
    "/table/rest": {"nights": "1"},
    "/set": {"key": "gold", "value": "3"},
}


@pytest.fixture
def page(page, monkeypatch):
    """Bea has sent back an .ods. LibreOffice is on the computer, where the page cannot reach it."""
    put(PARTY / "Bea.ods", ODS)
    for name in ("Ana", "Gorp"):  # so that a night changes them
        put(PARTY / f"{name}.xlsx", sheet_of({"pc_name": name, "pc_strength": 12, "pc_gold": 10, "pc_exhausted": "sí"}))
    monkeypatch.setattr(Office, "find", lambda: Office(PARTY))
    page.pick(PARTY)
    monkeypatch.setattr("xlrules.browser.sys", SimpleNamespace(platform="emscripten"))
    return page


@pytest.mark.parametrize("path", SHARES)
def test_nothing_is_shared_until_the_gm_leaves_her_out(page, path):
    stopped = page.post(path, **SHARES[path]).text
    assert "Bea.ods" in stopped and ADVICE in stopped and "Go on without it" in stopped
    assert "/apply" not in stopped and "LibreOffice" not in stopped
    before = contents(PARTY)
    page.apply(page.post(path, **SHARES[path], without="Bea.ods"))
    assert {name for name, data in before.items() if contents(PARTY)[name] != data} == {"Ana.xlsx", "Gorp.xlsx"}


@pytest.mark.parametrize("path", SHARES)
def test_nor_does_her_older_workbook_take_her_share(page, path):
    os.utime(put(PARTY / "Bea.xlsx", sheet_of({"pc_name": "Bea", "pc_exhausted": "sí"})), (1e9, 1e9))
    for fields in ({}, {"without": "Bea.ods"}):
        stopped = page.post(path, **SHARES[path], **fields).text
        assert "Bea.ods" in stopped and "/apply" not in stopped


def test_saving_it_as_a_workbook_lets_her_in(page):
    os.utime(PARTY / "Bea.ods", (1e9, 1e9))
    put(PARTY / "Bea.xlsx", sheet_of({"pc_name": "Bea", "pc_strength": 9}))
    page.apply(page.post("/treasure/share", coins="30 gp"))
    assert gold() == [20, 20]
    shown = page.get("/party").text
    assert "in place of Bea.ods" in shown and "Merge the copies" not in shown


@pytest.mark.parametrize("path", ["/party", "/treasure", "/experience", "/table", "/send"])
def test_each_view_of_the_party_says_that_she_is_missing(page, path):
    shown = page.get(path).text
    assert "Bea.ods" in shown and ADVICE in shown


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/rules/send", {"game": "cyclopedia", "setting|cn_per_bonus": "50"}),
        ("/rules/master/send", {"master": "Ana.xlsx", "delivery": "rules"}),
        ("/rules/master/send", {"master": "Ana.xlsx", "delivery": "template"}),
        ("/update", {}),
        ("/recalc", {}),
        ("/repair", {}),
        ("/table/prospects", {}),
    ],
)
def test_so_does_each_other_job_on_the_party(page, path, fields):
    shown = page.post(path, **fields).text
    assert "Bea.ods" in shown and "save it as .xlsx" in shown


def test_so_does_the_gms_screen(page):
    texts = b"".join(parts(page.post("/send/screen").data).values()).decode()
    assert "Bea.ods" in texts and ADVICE in texts


def test_one_that_is_handed_in_gets_the_same_advice(page):
    page.post("/returned/add", {"Gorp.ods": ODS})
    assert ADVICE in page.post("/returned/compare").text
    page.post("/own/files", {"Eva.ods": ODS})
    assert ADVICE in page.get("/own?file=/Eva.ods").text


def test_the_add_in_can_be_downloaded_but_not_installed(page):
    shown = page.get("/send/addin").text
    assert "For Excel, you need the installed app" in shown and "/send/setup" not in shown
    assert "was not found" in page.post("/send/setup/agreed", program="libreoffice").text
    assert "description.xml" in parts(page.post("/send/file", id="libreoffice").data)
