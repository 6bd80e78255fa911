"""A GM at the app, in a real browser."""

import contextlib
import os
import shutil
import threading
from pathlib import Path

from xlrules.app.desk import Desk
from xlrules.app.launch.server import AppServer
from xlrules.app.memory import Preferences

LAPTOP, PHONE = {"width": 1366, "height": 800}, {"width": 375, "height": 740}
# The first job of a kind may have much to import, on a machine that is busy with other tests.
_PATIENCE = 60_000


def chromium_program():
    return shutil.which(os.environ.get("XLRULES_CHROMIUM", "chromium"))


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium_program()) as browser:
        yield browser


@contextlib.contextmanager
def serving(desk):
    server = AppServer(desk)
    thread = threading.Thread(target=server.serve)
    thread.start()
    try:
        yield server.address
    finally:
        server.stop()
        thread.join()


def desk_at(folder, settings, lang="en"):
    desk = Desk(Preferences(Path(settings, "app.json"), lang))
    if folder:
        Path(folder).mkdir(exist_ok=True)
        desk.open(Path(folder))
    return desk


class Visitor:
    """Acts through what a GM sees, and waits after each step until the page has its answers."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(_PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        # Whatever the content policy blocks, and every answer of 400 or more, is an error in the console.
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))

    def settle(self):
        # Waiting for a selector would look only every half second, which shows in a benchmark.
        self.page.wait_for_function("() => document.body?.ariaBusy === 'false'", polling=20)

    def open(self, address):
        self.page.goto(address)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def go(self, place):
        """Draws a place afresh, as in gm.go("/character?file=Ana.xlsx")."""
        announce = "place => { history.pushState(null, '', '#' + place); dispatchEvent(new Event('hashchange')) }"
        self.page.evaluate(announce, place)
        self.settle()

    @property
    def dialog(self):
        return self.page.locator("dialog[open]")

    @property
    def front(self):
        """The dialog if it is open, and else the whole page."""
        return self.dialog if self.dialog.count() else self.page.locator("body")

    @property
    def text(self):
        return " ".join(self.front.inner_text().split())

    def click(self, name, within=None):
        scope = within or self.front
        control = scope.get_by_role("button", name=name, exact=True).or_(
            scope.get_by_role("link", name=name, exact=True)
        )
        address = control.first.get_attribute("href")
        control.first.click()
        if address:  # the browser tells the page of a new address only later
            self.page.evaluate("new Promise(done => setTimeout(done, 30))")
        self.settle()

    def field(self, label, within=None):
        return (within or self.front).get_by_label(label).and_(self.page.locator("input, select, textarea")).first

    def type(self, label, text, within=None):
        self.field(label, within).fill(text)
        self.settle()

    def choose(self, label, option, within=None):
        self.field(label, within).select_option(label=option)
        self.settle()

    def tick(self, label, is_ticked=True, within=None):
        self.field(label, within).set_checked(is_ticked)
        self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def hand_in(self, *paths, within=None):
        (within or self.front).locator("input[type=file]").first.set_input_files(list(map(str, paths)))
        self.settle()

    def apply(self):
        self.dialog.locator("[data-post='/apply']").click()
        self.settle()
        assert not self.dialog.count(), self.text

    def download(self, name, within=None):
        """Clicks a button, and gives the name and the bytes of the file that comes."""
        with self.page.expect_download() as coming:
            self.click(name, within)
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    def speak(self, lang):
        self.click({"es": "Español", "en": "English"}[lang])

    def barriers(self):
        """Lists what axe finds against WCAG and its best practices, and a page that is wider than its window."""
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page).response["violations"]
        barriers = [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in found]
        overflows = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return barriers + (["it scrolls sideways"] if overflows else [])

    def check_access(self):
        """Checks what is on the page on a laptop in the light, and on a phone in the dark."""
        for size, scheme in ((PHONE, "dark"), (LAPTOP, "light")):
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme=scheme)
            assert self.barriers() == [], (size, scheme)

    def picture(self, path, size=LAPTOP, scheme="light"):
        self.page.set_viewport_size(size)
        self.page.emulate_media(color_scheme=scheme)
        self.page.screenshot(path=path, full_page=not self.dialog.count())


@contextlib.contextmanager
def visiting(browser, desk):
    with serving(desk) as address, browser.new_context(viewport=LAPTOP) as context:
        visitor = Visitor(context.new_page())
        visitor.open(address)
        yield visitor
