"""How `loot` shares a haul out. Supermazas has 40 cn to spare at 120', and Putamierdus 390 at 90'."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, put, typed_in
from tests.support.breadth import sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan
from xlrules.games.sombra.words import Load
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.locale.remedies import ChooseGame, NameCell, remedies_in
from xlrules.rules.words import Coin

pytestmark = sampled(tests=6)


@pytest.fixture
def party():
    put("party/a.xlsx", typed_in({**SUPERMAZAS, "pc_class": "guerrero"}))
    put("party/b.xlsx", typed_in(PUTAMIERDUS, lang="en", edition="lambda"))
    return Path("party")


def sharing_of(path, coins, *items):
    return plan(plan_loot, LootRequest(coins, items), path).result.sharing


def test_800_coins_are_split_so_as_to_keep_the_pace(party):
    sharing = sharing_of(party, "800")
    _, pace, pace_if_split_evenly = sharing.party_paces
    assert [Path(share.member.file).name for share in sharing.shares] == ["a.xlsx", "b.xlsx"]
    assert {share.member.name: share.weight for share in sharing.shares} == {"Supermazas": 410, "Putamierdus": 390}
    assert pace == 90
    assert pace_if_split_evenly == 60
    assert sharing.free_room == 830


def test_nothing_is_written_unless_it_is_applied(party):
    assert not plan(plan_loot, LootRequest("800"), party).changes


def test_what_each_has_earned_is_apart_from_what_each_carries(party):
    sharing = sharing_of(party, "500 mo, 300 mp")
    fighter, mage = sharing.shares
    assert sharing.worth == 530
    assert sharing.fair_share == 265
    assert fighter.experience == 291  # a tenth more for Strength 18
    assert mage.experience == 265
    # Only 410 and 390 coins keep the pace, and of those no mix is worth just 265.
    assert fighter.on_foot == {Coin.GOLD: 249, Coin.SILVER: 161}
    assert mage.on_foot == {Coin.GOLD: 251, Coin.SILVER: 139}
    assert (fighter.owed, mage.owed) == (-0.1, 0.1)


def test_the_characters_of_another_game_take_no_part(party):
    put(party / "c.xlsx", typed_in(GORP, "sombra"))
    looting = plan(plan_loot, LootRequest("10"), party).result
    assert [share.member.name for share in looting.sharing.shares] == ["Supermazas", "Putamierdus"]
    assert list(remedies_in(looting.left_out)) == [ChooseGame("sombra")]


def test_a_sheet_that_nobody_filled_in_takes_no_part():
    put("party/a.xlsx", typed_in({"pc_name": "Ana", "pc_strength": 9, "pc_mount": "caballo de monta", "pc_rider": 900}))
    put("party/master.xlsx", typed_in({"pc_name": "master", "rule_cn_per_bonus": 100}))
    assert [share.member.name for share in sharing_of("party", "100").shares] == ["Ana"]


def test_items_are_not_divided(party):
    fighter, mage = sharing_of(party, "30", "idol=36 lb", "Chain Mail").shares
    assert [item.name for item in fighter.load.on_foot] == ["Chain Mail"]
    assert [item.name for item in mage.load.on_foot] == ["idol"]
    assert fighter.weight == 400 + 15
    assert mage.weight == 360 + 15


def test_several_of_one_item(party):
    assert sum(share.weight for share in sharing_of(party, "0", "3 antorchas", "jarra x2=5").shares) == 3 * 20 + 2 * 5


def test_what_would_stop_someone_must_stay_and_is_the_cheapest(party):
    sharing = sharing_of(party, "4000 gp, 1000 cp", "statue=9000")
    _, pace, _ = sharing.party_paces
    assert sharing.coins_left == {Coin.COPPER: 970}  # 2040 + 1990 can be carried at 15'
    assert [item.name for item in sharing.items_left] == ["statue"]
    assert pace == 15


@pytest.mark.parametrize(
    ("coins", "on_foot", "on_mule", "speed"),
    [(3000, 0, 3000, 120), (3040, 40, 3000, 120), (3440, 440, 3000, 90), (5000, 0, 5000, 60)],
)
def test_a_mule_carries_first_as_far_as_that_slows_nobody(coins, on_foot, on_mule, speed):
    sharing = sharing_of(put("a.xlsx", typed_in({**SUPERMAZAS, "pc_mount": "mula"})), str(coins))
    [share], (_, pace, _) = sharing.shares, sharing.party_paces
    assert share.load.coins.on_foot == on_foot
    assert share.load.coins.on_mount == on_mule
    assert pace == speed


def test_a_sombra_party_stays_as_light_as_it_can():
    for name, strength in (("a", 14), ("b", 10)):  # light up to 29 and 16.5 kg
        put(f"{name}.xlsx", typed_in({"pc_strength": strength, "rule_coin_kg": 0.01}, "sombra"))
    sharing = sharing_of(".", "4500")
    *_, pace_if_split_evenly = sharing.party_paces
    assert [share.weight for share in sharing.shares] == [28.5, 16.5]
    assert [sharing.view.shown(share.load.pace) for share in sharing.shares] == [Load.LIGHT, Load.LIGHT]
    assert sharing.view.shown(pace_if_split_evenly) == Load.MEDIUM


def test_a_home_made_mage_is_asked_for_the_cell_of_her_intelligence():
    path = put("a.xlsx", attached(ficha(more={"B2": "Maga", "B9": 16}), ("class", "B2")))
    [note] = notes_of(plan(plan_loot, LootRequest("100"), path))
    assert isinstance(note.remedies[0], NameCell)
    assert str(note.remedies[0].key) == "intelligence"


def test_with_that_cell_she_gets_her_bonus():
    path = put("a.xlsx", attached(ficha(more={"B2": "Maga", "B9": 16}), ("class", "B2"), ("int", "B9")))
    assert [share.experience for share in sharing_of(path, "100").shares] == [110]
