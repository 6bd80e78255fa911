"""Rewrites the formulas of a tab wherever they stand: in cells, rules, links, tables, charts and controls."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from xlrules.formula.address import quote_tab, unquote_tab
from xlrules.formula.moving import Rewriter
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package
from xlrules.workbook.package.parts import parts_from
from xlrules.workbook.package.xml import Element
from xlrules.workbook.patch.editor import Editor

Rewrite = Callable[[str], str]

# How a formula names a linked file, and perhaps one of its tabs.
LINKED = re.compile(r"\[(\d+)\](.*)", re.DOTALL)
_TAGS = {"f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula"}
_ATTRIBUTES = {
    "hyperlink": ("location",),
    "sp": ("textlink",),
    "formControlPr": ("fmlaLink", "fmlaRange"),
    "controlPr": ("linkedCell", "listFillRange"),
}
# The old drawings are not always well-formed XML.
_IN_OLD_DRAWING = re.compile(r"(<x:Fmla(?:Link|Range)>)([^<&]*)(?=<)")


def _rewrite_source(source: Element, rewrite: Rewrite) -> None:
    """Rewrites the range or the name from which a pivot table takes its data."""
    if name := source.get("name"):
        source.set("name", rewrite(name))
    elif (title := source.get("sheet")) and source.get(xml.RELATIONSHIP_ID) is None:
        tab, _, cells = rewrite(f"{quote_tab(title)}!{source.get('ref', 'A1')}").rpartition("!")
        source.attrib.update({"sheet": unquote_tab(tab), "ref": cells})


def rewrite_tree(root: Element, rewrite: Rewrite) -> None:
    for element in root.iter():
        tag = xml.local_name(element)
        if tag in _TAGS and element.text:
            element.text = rewrite(element.text)
        elif tag == "worksheetSource":
            _rewrite_source(element, rewrite)
        elif tag == "cfvo" and (value := element.get("val")):
            element.set("val", rewrite(value))
        for attribute in _ATTRIBUTES.get(tag, ()):
            if text := element.get(attribute):
                element.set(attribute, rewrite(text))


def rewrite_part(package: Package, part: str, rewrite: Rewrite) -> None:
    """Rewrites the formulas in a part. The part is written only if one of them changes."""
    if part.endswith(".vml"):
        old = package.read(part).decode(errors="surrogateescape")
        new = _IN_OLD_DRAWING.sub(lambda match: match[1] + rewrite(match[2]).replace("&", "&amp;"), old)
        if new != old:
            package.write(part, new.encode(errors="surrogateescape"))
    elif part.endswith(".xml"):
        before = xml.serialise(root := package.tree(part))
        rewrite_tree(root, rewrite)
        if (after := xml.serialise(root)) != before:
            package.write(part, after)


def rewrite_tab(editor: Editor, tab: int, rewrite: Rewrite, done: set[str]) -> None:
    """Rewrites a tab and the parts that it leads to. `done` gathers those, since two tabs may lead to one."""
    own, *others = parts_from(editor.package, [editor.book.link_to_tab(tab).target])
    cells = editor.book.tabs[tab].cells
    if cells.copies and any(rewrite(formula) != formula for formula in set(cells.formulas.values())):
        editor.unshare_formulas(tab)
        rewrite_tree(editor.sheet(tab), rewrite)
    else:
        others.append(own)
    for part in others:
        if part not in done:
            rewrite_part(editor.package, part, rewrite)
    done.update(others)


def rewrite_workbook(editor: Editor, rewriter_on: Callable[[int | None], Rewrite]) -> None:
    """Rewrites every name, and every tab that was read. `rewriter_on` takes the tab on which the formulas stand."""
    done: set[str] = set()
    for number, tab in enumerate(editor.book.tabs):
        if not tab.is_unread:
            rewrite_tab(editor, number, rewriter_on(number), done)
    for name in editor.workbook.iter(xml.MAIN + "definedName"):
        name.text = rewriter_on(None)(name.text or "")


@dataclass
class _Renumbering(Rewriter):
    numbers: Mapping[int, int]

    def tab(self, title: str) -> str:
        linked = LINKED.fullmatch(title)
        return f"[{self.numbers.get(int(linked[1]), linked[1])}]{linked[2]}" if linked else title


def renumber_links(editor: Editor, numbers: Mapping[int, int]) -> None:
    """Makes every formula call the linked files by their new numbers, which are given by the old."""
    rewrite_workbook(editor, lambda tab: _Renumbering(numbers))
