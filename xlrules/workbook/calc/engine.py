"""The only module that talks to formualizer. It never sees the file: cells are fed to it one by one."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import formualizer

from xlrules.formula.address import Cell, Position
from xlrules.rules.values import CellError, Grid, PassedOn, RuleError, Value
from xlrules.workbook.calc import guards, mended
from xlrules.workbook.calc.functions import FUNCTIONS
from xlrules.workbook.calc.rewrite import ERRORS, EXTENSION, callback_name
from xlrules.workbook.calc.syntax import Doubt
from xlrules.workbook.calc.template import engine_tab
from xlrules.workbook.limits import MAX_TEXT, Budget, Refused, too_large

Call = Callable[[str, list[Any]], Value]

_BY_KIND = {kind: CellError(code) for code, kind in ERRORS.items()}
_PLAIN = {float, str, bool, type(None)}
_FAILED = {"type": "Error", "kind": "Value"}


def _outward(value: Any) -> Any:
    if isinstance(value, CellError):
        return {"type": "Error", "kind": ERRORS.get(value.code, "Error")}
    if isinstance(value, list):
        return [[cell if type(cell) in _PLAIN else _outward(cell) for cell in row] for row in value]
    return float(value) if type(value) is int else value


def _inward(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [[cell if type(cell) in _PLAIN else _inward(cell) for cell in row] for row in value]
    if kind is dict:
        if value.get("kind") == "Circ":
            raise Doubt("it is part of a circular reference")
        if value.get("kind") not in _BY_KIND:
            raise Doubt("its result is an error that only a spreadsheet program can store")
        return _BY_KIND[value["kind"]]
    return float(value) if kind is int else value


def _stretched(grid: Grid, height: int, width: int) -> list[Value]:
    """The cells in reading order, with a single row or column repeated to fill the shape."""
    if len(grid) not in (1, height) or len(grid[0]) not in (1, width):
        raise Doubt("it combines ranges of different sizes")
    across = width // len(grid[0])
    return [cell for row in grid for cell in row * across] * (height // len(grid))


def _each(function: Callable[..., Any], sees_errors: bool) -> Callable[..., Any]:
    """`function` on single values, or on each value of equally shaped ranges."""

    def one(*values: Any) -> Any:
        if not sees_errors and CellError in map(type, values):
            return next(value for value in values if type(value) is CellError)
        try:
            return function(*values)
        except RuleError as failure:
            return CellError(failure.code)

    def each(*values: Any) -> Any:
        if list not in map(type, values):
            return one(*values)
        grids = [guards.grid(value) for value in values]
        height, width = max(len(grid) for grid in grids), max(len(grid[0]) for grid in grids)
        results = list(map(one, *(_stretched(grid, height, width) for grid in grids)))
        return [results[at : at + width] for at in range(0, len(results), width)]

    return each


@contextlib.contextmanager
def _interrupts_deferred(cancel: Callable[[], None]) -> Iterator[None]:
    """The engine turns Ctrl-C inside a callback into #VALUE!, which would then be saved."""
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    pressed = []

    def note(*_: object) -> None:
        pressed.append(True)
        cancel()

    previous = signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        if pressed:
            raise KeyboardInterrupt


class _Run:
    """What the callbacks share. Apart from the engine, so that they do not keep it alive in a cycle."""

    def __init__(self) -> None:
        self.start(lambda name, values: None, Budget())

    def start(self, call: Call, budget: Budget) -> None:
        self.call, self.budget = call, budget
        self.doubts: dict[int, str] = {}
        self.messages: dict[int, str] = {}
        self.failure: Exception | None = None
        self.text = 0

    def count_text(self, length: int) -> None:
        self.text += length
        if self.text > MAX_TEXT:
            raise too_large(f"{MAX_TEXT:,} characters of calculated text")

    def extension(self, id: float, _: object, name: str, *values: Any) -> Value:
        try:
            return self.call(name, list(values))
        except RuleError as error:
            if not isinstance(error, PassedOn):
                self.messages.setdefault(int(id), str(error))
            raise

    def callback(self, general: Callable[..., Any], simple: Callable[..., Any]) -> Callable[..., Any]:
        """`simple` serves the common call, which has no range and no error among its arguments."""

        def run(id: float, *values: Any) -> Any:
            if self.failure:
                return _FAILED
            try:
                for value in values:
                    if type(value) not in _PLAIN:
                        self.budget.check()
                        result = general(*map(_inward, values))
                        self.count_text(sum(len(v) for row in guards.grid(result) for v in row if type(v) is str))
                        return _outward(result)
                result = simple(*values)
                if type(result) is str:
                    self.count_text(len(result))
                return result if type(result) in _PLAIN else _outward(result)
            except RuleError as error:
                return _outward(CellError(error.code))
            except Doubt as doubt:
                self.doubts.setdefault(int(id), str(doubt))
            except Exception as error:  # the engine would swallow it, and the cell would be wrong
                self.failure = self.failure or error
            return _FAILED

        return run


