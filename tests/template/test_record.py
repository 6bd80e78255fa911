"""A sheet's record learns what --rules gave it, so that the GM's rules are never taken for the player's."""

import base64
import json
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from tests.support.books import (
    GORP,
    SPARE_ITEM,
    SUPERMAZAS,
    Saved,
    edited,
    first_release,
    put,
    recalculated,
    sheet_of,
    typed_in,
    with_rows,
)
from tests.support.breadth import always, sampled
from tests.support.homemade import CELLS, ficha
from tests.support.lint import lint
from tests.support.updating import Opened, master_with_falls, updated
from xlrules.character.create import fill

pytestmark = sampled(tests=1)

KATANA = ["katana", "nihonto", "arma", 55]
BANDS = [[600, 105, 35], [800, 90, 30], [1200, 60, 20], [1600, 30, 10], [2400, 15, 5], ["∞", 0, 0]]


def master(bonus=100, items=(), bands=()):
    data = with_rows(typed_in({"rule_cn_per_bonus": bonus}), "table_items", SPARE_ITEM, items)
    return put("master.xlsx", with_rows(data, "table_speed", 1, bands))


def first_rules():
    """A setting, a new item, and a band that shifts the others down."""
    return master(50, [KATANA], BANDS)


def push(xlrules, path, rules):
    outcome = xlrules("recalc", path, "--rules", rules, "--json")
    assert outcome.sheet["problems"] == []
    return outcome.sheet


def items(path):
    return {*Saved(path)["col_items_name"], *Saved(path)["col_items_alias"]}


def record_of(path):
    return json.loads(zlib.decompress(base64.b64decode(Saved(path)["xlrules.template!A1"])))


def from_a_template(xlrules):
    xlrules("new", "Ana", "--template", master())
    push(xlrules, "Ana.xlsx", first_rules())


def with_no_record(xlrules):
    push(xlrules, put("Ana.xlsx", sheet_of(SUPERMAZAS)), first_rules())


def in_another_language(xlrules):
    push(xlrules, put("Ana.xlsx", sheet_of(SUPERMAZAS, lang="en")), first_rules())


def of_format_1(xlrules):
    push(xlrules, put("Ana.xlsx", recalculated(first_release(SUPERMAZAS))), first_rules())


def twice(xlrules):
    push(xlrules, put("Ana.xlsx", sheet_of(SUPERMAZAS)), master(40, [KATANA]))
    push(xlrules, "Ana.xlsx", first_rules())


def new_with_rules(xlrules):
    xlrules("new", "Ana", "--rules", first_rules())


def updated_to_a_master(xlrules):
    updated(xlrules, put("Ana.xlsx", sheet_of(SUPERMAZAS)), "--to", first_rules())


def then_translated(xlrules):
    new_with_rules(xlrules)
    updated(xlrules, "Ana.xlsx", "--lang", "en")


def then_brought_up_to_date(xlrules):
    of_format_1(xlrules)
    updated(xlrules, "Ana.xlsx")


def then_saved_by_another_program(xlrules):
    with_no_record(xlrules)
    put("Ana.xlsx", Opened("Ana.xlsx").saved())


HISTORIES = [
    from_a_template,
    with_no_record,
    in_another_language,
    of_format_1,
    twice,
    new_with_rules,
    updated_to_a_master,
    then_translated,
    then_brought_up_to_date,
    then_saved_by_another_program,
]


@pytest.mark.parametrize("history", HISTORIES)
def test_update_takes_back_what_the_gm_gave(xlrules, history):
    history(xlrules)
    assert "katana" in items("Ana.xlsx")
    report = updated(xlrules, "Ana.xlsx", "--to", master(75))
    assert report["recovered"] == []
    assert "katana" not in items("Ana.xlsx")
    assert Saved("Ana.xlsx")["rule_cn_per_bonus"] == 75


@pytest.mark.parametrize("history", HISTORIES)
def test_rules_take_back_what_the_gm_gave(xlrules, history):
    history(xlrules)
    report = push(xlrules, "Ana.xlsx", master(75))
    assert report["overwritten"] == []
    assert "katana" not in items("Ana.xlsx")
    assert lint(Path("Ana.xlsx").read_bytes()) == []
    assert push(xlrules, "Ana.xlsx", "master.xlsx")["status"] == "unchanged"


@pytest.mark.parametrize("again", [[], ["--lang", "en"]], ids=["once", "again in English"])
def test_an_attached_sheet_records_its_rules_too(xlrules, again):
    xlrules("attach", put("a.xlsx", ficha()), *CELLS, "--rules", first_rules())
    if again:
        assert xlrules("attach", "a-xlrules.xlsx", *again).status == 0
    assert "katana" in items("a-xlrules.xlsx")
    report = push(xlrules, "a-xlrules.xlsx", master(75))
    assert report["overwritten"] == []
    assert "katana" not in items("a-xlrules.xlsx")


@pytest.fixture
def with_the_players_changes(xlrules):
    """After the GM's rules, the player changed the setting and the katana's weight, and added an instrument."""
    from_a_template(xlrules)
    rows = [[*KATANA[:3], 5], ["zanfoña", None, None, 30]]
    data = with_rows(Path("Ana.xlsx").read_bytes(), "table_items", SPARE_ITEM, rows)
    return put("Ana.xlsx", fill(data, {"rule_cn_per_bonus": 100}))


