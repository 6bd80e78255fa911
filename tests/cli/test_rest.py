"""The words, the exit status and the JSON of `xlrules rest`."""

import shlex
from pathlib import Path

import pytest

from tests.support.books import GORP, SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.commands import SHEET_KEYS

pytestmark = sampled(tests=1)


@pytest.fixture
def party(xlrules):
    put("my party/a.xlsx", typed_in({**GORP, "pc_nights": 7}, "sombra"))
    put("my party/b.xlsx", typed_in({**GORP, "pc_name": "Bea", "pc_armour": "cota de escamas"}, "sombra"))
    put("my party/c.xlsx", typed_in({**SUPERMAZAS, "pc_exhausted": "sí"}))
    return Path("my party")


def test_it_says_who_is_fatigued_and_who_must_check(xlrules, party):
    outcome = xlrules("rest", party)
    assert outcome.status == 0
    assert "1 night has passed." in outcome.text
    assert "Gorp: night 8 in armour: must check Fortitude (+0) against DC 11" in outcome.text
    assert "Bea: night 1 in armour: wakes fatigued" in outcome.text
    assert "Supermazas: is no longer exhausted" in outcome.text


def test_the_command_that_it_offers_records_a_failure_and_passes_no_second_night(xlrules, party):
    offered = xlrules("rest", party).out.splitlines()[-1]
    outcome = xlrules(*shlex.split(offered.replace("NAME", "Gorp"))[1:])
    assert outcome.status == 0
    assert "No further night passes" in outcome.text
    assert (Saved(party / "a.xlsx")["pc_nights"], Saved(party / "a.xlsx")["out_fatigued"]) == (8, True)
    assert Saved(party / "b.xlsx")["pc_nights"] == 1


def test_check_fails_writes_nothing_and_says_what_comes_next(xlrules, party):
    before = contents(party)
    outcome = xlrules("rest", party, "--check")
    assert outcome.status == 1
    assert "1 night would pass." in outcome.text
    assert "again without --check" in outcome.text
    assert contents(party) == before


def test_a_refusal_tells_of_no_night(xlrules, party):
    put(party / "d.xlsx", b"half a download")
    outcome = xlrules("rest", party)
    assert outcome.status == 1
    assert "No sheet was changed" in outcome.text
    assert "passed" not in outcome.text
    data = xlrules("rest", party, "--json").json
    assert (data["nights"], data["sleepers"]) == (0, [])


@always
def test_json_gives_each_ones_night(xlrules, party):
    data = xlrules("rest", party, "--nights", 2, "--unarmoured", "Bea", "--json").json
    assert data.keys() == {"nights", "sleepers", "problems", "notes", "sheets"}
    assert data["sheets"][0].keys() == SHEET_KEYS
    sleepers = {each["name"]: each for each in data["sleepers"]}
    assert sleepers["Gorp"] == {
        "file": str(party / "a.xlsx"),
        "name": "Gorp",
        "game": "sombra",
        "must_roll": True,
        "checks": [{"night": 8, "dc": 11}, {"night": 9, "dc": 12}],
        "nights": 9,
        "sleep": "check",
        "sleep_dc": 12,
        "fatigued": False,
    }
    assert (sleepers["Bea"]["nights"], sleepers["Bea"]["sleep"]) == (0, "rested")
    assert sleepers["Supermazas"]["was_exhausted"] is True
