"""The frame in which a compiled formula is calculated, and the values that exist only there."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from xlrules.calc.runtime.storage import TabValues
from xlrules.calc.runtime.workspace import Workspace
from xlrules.calc.values.errors import VALUE
from xlrules.formula.address import Position
from xlrules.workbook.read.index import NameKey


class Frame:
    __slots__ = ("column", "region", "row", "tab", "variables", "within", "workspace")

    def __init__(self, workspace: Workspace, tab: TabValues, at: Position) -> None:
        self.workspace, self.region, self.tab = workspace, workspace.region, tab
        self.row, self.column = at
        # The variables of LET and LAMBDA, by name.
        self.variables: Mapping[str, Any] = {}
        # The defined name whose formula this is, if any.
        self.within: NameKey | None = None

    def inner(self, variables: Mapping[str, Any], within: NameKey | None) -> "Frame":
        frame = Frame(self.workspace, self.tab, (self.row, self.column))
        frame.variables, frame.within = variables, within
        return frame


# A compiled formula, or part of one. It gives a value, an Array, a CellRange, a MultiRange or a Lambda.
Code = Callable[[Frame], Any]


class Omitted:
    """An argument that was left out, for the functions that tell it from a blank cell."""


OMITTED = Omitted()


class Lambda(NamedTuple):
    parameters: tuple[str, ...]
    required: int
    body: Code
    # Where it was written, for the variables around it.
    frame: Frame

    def __call__(self, *arguments: object) -> Any:
        if not self.required <= len(arguments) <= len(self.parameters):
            return VALUE
        given = dict.fromkeys(self.parameters, OMITTED) | dict(zip(self.parameters, arguments, strict=False))
        self.frame.workspace.count_step()
        return self.body(self.frame.inner({**self.frame.variables, **given}, self.frame.within))
