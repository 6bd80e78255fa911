"""A returned copy keeps all that is its player's, and gets the template, rules and additions that it missed."""

import io
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

from tests.jobs.collect.conftest import ANA, SHEET
from tests.support.books import GORP, Saved, first_release, parts, put, recalculated, sheet_of
from tests.support.breadth import sampled
from tests.support.jobs import plan, plan_and_commit
from tests.support.lint import lint
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, items_of, played, reworked, sheets
from tests.support.saves.excel import saved_as_by_excel
from tests.support.saves.google import saved_as_by_google
from tests.support.updating import Opened, master_with_falls, picture, saved_master
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.update import UpdateRequest, plan_update

pytestmark = sampled(tests=1)

KIT = [("antorcha", 3), "escudo"]


def check_sound():
    [name] = sheets()
    findings = plan(plan_recalc, RecalcRequest(), PARTY).findings
    assert (lint((PARTY / name).read_bytes()), findings) == ([], [])


def opened():
    return openpyxl.load_workbook(io.BytesIO(SHEET.read_bytes()))


def adding(title, colour, cell):
    def change(book):
        book.create_sheet(title)["A1"] = f"about {title}"
        book[title]["B1"] = "=Personaje!A1"
        book["Personaje"].add_image(picture(colour), cell)
        book["Personaje"][cell] = f"beside the {colour} one"
        book["Personaje"][cell].comment = Comment(f"a {colour} comment", "someone")

    return change


def test_both_sides_tabs_pictures_notes_and_comments_are_kept(saturday):
    put(SHEET, reworked(saturday, adding("Mapa", "red", "T5")))
    gm_sets("gold=350")
    copy = reworked(saturday, adding("Diario", "blue", "T9"))
    [report] = collect(copy).reports
    book = opened()
    assert (book["Mapa"]["A1"].value, book["Diario"]["A1"].value) == ("about Mapa", "about Diario")
    assert [book["Personaje"][cell].value for cell in ("T5", "T9")] == ["beside the red one", "beside the blue one"]
    assert [book["Personaje"][cell].comment.text for cell in ("T5", "T9")] == ["a red comment", "a blue comment"]
    assert sorted(image.anchor._from.row + 1 for image in book["Personaje"]._images) == [5, 9]
    assert len([name for name in parts(SHEET.read_bytes()) if "media" in name]) == 2
    assert len(report.detail.taken[0].given) == len(report.detail.taken[0].added) == 3
    check_sound()


def test_what_the_player_deleted_stays_deleted(saturday):
    collect(reworked(saturday, adding("Diario", "blue", "T9")))

    def delete(book):
        del book["Diario"]
        book["Personaje"]._images.clear()
        book["Personaje"]["T9"].value = book["Personaje"]["T9"].comment = None

    sent = SHEET.read_bytes()
    gm_sets("gold=350")
    collect(reworked(sent, delete))
    book = opened()
    assert ("Diario" in book, book["Personaje"]._images, book["Personaje"]["T9"].value) == (False, [], None)


def test_a_portrait_from_an_earlier_return_outlives_a_copy_that_began_afresh(saturday):
    collect(reworked(saturday, adding("Diario", "blue", "T9")))
    collect(played(saturday, gold=80))
    assert ("Diario" in opened(), len(opened()["Personaje"]._images)) == (True, 1)


def typing(address, value, title="Personaje"):
    return lambda book: book[title].__setitem__(address, value)


def test_two_notes_in_one_cell_are_a_question(saturday):
    put(SHEET, reworked(saturday, typing("T5", "maldita")))
    copy = reworked(saturday, typing("T5", "bendita"))
    assert asked(collect(copy)) == {"Personaje!T5": {"gm": "maldita", "player": "bendita"}}
    collect(copy, prefer=["Ana.Personaje!T5=gm"])
    assert opened()["Personaje"]["T5"].value == "maldita"


def test_a_date_in_the_margin_is_still_a_date(saturday):
    put(SHEET, reworked(saturday, typing("T5", datetime(2027, 1, 3))))
    collect(played(saturday, gold=80))
    assert opened()["Personaje"]["T5"].value == datetime(2027, 1, 3)


def test_the_gms_note_beside_a_row_follows_its_item(saturday):
    first = Opened(saturday).cell("inv_item").row
    put(SHEET, reworked(saturday, typing(f"T{first + 1}", "abollado", "Inventario")))
    collect(played(saturday, KIT[::-1]))
    assert [opened()["Inventario"][f"T{row}"].value for row in (first, first + 1)] == ["abollado", None]


def test_rules_that_it_missed(saturday):
    master = put("master.xlsx", sheet_of({"rule_cn_per_bonus": 50}))
    plan_and_commit(plan_recalc, RecalcRequest(rules=master), PARTY)
    collecting = collect(played(saturday, gold=80))
    assert (Saved(SHEET)["rule_cn_per_bonus"], Saved(SHEET)["pc_gold"]) == (50, 80)
    assert collecting.to_send
    check_sound()


