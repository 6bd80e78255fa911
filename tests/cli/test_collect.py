"""What `collect` and `log` print, and how `collect` asks at a terminal."""

from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put
from tests.support.breadth import always, sampled
from tests.support.commands import SHEET_KEYS
from tests.support.mail import played

pytestmark = sampled(tests=1)

ANA, BEA = Path("party/Ana.xlsx"), Path("party/Bea.xlsx")


@pytest.fixture
def returned(xlrules):
    """Ana sends back a rope and Bea spends 20, both on copies that missed the loot. Ciro sends nothing."""
    put("list.csv", b"Name;Gold\nAna;100\nBea;100\nCiro;100\n")
    xlrules("new", "--roster", "list.csv", "--lang", "en", "-o", "party")
    put("in/a.xlsx", played(ANA.read_bytes(), ["rope"]))
    put("in/b.xlsx", played(BEA.read_bytes(), gold=80))
    xlrules("loot", "party", 750, "--apply", "--xp")


def test_it_shows_the_changes_the_question_and_who_is_left(xlrules, returned):
    outcome = xlrules("collect", "party", "in")
    assert outcome.status == 1
    assert "The player changed: added rope It had missed: Experience: (blank) -> 250" in outcome.text
    assert "load 350 -> 400 cn" in outcome.text
    assert "both: 330 gm: 350 player: 80" in outcome.text
    assert '--prefer "Bea.gold=CHOICE"' in outcome.text
    assert outcome.text.endswith(
        f"Not back since you last changed their sheet: Ciro. Send these their sheet again: Ana ({ANA})."
    )


@pytest.mark.parametrize("answer", ["both", "Bea=ambos", "bea.Carried gold coins=both", "b.xlsx.oro=AMBOS"])
def test_an_answer_in_either_language(xlrules, returned, answer):
    assert xlrules("collect", "party", "in", "--prefer", answer).status == 0
    assert Saved(BEA)["pc_gold"] == 330


@pytest.mark.parametrize("answer", ["mine", "new", "Bea=", "Zoe=gm"])
def test_an_answer_that_is_none_is_wrong_usage(xlrules, returned, answer):
    before = contents("party")
    assert xlrules("collect", "party", "in", "--prefer", answer).status == 2
    assert contents("party") == before


def test_check_writes_nothing_and_json_has_the_question(xlrules, returned):
    before = contents("party")
    outcome = xlrules("collect", "party", "in", "--check", "--json")
    assert (outcome.status, contents("party")) == (1, before)
    [question], (ana, bea) = outcome.json["questions"], outcome.json["sheets"]
    assert (question["key"], question["answers"]) == ("gold", {"both": 330, "gm": 350, "player": 80})
    assert (ana["status"], bea["status"], outcome.json["unanswered"]) == ("updated", "refused", ["Ciro"])
    assert ana.keys() >= SHEET_KEYS


@pytest.mark.parametrize(
    ("typed", "gold", "status"), [(["9", "1"], 330, 0), (["jugador"], 80, 0), ([""], 350, 1), ([], 350, 1)]
)
def test_at_a_terminal_it_asks_there_and_then(xlrules, returned, monkeypatch, typed, gold, status):
    def next_line():
        if not typed:
            raise EOFError
        return typed.pop(0)

    monkeypatch.setattr("xlrules.cli.collect.can_ask", lambda: True)
    monkeypatch.setattr("builtins.input", next_line)
    outcome = xlrules("collect", "party", "in")
    assert "1. both: 330 2. gm: 350 3. player: 80" in outcome.text
    assert (outcome.status, Saved(BEA)["pc_gold"], Saved(ANA)["inv_item"][0]) == (status, gold, "rope")


@always
def test_the_log_has_each_run_with_its_figures(xlrules, returned):
    xlrules("collect", "party", "in", "--prefer", "both")
    put(BEA, played(BEA.read_bytes(), hp=4))
    xlrules("set", "party", "gold+=1")
    xlrules("undo", "party")
    runs = xlrules("log", "party", "--name", "bea", "--json").json["runs"]
    assert [(run["job"], run["about"]) for run in runs] == [
        ("new", ""),
        ("loot", "750"),
        ("collect", ""),
        ("set", "gold+=1"),
    ]
    [_], [loot], [back], [last] = (run["characters"] for run in runs)
    assert sorted((each["key"], each["old"], each["new"]) for each in loot["changes"]) == [
        ("experience", None, 250),
        ("gold", 100, 350),
    ]
    assert (back["returned"], back["changes"][0]["new"]) == (["b.xlsx"], 330)
    assert (last["undone"], last["by_hand"][0]["new"]) == (True, 4)
    text = xlrules("log", "party").text
    assert "Loot: 750 Ana: Carried gold coins: 100 -> 350; Experience: 250" in text
    assert "Ana, from a.xlsx: added rope" in text
    assert "gold+=1 (undone)" in text


def test_the_log_of_nobody_names_who_is_near(xlrules, returned):
    outcome = xlrules("log", "party", "--name", "Cirro")
    assert (outcome.status, "Ciro" in outcome.text) == (2, True)


def test_a_name_cannot_rewrite_the_terminal(xlrules, returned):
    put("in/c.xlsx", played(ANA.read_bytes(), name="x\u202ey"))
    assert "\u202e" not in xlrules("collect", "party", "in").text
