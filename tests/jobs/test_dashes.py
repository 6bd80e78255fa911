"""A dash in the place of an armour or a shield says that there is none."""

from pathlib import Path

import pytest

from tests.support.books import Saved, put, recalculated, sheet_of, with_functions, workbook
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import plan, plan_and_commit, planned_bytes, problems_of
from tests.support.updating import updated
from xlrules import SKILLPENALTY, SLEEPRESULT
from xlrules.character.create import fill
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.set import Assignment, SetRequest, plan_set

pytestmark = sampled(tests=2)

FORMAT_2 = Path(__file__).parents[1] / "data" / "format-2"
DASHES = ["-", "–", "—", "−", "‐", " -- ", "- -"]


@pytest.mark.parametrize("dash", DASHES)
def test_in_the_functions(dash):
    # Anything worn, even with no penalty of its own, would cost Strength 8 a point.
    assert SKILLPENALTY(dash, 8, dash) == 0
    assert SLEEPRESULT(dash, 3) == "descansado"


@pytest.mark.parametrize("dash", DASHES)
def test_on_our_own_sheet(dash):
    saved = Saved(sheet_of({"pc_strength": 8, "pc_armour": dash, "pc_shield": dash}, "sombra"))
    assert saved["out_problems"] == 0
    assert saved["out_skill_penalty"] == 0


@pytest.mark.parametrize("edition", ["lambda", "xlwings"])
def test_in_a_workbooks_own_call(edition):
    data = with_functions(workbook({"A1": '=SKILLPENALTY("-",8,"—")'}), edition, "es")
    assert Saved(recalculated(data))["A1"] == 0


def test_a_penalty_keeps_its_sign():
    assert Saved(sheet_of({"pc_strength": 10, "pc_armour": -3}, "sombra"))["out_skill_penalty"] == -3


def test_in_an_attached_sheet():
    request = AttachRequest([("strength", "B6"), ("shield", "B10")], game="sombra")
    proposal = plan(plan_attach, request, put("a.xlsx", ficha(strength=8, more={"A10": "Escudo", "B10": "-"})))
    assert problems_of(proposal) == []
    assert Saved(planned_bytes(proposal, "a-xlrules.xlsx"))["out_skill_penalty"] == 0


@pytest.mark.parametrize(("game", "key", "held"), [("sombra", "shield", "broquel"), ("cyclopedia", "mount", "mula")])
def test_set_clears_the_box(game, key, held):
    path = put("a.xlsx", sheet_of({"pc_name": "Ana", f"pc_{key}": held}, game))
    plan_and_commit(plan_set, SetRequest([Assignment(key, "", "—")]), path)
    assert Saved(path)[f"pc_{key}"] is None


def test_in_a_roster(xlrules):
    roster = put("roster.csv", b"Nombre;Fuerza;Armadura;Escudo\nAna;8;-;-\n")
    assert xlrules("new", "--roster", roster, "--game", "sombra").status == 0
    assert Saved("Ana.xlsx")["out_skill_penalty"] == 0


@pytest.fixture
def older():
    """A sheet of format 2, whose formulas cannot read its dash."""
    return put("Gorp.xlsx", recalculated(fill((FORMAT_2 / "Gorp.xlsx").read_bytes(), {"pc_shield": "-"})))


def test_an_older_sheet_has_its_cell_named(older):
    [problem] = problems_of(plan(plan_recalc, RecalcRequest(), older))
    assert problem.cell.endswith("!" + Saved(older).cells("pc_shield").coordinate)


def test_an_older_sheet_is_mended_by_a_repair(older):
    plan_and_commit(plan_repair, RepairRequest(), older)
    assert Saved(older)["pc_shield"] is None
    assert Saved(older)["out_problems"] == 0


def test_an_older_sheet_is_mended_by_an_update(xlrules, older):
    updated(xlrules, older)
    assert Saved(older)["pc_shield"] == "-"
    assert Saved(older)["out_problems"] == 0