@pytest.mark.parametrize("is_overwritten", [False, True])
def test_a_master_that_it_missed(saturday, is_overwritten):
    put(SHEET, sent := reworked(saturday, adding("Diario", "blue", "T9")))
    gm_sets("hp=7")
    sent = SHEET.read_bytes()
    master = put("master.xlsx", saved_master())
    plan_and_commit(plan_update, UpdateRequest(master), PARTY)
    master.unlink()
    gm_sets("fall=20", "gold=350")
    copy = played(sent, [*KIT, "cuerda"])
    collect() if is_overwritten and put(SHEET, copy) else collect(copy)
    sheet = Saved(SHEET)
    assert (sheet["Caídas!B2"], sheet["pc_gold"], items_of(SHEET)["cuerda"]) == (3, 350, 1)
    assert (sheet.titles.count("Diario"), len(opened()["Personaje"]._images)) == (1, 1)
    texts = [cell for title in sheet.titles for row in sheet.rows(title) for cell in row]
    assert texts.count("beside the blue one") == 1
    check_sound()
    again = plan(plan_update, UpdateRequest(put(master, saved_master())), PARTY)
    assert not [change for change in again.changes if change.path == SHEET]


def test_a_second_master_that_it_missed():
    plan_and_commit(plan_new, NewRequest(["Ana"], template=put("master.xlsx", saved_master())), PARTY)
    sent = SHEET.read_bytes()
    plan_and_commit(plan_update, UpdateRequest(put("master.xlsx", master_with_falls("=pc_fall*2").saved())), PARTY)
    collect(played(sent, fall=30))
    assert Saved(SHEET)["Caídas!B2"] == 60


def test_another_language_is_no_change_of_items(saturday):
    plan_and_commit(plan_update, UpdateRequest(lang="en"), PARTY)
    gm_loots("0", "dagger")
    assert not collect(played(saturday, [("antorcha", 2, "mochila"), "escudo", "mochila"])).questions
    assert items_of(SHEET) == {"torch": 2, "shield": 1, "backpack": 1, "dagger": 1}
    assert Saved(SHEET)["inv_place"][0] == "backpack"
    check_sound()


@pytest.mark.parametrize(("edition", "name"), [("xlwings", "Ana.xlsm"), ("lambda", "Ana.xlsx")])
def test_another_edition(saturday, edition, name):
    plan_and_commit(plan_update, UpdateRequest(edition=edition), PARTY)
    collect(played(saturday, gold=80))
    assert sheets() == [name]
    assert (Saved(PARTY / name)["xlrules_edition"], Saved(PARTY / name)["pc_gold"]) == (edition, 80)
    check_sound()


def test_a_newer_format():
    put(SHEET, recalculated(first_release({**ANA, "pc_gold": 100})))
    sent = SHEET.read_bytes()
    plan_and_commit(plan_update, UpdateRequest(), PARTY)
    gm_loots("250")
    assert not collect(played(sent, hp=5)).questions
    assert (Saved(SHEET)["xlrules_format"], Saved(SHEET)["pc_gold"], Saved(SHEET)["pc_hp"]) == (3, 350, 5)


FROZEN = Path(__file__).parents[2] / "data"
SHEETS = {
    **{f"{each.parent.name} {each.stem}": each.read_bytes for each in FROZEN.glob("format-[12]/[GS]*.xlsx")},
    "from a master": (FROZEN / "format-2" / "from-a-master.xlsx").read_bytes,
    "sombra in English": lambda: sheet_of({"pc_name": "Gorp"}, "sombra", "en"),
    "lambda": lambda: sheet_of(GORP, "sombra", "es", "lambda"),
    "xlwings": lambda: sheet_of(ANA, edition="xlwings"),
}


@pytest.mark.parametrize("name", sorted(SHEETS))
@pytest.mark.parametrize("save", [saved_as_by_excel, saved_as_by_google])
def test_every_kind_of_sheet_in_the_shapes_that_other_programs_save(name, save):
    sent = put(PARTY / ("a.xlsm" if name == "xlwings" else "a.xlsx"), SHEETS[name]()).read_bytes()
    format = Saved(sent)["xlrules_format"]
    gm_sets("gold=350")
    [report] = collect(save(played(sent, silver=7))).reports
    [sheet] = (Saved(PARTY / each) for each in sheets())
    assert (sheet["pc_gold"], sheet["pc_silver"], sheet["xlrules_format"]) == (350, 7, format)
    assert sorted(each.key for each in report.detail.taken[0].divergences) == ["gold", "silver"]


def test_libreoffice_inserts_and_sorts_rows_and_saves_in_both_formats(saturday, office):
    put(SHEET, reworked(saturday, typing("T20", "maldita")))
    gm_loots("250", "daga")
    lines = """
        TabOf("pc_gold").Rows.insertByIndex(2, 3)
        TabOf("inv_item").Rows.insertByIndex(RowOf("inv_item") + 1, 1)
        Named("inv_item").getCellByPosition(0, 1).String = "cuerda"
        Named("pc_hp").getCellByPosition(0, 0).Value = 5
    """
    [first] = office.edit([(saturday, lines)])
    [report] = collect(first).reports
    changed = sorted(each.key for each in report.detail.taken[0].divergences)
    assert [key for key in changed if "!" not in key] == ["cuerda", "daga", "experience", "gold", "hp"]
    assert len(changed) == 6
    assert items_of(SHEET) == {"antorcha": 3, "cuerda": 1, "escudo": 1, "daga": 1}
    [ods] = office.convert([played(SHEET.read_bytes(), hp=4)], "ods")
    gm_sets("gold+=1")
    put(PARTY / "Ana.ods", ods)
    assert plan(plan_recalc, RecalcRequest(), PARTY).has_problems
    assert not collect().questions
    assert (sheets(), Saved(SHEET)["pc_gold"], Saved(SHEET)["pc_hp"]) == (["Ana.xlsx"], 351, 4)
    assert sum(row.count("maldita") for row in Saved(SHEET).rows("Personaje")) == 1
