"""New sheets of ours, by name or from a roster."""

import io
import re
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.updating import Opened, saved_master

pytestmark = sampled(tests=1)

NAMES = "The characters' names, one to a line"
RULE = "rule_cn_per_bonus"


def applied(client, preview):
    [offer] = re.findall(r'"offer": "(\w+)"', preview.text)
    return client.post("/apply", data={"offer": offer})


def test_the_newcomers_get_sheets_with_the_house_rules(gm):
    put("party/Ana.xlsx", typed_in({"pc_name": "Ana", RULE: 50}))
    gm.go("/new")
    gm.check_access()
    gm.type(NAMES, "Íñigo\n\nBea\n")
    gm.choose("Language of the sheets", "English")
    gm.reload()
    gm.click("Show the new sheets")
    assert "Make 2 sheets" in gm.text
    assert "the campaign's house rules" in gm.text
    assert list(contents("party")) == ["Ana.xlsx"]
    gm.check_access()
    gm.apply()

    sheet = Saved("party/Íñigo.xlsx")
    assert sheet["pc_name"] == "Íñigo"
    assert sheet[RULE] == 50
    assert Saved("party/Bea.xlsx")["xlrules_lang"] == "en"
    assert gm.page.url.endswith("#/send")


def test_a_roster_fills_them_in_and_replaces_a_sheet_only_when_asked(gm):
    put("party/Fara.xlsx", typed_in({"pc_name": "Fara", "pc_strength": 3}))
    gm.go("/new")
    gm.hand_in(put("roster.csv", b"Name;Strength\nFara;16\nGael;9\n"))
    gm.click("Show the new sheets")
    assert "Make 1 sheet" in gm.text
    gm.click("Replace it")
    assert "Fara.xlsx replaces the one that is there" in gm.text
    gm.apply()

    assert Saved("party/Fara.xlsx")["pc_strength"] == 16
    assert Saved("party/Gael.xlsx")["pc_strength"] == 9
    gm.go("/new")
    assert "roster.csv" not in gm.text


@pytest.mark.parametrize(("names", "advice"), [(" \n", "one to a line"), ("a\n" * 201, "over 200 names")])
def test_no_names_or_too_many_are_refused(client, names, advice):
    assert advice in client.post("/new", data={"names": names}).text


def test_a_character_whose_file_has_another_name_is_not_made_twice(client):
    put("party/players/ficha 1.xlsx", typed_in({"pc_name": "Ana"}))
    preview = client.post("/new", data={"names": "ana"}).text
    assert "ficha 1.xlsx" in preview
    assert "/apply" not in preview


@always
def test_a_name_stays_text_and_its_file_stays_in_the_folder(client):
    preview = client.post("/new", data={"names": "../<img src=x>", "game": "none", "edition": "none"})
    applied(client, preview)
    [sheet] = Path().rglob("*.xlsx")
    assert "<img" not in preview.text
    assert sheet.parent == Path("party")
    assert Saved(sheet)["pc_name"] == "../<img src=x>"


def test_a_master_from_elsewhere_is_handed_out_and_is_not_put_in_the_folder(client):
    client.post("/new/file/master", data={"file": (io.BytesIO(saved_master()), "master.xlsx")})
    assert 'value="/handed-in" checked' in client.get("/new").text
    applied(client, client.post("/new", data={"names": "Ana", "master": "/handed-in", "game": "sombra"}))
    assert "Caídas" in Saved("party/Ana.xlsx").titles
    assert [path.name for path in Path("party").glob("*.xlsx")] == ["Ana.xlsx"]


@always
def test_what_a_master_hides_goes_only_once_the_gm_agrees(client):
    master = Opened(saved_master())
    master.book["Caídas"].row_dimensions[8].hidden = True
    put("party/master.xlsx", master.saved())
    asked = {"names": "Ana", "master": "master.xlsx"}
    refusal = client.post("/new", data=asked).text
    assert "Agree to share them" in refusal
    assert "/apply" not in refusal
    assert "As you agreed" in client.post("/new", data=asked | {"share_hidden": "yes"}).text
