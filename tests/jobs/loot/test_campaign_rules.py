"""Shares come from the campaign's rules and the format's formulas, whatever one sheet has made of them."""

from pathlib import Path

import pytest

from tests.support.books import GORP, Saved, cell_of, edited, first_release, put, typed_in, with_formula, with_rows
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, plan_and_commit, problems_of, words_of
from xlrules.character.create import fill
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import GiveRules, remedies_in

pytestmark = sampled(tests=1)

# A fighter with a Strength of 10 has no bonus to experience, nor to what they carry.
FIGHTER = {"pc_class": "guerrero", "pc_strength": 10}
# The coins' rows are platinum, gold, electrum, silver and copper.
DEAR_GOLD = {"col_coins_gold": [5, 5]}
SPARE_ROW = 78


def fighter(name, entries=(), make=typed_in, **design):
    return make({**FIGHTER, "pc_name": name, **dict(entries)}, **design)


def party_with(ana, others=("Bea", "Cid")):
    put("p/Ana.xlsx", ana)
    for name in others:
        put(f"p/{name}.xlsx", fighter(name))


def shares(coins="900", *items, paths=("p",)):
    return plan(plan_loot, LootRequest(coins, items), *paths).result.sharing.shares


def experience(**options):
    return [share.experience for share in shares(**options)]


def overrulings(proposal):
    return {Path(note.file).name: words_of(note) for note in notes_of(proposal) if "overruled" in words_of(note)}


def retype(path, entries):
    put(path, fill(Path(path).read_bytes(), entries))


@pytest.mark.parametrize("lang", ["es", "en"])
@pytest.mark.parametrize(
    "altered",
    [DEAR_GOLD, {"out_xp_bonus": 0.5}, {"col_prime_percent": [-20, -10, 50]}, {"calc_strength": 18}],
    ids=lambda altered: next(iter(altered)),
)
def test_nobody_earns_more_by_an_altered_sheet_and_the_gm_is_told_whose_it_is(altered, lang):
    party_with(fighter("Ana", altered, lang=lang))
    outcome = plan_and_commit(plan_loot, LootRequest("900", apply=True, experience=True), "p")
    assert [Saved(f"p/{name}.xlsx")["pc_experience"] for name in ("Ana", "Bea", "Cid")] == [300, 300, 300]
    assert list(overrulings(outcome.proposal)) == ["Ana.xlsx"]


def test_the_json_says_who_is_overruled(xlrules):
    party_with(fighter("Ana", {"out_xp_bonus": 0.5}))
    [note] = xlrules("loot", "p", "900", "--json").json["notes"]
    assert Path(note["file"]).name == "Ana.xlsx"
    assert note["message"].startswith("it was overruled")


@always
def test_the_sheet_itself_keeps_what_was_typed_in_it():
    party_with(fighter("Ana", {**DEAR_GOLD, "out_xp_bonus": 0.5}))
    plan_and_commit(plan_loot, LootRequest("900", apply=True), "p")
    assert Saved("p/Ana.xlsx")["col_coins_gold"][1] == 5
    assert Saved("p/Ana.xlsx")["out_xp_bonus"] == 0.5


def test_a_figure_over_the_bonus_gives_way_to_the_true_bonus():
    party_with(ana := fighter("Ana", {"pc_strength": 16, "out_xp_bonus": 0.5}))
    proposal = plan(plan_loot, LootRequest("900"), "p")
    assert [share.experience for share in proposal.result.sharing.shares] == [330, 300, 300]
    assert f"{cell_of(ana, 'out_xp_bonus')} as 0.1, and not 0.5" in overrulings(proposal)["Ana.xlsx"]


def test_a_class_keeps_its_own_prime_requisite():
    party_with(
        fighter(
            "Ana", {"pc_wisdom": 18, "col_classes_first": ["sabiduría"] * 2, "col_classes_second": ["sabiduría"] * 2}
        )
    )
    assert experience() == [300, 300, 300]


def _scoped_coin_weight(editor, areas):
    names = editor.section("definedNames")
    for tab in {area.tab for area in areas.values()}:
        names.append(name := names.makeelement(names[0].tag, {"name": "rule_coin_cn", "localSheetId": str(tab)}))
        name.text = "0"


