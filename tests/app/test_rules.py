"""House rules: a setting or a table is changed, tried on the party, and sent."""

import html
import json
import re
from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import sampled

pytestmark = sampled(tests=1)

PER_POINT = "cn per Strength point"
SHEET = "party/Supermazas.xlsx"


@pytest.fixture(autouse=True)
def _the_posts_party():
    put(SHEET, typed_in(SUPERMAZAS))
    put("party/Putamierdus.xlsx", typed_in(PUTAMIERDUS))


def outcome(gm):
    return " ".join(gm.page.locator("#rules-outcome").inner_text().split())


def tried(client, table="", **fields):
    data = {"game": "cyclopedia", "table": table, "_form": "rules-cyclopedia", "_into": "rules-editor", **fields}
    return client.post("/rules/try", data=data).text


def test_edits_in_two_places_outlive_a_reload_and_are_sent_together(gm):
    before = contents("party")
    gm.go("/rules")
    gm.type(PER_POINT, "50")
    # Strength 18 now takes 150 cn off his 660.
    assert "Supermazas Load 360 → 510 Speed 120' (40') → 90' (30')" in outcome(gm)
    gm.check_access()

    gm.click("Speed by load")
    gm.type("Up to (cn) 800, Running", "130")
    assert "make each band slower than the one above" in outcome(gm)
    assert gm.page.locator("#send-rules").is_disabled()
    gm.check_access()
    gm.type("Up to (cn) 800, Running", "100")
    gm.press("Enter")
    gm.reload()
    assert "120' (40') → 100' (30')" in outcome(gm)

    gm.click("Apply to every sheet…")
    assert f"{PER_POINT}: 100 → 50" in gm.text
    assert contents("party") == before
    gm.check_access()
    gm.apply()
    assert Saved(SHEET)["out_running"] == 100
    assert "Not sent yet" not in gm.text

    gm.click("Put Up to (cn) 800 back as it ships")
    gm.click("Settings")
    gm.click("Back to 100")
    gm.click("Apply to every sheet…")
    gm.apply()
    assert Saved(SHEET)["out_load"] == 360
    assert Saved(SHEET)["col_speed_running"][1] == 90


def test_an_item_is_added_by_keyboard_and_another_removed_across_a_change_of_language(gm):
    put(SHEET, typed_in({**SUPERMAZAS, "inv_item": ["yunque de viaje"]}))
    gm.go("/rules?table=items")
    gm.click("Add a row")
    for key in ("Tab", "Tab"):
        gm.press(key)
    for text in ("travel anvil", "yunque de viaje", "gear", "12,5"):
        gm.page.keyboard.type(text)
        gm.settle()
        gm.press("Tab")
    assert "Weight 0 → 12.5" in outcome(gm)
    gm.type("Find a row", "lasso")
    gm.click("Remove lasso")
    gm.check_access()

    gm.speak("es")
    gm.page.locator("#send-rules").click()
    gm.settle()
    gm.apply()
    saved = Saved(SHEET)
    row = saved["col_items_name"].index("yunque de viaje")
    assert saved["col_items_alias"][row] == "travel anvil"
    assert saved["col_items_kind"][row] == "equipo"
    assert saved["out_weight"] == 12.5
    assert "lazo" not in saved["col_items_name"]


def test_each_game_has_its_own_draft_which_can_be_discarded(gm):
    put("party/Gorp.xlsx", typed_in({**GORP, "pc_nights": 5}, "sombra"))
    gm.go("/rules")
    gm.type(PER_POINT, "50")
    gm.click("Sombra")
    gm.type("Free nights", "3")
    assert "Gorp checks Fortitude on night 5" in outcome(gm)
    gm.click("Discard")
    assert gm.field("Free nights").input_value() == "7"
    gm.click("Cyclopedia")
    assert gm.field(PER_POINT).input_value() == "50"


