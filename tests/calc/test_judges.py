"""Our values beside those of other programs, and our evaluator under nonsense."""

import random

from openpyxl.worksheet.formula import ArrayFormula

from tests.support.books import workbook
from tests.support.breadth import always, sampled, wide_only
from tests.support.homemade import homemade_sheet
from tests.tools import differential
from tests.tools.accuracy import score
from xlrules.calc.compile.special_forms import SPECIAL_FORMS
from xlrules.calc.functions import FUNCTIONS
from xlrules.character.create import selftest
from xlrules.character.opening import open_character
from xlrules.character.saved_values import same, save_values
from xlrules.games import RULESET
from xlrules.rules.values import CellError
from xlrules.workbook.read.book import Book

pytestmark = sampled()


@always
def test_ordinary_character_sheets_are_calculated_and_libreoffice_agrees(office):
    sheets = [homemade_sheet(seed) for seed in range(3)]
    for data, judged in zip(sheets, office.calculate(sheets), strict=True):
        ours, judge = open_character(data), Book(judged)
        assert [cell for cell, value in ours.calculation.values.items() if not same(value, judge.value(cell))] == []
        assert [ours.book.formula(cell) for cell in ours.calculation.doubts] == ["YEAR(TODAY())>2000"]


def test_nested_formulas_agree_with_libreoffice_and_ironcalc(office, tmp_path):
    data = differential.sheet_of_formulas(seed=1, count=3000)
    judged, calculated, differing = differential.compare(data, office.calculate([data])[0], tmp_path)
    assert differing == []
    assert calculated > 0.98 * judged > 2500


def test_public_workbooks_keep_their_values_and_get_no_wrong_one(public_workbooks):
    scores = {path.name: score(path.read_bytes()) for path in public_workbooks}
    assert {name: found for name, found in scores.items() if found.changed or found.wrong} == {}
    assert sum(found.right for found in scores.values()) > 0.9 * sum(found.formulas for found in scores.values())


def test_our_lambdas_give_every_case_when_they_are_calculated_as_anybodys(monkeypatch):
    data = selftest("lambda", "en")
    monkeypatch.setattr("xlrules.character.opening.foreign_functions", lambda book: frozenset(RULESET.functions))
    sheet = open_character(data)
    assert not sheet.calculation.calls_extension
    assert [sheet.named(f"case_{n}_live") for n in range(1, len(RULESET.cases) + 1)] == [
        value for _, value in RULESET.cases
    ]


def holds_only_cell_values(data, count):
    sheet = open_character(data)
    calculation = sheet.calculation
    assert {type(value) for value in calculation.values.values()} <= {float, str, bool, CellError}
    assert len(calculation.values) + len(calculation.doubts) == count
    assert Book(save_values(sheet).data).tabs[0].values.keys() >= {cell[1:] for cell in calculation.values}
    return len(calculation.values)


_NONSENSE = """0 1 2 -1 0.5 3 1E300 -1E300 1E-300 70000 "" "a" "1" "~" "*" "0.0;;" "dd" "A1" TRUE #N/A A1 B2 C3 E1 A1:A3
    B1:B3 A1:C3 B1:C1 E1:E2 (A1,B1:B2) {1,2} {1;"a";TRUE} {#N/A,2} B1:B3*2 LAMBDA(x,x) LAMBDA(x,y,x+y) S:S!B1 nobody"""
_CELLS = {"A1": "a", "A2": "7", "A3": True, "B1": 1, "B2": 2.5, "B3": -3, "C1": "#N/A", "C2": 1e300}


def nonsense_calls(seed, each):
    dice, arguments = random.Random(seed), [*_NONSENSE.split(), ""]
    names = [*FUNCTIONS, *SPECIAL_FORMS]

    def call(name, depth):
        counts = [n for n in range(7) if name in SPECIAL_FORMS or FUNCTIONS[name].signature.for_count(n) is not None]
        nested = (depth and dice.random() < 0.2 for _ in range(dice.choice(counts[:4])))
        return (
            f"{name}({','.join(call(dice.choice(names), 0) if inner else dice.choice(arguments) for inner in nested)})"
        )

    formulas = [f"={call(name, 1)}" for name in names for _ in range(each)]
    return {f"H{row}": ArrayFormula(f"H{row}", text) if row % 2 else text for row, text in enumerate(formulas, 5)}


@wide_only
def test_every_function_survives_any_arguments():
    cells = nonsense_calls(seed=1, each=40)
    assert holds_only_cell_values(workbook(_CELLS | cells), len(cells)) > len(cells) / 2


def test_the_parser_survives_any_text():
    dice = random.Random(3)
    pieces = [*"(),;{}+-*^&=<>%:! #@[]'\"$", "A1", "B:B", "2:2", "1e3", "1e999", '"x"', "S!", "T[", "x", "#N/A", "TRUE"]
    pieces += [f"{name}(" for name in ("IF", "SUM", "INDEX", "LET", "LAMBDA", "SPEED", "ROW", "MATCH", "ANCHORARRAY")]
    pieces += [")", ",", "1"] * 6
    cells = {f"D{row}": "=" + "".join(dice.choices(pieces, k=dice.randint(1, 7))) for row in range(5, 4000)}
    assert holds_only_cell_values(workbook(cells), len(cells)) > 50
