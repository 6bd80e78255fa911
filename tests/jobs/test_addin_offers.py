"""The add-in's files, and setting it up on a computer that is only imitated."""

from unittest.mock import Mock

import pytest

from tests.support.breadth import sampled
from xlrules.hosts.libreoffice.office import TOO_OLD, Office
from xlrules.hosts.xlwings import doctor
from xlrules.hosts.xlwings.install import Profile
from xlrules.jobs.addin.offers import offered_file, programs_here, set_up
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.workbook.limits import Refused

pytestmark = sampled()


@pytest.fixture(autouse=True)
def _a_computer_with_neither_program(monkeypatch):
    monkeypatch.setattr(Office, "find", lambda: None)
    monkeypatch.setattr(Profile, "current", lambda: None)


@pytest.mark.parametrize(
    ("id", "name"),
    [("google", "xlrules.gs"), ("libreoffice", "xlrules.oxt"), ("test-addin", "xlrules-selftest-addin.xlsx")],
)
def test_a_file_has_the_name_that_the_manual_gives(id, name):
    assert offered_file(id, "en").name == name


def test_an_unknown_file_is_refused():
    with pytest.raises(BadRequest):
        offered_file("../master.xlsx", "en")


@pytest.mark.parametrize("program", ["excel", "libreoffice"])
def test_nothing_is_installed_where_the_program_is_not(program):
    assert programs_here() == {}
    with pytest.raises(BadRequest):
        set_up(program, is_removal=False)


def test_the_addin_is_put_where_excel_loads_it_and_taken_away(tmp_path, monkeypatch):
    profile = Profile(tmp_path, tmp_path / "Roaming", tmp_path / "python.exe")
    monkeypatch.setattr(Profile, "current", lambda: profile)
    monkeypatch.setattr(doctor, "excel_is_installed", lambda: True)
    set_up("excel", is_removal=False)
    assert profile.addin.is_file()
    assert set_up("excel", is_removal=True).text("en") == "The functions were removed from Excel."
    assert not profile.addin.exists()
    assert "nothing was changed" in set_up("excel", is_removal=True).text("en")


def test_what_libreoffice_refuses_is_told(monkeypatch):
    monkeypatch.setattr(Office, "find", lambda: Mock(install=Mock(side_effect=Refused(TOO_OLD))))
    with pytest.raises(Rejected) as refusal:
        set_up("libreoffice", is_removal=False)
    assert refusal.value.reason == TOO_OLD
