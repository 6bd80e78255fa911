"""Changing a rule for everyone: recalc --rules and new --rules."""

from pathlib import Path

import pytest

from tests.support.books import (
    GORP,
    LISTS_OF_TABS,
    PUTAMIERDUS,
    SPARE_ITEM,
    SUPERMAZAS,
    Saved,
    cell_of,
    edited,
    parts,
    put,
    sheet_of,
    typed_in,
    with_functions,
    with_rows,
    workbook,
)
from tests.support.breadth import always, sampled
from tests.support.lint import lint
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=0)


@pytest.fixture
def party(xlrules):
    sheets = {
        "Supermazas.xlsx": sheet_of(SUPERMAZAS, lang="en"),
        "Putamierdus.xlsm": sheet_of(PUTAMIERDUS, edition="xlwings"),
        "Gorp.xlsx": sheet_of(GORP, "sombra"),
        "home.xlsx": with_functions(workbook({"A1": "=SPEED(660,18)"}), "lambda", "es"),
    }
    put("master.xlsx", typed_in({"rule_cn_per_bonus": 50}))
    return {put(f"party/{name}", data): data for name, data in sheets.items()}


def test_check_shows_which_rules_differ_and_whose_results_move(xlrules, party):
    outcome = xlrules("recalc", "party", "--rules", "master.xlsx", "--check")
    assert outcome.status == 1
    for line in ("cn por punto de Fuerza: 100 -> 50", "Supermazas: 120' -> 90'", "Putamierdus: 90' -> 120'"):
        assert line in outcome.text
    assert {path: path.read_bytes() for path in Path("party").iterdir()} == party


@always
def test_the_rules_reach_every_edition_and_language_once_with_a_backup(xlrules, party):
    outcome = xlrules("recalc", "party", "--rules", "master.xlsx")
    [backups] = Path("party/xlrules-backups").glob("*/")
    assert outcome.status == 0
    assert str(backups) in outcome.text
    assert {p.name: p.read_bytes() for p in backups.glob("[!.]*")} == {
        p.name: d for p, d in party.items() if p.stem != "Gorp"
    }
    speeds = [
        Saved(f"party/{name}")[cell]
        for name, cell in (("Supermazas.xlsx", "out_running"), ("Putamierdus.xlsm", "out_running"), ("home.xlsx", "A1"))
    ]
    assert speeds == [90, 120, 90]
    for path, before in party.items():
        after = parts(path.read_bytes())
        assert lint(path.read_bytes()) == []
        changed = {name for name, part in parts(before).items() if after[name] != part and "worksheets/" not in name}
        assert changed <= LISTS_OF_TABS
    assert "4 unchanged" in xlrules("recalc", "party", "--rules", "master.xlsx").text
    assert list(Path("party/xlrules-backups").glob("*/")) == [backups]


@pytest.fixture
def grown(xlrules):
    """A master with 20 new materials, typed on past its 12 spare rows, and a sheet that had one of its own."""
    stones = [[f"piedra {n}", f"stone {n}", n, 8] for n in range(1, 21)]
    put("master.xlsx", with_rows(typed_in({"rule_weapon_wear": "rebote"}, "sombra"), "table_materials", 2, stones))
    door = {**GORP, "object_material": "Stone 20", "weapon_material": "cheese"}
    path = put("Gorp.xlsx", with_rows(typed_in(door, "sombra", "en"), "table_materials", 5, [["cheese", None, 1, 0]]))
    return path, xlrules("recalc", path, "--rules", "master.xlsx", "--json").sheet


def test_a_table_grows_and_keeps_the_players_rows(xlrules, grown):
    path, report = grown
    saved = Saved(path)
    assert report["problems"] == []
    assert report["notes"] == ['kept "cheese" in Materials, which the master lacks']
    assert saved["col_materials_name"][4:7] == ["stone 3", "cheese", "stone 4"]
    assert saved["col_materials_name"][22:24] == ["stone 20", None]
    assert saved["rule_weapon_wear"] == "rebound"
    assert saved["out_object_hp"] == 60
    assert saved["out_weapon_hp"] == 3
    assert xlrules("recalc", path, "--rules", "master.xlsx", "--json").sheet["status"] == "unchanged"


