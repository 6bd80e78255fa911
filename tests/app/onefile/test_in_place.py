"""The app as one file in a real folder, which it shares with the command line and with spreadsheet programs."""

import shutil
import time
from itertools import count
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, parts, put, zipped
from tests.support.breadth import sampled
from tests.support.far_page import FarPage, gold, let_the_leases_lapse
from tests.support.mail import PARTY, gm_sets, played
from tests.support.writes import before_each_write, everything_in
from xlrules.store import far_folder, lock
from xlrules.store.lock import LEASE, locked

pytestmark = sampled(tests=3)

ANA, GORP = PARTY / "Ana.xlsx", PARTY / "Gorp.xlsx"
UNDER_WAY = "nother xlrules"


@pytest.fixture(autouse=True)
def _picked(page, _two_characters, monkeypatch):
    for module in (lock, far_folder):
        monkeypatch.setattr(module, "SECONDS_TO_WAIT", 0.2)
    page.pick(PARTY)


def test_each_side_sees_and_undoes_the_others_run(page, xlrules):
    assert page.set_gold(20).json["notice"]
    assert gold() == [20, 20]
    assert not page.is_unsaved
    assert xlrules("set", PARTY, "gold+=5").status == 0
    assert "20 → 25" in page.get("/history").text

    page.apply(page.post("/undo"))
    assert gold() == [20, 20]
    assert xlrules("undo", PARTY).status == 0
    assert gold() == [10, 10]
    assert list(PARTY.glob(".*")) == []


def test_the_journal_and_the_backups_go_before_any_sheet(page):
    order = []
    page.before_write = lambda path: path.name.startswith(LEASE) or order.append(path.relative_to(PARTY.resolve()))
    page.set_gold(20)
    first_sheet = order.index(Path(ANA.name))
    assert order[0].match(".xlrules-run-*.json") and order[-1] == order[0]
    assert {path.name for path in order[:first_sheet] if path.parts[0] == "xlrules-backups"} >= {ANA.name, GORP.name}


def test_a_file_that_is_saved_after_the_preview_is_not_overwritten(page):
    preview = page.post("/set", key="gold", value="20")
    put(GORP, played(GORP.read_bytes(), silver=5))
    before = everything_in(PARTY)
    assert "A file has changed" in page.apply(preview).text
    assert everything_in(PARTY) == before


def test_nor_is_one_that_is_saved_while_the_page_writes_and_the_rest_is_taken_back(page):
    ana, saved = ANA.read_bytes(), played(GORP.read_bytes(), silver=5)
    page.before_write = lambda path: path == ANA.resolve() and put(GORP, saved)
    answer = page.set_gold(20).text
    assert "Nothing was written" in answer and GORP.name in answer and "may have" not in answer
    assert (ANA.read_bytes(), GORP.read_bytes()) == (ana, saved)
    assert "/apply" not in page.post("/undo").text


def test_whichever_write_fails_the_folder_ends_as_it_was(page):
    before = everything_in(PARTY)
    for failing in range(50):
        writes = count()

        def fail_once(path, failing=failing, writes=writes):
            if not path.name.startswith(LEASE) and next(writes) == failing:
                raise PermissionError

        page.before_write = fail_once
        if (answer := page.set_gold(20)).is_json:
            break
        assert "Nothing was written" in answer.text
        assert everything_in(PARTY) == before
    assert failing > 6
    assert gold() == [20, 20]


def closed_at_each_write(page):
    """Lists copies of the folder as a tab that is closed would have left it."""
    copies = []
    page.before_write = lambda _: copies.append(shutil.copytree(PARTY, Path(f"closed/{len(copies)}")))
    page.set_gold(20)
    assert [20, 10] in map(gold, copies)
    for folder in copies:
        let_the_leases_lapse(folder)
    return copies


def test_a_tab_that_is_closed_half_way_is_taken_back_by_the_command_line(page, xlrules):
    *unfinished, finished = closed_at_each_write(page)
    for folder in (*unfinished, finished):
        xlrules("set", folder, "gold+=1")
        assert gold(folder) == ([21, 21] if folder == finished else [11, 11])
        assert list(folder.glob(".*")) == []


def test_or_by_the_next_page(page, tmp_path_factory):
    folder = next(each for each in closed_at_each_write(page) if gold(each) == [20, 10])
    (later := FarPage(tmp_path_factory.mktemp("later"))).pick(folder)
    assert "stopped half way" in later.get("/history").text
    assert "is taken back" in later.post("/undo/stopped").json["notice"]
    assert gold(folder) == [10, 10]
    assert list(folder.glob(".*")) == []


def test_the_page_waits_for_a_command_that_is_writing(page):
    preview = page.post("/set", key="gold", value="20")
    with locked([PARTY], "loot party 400"):
        assert UNDER_WAY in page.apply(preview).text
        assert page.get("/pulse?stamp=old").status_code == 204
    assert gold() == [10, 10]
    assert page.apply(preview).is_json


