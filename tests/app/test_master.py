"""House rules, for whole sheets: a master is sent, and the sheets are updated or recalculated."""

import io
from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, first_release, put, typed_in
from tests.support.breadth import sampled
from tests.support.updating import master_with_falls
from xlrules.character.opening import open_character

pytestmark = sampled()

SHEET = "party/Supermazas.xlsx"


@pytest.fixture(autouse=True)
def _the_posts_party():
    put(SHEET, typed_in(SUPERMAZAS))
    put("party/Putamierdus.xlsx", first_release(PUTAMIERDUS))


def test_only_the_rules_of_the_master_in_the_folder_are_sent(gm):
    put("party/maestra.xlsx", master_with_falls(entries={"rule_cn_per_bonus": 50}).saved())
    gm.go("/rules/master")
    gm.check_access()
    gm.click("See what players get…")
    assert "cn per Strength point: 100 → 50" in gm.text
    assert 'This stays with you its own tabs: "Caídas"' in gm.text
    gm.apply()
    assert Saved(SHEET)["out_load"] == 510
    assert "Caídas" not in Saved(SHEET).titles


def test_an_uploaded_master_gives_its_hidden_cells_only_once_the_gm_agrees(gm):
    master = master_with_falls("=pc_fall*Secret!A1")
    secret = master.book.create_sheet("Secret")
    secret["A1"], secret["A2"], secret.sheet_state = 7, "the butler did it", "hidden"
    before = contents("party")
    gm.go("/rules/master")
    gm.hand_in(put("elsewhere/maestra.xlsx", master.saved()))
    gm.tick("The whole sheet")
    gm.click("See what players get…")
    assert "Secret!A1" in gm.text
    assert not gm.dialog.get_by_role("button", name="Apply").count()

    gm.click("Agree to share them")
    assert "As you agreed, players get what is hidden here Secret!A1" in gm.text
    assert contents("party") == before
    gm.check_access()
    gm.apply()
    assert contents("party").keys() == before.keys()
    assert "Caídas" in Saved(SHEET).titles
    assert Saved(SHEET)["Secret!A1"] == 7
    assert Saved(SHEET)["Secret!A2"] is None


def test_one_older_sheet_is_updated_into_english_and_then_all_are_recalculated(gm):
    other = Path(SHEET).read_bytes()
    gm.go("/rules/master")
    assert "older format, and work as they are: Putamierdus.xlsx" in gm.text
    gm.choose("Which sheets", "Putamierdus.xlsx")
    gm.choose("Language", "English")
    gm.click("Update…")
    gm.apply()
    assert open_character(Path("party/Putamierdus.xlsx").read_bytes()).stamp.lang == "en"
    assert "older format" not in gm.text
    assert Path(SHEET).read_bytes() == other

    gm.click("Recalculate…")
    gm.apply()
    assert Saved(SHEET)["out_load"] == 360
    gm.click("Recalculate…")
    assert "No sheet would change." in gm.text


@pytest.mark.parametrize(
    ("master", "said"), [("", "Choose a master"), ("/uploaded", "Choose a master"), ("../own.xlsx", "no longer in")]
)
def test_a_master_that_is_not_there_is_refused(client, master, said):
    put("own.xlsx", typed_in({}))
    assert said in client.post("/rules/master/send", data={"master": master}).text


def test_an_upload_that_is_no_workbook_is_refused_by_name(client):
    client.post("/rules/master/upload", data={"upload": (io.BytesIO(b"not a workbook"), "rules.xlsx")})
    page = client.post("/rules/master/send", data={"master": "/uploaded"}).text
    assert "The master was refused" in page
    assert "rules.xlsx" in page
