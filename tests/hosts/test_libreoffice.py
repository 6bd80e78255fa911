"""The extension, as far as it goes without LibreOffice. `tests/live` runs it there."""

import json
import math
import re
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from lxml import etree
from openpyxl.formatting.rule import FormulaRule

from tests.support.books import SUPERMAZAS, Saved, edited, parts, put, typed_in, workbook
from tests.support.breadth import sampled
from tests.support.calls import calls
from xlrules.formula.meaning import are_same
from xlrules.games import RULESET
from xlrules.hosts.libreoffice import office
from xlrules.hosts.libreoffice.build import PACKAGE, build_extension
from xlrules.hosts.libreoffice.calls import answer
from xlrules.hosts.libreoffice.guards import guarded, needs
from xlrules.rules.values import CellError
from xlrules.workbook.read.book import Book

pytestmark = sampled()

# From LibreOffice's help on error codes.
NUMBERS = {"#NUM!": 503, "#VALUE!": 519, "#DIV/0!": 532, "#N/A": 32767}
ANSWER_ALL = f"""
import json, math, struct, sys
sys.path.append(sys.argv[1])
from {PACKAGE}.hosts.libreoffice.calls import answer
nan = struct.unpack("<d", struct.pack("<Q", 0x7FF8000000000000 | 532))[0]
cases = json.load(sys.stdin)
answers = (answer(name, [nan if each == "#DIV/0!" else each for each in given], ()) for name, given in cases)
print(json.dumps([f"Err:{{struct.unpack('<H6x', struct.pack('<d', a))[0]}}" if a != a else a for a in answers]))
"""


def check_every_case_on(python, folder):
    """Runs every case on a Python that has nothing but the unpacked extension and the standard library."""
    zipfile.ZipFile(put(folder / "xlrules.oxt", build_extension())).extractall(folder)
    cases = [
        (name, [str(a) if isinstance(a, CellError) else float(a) if type(a) is bool else a for a in given])
        for name, given, _ in calls()
    ]
    command = [python, "-I", "-S", "-c", ANSWER_ALL, folder / "pythonpath"]
    done = subprocess.run(command, input=json.dumps(cases), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [
        f"Err:{NUMBERS[e.code]}" if isinstance(e, CellError) else e for _, _, e in calls()
    ]


def test_the_extension_carries_all_that_its_functions_need(tmp_path):
    check_every_case_on(sys.executable, tmp_path)


@pytest.mark.parametrize(("name", "first", "without"), [("SPEED", 660.0, 90), ("CRITDAMAGE", 14.0, 14)])
def test_a_zero_that_the_rules_refuse_is_not_taken_for_a_blank(name, first, without):
    assert answer(name, [first, ""], ()) == without
    assert math.isnan(answer(name, [first, 0.0], ()))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [([14.0, "madera", 2.5, 17.0, 0.0], "#VALUE!"), ([14.0, "madera", 2.5, 8.0, 0.0], "destruido")],
)
def test_a_zero_that_may_have_been_a_blank_is_an_error_only_where_the_two_differ(arguments, expected):
    assert answer("OBJECTSTATE", arguments, ()) == "destruido"
    given = answer("OBJECTSTATE", arguments, (), unsure={("OBJECTSTATE", 4)})
    assert given == expected or struct.unpack("<H6x", struct.pack("<d", given))[0] == NUMBERS[expected]


class OnlyA1IsEmpty:
    def defined(self, word):
        return ("RANDBETWEEN(1;2)", self) if word == "die" else None

    def may_be_empty(self, word, in_range):
        return word == "A1" or (in_range and word.startswith("A1:"))


@pytest.mark.parametrize(
    "marked",
    [
        '=ORG.XLRULES.FUNCTIONS.SWIMPENALTY(<A1>;A2;8;<A1>)  &  "SWIMPENALTY(A1)"',
        '=OBJECTSTATE(SUM({1;2|3;4});"a;b)";Gear[[#This Row];[a(b]];;<INDEX(A1:A2;1)>)',
        "=CHECKCHANCE(SWIMPENALTY(<IF(A2;A1;2)>);IF(A1;1;2))",
        "=CHECKCHANCE(A1+1;INDEX(A2:A3;A1))+SPEED(A1;<A1>)+SUM(A1)",
        '=CHECKCHANCE(IF(A1="";"";A1);IF(ISBLANK(A1);T(0);A1))',
    ],
)
def test_only_an_argument_that_needs_it_is_guarded_and_the_rest_stays_to_the_letter(marked):
    formula = re.sub("[<>]", "", marked)
    assert guarded(formula, needs(formula, OnlyA1IsEmpty())) == re.sub("<(.*?)>", r"IF(ISBLANK(\1);T(0);\1)", marked)


def test_dice_behind_a_name_are_not_rolled_twice():
    assert [need.can_be_met for need in needs("=CHECKCHANCE(INDEX(A1:A2;die);A1)", OnlyA1IsEmpty())] == [False, True]


@pytest.mark.parametrize(
    ("argument", "is_same"),
    [("IF(ISBLANK(A1),T(0),A1)", True), ("IF(ISBLANK(A2),T(0),A1)", False), ('IF(ISBLANK(A1),"",A1)', False)],
)
def test_a_guard_leaves_a_formula_the_same_one_but_a_persons_own_if_does_not(argument, is_same):
    assert are_same(f"SWIMPENALTY({argument})", "SWIMPENALTY(A1)") == is_same


