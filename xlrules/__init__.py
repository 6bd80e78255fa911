"""Tabletop house rules as functions: `from xlrules import SPEED`.

The public surface is the upper-case functions and `RuleError`. Their types are in `__init__.pyi`, which is generated
from the catalogue. They load on first use, so that the program can take over Ctrl-C before that.
"""

__version__ = "2.0.0"


def _load() -> None:
    from functools import partial

    from xlrules.games import RULESET
    from xlrules.rules.values import RuleError

    for name, rule in RULESET.functions.items():
        function = globals()[name] = rule.as_function(partial(rule.call, RULESET.defaults()))
        function.__module__ = __name__
    globals().update(RuleError=RuleError, __all__=["RuleError", *RULESET.functions])


def __getattr__(name: str) -> object:
    if "__all__" not in globals() and (name[:1].isupper() or name == "__all__"):
        _load()
    if name not in globals():
        raise AttributeError(f"module 'xlrules' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    __getattr__("__all__")
    return sorted(globals())
