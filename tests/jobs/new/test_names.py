"""`new` makes a sheet for each name."""

from pathlib import Path

import pytest

from tests.support.books import Saved, put
from tests.support.breadth import sample, sampled
from tests.support.jobs import plan, planned_bytes, problems_of, words_of
from tests.support.lint import lint
from xlrules.character.create import file_name
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.report import Status
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.locale.remedies import Replace

pytestmark = sampled()


def reports_once_written(proposal):
    paths = [put(change.path, change.data) for change in proposal.changes]
    return plan(plan_recalc, RecalcRequest(), *paths).result.reports


@pytest.mark.parametrize(("edition", "ending"), [("portable", ".xlsx"), ("lambda", ".xlsx"), ("xlwings", ".xlsm")])
@pytest.mark.parametrize(("game", "lang"), sample([("cyclopedia", "en"), ("sombra", "es")], every=2, start=1))
def test_new_sheets_carry_their_values(game, lang, edition, ending):
    proposal = plan(plan_new, NewRequest(["Ana", "Íñigo"], game=game, lang=lang, edition=edition), "a/b")
    data = planned_bytes(proposal, f"a/b/Íñigo{ending}")
    assert problems_of(proposal) == []
    assert Saved(data)["pc_name"] == "Íñigo"
    assert Saved(data)["xlrules_game"] == game
    assert Saved(data)["out_weight"] == 0
    assert lint(data) == []
    assert [report.status for report in reports_once_written(proposal)] == [Status.UNCHANGED] * 2


def test_a_file_that_exists_is_left_and_the_others_are_made():
    put("Ana.xlsx", b"mine")
    proposal = plan(plan_new, NewRequest(["Ana", "Bea"]), ".")
    [problem] = problems_of(proposal)
    assert problem.file == "Ana.xlsx"
    assert problem.remedies == [Replace()]
    assert [change.path for change in proposal.changes] == [Path("Bea.xlsx")]


def test_a_file_that_exists_is_replaced_if_that_is_asked_for():
    put("Ana.xlsx", b"mine")
    proposal = plan(plan_new, NewRequest(["Ana"], force=True), ".")
    assert problems_of(proposal) == []
    assert Saved(planned_bytes(proposal, "Ana.xlsx"))["pc_name"] == "Ana"


@pytest.mark.parametrize(("names", "said"), [(["Cid", "CID"], "would share a file"), ([" "], "a name of 1 to")])
def test_names_that_give_no_file_of_their_own(names, said):
    with pytest.raises(BadRequest) as rejected:
        plan(plan_new, NewRequest(names), ".")
    assert said in str(rejected.value.reason)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("=1+1", "=1+1.xlsx"),
        ("../a\\b", "__a_b.xlsx"),
        ("con", "_con.xlsx"),
        ("Sr. X.", "Sr. X.xlsx"),
        ("~$x", "_$x.xlsx"),
        ('a<"&\x07', "a__&_.xlsx"),
    ],
)
def test_a_name_stays_text_and_one_file(name, file):
    proposal = plan(plan_new, NewRequest([name]), ".")
    assert file_name(name, "portable") == file
    assert proposal.result.paths == [Path(file)]
    assert Saved(planned_bytes(proposal, file)).cells("pc_name").data_type == "s"
    assert [report.summary.name for report in reports_once_written(proposal)] == [name]


@pytest.mark.parametrize("other", [".Ana.xlsx.icloud", "Ana.gsheet", "Ana.ods", "Ana.xlsm", "ANA.xls"])
def test_a_blank_sheet_never_takes_the_place_of_a_players_under_another_ending(other):
    put(other, b"the player's")
    proposal = plan(plan_new, NewRequest(["Ana", "Bea"]), ".")
    assert [other in words_of(problem) for problem in problems_of(proposal)] == [True]
    assert [change.path for change in proposal.changes] == [Path("Bea.xlsx")]
