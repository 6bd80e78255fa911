"""Puts a launcher on the desktop, so that the app starts with a double click."""

import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from xlrules.jobs.common.errors import Rejected
from xlrules.locale import Message, tr

# -P keeps a file on the desktop from being imported in place of a module. With no folder, the last campaign opens.
_ARGUMENTS = ["-P", "-m", "xlrules", "app"]
_ABOUT = tr("Run your campaign with xlrules")
_ICON = Path(__file__).parents[1] / "static" / "icon.svg"


def _as_entry_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n")


def desktop_entry(python: str, about: str) -> str:
    """Writes a launcher by freedesktop.org's rules, which escape a program's path twice over."""
    program = '"' + re.sub(r'(["`$\\])', r"\\\1", python).replace("%", "%%") + '"'
    entry = {"Type": "Application", "Name": "xlrules", "Comment": about, "Icon": str(_ICON), "Terminal": "false"}
    entry["Exec"] = " ".join([program, *_ARGUMENTS])
    return "[Desktop Entry]\n" + "".join(f"{key}={_as_entry_text(value)}\n" for key, value in entry.items())


def shell_script(python: str) -> str:
    """Writes a launcher for macOS. It runs in Terminal, which is the one that may ask for the Documents folder."""
    return f"#!/bin/sh\nexec {shlex.join([python, *_ARGUMENTS])}\n"


def _write_program(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755)
    return path


def _write_link(path: Path, about: str) -> Path:
    """Makes a Windows shortcut to the Python that opens no console."""
    import pythoncom
    from win32com.shell import shell

    link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink)
    link.SetPath(str(Path(sys.executable).with_name("pythonw.exe")))
    link.SetArguments(" ".join(_ARGUMENTS))
    link.SetDescription(about)
    try:
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(path), 0)
    except pythoncom.com_error as error:
        raise OSError(error.hresult, error.strerror) from None
    return path


def _refusal(desktop: Path, error: OSError) -> Message:
    return tr(
        'no launcher could be put in "{folder}" ({reason}): check that it exists and can be written to',
        folder=str(desktop),
        reason=str(error.strerror),
    )


def put_launcher(lang: str) -> Path:
    desktop, about = user_desktop_path(), _ABOUT.text(lang)
    try:
        if sys.platform == "win32":
            return _write_link(desktop / "xlrules.lnk", about)
        if sys.platform == "darwin":
            return _write_program(desktop / "xlrules.command", shell_script(sys.executable))
        return _write_program(desktop / "xlrules.desktop", desktop_entry(sys.executable, about))
    except OSError as error:
        raise Rejected(_refusal(desktop, error)) from None
