"""Tells whether two formulas are the same one, whichever program saved each."""

from functools import lru_cache

from xlrules.formula import tree
from xlrules.formula.address import Position
from xlrules.formula.copying import relative
from xlrules.formula.parser import BadSyntax, parse
from xlrules.rules.values import CellError

_GUARDS_BLANK = tree.Call(None, "T", [tree.Constant(0.0)])


@lru_cache(maxsize=4096)
def meaning(formula: str, with_references: bool = True) -> object:
    """Gives what is left of a formula in relative form once each program's way of spelling it is set aside."""

    def respelled(part: object) -> object:
        match part:
            case tree.Reference() | tree.Constant(CellError("#REF!")) if not with_references:
                return "a reference"
            case tree.Bracketed(inner):
                return respelled(inner)
            case tree.Call(None, "TRUE" | "FALSE" as truth, []):
                return respelled(tree.Constant(truth == "TRUE"))
            # The guard that our LibreOffice extension puts around an argument, which elsewhere changes nothing.
            case tree.Call(None, "IF", [tree.Call(None, "ISBLANK", [tested]), blank, value]) if (
                blank == _GUARDS_BLANK and tested == value
            ):
                return respelled(value)
            case tree.Call(tab, name, arguments):
                return "call", tab, name, *map(respelled, arguments)
            case tree.Identifier(tab, name):
                return "name", tab, name.lower()
            case tuple() | list():
                return type(part), *map(respelled, part)
        return type(part), part  # or Python would take True for 1

    try:
        return respelled(parse(formula))
    except (BadSyntax, RecursionError):
        return formula


def are_same(one: str, other: str, at: Position = (1, 1), with_references: bool = True) -> bool:
    """Tells whether two formulas for the same cell differ in their spelling at most."""
    if one == other:
        return True
    return meaning(relative(one, *at), with_references) == meaning(relative(other, *at), with_references)
