"""The functions whose rewriting needs more than their signature, and the entry point to rewriting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from xlrules.formula.address import Area, Cell
from xlrules.workbook.calc import guards, mended
from xlrules.workbook.calc.functions import FUNCTIONS, SUBTOTALS
from xlrules.workbook.calc.references import from_area, from_relative
from xlrules.workbook.calc.rewrite import BLANK_CELL, Code, Rewriter, python
from xlrules.workbook.calc.scope import Scope
from xlrules.workbook.calc.shapes import shape_of
from xlrules.workbook.calc.syntax import Doubt, Node, parse
from xlrules.workbook.calc.template import Extents, Template, slot, used_part

Form = Callable[[Rewriter, Node, bool], Code]
FORMS: dict[str, Form] = {}

_ONE_LINE = "it looks along a range that is not one row or column, or not as long as its partner"
_UNEVEN = "its ranges reach unevenly, or lie wholly, beyond the filled cells"


def rewrite(scope: Scope, cell: Cell, formula: str, is_array: bool) -> Template:
    """`formula` is in relative form. Raises Doubt for anything untested."""
    rewriter = Rewriter(scope, cell, FORMS, Template(cell[0], is_array))
    try:
        code = rewriter.value(parse(formula), "v", is_array)
    except RecursionError:
        raise Doubt("it is nested too deeply") from None
    rewriter.template.text, rewriter.template.many = code.text, bool(code.many)
    return rewriter.template


def _form(names: str) -> Callable[[Form], Form]:
    def register(form: Form) -> Form:
        FORMS.update(dict.fromkeys(names.split(), form))
        return form

    return register


def _constant(node: Node) -> float | None:
    if node.kind in ("number", "skipped"):
        return float(node.text or 0)
    return float(node.text == "TRUE") if node.text in ("TRUE", "FALSE") and node.kind != "text" else None


def _is_line(area: Area) -> bool:
    return 1 in area.shape


def _shortened(code: Code, part: str = "used") -> Code:
    """For a function that would go through every cell of a whole column or row."""
    return code if code.reference is None else code._replace(text=slot(part, code.reference))


def _end_together(extents: Extents, *areas: Area) -> bool:
    """The engine pairs the cells of ranges only as far as it holds them all."""
    held = all(area.top <= extents[area.tab][0] for area in areas)
    return held and len({used_part(area, extents).shape for area in areas}) == 1


@_form("IF IFERROR CHOOSE")
def _branches(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    code = rewriter.plain_call(node.text, codes)
    if code.many and not rewriter.template.is_array:
        raise Doubt("IF over a range is calculated differently unless it is entered as an array formula")
    branches = codes if node.text == "IFERROR" else codes[1:]
    kinds = {branch.kind for branch in branches}
    kinds = (kinds | {"bool"} if len(codes) == 2 and node.text == "IF" else kinds) - {"error"}
    code = code._replace(narrowed=any(branch.narrowed for branch in branches), picked=bool(code.many))
    return code._replace(kind=kinds.pop()) if len(kinds) == 1 else code


# Some of the engine's functions do not return an error but abandon the formula with it, past anything
# except IFERROR. The next forms keep clear of those, and doubt any other that does so.


def _unless_error(first: Code, code: Code) -> Code:
    return code._replace(text=f"IF(ISERROR({first.text}),{first.text},{code.text})")


def _never_fails(code: Code) -> Code:
    doubt = python(guards.unsure, '"only IFERROR has been tested on this error"')
    return code._replace(text=f"IFERROR({code.text},{doubt})")


@_form("CONCATENATE")
def _concatenate(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    return Code(f"({'&'.join(code.text for code in codes)})", "text", rewriter.together(codes))


@_form("SMALL LARGE")
def _ranked(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    code = _unless_error(codes[1], rewriter.plain_call(node.text, codes))
    return _unless_error(Code(f"MAX({codes[0].text})"), code)


@_form("COUNT COUNTA")
def _count(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    return _never_fails(rewriter.plain_call(node.text, rewriter.arguments(node, arrays)))


@_form(" ".join(name for name in FUNCTIONS if name.startswith("IS")))
def _inspect(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    code = rewriter.plain_call(node.text, codes)
    return code if code.many or codes[0].reference is not None else _never_fails(code)


@_form("IFNA")
def _if_missing(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    if len(node.children) != 2:
        raise Doubt("IFNA takes two arguments")
    value, fallback = node.children
    return _branches(rewriter, Node("function", "IF", (Node("function", "ISNA", (value,)), fallback, value)), arrays)


@_form("AND OR")
def _logic(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    if any(code.kind != "bool" for code in codes):
        codes = [Code(python(guards.truths, *(code.text for code in codes)))]
    return rewriter.plain_call(node.text, codes)


@_form("SUBSTITUTE")
def _substitute(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    """A chain with fixed texts becomes one call: every catalogue row and inventory row has a long one."""
    texts: list[str] = []
    while node.text == "SUBSTITUTE" and [child.kind for child in node.children[1:]] == ["text", "text"]:
        texts[:0] = (child.text[1:-1] for child in node.children[1:])
        node = node.children[0]
    if not texts:
        return rewriter.plain_call(node.text, rewriter.arguments(node, arrays))
    code = rewriter.value(node, "t", arrays)
    return Code(python(mended.substitute_each, code.text, f'"{mended.APART.join(texts)}"'), "text", code.many)


@_form("LET")
def _let(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    if len(node.children) % 2 == 0:
        raise Doubt("LET lacks its result")
    for name, value in zip(node.children[:-1:2], node.children[1::2], strict=True):
        rewriter = replace(rewriter, variables={**rewriter.variables, name.text.lower(): rewriter.code(value, True)})
    return rewriter.code(node.children[-1], arrays)


@_form("ROW COLUMN ROWS COLUMNS")
def _measure(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    own = rewriter.refer(from_relative(rewriter.cell[0], "0,0"))
    [code] = rewriter.arguments(node, arrays) or [own]
    assert code.reference is not None
    rewriter.template.asks_its_place |= code is own
    across = node.text.startswith("COLUMN")
    first, count = (slot(what, code.reference) for what in (("left", "columns") if across else ("top", "rows")))
    if node.text.endswith("S"):
        return Code(count, "number")
    if code.many and arrays:
        rewriter.copied(code)
        rewriter.require([code], lambda area: area.shape[not across] == 1, _ONE_LINE)
        return Code(python(guards.sequence, first, count, str(across).upper()), "number", code.many)
    return Code(first, "number", narrowed=bool(code.many))


@_form("INDEX")
def _index(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    whole = [at for at in range(1, len(codes)) if _constant(node.children[at]) == 0]
    for at in whole:
        codes[at] = Code("0")
    source = node.children[0]
    if len(codes) == 2 and not (source.kind == "array" and 1 in (len(source.children), len(source.children[0]))):
        rewriter.require(codes[:1], _is_line, _ONE_LINE)
    return rewriter.plain_call("INDEX", codes)._replace(many=(None,) if whole else (), cell_like=codes[0].cell_like)


@_form("MATCH VLOOKUP HLOOKUP")
def _lookup(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    has_mode = len(codes) == (3 if node.text == "MATCH" else 4)
    mode = _constant(node.children[-1]) if has_mode else 1
    if mode not in (0, 1):
        raise Doubt(f"{node.text} has been tested only with a fixed exact or ascending match")
    if mode:
        across = str(node.text == "HLOOKUP").upper()
        if node.text == "MATCH":
            across = f"ROWS({codes[1].text})=1"
        guarded = python(guards.in_order, codes[0].text, rewriter.used_part(codes[1]), across)
        codes[0] = codes[0]._replace(text=guarded)
    codes[1] = _shortened(codes[1], {"MATCH": "used", "VLOOKUP": "used_rows", "HLOOKUP": "used_columns"}[node.text])
    # The engine takes a missing mode for an exact match.
    spelled = Code(f"{mode:.0f}" if node.text == "MATCH" else str(bool(mode)).upper())
    code = rewriter.plain_call(node.text, [*(codes[:-1] if has_mode else codes), spelled])
    return code if mode or node.text == "MATCH" else _unless_error(codes[0], code)


@_form("XLOOKUP")
def _xlookup(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    if len(codes) == 5 and _constant(node.children[4]) != 0:
        raise Doubt("XLOOKUP has been tested only with an exact match")
    rewriter.require(codes[1:3], lambda keys, results: _is_line(keys) and keys.shape == results.shape, _ONE_LINE)
    rewriter.require(codes[1:3], partial(_end_together, rewriter.scope.extents), _UNEVEN)
    codes[1:3] = map(_shortened, codes[1:3])
    has_fallback = len(codes) > 3 and node.children[3].kind != "skipped"
    return _unless_error(codes[0], rewriter.plain_call("XLOOKUP", codes[: 4 if has_fallback else 3]))


@_form("FILTER")
def _filter(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = [rewriter.copied(code) for code in rewriter.arguments(node, True)]
    codes[1] = Code(python(guards.free_of_errors, python(guards.truth, codes[1].text)))
    return rewriter.plain_call("FILTER", codes)._replace(many=(None,))


@_form("SUMPRODUCT")
def _sum_of_products(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)

    def alike(areas: list[Area], _: Cell) -> bool:
        shapes = {shape_of(code.many, areas) for code in codes}
        return len(shapes) == 1 and None not in shapes

    if len(codes) > 1:
        rewriter.template.checks.append((alike, "its ranges differ in size"))
    return rewriter.plain_call(node.text, codes)


@_form("COUNTIFS SUMIF SUMIFS")
def _conditional(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    codes = rewriter.arguments(node, arrays)
    ranges = [code for code in codes if code.reference is not None]
    rewriter.require(ranges, lambda *areas: len({a.shape for a in areas}) == 1, "its ranges differ in size")
    rewriter.require(ranges, partial(_end_together, rewriter.scope.extents), _UNEVEN)
    codes = [_shortened(code) for code in codes]
    code = rewriter.plain_call(node.text, codes)
    if node.text == "COUNTIFS":
        assert codes[0].reference is not None
        takes_blanks = "*".join(f"COUNTIF({BLANK_CELL},{criterion.text})" for criterion in codes[1::2])
        return code._replace(text=f"({code.text}+{slot('unused', codes[0].reference)}*{takes_blanks})")
    summed = _shortened(ranges[-1 if node.text == "SUMIF" else 0])
    doubt = python(guards.unsure, '"it sums a range that holds an error"')
    return code._replace(text=f"IF(ISERROR(SUM({summed.text})),{doubt},{code.text})")


@_form("SUBTOTAL")
def _subtotal(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    _, *ranges = rewriter.arguments(node, arrays)
    name, scope = SUBTOTALS.get(int(_constant(node.children[0]) or 0) % 100), rewriter.scope
    if name is None:
        raise Doubt("this kind of SUBTOTAL has not been tested")

    def counts_every_cell(area: Area) -> bool:
        formulas = scope.formulas[area.tab].items()
        nested = any(area.holds((area.tab, *at)) and "SUBTOTAL(" in text.upper() for at, text in formulas)
        return not nested and not any(area.top <= row <= area.bottom for row in scope.hidden_rows[area.tab])

    for code in ranges:
        rewriter.require([code], counts_every_cell, "SUBTOTAL spans hidden rows or another SUBTOTAL")
    return rewriter.plain_call(name, ranges)


@_form("SINGLE")
def _single(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    """The stored form of the @ operator."""
    if len(node.children) != 1:
        raise Doubt("SINGLE takes one argument")
    return rewriter.value(node.children[0], "v", False)


@_form("ANCHORARRAY")
def _spilled(rewriter: Rewriter, node: Node, arrays: bool) -> Code:
    """The stored form of A1#."""
    codes = [rewriter.code(child, True) for child in node.children]
    if len(codes) == 1 and codes[0].reference is not None:
        anchor = rewriter.template.references[codes[0].reference].resolve(rewriter.cell)
        if block := rewriter.scope.blocks[anchor.tab].get((anchor.top, anchor.left)):
            rewriter.require(codes, lambda area: area == anchor, "it is copied to refer to another spill")
            return rewriter.refer(from_area(block.area._replace(tab=anchor.tab)))
    raise Doubt("it refers to a spill that was not saved")
