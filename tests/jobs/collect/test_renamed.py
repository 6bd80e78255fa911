"""A thing that one side renamed, and the other removed or changed, is a question and never two things."""

import pytest

from tests.jobs.collect.test_after_an_evening import SHEET, gm_trades, handed_out
from tests.jobs.collect.test_home_made import gear
from tests.support.books import Saved, put
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached
from tests.support.mail import asked, collect, gm_sets, items_of, played, reworked

pytestmark = sampled(tests=2)


@pytest.mark.parametrize("name", ['espada +1 "Matalobos"', "Matalobos (espada +1)", "espada de mi padre"])
@pytest.mark.parametrize("answer", ["gm", "player"])
def test_what_the_gm_removed_and_the_player_renamed_is_a_question(name, answer):
    sent = handed_out("espada +1", "daga")
    put(SHEET, played(sent, ["daga"]))
    copy = played(sent, [name, "daga", "cuerda"])
    assert asked(collect(copy)) == {"espada +1": {"gm": None, "player": name}}
    collect(copy, prefer=[answer])
    assert set(items_of(SHEET)) == {"daga", "cuerda"} | ({name} if answer == "player" else set())


def test_on_a_home_made_sheet_a_wholly_new_name_is_known_by_its_figures():
    put(SHEET, attached(reworked(ficha("Ana"), gear(("hacha", 60), ("cota", 400)))))
    gm_sets("strength=16")
    sent = SHEET.read_bytes()
    put(SHEET, reworked(sent, gear(("cota", 400))))
    copy = reworked(sent, gear(("Matalobos", 60), ("cota", 400), ("cuerda", 50)))
    assert list(asked(collect(copy))) == ["hacha"]
    collect(copy, prefer=["gm"])
    assert Saved(SHEET)["out_weight"] == 400 + 50


@pytest.mark.parametrize("renamer", ["gm", "player"])
@pytest.mark.parametrize("answer", ["both", "gm", "player"])
def test_a_new_name_and_a_new_quantity_may_both_be_kept(renamer, answer):
    sent = handed_out("daga")
    rows = {side: ("daga de plata", 1) if side == renamer else ("daga", 3) for side in ("gm", "player")}
    typed = {side: [(name, None if count == 1 else count)] for side, (name, count) in rows.items()}
    put(SHEET, played(sent, typed["gm"]))
    collect(played(sent, typed["player"]), prefer=[answer])
    assert list(items_of(SHEET).items()) == [rows.get(answer, ("daga de plata", 3))]


def test_of_two_things_that_are_gone_the_closer_name_is_the_renamed_one():
    sent = handed_out("espada", "espada corta")
    put(SHEET, played(sent, ["espada"]))
    assert list(asked(collect(played(sent, ["espada corta de plata"])))) == ["espada corta"]


@pytest.mark.parametrize(
    ("theirs", "left"),
    [(["daga", "cuerda"], {"daga", "cuerda"}), (["daga de plata", "antorcha"], {"daga de plata"})],
    ids=["another thing in its place", "a renamed thing that the GM left alone"],
)
def test_what_is_not_in_doubt_is_no_question(theirs, left):
    copy = played(handed_out("daga", "antorcha"), theirs)
    gm_trades(use=["antorcha"])
    assert asked(collect(copy)) == {}
    assert set(items_of(SHEET)) == left
