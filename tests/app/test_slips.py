"""A double click, a key that is held down, a second tab and a change of language do no harm."""

from pathlib import Path

import pytest

from tests.support.books import Saved, put, sheet_of
from tests.support.mail import PARTY

ANA = PARTY / "Ana.xlsx"


@pytest.fixture
def gm(gm_at_the_server):
    """The GM has typed a wound, and sees its preview."""
    gm = gm_at_the_server
    put(ANA, sheet_of({"pc_name": "Ana", "pc_strength": 12, "pc_hp": 8, "pc_hp_max": 8}))
    gm.go("/party")
    gm.type("Change the hit points of Ana", "-3")
    gm.page.keyboard.down("Enter")
    gm.settle()
    return gm


def test_neither_a_held_key_nor_the_rest_of_a_double_click_applies_a_preview(gm):
    gm.page.keyboard.down("Enter")
    gm.page.keyboard.up("Enter")
    gm.dialog.get_by_role("button", name="Apply").hover()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    gm.settle()
    assert Saved(ANA)["pc_hp"] == 8
    gm.dialog.get_by_role("button", name="Apply").dblclick()
    gm.settle()
    assert Saved(ANA)["pc_hp"] == 5


def test_no_notice_stays_in_the_other_language(gm):
    gm.apply()
    assert "The change is written" in gm.text
    gm.speak("es")
    assert "The change is written" not in gm.text
    gm.page.route("**/pulse*", lambda route: route.abort())
    gm.page.locator("#ended").wait_for()
    assert "The app has ended" not in gm.text
    gm.faults.clear()


def test_a_dialog_does_not_outlive_its_campaign(gm, desk):
    put("other/Ana.xlsx", sheet_of({"pc_name": "Another Ana"}))
    desk.open(Path("other"))
    gm.page.get_by_role("link", name="Another Ana", include_hidden=True).wait_for()
    assert not gm.dialog.count()