IN_PLATE = {"inv_item": ["coraza"]}
# Plate mail weighs 500 cn, and so does a purse of 500 coins. Either leaves 90'.
LIGHTENED = {
    "a figure over the weight": lambda: fighter("Ana", {**IN_PLATE, "out_weight": 0}),
    "a formula over the weight": lambda: with_formula(fighter("Ana", IN_PLATE), "out_weight", "1+1"),
    "an item's weight": lambda: fighter("Ana", {**IN_PLATE, "col_items_weight": [100, 200, 300, 400, 450, 5]}),
    "the bands": lambda: fighter("Ana", {**IN_PLATE, "col_speed_limit": [700]}),
    "a setting": lambda: fighter("Ana", {"pc_gold": 500, "rule_coin_cn": 0.1}),
    "a synonym": lambda: fighter("Ana", {"inv_item": ["plate"], "col_synonyms_others": ["plate"]}),
    "a row under a synonym": lambda: with_rows(
        fighter("Ana", {"inv_item": ["plate armor"]}), "table_items", SPARE_ROW, [["plate armor", None, None, 1]]
    ),
    "a name scoped to a tab": lambda: edited(fighter("Ana", {"pc_gold": 500}), _scoped_coin_weight),
    "the bands of format 1": lambda: fighter("Ana", {**IN_PLATE, "col_speed_limit": [700]}, first_release),
}


@pytest.mark.parametrize("how", LIGHTENED)
def test_the_load_is_split_by_the_true_pace(how):
    party_with(LIGHTENED[how]())
    assert [share.load.carrier.pace() for share in shares()] == [90, 120, 120]


def test_sombras_loads_go_by_the_campaigns_rules_too():
    # By her own table Ana has a heavy load, and would be spared the 9 kg of coins.
    for name, entries in {"Ana": {"col_armour_weight": [5, 7.5, 10, 50]}, "Bea": {}, "Cid": {}}.items():
        put(f"p/{name}.xlsx", typed_in({**GORP, "pc_name": name, **entries}, "sombra"))
    assert [share.weight for share in shares()] == [3, 3, 3]


def test_the_screen_rests_on_the_same_rules():
    party_with(fighter("Ana", {"pc_gold": 500, **DEAR_GOLD, "col_speed_limit": [700]}))
    [ana, *_] = plan(plan_party, PartyRequest(Path("screen.xlsx")), "p").result.facts["cyclopedia"]
    assert ana["gold"] == 500
    assert ana["running"] == 90


def test_a_players_own_item_still_weighs_in_a_sheet_that_is_overruled():
    ana = fighter("Ana", {"inv_item": ["yunque"], **DEAR_GOLD})
    party_with(with_rows(ana, "table_items", SPARE_ROW, [["yunque", None, None, 900]]))
    assert shares()[0].load.carrier.pace() == 60


@pytest.mark.parametrize(("item", "weight"), [("yunque", 90), ("daga +1", 10), ("coraza", 500)])
def test_an_item_of_the_haul_weighs_what_a_player_says_only_if_the_campaign_lacks_it(item, weight):
    ana = fighter("Ana", {"col_items_weight": [100, 200, 300, 400, 450, 600]})
    party_with(with_rows(ana, "table_items", SPARE_ROW, [["yunque", None, None, 90], ["daga +1", None, None, 70]]))
    assert sum(share.weight for share in shares("0", item)) == weight


def test_the_master_outvotes_every_sheet_even_when_it_is_gone():
    party_with(fighter("Ana"))
    plan_and_commit(plan_recalc, RecalcRequest(put("master.xlsx", typed_in({"col_coins_gold": [5, 2]}))), "p")
    Path("master.xlsx").unlink()
    for name in ("Ana", "Bea", "Cid"):
        put(f"p/{name}.xlsx", fighter(name, DEAR_GOLD))
    assert experience() == [600, 600, 600]


@pytest.mark.parametrize(
    "make", [lambda: fighter("Ana", make=first_release), lambda: attached(ficha(), ("class", "D1"))]
)
def test_a_sheet_without_the_class_tables_earns_by_the_masters(make):
    put("p/Ana.xlsx", fill(make(), FIGHTER))
    plan_and_commit(plan_recalc, RecalcRequest(put("m.xlsx", typed_in({"col_prime_percent": [-20, -10, 2]}))), "p")
    assert experience(coins="100") == [102]


