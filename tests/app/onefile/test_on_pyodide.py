"""The jobs that lean on the computer or on a library work in a real browser too."""

import re
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support.books import Saved, parts, put, sheet_of
from tests.support.breadth import wide_only
from tests.support.mail import PARTY
from tests.support.onefile import built_file, opened
from tests.support.spelling import check_alike
from tests.support.worker import post, post_and_apply
from xlrules.jobs.addin.offers import ADDINS, SELFTESTS, offered_file
from xlrules.store.discover import BACKUPS


@pytest.mark.parametrize("id", [*ADDINS, *SELFTESTS])
def test_each_file_of_the_add_in_is_as_the_installed_app_makes_it(gm_at_the_file, id):
    made, (name, expected) = post(gm_at_the_file, "/send/file", id=id), offered_file(id, "en")
    if expected.startswith(b"PK"):
        check_alike({name: made}, {name: expected})
    else:
        assert made == expected


@pytest.mark.parametrize("edition", ["portable", "lambda"])
def test_a_roster_in_a_code_page_gives_sheets_with_accents_in_their_names(gm_at_the_file, edition):
    roster = "Nombre;Clase;Fuerza\nBegoña Núñez;clérigo;16\n".encode("cp1252")
    post(gm_at_the_file, "/new/file/roster", [("file", "lista de año.csv", roster)])
    post_and_apply(gm_at_the_file, "/new", edition=edition)
    post_and_apply(gm_at_the_file, "/set", file="Begoña Núñez.xlsx", key="gold", value="207")
    sheet = Saved(PARTY / "Begoña Núñez.xlsx")
    # Her Strength takes 200 cn off the load.
    assert (sheet["pc_name"], sheet["pc_strength"], sheet["out_load"]) == ("Begoña Núñez", 16, 7)


def test_a_sheet_with_macros_is_made_in_a_copy_of_the_campaign(gm_at_the_file):
    gm = gm_at_the_file
    post(gm, "/start/copy")
    post_and_apply(gm, "/new", names="Eva", edition="xlwings")
    [sheet] = [data for name, data in parts(post(gm, "/start/take")).items() if name.endswith("Eva.xlsm")]
    assert "xl/vbaProject.bin" in parts(sheet)
    assert Saved(sheet)["pc_name"] == "Eva"


@wide_only
def test_a_party_for_which_a_computer_would_start_processes_is_recalculated(gm_at_the_file):
    for number in range(80):
        put(PARTY / f"{number}.xlsx", sheet_of({"pc_name": f"Hero {number}", "pc_gold": number}))
    post_and_apply(gm_at_the_file, "/rules/send", game="cyclopedia", **{"setting|coin_cn": "2"})
    assert [Saved(PARTY / f"{number}.xlsx")["out_load"] for number in (1, 40, 79)] == [2, 80, 158]


def test_the_history_and_the_backups_have_the_gms_own_time(browser):
    kathmandu = timezone(timedelta(hours=5, minutes=45))
    with opened(browser, built_file(), timezone_id="Asia/Kathmandu") as gm:
        gm.pick(PARTY)
        before = datetime.now(UTC).replace(microsecond=0)
        post_and_apply(gm, "/set", key="gold", value="3")
        [name] = [path.name for path in (PARTY / BACKUPS).iterdir() if re.match(r"\d{4}-", path.name)]
        named = datetime.strptime(name[:17], "%Y-%m-%d_%H%M%S").replace(tzinfo=kathmandu)
        assert before <= named <= datetime.now(UTC)
        gm.go("/history")
        assert f"{named:%H:%M}" in gm.text
