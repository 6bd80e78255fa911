"""The words, the exit status and the JSON of `xlrules party`."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import sampled
from tests.support.commands import SHEET_KEYS

pytestmark = sampled(tests=3)


@pytest.fixture
def party(xlrules):
    put("party/a.xlsx", typed_in({**SUPERMAZAS, "pc_exhausted": "sí"}))
    put("party/b.xlsx", typed_in(PUTAMIERDUS))
    return Path("party")


def test_it_prints_the_news_and_writes_only_the_screen(xlrules, party):
    before = contents(party)
    outcome = xlrules("party", party, "--lang", "en")
    assert outcome.status == 0
    assert "Supermazas is exhausted, and runs at only 40'." in outcome.text
    assert Saved("party.xlsx")["A1"] == "The party: Cyclopedia"
    assert contents(party) == before


def test_it_prints_each_trouble_and_a_name_as_it_is(xlrules, party):
    put(party / "e.xlsx", typed_in({"pc_name": "[red]"}))
    put(party / "f.xlsx", typed_in(SUPERMAZAS))
    put(party / "g.xlsx", b"")
    outcome = xlrules("party", party)
    assert outcome.status == 1
    assert "[red]" in outcome.text
    assert "f.xlsx: it is another copy of Supermazas" in outcome.text
    assert "g.xlsx: the file is empty" in outcome.text


def test_json_has_a_list_for_each_game(xlrules, party):
    put(party / "c.xlsx", typed_in(GORP, "sombra"))
    summary = xlrules("party", party, "--json").json
    assert summary.keys() == {"party_speed", "slowest", "cyclopedia", "sombra", "sheets"}
    assert [who["name"] for who in summary["cyclopedia"]] == ["Supermazas", "Putamierdus"]
    assert [who["name"] for who in summary["sombra"]] == ["Gorp"]
    assert [sheet.keys() for sheet in summary["sheets"]] == [SHEET_KEYS] * 3


def test_a_screen_that_would_replace_a_sheet_fails(xlrules, party):
    before = contents(party)
    outcome = xlrules("party", party, "-o", party / "a.xlsx")
    assert outcome.status == 1
    assert "choose another --out" in outcome.text
    assert contents(party) == before


@pytest.mark.parametrize("lang", ["en", "es"])
def test_tables_with_signs_fit_the_terminal(xlrules, monkeypatch, lang):
    monkeypatch.setenv("XLRULES_LANG", lang)
    veteran = {
        "pc_name": "Aldric de Karameikos",
        "pc_experience": 120000,
        "pc_hp": 42,
        "pc_hp_max": 56,
        "pc_gold": 1250,
    }
    put("party/a.xlsx", typed_in({**veteran, "pc_class": "mago", "pc_level": 2, "pc_thac0": 12, "pc_save_wands": 10}))
    put("party/b.xlsx", typed_in({**veteran, "pc_class": "Guerrero errante", "pc_armour": "placas y mallas"}, "sombra"))
    lines = xlrules("party", "party").out.splitlines()
    assert any("2* > 7" in line for line in lines)
    assert max(map(len, lines)) <= 79
