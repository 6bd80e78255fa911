"""Format 1 moves to today's, and until then works beside it."""

from pathlib import Path

import pytest

from tests.character.test_formats import FORMAT_1, SHEETS
from tests.support.books import SUPERMAZAS, Saved, first_release, put, recalculated, sheet_of, with_rows
from tests.support.breadth import sample, sampled
from tests.support.updating import Opened, picture, updated
from tests.support.validator import invalid
from xlrules.games import RULESET

pytestmark = sampled(tests=1)


@pytest.mark.parametrize("name", sample(SHEETS, every=3))
def test_the_frozen_sheets(xlrules, name):
    before = xlrules("recalc", put(name, original := (FORMAT_1 / name).read_bytes()), "--check", "--json").sheet
    report, old, new = updated(xlrules, name, twice=True), Saved(original), Saved(name)
    figures = {key: value for key, value in before["results"].items() if not key.endswith("_reason")}
    assert figures.items() <= report["results"].items()
    assert report["recovered"] == []
    assert report["moved"] == []
    for key in (key for key in old.names if key.startswith(("pc_", "inv_", "skill_", "object_", "weapon_", "rule_"))):
        assert old[key] == new[key] or [each for each in old[key] if each] == [each for each in new[key] if each], key
    assert new["xlrules_format"] == Saved(sheet_of({}, report["game"]))["xlrules_format"]
    assert invalid(Path(name).read_bytes(), original=original) == []


def test_the_catalogue_gains_the_new_rows_and_keeps_its_own(xlrules):
    data = with_rows(
        first_release({"inv_item": ["poción"]}),
        "table_items",
        63,
        [["poción", None, None, 7], ["zanfoña", None, None, 45]],
    )
    updated(xlrules, put("a.xlsx", with_rows(data, "table_items", 35, [["bolsa de cinto", "belt pouch", "equipo", 3]])))
    saved = Saved("a.xlsx")
    rows = dict(
        zip(saved["col_items_name"], zip(saved["col_items_kind"], saved["col_items_weight"], strict=True), strict=True)
    )
    assert [rows[name] for name in ("poción", "zanfoña", "pergamino", "bolsa de cinto")] == [
        (None, 7),
        (None, 45),
        ("equipo", 1),
        ("bolsa de cinto", 3),
    ]


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_the_portrait_and_the_formulas_find_their_new_places(xlrules, game):
    sheet = Opened(recalculated(first_release(SUPERMAZAS, game)))
    sheet.book.worksheets[0].add_image(picture("red"), sheet.cell("pc_notes", 0, 4).coordinate)
    own = sheet.book.create_sheet("Mía")
    for reference in (
        sheet.reference("out_weight"),
        sheet.reference("pc_strength", -1),
        "SUM(Inventario!E5:E64)",
        "ROWS(Inventario!A5:F64)",
        sheet.reference("rule_coin_cn" if game == "cyclopedia" else "rule_coin_kg"),
    ):
        own.append([f"={reference}"])
    before = Saved(data := sheet.saved())
    xlrules("update", put("a.xlsx", data))
    notes = Opened("a.xlsx").cell("pc_notes")
    [portrait] = notes.parent._images
    assert portrait.anchor._from.row + 1 == notes.row
    assert portrait.anchor._from.col == 4
    if game == "cyclopedia":  # Sombra's catalogue now knows more of these items
        assert Saved("a.xlsx").rows("Mía") == before.rows("Mía")


def test_recalc_mentions_an_older_format_once_and_finds_no_drift(xlrules):
    for name in "ab":
        put(f"party/{name}.xlsx", first_release({**SUPERMAZAS, "pc_name": name}))
    for name in "cde":
        put(f"party/{name}.xlsx", sheet_of({**SUPERMAZAS, "pc_name": name}))
    outcome = xlrules("recalc", "party")
    assert outcome.status == 0
    assert outcome.text.count("xlrules update") == 1
    assert "differ" not in outcome.text


def test_rules_pass_between_the_formats(xlrules):
    old, new = (
        put("old.xlsx", recalculated(first_release(SUPERMAZAS))),
        put("new.xlsx", sheet_of({**SUPERMAZAS, "rule_short_range": 2})),
    )
    for path, master in ((old, sheet_of({})), (new, first_release({}))):
        report = xlrules("recalc", path, "--rules", put("m.xlsx", master), "--json").sheet
        assert report["status"] == "unchanged"
        assert report["notes"] == []
    report = xlrules(
        "recalc", old, "--rules", put("m.xlsx", sheet_of({"rule_cn_per_bonus": 50, "rule_short_range": 2})), "--json"
    ).sheet
    assert report["results"]["out_load"] == 510
    assert report["problems"] == []
    assert len(report["notes"]) == 1
    xlrules("new", "Ana", "--rules", old)
    assert list(filter(None, Saved("Ana.xlsx")["col_items_name"])) == list(RULESET.defaults().items.name)