class Engine:
    """Holds one set of formulas, and recalculates only what changed values affect."""

    def __init__(self, heights: Sequence[int], formulas: Mapping[Cell, str]) -> None:
        """`heights` has each tab's rows. SUMIF and the like would otherwise stop at its last filled one."""
        config = formualizer.EvaluationConfig()
        config.enable_parallel = False
        # Only this mode builds the graph in one go; the other takes minutes over 25,000 formulas.
        mode = formualizer.WorkbookMode.Interactive
        self._book = formualizer.Workbook(
            config=formualizer.WorkbookConfig(mode=mode, eval_config=config, enable_changelog=False)
        )
        self._book.set_temporal_egress("serial")
        self._tabs = [engine_tab(tab) for tab in range(len(heights))]
        for name in (*self._tabs, "Run"):
            self._book.add_sheet(name)
        for name, height in zip(self._tabs, heights, strict=True):
            self._book.set_values_batch(name, height, 1, [[None]])
        self._run, self._runs, self._pending = _Run(), 0, formulas
        self._register()

    def _register(self) -> None:
        in_python = [function for function in FUNCTIONS.values() if function.python]
        on_each = dict.fromkeys([*guards.ON_EACH, mended.substitute_each], False)
        on_each |= {f.python: f.sees_errors for f in in_python if f.python and not f.takes_ranges}
        general = {function: _each(function, sees_errors) for function, sees_errors in on_each.items()}
        general |= {function: function for function in guards.ON_ALL}
        general |= {f.python: f.python for f in in_python if f.python and f.takes_ranges}
        for function, over_ranges in general.items():
            self._book.register_function(callback_name(function), self._run.callback(over_ranges, function))
        extension = self._run.callback(self._run.extension, self._run.extension)
        self._book.register_function(EXTENSION, lambda id, *values: extension(id, id, *values))

    def set_values(self, tab: int, values: Mapping[Position, Value]) -> None:
        runs: dict[Position, list[list[Any]]] = {}  # down a column, by the cell below each
        for row, column in sorted(values):
            runs[row + 1, column] = run = runs.pop((row, column), [])
            run.append([_outward(values[row, column])])
        # From the last row up, since the engine copies a whole column each time that it grows.
        for (below, column), run in reversed(runs.items()):
            self._book.set_values_batch(self._tabs[tab], below - len(run), column, run)

    def evaluate(self, call: Call, budget: Budget) -> tuple[dict[int, str], dict[int, str]]:
        """Returns, by cell id, the guards' doubts and the extension's error messages."""
        self._run.start(call, budget)
        self._runs += 1
        with _interrupts_deferred(self._book.cancel), budget.watching(self._book.cancel):
            try:
                self._book.set_value("Run", 1, 1, float(self._runs))
                for (tab, row, column), formula in self._pending.items():
                    self._book.set_formula(self._tabs[tab], row, column, "=" + formula)
                self._pending = {}
                self._book.evaluate_all()
            except BaseException as error:  # a panic in the engine is no Exception
                budget.check()
                raise Refused(f"its formulas cannot be calculated ({error}): use a spreadsheet program") from None
        budget.check()
        if self._run.failure:
            raise self._run.failure
        return self._run.doubts, self._run.messages

    def value(self, cell: Cell) -> Value:
        value: Value = self._book.get_value(self._tabs[cell[0]], cell[1], cell[2])
        if value == "" or (type(value) is float and value % 1 == 0):  # most cells
            return value
        if type(value) is str:
            self._run.count_text(len(value))
            return value if len(value) <= guards.LONGEST_TEXT else _BY_KIND["Value"]
        value = 0.0 if value is None else _inward(value)
        return guards.settled(value) if type(value) is float else value
