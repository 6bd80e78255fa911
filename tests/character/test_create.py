import pytest

from tests.support.books import Saved, parts, recalculated, with_formula
from tests.support.breadth import sampled
from xlrules.character.create import blank_sheet, named_sheet
from xlrules.games import GAMES

pytestmark = sampled()


@pytest.mark.parametrize("edition", ["portable", "lambda"])
@pytest.mark.parametrize("game", GAMES)
def test_a_new_sheet_has_its_name_and_needs_no_recalculation(game, edition):
    sheet = named_sheet(blank_sheet(game, "es", edition), "Ana", is_built_in=True)
    assert Saved(sheet)["pc_name"] == "Ana"
    assert parts(recalculated(sheet)) == parts(sheet)


def test_a_formula_in_a_template_follows_the_name():
    template = recalculated(with_formula(blank_sheet("cyclopedia", "es", "portable"), "pc_notes", '"De "&pc_name'))
    assert Saved(named_sheet(template, "Ana", is_built_in=False))["pc_notes"] == "De Ana"
