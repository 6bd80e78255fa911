"""Bad files, bad moments and big files: each is explained, and nothing is lost."""

import errno
import itertools
import os
import random
import re
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.books import (
    SUPERMAZAS,
    Saved,
    parts,
    put,
    recalculated,
    rewritten,
    sheet_of,
    typed_in,
    workbook,
    zipped,
)
from tests.support.breadth import wide_only
from tests.support.homemade import homemade_sheet
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.games import RULESET
from xlrules.jobs.common import workers
from xlrules.jobs.common.describing import describe
from xlrules.jobs.common.report import Planned, Report
from xlrules.repair.mending import diagnose
from xlrules.rules.values import RuleError
from xlrules.store.discover import Found
from xlrules.workbook import limits
from xlrules.workbook.limits import Refused

SHEET = "xl/worksheets/sheet1.xml"
SMALL = workbook({"A1": "=SPEED(660,18)"})
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
ENTITY = b'<!DOCTYPE w [<!ENTITY e SYSTEM "secret.txt">]><worksheet'
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals, links or permissions")


@pytest.fixture(autouse=True)
def _ctrl_c_works():
    """A shell ignores it in a job that it starts in the background, and children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def with_rows(rows):
    return rewritten(SMALL, SHEET, rb"</sheetData>", rows + b"</sheetData>")


def with_formulas(count):
    return with_rows(b'<row r="2">%b</row>' % (b'<c r="A2"><f>1</f></c>' * count))


BAD_FILES = {
    "empty": (lambda: b"", "is empty"),
    "cut": (lambda: SMALL[:-200], "cut short"),
    "encrypted": (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "xls": (lambda: OLE, "old .xls format"),
    "ods": (lambda: zipped({"mimetype": b"application/vnd.oasis.opendocument.spreadsheet"}), "OpenDocument"),
    "strict": (
        lambda: rewritten(
            SMALL, "xl/workbook.xml", rb"schemas.openxmlformats.org/spreadsheetml", b"purl.oclc.org/ooxml"
        ),
        "Strict",
    ),
    "csv": (lambda: b"nombre;fuerza\n", "not a workbook"),
    "zip": (lambda: zipped({"a.txt": b""}), "no workbook in it"),
    "docx": (lambda: zipped({**parts(SMALL), "xl/workbook.xml": b"<document/>"}), "another kind of Office document"),
    "broken xml": (lambda: rewritten(SMALL, SHEET, b"</worksheet>", b""), "not valid XML"),
    "entity": (lambda: rewritten(SMALL, SHEET, b"<worksheet", ENTITY), "entities"),
    "unpacked": (lambda: zipped({**parts(SMALL), SHEET: bytes(limits.MAX_UNPACKED + 1)}), "200 MB unpacked"),
    "tags": (lambda: with_rows(b"<row/>" * limits.MAX_XML_NODES), "XML tags"),
    "formulas": (lambda: with_rows(b'<row r="2"><c r="A2"><f t="array" ref="A2:XFD99999">1</f></c></row>'), "formulas"),
    "many formulas": (lambda: with_formulas(limits.MAX_FORMULAS), "1,200,000 formulas"),
    "text": (lambda: workbook({f"A{row}": '=REPT("x",32000)' for row in range(1, 2000)}), "characters"),
    "newer": (lambda: typed_in({"xlrules_format": 99}), "upgrade xlrules"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_gets_its_cause_and_the_others_get_done(xlrules, kind):
    make, cause = BAD_FILES[kind]
    data = make()
    bad, _ = put("party/a.xlsx", data), put("party/b.xlsx", SMALL)
    outcome = xlrules("recalc", "party", "--json")
    first, second = outcome.json["sheets"]
    assert (outcome.status, first["status"], second["status"], bad.read_bytes()) == (1, "refused", "updated", data)
    assert cause in first["problems"][0]["message"]


@wide_only
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on a process's memory")
@pytest.mark.parametrize("kind", ["many formulas", "unpacked", "no room"])
def test_a_refusal_holds_under_a_memory_cap(tmp_path, kind):
    make, cause = BAD_FILES.get(kind, (lambda: with_rows(b"<row/>" * 4_000_000), "free memory"))
    script = "import resource as r, sys, xlrules.cli as c; r.setrlimit(r.RLIMIT_AS, (2**28, 2**28)); sys.exit(c.main())"
    command = [sys.executable, "-c", script, "recalc", "--json", put(tmp_path / "a.xlsx", make())]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert cause in done.stdout


@wide_only
def test_attach_is_not_refused_for_what_it_need_not_calculate(xlrules):
    path = put("a.xlsx", with_formulas(limits.MAX_FORMULAS))
    assert xlrules("attach", path, "-o", "b.xlsx", "--edition", "lambda").status == 0
    assert parts(Path("b.xlsx").read_bytes())[SHEET] == parts(path.read_bytes())[SHEET]


def test_part_names_with_backslashes(xlrules):
    # zipfile would turn them into slashes on Windows.
    data = zipped({name.replace("/", "|"): part for name, part in parts(SMALL).items()})
    for name in parts(SMALL):
        data = data.replace(name.replace("/", "|").encode(), name.replace("/", "\\").encode())
    path = put("a.xlsx", data)
    assert xlrules("recalc", path).status == 0
    assert Saved(path)["A1"] == 120


def test_too_many_cells(monkeypatch):
    monkeypatch.setattr("xlrules.workbook.limits.MAX_CELLS", 10)
    with pytest.raises(Refused, match="10 cells"):
        open_character(workbook({f"A{row}": row for row in range(1, 12)}))


@pytest.mark.parametrize(("limit", "value", "cause"), [("MAX_SECONDS", -1, "seconds"), ("MAX_MEMORY", 0, "memory")])
@pytest.mark.parametrize("formula", ["=7*6", "=SUMPRODUCT(ROW(B:B)*2)"])
def test_a_calculation_under_way_is_stopped(monkeypatch, formula, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr(limits, "_peak_memory", itertools.count().__next__)
    with pytest.raises(Refused, match=cause):
        open_character(workbook({f"A{row}": formula for row in range(1, 300 if "*6" in formula else 2)}))


def test_text_that_doubles_cannot_fill_the_memory():
    cells = {"A1": "x", **{f"A{row}": f"=A{row - 1}&A{row - 1}" for row in range(2, 60)}}
    assert str(open_character(workbook(cells)).value((0, 59, 1))) == "#VALUE!"


@pytest.mark.parametrize("lock", ["~$Supermazas.xlsx", "~$permazas.xlsx", ".~lock.Supermazas.xlsx#"])
def test_an_open_file_is_left_alone(xlrules, lock):
    path, _ = put("Supermazas.xlsx", SMALL), put(lock, b"")
    assert "close it" in xlrules("recalc", ".").text
    assert path.read_bytes() == SMALL


def test_a_read_only_file_is_left_alone(xlrules):
    path = put("a.xlsx", SMALL)
    path.chmod(stat.S_IREAD)
    assert "read-only" in xlrules("recalc", path).text
    assert path.read_bytes() == SMALL


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(errno.ENOSPC, "No space left on device"), 1), (KeyboardInterrupt(), 130)]
)
def test_a_full_disk_or_ctrl_c_while_writing(xlrules, monkeypatch, failure, status):
    def fail(_):
        raise failure

    path = put("a.xlsx", SMALL)
    monkeypatch.setattr(os, "fsync", fail)
    assert xlrules("recalc", path).status == status
    assert (list(Path().iterdir()), path.read_bytes()) == ([path], SMALL)


def test_ctrl_c_inside_a_function_is_not_saved_as_an_error(xlrules, monkeypatch):
    path = put("a.xlsx", SMALL)
    monkeypatch.setattr(type(RULESET.functions["SPEED"]), "call", lambda *_: signal.raise_signal(signal.SIGINT))
    assert (xlrules("recalc", path).status, path.read_bytes()) == (130, SMALL)


@posix_only
def test_permissions_and_links_survive(xlrules):
    path = put("real/a.xlsx", SMALL)
    path.chmod(0o640)
    Path("link.xlsx").symlink_to(path)
    xlrules("recalc", "link.xlsx")
    assert (Path("link.xlsx").is_symlink(), stat.S_IMODE(path.stat().st_mode)) == (True, 0o640)
    assert path.read_bytes() == recalculated(SMALL)


@wide_only
@posix_only
@pytest.mark.parametrize(("stop", "jobs"), [("SIGKILL", "1"), ("SIGKILL", "2"), ("SIGINT", "2")])
def test_a_run_that_is_stopped_leaves_each_file_wholly_old_or_new(tmp_path, stop, jobs):
    old = typed_in(SUPERMAZAS)
    paths = [put(tmp_path / f"{number:03}.xlsx", old) for number in range(300)]
    command = [sys.executable, "-m", "xlrules", "recalc", tmp_path, "--jobs", jobs]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while paths[2].read_bytes() == old and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, stop))
        # This returns only once the workers have gone too, since they hold the pipe.
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert {path.read_bytes() for path in paths} == {old, sheet_of(SUPERMAZAS)}


def die_on_file_5(found):
    if found.path.name == "5":
        os._exit(1)
    return Planned(Report(found.path.name))


def test_a_dying_worker_costs_only_its_file():
    reports = [each.report for each in workers.run(die_on_file_5, [Found(Path(str(n)), Path()) for n in range(12)], 2)]
    assert [(r.file, r.status) for r in reports] == [(str(n), "refused" if n == 5 else "unchanged") for n in range(12)]


@wide_only
def test_workers_also_start_as_on_windows_and_macos(tmp_path):
    paths = [put(tmp_path / f"{name}.xlsx", SMALL) for name in "ab"]
    script = "import multiprocessing as m, sys, xlrules.cli as c; m.set_start_method('spawn'); sys.exit(c.main())"
    subprocess.run([sys.executable, "-c", script, "recalc", tmp_path, "--jobs", "2"], check=True, capture_output=True)
    assert {path.read_bytes() for path in paths} == {recalculated(SMALL)}


def survives(data):
    """Calculated or refused: any other exception fails the test."""
    try:
        sheet = open_character(data)
        describe("fuzz", sheet, diagnose(sheet))
        save_values(sheet)
    except Refused:
        return False
    return True


def test_fuzzing_the_zip_reader():
    dice, outcomes = random.Random(1), set()
    for _ in range(400):
        data = bytearray(SMALL)
        for _ in range(dice.randint(1, 4)):
            data[-dice.randint(1, dice.choice([700, len(data)]))] = dice.choice([0, 255, dice.randrange(256)])
        outcomes.add(survives(bytes(data)))
    assert outcomes == {True, False}


def test_fuzzing_the_xml_readers():
    dice, outcomes = random.Random(2), set()
    seed = parts(rewritten(homemade_sheet(0), SHEET, rb'<row r="([5-9]|\d\d)".*?</row>', b""))
    junk = [
        b"",
        b"0",
        b"-1",
        b"1e999",
        b"9999999999",
        b"A0",
        b"A1:B2",
        b"XFE1",
        b"s",
        b"e",
        b"b",
        b"shared",
        b"array",
        "ñ".encode(),
    ]
    for _ in range(150):
        name = dice.choice(
            [SHEET, SHEET, SHEET, "xl/workbook.xml", "xl/tables/table1.xml", "xl/_rels/workbook.xml.rels"]
        )
        xml = seed[name]
        spot = dice.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', xml)))
        outcomes.add(survives(zipped({**seed, name: xml[: spot.start()] + dice.choice(junk) + xml[spot.end() :]})))
    assert outcomes == {True, False}


@wide_only
def test_fuzzing_the_argument_reader():
    dice, outcomes = random.Random(4), set()
    for _ in range(3000):
        rule = dice.choice(list(RULESET.functions.values()))
        texts = ["".join(dice.choices("0123456789.,-− cnkgé²٣\n", k=dice.randint(0, 5))) for _ in rule.parameters]
        try:
            outcomes.add(type(rule.call(RULESET.defaults(), texts)))
        except RuleError as error:
            outcomes.add(error.code)
    assert outcomes >= {int, "#VALUE!", "#NUM!", "#N/A"}
