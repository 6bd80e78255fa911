"""A list that has no free row stops no haul: the others carry what it cannot take."""

from tests.support.books import Saved, put, recalculated, workbook
from tests.support.evening import coins, debts, loot, rows, sheet
from tests.support.jobs import plan, problems_of, words_of
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.loot.job import LootRequest, plan_loot


def home_made(last_row, weight="B8"):
    """Writes Aldric, who is strong and has three light things in a list that ends in this row."""
    cells = {"A1": "Nombre:", "B1": "Aldric", "A6": "FUE", "B6": 18, "A9": "Oro", "B9": 5}
    cells |= {"D1": "Objeto", "E1": "Peso", "D2": "capa", "E2": 1, "D3": "pipa", "E3": 1, "D4": "dado", "E4": 1}
    cells |= {"A8": "Peso total", "B8": f"=SUM(E2:E{last_row})"}
    own = put("own.xlsx", recalculated(workbook(cells)))
    request = AttachRequest([("name", "B1"), ("strength", "B6"), ("weight", weight), ("gold", "B9")])
    [change] = plan(plan_attach, request, own).changes
    return put("p/Aldric.xlsx", change.data)


def test_the_others_take_the_things_and_a_full_list_its_coins():
    aldric = home_made(last_row=4)
    sheet("Bea", "chain mail")
    loot("20", "dagger", "mace")
    assert sorted(rows("Bea")) == ["chain mail", "dagger", "mace"]
    assert Saved(aldric)["B9"] == 15


def test_coins_whose_weight_has_no_row_are_carried_by_the_others_and_owed():
    home_made(last_row=4, weight="E2:E4")
    sheet("Bea")
    loot("20")
    assert coins("Bea") == {"gold": 20}
    assert debts() == {"Aldric": 10, "Bea": -10}


def test_the_gm_is_told_whose_list_is_full():
    home_made(last_row=4)
    sheet("Bea")
    [line] = plan(plan_loot, LootRequest("", ["dagger"]), "p").result.left_out
    assert line.text("en") == "These have no free row in their list, so the others take the things first: Aldric."


def test_a_list_takes_no_more_kinds_than_it_has_rows():
    aldric = home_made(last_row=5)
    sheet("Bea", "chain mail")
    loot("", "dagger", "mace", "club")
    assert sorted([Saved(aldric)["D5"], *rows("Bea")]) == ["chain mail", "club", "dagger", "mace"]


def test_a_full_inventory_of_ours_stops_nothing_either():
    size = len(Saved(sheet("Ana"))["inv_item"])
    sheet("Ana", *[("pebble", None, 0)] * size)
    sheet("Bea", "chain mail")
    loot("", "mace")
    assert rows("Bea") == ["chain mail", "mace"]


def test_a_thing_that_only_a_full_list_could_take_says_to_clear_a_row():
    home_made(last_row=4)
    [problem] = problems_of(plan(plan_loot, LootRequest("", ["dagger"], apply=True), "p"))
    assert "no free row" in words_of(problem)
