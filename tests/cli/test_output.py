"""Whatever a sheet or a file is called, it is printed whole and harmlessly."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, Saved, put, rewritten, sheet_of, typed_in
from tests.support.breadth import sampled

pytestmark = sampled(tests=2)

FOLDER = Path("Mis documentos de rol de los viernes", "La marca del este y más allá", "fichas de este año")
TWINS = [FOLDER / f"{name} de Ana.xlsx" for name in "ab"]


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (["new", "Bruno el Rojo", "-o", FOLDER], FOLDER / "Bruno el Rojo.xlsx"),
        (["recalc", FOLDER, "--out", FOLDER / "las copias"], FOLDER / "las copias"),
        (["party", *TWINS, "-o", FOLDER / "el grupo.xlsx"], f'"{TWINS[0]}"'),
        (["recalc", FOLDER / "no está.xlsx"], FOLDER / "no está.xlsx"),
        (["recalc", FOLDER, "--rules", FOLDER / "no está.xlsx"], FOLDER / "no está.xlsx"),
    ],
    ids=["a new sheet", "the copies", "a namesake", "a missing sheet", "a missing master"],
)
def test_a_path_is_never_split(xlrules, command, path):
    for twin in TWINS:
        put(twin, typed_in({"pc_name": "Ana", "pc_gold": "41 "}))
    outcome = xlrules(*command)
    assert str(path) in outcome.out + outcome.err


def test_output_on_a_legacy_console_with_a_hostile_name(tmp_path):
    put(tmp_path / f"{'largo ' * 12}.xlsx", sheet_of({**SUPERMAZAS, "pc_name": "勇者 Ñ \x1b[2J\u202e" + "y" * 90}))
    put(tmp_path / "b.xlsx", typed_in({"pc_name": "Íñigo", "col_speed_limit": [400, "∞∞"]}))
    environment = {**os.environ, "PYTHONIOENCODING": "cp437"}
    done = subprocess.run(
        [sys.executable, "-m", "xlrules", "recalc", "."],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        check=False,
    )
    text = done.stdout.decode("cp437")
    assert done.returncode == 1
    assert done.stderr == b""
    assert "\x1b" not in text
    assert "?? Ñ ?[2J?" in text
    assert max(map(len, text.splitlines())) < 80


def test_a_long_run_counts_on_a_terminal_and_clears_the_line(xlrules, monkeypatch):
    for number in range(30):
        put(f"{number}.xlsx", b"")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *_, last, cleared, rest = xlrules("recalc", ".").err.split("\r")
    assert last == "Calculating: 30 of 30"
    assert cleared == " " * len(last)
    assert rest == ""


def test_a_name_in_latin_1_bytes(xlrules):
    assert xlrules("new", b"Jos\xe9 \x93Ni\xf1o\x94".decode(errors="surrogateescape")).status == 0
    assert Saved("José “Niño”.xlsx")["pc_name"] == "José “Niño”"


def test_a_sheet_that_was_made_with_such_a_name(xlrules):
    data = rewritten(typed_in({"pc_name": "Pepe"}), "xl/worksheets/sheet1.xml", b"Pepe", b"Jos_xDCE9_ _xD83C__xDFB2_")
    assert xlrules("recalc", put("a.xlsx", data), "--json").sheet["name"] == "José 🎲"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has file names that are not Unicode")
def test_a_file_name_in_latin_1_bytes(xlrules):
    put(os.fsdecode(b"Ni\xf1o.xlsx"), typed_in({}))
    assert "Niño.xlsx: it has no Strength" in xlrules("party", ".").text
    assert any("Niño.xlsx" in str(cell.value) for row in Saved("party.xlsx").book.worksheets[0].rows for cell in row)
