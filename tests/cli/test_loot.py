"""The words, the exit status and the JSON of `xlrules loot`."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, contents, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.commands import SHEET_KEYS

pytestmark = sampled(tests=1)


@pytest.fixture
def party(xlrules):
    """Supermazas has 40 cn to spare at 120', and Putamierdus 390 at 90'."""
    put("party/a.xlsx", typed_in({**SUPERMAZAS, "pc_class": "guerrero", "pc_experience": 1800}))
    put("party/b.xlsx", typed_in(PUTAMIERDUS))
    return Path("party")


def test_it_prints_who_owes_whom_and_who_takes_no_part(xlrules, party):
    put(party / "c.xlsx", typed_in(GORP, "sombra"))
    outcome = xlrules("loot", party, "500 mo, 300 mp")
    assert outcome.status == 0
    assert "owes 0.1 gp" in outcome.text
    assert "is owed 0.1 gp" in outcome.text
    assert "--game sombra" in outcome.text


def test_it_prints_what_must_stay(xlrules, party):
    text = xlrules("loot", party, "4000 gp, 1000 cp", "--item", "statue=9000").text
    assert "must stay: 970 copper, statue" in text
    assert "moves at 15'" in text


@always
def test_json_gives_the_party_and_each_share(xlrules, party):
    loot = xlrules("loot", party, "500 mo, 300 mp", "--json").json
    fighter = loot["shares"][0]
    assert loot.keys() == {
        "shares", "worth", "fair_share", "party_speed", "party_speed_before", "party_speed_even",
        "most_without_slowing", "coins_left", "left_by_kind", "items_left", "excluded", "problems", "notes", "sheets",
    }  # fmt: skip
    assert loot["worth"] == 530
    assert loot["fair_share"] == 265
    assert loot["party_speed"] == 90
    assert loot["party_speed_even"] == 60
    assert loot["most_without_slowing"] == 830
    assert fighter.keys() == {
        "file", "name", "worth", "experience", "experience_bonus", "speed_before", "speed_after", "speed_even",
        "cn", "coins", "by_kind", "items", "mount", "share", "earned", "owed",
    }  # fmt: skip
    assert Path(fighter["file"]) == party / "a.xlsx"
    assert fighter["name"] == "Supermazas"
    assert fighter["cn"] == 410
    assert fighter["by_kind"] == {"gold": 249, "silver": 161}
    assert fighter["experience"] == 291


def test_json_counts_the_mounts_part_within_a_share(xlrules):
    path = put("a.xlsx", typed_in({**SUPERMAZAS, "pc_mount": "mula"}))
    [share] = xlrules("loot", path, 3030, "--item", "daga", "--json").json["shares"]
    assert share["coins"] == 3030
    assert share["items"] == ["daga"]
    assert share["mount"] == {"cn": 3000, "coins": 2990, "by_kind": {"gold": 2990}, "items": ["daga"]}


def test_json_for_sombra_has_kilos_and_loads(xlrules):
    for name, strength in (("a", 14), ("b", 10)):  # light up to 29 and 16.5 kg
        put(f"{name}.xlsx", typed_in({"pc_strength": strength, "rule_coin_kg": 0.01}, "sombra"))
    loot = xlrules("loot", ".", 4500, "--json").json
    assert [share["kg"] for share in loot["shares"]] == [28.5, 16.5]
    assert [share["load_after"] for share in loot["shares"]] == ["light", "light"]
    assert loot["party_load_even"] == "medium"


@always
def test_apply_writes_the_shares_and_tells_of_a_level(xlrules, party):
    outcome = xlrules("loot", party, 400, "--xp", "--apply")
    assert outcome.status == 0
    assert "level 2" in outcome.text
    assert Saved(party / "b.xlsx")["pc_experience"] == 200


def test_check_fails_and_gives_the_sheets_unwritten(xlrules, party):
    before = contents(party)
    outcome = xlrules("loot", party, 400, "--xp", "--check", "--json")
    assert outcome.status == 1
    assert [sheet.keys() for sheet in outcome.json["sheets"]] == [SHEET_KEYS] * 2
    assert contents(party) == before


def test_a_sheet_that_stops_them_all_is_named(xlrules, party):
    put(party / "c.xlsx", b"")
    outcome = xlrules("loot", party, 100, "--apply")
    assert outcome.status == 1
    assert "c.xlsx" in outcome.text


def test_a_remark_on_a_sheet_is_printed(xlrules, party):
    put(party / "a (1).xlsx", typed_in(SUPERMAZAS))
    assert "a (1).xlsx: it is another copy of Supermazas" in xlrules("loot", party, 10, "--apply").text


def test_a_misspelt_item_is_wrong_usage(xlrules, party):
    outcome = xlrules("loot", party, 0, "--item", "corza")
    assert outcome.status == 2
    assert '--item "corza"' in outcome.text
    assert '"coraza"' in outcome.text


@pytest.mark.parametrize(("lang", "status"), [("en", 0), ("es", 2)])
def test_pp_is_read_in_the_users_language(xlrules, party, monkeypatch, lang, status):
    monkeypatch.setenv("XLRULES_LANG", lang)
    assert xlrules("loot", party, "100 pp").status == status


def test_it_waits_for_a_stub_until_that_is_left_out(xlrules, party):
    put(party / "carla.gsheet", b"{}")
    waiting = xlrules("loot", party, 10, "--apply")
    assert waiting.status == 1
    assert "--without" in waiting.text
    assert xlrules("loot", party, 10, "--apply", "--without", "nobody").status == 2
    going_on = xlrules("loot", party, 10, "--apply", "--without", "Carla", "--json")
    assert going_on.status == 0
    assert going_on.json["excluded"] == [{"file": str(party / "carla.gsheet"), "name": "", "exclusion": "absent"}]


@always
@pytest.mark.parametrize(
    ("haul", "thing"),
    [
        ("1,200 gp, 800 sp and a gem worth 100gp", "a gem worth 100gp"),
        ("un rubí (1.000 mo) y 20 mo", "un rubí (1.000 mo)"),
    ],
)
def test_a_thing_among_the_coins_is_sent_to_its_own_flag(xlrules, haul, thing):
    assert f'goes apart from the coins: give --item "{thing}"' in xlrules("loot", "party", haul).text
