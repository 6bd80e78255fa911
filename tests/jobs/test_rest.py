"""A night passes by the posts' rules.

Light armour is free for 7 nights, or 10 with Aguante, and then takes DC 10 and 1 for each further night. Heavier armour
fatigues. With Aguante it takes DC 10 and its penalty for each night, which is halved for medium armour.
"""

from pathlib import Path

import pytest

from tests.support.books import GORP, SUPERMAZAS, Saved, contents, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, notes_of, plan, plan_and_commit, problems_of, words_of
from tests.support.mail import PARTY, collect, gm_sets, gm_undoes, played
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.rest import RestRequest, plan_prospects, plan_rest
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import Collect, NameCell, PassNight, PassNoNight, Update, remedies_in
from xlrules.store.history_file import HISTORY

pytestmark = sampled(tests=2)

DATA = Path(__file__).parents[1] / "data"
SHEET = PARTY / "Gorp.xlsx"


def hero(name="Gorp", **boxes):
    """Puts a Sombra sheet in the party. It wears a chain shirt, which is light, unless it is told otherwise."""
    entries = {**GORP, "pc_name": name, **{f"pc_{key}": value for key, value in boxes.items()}}
    return put(PARTY / f"{name}.xlsx", sheet_of(entries, "sombra"))


def home_made(game, cells, **boxes):
    """Attaches a sheet whose cells, from D1 down, hold these inputs."""
    own = ficha("Gorp", more={f"D{row}": value for row, value in enumerate(boxes.values(), 1)} | cells, gear=(5,))
    named = [("name", "B1"), ("strength", "B6"), ("weight", "B8"), *((key, f"D{n}") for n, key in enumerate(boxes, 1))]
    [change] = plan(plan_attach, AttachRequest(named, game=game), put("own.xlsx", own)).changes
    return put(SHEET, change.data)


def rest(**request):
    return plan_and_commit(plan_rest, RestRequest(**request), PARTY).proposal


def facts(proposal):
    return {each.member.name: each.waking.facts for each in proposal.result.sleepers}


def remedies_of(findings):
    return [remedy for finding in findings for remedy in finding.remedies]


@pytest.mark.parametrize(
    ("armour", "aguante", "before", "sleep", "dc"),
    [
        ("cuero", "no", None, "rested", 0),
        ("cuero", "no", 6, "rested", 0),
        ("cuero", "no", 7, "check", 11),
        ("cuero", "sí", 9, "rested", 0),
        ("cuero", "sí", 10, "check", 11),
        ("cota de escamas", "no", None, "fatigued", 0),
        ("scale mail +1", "no", None, "fatigued", 0),
        ("cota de escamas", "sí", 2, "check", 16),
        ("laminada", "sí", 1, "check", 24),
    ],
)
def test_a_night_in_armour_is_counted_and_judged(armour, aguante, before, sleep, dc):
    hero(armour=armour, aguante=aguante, nights=before)
    proposal, night, is_fatigued = rest(), (before or 0) + 1, sleep == "fatigued"
    assert facts(proposal) == {"Gorp": {"nights": night, "sleep": sleep, "sleep_dc": dc, "fatigued": is_fatigued}}
    assert proposal.result.sleepers[0].waking.must_roll == (sleep == "check")
    saved = Saved(SHEET)
    assert (saved["pc_nights"], saved["out_sleep_dc"], saved["out_fatigued"]) == (night, dc, is_fatigued)


def test_a_night_without_armour_ends_the_count_and_the_fatigue():
    hero(armour="cota de escamas", nights=3)
    ana = hero("Ana", armour=None, shield="escudo pesado", nights=9, fatigued="sí")
    rest(unarmoured=["gorp"])
    for saved in map(Saved, (SHEET, ana)):
        assert (saved["pc_nights"], saved["out_fatigued"]) == (0, False)
    assert Saved(SHEET)["pc_armour"] == "cota de escamas"


