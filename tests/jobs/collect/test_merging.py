"""A returned copy is merged with the GM's, box by box and row by row."""

import pytest

from tests.jobs.collect.conftest import SHEET
from tests.support.books import Saved, cell_of, contents, edited, put
from tests.support.breadth import always, sampled
from tests.support.lint import lint
from tests.support.mail import PARTY, asked, collect, gm_loots, gm_sets, items_of, played, rows_of
from xlrules.character.create import fill
from xlrules.merge.divergence import ChangedBy
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=3, cases=2)

TORCHES = ("antorcha", 3)


def changes_by(collecting, kind):
    [report] = collecting.reports
    return {each.key: each.result for taken in report.detail.taken for each in taken.divergences if each.by is kind}


def gm_types(rows=None, **boxes):
    put(SHEET, played(SHEET.read_bytes(), rows, **boxes))


def test_saturdays_copy_keeps_its_rope_and_gains_sundays_loot(saturday):
    gm_loots("250")
    collecting = collect(played(saturday, [TORCHES, "escudo", "cuerda"]))
    sheet = Saved(SHEET)
    assert (sheet["pc_gold"], sheet["pc_experience"]) == (350, 250)
    assert items_of(SHEET) == {"antorcha": 3, "escudo": 1, "cuerda": 1}
    assert sheet["out_weight"] == 350 + 3 * 20 + 100 + 50
    assert changes_by(collecting, ChangedBy.PLAYER) == {"cuerda": 1}
    assert collecting.to_send == [("Ana", str(SHEET))]
    assert lint(SHEET.read_bytes()) == []


@pytest.mark.parametrize(
    ("gm", "player", "result", "kind"),
    [(350, 100, 350, ChangedBy.GM), (100, 80, 80, ChangedBy.PLAYER), (350, 350, 350, ChangedBy.ALIKE)],
)
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_box_that_needs_no_question(saturday, gm, player, result, kind, by_hand):
    gm_types(gold=gm) if by_hand else gm_sets(f"gold={gm}", "hp=5")
    collecting = collect(played(saturday, gold=player))
    assert Saved(SHEET)["pc_gold"] == result
    assert changes_by(collecting, kind)["gold"] == result


def test_a_box_that_both_changed_is_a_question_and_nothing_is_written(saturday):
    gm_sets("gold=350")
    before = contents(PARTY)
    assert asked(collect(played(saturday, gold=80))) == {"gold": {"both": 330, "gm": 350, "player": 80}}
    assert contents(PARTY) == before


@pytest.mark.parametrize(
    ("prefer", "gold"),
    [
        (["both"], 330),
        (["Ana=gm"], 350),
        (["ana.gold=player"], 80),
        (["Ana.oro=both", "Ana=gm", "player"], 330),
        (["Ana.silver=both", "gm"], 350),
    ],
)
def test_the_most_particular_answer_settles_it(saturday, prefer, gold):
    gm_sets("gold=350")
    assert not collect(played(saturday, gold=80), prefer=prefer).questions
    assert Saved(SHEET)["pc_gold"] == gold


@pytest.mark.parametrize(
    ("key", "gm", "player", "both"),
    [
        ("gold", 20, 30, None),
        ("gold", 50, 50.5, 0.5),
        ("hp", 5, 6, 3),
        ("strength", 17, 15, None),
        ("silver", 5, 7, 12),
    ],
)
def test_both_is_an_answer_only_for_a_tally_within_its_bounds(saturday, key, gm, player, both):
    gm_types(**{key: gm})
    assert asked(collect(played(saturday, **{key: player})))[key].get("both") == both


def test_two_healings_do_not_pass_the_maximum(saturday):
    gm_sets("hp=2")
    hurt = SHEET.read_bytes()
    gm_sets("hp=7")
    assert asked(collect(played(hurt, hp=6), prefer=["both"])) == {"hp": {"gm": 7, "player": 6}}


def test_a_players_formula_stays_one(saturday):
    gm_sets("gold=350")
    collect(played(saturday, gold="=100-20"), prefer=["both"])
    book = Book(SHEET.read_bytes())
    assert book.formula(book.areas["pc_gold"].first) == "100-20+250"
    assert Saved(SHEET)["pc_gold"] == 330


def test_a_box_that_the_gm_cleared_is_cleared(saturday):
    gm_sets("hp=")
    collect(played(saturday, gold=80))
    assert Saved(SHEET)["pc_hp"] is None


@always
def test_a_text_that_looks_like_a_formula_stays_text(saturday):
    put(SHEET, fill(saturday, {"pc_notes": "=1+1"}))
    collect(played(saturday, gold=80))
    assert Saved(SHEET)["pc_notes"] == "=1+1"


