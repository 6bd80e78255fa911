"""Runs install, remove and doctor against a folder laid out like a Windows profile."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from tests.support.books import Saved, put
from tests.support.breadth import sampled
from tests.support.lint import lint
from xlrules.character.create import fill
from xlrules.character.opening import open_character
from xlrules.hosts.xlwings import doctor
from xlrules.hosts.xlwings.install import Profile, read_config

pytestmark = sampled(tests=4)


@pytest.fixture
def profile(tmp_path, monkeypatch):
    home = tmp_path / "Users" / "Begoña"
    python = put(home / "xlrules" / "Scripts" / "python.exe", b"")
    for bits in (32, 64):
        put(home / "xlrules" / f"xlwings{bits}-{version('xlwings')}.dll", b"")
    put(home / ".xlwings" / "xlwings.conf", b'"INTERPRETER_WIN","C:\\other\\python.exe"\r\n')
    profile = Profile(home, home / "AppData" / "Roaming", python)
    monkeypatch.setattr(Profile, "current", lambda: profile)
    monkeypatch.setenv("TEMP", str(home / "Temp"))
    # What a folder cannot imitate.
    monkeypatch.setattr(doctor, "_serves", lambda path: path == python)
    monkeypatch.setattr(doctor, "find_spec", lambda name: object())
    monkeypatch.setattr(doctor, "excel_is_installed", lambda: False)
    return profile


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("settings", [None, b'"SHOW CONSOLE","True"\r\n"INTERPRETER_WIN","C:\\Espa\xf1a\\python.exe"'])
def test_remove_undoes_exactly_what_install_did(xlrules, profile, settings):
    if settings:
        put(profile.config, settings)
    before = snapshot(profile.home)
    assert [xlrules("addin", "install").status for _ in range(2)] == [0, 0]
    assert profile.addin == profile.home / "AppData/Roaming/Microsoft/Excel/XLSTART/xlrules.xlam"
    assert lint(profile.addin.read_bytes()) == []
    assert read_config(profile) == {
        "INTERPRETER_WIN": str(Path("%USERPROFILE%/xlrules/Scripts/python.exe")),
        "ADD_WORKBOOK_TO_PYTHONPATH": "False",
        **({"SHOW CONSOLE": "True"} if settings else {}),
    }
    assert xlrules("addin", "remove").status == 0
    assert snapshot(profile.home) == before
    assert "not installed" in xlrules("addin", "remove").text


def test_remove_keeps_settings_added_since(xlrules, profile):
    xlrules("addin", "install")
    put(profile.config, profile.config.read_bytes() + b'"SHOW CONSOLE","True"\r\n')
    xlrules("addin", "remove")
    assert read_config(profile) == {"SHOW CONSOLE": "True"}


def test_doctor_passes_a_good_install_and_says_that_excel_was_not_tried(xlrules, profile):
    xlrules("addin", "install")
    outcome = xlrules("addin", "doctor")
    assert outcome.status == 0
    assert "FAIL" not in outcome.text
    assert "nothing was tried in it" in outcome.text


def setting(line):
    return lambda profile: put(profile.config, line + b"\r\n" + profile.config.read_bytes())


@pytest.mark.parametrize(
    ("harm", "fix"),
    [
        (lambda p: next(p.home.rglob("xlwings64*")).unlink(), "--force-reinstall xlwings=="),
        (lambda p: put(p.addin, b"junk"), "close Excel and run: xlrules addin install"),
        (lambda p: (p.home / "AppData/Local/Packages/Microsoft.Office.Desktop_8w").mkdir(parents=True), "office.com"),
        (lambda p: (p.home / "Temp/gen_py/3.11/00020813-0000x0x1x9").mkdir(parents=True), "delete the folder %TEMP%"),
        (setting(b'"INTERPRETER_WIN","C:/old/python.exe"'), "FAIL Excel is pointed at this Python"),
        (setting(b'"INTERPRETER_WIN","C:/Espa\xf1a/python.exe"'), "a folder without accents"),
        (setting(b'"INTERPRETER_WIN","C:/OneDrive/env/python.exe"'), "OneDrive does not sync"),
        (setting(b'"SHOW CONSOLE","FALSO"'), "replace VERDADERO and FALSO"),
        (setting(b'"ADD_WORKBOOK_TO_PYTHONPATH","True"'), "FAIL a sheet's folder is not searched"),
    ],
)
def test_doctor_names_the_fix(xlrules, profile, harm, fix):
    xlrules("addin", "install")
    harm(profile)
    outcome = xlrules("addin", "doctor")
    assert outcome.status == 1
    assert fix in outcome.text


def test_doctor_really_starts_the_interpreter(tmp_path):
    assert doctor._serves(Path(sys.executable))
    assert not doctor._serves(tmp_path / "python.exe")


@pytest.mark.skipif(sys.platform == "win32", reason="it would install the add-in")
def test_elsewhere_install_says_what_to_use_and_build_still_works(xlrules):
    outcome = xlrules("addin", "install")
    assert outcome.status == 1
    assert "--edition lambda" in outcome.text
    assert "--for libreoffice" in outcome.text
    assert xlrules("addin", "build", "-o", "dist").status == 0
    assert lint(Path("dist/xlrules.xlam").read_bytes()) == []


@pytest.mark.parametrize("edition", ["addin", "xlwings", "lambda"])
def test_the_selftest_passes_only_by_being_calculated(xlrules, edition):
    xlrules("addin", "selftest", "--edition", edition)
    [path] = Path().glob("xlrules-selftest-*")
    assert lint(path.read_bytes()) == []
    assert Saved(path)["out_failures"] is None
    assert open_character(path.read_bytes()).named("out_failures") == 0
    assert open_character(fill(path.read_bytes(), {"rule_cn_per_bonus": 50})).named("out_failures") > 0


@pytest.mark.parametrize(
    ("kind", "advice"),
    [
        ({"base": Path("C:/Program Files/WindowsApps/Python.3.12")}, "Microsoft Store"),
        ({"platform": "win-arm64"}, "x64"),
    ],
)
def test_a_python_that_excel_could_never_use(xlrules, profile, monkeypatch, kind, advice):
    monkeypatch.setattr(Profile, "current", lambda: replace(profile, **kind))
    before = snapshot(profile.home)
    for action in ("install", "doctor"):
        outcome = xlrules("addin", action)
        assert outcome.status == 1
        assert advice in outcome.text
        assert "python.org" in outcome.text
    assert snapshot(profile.home) == before


@pytest.fixture
def excel(profile, monkeypatch):
    """A mock of the application that xlwings drives."""
    excel = MagicMock()
    monkeypatch.setattr(doctor, "excel_is_installed", lambda: True)
    monkeypatch.setattr("xlwings.App", lambda visible: nullcontext(excel))
    return excel


def test_doctor_leaves_excel_alone_after_a_failed_check(xlrules, excel):
    assert xlrules("addin", "doctor").status == 1
    assert excel.mock_calls == []


@pytest.mark.parametrize(("failure", "status"), [("", 0), ("Python ended", 1)])
def test_doctor_runs_the_cases_only_if_one_call_is_answered(xlrules, excel, failure, status):
    xlrules("addin", "install")
    excel.macro.return_value.return_value = failure
    excel.books.open.return_value.names.__getitem__.return_value.refers_to_range.value = 0
    outcome = xlrules("addin", "doctor")
    assert outcome.status == status
    assert failure in outcome.text
    assert excel.api.CalculateFullRebuild.called == (not failure)
