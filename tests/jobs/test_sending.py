"""What a GM sends out: the characters' sheets, and nothing else that is in the folder."""

import shutil
import sys
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, first_release, parts, put, sheet_of, typed_in
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, campaign_of, plan_and_commit, words_of
from tests.support.mail import PARTY, collect, gm_sets, played, reworked, sheets
from xlrules.character.create import fill
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.house_rules.edits import RuleEdits
from xlrules.jobs.house_rules.job import HouseRulesRequest, plan_house_rules
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.sending import read_mailing, screen_to_keep, sheet_to_send, sheets_to_send
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=2)

CAMPAIGN = campaign_of(PARTY)
SHEET = PARTY / "Supermazas.xlsx"


@pytest.fixture(autouse=True)
def _a_party_of_one(in_empty_folder):
    put(SHEET, sheet_of(SUPERMAZAS))


def in_the_zip():
    return parts(sheets_to_send(CAMPAIGN).data)


def left_out():
    return {Path(each.file).name: words_of(each) for each in read_mailing(CAMPAIGN).left_out}


@pytest.mark.parametrize(
    ("file", "entries", "why"),
    [
        ("a.xlsx", {"pc_name": "Maestra", "pc_gold": 5}, "your master"),
        ("plantilla.xlsx", {"pc_gold": 5}, "your master"),
        ("blank.xlsx", {}, "your master"),
        ("master v2.xlsx", SUPERMAZAS, "your master"),
        ("reglas.xlsx", PUTAMIERDUS, "named as a master"),
        ("Supermazas (1).xlsx", SUPERMAZAS, "another copy of Supermazas"),
    ],
)
def test_a_master_or_a_spare_copy_is_sent_neither_alone_nor_in_the_zip(file, entries, why):
    path = put(PARTY / file, sheet_of(entries))
    assert list(in_the_zip()) == [SHEET.name]
    assert why in left_out()[file]
    with pytest.raises(Rejected) as refusal:
        sheet_to_send(CAMPAIGN, str(path))
    assert why in words_of(refusal.value.findings[0])


def test_the_screen_strangers_and_broken_files_are_left_out_with_their_reasons():
    put(PARTY / "party.xlsx", screen_to_keep(CAMPAIGN, "en").data)
    put(PARTY / "plots.xlsx", ficha())
    put(PARTY / "broken.xlsx", b"nothing")
    reasons = left_out()
    assert list(in_the_zip()) == [SHEET.name]
    assert reasons.keys() == {"party.xlsx", "plots.xlsx", "broken.xlsx"}
    assert reasons["party.xlsx"] == "it is your own screen"
    assert reasons["plots.xlsx"] == "it is no character's sheet"


def test_the_history_the_kept_rules_and_the_backups_stay_at_home():
    gm_sets("gold=5")
    plan_and_commit(plan_recalc, RecalcRequest(put("master.xlsx", sheet_of({"rule_cn_per_bonus": 50}))), PARTY)
    kept = [path for path in PARTY.rglob("*") if path.is_file() and path != SHEET]
    assert {".jsonl", ".json", ".xlsx"} <= {path.suffix for path in kept}
    assert list(in_the_zip()) == [SHEET.name]
    for path in [*kept, "master.xlsx"]:
        with pytest.raises(BadRequest):
            sheet_to_send(CAMPAIGN, str(path))


def test_a_stale_copy_is_not_sent():
    gm_sets("gold=5")
    shutil.copy(SHEET, "old.xlsx")
    gm_sets("gold=50")
    shutil.copy("old.xlsx", SHEET)
    assert "has missed the changes" in left_out()[SHEET.name]
    with pytest.raises(Rejected):
        sheets_to_send(CAMPAIGN)


