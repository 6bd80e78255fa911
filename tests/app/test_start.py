"""The Start place."""

from pathlib import Path

import pytest

from tests.support.books import SUPERMAZAS, put, typed_in, zipped
from tests.support.browser import desk_at
from xlrules.jobs import folders


@pytest.fixture
def desk(home):
    """No campaign is open yet."""
    return desk_at(None, home / "settings")


@pytest.fixture
def gm(gm_at_the_server):
    """The app as one file has another Start."""
    return gm_at_the_server


def test_a_folder_is_found_by_clicking_and_is_offered_again(gm, home):
    put(home / "Documents" / "Rol & <b>" / "Karameikos" / "Supermazas.xlsx", typed_in(SUPERMAZAS))
    assert "Your campaign" in gm.text
    gm.check_access()

    for step in ("Choose a folder…", "Rol & <b>", "Karameikos"):
        gm.click(step)
    assert "Workbooks here: Supermazas.xlsx" in gm.text
    gm.check_access()
    gm.click("Open this folder")
    assert "The party moves at 120' (40')." in gm.text

    gm.go("/start")
    assert "Karameikos" in gm.page.locator(".folders").inner_text()


def test_a_new_campaign_leads_to_its_first_sheets(gm, home):
    gm.type("The campaign's name", "La marca: del este")
    gm.reload()
    gm.click("Begin")
    [folder] = (home / "Documents").iterdir()
    assert folder.name.startswith("La marca") and ":" not in folder.name
    assert gm.page.url.endswith("#/new")

    gm.click("Party")
    assert "Nobody is in the party yet" in gm.text
    assert "needs a look" not in gm.text
    gm.check_access()


def test_the_demo_opens_with_the_posts_characters(gm, home):
    gm.click("Open the demo")
    assert (home / "Documents" / "xlrules-demo" / "Flacucho.xlsx").is_file()
    assert "The party moves at 90' (30')." in gm.text
    gm.check_access()


def test_every_place_leads_to_the_start_until_a_campaign_is_open(client):
    assert {client.get(place).json["go"] for place in ("/home", "/party", "/history", "/treasure")} == {"/start"}


def test_a_pasted_path_may_have_quotation_marks(client, desk):
    Path("mi grupo").mkdir()
    client.post("/start/open", data={"folder": f' "{Path("mi grupo").resolve()}" '})
    assert desk.folder == Path("mi grupo").resolve()


def test_a_whole_home_or_disk_is_no_campaign(client, desk, home, monkeypatch):
    monkeypatch.setattr(folders, "MOST_FILES", 3)
    for number in range(4):
        put(f"crowded/{number}.txt", b"")
    for folder in (home, home.anchor, Path("crowded").resolve()):
        assert "far more than a campaign" in client.post("/start/open", data={"folder": str(folder)}).text
    assert desk.folder is None


def test_a_new_campaign_never_takes_over_a_folder_that_has_files(client, desk, home):
    put(home / "Documents" / "Viejo" / "notas.txt", b"")
    answer = client.post("/start/begin", data={"parent": str(home / "Documents"), "name": "Viejo"})
    assert "It exists already" in answer.text
    assert desk.folder is None


@pytest.mark.parametrize("typed", ["~Documents", "nul\0l", "x" * 5000], ids=["tilde", "null", "long"])
def test_a_mistyped_folder_is_only_not_there(client, typed):
    assert "here is no such folder" in client.post("/start/browse", data={"folder": typed}).text


def test_a_zip_of_sheets_in_the_campaigns_folder_is_offered_in_returned_sheets(client, desk):
    put("party/correo.ZIP", zipped({"Ana.xlsx": typed_in({"pc_name": "Ana"})}))
    put("party/mapas.zip", zipped({"mapa.png": b""}))
    put("party/roto.zip", b"PK")
    Path("party/una carpeta.zip").mkdir()
    put("fuera.zip", Path("party/correo.ZIP").read_bytes())
    desk.open(Path("party"))
    page = client.get("/returned").text
    assert [name for name in ("correo.ZIP", "mapas.zip", "roto.zip") if name in page] == ["correo.ZIP"]
    for key in ("../fuera.zip", "mapas.zip", "correo.ZIP"):
        client.post("/returned/add-zip", data={"zip": key})
    assert [path.name.lower() for path in desk.tray("returned").files()] == ["correo.zip"]
