import ast
import re
import subprocess
import sys
from pathlib import Path

import xlrules
from xlrules.games import RULESET

PACKAGE = Path(xlrules.__file__).parent
LAYERS = [
    "locale",
    "rules",
    "formula",
    "workbook",
    "calc",
    "layout",
    "games",
    "hosts",
    "addin",
    "character",
    "repair",
    "campaign",
    "cli",
]
HOMES = {
    "rich": "cli/", "xlwings": "hosts/", "pyopenvba": "hosts/", "openpyxl": "layout/", "lxml": "workbook/",
}  # fmt: skip


def imports():
    for path in PACKAGE.glob("*/**/*.py"):
        file = path.relative_to(PACKAGE).as_posix()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((file, (prefix + alias.name).split(".")) for alias in node.names)


def test_imports_run_downwards():
    ours = [(file, name) for file, name in imports() if name[0] == "xlrules" and name[1] != "__version__"]
    assert len(ours) > 100
    assert [(file, name) for file, name in ours if LAYERS.index(name[1]) > LAYERS.index(file.split("/")[0])] == []


def test_reading_and_calculating_know_no_game():
    used = {tuple(name[1:3]) for file, name in imports() if file.startswith(("workbook/", "calc/"))}
    assert {module for module in used if module[:1] == ("rules",)} == {("rules", "values"), ("rules", "digits")}


def test_no_text_is_ever_run_as_python():
    nodes = [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    assert {node.id for node in nodes if isinstance(node, ast.Name)} & {"eval", "exec", "compile"} == set()


def test_no_pattern_has_a_possessive_group():
    """Python before 3.11.5, which Debian 12 has, matches those wrongly."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    assert [name for name, text in sources.items() if re.search(r"(?<!\\)\)[*+?]\+", text)] == []


def test_each_library_has_one_home():
    foreign = [(file, name[0]) for file, name in imports() if name[0] not in {"xlrules", *sys.stdlib_module_names}]
    assert [(file, library) for file, library in foreign if not file.startswith(HOMES[library])] == []


def test_recalc_loads_no_heavy_library():
    script = "import sys, xlrules.cli.recalc; print(*{'openpyxl', 'xlwings', 'pyopenvba', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""


def test_the_public_surface():
    assert set(xlrules.__all__) == {"RuleError", *RULESET.functions}
