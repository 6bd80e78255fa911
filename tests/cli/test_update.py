"""The words, the exit status and the JSON of `xlrules update`."""

import pytest

from tests.support.books import SUPERMAZAS, first_release, put
from tests.support.breadth import sampled
from tests.support.commands import SHEET_KEYS

pytestmark = sampled(tests=1)


@pytest.fixture
def old_sheet(xlrules):
    return put("a.xlsx", first_release(SUPERMAZAS))


def test_it_updates_and_says_how_to_take_that_back(xlrules, old_sheet):
    outcome = xlrules("update", old_sheet)
    assert outcome.status == 0
    assert "1 updated" in outcome.text
    assert "To take this back: xlrules undo" in outcome.text


def test_check_fails_and_json_gives_the_name_that_macros_would_need(xlrules, old_sheet):
    outcome = xlrules("update", old_sheet, "--edition", "xlwings", "--check", "--json")
    assert outcome.status == 1
    assert outcome.sheet.keys() == SHEET_KEYS
    assert outcome.sheet["renamed"] == "a.xlsm"
    assert old_sheet.read_bytes() == first_release(SUPERMAZAS)
