"""The workbook of `addin selftest --edition google`, with its calls answered by the script in the stand-in."""

import re

import pytest

from tests.support.breadth import wide_only
from tests.support.google import Failure, address
from xlrules.character import create
from xlrules.games import RULESET
from xlrules.workbook.read.book import Book

pytestmark = wide_only


@pytest.fixture(scope="module")
def book():
    return Book(create.selftest("google", "en"))


def cell_of(book, name):
    area = book.areas[name]
    return address(book.tabs[area.tab].title, area.top, area.left)


def formula_of(book, name):
    area = book.areas[name]
    return "=" + book.tabs[area.tab].cells.formulas[area.top, area.left]


def expected_beside(book, name):
    area = book.areas[name]
    return book.tabs[area.tab].values[area.top, area.left - 1]


def with_formulas(node, book, names):
    """Loads the workbook's values and names, and only some formulas: the stand-in has few of Google's functions."""
    sheet = node.spreadsheet(book, "en")
    sheet.type({cell_of(book, name): formula_of(book, name) for name in names})
    return sheet


def test_every_call_gives_what_the_workbook_expects(node, book):
    checks = [name for name in book.areas if re.fullmatch(r"check_\d+_live", name)]
    calls = [name for name in checks if formula_of(book, name)[1:].partition("(")[0] in RULESET.functions]
    sheet = with_formulas(node, book, ["sample_error", *calls])
    wrong = []
    for name, got in zip(calls, sheet.values(*(cell_of(book, name) for name in calls)), strict=True):
        # The note tells the script's refusal from a formula that the stand-in cannot read.
        is_refused = isinstance(got, Failure) and got.note.startswith(tuple(RULESET.functions))
        if ("an error" if is_refused else got) != expected_beside(book, name):
            wrong.append((formula_of(book, name), got))
    assert wrong == []
    assert len(calls) > len(RULESET.cases)


def test_its_call_follows_the_setting_that_the_reader_changes(node, book):
    """The call weighs 100 coins: 1 kg at the shipped 0.01 kg each, and 200 kg at 2."""
    sheet, call = with_formulas(node, book, ["fresh_call"]), cell_of(book, "fresh_call")
    assert sheet.run("onOpen").toasts == []
    sheet.type({cell_of(book, "rule_coin_kg"): 2})
    assert sheet.values(call) == [1]
    run = sheet.run("onEdit")
    assert (sheet.values(call), run.toasts, run.failure) == ([200], [], None)
    assert list(sheet.formulas().values()) == [formula_of(book, "fresh_call")]
