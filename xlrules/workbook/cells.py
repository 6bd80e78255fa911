"""Reads the cells of one worksheet part."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrules.formula.address import Area, Position, letters, parse_area, position, shifted
from xlrules.rules.values import CellError, Value
from xlrules.workbook import xml
from xlrules.workbook.limits import MAX_CELLS, MAX_FORMULAS, damaged, too_large
from xlrules.workbook.xml import MAIN

ROW, C, F, V, IS = (MAIN + tag for tag in ("row", "c", "f", "v", "is"))


class Block(NamedTuple):
    """The cells that one formula fills. `kind` is `array`, `spill` or `dataTable`."""

    area: Area
    kind: str


@dataclass
class Cells:
    # Constants, and the saved values of formulas.
    values: dict[Position, Value] = field(default_factory=dict)
    formulas: dict[Position, str] = field(default_factory=dict)
    blocks: dict[Position, Block] = field(default_factory=dict)
    # The cell from which each shared formula was copied.
    copies: dict[Position, Position] = field(default_factory=dict)
    # Cells whose text is in the workbook's table of strings.
    strings: dict[Position, int] = field(default_factory=dict)
    # Listed because Python takes TRUE for 1 when it compares two sets of values.
    booleans: set[Position] = field(default_factory=set)
    # Pictures in cells, linked data types and dates stored as text.
    opaque: set[Position] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)
    # The first and last rows of the tab's own filter, if it is on.
    filters: list[tuple[int, int]] = field(default_factory=list)


class Parsed(NamedTuple):
    root: xml.Element
    cells: Cells
    # The elements of the cells with a formula, since nearly every edit is to one of those.
    formula_cells: dict[Position, xml.Element]


def number_cells(root: xml.Element) -> None:
    """Gives rows and cells the addresses that some programs leave out."""
    row = 0
    for row_element in root.iter(ROW):
        row, column = int(row_element.get("r", row + 1)), 0
        row_element.set("r", str(row))
        for cell in row_element.iterchildren(C):
            own_row, column = position(address) if (address := cell.get("r")) else (row, column + 1)
            if own_row != row:
                raise damaged(f"{address} stands in row {row}")
            cell.set("r", f"{letters(column)}{row}")


def parse_sheet(data: bytes, part: str) -> Parsed:
    root = xml.parse(data, part)
    if root.find(MAIN + "sheetData") is None:
        raise damaged(f"{part} holds no cells")
    try:
        return _read(root)
    except ValueError:  # a missing address is too rare to look for first
        number_cells(root)
        return _read(root)


def _read(root: xml.Element) -> Parsed:
    """One pass for each kind of element is faster than asking each its tag, and skips the empty cells."""
    cells = Cells(hidden_rows={int(row.get("r", "")) for row in root.iter(ROW) if row.get("hidden") in ("1", "true")})
    cells.filters = filters_in(root)
    _read_values(cells, root)
    parsed = Parsed(root, cells, {})
    shared: dict[Position, str | None] = {}
    for formula, cell, at in _in_cells(root, F):
        cells.formulas[at], parsed.formula_cells[at] = formula.text or "", cell
        form = formula.get("t")
        if form == "shared":
            shared[at] = formula.get("si")
        elif form in ("array", "dataTable"):
            area = parse_area(0, formula.get("ref") or cell.get("r", ""))
            cells.blocks[at] = Block(area, "spill" if cell.get("cm") else form)
    check_size([cells])
    masters = {group: at for at, group in shared.items() if cells.formulas[at]}
    for at, group in shared.items():
        if not cells.formulas[at] and (master := masters.get(group)):
            cells.copies[at] = master
            cells.formulas[at] = shifted(cells.formulas[master], at[0] - master[0], at[1] - master[1])
    return parsed


def _in_cells(root: xml.Element, tag: str) -> Iterator[tuple[xml.Element, xml.Element, Position]]:
    """Each element with this tag, its cell, and where that is."""
    for element in root.iter(tag):
        cell = element.getparent()
        assert cell is not None
        yield element, cell, position(cell.get("r", ""))


def _read_values(cells: Cells, root: xml.Element) -> None:
    for saved, cell, at in _in_cells(root, V):
        kind, text = cell.get("t", "n"), saved.text
        if kind == "str":
            cells.values[at] = xml.unescape(text) if text else ""
        elif kind == "n" and text:
            cells.values[at] = number = float(text)
            if not math.isfinite(number):
                raise ValueError(f"{text} is not a number")
        elif kind == "s" and text:
            cells.strings[at] = int(text)
        elif text:
            _read_rare_value(cells, at, cell, kind, text)
    for inline, _, at in _in_cells(root, IS):
        cells.values[at] = xml.rich_text(inline)


def _read_rare_value(cells: Cells, at: Position, element: xml.Element, kind: str, text: str) -> None:
    if kind == "b":
        cells.values[at] = text in ("1", "true")
        cells.booleans.add(at)
    else:
        cells.values[at] = CellError(text) if kind == "e" else text
        if kind != "e" or element.get("vm"):
            cells.opaque.add(at)


def filters_in(root: xml.Element) -> list[tuple[int, int]]:
    """Of a worksheet or a table."""
    active = (each for each in root.iterchildren(MAIN + "autoFilter") if each.find(f"{MAIN}filterColumn/*") is not None)
    return [(area.top, area.bottom) for each in active for area in [parse_area(0, each.get("ref", ""))]]


def check_size(tabs: list[Cells]) -> None:
    if sum(len(tab.values) + len(tab.strings) for tab in tabs) > MAX_CELLS:
        raise too_large(f"{MAX_CELLS:,} cells")
    if sum(len(tab.formulas) + sum(b.area.size - 1 for b in tab.blocks.values()) for tab in tabs) > MAX_FORMULAS:
        raise too_large(f"{MAX_FORMULAS:,} formulas")