def test_the_documents_tables_count_and_a_bad_one_is_an_error():
    assert answer("SPEED", [660.0, 18.0], (("rule_cn_per_bonus", ((50.0,),)),)) == 90
    broken = answer("SPEED", [660.0, 18.0], (("rule_cn_per_bonus", (("",),)),))
    assert math.isnan(broken)
    assert struct.unpack("<H6x", struct.pack("<d", broken))[0] == NUMBERS["#VALUE!"]


def test_the_help_is_in_both_languages(xlrules):
    assert xlrules("addin", "build", "--for", "libreoffice").status == 0
    root = etree.fromstring(zipfile.ZipFile("xlrules.oxt").read("CalcAddIns.xcu"))

    def help(*path):
        return [value.text for value in root.xpath("/" + "".join(f"/*[@*='{name}']" for name in path) + "/value")]

    assert help("speed", "Description") == [RULESET.functions["SPEED"].help.text(lang) for lang in ("en", "es")]
    assert help("speed", "Parameters", "theWeight", "DisplayName") == ["weight", "peso"]
    armour = RULESET.functions["SWIMPENALTY"].parameters[0].help
    assert help("swimpenalty", "Parameters", "theArmour", "Description") == [armour.text(lang) for lang in ("en", "es")]


@pytest.mark.parametrize("action", ["install", "doctor"])
@pytest.mark.parametrize(("version", "advice"), [(None, "was not found"), ((7, 4), "needs LibreOffice 25.2 or later")])
def test_no_libreoffice_or_an_old_one(xlrules, monkeypatch, action, version, advice):
    monkeypatch.setattr(office.Office, "find", lambda: version and office.Office(Path()))
    monkeypatch.setattr(office.Office, "version", version)
    outcome = xlrules("addin", action, "--for", "libreoffice")
    assert outcome.status == 1
    assert advice in outcome.text


@pytest.mark.skipif(sys.platform != "linux", reason="only there does LibreOffice use the system's Python")
@pytest.mark.parametrize(("path", "is_warned"), [("venv:system", True), ("system:venv", False)])
def test_the_install_warns_of_a_python_that_would_crash_libreoffice(xlrules, monkeypatch, path, is_warned):
    for folder in ("venv", "system"):
        put(f"{folder}/python3", b"").chmod(0o755)
    monkeypatch.setattr("os.defpath", "system")
    monkeypatch.setenv("PATH", path)
    monkeypatch.setattr(office.Office, "find", lambda: office.Office(Path()))
    monkeypatch.setattr(office.Office, "install", lambda _: None)
    assert ("applications menu" in xlrules("addin", "install", "--for", "libreoffice").text) == is_warned


@pytest.mark.skipif(sys.platform == "win32", reason="Windows may have Excel")
@pytest.mark.parametrize("action", ["install", "remove", "doctor", "build"])
def test_without_excel_each_action_points_to_its_twin(xlrules, action):
    pointer = "add --for libreoffice" if action == "build" else f"xlrules addin {action} --for libreoffice"
    assert pointer in xlrules("addin", action).text


@pytest.mark.parametrize(("host", "name", "suffix"), [("excel", "a.oxt", ".xlam"), ("LibreOffice", "a.xlam", ".oxt")])
def test_the_other_programs_file_name_is_not_taken_for_a_folder(xlrules, host, name, suffix):
    outcome = xlrules("addin", "build", "--for", host, "-o", name)
    assert outcome.status == 2
    assert f"must end in {suffix}" in outcome.text
    assert not Path(name).exists()


@pytest.mark.parametrize("prefix", ["ORG.XLRULES.FUNCTIONS.", "org.xlrules.Functions."])
def test_a_call_under_its_long_name_is_calculated_and_repair_shortens_it(xlrules, prefix):
    def lengthen(editor, areas):
        editor.set_formula(areas["out_running"].first, f"{prefix}speed(out_weight,calc_strength)")

    ours = put("a.xlsm", edited(typed_in(SUPERMAZAS, edition="xlwings"), lengthen))
    own = put("b.xlsx", workbook({"A1": f'={prefix}SPEED(660,18)&"{prefix}SPEED("'}))
    reports = xlrules("recalc", ".", "--json").json["sheets"]
    assert [(report["problems"], report["uncomputed"]) for report in reports] == [([], [])] * 2
    assert Saved(ours)["out_running"] == 120
    assert Saved(own)["A1"] == f"120{prefix}SPEED("
    reports = xlrules("repair", ".", "--json").json["sheets"]
    assert [(len(report["mended"]), report["overwritten"]) for report in reports] == [(1, [])] * 2
    book = Book(ours.read_bytes())
    assert book.formula(book.areas["out_running"].first) == "SPEED(out_weight,calc_strength)"
    assert Book(own.read_bytes()).formula((0, 1, 1)) == f'SPEED(660,18)&"{prefix}SPEED("'


def test_a_long_name_is_shortened_in_a_conditional_format_too(xlrules):
    call = "ORG.XLRULES.FUNCTIONS.SPEED(660,18)"
    data = workbook(
        {"A1": f"={call}"}, prepare=lambda book: book.active.conditional_formatting.add("A1", FormulaRule([call]))
    )
    path = put("a.xlsx", data)
    assert xlrules("repair", path).status == 0
    tab = parts(path.read_bytes())["xl/worksheets/sheet1.xml"]
    assert tab.count(b">SPEED(660,18)<") == 2
    assert b"ORG." not in tab
