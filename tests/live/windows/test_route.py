"""The Windows route, short of Excel: the installed program, the shipped VBA, the real DLL, COM and the server.

It installs the add-in for the current user. `.ci/wine` runs it under Wine, in a path with accents and spaces.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import win32file
from pyopenvba.apps.excel import ExcelApplication

from tests.live.windows.cost import print_costs
from tests.live.windows.host import Windows
from tests.support.books import GORP, Saved, put, sheet_of, typed_in
from tests.support.calls import calls
from tests.support.vba import load_shipped
from xlrules.hosts.xlwings import ERROR_NUMBERS
from xlrules.hosts.xlwings.install import Profile
from xlrules.rules.values import CellError

PROFILE = Profile.current()


def xlrules(*arguments):
    program, environment = (
        Path(sys.executable).with_name("xlrules.exe"),
        {**os.environ, "XLRULES_LANG": "en", "PYTHONUTF8": "1"},
    )
    done = subprocess.run(
        [program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False
    )
    return done.returncode, " ".join((done.stdout + done.stderr).decode().split())


@pytest.fixture(scope="module", autouse=True)
def _installed():
    assert "ñ" in str(PROFILE.home)
    assert " " in str(PROFILE.home)
    assert PROFILE.python.is_relative_to(PROFILE.home)
    os.chdir(PROFILE.home)
    assert xlrules("addin", "install")[0] == 0
    # It lies in what will be Excel's current folder.
    put("random.py", b"open('a stray module ran', 'w')")
    assert xlrules("demo", "mi campaña")[0] == 0
    put("mi campaña/Gorp-xlwings.xlsm", sheet_of(GORP | {"pc_name": "Gorp-xlwings"}, "sombra", edition="xlwings"))
    yield
    assert xlrules("addin", "remove")[0] == 0
    assert not PROFILE.addin.exists()
    assert not PROFILE.config.parent.exists()


def opened(macro_file):
    windows, excel = Windows(), ExcelApplication.open(Path("mi campaña/Gorp-xlwings.xlsm").resolve(), with_vba=False)
    load_shipped(excel, macro_file, windows)
    return excel, windows


def in_vba(value):
    if isinstance(value, CellError):
        return f"CVErr({ERROR_NUMBERS[value.code]})"
    return "Empty" if value is None else f'"{value}"' if isinstance(value, str) else repr(value)


def test_the_demo_and_doctor():
    assert Saved("mi campaña/Supermazas.xlsx")["out_running"] == 90  # 750 cn, once his Strength is counted
    status, text = xlrules("addin", "doctor")
    assert status == 0, text
    assert "FAIL" not in text, text
    assert "nothing was tried in it" in text, text


def test_a_file_that_is_held_open_is_left_alone():
    path = put("abierta.xlsx", data := typed_in({"pc_gold": 5}))
    # As Excel holds one: others may read it, and no more.
    held = win32file.CreateFile(
        str(path), win32file.GENERIC_READ, win32file.FILE_SHARE_READ, None, win32file.OPEN_EXISTING, 0, None
    )
    status, text = xlrules("recalc", str(path))
    held.Close()
    assert status == 1
    assert "close it" in text
    assert path.read_bytes() == data
    assert list(Path().glob("*.tmp")) == []


def test_every_case_through_the_addin_with_a_stray_module_beside_it():
    excel, windows = opened(PROFILE.addin)
    answers = [excel.evaluate(f"Shown({name}({','.join(map(in_vba, given))}))") for name, given, _ in calls()]
    expected = [f"Error {ERROR_NUMBERS[each.code]}" if isinstance(each, CellError) else each for _, _, each in calls()]
    assert answers == expected, excel.run("XlrulesLastFailure")
    assert len(windows.activations) == 1
    assert not Path("a stray module ran").exists()
    print_costs(excel, windows)


def test_a_sheets_own_vba_follows_its_edited_tables():
    excel, _ = opened("mi campaña/Gorp-xlwings.xlsm")
    assert excel.evaluate("SPEED(660,18)") == 120
    for name, value, formula, expected in [
        ("rule_cn_per_bonus", 50, "SPEED(660,18)", 90),
        ("col_materials_hardness", 7, 'OBJECTHP("madera")', 21),
        ("rule_cn_per_bonus", "", "SPEED(660,18)", "Error 2015"),
    ]:
        excel.run("Enter", name, 1, value)
        assert excel.evaluate(f"Shown({formula})") == expected


def test_a_python_that_will_not_start_costs_one_try(monkeypatch):
    """The Python has a broken pywin32, whose error xlwings alone would swallow."""
    home, excel, windows = Path(sys.prefix), *opened(PROFILE.addin)
    broken = put(home / "Lib/site-packages/broken.pth", b"import sys; sys.modules['pythoncom'] = None\n")
    # The DLL keeps a server for each command, so this one must differ from the one that works.
    monkeypatch.setenv("USERPROFILE", os.environ["USERPROFILE"].replace("C:", "c:"))
    try:
        start = time.perf_counter()
        answers = [excel.evaluate("Shown(SPEED(660,18))") for _ in range(47)]
        print(f"47 calls with no Python: {time.perf_counter() - start:.1f} s")
        status, text = xlrules("addin", "doctor")
    finally:
        broken.unlink()
    assert set(answers) == {"Error 2015"}
    assert len(windows.activations) == 1
    assert status == 1, text
    assert "FAIL that Python can load the functions" in text, text
