"""The functions that a caller adds to the built-in ones."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from xlrules.formula.address import Area
from xlrules.rules.values import Value


@dataclass(frozen=True)
class Extension:
    """Functions that are calculated in Python."""

    addin: str  # the add-in's file name, in lower case
    names: frozenset[str]
    # The names among those that the workbook does not define for itself.
    bare: frozenset[str]
    call: Callable[[str, list[Any]], Value]
    # The cells that they read besides their arguments.
    reads: Collection[Area] = ()
