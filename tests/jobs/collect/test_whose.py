"""Whose a file is, whatever it is called and however it comes."""

import shutil
from pathlib import Path

import pytest

from tests.jobs.collect.conftest import ANA, SHEET
from tests.support.books import Saved, contents, put, sheet_of, workbook, zipped
from tests.support.breadth import always, sampled
from tests.support.jobs import plan, plan_and_commit, words_of
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, played, sheets
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.store.inbox import MOST_IN_A_ZIP

pytestmark = sampled(tests=3)

WAYS = {
    "no ending": lambda data: put("in/adjunto", data),
    "another ending": lambda data: put("in/ficha.dat", data),
    "in a folder": lambda data: put("in/deep/Bruno.XLSX", data).parents[1],
    "in a zip": lambda data: put("in/all.zip", zipped({"../x/ficha": data, "__MACOSX/._ficha.xlsx": b"x"})),
    "in a zip in a folder": lambda data: put("in/all.zip", zipped({"a.xlsx": data})).parent,
    "by a wildcard": lambda data: put("in/a.xlsx", data).with_name("*.xlsx"),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_a_sheet_is_found_and_what_was_handed_in_is_not_touched(saturday, way):
    path = way(played(saturday, gold=80))
    before = contents("in")
    assert not collect(path).remarks
    assert (sheets(), Saved(SHEET)["pc_gold"]) == (["Ana.xlsx"], 80)
    assert contents("in") == before


def test_what_is_no_sheet_is_named_and_left(saturday):
    others = {"a.pdf": b"%PDF", "b.xlsx": workbook({"A1": 1}), "c.docx": zipped({"[Content_Types].xml": b""})}
    others |= {"master.xlsx": sheet_of({"pc_name": "Master"}), "blank.xlsx": sheet_of({}), "cut.xlsx": saturday[:999]}
    for name, data in others.items():
        put(f"in/{name}", data)
    remarks = collect("in", "nowhere.xlsx").remarks
    assert {Path(each.file).name for each in remarks} == {*others, "nowhere.xlsx"}
    assert {Path(each.file).name for each in remarks if each.is_problem} == {"cut.xlsx", "nowhere.xlsx"}
    assert sheets() == ["Ana.xlsx"]


def test_a_zip_past_the_limit_is_refused(saturday):
    [remark] = collect(put("a.zip", zipped({f"{n}.xlsx": b"" for n in range(MOST_IN_A_ZIP + 1)}))).remarks
    assert "over 500 files" in words_of(remark)


def test_the_folder_that_holds_the_campaign_may_be_handed_in(saturday):
    put("Ana (1).xlsx", played(saturday, gold=80))
    [report] = collect(".").reports
    assert [each.file for each in report.detail.taken] == ["Ana (1).xlsx"]


def test_a_sheet_that_was_moved_and_renamed_keeps_its_new_place(saturday):
    moved = put(PARTY / "heroes" / "la guerrera.xlsx", SHEET.read_bytes())
    SHEET.unlink()
    gm_sets("gold=350", path=moved)
    collect(played(saturday, hp=5))
    assert (sheets(), Saved(moved)["pc_gold"], Saved(moved)["pc_hp"]) == ([], 350, 5)


def test_the_history_moves_with_the_folder(saturday, tmp_path, monkeypatch):
    gm_sets("gold=350", path=PARTY.resolve())
    assert str(tmp_path) not in (PARTY / "xlrules-history.jsonl").read_text("utf-8")
    shutil.move(PARTY, put("far/x", b"").parent)
    monkeypatch.chdir("far")
    collect(played(saturday, hp=5))
    assert Saved(SHEET)["pc_gold"] == 350


@always
def test_a_newcomer_joins_once_under_a_name_that_is_a_file(saturday):
    first = played(sheet_of({"pc_name": "../Bea", "pc_strength": 9}))
    collect(first)
    gm_sets("gold=7")
    collect(played(first, hp=3))
    [name] = set(sheets()) - {"Ana.xlsx"}
    assert (Saved(PARTY / name)["pc_gold"], Saved(PARTY / name)["pc_hp"]) == (7, 3)


def test_a_new_name_is_a_question_that_no_answer_for_everyone_settles(saturday):
    assert asked(collect(played(saturday, name="Bea"), prefer=["player"])) == {"": ["same", "new"]}
    assert Saved(SHEET)["pc_name"] == "Ana"


def test_a_renamed_character_is_still_known_by_the_old_name(saturday):
    collect(renamed := played(saturday, name="Anabel"), prefer=["Anabel=same"])
    gm_sets("hp=5")
    put(PARTY / "vieja.xlsx", saturday)
    collect(played(renamed, gold=80))
    assert (sheets(), Saved(SHEET)["pc_name"], Saved(SHEET)["pc_gold"]) == (["Ana.xlsx"], "Anabel", 80)


def test_a_copy_under_a_new_name_that_joins_is_known_the_next_time(saturday):
    collect(bea := played(saturday, name="Bea"), prefer=["Bea=new"])
    collect(played(bea, gold=1))
    assert (Saved(SHEET)["pc_gold"], Saved(PARTY / "Bea.xlsx")["pc_gold"]) == (100, 1)


@pytest.mark.parametrize("named", [PARTY, PARTY / "Bea.xlsx"])
def test_a_copy_in_the_folder_with_another_name_typed_in_is_another_character(saturday, named):
    put(PARTY / "Bea.xlsx", bea := played(saturday, name="Bea"))
    gm_sets("gold+=5", path=named)
    assert not plan(plan_recalc, RecalcRequest(), PARTY).has_problems
    collect(played(bea, hp=1), played(saturday, hp=2))
    assert (Saved(PARTY / "Bea.xlsx")["pc_hp"], Saved(PARTY / "Bea.xlsx")["pc_gold"], Saved(SHEET)["pc_hp"]) == (
        1,
        105,
        2,
    )


def test_a_namesake_who_looks_like_somebody_else_is_a_question(saturday):
    gm_sets("class=guerrero")
    other = sheet_of({"pc_name": "Ana", "pc_strength": 7, "pc_class": "mago"})
    assert asked(collect(other)) == {"": ["same", "new"]}
    collect(other, prefer=["Ana=new"])
    assert sheets() == ["Ana 2.xlsx", "Ana.xlsx"]
    gm_loots("20")
    assert (Saved(SHEET)["pc_gold"], Saved(PARTY / "Ana 2.xlsx")["pc_gold"]) == (110, 10)


def test_two_namesakes_in_the_folder_can_be_told_to_be_two():
    put(SHEET, sheet_of(ANA))
    put(PARTY / "Ana la maga.xlsx", sheet_of({"pc_name": "Ana", "pc_strength": 7}))
    assert asked(collect()) == {"": ["same", "new"]}
    collect(prefer=["Ana=new"])
    assert sheets() == ["Ana la maga.xlsx", "Ana.xlsx"]
    assert not plan(plan_recalc, RecalcRequest(), PARTY).has_problems


def test_a_namesake_of_the_other_game_is_another_character(saturday):
    assert not collect(sheet_of({"pc_name": "Ana", "pc_strength": 16}, "sombra")).questions
    assert sheets() == ["Ana 2.xlsx", "Ana.xlsx"]


def test_a_copy_from_before_a_fresh_start_is_a_question(saturday):
    plan_and_commit(plan_new, NewRequest(["Ana"], force=True), PARTY)
    assert asked(collect(played(saturday, gold=80))) == {"": ["same", "new"]}


def test_a_character_who_left_does_not_come_back_with_a_file_that_was_collected(saturday):
    collect(copy := played(saturday, gold=80))
    SHEET.unlink()
    collect(copy)
    assert sheets() == []


def test_a_sheet_that_was_deleted_comes_back_with_its_loot(saturday):
    gm_loots("250")
    SHEET.unlink()
    collect(played(saturday, hp=5))
    assert Saved(SHEET)["pc_gold"] == 350


def test_no_second_sheet_is_made_beside_one_that_is_only_in_the_cloud(saturday):
    SHEET.rename(PARTY / ".Ana.xlsx.icloud")
    [report] = collect(played(saturday, hp=5)).reports
    assert "cannot be read" in words_of(report.problems[0])
    assert sheets() == []


def test_an_answer_for_nobody_is_a_bad_request(saturday):
    with pytest.raises(BadRequest):
        collect(prefer=["Anna.gold=both"])


@pytest.mark.parametrize("asked_for", [NewRequest(["Bea"], template=SHEET), NewRequest(["Bea"], rules=SHEET)])
def test_a_sheet_that_serves_as_the_master_gives_its_identity_to_nobody(saturday, asked_for):
    plan_and_commit(plan_new, asked_for, PARTY)
    ana, bea = Saved(SHEET), Saved(PARTY / "Bea.xlsx")
    assert ana["xlrules_character"] != bea["xlrules_character"]
    assert bea.titles.count("xlrules.character") == 1


def test_a_master_is_made_with_no_identity():
    plan_and_commit(plan_new, NewRequest(["master"]), PARTY)
    assert "xlrules_character" not in Saved(PARTY / "master.xlsx").names
