"""However each side spells and spreads a thing, its total is merged rightly or is a question."""

import random
import re
from functools import cache

import pytest

from tests.support.books import typed_in
from tests.support.breadth import EVERY, always, sample, sampled
from tests.support.mail import played
from xlrules.character.opening import open_character
from xlrules.character.state import ITEM, Content, SheetState, state_of
from xlrules.merge.beginning import Version, sure_of
from xlrules.merge.divergence import Referee, Sides, Verdict
from xlrules.merge.items import merge_lists
from xlrules.workbook.patch.editor import Editor

COLUMNS = (ITEM, "inv_quantity", "inv_place")


@cache
def blank_sheet():
    return typed_in({"pc_name": "Ana"})


def row(name, quantity=None, place=None):
    return name, quantity, place


def state_with(rows):
    entries = [{key: Content(each) for key, each in zip(COLUMNS, row, strict=True) if each} for row in rows]
    return SheetState(lists={"inventory": entries})


def total(rows):
    return sum(int(re.match(r"\d*", name)[0] or 1) * (quantity or 1) for name, quantity, _ in rows)


def merged(began, gm, player, answer=None):
    """Gives the questions, and the rows that come of giving them all one answer."""
    returned = open_character(played(blank_sheet(), player))
    editor, states = Editor(returned.book), Sides(state_with(began), state_with(gm), state_of(returned))
    referee = Referee(lambda question: answer if answer in question.answers else None)
    merge_lists(editor, returned, states, sure_of(Version(states.began)), referee)
    entries = state_of(open_character(editor.to_bytes())).lists["inventory"]
    rows = [tuple(each.get(key, Content()).value for key in COLUMNS) for each in entries]
    return [each for each in referee.divergences if each.needs_an_answer], rows


@always
@sampled(cases=EVERY)
@pytest.mark.parametrize(("answer", "torches"), [(Verdict.BOTH, 10), (Verdict.GM, 5), (Verdict.PLAYER, 9)])
def test_a_row_that_one_side_recounted_is_not_the_row_that_the_other_added(answer, torches):
    four, five = row("4 antorchas"), row("5 antorchas")
    [question], rows = merged([four], [five], [four, five], answer)
    assert question.answers[answer] == total(rows) == torches


def test_a_respelled_row_is_not_what_the_other_side_used():
    four, two, packed = row("antorcha", 4), row("antorcha", 2), row("antorcha", 2, "mochila")
    respelled = row("2 antorchas", None, "mochila")
    assert merged([four, packed], [two, packed], [four, respelled]) == ([], [two, respelled])


@pytest.mark.parametrize(
    "player", [[row("5 antorchas")], [row("antorcha", 5)], [row("3 antorchas"), row("antorcha", 2)], [row("5 torches")]]
)
def test_a_gift_that_both_sides_noted_counts_once(player):
    assert merged([row("3 antorchas")], [row("5 antorchas")], player) == ([], player)


def spelled(dice, count, place):
    return dice.choice(
        [row(f"{count} antorchas", None, place), row("antorcha", count, place)] * 3
        + [row(f"{count} torches", None, place)]
    )


def some_torches(dice):
    return spelled(dice, dice.randint(2, 5), dice.choice([None, None, "mochila"]))


def changed(dice, began):
    rows = list(began)
    for _ in range(dice.choice([1, 1, 2])):
        how = dice.choice(["add", "remove", "recount", "recount", "respell", "move", "join"]) if rows else "add"
        if how == "add":
            rows.append(some_torches(dice))
        elif how == "join":
            rows = [spelled(dice, total(rows), None)]
        else:
            name, quantity, place = old = rows.pop(dice.randrange(len(rows)))
            count = max(2, total([old]) + dice.choice([-2, -1, 1, 2]))
            rows += {
                "remove": [],
                "recount": [row(name, count, place) if quantity else row(f"{count} antorchas", None, place)],
                "respell": [spelled(dice, total([old]), place)],
                "move": [row(name, quantity, None if place else "mochila")],
            }[how]
    return rows


@always
@sampled(cases=EVERY)
@pytest.mark.parametrize("seed", sample(range(100), every=20))
def test_the_total_is_right_whatever_the_answer(seed):
    dice = random.Random(seed)
    began = [some_torches(dice) for _ in range(dice.randint(0, 3))]
    rows = Sides(began, changed(dice, began), changed(dice, began))
    was, gms, players = map(total, rows)
    right = {Verdict.BOTH: gms + players - was, Verdict.GM: gms, Verdict.PLAYER: players}
    questions, result = merged(*rows)
    if not questions:
        # The same loss may be one that both noted, or one from each of two rows.
        alike = {gms} if gms > was else {gms, right[Verdict.BOTH]}
        assert total(result) in (alike if gms == players else {right[Verdict.BOTH]}), rows
    for answer in (each for each in right if questions and all(each in question.answers for question in questions)):
        assert total(merged(*rows, answer)[1]) == right[answer], (answer, rows)
