"""Bringing in the group's own sheet by clicking on its cells."""

import io
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put, typed_in, workbook
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached

pytestmark = sampled(tests=2)


def cell(gm, address):
    return gm.page.locator(f".own-grid [title='{address}']")


def pick(gm, address):
    cell(gm, address).click()
    gm.settle()


def test_a_wrong_guess_is_corrected_by_a_click_for_everyone(gm):
    """The Strength that counts is in D6. At 13, it takes 100 off the 780 cn that are carried."""
    sent = [put(f"sent/{name}.xlsx", ficha(name, more={"D6": 13})) for name in ("Aldric", "Bea")]
    gm.go("/own")
    gm.check_access()
    gm.hand_in(*sent)
    assert cell(gm, "B6").inner_text().split() == ["Strength", "17"]
    assert "Load (cn) 580" in gm.text

    gm.tick("Strength")
    pick(gm, "A6")
    assert '"FUE" is not a number' in gm.text
    gm.check_access()
    pick(gm, "D6")
    gm.tick("Bea.xlsx")
    gm.reload()
    assert cell(gm, "D6").inner_text().split() == ["Strength", "13"]
    assert cell(gm, "B6").inner_text() == "17"
    assert "Load (cn) 680" in gm.text

    gm.click("Show the change")
    assert contents("party") == {}
    gm.check_access()
    gm.apply()
    assert Saved("party/Aldric.xlsx")["out_load"] == 680
    assert Saved("party/Bea.xlsx")["out_load"] == 680
    gm.go("/own")
    assert "Not in the party yet" not in gm.text


def test_a_range_of_weights_is_picked_on_another_tab_and_given_its_unit(gm):
    """The first two things weigh 60 lb, which are 600 cn."""
    original = put("party/Aldric.xlsx", ficha(strength=10, gear=(50, 10, 18))).read_bytes()
    gm.go("/own")
    gm.click("Choose its cells")
    gm.tick("Total weight")
    gm.click("Mi equipo")
    gm.click("B")
    assert "78 in all" in gm.text
    pick(gm, "B2")
    gm.tick("Extend it")
    pick(gm, "B3")
    gm.choose("Unit of the weight", "lb")
    gm.click("Show the change")
    gm.apply()
    assert Saved("party/Aldric-xlrules.xlsx")["out_load"] == 600
    assert Path("party/Aldric.xlsx").read_bytes() == original


def test_an_attached_sheet_is_given_other_cells_by_keyboard(gm):
    put("party/Aldric.xlsx", attached(ficha(more={"D6": 13}), ("constitution", "B7")))
    gm.go("/own?file=Aldric.xlsx")
    gm.field("Name").focus()
    gm.press("ArrowDown")
    gm.press("Tab")
    gm.page.keyboard.type("d6")
    gm.press("Enter")
    for key in ("Shift+Tab", "ArrowDown", "ArrowDown", "Tab", "Tab", "Enter"):
        gm.press(key)
    assert gm.field("Address of Constitution").input_value() == ""
    gm.click("Show the change")
    gm.apply()
    assert Saved("party/Aldric.xlsx")["out_load"] == 680
    assert Saved("party/Aldric.xlsx")["pc_constitution"] is None


def test_what_a_workbook_holds_stays_text(client):
    def retitle(book):
        book.create_sheet("<img src=x>'\"")

    data = workbook({"A1": "Name", "B1": "<img src=x>", "C1": "'><img src=x>"}, None, retitle)
    client.post("/own/files", data={"files": (io.BytesIO(data), "a&b.xlsx")})
    for tab in ("0", "1"):
        page = client.post("/own/cells", data={"file": "/a&b.xlsx", "tab-pc_name": tab}).text
        assert "&lt;img src=x&gt;" in page
        assert "<img" not in page


@pytest.mark.parametrize("key", ["../outside.xlsx", "/../outside.xlsx", "/gone.xlsx"])
def test_only_a_file_of_the_campaign_or_one_that_was_handed_in_is_shown(client, key):
    put("outside.xlsx", ficha())
    page = client.post("/own/cells", data={"file": key}).text
    assert "no longer" in page
    assert "Aldric" not in page


def test_a_file_that_is_no_workbook_is_named_and_can_be_removed(client):
    client.post("/own/files", data={"files": (io.BytesIO(b"not a zip"), "notes.xlsx")})
    assert "That cannot be done yet" in client.get("/own?file=/notes.xlsx").text
    client.post("/own/drop", data={"name": "notes.xlsx"})
    assert "notes.xlsx" not in client.get("/own").text


def test_a_cell_that_will_not_do_is_not_offered(client):
    put("party/a.xlsx", ficha())
    preview = client.post("/own", data={"file": "a.xlsx", "pc_strength": "A6"}).text
    assert "is not a number" in preview
    assert "/apply" not in preview


def test_an_upload_with_the_name_of_a_sheet_offers_to_replace_it(client):
    put("party/Aldric.xlsx", typed_in({"pc_name": "Aldric"}))
    client.post("/own/files", data={"files": (io.BytesIO(ficha()), "Aldric.xlsx")})
    refusal = client.post("/own", data={"file": "/Aldric.xlsx"}).text
    assert "Replace it" in refusal
    assert "/apply" not in refusal
    assert "replaces the one" in client.post("/own", data={"file": "/Aldric.xlsx", "force": "yes"}).text