@pytest.mark.parametrize("boxes", [{"sleep_check": 3}, {"sleep_check": "=1+out_fortitude"}, {"fatigued": "sí"}])
def test_last_nights_failure_does_not_decide_this_one(boxes):
    put(SHEET, played(hero(nights=8).read_bytes(), **boxes))
    rest()
    saved = Saved(SHEET)
    assert (saved["pc_sleep_check"], saved["pc_fatigued"], saved["out_fatigued"]) == (None, None, False)


def test_nor_does_a_no_that_was_typed_for_last_night():
    hero(armour="cota de escamas", nights=1, fatigued="no")
    rest()
    assert Saved(SHEET)["out_fatigued"] is True


def test_a_failure_that_is_named_alone_passes_no_further_night():
    hero(nights=7)
    others = [hero("Ana", nights=7), put(PARTY / "s.xlsx", sheet_of(SUPERMAZAS))]
    rest()
    gm_sets("exhausted=yes", path=others[1])
    before = [each.read_bytes() for each in others]
    assert list(facts(rest(failed=["Gorp"]))) == ["Gorp"]
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_fatigued"]) == (8, True)
    assert [each.read_bytes() for each in others] == before
    assert not rest(failed=["Gorp"]).changes


def test_a_failure_may_come_with_its_night():
    hero(nights=7)
    rest(nights=1, failed=["Gorp.xlsx"])
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_fatigued"]) == (8, True)


@pytest.mark.parametrize(("total", "kept"), [(10, 10), (11, None)])
def test_the_gms_word_clears_a_total_that_would_pass(total, kept):
    hero(nights=8, sleep_check=total)
    rest(failed=["Gorp"])
    assert (Saved(SHEET)["pc_sleep_check"], Saved(SHEET)["out_fatigued"]) == (kept, True)


@pytest.mark.parametrize(
    ("request_", "said", "remedies"),
    [
        ({"failed": ["Gorp"]}, "had no check to fail last night", [PassNight()]),
        ({"failed": ["Gorp"], "nights": 2}, "several of these nights", [PassNoNight()]),
        ({"failed": ["Gorp"], "nights": 1, "unarmoured": ["Gorp"]}, "without a check", []),
        ({"failed": ["Supermazas"], "nights": 1}, "without a check", []),
        ({"failed": ["Gorp"], "nights": 1, "without": ["Gorp"]}, "nobody who takes part", []),
        ({"unarmoured": ["Gorb"]}, "give one of Supermazas, Gorp", []),
        ({"nights": 10**9}, "at most 1000", []),
    ],
)
def test_a_request_that_cannot_be_right_is_rejected_with_its_cause(request_, said, remedies):
    hero(nights=7)
    put(PARTY / "s.xlsx", sheet_of(SUPERMAZAS))
    with pytest.raises(BadRequest) as raised:
        rest(**request_)
    assert said in raised.value.reason.text("en")
    assert list(remedies_in(raised.value.reason)) == remedies


def test_namesakes_are_told_apart_by_their_files():
    first = hero(nights=8)
    gm_sets("gold=1")
    first.rename(PARTY / "a.xlsx")
    hero("b", nights=8)
    gm_sets("name=Gorp", path=PARTY / "b.xlsx")
    with pytest.raises(BadRequest, match="give the file"):
        rest(failed=["Gorp"])
    assert [change.path.name for change in rest(failed=["b"]).changes] == ["b.xlsx"]


def test_several_nights_give_each_check_and_end_as_single_ones_do():
    hero(nights=6)
    [sleeper] = rest(nights=4).result.sleepers
    assert sleeper.waking.checks == [(8, 11), (9, 12), (10, 13)]
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_sleep_dc"]) == (10, 13)


def test_the_campaigns_rules_decide_and_not_a_players_own():
    hero("Ana", nights=7)
    hero("Bea", nights=7)
    put(SHEET, sheet_of({**GORP, "pc_nights": 7, "rule_free_nights": 30}, "sombra"))
    assert facts(rest())["Gorp"]["sleep_dc"] == 11


