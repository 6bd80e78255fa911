"""The known causes for Excel to reject or "repair" a file, as far as the validator misses them."""

import io
import posixpath
import re
import zipfile
from functools import lru_cache
from urllib.parse import unquote

from lxml import etree
from openpyxl.utils import FORMULAE
from openpyxl.utils.cell import coordinate_to_tuple

from xlrules.games import RULESET

M = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
ERRORS = {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"}
STRING = r'"((?:[^"]|"")*)"'


@lru_cache(maxsize=4096)
def _formula(text, own_names):
    return list(_faults_of_formula(text, own_names))


def _faults_of_formula(text, own_names):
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
    for name in set(re.findall(r"(?<![\w.])([A-Za-z][\w.]*)\(", bare)):
        if not any(name.upper() in known for known in (FORMULAE, RULESET.functions, own_names)):
            yield f"{name} lacks its _xlfn. prefix"


def _cell(cell, styles, strings):
    kind, value = cell.get("t", "n"), cell.findtext(M + "v")
    fits = {
        "n": lambda: re.fullmatch(r"-?[\d.]+([eE][+-]?\d+)?", value),
        "s": lambda: int(value) < strings,
        "b": lambda: value in ("0", "1"),
        "e": lambda: value in ERRORS,
        "str": lambda: True,
        "inlineStr": lambda: False,
    }
    if (value and not fits[kind]()) or (cell.find(M + "is") is not None and kind != "inlineStr"):
        yield f"the type of {cell.get('r')} is at odds with its value"
    if int(cell.get("s", 0)) >= max(styles, 1):
        yield f"{cell.get('r')} has no such style"


def _worksheet(root, own_names, styles, strings):
    places = [coordinate_to_tuple(cell.get("r")) for cell in root.iter(M + "c")]
    if places != sorted(set(places)):
        yield "cells out of order"
    for cell in root.iter(M + "c"):
        yield from _cell(cell, styles, strings)
    texts = {f.text for f in root.iter(M + "f", M + "formula", M + "formula1") if f.text}
    for text in {re.sub(r"(?<=[A-Z])\d+(?!\()", "1", text) for text in texts}:
        yield from _formula(text, own_names)
    masters = {f.get("si") for f in root.iter(M + "f") if f.text}
    if any(f.get("t") == "shared" and f.get("si") not in masters for f in root.iter(M + "f")):
        yield "a shared formula has lost its master"
    for check in root.iter(M + "dataValidation"):
        limits = {"prompt": 255, "error": 255, "promptTitle": 32, "errorTitle": 32}
        if any(len(check.get(attribute, "")) > limit for attribute, limit in limits.items()):
            yield "a validation's message or title is too long"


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
    used = [e.get("codeName") for root in trees.values() for e in root.iterchildren(M + "sheetPr", M + "workbookPr")]
    if {name for name in used if name} != {name for name in modules if re.match(r"Sheet\d|ThisWorkbook", name)}:
        yield "code names differ from the VBA's modules"


def lint(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    trees = {n: etree.fromstring(archive.read(n)) for n in archive.namelist() if n.endswith((".xml", ".rels"))}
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
    formulas = set()
    for root in trees.values():
        if root.tag == M + "worksheet":
            found += _worksheet(root, own_names, styles, strings)
            formulas |= {f.getparent().get("r") for f in root.iter(M + "f")}
            if "xl/metadata.xml" not in trees and any(cell.get("cm") for cell in root.iter(M + "c")):
                found.append("a cell refers to missing metadata")
    if any(cell.get("r") not in formulas for cell in trees.get("xl/calcChain.xml", ())):
        found.append("calcChain.xml is out of date")
    if "xl/vbaProject.bin" in archive.namelist():
        found += _macros(archive, trees)
    return sorted(set(found))
