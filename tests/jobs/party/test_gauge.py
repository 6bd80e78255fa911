"""Each member's load against its bands, by the rules' tables and beside the sheet's own results."""

import math

import pytest

from tests.support.books import put, typed_in
from tests.support.breadth import sampled
from tests.support.evening import sheet
from tests.support.jobs import campaign_of
from xlrules.games.gauge import Gauge
from xlrules.jobs.party.reading import read_party
from xlrules.locale import spelled

pytestmark = sampled(tests=4)


def member():
    [only] = read_party(campaign_of("p")).everyone
    return only


def bands(gauge):
    return [(band.top, spelled(band.label, "en")) for band in gauge.bands]


def made(weight, *limits):
    return Gauge.of(weight, "cn", limits or [(120, 400), (90, 800), (60, 1600)], str)


@pytest.mark.parametrize(("strength", "allowance"), [(10, 0), (18, 300), (3, -300)])
def test_strength_moves_every_limit_of_the_speed_table(strength, allowance):
    sheet("Ana", strength=strength)
    table = [(400, "120'"), (800, "90'"), (1200, "60'"), (1600, "30'"), (2400, "15'"), (math.inf, "0'")]
    assert bands(member().gauge) == [(limit + allowance, speed) for limit, speed in table]


@pytest.mark.parametrize(("weight", "speed"), [(0, 120), (700, 120), (700.5, 90), (2700, 15), (2701, 0)])
def test_at_a_bands_edge_the_gauge_the_sheet_and_the_carrier_agree(weight, speed):
    sheet("Ana", ("idol", 1, weight), strength=18)
    ana = member()
    assert ana.gauge.weight == weight
    assert ana.gauge.band.pace == ana.running == ana.carrier.pace() == speed
    assert (ana.gauge.room or 0) == ana.spare


def test_a_house_rule_can_leave_the_weak_without_the_fastest_band():
    put("p/Ana.xlsx", typed_in({"pc_name": "Ana", "pc_strength": 3, "rule_cn_per_bonus": 200}))
    ana = member()
    assert bands(ana.gauge)[0] == (200, "90'")
    assert ana.gauge.band.pace == ana.running


def test_the_exhausted_have_their_encounter_speeds():
    sheet("Ana", exhausted="yes")
    assert [band.pace for band in member().gauge.bands] == [40, 30, 20, 10, 5, 0]


def test_a_mount_goes_at_half_speed_up_to_twice_its_load():
    sheet("Ana", ("idol", 1, 1500, "mount"), mount="mule", rider=1800)
    gauge = member().mount_gauge
    assert bands(gauge) == [(3000, "120'"), (6000, "60'"), (math.inf, "0'")]
    assert gauge.weight == 3300


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_without_a_mount_there_is_no_gauge_for_one(game):
    sheet("Ana", game=game)
    assert member().mount_gauge is None


def test_the_grades_of_load_are_those_of_the_strength():
    sheet("Gorp", game="sombra", strength=13)
    grades = [(0, "none"), (25, "light"), (50, "medium"), (75, "heavy"), (math.inf, "overloaded")]
    assert bands(member().gauge) == grades


def test_fatigue_lowers_the_limits_with_the_strength():
    sheet("Gorp", game="sombra", strength=13, fatigued="yes")
    assert bands(member().gauge)[1] == (19, "light")


@pytest.mark.parametrize(
    ("kg", "grade"), [(0, "none"), (16.5, "light"), (16.501, "medium"), (50, "heavy"), (50.1, "overloaded")]
)
def test_at_a_grades_edge_the_gauge_and_the_sheet_agree(kg, grade):
    sheet("Gorp", ("idol", 1, kg), game="sombra")
    gorp = member()
    assert gorp.gauge.band.label.text("en") == gorp.load.text("en") == grade


def test_more_weight_can_reach_the_next_band():
    assert made(399.9).plus(0.1).band.pace == 120
    assert made(399.9).plus(0.2).band.pace == 90


def test_neighbours_with_one_pace_are_one_band():
    assert bands(made(0, (120, 400), (120, 800), (0, 900))) == [(800, "120"), (math.inf, "0")]


@pytest.mark.parametrize(
    ("weight", "filled"), [(0, 0), (200, 1 / 8), (400, 1 / 4), (1200, 5 / 8), (2400, 7 / 8), (10**9, 1)]
)
def test_each_band_takes_an_equal_part_of_the_scale(weight, filled):
    assert made(weight).filled == filled


def test_a_band_for_carrying_nothing_is_not_drawn():
    gauge = made(5, (2, 0), (1, 10))
    assert [band.pace for band in gauge.scale] == [1, 0]
    assert gauge.filled == 1 / 4


def test_a_table_with_one_open_band_leaves_the_gauge_empty():
    assert made(5000, (120, math.inf)).filled == 0
