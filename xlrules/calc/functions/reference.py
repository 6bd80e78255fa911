"""Functions that make, measure or spell a reference."""

import re
from typing import Any

from xlrules.calc.functions.kinds import ArrayOperand, CellsOnly, Measured, Numeric, Single, Text, Truth, Whole
from xlrules.calc.functions.registry import function
from xlrules.calc.runtime import names
from xlrules.calc.runtime.frame import Frame
from xlrules.calc.runtime.ranges import CellRange, MultiRange
from xlrules.calc.runtime.references import OTHER_WORKBOOK, corners, tab_called, table_range
from xlrules.calc.values.arrays import Array
from xlrules.calc.values.coercion import to_value
from xlrules.calc.values.errors import REF, VALUE, Doubt, ErrorResult, Kept
from xlrules.calc.values.precision import truncated
from xlrules.calc.values.region import Region
from xlrules.formula import tree
from xlrules.formula.address import LAST_COLUMN, LAST_ROW, letters, quote_tab
from xlrules.formula.copying import relative
from xlrules.formula.lexicon import START
from xlrules.formula.parser import BadSyntax, parse
from xlrules.locale import tr
from xlrules.rules.values import CellError, Value

_PLAIN_TITLE = re.compile(r"(?![A-Za-z]{1,3}[0-9]+$|[RrCc]$|[Rr][0-9]*[Cc][0-9]*$)[^\W\d][\w.]*")
_ROW_AND_COLUMN = re.compile(r"(?i)R(?:([0-9]+)|\[(-?[0-9]+)\]|)C(?:([0-9]+)|\[(-?[0-9]+)\]|)")


@function("INDEX", spreads=False)
def index(region: Region, source: ArrayOperand, row: Whole, column: Whole | None = None, area: Whole = 1) -> Any:
    if type(source) is CellRange and column is None and area == 1:
        tab, top, left, bottom, right = source
        if left == right and top <= (wanted := top + row - 1) <= bottom:  # one cell of a column, as nearly always
            return CellRange(tab, wanted, left, wanted, left)
    if isinstance(source, CellError):
        return source
    tables = source.parts if isinstance(source, MultiRange) else (source,)
    if min(row, column or 0, area - 1) < 0:
        raise ErrorResult(VALUE)
    if area > len(tables):
        raise ErrorResult(REF)
    table = tables[area - 1]
    if not isinstance(table, CellRange | Array):
        table = Array([to_value(table, region)], 1, 1)
    height, width = table.shape
    if column is None:
        if height > 1 and width > 1 and isinstance(table, CellRange):
            if row == 0:
                raise Doubt(tr("programs differ on INDEX of a whole table with only one number"))
            raise ErrorResult(REF)
        row, column = (0, row) if height == 1 else (row, 0)
    if row > height or column > width:
        raise ErrorResult(REF)
    shape = (1 if row else height, 1 if column else width)
    corner = (max(row - 1, 0), max(column - 1, 0))
    return table.at(*corner) if shape == (1, 1) and isinstance(table, Array) else table.part(*corner, *shape)


@function("OFFSET", gaps_take_defaults=True, spreads=False)
def offset(
    start: CellsOnly, rows: Whole, columns: Whole, high: Numeric | None = None, wide: Numeric | None = None
) -> Any:
    if high == 0 or wide == 0:
        raise ErrorResult(REF)
    height, width = truncated(high or start.height), truncated(wide or start.width)
    if not height or not width:
        raise Doubt(tr("programs differ on an OFFSET of less than one cell"))
    # A negative size reaches up or to the left.
    return start.part(rows + min(0, height + 1), columns + min(0, width + 1), abs(height), abs(width))


@function("INDIRECT", spreads=False)
def indirect(here: Frame, text: Text, in_a1_style: Truth = True) -> Any:
    if START in text or len(text) > 1000:
        raise ErrorResult(REF)
    try:
        node = parse(relative(text if in_a1_style else _in_a1_style(here, text), here.row, here.column))
    except BadSyntax:
        raise ErrorResult(REF) from None
    if text != text.strip().removeprefix("=") or isinstance(node, tree.Bracketed):
        raise Doubt(tr("programs differ on how INDIRECT reads this text"))
    return _referred(here.inner({}, None), node)


