"""The script's results under Node, judged by the packaged cases and by the Python rules."""

import datetime
import random
from collections import Counter
from itertools import cycle

import pytest

from tests.hosts.google.books import house_ruled, rows_of, rules_of, with_rules
from tests.hosts.google.judging import DATA, disagreements, inventory_lines, judged, seeded_calls
from tests.support.books import sheet_of
from tests.support.breadth import WIDE, sample, sampled
from tests.support.calls import calls
from tests.support.google import Failure, is_error
from xlrules.games import GAMES, RULESET
from xlrules.locale import LANGUAGES
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)


@pytest.mark.parametrize("has_tables", [False, True])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_case(node, lang, has_tables):
    sheet = node.spreadsheet(with_rules(lang) if has_tables else None, lang)
    if lang != "es" and not has_tables:
        sheet.put("xlrules_lang", [[lang]])
    results = sheet.results(formula for formula, _ in RULESET.cases)
    wrong = []
    for (formula, expected), (name, arguments, _), got in zip(RULESET.cases, calls(), results, strict=True):
        if isinstance(expected, str) and lang != "es":
            expected = judged(RULESET.defaults(lang), name, arguments)
        if not (isinstance(got, Failure) and got.code == "#ERROR!" if is_error(expected) else got == expected):
            wrong.append((formula, expected, got))
    assert wrong == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_seeded_arguments_give_the_same_results_and_the_same_reasons(node, lang):
    """The results are in Spanish, as in any workbook that names no language."""
    rules = RULESET.defaults()
    tried = seeded_calls(rules, 60 if WIDE else 6, seed=lang)
    assert disagreements(node.spreadsheet(lang=lang), rules, tried, lang) == []


def test_lines_of_inventories(node):
    names = [name for name in RULESET.functions if name.endswith(("WEIGHT", "PRICE"))]
    tried = sample(((name, [line]) for line, name in zip(inventory_lines(), cycle(names))), every=7)
    assert disagreements(node.spreadsheet(), RULESET.defaults(), tried) == []


@pytest.mark.parametrize("seed", sample(range(4), every=4))
def test_house_rules(node, seed):
    book = with_rules(LANGUAGES[seed % 2])
    house_ruled(book, seed)
    rules = rules_of(book)
    tried = list(seeded_calls(rules, 15 if WIDE else 4, seed))
    assert disagreements(node.spreadsheet(book), rules, tried) == []
    assert len(disagreements(node.spreadsheet(book), RULESET.defaults(rules.lang), tried[::8])) > 5


OLDER = sorted(path for folder in ("format-1", "format-1-blank", "format-2") for path in (DATA / folder).glob("*.xlsx"))


