"""In a real browser, what is too deep for its stack is left as saved, and Python lives on."""

import pytest

from tests.support.books import Saved, put, rewritten, workbook
from tests.support.mail import PARTY
from tests.support.worker import post, post_and_apply


def nested(before, after):
    return lambda depth: ({"A1": f"={before * depth}0{after * depth}"}, {})


def recursive(step):
    body = f"_xlfn.LAMBDA(_xlpm.n,IF(_xlpm.n<1,0,{step}))"
    return lambda depth: ({"A1": f"=Down({depth})"}, {"Down": body})


def names(depth):
    return {"A1": f"=n_{depth}"}, {"n_0": "0"} | {f"n_{at + 1}": f"n_{at}+1" for at in range(depth)}


# Each makes a workbook whose A1 counts its own levels.
SHAPES = {
    "sum": nested("", "+1"),
    "brackets": nested("(1+", ")"),
    "calls": nested("SUM(1,", ")"),
    "branches": nested("IF(TRUE,1+", ")"),
    "let": nested("_xlfn.LET(_xlpm.x,", ",_xlpm.x+1)"),
    "names": names,
    "lambda": recursive("1+Down(_xlpm.n-1)"),
    "map": recursive("SUM(_xlfn.MAP({1},_xlfn.LAMBDA(_xlpm.x,_xlpm.x+Down(_xlpm.n-1))))"),
}
# Excel's own limit for nested calls.
AS_DEEP_AS_EXCEL = 64


def test_deep_formulas_are_calculated_or_left_and_their_neighbours_are_calculated(gm_at_the_file):
    cases = [(shape, depth) for shape in SHAPES for depth in (AS_DEEP_AS_EXCEL, 590, 1500)] + [("sum", 4000)]
    for shape, depth in cases:
        cells, defined = SHAPES[shape](depth)
        put(PARTY / f"{shape} {depth}.xlsx", workbook(cells | {"B1": "=2+3"}, defined))
    assert "it is nested too deeply" in post_and_apply(gm_at_the_file, "/recalc")
    saved = {case: Saved(PARTY / "{} {}.xlsx".format(*case)) for case in cases}
    assert {case: (each["A1"], each["B1"]) for case, each in saved.items()} == {
        (shape, depth): (depth if depth == AS_DEEP_AS_EXCEL else None, 5) for shape, depth in cases
    }


@pytest.mark.parametrize(("depth", "length"), [(1, 5000), (60, 200)])
def test_a_chain_of_cells_has_no_limit(gm_at_the_file, depth, length):
    chain = {f"A{row}": f"={'SUM(1,' * depth}A{row + 1}{')' * depth}" for row in range(1, length + 1)}
    put(PARTY / "chain.xlsx", workbook(chain))
    post_and_apply(gm_at_the_file, "/recalc")
    assert Saved(PARTY / "chain.xlsx")["A1"] == depth * length


def _with_nested_elements(depth):
    nest = f'<extLst><ext uri="deep">{"<a>" * depth}{"</a>" * depth}</ext></extLst></workbook>'
    put(
        PARTY / "Ana.xlsx",
        rewritten((PARTY / "Ana.xlsx").read_bytes(), "xl/workbook.xml", b"</workbook>", nest.encode()),
    )


def test_xml_as_deep_as_is_allowed_is_read_and_written(gm_at_the_file):
    _with_nested_elements(250)
    post_and_apply(gm_at_the_file, "/update", lang="en")
    post_and_apply(gm_at_the_file, "/set", key="gold", value="3")
    assert Saved(PARTY / "Ana.xlsx")["pc_gold"] == 3


def test_deeper_xml_is_refused(gm_at_the_file):
    _with_nested_elements(50_000)
    refusal = post(gm_at_the_file, "/set", key="gold", value="3").decode()
    assert "Ana.xlsx" in refusal and "damaged" in refusal
