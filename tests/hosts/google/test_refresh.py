"""No cell goes stale, and no formula is lost. By the shipped tables, 660 cn is 90', or 120' with Strength 18."""

import pytest

from tests.hosts.google.books import house_ruled, rows_of, rules_of, with_rules
from tests.hosts.google.judging import agrees, judged
from tests.support.breadth import always, sample, sampled
from tests.support.calls import calls
from tests.support.google import is_error
from xlrules.games import RULESET
from xlrules.hosts.google.build import build_script

pytestmark = sampled(tests=2)

FORMULAS = {
    "S!A1": "=SPEED(660,18)",
    "S!A2": "=1+speed (660;18)",
    "S!A3": '="SPEED(1) "&ABILITYMOD(14)',
    "S!A4": "=SPEED(CARGA(660,18))",
    "S!A5": "=ABILITYBONUS(18)",
    "S!A6": "=ARRAYFORMULA(MAP(B1:B2,LAMBDA(x,CARGA(x,18))))",
    "Otra!A1": "=SPEED(660,18)",
}
BONUS = "T!A1"
# With 100 cn for each point of bonus, and with 50.
SHIPPED = [120, 121, "SPEED(1) 2", 120, 3, [[360], [0]], 120]
HALVED = [90, 91, "SPEED(1) 2", 90, 3, [[510], [50]], 90]


def opened(node, **options):
    sheet = node.spreadsheet(lang="en", **options)
    sheet.ask("addChartTab", "Chart")
    sheet.put("rule_cn_per_bonus", [[100]])
    sheet.type({**FORMULAS, "S!B1": 660, "S!B2": 200, "S!A7": "Type SPEED(weight)"})
    sheet.run("onOpen")
    return sheet


def shows(sheet, values):
    return sheet.values(*FORMULAS) == values and FORMULAS.items() <= sheet.formulas().items()


def test_without_a_trigger_the_stand_in_keeps_stale_results(node):
    sheet = opened(node)
    sheet.type({BONUS: 50, **FORMULAS})
    assert shows(sheet, SHIPPED)


def test_an_edit_refreshes_exactly_the_cells_that_it_affects(node):
    sheet = opened(node)
    run = sheet.edit({BONUS: 50})
    assert shows(sheet, HALVED)
    assert sorted(run.written) == ["Otra!A1", "S!A1", "S!A2", "S!A4", "S!A6"]
    assert (run.toasts, run.failure) == ([], None)
    sheet.edit({BONUS: 100})
    assert shows(sheet, SHIPPED)


def test_any_other_edit_writes_nothing(node):
    run = opened(node).edit({"S!D1": "a note", "T!C1": 7})
    assert run.written == []
    assert {"Range.getFormulas", "Properties.setProperty", "SpreadsheetApp.flush"}.isdisjoint(run.calls)


def test_a_setting_that_follows_another_cell(node):
    sheet = opened(node)
    sheet.edit({"S!D1": 10, BONUS: "=S!D1*10"})
    sheet.edit({"S!D1": 5})
    assert shows(sheet, HALVED)


@pytest.mark.parametrize("function", ["onEdit", "onOpen", "xlrulesRefresh"])
def test_a_change_that_no_trigger_heard_of(node, function):
    sheet = opened(node)
    sheet.type({BONUS: 50})
    sheet.run(function)
    assert shows(sheet, HALVED)


def test_a_table_that_is_added_grows_shrinks_breaks_and_is_mended(node):
    sheet = opened(node)
    sheet.put("table_speed", rows_of("speed"), top=3)
    assert sheet.run("onEdit").written == []
    sheet.ask("shiftRows", "T", 4, 1)
    assert sheet.run("onEdit").written == []
    sheet.edit({"T!A4": 700, "T!B4": 100, "T!C4": 30, "T!A3": 300})
    assert sheet.values("S!A1") == [100]
    sheet.ask("shiftRows", "T", 4, -1)
    sheet.run("onEdit")
    assert sheet.values("S!A1") == [90]
    sheet.edit({"T!B4": "=1/0"})
    assert is_error(*sheet.values("S!A1"))
    sheet.edit({"T!B4": 85})
    assert sheet.values("S!A1") == [85]
    sheet.ask("name", "table_speed", None)
    sheet.run("onEdit")
    assert is_error(*sheet.values("S!A1"))