def test_it_ends_exhaustion_and_heals_nobody():
    tired = put(PARTY / "a.xlsx", sheet_of({**SUPERMAZAS, "pc_exhausted": "sí", "pc_hp": 2, "pc_hp_max": 8}))
    put(PARTY / "b.xlsx", sheet_of({**SUPERMAZAS, "pc_name": "Bea"}))
    [change] = rest().changes
    assert [(cell.name, cell.new) for cell in change.cells] == [("pc_exhausted", "no")]
    assert change.path == tired


def test_the_fallen_sleep_and_masters_blanks_and_the_absent_do_not():
    hero(hp=0, hp_max=9)
    hero("Ana")
    put(PARTY / "maestra.xlsx", sheet_of({"pc_armour": "cuero"}, "sombra"))
    put(PARTY / "blank.xlsx", sheet_of({"pc_name": "Nadie"}, "sombra"))
    put(PARTY / "s.xlsx", sheet_of({**SUPERMAZAS, "pc_exhausted": "sí"}))
    proposal = rest(without=["Ana"], game="sombra")
    assert list(facts(proposal)) == ["Gorp"]
    assert [change.path for change in proposal.changes] == [SHEET]


def test_a_party_of_nobody_is_rejected():
    hero()
    with pytest.raises(Rejected, match="nobody to rest"):
        rest(game="cyclopedia")


@always
@pytest.mark.parametrize(("box", "value"), [("armour", "cota de xyz"), ("nights", "muchas")])
def test_a_box_that_cannot_be_read_stops_the_night_for_all(box, value):
    hero("Ana")
    hero(**{"nights": 5, box: value})
    proposal = rest()
    [problem] = problems_of(proposal)[-1:]
    assert (problem.file, proposal.changes) == (str(SHEET), ())
    assert problem.cell


def test_so_does_a_file_that_cannot_be_read_until_it_is_left_out():
    hero(nights=7)
    put(PARTY / "Ana.xlsx", b"half a download")
    assert not rest().changes
    assert rest(without=["Ana"]).changes
    assert rest(failed=["Gorp"]).changes


def test_so_does_an_older_copy_in_a_sheets_place():
    hero()
    gm_sets("gold=5")
    sent = SHEET.read_bytes()
    rest()
    put(SHEET, played(sent, gold=4))
    proposal = rest()
    assert not proposal.changes
    assert Collect(str(PARTY)) in remedies_of(proposal.findings)


def test_an_armour_that_is_only_a_penalty_is_counted_and_left_to_the_gm():
    hero(armour=-3)
    proposal = rest()
    assert facts(proposal)["Gorp"] == {"nights": 1, "sleep": None, "sleep_dc": 0, "fatigued": False}
    assert any("how heavy" in words_of(note) for note in notes_of(proposal))
    rest(failed=["Gorp"])
    assert Saved(SHEET)["out_fatigued"] is True


@always
def test_undo_takes_back_the_failure_and_then_the_night():
    hero(nights=7)
    gm_sets("gold=5")
    before = contents(PARTY)
    rest()
    rest(failed=["Gorp"])
    assert '"job": "rest"' in (PARTY / HISTORY).read_text(encoding="utf-8")
    gm_undoes()
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_fatigued"]) == (8, False)
    gm_undoes()
    assert contents(PARTY) == before


def test_collect_merges_it_with_a_late_copy():
    hero(nights=8, sleep_check=15)
    tired = put(PARTY / "s.xlsx", sheet_of({**SUPERMAZAS, "pc_exhausted": "sí"}))
    gm_sets("gold=100")
    late = [played(each.read_bytes(), gold=80) for each in (SHEET, tired)]
    rest()
    rest(failed=["Gorp"])
    assert not collect(*late).questions
    saved = Saved(SHEET)
    assert (saved["pc_gold"], saved["pc_nights"], saved["pc_sleep_check"], saved["out_fatigued"]) == (80, 9, None, True)
    assert (Saved(tired)["pc_gold"], Saved(tired)["pc_exhausted"]) == (80, "no")


