"""`party` marks what was typed over a worked figure, and what rests on a stand-in."""

import pytest

from tests.jobs.party.test_overview import party_of, sentences
from tests.jobs.party.test_screen import SCREEN, values_on
from tests.support.books import edited, first_release, typed_in
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, planned_bytes

pytestmark = sampled(tests=2)

SCORES = {f"pc_{each}": 10 for each in ("strength", "dexterity", "constitution", "wisdom")}
# Of the fourth level, so with THAC0 17 and the saves 10, 11, 12, 13 and 14.
FIGHTER = {"pc_name": "Ana", **SCORES, "pc_class": "guerrero", "pc_experience": 8000}
HERO = {"pc_name": "Gorp", **SCORES}
OF_THE_LOAD = {"load", "running", "encounter", "speed", "spare", "shed", "chase_feet"}
# The posts give the difficulty of calm water alone.
OF_THE_WATERS = {f"chance_{way}.{water}" for way in ("equipped", "stripped") for water in ("rough", "stormy")}
OF_A_GRADE = {"load", "skill_penalty", "swim_penalty", "chance_equipped.calm"}


def facts_of(sheet, game="cyclopedia"):
    [who] = party_of(a=sheet).result.facts[game]
    return who


@pytest.mark.parametrize(
    ("typed", "worked_out"),
    [
        ({}, {}),
        ({"pc_level": 4, "pc_thac0": 17, "pc_save_wands": 11}, {}),
        ({"pc_level": 9}, {"level": 4}),
        ({"pc_thac0": 12, "pc_save_wands": 5}, {"thac0": 17, "saves.wands": 11}),
        ({"pc_class": "bardo", "pc_level": 9, "pc_thac0": 12}, {}),
    ],
)
def test_a_typed_figure_is_marked_if_it_differs_from_the_worked_one(typed, worked_out):
    assert facts_of(typed_in({**FIGHTER, **typed}))["worked_out"] == worked_out


def test_a_sheet_of_the_first_format_is_marked_too():
    who = facts_of(first_release({**FIGHTER, "pc_level": 5, "pc_save_wands": 5, "inv_item": ["daga"]}))
    assert who["worked_out"] == {"level": 4, "saves.wands": 11}
    assert who["stand_ins"] == []


def test_a_home_made_thac0_is_marked_too():
    sheet = attached(ficha(more={"D1": "guerrero", "D2": 12}), ("class", "D1"), ("thac0", "D2"))
    assert facts_of(sheet)["worked_out"] == {"thac0": 19}


@pytest.mark.parametrize("lang", ["es", "en"])
@pytest.mark.parametrize(
    ("entries", "stand_ins"),
    [
        ({"inv_item": ["daga"]}, set()),
        ({"inv_item": ["poción"]}, {"weight", *OF_THE_LOAD}),
        ({"inv_item": ["poción"], "inv_weight": [10]}, set()),
        ({"inv_item": ["poción", "mochila"], "inv_place": ["mochila"], "pc_backpack_dropped": "sí"}, set()),
        (
            {"inv_item": ["poción"], "inv_place": ["montura"], "pc_mount": "mula"},
            {"mount.load", "mount.speed", "speed"},
        ),
        ({"pc_strength": None}, OF_THE_LOAD),
        ({"pc_dexterity": None}, {"armour_class"}),
        ({"pc_wisdom": None}, {"saves.spells"}),
    ],
)
def test_what_rests_on_a_stand_in_in_cyclopedia(entries, stand_ins, lang):
    assert set(facts_of(typed_in({**FIGHTER, **entries}, lang=lang))["stand_ins"]) == stand_ins


@pytest.mark.parametrize(
    ("entries", "stand_ins"),
    [
        ({}, set()),
        ({"pc_armour": "camisote de mallas", "pc_nights": 9}, {"weight", "load", "skill_penalty"}),
        ({"pc_armour": "coraza"}, {"weight", "combat_penalty", "attack", "reflexes", *OF_A_GRADE}),
        ({"inv_item": ["ídolo"], "inv_weight": [3]}, OF_A_GRADE),
        ({"pc_gold": 100}, {"weight", *OF_A_GRADE}),
        ({"pc_silver_stored": 5}, {"gold"}),
        ({"pc_constitution": None, "pc_wisdom": None}, {"fortitude", "will"}),
    ],
)
def test_what_rests_on_a_stand_in_in_sombra(entries, stand_ins):
    assert set(facts_of(typed_in({**HERO, **entries}, "sombra"), "sombra")["stand_ins"]) == stand_ins | OF_THE_WATERS


def test_a_row_stops_standing_in_once_its_source_is_changed():
    def from_the_book(editor, areas):
        for cell in areas["col_water_source"].cells():
            editor.set_value(cell, "LDV7")

    assert facts_of(edited(typed_in(HERO, "sombra"), from_the_book), "sombra")["stand_ins"] == []


def test_the_screen_has_the_signs_and_their_legend():
    values = values_on(planned_bytes(party_of(a=typed_in({**FIGHTER, "pc_thac0": 12, "pc_strength": None})), SCREEN))
    assert {"12*", "120'~", "* escrito, y no lo calculado; ~ usa un dato provisional o en blanco"} <= set(values)


@pytest.mark.parametrize(("typed", "legend"), [({}, []), ({"pc_thac0": 12}, ["* typed, and not as worked out"])])
def test_the_legend_has_only_the_signs_in_use(typed, legend):
    assert sentences(party_of(a=typed_in({**FIGHTER, **typed}))) == [*legend, "The party moves at 120' (40')."]
