"""`new` makes a sheet for each row of a roster."""

import datetime
from pathlib import Path

import pytest

from tests.jobs.new.rosters import as_text, as_workbook, faults_of, from_roster, sheet
from tests.support.books import Saved, put
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, plan_and_commit, planned_bytes, problems_of, words_of
from tests.support.updating import Opened, master_with_falls
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import UseAsRoster, remedies_in

pytestmark = sampled(tests=2)

ROWS = [
    ["El grupo, segunda temporada"],
    [],
    ["NOMBRE", "clase", "Strength", "Experiencia", "Equipo", "Notas"],
    ["Íñigo", "guerrero", "18", "4.350", "coraza, escudo; 3 antorchas, ídolo=30,5", "=1+1"],
    ["", "", ""],
    ["Ana, la Roja", "", "5"],
]


@pytest.mark.parametrize(
    ("separator", "encoding"),
    [(";", "cp1252"), (",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16"), (",", "utf-16-le"), (";", "utf-16-be")],
)
def test_a_file_as_people_save_it(separator, encoding):
    proposal = from_roster(as_text(ROWS, separator, encoding), "l.CSV")
    first, second = sheet(proposal, "Íñigo"), sheet(proposal, "Ana, la Roja")
    assert len(proposal.changes) == 2
    assert first["out_level"] == 3
    assert first["out_weight"] == 500 + 100 + 3 * 20 + 30.5
    assert first["pc_notes"] == "=1+1"
    assert second["pc_name"] == "Ana, la Roja"
    assert second["out_load"] == 200


def test_a_workbook_of_sombra_characters():
    rows = [["Name", "Fuerza", "Armadura", "Habilidades"], [7, "=7*2", "camisote de mallas", "Sigilo=4, Atletismo=5"]]
    saved = sheet(from_roster(as_workbook(rows), "l.xlsx", game="sombra"), "7")
    assert saved["pc_name"] == "7"
    assert saved["pc_strength"] == 14
    assert saved["pc_athletics"] == 5
    assert saved["skill_name"][:2] == ["Sigilo", None]
    assert saved["skill_score"][0] == 4


@pytest.mark.parametrize(("level", "experience", "typed"), [(2, 2500, None), (3, 0, 3)])
def test_a_level_is_typed_in_only_if_the_experience_does_not_give_it(level, experience, typed):
    saved = sheet(from_roster(as_text([["Nombre", "Clase", "Nivel", "PX"], ["a", "mago", level, experience]])), "a")
    assert saved["pc_level"] == typed
    assert saved["out_level"] == level


def test_a_column_of_spells_holds_either_a_list_or_the_saving_throw():
    proposal = from_roster(as_text([["Nombre", "Clase", "Conjuros"], ["a", "mago", "Luz=1"], ["b", "mago", 12]]))
    with_list, with_number = sheet(proposal, "a"), sheet(proposal, "b")
    assert with_list["spell_name"][0] == "Luz"
    assert with_list["spell_level"][0] == 1
    assert with_number["spell_name"][0] is None
    assert with_number["pc_save_spells"] == 12


def test_weapons_weigh_once():
    saved = sheet(from_roster(as_text([["Nombre", "Armas", "Equipo"], ["a", "daga, espada normal", "dagger"]])), "a")
    assert saved["attack_weapon"][:2] == ["daga", "espada normal"]
    assert saved["out_weight"] == 70


def test_everyday_ways_to_write_a_character():
    rows = [["Nombre", "Clase", "PG", "Monedas de oro", "Equipo"], ["a", "Maga", "3/4", "40 mo", "antorchas (6)"]]
    saved = sheet(from_roster(as_text(rows)), "a")
    assert saved["pc_class"] == "Maga"
    assert saved["out_thac0"] == 19
    assert saved["pc_hp"] == 3
    assert saved["pc_hp_max"] == 4
    assert saved["out_weight"] == 40 + 6 * 20


def test_one_figure_for_the_hit_points_is_their_maximum_too():
    assert sheet(from_roster(as_text([["Nombre", "PG"], ["a", 8]])), "a")["pc_hp_max"] == 8


def test_a_weight_that_may_be_a_quantity_is_pointed_out():
    [note] = notes_of(from_roster(as_text([["Nombre", "Equipo"], ["a", "antorcha=6"]])))
    assert 'for a quantity, write "6 antorcha"' in words_of(note)


