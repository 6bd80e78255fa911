"""Reads a plain tab by how it differs from an earlier one, its sample. A campaign's tabs differ only in values."""

from collections import deque
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import compress, count
from operator import eq, ne
from typing import Any, NamedTuple

from xlrules.formula.address import Position, position
from xlrules.rules.values import Value
from xlrules.workbook.cells import Cells
from xlrules.workbook.limits import Refused
from xlrules.workbook.plain_cell import CELL, NotPlain, read_cell

_MOST_SAMPLES = 32
_CELLS_BETWEEN_PROBES = 17


class _Unlike(Exception):
    """More than a value differs."""


class _Fixed(NamedTuple):
    """What may not differ in a cell."""

    at: Position
    address: bytes
    formula: bytes
    # The tags of rows, up to the next cell.
    after: bytes


@lru_cache(maxsize=4096)
def _value(tag_end: bytes, children: bytes) -> Value:
    """Of a cell without its address and its formula."""
    content = read_cell(b'A1"' + tag_end + children)
    if content and (content.formula is not None or content.opaque):
        raise _Unlike
    return content.value if content else None


class _Sample:
    def __init__(self, pieces: list[bytes], cells: Cells) -> None:
        self.pieces, self.cells = pieces, cells
        self._fixed: dict[int, _Fixed] = {}

    def likeness(self, pieces: list[bytes]) -> int:
        return sum(map(eq, self.pieces[::_CELLS_BETWEEN_PROBES], pieces[::_CELLS_BETWEEN_PROBES]))

    def _fixed_in(self, number: int) -> _Fixed:
        match = CELL.match(piece := self.pieces[number])
        if match is None:
            raise _Unlike
        at = position(match["address"].decode())
        if at in self.cells.blocks or at in self.cells.opaque:
            raise _Unlike
        self._fixed[number] = _Fixed(at, match["address"] + b'"', match["formula"] or b"", piece[match.end() :])
        return self._fixed[number]

    def _changes(self, pieces: list[bytes]) -> dict[Position, Value]:
        changes = {}
        for number in compress(count(), map(ne, self.pieces, pieces)):
            at, address, formula, after = self._fixed.get(number) or self._fixed_in(number)
            piece = pieces[number]
            inside = piece.find(b">") + 1
            if not (piece.startswith(address) and piece.startswith(formula, inside) and piece.endswith(after)):
                raise _Unlike
            tag_end, children = piece[len(address) : inside], piece[inside + len(formula) : len(piece) - len(after)]
            if formula and not children:
                raise _Unlike
            changes[at] = _value(tag_end, children)
        return changes

    @cached_property
    def _held(self) -> dict[Position, Value]:
        """Of every cell, in the order of the file. Empty if one stands twice."""
        places = dict.fromkeys(position(piece.partition(b'"')[0].decode()) for piece in self.pieces[1:])
        return places | self.cells.values | self.cells.strings if len(places) == len(self.pieces) - 1 else {}

    def read(self, pieces: list[bytes]) -> Cells:
        changes = self._changes(pieces)
        if not self._held:
            raise _Unlike
        held: dict[Position, Any] = self._held | changes
        strings: dict[Position, int] = {}
        if self.cells.strings or int in map(type, changes.values()):
            strings = {at: value for at, value in held.items() if type(value) is int}
        booleans = {at for at, value in changes.items() if type(value) is bool}
        return replace(
            self.cells,
            values={at: value for at, value in held.items() if value is not None and type(value) is not int},
            strings=strings,
            booleans=self.cells.booleans.difference(changes) | booleans,
        )


class Samples:
    """A tab is given as its pieces: the text of its rows, cut before each cell's address."""

    def __init__(self) -> None:
        # The last used comes first.
        self._samples: deque[_Sample] = deque(maxlen=_MOST_SAMPLES)

    def add(self, pieces: list[bytes], cells: Cells) -> None:
        self._samples.appendleft(_Sample(pieces, cells))

    def read(self, pieces: list[bytes]) -> Cells | None:
        """None if no sample is like it. Whatever is wrong with it is left for a full reading to report."""
        candidates = [sample for sample in self._samples if len(sample.pieces) == len(pieces)]
        if not candidates:
            return None
        sample = max(candidates, key=lambda sample: sample.likeness(pieces))
        try:
            cells = sample.read(pieces)
        except (_Unlike, NotPlain, Refused, ValueError):
            return None
        self._samples.remove(sample)
        self._samples.appendleft(sample)
        return cells
