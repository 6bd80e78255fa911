"""The posts' scenes, played with their characters' sheets. Each figure is the posts', or follows from their rules."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, first_release, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.jobs import plan, problems_of
from tests.support.posts import from_the_posts
from xlrules.games import GAMES
from xlrules.games.outcome import Omen
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.scenes import SceneRequest, plan_scene
from xlrules.locale import spelled

pytestmark = sampled(tests=3)

PARTY = Path("party")
IRON_DOOR = {"who": "", "weapon": "gran martillo", "door_material": "hierro", "door_cm": "5"}


def hero(name="Gorp", lang="es", **entries):
    put(PARTY / f"{name}.xlsx", sheet_of({**GORP, "pc_name": name, **entries}, "sombra", lang))


def runner(base=PUTAMIERDUS, **entries):
    entries = {**base, "pc_constitution": 9, **entries}
    put(PARTY / f"{entries['pc_name']}.xlsx", sheet_of(entries))


def staged(scene, answers=None):
    return plan(plan_scene, SceneRequest(scene, answers or {}), PARTY).result


def played(scene, answers=None):
    staging = staged(scene, answers)
    assert staging.problems == []
    return staging.outcome


def said(fields):
    return [spelled(field, "en") for field in fields]


def exhibit(outcome, kind):
    [found] = [each for each in outcome.exhibits if each.kind == kind]
    return found


def lanes(outcome):
    return {lane.name: lane for lane in exhibit(outcome, "race").lanes}


def odds(outcome):
    return {spelled(group.name, "en"): group for group in exhibit(outcome, "odds").groups}


def percents(group):
    return [bar.percent for bar in group.bars]


def hit_points(outcome, side=0):
    return [step.bars[side].after for step in exhibit(outcome, "wear").steps]


def questions(staging):
    return {question.key: question for group in staging.questions for question in group.questions}


def test_putamierdus_is_caught_at_90_feet_and_supermazas_gets_away_at_120():
    from_the_posts("Supermazas", "Putamierdus")
    outcome = played("chase")
    assert said(outcome.verdict) == ["Putamierdus is caught in round 4."]
    assert lanes(outcome)["Putamierdus"].leads == [120, 90, 60, 30, 0]
    assert said(lanes(outcome)["Putamierdus"].working) == [
        "Runs at 90' a round, with a load of 410 cn.",
        "The pursuers gain 30' each round.",
        "Would go faster with 10 cn less.",
    ]
    assert lanes(outcome)["Supermazas"].leads == [120] * 31


def test_a_runner_slows_to_encounter_speed_after_three_rounds_for_each_point_of_constitution():
    runner()
    lane = lanes(played("chase", {"speed": "90", "head_start": "100"}))["Putamierdus"]
    assert lane.leads == [100] * 28 + [40, 0]
    assert "Is exhausted after round 27, and slows to 30'." in said(lane.working)


def test_everyone_gets_away_if_the_pursuers_give_up_first():
    runner()
    assert said(played("chase", {"rounds": "3"}).verdict) == ["Everyone gets away."]


def test_someone_exhausted_runs_at_encounter_speed_from_the_start():
    runner(SUPERMAZAS, pc_exhausted="sí")
    assert lanes(played("chase"))["Supermazas"].leads == [120, 40, 0]


def test_the_verdict_names_who_is_caught_first_and_counts_the_rest():
    runner()
    runner(SUPERMAZAS, pc_exhausted="sí")
    assert said(played("chase").verdict) == ["Supermazas is caught in round 2.", "1 more is caught later."]


def test_a_rider_goes_at_the_mounts_speed_and_never_tires():
    runner(pc_mount="caballo", pc_rider=1500)
    assert lanes(played("chase", {"speed": "240", "rounds": "50"}))["Putamierdus"].leads == [120] * 51


def test_a_chase_that_hangs_on_a_blank_constitution_is_marked():
    runner(SUPERMAZAS, pc_constitution=None)
    outcome = played("chase", {"rounds": "40"})
    assert said([lanes(outcome)["Supermazas"].verdict]) == ["Caught in round 32~"]
    assert "~ rests on a stand-in or a blank score" in said(outcome.notes)


def test_a_house_rule_counts_even_for_a_sheet_that_lacks_it():
    for name in ("Ana", "Bea"):
        runner(SUPERMAZAS, pc_name=name, rule_cn_per_bonus=95)
    runner()
    # 210 cn and twice 95 are just within the fastest band.
    assert lanes(played("chase", {"rounds": "20"}))["Putamierdus"].omen is Omen.GOOD


@always
def test_gorp_swims_at_minus_4_in_his_chain_shirt_and_3_worse_with_his_sword():
    from_the_posts("Gorp")
    gorp = odds(played("river"))["Gorp"]
    assert said(bar.label for bar in gorp.bars) == [
        "With everything: d20-2",
        "Without the load: d20+1",
        "Without armour: d20+2",
        "With neither: d20+5",
    ]
    assert percents(gorp) == [45, 60, 65, 80]


@pytest.mark.parametrize(("armour", "percent"), [("cuero", 75), ("cota de escamas", 40)])
def test_leather_costs_1_in_the_water_and_scale_mail_8(armour, percent):
    hero(pc_armour=armour)
    assert percents(odds(played("river"))["Gorp"]) == [percent, 80]


def test_rough_water_has_a_stand_in_for_its_dc_and_calm_water_has_the_posts():
    hero()
    calm, rough = (odds(played("river", {"water": water}))["Gorp"].bars[-1] for water in ("", "rough"))
    assert said([calm.figure, rough.figure]) == ["80%", "55%~"]


def test_someone_overloaded_cannot_swim_and_comes_first():
    hero("Ana")
    hero("Bea", pc_gold=20000)
    first, _ = exhibit(played("river"), "odds").groups
    assert (first.name, first.omen) == ("Bea", Omen.BAD)
    assert first.bars[0].percent == 0


@always
def test_gorp_checks_at_dc_11_on_his_eighth_night_and_1_more_each_night_after():
    from_the_posts("Gorp")
    outcome = played("night")
    assert said(outcome.verdict) == ["Gorp checks Fortitude on night 8, DC 11."]
    assert percents(odds(outcome)["Gorp"]) == [60]
    [row] = exhibit(outcome, "table").table.rows
    assert said(row) == ["Gorp", "DC 12", "DC 13", "DC 14", "DC 15", "DC 16"]


def test_a_typed_check_decides_the_night_and_a_failure_can_be_written_down():
    from_the_posts("Gorp")
    passed, failed = (played("night", {"check-Gorp": total}) for total in ("11", "10"))
    assert said(passed.verdict) == ["Everyone wakes rested."]
    assert passed.rest is None
    assert said(failed.verdict) == ["Gorp wakes fatigued."]
    assert [who.name for who in failed.rest.failed] == ["Gorp"]


def test_the_check_on_a_sheet_is_about_that_night_alone():
    hero(pc_nights=8, pc_sleep_check=3)
    assert said(played("night").verdict) == ["Gorp wakes fatigued."]
    assert said(played("night", {"nights": "1"}).verdict) == ["Gorp checks Fortitude on night 9, DC 12."]


def test_a_failure_that_the_sheet_records_is_not_rolled_or_written_again():
    hero(pc_nights=8, pc_fatigued="sí")
    outcome = played("night")
    assert said(outcome.verdict) == ["Gorp wakes fatigued."]
    assert outcome.rest is None


def test_medium_armour_fatigues_without_aguante_and_takes_a_check_with_it():
    hero("Ana", pc_armour="cota de escamas")
    hero("Bea", pc_armour="cota de escamas", pc_aguante="sí")
    hero("Cid", pc_armour=None)
    verdict = played("night", {"nights": "3"}).verdict
    assert said(verdict) == ["Bea checks Fortitude on night 3, DC 16.", "Ana wakes fatigued."]


@always
def test_gorp_breaks_the_wooden_door_as_in_the_post():
    from_the_posts("Gorp")
    outcome = played("door", {"door_check-1": "17"})
    first, _ = exhibit(outcome, "wear").steps
    assert said(first.working) == ["Damage 14, less RD 5: the door loses 9 PR.", "Door: 17 fails DC 19 by 2."]
    assert said([first.bars[0].state]) == ["damaged"]
    assert hit_points(outcome) == [6, 0]
    assert said(outcome.verdict) == ["Gorp breaks the door with blow 2."]
    assert "The weapon takes no harm." in said(outcome.notes)
    assert said(exhibit(outcome, "table").table.rows[0]) == ["Door: wood, 2.5 cm", "5", "5", "15", "+2", "5"]


def test_before_the_roll_each_state_of_the_door_has_its_odds():
    from_the_posts("Gorp")
    # With +2 against DC 19: 17 to 20 pass, 12 to 16 fail by 5 at most, and 7 to 11 by 10 at most.
    assert percents(odds(played("door"))["Door"]) == [20, 25, 25, 30]


def test_a_check_that_fails_by_11_breaks_the_door_at_once():
    from_the_posts("Gorp")
    assert said(played("door", {"door_check-1": "8"}).verdict) == ["Gorp breaks the door with blow 1."]


@always
def test_the_iron_door_loses_12_to_each_blow_of_21_and_outlasts_a_thin_hammer():
    from_the_posts("Gorp")
    outcome = played("door", IRON_DOOR)
    assert said(exhibit(outcome, "table").table.rows[0]) == ["Door: iron, 5 cm", "24", "9", "72", "+12", "24"]
    assert said(exhibit(outcome, "wear").steps[0].working)[0] == "Damage 21, less RD 9: the door loses 12 PR."
    assert hit_points(outcome) == [60, 48, 36]
    assert hit_points(outcome, side=1) == [24, 12, 0]
    assert said(outcome.verdict) == [
        "The weapon breaks with blow 3.",
        "The door has 36 PR left, which takes 3 more blows.",
    ]


def test_a_thick_masterwork_hammer_breaks_the_iron_door_in_six_blows():
    from_the_posts("Gorp")
    outcome = played("door", {**IRON_DOOR, "weapon_cm": "5", "masterwork": "on"})
    assert said(outcome.verdict) == ["Gorp breaks the door with blow 6."]
    assert hit_points(outcome, side=1) == [61, 50, 39, 28, 17, 6]


def test_by_the_rebound_ruling_the_hammer_loses_the_9_that_the_post_prints():
    hero(rule_weapon_wear="rebote")
    assert hit_points(played("door", IRON_DOOR), side=1) == [27, 18, 9, 0]


def test_a_weapon_that_fails_its_check_by_6_strikes_no_more():
    from_the_posts("Gorp")
    assert hit_points(played("door", {**IRON_DOOR, "weapon_check-1": "16"})) == [60]


def test_a_weapon_that_cannot_get_past_the_rd_strikes_once():
    hero()
    outcome = played("door", {"weapon": "daga", "door_material": "hierro"})
    assert said(outcome.verdict) == ["Not even a critical with this weapon gets past the door's RD."]
    assert hit_points(outcome) == [36]


def test_typed_damage_replaces_the_critical_of_that_blow():
    from_the_posts("Gorp")
    assert hit_points(played("door", {"damage-1": "4", "damage-2": "8"})) == [15, 12, 3, 0]


def test_the_bonus_is_that_of_the_weapons_line_and_another_is_marked_as_typed():
    hero(attack_weapon=["espadón +1"], attack_extra_damage=[2])
    assert questions(staged("door"))["bonus"].default == 5
    [step, *_] = exhibit(played("door", {"bonus": "0"}), "wear").steps
    assert said(step.working)[0].startswith("Damage 12*,")


def test_the_same_answers_serve_a_sheet_in_english():
    hero(lang="en", pc_armour="chain shirt")
    assert hit_points(played("door", IRON_DOOR)) == [60, 48, 36]


@pytest.mark.parametrize("scene", ["river", "night", "door"])
def test_a_sheet_of_the_first_release_takes_part(scene):
    put(PARTY / "Gorp.xlsx", first_release({**GORP, "pc_nights": 8}, "sombra"))
    assert played(scene, {"weapon": "espadón"}).verdict[0].text("en").startswith("Gorp ")


@pytest.mark.parametrize(
    ("scene", "key", "typed", "problem"),
    [
        ("chase", "speed", "fast", '"fast" is not a number: type it in digits'),
        ("chase", "head_start", "0", '"0" is out of range: give 1 or more'),
        ("chase", "rounds", "1001", '"1001" is out of range: the most is 1000'),
        ("night", "nights", "1,5", '"1,5" is a fraction: give a whole number'),
        ("door", "door_cm", "0", '"0" is out of range: give more than 0'),
        ("door", "who", "Nadie", '"Nadie" is not in the list: pick another'),
    ],
)
def test_a_bad_answer_has_its_problem_and_gives_no_figures(scene, key, typed, problem):
    from_the_posts("Gorp", "Putamierdus")
    staging = staged(scene, {key: typed})
    assert questions(staging)[key].problem.text("en") == problem
    assert staging.outcome is None


def test_the_first_scene_is_one_that_the_party_can_play():
    hero()
    assert staged("").shown.scene.id == "river"
    assert said(staged("chase").problems) == [
        "This scene is for characters of Cyclopedia, and the party has none. Make their sheets first."
    ]


def test_someone_who_is_down_takes_no_part():
    runner()
    runner(SUPERMAZAS, pc_hp=0)
    staging = staged("chase")
    assert list(lanes(staging.outcome)) == ["Putamierdus"]
    assert said(staging.remarks) == ["Supermazas is at 0 hit points or fewer, and takes no part."]


def test_a_sheet_that_cannot_be_read_is_named():
    runner()
    put(PARTY / "Ana.xlsx", b"not a workbook")
    [problem] = problems_of(plan(plan_scene, SceneRequest(), PARTY))
    assert Path(problem.file).name == "Ana.xlsx"


def test_an_unknown_scene_is_refused():
    runner()
    with pytest.raises(BadRequest):
        staged("picnic")


@always
def test_no_two_scenes_share_an_id():
    ids = [scene.id for game in GAMES.values() for scene in game.play.scenes]
    assert len(ids) == len(set(ids))
