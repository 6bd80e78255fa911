"""What it takes to read a zip that a person made: its names, and the ways in which it can fail."""

import zipfile
import zlib

from xlrules.locale import tr

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, ValueError, OverflowError)
CANNOT_UNPACK = tr("it cannot be unpacked, or has a password: unpack the zip, and hand in its files")
ZIPPED_TWICE = tr("it is a zip within a zip: unpack it, and hand in its files")
_MARKED_AS_UTF_8 = 0x800
_MADE_ON_DOS = 0


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """A Mac leaves its UTF-8 unmarked, and a Spanish Windows writes its code page. zipfile reads both as cp437."""
    if info.flag_bits & _MARKED_AS_UTF_8:
        return info.filename
    encoding = "cp850" if info.create_system == _MADE_ON_DOS else "utf-8"
    return info.orig_filename.encode("cp437").decode(encoding, errors="replace").replace("\\", "/")
