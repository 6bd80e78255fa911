"""Ranges that reach past the filled cells give what their cells give, taken one by one."""

import random

import pytest
from openpyxl.utils import range_boundaries

from tests.support.books import workbook
from tests.support.breadth import sampled
from xlrules.character.opening import open_character
from xlrules.rules.values import CellError

pytestmark = sampled(tests=1)

TABS = ["S", "E", "Empty"]
FILLED = 8
# Ranges of one shape, and their height and width.
SHAPES = {
    (1_048_576, 1): ["A:A", "B:B", "C:C", "Z:Z"],
    (1_048_576, 2): ["A:B", "B:C"],
    (2999, 1): ["A2:A3000", "B2:B3000", "C2:C3000"],
    (10, 1): ["A1:A10", "B1:B10", "C3:C12", "A21:A30"],
    (9, 2): ["A1:B9", "B4:C12"],
}
ROWS = {(1, 16_384): ["1:1", "2:2", "7:7", "12:12"]}
CRITERIA = {
    '""': lambda value: value is None,
    '"<>"': lambda value: value is not None,
    '"<>mula"': lambda value: value != "mula",
    '"m*"': lambda value: value == "mula",
    '"<5"': lambda value: value in (0, 3),
    "3": lambda value: value == 3,
}


def sparse_tabs(dice):
    """Fills some cells of two tabs at random. Each column ends at a row of its own."""
    places = [
        (tab, row, column) for tab in TABS[:2] for column in (1, 2, 3) for row in range(1, dice.randint(1, FILLED))
    ]
    return {place: dice.choice(["mula", "daga", 0, 3, 20]) for place in places if dice.random() < 0.8}


def filled(cells, reference):
    """Gives the values in a range, by their offset from its corner."""
    tab, area = reference.split("!")
    left, top, right, bottom = range_boundaries(area)
    return {
        (row - (top or 1), column - (left or 1)): value
        for (on, row, column), value in cells.items()
        if on == tab and (top or 1) <= row <= (bottom or row) and (left or 1) <= column <= (right or column)
    }


def case(dice):
    """Makes up a formula, and a function that works out its value from the cells."""
    (height, width), areas = dice.choice(list((SHAPES | ROWS).items()))
    # Whole rows of the formulas' own tab would be circular.
    a, b, c = (f"{dice.choice(TABS[height == 1 :])}!{dice.choice(areas)}" for _ in range(3))
    one, two = dice.choices(list(CRITERIA), k=2)
    row, column = dice.choice([1, 3, 9, 2000]), dice.choice([1, 2, 200])

    def passes(cells, at, *tests):
        return all(CRITERIA[test](filled(cells, area).get(at)) for area, test in tests)

    def count(*tests):
        def work_out(cells):
            used = {at for area, _ in tests for at in filled(cells, area)}
            rest = (height * width - len(used)) * all(CRITERIA[test](None) for _, test in tests)
            return rest + sum(passes(cells, at, *tests) for at in used)

        return work_out

    def total(*tests):
        return lambda cells: sum(
            v for at, v in filled(cells, c).items() if type(v) is int and passes(cells, at, *tests)
        )

    def pick(cells, area, at):
        return filled(cells, area).get(at, 0) if at[0] < height and at[1] < width else CellError("#REF!")

    def look_up(side, area, place):
        def work_out(cells):
            found = sorted(at for at, value in filled(cells, a).items() if value == "daga" and not at[side])
            return pick(cells, area, place(found[0])) if found else "none"

        return work_out

    cases = {
        f"COUNTIF({a},{one})": count((a, one)),
        f"COUNTIFS({a},{one})": count((a, one)),
        f"COUNTIFS({a},{one},{b},{two})": count((a, one), (b, two)),
        f"SUMIF({a},{one},{c})": total((a, one)),
        f"SUMIFS({c},{a},{one},{b},{two})": total((a, one), (b, two)),
        f"INDEX({a},{row},{column})": lambda cells: pick(cells, a, (row - 1, column - 1)),
    }
    if column <= width:
        cases[f'_xlfn.IFNA(VLOOKUP("daga",{a},{column},0),"none")'] = look_up(1, a, lambda at: (at[0], column - 1))
    if row <= height:
        cases[f'_xlfn.IFNA(HLOOKUP("daga",{a},{row},0),"none")'] = look_up(0, a, lambda at: (row - 1, at[1]))
    if 1 in (height, width):
        cases[f'_xlfn.XLOOKUP("daga",{a},{b},"none")'] = look_up(int(width == 1), b, lambda at: at)
    return dice.choice(list(cases.items()))


@pytest.mark.parametrize("seed", range(3))
def test_every_file_of_a_run_gets_the_values_of_its_own_cells(seed):
    dice = random.Random(seed)
    cases = [case(dice) for _ in range(110)]
    for _ in range(4):  # the later ones reuse the compiled formulas
        cells = sparse_tabs(dice)

        def fill(book, cells=cells):
            for tab in TABS[1:]:
                book.create_sheet(tab)
            for (tab, row, column), value in cells.items():
                book[tab].cell(row, column, value)
            for number, (formula, _) in enumerate(cases):
                book["S"].cell(1 + number % 2, 30 + number // 2, f"={formula}")

        values = open_character(workbook({}, prepare=fill)).calculation.values
        found = {formula: values.get((0, 1 + n % 2, 30 + n // 2)) for n, (formula, _) in enumerate(cases)}
        assert found == {formula: work_out(cells) for formula, work_out in cases}
