import pickle
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlrules
from tests.support.calls import calls, house_rules
from xlrules import CARGA, SHEDLOAD, SPARELOAD, SPEED, RuleError
from xlrules.games import RULESET
from xlrules.rules.text import nearest
from xlrules.rules.values import CellError


def outcome(name, arguments, book=None):
    try:
        return RULESET.functions[name].call(book, arguments) if book else getattr(xlrules, name)(*arguments)
    except RuleError as error:
        return CellError(error.code)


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


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("CARGA", [[[500, 100], [None, "60 cn"]], 18], 360),
        ("CARGA", ["4,5 kg"], 100),
        ("CARGA", ["0,125"], 0.125),
        ("CARGA", ["\u00a0660\u00a0cn"], 660),
        ("CARGA", [Decimal("12.5")], 12.5),
        ("CARGA", [None], 0),
        ("CARGA", ["1,200"], CellError("#VALUE!")),
        ("CARGA", ["5 cm"], CellError("#VALUE!")),
        ("CARGA", [True], CellError("#VALUE!")),
        ("CARGA", [float("nan")], CellError("#NUM!")),
        ("CARGA", [10**400], CellError("#NUM!")),
        ("CARGA", [[1, CellError("#REF!")]], CellError("#REF!")),
        ("SPEED", [660, [18, 5]], CellError("#VALUE!")),
        ("SPEED", [660, 17.5], CellError("#NUM!")),
        ("SPEED", [660, "  "], 90),
        ("ABILITYBONUS", [None], CellError("#VALUE!")),
        ("COMBATMOVE", [0, 19, "levantarse"], CellError("#NUM!")),
        ("COMBATMOVE", [0, 10, "STAND  UP"], 0),
        ("ATTACKERBONUS", ["run", "VERDADERO"], 2),
        ("ATTACKERBONUS", ["run", "X"], 2),
        ("ATTACKERBONUS", ["run", 0], 0),
        ("ATTACKERBONUS", ["run", "quizá"], CellError("#VALUE!")),
        ("SWIMPENALTY", ["−4"], -8),
        ("SWIMPENALTY", [None, None, None, "Escudo Paves"], -20),
        ("SKILLPENALTY", ["cuero", 10, None, "no"], -1),
        ("SKILLPENALTY", ["cota de escamas", None, None, None], -4),
        ("SLEEPRESULT", [-4, 1], CellError("#VALUE!")),
        ("SLEEPRESULT", [None, 30], "descansado"),
        ("OBJECTHP", ["iron", "50 mm"], 72),
        ("OBJECTRD", [24], CellError("#VALUE!")),
        ("LOADGRADE", [10, 30], CellError("#NUM!")),
    ],
)
def test_reading_arguments(name, arguments, expected):
    assert outcome(name, arguments) == expected


def test_a_name_that_holds_the_typed_word_is_nearest():
    assert nearest("cuero", ["cuerda", "escudo", "armadura de cuero"])[0] == "armadura de cuero"


def test_a_message_names_the_argument_the_value_and_the_nearest_name():
    with pytest.raises(RuleError, match=r'armour: "cota de escama" .* nearest: "cota de escamas"'):
        xlrules.SWIMPENALTY(armour="cota de escama")


def test_text_results_follow_the_workbook_language():
    assert outcome("LOADGRADE", [17, 10], RULESET.defaults("en")) == "medium"


def test_functions_cross_processes():
    assert pickle.loads(pickle.dumps(SPEED))(660, strength=18) == 120


def test_a_bad_figure_fails_only_the_rules_that_need_it():
    book, [fault] = RULESET.read({"table_materials": [["madera", "wood", "cinco", 5], ["oro", None, 3, 1]]}.get)
    assert '"cinco"' in str(fault.message)
    assert outcome("OBJECTHP", ["madera"], book) == CellError("#VALUE!")
    assert outcome("OBJECTHP", ["oro"], book) == 9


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
