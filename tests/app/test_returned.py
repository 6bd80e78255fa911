"""Returned sheets: from the drop to the merged file."""

import io
import re
from html import unescape
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put, sheet_of, zipped
from tests.support.breadth import always, sampled
from tests.support.mail import PARTY, gm_sets, items_of, played, sheets
from xlrules.store.slices import Slicer

pytestmark = sampled(tests=1)

ANA, GORP = PARTY / "Ana.xlsx", PARTY / "Gorp.xlsx"


@pytest.fixture
def sent():
    """Gives the sheets as they were sent out, with 100 gold each. The GM has given everyone 50 more since."""
    for path in (ANA, GORP):
        put(path, sheet_of({"pc_name": path.stem, "pc_strength": 12, "pc_hp": 8, "pc_hp_max": 8}))
    gm_sets("gold=100")
    copies = {path.stem: path.read_bytes() for path in (ANA, GORP)}
    gm_sets("gold+=50")
    return copies


def waiting(gm):
    return gm.page.locator(".tray li span").all_inner_texts()


def test_one_sheet_is_merged_while_another_waits_for_its_answer(gm, sent):
    ana = put("mail/ficha de Ana.xlsx", played(sent["Ana"], gold=80))
    gorp = put("mail/Gorp.xlsx", played(sent["Gorp"], [("antorcha", 3)], hp=5))
    gm.go("/returned")
    gm.check_access()
    before = contents(PARTY)
    gm.hand_in(ana, gorp)
    assert "The player changed: Puntos de golpe: 8 → 5 Added antorcha x 3" in gm.text
    assert "100 → 150" in gm.text
    gm.check_access()

    gm.click("Merge")
    assert "These are left for later, since their questions are open: Ana." in gm.text
    assert contents(PARTY) == before
    gm.check_access()
    gm.apply()
    assert (Saved(GORP)["pc_gold"], Saved(GORP)["pc_hp"], items_of(GORP)) == (150, 5, {"antorcha": 3})
    assert Saved(ANA)["pc_gold"] == 150
    assert "Send these their sheet again: Gorp." in gm.text
    assert waiting(gm) == ["ficha de Ana.xlsx"]

    gm.tick("Both changes 130")
    gm.reload()
    assert waiting(gm) == ["ficha de Ana.xlsx"]
    assert gm.field("Both changes").is_checked()
    gm.click("Merge")
    assert "150 → 130" in gm.text
    gm.apply()
    assert Saved(ANA)["pc_gold"] == 130
    assert waiting(gm) == []


def test_one_answer_serves_a_whole_zip_and_can_be_changed_for_one(gm, sent):
    copies = {"Ana.xlsx": played(sent["Ana"], gold=80), "Gorp.xlsx": played(sent["Gorp"], gold=10)}
    gm.go("/returned")
    gm.hand_in(put("mail/all.zip", zipped(copies)), put("mail/notes.txt", b"hello"))
    assert "From all.zip/Ana.xlsx" in gm.text
    assert "It is no character sheet" in gm.text
    gm.click("Take out notes.txt")
    gm.click("Your copy")
    gm.click("The player's copy")
    gm.tick("Both changes 60")
    gm.click("Merge")
    gm.apply()
    assert (Saved(ANA)["pc_gold"], Saved(GORP)["pc_gold"]) == (80, 60)
    assert waiting(gm) == []


def test_a_renamed_copy_in_the_folder_becomes_one_more_character(gm, sent):
    put(PARTY / "Ana (1).xlsx", played(sent["Ana"], name="Eva"))
    gm.go("/returned")
    assert "Whose is Ana (1).xlsx?" in gm.text
    gm.check_access()
    gm.tick("it is one more character")
    gm.click("Merge")
    gm.apply()
    assert sorted(Saved(PARTY / name)["pc_name"] for name in sheets()) == ["Ana", "Eva", "Gorp"]


def test_a_dropped_sheet_is_answered_by_keyboard_and_its_merge_undone(gm, sent):
    gm.go("/returned")
    before = contents(PARTY)
    as_dragged = """bytes => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "Aña.xlsx"));
        return transfer;
    }"""
    dragged = gm.page.evaluate_handle(as_dragged, list(played(sent["Ana"], gold=80)))
    gm.page.dispatch_event(".drop", "drop", {"dataTransfer": dragged})
    gm.settle()
    assert waiting(gm) == ["Aña.xlsx"]
    gm.field("Both changes").focus()
    for key in ("ArrowDown", "ArrowDown", "Tab", "Enter"):
        gm.press(key)
    gm.apply()
    assert Saved(ANA)["pc_gold"] == 80
    gm.click("Undo")
    assert "80 → 150" in gm.text
    gm.apply()
    assert contents(PARTY) == before


def hand_in(client, *files):
    return client.post("/returned/add", data={"files": [(io.BytesIO(data), name) for name, data in files]})


def answer_of(client, path, **fields):
    """Asks again while the job pauses, as the page does."""
    while (response := client.post(path, data=fields)).status_code == 202:
        pass
    return response.text


def offer_in(html):
    return re.search(r'"offer": "(\w+)"', html)[1]


