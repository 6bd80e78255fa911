"""The built-in functions by name, each described by its Python signature.

A parameter's annotation is one of `kinds`, or a union of one with None. A first parameter of type `Region` or
`Frame` is supplied by the calculation, and not by the formula.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

from xlrules.calc.functions.kinds import OperandKind
from xlrules.calc.runtime.frame import Frame
from xlrules.calc.values.region import Region
from xlrules.rules.values import Value

F = TypeVar("F", bound=Callable[..., Any])

REQUIRED = inspect.Parameter.empty


class BuiltInParameter(NamedTuple):
    kind: OperandKind
    default: Any


class Signature(NamedTuple):
    context: type | None
    parameters: list[BuiltInParameter]
    # The kinds of the further arguments, which come in whole rounds.
    repeated: tuple[OperandKind, ...]
    gives: Any

    @property
    def gives_value(self) -> bool:
        """Tells whether the function always gives one value, and never a reference."""
        return self.gives in (float, int, str, bool, Value)

    def for_count(self, count: int) -> list[BuiltInParameter] | None:
        """Gives the parameter of each of so many arguments, or None for a wrong count."""
        extra = count - len(self.parameters)
        if extra <= 0:
            return None if extra and self.parameters[count].default is REQUIRED else self.parameters[:count]
        if not self.repeated or extra % len(self.repeated):
            return None
        one_round = [BuiltInParameter(kind, REQUIRED) for kind in self.repeated]
        return self.parameters + one_round * (extra // len(one_round))


def _kind(annotation: Any) -> OperandKind:
    kind: OperandKind = (
        get_args(annotation)[1] if get_origin(annotation) is Annotated else _kind(get_args(annotation)[0])
    )
    return kind


@dataclass(frozen=True, eq=False)
class BuiltIn:
    run: Callable[..., Any]
    gaps_take_defaults: bool
    repeats: int
    spreads: bool

    @cached_property
    def signature(self) -> Signature:
        signature = inspect.signature(self.run)
        declared = list(signature.parameters.values())
        context = declared.pop(0).annotation if declared and declared[0].annotation in (Region, Frame) else None
        rest = declared.pop() if declared and declared[-1].kind is inspect.Parameter.VAR_POSITIONAL else None
        parameters = [BuiltInParameter(_kind(each.annotation), each.default) for each in declared]
        repeated: tuple[OperandKind, ...] = ()
        if rest:
            repeated = tuple(p.kind for p in parameters[-self.repeats :]) if self.repeats else (_kind(rest.annotation),)
        return Signature(context, parameters, repeated, signature.return_annotation)


FUNCTIONS: dict[str, BuiltIn] = {}


def function(*names: str, gaps_take_defaults: bool = False, repeats: int = 0, spreads: bool = True) -> Callable[[F], F]:
    """Publishes a function.

    gaps_take_defaults: an argument that is left out takes its default. In the older functions it is a blank.
    repeats: `*more` repeats the kinds of so many parameters before it, as the pairs of COUNTIFS do.
    spreads: False where only dynamic arrays, or an array formula over several cells, run it for each value.
    """

    def publish(run: F) -> F:
        FUNCTIONS.update(dict.fromkeys(names, BuiltIn(run, gaps_take_defaults, repeats, spreads)))
        return run

    return publish