def test_the_page_never_reads_a_commands_half_done_work(page):
    seen = []
    with before_each_write(lambda path: path.resolve() == GORP.resolve() and seen.append(page.get("/party").text)):
        gm_sets("gold=99")
    assert [UNDER_WAY in text for text in seen] == [True]


def test_a_command_waits_for_the_page_and_takes_nothing_back(page, xlrules):
    outcomes = []
    page.before_write = lambda path: path == GORP.resolve() and outcomes.append(xlrules("set", PARTY, "gold=99"))
    assert page.set_gold(20).is_json
    assert [UNDER_WAY in outcome.text for outcome in outcomes] == [True]
    assert gold() == [20, 20]


def test_a_page_that_slept_past_its_lease_writes_no_more_of_that_run(page, monkeypatch):
    clock, slept = time.monotonic, []
    monkeypatch.setattr(far_folder.time, "monotonic", lambda: clock() + 60 * bool(slept))
    page.before_write = lambda path: path == ANA.resolve() and slept.append(path)
    assert "took too long" in page.set_gold(20).text
    assert gold() == [10, 10]


def test_a_sheet_that_was_open_and_is_saved_later_is_caught_and_merged(page):
    gm_sets("gold=15")
    open_in_excel = ANA.read_bytes()
    page.set_gold(20)
    put(ANA, played(open_in_excel, silver=5))

    assert "#/returned" in page.get("/party").text
    assert "/apply" not in page.post("/set", key="gold", value="30").text
    page.apply(page.post("/returned/merge"))
    assert (gold(), Saved(ANA.read_bytes())["pc_silver"]) == ([20, 20], 5)


def test_files_that_are_no_sheets_are_neither_read_nor_touched(page):
    put(PARTY / "maps" / "karameikos.png", b"a large picture")
    page.set_gold(20)
    assert (page.station.desk.folder / "maps" / "karameikos.png").read_bytes() == b""
    assert (PARTY / "maps" / "karameikos.png").read_bytes() == b"a large picture"


def with_macros(data):
    return zipped({**parts(data), "xl/vbaProject.bin": b"macros"})


@pytest.mark.parametrize("name", ["Gorp.xlsm", "Gorp.xlsx"], ids=["plain", "renamed"])
def test_a_campaign_with_macros_goes_by_the_zip_and_its_folder_is_never_written(page, name):
    data = with_macros(GORP.read_bytes())
    GORP.unlink()
    put(PARTY / name, data)
    put(PARTY / "map.png", b"a picture")
    page.before_write = lambda path: pytest.fail(str(path)) if PARTY.resolve() in path.parents else None

    assert "goes by the zip" in page.get("/party").text
    page.apply(page.post("/set", key="gold", value="20", file=ANA.name))
    assert page.is_unsaved
    page.take_away("taken")
    assert Saved(Path("taken", ANA).read_bytes())["pc_gold"] == 20
    assert {name: data, "map.png": b"a picture"}.items() <= contents("taken/party").items()


def test_a_workbook_with_macros_is_never_brought_into_the_folder(page):
    before = everything_in(PARTY)
    assert "/start/copy" in page.apply(page.post("/new", names="Eva", edition="xlwings")).text
    assert "Eva" not in page.get("/party").text

    page.post("/start/copy")
    assert page.apply(page.post("/new", names="Eva", edition="xlwings")).is_json
    assert everything_in(PARTY) == before
    page.take_away("taken")
    assert Path("taken", PARTY, "Eva.xlsm").is_file()


def test_a_returned_sheet_keeps_waiting_until_its_merge_has_reached_the_folder(page):
    gm_sets("gold=15")
    page.post("/returned/add", files={"from Ana.xlsx": played(ANA.read_bytes(), silver=5)})

    def refuse_the_sheet(path):
        if path == ANA.resolve():
            raise PermissionError

    page.before_write = refuse_the_sheet
    assert "Nothing was written" in page.apply(page.post("/returned/merge")).text
    assert "from Ana.xlsx" in page.get("/returned").text

    page.before_write = lambda _: None
    page.apply(page.post("/returned/merge"))
    assert Saved(ANA.read_bytes())["pc_silver"] == 5
    assert "from Ana.xlsx" not in page.get("/returned").text


def test_a_place_that_killed_the_worker_is_not_drawn_again_by_itself(page):
    page.start_a_worker()
    answer = page.get("/party", has_killed_a_worker=True).text
    assert "too much for the browser" in answer
    stamp = answer.partition('data-stamp="')[2].partition('"')[0]
    assert page.get(f"/pulse?stamp={stamp}").status_code == 204


def test_a_folder_that_is_renamed_is_asked_for_again(page):
    preview = page.post("/set", key="gold", value="20")
    PARTY.rename("renamed")
    assert "The folder party has been moved or deleted" in page.apply(preview).text
    page.pick("renamed")
    page.set_gold(20)
    assert gold("renamed") == [20, 20]
