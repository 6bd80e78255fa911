import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import xlrules
from tests.tools import catalogue
from xlrules.games import GAMES, RULESET

PACKAGE = Path(xlrules.__file__).parent
LAYERS = [
    "browser",
    "locale",
    "rules",
    "formula",
    "workbook",
    "disk",
    "calc",
    "layout",
    "games",
    "hosts",
    "addin",
    "character",
    "template",
    "repair",
    "merge",
    "store",
    "jobs",
    "app",
    "cli",
]
HOMES = {
    "xlwings": "hosts/", "pyopenvba": "hosts/", "isal": "workbook/",
    "openpyxl": ("layout/", "jobs/demo/home_made.py"),
    "lxml": "workbook/package/trees/native.py",
    "unohelper": "hosts/", "com": "hosts/", "org": "hosts/", "filelock": "store/", "chardet": "jobs/new/roster/",
    "flask": "app/", "werkzeug": "app/", "jinja2": "app/", "markupsafe": "app/", "platformdirs": "app/",
    "waitress": "app/launch/", "_typeshed": "app/launch/", "pythoncom": "app/launch/", "win32com": "app/launch/",
}  # fmt: skip


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports():
    for path in PACKAGE.glob("*/**/*.py"):
        file = path.relative_to(PACKAGE).as_posix()
        for node in nodes_of(path):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((file, (prefix + alias.name).split(".")) for alias in node.names)


def test_imports_run_downwards():
    ours = [(file, name[1]) for file, name in imports() if name[0] == "xlrules" and name[1] != "__version__"]
    assert {layer for _, layer in ours} | {"addin"} == set(LAYERS)
    assert [(file, layer) for file, layer in ours if LAYERS.index(layer) > LAYERS.index(file.split("/")[0])] == []


def test_the_command_line_reaches_the_rest_through_the_jobs_alone():
    used = {name[1] for file, name in imports() if file.startswith("cli/") and name[0] == "xlrules"}
    assert used == {"cli", "app", "jobs", "locale", "__version__"}
    assert {file for file, name in imports() if name[:2] == ["xlrules", "app"] and file.startswith("cli/")} == {
        "cli/app.py"
    }


def test_so_does_the_app():
    used = {name[1] for file, name in imports() if file.startswith("app/") and name[0] == "xlrules"}
    assert used - {"__version__"} == {"app", "browser", "jobs", "locale"}


def files_that_use(*names):
    """Lists the source files that mention one of these names, as a variable or as an attribute."""
    return {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        for node in nodes_of(path)
        if getattr(node, "id", None) in names or getattr(node, "attr", None) in names
    }


def test_only_the_store_writes_a_campaigns_files():
    """The add-in's set-up changes the computer, and no campaign."""
    assert files_that_use("write_file", "remove_file") == {
        "store/commit.py",
        "store/history_file.py",
        "store/journal.py",
        "store/recovery.py",
        "hosts/xlwings/install.py",
    }


def test_no_job_writes_or_prints_by_itself():
    acting = files_that_use("print", "open", "write_bytes", "write_text", "unlink", "mkdir", "rename", "stdout")
    assert {file for file in acting if file.startswith("jobs/")} == set()
    assert {file for file in files_that_use("commit") if file.startswith(("jobs/", "app/", "cli/"))} == {
        "jobs/common/running.py"
    }


def test_no_job_asks_for_the_language_of_the_process():
    assert {
        file for file in files_that_use("user_language") if not file.startswith(("cli/", "locale/", "hosts/"))
    } == set()


def test_no_message_below_the_command_line_names_a_command_or_a_flag():
    """It offers a typed remedy instead. The texts on a sheet are part of its format, and --user is pip's flag."""
    jobs = "new|recalc|update|repair|attach|undo|set|loot|award|trade|rest|party|calc|addin"
    command = re.compile(rf"(?<![\w-])--?(?!user)[a-z]+\b|xlrules ({jobs})\b")
    below = (each for each in catalogue.messages() if not each.file.startswith(("cli/", "layout/")))
    assert [each.english for each in below if command.search(str(each.english))] == []


def test_only_the_registry_and_the_demo_name_a_game():
    def naming(game):
        files = (path for path in PACKAGE.rglob("*.py") if game in path.read_text(encoding="utf-8").lower())
        return {path.relative_to(PACKAGE).as_posix() for path in files if path.parent.name != game}

    assert set().union(*map(naming, GAMES)) == {
        "games/__init__.py",
        *(f"jobs/demo/{name}.py" for name in ("characters", "story", "tour")),
    }


def test_the_rules_of_every_game_need_only_the_standard_library():
    script = (
        "import sys, xlrules; xlrules.SPEED(1); print(*(name for name in sys.modules if name.startswith('xlrules.')))"
    )
    # Without the folder of installed packages.
    done = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=PACKAGE.parent, capture_output=True, text=True, check=True
    )
    assert {name.split(".")[1] for name in done.stdout.split()} == {"locale", "rules", "games"}


def test_reading_and_calculating_know_no_game():
    used = {tuple(name[1:3]) for file, name in imports() if file.startswith(("workbook/", "calc/"))}
    assert {module for module in used if module[:1] == ("rules",)} == {("rules", "values"), ("rules", "digits")}


def test_no_text_is_ever_run_as_python():
    nodes = [node for path in PACKAGE.rglob("*.py") for node in nodes_of(path)]
    assert {node.id for node in nodes if isinstance(node, ast.Name)} & {"eval", "exec", "compile"} == set()


def test_no_pattern_has_a_possessive_group():
    """Python before 3.11.5, which Debian 12 has, matches those wrongly."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    assert [name for name, text in sources.items() if re.search(r"(?<!\\)\)[*+?]\+", text)] == []


def test_each_library_has_one_home():
    foreign = [(file, name[0]) for file, name in imports() if name[0] not in {"xlrules", *sys.stdlib_module_names}]
    assert [(file, library) for file, library in foreign if not file.startswith(HOMES[library])] == []


def test_recalc_loads_no_heavy_library():
    script = "import sys, xlrules.cli.recalc; print(*{'openpyxl', 'xlwings', 'pyopenvba'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""


def test_no_two_public_classes_share_a_name():
    nodes = (node for path in PACKAGE.rglob("*.py") for node in nodes_of(path)[0].body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and not node.name.startswith("_"))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_public_surface():
    assert set(xlrules.__all__) == {"RuleError", *RULESET.functions}
