"""What a file keeps when it is rewritten, and a run that is stopped at a bad moment."""

import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, put, typed_in, workbook
from tests.support.breadth import sample, sampled
from xlrules.disk.attributes import copy_download_mark

pytestmark = sampled()

SMALL = workbook({"A1": "=SPEED(660,18)"})
# Each cell compares a million values, so this takes minutes.
SLOW = workbook({f"A{row}": f"=SUMPRODUCT(--(ROW(B:B)>{row}))" for row in range(1, 60)})
PROGRAM = [sys.executable, "-m", "xlrules"]
MARK = b"[ZoneTransfer]\r\nZoneId=3\r\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals, links or permissions")


def mark(path):
    """As a browser marks a download."""
    try:
        if sys.platform == "win32":
            Path(f"{path}:Zone.Identifier").write_bytes(MARK)
        elif sys.platform == "darwin":
            subprocess.run(["xattr", "-w", "user.origin", MARK, path], check=True)
        else:
            os.setxattr(path, "user.origin", MARK)
    except OSError:
        pytest.skip("this drive keeps no extended attributes")


def mark_of(path):
    if sys.platform == "win32":
        return Path(f"{path}:Zone.Identifier").read_bytes()
    if sys.platform == "darwin":
        return subprocess.run(["xattr", "-p", "user.origin", path], capture_output=True, check=True).stdout[: len(MARK)]
    return os.getxattr(path, "user.origin")


def test_a_file_its_backup_and_its_copies_keep_its_attributes(xlrules):
    path, bare = put("a.xlsx", typed_in({**SUPERMAZAS, "pc_gold": "41 "})), put("bare.xlsx", SMALL)
    for original in (path, bare):
        mark(original)
        original.chmod(0o640)
    xlrules("recalc", path, "--out", "copies")
    xlrules("attach", bare, "--edition", "lambda", "-o", "attached.xlsx")
    backup = xlrules("recalc", path, "--rules", put("m.xlsx", typed_in({"rule_coin_cn": 2})), "--json").sheet["backup"]
    for each in (path, Path(backup), Path("copies/a.xlsx"), Path("attached.xlsx")):
        assert mark_of(each) == MARK
        assert each.stat().st_mode == bare.stat().st_mode


def test_the_download_mark_is_a_second_stream(tmp_path):
    old, new = put(tmp_path / "old", b""), put(tmp_path / "new", b"")
    copy_download_mark(old, new)
    assert not Path(f"{new}:Zone.Identifier").exists()
    Path(f"{old}:Zone.Identifier").write_bytes(MARK)
    copy_download_mark(old, new)
    assert Path(f"{new}:Zone.Identifier").read_bytes() == MARK


def test_the_copy_of_a_read_only_sheet_can_be_made_again(xlrules):
    for formula in ("=1+1", "=2+2"):
        path = put(f"{formula[1]}/a.xlsx", workbook({"A1": formula}))
        path.chmod(stat.S_IREAD)
        assert xlrules("recalc", path, "--out", "copies").status == 0
        assert not Path("copies/a.xlsx").stat().st_mode & stat.S_IWUSR


def test_the_next_run_clears_what_a_killed_one_left(xlrules):
    name = ".xlrules-4321-0123abcd.tmp"
    put("party/a.xlsx", SMALL)
    ours = [put(f"{folder}/{name}", b"PK") for folder in ("party", "party/xlrules-backups/earlier", "copies")]
    theirs = put("party/.xlrules-notes.tmp", b"")
    xlrules("recalc", "party", "--check")
    assert all(path.exists() for path in ours)
    xlrules("recalc", "party")
    xlrules("recalc", "party", "--out", "copies")
    assert [path for path in [*ours, theirs] if path.exists()] == [theirs]


def test_an_out_folder_that_cannot_be_written_is_not_blamed_on_the_sheet(xlrules):
    put("taken", b"")
    outcome = xlrules("recalc", put("a.xlsx", SMALL), "--out", Path("taken", "copies"))
    assert outcome.status == 1
    assert f'a.xlsx: "{Path("taken/copies/a.xlsx")}" was not written: its folder' in outcome.text
    assert outcome.text.endswith("1 refused. Nothing was written.")


def interrupted(command, wait):
    """As a terminal does it: to every process of the job. Returns its status and what it complained of."""

    def as_a_job():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=as_a_job) as process:
        wait()
        os.killpg(process.pid, signal.SIGINT)
        try:
            complaint = process.communicate(timeout=20)[1].decode()
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    return process.returncode, complaint


@posix_only
@pytest.mark.parametrize("start", ["fork", "spawn"])
@pytest.mark.parametrize("delay", sample([0, 0.1, 0.3, 0.5, 1.5], every=2, start=1))
def test_ctrl_c_at_any_moment_is_quiet_and_waits_for_no_file(tmp_path, start, delay):
    paths = [put(tmp_path / "party" / f"{name}.xlsx", SLOW) for name in "abc"]
    # Python's own start-up is beyond us, so the clock starts when it first imports the rules.
    script = f"""if __name__ == "__main__":
        import multiprocessing, pathlib, sys, xlrules.__main__
        multiprocessing.set_start_method({start!r})
        started = pathlib.Path({str(tmp_path / "started")!r})
        sys.addaudithook(lambda event, what: event == "import" and what[0] == "xlrules.rules" and started.touch())
        sys.exit(xlrules.__main__.run())"""

    def wait():
        while not (tmp_path / "started").exists():
            time.sleep(0.005)
        time.sleep(delay)

    status, complaint = interrupted([sys.executable, "-c", script, "recalc", tmp_path / "party", "--jobs", "2"], wait)
    assert status == 130
    assert complaint in ("", "xlrules: interrupted: every file is either wholly updated or untouched\n")
    assert {path: path.read_bytes() for path in (tmp_path / "party").iterdir()} == dict.fromkeys(paths, SLOW)


def test_ctrl_c_is_not_lost_in_a_module_that_is_loading(tmp_path):
    put(tmp_path / "a.xlsx", SMALL)
    script = """if __name__ == "__main__":
        import contextlib, signal, sys, xlrules.__main__

        def swallow_it(event, what):
            if event == "import" and what[0] == "lxml.etree":
                with contextlib.suppress(KeyboardInterrupt):
                    signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(swallow_it)
        sys.exit(xlrules.__main__.run())"""
    done = subprocess.run([sys.executable, "-c", script, "recalc", "a.xlsx"], capture_output=True, cwd=tmp_path)
    assert done.returncode == 130
    assert done.stderr == b""
    assert (tmp_path / "a.xlsx").read_bytes() == SMALL


@posix_only
@pytest.mark.parametrize("arguments", [["calc"], ["--help"], ["recalc", "a.xlsx", "--json"], ["new", "A", "B"]])
@pytest.mark.parametrize("output", ["closed", "full"])
def test_an_output_that_is_lost_stops_it_quietly(tmp_path, arguments, output):
    put(tmp_path / "a.xlsx", SMALL)
    if output == "closed":
        reading, writing = os.pipe()
        os.close(reading)
    elif Path("/dev/full").exists():
        writing = os.open("/dev/full", os.O_WRONLY)
    else:
        pytest.skip("this system has no /dev/full")
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    done = subprocess.run([*PROGRAM, *arguments], stdout=writing, stderr=subprocess.PIPE, cwd=tmp_path, env=buffered)
    os.close(writing)
    assert done.returncode == 1
    assert done.stderr == b""
