"""The campaign's rules are shown whole, with what differs from the shipped ones and what was typed over them."""

import pytest

from tests.jobs.house_rules.steps import box_of, listed, row_of, send, typed
from tests.support.books import SUPERMAZAS, put, typed_in
from tests.support.breadth import sampled
from xlrules.jobs.house_rules.edits import RowEdit, RuleEdits
from xlrules.jobs.house_rules.listing import RowOrigin

pytestmark = [sampled(tests=3), pytest.mark.usefixtures("party")]


def test_the_game_with_the_most_characters_comes_first():
    listing = listed(game=None)
    assert listing.game == "cyclopedia"
    assert listing.games == ["cyclopedia", "sombra"]


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
@pytest.mark.parametrize("lang", ["es", "en"])
def test_the_shipped_rules_differ_in_nothing_even_with_every_box_sent_back(game, lang):
    shown = listed(game=game, lang=lang)
    tables = {
        id: {row.key: RowEdit({box.field.id: box.text for box in row.boxes}) for row in table.rows}
        for id, table in shown.tables.items()
    }
    again = listed(RuleEdits({each.id: each.box.text for each in shown.settings}, tables), game, lang)
    assert again.faults == []
    assert [row.key for table in again.tables.values() for row in table.rows if row.is_edited] == []
    assert [row.key for table in again.tables.values() for row in table.house_rows] == []
    assert [each.id for each in again.settings if each.box.differs or each.box.is_edited] == []


def test_figures_and_choices_are_in_the_readers_language():
    listing = listed(game="sombra", lang="es")
    assert box_of(listing, "base_cm").text == "2,5"
    assert "se suman" in box_of(listing, "armour_and_load").choices
    assert row_of(listed(), "items", "daga").title.text("en") == "dagger"


def test_a_stand_in_is_marked_until_the_gm_gives_the_true_figure():
    assert row_of(listed(game="sombra"), "armour", "escudo pavés").is_stand_in
    send(typed("armour", "escudo pavés", penalty="-8"), "sombra")
    row = row_of(listed(game="sombra"), "armour", "escudo pavés")
    assert not row.is_stand_in
    assert [(box.text, box.shipped) for box in row.boxes if box.differs] == [("-8", "-10")]
    assert row_of(listed(game="sombra"), "gear", "lazo").is_stand_in


def test_a_band_with_another_limit_is_the_same_band_changed():
    send(typed("speed", "400", limit="450"))
    [row] = listed().tables["speed"].house_rows
    assert row.origin is RowOrigin.CHANGED
    assert row.boxes[0].shipped == "400"


def test_a_removed_row_is_still_listed_and_can_be_put_back():
    send(RuleEdits(tables={"mounts": {"camello": RowEdit(is_removed=True)}}))
    [row] = listed().tables["mounts"].house_rows
    assert row.origin is RowOrigin.REMOVED
    send(RuleEdits(tables={"mounts": {row.key: RowEdit(is_restored=True)}}))
    assert listed().tables["mounts"].house_rows == []


def test_a_bad_box_keeps_what_was_typed_and_says_how_to_mend_it():
    box = row_of(listed(typed("speed", "800", running="fast")), "speed", "800").boxes[1]
    assert box.text == "fast"
    assert "type a whole number" in box.problems[0].text("en")


def test_a_row_is_found_by_either_name_without_its_accents():
    table = listed(game="sombra").tables["armour"]
    assert [row.key for row in table.rows_with("PAVES")] == ["escudo pavés"]
    assert [row.key for row in table.rows_with("tower")] == ["escudo pavés"]


def test_a_level_is_found_by_its_class_and_its_number():
    assert [row.key for row in listed().tables["levels"].rows_with("halfling 8")] == ["mediano 8"]


def test_a_sheet_that_has_left_the_rules_is_named_and_a_master_is_not():
    put("p/Ana.xlsx", typed_in({"pc_name": "Ana", "rule_cn_per_bonus": 200}))
    put("p/master.xlsx", typed_in({"rule_cn_per_bonus": 50}))
    listing = listed()
    assert [(each.name, [line.text("en") for line in each.differences]) for each in listing.odd_sheets] == [
        ("Ana", ["cn per Strength point is 200 here and 100 in the rest"])
    ]


def test_a_rule_on_which_the_sheets_are_split_is_named():
    put("p/Supermazas.xlsx", typed_in({**SUPERMAZAS, "rule_cn_per_bonus": 200}))
    assert [rule.text("en") for rule in listed().undecided] == ["cn per Strength point"]
