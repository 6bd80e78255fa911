"""The cells of one worksheet part, and how to read them from any valid XML. `plain` has a quicker way for most."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from xlrules.formula.address import Area, Position, letters, parse_area, position
from xlrules.formula.copying import shifted
from xlrules.locale import tr
from xlrules.rules.values import STORED_ERRORS, CellError, Value, tidy
from xlrules.workbook.limits import damaged
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN

ROW, C, F, V, IS = (MAIN + tag for tag in ("row", "c", "f", "v", "is"))
# Some programs put inline text where a formula's text belongs.
_TEXTS = ("str", "inlineStr")


class ArrayBlock(NamedTuple):
    """The cells that one formula fills. `kind` is `array`, `spill` or `dataTable`."""

    area: Area
    kind: str


class CellContent(NamedTuple):
    """What one cell holds. Its value is an int where it points into the workbook's table of strings."""

    at: Position
    value: Value
    formula: str | None = None
    # The group of a shared formula.
    group: str | None = None
    block: ArrayBlock | None = None
    opaque: bool = False
    # The number of its rich value, if it has one.
    rich: str | None = None


class RowContent(NamedTuple):
    """The contents of some cells, sorted by kind so that they can be added to a tab's all at once."""

    values: dict[Position, Value]
    strings: dict[Position, int]
    formulas: dict[Position, str]
    unusual: list[CellContent]


