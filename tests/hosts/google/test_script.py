"""The text of the script, and the strictness of the stand-in that judges it."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.hosts.google.judging import DATA
from tests.support.breadth import sampled
from tests.support.google import is_error
from tests.support.package_copy import PackageCopy
from xlrules.calc.functions import FUNCTIONS
from xlrules.formula import translate
from xlrules.games import RULESET
from xlrules.hosts.google import rule_code
from xlrules.hosts.google.build import build_script
from xlrules.hosts.google.texts import TEXTS
from xlrules.locale import LANGUAGES
from xlrules.rules.cases import read_cases

pytestmark = sampled(tests=7)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_function_has_its_help(lang):
    found = re.findall(r"/\*\*\n((?: \*.*\n)+?) \* @customfunction\n \*/\nfunction (\w+)\((.*)\)", build_script(lang))
    assert [name for _, name, _ in found] == list(RULESET.functions)
    for comment, name, names in found:
        rule = RULESET.functions[name]
        tags = re.findall(r"@param \{[a-z|]+\} ([a-z_0-9]+) (Op[ct]ional\. )?(.*)", comment)
        assert comment.startswith(f" * {rule.help.text(lang)}\n")
        assert [(bool(optional), help) for _, optional, help in tags] == [
            (each.optional, each.help.text(lang)) for each in rule.parameters
        ]
        assert ", ".join(dict.fromkeys(each for each, _, _ in tags)) == names
        assert "@return {" in comment


def test_it_asks_for_this_spreadsheet_only():
    """Google finds the scopes to ask for by searching the text, comments and all."""
    script = build_script("es")
    assert " * @OnlyCurrentDoc\n" in script[: script.index("*/")]
    assert set(re.findall(r"\b[A-Z]\w+(?:App|Service)\b", script)) == {
        "SpreadsheetApp",
        "PropertiesService",
        "LockService",
    }
    assert not re.search(r"openBy|Session\.|https?:", script)


def test_its_helpers_are_private(node):
    names = set(node.spreadsheet().ask("get", "globals"))
    assert names == {*RULESET.functions, "onOpen", "onEdit", "xlrulesRefresh", "xlrules_"}
    assert all(re.fullmatch(r"[A-Z]{4,}[A-Z0-9]*", name) for name in RULESET.functions)
    assert FUNCTIONS.keys().isdisjoint(RULESET.functions)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_can_be_pasted(lang):
    script = build_script(lang)
    assert len(script.encode()) < 700_000
    assert script.replace("\n", "").isprintable()
    # Syntax that Node has, and that Apps Script's editor has refused or may refuse.
    assert not re.search(r"\w\?\.|\?\? |\|\|=|&&=|\d_\d{3}\b|\bstatic \w|^\s*(import|export) ", script, re.M)


def test_its_classes_have_only_methods():
    """Google's guide to its V8 runtime says that private and static fields are not parsed."""
    bodies = re.findall(r"^class .*\{\n((?s:.*?))^\}", build_script("en"), re.M)
    members = [line for body in bodies for line in re.findall(r"^  ([^ /}].*)", body, re.M)]
    assert members
    assert [line for line in members if not re.fullmatch(r"\w+\(.*\) \{", line)] == []


def test_the_heading_gives_a_call_to_try_and_is_followed_by_no_english(node):
    heading, _, rest = build_script("es").partition("*/")
    formula, result = re.search(r"=(\S+) en una casilla.* da (\d+)", heading).groups()
    assert node.spreadsheet().results([formula]) == [int(result)]
    assert "//" not in rest[: rest.index("function xlrules_")]


def test_the_runtime_has_all_that_the_generated_code_calls():
    script = build_script("en")
    assert set(re.findall(r"\bTEXTS\.(\w+)", script)) == set(TEXTS)
    assert [name for name in set(re.findall(r"\bfx\.(\w+)", script)) if f"\n  {name}: " not in script] == []
    assert translate._PRIMITIVES.keys() <= rule_code._PRIMITIVES.keys()
    assert all(name.startswith("Math.") or f"function {name}(" in script for name in rule_code._PRIMITIVES.values())


@pytest.mark.parametrize(
    "statement",
    [
        "SpreadsheetApp.flush()",
        "SpreadsheetApp.getUi()",
        "SpreadsheetApp.openById('x')",
        "SpreadsheetApp.getActiveSpreadsheet().recalculate()",
        "SpreadsheetApp.getActiveSpreadsheet().getSheets()[0].getRange(0, 1)",
        "SpreadsheetApp.getActiveSpreadsheet().getSheets()[0].getRange(1.5, 1)",
        "PropertiesService.getDocumentProperties().setProperty('key', 'x'.repeat(10000))",
    ],
)
def test_the_stand_in_refuses_what_the_reference_does_not_allow(node, statement):
    sheet = node.spreadsheet(script=f"function TRY() {{ try {{ {statement}; }} catch (error) {{}} return 1; }}")
    with pytest.raises(AssertionError):
        sheet.call("TRY")


def test_a_new_game_needs_no_javascript(node, tmp_path):
    copy, game = PackageCopy(tmp_path), DATA / "tiny_game"
    shutil.copytree(game, copy.package / "games" / "tiny")
    code = "from xlrules.hosts.google.build import build_script; print(build_script('en'))"
    command = [sys.executable, "-X", "utf8", "-c", code]
    script = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stdout
    cases = read_cases(game / "cases.tsv")
    results = node.spreadsheet(script=script).results(case.formula for case in cases)
    assert [got.code if is_error(got) else got for got in results] == [
        "#ERROR!" if is_error(case.expected) else case.expected for case in cases
    ]
