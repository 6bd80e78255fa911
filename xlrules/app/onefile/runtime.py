"""Fetches the pinned Pyodide once, checks its hash, and keeps it in the user's cache."""

import base64
import contextlib
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from http.client import HTTPException
from pathlib import Path

from platformdirs import user_cache_path

from xlrules.jobs.common.errors import Rejected
from xlrules.locale import Message, tr

VERSION = "314.0.8"
# As `npm view pyodide@VERSION dist.integrity` gives it.
INTEGRITY = "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
ARCHIVE = f"pyodide-{VERSION}.tgz"
ADDRESS = f"https://registry.npmjs.org/pyodide/-/{ARCHIVE}"
_MOST_SECONDS = 300
_MOST_SECONDS_OF_SILENCE = 30
_MOST_BYTES = 20 * 2**20


def cache_file() -> Path:
    return user_cache_path("xlrules", appauthor=False) / ARCHIVE


def _is_the_pinned_one(archive: bytes) -> bool:
    return f"sha512-{base64.b64encode(hashlib.sha512(archive).digest()).decode()}" == INTEGRITY


def cached() -> bytes | None:
    """Gives the archive if it is in the cache and whole. It never fetches."""
    with contextlib.suppress(OSError):
        if _is_the_pinned_one(archive := cache_file().read_bytes()):
            return archive
    return None


def _not_fetched(cause: Message | str) -> Rejected:
    return Rejected(
        tr(
            "Pyodide, which runs Python in the browser, could not be fetched ({cause}): check the connection and try "
            "again, or download {address} yourself and save it as {path}",
            cause=cause,
            address=ADDRESS,
            path=str(cache_file()),
        )
    )


def _through_npm(npm: str) -> bytes:
    """npm knows the registry and the proxy that this computer is meant to use."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        try:
            done = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MOST_SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            raise _not_fetched(tr("npm did not answer")) from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0].strip()
            raise _not_fetched(said or tr("npm did not answer"))
        return Path(folder, ARCHIVE).read_bytes()


def _from_the_registry() -> bytes:
    with urllib.request.urlopen(ADDRESS, timeout=_MOST_SECONDS_OF_SILENCE) as response:
        return bytes(response.read(_MOST_BYTES))


def _fetched() -> bytes:
    npm = shutil.which("npm")  # on Windows this finds npm.cmd
    try:
        archive = _through_npm(npm) if npm else _from_the_registry()
    except (OSError, HTTPException) as error:
        raise _not_fetched(str(error)) from None
    if not _is_the_pinned_one(archive):
        raise _not_fetched(tr("what came does not have the expected hash"))
    return archive


def _keep(archive: bytes) -> None:
    """The file gets its name only when whole. A cache that cannot be written only costs another download."""
    path = cache_file()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            Path(folder, ARCHIVE).write_bytes(archive)
            Path(folder, ARCHIVE).replace(path)


def pyodide_files() -> dict[str, bytes]:
    """Gives the files of the npm package by their names, and fetches it first if need be."""
    if (archive := cached()) is None:
        _keep(archive := _fetched())
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {each.name.removeprefix("package/"): file.read() for each in tar if (file := tar.extractfile(each))}
