"""Who may reach the app, when it ends, and how it is started."""

import configparser
import http.client
import math
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client
from werkzeug.wrappers import Response

from tests.support.books import SUPERMAZAS, contents, put, typed_in
from tests.support.browser import serving
from xlrules.app.launch import lifetime, shortcut
from xlrules.app.launch.guard import Guard
from xlrules.app.launch.lifetime import Lifetime
from xlrules.app.launch.server import AppServer, desk_for, memory_file
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.terms import MAX_UNPACKED, Slicer

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(address, path, method="GET", headers=(), body=None):
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.hostname, url.port)
    connection.request(method, url.path + path, body, dict(headers))
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def origin_of(address):
    return {"Origin": f"http://{urlsplit(address).netloc}"}


@pytest.fixture
def address(desk):
    desk.slicer = Slicer(seconds=math.inf)  # or a busy machine would answer with a progress bar
    put("party/Supermazas.xlsx", typed_in(SUPERMAZAS))
    with serving(desk) as own:
        yield own


def test_it_listens_on_this_computer_alone_behind_a_new_token(address, desk):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", address)
    assert "Supermazas" in ask(address, "party").text
    with serving(desk) as another:
        assert urlsplit(another).path != urlsplit(address).path


@pytest.mark.parametrize("path", ["/party", "/", "/static/page.js", "/wrong/party", "/%C3%B1/party"])
def test_nothing_is_served_without_the_token(address, path):
    response = ask(f"http://{urlsplit(address).netloc}", path)
    assert response.status == 403
    assert "Start xlrules again" in response.text
    assert "Vuelve a abrir xlrules" in response.text


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.invalid"}, {"Host": "127.0.0.1"}, {"Origin": "http://example.invalid"}, {"Origin": "null"}],
)
def test_another_host_or_origin_is_refused_even_with_the_token(address, headers):
    assert ask(address, "party", headers=headers).status == 403


def test_a_post_must_say_that_it_comes_from_the_page(address, desk):
    assert ask(address, "language", "POST", FORM, "lang=es").status == 403
    assert desk.lang == "en"
    assert ask(address, "language", "POST", FORM | origin_of(address), "lang=es").status == 200
    assert desk.lang == "es"


@pytest.mark.parametrize("path", ["", "party", "page.css", "page.js", "nowhere"])
def test_every_answer_has_the_content_policy(address, path):
    headers = ask(address, path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_the_static_files_lead_to_no_others(address):
    assert ask(address, "static/../desk.py").status == 404
    assert ask(address, "static/..%2Fdesk.py").status == 404


@pytest.mark.parametrize("key", ["../outside.xlsx", "xlrules-backups/kept.xlsx", "", "{outside}"])
def test_a_request_can_name_only_the_campaigns_sheets(client, key):
    for path in ("outside.xlsx", "party/xlrules-backups/kept.xlsx", "party/Supermazas.xlsx"):
        put(path, typed_in(SUPERMAZAS))
    before, file = contents("."), key.format(outside=Path("outside.xlsx").resolve())
    answer = client.post("/set", data={"file": file, "key": "gold", "value": "5"}).text
    assert "no longer in the campaign" in answer
    assert "/apply" not in answer
    assert contents(".") == before


def test_a_request_past_the_limit_is_refused_unread(client):
    answer = client.post("/set", headers=FORM, environ_overrides={"CONTENT_LENGTH": str(MAX_UNPACKED + 1)})
    assert answer.status_code == 413
    assert "more than 200 MB" in answer.text


def test_it_outlives_a_reload_and_a_sleeping_tab_but_not_a_closed_page():
    now = [0.0]
    life = Lifetime(lambda: now[0])
    life.hear(is_closing=True)
    now[0] += 60  # another tab, in the background, asks once a minute
    assert not life.is_over
    life.hear(is_closing=False)
    now[0] += 5 * 3600
    assert not life.is_over
    life.hear(is_closing=True)
    now[0] += 5 * 60
    assert life.is_over


def test_closing_the_page_ends_the_server(browser, desk, monkeypatch):
    monkeypatch.setattr(lifetime, "SECONDS_AFTER_CLOSING", 0)
    server = AppServer(desk)
    thread = threading.Thread(target=server.serve)
    thread.start()
    try:
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(server.address)
            page.wait_for_selector("body[aria-busy=false] .frame")
            assert thread.is_alive()
            page.close(run_before_unload=True)
            thread.join(60)
            assert not thread.is_alive()
    finally:
        server.stop()


def test_it_remembers_the_last_campaign_and_the_language():
    Path("one").mkdir()
    desk_for(Path("one"), "en").memory.note_language("es")
    again = desk_for(None, "en")
    assert again.folder == Path("one").resolve()
    assert again.lang == "es"

    Path("one").rmdir()
    assert desk_for(None, "en").folder is None


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"lang": "es"}', b'{"lang": "es", "campaigns": [1]}', b"\xff"])
def test_damaged_settings_are_only_forgotten(damage):
    memory_file().write_bytes(damage)
    assert desk_for(None, "en").lang == "en"