@always
def test_update_still_recovers_what_the_player_changed(xlrules, with_the_players_changes):
    report = updated(xlrules, "Ana.xlsx", "--to", master(75))
    assert sorted(each["held"] for each in report["recovered"]) == [5, 100]
    assert "zanfoña" in items("Ana.xlsx")


def test_rules_still_report_what_the_player_changed(xlrules, with_the_players_changes):
    report = push(xlrules, "Ana.xlsx", master(75))
    assert sorted(each["held"] for each in report["overwritten"]) == [5, 100]
    assert "zanfoña" in items("Ana.xlsx")


def test_a_row_that_was_withdrawn_is_the_players_if_they_add_it_again(xlrules):
    xlrules("new", "Ana", "--template", master(items=[KATANA]))
    push(xlrules, "Ana.xlsx", master())
    put("Ana.xlsx", with_rows(Path("Ana.xlsx").read_bytes(), "table_items", SPARE_ITEM, [KATANA]))
    updated(xlrules, "Ana.xlsx", "--to", master(75))
    assert "katana" in items("Ana.xlsx")


def test_going_back_to_the_very_master_that_it_was_made_from(xlrules):
    original = put("original.xlsx", master().read_bytes())
    xlrules("new", "Ana", "--template", original)
    push(xlrules, "Ana.xlsx", master(items=[KATANA]))
    updated(xlrules, "Ana.xlsx", "--to", original)
    assert "katana" not in items("Ana.xlsx")


def test_a_sheet_that_only_got_rules_was_not_made_from_a_master(xlrules):
    with_no_record(xlrules)
    report = updated(xlrules, "Ana.xlsx")
    assert report["status"] == "unchanged"
    assert report["notes"] == []


def test_a_sheet_that_got_rules_stays_on_its_master(xlrules):
    from_a_template(xlrules)
    [note] = updated(xlrules, "Ana.xlsx")["notes"]
    assert "made from a master" in note


def test_a_sheet_stays_on_a_master_of_an_older_format(xlrules):
    put("master.xlsx", (Path(__file__).parents[1] / "data" / "format-2" / "Gorp.xlsx").read_bytes())
    xlrules("new", "Ana", "--template", "master.xlsx")
    report = updated(xlrules, "Ana.xlsx")
    assert Saved("Ana.xlsx")["xlrules_format"] == 2
    assert report["status"] == "unchanged"
    assert "made from a master" in report["notes"][0]


def test_the_record_holds_only_the_rules_that_the_sheet_received(xlrules):
    secretive = master_with_falls(entries={"rule_cn_per_bonus": 50, "pc_notes": "el duque es el traidor"})
    push(xlrules, put("Ana.xlsx", sheet_of(SUPERMAZAS)), put("master.xlsx", secretive.saved()))
    assert record_of("Ana.xlsx") == {"rules": {"rule_cn_per_bonus": [[50]]}}


def test_the_record_holds_no_rule_of_another_game(xlrules):
    xlrules("attach", put("a.xlsx", ficha()), "--edition", "lambda")
    both = put("both.xlsx", fill(Path("a-xlrules.xlsx").read_bytes(), {"rule_cn_per_bonus": 50, "rule_coin_kg": 2}))
    push(xlrules, put("Gorp.xlsx", sheet_of(GORP, "sombra")), both)
    assert record_of("Gorp.xlsx") == {"rules": {"rule_coin_kg": [[2]]}}


def test_the_shipped_rules_need_no_record(xlrules):
    xlrules("new", "Ana", "--rules", master())
    assert "xlrules.template" not in Saved("Ana.xlsx").titles


def test_a_master_with_a_record_is_not_written_by_its_own_rules(xlrules):
    new_with_rules(xlrules)
    data = recalculated(fill(Path("Ana.xlsx").read_bytes(), {"rule_cn_per_bonus": 60}))
    assert push(xlrules, put("Ana.xlsx", data), "Ana.xlsx")["status"] == "unchanged"


@pytest.mark.parametrize("rules", [{"rule_cn_per_bonus": [[]]}, {"table_items": [[["katana"]]]}, [], "garbled"])
def test_with_a_spoilt_record_a_row_may_be_the_players(xlrules, rules):
    with_no_record(xlrules)
    text = base64.b64encode(zlib.compress(json.dumps({"rules": rules}).encode())).decode()
    data = Path("Ana.xlsx").read_bytes()
    put("Ana.xlsx", edited(data, lambda editor, areas: editor.set_value(areas["xlrules_template"].first, text)))
    push(xlrules, "Ana.xlsx", master(75))
    assert "katana" in items("Ana.xlsx")


def test_writing_a_record_draws_nothing(xlrules):
    sheet, rules = put("Ana.xlsx", sheet_of(SUPERMAZAS)).resolve(), first_rules().resolve()
    script = "import sys; from xlrules.cli import main; main(sys.argv[1:]); sys.exit('openpyxl' in sys.modules)"
    command = [sys.executable, "-c", script, "recalc", sheet, "--rules", rules]
    assert subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False).returncode == 0
    assert "rules" in record_of(sheet)
