"""The words, the exit status and the JSON of `xlrules repair`."""

import pytest

from tests.support.books import SUPERMAZAS, Saved, cell_of, put, typed_in
from tests.support.breadth import sampled
from tests.support.commands import SHEET_KEYS

pytestmark = sampled(tests=2)


@pytest.fixture
def typed_over(xlrules):
    return put("a.xlsx", typed_in({**SUPERMAZAS, "out_running": 150}))


def test_it_mends_and_says_how_to_take_that_back(xlrules, typed_over):
    outcome = xlrules("repair", typed_over)
    assert outcome.status == 0
    assert "held 150" in outcome.text
    assert "To take this back: xlrules undo" in outcome.text
    assert Saved(typed_over)["out_running"] == 120


def test_check_fails_and_writes_nothing(xlrules, typed_over):
    before = typed_over.read_bytes()
    assert xlrules("repair", typed_over, "--check").status == 1
    assert typed_over.read_bytes() == before


def test_json_gives_what_was_mended_and_what_it_held(xlrules, typed_over):
    cell = cell_of(typed_over.read_bytes(), "out_running")
    sheet = xlrules("repair", typed_over, "--json").sheet
    assert sheet.keys() == SHEET_KEYS
    assert [each["cell"] for each in sheet["mended"]] == [cell]
    assert sheet["overwritten"] == [{"cell": cell, "held": 150}]
