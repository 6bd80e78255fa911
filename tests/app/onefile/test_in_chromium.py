"""What only a real browser can show of the app as one file. The places' own tests run against it too."""

import shutil
import socket
from pathlib import Path

import pytest

from tests.support.books import Saved, contents, parts, put
from tests.support.far_page import gold, let_the_leases_lapse
from tests.support.mail import PARTY, gm_sets, played
from tests.support.onefile import built_file, opened

NO_FOLDERS = "delete window.showDirectoryPicker"
UNSAVED = "There are changes that you have not taken away."


def hit_points(folder=PARTY):
    return Saved(Path(folder, "Ana.xlsx"))["pc_hp"]


def wound_ana(gm):
    gm.type("Change the hit points of Ana", "-3")
    gm.press("Enter")
    gm.apply()


def preview_a_haul(gm):
    gm.go("/treasure")
    gm.type("Coins", "20 gp")
    gm.click("Share it out")


def take_away(gm):
    name, data = gm.download("Download the campaign")
    gm.settle()
    shutil.unpack_archive(put(name, data), "taken")
    return Path("taken", PARTY)


@pytest.mark.parametrize(
    ("locale", "script", "shown", "absent"),
    [("es-AR", "", "Elegir una carpeta", "Choose"), ("de-DE", NO_FOLDERS, "Drop last time's zip", "Choose a folder")],
    ids=["in Spanish, with folders", "in English, without"],
)
def test_start_is_shown_before_python_has_started(browser, locale, script, shown, absent):
    never_answering = "window.Worker = class { postMessage() {} };"
    with opened(browser, built_file(), never_answering + script, locale=locale) as gm:
        assert shown in gm.text and absent not in gm.text
        assert gm.page.locator(".starting").is_visible()
        gm.check_access()
        gm.page.locator(".licences summary").click()
        assert all(name in gm.text for name in ("Pyodide", "CPython", "openpyxl", "Permission is hereby granted"))


def test_a_browser_that_cannot_run_python_says_so_in_both_languages(browser):
    with opened(browser, built_file(), "delete window.DecompressionStream") as gm:
        gm.page.get_by_text("could not start in this browser").wait_for()
        assert gm.page.locator("#ended [lang=es]").is_visible()


def test_neither_the_page_nor_python_can_reach_a_network(browser):
    ask = """address => new Promise((done) => {
        const request = Object.assign(new XMLHttpRequest(), {onloadend: () => done(), timeout: 2000});
        request.open("GET", address);
        request.send();
    })"""
    with socket.create_server(("127.0.0.1", 0)) as server, opened(browser, built_file()) as gm:
        gm.pick(PARTY)
        assert gm.requests == []
        [worker] = gm.page.workers
        for side in (gm.page, worker):
            side.evaluate(ask, f"http://127.0.0.1:{server.getsockname()[1]}/")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_copy_is_not_closed_in_silence_and_outlives_its_worker(browser):
    with opened(browser, built_file(), NO_FOLDERS) as gm:
        gm.drop(PARTY)
        assert "A folder cannot be dropped here" in gm.text
        gm.drop(shutil.make_archive("last time", "zip", ".", str(PARTY)))
        gm.page.wait_for_selector(".members")
        wound_ana(gm)
        assert UNSAVED in gm.text
        gm.check_access()

        with gm.page.expect_event("dialog") as asked:
            gm.page.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        asked.value.dismiss()

        gm.type("Change the hit points of Gorp", "-1")
        [worker] = gm.page.workers
        with worker.expect_event("close"):
            worker.evaluate("setTimeout(() => { throw new RangeError('the stack has ended') })")
        gm.go("/history")
        gm.go("/party")
        assert UNSAVED in gm.text
        assert gm.field("Change the hit points of Gorp").input_value() == "-1"

        assert (hit_points(take_away(gm)), hit_points()) == (5, 8)
        assert UNSAVED not in gm.text
        with gm.page.expect_event("close"):
            gm.page.close(run_before_unload=True)


def test_a_tab_that_is_closed_between_two_sheets_is_taken_back(browser, xlrules):
    stopping_at_gorp = """const write = FileSystemFileHandle.prototype.createWritable;
    FileSystemFileHandle.prototype.createWritable = function () {
        return this.name === "Gorp.xlsx" ? new Promise(() => (window.hasStopped = true)) : write.call(this);
    }"""
    with opened(browser, built_file(), stopping_at_gorp) as gm:
        gm.pick(PARTY)
        preview_a_haul(gm)
        gm.dialog.locator("[data-post='/apply']").click()
        gm.page.wait_for_function("() => window.hasStopped")
        gm.page.keyboard.press("Escape")
        assert "Writing…" in gm.dialog.inner_text() and not gm.dialog.locator("button:enabled").count()
    assert gold() == [20, 10]

    let_the_leases_lapse(PARTY)
    assert xlrules("set", PARTY, "gold+=1").status == 0
    assert gold() == [11, 11]


def play_an_evening(gm, returned):
    gm.go("/party")
    wound_ana(gm)
    preview_a_haul(gm)
    gm.apply()
    gm.go("/returned")
    gm.hand_in(returned)
    gm.click("Merge")
    gm.apply()
    gm.go("/rules")
    gm.type("cn per Strength point", "50")
    gm.click("Apply to every sheet…")
    gm.apply()


def unmarked_parts(folder):
    """Gives each part of each sheet, without the random mark that a writing gives it."""
    return {
        (file, name): part.replace(Saved(data)["xlrules_mark"].encode(), b"")
        for file, data in contents(folder).items()
        for name, part in parts(data).items()
    }


def test_an_evening_leaves_the_same_sheets_as_in_the_installed_app(gm_at_the_server, gm_at_the_file):
    gm_sets("gold=15")
    shutil.copytree(PARTY, "as it began")
    returned = put("mail/Gorp (1).xlsx", played((PARTY / "Gorp.xlsx").read_bytes(), [("antorcha", 3)], hp=4))
    ends = []
    for gm in (gm_at_the_server, gm_at_the_file):
        shutil.rmtree(PARTY / "xlrules-backups")
        shutil.copytree("as it began", PARTY, dirs_exist_ok=True)
        play_an_evening(gm, returned)
        assert (gold(), hit_points()) == ([25, 25], 5)
        ends.append(unmarked_parts(PARTY))
    assert [part for part in ends[0] | ends[1] if ends[0].get(part) != ends[1].get(part)] == []
