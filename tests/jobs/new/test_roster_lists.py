"""Weapons and armour in a roster reach the inventory, once."""

import pytest

from tests.jobs.new.rosters import as_text, faults_of, from_roster, notes_by_cell, sheet
from tests.support.breadth import sampled
from tests.support.jobs import words_of

pytestmark = sampled(tests=2)


def roster(**cells):
    return as_text([["Nombre", *cells], ["Ana", *cells.values()]])


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_a_count_under_weapons_is_the_quantity_in_the_inventory(game):
    saved = sheet(from_roster(roster(Armas="3 dagas"), game=game), "Ana")
    assert saved["attack_weapon"][:2] == ["dagas", None]
    assert saved["inv_item"][:2] == ["dagas", None]
    assert saved["inv_quantity"][0] == 3


@pytest.mark.parametrize(("equipment", "daggers"), [("daga", 3), ("3 dagas", 3), ("5 dagas", 5)])
def test_weapons_that_the_equipment_lists_too_are_not_added_again(equipment, daggers):
    assert sheet(from_roster(roster(Armas="3 dagas", Equipo=equipment)), "Ana")["out_weight"] == daggers * 10


@pytest.mark.parametrize("heading", ["Armas", "Equipo"])
def test_a_weapon_that_has_no_weight_in_the_catalogue_is_written_and_said(heading):
    proposal = from_roster(roster(Fuerza=10, **{heading: "gran martillo"}), game="sombra")
    assert sheet(proposal, "Ana")["inv_item"][0] == "gran martillo"
    assert 'no weight for "gran martillo"' in notes_by_cell(proposal)["row 2 (C2)"]


def test_such_a_weapon_takes_its_weight_from_the_equipment():
    proposal = from_roster(roster(Armas="gran martillo", Equipo="gran martillo=6"), game="sombra")
    assert sheet(proposal, "Ana")["out_weight"] == 6
    assert notes_by_cell(proposal) == {}


def test_an_unknown_weapon_has_a_hint_that_works():
    [fault] = faults_of(roster(Armas="Colmillo"))
    assert str(fault.cell) == "row 2 (B2)"
    assert "under Equipment with its weight" in words_of(fault)
    assert sheet(from_roster(roster(Equipo="Colmillo=30")), "Ana")["out_weight"] == 30


def test_more_weapons_than_the_sheet_has_rows():
    [fault] = faults_of(roster(Armas="daga, maza, lanza, honda, arco corto, arco largo"))
    assert '"arco largo" does not fit' in words_of(fault)


@pytest.mark.parametrize(
    ("cells", "armour_class", "weight"),
    [
        ({"Armadura": "cota de mallas", "Escudo": "sí"}, 4, 500),
        ({"Armadura": "cota de mallas", "Equipo": "cota de mallas"}, 5, 400),
        ({"Armadura": "ninguna", "Escudo": "no"}, 9, 0),
    ],
)
def test_armour_without_a_box_of_its_own_is_worn_from_the_inventory(cells, armour_class, weight):
    saved = sheet(from_roster(roster(**cells)), "Ana")
    assert saved["out_armour_class"] == armour_class
    assert saved["out_weight"] == weight


def test_several_columns_fill_one_list():
    saved = sheet(from_roster(roster(**{"Arma 1": "daga", "Arma 2": "maza"})), "Ana")
    assert saved["attack_weapon"][:2] == ["daga", "maza"]
