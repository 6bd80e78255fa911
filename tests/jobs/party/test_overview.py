"""What `party` tells the GM of the characters."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, first_release, put, typed_in, with_own_identity
from tests.support.breadth import sampled
from tests.support.jobs import notes_of, plan, problems_of, words_of
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.locale import Message

pytestmark = sampled(tests=5)


def party_of(**sheets):
    """The sheets are not yet calculated: their saved values are those of a blank one."""
    for stem, data in sheets.items():
        put(f"party/{stem}.xlsx", data)
    return plan(plan_party, PartyRequest(Path("party.xlsx")), "party")


def sentences(proposal):
    return [str(part) for summary in proposal.result.summaries for part in summary if isinstance(part, Message)]


def test_the_mage_holds_the_party_back():
    proposal = party_of(a=typed_in(SUPERMAZAS), b=typed_in(PUTAMIERDUS, lang="en", edition="lambda"))
    [slowest] = proposal.result.facts["slowest"]
    assert problems_of(proposal) == []
    assert proposal.result.facts["party_speed"] == 90
    assert slowest["name"] == "Putamierdus"
    assert slowest["shed"] == 10


def test_only_the_screen_is_written():
    assert [change.path for change in party_of(a=typed_in(SUPERMAZAS)).changes] == [Path("party.xlsx")]


def test_how_far_a_fighter_can_run():
    [who] = party_of(a=typed_in({**SUPERMAZAS, "pc_constitution": 12})).result.facts["cyclopedia"]
    assert who["load"] == 360
    assert who["spare"] == 40
    assert who["rounds"] == 36
    assert who["chase_feet"] == 4320


def test_a_fourth_level_fighter_in_plate_with_a_shield():
    fighter = {"pc_class": "guerrero", "pc_experience": 8000, "pc_dexterity": 13, "pc_gold": 5, "pc_silver_stored": 30}
    [who] = party_of(a=typed_in({**SUPERMAZAS, **fighter})).result.facts["cyclopedia"]
    assert who["level"] == 4
    assert who["level_due"] is None
    assert who["armour_class"] == 3 - 1 - 1  # the shield, and Dexterity
    assert who["thac0"] == 17
    assert list(who["saves"].values()) == [10, 11, 12, 13, 14]
    assert who["gold"] == 8


def test_gorp_at_the_river_after_nine_nights_in_armour():
    proposal = party_of(a=typed_in({**GORP, "pc_nights": 9}, "sombra"))
    [gorp] = proposal.result.facts["sombra"]
    assert problems_of(proposal) == []
    assert gorp["armour"] == "chain shirt"
    assert gorp["swim_penalty"] == -4
    assert gorp["chance_equipped"]["calm"] == 0.6
    assert gorp["chance_stripped"]["calm"] == 0.8
    assert gorp["sleep"] == "check"
    assert gorp["sleep_dc"] == 12


def test_an_exhausted_runner_is_pointed_out():
    proposal = party_of(a=typed_in({**SUPERMAZAS, "pc_exhausted": "sí"}))
    assert "Supermazas is exhausted, and runs at only 40'." in sentences(proposal)


def test_a_night_in_unknown_armour_is_not_taken_for_a_good_one():
    said = sentences(party_of(a=typed_in({**GORP, "pc_armour": -4, "pc_nights": 3}, "sombra")))
    assert "Gorp: the sheet cannot tell how the night goes." in said
    assert "Nobody checks" not in " ".join(said)


@pytest.mark.parametrize("sheet", [typed_in, first_release])
def test_who_is_due_a_level(sheet):
    proposal = party_of(a=sheet({**SUPERMAZAS, "pc_class": "guerrero", "pc_experience": 4000, "pc_level": 2}))
    assert "Supermazas is due level 3." in sentences(proposal)


@pytest.mark.parametrize("sheet", [typed_in, first_release])
@pytest.mark.parametrize(
    ("entries", "speed"),
    [
        ({"pc_gold_stored": 3000}, 120),
        ({"pc_gold_stored": 3001}, 60),
        ({"pc_gold_stored": 6001}, 0),
        ({"pc_gold": 1000}, 30),
        ({"pc_gold": 1000, "pc_rider": 1000, "pc_mount": "caballo"}, 240),
    ],
)
def test_mounts_set_the_pace(sheet, entries, speed):
    proposal = party_of(a=sheet({**SUPERMAZAS, "pc_mount": "mula", "pc_stored_place": "montura", **entries}))
    assert proposal.result.facts["party_speed"] == speed


def test_a_sheet_that_nobody_filled_in_is_listed_and_does_not_count():
    rider = typed_in({"pc_name": "Ana", "pc_strength": 9, "pc_mount": "caballo de monta", "pc_rider": 900})
    facts = party_of(a=rider, master=typed_in({"pc_name": "master", "rule_cn_per_bonus": 100})).result.facts
    assert {who["name"]: who["counts"] for who in facts["cyclopedia"]} == {"Ana": True, "master": False}
    assert facts["party_speed"] == 240


def test_a_second_sheet_of_the_same_name_counts_only_if_it_is_another_character():
    assert len(party_of(a=typed_in(SUPERMAZAS), b=typed_in(SUPERMAZAS)).result.facts["cyclopedia"]) == 1
    [note] = notes_of(party_of(a=with_own_identity(typed_in(SUPERMAZAS)), b=with_own_identity(typed_in(SUPERMAZAS))))
    assert Path(note.file).name == "b.xlsx"
    assert "it has the same name as" in words_of(note)


def test_an_empty_file_is_a_problem():
    [problem] = problems_of(party_of(a=typed_in(SUPERMAZAS), b=b""))
    assert Path(problem.file).name == "b.xlsx"
    assert "the file is empty" in words_of(problem)


@pytest.mark.parametrize(("broken", "whole"), ["ab", "ba"])
def test_a_file_that_is_not_in_the_party_is_never_said_to_count(broken, whole):
    sheets = {broken: typed_in({"pc_name": "Ana", "out_weight": "mucho"}), whole: typed_in({"pc_name": "Ana"})}
    proposal = party_of(**sheets)
    [report] = [report for report in proposal.result.reports if Path(report.file).stem == broken]
    assert "not in the party" in words_of(report.problems[-1])
    assert report.notes == []
    assert "both count" not in " ".join(map(words_of, notes_of(proposal)))
