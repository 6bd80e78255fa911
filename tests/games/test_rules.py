import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlrules
from tests.support.calls import calls, house_rules, outcome
from xlrules import CARGA, SHEDLOAD, SPARELOAD, SPEED
from xlrules.games import RULESET
from xlrules.games.cyclopedia import combat
from xlrules.games.sombra.armour import armour_swim_load, swim_load
from xlrules.games.sombra.words import Load


@pytest.mark.parametrize(("name", "arguments", "expected"), list(calls()))
def test_case(name, arguments, expected):
    assert outcome(name, arguments) == expected


def test_every_function_has_a_case():
    assert {name for name, _, _ in calls()} == set(RULESET.functions)


SWITCHES = [
    ("armour_and_load", "worse", "SWIMPENALTY", ["cota de escamas", "pesada"], -20, -12),
    ("armour_and_load", "la peor", "SWIMPENALTY", ["cota de escamas", "ligera", 8], -12, -9),
    ("first_check", "prose", "SLEEPRESULT", ["cuero", 7], "descansado", "prueba"),
    ("first_check", "prose", "SLEEPDC", ["cuero", 7], 0, 10),
    ("first_check", "prose", "SLEEPDC", ["cuero", 10, True], 0, 0),
    ("sleep_growth", "fixed", "SLEEPDC", ["cota de escamas", 3, True], 16, 12),
    ("sleep_growth", "fixed", "SLEEPDC", ["armadura completa", 2, True], 22, 16),
    ("threshold", "exceeding", "OBJECTDC", [10, "madera"], 15, 0),
    ("threshold", "exceeding", "OBJECTDC", [11, "madera"], 16, 16),
    ("weapon_wear", "rebote", "WEAPONDAMAGE", [21, "hierro", 5, "hierro"], 12, 9),
    ("weapon_wear", "rebote", "WEAPONDAMAGE", [21, "hierro", 5, "hierro", None, True, 2], 9, 6),
    ("weapon_wear", "rebote", "WEAPONDAMAGE", [4, "hierro", 5, "hierro"], 0, 4),
    ("cn_per_bonus", 50, "SPEED", [660, 18], 120, 90),
    ("cn_per_bonus", 50, "SPEED", [210, 5], 90, 120),
]


@pytest.mark.parametrize(("setting", "choice", "name", "arguments", "by_default", "switched"), SWITCHES)
def test_both_choices_of_a_setting(setting, choice, name, arguments, by_default, switched):
    assert outcome(name, arguments) == by_default
    assert outcome(name, arguments, house_rules(**{setting: choice})) == switched


def test_every_switch_is_tested():
    assert {id for id, spec in RULESET.settings.items() if spec.field.vocabulary} <= {case[0] for case in SWITCHES}


def test_the_packaged_tables_are_sound_and_sourced():
    house_rules(**dict.fromkeys(RULESET.tables, lambda rows: None))
    assert all(row[-1] for table in RULESET.defaults().tables.values() for row in table.rows)


weights = st.integers(0, 3_200_000).map(lambda thousandths: thousandths / 1000)
strengths = st.none() | st.integers(2, 18)
pieces = st.none() | st.integers(-9, 9) | st.sampled_from(list(RULESET.defaults().armour.name))


@given(weights, weights, strengths)
def test_more_weight_is_never_faster(weight, more, strength):
    assert SPEED(weight + more, strength) <= SPEED(weight, strength) == SPEED(CARGA(weight, strength))


@given(weights, strengths)
def test_the_spare_load_keeps_the_speed_and_a_little_more_loses_it(weight, strength):
    speed, full = SPEED(weight, strength), weight + SPARELOAD(weight, strength)
    assert SPEED(full, strength) == speed
    assert SPEED(full + 0.001, strength) < speed or speed == 0


@given(weights, strengths)
def test_shedding_the_shed_load_is_just_enough(weight, strength):
    speed, rest = SPEED(weight, strength), max(0, weight - SHEDLOAD(weight, strength))
    assert speed == 120 or SPEED(rest, strength) > speed == SPEED(rest + 0.001, strength)


@given(pieces, pieces, st.integers(1, 30), st.booleans(), st.sampled_from(["none", "light", "medium", "heavy"]))
def test_a_penalty_is_never_a_bonus(armour, shield, strength, proficient, load):
    skill = xlrules.SKILLPENALTY(armour, strength, shield, proficient)
    assert xlrules.SWIMPENALTY(armour, load, strength, shield) <= skill
    assert skill <= xlrules.COMBATPENALTY(armour, strength, shield, proficient) <= 0


@pytest.mark.parametrize(
    ("armour", "shield", "dexterity", "other", "expected"), [(9, 0, 0, 0, 9), (3, 1, 2, 1, -1), (7, 0, -1, 0, 8)]
)
def test_armour_class_falls_with_each_bonus(armour, shield, dexterity, other, expected):
    assert combat.armour_class(RULESET.defaults(), armour, shield, dexterity, other) == expected
    assert combat.retreat_class(RULESET.defaults(), expected, shield) == combat.armour_class(
        RULESET.defaults(), armour, 0, dexterity, other
    )


@pytest.mark.parametrize(
    ("gear_kg", "armour_alone", "everything", "expected"),
    [
        (0, Load.LIGHT, Load.LIGHT, Load.NONE),
        (0, Load.MEDIUM, Load.MEDIUM, Load.MEDIUM),
        (1, Load.LIGHT, Load.LIGHT, Load.LIGHT),
    ],
)
def test_a_swimmers_armour_alone_is_no_light_load(gear_kg, armour_alone, everything, expected):
    rules = RULESET.defaults()
    assert swim_load(rules, gear_kg, armour_swim_load(rules, armour_alone), everything) is expected
