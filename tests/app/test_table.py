"""The place At the table, with the posts' own examples played on their characters' sheets."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.posts import from_the_posts

pytestmark = sampled(tests=1)

HOSTILE = "<img src=x>"


def saved(name):
    return Saved(Path(f"party/{name}.xlsx").read_bytes())


def lane(gm, name):
    return gm.page.locator(".lanes > li").filter(has=gm.page.get_by_role("heading", name=name, exact=True)).first


def words(locator):
    return " ".join(locator.inner_text().split())


def answer(client, path, **fields):
    return client.post(path, data={"_into": "part", "_form": "form", **fields}).text


def test_putamierdus_is_caught_and_a_longer_head_start_survives_a_reload(gm):
    from_the_posts("Supermazas", "Putamierdus")
    gm.go("/table")
    assert "Putamierdus is caught in round 4." in gm.text
    assert "Runs at 90' a round, with a load of 410 cn." in words(lane(gm, "Putamierdus"))
    assert "Runs at 120' a round, with a load of 360 cn." in words(lane(gm, "Supermazas"))
    gm.check_access()

    gm.type("head start", "far")
    assert '"far" is not a number' in gm.text
    assert "is caught in" not in gm.text
    gm.check_access()

    gm.type("head start", "300")
    gm.press("0")
    assert "Everyone gets away." in gm.text
    gm.press("Backspace")
    gm.reload()
    assert "Putamierdus is caught in round 10." in gm.text

    gm.click("Start the scene again")
    assert "Putamierdus is caught in round 4." in gm.text


def test_gorp_swims_and_then_fails_the_check_of_his_eighth_night(gm):
    from_the_posts("Gorp")
    gm.go("/table")
    assert "armour counts -4 in the water" in gm.text
    assert "Without the load: d20+1 60%" in gm.text
    assert "With neither: d20+5 80%" in gm.text
    gm.check_access()
    gm.choose("Water", "rough (DC 15)")
    assert "With neither: d20+5 55%~" in gm.text

    gm.click("A night in armour")
    assert "Gorp checks Fortitude on night 8, DC 11." in gm.text
    gm.type("Total of Gorp's check", "10")
    assert "Gorp wakes fatigued." in gm.text
    gm.check_access()
    gm.click("Write this night in the sheets")
    gm.apply()

    assert saved("Gorp")["out_fatigued"] is True
    assert saved("Gorp")["pc_nights"] == 8
    assert "The sheet says so already." in gm.text


def test_gorp_breaks_both_doors(gm):
    from_the_posts("Gorp")
    before = contents("party")
    gm.go("/table?scene=door")
    gm.type("Door's check (DC 19)", "17")
    assert "damaged 6/15 Damage 14, less RD 5: the door loses 9 PR." in words(lane(gm, "Blow 1"))
    assert "17 fails DC 19 by 2." in gm.text
    assert "Gorp breaks the door with blow 2." in gm.text

    gm.choose("Door's material", "iron")
    gm.type("Door's thickness", "5")
    gm.page.get_by_label("Weapon", exact=True).select_option(label="great hammer")
    gm.settle()
    assert "Door: iron, 5 cm 24 9 72 +12 24" in gm.text
    assert "Damage 21, less RD 9: the door loses 12 PR." in words(lane(gm, "Blow 1"))
    assert "The weapon breaks with blow 3." in gm.text
    gm.check_access()

    gm.type("Weapon's thickness", "5")
    gm.tick("Masterwork?")
    assert "Gorp breaks the door with blow 6." in gm.text
    assert contents("party") == before


def test_a_night_passes_with_one_failure_and_one_who_takes_off_his_armour(gm):
    for name in ("Ana", "Gorp"):
        put(f"party/{name}.xlsx", typed_in({**GORP, "pc_name": name, "pc_nights": 7}, "sombra"))
    put("party/Putamierdus.xlsx", typed_in({**PUTAMIERDUS, "pc_exhausted": "sí"}))
    before = contents("party")
    gm.go("/table")
    gm.click("Pass a night")
    assert "against DC 11" in words(lane(gm, "Gorp"))
    gm.tick("Gorp: Failed the check")
    gm.tick("Ana: Sleeps without armour")
    gm.check_access()

    gm.click("See what changes")
    assert "1 night would pass." in gm.text
    assert contents("party") == before
    gm.apply()

    assert [saved(name)["pc_nights"] for name in ("Ana", "Gorp")] == [0, 8]
    assert [saved(name)["out_fatigued"] for name in ("Ana", "Gorp")] == [False, True]
    assert saved("Putamierdus")["calc_exhausted"] is False
    assert not gm.field("Gorp: Failed the check").is_checked()


@pytest.mark.parametrize("path", ["/table", "/table?scene=door", "/table/rest"])
def test_with_no_sheets_it_says_to_make_them(client, path):
    assert "Nobody is in the party yet" in client.get(path).text


def test_a_scene_of_another_game_says_whose_it_is(client):
    from_the_posts("Gorp")
    assert "This scene is for characters of Cyclopedia" in client.get("/table?scene=chase").text


def test_a_sheet_that_cannot_be_read_is_named_and_a_night_can_pass_without_it(client):
    from_the_posts("Gorp")
    put("party/Ana.xlsx", b"not a workbook")
    assert "Ana.xlsx" in client.get("/table").text
    assert 'data-post="/apply"' not in client.post("/table/rest").text
    assert 'data-post="/apply"' in client.post("/table/rest", data={"without": "Ana.xlsx"}).text


@always
def test_names_and_answers_stay_text(client):
    put("party/a.xlsx", typed_in({**GORP, "pc_name": HOSTILE, "pc_nights": 8}, "sombra"))
    put("party/b.xlsx", typed_in({**PUTAMIERDUS, "pc_name": HOSTILE + "2"}))
    pages = [client.get(f"/table?scene={scene}").text for scene in ("chase", "river", "night", "door", HOSTILE)]
    pages += [answer(client, "/table/scene", scene="chase", speed=HOSTILE)]
    pages += [answer(client, "/table/prospects"), client.post("/table/rest").text]
    assert ["&lt;img src=x&gt;" in page and HOSTILE not in page for page in pages] == [True] * len(pages)


@pytest.mark.parametrize(
    ("nights", "problem"), [("two", "is not a number"), ("-1", "give 0 or more"), ("1001", "At most 1000 nights")]
)
def test_a_bad_count_of_nights_is_explained(client, nights, problem):
    from_the_posts("Gorp")
    assert problem in answer(client, "/table/prospects", nights=nights)


def test_a_tick_for_a_sheet_that_has_left_the_folder_is_ignored(client):
    from_the_posts("Gorp")
    assert "against DC 12" in answer(client, "/table/prospects", failed="Gone.xlsx")


def test_a_blow_with_a_bad_answer_keeps_its_box_so_that_it_can_be_put_right(client):
    from_the_posts("Gorp")
    assert 'name="damage-1" value="x"' in answer(client, "/table/scene", **{"scene": "door", "damage-1": "x"})


@pytest.mark.parametrize(("name", "has_check"), [("Supermazas", False), ("Gorp", True)])
def test_a_night_speaks_of_its_check_only_in_a_game_that_has_one(client, name, has_check):
    from_the_posts(name)
    page = client.get("/table/rest").text
    assert "A night heals nobody" in page
    assert ("who failed the check" in page) is has_check


@pytest.mark.parametrize("path", ["/table", "/table/rest"])
def test_only_the_scenes_of_the_partys_game_are_offered(client, path):
    from_the_posts("Gorp")
    page = client.get(path).text
    assert "scene=river" in page
    assert "scene=chase" not in page
