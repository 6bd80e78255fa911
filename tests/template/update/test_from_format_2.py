"""The designs that have a format after 2 move to it whole."""

import pytest

from tests.character.test_formats import DATA
from tests.support.books import Saved, put
from tests.support.breadth import sampled
from tests.support.updating import Opened, is_as_it_was, updated
from xlrules.character.create import fill

pytestmark = sampled(tests=1)

KEPT = ("pc_", "inv_", "skill_", "object_", "weapon_", "blow_", "rule_", "col_", "out_")
# Hidden columns, which may change with the format.
WORKINGS = ("blow_order",)


@pytest.mark.parametrize("name", ["Gorp.xlsx", "Aldric.xlsx", "attached-sombra.xlsx"])
def test_every_input_rule_and_result_stays(xlrules, name):
    original = (DATA / "format-2" / name).read_bytes()
    report, old, new = updated(xlrules, put(name, original), twice=True), Saved(original), Saved(name)
    assert new["xlrules_format"] == 3
    assert report["recovered"] == []
    assert report["moved"] == []
    for key in (key for key in old.names if key.startswith(KEPT) and key not in WORKINGS):
        assert is_as_it_was(key, new[key], old[key]), key


def test_a_players_formula_still_gives_a_label(xlrules):
    sheet = Opened(DATA / "format-2" / "Gorp.xlsx")
    label = sheet.cell("pc_shield", down=-1)
    sheet.book.create_sheet("Diario")["A1"] = f"='{label.parent.title}'!{label.coordinate}"
    updated(xlrules, put("a.xlsx", sheet.saved()))
    assert Saved("a.xlsx")["Diario!A1"] == "Escudo"


def test_a_home_made_sheet_keeps_its_unnamed_entries_under_a_master_of_the_later_format(xlrules):
    master = put("master.xlsx", (DATA / "format-2" / "Aldric.xlsx").read_bytes())
    sheet = Opened(master)
    put(master, fill(master.read_bytes(), {"pc_name": "Maestra"}))
    updated(xlrules, master)
    own = sheet.cell("pc_weight").parent
    blank = next(cell for row in own.iter_rows() for cell in row if cell.value is None and cell.column == 2)
    blank.value = "mío"
    assert updated(xlrules, put("a.xlsx", sheet.saved()), "--to", master)["recovered"] == []
    assert Saved("a.xlsx")[blank.coordinate] == "mío"
