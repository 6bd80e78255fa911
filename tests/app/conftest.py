import math
import os

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from tests.support.browser import chromium, chromium_program, desk_at, visiting
from tests.support.onefile import built_file, opened
from xlrules.app.application import create_application
from xlrules.store.slices import Slicer


@pytest.fixture(autouse=True)
def _templates_compile_once(tmp_path_factory, monkeypatch):
    """Each test has an application of its own, which would compile every template that it draws again."""
    folder = tmp_path_factory.getbasetemp() / "templates"
    folder.mkdir(exist_ok=True)
    create = Flask.create_jinja_environment

    def create_with_a_cache(application):
        environment = create(application)
        environment.bytecode_cache = FileSystemBytecodeCache(str(folder))
        return environment

    monkeypatch.setattr(Flask, "create_jinja_environment", create_with_a_cache)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, in_empty_folder):
    """Keeps the app's settings, the demo and the launcher out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setattr("pathlib.Path.home", lambda: folder)
    for module, function, name in [
        ("places.start", "user_documents_path", "Documents"),
        ("places.start", "user_desktop_path", "Desktop"),
        ("launch.shortcut", "user_desktop_path", "Desktop"),
        ("launch.server", "user_config_path", "settings"),
    ]:
        (folder / name).mkdir(exist_ok=True)
        monkeypatch.setattr(f"xlrules.app.{module}.{function}", lambda *_, name=name, **__: folder / name)
    return folder


@pytest.fixture
def desk(home):
    """A desk with the empty folder `party` open."""
    return desk_at("party", home / "settings")


@pytest.fixture
def client(desk):
    """Asks the app with no browser and no socket. No job pauses, so that a busy machine gives the same answers."""
    desk.slicer = Slicer(seconds=math.inf)
    application = create_application(desk)
    application.testing = True
    return application.test_client()


@pytest.fixture(scope="module")
def browser():
    if chromium_program() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with chromium() as own:
        yield own


@pytest.fixture
def gm_at_the_server(browser, desk):
    with visiting(browser, desk) as visitor:
        yield visitor
        assert visitor.faults == []


@pytest.fixture(scope="module")
def _file_that_stays_open(browser):
    with opened(browser, built_file()) as visitor:
        yield visitor


@pytest.fixture
def gm_at_the_file(_file_that_stays_open, desk):
    visitor = _file_that_stays_open
    visitor.begin_afresh()
    visitor.pick(desk.folder)
    yield visitor
    assert (visitor.faults, visitor.requests) == ([], [])


@pytest.fixture(params=["server", "file"])
def gm(request):
    """The app in a browser, in English, on the campaign in `party`. Put sheets there, and go to a place."""
    return request.getfixturevalue(f"gm_at_the_{request.param}")
