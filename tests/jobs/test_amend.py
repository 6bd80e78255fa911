"""Changing one row of an inventory."""

from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, Saved, first_release, put, typed_in
from tests.support.breadth import sampled
from tests.support.jobs import plan, plan_and_commit, problems_of, words_of
from tests.support.mail import rows_of
from xlrules.jobs.amend import AmendRequest, plan_amend
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=3)

SHEET = Path("party/a.xlsx")


def amending(was, sheet=typed_in, entries=SUPERMAZAS, **cells):
    """Asks for a change in the first row."""
    row = Book(put(SHEET, sheet(entries)).read_bytes()).areas["inv_item"].top
    return AmendRequest(str(SHEET), row, was, {f"inv_{column}": text for column, text in cells.items()}, "es")


@pytest.mark.parametrize("sheet", [typed_in, first_release])
def test_armour_that_is_left_behind_stops_weighing(sheet):
    plan_and_commit(plan_amend, amending("coraza", sheet, place="left behind"), "party")
    assert rows_of(SHEET)[0][2] == "dejado"
    assert Saved(SHEET)["out_weight"] == 100 + 60


def test_an_unknown_item_counts_once_it_has_a_weight():
    request = amending("piano", entries={**SUPERMAZAS, "inv_item": ["piano"]}, quantity="2", weight="7,5")
    plan_and_commit(plan_amend, request, "party")
    assert (Saved(SHEET)["out_weight"], Saved(SHEET)["out_problems"]) == (15, 0)


def test_a_blank_item_clears_its_row():
    request = amending("coraza", entries={**SUPERMAZAS, "inv_quantity": [2]}, item="", quantity="2")
    plan_and_commit(plan_amend, request, "party")
    assert [row[0] for row in rows_of(SHEET)] == ["escudo", "espada normal"]


def test_a_row_that_is_given_back_as_it_was_shown_changes_nothing():
    request = amending("coraza", entries={**SUPERMAZAS, "inv_weight": [7.5]}, item="coraza", weight="7,5", place="")
    assert not plan(plan_amend, request, "party").changes


@pytest.mark.parametrize(
    ("was", "cells", "refusal"),
    [
        ("escudo", {"quantity": "2"}, "no longer in the inventory"),
        ("coraza", {"quantity": "dos"}, "is not a number"),
        ("coraza", {"place": "la luna"}, "la luna"),
        ("coraza", {"item": "piano"}, "is not in the catalogue"),
    ],
)
def test_what_the_sheet_could_not_read_is_refused(was, cells, refusal):
    proposal = plan(plan_amend, amending(was, **cells), "party")
    assert not proposal.changes
    assert refusal in words_of(problems_of(proposal)[0])
