"""A haul as a view asks for it: by files instead of names, and while it is still being typed."""

from pathlib import Path

import pytest

from tests.support.books import Saved, put, typed_in, with_own_identity
from tests.support.breadth import sampled
from tests.support.evening import sheet
from tests.support.jobs import campaign_of, plan, plan_and_commit
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.loot.draft import draft_loot
from xlrules.jobs.loot.items import HaulLine
from xlrules.jobs.loot.job import BadItem, LootRequest, plan_loot
from xlrules.jobs.loot.wording import pace_lines
from xlrules.jobs.party.parts import AskedShare

pytestmark = sampled(tests=3)

A, B, C = (Path("p", f"{name}.xlsx") for name in "ABC")
ODD = "Ana=50, la Roja"


@pytest.fixture
def namesakes():
    """Two who share an odd name, and one who is named as the first one's file."""
    for file, name in ((A, ODD), (B, ODD), (C, str(A))):
        put(file, with_own_identity(typed_in({"pc_name": name, "pc_strength": 10})))


@pytest.fixture
def two():
    sheet("A")
    sheet("B")


def draft(coins, *items, **options):
    return draft_loot(campaign_of("p"), LootRequest(coins, items, "en", **options))


def earnings(looting):
    return {Path(share.member.file): share.earnings for share in looting.sharing.shares}


def test_a_file_leaves_out_its_own_character_alone(namesakes):
    assert earnings(draft("100", without=[A]).looting) == {B: 50, C: 50}


def test_a_share_goes_to_its_files_character_alone(namesakes):
    assert earnings(draft("250", shares=[AskedShare(B, "50")]).looting) == {A: 100, B: 50, C: 100}


def test_experience_is_awarded_by_files_too(namesakes):
    request = AwardRequest("300", shares=[AskedShare(B, "50")], without=[A])
    assert [each.points for each in plan(plan_award, request, "p").result.awards] == [100, 200]


def test_each_line_goes_to_its_taker_though_the_lines_are_alike(namesakes):
    lines = [HaulLine("idol=10", B), HaulLine("idol=20", C)]
    plan_and_commit(plan_loot, LootRequest("", lines, "en", apply=True), "p")
    assert [Saved(file)["inv_weight"][0] for file in (A, B, C)] == [None, 10, 20]


def test_the_share_of_someone_who_is_absent_lapses(two):
    assert earnings(draft("100", shares=[AskedShare(A, "half")], without=[A]).looting) == {B: 100}


def test_a_file_that_has_gone_is_absent_already(two):
    assert earnings(draft("100", without=[C]).looting) == {A: 50, B: 50}


def test_a_bad_share_names_its_character_and_keeps_the_choices(two):
    drafted = draft("100", shares=[AskedShare(B, "half")])
    assert drafted.rejection.reason.text("en").startswith('B: "half" is no share')
    assert [each.label for each in drafted.attendance.attendees] == ["A", "B"]


def test_lines_that_cannot_be_read_are_set_aside_and_the_rest_is_shared(two):
    drafted = draft("100", "swo", "gem of 300 gp", "3 xyz")
    assert list(drafted.set_aside.lines) == [0, 2]
    assert drafted.looting.sharing.worth == 400


@pytest.mark.parametrize("coins", ["100 g0l", "gp", "10 pp 5 po"])
def test_coins_that_cannot_be_read_are_set_aside_too(two, coins):
    drafted = draft(coins, "swo", "gem of 300 gp")
    assert drafted.set_aside.coins
    assert list(drafted.set_aside.lines) == [0]
    assert drafted.looting.sharing.worth == 300


@pytest.mark.parametrize(
    ("line", "words"), [(HaulLine("anvil=3000", B), "B could not move"), (HaulLine("dagger", A), "carries nothing now")]
)
def test_a_line_that_its_taker_cannot_carry_is_set_aside_and_is_never_applied(two, line, words):
    assert words in draft("", line, without=[A]).set_aside.lines[0].text("en")
    with pytest.raises(BadItem):
        plan(plan_loot, LootRequest("", [line], "en", apply=True, without=[A]), "p")


def test_before_anything_is_typed_everyone_is_as_they_were(two):
    assert [share.gauge_after.weight for share in draft("").looting.sharing.shares] == [0, 0]


def test_the_gauges_after_a_haul_are_those_of_the_sheets_once_it_is_applied():
    sheet("A", ("idol", 1, 350), mount="mule")
    sheet("B")
    request = LootRequest("4000", ["plate mail"], "en", apply=True)
    shares = plan_and_commit(plan_loot, request, "p").proposal.result.sharing.shares
    members = [share.member for share in draft("").looting.sharing.shares]
    assert [(each.gauge_after, each.mount_gauge_after) for each in shares] == [
        (each.gauge, each.mount_gauge) for each in members
    ]


def test_the_attendees_have_their_usual_shares_and_a_broken_file_is_among_them():
    sheet("A", share=50)
    sheet("B", hp=0)
    put(C, b"no workbook")
    for without in ([], [C]):
        listed = [
            (each.label, each.per_cent, each.is_absent) for each in draft("", without=without).attendance.attendees
        ]
        assert listed == [("A", "50", False), ("B", "0", False), ("C.xlsx", None, bool(without))]


def test_a_game_that_nobody_plays_gives_way_to_one_that_is_played(two):
    assert draft("10", game="sombra").attendance.game == "cyclopedia"


@pytest.mark.parametrize("items", [["dagger"] * 201, ["200 daggers"] * 6, ["x" * 501]])
def test_too_large_a_haul_is_refused(two, items):
    with pytest.raises(BadRequest, match="at most"):
        plan(plan_loot, LootRequest("", items, "en"), "p")


@pytest.mark.parametrize(
    ("typed", "name", "weight"),
    [
        ("espada +1 para inigo", "espada +1", 60),
        ("sword, for Íñigo el Rojo", "sword", 60),
        ("idol=50 for Íñigo", "idol", 50),
        ("poción para dormir para Íñigo=10", "poción para dormir", 10),
    ],
)
def test_a_line_that_ends_in_a_name_is_for_that_character(typed, name, weight):
    sheet("A")
    sheet("Íñigo el Rojo")
    drafted = draft("", typed)
    taken = [[(item.name, item.weight) for item in share.load.items] for share in drafted.shares.values()]
    assert taken == [[], [(name, weight)]]
    assert drafted.named_takers == {typed: "Íñigo el Rojo"}


def test_a_chosen_taker_overrules_the_line_and_a_word_that_is_no_name_stays(two):
    shares = draft("", HaulLine("sword for A", B), HaulLine("oil for lamps=5", B)).shares
    assert [item.name for item in shares[str(B)].load.items] == ["sword", "oil for lamps"]


def test_a_pace_that_does_not_change_is_told_once(two):
    assert pace_lines(draft("10").looting.sharing)[0].text("en") == "The party still moves at 120'."
