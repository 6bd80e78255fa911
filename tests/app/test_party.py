"""The Party place, and through it how every change is previewed, applied and watched."""

import re
from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.parties import full_sheets

pytestmark = sampled(tests=1)

HP = "Change the hit points of Supermazas"


@pytest.fixture(autouse=True)
def _the_posts_party():
    put("party/Supermazas.xlsx", typed_in({**SUPERMAZAS, "pc_hp": 19, "pc_hp_max": 22}))
    put("party/Putamierdus.xlsx", typed_in(PUTAMIERDUS))


def saved(name):
    return Saved(Path(f"party/{name}.xlsx").read_bytes())


@always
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


def test_exhaustion_is_one_click_and_slows_the_party(gm):
    gm.go("/party")
    gm.click("Supermazas: exhausted")
    gm.apply()
    assert saved("Supermazas")["pc_exhausted"] == "sí"
    # The exhausted run at their encounter speed.
    assert "The party moves at 40' (30')." in gm.text
    assert "Supermazas" in gm.page.locator(".members .slowest").inner_text()

    gm.click("Undo")
    gm.apply()
    assert "The party moves at 90' (30')." in gm.text


def test_a_sheet_that_is_saved_meanwhile_is_shown_and_never_overwritten(gm):
    gm.go("/party")
    gm.type(HP, "-3")
    gm.press("Enter")
    put("party/Supermazas.xlsx", typed_in({**SUPERMAZAS, "pc_hp": 10, "pc_hp_max": 22}))
    gm.page.get_by_text("Supermazas.xlsx was saved meanwhile").wait_for()
    gm.settle()

    gm.click("Apply")
    assert "A file has changed since this was shown" in gm.text
    assert saved("Supermazas")["pc_hp"] == 10
    gm.click("Show it again")
    assert "10 → 7" in gm.text
    gm.apply()
    assert saved("Supermazas")["pc_hp"] == 7


def test_a_reload_and_another_language_lose_nothing_that_was_typed(gm):
    gm.go("/party")
    gm.type(HP, "-12")
    gm.reload()
    gm.speak("es")
    assert gm.field("Cambiar los puntos de golpe de Supermazas").input_value() == "-12"
    assert "El grupo va a 90' (30')." in gm.text
    assert gm.page.locator("html").get_attribute("lang") == "es"


def test_it_is_played_by_keyboard_alone(gm):
    gm.go("/party")
    gm.reload()
    gm.press("Tab")
    gm.press("Enter")  # skips the menu
    for _ in range(10):
        gm.press("Tab")
        if gm.page.evaluate("document.activeElement.ariaLabel") == HP:
            break
    gm.page.keyboard.type("+2")
    gm.press("Enter")
    gm.press("Enter")
    assert saved("Supermazas")["pc_hp"] == 21
    assert gm.page.evaluate("document.activeElement.ariaLabel") == HP


def test_names_and_files_stay_text(gm):
    name = "<img src=x onerror=alert(1)> {{7*7}} '\""
    put("party/a&b #1 %41.xlsx", typed_in({**SUPERMAZAS, "pc_name": name, "pc_class": "<script>", "pc_hp": 5}))
    gm.go("/party")
    gm.type(f"Change the hit points of {name}", "4")
    gm.press("Enter")
    assert name in gm.text
    gm.apply()
    assert saved("a&b #1 %41")["pc_hp"] == 4
    assert gm.page.locator("#place :is(img, script)").count() == 0


def test_a_problem_comes_with_its_button(gm):
    put("party/Supermazas.xlsx", typed_in({**SUPERMAZAS, "out_running": 150}))
    gm.go("/party")
    gm.page.get_by_text("1 sheet needs a look").click()
    gm.check_access()
    gm.click("Mend the sheet")
    gm.apply()
    assert saved("Supermazas")["out_running"] == 120
    assert "needs a look" not in gm.text


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_a_party_of_eight_prints_on_one_page(gm, game):
    for path in Path("party").iterdir():
        path.unlink()
    for name, data in full_sheets(game, 8):
        put(f"party/{name}", data)
    gm.go("/party")
    for lang, paper in (("en", "Letter"), ("es", "A4")):
        gm.speak(lang)
        pdf = gm.page.pdf(format=paper, landscape=True)
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


