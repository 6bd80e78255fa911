"""What lies over a tab's cells: pictures, charts, comments and links. Each can be taken to another tab."""

import copy
import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from xlrules.formula.address import Position, area_of, parse_area
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package, Relationship
from xlrules.workbook.package.parts import add_part, linked_part, parts_from
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID, RELATIONSHIP_TYPES, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import Rewrite, rewrite_part, rewrite_tree
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.comments import Comment, add_comment, comments_of

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing}"
_DRAWING_TYPE = "application/vnd.openxmlformats-officedocument.drawing+xml"


class Linked(NamedTuple):
    """An element, and the part whose relationships it uses."""

    element: Element
    owner: str


class Drawing(Linked):
    @property
    def is_cropped(self) -> bool:
        """Whether it shows only part of a picture. A margin below zero adds blank space, and hides nothing."""
        margins = (margin for crop in xml.within(self.element, "{*}srcRect") for margin in crop.attrib.values())
        return any(re.match(r"[0.]*[1-9]", str(margin)) for margin in margins)


class Hyperlink(Linked):
    pass


class Overlay(NamedTuple):
    at: Position
    # The same for the same thing, wherever it is and whichever program saved it.
    mark: str
    content: Drawing | Hyperlink | Comment


def _uses(element: Element) -> Iterator[tuple[Element, str]]:
    """Yields each attribute that holds the id of a relationship."""
    for each in element.iter():
        yield from ((each, name) for name in xml.attributes(each) if name.startswith(f"{{{RELATIONSHIP_TYPES}}}"))


def _links_of(package: Package, linked: Linked) -> list[Relationship]:
    ids = {each.get(name) for each, name in _uses(linked.element)}
    return [link for link in package.relationships(linked.owner) if link.id in ids]


def mark_of(kind: str, content: str) -> str:
    return f"{kind} {hashlib.sha256(''.join(content.split()).encode(errors='replace')).hexdigest()[:12]}"


def _drawing_mark(package: Package, drawing: Drawing) -> str:
    content = [each.text or "" for each in xml.within(drawing.element, "{*}t")]
    for link in (link for link in _links_of(package, drawing) if link.target in package):
        if link.kind == "chart":  # known by the tabs and columns that it reads
            content += sorted(
                re.sub(r"[\d$'()]", "", f.text or "") for f in xml.within(package.tree(link.target), "{*}f")
            )
        elif link.kind == "image":
            content.append(str(package.packed(link.target).crc))
    return mark_of("drawing", "".join(content))


def _corner(anchor: Element) -> Position:
    row, column = (int(anchor.findtext(f".//{_DRAWING}from/{_DRAWING}{each}") or 0) + 1 for each in ("row", "col"))
    return row, column


def overlays_of(book: Book, tab: int) -> list[Overlay]:
    package, sheet, found = book.package, book.tabs[tab].part, []
    if not sheet:
        return []
    if part := linked_part(package, sheet, "drawing"):
        for anchor in xml.children(package.tree(part), "{*}*"):
            drawing = Drawing(anchor, part)
            found.append(Overlay(_corner(anchor), _drawing_mark(package, drawing), drawing))
    found += [Overlay(each.at, mark_of("comment", each.text), each) for each in comments_of(package, sheet)]
    for element in book.around_cells(tab).iter(MAIN + "hyperlink"):
        link = Hyperlink(element, sheet)
        leads_to = [
            *(each.target for each in _links_of(package, link)),
            re.sub(r"[\d$']", "", element.get("location", "")),
        ]
        found.append(
            Overlay(parse_area(0, element.get("ref", "A1")).first[1:], mark_of("link", "".join(leads_to)), link)
        )
    return found


def _relinked(editor: Editor, linked: Linked, owner: str) -> Element:
    """Copies an element for another owner. The parts that it leads to must be in the package already."""
    element = copy.deepcopy(linked.element)
    links = _links_of(editor.package, linked)
    ids = {link.id: editor.package.link(owner, link.target, link.type, link.is_external) for link in links}
    for each, name in list(_uses(element)):
        each.set(name, ids.get(each.get(name, ""), ""))
    return element


def _add_drawing(editor: Editor, tab: int, drawing: Drawing, at: Position) -> None:
    package, sheet = editor.package, editor.book.tabs[tab].part
    if linked_part(package, sheet, "drawing") is None:
        empty = xml.new(_DRAWING + "wsDr", {"xdr": _DRAWING[1:-1]})
        id = add_part(package, sheet, "../drawings/drawing1.xml", empty, "drawing", _DRAWING_TYPE)
        editor.sheet_section(tab, "drawing").set(RELATIONSHIP_ID, id)
    part = linked_part(package, sheet, "drawing") or ""
    root, anchor, old = package.tree(part), _relinked(editor, drawing, part), _corner(drawing.element)
    for tag, by in (("row", at[0] - old[0]), ("col", at[1] - old[1])):
        for line in anchor.iter(_DRAWING + tag):
            line.text = str(max(0, int(line.text or 0) + by))
    if len(root):  # each thing in a drawing has a number of its own
        last = max((int(each.get("id", 0)) for each in root.iter(_DRAWING + "cNvPr")), default=0)
        for each in xml.within(anchor, _DRAWING + "cNvPr", "{*}stCxn", "{*}endCxn"):
            each.set("id", str(int(each.get("id", 0)) + last + 1))
    root.append(anchor)
    # A choice between two forms names its namespaces by prefix, which a copy leaves behind.
    xml.declare(root, xml.prefixes_at(drawing.element))
    package.write(part, xml.serialise(root))


def add_overlay(editor: Editor, tab: int, overlay: Overlay, at: Position) -> None:
    """Lays an overlay on a tab. It must come from a tab of the same package."""
    if isinstance(overlay.content, Comment):
        add_comment(editor, tab, overlay.content, at)
    elif isinstance(overlay.content, Drawing):
        _add_drawing(editor, tab, overlay.content, at)
    else:
        old = _relinked(editor, overlay.content, editor.book.tabs[tab].part)
        kept = {name: text for name, text in xml.attributes(old).items() if "{" not in name or name == RELATIONSHIP_ID}
        xml.add(editor.sheet_section(tab, "hyperlinks"), old.tag, kept | {"ref": area_of((0, *at)).a1()})


def rewrite_overlay(package: Package, overlay: Overlay, rewrite: Rewrite) -> None:
    """Rewrites an overlay's own formulas, and those of its chart."""
    if not isinstance(overlay.content, Comment):
        rewrite_tree(overlay.content.element, rewrite)
        links = (
            link for link in _links_of(package, overlay.content) if not link.is_external and link.target in package
        )
        for part in parts_from(package, (link.target for link in links)):
            rewrite_part(package, part, rewrite)
