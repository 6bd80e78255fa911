"""Calculates the cells of one workbook. Each is calculated when it is first read, so only real cycles are cycles."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from xlrules.calc.compile.compiler import compile_defined_name, compile_formula
from xlrules.calc.functions.kept import reason_to_keep
from xlrules.calc.runtime.extension import Extension
from xlrules.calc.runtime.frame import Frame, Lambda
from xlrules.calc.runtime.results import Calculation
from xlrules.calc.runtime.storage import PENDING, Postponed, TabValues
from xlrules.calc.runtime.workspace import Workspace
from xlrules.calc.values.arrays import Array
from xlrules.calc.values.errors import SPILL, STORABLE, DependsOn, Doubt, Kept, Reason
from xlrules.calc.values.region import Region
from xlrules.formula.address import Area, Cell, Position
from xlrules.locale import tr
from xlrules.rules.values import CellError, Value
from xlrules.workbook.limits import Budget
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import ArrayBlock

# Cells that may wait on each other by recursion. Longer chains wait in a list.
_DEEPEST_CHAIN = 25
_CELLS_BETWEEN_CHECKS = 256
# Excel pads the arguments of these with #N/A, and not their result.
_TESTS_A_VALUE = re.compile(r"(?i)\b(?:IS\w+|IFERROR|IFNA|TYPE)\(")


def _is_padded(array: Array, area: Area) -> bool:
    return any(1 < own < wanted for own, wanted in zip(array.shape, area.shape, strict=True))


def _is_still_blocked(tab: TabValues, block: ArrayBlock, array: Array) -> bool:
    """Tells whether a formula that was saved as #SPILL! still has a filled cell in its way."""
    top, left = anchor = block.area.first[1:]
    if tab.source.values.get(anchor) != SPILL:
        return False
    wanted = Area(0, top, left, top + array.height - 1, left + array.width - 1)
    # What another formula spills may go away, and so is no certain obstacle.
    filled = tab.source.values.keys() | tab.source.cells.formulas.keys()
    obstacles = (at for at in filled if at != anchor and tab.anchors.get(at, at) == at)
    return any(wanted.holds((0, *at)) for at in obstacles)


