"""The rules that a tab lays on its cells: validations, such as dropdowns, and conditional formats.

Each kind has an older form, and a newer one among the tab's extensions. A rule keeps the form that it has.
"""

import copy
import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlrules.formula.address import Area
from xlrules.formula.copying import shifted
from xlrules.formula.moving import Rewriter
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import Rewrite, rewrite_tree
from xlrules.workbook.read.areas import areas_under, without
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.pruning import remove

_NEWER = "{http://schemas.microsoft.com/office/spreadsheetml/2009/9/main}"
_CELLS = "{http://schemas.microsoft.com/office/excel/2006/main}"
_EXTENSIONS = {
    "conditionalFormattings": "{78C0D931-6437-407d-A8EE-F0AAD7539E65}",
    "dataValidations": "{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}",
}
_WITH_TWO_FIGURES = ("between", "notBetween")


class _WithoutPlaces(Rewriter):
    """Makes every reference the same, since rows may be inserted and tabs renamed."""

    def area(self, tab: str | None, area: Area) -> tuple[str | None, Area]:
        return None, Area(0, 1, 1, 1, 1)


class CellRule(NamedTuple):
    element: Element
    areas: list[Area]

    @property
    def is_validation(self) -> bool:
        return xml.local_name(self.element) == "dataValidation"

    @property
    def type(self) -> str:
        """What it tests, such as "list". A validation that only shows a prompt has "none"."""
        return self.element.get("type", "none")

    @property
    def formulas(self) -> list[str]:
        """The formulas by which it tests each cell. A colour scale, which goes by all its cells, has none."""
        children = xml.children(self.element, "{*}formula", "{*}formula1", "{*}formula2", "{*}f")
        return [xml.all_text(child).strip() for child in children]

    @property
    def mark(self) -> str:
        """A text that is the same for the same test, wherever it is and whichever program saved it."""
        compares = self.type in ("cellIs", "whole", "decimal", "date", "time", "textLength")
        operator = self.element.get("operator", "between") if compares else ""
        # Some programs write figures that the test does not use.
        used = 0 if self.type == "none" else 2 if operator in _WITH_TWO_FIGURES else 1
        formulas = (re.sub(r"[\s$]|\.0\b|:\$?A\$?1\b", "", _WithoutPlaces()(text)) for text in self.formulas[:used])
        test = "|".join([self.type, operator, *formulas]).lower()
        return hashlib.sha256(test.encode(errors="replace")).hexdigest()[:12]

    def from_cell(self, area: Area, rewrite: Rewrite) -> Element:
        """Copies the rule as it reads from the first cell of an area, with its formulas rewritten."""
        down, across = area.top - min(a.top for a in self.areas), area.left - min(a.left for a in self.areas)
        element = copy.deepcopy(self.element)
        element.tail = None
        rewrite_tree(element, lambda formula: rewrite(shifted(formula, down, across)))
        return element


def _set_cells(holder: Element, areas: Sequence[Area]) -> None:
    text = " ".join(area.a1() for area in areas)
    if str(holder.tag).startswith(MAIN):
        holder.set("sqref", text)
    else:
        holder[:] = [each for each in holder if each.tag != _CELLS + "sqref"]
        xml.add(holder, _CELLS + "sqref").text = text


def _sections(sheet: Element, tag: str) -> Iterator[Element]:
    for section in xml.children(sheet, "{*}dataValidations", "{*}conditionalFormatting", "{*}extLst"):
        yield from xml.within(section, "{*}" + tag)


def rules_of(book: Book, tab: int) -> list[CellRule]:
    """Lists a tab's validations, and then its conditional formats in the order in which they count."""
    if not book.tabs[tab].part:
        return []
    sheet = book.around_cells(tab)
    checks = [CellRule(each, areas_under(each, tab)) for each in _sections(sheet, "dataValidation")]
    holders = _sections(sheet, "conditionalFormatting")
    formats = [CellRule(each, areas_under(holder, tab)) for holder in holders for each in holder.iterfind("{*}cfRule")]
    formats.sort(key=lambda rule: _priority(rule.element))
    return [rule for rule in (*checks, *formats) if rule.areas]


def _priority(rule: Element) -> int:
    text = rule.get("priority", "")
    return int(text) if text.isdecimal() else 0


def _extension(editor: Editor, tab: int, tag: str) -> Element:
    extensions = editor.sheet_section(tab, "extLst")
    if (found := extensions.find(f"*/{_NEWER}{tag}")) is None:
        extension = xml.add(extensions, MAIN + "ext", {"uri": _EXTENSIONS[tag]}, {"x14": _NEWER[1:-1]})
        if tag == "conditionalFormattings":  # Excel writes these first
            extensions.remove(extension)
            extensions.insert(0, extension)
        found = xml.add(extension, _NEWER + tag, prefixes={"xm": _CELLS[1:-1]})
    found.attrib.pop("count", "")
    return found


def _add_validation(editor: Editor, tab: int, element: Element, areas: Sequence[Area]) -> None:
    for there in list(_sections(editor.sheet(tab), "dataValidation")):  # a cell has only one
        cells = areas_under(there, tab)
        if not (left := without(cells, areas)):
            remove(editor.sheet(tab), [there])
        elif left != cells:
            anchor = Area(tab, min(a.top for a in left), min(a.left for a in left), 0, 0)
            there[:] = list(CellRule(there, cells).from_cell(anchor, str))
            _set_cells(there, left)
    _set_cells(element, areas)
    if element.tag == MAIN + "dataValidation":
        editor.add_validation(tab, element)
    else:
        _extension(editor, tab, "dataValidations").append(element)


def _add_format(editor: Editor, tab: int, element: Element, areas: Sequence[Area]) -> None:
    sheet = editor.sheet(tab)
    if "priority" in element.attrib:
        element.set("priority", str(1 + max(map(_priority, _sections(sheet, "cfRule")), default=0)))
    if element.tag == MAIN + "cfRule":
        holder = editor.sheet_section(tab, "conditionalFormatting")
        if len(holder):
            xml.add_after(sheet, sheet.findall(holder.tag)[-1], holder := sheet.makeelement(holder.tag, {}))
    else:
        holder = xml.add(_extension(editor, tab, "conditionalFormattings"), _NEWER + "conditionalFormatting")
    holder.append(element)
    _set_cells(holder, areas)


def add_rule(editor: Editor, tab: int, element: Element, areas: Sequence[Area]) -> None:
    """Lays a rule from the same workbook on some cells.

    A validation takes the place of the one that they have. A conditional format counts after those that they have.
    """
    for name in (name for name in xml.attributes(element) if "{" in name):
        del element.attrib[name]  # the marks of Excel's revisions
    add = _add_validation if xml.local_name(element) == "dataValidation" else _add_format
    add(editor, tab, element, [area._replace(tab=tab) for area in areas])