ROWS = {
    "the player sorts": ([TORCHES, "escudo", "daga"], ["escudo", TORCHES], ["escudo", TORCHES, "daga"]),
    "place and quantity merge apart": (
        [("antorcha", 5), "escudo"],
        ["escudo", ("antorcha", 3, "mochila")],
        ["escudo", ("antorcha", 5, "mochila")],
    ),
    "the gm takes one away": ([TORCHES], [TORCHES, "escudo", "daga"], [TORCHES, "daga"]),
    "the player drops one": ([TORCHES, "escudo", "daga"], ["escudo"], ["escudo", "daga"]),
    "both write it in": ([TORCHES, "escudo", "daga"], ["Dagas", TORCHES, "escudo"], ["Dagas", TORCHES, "escudo"]),
    "in two languages": ([TORCHES, "escudo", "dagger"], [TORCHES, "escudo", "daga"], [TORCHES, "escudo", "daga"]),
    "the player adds the gm's row to their own": (
        [TORCHES, "escudo", TORCHES],
        [("antorcha", 6), "escudo"],
        [("antorcha", 6), "escudo"],
    ),
    "the player splits a row that the gm lessens": (
        [("antorcha", 2), "escudo"],
        [("antorcha", 2), "escudo", ("antorcha", 1, "saco")],
        [("antorcha", 1), "escudo", ("antorcha", 1, "saco")],
    ),
    "a row that ran out stays": (
        [("antorcha", 0), "escudo"],
        [TORCHES, "escudo", "daga"],
        [("antorcha", 0), "escudo", "daga"],
    ),
    "a quantity in words": ([("antorcha", "varias"), "escudo"], [TORCHES], [("antorcha", "varias")]),
}


@pytest.mark.parametrize(("gm", "player", "merged"), ROWS.values(), ids=ROWS)
def test_rows_that_need_no_question(saturday, gm, player, merged):
    gm_types(gm)
    assert not collect(played(saturday, player)).questions
    assert rows_of(SHEET) == rows_of(played(saturday, merged))


@pytest.mark.parametrize(("answer", "torches"), [("both", 5), ("gm", 6), ("player", 2)])
def test_a_quantity_that_both_changed_is_a_question_though_the_gms_is_a_row_apart(saturday, answer, torches):
    gm_loots("0", "3 antorchas")
    copy = played(saturday, [("antorcha", 2), "escudo"])
    assert asked(collect(copy)) == {"antorcha": {"both": 5, "gm": 6, "player": 2}}
    collect(copy, prefer=[f"Ana.antorcha={answer}"])
    assert items_of(SHEET)["antorcha"] + items_of(SHEET)["antorchas"] == torches


def test_two_places_for_one_item_are_a_question(saturday):
    gm_types([TORCHES, ("escudo", None, "saco")])
    copy = played(saturday, [TORCHES, ("escudo", None, "mochila")])
    assert asked(collect(copy)) == {"escudo.place": {"gm": "saco", "player": "mochila"}}


def test_a_row_that_one_removed_and_the_other_changed_is_a_question(saturday):
    gm_types([TORCHES, ("escudo", None, "saco")])
    copy = played(saturday, [TORCHES])
    assert asked(collect(copy)) == {"escudo": {"gm": 1, "player": 0}}
    collect(copy, prefer=["gm"])
    assert rows_of(SHEET)[1] == ("escudo", None, "saco")


def test_spells_and_weapons_merge_as_the_inventory_does(saturday):
    put(SHEET, fill(saturday, {"spell_name": ["luz"], "spell_level": [1], "attack_weapon": ["daga"]}))
    collect(played(fill(saturday, {"spell_name": ["dormir"], "spell_level": [2]})))
    sheet = Saved(SHEET)
    assert (sheet["spell_name"][:2], sheet["spell_level"][:2]) == (["dormir", "luz"], [2, 1])
    assert sheet["attack_weapon"][0] == "daga"


def test_a_row_that_was_typed_below_the_list_is_taken_in(saturday):
    def below(editor, areas):
        tab, row, column = areas["inv_item"].last
        editor.set_value((tab, row + 1, column), "daga")

    gm_sets("gold=350")
    collect(played(edited(saturday, below)))
    assert items_of(SHEET)["daga"] == 1


@always
def test_a_full_list_refuses_the_character_and_names_the_cell(saturday):
    gm_loots("0", "daga")
    before, copy = contents(PARTY), played(saturday, [TORCHES, "escudo", *["cuerda"] * 58])
    [problem] = collect(copy).reports[0].problems
    assert problem.cell == cell_of(copy, "inv_item", 59)
    assert contents(PARTY) == before


@always
def test_a_thing_that_both_added_in_other_words_is_told_once(saturday):
    gm_loots("0", "gema de 100 mo")
    collecting = collect(played(saturday, [TORCHES, "escudo", "gema (100 mo)"]))
    assert changes_by(collecting, ChangedBy.ALIKE) == {"gema de 100 mo": 1}
    assert changes_by(collecting, ChangedBy.PLAYER) == {}
    assert items_of(SHEET) == {"antorcha": 3, "escudo": 1, "gema (100 mo)": 1}
