"""The Treasure place: a haul that is shared out while it is typed, and an award of experience."""

import html
import re

import pytest

from tests.support.books import Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from xlrules.jobs.demo.story import aldrics_sheet

pytestmark = sampled(tests=1)

HOSTILE = '<img src=x> "Ana"=50, la Roja'


def character(name, game="cyclopedia", file=None, **entries):
    put(f"party/{file or name}.xlsx", typed_in({"pc_name": name, "pc_strength": 10, **entries}, game, "en"))


def saved(name):
    return Saved(f"party/{name}.xlsx")


def row_of(gm, name):
    row = gm.page.locator(".attendees > li").filter(has=gm.page.get_by_role("heading", name=name))
    return " ".join(row.inner_text().split())


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def drafted(client, **fields):
    return client.post("/treasure/draft", data={"_form": "haul", "_into": "shares", **fields})


@pytest.fixture
def two():
    """Ana has room for 100 cn at 120', and Bea for 700."""
    character("Ana", inv_item=["anvil"], inv_weight=[300])
    character("Bea", pc_strength=18)


@always
def test_a_haul_is_shared_as_it_is_typed_and_then_written(two, gm):
    gm.go("/treasure")
    before = contents("party")
    gm.type("Coins", "600 gp")
    assert gm.page.locator(".paces dd").all_inner_texts() == ["120'", "120'", "90'"]
    assert "Earns 300 gp is owed 200 gp" in row_of(gm, "Ana")

    gm.type("Things", "idol of 200 gp = 40\ndagg")
    assert '"dagg" is not counted yet' in gm.text
    assert "The haul is worth 800 gp" in gm.text
    gm.choose("Who takes idol", "Bea")
    gm.type("Things", "dagger\nidol of 200 gp = 40")
    gm.tick("Give its experience too")
    gm.reload()
    assert "idol of 200 gp" in row_of(gm, "Bea")
    gm.check_access()

    gm.click("Share it out")
    assert contents("party") == before
    gm.check_access()
    gm.apply()
    assert saved("Ana")["pc_gold"] + saved("Bea")["pc_gold"] == 600
    assert "idol of 200 gp" in saved("Bea")["inv_item"]
    assert saved("Ana")["pc_experience"] == saved("Bea")["pc_experience"] == 400
    assert gm.field("Coins").input_value() == ""


def test_one_is_away_a_retainer_takes_half_and_the_rest_stays_behind(gm):
    for name in ("Ana", "Bea", "Cid"):
        character(name)
    gm.go("/treasure")
    gm.type("Coins", "1000")
    gm.tick("Absent: Cid")
    gm.tick("Leave what would slow anyone")
    assert "this stays: 200 gold" in gm.text

    gm.type("Coins", "300")
    gm.type("Share of Bea", "5x")
    assert 'Bea: "5x" is no share' in gm.text
    gm.type("Share of Bea", "50")
    gm.click("Share it out")
    gm.apply()
    assert [saved(name)["pc_gold"] for name in ("Ana", "Bea", "Cid")] == [200, 100, None]


def test_experience_is_awarded_with_its_bonus_and_the_level_that_it_earns(gm):
    character("Ana", pc_class="fighter", pc_strength=16, pc_experience=1500)
    character("Bea", pc_class="fighter")
    gm.go("/treasure")
    gm.click("Experience")
    gm.type("Experience points", "1000")
    assert "reaches level 2 500 +10% 550 XP" in row_of(gm, "Ana")
    assert "level" not in row_of(gm, "Bea")
    gm.check_access()

    gm.tick("That many for each")
    gm.click("Award it")
    assert "up to level 2" in gm.text
    gm.apply()
    assert [saved(name)["pc_experience"] for name in ("Ana", "Bea")] == [2600, 1000]


def test_the_haul_goes_to_the_game_that_is_chosen_once_a_broken_file_is_left_out(two, gm):
    character("Gorp", "sombra")
    put("party/broken.xlsx", b"no workbook")
    gm.go("/treasure")
    gm.choose("Game", "Sombra")
    gm.type("Coins", "50")
    gm.click("Share it out")
    gm.click("Go on without it")
    gm.apply()
    assert [saved(name)["pc_gold"] for name in ("Ana", "Gorp")] == [None, 50]


@pytest.mark.parametrize("place", ["/treasure", "/experience"])
def test_an_empty_campaign_says_what_to_do_first(client, place):
    assert "Nobody is in the party yet" in words(client.get(place))


def test_names_and_things_stay_text(client):
    character(HOSTILE, file="it's=odd, too")
    fields = {"things": f"{HOSTILE} = 5\n<img src=y>", "share:it's=odd, too.xlsx": "50", "points": "10"}
    answers = [drafted(client, **fields), client.post("/experience/draft", data=fields)]
    answers.append(client.post("/treasure/share", data=fields | {"things": f"{HOSTILE} = 5"}))
    for answer in answers:
        assert "<img" not in answer.text
        assert HOSTILE in words(answer)


def test_what_a_draft_says_of_files_and_games_that_are_gone_is_passed_over(two, client):
    stale = {"without": ["Gone.xlsx", "../Ana.xlsx"], "share:Gone.xlsx": "50", "game": "chess"}
    assert "50 gp a share" in words(drafted(client, coins="100", **stale))


@pytest.mark.parametrize(("path", "box"), [("/treasure/share", "pc_gold"), ("/experience/award", "pc_experience")])
def test_a_draft_of_a_game_that_nobody_plays_now_is_written_as_it_was_shown(two, client, path, box):
    answer = client.post(path, data={"game": "sombra", "coins": "100", "points": "100", "without": "Gone.xlsx"})
    client.post("/apply", data={"offer": re.search(r'"offer": "(\w+)"', answer.text)[1]})
    assert saved("Ana")[box] == 50


def test_everyone_can_come_back_after_all_were_marked_absent(two, client):
    answer = drafted(client, coins="100", without=["Ana.xlsx", "Bea.xlsx"])
    assert "nobody" in words(answer)
    assert answer.text.count('name="without"') == 2


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({}, "nothing to share out"), ({"coins": "10", "things": "dagg"}, '"dagg": it is in no catalogue')],
)
def test_an_unfinished_haul_is_never_offered(two, client, fields, reason):
    answer = client.post("/treasure/share", data=fields)
    assert reason in words(answer)
    assert "/apply" not in answer.text


def test_the_examples_in_the_empty_fields_can_be_typed_as_they_are(two, client, desk):
    for lang in ("en", "es"):
        desk.memory.note_language(lang)
        coins, things = map(html.unescape, re.findall('placeholder="([^"]*)"', client.get("/treasure").text)[:2])
        answer = drafted(client, coins=coins, things=things)
        assert 'class="pending"' not in answer.text
        assert "1030" in words(answer)


def test_the_gauge_tells_in_words_what_it_draws(two, client):
    told = "From 300 to 700 cn carried: 90' (120' before). There is room for 100 cn more in this band."
    assert told in words(drafted(client, coins="400", without="Bea.xlsx"))


def test_a_thing_for_a_home_made_list_of_quantities_and_weights_is_told_once(client):
    put("party/Aldric.xlsx", aldrics_sheet())
    assert words(client.post("/treasure/share", data={"things": "idol = 40"})).count("Added idol") == 1