def test_new_old_and_home_made_sheets_are_sent_and_so_is_a_character_called_master():
    plan_and_commit(plan_new, NewRequest(["Bea", "Maestro Yoda"]), PARTY)
    put(PARTY / "old.xlsx", first_release(PUTAMIERDUS))
    put(PARTY / "own.xlsx", ficha())
    put(PARTY / "own-xlrules.xlsx", attached(ficha()))
    assert in_the_zip().keys() == {"Bea.xlsx", "Maestro Yoda.xlsx", "old.xlsx", "own-xlrules.xlsx", SHEET.name}
    assert list(left_out()) == ["own.xlsx"]


def test_the_saved_values_are_fresh_and_the_folder_is_untouched():
    put(SHEET, typed_in(SUPERMAZAS))
    before = contents(PARTY)
    assert Saved(SHEET)["out_load"] != 360
    assert Saved(sheet_to_send(CAMPAIGN, str(SHEET)).data)["out_load"] == 360
    assert Saved(in_the_zip()[SHEET.name])["out_load"] == 360
    assert contents(PARTY) == before


@pytest.mark.parametrize("has_an_identity", [True, False])
def test_a_sheet_that_was_sent_comes_back_as_the_same_character(has_an_identity):
    if has_an_identity:
        gm_sets("gold=5")
    sent = sheet_to_send(CAMPAIGN, str(SHEET)).data
    gm_sets("silver=7")
    assert not collect(played(sent, gold=9)).questions
    assert sheets() == [SHEET.name]
    assert (Saved(SHEET)["pc_gold"], Saved(SHEET)["pc_silver"]) == (9, 7)


def test_the_zip_is_flat_and_no_two_of_its_names_are_one_on_windows():
    put(PARTY / "late" / "SUPERMAZAS.xlsx", sheet_of({"pc_name": "Otro"}))
    put(PARTY / "In\u0303igo.xlsx", sheet_of({"pc_name": "Iñigo"}))
    assert in_the_zip().keys() == {SHEET.name, "SUPERMAZAS (2).xlsx", "Iñigo.xlsx"}
    assert sheets_to_send(CAMPAIGN).name == "party (para los jugadores).zip"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot make such files")
def test_names_that_windows_forbids_are_changed():
    put(PARTY / "aux.xlsx", sheet_of({"pc_name": "Aux"}))
    put(PARTY / 'Ana: "la Roja"\\?.xlsx', sheet_of({"pc_name": "Ana"}))
    assert in_the_zip().keys() == {SHEET.name, "_aux.xlsx", "Ana_ _la Roja___.xlsx"}


def hide_a_tab(book):
    tab = book.create_sheet("Trama")
    tab["A1"], tab.sheet_state = "the duke is the lich", "hidden"


def hide_a_row(book):
    tab = book.worksheets[0]
    tab["A300"], tab.row_dimensions[300].hidden = "the duke is the lich", True


def hide_a_name(book):
    book.defined_names["plot"] = DefinedName("plot", attr_text='"the duke is the lich"', hidden=True)


def hide_a_comment(book):
    tab = book.worksheets[0]
    tab["A300"].comment, tab.row_dimensions[300].hidden = Comment("the duke is the lich", "GM"), True


def held_back():
    return {each.name: " ".join(line.text("en") for line in each.secrets) for each in read_mailing(CAMPAIGN).held_back}


@always
@pytest.mark.parametrize(
    ("hide", "told"),
    [(hide_a_tab, '"Trama"'), (hide_a_row, "the lich"), (hide_a_name, "plot"), (hide_a_comment, "A300")],
)
def test_a_sheet_that_hides_something_goes_only_once_the_gm_agrees(hide, told):
    path = put(PARTY / "own.xlsx", reworked(sheet_of(PUTAMIERDUS), hide))
    assert list(in_the_zip()) == [SHEET.name]
    assert told in held_back()[path.name]
    with pytest.raises(Rejected) as refusal:
        sheet_to_send(CAMPAIGN, str(path))
    assert told in words_of(refusal.value.findings[0])
    assert sheet_to_send(CAMPAIGN, str(path), share_hidden=True).name == path.name
    assert parts(sheets_to_send(CAMPAIGN, [path]).data).keys() == {SHEET.name, path.name}


