"""A view keeps the sheets open between jobs, and lets a job pause. Neither may change what any job gives."""

import dataclasses
import itertools
import os
from functools import cache
from pathlib import Path

import pytest

from tests.support.books import PUTAMIERDUS, SUPERMAZAS, contents, first_release, put, typed_in
from tests.support.breadth import always, sampled
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import plan_and_commit, problems_of
from tests.support.mail import played
from xlrules.character import opening, passport
from xlrules.character.character import Character
from xlrules.hosts.libreoffice import convert
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.award import AwardRequest, plan_award
from xlrules.jobs.collect.job import CollectRequest, plan_collect
from xlrules.jobs.common.describing import guarded
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.terms import Campaign, Invocation, Paused, Shelf, Slicer
from xlrules.jobs.folders import snapshot_of
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.rest import RestRequest, plan_rest
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale import tr
from xlrules.rules.rulebook import Rulebook
from xlrules.store import kept_rules, shelf
from xlrules.store.commit import commit

pytestmark = sampled(tests=0)

MASTER = Path("master.xlsx")
MORE_GOLD = SetRequest([Assignment("gold", "+", "5")])
HAUL = LootRequest("100", ["daga"], apply=True, experience=True)


@cache
def _files():
    return {
        "party/a.xlsx": typed_in({**SUPERMAZAS, "pc_exhausted": "sí"}),
        "party/b.xlsx": first_release(PUTAMIERDUS),
        # It is overruled twice: for a rule of its own, and for a result that was typed over.
        "party/c.xlsx": typed_in({**SUPERMAZAS, "pc_name": "Cora", "rule_cn_per_bonus": 900, "out_running": 150}),
        "party/own.xlsx": ficha(),
        "own/one.xlsx": ficha(),
        "own/two.xlsx": ficha(),
        "roster.csv": b"Nombre;Fuerza;Mascota\nDora;12;gato\nEloy;9;\n",
        MASTER: typed_in({"rule_cn_per_bonus": 50}),
    }


@pytest.fixture(autouse=True)
def _campaign(monkeypatch):
    """A mark comes of chance, and the rules are dated. Here neither is, so that two plans can be the same."""
    marks = {}

    def next_passport(character, former, make=passport.next_passport):
        return marks.setdefault((character, former), make(character, former))

    monkeypatch.setattr(kept_rules, "time", type("Clock", (), {"time_ns": lambda: 1}))
    monkeypatch.setattr("xlrules.jobs.common.chronicle.next_passport", next_passport)
    for path, data in _files().items():
        put(path, data)


@pytest.fixture
def calculated(monkeypatch):
    """Lists the workbooks that are calculated from now on."""
    books, calculate = [], opening.calculate
    monkeypatch.setattr(opening, "calculate", lambda book, *more: books.append(book.data) or calculate(book, *more))
    return books


def plain(value):
    """Gives a result as data that is equal to that of any result that says the same."""
    if isinstance(value, Character):
        return value.book.data
    if isinstance(value, Rulebook):
        return plain([value.settings, [table.rows for table in value.tables.values()]])
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def outcome_of(job, campaign, request):
    try:
        return plain(job(campaign, request))
    except Rejected as rejected:
        return rejected.reason, rejected.findings


def open_campaign(path="party"):
    """Its clock is past the end of the slice whenever it is read."""
    return Campaign([path], shelf=Shelf(), slicer=Slicer(0.5, itertools.count().__next__))


def time_slice(campaign, request):
    return campaign.slicer.time_slice(request, snapshot_of(campaign))


def in_slices(job, campaign, request, pauses):
    """Asks again until the job ends, as a page does."""
    while True:
        try:
            with time_slice(campaign, (job, request)):
                return job(campaign, request)
        except Paused as paused:
            pauses.append((paused.stage.text("en"), paused.done, paused.total))


def pause_once(job, campaign, request):
    with pytest.raises(Paused) as raised, time_slice(campaign, (job, request)):
        job(campaign, request)
    return raised.value


def the_player_types(path, **boxes):
    put(path, played(Path(path).read_bytes(), **boxes))


