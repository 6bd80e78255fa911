"""Builds the macro files. The installed xlwings package gives their empty shells, and none of its VBA is kept.

That VBA lets any cell run Python, so `bridge.cls` takes its place. The bridge calls the DLL of one exact version of
xlwings, which is why these files are built from the installed package, and never committed.
"""

import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from xlrules.hosts.xlwings.wrappers import BRIDGE_NAME, MODULE_NAME, bridge, wrappers
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.macros import macros_of, set_code_name, set_macros
from xlrules.workbook.read.book import Book

_STANDALONE, _ADDIN = "quickstart_standalone.xlsm", "quickstart_addin.xlam"
_CLASS_HEADER = f"""\
Attribute VB_Name = "{BRIDGE_NAME}"
Attribute VB_GlobalNameSpace = False
Attribute VB_Creatable = False
Attribute VB_PredeclaredId = False
Attribute VB_Exposed = False
""".replace("\n", "\r\n")


def _template(name: str) -> Path:
    package = find_spec("xlwings")  # not imported: on Windows that would start COM
    assert package and package.submodule_search_locations  # in a browser it is a folder that has only these files
    return Path(package.submodule_search_locations[0], name)


def _with_our_vba(template: str, lang: str) -> bytes:
    from pyopenvba import ExcelFile  # slow to import, and most jobs build no macros
    from pyopenvba.vba import VBAModuleKind

    with tempfile.TemporaryDirectory() as folder, ExcelFile(_template(template)) as workbook:
        project = workbook.vba_project()
        # Any workbook could call its RunPython from a cell, with no question about macros.
        for module in ("Module1", "xlwings", "Dictionary"):
            project.delete_module(module)
        project.add_module(MODULE_NAME, wrappers(lang))
        project.add_module(BRIDGE_NAME, _CLASS_HEADER + bridge(), kind=VBAModuleKind.other)
        workbook.save(Path(folder) / template)
        return (Path(folder) / template).read_bytes()


@cache
def _sheet_project(lang: str) -> bytes:
    return macros_of(Book(_with_our_vba(_STANDALONE, lang))) or b""


def add_functions(editor: Editor, lang: str) -> None:
    set_macros(editor, _sheet_project(lang))
    for tab, module in ((None, "ThisWorkbook"), (0, "Sheet1"), (1, "Sheet2")):
        set_code_name(editor, tab, module)


def build_addin(lang: str) -> bytes:
    book = Book(_with_our_vba(_ADDIN, lang))
    editor = Editor(book)
    editor.section("sheets")[0].set("name", "xlrules")
    for row, column in book.tabs[0].values:
        editor.set_value((0, row, column), None)
    # The first records the folder in which the template was made, and the second has a setting that is not valid.
    for unwanted in (*editor.workbook.findall("{*}AlternateContent"), *editor.workbook.findall(MAIN + "extLst")):
        editor.workbook.remove(unwanted)
    return editor.to_bytes()
