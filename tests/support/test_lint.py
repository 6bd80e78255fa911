"""The lint and the validator can fail: each known cause of Excel's "repair" is planted, and one of them finds it."""

import pytest

from tests.support.books import parts, recalculated, rewritten, sheet_of, workbook, zipped
from tests.support.breadth import EVERY, sampled
from tests.support.lint import lint
from tests.support.validator import invalid

pytestmark = sampled(tests=1, cases=EVERY)

SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    ("part", "old", "new", "complaint"),
    [
        (SHEET, b"<f>", b'<f>"' + b"x" * 256 + b'"&amp;', "over 255"),
        (SHEET, b"<f>", b"<f>XLOOKUP(1)+", "prefix"),
        (SHEET, b'errorTitle="', b'errorTitle="' + b"x" * 32, "too long"),
        (SHEET, b' t="str"', b"", "at odds"),
        (SHEET, rb't="inlineStr"', b't="str"', "at odds"),
        (SHEET, rb't="inlineStr"><is>.*?</is>', b't="s"><v>99999</v>', "at odds"),
        (SHEET, rb' s="\d+"', b' s="9999"', "no such style"),
        (SHEET, b'<c r="A1"', b'<c r="Z1"', "out of order"),
        (SHEET, b'<c r="A1"', b'<c r="A1" cm="1"', "missing metadata"),
        (SHEET, rb"<f>[^<]*</f>", b'<f t="shared" si="999"/>', "lost its master"),
        (SHEET, b'codeName="Sheet1"', b'codeName="Hoja1"', "code names"),
    ],
)
def test_a_planted_fault_is_found(part, old, new, complaint):
    assert any(complaint in found for found in lint(rewritten(sheet_of({}, edition="xlwings"), part, old, new)))


@pytest.mark.parametrize(
    ("part", "old", "new", "complaint"),
    [
        (SHEET, b"</worksheet>", b'<dimension ref="A1"/></worksheet>', "Unexpected element 'dimension'"),
        (SHEET, rb"(<f>[^<]*</f>)(<v>[^<]*</v>)", rb"\2\1", "Unexpected element 'f'"),
        ("xl/workbook.xml", b"</workbook>", b"<workbookPr/></workbook>", "Unexpected element 'workbookPr'"),
        ("[Content_Types].xml", rb'<Override PartName="/xl/styles.xml"[^>]*>', b"", "content type"),
        ("xl/_rels/workbook.xml.rels", b"styles.xml", b"gone.xml", "not found"),
    ],
)
def test_the_validator_finds_the_rest(part, old, new, complaint):
    small = recalculated(workbook({"A1": "=1+1"}))
    assert any(complaint in found for found in invalid(rewritten(small, part, old, new), original=small))


def test_a_stale_calc_chain_is_found():
    chain = {"xl/calcChain.xml": b'<calcChain><c r="Z999"/></calcChain>'}
    assert "calcChain.xml is out of date" in lint(zipped(parts(sheet_of({})) | chain))