def test_a_copy_beside_its_sheet_is_merged_and_cleared_away(client, sent):
    put(PARTY / "Ana (1).xlsx", played(sent["Ana"], hp=2))
    dialog = answer_of(client, "/returned/merge")
    assert "Ana (1).xlsx would go to the backups." in dialog
    client.post("/apply", data={"offer": offer_in(dialog)})
    assert sheets() == ["Ana.xlsx", "Gorp.xlsx"]
    assert (Saved(ANA)["pc_gold"], Saved(ANA)["pc_hp"]) == (150, 2)


def test_a_file_past_a_limit_is_named_and_the_others_are_kept(client, desk):
    too_many = zipped({f"{number}.xlsx": b"" for number in range(501)})
    notice = hand_in(client, ("all.zip", too_many), ("Ana.xlsx", b"1")).json["notice"]
    assert "all.zip: it has over 500 files" in notice
    assert [path.name for path in desk.tray("returned").files()] == ["Ana.xlsx"]


def test_a_damaged_file_is_named_without_the_trays_folder(client, desk, sent):
    hand_in(client, ("cut.xlsx", sent["Ana"][:999]))
    html = answer_of(client, "/returned/compare")
    assert "cut.xlsx" in html
    assert desk.tray("returned").folder.name not in html


def test_a_file_that_was_merged_before_has_nothing_new(client, sent):
    copy = "Ana.xlsx", played(sent["Ana"], hp=2)
    hand_in(client, copy)
    client.post("/apply", data={"offer": offer_in(answer_of(client, "/returned/merge"))})
    hand_in(client, copy)
    html = answer_of(client, "/returned/compare")
    assert "Ana.xlsx has nothing new." in html
    assert "Take out the repeated files" in html
    assert "/returned/merge" not in html


def test_a_merge_is_off_once_a_file_is_taken_out(client, sent):
    hand_in(client, ("Ana.xlsx", played(sent["Ana"], hp=2)))
    key = offer_in(answer_of(client, "/returned/merge"))
    client.post("/returned/remove", data={"name": "Ana.xlsx"})
    assert "no longer on offer" in client.post("/apply", data={"offer": key}).text
    assert Saved(ANA)["pc_hp"] == 8


@always
def test_the_files_stay_if_the_sheet_could_not_be_written(client, desk, sent):
    hand_in(client, ("Ana.xlsx", played(sent["Ana"], hp=2)))
    key = offer_in(answer_of(client, "/returned/merge"))
    put(PARTY / "~$Ana.xlsx", b"")
    client.post("/apply", data={"offer": key})
    assert Saved(ANA)["pc_hp"] == 8
    assert len(desk.tray("returned").files()) == 1


def test_the_merged_sheet_has_the_download_mark_of_its_upload(client, sent, monkeypatch):
    """Outside Windows the second stream is an ordinary file, which is not renamed with the sheet."""
    with monkeypatch.context() as patch:
        patch.setattr("xlrules.disk.attributes.sys", type("Windows", (), {"platform": "win32"}))
        hand_in(client, ("Ana.xlsx", played(sent["Ana"], hp=2)))
    client.post("/apply", data={"offer": offer_in(answer_of(client, "/returned/merge"))})
    marks = [*PARTY.glob("*:Zone.Identifier"), Path(f"{ANA}:Zone.Identifier")]
    assert b"ZoneId=3" in next(mark for mark in marks if mark.exists()).read_bytes()


def test_what_a_player_wrote_stays_text(client, sent):
    markup = "<img src=x>"
    hand_in(
        client, ("a'&b.xlsx", played(sent["Ana"], [markup], player=markup)), ("b.xlsx", sheet_of({"pc_name": markup}))
    )
    for html in (answer_of(client, "/returned/compare"), answer_of(client, "/returned/merge")):
        assert "<img" not in html
        assert markup in unescape(html)
    assert "a'&b" not in client.get("/returned").text


def test_a_comparison_that_pauses_at_every_sheet_keeps_all_its_questions(client, desk, sent):
    desk.slicer = Slicer(seconds=0)
    hand_in(client, *((f"{name}.xlsx", played(data, gold=80)) for name, data in sent.items()))
    assert len(set(re.findall(r'type="radio" name="(\w+)"', answer_of(client, "/returned/compare")))) == 2


def test_files_that_are_dropped_in_quick_succession_all_arrive(gm):
    gm.go("/returned")
    gm.page.evaluate(
        """() => ["Ana", "Bea", "Cid"].forEach((name) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([name], `${name}.xlsx`));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        })"""
    )
    gm.settle()
    assert [name for name in ("Ana.xlsx", "Bea.xlsx", "Cid.xlsx") if name not in gm.text] == []


DROP = """(name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([name], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_file_that_is_dropped_on_another_place_waits_here(gm):
    gm.go("/party")
    gm.page.evaluate(DROP, "Ana.xlsx")
    gm.settle()
    assert waiting(gm) == ["Ana.xlsx"]


def test_with_no_campaign_a_dropped_file_is_not_kept(client, desk):
    desk.close()
    answer = client.post("/returned/add", data={"files": (io.BytesIO(b"x"), "Ana.xlsx")})
    assert "Open a campaign first" in answer.json["notice"]
    assert desk.tray("returned").files() == []