def test_the_gms_own_formula_is_the_formats_own():
    master = put("master.xlsx", with_formula(typed_in({}), "out_xp_bonus", "1/5"))
    plan_and_commit(plan_new, NewRequest(["Ana", "Bea"], template=master), "p", out="p")
    retype("p/Ana.xlsx", {**FIGHTER, "out_xp_bonus": 0.5})
    retype("p/Bea.xlsx", FIGHTER)
    proposal = plan(plan_loot, LootRequest("200"), "p")
    assert [share.experience for share in proposal.result.sharing.shares] == [120, 120]
    assert list(overrulings(proposal)) == ["Ana.xlsx"]


def test_a_character_who_is_the_master_keeps_the_gms_formula():
    party_with(with_formula(fighter("Ana"), "out_xp_bonus", "IF(pc_strength>0,1/5,0)"))
    plan_and_commit(plan_update, UpdateRequest(Path("p/Ana.xlsx")), "p")
    assert experience() == [360, 360, 360]


def test_a_copy_of_a_sheet_is_no_second_vote():
    party_with(fighter("Ana", DEAR_GOLD), others=["Bea"])
    put("p/Ana (1).xlsx", fighter("Ana", DEAR_GOLD))
    with pytest.raises(Rejected) as rejection:
        shares(paths=["p/Ana.xlsx", "p/Bea.xlsx"])
    assert "the sheets disagree" in rejection.value.reason.text("en")


def test_each_rule_has_its_own_majority():
    put("p/Ana.xlsx", fighter("Ana", {"col_coins_gold": [5, 2]}))
    put("p/Bea.xlsx", fighter("Bea", {"col_coins_gold": [5, 2], "col_prime_percent": [-20, -10, 1]}))
    put("p/Cid.xlsx", fighter("Cid", {"col_prime_percent": [-20, -10, 1]}))
    assert experience() == [606, 606, 606]


def test_the_rest_of_the_folder_votes_when_one_sheet_is_named():
    party_with(fighter("Ana", DEAR_GOLD))
    assert experience(paths=["p/Ana.xlsx"]) == [900]


def test_a_master_that_nobody_was_given_has_no_vote():
    party_with(fighter("Ana"), others=())
    put("p/master.xlsx", typed_in(DEAR_GOLD))
    assert experience() == [900]


def test_a_tie_that_matters_stops_the_share_out_and_names_that_rule_alone():
    party_with(fighter("Ana", {**DEAR_GOLD, "rule_rest_minutes": 7}), others=["Bea"])
    with pytest.raises(Rejected) as rejection:
        plan(plan_loot, LootRequest("900", apply=True, experience=True), "p")
    words = rejection.value.reason.text("en")
    assert f"Coins, gold is 1 in {Path('p/Bea.xlsx')}, but 5 in {Path('p/Ana.xlsx')}. " in words
    assert list(remedies_in(rejection.value.reason)) == [GiveRules()]


def test_a_tie_that_does_not_matter_stops_nothing():
    party_with(fighter("Ana", {"col_coins_gold": [50], "rule_rest_minutes": 7}), others=["Bea"])
    outcome = plan_and_commit(plan_loot, LootRequest("600", apply=True, experience=True), "p")
    assert problems_of(outcome.proposal) == []
    assert Saved("p/Ana.xlsx")["pc_experience"] == 300


def test_a_players_own_row_is_no_tie():
    ana = with_rows(fighter("Ana", {"inv_item": ["yunque"]}), "table_items", SPARE_ROW, [["yunque", None, None, 900]])
    party_with(ana, others=["Bea"])
    assert shares()[0].load.carrier.pace() == 60


def test_a_majority_is_not_enough_once_the_copy_of_the_rules_is_damaged():
    party_with(fighter("Ana"))
    plan_and_commit(plan_recalc, RecalcRequest(put("master.xlsx", typed_in({}))), "p")
    put("p/xlrules-backups/cyclopedia.rules.json", b"{")
    for name in ("Ana", "Bea"):
        retype(f"p/{name}.xlsx", DEAR_GOLD)
    with pytest.raises(Rejected):
        shares()
