"""A computer that gets in the way: a file that is held, a disk that is full, a terminal without accents."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.books import SUPERMAZAS, contents, first_release, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.writes import before_each_write
from xlrules.disk import files
from xlrules.workbook.limits import Refused

pytestmark = sampled(tests=4)


class Clock:
    """Moves on only when it is slept on."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def held_until(monkeypatch):
    """Has a file held by another program for some seconds, as on Windows."""
    monkeypatch.setattr(files, "time", clock := Clock())
    monkeypatch.setattr(files, "SECONDS_TO_INSIST", 2.0)

    def holding(seconds):
        def step_in(_):
            if clock.now < seconds:
                raise PermissionError

        return before_each_write(step_in)

    return holding


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_written(tmp_path, held_until):
    path = put(tmp_path / "a.xlsx", b"old")
    with held_until(1.5):
        files.write_file(path, b"new")
    assert path.read_bytes() == b"new"


def test_one_that_stays_held_is_refused(tmp_path, held_until):
    path = put(tmp_path / "a.xlsx", b"old")
    with held_until(3), pytest.raises(Refused, match="close it if it is open"):
        files.write_file(path, b"new")
    assert contents(tmp_path) == {"a.xlsx": b"old"}


def test_a_save_by_whoever_held_it_is_not_overwritten(tmp_path, held_until):
    path = put(tmp_path / "a.xlsx", b"old")

    def check():
        files.check_unchanged(path, files.fingerprint(b"old"))
        put(path, b"theirs")

    with held_until(1), pytest.raises(Refused, match="changed while"):
        files.write_file(path, b"new", check=check)
    assert path.read_bytes() == b"theirs"


@pytest.mark.parametrize(
    "command",
    ["update p --to master.xlsx", "update p --edition xlwings", "new --roster r.csv --lang en --rules master.xlsx -o p",
     "party p", "addin build"],
)  # fmt: skip
def test_a_full_disk_is_a_message(xlrules, monkeypatch, command):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    put("p/a.xlsx", first_release(SUPERMAZAS))
    put("master.xlsx", typed_in({"rule_cn_per_bonus": 51}))
    put("r.csv", b"Name\nAna\n")
    before = contents(".")
    # The libraries that draw and that build macros write temporary files of their own.
    monkeypatch.setattr(tempfile, "_get_candidate_names", fail)
    monkeypatch.setattr(os, "fsync", fail)
    outcome = xlrules(*command.split())
    assert outcome.status == 1
    assert "the disk is full" in outcome.text
    assert contents(".") == before


def test_so_is_a_write_that_fails_half_way_through_a_tab(tmp_path):
    pytest.importorskip("resource", reason="this system cannot limit the size of a file")
    script = (
        "import resource, xlrules.__main__ as program\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))\n"
        "raise SystemExit(program.run())"
    )
    command = [sys.executable, "-B", "-c", script, "new", "Ana"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "EFBIG" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets the terminal decide how files are named")
@pytest.mark.parametrize("arguments", [["new", "Íñigo"], ["new", "--roster", "r.csv"]])
def test_an_accented_name_on_an_ascii_terminal_is_a_message(tmp_path, arguments):
    put(tmp_path / "r.csv", "Name\nÍñigo\n".encode())
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "xlrules", *arguments]
    done = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True, check=False)
    assert done.returncode == 1
    assert b"switch it to UTF-8" in b" ".join(done.stderr.split())
    assert list(Path(tmp_path).glob("*.xlsx")) == []


def test_a_file_that_cannot_be_read_for_a_moment_is_read(tmp_path, held_until, monkeypatch):
    path, read_bytes = put(tmp_path / "a.xlsx", b"old"), Path.read_bytes

    def held(path):
        if files.time.now < 1.5:
            raise PermissionError
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", held)
    assert files.read_file(path) == b"old"


@always
def test_macos_is_asked_to_empty_the_drives_cache_before_a_file_gets_its_name(tmp_path, monkeypatch):
    path, asked = tmp_path / "a.xlsx", []

    def refuse(_, command):
        asked.append((command, path.exists()))
        raise OSError(errno.ENOTSUP, "as a network drive does")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=refuse, F_FULLFSYNC="all"))
    files.write_file(path, b"new")
    assert (asked, path.read_bytes()) == ([("all", False)], b"new")
