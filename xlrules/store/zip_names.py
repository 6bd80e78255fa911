"""Reads the names in a zip that a person made."""

import zipfile

_MARKED_AS_UTF_8 = 0x800
_MADE_ON_DOS = 0


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """A Mac leaves its UTF-8 unmarked, and a Spanish Windows writes its code page. zipfile reads both as cp437."""
    if info.flag_bits & _MARKED_AS_UTF_8:
        return info.filename
    encoding = "cp850" if info.create_system == _MADE_ON_DOS else "utf-8"
    return info.orig_filename.encode("cp437").decode(encoding, errors="replace").replace("\\", "/")
