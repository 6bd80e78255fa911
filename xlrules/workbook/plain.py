"""Reads and patches a worksheet part as bytes, if it is written in the plain way of nearly every program.

That is several times quicker than a tree, and takes a fraction of its memory. Plain means UTF-8, no prefix on a tag,
nothing between tags, and each cell's address first. For anything else these functions give None, and a tree is used.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain

from xlrules.formula.address import Position, letters
from xlrules.rules.values import Value
from xlrules.workbook import xml
from xlrules.workbook.cells import Cells, Content, content_of, filters_in, gathered, spelled
from xlrules.workbook.xml import MAIN

_OPEN, _CLOSE, _CELL_START = b"<sheetData>", b"</sheetData>", b'<c r="'
_ATTRIBUTES = rb'(?: (?!xmlns)[A-Za-z][\w:]*+="[\w .:$+-]*+")*'
_ROW = rb'<row r="[0-9]++"%b' % _ATTRIBUTES
_EMPTY_ROW = re.compile(rb"%b(?: ?/>|></row>)" % _ROW)
_ROW_START = re.compile(rb"%b>" % _ROW)
_CELL = re.compile(
    rb'(?P<address>[A-Z]++[0-9]++)"(?P<attributes>%b)(?: ?/>|>'
    rb"(?P<formula><f(?P<form>%b)(?: ?/>|>(?P<text>[^<]*+)</f>))?"
    rb"(?P<v><v%b(?: ?/>|>(?P<saved>[^<]*+)</v>))?"
    rb"(?P<inline><is>(?s:.*?)</is>)?"
    rb"</c>)(?P<after>(?s:.*))" % (_ATTRIBUTES, _ATTRIBUTES, _ATTRIBUTES)
)
_ATTRIBUTE = re.compile(r' ([\w:]+)="([^"]*)"')
_HIDDEN_ROW = re.compile(rb'<row r="([0-9]+)"[^>]* hidden="(?:1|true)"')
_DECLARES_UTF8 = re.compile(rb"(?i)(?:\xef\xbb\xbf)?(?:<\?xml[^>]*utf-8|<worksheet)")
_CELLS_REMEMBERED = 2**15
_SLICE = 2**22
# Above this size a part is one of a kind, and would only push the campaign's cells out of the cache.
_LARGEST_SHARED = 2**20


class _NotPlain(Exception):
    pass


@lru_cache(maxsize=4096)
def _text(raw: bytes) -> str:
    text = raw.decode()
    if "&" in text or "\r" in text:
        return xml.parse(b"<t>%b</t>" % raw, "a cell").text or ""
    return text


def _inline_text(raw: bytes) -> str:
    return xml.rich_text(xml.parse(b'<c xmlns="%b">%b</c>' % (MAIN[1:-1].encode(), raw), "a cell")[0])


@lru_cache(maxsize=4096)
def _attributes(raw: bytes) -> dict[str, str]:
    return dict(_ATTRIBUTE.findall(raw.decode()))


def _check_row_break(tags: bytes) -> None:
    """Between two cells, one row may end and another begin, with empty ones between."""
    at = len(b"</row>")
    while empty := _EMPTY_ROW.match(tags, at):
        at = empty.end()
    if not tags.startswith(b"</row>") or not _ROW_START.fullmatch(tags, at):
        raise _NotPlain


def _read_cell(piece: bytes) -> Content | None:
    """`piece` runs from a cell's address to the next cell. None for a cell that has only a style."""
    match = _CELL.fullmatch(piece)
    if match is None:
        raise _NotPlain
    address, attributes, formula, form, text, has_saved, saved, inline, after = match.groups(b"")
    if after:
        _check_row_break(after)
    if not (formula or has_saved or inline):
        return None
    return content_of(
        {**_attributes(attributes), "r": address.decode()},
        # Interned, a formula is compared and looked up by its identity.
        sys.intern(_text(text)) if formula else None,
        _attributes(form),
        _text(saved) if has_saved else None,
        _inline_text(inline) if inline else None,
    )


