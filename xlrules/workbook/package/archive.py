"""The zip package around a workbook. Untouched parts are copied still compressed."""

import copy
import io
import posixpath
import struct
import zipfile
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from xlrules.locale import tr
from xlrules.workbook.limits import Refused, check_unpacked, damaged, too_large
from xlrules.workbook.package import deflate, xml

CONTENT_TYPES = "[Content_Types].xml"
_ENCRYPTED = tr("the file is encrypted with a password: save a copy without one")
_NO_LINKS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_MAX_PARTS = 10_000
_LARGEST_KEPT = 2**20
_DOS_EPOCH = 0x21  # 1980-01-01, so that the same content always gives the same bytes


class Packed(NamedTuple):
    name: str
    method: int
    crc: int
    size: int
    packed: bytes


class Relationship(NamedTuple):
    id: str
    # The last word of `type`.
    kind: str
    # A part's name, or for an external one its address as it is written.
    target: str
    type: str
    is_external: bool


def _not_a_zip(data: bytes) -> Refused:
    if not data:
        return Refused(tr("the file is empty: if it is kept online only, download it; otherwise ask for a new copy"))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            return Refused(_ENCRYPTED)
        return Refused(tr("it is in the old .xls format: open it and save it as .xlsx"))
    if data.startswith(b"PK"):
        return Refused(tr("the file is cut short or damaged: ask for a new copy"))
    return Refused(tr("it is not a workbook, whatever its name says: save it from a spreadsheet as .xlsx"))


def _entries(data: bytes) -> list[Packed]:
    try:
        infos = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if len(infos) > _MAX_PARTS:
            raise too_large(tr("{most:,} parts", most=_MAX_PARTS))
        if sum(info.compress_size for info in infos) > len(data):
            raise damaged(tr("its parts overlap"))
        entries = []
        for info in infos:
            if info.flag_bits & 1:
                raise Refused(_ENCRYPTED)
            magic, *lengths = struct.unpack_from("<4s22xHH", data, info.header_offset)
            start = info.header_offset + 30 + sum(lengths)
            packed = data[start : start + info.compress_size]
            if max(info.file_size, info.compress_size) >= 2**32:
                raise too_large(tr("4 GB in one part"))
            if magic != b"PK\3\4" or len(packed) != info.compress_size or info.compress_type not in (0, 8):
                raise damaged(tr("{part} cannot be unpacked", part=info.filename))
            # Some tools write a Windows path, which spreadsheet programs accept.
            name = info.filename.replace("\\", "/")
            entries.append(Packed(name, info.compress_type, info.CRC, info.file_size, packed))
    except (zipfile.BadZipFile, struct.error, ValueError, NotImplementedError, OverflowError):
        raise _not_a_zip(data) from None
    return entries


