"""Checks the frequent causes of a failing add-in, and names the fix for each."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import requires, version
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pyopenvba import ExcelFile

from xlrules.hosts.xlwings import FILE_NAME, MODULE
from xlrules.hosts.xlwings.install import INTERPRETER, Profile, read_config
from xlrules.hosts.xlwings.wrappers import MODULE_NAME, wrappers
from xlrules.layout.selftest import FAILURES
from xlrules.locale import LANGUAGES

INSTALL = "run: xlrules addin install"
_FLAGS = ("ADD_WORKBOOK_TO_PYTHONPATH", "SHOW CONSOLE", "DEBUG UDFS")


class Check(NamedTuple):
    what: str
    passed: bool
    fix: str


def _addin_is_current(path: Path) -> bool:
    try:
        with ExcelFile(path) as addin:
            ours, bridge = addin.get_module(MODULE_NAME), addin.get_module("xlwings")
    except Exception:  # missing, damaged or someone else's: the fix is the same
        return False
    return (
        any(wrappers(lang).strip() in ours for lang in LANGUAGES) and f'"xlwings64-{version("xlwings")}.dll"' in bridge
    )


def _serves(python: Path) -> bool:
    """Isolated, as Excel will not start it in this folder or with these variables."""
    try:
        done = subprocess.run([python, "-I", "-c", f"import {MODULE}"], capture_output=True, timeout=120, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def _has_broken_com_cache(profile: Profile) -> bool:
    cache = Path(os.environ.get("TEMP") or profile.home / "AppData" / "Local" / "Temp") / "gen_py"
    return any(folder.is_dir() and not (folder / "__init__.py").exists() for folder in cache.glob("*/00020813-*"))


def check_setup(profile: Profile) -> Iterator[Check]:
    xlwings, config = version("xlwings"), read_config(profile)
    pin = next(line for line in requires("xlrules") or [] if line.startswith("xlwings"))
    setting = config.get(INTERPRETER, "")
    python = Path(setting.replace("%USERPROFILE%", str(profile.home))) if setting else profile.python
    reinstall = f"run: python -m pip install --force-reinstall {pin}"
    yield Check(f"xlwings is the version that the sheets name ({pin})", pin == f"xlwings=={xlwings}", reinstall)
    yield Check("pywin32 is installed", find_spec("win32com") is not None, "run: python -m pip install pywin32")
    dlls = [f"xlwings{bits}-{xlwings}.dll" for bits in (32, 64)]
    beside = all(any((folder / dll).exists() for folder in python.parents[:2]) for dll in dlls)
    yield Check(f"{dlls[1]} is beside Python", beside, reinstall + " (in a virtual environment, not with --user)")
    yield Check(
        f"{FILE_NAME} is installed and up to date", _addin_is_current(profile.addin), f"close Excel and {INSTALL}"
    )
    yield Check("Excel is pointed at this Python", bool(setting) and python == profile.python, INSTALL)
    yield Check("that Python can load the functions", _serves(python), f"install xlrules in {python}, or {INSTALL}")
    yield Check(
        "the path to Python is plain ASCII",
        setting.isascii(),
        "install xlrules in a folder without accents, such as C:\\xlrules, and " + INSTALL,
    )
    yield Check(
        "Python is outside OneDrive",
        "onedrive" not in str(python).lower(),
        "install xlrules in a folder that OneDrive does not sync, and " + INSTALL,
    )
    yield Check("a sheet's folder is not searched for code", config.get(_FLAGS[0], "").lower() == "false", INSTALL)
    yield Check(
        "the settings say True and False in English",
        all(config[flag].lower() in ("true", "false") for flag in _FLAGS if flag in config),
        f'in "{profile.config}", replace VERDADERO and FALSO with True and False',
    )
    store = profile.home / "AppData" / "Local" / "Packages"
    yield Check(
        "Office is not the Microsoft Store edition",
        not any(store.glob("Microsoft.Office.Desktop*")),
        "it cannot start Python's COM server: install Office from office.com, or use the lambda edition",
    )
    yield Check("pywin32's cache is whole", not _has_broken_com_cache(profile), "delete the folder %TEMP%\\gen_py")


def excel_is_installed() -> bool:
    if sys.platform == "win32":
        try:
            import winreg

            winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, r"Excel.Application\CLSID").Close()
        except (ImportError, OSError):
            return False
    return os.name == "nt"


def check_in_excel(addin: Path, selftest: bytes) -> Check:
    """Runs the self-test in a hidden Excel of its own."""
    import xlwings

    what = "the self-test passes in Excel"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "selftest.xlsx"
        path.write_bytes(selftest)
        try:
            with xlwings.App(visible=False) as excel:
                excel.books.open(addin)  # Excel skips XLSTART when a program starts it
                book = excel.books.open(path)
                excel.api.CalculateFullRebuild()
                failures = book.names[FAILURES].refers_to_range.value
                why = excel.macro(f"{FILE_NAME}!XlrulesLastFailure")()
        except Exception as error:  # COM errors share no useful base class
            return Check(what, False, f"Excel said: {error}. Check that macros are allowed")
    return Check(what, failures == 0, f"{failures} cases failed. {why or 'Open the self-test: xlrules addin selftest'}")
