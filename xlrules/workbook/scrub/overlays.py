"""Takes out what lies over hidden cells: their comments, links, dropdowns, conditional formats and pictures."""

import re
from collections.abc import Callable, Iterator

from xlrules.formula.address import Area, parse_area
from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import linked_part
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.areas import areas_under
from xlrules.workbook.scrub.pruning import prune

IsUnwanted = Callable[[Area], bool]
# What has formulas that apply to each of its cells. Excel has a newer form of some, in another namespace.
RULES = ("{*}conditionalFormatting", "{*}dataValidation", "{*}sparkline")
HYPERLINKS = (MAIN + "hyperlink",)
# The old drawings are not always well-formed XML.
_OLD_SHAPE = re.compile(rb"<(\w+:)shape\b.*?</\1shape>", re.DOTALL)
_NOTE_PLACE = re.compile(rb"Row>\s*(\d+)\s*<.*?Column>\s*(\d+)\s*<", re.DOTALL)
# All that a tab needs for its cells to be calculated.
_BARE = {"sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetProtection", "tableParts"}


def _area_under(anchor: Element, tab: int) -> Area | None:
    """Finds the cells that a drawing covers, if it shrinks with them and so is hidden when they are."""
    pinned = next(xml.within(anchor, "{*}twoCellAnchor"), None)
    if pinned is None or pinned.get("editAs", "twoCell") != "twoCell":
        return None

    def line(end: str, axis: str) -> int:
        return int(pinned.findtext(f"{{*}}{end}/{{*}}{axis}") or 0) + 1

    def last(axis: str) -> int:
        is_on_edge = not int(pinned.findtext(f"{{*}}to/{{*}}{axis}Off") or 0)
        return max(line("from", axis), line("to", axis) - is_on_edge)

    return Area(tab, line("from", "row"), line("from", "col"), last("row"), last("col"))


def _hidden_drawings(root: Element, tab: int, is_unwanted: IsUnwanted) -> Iterator[Element]:
    for anchor in xml.children(root, "{*}*"):
        if (area := _area_under(anchor, tab)) and is_unwanted(area):
            yield anchor
        # A button is marked as hidden here, since the old drawing shows it.
        elif anchor.find(".//{*}compatExt") is None:
            for marked in xml.within(anchor, "{*}cNvPr"):
                if marked.get("hidden") in ("1", "true"):
                    parents = {anchor: root} | xml.parents(anchor, [marked])
                    shape = parents[parents[marked]]
                    yield shape if xml.local_name(parents[shape]) == "grpSp" else anchor


def remove_drawings(editor: Editor, tab: int, picked: Callable[[Element], list[Element]]) -> int:
    """Removes the elements that `picked` finds in a tab's drawing, and counts them."""
    package = editor.package
    part = linked_part(package, editor.book.link_to_tab(tab).target, "drawing")
    if part is None or not (unwanted := picked(root := package.tree(part))):
        return 0
    prune(package, part, root, unwanted)
    package.write(part, xml.serialise(root))
    return len(unwanted)


def remove_comments(editor: Editor, tab: int, is_unwanted: IsUnwanted) -> int:
    """Removes the comments on the unwanted cells, with their threads and their boxes, and counts them."""
    package, gone = editor.package, set()
    links = package.relationships(editor.book.tabs[tab].part)
    for part in (link.target for link in links if link.kind in ("comments", "threadedComment")):
        root = package.tree(part)
        comments = list(xml.within(root, MAIN + "comment", "{*}threadedComment"))
        parents = xml.parents(root, comments)
        for comment in comments:
            if is_unwanted(area := parse_area(tab, comment.get("ref", "A1"))):
                gone.add(area.first[1:])
                parents[comment].remove(comment)
        if gone:
            package.write(part, xml.serialise(root))

    def kept(shape: re.Match[bytes]) -> bytes:
        place = _NOTE_PLACE.search(shape[0])
        return b"" if place and (int(place[1]) + 1, int(place[2]) + 1) in gone else shape[0]

    for part in (link.target for link in links if link.kind == "vmlDrawing" and gone):
        package.write(part, _OLD_SHAPE.sub(kept, package.read(part)))
    return len(gone)


def remove_around_cells(editor: Editor, tab: int, picked: Callable[[Element], list[Element]]) -> int:
    """Removes the elements that `picked` finds around a tab's cells, and counts them."""
    if not picked(editor.book.around_cells(tab)):  # which spares parsing the cells
        return 0
    unwanted = picked(root := editor.sheet(tab))
    prune(editor.package, editor.book.tabs[tab].part, root, unwanted)
    return len(unwanted)


def remove_rules(editor: Editor, tab: int, is_unwanted: IsUnwanted, tags: tuple[str, ...]) -> int:
    """Removes the elements with these tags that are only on unwanted cells, and counts them."""

    def picked(root: Element) -> list[Element]:
        return [each for each in xml.within(root, *tags) if all(map(is_unwanted, areas_under(each, tab)))]

    return remove_around_cells(editor, tab, picked)


def remove_overlays(editor: Editor, tab: int, is_hidden: IsUnwanted, loses_rules: IsUnwanted) -> int:
    """Removes the hidden drawings, comments and links, and the rules on cells that lose theirs. Counts them."""
    count = remove_drawings(editor, tab, lambda root: list(_hidden_drawings(root, tab, is_hidden)))
    if editor.book.tabs[tab].part:
        count += remove_comments(editor, tab, is_hidden) + remove_rules(editor, tab, is_hidden, HYPERLINKS)
        count += remove_rules(editor, tab, loses_rules, RULES)
    return count


def strip_to_cells(editor: Editor, tab: int) -> None:
    """Leaves a tab only its cells and its tables."""
    part = editor.book.tabs[tab].part
    remove_around_cells(editor, tab, lambda root: [each for each in root if xml.local_name(each) not in _BARE])
    for link in editor.package.relationships(part):
        if link.kind != "table":
            editor.package.unlink(part, link.id)
