"""The GM's screen, and loot."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, parts, put, typed_in
from tests.support.calls import house_rules
from tests.support.lint import lint
from xlrules.campaign.loot import Item, split_loot
from xlrules.games import RULESET
from xlrules.games.cyclopedia.carrier import Carrier


@pytest.fixture
def party(xlrules):
    """Not yet calculated: the saved values are those of a blank sheet."""
    put("party/a.xlsx", typed_in({**SUPERMAZAS, "pc_constitution": 12}))
    put("party/b.xlsx", typed_in(PUTAMIERDUS, lang="en", edition="lambda"))
    put("party/c.xlsx", typed_in({**GORP, "pc_nights": 9}, "sombra"))
    return Path("party")


def test_the_summary(xlrules, party):
    before = {path: path.read_bytes() for path in party.iterdir()}
    outcome = xlrules("party", party, "--json")
    summary = outcome.json
    assert (outcome.status, summary["party_speed"]) == (0, 90)
    assert [(who["name"], who["shed"]) for who in summary["slowest"]] == [("Putamierdus", 10)]
    assert {"load": 360, "spare": 40, "rounds": 36, "chase_feet": 4320}.items() <= summary["cyclopedia"][0].items()
    [gorp] = summary["sombra"]
    assert (gorp["armour"], gorp["swim_penalty"], gorp["sleep"], gorp["sleep_dc"]) == ("chain shirt", -4, "check", 12)
    assert (gorp["chance_equipped"]["calm"], gorp["chance_stripped"]["calm"]) == (0.6, 0.8)
    assert {path: path.read_bytes() for path in party.iterdir()} == before


def texts(path):
    return [cell for tab in Saved(path).book for row in tab.iter_rows() for cell in row if cell.value is not None]


def test_the_workbook_lists_everyone_and_every_trouble_as_text(xlrules, party):
    for file, name in (("d", "=1+1"), ("e", "[red]"), ("f", "Supermazas")):
        put(party / f"{file}.xlsx", typed_in({"pc_name": name, "inv_item": ["ídolo"] if file == "e" else []}))
    put(party / "g.xlsx", b"")
    outcome = xlrules("party", party, "--lang", "en")
    assert (outcome.status, "[red]" in outcome.text, "g.xlsx: the file is empty" in outcome.text) == (1, True, True)
    assert "f.xlsx: it has the same name as" in outcome.text
    values = [cell.value for cell in texts("party.xlsx")]
    assert {"=1+1", "[red]", "Supermazas (a.xlsx)", "Supermazas (f.xlsx)", "e.xlsx", "g.xlsx", "chain shirt"} <= set(
        values
    )
    contents = parts(Path("party.xlsx").read_bytes())
    assert b"<f>" not in contents["xl/worksheets/sheet1.xml"]
    assert b"barChart" in contents["xl/charts/chart1.xml"]
    assert lint(Path("party.xlsx").read_bytes()) == []


def test_the_workbook_says_in_spanish_whether_a_troubled_sheet_counts(xlrules, party):
    put(party / "d.xlsx", typed_in({**SUPERMAZAS, "pc_name": "Otro", "inv_item": ["ídolo"]}))
    put(party / "e.xlsx", b"")
    xlrules("party", party)
    values = [cell.value for cell in texts("party.xlsx")]
    assert values[values.index("d.xlsx") + 1].startswith("Cuenta en el grupo")
    assert values[values.index("e.xlsx") + 1] == "No cuenta en el grupo."
    assert (values.count("d.xlsx"), values.count("e.xlsx")) == (1, 2)  # on its game's page, or on both


def test_an_exhausted_runner_and_an_unknown_night_are_said(xlrules):
    put("party/a.xlsx", typed_in({**SUPERMAZAS, "pc_exhausted": "sí"}))
    put("party/b.xlsx", typed_in({**GORP, "pc_armour": -4, "pc_nights": 3}, "sombra"))
    text = xlrules("party", "party").text
    assert "Supermazas is exhausted, and runs at only 40'." in text
    assert ("Gorp: the sheet cannot tell" in text, "Nobody checks" in text) == (True, False)


def test_it_prints_on_one_page_for_each_game(xlrules, party, office):
    xlrules("party", party)
    assert len(re.findall(rb"/Type\s*/Page\b", office.convert([Path("party.xlsx").read_bytes()], "pdf")[0])) == 2


def test_it_replaces_only_its_own_report(xlrules, party):
    assert [xlrules("party", ".").status for _ in range(2)] == [0, 0]
    before = (party / "a.xlsx").read_bytes()
    assert xlrules("party", party, "-o", party / "a.xlsx").status == 1
    assert (party / "a.xlsx").read_bytes() == before


def test_800_coins(xlrules, party):
    loot = xlrules("loot", party, 800, "--json").json
    assert [(Path(s["file"]).name, s["name"], s["cn"]) for s in loot["shares"]] == [
        ("a.xlsx", "Supermazas", 410),
        ("b.xlsx", "Putamierdus", 390),
    ]
    assert (loot["party_speed"], loot["party_speed_even"], loot["most_without_slowing"]) == (90, 60, 830)


def test_items_are_not_divided(xlrules, party):
    loot = xlrules("loot", party, 30, "--item", "idol=36 lb", "--item", "Chain Mail", "--json").json
    assert [(s["items"], s["cn"]) for s in loot["shares"]] == [(["Chain Mail"], 400), (["idol"], 390)]
    outcome = xlrules("loot", party, 0, "--item", "corza")
    assert (outcome.status, '"coraza"' in outcome.text) == (2, True)


def test_what_would_stop_someone_must_stay(xlrules, party):
    outcome = xlrules("loot", party, 5000, "--item", "statue=9000")
    assert "must stay: 970 coins, statue" in outcome.text  # 2040 + 1990 can be carried at 15'
    assert "moves at 15'" in outcome.text


def _small_bands(dice):
    def change(rows):
        limits = sorted(dice.sample(range(2, 22), 5))
        for row, limit in zip(rows, limits, strict=False):
            row[0] = limit
        rows[1][1] = dice.choice([90, 100])

    return house_rules(speed=change, cn_per_bonus=dice.choice([1, 2]))


@pytest.mark.parametrize("seed", range(60))
def test_the_split_of_coins_is_exact(seed):
    dice = random.Random(seed)
    carriers = [
        Carrier(_small_bands(dice), dice.randint(0, 24) / 2, dice.randint(3, 18)) for _ in range(dice.randint(1, 4))
    ]
    coins = dice.randint(0, 26)
    speeds = [[who.speed(share) for share in range(coins + 1)] for who in carriers]

    def merit(shares):
        return (
            sum(shares),
            sorted(own[share] for own, share in zip(speeds, shares, strict=True)),
            -sum(s * s for s in shares),
        )

    possible = [[share for share in range(coins + 1) if own[share] or not share] for own in speeds]
    best = max(merit(shares) for shares in product(*possible) if sum(shares) <= coins)
    split = split_loot(carriers, coins)
    assert (merit(split.coins), split.coins_left) == (best, coins - best[0])


def test_a_large_party_carries_everything_once():
    dice = random.Random(1)
    carriers = [Carrier(RULESET.defaults(), dice.randint(100, 900), dice.randint(3, 18)) for _ in range(8)]
    items = [Item(f"item {n}", dice.randint(10, 400)) for n in range(20)]
    split = split_loot(carriers, 3000, items)
    assert (sum(split.coins), sorted(item for own in split.items for item in own)) == (3000, sorted(items))
    even = (3000 + sum(item.cn for item in items)) / 8
    assert min(map(Carrier.speed, carriers, split.cn(carriers))) >= min(who.speed(even) for who in carriers)
