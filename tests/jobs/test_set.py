"""`set` changes every sheet or none."""

import os
from functools import cache
from pathlib import Path

import pytest

from tests.support.books import (
    GORP,
    PUTAMIERDUS,
    SUPERMAZAS,
    Saved,
    first_release,
    put,
    rewritten,
    typed_in,
    with_formula,
    workbook,
)
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, planned_bytes, problems_of, words_of
from tests.support.updating import Opened
from xlrules.jobs.common.report import Status
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.locale.remedies import ChooseGame, NameCell

pytestmark = sampled(tests=2)


def setting(path, *typed, game=None):
    return plan(plan_set, SetRequest([Assignment.read(each) for each in typed], game), path)


@cache
def _one_sheet_of_each_kind():
    return {
        "p/a.xlsx": with_formula(typed_in({**SUPERMAZAS, "pc_class": "guerrero"}), "pc_experience", "1000+900"),
        "p/b.xlsx": first_release({**PUTAMIERDUS, "pc_exhausted": "yes"}, lang="en"),
        "p/c.xlsx": attached(ficha(more={"B9": 40}), ("experience", "B9")),
    }


@pytest.fixture
def party():
    return [put(path, data) for path, data in _one_sheet_of_each_kind().items()]


def test_every_kind_of_sheet_takes_it(party):
    proposal = setting("p", "PX+=1.300", "Experiencia-=1050", "exhausted=no", "Fuerza=9")
    sheets = [Saved(planned_bytes(proposal, path)) for path in party]
    assert problems_of(proposal) == []
    assert [sheet["pc_experience"] for sheet in sheets] == [2150, 250, 290]
    assert [sheet["out_load"] for sheet in sheets] == [660, 210, 780]
    assert sheets[1]["pc_exhausted"] == "no"


def test_experience_that_is_kept_as_a_sum_gains_a_term(party):
    proposal = setting(party[0], "PX+=1.300", "Experiencia-=1050")
    [entry] = proposal.result[0].detail.entered
    assert entry.old == 1900
    assert entry.new == 2150
    assert Opened(planned_bytes(proposal, party[0])).cell("pc_experience").value == "=1000+900+1300-1050"


def test_only_the_one_who_gains_a_level_is_said_to(party):
    reports = setting("p", "experience+=250").result
    assert [list(map(str, report.detail.headlines)) for report in reports] == [
        ["goes up to level 2", "hit points to add to the maximum: 1d8"],
        [],
        [],
    ]


def test_sheets_that_have_the_value_already_are_not_written(party):
    for change in setting("p", "exhausted=no").changes:
        put(change.path, change.data)
    again = setting("p", "exhausted=no")
    assert [report.status for report in again.result] == [Status.UNCHANGED] * 3
    assert not again.changes


@always
@pytest.mark.parametrize(
    ("assignment", "said"),
    [
        ("fuerza=19", "covers 2 to 18"),
        ("experience-=100", "it has only 40"),
        ("exhausted=quizá", "neither yes nor no"),
        ("exhausted+=1", "no number to add to"),
        ("fuersa=3", 'nearest: "fuerza"'),
        ("px=+100", "px+=100"),
        ("pg=pg_max", "maximum hit points"),
    ],
)
def test_what_one_sheet_would_not_take_changes_none(party, assignment, said):
    proposal = setting("p", "constitution=9", assignment)
    assert said in " ".join(map(words_of, problems_of(proposal)))
    assert not proposal.changes


def test_a_box_of_the_other_game_asks_for_that_game(party):
    proposal = setting("p", "constitution=9", "noches+=1")
    assert isinstance(problems_of(proposal)[0].remedies[0], ChooseGame)
    assert not proposal.changes


def test_a_home_made_sheet_with_no_cell_for_it_stops_them_all(party):
    proposal = setting("p", "constitution=9", "gold+=1")
    [problem] = problems_of(proposal)
    assert Path(problem.file) == Path("p/c.xlsx")
    assert 'it has no cell for "gold"' in words_of(problem)
    assert isinstance(problem.remedies[0], NameCell)
    assert not proposal.changes


@pytest.mark.parametrize(("name", "data"), [("p/~$b.xlsx", b"open"), ("p/.~lock.b.xlsx#", b"open"), ("p/b.xlsx", b"")])
def test_a_sheet_that_is_open_or_unreadable_stops_them_all(party, name, data):
    put(name, data)
    proposal = setting("p", "experience+=1")
    assert [Path(problem.file) for problem in problems_of(proposal)] == [Path("p/b.xlsx")]
    assert not proposal.changes


@always
@pytest.mark.parametrize("text", ["=1+1", "+34 600", "007", "a=b", "@SUM(1)", "<b>&"])
def test_text_stays_text(text):
    proposal = setting(put("a.xlsx", typed_in(SUPERMAZAS)), f"notes={text}", f"languages={text}")
    opened = Opened(planned_bytes(proposal, "a.xlsx"))
    assert problems_of(proposal) == []
    for name in ("pc_notes", "pc_languages"):
        assert opened.cell(name).value == text
        assert opened.cell(name).data_type == "s"


def test_a_night_passes_for_one_game_of_a_mixed_folder():
    put("a.xlsx", typed_in(SUPERMAZAS))
    put("b.xlsx", typed_in({**GORP, "pc_nights": 7}, "sombra"))
    put("notes.xlsx", workbook({"A1": "x"}))
    proposal = setting(".", "noches+=1", game="sombra")
    [change] = proposal.changes
    assert problems_of(proposal) == []
    assert change.path == Path("b.xlsx")
    assert Saved(change.data)["pc_nights"] == 8
    assert Saved(change.data)["out_sleep_dc"] == 11


