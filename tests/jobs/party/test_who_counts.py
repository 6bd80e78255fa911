"""Who sets the pace and has a part in the loot: not a master, nor someone who is down or left out."""

from pathlib import Path

import pytest

from tests.jobs.party.test_overview import party_of, sentences
from tests.support.books import GORP, Saved, first_release, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, planned_bytes, problems_of, words_of
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.set import Assignment, SetRequest, plan_set

pytestmark = sampled(tests=1)

# With 900 cn she moves at 60', and he at 120'.
ANA = {"pc_name": "Ana", "pc_strength": 10, "pc_gold": 900}
BRUNO = {"pc_name": "Bruno", "pc_strength": 10}
ANA_IS_DOWN = "Ana is at 0 hit points or fewer, and neither sets the pace, carries nor takes a share."


def looting(coins="200", **options):
    return plan(plan_loot, LootRequest(coins, **options), "party")


def earnings(proposal):
    return {share.member.name: share.experience for share in proposal.result.sharing.shares}


def setting(*assignments, without=(), path="party"):
    return plan(plan_set, SetRequest(list(map(Assignment.read, assignments)), without=without), path)


def files_written(proposal):
    return [change.path.name for change in proposal.changes]


def home_made(hit_points):
    return attached(ficha(more={"D1": hit_points}), ("hp", "D1"))


@pytest.mark.parametrize("name", ["master", None])
@pytest.mark.parametrize("player", [BRUNO, {"pc_name": "Bruno"}], ids=["filled", "blank"])
def test_a_master_never_counts_whatever_it_holds(name, player):
    proposal = party_of(b=typed_in(player), master=typed_in({**ANA, "pc_name": name}))
    assert proposal.result.facts["party_speed"] == 120
    assert [who["exclusion"] for who in proposal.result.facts["cyclopedia"]] == [None, "master"]
    assert "it is named as a master, so it does not count in the party" in map(words_of, notes_of(proposal))
    assert earnings(looting()) == {"Bruno": 200}
    assert files_written(setting("gold+=5")) == ["b.xlsx"]


def test_nor_does_one_that_was_copied_from_a_character_and_still_has_their_name():
    party_of(b=typed_in(BRUNO), maestra=typed_in(BRUNO))
    assert files_written(looting(apply=True)) == ["b.xlsx"]
    assert files_written(setting("gold+=5")) == ["b.xlsx"]


def test_nor_one_that_is_named_for_the_rules():
    party_of(b=typed_in(BRUNO), a=typed_in({**ANA, "pc_name": "Reglas de la casa"}))
    assert earnings(looting()) == {"Bruno": 200}


def test_a_master_makes_no_check_at_night():
    master = typed_in({**GORP, "pc_name": "maestra", "pc_nights": 9}, "sombra")
    assert sentences(party_of(a=typed_in(GORP, "sombra"), b=master))[-1] == "Nobody checks or wakes fatigued tonight."


def test_a_master_that_cannot_be_calculated_holds_up_no_loot():
    party_of(b=typed_in(BRUNO), master=typed_in({"out_weight": "mucho"}))
    assert files_written(looting(apply=True)) == ["b.xlsx"]


def test_a_master_is_changed_when_it_is_named():
    assert files_written(setting("gold=5", path=put("master.xlsx", typed_in({"pc_strength": 9})))) == ["master.xlsx"]


@always
@pytest.mark.parametrize("typed", [0, -3, "0", "-3", "−3", "0/8", "-2 / 8", "0 de 8", "0 (inconsciente)"])
def test_someone_who_is_down_is_named_and_has_no_part(typed):
    proposal = party_of(a=typed_in({**ANA, "pc_hp": typed}), b=typed_in(BRUNO))
    loot = looting(apply=True, experience=True)
    assert proposal.result.facts["party_speed"] == 120
    assert ANA_IS_DOWN in sentences(proposal)
    assert earnings(loot) == {"Bruno": 200}
    assert files_written(loot) == ["b.xlsx"]
    assert ANA_IS_DOWN in map(str, loot.result.left_out)
    assert [(each.name, each.exclusion) for each in loot.result.excluded] == [("Ana", "down")]


@pytest.mark.parametrize("typed", [None, " ", "-", 1, "10", "1/8", "0,5", "1d8"])
def test_nobody_else_is_down(typed):
    assert party_of(a=typed_in({**ANA, "pc_hp": typed})).result.facts["party_speed"] == 60


@pytest.mark.parametrize(
    ("typed", "counts"), [("0/8", False), (0, False), ("=8-8", False), ("=D2", True), (None, True)]
)
def test_a_home_made_sheet_is_down_only_by_a_figure(typed, counts):
    [who] = party_of(a=home_made(typed)).result.facts["cyclopedia"]
    assert who["counts"] is counts


def test_a_hero_of_sombra_is_down_too():
    proposal = party_of(a=typed_in({**ANA, "pc_hp": 0}, "sombra"), b=typed_in(GORP, "sombra"))
    assert ANA_IS_DOWN in sentences(proposal)
    assert earnings(looting()) == {"Gorp": 200}


def test_when_everyone_is_down_that_is_said_and_no_other_game_gets_the_haul():
    proposal = party_of(a=typed_in({**ANA, "pc_hp": 0}), b=typed_in(GORP, "sombra"))
    assert proposal.result.facts["party_speed"] is None
    assert "Everyone is down." in sentences(proposal)
    with pytest.raises(Rejected) as rejection:
        looting()
    assert "everyone is at 0 hit points or fewer: Ana" in str(rejection.value.reason)


