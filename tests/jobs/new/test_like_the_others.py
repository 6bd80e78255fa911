"""A new sheet gets the rules and the template that the campaign's sheets have."""

from pathlib import Path

import pytest

from tests.support.books import Saved, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.jobs import campaign_of, plan, plan_and_commit, planned_bytes, problems_of
from tests.support.updating import Opened, saved_master
from xlrules.character.stamp import read_stamp
from xlrules.jobs.common.master.given import NotAgreed
from xlrules.jobs.new.customs import customs_of
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.locale.remedies import UseAsTemplate, remedies_in
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=1)

RULE = "rule_cn_per_bonus"


def new_sheet(**options):
    proposal = plan(plan_new, NewRequest(["Bea"], **options), "party")
    assert problems_of(proposal) == []
    assert [change.path for change in proposal.changes] == [Path("party/Bea.xlsx")]
    return Saved(planned_bytes(proposal, "party/Bea.xlsx")), proposal.result.inherited


@pytest.mark.parametrize("lang", ["es", "en"])
def test_it_gets_the_rules_that_were_last_given_and_not_those_that_the_master_has_since(lang):
    master = put("party/master.xlsx", typed_in({RULE: 50}))
    plan_and_commit(plan_new, NewRequest(["Ana"], rules=master), "party")
    put(master, typed_in({RULE: 75}))
    sheet, [note] = new_sheet(lang=lang)
    assert sheet[RULE] == 50
    assert "house rules" in note.text("en")


def test_it_gets_the_rules_of_most_sheets_and_differs_from_them_in_nothing():
    for name, figure in (("Ana", 50), ("Carla", 50), ("Dani", 500)):
        put(f"party/{name}.xlsx", typed_in({"pc_name": name, RULE: figure}))
    plan_and_commit(plan_new, NewRequest(["Bea"]), "party")
    [report] = [each for each in read_party(campaign_of("party")).reports if each.summary.name == "Bea"]
    assert Saved("party/Bea.xlsx")[RULE] == 50
    assert [note for note in report.notes if "rules" in note.text("en")] == []


def test_the_rules_that_it_shares_with_the_book_keep_their_sources():
    put("party/Ana.xlsx", typed_in({"pc_name": "Ana", RULE: 50}))
    data = planned_bytes(plan(plan_new, NewRequest(["Bea"]), "party"), "party/Bea.xlsx")
    assert set(Opened(typed_in({RULE: 50})).contents()) <= set(Opened(data).contents())


def test_sheets_in_subfolders_count_only_if_the_folder_is_known_to_be_a_campaign():
    put("party/players/Ana.xlsx", typed_in({"pc_name": "Ana", RULE: 50}))
    assert new_sheet()[0][RULE] == 100
    assert new_sheet(with_subfolders=True)[0][RULE] == 50


def test_a_master_that_is_all_there_is_gives_its_rules_but_nothing_hidden():
    master = Opened(typed_in({RULE: 50}))
    put("party/master.xlsx", master.saved())
    assert new_sheet()[0][RULE] == 50
    master.cell(RULE).parent.row_dimensions[master.cell(RULE).row].hidden = True
    put("party/master.xlsx", master.saved())
    with pytest.raises(NotAgreed):
        new_sheet()


def test_it_is_made_from_the_master_that_the_others_were_with_the_rules_given_since():
    plan_and_commit(plan_new, NewRequest(["Ana"], template=put("party/master.xlsx", saved_master())), "party")
    plan_and_commit(plan_recalc, RecalcRequest(rules=put("rules.xlsx", typed_in({RULE: 50}))), "party/Ana.xlsx")
    sheet, _ = new_sheet()
    assert "Caídas" in sheet.titles
    assert sheet[RULE] == 50
    assert sheet["pc_name"] == "Bea"


def test_a_master_that_has_changed_since_is_not_handed_out_unasked():
    plan_and_commit(plan_new, NewRequest(["Ana"], template=put("party/master.xlsx", saved_master())), "party")
    put("party/master.xlsx", saved_master("=pc_fall*2"))
    sheet, [note] = new_sheet()
    assert "Caídas" not in sheet.titles
    assert list(remedies_in(note)) == [UseAsTemplate()]


def test_the_usual_game_and_language_are_those_of_most_sheets():
    put("party/master.xlsx", typed_in({}))
    put("party/Gorp.xlsx", typed_in({"pc_name": "Gorp"}, "sombra", "en"))
    assert customs_of(read_party(campaign_of("party")), "es") == ("sombra", "en", [Path("party/master.xlsx")])


@always
@pytest.mark.parametrize(
    ("others", "asked", "lang"),
    [(["en"], None, "en"), (["en"], "es", "es"), (["en", "es"], None, "es"), ([], None, "es")],
)
def test_it_gets_the_language_that_all_the_characters_have(others, asked, lang):
    for own in others:
        put(f"party/{own}.xlsx", typed_in({"pc_name": own}, lang=own))
    proposal = plan(plan_new, NewRequest(["Bea"], lang=asked), "party")
    assert read_stamp(Book(planned_bytes(proposal, "party/Bea.xlsx"))).lang == lang