@dataclass
class Cells:
    # Constants, and the saved values of formulas.
    values: dict[Position, Value] = field(default_factory=dict)
    formulas: dict[Position, str] = field(default_factory=dict)
    blocks: dict[Position, ArrayBlock] = field(default_factory=dict)
    # The cell from which each shared formula was copied.
    copies: dict[Position, Position] = field(default_factory=dict)
    # Cells whose text is in the workbook's table of strings.
    strings: dict[Position, int] = field(default_factory=dict)
    # Pictures in cells, linked data types and dates stored as text.
    opaque: set[Position] = field(default_factory=set)
    # The pictures and linked data types among those, each with the number of its rich value.
    rich_values: dict[Position, str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    # The first and last rows of the tab's own filter, if it is on.
    filters: list[tuple[int, int]] = field(default_factory=list)
    # Whether the part is written in the plain way, which can be patched without parsing it.
    is_plain: bool = field(default=False, compare=False)
    _rows_by_column: dict[int, list[int]] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def _filled_rows(self) -> list[int]:
        return sorted(set(map(itemgetter(0), chain(self.values, self.strings, self.formulas))))

    def rows_in(self, column: int) -> list[int]:
        """Lists the rows in which a column is filled, from the top."""
        if column not in self._rows_by_column:
            self._rows_by_column[column] = [
                row
                for row in self._filled_rows
                if (at := (row, column)) in self.values or at in self.strings or at in self.formulas
            ]
        return self._rows_by_column[column]


def _value(kind: str, text: str) -> Value:
    if kind in _TEXTS:
        return xml.unescape(text)
    if not text:
        return None
    if kind == "n":
        if not math.isfinite(number := float(text)):
            raise ValueError(f"{text} is not a number")
        return number
    if kind == "s":
        return int(text)
    if kind == "b":
        return text in ("1", "true")
    return CellError(text) if kind == "e" else text


def spelled(value: Value) -> tuple[str, str]:
    """Spells a saved value as a file holds it: its type, which is empty for a number, and its text."""
    if isinstance(value, str):
        return "str", value
    if isinstance(value, bool):
        return "b", str(int(value))
    if isinstance(value, CellError):
        # Under a newer error, such as #CALC!, Excel saves this one.
        return "e", str(value) if str(value) in STORED_ERRORS else "#VALUE!"
    number = value or 0
    return "", repr(tidy(number) if abs(number) < 1e15 else number)


def content_of(
    address: str,
    cell: Mapping[str, str],
    formula: str | None,
    form: Mapping[str, str],
    saved: str | None,
    inline: str | None,
) -> CellContent:
    """Reads a cell from its attributes, its formula's attributes and its children's text (None if missing)."""
    kind = cell.get("t", "n")
    value = inline if inline is not None or saved is None else _value(kind, saved)
    rich = cell.get("vm") if saved and kind == "e" else None
    opaque = rich is not None or (bool(saved) and kind not in ("n", "s", "b", "e", *_TEXTS))
    group = block = None
    if form.get("t") == "shared":
        group = form.get("si", "")
    elif form.get("t") in ("array", "dataTable"):
        block = ArrayBlock(parse_area(0, form.get("ref") or address), "spill" if cell.get("cm") else form["t"])
    return CellContent(position(address), value, formula, group, block, opaque, rich)


def row_of(contents: Iterable[CellContent]) -> RowContent:
    row = RowContent({}, {}, {}, [])
    for content in contents:
        at, value, formula, group, block, opaque, _ = content
        if type(value) is int:
            row.strings[at] = value
        elif value is not None:
            row.values[at] = value
        if formula is not None:
            row.formulas[at] = formula
        if opaque or block or group is not None:
            row.unusual.append(content)
    return row


def gathered(rows: Iterable[RowContent]) -> Cells:
    cells = Cells()
    formulas = cells.formulas
    shared: dict[Position, str] = {}
    for row in rows:
        cells.values |= row.values
        cells.strings |= row.strings
        formulas |= row.formulas
        for at, value, formula, group, block, opaque, rich in row.unusual:
            if opaque and value is not None:
                cells.opaque.add(at)
            if rich is not None:
                cells.rich_values[at] = rich
            if formula is not None and block:
                cells.blocks[at] = block
            elif formula is not None and group is not None:
                shared[at] = group
    masters = {group: at for at, group in shared.items() if formulas[at]}
    for at, group in shared.items():
        if not formulas[at] and (master := masters.get(group)):
            cells.copies[at] = master
            formulas[at] = shifted(formulas[master], at[0] - master[0], at[1] - master[1])
    return cells


def number_cells(root: xml.Element) -> None:
    """Gives rows and cells the addresses that some programs leave out."""
    row = 0
    for row_element in root.iter(ROW):
        row, column = int(row_element.get("r", row + 1)), 0
        row_element.set("r", str(row))
        for cell in xml.children(row_element, C):
            own_row, column = position(address) if (address := cell.get("r")) else (row, column + 1)
            if own_row != row:
                raise damaged(tr("{cell} stands in row {row}", cell=address or "", row=row))
            if not address:
                cell.set("r", f"{letters(column)}{row}")


def _contents(root: xml.Element) -> Iterator[CellContent]:
    for cell in root.iterfind(f"{MAIN}sheetData/{ROW}/{C}"):
        if len(cell):
            formula, inline = cell.find(F), cell.find(IS)
            yield content_of(
                cell.get("r", ""),
                xml.attributes(cell),
                None if formula is None else formula.text or "",
                {} if formula is None else xml.attributes(formula),
                cell.findtext(V),
                None if inline is None else xml.rich_text(inline),
            )


def read_tree(data: bytes, part: str) -> Cells:
    root = xml.parse(data, part)
    if root.find(MAIN + "sheetData") is None:
        raise damaged(tr("{part} holds no cells", part=part))
    number_cells(root)
    cells = gathered([row_of(_contents(root))])
    cells.hidden_rows = {int(row.get("r", "")) for row in root.iter(ROW) if row.get("hidden") in ("1", "true")}
    cells.filters = filters_in(root)
    return cells


def filters_in(root: xml.Element) -> list[tuple[int, int]]:
    """Lists the first and last rows of each filter that is on in a worksheet or a table."""
    active = (
        each for each in xml.children(root, MAIN + "autoFilter") if each.find(f"{MAIN}filterColumn/{{*}}*") is not None
    )
    return [(area.top, area.bottom) for each in active for area in [parse_area(0, each.get("ref", ""))]]
