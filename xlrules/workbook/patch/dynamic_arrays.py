"""The mark by which Excel tells a dynamic array formula from an old one."""

from xlrules.formula.address import Cell
from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import add_part
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.patch.editor import Editor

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


def can_mark_dynamic_arrays(editor: Editor) -> bool:
    """Tells whether cm="1" makes a formula a dynamic array. A workbook with no marks yet is given that one."""
    package, workbook = editor.package, editor.book.part
    part = next((link.target for link in package.relationships(workbook) if link.kind == "sheetMetadata"), None)
    if part is None:
        add_part(package, workbook, "metadata.xml", xml.literal(_DYNAMIC_ARRAYS), "sheetMetadata")
    return part is None or package.tree(part).find(f"{MAIN}cellMetadata/{MAIN}bk") is not None


def set_dynamic_formulas(editor: Editor, formulas: dict[Cell, str]) -> None:
    """Writes calls to a LAMBDA as Excel does. Written as plain formulas, they would show as =@NAME()."""
    marked = bool(formulas) and can_mark_dynamic_arrays(editor)
    for cell, formula in formulas.items():
        editor.set_formula(cell, formula, array=True)
        if marked:
            editor.element(cell).set("cm", "1")
