"""Parses a formula in relative form (see `address.relative`).

    expression = operand {("=" | "<>" | "<" | "<=" | ">" | ">=" | "&" | "+" | "-" | "*" | "/" | "^") operand}
    operand    = {"+" | "-"} (constant | array | "(" expression ")" | [tab "!"] target) {"%"}
    target     = reference | name | [table] "[" ... "]" | function "(" [expression] {"," [expression]} ")"

Unions, intersections and ranges built with ":" are outside it.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from xlrules.formula.address import BRACKETS, END, QUOTED, START, STRING, unquote_tab

_TOKEN = re.compile(
    rf"""(?:
      (?P<text>{STRING})
    | (?:(?P<tab>{QUOTED}|(?:\[[^\]]*\])?[\w.]*+)!)?
      (?: {START}(?P<reference>[^{END}]*){END}
        | (?P<error>\#(?:N/A|NAME\?|[A-Z/0]+!))
        | (?P<function>(?:[^\W\d]|\\)[\w.\\]*+)\(
        | (?P<table>(?:(?:[^\W\d]|\\)[\w.\\]*+)?{BRACKETS})
        | (?P<name>(?:[^\W\d]|\\)[\w.\\?]*))
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    | (?P<sign><>|<=|>=|\S))""",
    re.VERBOSE,
)
_SPLIT = re.compile(r"[,()]|" + re.sub(r"\(\?P<\w+>", "(?:", _TOKEN.pattern), re.VERBOSE)
_LEVELS = {"=": 1, "<>": 1, "<": 1, "<=": 1, ">": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5}
_PREFIXES = re.compile(r"_XLFN\.|_XLWS\.|_XLUDF\.|_XLL\.")


class Doubt(Exception):
    """A cell cannot be vouched for. The message says why."""


class Node(NamedTuple):
    # number, text, bool, error, array, skipped, reference, name, table, function, operator, negate
    kind: str
    text: str = ""
    children: tuple[Any, ...] = ()
    tab: str | None = None


@lru_cache(maxsize=4096)
def _token(text: str) -> Node:
    match = _TOKEN.fullmatch(text)
    assert match
    kind = str(match.lastgroup)
    text, tab = match[kind], match["tab"]
    if kind == "name" and text.upper() in ("TRUE", "FALSE"):
        kind, text = "bool", text.upper()
    elif kind == "function":
        text = _PREFIXES.sub("", text.upper())
    return Node(kind, text, (), None if tab is None else unquote_tab(tab))


def tokens(formula: str) -> list[Node]:
    return list(map(_token, _SPLIT.findall(formula)))


def parse(formula: str) -> Node:
    # A stack, with the next token on top.
    rest = [_END, *reversed(tokens(formula.removeprefix("=")))]
    tree = _expression(rest, 0)
    _expect(rest, _END)
    return tree


_END, _OPEN, _CLOSE, _COMMA = (Node("sign", sign) for sign in ("", "(", ")", ","))
_SKIPPED = Node("skipped")


def _expect(rest: list[Node], sign: Node) -> None:
    if rest.pop() != sign:
        raise Doubt("it is written in a form that has not been tested")


def _expression(rest: list[Node], above: int) -> Node:
    left = _operand(rest)
    while rest[-1].kind == "sign" and (level := _LEVELS.get(rest[-1].text, 0)) > above:
        left = Node("operator", rest.pop().text, (left, _expression(rest, level)))
    return left


def _operand(rest: list[Node]) -> Node:
    node = rest.pop()
    if node.kind == "function":
        node = Node("function", node.text, _arguments(rest), node.tab)
    elif node.kind == "sign":
        if node.text in ("+", "-"):
            return _operand(rest) if node.text == "+" else Node("negate", children=(_operand(rest),))
        if node.text == "{":
            node = _array(rest)
        else:
            _expect([node], _OPEN)
            node = _expression(rest, 0)
            _expect(rest, _CLOSE)
    while rest[-1].text == "%":
        rest.pop()
        node = Node("operator", "/", (node, Node("number", "100")))
    return node


def _arguments(rest: list[Node]) -> tuple[Node, ...]:
    found: list[Node] = []
    while rest[-1] != _CLOSE:
        if found:
            _expect(rest, _COMMA)
        found.append(_SKIPPED if rest[-1] in (_COMMA, _CLOSE) else _expression(rest, 0))
    rest.pop()
    return tuple(found)


def _array(rest: list[Node]) -> Node:
    rows = [[_operand(rest)]]
    while (separator := rest.pop()).text != "}":
        if separator.text == ";":
            rows.append([])
        else:
            _expect([separator], _COMMA)
        rows[-1].append(_operand(rest))
    return Node("array", children=tuple(rows))
