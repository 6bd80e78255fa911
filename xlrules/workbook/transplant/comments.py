"""The comments of a tab: the plain kind, with the old drawing that shows each, and the threads that go with them."""

import copy
import re
from contextlib import suppress
from typing import NamedTuple

from xlrules.formula.address import Position, area_of, parse_area
from xlrules.workbook.limits import Refused
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package
from xlrules.workbook.package.parts import add_part, free_name, linked_part
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID, RELATIONSHIP_TYPES, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.scrub.authors import THREAD_AUTHOR

_THREADS = "{http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments}"
_THREADS_LINK = "http://schemas.microsoft.com/office/2017/10/relationships/threadedComment"
_OFFICE = "urn:schemas-microsoft-com"
_EMPTY_DRAWING = (
    f'<xml xmlns:v="{_OFFICE}:vml" xmlns:o="{_OFFICE}:office:office" xmlns:x="{_OFFICE}:office:excel">'
    '<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{block}"/></o:shapelayout>'
    '<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">'
    '<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype></xml>'
)
_PLAIN_SHAPE = (
    f'<v:shape xmlns:v="{_OFFICE}:vml" xmlns:x="{_OFFICE}:office:excel" '
    'style="position:absolute;width:180pt;height:80pt;visibility:hidden" fillcolor="#ffffe1"><v:textbox/>'
    '<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:AutoFill>False</x:AutoFill>'
    "<x:Row>0</x:Row><x:Column>0</x:Column></x:ClientData></v:shape>"
)
_SHAPE_ID, _PICTURE_ID = (f"{{{_OFFICE}:office:office}}{name}" for name in ("spid", "relid"))
_REVISION = "http://schemas.microsoft.com/office/spreadsheetml/2014/revision"
_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_SHAPES_IN_A_BLOCK = 1024


class Comment(NamedTuple):
    at: Position
    author: str
    element: Element
    thread: list[Element]
    # The tab that it is on.
    sheet: str

    @property
    def body(self) -> Element:
        return self.element.findall(MAIN + "text")[0]

    @property
    def text(self) -> str:
        return xml.rich_text(self.body)


def _place(element: Element) -> Position:
    return parse_area(0, element.get("ref", "A1")).first[1:]


def comments_of(package: Package, sheet: str) -> list[Comment]:
    part, threads = linked_part(package, sheet, "comments"), linked_part(package, sheet, "threadedComment")
    if part is None:
        return []
    root, found = package.tree(part), []
    authors = {str(number): each.text or "" for number, each in enumerate(root.iter(MAIN + "author"))}
    replies = package.tree(threads).findall(_THREADS + "threadedComment") if threads else []
    for comment in root.iterfind(f".//{MAIN}comment[{MAIN}text]"):
        at, author = _place(comment), authors.get(comment.get("authorId", ""), "")
        found.append(Comment(at, author, comment, [each for each in replies if _place(each) == at], sheet))
    return found


def _cell_of(shape: Element) -> Position:
    row, column = (int(shape.findtext(f"{{*}}ClientData/{{*}}{tag}") or 0) + 1 for tag in ("Row", "Column"))
    return row, column


def _shape_of(package: Package, comment: Comment) -> tuple[Element, str]:
    """Finds the box that shows a comment, with its size and colour, and the part that has it.

    It gives a plain box if there is none that can be read.
    """
    for part in (link.target for link in package.relationships(comment.sheet) if link.kind == "vmlDrawing"):
        with suppress(Refused, ValueError):
            root = xml.parse(package.read(part).replace(b"<br>", b"<br/>"), part)
            for shape in root.iterfind("{*}shape"):
                if shape.find("{*}ClientData[@ObjectType='Note']") is not None and _cell_of(shape) == comment.at:
                    return shape, part
    return xml.literal(_PLAIN_SHAPE), ""


def _move_shape(shape: Element, at: Position) -> None:
    down, across = (now - was for now, was in zip(at, _cell_of(shape), strict=True))
    # An anchor has the column and the row of two corners, each followed by an offset.
    steps = {"Row": [down], "Column": [across], "Anchor": [across, 0, down, 0] * 2}
    for element in shape.iterfind("{*}ClientData/{*}*"):
        if by := steps.get(xml.local_name(element)):
            numbers = zip(re.findall(r"-?\d+", element.text or ""), by, strict=False)
            element.text = ", ".join(str(max(0, int(number) + step)) for number, step in numbers)


