"""What the GM is told of a master's hidden cells, and how they agree to share them."""

from functools import cache
from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, put, sheet_of
from tests.support.breadth import wide_only
from tests.support.homemade import CELLS, ficha
from tests.support.updating import Opened

pytestmark = wide_only


@cache
def master():
    """Its formula needs one cell of a hidden tab, another hidden tab is not needed, and a changed setting is hidden."""
    opened = Opened(sheet_of({}))
    for title in ("Datos", "Trama"):
        opened.book.create_sheet(title).append([f"texto de {title}"])
        opened.book[title].sheet_state = "hidden"
    opened.book.create_sheet("Casa").append(["=Datos!A1"])
    cell = opened.cell("col_items_weight")
    cell.value, cell.parent.row_dimensions[cell.row].hidden = 123, True
    return opened.saved()


@pytest.fixture(autouse=True)
def _files(in_empty_folder):
    put("master.xlsx", master())
    put("Ana.xlsx", sheet_of(SUPERMAZAS))
    put("own.xlsx", ficha())


@pytest.mark.parametrize(
    "command",
    [
        ("update", "Ana.xlsx", "--to"),
        ("new", "Eva", "--template"),
        ("new", "Eva", "--rules"),
        ("recalc", "Ana.xlsx", "--rules"),
        ("attach", "own.xlsx", *CELLS, "--rules"),
    ],
    ids=lambda command: command[0] + command[-1],
)
def test_nothing_is_written_until_the_gm_agrees_and_what_is_shared_is_listed(xlrules, command):
    before = {path: path.read_bytes() for path in Path().glob("*.xlsx")}
    refused = xlrules(*command, "master.xlsx")
    assert refused.status == 1
    assert "hidden, with 123; needed by the rules" in refused.text
    assert "give --share-hidden" in refused.text
    assert {path: path.read_bytes() for path in Path().glob("*.xlsx")} == before
    agreed = xlrules(*command, "master.xlsx", "--share-hidden")
    assert agreed.status == 0
    assert "hidden, with 123; needed by the rules" in agreed.text


@pytest.mark.parametrize("agreement", [(), ("--share-hidden",)], ids=["asked", "agreed"])
def test_a_check_names_what_goes_and_what_stays_behind(xlrules, agreement):
    command = ("update", "Ana.xlsx", "--to", "master.xlsx", "--check", *agreement)
    text, account = xlrules(*command).text, xlrules(*command, "--json").json["master"]
    assert '"Ayuda", "Casa"' in text
    assert 'hidden tabs: "Trama"' in text
    assert "taken for nobody's character" in text
    assert account["taken_for"] == "master"
    assert {"cell": "Datos!A1", "holds": '"texto de Datos"', "needed_by": "Casa!A1"} in account["hidden_needed"]
    assert 'hidden tabs: "Trama"' in account["left_behind"]
