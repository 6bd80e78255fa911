"""Gives a new file what an old one has beside its bytes: permissions, extended attributes and the download mark.

Excel opens a marked file in Protected View, so losing the mark would let a player's macros run unasked. Whatever the
drive cannot keep, or the user may not set, is passed over.
"""

import contextlib
import os
import stat
import sys
from pathlib import Path

_FROM_THE_INTERNET = b"[ZoneTransfer]\r\nZoneId=3\r\n"
# The flags of a download that nobody has approved, its time, and the program that brought it.
_IN_QUARANTINE = b"0081;00000000;xlrules;"

if sys.platform == "win32":
    _ACCESS_LIST = 4  # DACL_SECURITY_INFORMATION

    def _copy_system_attributes(old: Path, new: Path) -> None:
        import ctypes

        copy_download_mark(old, new)
        security, size = ctypes.windll.advapi32, ctypes.c_ulong()
        security.GetFileSecurityW(str(old), _ACCESS_LIST, None, 0, ctypes.byref(size))
        descriptor = ctypes.create_string_buffer(size.value)
        if security.GetFileSecurityW(str(old), _ACCESS_LIST, descriptor, size, ctypes.byref(size)):
            security.SetFileSecurityW(str(new), _ACCESS_LIST, descriptor)

elif sys.platform == "darwin":
    _ACCESS_LIST_AND_ATTRIBUTES = 1 | 4  # COPYFILE_ACL | COPYFILE_XATTR

    def _copy_system_attributes(old: Path, new: Path) -> None:
        import ctypes  # Python has no getxattr on macOS

        ctypes.CDLL(None).copyfile(os.fsencode(old), os.fsencode(new), None, _ACCESS_LIST_AND_ATTRIBUTES)

else:

    def _copy_system_attributes(old: Path, new: Path) -> None:
        for name in os.listxattr(old) if hasattr(os, "listxattr") else ():
            with contextlib.suppress(OSError):
                os.setxattr(new, name, os.getxattr(old, name))


def mark_as_downloaded(path: Path) -> None:
    """Gives a file the mark that a browser gives a download. Linux has none that a spreadsheet program heeds."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            Path(f"{path}:Zone.Identifier").write_bytes(_FROM_THE_INTERNET)
        elif sys.platform == "darwin":
            import ctypes

            size = ctypes.c_size_t(len(_IN_QUARANTINE))
            ctypes.CDLL(None).setxattr(os.fsencode(path), b"com.apple.quarantine", _IN_QUARANTINE, size, 0, 0)


def copy_download_mark(old: Path, new: Path) -> None:
    """Copies a file's download mark, which Windows keeps in a second stream of the file."""
    with contextlib.suppress(OSError):
        mark = Path(f"{old}:Zone.Identifier").read_bytes()
        Path(f"{new}:Zone.Identifier").write_bytes(mark)


def copy_attributes(old: Path, new: Path) -> None:
    status = old.stat()
    with contextlib.suppress(OSError):
        _copy_system_attributes(old, new)
    if sys.platform != "win32":
        # Apart, since a member of the group may set the group, but only an administrator the owner.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(new, owner, group)
    with contextlib.suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))
