"""A long job shows a bar, and can be cancelled until it writes."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import sampled
from tests.support.browser import PHONE
from xlrules.character.create import fill
from xlrules.jobs.common.terms import Slicer

pytestmark = sampled(tests=1)

# So many that no computer types into them all within one time slice.
CROWD = 50
MORE_GOLD = {"key": "gold", "value": "+5", "relative": "yes"}


@cache
def _sheet():
    return typed_in({**SUPERMAZAS, "pc_gold": 10})


def party_of(count):
    return [put(f"party/{number}.xlsx", fill(_sheet(), {"pc_name": f"Hero {number}"})) for number in range(count)]


def gold_in(paths):
    return {Saved(Path(path).read_bytes())["pc_gold"] for path in paths}


def test_a_long_haul_is_cancelled_with_nothing_written_and_can_be_shared_out_later(gm):
    sheets, bar = party_of(CROWD), gm.page.get_by_role("progressbar", name="Working out the changes")
    before = contents("party")
    gm.page.set_viewport_size(PHONE)
    gm.go("/treasure")
    gm.type("Coins", f"{5 * CROWD} gp")

    gm.page.get_by_role("button", name="Share it out").first.click()
    assert bar.get_attribute("max") == str(CROWD)
    gm.click("Cancel")
    assert not bar.count()
    assert not gm.dialog.count()
    assert contents("party") == before

    gm.click("Share it out")
    gm.apply()
    assert gold_in(sheets) == {15}


@pytest.fixture
def _no_time(desk, client):
    desk.slicer = Slicer(seconds=0)


def until_done(ask):
    """Gives the last answer, and the figures of each bar that came before it."""
    bars = []
    while (answer := ask()).status_code == 202:
        bars += re.findall(r'<progress value="(\d+)" max="(\d+)"', answer.text)
    return answer, [(int(done), int(total)) for done, total in bars]


@pytest.mark.usefixtures("_no_time")
def test_a_place_goes_on_from_where_it_paused_whatever_is_asked_in_between(client):
    party_of(3)

    def ask():
        client.get("/pulse?stamp=old")
        return client.get("/party")

    answer, bars = until_done(ask)
    # The sheets are read, and then their rules are checked.
    assert bars == [(1, 3), (2, 3), (0, 3), (1, 3), (2, 3)]
    assert "Hero 2" in answer.text


@pytest.mark.usefixtures("_no_time")
def test_cancelling_a_place_leads_to_the_start_where_another_folder_can_be_opened(client):
    party_of(2)
    assert re.search(r'href="#/start">Cancel<', client.get("/party").text)
    assert client.get("/start").status_code == 200


@pytest.mark.usefixtures("_no_time")
def test_a_changed_form_has_none_of_the_paused_ones_work_and_applying_never_pauses(client):
    sheets = party_of(3)
    for _ in range(4):  # the three are read, and one is typed into
        assert client.post("/set", data=MORE_GOLD).status_code == 202
    answer, _ = until_done(lambda: client.post("/set", data={**MORE_GOLD, "value": "+7"}))
    assert gold_in(sheets) == {10}

    [key] = re.findall(r'"offer": "(\w+)"', answer.text)
    assert client.post("/apply", data={"offer": key}).status_code == 200
    assert gold_in(sheets) == {17}


@pytest.mark.usefixtures("_no_time")
def test_a_request_that_hands_in_a_file_never_pauses(client):
    party_of(3)
    assert client.post("/set", data={**MORE_GOLD, "sent": (BytesIO(b"x"), "x.xlsx")}).status_code == 200


@pytest.mark.usefixtures("_no_time")
def test_the_demo_is_made_in_one_request(client):
    assert client.post("/start/demo").json["go"] == "/party"


def test_the_sheets_stay_open_until_another_campaign_is_opened(client, desk):
    sheets = party_of(2)
    until_done(lambda: client.get("/party"))
    assert desk.shelf.paths == {path.resolve() for path in sheets}
    Path("other").mkdir()
    desk.open(Path("other"))
    assert desk.shelf.paths == set()