def test_a_missing_folder_or_a_port_in_use_is_named(xlrules):
    assert "nowhere: there is no such folder" in xlrules("app", "nowhere").text
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = xlrules("app", "--no-browser", "--port", port := taken.getsockname()[1])
    assert outcome.status == 2
    assert f"port {port} cannot be used" in outcome.text


@pytest.mark.skipif(sys.platform != "linux", reason="the settings and Ctrl-C are given to it in Linux's way")
def test_the_command_prints_its_address_and_ends_on_ctrl_c(home):
    put("party/Supermazas.xlsx", typed_in(SUPERMAZAS))
    command = [sys.executable, "-m", "xlrules", "app", "party", "--no-browser"]
    with subprocess.Popen(
        command,
        env=os.environ | {"XDG_CONFIG_HOME": str(home)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as app:
        try:
            address = next(line for line in app.stdout if line.startswith("http")).strip()
            assert ask(address, "home").text.strip() == '{"go":"/party"}'
        finally:
            app.send_signal(signal.SIGINT)
        assert app.communicate()[1].strip() == "xlrules: the app has ended"


@pytest.mark.skipif(sys.platform == "win32", reason="tests/live/windows makes the Windows shortcut")
@pytest.mark.parametrize(("platform", "name"), [("linux", "xlrules.desktop"), ("darwin", "xlrules.command")])
def test_the_shortcut_is_a_program_on_the_desktop(xlrules, home, monkeypatch, platform, name):
    monkeypatch.setattr(shortcut, "sys", type("sys", (), {"platform": platform, "executable": sys.executable}))
    Path("party").mkdir()
    assert xlrules("app", "party", "--shortcut").status == 0
    assert os.access(home / "Desktop" / name, os.X_OK)
    assert "-m xlrules app" in (home / "Desktop" / name).read_text(encoding="utf-8")
    assert desk_for(None, "en").folder == Path("party").resolve()


def test_a_python_in_an_odd_folder_stays_one_word():
    python = '/home/Begoña Ruiz/100% "$mío"/python'
    entry = configparser.ConfigParser(interpolation=None)
    entry.read_string(shortcut.desktop_entry(python, "xlrules"))
    assert entry["Desktop Entry"]["Exec"] == r'"/home/Begoña Ruiz/100%% \\"\\$mío\\"/python" -P -m xlrules app'
    assert shlex.split(shortcut.shell_script(python))[2:] == [python, "-P", "-m", "xlrules", "app"]


def test_a_desktop_that_is_not_there_is_named(xlrules, home):
    (home / "Desktop").rmdir()
    outcome = xlrules("app", "--shortcut")
    assert outcome.status == 1
    assert "no launcher could be put in" in outcome.text


def test_a_number_past_the_last_port_is_not_taken_for_another(desk):
    with pytest.raises(BadRequest, match="port 112659 cannot be used"):
        AppServer(desk, 112659)


def test_the_page_may_leave_out_port_80():
    client = Client(Guard(Response("in"), "token", lambda _: None))
    assert client.post("/token/", base_url="http://127.0.0.1", headers={"Origin": "http://127.0.0.1"}).text == "in"


def test_a_file_far_past_the_limit_is_refused_in_our_words(gm_at_the_server):
    with Path("film.zip").open("wb") as film:
        film.truncate(2 * MAX_UNPACKED + 1)
    gm_at_the_server.go("/returned")
    gm_at_the_server.hand_in("film.zip")
    assert "more than 200 MB: hand in fewer" in gm_at_the_server.text