class Calculator:
    """Calculates one workbook, once, and decides which cells are left as saved."""

    def __init__(
        self, book: Book, extension: Extension, region: Region, budget: Budget, doubts: Mapping[Cell, Reason]
    ) -> None:
        """Prepares a calculation in which the cells in `doubts` are left as saved, whatever they hold."""
        self._book, self._region, self._budget = book, region, budget
        self._workspace = Workspace(book, extension, region, budget, self._calculate, compile_defined_name)
        self._result = self._workspace.result
        self._values_by_tab = self._result.values.tabs
        self._result.doubts.update(doubts)
        for tab, row, column in doubts:
            self._workspace.tabs[tab].values[row, column] = PENDING
        # The cells that are being calculated, the innermost last.
        self._started: dict[Cell, None] = {}
        self._depth = self._cells = self._characters = 0

    def finish(self, cells: Iterable[Cell] | None = None) -> Calculation:
        """Calculates these cells and what they need, or else every formula."""
        try:
            if cells is None:
                for tab in self._workspace.tabs:
                    for at in tab.source.cells.formulas:
                        if tab.values[at] is PENDING:
                            self._settle(tab, at)
            else:
                for number, row, column in cells:
                    self._settle(self._workspace.tabs[number], (row, column))
        finally:
            # Both lead back to themselves, and would keep the whole workbook alive until a collection.
            self._workspace.memory.clear()
            del self._workspace
        return self._result

    def _settle(self, tab: TabValues, at: Position) -> None:
        """Calculates a cell, if it is pending, and whatever it needs."""
        waiting = [(tab, at)]
        while waiting:
            tab, at = waiting.pop()
            if tab.values.get(at) is PENDING:
                self._started.pop((tab.number, *at), None)
                self._workspace.steps = 0
                try:
                    self._calculate(tab, at)
                except Doubt:
                    continue
                except Postponed as postponed:
                    waiting += reversed(postponed.cells)

    def _calculate(self, tab: TabValues, at: Position) -> Value:
        """Gives the value of a cell that is PENDING. Raises Doubt, with its reader's reason, if it has none."""
        cell = (tab.number, at[0], at[1])
        if cell in self._result.doubts:
            raise self._dependence(cell)
        if cell in self._started:
            raise self._cycle(cell)
        if self._depth >= _DEEPEST_CHAIN:
            raise self._postponing(Postponed(), tab, at)
        asked, self._region.asked = self._region.asked, []
        self._started[cell] = None
        self._depth += 1
        try:
            if at in tab.anchors:
                value = self._fill_block(tab, at)
            elif type(value := self._evaluate(tab, at, False)) is float or value == "":
                self._values_by_tab[tab.number][at] = value
            else:
                value = self._single_value(tab, at, value)
        except Doubt as doubt:
            value = self._leave(tab, at, doubt)
        except RecursionError:
            if self._depth > 1:  # it may do with the whole stack to itself
                raise self._postponing(Postponed(), tab, at) from None
            value = self._leave(tab, at, Doubt(tr("it is nested too deeply, or uses a name that refers to itself")))
        except Postponed as postponed:
            raise self._postponing(postponed, tab, at) from None
        else:
            tab.values[at] = value
        finally:
            self._depth -= 1
            if self._region.asked:
                self._result.regional[cell] = set(self._region.asked)
            self._region.asked = asked
        self._started.pop(cell, None)
        return value

    def _cycle(self, cell: Cell) -> Doubt:
        # With iteration on, IF(roll, new, A1) in A1 is how a sheet holds a value until the next roll.
        # Google Sheets does not export that setting.
        iterates = self._book.calculation.get("iterate") in ("1", "true") or self._book.from_google
        if iterates and cell == next(reversed(self._started)):
            return Kept(tr("it holds on to its own earlier value"))
        return Doubt(tr("it is part of a circular reference"))

    def _postponing(self, postponed: Postponed, tab: TabValues, at: Position) -> Postponed:
        postponed.cells.append((tab, at))
        return postponed

    def _dependence(self, cell: Cell) -> Doubt:
        why = self._result.doubts[cell]
        return Doubt(why if isinstance(why, DependsOn) else DependsOn(self._book.label(cell)))

    def _leave(self, tab: TabValues, at: Position, doubt: Doubt) -> Value:
        """Leaves a formula's cells as saved. Its readers get the saved value only if that is kept."""
        block = tab.source.cells.blocks.get(at)
        places = [cell[1:] for cell in block.area.cells()] if block else [at]
        saved = tab.source.values
        if not isinstance(doubt, Kept):
            doubt = reason_to_keep(tab.source.cells.formulas.get(at, "")) or doubt
        is_kept = isinstance(doubt, Kept) and at in saved and at not in tab.source.cells.opaque
        for place in places:
            if place in tab.source.cells.formulas or place in tab.anchors:
                self._result.doubts.setdefault((tab.number, *place), doubt.reason)
            if is_kept:
                self._result.kept.add((tab.number, *place))
                tab.values[place] = saved.get(place)
        self._started.pop((tab.number, *at), None)
        if is_kept:
            return saved[at]
        if (tab.number, *at) not in self._result.doubts:
            raise Doubt(DependsOn(self._book.label((tab.number, *at))))
        raise self._dependence((tab.number, *at))

    def _evaluate(self, tab: TabValues, at: Position, arrays: bool) -> Any:
        cells = tab.source.cells
        if at in cells.opaque:
            raise Doubt(tr("it holds a picture or linked data"))
        self._cells += 1
        if self._cells % _CELLS_BETWEEN_CHECKS == 0:
            self._budget.check(self._characters)
        row, column = original = cells.copies.get(at, at)
        return compile_formula(cells.formulas[original], row, column, arrays)(Frame(self._workspace, tab, at))

    def _single_value(self, tab: TabValues, at: Position, result: Any) -> Value:
        value = result.at(0, 0) if type(result) is Array else result
        self._check_storable(tab, at, value)
        return self._record(tab, at, value)

    def _check_storable(self, tab: TabValues, at: Position, value: object) -> None:
        is_newer_error = type(value) is CellError and value not in STORABLE
        if type(value) is Lambda or (is_newer_error and value != tab.source.values.get(at)):
            raise Doubt(tr("its result is an error that only a spreadsheet program can store"))
        # The extension's own errors are the same in every program.
        is_the_extensions = (tab.number, *at) in self._result.messages
        if type(value) is CellError and self._book.from_google and not is_the_extensions:
            saved = tab.source.values.get(at)
            if saved is not None and type(saved) is not CellError:
                raise Doubt(tr("Google Sheets gave it a value, where Excel gives an error"))

    def _record(self, tab: TabValues, at: Position, value: Value) -> Value:
        """Stores a cell's result, and returns what its readers see.

        A blank result is 0 in Excel, and stays blank in Google Sheets.
        """
        if type(value) is str:
            self._characters += len(value)
        elif value is None:
            self._result.blanks.add((tab.number, *at))
            self._values_by_tab[tab.number][at] = "" if self._book.from_google else 0.0
            return None if self._book.from_google else 0.0
        self._values_by_tab[tab.number][at] = value
        return value

    def _fill_block(self, tab: TabValues, at: Position) -> Value:
        """Calculates an array formula, which gives all its cells their values at once, and returns this cell's."""
        if (anchor := tab.anchors[at]) != at:
            tab.value(anchor)
            return tab.value(at)
        block = tab.source.cells.blocks[at]
        if block.kind == "dataTable":
            raise Doubt(tr("it is a what-if data table"))
        result = self._evaluate(tab, at, True)
        array = result if type(result) is Array else Array([result], 1, 1)
        if block.kind == "spill" and _is_still_blocked(tab, block, array):
            array = Array([SPILL], 1, 1)
        elif block.kind == "spill" and array.shape != block.area.shape:
            self._note_overrun(tab, block, array)
            raise Doubt(tr("its result no longer has the size that it spilled into"))
        if _is_padded(array, block.area) and _TESTS_A_VALUE.search(tab.source.cells.formulas[at]):
            raise Doubt(tr("it fills more cells than it has values, and programs differ on what it finds in the rest"))
        filling = list(zip(block.area.cells(), array.stretched(*block.area.shape), strict=True))
        for cell, value in filling:
            self._check_storable(tab, cell[1:], value)
        for cell, value in filling:
            tab.values[cell[1:]] = self._record(tab, cell[1:], value)
        return tab.value(at)

    def _note_overrun(self, tab: TabValues, block: ArrayBlock, array: Array) -> None:
        top, left = block.area.top, block.area.left
        why = DependsOn(self._book.label((tab.number, top, left)))
        area = Area(tab.number, top, left, top + array.stored_rows - 1, left + array.width - 1)
        self._result.overrun |= {cell: why for cell in area.cells() if cell[1:] not in tab.values}
