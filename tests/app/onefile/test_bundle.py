"""What the worker gets, from a stand-in for Pyodide and a small library."""

import json
import lzma
import os
from importlib.metadata import version

import pytest

from tests.support.books import parts, put, zipped
from tests.support.breadth import sampled
from xlrules.app.onefile import bundle
from xlrules.app.onefile.libraries import Library

pytestmark = sampled(tests=1)

LOADER = 'export const text = "</script>\\n";\n'
PYODIDE = {
    "pyodide.mjs": LOADER.encode(),
    "pyodide.asm.mjs": b"export default 1;",
    "pyodide.asm.wasm": b"\0asm",
    "pyodide-lock.json": b'{"info": {"python": "3.14"}, "packages": {"numpy": {}}}',
    "python_stdlib.zip": zipped({"json/__init__.py": "1", "unittest/case.py": "2", "pdb.py": "3", "os.py": "4"}),
}


@pytest.fixture(autouse=True)
def ours(monkeypatch, tmp_path):
    """A small package stands for ours, which takes seconds to compress."""
    for name in ("__init__.py", "b.py", "a/c.json", "cli/d.py", "__pycache__/b.pyc", "a/.DS_Store"):
        put(tmp_path / "small" / name, name.encode())
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(bundle, "pyodide_files", lambda: PYODIDE)
    monkeypatch.setattr(bundle, "OURS", Library("small", ("cli/*",)))
    monkeypatch.setattr(bundle, "LIBRARIES", [Library("blinker", taken=("base.py",))])
    return tmp_path / "small"


def test_the_packages_have_their_files_and_their_versions():
    carried = parts(lzma.decompress(bundle.payload()["packages"]))
    about = f"blinker-{version('blinker')}.dist-info/METADATA"
    assert set(carried) == {"small/__init__.py", "small/b.py", "small/a/c.json", "blinker/base.py", about}
    assert carried["small/a/c.json"] == b"a/c.json"


def test_the_standard_library_loses_only_what_is_unused():
    assert parts(bundle.payload()["stdlib"]) == {"json/__init__.py": b"1", "os.py": b"4"}


def test_pyodide_goes_in_unchanged_and_knows_no_package_to_fetch():
    payload = bundle.payload()
    first, _, rest = payload["script"].decode().partition(";\n//")
    carried = json.loads(first.removeprefix("globalThis.pyodide = "))
    assert (carried["loader"], carried["lock"]) == (LOADER, {"info": {"python": "3.14"}, "packages": {}})
    assert "function startPython" in rest
    assert payload["wasm"] == b"\0asm"


def test_the_same_files_give_the_same_bytes_whenever_and_however_they_are_listed(ours, monkeypatch):
    first, listed = bundle.payload(), Library.files
    os.utime(ours / "b.py", (1e9, 1e9))
    monkeypatch.setattr("time.time", lambda: 2e9)
    monkeypatch.setattr(Library, "files", lambda self: dict(reversed(listed(self).items())))
    assert bundle.payload() == first
    put(ours / "b.py", b"changed")
    assert bundle.payload() != first