def test_the_sheet_then_gives_the_same_answers_by_itself(grown, office):
    saved = Saved(office.calculate([grown[0].read_bytes()])[0])
    assert saved["out_object_hp"] == 60
    assert saved["out_weapon_hp"] == 3
    assert saved["out_problems"] == 0


@always
def test_a_table_never_grows_over_a_note(xlrules, grown):
    data = edited(
        typed_in(GORP, "sombra"),
        lambda e, a: e.set_value(
            (a["table_materials"].tab, a["table_materials"].bottom + 3, a["table_materials"].left), "nota"
        ),
    )
    report = xlrules("recalc", put("b.xlsx", data), "--rules", "master.xlsx", "--json").sheet
    assert report["status"] == "refused"
    assert Path("b.xlsx").read_bytes() == data


@pytest.mark.parametrize(
    ("table", "row", "values", "column", "cause"),
    [
        ("speed", 2, [700], "limit", "unsorted"),
        ("speed", 2, [None, None, None, None], "limit", "gap"),
        ("speed", 5, [3000], "limit", "gap"),
        ("speed", 1, [800, "noventa"], "running", '"noventa"'),
        ("speed", 1, [800, "90"], "running", '"90"'),
        ("speed", 1, [800, None], "running", "empty"),
        ("speed", 1, [800, 130], "running", "slower"),
        ("abilities", 17, [20, 4], "score", "gap"),
        ("items", 70, ["Plate  Mail", None, None, 5], "name", "twice"),
    ],
)
def test_a_bad_master_is_refused_by_cell_before_any_file_changes(xlrules, party, table, row, values, column, cause):
    master = put("bad.xlsx", with_rows(typed_in({}), f"table_{table}", row, [values]))
    outcome = xlrules("recalc", "party", "--rules", master)
    assert outcome.status == 1
    assert f"bad.xlsx, {cell_of(master.read_bytes(), f'col_{table}_{column}', row)}: " in outcome.text
    assert cause in outcome.text
    assert {path: path.read_bytes() for path in Path("party").iterdir()} == party


def test_new_sheets_start_from_the_master(xlrules):
    put(
        "master.xlsx",
        with_rows(
            typed_in({"rule_threshold": "superarlo"}, "sombra"), "table_materials", 2, [["piedra", "stone", 9, 8]]
        ),
    )
    assert xlrules("new", "Gorp", "--rules", "master.xlsx", "--lang", "en").status == 0
    saved = Saved("Gorp.xlsx")
    assert saved["xlrules_game"] == "sombra"
    assert saved["rule_threshold"] == "exceeding"
    assert saved["col_materials_name"][2] == "stone"
    assert xlrules("calc", "OBJECTHP(piedra)", "--rules", "Gorp.xlsx").out.startswith("27\n")
    assert xlrules("new", "X", "--rules", "master.xlsx", "--game", "cyclopedia").status == 2


def test_a_plain_recalc_points_out_the_sheet_that_drifted(xlrules, party):
    put("party/odd.xlsx", typed_in({"col_speed_limit": [450]}))
    put("party/own item.xlsx", with_rows(typed_in({}), "table_items", SPARE_ITEM + 1, [["zanfoña", None, None, 30]]))
    notes = {
        Path(sheet["file"]).name: sheet["notes"]
        for sheet in xlrules("recalc", "party", "--json").json["sheets"]
        if sheet["notes"]
    }
    assert list(notes) == ["odd.xlsx"]
    assert "Speed by load, band 1 is 450, 120, 40 here and 400, 120, 40 in the rest" in notes["odd.xlsx"][0]
    assert Book(Path("party/odd.xlsx").read_bytes()).named("col_speed_limit") == 450