def test_a_class_that_the_table_lacks_is_taken_with_a_warning():
    proposal = setting(put("a.xlsx", typed_in(SUPERMAZAS)), "class=gerrero")
    assert problems_of(proposal) == []
    assert 'nearest: "guerrero"' in words_of(notes_of(proposal)[0])
    assert Saved(planned_bytes(proposal, "a.xlsx"))["pc_class"] == "gerrero"


def test_a_master_is_changed_only_when_it_is_named_alone():
    master, player = put("maestra.xlsx", typed_in({})), put("a.xlsx", typed_in(SUPERMAZAS))
    among_others = plan(plan_set, SetRequest([Assignment.read("oro=5")]), master, player)
    assert [change.path for change in among_others.changes] == [player]
    assert [change.path for change in setting(master, "oro=5").changes] == [master]


def test_a_blank_sheet_alone_is_not_taken_for_a_master():
    put("blank.xlsx", typed_in({}))
    assert "your master" not in " ".join(map(words_of, setting(".", "oro guardado+=5").findings))


def test_a_blank_sheet_beside_a_filled_one_is_pointed_out():
    put("blank.xlsx", typed_in({}))
    put("a.xlsx", typed_in(SUPERMAZAS))
    proposal = setting(".", "oro guardado+=5")
    assert [note.file for note in notes_of(proposal) if "nobody had filled it in" in words_of(note)] == ["blank.xlsx"]
    assert Saved(planned_bytes(proposal, "a.xlsx"))["pc_gold_stored"] == 5


def test_a_blank_sheet_that_is_called_the_master_is_passed_over():
    put("Hoja maestra.xlsx", typed_in({}))
    put("a.xlsx", typed_in(SUPERMAZAS))
    proposal = setting(".", "hp=1")
    assert problems_of(proposal) == []
    assert [change.path for change in proposal.changes] == [Path("a.xlsx")]


_OLD_LIST = """<dataValidations><dataValidation type="list" showErrorMessage="1" sqref="B2">
<formula1>'Mi equipo'!$A$1:$A$2</formula1></dataValidation></dataValidations><pageMargins"""
_NEW_LIST = """<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"
xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"><x14:dataValidations
xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main"><x14:dataValidation type="list" showErrorMessage="1">
<x14:formula1><xm:f>'Mi equipo'!$A$1:$A$2</xm:f></x14:formula1><xm:sqref>B2</xm:sqref>
</x14:dataValidation></x14:dataValidations></ext></extLst></worksheet>"""


@pytest.fixture(params=[("<pageMargins", _OLD_LIST), ("</worksheet>", _NEW_LIST)], ids=["old", "new"])
def with_a_dropdown(request):
    """A home-made sheet whose class must be one of a list, in either of the two ways that programs save that."""
    original = rewritten(ficha(), "xl/worksheets/sheet1.xml", *map(str.encode, request.param))
    return put("a.xlsx", attached(original, ("class", "B2")))


def test_what_a_home_made_dropdown_lacks_is_refused(with_a_dropdown):
    [problem] = problems_of(setting(with_a_dropdown, "class=mago"))
    assert 'give one of "Objeto", "cosa"' in words_of(problem)


def test_what_a_home_made_dropdown_has_is_spelt_its_way(with_a_dropdown):
    proposal = setting(with_a_dropdown, "class=COSA")
    assert problems_of(proposal) == []
    assert Saved(planned_bytes(proposal, with_a_dropdown))["B2"] == "cosa"


def test_a_mage_is_healed_promoted_by_hand_and_put_in_the_saddle():
    path = put("a.xlsx", typed_in({"pc_class": "mago", "pc_hp": 1, "pc_hp_max": 7}))
    proposal = setting(path, "pg=pg_max", "nivel+=1", "jinete=900")
    saved = Saved(planned_bytes(proposal, path))
    assert saved["pc_hp"] == 7
    assert saved["out_level"] == 2
    assert saved["pc_rider"] == 900
    assert "no longer follows the experience" in " ".join(map(words_of, notes_of(proposal)))


@always
def test_it_never_hides_a_newer_ods():
    os.utime(path := put("a.xlsx", typed_in(SUPERMAZAS)), (0, 0))
    put("a.ods", b"the player's")
    proposal = setting(path, "hp=1")
    [problem] = problems_of(proposal)
    assert "a.ods is newer" in words_of(problem)
    assert not proposal.changes


def test_a_newer_ods_that_was_not_named_is_pointed_out():
    os.utime(path := put("a.xlsx", typed_in(SUPERMAZAS)), (0, 0))
    put("a.ods", b"the player's")
    assert any("a.ods is newer" in words_of(note) for note in notes_of(setting(path, "hp=19")))


@pytest.mark.parametrize(
    ("entries", "typed", "news"),
    [
        ({}, "exhausted=yes", ["on foot, moves at 40' instead of 120' until rested"]),
        ({"pc_exhausted": "yes"}, "exhausted=no", ["on foot, moves at 120' again"]),
        ({"pc_hp": 7}, "hp-=12", ["is down, and neither sets the pace, carries nor takes a share"]),
        ({"pc_hp": 0}, "hp+=1", ["is up again, and counts in the party"]),
        ({"pc_hp": 7}, "hp-=6", []),
    ],
)
def test_what_follows_from_a_state_is_told(entries, typed, news):
    [report] = setting(put("a.xlsx", typed_in({**SUPERMAZAS, **entries})), typed).result
    assert [line.text("en") for line in report.detail.headlines] == news
