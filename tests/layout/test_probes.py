"""The self-tests of a spreadsheet program: what they cover, and that only right answers pass them."""

import re
from functools import cache
from itertools import product

import pytest

from tests.support.books import Saved, edited, parts, with_formula
from tests.support.breadth import always, sample, sampled
from tests.support.lint import lint
from tests.support.validator import invalid
from xlrules.character import create
from xlrules.character.create import fill
from xlrules.character.opening import open_character
from xlrules.formula import tree
from xlrules.formula.copying import relative
from xlrules.formula.parser import parse
from xlrules.formula.printing import written
from xlrules.formula.tokens import functions_in
from xlrules.games import GAMES, RULESET
from xlrules.games.plans import plan_of, plan_probes
from xlrules.layout.format import OWN_ROW, Design
from xlrules.layout.plan import Bounds
from xlrules.layout.probes.idioms import idioms
from xlrules.locale import LANGUAGES

pytestmark = sampled(tests=5)

EDITIONS = ["portable", "google"]
IDIOMS = [probe for group in idioms() for probe in group.probes]
# In these, the number of arguments makes no other idiom.
ANY_NUMBER = {"AND", "OR", "CHOOSE", "COUNT", "COUNTA", "MAX", "MIN", "SUM", "SUMIFS", "COUNTIFS"}
selftest = cache(create.selftest)


@cache
def formulas_of(edition):
    return plan_probes("en", with_script=edition == "google").as_format().formulas


def checks_in(edition):
    return {name: text for name, text in formulas_of(edition).items() if re.fullmatch(r"check_\d+_live", name)}


def check_of(formula):
    return next(name for name, text in checks_in("google").items() if text == formula)


def features(formula):
    """Its operators, its kinds of constant, and its functions with their number of arguments."""
    found = set()

    def note(node):
        if isinstance(node, tree.Call):
            found.add(node.name if node.name in ANY_NUMBER else f"{node.name}/{len(node.arguments)}")
            found.update(f"{node.name} of an array" for each in node.arguments if isinstance(each, tree.ArrayConstant))
        elif isinstance(node, tree.Binary | tree.Unary):
            found.add(f"{type(node).__name__} {node.sign}")
        elif isinstance(node, tree.Constant):
            found.add(type(node.value).__name__)
        elif not isinstance(node, tree.Reference):
            found.add(type(node).__name__)

    written(parse(relative(OWN_ROW.sub("A1", formula), 1, 1)), note)
    return found


def depth(formula):
    level = deepest = 0
    for bracket in re.findall(r"[()]", re.sub(r'"[^"]*"', "", formula)):
        level += 1 if bracket == "(" else -1
        deepest = max(deepest, level)
    return deepest


@pytest.fixture(scope="module")
def on_the_sheets():
    """Every formula of every portable sheet and results tab, with those of their formats and validations."""
    found = set()
    for game, lang, attached in product(GAMES, LANGUAGES, (False, True)):
        plan = plan_of(Design(game, lang, "portable", attached))
        found.update(plan.as_format().formulas.values())
        for page in plan.pages:
            found.update(formula for _, formula, _ in page.highlights)
            found.update(bound for _, check in page.validations if isinstance(check, Bounds) for bound in check[:2])
    return found


def test_every_function_and_operator_of_the_sheets_has_a_row(on_the_sheets):
    tried = [*(probe.formula for probe in IDIOMS), formulas_of("portable")["sample_row"]]
    assert set().union(*map(features, on_the_sheets)) - set().union(*map(features, tried)) == set()


def test_a_new_function_or_operator_would_be_noticed():
    covered = set().union(*(features(probe.formula) for probe in IDIOMS))
    assert features("MOD(a,2)^LEFT(a)&FIND(a,a,2)") - covered == {"MOD/2", "Binary ^", "FIND/3"}


@pytest.mark.parametrize("measure", [len, depth])
def test_no_sheet_has_a_larger_formula(on_the_sheets, measure):
    assert max(map(measure, on_the_sheets)) <= max(measure(probe.formula) for probe in IDIOMS)


def test_only_the_google_edition_calls_our_functions():
    def ours(edition):
        return {name for text in formulas_of(edition).values() for name in functions_in(text)} & set(RULESET.functions)

    assert ours("portable") == set()
    assert ours("google") == set(RULESET.functions)
    assert {case.formula for case in RULESET.cases} <= set(checks_in("google").values())


def test_the_verdict_needs_only_the_plainest_functions():
    names = ("out_verdict", "out_failures", "verdict_total", "verdict_control")
    used = {each for name in names for each in functions_in(formulas_of("google")[name])}
    assert used == {"IF", "SUM", "ISNUMBER", "ISERROR", "EXACT"}


@pytest.mark.parametrize(("edition", "lang"), sample(product(EDITIONS, LANGUAGES), every=3))
def test_the_file_is_valid_and_has_no_values_macros_or_lambdas(edition, lang):
    data = selftest(edition, lang)
    assert lint(data) + invalid(data) == []
    assert (Saved(data)["out_failures"], Saved(data)["out_verdict"]) == (None, None)
    assert not any("vba" in name or b"LAMBDA(" in part for name, part in parts(data).items())


