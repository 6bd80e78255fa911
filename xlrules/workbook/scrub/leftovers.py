"""What stays in a file once the cells that used it are gone: texts, number formats, links and authors."""

import re
from collections.abc import Iterator

from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.authors import remove_unused_people
from xlrules.workbook.scrub.links import without_unused_links

_STYLE = re.compile(rb"""\ss(?:tyle)?=["'](\d+)""")
_FORMAT = re.compile(rb"""numFmtId=["'](\d+)""")
_LOOK = re.compile(rb"""xfId=["'](\d+)""")


def _strings_of_macro_sheets(book: Book) -> Iterator[int]:
    """Yields the shared strings in the cells of macro sheets and dialog sheets, which a Book does not read."""
    for link in book.related:
        if link.kind.lower().endswith(("macrosheet", "dialogsheet")) and link.target in book.package:
            numbers = book.package.tree(link.target).iterfind(f".//{MAIN}c[@t='s']/{MAIN}v")
            yield from (int(each.text) for each in numbers if each.text and each.text.strip().isdecimal())


def empty_unused_strings(book: Book, package: Package) -> None:
    """Empties the shared strings that no cell has. The others keep their numbers, so no tab need be rewritten."""
    if (part := book.part_of("sharedStrings")) is None or book.has_unread_tabs:
        return
    root, used = package.tree(part), {number for tab in book.tabs for number in tab.cells.strings.values()}
    used.update(_strings_of_macro_sheets(book))
    items = enumerate(xml.children(root, MAIN + "si"))
    if unused := [item for number, item in items if number not in used and xml.all_text(item)]:
        for item in unused:
            item[:] = [item.makeelement(MAIN + "t", {})]
        package.write(part, xml.serialise(root))


def empty_unused_formats(book: Book, package: Package) -> None:
    """Resets the number formats that no cell and no rule has, since one may hold any text."""
    if (part := book.part_of("styles")) is None:
        return
    before = xml.serialise(root := package.tree(part))
    contents = [package.read(each) for each in package.parts if each.endswith(".xml") and each != part.lower()]
    styles = {0, *(int(number) for content in contents for number in set(_STYLE.findall(content)))}
    looks = {int(number) for content in contents for number in _LOOK.findall(content)}
    in_use = [style for number, style in enumerate(root.iterfind(f"{MAIN}cellXfs/{{*}}*")) if number in styles]
    used = {style.get("numFmtId") for style in (*in_use, *root.iterfind(f"{MAIN}cellStyleXfs/{{*}}*"))}
    used |= {number.decode() for content in contents for number in _FORMAT.findall(content)}
    for number, look in enumerate(root.iterfind(f"{MAIN}dxfs/{{*}}*")):
        if number not in looks:
            xml.remove_all(look, MAIN + "numFmt")
    for format in root.iterfind(f"{MAIN}numFmts/{{*}}*"):
        if format.get("numFmtId") not in used:
            format.set("formatCode", "General")
    if (after := xml.serialise(root)) != before:
        package.write(part, after)


def without_leftovers(book: Book) -> Book:
    """Takes out the texts, links and authors that the tabs no longer use."""
    book = without_unused_links(book)
    empty_unused_strings(book, package := book.package.copy())
    remove_unused_people(book, package)
    return Book(package.to_bytes()) if package.changed else book
