import gc
import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.breadth import left_out, sample
from tests.support.office import Office
from xlrules.calc.values.region import settings_of
from xlrules.cli import main

# As the command line does. Otherwise it would depend on whether a test had run one yet.
gc.set_threshold(1_000_000)

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

_LEFT_OUT = pytest.StashKey[int]()


def pytest_collection_modifyitems(config, items):
    named = {(config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args}
    unwanted = set(left_out(items, named))
    items[:] = [item for item in items if item not in unwanted]
    config.stash[_LEFT_OUT] = len(unwanted)
    if hasattr(config, "workeroutput"):  # under xdist only the workers collect, and only their parent prints
        config.workeroutput["left_out"] = len(unwanted)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node, error):
    if error is None:
        node.config.stash[_LEFT_OUT] = node.workeroutput.get("left_out", 0)


def pytest_terminal_summary(terminalreporter, config):
    if count := config.stash.get(_LEFT_OUT, 0):
        terminalreporter.write_line(f"{count} slower tests were left for XLRULES_WIDE=1, which runs everything.")


@pytest.fixture(scope="session", autouse=True)
def _children_keep_their_bytecode(tmp_path_factory):
    """Where Python is told to write none, each child would compile the package again. They get a folder for it."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(autouse=True)
def _an_english_computer(monkeypatch):
    monkeypatch.setenv("XLRULES_LANG", "en")
    monkeypatch.setattr("xlrules.calc.workbook.computer_settings", lambda: settings_of("en"))


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    usual = ["/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program"]
    program = shutil.which("soffice", path=os.pathsep.join([os.environ.get("PATH", ""), *usual]))
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")
    return Office(program, tmp_path_factory.mktemp("office"))


@pytest.fixture(scope="session")
def public_workbooks():
    """Other people's workbooks, which cannot be kept in this repository. Each kind is sampled apart."""
    folder = Path(os.environ.get("XLRULES_WORKBOOKS") or Path(__file__).parents[2] / "shared" / "workbooks")
    if not folder.is_dir():
        pytest.skip("no folder of public workbooks: set XLRULES_WORKBOOKS")
    paths = sorted(path for path in folder.rglob("*.xlsx") if "strict" not in path.name)  # that format is refused
    oracles = [path for path in paths if path.parent.name == "oracle"]
    return sample((path for path in paths if path not in oracles), every=6, start=1) + sample(oracles, every=16)


@pytest.fixture(scope="session")
def varied_workbooks(public_workbooks):
    """Without the many that only hold formulas to check a calculator with."""
    return [path for path in public_workbooks if path.parent.name != "oracle"]


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def text(self):
        """All that was printed, with its line wrapping undone."""
        return " ".join((self.out + self.err).split())

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def sheet(self):
        [sheet] = self.json["sheets"]
        return sheet


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def xlrules(capsys, in_empty_folder):
    """Runs a command in an empty folder."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        outcome = Outcome(status, *capsys.readouterr())
        assert "xlrules failed on it" not in outcome.text
        return outcome

    return run
