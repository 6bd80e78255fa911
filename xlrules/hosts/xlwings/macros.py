"""Tells a workbook's own VBA functions from our wrappers. Macros are read, never run."""

import re
from functools import lru_cache

from xlrules.games import RULESET
from xlrules.hosts.xlwings import MODULE

# The first release's wrappers name the module themselves, and later ones leave that to their bridge.
_OUR_MARKS = (f'"{MODULE}"', "XlrulesBridge")


@lru_cache(maxsize=8)
def own_functions(project: bytes) -> frozenset[str]:
    """Which of our functions' names the workbook's own macros take."""
    from pyopenvba.cfb import CFB  # slow to import, and most workbooks have no macros
    from pyopenvba.vba import parse_vba_project

    try:
        sources = [module.source for module in parse_vba_project(CFB.from_bytes(project)).modules]
    except Exception:  # unreadable, so it may define any of them
        return frozenset(RULESET.functions)
    theirs = "\n".join(source for source in sources if not any(mark in source for mark in _OUR_MARKS))
    declared = re.findall(r"(?im)^[ \t]*(?:(?:Public|Static)\s+)*Function\s+(\w+)", theirs)
    return frozenset(name.upper() for name in declared) & frozenset(RULESET.functions)
