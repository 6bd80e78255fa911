"""Rewrites a tab's part for another workbook, whose styles have other numbers and whose shared strings are others.

The sheets of a campaign mostly give a template's styles the same numbers, so each result is kept for the next sheet.
"""

import copy
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Packed, content_of_part, pack
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.cells import IS, ROW, C, F, V
from xlrules.workbook.read.colours import pin_colours
from xlrules.workbook.transplant.styles import look_attributes


class TabNeeds(NamedTuple):
    """What a tab needs of its workbook, in the order in which it asks for each."""

    styles: tuple[str, ...]
    looks: tuple[str, ...]
    has_dynamic_arrays: bool


class Restyling(NamedTuple):
    """All that a tab's new part depends on besides its old one. Each pair is an old number, and what it becomes."""

    styles: tuple[tuple[str, str], ...]
    looks: tuple[tuple[str, str], ...]
    colours: tuple[tuple[str, str], ...]
    strings: Packed | None
    marks_dynamic_arrays: bool


def _tree(part: Packed) -> Element:
    return xml.parse(content_of_part(part), part.name)


def _style_attributes(root: Element) -> Iterator[tuple[Element, str]]:
    """Yields each attribute that holds a style's number. A cell that lacks one has the first style."""
    for cell in root.iter(C):
        yield cell, "s"
    for tag, attribute in ((ROW, "s"), (MAIN + "col", "style")):
        yield from ((line, attribute) for line in root.iter(tag) if attribute in line.attrib)


@lru_cache(maxsize=64)
def needs_of(tab: Packed) -> TabNeeds:
    root = _tree(tab)
    return TabNeeds(
        tuple(dict.fromkeys(element.get(name, "0") for element, name in _style_attributes(root))),
        tuple(dict.fromkeys(element.get(name, "0") for element, name in look_attributes(root))),
        any(cell.get("cm") for cell in root.iter(C)),
    )


@lru_cache(maxsize=1)
def _shared_strings(part: Packed | None) -> list[Element]:
    return _tree(part).findall(MAIN + "si") if part else []


def _inline_string(cell: Element, strings: Packed | None) -> None:
    """Puts a shared string in the cell itself, so that the other workbook's table of strings stays as it is."""
    if (saved := cell.find(V)) is None or not saved.text:
        return
    text = copy.deepcopy(_shared_strings(strings)[int(saved.text)])
    if cell.find(F) is not None:  # a few programs save a formula's result as a shared string too
        xml.set_text(saved, xml.rich_text(text))
        cell.set("t", "str")
    else:
        text.tag = IS
        for hint in list(xml.children(text, MAIN + "rPh", MAIN + "phoneticPr")):
            text.remove(hint)
        cell[:] = [text]
        cell.set("t", "inlineStr")


@lru_cache(maxsize=64)
def restyled(tab: Packed, restyling: Restyling) -> Packed:
    root, styles, looks = _tree(tab), dict(restyling.styles), dict(restyling.looks)
    for element, name in _style_attributes(root):
        element.set(name, styles[element.get(name, "0")])
    for element, name in look_attributes(root):
        element.set(name, looks[element.get(name, "0")])
    for cell in root.iter(C):
        if cell.get("t") == "s":
            _inline_string(cell, restyling.strings)
        if cell.get("cm") and restyling.marks_dynamic_arrays:
            cell.set("cm", "1")
        elif cell.get("cm") is not None:
            del cell.attrib["cm"]
        cell.attrib.pop("vm", "")  # it says which newer error the cell holds, by a number of the old workbook's
    for hint in root.iter(MAIN + "phoneticPr"):
        hint.set("fontId", "0")
    for view in root.iter(MAIN + "sheetView"):
        view.attrib.pop("tabSelected", "")  # two selected tabs would both receive what the user types
        view.set("workbookViewId", "0")
    pin_colours(root, dict(restyling.colours))
    return pack(tab.name, xml.serialise(root))
