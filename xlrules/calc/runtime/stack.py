"""Makes room on Python's stack, since a formula is calculated by recursion."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from xlrules.browser import is_in_a_browser

P = ParamSpec("P")
T = TypeVar("T")

# Room for a sum of a thousand terms, or a LAMBDA that calls itself several hundred times.
# A browser's own stack ends first, and that ends Python: Chromium bears a limit of 2,000, but not of 3,000.
_RECURSION_LIMIT = 1000 if is_in_a_browser() else 4000


def with_room_to_recurse(work: Callable[P, T]) -> Callable[P, T]:
    @wraps(work)
    def with_room(*arguments: P.args, **options: P.kwargs) -> T:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(max(before, _RECURSION_LIMIT))
        try:
            return work(*arguments, **options)
        finally:
            sys.setrecursionlimit(before)

    return with_room
