"""The words and the exit status of `xlrules attach`."""

import shlex
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, put
from tests.support.breadth import sampled
from tests.support.homemade import CELLS, ficha

pytestmark = sampled(tests=2)


def suggested_command(outcome):
    [command] = [line for line in outcome.out.splitlines() if line.startswith("  xlrules attach")]
    return command


def test_without_cells_it_shows_its_guesses_and_a_command_that_works(xlrules):
    put("my party/a.xlsx", ficha())
    outcome = xlrules("attach", "my party")
    assert list(contents("my party")) == ["a.xlsx"]
    assert 'name S!B1 Nombre: "Aldric"' in outcome.text
    assert "strength S!B6 FUE 17" in outcome.text
    assert "weight S!B8 Peso total 780" in outcome.text
    assert xlrules(*shlex.split(suggested_command(outcome))[1:]).status == 0
    assert Saved("my party/a-xlrules.xlsx")["out_load"] == 580


def test_party_suggests_the_same_command(xlrules):
    path = put("a.xlsx", ficha(more={"D1": "EL REINO DE LA SOMBRA"}))
    command = suggested_command(xlrules("attach", path))
    assert "a.xlsx --game sombra --cell" in command
    assert suggested_command(xlrules("party", path)) == command


def test_a_sheet_that_is_unlike_the_others_is_named(xlrules):
    put("party/a.xlsx", ficha())
    put("party/b.xlsx", ficha())
    put("party/c.xlsx", ficha(more={"A8": "Oro", "A9": "Peso total", "B9": 12}))
    assert f"need a command of their own: {Path('party/c.xlsx')}" in xlrules("attach", "party").text
    assert 'S!B8: this is beside "Oro" here' in xlrules("attach", "party", *CELLS, "-o", "out").text


@pytest.mark.parametrize(("out", "copy"), [("b.xlsx", "b.xlsx"), ("party", "party/a.xlsx")])
def test_out_names_the_copy_or_its_folder(xlrules, out, copy):
    assert xlrules("attach", put("a.xlsx", ficha()), *CELLS, "-o", out).status == 0
    assert Saved(copy)["out_load"] == 580


def test_a_cell_may_be_pasted_with_its_equals_sign(xlrules):
    assert xlrules("attach", put("a.xlsx", ficha()), "--cell", "FUE==$S.$B$6").status == 0
    assert Saved("a-xlrules.xlsx")["pc_strength"] == 17


@pytest.mark.parametrize(
    ("cell", "status", "said"),
    [("strenght=B6", 2, '"strength"'), ("strength", 2, "strength=B6"), ("strength=Nada!B6", 1, '"Mi equipo"')],
)
def test_a_wrong_key_is_wrong_usage_and_a_wrong_cell_a_refusal(xlrules, cell, status, said):
    outcome = xlrules("attach", put("a.xlsx", ficha()), "--cell", cell)
    assert outcome.status == status
    assert said in " ".join(outcome.err.split())
    assert list(Path().iterdir()) == [Path("a.xlsx")]


def test_a_problem_in_the_attached_sheet_fails(xlrules):
    outcome = xlrules("attach", put("a.xlsx", ficha(more={"B9": "120 mo"})), *CELLS, "--cell", "gold=B9")
    assert outcome.status == 1
    assert 'S!B9: gold: "120 mo" is not a number' in outcome.text


def test_what_it_read_goes_by_keys_in_the_gms_language(xlrules):
    sheet = put("a.xlsx", ficha(more={"B9": 17, "B10": 5}))
    outcome = xlrules("attach", sheet, *CELLS, "--cell", "pg=B9", "--cell", "ca=B10", "--lang", "es")
    assert "hp = 17, armour_class = 5" in outcome.text
