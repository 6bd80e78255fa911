"""The file carries all that the app imports."""

import ast
import subprocess
import sys

import pytest

from tests.support.books import put
from tests.support.breadth import sampled
from xlrules.app.onefile.bundle import packages
from xlrules.app.onefile.libraries import LIBRARIES, OURS

pytestmark = sampled(tests=2)

# What a browser never reaches: lxml and isal have stand-ins, it takes no lock, and it is no spreadsheet program.
NOT_NEEDED = {
    "lxml": {"workbook/package/trees/native.py"},
    "isal": {"workbook/package/deflate.py"},
    "filelock": {"store/lock.py"},
    "xlwings": {"hosts/xlwings/functions.py", "hosts/xlwings/doctor.py"},
    **{name: {"hosts/libreoffice/component.py"} for name in ("unohelper", "com", "org")},
}
EVERY_KIND_OF_WORK = """
import pkgutil, importlib, xlrules.app, xlrules.jobs
for package in (xlrules.app, xlrules.jobs):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
from xlrules.character.create import selftest
from xlrules.jobs.new.roster.encoding import decode
print(len(selftest("xlwings", "en")) > 0, decode("Nombre;Clase\\nBego\\xf1a;cl\\xe9rigo".encode("cp1252")).is_code_page)
"""


def imports_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_each_library_that_we_import_is_carried():
    carried = {each.name for each in (OURS, *LIBRARIES) if f"{each.name}/__init__.py" in each.files()}
    missing = {}
    for path, source in OURS.files().items():
        for name in set(imports_in(source) if path.endswith(".py") else ()) - carried - sys.stdlib_module_names:
            missing.setdefault(name, set()).add(path.removeprefix("xlrules/"))
    assert [(name, file) for name, files in missing.items() for file in files - NOT_NEEDED.get(name, set())] == []


@pytest.mark.parametrize("library", [OURS, *LIBRARIES], ids=lambda library: library.name)
def test_nothing_that_was_compiled_for_this_computer_is_carried(library):
    names = list(library.files())
    assert names
    assert [name for name in names if name.endswith((".pyc", ".so", ".pyd", ".dll", ".dylib", ".exe"))] == []


def test_the_carried_files_are_enough_by_themselves(tmp_path):
    for name, data in packages().items():
        put(tmp_path / "alone" / name, data)
    # Without the folder of installed packages.
    command = [sys.executable, "-S", "-E", "-B", "-c", EVERY_KIND_OF_WORK]
    done = subprocess.run(command, cwd=tmp_path / "alone", capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("True True\n", "")
