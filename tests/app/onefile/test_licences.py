from importlib.metadata import PackageNotFoundError, distribution, version

import pytest

from xlrules import __version__
from xlrules.app.onefile import licences as module
from xlrules.app.onefile.bundle import packages
from xlrules.app.onefile.libraries import OURS
from xlrules.app.onefile.licences import licences
from xlrules.app.onefile.runtime import VERSION


def test_each_package_that_is_carried_has_the_text_of_its_licence():
    carried = {path.partition("/")[0] for path in packages() if ".dist-info/" not in path} - {"xlrules"}
    texts = dict(licences())
    assert {"flask", "openpyxl", "xlwings"} < carried
    assert [name for name in carried if "warrant" not in texts[f"{name} {version(name)}"].lower()] == []


def test_that_of_xlwings_is_not_the_one_for_its_paid_part():
    [paid] = [file for file in distribution("xlwings").files if file.name == "LICENSE_PRO.txt"]
    assert paid.read_text("utf-8").strip() not in dict(licences())[f"xlwings {version('xlwings')}"]


def test_pyodide_says_where_its_source_is_as_its_licence_asks():
    text = dict(licences())[f"Pyodide {VERSION}"]
    assert "MPL-2.0" in text and f"github.com/pyodide/pyodide/tree/{VERSION}" in text


@pytest.mark.skipif(not (OURS.folder.parent / "LICENSE").exists(), reason="it is not being run from a clone")
def test_ours_is_found_in_a_clone_that_is_not_installed(monkeypatch):
    def without_ours(name):
        if name == "xlrules":
            raise PackageNotFoundError(name)
        return distribution(name)

    monkeypatch.setattr(module, "distribution", without_ours)
    assert licences()[0] == (f"xlrules {__version__}", (OURS.folder.parent / "LICENSE").read_text("utf-8").strip())
