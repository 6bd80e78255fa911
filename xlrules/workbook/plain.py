"""Reads and patches a worksheet part as bytes, if it is written in the plain way of nearly every program.

That is several times quicker than a tree, and takes a fraction of its memory. Plain means UTF-8, no prefix on a tag,
nothing between tags, and each cell's address first. For anything else these functions give None, and a tree is used.
"""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from xlrules.formula.address import Position, letters
from xlrules.rules.values import Value
from xlrules.workbook import xml
from xlrules.workbook.cells import Cells, Content, Row, content_of, filters_in, gathered, row_of, spelled
from xlrules.workbook.xml import MAIN

_OPEN, _CLOSE = b"<sheetData>", b"</sheetData>"
_ROW_START, _ROW_END, _CELL_START = b'<row r="', b"</row>", b'<c r="'
_ATTRIBUTES = rb'(?: (?!xmlns)[A-Za-z][\w:]*+="[\w .:$+-]*+")*'
_ROW = re.compile(rb'[0-9]++"%b(?: ?/>|></row>|(?P<open>>))' % _ATTRIBUTES)
_CELL = re.compile(
    rb'(?P<address>[A-Z]++[0-9]++)"(?P<attributes>%b)(?: ?/>|>'
    rb"(?P<formula><f(?P<form>%b)(?: ?/>|>(?P<text>[^<]*+)</f>))?"
    rb"(?P<v><v%b(?: ?/>|>(?P<saved>[^<]*+)</v>))?"
    rb"(?P<inline><is>(?s:.*?)</is>)?"
    rb"</c>)" % (_ATTRIBUTES, _ATTRIBUTES, _ATTRIBUTES)
)
# Its tag before and after the type, and its formula.
_KEPT_OF_A_CELL = re.compile(
    rb'(<c(?: (?!t=)[^=/]++="[^"]*+")*)(?: t="[^"]*+")?((?: [^=/]++="[^"]*+")*)'
    rb"(?: ?/>|>(<f[^>]*+>(?:[^<]*+</f>)?)?(?s:.*?)</c>)"
)
_OTHER_ENTITY = re.compile("&(?!amp;|lt;|gt;|quot;)")
_ONE_RUN = re.compile(rb'<is><t(?: xml:space="preserve")?>([^<]*+)</t></is>')
_ATTRIBUTE = re.compile(r' ([\w:]+)="([^"]*)"')
_HIDDEN_ROW = re.compile(rb'<row r="([0-9]+)"[^>]* hidden="(?:1|true)"')
_DECLARES_UTF8 = re.compile(rb"(?i)(?:\xef\xbb\xbf)?(?:<\?xml[^>]*utf-8|<worksheet)")
_SLICE = 2**22
# Above this size a part is one of a kind, and would only push the campaign's cells out of the cache.
_LARGEST_SHARED = 2**20


class _NotPlain(Exception):
    pass


@lru_cache(maxsize=4096)
def _text(raw: bytes) -> str:
    text = raw.decode()
    if "\r" in text or _OTHER_ENTITY.search(text):
        return xml.parse(b"<t>%b</t>" % raw, "<c>").text or ""
    return text.replace("&quot;", '"').replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _inline_text(raw: bytes) -> str:
    if only_text := _ONE_RUN.fullmatch(raw):
        return xml.unescape(_text(only_text[1]))
    return xml.rich_text(xml.parse(b'<c xmlns="%b">%b</c>' % (MAIN[1:-1].encode(), raw), "<c>")[0])


@lru_cache(maxsize=4096)
def _attributes(raw: bytes) -> dict[str, str]:
    return dict(_ATTRIBUTE.findall(raw.decode()))


def _read_cell(piece: bytes) -> Content | None:
    """`piece` runs from a cell's address to the next cell. None for a cell that has only a style."""
    match = _CELL.fullmatch(piece)
    if match is None:
        raise _NotPlain
    address, attributes, formula, form, text, has_saved, saved, inline = match.groups(b"")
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


def _read_row(piece: bytes, read_cell: Callable[[bytes], Content | None]) -> Row:
    """`piece` runs from a row's number to the next row."""
    start, *cells = piece.split(_CELL_START)
    match = _ROW.fullmatch(start)
    if match is None or bool(cells) != bool(match["open"]):
        raise _NotPlain
    if cells:
        if not cells[-1].endswith(_ROW_END):
            raise _NotPlain
        cells[-1] = cells[-1].removesuffix(_ROW_END)
    return row_of(filter(None, map(read_cell, cells)))


# Most rows are the same, byte for byte, in every sheet of a campaign, and so are most cells of the others.
_read_shared_cell = lru_cache(maxsize=2**15)(_read_cell)


@lru_cache(maxsize=2**13)
def _read_shared_row(piece: bytes) -> Row:
    return _read_row(piece, _read_shared_cell)


def _pieces(data: bytes, start: int, end: int) -> Iterator[bytes]:
    """The rows between two offsets, cut before each one's number. In slices, so as never to hold them all twice."""
    if not data.startswith(_ROW_START, start):
        raise _NotPlain
    while (cut := data.find(_ROW_START, start + _SLICE, end)) > 0:
        yield from data[start:cut].split(_ROW_START)[1:]
        start = cut
    yield from data[start:end].split(_ROW_START)[1:]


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
    read_row = _read_shared_row if is_shared else partial(_read_row, read_cell=_read_cell)
    try:
        filters = (_filters if is_shared else _filters.__wrapped__)(data[:start] + data[end:], part)
        cells = gathered(map(read_row, _pieces(data, start, end)))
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


def with_saved_values(data: bytes, values: Mapping[Position, Value]) -> bytes | None:
    """`data` must be plain. None if one of the cells has no element yet, or stands out of order."""
    pieces: list[bytes] = []
    done = 0
    for at in sorted(values):
        start = data.find(_cell_start(at), done or data.index(_OPEN))
        cell = _KEPT_OF_A_CELL.match(data, start) if start >= 0 else None
        if cell is None:
            return None
        before_type, after_type, formula = cell.groups(b"")
        kind, saved = _saved(values[at])
        pieces += (data[done:start], before_type, after_type, kind, b">", formula, saved, b"</c>")
        done = cell.end()
    pieces.append(data[done:])
    return b"".join(pieces)
