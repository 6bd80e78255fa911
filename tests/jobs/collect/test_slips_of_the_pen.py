"""What a player typed loosely is read as it was meant, and what cannot be merged is explained."""

import pytest

from tests.jobs.collect.conftest import SHEET
from tests.support.books import Saved, edited, put, typed_in
from tests.support.jobs import plan
from tests.support.mail import PARTY, collect, gm_sets, played, reworked
from xlrules.character.opening import open_character
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.collect.telling import passages_of
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.moving import Wanted, update
from xlrules.locale.remedies import Collect, remedies_in
from xlrules.repair.mending import repair


@pytest.mark.parametrize(("gms", "gold"), [("gold=350", 295), ("hp=5", 45)])
def test_coins_that_are_typed_with_their_metal_merge_as_a_number(saturday, gms, gold):
    gm_sets(gms)
    collect(played(saturday, gold="45 gp"), prefer=["Ana.gold=both"])
    assert Saved(SHEET)["pc_gold"] == gold


def test_repair_takes_off_only_the_boxs_own_metal():
    typed = {"pc_gold": "45 gp", "pc_silver_stored": "7 mp", "pc_copper": "3 gp"}
    mended, _ = repair(open_character(typed_in(typed)))
    assert [mended.named(name) for name in typed] == [45, 7, "3 gp"]


def test_a_preference_for_both_that_cannot_apply_is_told_why(saturday):
    gm_sets("gold=350", "hp=10", "hp_max=10", "strength=17")
    copy = played(saturday, gold="45 sp", hp=9, strength=15)
    reasons = {each.key: each.why_open.text("en") for each in collect(copy, prefer=["both"]).questions}
    assert reasons == {
        "gold": '"both" does not settle it: "45 sp" is not a number',
        "hp": '"both" does not settle it: the two changes add up to 11, which it cannot hold',
        "strength": '"both" does not settle it: it is no figure that both copies counted up or down',
    }


def test_a_figure_typed_over_a_result_is_no_news_and_the_formula_is_not_spelled_out(saturday):
    gm_sets("class=guerrero")
    copy = edited(SHEET.read_bytes(), lambda editor, areas: editor.set_value(areas["out_level"].first, 5))
    [report] = collect(copy).reports
    [[line]] = (passage.lines for passage in passages_of(report.detail.taken[0]))
    assert line.text("en").endswith(": (the sheet's formula) -> 5")
    assert report.detail.headlines == []


def test_a_tab_that_loses_the_title_that_its_player_gave_it_is_told(saturday):
    def rename(book):
        book["Inventario"].title = "Mis cosas"
        for name in book.defined_names.values():
            name.attr_text = name.attr_text.replace("Inventario!", "'Mis cosas'!")

    updated = update(open_character(reworked(saturday, rename)), Wanted(None, "en", None))
    told = [note.text("en") for note in updated.notes if "renamed" in note.text("en")]
    assert told == ['the tab that was renamed "Mis cosas" has the template\'s title now, "Inventory"']


def test_a_campaign_is_not_collected_into_the_folder_of_the_copies(saturday):
    put("in/Ana.xlsx", played(saturday, gold=80))
    with pytest.raises(BadRequest) as refusal:
        plan(plan_collect, CollectRequest([str(PARTY)]), "in")
    assert list(remedies_in(refusal.value.reason)) == [Collect("party", "in")]
