"""Adds whole parts to a workbook: a tab from another one, macros, and the mark of dynamic arrays."""

import copy
import posixpath
from itertools import count

from lxml import etree

from xlrules.formula.address import Cell, position
from xlrules.locale import tr
from xlrules.workbook import xml
from xlrules.workbook.book import Book
from xlrules.workbook.cells import IS, C
from xlrules.workbook.edit import Editor
from xlrules.workbook.limits import Refused
from xlrules.workbook.xml import MAIN, RELATIONSHIP_TYPES, Element

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"
_STYLE_ORDER = "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst"
_FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"
# Index 0 of each list is the workbook's default, and Excel reserves fill 1 as well.
_STYLE_LISTS = {"fonts": ("fontId", 1), "fills": ("fillId", 2), "borders": ("borderId", 1)}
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


def _add(editor: Editor, name: str, data: bytes, kind: str) -> str:
    part = posixpath.join(posixpath.dirname(editor.book.part), name)
    return editor.package.add(editor.book.part, part, data, f"{RELATIONSHIP_TYPES}/{kind}", _TYPE.format(kind))


def add_tab(editor: Editor, donor: Book, tab: int) -> None:
    """Appends a tab of plain cells. Existing styles keep their numbers, and no shared string is added."""
    source = donor.tabs[tab]
    root = donor.package.tree(source.part)
    styles = _add_styles(editor, donor)
    for cell in root.iter(C):
        cell.set("s", styles[int(cell.get("s", 0))])
        if cell.get("t") == "s":
            del cell[:]
            cell.set("t", "inlineStr")
            text = source.values[position(cell.get("r", ""))]
            xml.set_text(etree.SubElement(etree.SubElement(cell, IS), MAIN + "t"), str(text))
    for view in root.iter(MAIN + "sheetView"):
        view.attrib.pop("tabSelected", "")  # two selected tabs would both receive what the user types
    folder = posixpath.dirname(editor.book.part)
    names = (f"worksheets/sheet{n}.xml" for n in count(1))
    name = next(name for name in names if posixpath.join(folder, name) not in editor.package)
    link = _add(editor, name, xml.serialise(root), "worksheet")
    sheets = editor.section("sheets")
    number = 1 + max(int(sheet.get("sheetId", 0)) for sheet in sheets)
    attributes = {"name": source.title, "sheetId": str(number), xml.RELATIONSHIP_ID: link}
    etree.SubElement(sheets, MAIN + "sheet", attributes)


def _add_styles(editor: Editor, donor: Book) -> list[str]:
    """Appends the donor's cell styles, and returns their new numbers."""
    part = editor.book.part_of("styles")
    if part is None:
        raise Refused(tr("the workbook has no styles: open it and save it as .xlsx"))
    ours, theirs = editor.package.tree(part), donor.package.tree(donor.part_of("styles") or "")

    def extend(tag: str, reserved: int) -> tuple[int, list[Element]]:
        target, items = xml.ordered_child(ours, tag, _STYLE_ORDER), theirs.findall(f"{MAIN}{tag}/*")
        target.extend(copy.deepcopy(item) for item in items[len(target) : reserved])
        start, added = len(target), [copy.deepcopy(item) for item in items]
        target.extend(added)
        target.set("count", str(len(target)))
        return start, added

    if ours.find(f"{MAIN}cellStyleXfs/*") is None:
        extend("cellStyleXfs", 0)
    starts = {attribute: extend(tag, reserved)[0] for tag, (attribute, reserved) in _STYLE_LISTS.items()}
    start, formats = extend("cellXfs", 1)
    for style in formats:
        assert int(style.get("numFmtId", 0)) < 164, "a grafted tab uses only built-in number formats"
        for attribute, offset in starts.items():
            style.set(attribute, str(int(style.get(attribute, 0)) + offset))
        style.attrib.update({"applyFont": "1", "applyFill": "1", "applyBorder": "1"})
    editor.package.write(part, xml.serialise(ours))
    return [str(start + number) for number in range(len(formats))]


def add_macros(editor: Editor, project: bytes, tab_modules: list[str]) -> None:
    """Makes it an .xlsm. The first tabs take the names of the project's sheet modules."""
    book = editor.book
    part = posixpath.join(posixpath.dirname(book.part), "vbaProject.bin")
    relationship = "http://schemas.microsoft.com/office/2006/relationships/vbaProject"
    editor.package.add(book.part, part, project, relationship, "application/vnd.ms-office.vbaProject")
    editor.package.set_content_type(book.part, "application/vnd.ms-excel.sheet.macroEnabled.main+xml")
    editor.section("workbookPr").set("codeName", "ThisWorkbook")
    for tab, module in enumerate(tab_modules):
        xml.ordered_child(editor.sheet(tab), "sheetPr", "sheetPr dimension sheetViews").set("codeName", module)


def set_dynamic_formulas(editor: Editor, formulas: dict[Cell, str]) -> None:
    """Writes calls to a LAMBDA as Excel does. Written as plain formulas, they would show as =@NAME()."""
    part = editor.book.part_of("sheetMetadata")
    if formulas and part is None:
        _add(editor, "metadata.xml", xml.serialise(etree.fromstring(_DYNAMIC_ARRAYS)), "sheetMetadata")
    marked = part is None or editor.package.tree(part).find(f"{MAIN}cellMetadata/{MAIN}bk") is not None
    for cell, formula in formulas.items():
        editor.set_formula(cell, formula, array=True)
        if marked:
            editor.element(cell).set("cm", "1")


def with_fonts_in_order(data: bytes) -> bytes:
    """openpyxl writes the parts of a font in an order that the standard's validators refuse."""
    editor = Editor(Book(data))
    part = editor.book.part_of("styles") or ""
    styles, order = editor.package.tree(part), [MAIN + tag for tag in _FONT_ORDER.split()]
    for font in styles.iter(MAIN + "font"):
        font[:] = sorted(font, key=lambda child: order.index(child.tag))
    editor.package.write(part, xml.serialise(styles))
    return editor.to_bytes()