def test_a_template_keeps_its_kit_and_has_inputs_of_its_own():
    master = put("m.xlsx", master_with_falls(entries={"inv_item": ["daga"], "pc_strength": 9}).saved())
    rows = [["Nombre", "Fall", "Equipo", "Fuerza"], ["a", 25, "escudo", ""]]
    data = planned_bytes(from_roster(as_text(rows), template=master), "a.xlsx")
    assert Saved(data)["pc_fall"] == 25
    assert Saved(data)["pc_strength"] == 9
    assert Saved(data)["inv_item"][:2] == ["daga", "escudo"]
    update = plan(plan_update, UpdateRequest(master), put("a.xlsx", data))
    assert problems_of(update) == []
    assert [cell for change in update.changes for cell in change.cells] == []


def test_a_home_made_template():
    master = put("m.xlsx", attached(ficha("Maestra")))
    data = planned_bytes(from_roster(as_text([["Nombre", "FUE"], ["Berta", 5]]), template=master), "Berta.xlsx")
    assert Saved(data)["B1"] == "Berta"
    assert Saved(data)["out_load"] == 980
    assert Opened(data).cell("pc_weight").value.startswith("=SUM(")


@always
def test_every_fault_is_named_by_row_before_anything_is_written():
    rows = [
        ["Nombre", "Fuersa", "Destreza", "DES", "Equipo", "PG"],
        ["Ana"],
        ["Bea", "", "mucha", "", "corza", datetime.date(2026, 8, 8)],
        ["ANA", "", "", "", "", "#N/A", "extra"],
        ["", "", 9],
    ]
    faults = faults_of(as_workbook(rows), "l.xlsx")
    said = {str(fault.cell): words_of(fault) for fault in faults}
    assert {fault.file for fault in faults} == {"l.xlsx"}
    assert 'the sheet has no box for "Fuersa"; nearest: "fuerza"' in said["row 1 (Lista!C1)"]
    assert '"DES" is the same box as "Destreza"' in said["row 1 (Lista!E1)"]
    assert 'Destreza: "mucha" is not a number' in said["row 3 (Lista!D3)"]
    assert '"corza" is not in the catalogue; nearest: "coraza"' in said["row 3 (Lista!F3)"]
    assert "it holds a date" in said["row 3 (Lista!G3)"]
    assert '"ANA" would share a file with row 2 (Lista!B2)' in said["row 4 (Lista!B4)"]
    assert "it is the error #N/A" in said["row 4 (Lista!G4)"]
    assert '"extra" is under no heading' in said["row 4 (Lista!H4)"]
    assert "give each character a name" in said["row 5 (Lista!B5)"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", 'no heading "Name"'),
        (b"Ana;12", 'no heading "Name"'),
        (b"Nombre;Fuerza", "only headings"),
        (b"PK\x03\x04\x00\x00\x01\x02", "not a table"),
    ],
)
def test_a_file_that_is_no_roster(data, said):
    [fault] = faults_of(data, "l.csv")
    assert said in words_of(fault)


@pytest.mark.parametrize("name", ["lista.csv", "lista.xlsx"])
def test_a_roster_given_as_a_name_is_asked_about(name):
    put("lista.xlsx", as_workbook(ROWS))
    with pytest.raises(BadRequest) as rejected:
        plan(plan_new, NewRequest([name]), "p")
    assert list(remedies_in(rejected.value.reason)) == [UseAsRoster(name)]


@pytest.mark.parametrize(("folder", "force"), [(".", True), ("p", False)])
def test_a_characters_own_file_given_as_a_name_is_not_taken_for_a_roster(folder, force):
    plan_and_commit(plan_new, NewRequest(["Ana.xlsx"]), ".")
    assert Path("Ana.xlsx").exists()
    assert plan(plan_new, NewRequest(["Ana.xlsx"], force=force), folder).result.paths == [Path(folder, "Ana.xlsx")]


def test_hit_points_above_their_maximum_are_written_and_pointed_out():
    proposal = from_roster(b"Name;HP\nBruno;20/8\n")
    assert sheet(proposal, "Bruno")["pc_hp"] == 20
    assert [str(note.cell) for note in notes_of(proposal)] == ["row 2 (B2)"]
