"""A GM at the app as one file, opened from the disk in a real Chromium."""

import contextlib
import json
import os
import tempfile
from pathlib import Path

import pytest

from tests.support.browser import LAPTOP, Visitor, chromium_program

# With no screen there is no dialog to pick a folder in, or to allow writing. A folder that is dropped on the page gives
# the same kind of handle, and these settings allow what the GM would have been asked.
_ALLOWED = {"default_content_setting_values": {"file_system_write_guard": 1, "file_system_read_guard": 1}}
# Chromium asks Safe Browsing about each file that a page writes, and waits 5 s where a network drops the question.
_PREFERENCES = {"profile": _ALLOWED, "safebrowsing": {"enabled": False}}
_PICK_WHAT_IS_DROPPED = """() => addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const handle = event.dataTransfer.items[0].getAsFileSystemHandle();
    window.showDirectoryPicker = () => handle;
}, {capture: true, once: true})"""


def built_file():
    """Building it may need the network, so the tests take one that was built beforehand."""
    if not (path := os.environ.get("XLRULES_ONE_FILE")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("XLRULES_ONE_FILE does not name the app as one file")
    return Path(path)


class FileVisitor(Visitor):
    """`requests` lists whatever the page or its worker has asked of a network."""

    def __init__(self, page):
        super().__init__(page)
        self.folder, self.requests, self._has_handed_in = None, [], False
        page.context.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith(("file:", "blob:", "data:")):
            self.requests.append(request.url)

    def drop(self, *paths):
        """Drops real files or folders on the page, as from the desktop."""
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(Path(path).resolve()) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 5, "y": 5, "data": data})
        session.detach()

    def pick(self, folder):
        self.folder, self._has_handed_in = Path(folder).resolve(), False
        self.go("/start")
        self.page.evaluate(_PICK_WHAT_IS_DROPPED)
        self.drop(self.folder)
        self.page.locator("[data-post='/start/pick']").click()
        self.settle()

    def hand_in(self, *paths, within=None):
        self._has_handed_in = True
        super().hand_in(*paths, within=within)

    def reload(self):
        """The GM must pick the folder again. They would have to hand files in again too, so then it only redraws."""
        place = self.page.evaluate("location.hash.slice(1)")
        if not self._has_handed_in:
            super().reload()
            self.pick(self.folder)
        self.go(place)
        # After a reload, the keyboard begins at the top.
        self.page.evaluate("Object.assign(document.body, {tabIndex: -1}).focus()")

    def begin_afresh(self):
        """Forgets all that a test has left in the page, but keeps Python, which takes seconds to start."""
        self.page.evaluate("sessionStorage.clear(); document.querySelector('dialog').close()")
        self.page.set_viewport_size(LAPTOP)
        self.page.emulate_media(media="screen", color_scheme="light")
        self.go("/start")
        self.speak("en")
        self.faults.clear()


@contextlib.contextmanager
def opened(browser, file, script="", **options):
    """Opens the file in a new profile. `script` runs before the page's own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "Default").mkdir()
        Path(profile, "Default", "Preferences").write_text(json.dumps(_PREFERENCES), encoding="utf-8")
        options = {"executable_path": chromium_program(), "viewport": LAPTOP, "locale": "en-GB"} | options
        with browser.browser_type.launch_persistent_context(profile, **options) as context:
            context.add_init_script(script)
            visitor = FileVisitor(context.pages[0])
            visitor.open(file.as_uri())
            yield visitor
