"""The catalogue: every public function, with the help and argument kinds that all routes derive from."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_args

from xlrules.rules.arguments import REQUIRED, Kind
from xlrules.rules.loading import default_rulebook
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import VALUE, RuleError, tidy
from xlrules.rules.words import Word

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    default: object = REQUIRED

    @property
    def optional(self) -> bool:
        return self.default is not REQUIRED

    @property
    def blank(self) -> object:
        """What a blank cell stands for, or REQUIRED."""
        return self.default if self.optional else self.kind.blank


@dataclass(frozen=True)
class Rule:
    name: str
    game: str
    example: str
    function: Callable[..., Any]

    @property
    def help(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def parameters(self) -> list[Parameter]:
        _rules, *rest = inspect.signature(self.function).parameters.values()
        return [
            Parameter(p.name, get_args(p.annotation)[1], REQUIRED if p.default is p.empty else p.default) for p in rest
        ]

    @property
    def signature(self) -> str:
        names = (f"[{p.name}]" if p.optional else p.name for p in self.parameters)
        return f"{self.name}({', '.join(names)})"

    def read(self, rules: Rulebook, values: Sequence[object]) -> dict[str, Any]:
        """The clean arguments, by name."""
        if len(values) > len(self.parameters):
            raise RuleError(VALUE, f"too many arguments for {self.signature}")
        clean = {}
        for at, parameter in enumerate(self.parameters):
            value = values[at] if at < len(values) else None
            try:
                clean[parameter.name] = parameter.kind.read(rules, value, parameter.default)
            except RuleError as error:
                raise type(error)(error.code, f"{self.name}, {parameter.name}: {error}") from None
        return clean

    def call(self, rules: Rulebook, values: Sequence[object]) -> float | str:
        result = self.function(rules, **self.read(rules, values))
        if isinstance(result, Word):
            return result.text(rules.lang)
        return result if isinstance(result, str) else tidy(result)

    def as_function(self, run: Callable[[list[Any]], Any], *extra: str) -> Callable[..., Any]:
        """A plain function with this rule's name, help and parameters, which hands its values to `run`."""
        make = inspect.Parameter
        shape = [(p.name, p.optional) for p in self.parameters] + [(name, True) for name in extra]
        signature = inspect.Signature(
            [make(n, make.POSITIONAL_OR_KEYWORD, default=None if opt else make.empty) for n, opt in shape]
        )

        def function(*args: object, **kwargs: object) -> Any:
            bound = signature.bind(*args, **kwargs)
            bound.apply_defaults()
            return run(list(bound.args))

        function.__name__ = function.__qualname__ = self.name
        function.__doc__ = self.help
        function.__annotations__ = {}  # xlwings would take them for converters
        function.__dict__["__signature__"] = signature
        return function

    def with_default_rules(self) -> Callable[..., Any]:
        function = self.as_function(lambda values: self.call(default_rulebook(), values))
        function.__module__ = "xlrules"
        return function


CATALOGUE: dict[str, Rule] = {}
# Every function that a sheet's formula may call by its upper-case name: the rules and their steps.
STEPS: dict[str, Callable[..., Any]] = {}


def step(function: F) -> F:
    """Marks an intermediate result that a sheet may give a cell of its own."""
    STEPS[function.__name__.replace("_", "").upper()] = function
    return function


def rule(game: str, example: str) -> Callable[[F], F]:
    """Publishes a function under its name in upper case: `spare_load` becomes SPARELOAD."""

    def publish(function: F) -> F:
        name = function.__name__.replace("_", "").upper()
        CATALOGUE[name] = Rule(name, game, f"{name}({example})", function)
        return step(function)

    return publish


def in_display_order() -> list[Rule]:
    """The four main functions, then the rest by game."""
    main = [CATALOGUE[name] for name in ("SPEED", "CARGA", "SWIMPENALTY", "OBJECTHP")]
    return main + sorted((rule for rule in CATALOGUE.values() if rule not in main), key=lambda rule: rule.game)