def test_an_evening_of_jobs_and_outside_edits_gives_the_same_with_a_shelf_as_without():
    open_, closed = Campaign(["party"], shelf=Shelf()), Campaign(["party"])
    one = {"paths": ["party/c.xlsx"]}
    looks = [
        (plan_loot, LootRequest("900", ["daga"]), {}),
        (plan_loot, LootRequest("900", without=["Cora"]), {}),
        (plan_set, MORE_GOLD, one),
        (plan_award, AwardRequest("50"), one),
        (plan_trade, TradeRequest(give=["1 gp"], to="a"), one),
    ]

    def run(job, request):
        proposal = job(open_, request)
        assert plain(proposal) == plain(job(closed, request))
        assert commit(proposal, Invocation("job", "en")).written

    for event in [
        lambda: run(plan_rest, RestRequest()),
        lambda: the_player_types("party/a.xlsx", gold=777),
        lambda: run(plan_loot, HAUL),
        lambda: plan_and_commit(plan_recalc, RecalcRequest(rules=MASTER), "party/a.xlsx"),
        lambda: put("party/a (1).xlsx", Path("party/a.xlsx").read_bytes()),
        lambda: put("party/b.xlsx", b"no workbook"),
        lambda: Path("party/a.xlsx").unlink(),
    ]:
        event()
        for job, request, narrowed in looks:
            warm, cold = (outcome_of(job, dataclasses.replace(each, **narrowed), request) for each in (open_, closed))
            assert warm == cold


@always
def test_a_changed_haul_calculates_no_sheet_again(calculated):
    campaign = open_campaign()
    plan_loot(campaign, LootRequest("100"))
    calculated.clear()
    plan_loot(campaign, LootRequest("2000", ["daga"]))
    assert calculated == []


@always
def test_only_the_sheet_that_was_saved_meanwhile_is_calculated_again(calculated):
    campaign = open_campaign()
    read_party(campaign)
    times = Path("party/a.xlsx").stat()
    the_player_types("party/a.xlsx", gold=777)
    os.utime("party/a.xlsx", ns=(times.st_atime_ns, times.st_mtime_ns))  # only its content tells
    calculated.clear()
    party = read_party(campaign)
    assert calculated == [Path("party/a.xlsx").read_bytes()]
    assert party.sheets[str(Path("party/a.xlsx"))].character.named("pc_gold") == 777


def test_what_one_job_does_to_its_party_reaches_no_other():
    campaign = open_campaign()
    spoilt = read_party(campaign, without=["Cora", "a"])
    for report in spoilt.reports:
        report.add_problem(tr("Everyone is down."))
    party, expected = read_party(campaign), read_party(Campaign(["party"]))
    assert plain([party.reports, party.members]) == plain([expected.reports, expected.members])


def test_the_shelf_lets_go_of_a_file_that_has_left_the_folder():
    campaign = open_campaign()
    read_party(campaign)
    Path("party/b.xlsx").rename("party/d.xlsx")
    read_party(campaign)
    assert {path.stem for path in campaign.shelf.paths} == {"a", "c", "d", "own"}