def offered(answer):
    return {"offer": re.search(r'"offer": "(\w+)"', answer.text)[1]}


def wound(client, value="-3"):
    return client.post("/set", data={"file": "Supermazas.xlsx", "key": "hp", "value": value, "relative": "yes"})


@pytest.mark.parametrize(("typed", "left"), [("-3", 16), (" − 3", 16), ("+2", 21), ("+30", 22), ("7", 7), ("0", 0)])
def test_hit_points_are_typed_as_they_are_said(client, typed, left):
    client.post("/apply", data=offered(wound(client, typed)))
    assert saved("Supermazas")["pc_hp"] == left


@pytest.mark.parametrize("typed", ["", " ", "-", "muchos", "=1+1", "99"])
def test_what_is_no_number_of_hit_points_offers_nothing(client, typed):
    answer = wound(client, typed).text
    assert 'class="problem"' in answer
    assert "/apply" not in answer


@always
def test_a_change_is_applied_once_however_often_it_is_asked(client):
    offer = offered(wound(client))
    client.post("/apply", data=offer)
    assert "no longer on offer" in client.post("/apply", data=offer).text
    assert saved("Supermazas")["pc_hp"] == 16


@always
def test_what_is_applied_is_the_very_bytes_that_were_planned(client, desk):
    offer = offered(wound(client))
    [change] = desk.offers[offer["offer"]].proposal.changes
    client.post("/apply", data=offer)
    assert Path("party/Supermazas.xlsx").read_bytes() == change.data


@always
def test_a_sheet_that_is_open_in_excel_is_named_and_left_alone(client):
    offer, before = offered(wound(client)), contents("party")
    put("party/~$Supermazas.xlsx", b"")
    answer = client.post("/apply", data=offer).text
    assert "Supermazas.xlsx" in answer
    assert "Show it again" in answer
    assert contents("party")["Supermazas.xlsx"] == before["Supermazas.xlsx"]


def test_an_offer_does_not_follow_the_gm_to_another_campaign(client, desk):
    offer = offered(wound(client))
    Path("other").mkdir()
    desk.open(Path("other"))
    assert "no longer on offer" in client.post("/apply", data=offer).text
    assert saved("Supermazas")["pc_hp"] == 19


def test_a_home_made_sheet_and_a_mistyped_box_each_lead_to_their_place(client):
    put("party/casera.xlsx", ficha())
    put("party/Supermazas.xlsx", typed_in({**SUPERMAZAS, "pc_gold": "muchas"}))
    problems = client.get("/party").text.partition("</details>")[0]
    assert 'href="#/own?file=casera.xlsx"' in problems
    assert 'href="#/character?file=Supermazas.xlsx"' in problems


def test_a_page_of_another_campaign_changes_nothing_in_this_one(client):
    asked = {"file": "Supermazas.xlsx", "key": "gold", "value": "5"}
    assert "/apply" in client.post("/set", data=asked | {"_campaign": str(Path("party").resolve())}).text
    answer = client.post("/set", data=asked | {"_campaign": str(Path("other").resolve())})
    assert "Another tab has opened another campaign" in answer.json["notice"]


def test_a_folder_that_is_renamed_is_asked_for_again_and_nothing_is_written_in_its_place(client):
    offer = offered(wound(client))
    Path("party").rename("grupo")
    before = contents(".")
    client.post("/apply", data=offer)
    for answer in (client.get("/party"), wound(client), client.get("/new")):
        assert answer.json["go"] == "/start"
        assert "The folder party has been moved or deleted" in answer.json["notice"]
    assert contents(".") == before
