"""One evening in Firefox, which opens no folder. Playwright cannot drive the one that people install."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.books import Saved, put
from tests.support.far_page import gold
from tests.support.mail import PARTY, gm_sets, items_of, played
from tests.support.onefile import built_file

_PATIENCE = 120


class FirefoxVisitor:
    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, _PATIENCE, 0.1).until(lambda _: condition())

    def find(self, selector):
        """Waits until the page has its answers, and has this."""
        return self.wait_for(lambda: self.driver.find_element("css selector", f"body[aria-busy=false] {selector}"))

    def apply(self):
        self.find("dialog[open] [data-post='/apply']").click()
        self.find("#notice .toast")

    def go(self, place):
        self.find(f"nav a[href='#{place}']").click()
        self.find(f"nav a[href='#{place}'][aria-current]")


@pytest.fixture
def gm():
    file = built_file()
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox and geckodriver are not both installed")
    from selenium import webdriver

    (downloads := Path("downloads").resolve()).mkdir()
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "es")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1366, 1000)
        firefox.get(file.as_uri())
        yield FirefoxVisitor(firefox)


def finished_downloads():
    return (
        []
        if list(Path("downloads").glob("*.part"))
        else [p for p in Path("downloads").glob("*.zip") if p.stat().st_size]
    )


def test_an_evening_from_last_times_zip_to_tonights(gm, xlrules):
    gm_sets("gold=15")
    returned = put("mail/ficha de Gorp.xlsx", played((PARTY / "Gorp.xlsx").read_bytes(), [("antorcha", 3)]))
    assert "Elegir una carpeta" not in gm.find("main").text
    gm.find(".drop input").send_keys(str(Path(shutil.make_archive("ayer", "zip", ".", str(PARTY))).resolve()))

    gm.find("[aria-label='Cambiar los puntos de golpe de Ana']").send_keys("-3")
    gm.find("li:has([aria-label$=' de Ana']) form:has([name=relative]) button").click()
    gm.apply()
    gm.go("/treasure")
    gm.find("[name=coins]").send_keys("20 mo")
    gm.find("[formaction='/treasure/share']").click()
    gm.apply()
    gm.go("/returned")
    gm.find(".drop input").send_keys(str(returned.resolve()))
    gm.find("[formaction='/returned/merge']").click()
    gm.apply()

    gm.find(".whereabouts.unsaved button").click()
    [download] = gm.wait_for(finished_downloads)
    gm.find(".whereabouts:not(.unsaved)")
    shutil.unpack_archive(download, "taken")
    taken = Path("taken", PARTY)
    assert (gold(taken), Saved(taken / "Ana.xlsx")["pc_hp"]) == ([25, 25], 5)
    assert items_of(taken / "Gorp.xlsx") == {"antorcha": 3}

    for _ in range(4):
        assert xlrules("undo", taken).status == 0
    assert gold(taken) == [10, 10]
