"""Texts that no cell has any more leave the file."""

from tests.support.books import parts, workbook
from xlrules.workbook.package.archive import Package
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.leftovers import without_leftovers

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def test_a_macro_sheet_keeps_its_own_texts_and_no_others():
    package = Package(workbook({"A1": 1}))
    strings = f'<sst xmlns="{MAIN}"><si><t>a secret</t></si><si><t>a label</t></si></sst>'
    cells = f'<macrosheet xmlns="{MAIN}"><sheetData><row><c r="A1" t="s"><v>1</v></c></row></sheetData></macrosheet>'
    for part, data, kind in [("xl/sharedStrings.xml", strings, "sharedStrings"), ("xl/m.xml", cells, "xlMacrosheet")]:
        package.add("xl/workbook.xml", part, data.encode(), f"{OFFICE}/{kind}", "application/xml")
    left = parts(without_leftovers(Book(package.to_bytes())).data)["xl/sharedStrings.xml"]
    assert b"a label" in left
    assert b"a secret" not in left
