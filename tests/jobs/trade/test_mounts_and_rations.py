"""Buying what is not simply a thing in a row."""

import pytest

from tests.support.evening import coins, refusal_of, rows, saved, sheet, trade
from tests.support.jobs import words_of
from xlrules.jobs.common.errors import BadRequest


@pytest.mark.parametrize(
    ("typed", "mount", "left"), [("a mule", "mule", 70), ("mula", "mule", 70), ("horse", "riding horse", 25)]
)
def test_a_mount_is_paid_for_and_goes_in_its_box(typed, mount, left):
    sheet("Ana", gold=100)
    trade("Ana", buy=typed)
    assert saved("Ana")["pc_mount"] == mount
    assert coins("Ana") == {"gold": left}
    assert rows("Ana") == []


def test_a_mount_may_have_another_price():
    sheet("Ana", gold=100)
    trade("Ana", buy="mule", price="12 gp")
    assert coins("Ana") == {"gold": 88}


@pytest.mark.parametrize(("held", "bought"), [("pony", ["mule"]), (None, ["2 mules"]), (None, ["mule", "pony"])])
def test_a_second_mount_is_refused(held, bought):
    sheet("Ana", gold=100, mount=held)
    assert "box for" in words_of(refusal_of("Ana", buy=bought))


def test_selling_a_mount_says_where_it_is():
    sheet("Ana", mount="mule")
    assert "clear this box" in words_of(refusal_of("Ana", sell="the mule"))


def test_a_thing_that_is_named_after_a_mount_is_a_thing():
    sheet("Ana", gold=100)
    trade("Ana", buy="mule statuette=10", price="1")
    assert rows("Ana") == [("mule statuette", None, 10)]


def test_several_weeks_of_rations_say_their_days():
    sheet("Ana", gold=100)
    trade("Ana", buy="2 iron rations")
    assert rows("Ana") == ["iron rations (14 days)"]
    assert coins("Ana") == {"gold": 70}


def test_days_of_rations_of_no_kind_are_offered_the_kinds():
    sheet("Ana", gold=100)
    with pytest.raises(BadRequest) as rejection:
        trade("Ana", buy="3 days of rations")
    assert '"iron rations"' in rejection.value.reason.text("en")
    assert '"3 days of rations=10"' in rejection.value.reason.text("en")


def test_rations_that_join_a_bare_row_say_their_days():
    sheet("Ana", "iron rations", gold=100)
    trade("Ana", buy="iron rations")
    assert rows("Ana") == ["iron rations (14 days)"]