class Package:
    def __init__(self, data: bytes) -> None:
        entries = _entries(data)
        self._entries = {entry.name.lower(): entry for entry in entries}
        if len(self._entries) < len(entries):
            raise damaged(tr("it holds two parts with one name"))
        self.changed = False

    def copy(self) -> "Package":
        twin = copy.copy(self)
        twin._entries = dict(self._entries)
        return twin

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    @property
    def parts(self) -> list[str]:
        return list(self._entries)

    def packed(self, part: str) -> Packed:
        """Gives a part as it is stored. Equal parts are stored alike, so it is a cache key that needs no unpacking."""
        if part not in self:
            raise damaged(tr("{part} is missing", part=part))
        return self._entries[part.lower()]

    def read(self, part: str) -> bytes:
        return content_of_part(self.packed(part))

    def tree(self, part: str) -> xml.Element:
        return xml.parse(self.read(part), part)

    def write(self, part: str, data: bytes) -> None:
        self.write_packed(part, pack(part, data))

    def write_packed(self, part: str, content: Packed) -> None:
        """Gives a part the content of one that is compressed already, whatever that one's name."""
        self._entries[part.lower()] = content._replace(name=self.packed(part).name if part in self else part)
        self.changed = True

    def relationships(self, part: str) -> list[Relationship]:
        if _rels(part) not in self:
            return []
        return list(_read_relationships(self.packed(_rels(part)), posixpath.dirname(part)))

    def add(self, owner: str, part: str, data: bytes, relationship: str, content_type: str) -> str:
        """Writes a new part and links its owner to it. Returns the relationship's id."""
        self.write(part, data)
        self.set_content_type(part, content_type)
        return self.link(owner, part, relationship)

    def link(self, owner: str, target: str, relationship: str, is_external: bool = False, id: str = "") -> str:
        """Adds a relationship from a part to another part, or to an outside address. Returns its id."""
        links = self.tree(_rels(owner)) if _rels(owner) in self else xml.parse(_NO_LINKS, owner)
        taken = {link.get("Id") for link in links}
        id = id or next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
        if is_external:
            _append(links, "Relationship", Id=id, Type=relationship, Target=target, TargetMode="External")
        else:
            name = self.packed(target).name if target in self else target
            path = posixpath.relpath(f"/{name}", f"/{posixpath.dirname(owner)}")
            _append(links, "Relationship", Id=id, Type=relationship, Target=quote(path))
        self.write(_rels(owner), xml.serialise(links))
        return id

    def unlink(self, owner: str, id: str) -> None:
        links = self.tree(_rels(owner))
        for element in [element for element in links if element.get("Id") == id]:
            links.remove(element)
        self.write(_rels(owner), xml.serialise(links))

    def delete(self, part: str) -> None:
        for each in (part, _rels(part)):
            self._entries.pop(each.lower(), None)
            self.set_content_type(each, None)

    def remove(self, owner: str, link: Relationship) -> None:
        self.delete(link.target)
        self.unlink(owner, link.id)

    def content_type(self, part: str) -> str:
        types = xml.elements(self.tree(CONTENT_TYPES))
        own = (each for each in types if each.get("PartName", "").lower() == f"/{part.lower()}")
        usual = (each for each in types if part.lower().endswith(f".{each.get('Extension', '/').lower()}"))
        return next((each.get("ContentType", "") for each in (*own, *usual)), "application/octet-stream")

    def set_content_type(self, part: str, content_type: str | None) -> None:
        types = self.tree(CONTENT_TYPES)
        for old in [old for old in xml.elements(types) if old.get("PartName", "").lower() == f"/{part.lower()}"]:
            types.remove(old)
        if content_type:
            _append(types, "Override", PartName=f"/{part}", ContentType=content_type)
        self.write(CONTENT_TYPES, xml.serialise(types))

    def to_bytes(self) -> bytes:
        """Writes the zip. That is done by hand because zipfile cannot copy a part without compressing it again."""
        body, directory, offset = [], [], 0
        for entry in self._entries.values():
            name = entry.name.encode()
            flags = 0 if name.isascii() else 0x800
            sizes = (entry.crc, len(entry.packed), entry.size, len(name), 0)
            header = struct.pack("<5H3I2H", 20, flags, entry.method, 0, _DOS_EPOCH, *sizes)
            directory.append(b"PK\1\2\x14\0" + header + struct.pack("<3H2I", 0, 0, 0, 0, offset) + name)
            body += [b"PK\3\4", header, name, entry.packed]
            offset += 30 + len(name) + len(entry.packed)
        listing, count = b"".join(directory), len(directory)
        end = struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, count, count, len(listing), offset, 0)
        return b"".join([*body, listing, end])


def pack(name: str, data: bytes) -> Packed:
    return Packed(name, zipfile.ZIP_DEFLATED, deflate.crc32(data), len(data), deflate.packed(data))


def unpack(entry: Packed) -> bytes:
    check_unpacked(entry.size)
    # Bounded by the declared size, which may be a lie.
    data = deflate.unpacked(entry.packed, entry.size + 1) if entry.method else entry.packed
    if len(data) != entry.size or deflate.crc32(data) != entry.crc:
        raise damaged(tr("{part} cannot be unpacked", part=entry.name))
    return data


# A part that was just read is often patched next. This holds those of a sheet and of its template.
_unpack_recent = lru_cache(maxsize=48)(unpack)


def content_of_part(entry: Packed) -> bytes:
    return _unpack_recent(entry) if entry.size <= _LARGEST_KEPT else unpack(entry)


@lru_cache(maxsize=32)
def _read_relationships(entry: Packed, folder: str) -> tuple[Relationship, ...]:
    found = []
    for link in xml.children(xml.parse(unpack(entry), entry.name), "{*}Relationship"):
        target, type, is_external = link.get("Target", ""), link.get("Type", ""), link.get("TargetMode") == "External"
        if not is_external:
            target = posixpath.normpath(posixpath.join(folder, unquote(target).replace("\\", "/"))).lstrip("/")
        found.append(Relationship(link.get("Id", ""), type.rpartition("/")[2], target, type, is_external))
    return tuple(found)


def _rels(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _append(parent: xml.Element, tag: str, **attributes: str) -> None:
    xml.add(parent, parent.tag.removesuffix(xml.local_name(parent)) + tag, attributes)
