"""In a browser, a formula whose tree would be too deep is stopped before the tree is built."""

from types import SimpleNamespace

import pytest

from xlrules.formula import tree
from xlrules.formula.parser import parse

TERMS = "+1" * 350
DEEP = {
    "a sum": "1" + "+1" * 700,
    "per cents": "1" + "%" * 700,
    "a span": "a" + ":a" * 700,
    "an overlap": "a" + " a" * 700,
    "a union": "(a" + ",a" * 700 + ")",
    "calls of a call": "f(1)" + "(1)" * 700,
    "an argument": f"SUM(1,1{TERMS}{TERMS},1)",
    "an element": f"{{1,1{TERMS}{TERMS};1,1}}",
    "a sum that begins with a sum": f"SUM(1{TERMS},1){TERMS}",
    "a sum that is never closed": f"SUM(1{TERMS}{TERMS}",
}
WIDE = {
    "many arguments": f"SUM(1{TERMS},1{TERMS},1{TERMS})",
    "many terms with sums of their own": "+".join(["(1" + "+1" * 20 + ")"] * 100),
    "a large array": "{" + ";".join([",".join(["-1"] * 40)] * 40) + "}",
    "signs in a text": '"' + "+" * 700 + '"' + TERMS,
}


@pytest.fixture
def _in_a_browser(monkeypatch):
    monkeypatch.setattr("xlrules.browser.sys", SimpleNamespace(platform="emscripten"))


@pytest.mark.usefixtures("_in_a_browser")
@pytest.mark.parametrize("shape", DEEP)
def test_a_deep_one_is_stopped(shape):
    with pytest.raises(RecursionError):
        parse(DEEP[shape])


@pytest.mark.usefixtures("_in_a_browser")
@pytest.mark.parametrize("shape", WIDE)
def test_one_that_is_only_long_is_parsed(shape):
    assert isinstance(parse(WIDE[shape]), tree.Call | tree.Binary | tree.ArrayConstant)


def test_elsewhere_a_deep_one_is_parsed():
    assert parse(DEEP["a sum"]).right == tree.Constant(1.0)
