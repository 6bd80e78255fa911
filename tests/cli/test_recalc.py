"""The words, the exit status and the JSON of `xlrules recalc`."""

from pathlib import Path

import pytest

from tests.support.books import (
    PUTAMIERDUS,
    SUPERMAZAS,
    Saved,
    cell_of,
    contents,
    edited,
    put,
    saved_as,
    sheet_of,
    typed_in,
    workbook,
)
from tests.support.breadth import sampled
from tests.support.commands import SHEET_KEYS
from xlrules.character.create import fill

pytestmark = sampled(tests=4)


@pytest.fixture
def party(xlrules):
    put("party/Supermazas.xlsx", sheet_of(SUPERMAZAS))
    put("party/mages/Putamierdus.xlsx", fill(sheet_of(PUTAMIERDUS), {"pc_gold": 400}))
    return Path("party")


def test_it_prints_the_party_and_what_changes(xlrules, party):
    outcome = xlrules("recalc", party)
    assert outcome.status == 0
    assert "Supermazas 360 120' (40')" in outcome.text
    assert "Putamierdus: 90' -> 60'" in outcome.text
    assert "2 unchanged" in xlrules("recalc", party).text


def test_json_has_the_public_keys(xlrules, party):
    sheet = xlrules("recalc", party / "mages", "--json").sheet
    assert sheet.keys() == SHEET_KEYS
    assert Path(sheet["file"]) == party / "mages" / "Putamierdus.xlsx"
    assert sheet["status"] == "updated"
    assert sheet["name"] == "Putamierdus"
    assert sheet["game"] == "cyclopedia"
    assert sheet["results"]["out_load"] == 810
    assert sheet["problems"] == []


def test_check_fails_if_a_sheet_would_change_and_writes_nothing(xlrules, party):
    before = contents(party)
    outcome = xlrules("recalc", party, "--check")
    assert outcome.status == 1
    assert "1 would change" in outcome.text
    assert contents(party) == before


def test_out_writes_copies_that_pass_the_check(xlrules, party):
    assert xlrules("recalc", party, "--out", "copies").status == 0
    assert Saved("copies/mages/Putamierdus.xlsx")["out_running"] == 60
    assert xlrules("recalc", "copies", "--check").status == 0


def test_out_is_never_a_file(xlrules, party):
    assert xlrules("recalc", party, "--out", party / "Supermazas.xlsx").status == 2


def test_json_gives_the_backup_of_a_file_that_a_copy_replaces(xlrules, party):
    put("copies/Putamierdus.xlsx", b"an earlier copy")
    backup = xlrules("recalc", party / "mages", "--out", "copies", "--json").sheet["backup"]
    assert Path(backup).read_bytes() == b"an earlier copy"


def test_a_path_that_finds_nothing_fails(xlrules):
    assert xlrules("recalc", "nowhere").status == 1


def test_a_problem_is_printed_with_its_file_and_cell(xlrules):
    data = typed_in({**SUPERMAZAS, "inv_item": ["coraza", "espda normal"]})
    outcome = xlrules("recalc", put("a.xlsx", data))
    assert outcome.status == 1
    assert f'a.xlsx, {cell_of(data, "inv_item", 1)}: "espda normal" is not in the catalogue' in outcome.text


def test_json_gives_a_problems_cell_and_message(xlrules):
    [problem] = xlrules("recalc", put("a.xlsx", workbook({"A1": '=SWIMPENALTY("cuerro")'})), "--json").sheet["problems"]
    assert problem["cell"] == "S!A1"
    assert 'nearest: "cuero"' in problem["message"]


def test_a_note_is_no_failure(xlrules):
    path = put("a.xlsx", typed_in({"pc_strength": 14, "inv_item": ["cota de escamas"]}, "sombra"))
    outcome = xlrules("recalc", path, "--json")
    [note] = outcome.sheet["notes"]
    assert outcome.status == 0
    assert "Si la vistes" in note


def test_replaced_values_are_named(xlrules):
    path = put("own.xlsx", saved_as(workbook({"A1": "=2+2", "A4": "=A1*2"}), 77))
    checked = xlrules("recalc", path, "--check", "--json").sheet
    assert checked["replaced"] == [{"cell": "S!A1", "old": 77, "new": 4}, {"cell": "S!A4", "old": 77, "new": 8}]
    assert "S!A1: 77 -> 4 S!A4: 77 -> 8" in xlrules("recalc", path).text


def test_many_replaced_values_and_a_long_one_are_cut_short_in_print_only(xlrules):
    story = "Había una vez un enano que bajó a la mina y allí se encontró con "
    data = saved_as(workbook({f"A{row}": "=1" for row in range(2, 9)} | {"A1": f'="{story}"&3'}), 77)
    path = put("a.xlsx", edited(data, lambda editor, _: editor.store((0, 1, 1), f"{story}2")))
    assert len(xlrules("recalc", path, "--check", "--json").sheet["replaced"]) == 8
    printed = xlrules("recalc", path).text
    assert 'con 2" -> "...' in printed
    assert "S!A5: 77 -> 1 and 3 more" in printed


def test_workers_print_the_same(xlrules, party):
    alone = xlrules("recalc", party, "--check", "--json")
    assert xlrules("recalc", party, "--check", "--json", "--jobs", 2).out == alone.out
