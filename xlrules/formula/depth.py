"""Keeps a formula's tree shallow enough for a browser.

Python frees a tree by a recursion that its own limit does not count. In a browser that overflows the stack and ends
Python, so the depth is judged from the tokens, before any tree is built.
"""

from collections.abc import Iterator, Sequence

from xlrules.browser import is_in_a_browser
from xlrules.formula.tokens import Token

# Chromium bears 2,500 levels, but not 4,000.
_MOST_IN_A_BROWSER = 600


def _depth(rest: Iterator[Token], is_a_list: bool) -> int:
    """Reads up to the closing bracket. Each sign may add a level, except one that parts the items of a list."""
    deepest = signs = inner = 0
    for token in rest:
        sign = token.text if token.kind == "sign" else ""
        if sign in (")", "}"):
            break
        if token.kind == "function" or sign in ("(", "{"):
            inner = max(inner, _depth(rest, is_a_list=sign != "("))
        if is_a_list and sign in (",", ";"):
            signs = inner = 0
        elif sign:
            signs += 1
        deepest = max(deepest, signs + inner)
    return deepest + 1


def check_depth(found: Sequence[Token]) -> None:
    """Raises RecursionError, as working through such a tree would."""
    # No token adds more than two, so most formulas need no count.
    may_be_deep = is_in_a_browser() and 2 * len(found) > _MOST_IN_A_BROWSER
    if may_be_deep and _depth(iter(found), is_a_list=False) > _MOST_IN_A_BROWSER:
        raise RecursionError
