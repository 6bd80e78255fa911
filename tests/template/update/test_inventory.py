"""What players did to make up for the names that an older inventory could not read."""

from pathlib import Path

import pytest

from tests.character.test_formats import DATA
from tests.support.books import Saved, first_release, put, recalculated, with_formula, with_rows
from tests.support.breadth import sampled
from tests.support.updating import updated
from xlrules.character.create import fill
from xlrules.games import RULESET

pytestmark = sampled(tests=1)


def format_2(entries):
    blank = {name: [None] * 10 for name in ("inv_item", "inv_quantity", "inv_weight", "inv_place")}
    data = fill((DATA / "format-2" / "Supermazas.xlsx").read_bytes(), blank | {"pc_gold": None, "pc_dexterity": None})
    return recalculated(fill(data, entries))


@pytest.mark.parametrize("older", [first_release, format_2])
def test_a_weight_beside_a_count_in_the_name_keeps_its_total(xlrules, older):
    rows = {"inv_item": ["3 antorchas", "7 ídolos", "flechas x20"], "inv_weight": [60, 10, 0.5]}
    report = updated(xlrules, put("a.xlsx", older(rows | {"inv_quantity": [None, None, 20]})))
    assert Saved("a.xlsx")["row_total"][:3] == [60, 10, 10]
    assert "goes from 60 to 20 each" in str(report["notes"])


def test_it_asks_about_such_a_weight_that_is_a_formula(xlrules):
    data = with_formula(format_2({"inv_item": ["3 antorchas"]}), "inv_weight", "3*20")
    assert "may count it too" in xlrules("update", put("a.xlsx", data), "--json").sheet["problems"][0]["message"]
    assert Path("a.xlsx").read_bytes() == data


def test_armour_with_more_words_counts_once(xlrules):
    entries = {"inv_item": ["cota de mallas élfica"], "inv_weight": [100], "pc_ac_bonus": 4}
    updated(xlrules, put("a.xlsx", format_2(entries)))
    assert [Saved("a.xlsx")[name] for name in ("out_armour_class", "pc_ac_bonus", "out_weight")] == [5, None, 100]


def test_format_2_is_told_to_update_for_what_only_format_3_reads(xlrules):
    data = format_2({"inv_item": ["3 antorchas", "botas", "espada élfica"]})
    problems = xlrules("repair", put("a.xlsx", data), "--json").sheet["problems"]
    assert ["xlrules update" in each["message"] for each in problems] == [True] * 3
    assert Path("a.xlsx").read_bytes() == data


@pytest.mark.parametrize("older", [first_release, format_2])
def test_loot_keeps_an_items_words_in_an_older_sheet(xlrules, older):
    put("p/a.xlsx", older({"pc_name": "Ana", "pc_strength": 10}))
    xlrules("loot", "p", "0", "--item", "gema de 500 mo", "--apply")
    assert Saved("p/a.xlsx")["row_total"][0] == 1
    updated(xlrules, "p/a.xlsx")
    assert Saved("p/a.xlsx")["out_valuables"] == 500


def test_a_players_other_name_joins_those_of_the_new_format(xlrules):
    names = RULESET.shipped_in(2, "es").synonyms
    row = names.find("daga")
    data = with_rows(format_2({"inv_item": ["cheira", "daga de mi abuelo"]}), "table_synonyms", row, [
        [*names.rows[row][:2], f"{names.rows[row][2]}, cheira"]
    ])  # fmt: skip
    updated(xlrules, put("a.xlsx", data))
    assert Saved("a.xlsx")["row_taken"][:2] == ["daga", "daga"]


def test_a_players_own_row_that_the_new_format_ships_is_still_theirs(xlrules):
    spare = len(RULESET.shipped_in(2, "es").items.rows)
    ana = with_rows(
        format_2({"pc_name": "Ana", "inv_item": ["yelmo"]}), "table_items", spare, [["yelmo", None, None, 77]]
    )
    put("p/a.xlsx", ana), put("p/b.xlsx", format_2({"pc_name": "Bea"}))
    assert "differ" not in xlrules("recalc", "p").text
    assert [each["notes"] for each in xlrules("party", "p", "--json").json["sheets"]] == [[], []]
    assert xlrules("loot", "p", "10").status == 0
    updated(xlrules, "p/a.xlsx")
    assert Saved("p/a.xlsx")["out_weight"] == 77