def test_the_workbooks_language(node):
    sheet = opened(node)
    sheet.edit({"S!D1": "=LOADGRADE(17,10)"})
    sheet.put("xlrules_lang", [["en"]], top=2)
    sheet.run("onEdit")
    assert sheet.values("S!D1") == ["medium"]


def test_no_table_or_setting_leaves_a_case_stale(node):
    book = with_rules("es")
    sheet, cases = node.spreadsheet(book), sample(zip(RULESET.cases, calls(), strict=True), every=7)
    cells = {f"S!A{row}": f"={case.formula}" for row, (case, _) in enumerate(cases, 1) if case.formula.count("(") == 1}
    sheet.edit(cells)
    run = sheet.edit(house_ruled(book, seed=0))
    rules = rules_of(book)
    for cell, got in zip(cells, sheet.values(*cells), strict=True):
        name, arguments, _ = cases[int(cell[3:]) - 1][1]
        assert agrees(got, judged(rules, name, arguments), name, "es"), cells[cell]
    assert sheet.formulas() == cells
    assert run.calls.count("TextFinder.replaceAllWith") <= len(RULESET.functions) + 1


def calls_of_a_refresh(node):
    return range(1, len(opened(node).edit({BONUS: 50}).calls) + 1)


@pytest.mark.parametrize("mishap", ["killedAt", "failsAt"])
@pytest.mark.parametrize(("then", "values"), [(50, HALVED), (100, SHIPPED)], ids=["kept", "undone"])
def test_a_refresh_that_is_cut_short_is_finished_next_time(node, mishap, then, values):
    for number in sample(calls_of_a_refresh(node), every=29, start=then):
        sheet = opened(node)
        sheet.edit({BONUS: 50}, **{mishap: number})
        sheet.edit({BONUS: then})
        assert shows(sheet, values), number
        assert sheet.values("S!A7") == ["Type SPEED(weight)"]


def test_a_failure_gives_the_formulas_back_at_once_and_is_told(node):
    flush = opened(node).edit({BONUS: 50}).calls.index("SpreadsheetApp.flush") + 1
    sheet = opened(node)
    run = sheet.edit({BONUS: 50}, failsAt=flush)
    assert sheet.formulas() == FORMULAS
    assert run.toasts == ["Some results may be out of date. Choose xlrules > Refresh the results."]


def test_a_renamed_call_is_still_a_formula_even_with_a_space_before_its_bracket(node):
    flush = opened(node).edit({BONUS: 50}).calls.index("SpreadsheetApp.flush") + 1
    sheet = opened(node)
    sheet.edit({BONUS: 50}, killedAt=flush)
    assert [each.code for each in sheet.values("S!A1", "S!A2")] == ["#NAME?", "#NAME?"]


def test_similar_names_and_texts_end_as_they_were(node):
    sheet = opened(node, script="function MYSPEED(x) { return 2 * x; }\n" + build_script("en"))
    beside = {"S!C1": "=MYSPEED(4)", "S!C2": '="SPEED(" & "a"', "S!C3": "'=SPEED(1)", "S!C4": "=SPEEDY(1)"}
    mixed = {"S!D1": "=MYSPEED(SPEED(660;18))", "S!D4": '="it\'s ""SPEED("" "&SPEED(660;18)'}
    sheet.edit(beside | mixed)
    before = sheet.formulas()
    assert beside.keys().isdisjoint(sheet.edit({BONUS: 50}).written)
    assert sheet.formulas() == before
    assert sheet.values("S!C3", *mixed) == ["'=SPEED(1)", 180, 'it\'s "SPEED(" 90']


@always
def test_what_is_typed_or_inserted_during_a_refresh_is_kept(node):
    requests = [("type", {"S!A1": "mine"}), ("shiftRows", "Otra", 1, 1), ("type", {"Otra!A1": "mine too"})]
    for number in sample(calls_of_a_refresh(node), every=17):
        sheet = opened(node)
        sheet.edit({BONUS: 50}, meanwhile={"at": number, "requests": requests})
        sheet.run("onEdit")
        assert sheet.values("S!A1", "Otra!A1") == ["mine", "mine too"]
        assert sheet.formulas()["Otra!A2"] == FORMULAS["Otra!A1"]
        assert sheet.values("Otra!A2", "S!A2") == [90, 91], number


