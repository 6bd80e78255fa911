"""Fetching Pyodide, from a stand-in for npm and a server on this computer."""

import base64
import hashlib
import io
import os
import sys
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from tests.support.books import put
from xlrules.app.onefile import runtime
from xlrules.jobs.common.errors import Rejected

FILES = {"pyodide.mjs": b"the loader", "pyodide.asm.wasm": b"the engine"}
# It notes how it was called, and does what `npm pack` does: it leaves the archive in the current folder.
NPM = """
import pathlib, shutil, sys, time
here = pathlib.Path(__file__).parent
with (here / "calls").open("a") as calls:
    print(*sys.argv[1:], file=calls)
{}
"""
PACKS = f"shutil.copy(here.parent / 'registry' / {runtime.ARCHIVE!r}, '.')"


def archive_of(files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


PINNED = archive_of(FILES)


class Registry(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def registry(tmp_path, monkeypatch):
    """Serves the pinned archive. The cache is empty, and there is no npm."""
    with HTTPServer(("127.0.0.1", 0), partial(Registry, directory=tmp_path / "registry")) as server:
        server.asked, server.file = [], put(tmp_path / "registry" / runtime.ARCHIVE, PINNED)
        monkeypatch.setattr(runtime, "ADDRESS", f"http://127.0.0.1:{server.server_port}/{runtime.ARCHIVE}")
        monkeypatch.setattr(
            runtime, "INTEGRITY", f"sha512-{base64.b64encode(hashlib.sha512(PINNED).digest()).decode()}"
        )
        monkeypatch.setattr(runtime, "cache_file", lambda: tmp_path / "cache" / runtime.ARCHIVE)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def npm(tmp_path):
    """Installs an npm that runs some Python, and gives the file that lists its calls."""

    def install(code=PACKS):
        script = put(tmp_path / "bin" / "fake.py", NPM.format(code).encode())
        if os.name == "nt":
            put(script.with_name("npm.cmd"), f'@"{sys.executable}" "{script}" %*'.encode())
        else:
            put(script.with_name("npm"), f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"'.encode()).chmod(0o755)
        return script.with_name("calls")

    return install


def failure():
    with pytest.raises(Rejected) as raised:
        runtime.pyodide_files()
    words = raised.value.reason.text("en")
    assert words.endswith(f"download {runtime.ADDRESS} yourself and save it as {runtime.cache_file()}")
    assert not runtime.cache_file().exists()
    return words


def test_without_npm_it_comes_from_the_registry_once(registry):
    assert runtime.cached() is None
    assert runtime.pyodide_files() == runtime.pyodide_files() == FILES
    assert registry.asked == [f"/{runtime.ARCHIVE}"]
    assert list(runtime.cache_file().parent.iterdir()) == [runtime.cache_file()]


def test_npm_is_asked_instead_once_and_runs_no_script(registry, npm):
    calls = npm()
    assert runtime.pyodide_files() == runtime.pyodide_files() == FILES
    [call] = calls.read_text().splitlines()
    assert call.split()[:3] == ["pack", f"pyodide@{runtime.VERSION}", "--ignore-scripts"]
    assert registry.asked == []


def test_npm_leaves_nothing_in_the_current_folder_and_waits_for_no_answer(npm, tmp_path):
    npm(f"assert sys.stdin.read() == ''; pathlib.Path('npm-debug.log').touch(); {PACKS}")
    assert runtime.pyodide_files() == FILES
    assert {path.name for path in tmp_path.iterdir()} == {"party", "registry", "bin", "cache"}


@pytest.mark.parametrize("has_npm", [False, True])
def test_another_archive_is_refused_and_not_kept(registry, npm, has_npm):
    if has_npm:
        npm()
    registry.file.write_bytes(archive_of(FILES | {"pyodide.mjs": b"another loader"}))
    assert "what came does not have the expected hash" in failure()


def test_a_damaged_cache_is_fetched_again(registry):
    put(runtime.cache_file(), PINNED[:-1])
    assert runtime.pyodide_files() == FILES
    assert (len(registry.asked), runtime.cache_file().read_bytes()) == (1, PINNED)


def test_a_cache_that_cannot_be_written_only_costs_another_download(registry):
    put(runtime.cache_file().parent, b"a file in the folder's place")
    assert runtime.pyodide_files() == runtime.pyodide_files() == FILES
    assert len(registry.asked) == 2


def test_the_advice_for_a_registry_that_fails_works(registry):
    registry.file.unlink()
    assert "404" in failure()
    put(runtime.cache_file(), PINNED)
    assert runtime.pyodide_files() == FILES


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sys.exit('npm error code ENOTFOUND\\nnpm error and more')", "(npm error code ENOTFOUND)"),
        ("sys.exit(1)", "(npm did not answer)"),
        ("pass", runtime.ARCHIVE + "')"),
    ],
)
def test_when_npm_fails_its_registry_is_not_gone_around(registry, npm, code, cause):
    npm(code)
    assert cause in failure()
    assert registry.asked == []


def test_an_npm_that_hangs_is_given_up(npm, monkeypatch):
    npm("time.sleep(3)")
    monkeypatch.setattr(runtime, "_MOST_SECONDS", 0.1)
    assert "(npm did not answer)" in failure()
