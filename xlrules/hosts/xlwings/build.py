"""Builds the macro files from the installed xlwings package, whose VBA must match its DLL."""

import re
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pyopenvba import ExcelFile

from xlrules.hosts.xlwings import CONFIG_TAB
from xlrules.hosts.xlwings.wrappers import MODULE_NAME, wrappers
from xlrules.layout.plan import Plan
from xlrules.locale import verbatim
from xlrules.locale.choice import user_language
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.graft import add_macros

PROJECT = "xlrules"
# xlwings' default fails on OneDrive, and would run a stray .py file beside a downloaded sheet.
FIXED_CONFIG = {"ADD_WORKBOOK_TO_PYTHONPATH": "False"}

_STANDALONE, _ADDIN = "quickstart_standalone.xlsm", "quickstart_addin.xlam"


def _template(name: str) -> Path:
    package = find_spec("xlwings")  # not imported: on Windows that would start COM
    assert package and package.origin
    return Path(package.origin).parent / name


def _with_wrappers(template: str, lang: str) -> bytes:
    # The standalone module serves the add-in too. The add-in's own takes its settings, the program to
    # run among them, from whichever workbook is active, and that may be a stranger's.
    with ExcelFile(_template(_STANDALONE)) as standalone:
        bridge, found = re.subn(
            r'(PROJECT_NAME As String = )"\w+"', rf'\1"{PROJECT}"', standalone.get_module("xlwings")
        )
    assert found == 1
    with tempfile.TemporaryDirectory() as folder, ExcelFile(_template(template)) as workbook:
        workbook.set_module("xlwings", bridge)
        project = workbook.vba_project()
        project.delete_module("Module1")
        project.add_module(MODULE_NAME, wrappers(lang))
        workbook.save(Path(folder) / template)
        return (Path(folder) / template).read_bytes()


@cache
def _sheet_project(lang: str) -> bytes:
    book = Book(_with_wrappers(_STANDALONE, lang))
    return book.package.read(book.part_of("vbaProject") or "")


def add_config_tab(plan: Plan) -> None:
    page = plan.page(verbatim(CONFIG_TAB), [34, 10])
    page.hidden = True
    for row, setting in enumerate(FIXED_CONFIG.items(), 1):
        for column, text in enumerate(setting, 1):
            page.put(row, column, text, "plain")


def add_functions(editor: Editor, lang: str) -> None:
    add_macros(editor, _sheet_project(lang), ["Sheet1", "Sheet2"])


def build_addin() -> bytes:
    book = Book(_with_wrappers(_ADDIN, user_language()))
    editor = Editor(book)
    editor.section("sheets")[0].set("name", CONFIG_TAB)
    for row, column in book.tabs[0].values:
        editor.set_value((0, row, column), None)
    for row, setting in enumerate(FIXED_CONFIG.items(), 1):
        for column, text in enumerate(setting, 1):
            editor.set_value((0, row, column), text)
    # It records the folder in which the template was made.
    for saved_path in editor.workbook.findall("{*}AlternateContent"):
        editor.workbook.remove(saved_path)
    return editor.to_bytes()
