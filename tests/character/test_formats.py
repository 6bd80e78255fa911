"""What every later release must keep. Never regenerate these files, nor shorten these lists."""

import json
from pathlib import Path

import pytest

from tests.support.books import Saved, put, sheet_of, without_values
from xlrules.games import RULESET

FORMAT_1 = Path(__file__).parent / "data" / "format-1"
SIGNATURES = FORMAT_1 / "signatures.json"
SHEETS = {
    "Supermazas.xlsx": {"out_weight": 901, "out_load": 601, "out_running": 90, "out_encounter": 30, "out_problems": 0},
    "Putamierdus.xlsx": {"out_weight": 210, "out_load": 410, "out_running": 90, "out_problems": 0},
    "Gorp.xlsx": {
        "out_weight": 16.5,
        "out_skill_penalty": -2,
        "out_swim_penalty": -7,
        "out_object_state": "deteriorado",
    },
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_of_format_1_opens_whole(xlrules, name):
    original = (FORMAT_1 / name).read_bytes()
    path = put(name, without_values(original))
    report = xlrules("recalc", path, "--json").sheet
    assert (report["problems"], report["uncomputed"]) == ([], [])
    assert SHEETS[name].items() <= report["results"].items()
    assert xlrules("repair", path, "--json").sheet["status"] == "unchanged"
    master = put("master.xlsx", sheet_of({}, report["game"]))
    assert xlrules("recalc", path, "--rules", master).status == 0
    assert Saved(path)["inv_item"] == Saved(original)["inv_item"]


def test_signatures_only_grow_at_the_end():
    for signature in json.loads(SIGNATURES.read_text(encoding="utf-8")):
        current = RULESET.functions[signature.partition("(")[0]].signature.text("en")
        assert current == signature or current.startswith(signature[:-1] + ", [")
