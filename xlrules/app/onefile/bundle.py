"""Gathers what the worker needs to run this package: Pyodide, its standard library, and the Python packages."""

import io
import json
import lzma
import zipfile
from importlib.metadata import version

from xlrules.app.frame import SCRIPT
from xlrules.app.onefile.libraries import LIBRARIES, OURS, matches
from xlrules.app.onefile.runtime import pyodide_files

# The larger parts of the standard library that nothing in a browser's worker imports.
_UNUSED = (
    *("_pyrepl/*", "ctypes/*", "dbm/*", "multiprocessing/*", "sqlite3/*", "unittest/*", "wsgiref/*", "xmlrpc/*"),
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "bdb.py", "doctest.py", "ftplib.py", "imaplib.py", "mailbox.py"),
    *("optparse.py", "pdb.py", "pickletools.py", "poplib.py", "pydoc.py", "smtplib.py", "trace.py"),
)


def _zipped(files: dict[str, bytes]) -> bytes:
    """The files are stored as they are, since the whole compresses better. The same files give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0  # or it would tell which system built the file
            archive.writestr(entry, files[name])
    return buffer.getvalue()


def _standard_library(zipped: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not matches(name, _UNUSED)}


def packages() -> dict[str, bytes]:
    files = OURS.files()
    for library in LIBRARIES:
        name, release = library.name, version(library.name)
        files |= library.files()
        files[f"{name}-{release}.dist-info/METADATA"] = f"Name: {name}\nVersion: {release}\n".encode()
    return files


def _script(pyodide: dict[str, bytes]) -> bytes:
    """Pyodide's two modules go in as texts, unchanged, for worker.js to import."""
    parts = {
        "loader": pyodide["pyodide.mjs"].decode(),
        "engine": pyodide["pyodide.asm.mjs"].decode(),
        "lock": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
    }
    ours = SCRIPT.with_name("worker.js").read_text(encoding="utf-8")
    return f"globalThis.pyodide = {json.dumps(parts)};\n{ours}".encode()


def payload() -> dict[str, bytes]:
    """Gives the worker's script, and the three parts that it starts Python from."""
    pyodide = pyodide_files()
    return {
        "script": _script(pyodide),
        "wasm": pyodide["pyodide.asm.wasm"],
        "stdlib": _zipped(_standard_library(pyodide["python_stdlib.zip"])),
        # The frozen formats repeat each other from further back than the page's gzip can see.
        "packages": lzma.compress(_zipped(packages())),
    }
