"""Links to other files, which hold those files' paths and a copy of their cells."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from xlrules.formula.address import Position, position
from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import parts_from
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import renumber_links, rewrite_part
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.pruning import prune


class LinkedCell(NamedTuple):
    """A cell of a linked file, by the link's number."""

    link: int
    title: str
    at: Position


def file_name_in(path: str) -> str:
    return re.split(r"[/\\]|%5[Cc]", path.rstrip("/\\"))[-1]


class Link:
    """What a workbook remembers of one linked file."""

    def __init__(self, book: Book, number: int) -> None:
        id = book.index.links[number - 1]
        self.number, self.file = number, unquote(file_name_in(book.links[number - 1]))
        self.part = next(link.target for link in book.related if link.id == id)
        self.root = book.package.tree(self.part)
        self.titles = [each.get("val", "") for each in self.root.iter(MAIN + "sheetName")]
        self.names = {each.get("name", "").lower(): each for each in self.root.iter(MAIN + "definedName")}

    def cells(self) -> Iterator[tuple[LinkedCell, Element]]:
        for tab in self.root.iter(MAIN + "sheetData"):
            title = dict(enumerate(self.titles)).get(int(tab.get("sheetId", 0)), "")
            for cell in tab.iter(MAIN + "cell"):
                yield LinkedCell(self.number, title, position(cell.get("r", "A1"))), cell

    def keep_only(self, editor: Editor, cells: Collection[LinkedCell], words: Collection[str]) -> None:
        """Forgets all but these cells, and the titles and names that are among `words`, which are in lower case."""
        unwanted = [element for cell, element in self.cells() if cell not in cells]
        unwanted += [element for name, element in self.names.items() if name not in words]
        prune(
            editor.package, self.part, self.root, [*unwanted, *xml.within(self.root, "{*}alternateUrls", "{*}values")]
        )
        prune(editor.package, self.part, self.root, (row for row in self.root.iter(MAIN + "row") if len(row) == 0))
        for number, title in enumerate(self.root.iter(MAIN + "sheetName"), 1):
            if title.get("val", "").lower() not in words:
                title.set("val", f"({number})")
        for conversation in self.root.iter(MAIN + "ddeLink"):
            conversation.set("ddeTopic", file_name_in(conversation.get("ddeTopic", "")))
        editor.package.write(self.part, xml.serialise(self.root))


def _links_in_use(book: Book) -> set[int]:
    found: set[int] = set()

    def note(formula: str) -> str:
        found.update(map(int, re.findall(r"\[(\d+)\]", formula)))
        return formula

    package = book.package.copy()
    for part in parts_from(package, (book.link_to_tab(tab).target for tab in range(len(book.tabs)))):
        rewrite_part(package, part, note)
        # Buttons and linked objects name a file in attributes of their own.
        found.update(map(int, re.findall(rb'(?:macro="|link="|FmlaMacro>)\[(\d+)\]', package.read(part))))
    for formula in book.names.values():
        note(formula)
    return found


def without_unused_links(book: Book) -> Book:
    """Removes the links that nothing uses, and numbers the rest anew."""
    numbers = range(1, len(book.index.links) + 1)
    used = sorted(_links_in_use(book).intersection(numbers)) if numbers else []
    if len(used) == len(numbers):
        return book
    editor, unused = Editor(book), {book.index.links[number - 1] for number in numbers if number not in used}
    if moved := {old: new for new, old in enumerate(used, 1) if old != new}:
        renumber_links(editor, moved)
    entries = editor.workbook.iter(MAIN + "externalReference")
    prune(editor.package, book.part, editor.workbook, (each for each in entries if each.get(RELATIONSHIP_ID) in unused))
    for link in book.related:
        if link.id in unused:
            editor.package.delete(link.target)
    return Book(editor.to_bytes())
