"""With XLRULES_LANG=es, no command shows English."""

import re

import pytest

from tests.support.books import GORP, SUPERMAZAS, Saved, edited, put, saved_as, typed_in, workbook
from tests.support.breadth import sampled
from tests.support.commands import COMMANDS
from tests.tools import catalogue
from xlrules.games import RULESET

pytestmark = sampled(tests=3, cases=3)


def words(text):
    """Without flags, fields, and the names of files and of options' values."""
    text = re.sub(r"--?[a-z]+\b|\{.*?\}|%\(\w+\)\w|\S*[/.]\w\S*", " ", text)
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def english_words():
    """Those of the English messages that no Spanish one has."""
    messages = [each for domain in ("xlrules", "argparse") for each in catalogue.read(domain) if each.id]
    english, spanish = (words(" ".join(str(getattr(each, side)) for each in messages)) for side in ("id", "string"))
    return english - spanish - {*COMMANDS, "remove", "build", *map(str.lower, RULESET.functions)}


ENGLISH = english_words()


@pytest.fixture(autouse=True)
def _in_spanish(_an_english_computer, monkeypatch):
    monkeypatch.setenv("XLRULES_LANG", "es")


@pytest.fixture
def campaign(xlrules):
    def mangle(editor, areas):
        editor.set_value(areas["out_spare"].first, 7.0)
        editor.set_value((1, 70, 1), "daga")

    mistakes = {"pc_gold": "1.200", "pc_silver": "40 ", "inv_item": ["espda", "coraza +1"], "pc_mount": "dragón"}
    put("grupo/a.xlsx", edited(typed_in(SUPERMAZAS | mistakes), mangle))
    put(
        "grupo/b.xlsx", edited(typed_in({"rule_cn_per_bonus": 50}), lambda editor, _: editor.define("pc_gold", "#REF!"))
    )
    put("grupo/c.xlsx", typed_in(GORP | {"pc_shield": "cuero", "blow_damage": [9], "pc_nights": 9}, "sombra"))
    put("grupo/d.xlsx", typed_in({"pc_strength": 9, "pc_armour": "scale mail"}, "sombra", "en"))
    put("grupo/e.xlsx", typed_in({"col_speed_limit": [900], "rule_coin_cn": "uno"}))
    put("grupo/f.xlsx", saved_as(workbook({"A1": "=RAND()", "A2": "=A2", "A3": "=2*3", "A4": "=SPEED(TRUE)"}), 1))
    put("grupo/g.xlsx", b"PK")
    put("maestra.xlsx", edited(typed_in({"rule_rest_minutes": 9}), lambda editor, _: editor.set_value((0, 9, 12), 1.0)))


def test_the_judge_knows_english(xlrules, monkeypatch):
    monkeypatch.setenv("XLRULES_LANG", "en")
    assert {"usage", "required", "the"} <= words(xlrules("recalc").text) & ENGLISH


@pytest.mark.parametrize(
    "command",
    [
        "", "nada", "new", "new A --game x", "new A --lang", "recalc . --jobs 0", "recalc . --nada",
        "recalc . --json=1", "addin", "addin doctor", "addin install", "addin build", "addin selftest",
        "demo muestra", "calc", "calc SPED(1)", "calc SPEED(1", "new Ana",
        *(f"{command} --help" for command in (*COMMANDS, "addin build", "addin selftest", "addin doctor")),
    ],
)  # fmt: skip
def test_help_usage_and_simple_commands(xlrules, command):
    assert words(xlrules(*command.split()).text) & ENGLISH == set()


@pytest.mark.parametrize(
    "command",
    [
        "recalc grupo nada", "recalc grupo --check", "repair grupo", "recalc grupo --rules maestra.xlsx --out copias",
        "recalc grupo --rules grupo/e.xlsx", "party grupo", "loot grupo 9000 --item coraza",
        "loot grupo 1 --item corza", "loot grupo/c.xlsx 5",
        "attach grupo/f.xlsx --edition lambda", "attach grupo/a.xlsx --edition lambda",
        "loot grupo/c.xlsx 5 --item piedra=2 --apply --xp", "loot grupo 5 --apply", "set grupo/a.xlsx oro+=1 fuerza=99",
        "set grupo/c.xlsx noches+=1 --check", "undo grupo", "new --roster grupo/a.xlsx",
        "award grupo/a.xlsx 9000", "rest grupo/c.xlsx", "trade grupo/a.xlsx --sell escudo --buy daga --pay 1mc",
        "trade grupo/a.xlsx --use antorcha", "trade grupo/a.xlsx --give escudo --to Nadie",
    ],
)  # fmt: skip
def test_a_campaign_full_of_mistakes(xlrules, campaign, command):
    assert words(xlrules(*command.split()).text) & ENGLISH == set()


def test_the_working_and_the_errors_of_every_case(xlrules):
    for formula, _ in RULESET.cases:
        outcome = xlrules("calc", formula)
        typed, (value, _, rest) = words(formula), outcome.out.partition("\n")
        assert words(rest + outcome.err) & ENGLISH <= typed, (formula, value)


def test_the_screen_is_in_its_own_language_whatever_the_users(xlrules, campaign, monkeypatch):
    monkeypatch.setenv("XLRULES_LANG", "en")
    xlrules("party", "grupo")
    shown = " ".join(str(cell) for tab in Saved("party.xlsx").book for row in tab.values for cell in row if cell)
    assert words(shown) & ENGLISH == set()
    assert "ejecuta xlrules repair" in shown


@pytest.mark.parametrize(
    "command",
    [
        "recalc grupo --check",
        "repair grupo --check",
        "recalc grupo --rules maestra.xlsx --check",
        "party grupo",
        "loot grupo 50",
    ],
)
def test_json_stays_in_english(xlrules, campaign, monkeypatch, command):
    in_spanish = xlrules(*command.split(), "--json").json
    monkeypatch.setenv("XLRULES_LANG", "en")
    assert in_spanish == xlrules(*command.split(), "--json").json