def _referred(here: Frame, node: tree.Node) -> CellRange:
    if isinstance(node, tree.Binary) and node.sign in ": ":
        if node.sign == " " and isinstance(node.left, tree.Identifier):
            _referred(here, node.left)  # two words, such as "Elfo oscuro", are no reference in any program
        raise Doubt(tr("programs differ on how INDIRECT reads this text"))
    if not isinstance(node, tree.Reference | tree.Identifier | tree.TableReference):
        raise ErrorResult(REF)
    if node.tab and "[" in node.tab:
        raise Kept(OTHER_WORKBOOK)
    if node.tab is not None and node.tab.lower() not in here.workspace.tabs_by_title:
        raise ErrorResult(REF)
    if isinstance(node, tree.Identifier):
        found = names.meaning(here, node.tab, node.name.lower())
        key = names.key_of(here, node.tab, node.name.lower())
        if key and "(" in re.sub("'.*'", "", here.workspace.book.names[key]):
            raise Doubt(tr("programs differ on INDIRECT of a name that is a formula"))
    elif isinstance(node, tree.Reference):
        found = CellRange(tab_called(here, node.tab), *corners(node, here.row, here.column))
    else:
        found = table_range(here, node)
    if not isinstance(found, CellRange):
        raise ErrorResult(REF)
    return found


def _in_a1_style(here: Frame, text: str) -> str:
    tab, sign, area = text.rpartition("!")
    spelled = []
    for corner in area.split(":"):
        match = _ROW_AND_COLUMN.fullmatch(corner)
        # In Spanish the letters are F and C.
        if not match or here.region["truth words"] != "en":
            raise Doubt(tr("xlrules does not know this reference by row and column numbers"))
        row = int(match[1]) if match[1] else here.row + int(match[2] or 0)
        column = int(match[3]) if match[3] else here.column + int(match[4] or 0)
        if not (1 <= row <= LAST_ROW and 1 <= column <= LAST_COLUMN):
            raise ErrorResult(REF)
        spelled.append(f"{letters(column)}{row}")
    return tab + sign + ":".join(spelled)


@function("ADDRESS", gaps_take_defaults=True)
def address(
    here: Frame, row: Whole, column: Whole, locks: Whole = 1, in_a1_style: Truth = True, tab: Text | None = None
) -> str:
    if not (1 <= row <= LAST_ROW and 1 <= column <= LAST_COLUMN and 1 <= locks <= 4):
        if not in_a1_style and locks != 1:
            raise Doubt(tr("xlrules does not know this reference by row and column numbers"))
        raise ErrorResult(VALUE)
    row_locked, column_locked = locks in (1, 2), locks in (1, 3)
    if in_a1_style:
        text = f"{'$' if column_locked else ''}{letters(column)}{'$' if row_locked else ''}{row}"
    else:
        letter = "R" if here.region["truth words"] == "en" else "F"
        text = f"{letter}{row if row_locked else [row]}C{column if column_locked else [column]}"
    if tab is None:
        return text
    if "[" in tab:
        raise Doubt(tr("programs differ on how ADDRESS quotes another workbook"))
    return f"{tab if not tab or _PLAIN_TITLE.fullmatch(tab) else quote_tab(tab)}!{text}"


@function("ROWS")
def rows(table: Measured) -> int:
    return table.height


@function("COLUMNS")
def columns(table: Measured) -> int:
    return table.width


@function("ANCHORARRAY")
def spilled(anchor: CellsOnly) -> Any:
    """Gives the cells that a formula spills into. ANCHORARRAY is the stored form of A1#."""
    block = anchor.tab.source.cells.blocks.get((anchor.top, anchor.left))
    if (anchor.top, anchor.left) not in anchor.tab.source.cells.formulas:
        raise ErrorResult(REF)
    if block is None or anchor.size > 1:
        raise Doubt(tr("it refers to a spill that was not saved"))
    anchor.at(0, 0)  # so that a spill whose size has changed is noticed, even by ROWS
    return CellRange(anchor.tab, *block.area[1:])


@function("HYPERLINK")
def hyperlink(target: Single, *label: Single) -> Value:
    shown = label[0] if label else target
    if shown is None:
        raise Doubt(tr("programs differ on a link with a blank for its text"))
    return shown
