"""The words, the exit status and the JSON of `xlrules set`."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.commands import SHEET_KEYS

pytestmark = sampled(tests=3)


@pytest.fixture
def party(xlrules):
    put("p/a.xlsx", typed_in({**SUPERMAZAS, "pc_class": "guerrero", "pc_experience": 1900}))
    put("p/b.xlsx", typed_in(PUTAMIERDUS))
    return Path("p")


def test_it_prints_each_change_and_a_level_that_is_gained(xlrules, party):
    outcome = xlrules("set", party, "experience+=250", "exhausted=no")
    assert outcome.status == 0
    assert "1900 -> 2150" in outcome.text
    assert outcome.text.count("goes up to level 2") == 1
    assert Saved(party / "a.xlsx")["pc_experience"] == 2150
    assert xlrules("set", party, "exhausted=no").text.endswith("2 unchanged.")


def test_check_fails_and_writes_nothing(xlrules, party):
    before = contents(party)
    assert xlrules("set", party, "experience+=250", "--check").status == 1
    assert contents(party) == before


def test_a_refusal_fails_and_leaves_no_trace(xlrules, party):
    before = contents(party)
    outcome = xlrules("set", party, "experience-=100")
    assert outcome.status == 1
    assert "b.xlsx" in outcome.text
    assert "No sheet was changed" in outcome.text
    assert contents(party) == before
    assert list(party.glob("xlrules-backups/*/*.xlsx")) == []


def test_a_warning_is_printed_and_is_no_failure(xlrules, party):
    outcome = xlrules("set", party / "a.xlsx", "class=gerrero")
    assert outcome.status == 0
    assert outcome.text.count('nearest: "guerrero"') == 1


def test_a_box_of_one_game_needs_that_game(xlrules, party):
    put(party / "c.xlsx", typed_in(GORP, "sombra"))
    assert "--game" in xlrules("set", party, "noches+=1").text
    assert xlrules("set", party, "noches+=1", "--game", "sombra").status == 0


def test_json_gives_what_was_entered(xlrules, party):
    sheet = xlrules("set", party / "a.xlsx", "experience+=250", "--json").sheet
    [entry] = sheet["entered"]
    assert sheet.keys() == SHEET_KEYS
    assert entry.keys() == {"cell", "input", "label", "old", "new", "old_formula", "new_formula", "row"}
    assert entry["input"] == "pc_experience"
    assert entry["old"] == 1900
    assert entry["new"] == 2150


@always
def test_a_name_picks_one_character_whatever_befell_the_others(xlrules, party):
    put(party / "c.xlsx", b"not a workbook")
    assert xlrules("set", party, "--name", "supermazas", "gold=3").status == 0
    assert xlrules("set", party / "a.xlsx", party / "b.xlsx", "--name", "b", "gold=4").status == 0
    assert [Saved(party / file)["pc_gold"] for file in ("a.xlsx", "b.xlsx")] == [3, 4]
    assert 'nearest: "Supermazas"' in xlrules("set", party, "gold=5", "--name", "Supermaza").text
