"""The docs' commands and examples are run, and the generated files are current."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.books import parts, put
from tests.support.breadth import wide_only
from tests.support.commands import COMMANDS
from tests.support.lint import lint
from tests.tools import catalogue
from tests.tools.regenerate import ROOT, templates, texts, upcoming_formats
from xlrules.calc.compile.special_forms import SPECIAL_FORMS
from xlrules.calc.functions import FUNCTIONS
from xlrules.jobs.demo.home_made import home_made_sheet

PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
GM_GUIDES = ("gm.md", "dj.md")
REGENERATE = "run: python -m tests.tools.regenerate"


def read(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.DOTALL)


def examples(page):
    """Each command of a page, in order, with what it is shown to print. A guide's `sh` blocks show nothing."""
    for language, block in re.findall(r"```(console|sh)\n(.*?)```", read(page), re.DOTALL):
        if language == "console":
            yield from re.findall(r"^\$ xlrules (.*)\n((?:[^$].*\n|\n)*?)(?=\$|\Z)", block, re.M)
        elif page in GM_GUIDES:
            yield from ((line.removeprefix("xlrules "), "...") for line in block.splitlines())


def flags(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=() if page in ("README.md", "gm.md") else wide_only)
        for page in sorted(PAGES)
        if any(examples(page))
    ],
)
def test_the_commands_print_what_is_shown(xlrules, monkeypatch, page):
    lang = "es" if page in ("dj.md", "empezar.md") else "en"
    monkeypatch.setenv("XLRULES_LANG", lang)
    put("ficha.xlsx", home_made_sheet())
    for roster in blocks(page, "csv"):
        put("lista.csv" if lang == "es" else "roster.csv", roster.encode())
    for command, shown in examples(page):
        arguments = shlex.split(command)
        if page in GM_GUIDES and arguments[0] == "collect":
            campaign, downloads = map(Path, arguments[1:])
            downloads.mkdir()
            shutil.copy(campaign / "Ana.xlsx", downloads)
        outcome = xlrules(*arguments)
        assert outcome.status == 0, command
        assert doctest.OutputChecker().check_output(shown, outcome.out.replace(os.sep, "/"), doctest.ELLIPSIS), (
            outcome.out
        )


@pytest.mark.parametrize("guides", [("gm.md", "app.md"), ("dj.md", "aplicacion.md")])
def test_the_guides_name_every_flag_and_no_other(xlrules, guides):
    offered = flags("".join(xlrules(name, "--help").out for name in COMMANDS))
    # --for is the add-in's, which has pages of its own, and --output is another spelling of --out.
    assert flags("".join(map(read, guides))) - {"--for"} == offered - {"--for", "--output"}


@pytest.mark.parametrize(("english", "spanish"), [("gm.md", "dj.md"), ("app.md", "aplicacion.md")])
def test_both_languages_show_the_same_commands(english, spanish):
    def commands(page):
        return re.findall(r"^(?:\$ )?xlrules (\w+)", read(page), re.M)

    assert commands(english) == commands(spanish) != []


def test_the_readme_formulas(xlrules):
    rows = re.findall(r"^\| `(=.*?)` \| `(.*?)` \|", read("README.md"), re.M)
    assert [xlrules("calc", formula).out.split()[0] for formula, _ in rows] == [value for _, value in rows]
    assert len(rows) == 4


def test_the_functions_that_are_calculated_are_listed():
    stored_forms = {"ANCHORARRAY", "SINGLE", "__XLUDF.DUMMYFUNCTION"}
    listed = set(re.findall(r"[A-Z][A-Z0-9.]*[A-Z0-9]|\b[NT]\b", read("calculation.md")))
    assert {*FUNCTIONS, *SPECIAL_FORMS} - listed == stored_forms


def test_the_python_example():
    failed, attempted = doctest.testfile(str(PAGES["functions.md"]), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted > 0


def test_the_readme_is_short_and_ci_runs_its_test_command():
    assert len(read("README.md").splitlines()) <= 110
    assert blocks("README.md", "sh")[0].splitlines()[1] in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
    assert [page for page in PAGES if f"docs/{page}" not in read("README.md")] == ["README.md"]


def test_every_command_is_documented():
    shown = "".join(block for page in PAGES for kind in ("console", "sh") for block in blocks(page, kind))
    assert [name for name in COMMANDS if f"xlrules {name} " not in shown] == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists()
        if anchor:
            assert anchor in [h.lower().replace(" ", "-") for h in re.findall(r"^#+ (.*)", read(target.name), re.M)]


def test_the_generated_files_are_current():
    for path, text in texts():
        assert path.read_text(encoding="utf-8") == text, REGENERATE
    for path, data in catalogue.files():
        assert path.read_bytes() == data, REGENERATE


@wide_only
def test_the_frozen_layouts_and_the_blank_sheets_are_current():
    for path, text in upcoming_formats():
        assert (path.read_text(encoding="utf-8") if path.exists() else None) == text, REGENERATE
    for path, data in templates():
        assert parts(path.read_bytes()) == parts(data), REGENERATE
        assert lint(data) == []


_TRY_THE_NEW_RULE = """
import pathlib, ironcalc, xlrules
from tests.tools.regenerate import reference
from xlrules.hosts.xlwings import functions, wrappers
from xlrules.character.create import selftest
from xlrules.cli import main
from xlrules.workbook.read.book import Book

assert xlrules.LIGHTTURNS("Antorcha", 2) == functions.LIGHTTURNS("torch", 2) == 12
assert "Function LIGHTTURNS(" in wrappers.wrappers("en") and "LIGHTTURNS(light, [count])" in reference()
assert main(["calc", "LIGHTTURNS(torch;3)"]) == 0
pathlib.Path("t.xlsx").write_bytes(data := selftest("lambda", "en"))
model = ironcalc.load_from_xlsx("t.xlsx", "en", "UTC")
model.evaluate()
assert model.get_cell_value(*Book(data).areas["out_failures"].first) == 0
assert main(["new", "master"]) == main(["recalc", "tests/data/format-1", "--rules", "master.xlsx", "--check"]) == 0
"""


@wide_only
def test_the_contributors_example(tmp_path):
    for folder in ("xlrules", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for language, file in (("python", "movement.py"), ("toml", "tables.toml"), ("tsv", "cases.tsv")):
        with Path(tmp_path, "xlrules/games/cyclopedia", file).open("a", encoding="utf-8") as source:
            source.write("from xlrules.rules.arguments import Name\n" * (language == "python"))
            source.write(blocks("architecture.md", language)[-1])
    done = subprocess.run([sys.executable, "-c", _TRY_THE_NEW_RULE], cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
