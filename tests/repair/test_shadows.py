"""A row or a name that takes the place of a rule is reported, with its cell and its fix."""

import pytest

from tests.support.books import Saved, cell_of, edited, put, typed_in, with_rows
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, plan, planned_bytes, problems_of, words_of
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.locale.remedies import Repair
from xlrules.workbook.read.book import Book

pytestmark = [sampled(tests=2), pytest.mark.usefixtures("in_empty_folder")]


def with_last_row(data, table, row):
    """Gives the sheet with a row in the last spare place of a table, and that place."""
    last = Book(data).areas[f"table_{table}"].shape[0] - 1
    return with_rows(data, f"table_{table}", last, [row]), last


def problems(data, name="a.xlsx"):
    return problems_of(plan(plan_recalc, RecalcRequest(), put(name, data)))


@pytest.mark.parametrize(
    ("game", "lang", "table", "row", "column"),
    [
        ("cyclopedia", "es", "items", ["leather armor", None, "armadura", 1, -5], "name"),
        ("cyclopedia", "en", "items", ["Puñales", None, None, 1], "name"),
        ("cyclopedia", "es", "items", ["PUNAL", None, None, 1], "name"),
        ("cyclopedia", "es", "items", ["corazas", None, None, 1], "name"),
        ("cyclopedia", "es", "items", ["coraza", None, None, 1], "name"),
        ("cyclopedia", "es", "items", ["mi cuero", "leather armour", None, 1], "alias"),
        ("cyclopedia", "es", "mounts", ["mulas", None, 900, 9000], "name"),
        ("cyclopedia", "es", "classes", ["fighters", None, 20, "fuerza", "fuerza", "uno", "ninguno"], "name"),
        ("cyclopedia", "es", "synonyms", ["yurta", None, "plate armor"], "others"),
        ("sombra", "es", "armour", ["camisotes de malla", None, "ligera", 0, 1], "name"),
        ("sombra", "es", "gear", ["coraza", None, None, 1], "name"),
    ],
)
def test_a_row_that_takes_a_shipped_name_is_a_problem(game, lang, table, row, column):
    blank = typed_in({}, game, lang)
    if table == "synonyms":
        blank = with_last_row(blank, "items", [row[0], None, None, 1])[0]
    data, last = with_last_row(blank, table, row)
    [problem] = problems(data)
    assert problem.cell == cell_of(data, f"col_{table}_{column}", last)


def test_so_it_is_in_a_home_made_sheet():
    row = ["fighters", None, 8, "sabiduría", "sabiduría", "uno", "ninguno"]
    data, last = with_last_row(attached(ficha()), "classes", row)
    [problem] = problems(data)
    assert problem.cell == cell_of(data, "col_classes_name", last)


def test_the_problem_says_what_the_name_means_and_what_to_do():
    [problem] = problems(with_last_row(typed_in({}), "items", ["leather armor", None, "armadura", 1, -5])[0])
    assert words_of(problem) == (
        '"leather armor" already stands for "armadura de cuero" in the catalogue, and this row takes its place: '
        "give it a name of its own, or clear the row"
    )


@pytest.mark.parametrize("name", ["yunque", "espada +1", "poción de vuelo", "mula"])
def test_a_row_for_the_players_own_item_is_none(name):
    assert problems(with_last_row(typed_in({}), "items", [name, None, None, 10])[0]) == []


def test_a_row_is_the_gms_right_in_the_master_and_in_a_sheet_that_got_it_from_there():
    master = with_last_row(typed_in({}), "items", ["leather armor", None, "armadura", 150, 6])[0]
    assert problems(master, "master.xlsx") == []
    made = plan(plan_new, NewRequest(["Ana"], rules=put("master.xlsx", master)), "p")
    assert problems(planned_bytes(made, "p/Ana.xlsx")) == []


def with_scoped(data, name, text, tab_of="out_weight"):
    def change(editor, areas):
        names = editor.section("definedNames")
        names.append(element := names.makeelement(names[0].tag, {"name": name, "localSheetId": str(areas[tab_of].tab)}))
        element.text = text

    return edited(data, change)


@pytest.mark.parametrize(
    "name", ["rule_cn_per_bonus", "table_speed", "col_speed_limit", "pc_strength", "calc_strength"]
)
def test_a_name_of_ours_that_a_tab_has_its_own_way_is_a_problem_that_repair_mends(name):
    blank = typed_in({"pc_strength": 18, "inv_item": ["coraza"]})
    title = Saved(blank).titles[0]
    data = with_scoped(blank, name, f"{title}!$Z$1")
    problem = next(each for each in problems(data) if name in words_of(each))
    assert problem.cell == f"{title}!Z1"
    assert problem.remedies == [Repair()]
    assert problems(planned_bytes(plan(plan_repair, RepairRequest(), "a.xlsx"), "a.xlsx")) == []


def test_a_scoped_name_that_is_the_players_own_or_means_the_same_is_none():
    blank = typed_in({})
    same = with_scoped(blank, "rule_coin_cn", Book(blank).names[None, "rule_coin_cn"])
    assert problems(with_scoped(same, "rule_of_mine", "7")) == []
