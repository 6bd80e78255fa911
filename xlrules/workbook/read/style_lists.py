"""The lists in a workbook's part of styles, whose items cells and rules know by their number."""

from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.book import Book


def styles_of(book: Book) -> Element:
    """Parses a workbook's styles. One that has none gets empty lists."""
    part = book.part_of("styles")
    return book.package.tree(part) if part and part in book.package else xml.new(MAIN + "styleSheet")


def numbered(styles: Element, kind: str) -> dict[str, Element]:
    """Gives the items of one list, such as "fonts" or "cellXfs", by their numbers."""
    return {str(number): each for number, each in enumerate(styles.iterfind(f"{MAIN}{kind}/{{*}}*"))}


def own_formats(styles: Element) -> dict[str, str]:
    """Gives the code of each number format that the workbook defines for itself, by its id."""
    return {each.get("numFmtId", ""): each.get("formatCode", "") for each in numbered(styles, "numFmts").values()}
