"""Writes the app as one file: its page, its styles and scripts, and Python itself, packed as text."""

import base64
import gzip
import hashlib
import tempfile
from itertools import product
from pathlib import Path

from flask import render_template
from markupsafe import Markup

from xlrules.app.frame import SCRIPT, styles
from xlrules.app.onefile.browser_desk import BrowserDesk
from xlrules.app.onefile.bundle import payload
from xlrules.app.onefile.licences import licences
from xlrules.app.onefile.station import application_for
from xlrules.locale import LANGUAGES, SHEET_LANGUAGE


def _script(name: str) -> str:
    return SCRIPT.with_name(name).read_text(encoding="utf-8")


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _policy(scripts: list[str], style: str) -> str:
    """Allows our own scripts and styles, and the worker. Nothing may be fetched."""
    return (
        f"default-src 'none'; script-src {' '.join(map(_allowed, scripts))} 'wasm-unsafe-eval' blob: data:; "
        f"worker-src blob: data:; style-src {_allowed(style)}; img-src data:; base-uri 'none'; form-action 'none'"
    )


def _first_pages(home: Path) -> dict[str, str]:
    """Draws Start for each language and kind of browser, so that it can be shown before Python has started."""
    pages = {}
    for lang, can_open_folders in product(LANGUAGES, (False, True)):
        client = application_for(BrowserDesk(home, lang, can_open_folders)).test_client()
        pages[f"{lang}-{'folders' if can_open_folders else 'zips'}"] = client.get("/start").text
    return pages


def one_file() -> bytes:
    packed = {name: base64.b64encode(gzip.compress(data, mtime=0)).decode() for name, data in payload().items()}
    scripts, style = [_script("host.js"), _script("page.js")], styles()
    with tempfile.TemporaryDirectory() as home:
        first_pages = _first_pages(Path(home))
        with application_for(BrowserDesk(Path(home), SHEET_LANGUAGE, False)).test_request_context():
            return render_template(
                "onefile/page.html",
                policy=_policy(scripts, style),
                scripts=list(map(Markup, scripts)),
                style=Markup(style),
                icon=base64.b64encode(SCRIPT.with_name("icon.svg").read_bytes()).decode(),
                first_pages=first_pages,
                packed={name: Markup(text) for name, text in packed.items()},
                licences=licences(),
            ).encode()