@pytest.mark.parametrize("edition", EDITIONS)
def test_our_evaluator_gets_them_all_right(edition):
    character = open_character(selftest(edition, "en"))
    assert character.calculation.doubts == {}
    assert character.named("out_failures") == 0
    assert character.named("out_verdict") == f"All {len(checks_in(edition))} right"


@always
@pytest.mark.parametrize(("locale", "verdict"), [("en-US", "All {} right"), ("es-ES", "Las {} pruebas, bien")])
def test_libreoffice_gets_the_portable_edition_right(office, locale, verdict):
    [saved] = map(Saved, office.calculate([selftest("portable", locale[:2])], locale))
    assert (saved["out_failures"], saved["out_verdict"]) == (0, verdict.format(len(checks_in("portable"))))


def test_without_the_script_every_call_fails_even_where_an_error_is_expected(office):
    [saved] = map(Saved, office.calculate([selftest("google", "en")]))
    total, calls = len(checks_in("google")), len(checks_in("google")) - len(checks_in("portable"))
    assert (saved["out_failures"], saved["out_verdict"]) == (calls, f"{calls} of {total} wrong")
    assert saved["out_advice"].startswith("The script is missing")
    assert saved["out_freshness"] == "not tried yet"


@pytest.mark.parametrize(
    ("formula", "spoiled"),
    [
        ("sample_word", '"DAGA"'),
        ("ROUND(2.5,0)", "2"),
        ("ROUND(2.5,0)", '"3"'),
        ("ROUND(2.5,0)", "NA()"),
        ("COUNTA(INDEX(sample_name,3))", '""'),
        ("SPEED(-1)", "120"),
        ("SPEED(-1)", "#NAME?"),
    ],
)
def test_a_spoiled_row_fails_and_the_advice_names_its_harm(formula, spoiled):
    character = open_character(with_formula(selftest("google", "en"), check_of(formula), spoiled))
    assert character.named("out_failures") == 1
    assert character.named("out_verdict") == f"1 of {len(checks_in('google'))} wrong"
    harm = next((probe.harm.text("en") for probe in IDIOMS if probe.formula == formula), "in your own formulas")
    assert character.named("out_advice").endswith(harm)


def test_any_error_will_do_where_one_is_expected():
    data = with_formula(selftest("google", "en"), check_of("SPEED(-1)"), "#REF!")
    assert open_character(data).named("out_failures") == 0


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_spoiled_setting_fails(edition):
    character = open_character(fill(selftest(edition, "en"), {"rule_cn_per_bonus": 50}))
    assert character.named("out_failures") > 0
    assert character.named("out_verdict").endswith("wrong")


@pytest.mark.parametrize("waiting", ['"Loading..."', '"Cargando..."', "NA()"])
def test_no_call_passes_while_the_script_loads(waiting):
    calls = checks_in("google").keys() - checks_in("portable").keys()

    def wait(editor, areas):
        for name in calls:
            editor.set_formula(areas[name].first, waiting)

    character = open_character(edited(selftest("google", "en"), wait))
    assert character.named("out_failures") == len(calls)
    assert character.named("out_advice").startswith("The script has not answered")


@pytest.mark.parametrize(("name", "formula"), [("verdict_control", "1"), ("check_1_mark", "NA()")])
def test_a_verdict_that_cannot_be_believed_is_no_pass(name, formula):
    character = open_character(with_formula(selftest("portable", "en"), name, formula))
    assert character.named("out_failures") != 0
    assert character.named("out_verdict") == "Not calculated"


def with_the_change_made(data):
    """Types what the instruction says, where it says."""
    pattern = re.compile(r"On the (\w+) tab, type (\d+) in ([A-Z])(\d+)")
    [found] = filter(None, (pattern.match(str(row[0])) for row in Saved(data).rows("Self-test")))
    cell = Saved(data).titles.index(found[1]), int(found[4]), ord(found[3]) - ord("A") + 1
    return edited(data, lambda editor, _: editor.set_value(cell, float(found[2])))


def test_freshness_counts_only_once_the_setting_is_changed_and_the_change_spoils_nothing():
    data, total = selftest("google", "en"), len(checks_in("google"))
    assert open_character(data).named("out_freshness") == "not tried yet"
    changed = open_character(with_the_change_made(data))
    assert (changed.named("out_freshness"), changed.named("out_verdict")) == ("ok", f"All {total + 1} right")


def test_a_stale_call_fails():
    data = selftest("google", "en")
    stuck = with_formula(data, "fresh_call", f"{open_character(data).named('fresh_call')}")
    stale = open_character(with_the_change_made(stuck))
    assert (stale.named("out_freshness"), stale.named("out_failures")) == ("FAILED", 1)
    assert "did not follow" in stale.named("out_advice")
