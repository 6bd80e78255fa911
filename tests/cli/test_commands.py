"""new, calc, demo, help, and output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, Saved, put, sheet_of, typed_in
from tests.support.breadth import sample
from tests.support.lint import lint
from xlrules.character.create import file_name, fill
from xlrules.games import RULESET
from xlrules.rules.values import CellError

COMMANDS = ["demo", "new", "recalc", "update", "calc", "attach", "addin", "repair", "party", "loot", "set", "undo"]


@pytest.mark.parametrize("edition", ["portable", "lambda", "xlwings"])
@pytest.mark.parametrize(("game", "lang"), sample([("cyclopedia", "en"), ("sombra", "es")], every=2, start=1))
def test_new_writes_sheets_that_carry_their_values(xlrules, game, lang, edition):
    assert xlrules("new", "Ana", "Íñigo", "--game", game, "--lang", lang, "--edition", edition, "-o", "a/b").status == 0
    path = Path("a/b/Íñigo" + (".xlsm" if edition == "xlwings" else ".xlsx"))
    saved = Saved(path)
    assert (saved["pc_name"], saved["xlrules_game"], saved["out_weight"], lint(path.read_bytes())) == (
        "Íñigo",
        game,
        0,
        [],
    )
    assert "2 unchanged" in xlrules("recalc", "a").text


def test_new_never_overwrites_without_force(xlrules):
    path = put("Ana.xlsx", b"mine")
    outcome = xlrules("new", "Ana", "Bea")
    assert (outcome.status, "--force" in outcome.text, path.read_bytes(), Path("Bea.xlsx").exists()) == (
        1,
        True,
        b"mine",
        True,
    )
    assert xlrules("new", "Ana", "--force").status == 0
    assert Saved(path)["pc_name"] == "Ana"
    assert [xlrules("new", *names).status for names in (["Cid", "CID"], [" "])] == [2, 2]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("=1+1", "=1+1"),
        ("../a\\b", "__a_b"),
        ("con", "_con"),
        ("Sr. X.", "Sr. X"),
        ("~$x", "_$x"),
        ('a<"&\x07', "a__&_"),
    ],
)
def test_a_name_stays_text_and_one_file(xlrules, name, file):
    assert file_name(name, "portable") == f"{file}.xlsx"
    assert xlrules("new", name).status == 0
    assert xlrules("recalc", ".", "--json").sheet["name"] == name
    assert Saved(f"{file}.xlsx").cells("pc_name").data_type == "s"


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ("SPEED(660;18)", "120 660 cn - 300 for Strength 18 = 360 cn: 120' (40')"),
        ("=speed(210, 5)", "90 210 cn + 200 for Strength 5 = 410 cn: 90' (30')"),
        ('OBJECTHP("madera";2,5)', "15 Dureza 5, PR 15, Fortitude 2, threshold 5"),
        ("SWIMPENALTY(cota de escamas; pesada)", "-20 armour -4, doubled to -8; plus -12 for a heavy load"),
        ("COMBATPENALTY(camisote de mallas,14)", "0 armour -2, +2 for Strength 14"),
        ("ATTACKERBONUS('retirada';VERDADERO)", "4 "),
        ("CARGA(660 cn;18)+1", "361 "),
        ("SPEED(400.5;10)", "90 "),
    ],
)
def test_calc_shows_the_answer_and_its_working(xlrules, formula, printed):
    outcome = xlrules("calc", formula)
    assert (outcome.status, outcome.text[: len(printed)]) == (0, printed)


def test_calc_gives_every_case(xlrules):
    for formula, expected in RULESET.cases:
        outcome = xlrules("calc", formula)
        shown = f"{expected:g}" if isinstance(expected, float) else str(expected)
        assert (outcome.out.splitlines()[0], outcome.status) == (shown, isinstance(expected, CellError)), formula


@pytest.mark.parametrize(
    ("formula", "status", "hint"),
    [
        ("SPED(1)", 2, "nearest: SPEED"),
        ("1E999", 2, "larger than a spreadsheet allows"),
        ("SPEED(660", 2, "is not closed"),
        ("", 2, "a formula looks like this"),
        ("SPEED", 2, "between brackets"),
        ("SPEED(1.200;18)", 1, "ambiguous"),
        ("SPEED(1.200)", 1, "ambiguous"),
        ("SPEED(+1.200;18)", 1, "ambiguous"),
        ("SPEED(1,2,3,4)", 1, "SPEED(weight, [strength], [pace])"),
        ("OBJECTHP(hiero)", 1, 'material: "hiero" is not in the table "Materials"; nearest: "hierro"'),
    ],
)
def test_calc_explains_a_mistake(xlrules, formula, status, hint):
    outcome = xlrules("calc", formula)
    assert (outcome.status, hint in outcome.text) == (status, True)


def test_calc_alone_lists_the_functions(xlrules):
    assert {line.partition("(")[0] for line in xlrules("calc").out.splitlines()} >= set(RULESET.functions)


def test_the_demo_runs_twice_and_keeps_edits(xlrules):
    outcome = xlrules("demo", "camp")
    assert outcome.status == 0
    for line in (
        "Supermazas 360 120' (40')",
        "Putamierdus 410 90' (30')",
        "Gorp",
        f"Open {Path('camp/Supermazas.xlsx')}",
    ):
        assert line in outcome.text
    assert {Saved(path)["xlrules_edition"] for path in Path("camp").glob("[A-Z]*") if path.stem != "party"} == {
        "portable",
        "lambda",
        "xlwings",
    }
    assert [lint(path.read_bytes()) for path in Path("camp").iterdir()] == [[]] * 7
    path = Path("camp/Supermazas.xlsx")
    put(path, fill(path.read_bytes(), {"pc_gold": 41}))
    assert "Supermazas 401 90' (30')" in xlrules("demo", "camp").text
    assert (max(map(len, outcome.out.splitlines())) < 80, len(outcome.out.splitlines()) < 24) == (True, True)


@pytest.mark.parametrize(
    "command", ["", *COMMANDS, *(f"addin {a}" for a in ("install", "remove", "build", "doctor", "selftest"))]
)
def test_help_has_an_example_and_fits(xlrules, command):
    outcome = xlrules(*command.split(), "--help")
    assert f"example:\n  xlrules {command}" in outcome.out
    assert max(map(len, outcome.out.splitlines())) < 80


@pytest.mark.parametrize(
    "arguments",
    [[], ["recalc"], ["new", "A", "--game", "x"], ["loot", "party", "1.25"], ["recalc", ".", "--jobs", "0"]],
)
def test_wrong_usage(xlrules, arguments):
    assert xlrules(*arguments).status == 2


def test_output_on_a_legacy_console_with_a_hostile_name(tmp_path):
    put(tmp_path / f"{'largo ' * 12}.xlsx", sheet_of({**SUPERMAZAS, "pc_name": "勇者 Ñ \x1b[2J\u202e" + "y" * 90}))
    put(tmp_path / "b.xlsx", typed_in({"pc_name": "Íñigo", "col_speed_limit": [400, "∞∞"]}))
    environment = {**os.environ, "PYTHONIOENCODING": "cp437"}
    done = subprocess.run(
        [sys.executable, "-m", "xlrules", "recalc", "."],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        check=False,
    )
    text = done.stdout.decode("cp437")
    assert (done.returncode, done.stderr, "\x1b" in text, "?? Ñ ?[2J?" in text) == (1, b"", False, True)
    assert max(map(len, text.splitlines())) < 80


def test_a_long_run_counts_on_a_terminal_and_clears_the_line(xlrules, monkeypatch):
    for number in range(30):
        put(f"{number}.xlsx", b"")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *_, last, cleared, rest = xlrules("recalc", ".").err.split("\r")
    assert (last, cleared, rest) == ("Calculating: 30 of 30", " " * len(last), "")