def _add_shape(editor: Editor, tab: int, comment: Comment, at: Position) -> None:
    package, sheet = editor.package, editor.book.tabs[tab].part
    holder = editor.sheet_section(tab, "legacyDrawing")
    part = next((link.target for link in package.relationships(sheet) if link.id == holder.get(RELATIONSHIP_ID)), None)
    if part is None:
        part, empty = free_name(package, "xl/drawings/vmlDrawing1.vml"), _EMPTY_DRAWING.format(block=tab + 1).encode()
        content_type = "application/vnd.openxmlformats-officedocument.vmlDrawing"
        holder.set(RELATIONSHIP_ID, package.add(sheet, part, empty, f"{RELATIONSHIP_TYPES}/vmlDrawing", content_type))
    shape, owner = _shape_of(package, comment)
    _move_shape(shape, at)
    for fill in shape.iterfind(f"*[@{_PICTURE_ID}]"):
        for link in (link for link in package.relationships(owner) if link.id == fill.get(_PICTURE_ID)):
            fill.set(_PICTURE_ID, package.link(part, link.target, link.type, link.is_external))
            break
    # As bytes, since these are not always well-formed XML.
    start, end, rest = package.read(part).rpartition(b"</xml>")
    last = max(map(int, re.findall(rb"_x0000_s(\d+)", start)), default=(tab + 1) * _SHAPES_IN_A_BLOCK)
    shape.attrib.update({"id": f"_x0000_s{last + 1}", "type": "#_x0000_t202"})
    shape.attrib.pop(_SHAPE_ID, "")
    package.write(part, start + xml.fragment(shape) + end + rest)


def _add_thread(package: Package, sheet: str, thread: list[Element], address: str) -> None:
    if (part := linked_part(package, sheet, "threadedComment")) is None:
        part = free_name(package, "xl/threadedComments/threadedComment1.xml")
        empty = xml.serialise(xml.literal(f'<ThreadedComments xmlns="{_THREADS[1:-1]}"/>'))
        package.add(sheet, part, empty, _THREADS_LINK, "application/vnd.ms-excel.threadedcomments+xml")
    root = package.tree(part)
    there = [each.get("id", "") for each in root if each.get("ref") == address]
    # The thread may be one that the tab has already, with more replies.
    for reply in (copy.deepcopy(each) for each in thread if each.get("id") not in there):
        reply.set("ref", address)
        if there:  # a cell has one thread
            reply.set("parentId", there[0])
        root.append(reply)
    package.write(part, xml.serialise(root))


def _author_number(root: Element, author: str) -> str:
    authors = xml.ordered_child(root, "authors", "authors commentList extLst")
    if author not in (names := [each.text or "" for each in authors]):
        xml.add(authors, MAIN + "author").text = author
    return str([*names, author].index(author))


def _runs(body: Element) -> list[Element]:
    """Copies a comment's text as runs, each with its own font if it has one."""
    runs = [copy.deepcopy(each) for each in body.iterfind(MAIN + "r")]
    for text in body.iterfind(MAIN + "t"):
        runs.insert(0, run := xml.new(MAIN + "r"))
        run.append(copy.deepcopy(text))
    return runs


def _join(root: Element, there: Element, comment: Comment) -> None:
    """Adds a comment's text to the one that a cell has, which then stands for its thread unless it has its own."""
    body, gap = there.findall(MAIN + "text")[0], xml.new(MAIN + "r")
    xml.set_text(xml.add(gap, MAIN + "t"), "\n\n")
    body[:] = [*([] if xml.rich_text(body) in comment.text else [*_runs(body), gap]), *_runs(comment.body)]
    authors = {str(number): each.text or "" for number, each in enumerate(root.iter(MAIN + "author"))}
    if comment.thread and not authors.get(there.get("authorId", ""), "").startswith(THREAD_AUTHOR):
        for name, value in xml.attributes(comment.element).items():
            there.set(name, there.get(name, value) if name == "ref" else value)
        there.set("authorId", _author_number(root, comment.author))


def _declare_revisions(root: Element) -> None:
    """Lets older programs pass over the ids by which newer ones tie a comment to its thread."""
    xml.declare(root, {"mc": _COMPATIBILITY, "xr": _REVISION})
    ignorable = f"{{{_COMPATIBILITY}}}Ignorable"
    root.set(ignorable, " ".join(dict.fromkeys([*root.get(ignorable, "").split(), "xr"])))


def add_comment(editor: Editor, tab: int, comment: Comment, at: Position) -> None:
    """Adds a comment from another tab to a cell. A cell has only one, so the text is joined to any that is there."""
    package, sheet, address = editor.package, editor.book.tabs[tab].part, area_of((0, *at)).a1()
    if linked_part(package, sheet, "comments") is None:
        empty = xml.literal(f'<comments xmlns="{MAIN[1:-1]}"><authors/><commentList/></comments>')
        add_part(package, sheet, "../comments1.xml", empty, "comments")
    part = linked_part(package, sheet, "comments") or ""
    root = package.tree(part)
    _declare_revisions(root)
    if there := root.findall(f"{MAIN}commentList/*[@ref='{address}'][{MAIN}text]"):
        _join(root, there[0], comment)
    else:
        element = copy.deepcopy(comment.element)
        element.attrib.update({"ref": address, "authorId": _author_number(root, comment.author)})
        xml.ordered_child(root, "commentList", "authors commentList extLst").append(element)
        _add_shape(editor, tab, comment, at)
    package.write(part, xml.serialise(root))
    if comment.thread:
        _add_thread(package, sheet, comment.thread, address)