@pytest.mark.parametrize("frozen", ["format-1", "format-2"])
def test_an_older_sheet_counts_its_nights_and_says_that_it_lacks_fatigue(frozen):
    put(SHEET, (DATA / frozen / "Gorp.xlsx").read_bytes())  # on its eighth night in a chain shirt
    tired = put(PARTY / "s.xlsx", played((DATA / frozen / "Supermazas.xlsx").read_bytes(), exhausted="sí"))
    assert Update() in remedies_of(notes_of(rest()))
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_sleep_dc"], Saved(tired)["pc_exhausted"]) == (9, 12, "no")
    refused = rest(failed=["Gorp"])
    assert (remedies_of(problems_of(refused)), refused.changes) == ([Update()], ())
    plan_and_commit(plan_update, UpdateRequest(), PARTY)
    rest(failed=["Gorp"])
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_fatigued"]) == (9, True)


def test_an_older_home_made_sheet_does_the_same():
    put(SHEET, (DATA / "format-2" / "attached-sombra.xlsx").read_bytes())
    rest(nights=8)
    assert Saved(SHEET)["out_sleep_dc"] == 11
    assert remedies_of(problems_of(rest(failed=["Gorp"]))) == [Update()]
    plan_and_commit(plan_update, UpdateRequest(), PARTY)
    rest(failed=["Gorp"])
    assert (Saved(SHEET)["pc_nights"], Saved(SHEET)["out_fatigued"]) == (8, True)


def test_a_home_made_sheet_is_written_in_its_own_cells():
    home_made("sombra", {}, armour="cuero", nights=7, sleep_check="=12+2", fatigued="no")
    rest(nights=1, failed=["Gorp"])
    assert [Saved(SHEET)[cell] for cell in ("D2", "D3", "D4", "out_fatigued")] == [8, None, "sí", True]


def test_a_home_made_sheet_with_no_cell_for_armour_says_so():
    home_made("sombra", {})
    [remedy] = remedies_of(notes_of(rest()))
    assert isinstance(remedy, NameCell)
    assert remedy.key.text("en") == "armour"


def test_a_home_made_tick_box_stays_one():
    put(SHEET, attached(ficha(more={"D1": True}), ("exhausted", "D1")))
    rest()
    assert Saved(SHEET)["D1"] is False


def test_a_home_made_formula_is_kept_and_the_gm_is_told():
    home_made("cyclopedia", {"E1": 50}, exhausted="=E1>45")
    proposal = rest()
    assert not proposal.changes
    assert any("S!D1" in words_of(note) for note in notes_of(proposal))


def test_the_gm_is_asked_of_each_one_only_what_would_change_their_night():
    hero("Ana", nights=7)
    hero("Bea", armour="cota de escamas")
    hero("Cid", armour=None)
    prospects = plan(plan_prospects, RestRequest(1), PARTY).result
    assert [each.member.name for each in prospects if each.may_fail] == ["Ana"]
    assert [each.member.name for each in prospects if each.armour_matters] == ["Ana", "Bea"]


@pytest.mark.parametrize(("before", "nights"), [(7, 3), (0, 1), (0, 0)])
def test_a_failure_that_would_be_refused_is_not_offered_and_its_prospect_says_why(before, nights):
    path = hero(nights=before)
    assert not plan(plan_prospects, RestRequest(nights), PARTY).result[0].may_fail
    with pytest.raises(BadRequest) as refusal:
        rest(nights=nights, failed=[path])
    [prospect] = plan(plan_prospects, RestRequest(nights, [path]), PARTY).result
    assert [line.text("en") for line in prospect.news] == [refusal.value.reason.text("en")]
    assert prospect.may_fail  # so that it can be taken back


def test_a_tick_for_a_file_that_has_left_the_party_is_passed_over():
    hero()
    master = hero("Maestra")
    assert list(facts(rest(nights=1, failed=[master], unarmoured=[master]))) == ["Gorp"]
