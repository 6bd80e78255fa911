"""A sheet that is only in the cloud, or half downloaded, is named, and waited for."""

from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, put, typed_in
from tests.support.breadth import sampled
from tests.support.homemade import FICHA_CELLS
from tests.support.jobs import notes_of, plan, problems_of, words_of
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import LeaveOutSheet
from xlrules.store.discover import discover

pytestmark = sampled(tests=5, cases=2)

STUBS = [
    ".carla.xlsx.icloud", "carla.gsheet", "carla.xlsx.gsheet", "carla.gdsheet", "carla.xlsx.url",
    "carla.xlsx.nextcloud", "carla.xlsx.crdownload", "carla.xlsx.part", "carla.xlsx.download/carla.xlsx",
]  # fmt: skip
WRITING = {
    "loot": lambda without=(): (plan_loot, LootRequest("100", apply=True, without=without)),
    "set": lambda without=(): (plan_set, SetRequest([Assignment("gold", "+", "5")], without=without)),
}


@pytest.fixture(autouse=True)
def _party():
    put("party/a.xlsx", typed_in(SUPERMAZAS))


def troubled(*paths):
    return [found.path.name for found in discover(paths) if found.problem]


@pytest.mark.parametrize("named", ["party", "party/*", "party/*.xlsx", "party/carla.xlsx"])
@pytest.mark.parametrize("stub", [stub for stub in STUBS if stub != "carla.xlsx.gsheet"])
def test_a_stub_is_found_wherever_its_sheet_would_be(stub, named):
    put(Path("party", stub), b"stub")
    assert troubled(named) == [Path(stub).parts[0]]


@pytest.mark.parametrize("sheet", ["carla.xlsx", "Carla.xlsm", "carla-xlrules.xlsx"])
@pytest.mark.parametrize("stub", STUBS)
def test_a_stub_beside_its_sheet_is_passed_over(stub, sheet):
    put(Path("party", stub), b"stub")
    put(Path("party", sheet), b"sheet")
    assert [found.path.name for found in discover(["party"])] == ["a.xlsx", sheet]


@pytest.mark.parametrize("name", [".map.png.icloud", "notes.gdoc", "rules.url", "film.part", ".~$b.xlsx.icloud"])
def test_the_stub_of_anything_else_is_passed_over(name):
    put(Path("party", name), b"stub")
    assert troubled("party") == []


@pytest.mark.parametrize(
    ("job", "asked"),
    [
        (plan_recalc, RecalcRequest()),
        (plan_repair, RepairRequest()),
        (plan_update, UpdateRequest()),
        (plan_attach, AttachRequest(FICHA_CELLS)),
        (plan_party, PartyRequest(Path("screen.xlsx"))),
        (plan_loot, LootRequest("100")),
    ],
)
def test_every_job_says_how_to_download_it(job, asked):
    put("party/.carla.xlsx.icloud", b"stub")
    [problem] = [each for each in problems_of(plan(job, asked, "party")) if "carla" in each.file]
    assert "Download Now" in words_of(problem)


@pytest.mark.parametrize("job", WRITING)
@pytest.mark.parametrize("file", [".carla.xlsx.icloud", "carla.gsheet", "carla.xlsx"])
def test_writing_waits_until_the_gm_leaves_it_out(job, file):
    put(Path("party", file), b"")
    waiting = plan(*WRITING[job](), "party")
    assert waiting.has_problems
    assert not waiting.changes
    assert [note.remedies for note in notes_of(waiting)] == [[LeaveOutSheet(str(Path("party/carla.xlsx")))]]
    for name in ("Carla", file, "party/carla.xlsx"):
        going_on = plan(*WRITING[job]([name]), "party")
        assert not going_on.has_problems
        assert [change.path.name for change in going_on.changes] == ["a.xlsx"]


@pytest.mark.parametrize("job", WRITING)
def test_naming_the_other_sheets_leaves_it_out(job):
    put("party/carla.gsheet", b"stub")
    assert [change.path.name for change in plan(*WRITING[job](), "party/a.xlsx").changes] == ["a.xlsx"]
