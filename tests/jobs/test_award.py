"""`award` gives experience that is not treasure."""

import pytest

from tests.support.books import first_release, put, typed_in
from tests.support.breadth import sampled
from tests.support.evening import saved, sheet
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, plan_and_commit, problems_of, words_of
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.locale.remedies import AwardExperience

pytestmark = sampled(tests=3)

FIGHTER = {"class": "fighter", "strength": 16}


def awarded(points, **options):
    return plan_and_commit(plan_award, AwardRequest(points, **options), "p").proposal.result


@pytest.mark.parametrize("make", [typed_in, first_release])
def test_a_prime_requisite_of_16_adds_a_tenth(make):
    sheet("A", make=make, **FIGHTER)
    awarded("250")
    assert saved("A")["pc_experience"] == 275


def test_set_adds_the_bare_figure_and_points_to_the_award():
    sheet("A", **FIGHTER)
    proposal = plan_and_commit(plan_set, SetRequest([Assignment("experience", "+", "250")]), "p").proposal
    assert saved("A")["pc_experience"] == 250
    assert [note.remedies for note in notes_of(proposal)] == [[AwardExperience()]]


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
@pytest.mark.parametrize(
    ("options", "earned"),
    [
        ({}, [400, 400, 200]),
        ({"shares": ["A=0"]}, [None, 666, 333]),
        ({"each": True}, [1000, 1000, 1000]),
        ({"each": True, "shares": ["B=25"]}, [1000, 250, 1000]),
        ({"without": ["C"]}, [500, 500, None]),
    ],
)
def test_it_is_split_by_shares_or_given_to_each(game, options, earned):
    for name, share in zip("ABC", (None, None, 50), strict=True):
        sheet(name, game=game, share=share)
    awarded("1.000", **options)
    assert [saved(name)["pc_experience"] for name in "ABC"] == earned


@pytest.mark.parametrize("make", [typed_in, first_release])
def test_it_says_what_a_level_changes(make):
    """A cleric reaches level 4 at 6,000 and level 5 at 12,000, where THAC0 and the saves first improve."""
    sheet("A", make=make, experience=3000, constitution=13, **{"class": "cleric"})
    [report] = awarded("9000").reports
    level, hit_points, gains = (line.text("en") for line in report.detail.headlines[:3])
    assert level == "goes up to level 5"
    assert hit_points.endswith("1d6+1, 1d6+1")
    assert "THAC0 from 19 to 17" in gains
    assert "saves from 11/12/14/16/15 to 9/10/12/14/13" in gains
    assert "2 more spells of level 2" in gains
    assert "improved turning" in gains


@pytest.mark.parametrize("points", ["0", "-5", "2.5", "much", "", "9" * 20])
def test_what_is_no_experience_is_refused(points):
    with pytest.raises(BadRequest):
        awarded(points)


def test_a_home_made_sheet_with_no_cell_for_it_stops_them_all():
    sheet("A")
    put("p/b.xlsx", attached(ficha()))
    proposal = plan(plan_award, AwardRequest("100"), "p")
    [problem] = problems_of(proposal)
    assert 'no cell for "experience"' in words_of(problem)
    assert not proposal.changes
