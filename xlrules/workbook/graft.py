"""Adds whole parts to a workbook: macros, and the mark of dynamic arrays."""

import posixpath

from lxml import etree

from xlrules.formula.address import Cell
from xlrules.workbook.book import Book
from xlrules.workbook.edit import Editor
from xlrules.workbook.parts import SPREADSHEET_TYPE, add_part, delete_unused
from xlrules.workbook.xml import MAIN

_DYNAMIC_ARRAYS = (
    f'<metadata xmlns="{MAIN[1:-1]}" '
    'xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">'
    '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" '
    'pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" '
    'clearComments="1" assign="1" coerce="1" cellMeta="1"/></metadataTypes>'
    '<futureMetadata name="XLDAPR" count="1"><bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">'
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>'
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>'
)


def set_macros(editor: Editor, project: bytes | None) -> None:
    """Makes it an .xlsm with this project, or else an .xlsx."""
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
    """That of the module which belongs to a tab, or else to the workbook."""
    part = book.part if tab is None else book.tabs[tab].part
    holders = book.package.tree(part).iterchildren(MAIN + "workbookPr", MAIN + "sheetPr") if part else ()
    return next((holder.get("codeName") for holder in holders), None)


def set_code_name(editor: Editor, tab: int | None, name: str | None) -> None:
    if tab is not None and not editor.book.tabs[tab].part:
        return
    holder = editor.section("workbookPr") if tab is None else editor.sheet_section(tab, "sheetPr")
    if name:
        holder.set("codeName", name)
    else:
        holder.attrib.pop("codeName", "")


def can_mark_dynamic_arrays(editor: Editor) -> bool:
    """Whether cm="1" makes a cell's formula one. It adds that mark to a workbook that has no marks yet."""
    package, workbook = editor.package, editor.book.part
    part = next((link.target for link in package.relationships(workbook) if link.kind == "sheetMetadata"), None)
    if part is None:
        add_part(package, workbook, "metadata.xml", etree.fromstring(_DYNAMIC_ARRAYS), "sheetMetadata")
    return part is None or package.tree(part).find(f"{MAIN}cellMetadata/{MAIN}bk") is not None


def set_dynamic_formulas(editor: Editor, formulas: dict[Cell, str]) -> None:
    """Writes calls to a LAMBDA as Excel does. Written as plain formulas, they would show as =@NAME()."""
    marked = bool(formulas) and can_mark_dynamic_arrays(editor)
    for cell, formula in formulas.items():
        editor.set_formula(cell, formula, array=True)
        if marked:
            editor.element(cell).set("cm", "1")