class _CellReader(dict[bytes, Content | None]):
    """Most cells are the same, byte for byte, in every sheet of a campaign. A dict is twice as quick as lru_cache."""

    def __missing__(self, piece: bytes) -> Content | None:
        if len(self) >= _CELLS_REMEMBERED:
            self.clear()
        content = self[piece] = _read_cell(piece)
        return content


_read_shared_cell = _CellReader().__getitem__


def _pieces(data: bytes, start: int, end: int) -> Iterator[list[bytes]]:
    """The rows between two offsets, cut before each cell's address. In slices, so as never to hold them all twice."""
    first = data.find(_CELL_START, start, end)
    if first < 0:
        raise _NotPlain
    # Framed by made-up tags, the first and the last rows look like all the others.
    _check_row_break(b"</row>" + data[start:first])
    while (cut := data.find(_CELL_START, first + _SLICE, end)) > 0:
        yield data[first:cut].split(_CELL_START)[1:]
        first = cut
    yield (data[first:end] + b'<row r="0">').split(_CELL_START)[1:]


@lru_cache(maxsize=64)
def _filters(frame: bytes, part: str) -> tuple[tuple[int, int], ...]:
    """`frame` is the part without its rows."""
    root = xml.parse(frame, part)
    if root.find(MAIN + "sheetData") is None:
        raise _NotPlain
    return tuple(filters_in(root))


def read_plain(data: bytes, part: str) -> Cells | None:
    start, end = data.find(_OPEN) + len(_OPEN), data.rfind(_CLOSE)
    if not len(_OPEN) <= start <= end or not _DECLARES_UTF8.match(data):
        return None
    is_shared = len(data) <= _LARGEST_SHARED
    read_cell = _read_shared_cell if is_shared else _read_cell
    try:
        filters = (_filters if is_shared else _filters.__wrapped__)(data[:start] + data[end:], part)
        pieces = chain.from_iterable(_pieces(data, start, end))
        cells = gathered(filter(None, map(read_cell, pieces)))
    except _NotPlain:
        return None
    if data.find(b' hidden="', start, end) > 0:
        cells.hidden_rows = set(map(int, _HIDDEN_ROW.findall(data, start, end)))
    cells.filters, cells.is_plain = list(filters), True
    return cells


@lru_cache(maxsize=1024, typed=True)
def _saved(value: Value) -> tuple[bytes, bytes]:
    """A cell's type attribute, and the element of its saved value."""
    kind, text = spelled(value)
    if kind in ("str", "e"):
        text = xml.escape(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return (f' t="{kind}"' if kind else "").encode(), f"<v{space}>{text}</v>".encode()


@lru_cache(maxsize=4096)
def _cell_start(at: Position) -> bytes:
    return b'%b%b%d"' % (_CELL_START, letters(at[1]).encode(), at[0])


@lru_cache(maxsize=4096)
def _without_type(tag: bytes) -> bytes:
    return re.sub(rb' t="[^"]*"', b"", tag).rstrip()


def with_saved_values(data: bytes, values: Mapping[Position, Value]) -> bytes | None:
    """`data` must be plain. None if one of the cells has no element yet, or stands out of order."""
    done = data.index(_OPEN)
    pieces = [data[:done]]
    for at in sorted(values):
        start = data.find(_cell_start(at), done)
        if start < 0:
            return None
        tag_end = data.index(b">", start)
        if data[tag_end - 1 : tag_end] == b"/":
            tag, formula, end = data[start : tag_end - 1], b"", tag_end + 1
        else:
            tag, end = data[start:tag_end], data.index(b"</c>", tag_end) + len(b"</c>")
            formula = data[tag_end + 1 : end - len(b"</c>")].partition(b"<v")[0].partition(b"<is>")[0]
        kind, saved = _saved(values[at])
        pieces += (data[done:start], _without_type(tag), kind, b">", formula, saved, b"</c>")
        done = end
    pieces.append(data[done:])
    return b"".join(pieces)
