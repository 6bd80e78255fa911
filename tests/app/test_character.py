"""A character's page: reading it, trading from its rows, changing a box, and mending."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, sheet_of, typed_in
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached
from tests.support.mail import items_of
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)

SHEET, OTHER = Path("party/Supermazas.xlsx"), Path("party/Putamierdus.xlsx")
PAGE = "/character?file=Supermazas.xlsx"
HOSTILE = "<img src=x>"


@pytest.fixture(autouse=True)
def _the_posts_party():
    put(SHEET, sheet_of({**SUPERMAZAS, "pc_gold": 100}))
    put(OTHER, sheet_of(PUTAMIERDUS))


def text_of(response):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def test_a_morning_at_the_market(gm):
    gm.go("/party")
    gm.click("Supermazas")
    assert "760 cn - 300 for Strength 18 = 460 cn." in gm.text
    gm.check_access()

    gm.click("Buy")
    gm.type("Item", "daga")
    gm.type("How many", "3")
    gm.check_access()
    before = contents("party")
    gm.click("Show the change")
    assert "Supermazas buys daga x 3 for 9 gold" in gm.text
    assert contents("party") == before
    gm.apply()

    gm.click("Give: daga")
    gm.click("Show the change")
    gm.apply()
    gm.click("Sell: escudo")
    gm.type("Price in all", "4 gp")
    gm.press("Enter")
    gm.apply()
    gm.click("Pay")
    gm.type("Coins", "15")
    gm.press("Enter")
    gm.apply()

    assert Saved(SHEET)["pc_gold"] == 100 - 9 + 4 - 15
    assert items_of(SHEET) == {"coraza": 1, "espada normal": 1, "daga": 2}
    assert items_of(OTHER)["daga"] == 2


def test_a_score_is_changed_and_the_file_is_fetched_with_it(gm):
    gm.go(PAGE)
    gm.click("Strength 18 +3")
    gm.check_access()
    gm.type("Strength", "13")
    gm.press("Enter")
    assert "18 → 13" in gm.text
    gm.apply()
    assert "760 cn - 100 for Strength 13 = 660 cn." in gm.text

    name, data = gm.download("Get the file")
    assert (name, Saved(data)["out_load"]) == ("Supermazas.xlsx", 660)


def test_each_problem_leads_to_the_box_or_the_line_that_puts_it_right(gm):
    put(SHEET, typed_in({**SUPERMAZAS, "inv_item": ["piano"], "pc_gold": "muchas"}))
    gm.go(PAGE)
    gm.click("Correct: piano")
    gm.type("Own weight", "900")
    gm.check_access()
    gm.press("Enter")
    gm.apply()
    gm.click("Correct: Carried gold coins")
    gm.type("Carried gold coins", "50")
    gm.press("Enter")
    gm.apply()
    assert (Saved(SHEET)["out_weight"], Saved(SHEET)["out_problems"]) == (950, 0)
    assert "Correct" not in gm.text


def test_a_speed_that_was_typed_over_is_mended_in_one_sheet_and_then_in_all(gm):
    put(SHEET, typed_in({**SUPERMAZAS, "out_running": 150}))
    broken = put(OTHER, typed_in({**PUTAMIERDUS, "out_running": 150})).read_bytes()
    gm.go(PAGE)
    gm.click("Mend every sheet")
    assert "Putamierdus" in gm.text
    gm.click("Cancel")

    gm.click("Mend the sheet")
    assert "held 150" in gm.text
    gm.check_access()
    gm.apply()
    assert Saved(SHEET)["out_running"] == 120
    assert OTHER.read_bytes() == broken
    assert "Mend" not in gm.text


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        (lambda: sheet_of(GORP, "sombra"), "Swimming: -4 for armour"),
        (lambda: attached(ficha()), "780 cn - 200 for Strength 17 = 580 cn."),
        (lambda: ficha(), "not an xlrules character sheet"),
        (lambda: b"nothing", "not a workbook"),
    ],
    ids=["another game", "home-made", "stranger", "unreadable"],
)
def test_every_kind_of_file_has_a_page(client, sheet, shown):
    put("party/x.xlsx", sheet())
    assert shown in text_of(client.get("/character?file=x.xlsx"))


def test_a_masters_page_does_not_offer_its_file(client):
    put("party/x.xlsx", sheet_of({"pc_name": "Maestra"}))
    assert "Get the file" in client.get(PAGE).text
    assert "Get the file" not in client.get("/character?file=x.xlsx").text


@always
@pytest.mark.parametrize("key", ["../secret.xlsx", "gone.xlsx", ""])
def test_no_file_outside_the_campaign_is_shown_mended_or_traded_with(client, key):
    put("secret.xlsx", typed_in({"pc_name": "Secreto", "out_running": 150}))
    deal = {"file": key, "kind": "pay", "what": "1"}
    answers = client.get(f"/character?file={key}"), client.post("/repair", data=deal), client.post("/trade", data=deal)
    for answer in answers:
        assert "is no longer in the campaign's folder" in text_of(answer)


@always
def test_what_a_player_typed_stays_text(client):
    entries = {"pc_name": HOSTILE, "pc_strength": 9, "pc_class": HOSTILE, "pc_notes": f"</textarea>\n{HOSTILE}"}
    put(SHEET, typed_in({**entries, "inv_item": [HOSTILE], "spell_name": [HOSTILE], "out_thac0": HOSTILE}))
    file = {"file": SHEET.name}
    for answer in (
        client.get(PAGE),
        client.post("/character/box", data=file | {"key": "pc_notes"}),
        client.post("/character/deal", data=file | {"kind": "sell", "what": HOSTILE}),
        client.post("/character/line", data=file | {"row": 5}),
        client.post("/repair", data=file),
    ):
        assert "&lt;img src=x&gt;" in answer.text
        assert "<img" not in answer.text


@pytest.mark.parametrize(
    ("deal", "refusal"),
    [
        ({"kind": "buy", "what": "daga", "count": "90"}, "its coins are worth only 100 gp"),
        ({"kind": "use", "what": "escudo", "count": "2"}, "but only 1"),
        ({"kind": "pay", "what": "lots"}, "lots"),
        ({"kind": "steal", "what": "daga"}, "Say what to buy"),
    ],
)
def test_a_deal_that_cannot_be_done_says_why_and_offers_nothing(client, deal, refusal):
    answer = client.post("/trade", data={"file": SHEET.name, **deal})
    assert refusal in text_of(answer)
    assert "/apply" not in answer.text


def test_a_sheet_with_nothing_to_mend_says_what_is_left(client):
    put(SHEET, sheet_of({**SUPERMAZAS, "inv_item": ["chisme raro"]}))
    answer = client.post("/repair", data={"file": SHEET.name})
    assert "is not in the catalogue" in text_of(answer)
    assert "/apply" not in answer.text


@always
def test_editing_a_line_keeps_a_cell_that_changed_in_the_file_meanwhile(client):
    row = Book(SHEET.read_bytes()).areas["inv_item"].top
    dialog = client.post("/character/line", data={"file": SHEET.name, "row": row}).text
    form = {name: unescape(value) for name, value in re.findall(r'name="([^"]*)" value="([^"]*)"', dialog)}
    put(SHEET, sheet_of({**SUPERMAZAS, "inv_item": ["daga"]}))
    assert "no longer in the inventory" in client.post("/amend", data=form | {"inv_weight": "8"}).text
    put(SHEET, sheet_of({**SUPERMAZAS, "inv_quantity": [9]}))
    assert '"offer"' not in client.post("/amend", data=form).text
    answer = client.post("/amend", data=form | {"inv_weight": "7"})
    client.post("/apply", data={"offer": re.search(r'"offer": "(\w+)"', answer.text)[1]})
    assert (Saved(SHEET)["inv_quantity"][0], Saved(SHEET)["inv_weight"][0]) == (9, 7)


@always
def test_the_page_names_what_a_tilde_rests_on(client):
    put(SHEET, sheet_of({**SUPERMAZAS, "pc_strength": None, "inv_item": ["mapa del tesoro", "daga"]}))
    assert re.search("Here that is: the catalogue's weight for .*; no score for Strength", text_of(client.get(PAGE)))


@always
def test_the_party_explains_its_question_marks_and_has_each_games_word_for_hit_points(client):
    assert "does not tell" not in client.get("/party").text
    put("party/Gorp.xlsx", sheet_of(GORP, "sombra"))
    put(OTHER, attached(ficha()))
    page = text_of(client.get("/party"))
    assert "? the sheet does not tell" in page
    assert "Hit points (PR)" in page
