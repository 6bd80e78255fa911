"""The Party place, and through it how every change is previewed, applied and watched."""

from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, typed_in

HP = "Change the hit points of Supermazas"


@pytest.fixture(autouse=True)
def _the_posts_party():
    put("party/Supermazas.xlsx", typed_in({**SUPERMAZAS, "pc_hp": 19, "pc_hp_max": 22}))
    put("party/Putamierdus.xlsx", typed_in(PUTAMIERDUS))


def saved(name):
    return Saved(Path(f"party/{name}.xlsx").read_bytes())


def test_a_wound_is_shown_first_and_then_written(gm):
    gm.go("/party")
    assert "The party moves at 90' (30')." in gm.text
    assert "Putamierdus" in gm.page.locator(".members .slowest").inner_text()
    gm.check_access()
    before = contents("party")

    gm.type(HP, "-3")
    gm.press("Enter")
    assert "19 → 16" in gm.text
    assert contents("party") == before
    gm.check_access()
    gm.apply()

    assert saved("Supermazas")["pc_hp"] == 16
    assert "16 / 22" in gm.text
    assert gm.field(HP).input_value() == ""
