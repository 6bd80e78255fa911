"""Python, LibreOffice and our evaluator agree on every translated rule, under default and edited rules."""

import random
from itertools import product

import pytest

from tests.support.books import Saved
from tests.support.breadth import wide_only
from tests.support.calls import house_rules
from xlrules.character.create import plan_for_new
from xlrules.character.opening import open_character
from xlrules.formula.address import letters
from xlrules.formula.terms import Term
from xlrules.formula.translate import Translator
from xlrules.games import RULESET
from xlrules.layout.draw import draw, to_bytes
from xlrules.layout.format import Design
from xlrules.rules.arguments import Choice, Goods, Name, YesNo
from xlrules.rules.values import CellError, RuleError

pytestmark = wide_only

SEEDED_PER_RULE = 90


def _bands(rows):
    rows[0][0], rows[2][1:3] = 350.5, [45, 15]
    rows.insert(5, [3000, 6, 2, None])
    rows[6][1:3] = [3, 1]


EDITED = {
    "speed": _bands,
    "abilities": lambda rows: rows.append([19, 4, None]),
    "armour": lambda rows: rows.append(["mithril", None, "medium", 3, 6, None]),
    "materials": lambda rows: rows.append(["stone", "piedra", 7, 8, None]),
    "loads": lambda rows: rows[1].__setitem__(1, -1),
    "carrying": lambda rows: rows[9].__setitem__(1, 12.25),
    "cn_per_bonus": 37.5, "rounds_per_con": 4, "withdraw_feet": 12, "exhausted_damage": -3, "armour_factor": 3,
    "free_nights": 3, "medium_share": 0.3, "base_cm": 3, "hardness_per_fort": 3, "damaged_margin": 2,
    "armour_and_load": "worse", "first_check": "prose", "sleep_growth": "fixed", "threshold": "exceeding",
    "weapon_wear": "rebound",
}  # fmt: skip


def _random_argument(dice, book, parameter):
    kind = parameter.kind
    if parameter.blank is None and dice.random() < 0.2:
        return None
    if isinstance(kind, YesNo):
        return dice.random() < 0.5
    if isinstance(kind, Choice):
        return dice.choice(kind.vocabulary.texts(book.lang))
    if isinstance(kind, Name):
        if not kind.number or dice.random() < 0.7:
            return dice.choice(list(book.tables[kind.table].name))
        kind = kind.number
    if kind.table:
        return dice.choice(list(book.tables[kind.table].score))
    if kind.whole:
        return dice.randint(int(max(kind.least, -12)), 32)
    most = 3300 if "cn" in kind.units and kind.units["cn"] == 1 else 120 if "kg" in kind.units else 12
    return round(dice.uniform(1, most), dice.choice([0, 1, 4]))


def _edges(book):
    nudges = (-1, -0.001, 0, 0.0004, 0.001, 1)
    for limit, strength, nudge in product(list(book.speed.limit)[:-1], (None, 5, 18), nudges):
        bonus = {None: 0, 5: -2, 18: 3}[strength]
        for name in ("SPEED", "SPEEDTEXT", "SPARELOAD", "SHEDLOAD", "CARGA"):
            yield name, [limit + bonus * book.setting.cn_per_bonus + nudge, strength]
    for (strength, *limits, _), nudge in product(book.carrying.rows, (0, 0.001)):
        yield from (("LOADGRADE", [limit + nudge, strength]) for limit in limits)
    yield from (("ABILITYBONUS", [score]) for score in book.abilities.score)
    for armour, nights, aguante in product(("cuero", "cota de mallas", "laminada"), range(13), (False, True)):
        yield from ((name, [armour, nights, aguante]) for name in ("SLEEPRESULT", "SLEEPDC"))
    yield from (("OBJECTDC", [damage, "madera"]) for damage in range(20))
    yield from (("OBJECTSTATE", [14, "madera", 2.5, total]) for total in range(22))
    yield from (("OBJECTHARDNESS", [stuff, tenths / 10]) for stuff in ("madera", "hierro") for tenths in range(1, 51))


@pytest.fixture(scope="module", params=["default", "edited"])
def trial(request):
    """Builds a workbook with a row for each case, and works out what Python gives for each."""
    book = RULESET.defaults() if request.param == "default" else house_rules("en", **EDITED)
    dice = random.Random(request.param)
    cases = list(_edges(book))
    # The reading of an inventory's line is all that these do, and `test_lines.py` holds its two forms together.
    translated = [rule for rule in RULESET.functions.values() if not isinstance(rule.parameters[0].kind, Goods)]
    for rule, _ in product(translated, range(SEEDED_PER_RULE)):
        cases.append((rule.name, [_random_argument(dice, book, parameter) for parameter in rule.parameters]))
    workbook = draw(plan_for_new(Design("both", book.lang, "xlwings"), book))
    tab, expected, templates = workbook.create_sheet("Cases"), [], {}
    for name, rule in RULESET.functions.items():
        cells = [Term(f"{letters(at + 2)}@") for at in range(len(rule.parameters))]
        templates[name] = "=" + Translator(RULESET, book.lang).call(rule.function, cells).text
    for row, (name, arguments) in enumerate(cases, 1):
        clean = RULESET.functions[name].read(book, arguments).values()
        values = [value.text(book.lang) if hasattr(value, "spellings") else value for value in clean]
        tab.append([templates[name].replace("@", str(row)), *values])
        try:
            expected.append(RULESET.functions[name].call(book, arguments))
        except RuleError as error:
            expected.append(error.code)
    return to_bytes(workbook), cases, expected


def mismatches(trial, results):
    _, cases, expected = trial
    rows = zip(cases, expected, results, strict=True)
    return [row for row in rows if row[2] != (row[1] if isinstance(row[1], str) else pytest.approx(row[1], rel=1e-14))]


def test_the_two_rulebooks_make_5000_seeded_cases():
    assert 2 * SEEDED_PER_RULE * len(RULESET.functions) >= 5000


def test_our_evaluator_agrees(trial):
    calculation = open_character(trial[0]).calculation
    assert calculation.doubts == {}
    results = [calculation.values[1, row + 1, 1] for row in range(len(trial[1]))]
    assert mismatches(trial, [str(r) if isinstance(r, CellError) else r for r in results]) == []


def test_libreoffice_agrees(trial, office):
    [calculated] = office.calculate([trial[0]], "es-ES")
    assert mismatches(trial, [row[0].value for row in Saved(calculated).book["Cases"].iter_rows(max_col=1)]) == []
