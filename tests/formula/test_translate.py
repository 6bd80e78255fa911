import re

import pytest

from xlrules.formula.terms import Term
from xlrules.formula.translate import TranslationError, Translator
from xlrules.games import RULESET


def either(rules, x: float) -> float:
    return x or 5


def guarded(rules, x: float) -> bool:
    return x != 0 and 10 / x > 2


def brackets(rules, x: float) -> float:
    return -(x + 1) * (2 - (x - 3)) / (x * 4)


def reassigned(rules, x: float) -> float:
    x = x + 1
    return x


def looping(rules, x: float) -> float:
    while x:
        pass
    return 0


def unlike(rules, x: float) -> bool:
    return x == "1"


def chained(rules, x: float) -> bool:
    return 0 < x < 3


def remainder(rules, x: float) -> float:
    return x % 2


def falls_through(rules, x: float) -> float:
    if x > 1:
        _ = 2
    return x


def untyped(rules, x) -> float:
    return x


def unknown_table(rules, x: float) -> float:
    return rules.setting.gravity


def foreign_call(rules, x: float) -> float:
    return round(x)


def translate(function):
    return Translator(RULESET, "es").call(function, [Term("A1")]).text


def test_a_right_side_that_could_fail_is_only_reached_through_if():
    assert translate(guarded) == "IF(A1<>0,10/A1>2,FALSE)"


def test_brackets_keep_the_meaning():
    assert translate(brackets) == "-(A1+1)*(2-(A1-3))/(A1*4)"


@pytest.mark.parametrize(
    ("function", "line"),
    [
        *((f, 1) for f in (either, reassigned, looping, unlike, chained, remainder, unknown_table, foreign_call)),
        (falls_through, 2),
        (untyped, 0),
    ],
)
def test_the_rest_is_refused_with_file_and_line(function, line):
    where = f"test_translate.py:{function.__code__.co_firstlineno + line}:"
    with pytest.raises(TranslationError, match=re.escape(where)):
        translate(function)
