"""Zips as other programs make them, handed in as returned sheets or as a campaign."""

import io
import zipfile

import pytest

from tests.support.books import put
from xlrules.store.inbox import read_inbox
from xlrules.store.parcel import unpacked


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
