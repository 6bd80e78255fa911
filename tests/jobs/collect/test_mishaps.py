"""Slips of the GM's, and copies that are not what they seem."""

import shutil

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from tests.jobs.collect.conftest import ANA, SHEET
from tests.support.books import Saved, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.jobs import words_of
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, gm_undoes, items_of, played, reworked

pytestmark = sampled(tests=1)

KIT = [("antorcha", 3), "escudo"]


def taken(collecting):
    return collecting.reports[0].detail.taken[0]


def test_a_sheet_that_another_characters_copy_was_saved_over_comes_back(saturday):
    put(PARTY / "Bea.xlsx", sheet_of({**ANA, "pc_name": "Bea"}))
    gm_sets("gold=7", path=PARTY / "Bea.xlsx")
    put(PARTY / "Bea.xlsx", mistake := played(saturday, hp=3))
    assert "saved over the sheet of Bea" in words_of(collect().remarks[0])
    assert (Saved(SHEET)["pc_hp"], Saved(PARTY / "Bea.xlsx")["pc_gold"]) == (3, 7)
    assert collect().reports == []
    gm_undoes()
    assert (PARTY / "Bea.xlsx").read_bytes() == mistake


def test_a_general_both_does_not_spend_an_earlier_saves_coins_again(saturday):
    first = played(saturday, gold=80)
    second = played(first, gold=50)
    gm_loots("250")
    collect(second, prefer=["both"])
    assert "gold" in asked(collect(first, prefer=["both", "Ana=both"]))
    assert Saved(SHEET)["pc_gold"] == 300
    collect(first, prefer=["Ana.gold=both"])
    assert Saved(SHEET)["pc_gold"] == 280


def test_with_the_history_gone_a_collected_copy_is_not_counted_again(saturday):
    gm_loots("250")
    collect(copy := played(saturday, gold=80), prefer=["both"])
    (PARTY / "xlrules-history.jsonl").unlink()
    assert taken(collect(copy, prefer=["both"])).is_repeat
    assert "gold" in asked(collect(played(copy, hp=2), prefer=["both"]))
    assert Saved(SHEET)["pc_gold"] == 330


@pytest.mark.parametrize(
    ("award", "questions"),
    [({"experience": 250, "gold": 350}, {"experience", "gold", "gema"}), ({"gold": 350}, {"gold", "gema"})],
)
def test_an_unmarked_copy_does_not_take_back_an_award_from_before_the_history(award, questions):
    put(SHEET, sent := sheet_of({**ANA, "pc_gold": 100, "inv_quantity": [3]}))
    put(SHEET, played(sent, [*KIT, "gema"], **award))
    gm_sets("constitution=9")
    assert questions <= asked(collect(played(sent, hp=2))).keys()
    assert Saved(SHEET)["pc_gold"] == 350


def test_a_second_download_with_a_new_name_takes_no_share_and_is_asked_about(saturday):
    put(PARTY / "Ana (1).xlsx", played(saturday, name="Ana la Gris"))
    assert asked(collect()) == {"": ["same", "new"]}
    collect(prefer=["Ana la Gris=new"])
    gm_loots("100")
    assert [Saved(PARTY / name)["pc_gold"] for name in ("Ana.xlsx", "Ana (1).xlsx")] == [150, 150]


def with_a_secret(book):
    book.create_sheet("Secreto").sheet_state = "hidden"


@pytest.mark.parametrize(
    ("path", "change"),
    [("in/master.xlsx", lambda book: None), ("in/v2.xlsx", with_a_secret), ("party/v2.xlsx", with_a_secret)],
)
def test_a_master_that_was_begun_from_a_sheet_is_not_merged_into_it(saturday, path, change):
    master = put(path, reworked(saturday, change))
    files = [] if path.startswith("party") else [master]
    assert asked(collect(*files, prefer=["player"])) == {"": ["same", "gm"]}
    assert not collect(*files, prefer=[f"{master.stem}=gm"]).questions
    assert (SHEET.read_bytes(), master.exists()) == (saturday, True)


@always
def test_what_the_gm_hid_is_not_shown_in_the_sheet_that_goes_out(saturday):
    def hide(book):
        book["Inventario"]["J5"], book["Inventario"].column_dimensions["J"].hidden = "maldito", True

    put(SHEET, reworked(saturday, hide))
    assert "hides Inventario!J5" in str(taken(collect(played(saturday, hp=2))).notes[0])
    assert load_workbook(SHEET)["Inventario"]["J5"].value is None


def test_a_comment_goes_with_its_item(saturday):
    def remark(book):
        book["Inventario"]["A7"].comment = Comment("maldita", "DJ")

    put(SHEET, reworked(played(saturday, [*KIT, "gema"]), remark))
    collect(played(saturday, [*KIT, "farol"]))
    assert [cell.value for cell in load_workbook(SHEET)["Inventario"]["A"] if cell.comment] == ["gema"]


def test_two_new_things_of_one_name_may_both_be_kept(saturday):
    put(SHEET, played(saturday, [*KIT, ("gema", None, "dejado")]))
    copy = played(saturday, [*KIT, ("gema", None, "encima")])
    assert asked(collect(copy)) == {"gema": {"both": 2, "gm": 1, "player": 1}}
    collect(copy, prefer=["both"])
    assert items_of(SHEET)["gema"] == 2


def test_moving_a_part_of_something_is_shown(saturday):
    [move] = taken(collect(played(saturday, ["antorcha", "escudo", ("antorcha", 2, "dejado")]))).divergences
    assert (move.by, move.values.began, move.result) == ("player", "3", "1; 2 dejado")


def test_a_rule_that_the_player_changed_is_shown(saturday):
    def cheat(book):
        [(tab, cell)] = book.defined_names["rule_coin_cn"].destinations
        book[tab][cell] = 0

    assert [each.text("en")[-6:] for each in taken(collect(reworked(saturday, cheat))).rules] == ["1 -> 0"]


def test_a_repeated_copy_of_a_character_who_left_says_so(saturday):
    collect(copy := played(saturday, hp=2))
    shutil.move(SHEET, "Ana.xlsx")
    assert "no longer in the folder" in str(collect(copy).reports[0].notes[0])


@pytest.mark.parametrize(
    ("players", "answer", "kept"),
    [(["2 antorchas"], "gm", ["5 antorchas"]), (["2 antorchas"], "player", ["2 antorchas"]), ([], "player", [])],
)
def test_a_count_in_a_name_that_both_changed_is_a_question(players, answer, kept):
    put(SHEET, sheet_of({**ANA, "inv_item": ["3 antorchas"]}))
    gm_sets("gold=1")
    sent = SHEET.read_bytes()
    put(SHEET, played(sent, ["5 antorchas"]))
    copy = played(sent, players)
    theirs = {"both": "4 antorchas", "player": "2 antorchas"} if players else {"player": None}
    assert asked(collect(copy)) == {"3 antorchas": {"gm": "5 antorchas", **theirs}}
    collect(copy, prefer=[answer])
    assert list(items_of(SHEET)) == kept
