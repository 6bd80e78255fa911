import gc
import io
import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from xlrules.app.tray import Tray
from xlrules.jobs.common.errors import Rejected


@pytest.fixture
def tray():
    return Tray()


def add(tray, name, data=b"sheet"):
    return tray.add(name, io.BytesIO(data))


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def refusal_of(tray, name, stream):
    """Gives the file and the words of the one finding, once it is sure that the tray gained nothing."""
    before = set(tray.folder.iterdir())
    with pytest.raises(Rejected) as rejected:
        tray.add(name, stream)
    assert set(tray.folder.iterdir()) == before
    [finding] = rejected.value.findings
    return finding.file, finding.message.text("en")


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Begoña la Roja.xlsx", "Begoña la Roja.xlsx"),
        ("Begon\u0303a.xlsx", "Begoña.xlsx"),
        ("../../Ana.xlsx", "Ana.xlsx"),
        ("C:\\Users\\Ana\\Ana.xlsm", "Ana.xlsm"),
        ("Ana.xlsx:Zone.Identifier", "Ana.xlsx_Zone.Identifier"),
        ('¿Quién? "Ana".xlsx', "¿Quién_ _Ana_.xlsx"),
        ("CON.xlsx", "_CON.xlsx"),
        (".Ana.xlsx", "_Ana.xlsx"),
        ("Ana.xlsx. ", "Ana.xlsx"),
        ("Ana\0\n.xlsx", "Ana__.xlsx"),
        ("Ana\u202exslx.exe", "Anaxslx.exe"),
        ("ñ" * 300 + ".xlsx", "ñ" * 75 + ".xlsx"),
        ("..", "_"),
        ("", "_"),
    ],
)
def test_a_name_stays_recognisable_and_becomes_safe(tray, sent, kept):
    assert add(tray, sent) == tray.folder / kept
    assert (tray.folder / kept).read_bytes() == b"sheet"


def test_files_of_one_name_are_all_kept_in_their_order(tray):
    for name, data in (("Gorp.xlsx", b"1"), ("Ana.xlsx", b"2"), ("Ana.xlsx", b"3"), ("ANA.xlsx", b"4")):
        add(tray, name, data)
    kept = [(path.name, path.read_bytes()) for path in tray.files()]
    assert kept == [("Gorp.xlsx", b"1"), ("Ana.xlsx", b"2"), ("Ana (2).xlsx", b"3"), ("ANA (3).xlsx", b"4")]


def test_a_file_is_removed_by_its_name_and_the_rest_by_clearing(tray):
    ana, gorp = add(tray, "Ana.xlsx"), add(tray, "Gorp.xlsx")
    tray.remove(ana.name)
    assert tray.files() == list(tray.folder.iterdir()) == [gorp]
    tray.clear()
    assert tray.files() == list(tray.folder.iterdir()) == []


def test_only_its_own_files_can_be_removed(tray, tmp_path):
    (outside := tmp_path / "Ana.xlsx").write_bytes(b"the GM's")
    own = add(tray, "Ana.xlsx")
    for name in (str(outside), f"../{tray.folder.name}/Ana.xlsx", "", "*"):
        tray.remove(name)
    assert outside.exists()
    assert tray.files() == [own]


def test_a_stream_with_no_end_is_refused_at_the_limit(tray, monkeypatch):
    class Endless(io.RawIOBase):
        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr("xlrules.store.uploads.MAX_UNPACKED", 3 * 2**20)
    file, words = refusal_of(tray, "film.xlsx", Endless())
    assert file == "film.xlsx"
    assert "limit of 3 MB" in words


def test_the_limit_of_size_is_for_all_the_files_together(tray, monkeypatch):
    monkeypatch.setattr("xlrules.store.uploads.MAX_UNPACKED", 2**20)
    add(tray, "Ana.xlsx", bytes(2**20))
    assert refusal_of(tray, "Gorp.xlsx", io.BytesIO(b"1"))[0] == "Gorp.xlsx"


def test_it_holds_as_many_files_as_a_zip_may(tray, monkeypatch):
    monkeypatch.setattr("xlrules.store.uploads.MOST_IN_A_ZIP", 2)
    for name in ("Ana.xlsx", "Gorp.xlsx"):
        add(tray, name)
    assert "2 files are waiting already" in refusal_of(tray, "Eva.xlsx", io.BytesIO(b"1"))[1]


def test_a_zip_of_too_many_files_is_refused(tray):
    data = zip_of({f"{number}.xlsx": b"" for number in range(501)})
    assert "over 500 files" in refusal_of(tray, "all.zip", io.BytesIO(data))[1]


def test_a_workbook_may_have_more_parts_than_a_zip_has_files(tray):
    data = zip_of({"xl/workbook.xml": b"", **{f"xl/media/{number}.png": b"" for number in range(501)}})
    assert add(tray, "Ana.xlsx", data).read_bytes() == data


@pytest.mark.parametrize("part", ["xl/workbook.xml", "Ana.xlsx"])
def test_a_file_that_unpacks_to_too_much_is_refused(tray, monkeypatch, part):
    monkeypatch.setattr("xlrules.workbook.limits.MAX_UNPACKED", 2**20)
    assert "1 MB unpacked" in refusal_of(tray, "big.zip", io.BytesIO(zip_of({part: bytes(2**20 + 1)})))[1]


def test_every_file_gets_the_download_mark_of_windows(tray, monkeypatch):
    """Elsewhere the second stream is an ordinary file, which serves to see what is written."""
    with monkeypatch.context() as patch:
        patch.setattr("xlrules.disk.attributes.sys", type("Windows", (), {"platform": "win32"}))
        path = add(tray, "Ana.xlsm")
    assert Path(f"{path}:Zone.Identifier").read_bytes() == b"[ZoneTransfer]\r\nZoneId=3\r\n"


@pytest.mark.skipif(sys.platform != "darwin", reason="it needs macOS")
def test_every_file_is_in_quarantine_on_macos(tray):
    listed = subprocess.run(["xattr", add(tray, "Ana.xlsm")], capture_output=True, check=True)
    assert b"com.apple.quarantine" in listed.stdout


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
def test_nobody_else_can_look_in_it(tray):
    assert stat.S_IMODE(tray.folder.stat().st_mode) == 0o700


def test_its_folder_goes_with_it():
    tray = Tray()
    folder = add(tray, "Ana.xlsx").parent
    del tray
    gc.collect()
    assert not folder.exists()