@always
@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        (0, "hp+=3", 3),
        (0, "hp+=30", 8),
        (20, "hp-=5", 15),
        (-2, "hp=hp_max", 8),
        ("0/8", "hp+=3", "3/8"),
        ("2/8", "hp-=3", "-1/8"),
    ],
)
def test_set_heals_up_to_the_maximum(before, change, after):
    path = put("party/a.xlsx", typed_in({**ANA, "pc_hp": before, "pc_hp_max": 8}))
    assert Saved(planned_bytes(setting(change), path))["pc_hp"] == after


def test_a_home_made_sheet_is_healed_to_the_maximum_in_its_box():
    path = put("party/a.xlsx", home_made("0/8"))
    assert Saved(planned_bytes(setting("hp=hp_max"), path))["pc_hp"] == "8/8"


def test_set_refuses_more_than_the_maximum_unless_that_rises_too():
    put("party/a.xlsx", typed_in({**ANA, "pc_hp": 3, "pc_hp_max": 8}))
    assert files_written(setting("hp=12")) == []
    assert files_written(setting("hp=12", "hp_max=12")) == ["a.xlsx"]


def problems_in(sheet):
    return list(map(words_of, problems_of(plan(plan_recalc, RecalcRequest(), put("a.xlsx", sheet)))))


@pytest.mark.parametrize(
    "sheet",
    [
        lambda: typed_in({"pc_hp": 20, "pc_hp_max": 8}),
        lambda: typed_in({"pc_hp": "20", "pc_hp_max": "8"}, "sombra"),
        lambda: first_release({"pc_hp": 20, "pc_hp_max": 8}),
        lambda: home_made("20/8"),
    ],
)
def test_hit_points_above_the_maximum_are_a_problem(sheet):
    assert problems_in(sheet()) == ["20 hit points are more than the maximum, 8: lower them, or raise the maximum"]


@pytest.mark.parametrize("most", [8, None])
def test_full_health_or_no_maximum_is_no_problem(most):
    assert problems_in(typed_in({"pc_hp": 8, "pc_hp_max": most})) == []


@pytest.mark.parametrize("sheet", [typed_in, first_release])
def test_a_rider_who_weighs_less_than_their_gear_is_a_problem(sheet):
    rider = {**BRUNO, "inv_item": ["coraza", "escudo"], "pc_mount": "mula"}
    [problem] = problems_in(sheet({**rider, "pc_rider": 80}))
    assert problem.startswith("a rider of 80 cn weighs less than the 600 cn that they carry")
    assert problems_in(sheet({**rider, "pc_rider": 2400})) == []


@pytest.mark.parametrize(
    ("entries", "speed", "sentence"),
    [
        ({}, 40, "The party moves at 40' (30')."),
        ({"pc_mount": "mula"}, 40, "The party moves at 40' (30')."),
        ({"pc_mount": "mula", "pc_rider": 1500}, 90, "The party moves at 90' (30')."),
    ],
    ids=["on foot", "leading", "riding"],
)
def test_an_exhausted_runner_slows_the_party_unless_they_ride(entries, speed, sentence):
    exhausted = {**ANA, "pc_gold": 0, "pc_exhausted": "sí", **entries}
    proposal = party_of(a=typed_in(exhausted), b=typed_in({**BRUNO, "pc_gold": 500}))
    assert proposal.result.facts["party_speed"] == speed
    assert sentence in sentences(proposal)
    assert looting("0").result.sharing.party_paces[0] == speed


def test_loot_spares_the_exhausted():
    party_of(a=typed_in({**ANA, "pc_gold": 0, "pc_exhausted": "sí"}), b=typed_in(BRUNO))
    result = looting("1200").result
    assert [share.weight for share in result.sharing.shares] == [400, 800]
    assert result.sharing.party_paces[1] == 40
    assert list(map(str, result.left_out)) == ["Ana is exhausted, and runs at only 40'."]


@pytest.mark.parametrize("name", ["ana", "a", "A.xlsx", "party/a.xlsx"])
def test_someone_is_left_out_by_their_name_or_their_files(name):
    party_of(a=typed_in({**ANA, "inv_item": ["ídolo"]}), b=typed_in(BRUNO))
    loot = looting(apply=True, without=[name])
    assert earnings(loot) == {"Bruno": 200}
    assert loot.result.problems == []
    assert files_written(loot) == ["b.xlsx"]
    assert files_written(setting("gold+=5", without=[name])) == ["b.xlsx"]


@pytest.mark.parametrize("job", [looting, lambda without: setting("gold+=5", without=without)])
@pytest.mark.parametrize(("name", "said"), [("Brunno", 'nearest: "Bruno"'), ("ficha", "give its folder too")])
def test_a_name_that_means_nobody_or_two_people_is_wrong_usage(job, name, said):
    put(Path("party/ana/ficha.xlsx"), typed_in(ANA))
    put(Path("party/bruno/ficha.xlsx"), typed_in(BRUNO))
    with pytest.raises(BadRequest) as wrong:
        job(without=[name])
    assert said in str(wrong.value.reason)


def test_a_check_is_told_with_the_night_that_it_is_for():
    gorp = typed_in({**GORP, "pc_nights": 8}, "sombra")
    assert sentences(party_of(a=gorp))[-1] == "Gorp checks Fortitude on night 8, DC 11."
