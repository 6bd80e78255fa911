"""A workbook's VBA project, and the code names that tie its modules to the tabs."""

import posixpath

from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import SPREADSHEET_TYPE, delete_unused
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book


def macros_of(book: Book) -> bytes | None:
    part = book.part_of("vbaProject")
    return book.package.read(part) if part else None


def set_macros(editor: Editor, project: bytes | None) -> None:
    """Makes the workbook an .xlsm with this project, or an .xlsx if there is none."""
    book, package = editor.book, editor.package
    old = next((link for link in book.related if link.kind == "vbaProject"), None)
    if old and project == package.read(old.target):
        return
    if old:
        package.unlink(book.part, old.id)
        delete_unused(package, [old.target])
    if project:
        part = posixpath.join(posixpath.dirname(book.part), "vbaProject.bin")
        relationship = "http://schemas.microsoft.com/office/2006/relationships/vbaProject"
        package.add(book.part, part, project, relationship, "application/vnd.ms-office.vbaProject")
    with_macros = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
    package.set_content_type(book.part, with_macros if project else SPREADSHEET_TYPE.format("sheet.main"))


def code_name(book: Book, tab: int | None) -> str | None:
    """Reads the name of the VBA module that belongs to a tab, or to the workbook if no tab is given."""
    if tab is not None and not book.tabs[tab].part:
        return None
    root = book.package.tree(book.part) if tab is None else book.around_cells(tab)
    holders = xml.children(root, MAIN + "workbookPr", MAIN + "sheetPr")
    return next((holder.get("codeName") for holder in holders), None)


def set_code_name(editor: Editor, tab: int | None, name: str | None) -> None:
    if tab is not None and not editor.book.tabs[tab].part:
        return
    holder = editor.section("workbookPr") if tab is None else editor.sheet_section(tab, "sheetPr")
    if name:
        holder.set("codeName", name)
    else:
        holder.attrib.pop("codeName", "")
