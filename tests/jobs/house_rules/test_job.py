"""The GM's edits are tried on the party, and given to it as a master's rules are."""

import re
from pathlib import Path

import pytest

from tests.jobs.house_rules.steps import box_of, listed, moves, row_of, send, tried, typed
from tests.support.books import SPARE_ITEM, SUPERMAZAS, Saved, contents, first_release, put, typed_in, with_rows
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, plan_and_commit, problems_of, words_of
from tests.support.updating import saved_master
from xlrules.character.create import fill
from xlrules.character.opening import open_character
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.house_rules.edits import RowEdit, RuleEdits
from xlrules.jobs.house_rules.job import BadEdits
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.undo import UndoRequest, plan_undo
from xlrules.jobs.update import UpdateRequest, plan_update

pytestmark = [sampled(tests=0), pytest.mark.usefixtures("party")]
# Strength 18 then takes 150 cn off 660, which leaves 510: the second band.
WEAKER = RuleEdits({"cn_per_bonus": "50"})
SHEET = Path("p/Supermazas.xlsx")


def notes(proposal):
    return {Path(note.file).stem: words_of(note) for note in notes_of(proposal)}


def test_trying_tells_whose_figures_move_and_writes_nothing():
    proposal = tried(WEAKER)
    moved = moves(proposal.result.movements)
    assert moved["Supermazas"]["Load"] == ("360", "510")
    assert moved["Supermazas"]["Speed"] == ("120' (40')", "90' (30')")
    assert [change.text("en") for change in proposal.result.changes] == ["cn per Strength point: 100 -> 50"]
    assert not proposal.changes


def test_the_partys_new_pace_is_told():
    news = tried(typed("speed", "800", running="75")).result.movements.news
    assert "The party moves at 75' (30')." in [line.text("en") for line in news]


def test_a_figure_that_the_partys_tables_lack_is_told_by_its_label():
    result = tried(RuleEdits({"free_nights": "3"}), "sombra").result
    assert "CD de Fortaleza" in moves(result.movements)["Gorp"]


@always
def test_sending_does_what_trying_told_and_leaves_the_other_game_alone():
    gorp, told = Path("p/Gorp.xlsx").read_bytes(), moves(tried(WEAKER).result.movements)
    proposal = send(WEAKER)
    assert problems_of(proposal) == []
    assert moves(proposal.result.movements) == told
    assert Saved(SHEET)["out_running"] == 90
    assert Saved("p/Putamierdus.xlsx")["rule_cn_per_bonus"] == 50
    assert Path("p/Gorp.xlsx").read_bytes() == gorp


@always
def test_only_the_edited_cells_of_a_sheet_change():
    before = open_character(SHEET.read_bytes()).rules.tables
    send(WEAKER)
    assert open_character(SHEET.read_bytes()).rules.tables == before


def test_the_campaign_keeps_the_rules_until_they_are_undone():
    before = contents("p")
    send(WEAKER)
    for name in ("Ana", "Bea", "Eva"):
        put(f"late/{name}.xlsx", typed_in({"pc_name": name})).rename(f"p/{name}.xlsx")
    assert box_of(listed(), "cn_per_bonus").text == "50"
    plan_and_commit(plan_undo, UndoRequest(), "p")
    assert box_of(listed(), "cn_per_bonus").text == "100"
    assert before.items() <= contents("p").items()


def test_a_copy_that_comes_back_late_is_given_the_rules():
    late = put("mail/Supermazas.xlsx", fill(SHEET.read_bytes(), {"pc_hp": 3}))
    send(WEAKER)
    plan_and_commit(plan_collect, CollectRequest([str(late)]), "p")
    assert Saved(SHEET)["pc_hp"] == 3
    assert Saved(SHEET)["rule_cn_per_bonus"] == 50


def test_a_new_character_starts_with_the_rules():
    send(WEAKER)
    plan_and_commit(plan_new, NewRequest(["Eva"]), "p", out="p")
    assert Saved("p/Eva.xlsx")["rule_cn_per_bonus"] == 50