@pytest.mark.parametrize("path", sample(OLDER, every=4), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_sheet_of_an_older_format(node, path):
    book = Book(path.read_bytes())
    tried = seeded_calls(RULESET.defaults(), 6 if WIDE else 2, seed=path.stem)
    assert disagreements(node.spreadsheet(book), rules_of(book), tried) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_with_the_tables_of_one_game(node, game):
    book = Book(sheet_of({}, game, "en"))
    assert disagreements(node.spreadsheet(book), rules_of(book), seeded_calls(rules_of(book), 2, game)) == []


def test_a_table_of_ones_own_with_a_gap_and_a_new_row(node):
    sheet = node.spreadsheet()
    sheet.put("Table_Materials", [["hueso", "bone", 3, 2], [None] * 4, ["ámbar", None, 2, 7], [None] * 4])
    assert [sheet.call("OBJECTRD", name) for name in ("Bone", "ambar")] == [2, 7]
    assert is_error(sheet.call("OBJECTRD", "madera"))
    assert sheet.call("SPEED", 660, 18) == 120


def test_what_google_hands_over(node):
    sheet = node.spreadsheet(lang="en")
    sheet.type({"A1": 600, "A3": "60 cn", "B1": True, "C1": datetime.date(2026, 2, 1), "D1": "=1/0"})
    good = {"CARGA(A1:A3,18)": 360, "SPEED(660,A2)": 90, "SPEED(660,,)": 90, "SPEED(A2)": 120}
    good |= {'LOADPENALTY("pesada",B1)': -12, "speed(660;18)": 120}
    assert sheet.results(good) == list(good.values())
    bad = {
        "ABILITYBONUS(A2)": "ABILITYBONUS, score: it is blank",
        "ABILITYBONUS(A1:A3)": "ABILITYBONUS, score: it is a range of 3 cells",
        "SPEED(B1)": "SPEED, weight: TRUE is not a number",
        "SPEED(C1)": "SPEED, weight: it is a date",
        "SPEED(C1:C2)": "SPEED, weight: it is a date",
        "SPEED(D1:D2)": "SPEED, weight: it is the error #DIV/0!",
        "ITEMWEIGHT(D1)": "ITEMWEIGHT, item: it is the error #DIV/0!",
        "SPEED(CARGA(-1))": "SPEED, weight: it is the error #ERROR!",
        'SWIMPENALTY("#¡REF!")': "SWIMPENALTY, armour: it is the error #¡REF!",
        "CARGA(1,18,3)": "too many arguments for CARGA(weight, [strength])",
    }
    assert [each.note[: len(start)] for each, start in zip(sheet.results(bad), bad.values(), strict=True)] == [
        *bad.values()
    ]


@pytest.mark.parametrize("bad", ["", "mucho", -5, True, "#REF!", datetime.date(2026, 2, 1)])
def test_a_damaged_cell_fails_only_what_needs_it(node, bad):
    sheet, rows = node.spreadsheet(lang="en"), rows_of("speed")
    rows[0][1] = bad
    sheet.put("table_speed", rows)
    sheet.put("rule_cn_per_bonus", [[bad]], top=20)
    assert sheet.call("SPEED", 0).note.startswith(f'SPEED: "{RULESET.tables["speed"].columns[1].title.text("en")}"')
    assert is_error(sheet.call("CARGA", 660, 18))
    assert sheet.call("SPEED", 660) == 90


@pytest.mark.parametrize(
    ("table", "name", "column", "call"),
    [
        ("units", "cuerda", "amount", ("ITEMWEIGHT", "cuerda de 30 m")),
        ("items", "flecha", "weight", ("ITEMWEIGHT", "carcaj con 20 flechas")),
        ("items", "espada corta", "alias", ("ITEMWEIGHT", "short sword")),
        ("synonyms", "antorcha", "others", ("ITEMWEIGHT", "tea")),
        ("traits", "elfo", "languages", ("CLASSLANGUAGES", "elfo")),
    ],
)
def test_an_error_in_a_table_is_passed_on(node, table, name, column, call):
    sheet, rows, spec = node.spreadsheet(), rows_of(table), RULESET.tables[table]
    next(row for row in rows if row[0] == name)[spec.columns.index(spec.column(column))] = "#REF!"
    sheet.put(spec.name, rows)
    assert "#REF!" in sheet.call(*call).note


@pytest.mark.parametrize("seed", sample(range(4), every=4))
def test_damaged_tables_give_the_pythons_result_or_an_error(node, seed):
    book, chance = with_rules("es"), random.Random(seed)
    for name, area in book.areas.items():
        for row in range(area.top, area.bottom + 1) if name.startswith(("col_", "rule_")) else ():
            if chance.random() < 0.02:
                book.tabs[area.tab].values[row, area.left] = chance.choice(["", "x*", -0.5, True])
    tried = seeded_calls(RULESET.defaults(), 15 if WIDE else 4, seed)
    differing = disagreements(node.spreadsheet(book), rules_of(book), tried)
    assert [each for each in differing if not is_error(each[1])] == []


@pytest.mark.parametrize("by_name", ["missing", "found", "throws"])
def test_a_name_whose_cells_were_deleted_is_not_taken_for_the_default(node, by_name):
    sheet = node.spreadsheet(with_rules("es"))
    sheet.ask("set", "lostByName", by_name)
    sheet.ask("name", "rule_cn_per_bonus", None)
    assert "rule_cn_per_bonus" in sheet.call("SPEED", 660, 18).note
    assert sheet.call("ABILITYBONUS", 18) == 3
    assert sheet.run("onEdit").failure is None


@pytest.mark.parametrize(("notation", "top"), [("A:D", 1), ("A3:D", 3), ("3:4", 3)])
def test_a_name_for_whole_columns_or_rows(node, notation, top):
    sheet = node.spreadsheet()
    sheet.type({"T!A2": "madera", "T!C2": 1, "T!D2": 1})
    sheet.put("table_materials", [["hueso", "bone", 3, 2], ["ámbar", None, 2, 7]], top)
    sheet.ask("openName", "table_materials", notation)
    assert [sheet.call("OBJECTRD", name) for name in ("hueso", "ámbar")] == [2, 7]
    assert is_error(sheet.call("OBJECTRD", "madera"))


def test_a_call_asks_only_for_the_names_that_it_needs_and_for_each_tab_once(node):
    book = with_rules("es")
    sheet, tabs = node.spreadsheet(book), {area.tab for name, area in book.areas.items() if name.startswith("col_")}
    for name, arguments in {name: arguments for name, arguments, value in calls() if not is_error(value)}.items():
        sheet.call(name, *arguments)
        counts = Counter(sheet.ask("get", "lastCalls"))
        assert counts["Spreadsheet.getNamedRanges"] == 0
        assert counts["Range.getValues"] <= len(tabs)
        assert counts.total() <= 150


def test_the_names_are_listed_only_once_however_many_are_missing(node):
    sheet = node.spreadsheet()
    assert sheet.call("ITEMWEIGHT", "antorcha") == 20
    counts = Counter(sheet.ask("get", "lastCalls"))
    assert (counts["Spreadsheet.getRangeByName"], counts["Spreadsheet.getNamedRanges"]) == (1, 1)