@pytest.mark.parametrize(
    ("job", "asking"), [(plan_recalc, RecalcRequest), (plan_update, UpdateRequest)], ids=["rules", "template"]
)
def test_a_character_that_served_as_the_master_is_held_back_even_after_it_is_edited(job, asking):
    path = put(PARTY / "Hoja DJ.xlsx", sheet_of({**PUTAMIERDUS, "rule_cn_per_bonus": 50}))
    plan_and_commit(job, asking(path), PARTY)
    put(path, played(path.read_bytes(), gold=9))
    plan_and_commit(plan_recalc, RecalcRequest(put("other.xlsx", sheet_of({"rule_cn_per_bonus": 70}))), PARTY)
    assert "has served as the master" in held_back()[path.name]
    assert list(in_the_zip()) == [SHEET.name]


def test_what_a_player_hid_in_their_own_copy_needs_no_agreement_but_what_the_gm_adds_does():
    gm_sets("gold=5")
    collect(reworked(played(SHEET.read_bytes(), gold=9), hide_a_row))
    gm_sets("silver=7")
    assert held_back() == {}
    put(SHEET, reworked(SHEET.read_bytes(), hide_a_tab))
    assert "Trama" in held_back()[SHEET.name]
    assert "A300" not in held_back()[SHEET.name]


def test_a_hidden_row_of_the_inventory_is_no_secret():
    def hide(book):
        [(title, cells)] = book.defined_names["inv_item"].destinations
        book[title].row_dimensions[book[title][cells][0][0].row].hidden = True

    put(SHEET, reworked(SHEET.read_bytes(), hide))
    assert list(in_the_zip()) == [SHEET.name]


def test_what_the_gm_agreed_to_share_of_a_master_is_not_asked_about_again():
    def need_it(book):
        hide_a_tab(book)
        book.worksheets[0]["A300"] = "=LEN(Trama!A1)"

    master = put("master.xlsx", reworked(sheet_of({}), need_it))
    plan_and_commit(plan_update, UpdateRequest(master, share_hidden=True), PARTY)
    assert "Trama" in [tab.title for tab in Book(in_the_zip()[SHEET.name]).tabs]


def test_an_empty_folder_has_nothing_to_send_or_to_leave_out():
    SHEET.unlink()
    mailing = read_mailing(CAMPAIGN)
    assert (mailing.sheets, mailing.left_out) == ([], [])


def test_sheets_are_listed_as_a_dictionary_would():
    for name in ("Zoe", "Íñigo", "Inés", "Inma", "álvaro"):
        put(PARTY / f"{name}.xlsx", sheet_of({"pc_name": name}))
    labels = [sheet.label for sheet in read_mailing(CAMPAIGN).sheets]
    assert labels == ["álvaro", "Inés", "Inma", "Íñigo", "Supermazas", "Zoe"]


def changed():
    return [sheet.label for sheet in read_mailing(CAMPAIGN).sheets if sheet.is_changed]


def test_a_sheet_is_marked_from_the_gms_change_until_a_copy_that_has_it_comes_back():
    plan_and_commit(plan_new, NewRequest(["Eva"]), PARTY, out=PARTY)
    eva = PARTY / "Eva.xlsx"
    early = put("mail/early.xlsx", fill(eva.read_bytes(), {"pc_hp": 3}))
    assert changed() == []
    gm_sets("gold=5", path=eva)
    assert changed() == ["Eva"]
    plan_and_commit(plan_collect, CollectRequest([str(early)]), PARTY)
    assert changed() == ["Eva"]
    late = put("mail/late.xlsx", fill(eva.read_bytes(), {"pc_hp": 2}))
    plan_and_commit(plan_collect, CollectRequest([str(late)]), PARTY)
    assert changed() == []


def test_new_rules_mark_a_sheet_that_has_no_history():
    request = HouseRulesRequest("en", edits=RuleEdits({"cn_per_bonus": "50"}), apply=True)
    plan_and_commit(plan_house_rules, request, PARTY)
    assert changed() == ["Supermazas"]
