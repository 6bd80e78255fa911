"""The known causes for Excel to reject or "repair" a file, as far as the validator misses them."""

import io
import posixpath
import re
import zipfile
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree
from openpyxl.utils import FORMULAE
from openpyxl.utils.cell import coordinate_to_tuple

from xlrules.games import RULESET

M = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_PREFIX = {"m": M[1:-1]}
ERRORS = {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"}
STRING = r'"((?:[^"]|"")*)"'


def _formula(text, own_names):
    faults, calls = _read_formula(text)
    return faults + [f"{name} lacks its _xlfn. prefix" for name in calls if name.upper() not in own_names]


@lru_cache(maxsize=4096)
def _read_formula(text):
    """Its faults, and the functions that it calls which only the workbook could define."""
    called = set(re.findall(r"(?<![\w.])([A-Za-z][\w.]*)\(", re.sub(STRING, "", text)))
    unknown = [name for name in called if name.upper() not in FORMULAE and name.upper() not in RULESET.functions]
    return list(_faults_of_formula(text)), unknown


def _faults_of_formula(text):
    bare = re.sub(STRING, "", text)
    if any(len(string) > 255 for string in re.findall(STRING, text)):
        yield "a string in a formula is over 255 characters"
    if len(re.sub(r"_xl\w\w\.", "", text)) > 8192 or len(text) > 16384:
        yield "a formula is too long"
    depth = 0
    for bracket in re.findall(r"[()]", bare):
        depth += 1 if bracket == "(" else -1
        if depth > 64:
            yield "a formula is nested over 64 deep"
            break


_FITS = {
    "n": re.compile(r"-?[\d.]+([eE][+-]?\d+)?").fullmatch,
    "s": str.isdigit,
    "b": lambda value: value in ("0", "1"),
    "e": lambda value: value in ERRORS,
    "str": lambda value: True,
    "inlineStr": lambda value: False,
}


class _Tab(NamedTuple):
    """A worksheet's own faults, and what must agree with the rest of the workbook."""

    faults: list[str]
    code_names: list[str]
    # One of each formula that was copied down, and the addresses of them all.
    formulas: set[str]
    calculated: set[str]
    # A cell for each style and each shared string in use.
    styles: dict[str, str]
    strings: dict[str, str]
    has_metadata: bool


_place = lru_cache(maxsize=2**16)(coordinate_to_tuple)


@lru_cache(maxsize=2**15)
def _in_first_row(formula):
    return re.sub(r"(?<=[A-Z])\d+(?!\()", "1", formula)


def _code_names(root):
    return [each.get("codeName") for each in root.iterchildren(M + "sheetPr", M + "workbookPr")]


def _faults_of_tab(root):
    places = [_place(cell.get("r")) for cell in root.iter(M + "c")]
    if places != sorted(set(places)):
        yield "cells out of order"
    odd = [v.getparent() for v in root.iter(M + "v") if v.text and not _FITS[v.getparent().get("t", "n")](v.text)]
    odd += root.xpath("m:sheetData/*/m:c[m:is][not(@t = 'inlineStr')]", namespaces=_PREFIX)
    yield from (f"the type of {cell.get('r')} is at odds with its value" for cell in odd)
    shared = root.xpath("m:sheetData/*/m:c/m:f[@si or @t = 'shared']", namespaces=_PREFIX)
    masters = {f.get("si") for f in shared if f.text}
    if any(f.get("t") == "shared" and f.get("si") not in masters for f in shared):
        yield "a shared formula has lost its master"
    for check in root.iter(M + "dataValidation"):
        limits = {"prompt": 255, "error": 255, "promptTitle": 32, "errorTitle": 32}
        if any(len(check.get(attribute, "")) > limit for attribute, limit in limits.items()):
            yield "a validation's message or title is too long"


@lru_cache(maxsize=128)
def _read(xml):
    """A part's tree, or a worksheet's `_Tab`. Most parts are the same from one sheet to the next."""
    root = etree.fromstring(xml)
    if root.tag != M + "worksheet":
        return root
    return _Tab(
        list(_faults_of_tab(root)),
        _code_names(root),
        {_in_first_row(f.text) for f in root.iter(M + "f", M + "formula", M + "formula1") if f.text},
        {f.getparent().get("r") for f in root.iter(M + "f")},
        {cell.get("s", "0"): cell.get("r") for cell in root.iter(M + "c")},
        {
            v.text: v.getparent().get("r")
            for v in root.xpath("m:sheetData/*/m:c[@t = 's']/m:v", namespaces=_PREFIX)
            if v.text
        },
        root.xpath("boolean(m:sheetData/*/m:c/@cm)", namespaces=_PREFIX),
    )


def _worksheet(tab, own_names, styles, strings):
    yield from tab.faults
    for text in tab.formulas:
        yield from _formula(text, own_names)
    yield from (f"{cell} has no such style" for style, cell in tab.styles.items() if int(style) >= max(styles, 1))
    for number, cell in tab.strings.items():
        if int(number) >= strings:
            yield f"the type of {cell} is at odds with its value"


def _package(archive, trees):
    names = set(archive.namelist())
    types = trees["[Content_Types].xml"]
    overrides = {entry.get("PartName").lstrip("/") for entry in types if entry.get("PartName")}
    targets = set()
    for name in (name for name in names if name.endswith(".rels")):
        for link in trees[name]:
            if link.get("TargetMode") != "External":
                path = posixpath.join(posixpath.dirname(posixpath.dirname(name)), unquote(link.get("Target")))
                targets.add(posixpath.normpath(path).lstrip("/"))
    yield from (f"{name} is named but missing" for name in overrides - names)
    for name in names - {"[Content_Types].xml"}:
        if name not in targets and not name.endswith(".rels"):
            yield f"{name} has no relationship"
    main = next(entry.get("ContentType") for entry in types if entry.get("PartName") == "/xl/workbook.xml")
    if ("macroEnabled" in main) != ("xl/vbaProject.bin" in names):
        yield "macros and content type disagree"


def _macros(archive, trees):
    from pyopenvba.cfb import CFB
    from pyopenvba.vba import parse_vba_project

    modules = {module.name for module in parse_vba_project(CFB.from_bytes(archive.read("xl/vbaProject.bin"))).modules}
    used = [
        name for part in trees.values() for name in (part.code_names if isinstance(part, _Tab) else _code_names(part))
    ]
    if {name for name in used if name} != {name for name in modules if re.match(r"Sheet\d|ThisWorkbook", name)}:
        yield "code names differ from the VBA's modules"


def lint(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    trees = {n: _read(archive.read(n)) for n in archive.namelist() if n.endswith((".xml", ".rels"))}
    found = list(_package(archive, trees))
    defined = list(trees["xl/workbook.xml"].iter(M + "definedName"))
    own_names = frozenset(name.get("name").upper() for name in defined)
    if len({(name.get("name").upper(), name.get("localSheetId")) for name in defined}) < len(defined):
        found.append("a name is defined twice")
    for name in defined:
        found += _formula(name.text or "", own_names)
        if len(name.get("comment", "")) > 255:
            found.append("a name's comment is too long")
    styles = len(trees["xl/styles.xml"].findall(f"{M}cellXfs/*"))
    strings = len(trees.get("xl/sharedStrings.xml", ()))
    tabs = [part for part in trees.values() if isinstance(part, _Tab)]
    for tab in tabs:
        found += _worksheet(tab, own_names, styles, strings)
    if "xl/metadata.xml" not in trees and any(tab.has_metadata for tab in tabs):
        found.append("a cell refers to missing metadata")
    formulas = set().union(*(tab.calculated for tab in tabs))
    if any(cell.get("r") not in formulas for cell in trees.get("xl/calcChain.xml", ())):
        found.append("calcChain.xml is out of date")
    if "xl/vbaProject.bin" in archive.namelist():
        found += _macros(archive, trees)
    return sorted(set(found))
