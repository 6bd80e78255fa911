"""Where there is no lxml, as in a browser, each job writes the same workbooks."""

import os
import re
import subprocess
import sys
from functools import cache
from random import Random

import pytest

from tests.support.books import (
    PUTAMIERDUS,
    SUPERMAZAS,
    Saved,
    contents,
    first_release,
    parts,
    put,
    sheet_of,
    typed_in,
    zipped,
)
from tests.support.breadth import sampled
from tests.support.saves.excel import saved_as_by_excel
from tests.support.secrets import Marks, marks_in, planted
from tests.support.spelling import check_alike
from tests.support.updating import Opened
from xlrules.character.create import fill
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)

# A passport is random, so both children are given the same dice.
_CHILD = """
import os, random, sys
os.urandom = random.Random(0).randbytes
sys.modules.update(dict.fromkeys(sys.argv.pop(1).split()))
from xlrules.cli import main
sys.exit(main())
"""


def run(folder, files, command, hidden=""):
    """Runs a command on these files, and gives those that it wrote."""
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        put(folder / name, data)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    child = [sys.executable, "-c", _CHILD, hidden, *command.split()]
    done = subprocess.run(child, cwd=folder, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b""), done.stdout
    written = {name: data for name, data in contents(folder).items() if data != files.get(name)}
    assert written
    return written


@pytest.fixture
def without_and_with(tmp_path):
    return lambda files, command: (run(tmp_path / "a", files, command, "lxml"), run(tmp_path / "b", files, command))


@cache
def party():
    return {"party/a.xlsx": saved_as_by_excel(typed_in(SUPERMAZAS)), "party/b.xlsx": first_release(PUTAMIERDUS)}


@pytest.mark.parametrize("command", ["recalc party", "set party gold=5", "loot party 100 --item daga --apply --xp"])
def test_a_job_that_edits_sheets_writes_the_same_bytes(without_and_with, command):
    files, expected = without_and_with(party(), command)
    assert files == expected


def test_a_returned_sheet_is_merged_into_the_same_bytes(without_and_with, tmp_path):
    gm = tmp_path / "gm"
    [sent] = run(gm, {"party/a.xlsx": sheet_of(SUPERMAZAS)}, "set party gold=5").values()
    run(gm, {}, "set party gold=50")
    files = {path.relative_to(gm).as_posix(): path.read_bytes() for path in gm.rglob("*") if path.is_file()}
    returned = saved_as_by_excel(fill(sent, {"pc_silver": 7}))
    merged, expected = without_and_with(files | {"returned.xlsx": returned}, "collect party returned.xlsx")
    assert merged == expected
    assert [Saved(merged["party/a.xlsx"])[name] for name in ("pc_gold", "pc_silver")] == [50, 7]


@pytest.mark.parametrize("options", ["--lang es", "--lang en --game sombra --edition lambda"])
def test_a_new_sheet_differs_only_in_its_spelling(without_and_with, options):
    files, expected = without_and_with({}, f"new Ana {options}")
    check_alike(files, expected)
    assert all(tab.cells.is_plain for tab in Book(files["Ana.xlsx"]).tabs)


def test_a_repaired_sheet_differs_only_in_its_spelling(without_and_with):
    check_alike(*without_and_with({"a.xlsx": typed_in({**SUPERMAZAS, "out_running": 150})}, "repair a.xlsx"))


@pytest.mark.parametrize("command", ["new Eva --template master.xlsx", "update party/a.xlsx --to master.xlsx"])
def test_a_player_gets_the_same_of_a_master_and_none_of_its_secrets(without_and_with, command):
    master = planted(Opened(sheet_of({})), marks := Marks(Random(0)))
    files, expected = without_and_with(party() | {"master.xlsx": master}, command)
    assert [marks_in(data) for data in files.values()] == [marks.shown]
    check_alike(files, expected)


def test_an_xml_comment_in_a_list_is_not_counted_as_a_tab_or_a_style(without_and_with):
    master = parts(planted(Opened(sheet_of({})), marks := Marks(Random(0))))
    item = rb"(?=<(?:sheet|definedName|Override|Relationship|xf|font|fill|dxf|numFmt|col|person)[ >])"
    commented = {name: re.sub(item, b"<!-- a remark -->", data) for name, data in master.items()}
    files, expected = without_and_with({"master.xlsx": zipped(commented)}, "new Eva --template master.xlsx")
    assert marks_in(files["Eva.xlsx"]) == marks.shown
    check_alike(files, expected)
