"""The app as one file where no folder can be opened: the campaign comes in and goes out as a zip."""

import io
import shutil
import unicodedata
import zipfile
from html import unescape
from pathlib import Path

import pytest

from tests.support.books import contents, put, zipped
from tests.support.breadth import always, sampled
from tests.support.far_page import gold
from tests.support.mail import PARTY, gm_sets
from tests.support.writes import everything_in
from xlrules.store import parcel

pytestmark = sampled(tests=1)


def drop(page, files):
    return page.post("/start/drop", files=files)


def zip_of(folder):
    return {"last time.zip": Path(shutil.make_archive("dropped", "zip", ".", str(folder))).read_bytes()}


def test_a_campaign_goes_from_the_command_line_to_the_page_and_back_with_its_history(page, xlrules):
    gm_sets("gold=15")
    put(PARTY / "notas" / "Señor de las ñus.txt", b"a secret")
    assert drop(page, zip_of(PARTY)).json["go"] == "/party"
    page.take_away("untouched")
    assert everything_in(Path("untouched", PARTY)) == everything_in(PARTY)

    page.set_gold(20)
    page.take_away("taken")
    for expected in (20, 15, 10):
        assert gold("taken/party") == [expected] * 2
        xlrules("undo", "taken/party")


def test_the_page_tells_of_changes_until_they_are_taken_away(page):
    drop(page, contents(PARTY))
    assert not page.is_unsaved
    page.post("/set", key="gold", value="20")
    assert "you have not taken away" not in page.get("/party").text

    page.set_gold(20)
    assert page.is_unsaved
    assert all("you have not taken away" in page.get(place).text for place in ("/party", "/history", "/start"))
    assert "My campaign (GM only)" in page.post("/start/take").headers["Content-Disposition"]
    assert not page.is_unsaved


@always
@pytest.mark.parametrize("path", ["/start/drop", "/start/begin", "/start/demo", "/start/pick"])
def test_no_other_campaign_takes_the_place_of_one_with_changes(page, path):
    drop(page, zip_of(PARTY))
    page.set_gold(20)
    assert "download it first" in page.post(path, files=contents(PARTY), name="Otra", id="other").text
    page.take_away("taken")
    assert gold("taken/party") == [20, 20]


def test_changes_are_discarded_only_after_a_question(page):
    drop(page, zip_of(PARTY))
    page.set_gold(20)
    assert "will be lost" in page.post("/start/discard").text
    assert page.is_unsaved
    page.post("/start/discard", agreed="yes")
    assert not page.is_unsaved
    assert page.get("/party").json["go"] == "/start"


def test_the_next_worker_has_all_that_was_applied(page):
    drop(page, zip_of(PARTY))
    page.set_gold(20)
    page.start_a_worker()
    assert "too much for the browser" in page.get("/party", has_killed_a_worker=True).text
    assert page.is_unsaved
    page.apply(page.post("/undo"))
    page.take_away("taken")
    assert gold("taken/party") == [10, 10]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda files: {f"party/{name}": data for name, data in files.items()},
        lambda files: {"party.zip": zipped(files)},
        lambda files: {"x.ZIP": zipped({f"party\\{name}": data for name, data in files.items()})},
        lambda files: {"x.zip": zipped({"__MACOSX/party/._a": b"", **{f"party/{n}": d for n, d in files.items()}})},
        lambda files: {"x.zip": zipped({f"/../../party/{name}": data for name, data in files.items()})},
    ],
    ids=["a folder", "a flat zip", "backslashes", "made on a Mac", "climbing out"],
)
def test_however_it_is_packed_it_is_the_same_campaign(page, wrap):
    drop(page, wrap(contents(PARTY)))
    page.take_away("taken")
    assert contents("taken") == {f"party/{name}": data for name, data in contents(PARTY).items()}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"roto.zip": b"PK half"}, "oto.zip: it cannot be unpacked"),
        ({"a.zip": zipped({"a": b""}), "Ana.xlsx": b""}, "either one zip or the sheets"),
        ({"Ana.xlsx": b"", "ANA.xlsx": b""}, "ANA.xlsx is there twice"),
        ({"a.zip": zipped({"x/a": b"", "x/a/b": b""})}, "is there twice"),
        ({"a.zip": zipped({"large": bytes(2**21)})}, "too much for a browser"),
        ({"fotos.zip": zipped({"a.jpg": b""})}, "otos.zip: there is no sheet in it"),
        ({"a.rar": b"Rar!"}, ".rar: there is no sheet in it"),
        ({"a.zip": zipped({"b.zip": zipped({"Ana.xlsx": b""})})}, "a zip within a zip"),
    ],
    ids=["damaged", "mixed", "twice", "file and folder", "too large", "no sheets", "no zip", "zipped twice"],
)
def test_what_cannot_be_opened_is_named_and_leaves_the_open_campaign_alone(page, files, words, monkeypatch):
    monkeypatch.setattr(parcel, "MOST_BYTES_IN_A_PARCEL", 2**20)
    drop(page, contents(PARTY))
    assert words in unescape(drop(page, files).text)
    assert "Gorp" in page.get("/party").text


@pytest.mark.parametrize(
    ("system", "encoding", "form"), [(0, "cp850", "NFC"), (3, "utf-8", "NFD")], ids=["Windows", "Mac"]
)
def test_accents_that_a_zip_does_not_mark_are_kept(page, system, encoding, form):
    name = unicodedata.normalize(form, "Dragón/Íñigo.xlsx").encode(encoding)
    entry = zipfile.ZipInfo("x" * len(name))
    entry.create_system = system
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(entry, (PARTY / "Ana.xlsx").read_bytes())
    drop(page, {"a.zip": buffer.getvalue().replace(entry.filename.encode(), name)})
    page.take_away("taken")
    assert list(contents("taken")) == ["Dragón/Íñigo.xlsx"]


def test_a_new_campaign_is_begun_by_its_name(page):
    assert page.post("/start/begin", name="La marca: del este").json["go"] == "/new"
    page.apply(page.post("/new", names="Eva"))
    page.take_away("taken")
    [sheet] = Path("taken").glob("*/*.xlsx")
    assert sheet.name == "Eva.xlsx" and sheet.parent.name.startswith("La marca") and ":" not in sheet.parent.name


def test_the_refusal_of_too_much_names_the_browsers_own_limit(page):
    assert "more than 500 MB" in page.post("/too-large").text


@always
def test_sheets_that_come_without_their_history_are_said_to(page):
    gm_sets("gold=15")
    sheets = {path.name: path.read_bytes() for path in PARTY.glob("*.xlsx")}
    assert "only the sheets" in drop(page, {"sheets.zip": zipped(sheets)}).json["notice"]
    assert not drop(page, zip_of(PARTY)).json["notice"]