def test_a_full_shelf_takes_no_more_files_and_they_still_count(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_FILES", 2)
    campaign = open_campaign()
    assert len(read_party(campaign).everyone) == 3
    assert len(campaign.shelf.paths) == 2


def test_an_ods_is_converted_again_only_when_it_changes(office, monkeypatch):
    first, second = office.convert([typed_in({"pc_name": "Olga", "pc_gold": gold}) for gold in (1, 2)], "ods")
    starts, start, campaign, golds = [], convert.convert, open_campaign(), []
    monkeypatch.setattr(convert, "convert", lambda *arguments: starts.append(start(*arguments)))
    for data in (first, first, second):
        path = put("party/olga.ods", data)
        golds.append(read_party(campaign).sheets[str(path)].character.named("pc_gold"))
    assert golds == [1, 1, 2]
    assert len(starts) == 2


def _returns():
    """Two players answer, and two newcomers' files have one name."""
    plan_and_commit(plan_set, MORE_GOLD, "party")
    for name in ("a", "c"):
        put(f"mail/{name}.xlsx", played(Path(f"party/{name}.xlsx").read_bytes(), gold=3))
    for name in ("Nora", "Olga"):
        put(f"mail/{name}/new.xlsx", typed_in({"pc_name": name, "pc_gold": 1}))
    return CollectRequest(["mail/a.xlsx", "mail/c.xlsx", "mail/Nora/new.xlsx", "mail/Olga/new.xlsx"])


LONG_JOBS = {
    "attach": (plan_attach, "own", lambda: AttachRequest(FICHA_CELLS, rules=MASTER)),
    "award": (plan_award, "party", lambda: AwardRequest("100")),
    "collect": (plan_collect, "party", _returns),
    "loot": (plan_loot, "party", lambda: HAUL),
    "new": (plan_new, "party", lambda: NewRequest(["a", "Bea", "Dora"], template=MASTER)),
    "roster": (plan_new, "party", lambda: NewRequest(roster=Path("roster.csv"))),
    "recalc": (plan_recalc, "party", lambda: RecalcRequest(rules=MASTER)),
    "repair": (plan_repair, "party", RepairRequest),
    "rest": (plan_rest, "party", RestRequest),
    "set": (plan_set, "party", lambda: MORE_GOLD),
    "trade": (plan_trade, "party", lambda: TradeRequest(sell=["daga"], name="b")),
    "update": (plan_update, "party", UpdateRequest),
}


@always
@pytest.mark.parametrize("name", LONG_JOBS)
def test_a_plan_that_pauses_after_every_sheet_is_the_plan_that_is_made_at_once(name):
    job, folder, make_request = LONG_JOBS[name]
    request, pauses = make_request(), []
    before = contents(".")
    proposal = in_slices(job, open_campaign(folder), request, pauses)
    assert proposal.changes
    assert pauses
    assert len(set(pauses)) == len(pauses)
    assert not any("xlrules failed" in each.message.text("en") for each in problems_of(proposal))
    assert plain(proposal) == plain(job(Campaign([folder]), request))
    assert contents(".") == before


def test_each_slice_does_one_more_sheet_and_none_is_done_twice(calculated):
    pauses = []
    in_slices(plan_repair, open_campaign(), RepairRequest(), pauses)
    assert pauses == [("Working out the changes", done, 4) for done in (1, 2, 3)]
    assert calculated.count(_files()["party/a.xlsx"]) == 1


def test_the_time_that_it_takes_to_get_back_to_a_pause_is_no_part_of_the_slice():
    now = [0]

    def step(item):
        now[0] += 1
        return item

    def job(campaign, _):
        now[0] += 100
        return list(campaign.in_steps(tr("Reading the sheets"), range(7), step))

    pauses = []
    assert in_slices(job, Campaign(["party"], slicer=Slicer(3, lambda: now[0])), None, pauses) == list(range(7))
    assert [done for _, done, _ in pauses] == [3, 6]


def test_a_job_that_fits_in_its_slice_does_not_pause():
    pauses = []
    in_slices(plan_set, Campaign(["party"], slicer=Slicer(0.5, lambda: 0)), MORE_GOLD, pauses)
    assert pauses == []


def test_another_request_has_none_of_a_paused_ones_work():
    campaign, other = open_campaign(), SetRequest([Assignment("gold", "+", "9")])
    for _ in range(6):  # the four files are read, and two are typed into
        pause_once(plan_set, campaign, MORE_GOLD)
    assert plain(in_slices(plan_set, campaign, other, [])) == plain(plan_set(Campaign(["party"]), other))


def test_a_request_in_between_does_not_set_a_paused_one_back():
    campaign = open_campaign()
    pause_once(plan_repair, campaign, RepairRequest())
    in_slices(plan_set, campaign, MORE_GOLD, [])
    assert pause_once(plan_repair, campaign, RepairRequest()).done == 2


@pytest.mark.parametrize(
    "change",
    [lambda: the_player_types("party/a.xlsx", gold=777), lambda: put(MASTER, typed_in({"rule_cn_per_bonus": 70}))],
    ids=["a sheet", "the master"],
)
def test_a_paused_request_starts_again_if_a_file_has_changed(change):
    campaign, request = open_campaign(), RecalcRequest(rules=MASTER)
    pause_once(plan_recalc, campaign, request)
    change()
    assert pause_once(plan_recalc, campaign, request).done == 1
    assert plain(in_slices(plan_recalc, campaign, request, [])) == plain(plan_recalc(Campaign(["party"]), request))


def test_a_request_ends_though_a_file_changes_between_all_its_slices():
    campaign = open_campaign()
    for gold in (1, 2):
        pause_once(plan_repair, campaign, RepairRequest())
        the_player_types("party/a.xlsx", gold=gold)
    with time_slice(campaign, (plan_repair, RepairRequest())):
        assert len(plan_repair(campaign, RepairRequest()).result) == 4


def test_a_pause_is_not_taken_for_a_sheets_refusal():
    campaign = open_campaign()
    with pytest.raises(Paused), time_slice(campaign, "party"):
        guarded(lambda _: read_party(campaign), campaign.files()[0])
