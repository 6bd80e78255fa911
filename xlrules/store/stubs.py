"""Knows the files that a cloud drive or a browser leaves in the place of a workbook that is not on this computer."""

from pathlib import Path
from typing import NamedTuple

from xlrules.locale import Message, tr

# Formats that we cannot read are included, so that nobody's sheet is passed over in silence.
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xltx", ".xltm", ".xls", ".xlsb", ".ods", ".numbers")

_IN_ICLOUD = tr("the sheet is only in iCloud: in the Finder, right-click it and choose Download Now")
_IN_GOOGLE = tr(
    "it is only a link to Google Sheets: open it, choose File > Download > Microsoft Excel (.xlsx), and put that "
    "file beside it, under the same name"
)
_IN_A_CLOUD = tr("the sheet is only in the cloud: open this file, and download the sheet to this folder")
_HALF_DOWNLOADED = tr("its download has not finished: wait for it, or download the sheet again")


class _Kind(NamedTuple):
    """A stub's name is its workbook's, between this prefix and this suffix."""

    prefix: str
    suffix: str
    problem: Message
    # Whether its suffix alone shows that it is a spreadsheet, and so takes the place of the workbook's ending.
    replaces_ending: bool = False


_KINDS = (
    _Kind(".", ".icloud", _IN_ICLOUD),
    # Of Google Drive or Dropbox, and of Insync.
    *(_Kind("", suffix, _IN_GOOGLE, replaces_ending=True) for suffix in (".gsheet", ".gdsheet")),
    # The links of OneDrive, macOS and Dropbox, and the placeholders of Nextcloud, ownCloud and odrive.
    *(_Kind("", suffix, _IN_A_CLOUD) for suffix in (".url", ".webloc", ".web", ".nextcloud", ".owncloud", ".cloud")),
    # Of Chrome and Edge, Firefox, the older Edge, Opera, and Safari, whose download is a folder.
    *(
        _Kind("", suffix, _HALF_DOWNLOADED)
        for suffix in (".crdownload", ".part", ".partial", ".opdownload", ".download")
    ),
)


class Stub(NamedTuple):
    # Where its workbook would be.
    sheet: Path
    problem: Message


def as_stub(path: Path) -> Stub | None:
    """Tells a stub by its name alone, since opening one may start a download, or fail."""
    for kind in _KINDS:
        if path.name.startswith(kind.prefix) and path.suffix.lower() == kind.suffix:
            name = path.stem.removeprefix(kind.prefix)
            if name.lower().endswith(WORKBOOK_ENDINGS):
                return Stub(path.parent / name, kind.problem)
            if kind.replaces_ending:
                return Stub(path.parent / f"{name}.xlsx", kind.problem)
    return None


def stubs_for(sheet: Path) -> list[Path]:
    """Lists the paths that a stub of this workbook could have. Its name may have wildcards."""
    return [
        sheet.parent / f"{kind.prefix}{sheet.stem if kind.replaces_ending else sheet.name}{kind.suffix}"
        for kind in _KINDS
    ]


def sheet_of(path: Path) -> Path:
    """Gives the path by which a user knows a file: a stub's workbook, or else the file itself."""
    stub = as_stub(path)
    return stub.sheet if stub else path
