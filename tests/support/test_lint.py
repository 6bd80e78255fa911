"""The package lint can fail: each known cause of Excel's "repair" is planted, and found."""

import pytest

from tests.support.books import parts, rewritten, sheet_of, zipped
from tests.support.lint import lint

SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    ("part", "old", "new", "complaint"),
    [
        (SHEET, b"<f>", b'<f>"' + b"x" * 256 + b'"&amp;', "over 255"),
        (SHEET, b"<f>", b"<f>XLOOKUP(1)+", "prefix"),
        (SHEET, b'errorTitle="', b'errorTitle="' + b"x" * 32, "too long"),
        (SHEET, b"</worksheet>", b"<cols/></worksheet>", "out of order"),
        (SHEET, b' t="str"', b"", "at odds"),
        (SHEET, b'codeName="Sheet1"', b'codeName="Hoja1"', "code names"),
        ("[Content_Types].xml", rb'<Override PartName="/xl/styles.xml"[^>]*>', b"", "no content type"),
        ("xl/_rels/workbook.xml.rels", b"vbaProject.bin", b"gone.bin", "missing"),
    ],
)
def test_a_planted_fault_is_found(part, old, new, complaint):
    assert any(complaint in found for found in lint(rewritten(sheet_of({}, edition="xlwings"), part, old, new)))


def test_a_stale_calc_chain_is_found():
    chain = {"xl/calcChain.xml": b'<calcChain><c r="Z999"/></calcChain>'}
    assert "calcChain.xml is out of date" in lint(zipped(parts(sheet_of({})) | chain))
