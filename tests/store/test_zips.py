"""Zips as other programs make them, handed in as returned sheets or as a campaign."""

import io
import struct
import tracemalloc
import zipfile

import pytest

from tests.support.books import put
from xlrules.store.inbox import read_inbox
from xlrules.store.parcel import unpacked
from xlrules.store.zips import CANNOT_UNPACK
from xlrules.workbook.limits import Refused


def zip_of(names, date):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in names:
            entry = zipfile.ZipInfo(date_time=date)
            entry.filename = name  # on Windows, the constructor would turn the backslashes
            archive.writestr(entry, b"")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("names", "date"),
    [
        pytest.param(["Campaña\\", "Campaña\\Iñigo.xlsx"], (2024, 5, 1, 20, 0, 0), id="backslashes"),
        pytest.param(["Campaña/Iñigo.xlsx"], (1980, 0, 0, 0, 0, 0), id="no date"),
    ],
)
def test_its_one_sheet_is_found(tmp_path, names, date):
    path = put(tmp_path / "sent.zip", zip_of(names, date))
    arrivals, findings = read_inbox([str(path)], tmp_path / "party")
    assert ([each.path for each in arrivals], findings) == ([path / "Campaña/Iñigo.xlsx"], [])
    name, files = unpacked([(path.name, path.read_bytes())])
    assert (name, [str(each.path) for each in files]) == ("Campaña", ["Iñigo.xlsx"])


def packed_by(method, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        archive.writestr("Ana.xlsx", content)
    return bytearray(buffer.getvalue())


def check_cannot_be_unpacked(path):
    arrivals, findings = read_inbox([str(path)], path.with_name("party"))
    assert (arrivals, [each.message for each in findings]) == ([], [CANNOT_UNPACK])
    with pytest.raises(Refused, match="it cannot be unpacked"):
        unpacked([(path.name, path.read_bytes())])


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_damage_is_told_whatever_the_compression(tmp_path, method):
    data = packed_by(method, bytes(range(256)) * 50)
    data[42:62] = b"\xff" * 20
    check_cannot_be_unpacked(put(tmp_path / "sent.zip", bytes(data)))


def test_no_more_is_inflated_than_an_entry_declares(tmp_path):
    size = 8 * 2**20
    data = packed_by(zipfile.ZIP_DEFLATED, bytes(size)).replace(struct.pack("<I", size), struct.pack("<I", 100))
    path = put(tmp_path / "sent.zip", bytes(data))
    tracemalloc.start()
    try:
        check_cannot_be_unpacked(path)
        assert tracemalloc.get_traced_memory()[1] < size / 2
    finally:
        tracemalloc.stop()
