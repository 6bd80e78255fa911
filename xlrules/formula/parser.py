"""Parses a stored formula, in relative form (see `copying.relative`).

expression = signed {("=" | "<>" | "<" | "<=" | ">" | ">=" | "&" | "+" | "-" | "*" | "/" | "^") signed}
signed     = {"+" | "-"} overlap {"%"}
overlap    = span {" " span}
span       = applied {":" applied}
applied    = operand {"(" arguments}
operand    = constant | array | reference | name | table | function arguments | "(" expression {"," expression} ")"
arguments  = [expression] {"," [expression]} ")"
"""

import math
from functools import lru_cache

from xlrules.formula import tree
from xlrules.formula.address import Coordinate
from xlrules.formula.depth import check_depth
from xlrules.formula.tokens import Token, tokens
from xlrules.formula.tree import Node
from xlrules.locale import Message, tr
from xlrules.rules.values import CellError, Value

_LEVELS = {"=": 1, "<>": 1, "<": 1, "<=": 1, ">": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5}
_END, _OPEN, _CLOSE, _COMMA, _COLON, _PERCENT = (Token("sign", sign) for sign in ("", "(", ")", ",", ":", "%"))
_OVERLAP = Token("sign", " ")
_BINARY = {Token("sign", sign): level for sign, level in _LEVELS.items()}
_SEPARATORS = {_COMMA, _CLOSE}
# What may follow an operand and bind more tightly than any sign.
_CONTINUING = {_OPEN, _COLON, _OVERLAP, _PERCENT}


class BadSyntax(Exception):
    def __init__(self, reason: Message | None = None) -> None:
        self.reason = reason or tr("it is not written as a formula that xlrules can read")


def parse(formula: str) -> Node:
    found = _without_spaces(tokens(formula.strip().removeprefix("=")))
    check_depth(found)
    # A stack, with the next token on top.
    rest = [_END, *reversed(found)]
    node = _expression(rest)
    _expect(rest, _END)
    return node


def _without_spaces(found: list[Token]) -> list[Token]:
    """Drops the spaces among the tokens.

    A space means something only between two references, whose overlap it gives.
    """
    kept: list[Token] = []
    for at, token in enumerate(found):
        if token.kind != "space":
            kept.append(token)
        elif kept and at + 1 < len(found):
            before, after = kept[-1], found[at + 1]
            ends = before.kind in ("reference", "name", "table") or before == _CLOSE
            if ends and (after.kind in ("reference", "name", "table", "function") or after == _OPEN):
                kept.append(_OVERLAP)
    return kept


def _expect(rest: list[Token], sign: Token) -> None:
    if rest.pop() != sign:
        raise BadSyntax


def _take(rest: list[Token], sign: Token) -> bool:
    if rest[-1] != sign:
        return False
    rest.pop()
    return True


def _expression(rest: list[Token], above: int = 0) -> Node:
    left = _signed(rest)
    while (level := _BINARY.get(rest[-1], 0)) > above:
        left = tree.Binary(rest.pop().text, left, _expression(rest, level))
    return left


def _signed(rest: list[Token]) -> Node:
    if rest[-1].kind == "sign" and rest[-1].text in ("+", "-"):
        return tree.Unary(rest.pop().text, _signed(rest))
    node = _operand(rest)
    if rest[-1] not in _CONTINUING:  # as nearly always
        return node
    node = _span(node, rest)
    while _take(rest, _OVERLAP):
        node = tree.Binary(" ", node, _span(_operand(rest), rest))
    while _take(rest, _PERCENT):
        node = tree.Unary("%", node)
    return node


def _span(operand: Node, rest: list[Token]) -> Node:
    node = _applied(operand, rest)
    while _take(rest, _COLON):
        node = tree.Binary(":", node, _applied(_operand(rest), rest))
    return node


def _applied(node: Node, rest: list[Token]) -> Node:
    while isinstance(node, tree.Call | tree.Application | tree.Bracketed) and _take(rest, _OPEN):
        node = tree.Application(node, _arguments(rest))
    return node


def _operand(rest: list[Token]) -> Node:
    token = rest.pop()
    match token.kind:
        case "function":
            return tree.Call(token.tab, token.text, _arguments(rest), token.prefix)
        case "sign" if token.text == "{":
            return _array(rest)
        case "sign" if token == _OPEN:
            node = _expression(rest)
            while _take(rest, _COMMA):
                node = tree.Binary(",", node, _expression(rest))
            _expect(rest, _CLOSE)
            return tree.Bracketed(node)
    return _leaf(token)


@lru_cache(maxsize=4096)
def _leaf(token: Token) -> Node:
    match token.kind:
        case "name":
            return tree.Identifier(token.tab, token.text)
        case "reference":
            return reference_of(token)
        case "table":
            table, bracket, specifier = token.text.partition("[")
            return tree.TableReference(token.tab, table, bracket + specifier)
    return tree.Constant(_constant(token))


def reference_of(token: Token) -> tree.Reference:
    axes = [Coordinate(int(axis.lstrip("$")), axis.startswith("$")) for axis in token.text.split(",")]
    return tree.Reference(token.tab, axes[0], axes[1], axes[-2], axes[-1])


def _constant(token: Token) -> Value:
    match token.kind:
        case "text":
            return token.text[1:-1].replace('""', '"')
        case "number":
            if math.isinf(float(token.text)):
                raise BadSyntax(tr("it holds a number larger than a spreadsheet allows"))
            return float(token.text)
        case "truth":
            return token.text == "TRUE"
        case "error":
            return CellError(token.text)
    raise BadSyntax


def _arguments(rest: list[Token]) -> list[Node]:
    found: list[Node] = []
    if _take(rest, _CLOSE):
        return found
    while True:
        found.append(tree.Gap() if rest[-1] in _SEPARATORS else _expression(rest))
        if (separator := rest.pop()) != _COMMA:
            if separator != _CLOSE:
                raise BadSyntax
            return found


def _array(rest: list[Token]) -> Node:
    rows = [[_element(rest)]]
    while (separator := rest.pop()) != Token("sign", "}"):
        if separator == Token("sign", ";"):
            rows.append([])
        elif separator != _COMMA:
            raise BadSyntax
        rows[-1].append(_element(rest))
    if len({len(row) for row in rows}) > 1:
        raise BadSyntax
    values = [[element.value for element in row if isinstance(element, tree.Constant)] for row in rows]
    if list(map(len, values)) == list(map(len, rows)):
        return tree.ArrayConstant(values)
    # Google Sheets also takes references and formulas between braces, and stacks them.
    return tree.Call(None, "VSTACK", [tree.Call(None, "HSTACK", row) for row in rows])


def _element(rest: list[Token]) -> Node:
    match node := _expression(rest):
        case tree.Unary("-", tree.Constant(float(number))):
            return tree.Constant(-number)
    return node
