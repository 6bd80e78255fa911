"""What it takes to read a zip that a person made: its names, its dates, and the ways in which it can fail."""

import time
import zipfile
import zlib

from xlrules.locale import tr

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, ValueError, OverflowError)
CANNOT_UNPACK = tr("it cannot be unpacked, or has a password: unpack the zip, and hand in its files")
ZIPPED_TWICE = tr("it is a zip within a zip: unpack it, and hand in its files")
_MARKED_AS_UTF_8 = 0x800
_MADE_ON_DOS = 0


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """Reads an entry's path, with forward slashes, which PowerShell does not write.

    A Mac leaves its UTF-8 unmarked, and a Spanish Windows writes its code page. zipfile reads both as cp437.
    """
    name = info.filename
    if not info.flag_bits & _MARKED_AS_UTF_8:
        encoding = "cp850" if info.create_system == _MADE_ON_DOS else "utf-8"
        name = info.orig_filename.encode("cp437").decode(encoding, errors="replace")
    return name.replace("\\", "/")


def files_in_zip(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Lists the entries that are no folders."""
    return [each for each in archive.infolist() if not name_in_zip(each).endswith("/")]


def read_in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """Unpacks an entry. It asks for the declared size, since `ZipFile.read` first inflates all that is there."""
    with archive.open(info) as entry:
        try:
            return entry.read(info.file_size)
        except Exception as error:  # each method of compression has an error of its own, which zipfile lets through
            raise zipfile.BadZipFile(info.filename) from error


def modified_in_zip(info: zipfile.ZipInfo) -> float:
    """Reads an entry's time. Some programs leave it as day 0 of month 0, which mktime takes and datetime refuses."""
    return time.mktime((*info.date_time, 0, 0, -1))