def test_later_edits_add_to_earlier_ones_and_an_empty_setting_goes_back():
    send(WEAKER)
    send(typed("speed", "400", limit="600"))
    assert Saved(SHEET)["out_load"] == 510
    assert Saved(SHEET)["out_running"] == 120
    send(RuleEdits({"cn_per_bonus": ""}))
    assert Saved(SHEET)["out_load"] == 360


def test_a_new_band_takes_its_place_in_order():
    send(typed("speed", "+1", limit="1000 cn", running="75", encounter="25"))
    assert Saved(SHEET)["col_speed_limit"][:5] == [400, 800, 1000, 1200, 1600]


def test_a_removed_band_leaves_rules_that_can_be_edited_again():
    send(RuleEdits(tables={"speed": {"800": RowEdit(is_removed=True)}}))
    assert problems_of(send(WEAKER)) == []
    assert Saved(SHEET)["out_running"] == 60


@pytest.mark.parametrize(("job", "asking"), [(plan_recalc, RecalcRequest), (plan_update, UpdateRequest)])
def test_a_master_that_lost_a_middle_band_this_way_can_still_be_sent(job, asking):
    master = put("p/master.xlsx", typed_in({}))
    send(RuleEdits(tables={"speed": {"800": RowEdit(is_removed=True)}}), masters_too=True)
    assert problems_of(plan_and_commit(job, asking(master), "p").proposal) == []
    assert Saved(master)["col_speed_limit"][:3] == Saved(SHEET)["col_speed_limit"][:3] == [400, 1200, 1600]


def test_a_new_item_is_known_in_both_languages_and_can_be_removed_again():
    put(SHEET, typed_in({**SUPERMAZAS, "inv_item": ["yunque de viaje"]}))
    item = RowEdit({"name": "travel anvil", "alias": "yunque de viaje", "kind": "Equipo", "weight": "12,5"})
    send(RuleEdits(tables={"items": {"+1": item}, "prices": {"+1": RowEdit({"name": "Travel Anvil", "gold": "3"})}}))
    assert Saved(SHEET)["out_weight"] == 12.5
    assert "yunque de viaje" in Saved(SHEET)["col_prices_name"]
    assert "travel anvil" in Saved("p/Putamierdus.xlsx")["col_items_name"]
    gone = {"yunque de viaje": RowEdit(is_removed=True)}
    removal = RuleEdits(tables={"items": gone, "prices": gone})
    assert moves(tried(removal).result.movements)["Supermazas"]["Weight"] == ("12.5", "0")
    send(removal)
    assert "yunque de viaje" not in Saved(SHEET)["col_items_name"]


def test_a_name_that_looks_like_a_formula_stays_text():
    send(typed("mounts", "+1", name="=1+1\x00", speed="90", load="100"))
    assert "=1+1" in Saved(SHEET)["col_mounts_name"]


def test_a_players_own_item_stays_theirs():
    put(SHEET, with_rows(typed_in(SUPERMAZAS), "table_items", SPARE_ITEM, [["tótem", None, None, 30]]))
    send(WEAKER)
    assert "tótem" in Saved(SHEET)["col_items_name"]
    assert "tótem" not in Saved("p/Putamierdus.xlsx")["col_items_name"]


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        (typed("speed", "800", running="130"), "Speed by load, Up to (cn) 800: .*make each band slower"),
        (typed("speed", "800", limit="400"), "400 is twice"),
        (typed("speed", "∞", limit="3000"), "end it with a band up to ∞"),
        (typed("items", "daga", weight="-1"), "Equipment catalogue, dagger: .*type a number, 0 or more"),
        (typed("items", "daga", weight="1.250"), "type 1250 or 1.25"),
        (typed("items", "daga", weight="9" * 20), "type a smaller number"),
        (typed("items", "daga", damage="d" * 501), "keep it to 500 letters"),
        (typed("items", "daga", kind="pointy"), "type one of: armour, shield"),
        (typed("items", "+1", weight="5"), "row without a name: .*fill it in"),
        (typed("items", "+1", name="DAGA", weight="5"), "is twice"),
        (typed("items", "nothing", weight="5"), "no longer in the rules"),
        (typed("prices", "+1", name="zzz", gold="5"), "is in no catalogue"),
        (typed("levels", "mediano 8", experience="5"), "Levels, halfling 8: .*more than the last"),
        (RuleEdits({"rounds_per_con": "2,5"}), "Rounds per Constitution.*type a whole number"),
    ],
)
def test_a_bad_edit_is_refused_with_its_place_and_its_fix(edits, said):
    with pytest.raises(BadEdits) as refusal:
        send(edits)
    assert re.search(said.replace("(cn)", r"\(cn\)"), refusal.value.reason.text("en"))


