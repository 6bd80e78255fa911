"""Tells a workbook's own VBA from ours. Macros are read and copied, never run."""

import hashlib
import re
import tempfile
from collections.abc import Container, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from xlrules.games import RULESET
from xlrules.hosts.xlwings import MODULE
from xlrules.locale import tr
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.macros import macros_of
from xlrules.workbook.read.book import Book

# The first release's wrappers name the module themselves, and later ones leave that to their bridge.
_OUR_MARKS = re.compile(f'"{re.escape(MODULE)}"|(?i:XlrulesBridge)')
# The modules that the first release took from xlwings.
_BORROWED = ("xlwings", "dictionary")
_OUR_PROCEDURES = re.compile(r"(?i)Xlrules\w+|Plain|CellsOf|RulesOf|Ask|Auto_Open")
_PROCEDURE = re.compile(
    r"(?im)^[ \t]*((?:(?:Public|Private|Static|Declare|PtrSafe)\s+)*)(Function|Sub|Property\s+[GLS]et)\s+(\w+)"
)
# Excel runs these by their name, even if they are private.
_AUTOMATIC = ("auto_open", "auto_close")
_SETTINGS = re.compile(r"(?im)^\s*(Attribute|Option|Rem Attribute) .*")
# A string, a comment, in which a quote begins no string, or a run of anything else.
_PIECE = re.compile(r"""("[^"\r\n]*"?)|'[^\r\n]*|[^"']+""")


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:12]


class Module(NamedTuple):
    name: str
    source: str
    is_standard: bool
    is_ours: bool = False

    @property
    def code(self) -> str:
        """The source without its spacing and its case, which the editor changes by itself anywhere but in strings."""
        pieces = _PIECE.finditer(_SETTINGS.sub("", self.source))
        return "".join(piece[1] or "".join(piece[0].lower().split()) for piece in pieces)

    @property
    def has_code(self) -> bool:
        return bool(self.code)

    @property
    def is_plain(self) -> bool:
        """Tells whether the module can be added to another project, as a form or the module of a tab cannot."""
        return self.is_standard or "Attribute VB_PredeclaredId = True" not in self.source

    @property
    def mark(self) -> str:
        return f"macro {self.name.lower()} {_digest(self.code)}"

    def is_among(self, marks: Container[str]) -> bool:
        """Whether the marks have this module's. The records of release 1.0 have one that goes by the case."""
        with_case = "".join(_SETTINGS.sub("", self.source).split())
        return self.mark in marks or f"macro {self.name} {_digest(with_case)}" in marks

    @property
    def procedures(self) -> dict[str, str]:
        """The procedures that no other module may define too: each one's name in lower case, and as it is written."""
        found = _PROCEDURE.findall(self.source) if self.is_standard else []
        return {
            name.lower(): name
            for access, _, name in found
            if "private" not in access.lower() or name.lower() in _AUTOMATIC
        }


@lru_cache(maxsize=8)
def _modules(project: bytes) -> list[Module] | None:
    """Reads the modules of a VBA project, or gives None if it cannot be read."""
    from pyopenvba.cfb import CFB  # slow to import, and most workbooks have no macros
    from pyopenvba.vba import VBAModuleKind, parse_vba_project

    try:
        found = parse_vba_project(CFB.from_bytes(project)).modules
        return [Module(each.name, each.source, each.kind is VBAModuleKind.standard) for each in found]
    except Exception:
        return None


def _has_our_mark(module: Module) -> bool:
    return _OUR_MARKS.search(module.source) is not None


def own_functions(project: bytes) -> frozenset[str]:
    """Finds which of our functions' names the workbook's own macros take."""
    if (modules := _modules(project)) is None:  # so it may define any of them
        return frozenset(RULESET.functions)
    theirs = "\n".join(module.source for module in modules if not _has_our_mark(module))
    declared = (
        name
        for access, kind, name in _PROCEDURE.findall(theirs)
        if kind.lower() == "function" and "private" not in access.lower()
    )
    return frozenset(map(str.upper, declared)) & frozenset(RULESET.functions)


def _is_ours(module: Module, has_wrappers: bool) -> bool:
    """Tells whether a module is ours. Our wrappers become the player's once they add a macro among them."""
    if not _has_our_mark(module):
        return has_wrappers and module.name.lower() in _BORROWED
    names = (name for _, _, name in _PROCEDURE.findall(module.source))
    return module.name.lower().startswith("xlrules") and (
        not module.is_standard
        or all(name.upper() in RULESET.functions or _OUR_PROCEDURES.fullmatch(name) for name in names)
    )


def modules_of(book: Book) -> list[Module]:
    project = macros_of(book)
    if (modules := [] if project is None else _modules(project)) is None:
        raise Refused(
            tr("its macros cannot be read, so they could be lost: open it and save it again, or save it as .xlsx")
        )
    has_wrappers = any(f'"{MODULE}"' in module.source and module.is_standard for module in modules)
    return [module._replace(is_ours=_is_ours(module, has_wrappers)) for module in modules]


def marks_of_macros(book: Book) -> list[str]:
    return [module.mark for module in modules_of(book) if module.has_code]


def with_modules(book: Book, removed: Iterable[Module], added: Iterable[Module]) -> bytes:
    """Gives the workbook's VBA project with some modules removed and others added."""
    from pyopenvba import ExcelFile
    from pyopenvba.exceptions import VBAProjectError
    from pyopenvba.vba import VBAModuleKind

    removed, added = list(removed), list(added)
    if not removed and not added:
        return macros_of(book) or b""
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old.xlsm"), Path(folder, "new.xlsm")
        old.write_bytes(book.data)
        try:
            with ExcelFile(old) as workbook:
                project = workbook.vba_project()
                for module in removed:
                    project.delete_module(module.name)
                for module in added:
                    kind = VBAModuleKind.standard if module.is_standard else VBAModuleKind.other
                    project.add_module(module.name, module.source, kind=kind)
                workbook.save(new, allow_invalidate_signature=True)
        except VBAProjectError:
            raise Refused(
                tr("its macros are locked, so the template's cannot be added: take off their password")
            ) from None
        return macros_of(Book(new.read_bytes(), large_tabs=False)) or b""
