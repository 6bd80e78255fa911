import pickle
from decimal import Decimal

import pytest

import xlrules
from tests.support.calls import outcome
from xlrules import SPEED, RuleError
from xlrules.games import RULESET
from xlrules.rules.text import nearest
from xlrules.rules.values import CellError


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
    with pytest.raises(RuleError, match=r'armour: "cota de escamaz" .* nearest: "cota de escamas"'):
        xlrules.SWIMPENALTY(armour="cota de escamaz")


def test_text_results_follow_the_workbook_language():
    assert outcome("LOADGRADE", [17, 10], RULESET.defaults("en")) == "medium"


def test_functions_cross_processes():
    assert pickle.loads(pickle.dumps(SPEED))(660, strength=18) == 120


def test_a_bad_figure_fails_only_the_rules_that_need_it():
    book, [fault] = RULESET.read({"table_materials": [["madera", "wood", "cinco", 5], ["oro", None, 3, 1]]}.get)
    assert '"cinco"' in str(fault.message)
    assert outcome("OBJECTHP", ["madera"], book) == CellError("#VALUE!")
    assert outcome("OBJECTHP", ["oro"], book) == 9
