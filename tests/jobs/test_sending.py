"""What a GM sends out: the characters' sheets, and nothing else that is in the folder."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, Saved, contents, first_release, parts, put, sheet_of, typed_in
from tests.support.homemade import ficha
from tests.support.jobs import attached, campaign_of, plan_and_commit, words_of
from tests.support.mail import PARTY, collect, gm_sets, played, reworked, sheets
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.sending import read_mailing, screen_to_keep, sheet_to_send, sheets_to_send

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
    assert sheets_to_send(CAMPAIGN).name == "party.zip"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot make such files")
def test_names_that_windows_forbids_are_changed():
    put(PARTY / "aux.xlsx", sheet_of({"pc_name": "Aux"}))
    put(PARTY / 'Ana: "la Roja"\\?.xlsx', sheet_of({"pc_name": "Ana"}))
    assert in_the_zip().keys() == {SHEET.name, "_aux.xlsx", "Ana_ _la Roja___.xlsx"}


def test_the_gm_is_told_of_a_hidden_tab_that_is_not_ours():
    def hide(book):
        book.create_sheet("Trama").sheet_state = "hidden"

    gm_sets("gold=5")
    assert read_mailing(CAMPAIGN).sheets[0].cautions == []
    put(SHEET, reworked(SHEET.read_bytes(), hide))
    [caution] = read_mailing(CAMPAIGN).sheets[0].cautions
    assert caution.text("en") == 'It has hidden tabs, which the player can open: "Trama".'


def test_an_empty_folder_has_nothing_to_send_or_to_leave_out():
    SHEET.unlink()
    mailing = read_mailing(CAMPAIGN)
    assert (mailing.sheets, mailing.left_out) == ([], [])