@pytest.mark.parametrize("place", ["/rules", "/party"])
def test_a_sheet_that_has_left_the_rules_is_mended_with_one_button(gm, place):
    ana = put("party/Ana.xlsx", typed_in({"pc_name": "Ana", "rule_cn_per_bonus": 200}))
    other = Path(SHEET).read_bytes()
    gm.go(place)
    gm.page.locator("main details").first.evaluate("details => details.open = true")
    gm.click("Give it the campaign's rules")
    assert f"{PER_POINT}: 200 → 100" in gm.text
    gm.apply()
    assert Saved(ana)["rule_cn_per_bonus"] == 100
    assert Path(SHEET).read_bytes() == other


@pytest.mark.parametrize("lang", ["es", "en"])
@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_every_table_is_drawn(client, desk, game, lang):
    put("party/Gorp.xlsx", typed_in(GORP, "sombra"))
    client.post("/language", data={"lang": lang})
    tables = re.findall(r'id="table-(\w+)"', tried(client, game=game))
    assert len(tables) > 10
    for table in tables:
        assert f'id="rows-{table}"' in tried(client, table, game=game)


def test_a_long_table_comes_a_page_at_a_time_and_a_search_begins_on_its_first(client):
    def rows(**fields):
        return re.findall(r'name="cell\|items\|weight\|([^"]*)"', tried(client, "items", **fields))

    first = tried(client, "items")
    later = json.loads(re.search(r"""id="later-rows"[^>]*data-set='([^']*)'""", first)[1])
    assert len(rows()) == 20
    assert not set(rows()) & set(rows(**later))
    assert rows(**later, **{"find-items": "a"}) == rows(**{"find-items": "a"})
    assert rows(**{"ours-items": "yes", "cell|items|weight|lazo": "5"}) == ["lazo"]


def test_names_stay_text(client):
    hostile = "<img src=x>'\""
    put(SHEET, typed_in({**SUPERMAZAS, "pc_name": hostile}))
    fields = {"setting|cn_per_bonus": "50", "row|mounts|+1": "added", "cell|mounts|alias|+1": hostile}
    fields |= {"cell|mounts|speed|+1": "90", "cell|mounts|load|+1": "100"}
    for page in (
        tried(client, "mounts", **fields),
        client.post("/rules/send", data={"game": "cyclopedia", **fields}).text,
    ):
        assert "<img" not in page
        assert hostile in html.unescape(page)


def test_the_gm_may_have_the_master_changed_too(client):
    put("party/master.xlsx", typed_in({}))
    fields = {"game": "cyclopedia", "setting|cn_per_bonus": "50"}
    assert "Change my master too" in tried(client, **fields)
    assert "This master keeps its own rules" in client.post("/rules/send", data=fields).text
    assert "3 sheets will be written" in client.post("/rules/send", data={**fields, "masters_too": "yes"}).text


def test_mending_a_master_warns_that_its_rules_would_go(client):
    put("party/master.xlsx", typed_in({"rule_cn_per_bonus": 50}))
    assert "This is your master" in client.post("/rules/mend", data={"file": "master.xlsx"}).text


@pytest.mark.parametrize("place", ["/rules", "/rules/master"])
def test_an_empty_campaign_says_what_to_do_first(client, place):
    for path in Path("party").iterdir():
        path.unlink()
    assert "Make sheets" in client.get(place).text


def test_a_row_with_a_backslash_in_its_name_can_be_changed(gm):
    gm.go("/rules?table=items")
    gm.click("Add a row")
    for key in ("Tab", "Tab"):
        gm.press(key)
    for text in ("pot\\pan", "olla\\cazo", "gear", "12"):
        gm.page.keyboard.type(text)
        gm.settle()
        gm.press("Tab")
    gm.click("Apply to every sheet…")
    gm.apply()
    assert "olla\\cazo" in Saved(SHEET)["col_items_name"]
    gm.type("Find a row", "pot\\pan")
    gm.click("Remove pot\\pan")
    assert gm.page.locator("#send-rules").is_enabled()
    gm.click("Apply to every sheet…")
    gm.apply()
    assert "olla\\cazo" not in Saved(SHEET)["col_items_name"]