def test_a_rule_of_another_game_is_refused():
    with pytest.raises(BadRequest, match="has no such rule: free_nights"):
        tried(RuleEdits({"free_nights": "3"}))


def test_a_game_with_only_a_master_has_nobody_to_send_to():
    Path("p/Gorp.xlsx").unlink()
    put("p/master.xlsx", typed_in({}, "sombra"))
    with pytest.raises(BadRequest, match="there is no sheet of Sombra"):
        send(RuleEdits({"free_nights": "3"}), "sombra", masters_too=True)


def test_an_older_sheet_and_an_attached_one_get_the_rules_and_a_stranger_is_left_alone():
    put(SHEET, first_release(SUPERMAZAS))
    put("p/own.xlsx", attached(ficha()))
    put("p/stranger.xlsx", ficha())
    stranger, proposal = Path("p/stranger.xlsx").read_bytes(), send(WEAKER)
    assert Saved(SHEET)["out_running"] == 90
    assert Saved("p/own.xlsx")["rule_cn_per_bonus"] == 50
    assert "attach it" in notes(proposal)["stranger"]
    assert Path("p/stranger.xlsx").read_bytes() == stranger


def test_one_sheet_is_brought_back_to_the_rules_and_no_other_is_written():
    ana = put("p/Ana.xlsx", typed_in({"pc_name": "Ana", "rule_cn_per_bonus": 200}))
    proposal = send(game=None, file=str(ana))
    assert [report.file for report in proposal.result.reports] == [str(ana)]
    assert Saved(ana)["rule_cn_per_bonus"] == 100
    assert listed().odd_sheets == []


class TestSheetsFromAMaster:
    MASTER = Path("p/master.xlsx")

    @pytest.fixture(autouse=True)
    def _from_the_master(self, party):
        noted = with_rows(saved_master(), "table_items", SPARE_ITEM, [["tótem", *[None] * 2, 30, *[None] * 3, "p. 7"]])
        plan_and_commit(plan_update, UpdateRequest(put(self.MASTER, noted)), "p")

    def test_they_keep_its_tabs_its_record_its_rows_and_its_notes(self):
        before = open_character(SHEET.read_bytes())
        send(WEAKER)
        after = open_character(SHEET.read_bytes())
        assert [tab.title for tab in after.book.tabs] == [tab.title for tab in before.book.tabs]
        assert after.master.version == before.master.version
        assert after.rules.tables == before.rules.tables
        assert row_of(listed(), "items", "tótem").source == "p. 7"
        assert problems_of(plan(plan_recalc, RecalcRequest(), "p")) == []

    def test_the_master_is_left_alone_and_the_gm_is_told(self):
        before, proposal = self.MASTER.read_bytes(), send(WEAKER)
        assert self.MASTER.read_bytes() == before
        assert notes(proposal)["master"].endswith("cn per Strength point: 50 -> 100")

    def test_the_master_gets_them_too_if_asked(self):
        proposal = send(WEAKER, masters_too=True)
        assert Saved(self.MASTER)["rule_cn_per_bonus"] == 50
        assert "master" not in notes(proposal)

    def test_the_gm_is_told_of_a_master_that_is_elsewhere(self):
        self.MASTER.unlink()
        assert any("make them there too" in words_of(note) for note in notes_of(tried(WEAKER)))


def test_a_bands_new_limit_is_one_change():
    [change] = tried(typed("speed", "800", limit="900")).result.changes
    assert change.text("en").endswith(": 800 -> 900")
