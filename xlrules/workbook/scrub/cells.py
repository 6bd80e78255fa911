"""Empties cells, and the other places in which a workbook repeats what they held."""

from collections.abc import Collection, Set
from itertools import count

from xlrules.formula.address import Cell, parse_area
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.cells import F
from xlrules.workbook.scrub.pruning import prune

_CRITERIA = (MAIN + "filterColumn", MAIN + "sortState")


def empty_cells(editor: Editor, cells: Collection[Cell]) -> None:
    """Empties cells, and leaves their looks. An array formula's cells must be among them all, or none."""
    for tab in {cell[0] for cell in cells}:
        if editor.book.tabs[tab].cells.copies:
            editor.unshare_formulas(tab)
    for cell in cells:
        element = editor.element(cell)
        del element[:]
        for attribute in ("t", "cm", "vm"):
            element.attrib.pop(attribute, "")
        editor.note_changed_formulas()


def forget_values(editor: Editor, cells: Collection[Cell]) -> None:
    """Takes the saved value from cells that formulas fill, and has the workbook calculated when it is opened."""
    for element in map(editor.element, cells):
        element[:] = [each for each in element if each.tag == F]
        for attribute in ("t", "vm"):
            element.attrib.pop(attribute, "")
        editor.calculate_on_open()


def _forget_columns(editor: Editor, tab: int, table: Element, emptied: Set[Cell]) -> None:
    """Makes a table's own account of its columns agree with its cells. A heading may not be empty."""
    area, columns = parse_area(tab, table.get("ref", "")), list(table.iter(MAIN + "tableColumn"))
    taken = {column.get("name", "").lower() for column in columns}
    headings = (f"Column{number}" for number in count(1) if f"column{number}" not in taken)
    for left, column in enumerate(columns, area.left):
        if (tab, area.top, left) in emptied and table.get("headerRowCount") != "0":
            column.set("name", heading := next(headings))
            editor.set_value((tab, area.top, left), heading)
        if any((tab, row, left) in emptied for row in range(area.top, area.bottom + 1)):
            del column[:]
            for attribute in ("totalsRowLabel", "totalsRowFunction", "uniqueName"):
                column.attrib.pop(attribute, "")


def withhold_cells(editor: Editor, cells: Set[Cell], styled: Set[Cell], unwanted_tables: Collection[str]) -> None:
    """Empties cells so that no style, filter or table tells what they held, and removes the unwanted tables.

    Those in `styled` keep their style, since their fill and their borders are part of the page.
    """
    book, package = editor.book, editor.package
    empty_cells(editor, cells)
    for cell in cells - styled:
        editor.element(cell).attrib.pop("s", "")
    for tab in {cell[0] for cell in cells} | {book.tables[name].area.tab for name in unwanted_tables}:
        part, sheet = book.tabs[tab].part, editor.sheet(tab)
        prune(package, part, sheet, xml.within(sheet, *_CRITERIA))
        for link in (link for link in package.relationships(part) if link.kind == "table"):
            table = package.tree(link.target)
            if table.get("displayName", "").lower() in unwanted_tables:
                entries = sheet.iter(MAIN + "tablePart")
                prune(package, part, sheet, (each for each in entries if each.get(xml.RELATIONSHIP_ID) == link.id))
            else:
                prune(package, link.target, table, xml.within(table, *_CRITERIA))
                _forget_columns(editor, tab, table, cells)
                package.write(link.target, xml.serialise(table))
