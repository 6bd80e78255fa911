"""The app's launcher and its server, through the Windows calls that they rest on."""

import sys
import urllib.request
from pathlib import Path

import pythoncom
from win32com.shell import shell

from tests.support.books import SUPERMAZAS, put, typed_in
from tests.support.browser import desk_at, serving
from xlrules.app.launch import shortcut


def test_the_shortcut_starts_this_python_with_no_console(tmp_path, monkeypatch):
    desktop = tmp_path / "Escritorio de Begoña"
    desktop.mkdir()
    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: desktop)

    path = shortcut.put_launcher("es")

    link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink)
    link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(path))
    target = Path(link.GetPath(shell.SLGP_RAWPATH)[0])
    assert target.samefile(Path(sys.executable).with_name("pythonw.exe"))
    assert link.GetArguments() == "-P -m xlrules app"


def test_the_party_and_the_script_are_served(tmp_path):
    put(tmp_path / "mi grupo" / "Begoña.xlsx", typed_in(SUPERMAZAS))
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serving(desk_at(tmp_path / "mi grupo", tmp_path)) as address:
        with opener.open(f"{address}party") as party:
            assert "Supermazas" in party.read().decode()
        with opener.open(f"{address}page.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
