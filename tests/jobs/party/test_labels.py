"""How characters with the same name are told apart."""

from tests.support.books import put, sheet_of
from tests.support.jobs import campaign_of, plan_and_commit
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.reading import read_party


def test_namesakes_are_told_apart_by_their_paths_below_the_folder_that_they_share(tmp_path):
    for folder in ("monday", "friday"):
        plan_and_commit(plan_new, NewRequest(["Ana"]), tmp_path / "tables" / folder)
    put(tmp_path / "Bea.xlsx", sheet_of({}))
    labels = {member.label for member in read_party(campaign_of(tmp_path)).everyone}
    assert labels == {"Ana (monday/Ana.xlsx)", "Ana (friday/Ana.xlsx)", "Bea"}