def test_rules_that_change_during_a_refresh_need_no_trigger_of_their_own(node):
    resuming = opened(node).edit({BONUS: 10}).calls.index("SpreadsheetApp.flush") + 1
    sheet = opened(node)
    sheet.edit({BONUS: 10}, meanwhile={"at": resuming, "requests": [("type", {BONUS: 50})]})
    assert shows(sheet, HALVED)


def test_a_refresh_with_no_time_to_look_at_the_rules_again_says_so(node):
    """The trigger of the second edit finds the lock taken, and leaves that edit to this run."""
    resuming = opened(node).edit({BONUS: 10}).calls.index("SpreadsheetApp.flush") + 1
    sheet = opened(node)
    second_edit = {"at": resuming, "requests": [("type", {BONUS: 50})]}
    run = sheet.edit({BONUS: 10}, meanwhile=second_edit, msPerCall=15_000 / resuming)
    assert run.toasts == ["Some results may be out of date. Choose xlrules > Refresh the results."]


def test_a_slow_refresh_stops_in_time_and_goes_on_next_time(node):
    sheet = node.spreadsheet(lang="en")
    sheet.put("xlrules_lang", [["es"]])
    cells = {f"S!A{row}": f"={rule.example}" for row, rule in enumerate(RULESET.functions.values(), 1)}
    sheet.type(cells)
    runs = [sheet.run("onEdit", msPerCall=100) for _ in range(5)]
    assert not any(run.killed for run in runs)
    assert (len(runs[0].toasts), runs[-1].toasts) == (1, [])
    assert {cell for run in runs for cell in run.written} == set(cells)
    assert sheet.formulas() == cells


def test_protected_cells_wait_for_someone_who_may_edit_them(node):
    sheet = opened(node)
    sheet.ask("protect", "S!A4")
    sheet.ask("set", "isOwner", False)
    sheet.type({"S!A4": "=SPEED(661,18)"})
    [toast] = sheet.edit({BONUS: 50}).toasts
    assert "protected: S!A4." in toast
    assert sheet.values("S!A1", "S!A4") == [90, 120]
    assert sheet.edit({"S!D1": 1}).written == []
    sheet.ask("set", "isOwner", True)
    assert sheet.run("onOpen").toasts == []
    assert sheet.values("S!A1", "S!A4") == [90, 90]


def test_a_player_resumes_what_they_may_of_the_owners_killed_refresh(node):
    flush = opened(node).edit({BONUS: 50}).calls.index("SpreadsheetApp.flush") + 1
    sheet = opened(node)
    sheet.ask("protect", "S!A4")
    sheet.edit({BONUS: 50}, killedAt=flush)
    sheet.ask("set", "isOwner", False)
    assert sheet.run("onEdit").failure is None
    assert sheet.values("S!A1") == [90]
    sheet.ask("set", "isOwner", True)
    sheet.run("onEdit")
    assert shows(sheet, HALVED)


def test_the_menu_refreshes_everything(node):
    sheet = opened(node)
    run = sheet.run(sheet.ask("get", "menus")["xlrules"]["Refresh the results"])
    assert (set(run.written), run.toasts) == (set(FORMULAS), ["The results are up to date."])
    assert shows(sheet, SHIPPED)


def test_two_refreshes_never_run_together(node):
    sheet = opened(node)
    sheet.ask("set", "isBusy", True)
    assert sheet.edit({BONUS: 50}).written == []


def test_a_user_who_has_an_onedit_follows_the_heading(node):
    ours = "function onEdit() {\n  xlrules_().afterEditing();\n}"
    theirs = "const TEXTS = 1;\nfunction sum() {}\nfunction onEdit(e) {\n  sum();\n  xlrules_().afterEditing();\n}\n"
    assert ours in build_script("en")
    sheet = opened(node, script=theirs + build_script("en").replace(ours, ""))
    sheet.edit({BONUS: 50})
    assert shows(sheet, HALVED)
