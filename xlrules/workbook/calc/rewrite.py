"""Rewrites one formula for the engine: names and table references become A1, and guards go in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from xlrules.formula.address import Area, Cell, relative
from xlrules.workbook.book import ListTable, NameKey, plain_range
from xlrules.workbook.calc import guards, mended
from xlrules.workbook.calc.functions import FUNCTIONS, GUARDS, VOLATILE, letters_of
from xlrules.workbook.calc.references import Reference, from_area, from_relative, from_table
from xlrules.workbook.calc.scope import Scope
from xlrules.workbook.calc.shapes import Sources, shape_of
from xlrules.workbook.calc.syntax import Doubt, Node, parse
from xlrules.workbook.calc.template import ID, Template, slot

ERRORS = {
    "#VALUE!": "Value",
    "#NUM!": "Num",
    "#N/A": "Na",
    "#DIV/0!": "Div",
    "#REF!": "Ref",
    "#NAME?": "Name",
    "#NULL!": "Null",
}
EXTENSION = "XL_EXTENSION"
# Changes on every run, since an extension's functions read more than their arguments.
RUN_CELL = "Run!A1"
BLANK_CELL = "Run!B1"

_RETURNS = {"n": "number", "t": "text", "b": "bool"}
_ONE_VALUE = {*GUARDS, "v"}
_LONGEST_CODE = 100_000
_DEEPEST = 200


class Code(NamedTuple):
    text: str
    kind: str = "any"  # number, text, bool or any
    many: Sources = ()
    reference: int | None = None
    # INDEX gives a reference, which SUM and the like read as they read a cell.
    cell_like: bool = False
    # A range cut down to the formula's own row or column, or a function of one.
    narrowed: bool = False
    # What IF took from a range, where a blank stays one in some programs and becomes 0 in others.
    picked: bool = False


@cache
def callback_name(function: Callable[..., Any]) -> str:
    return f"XL_{function.__name__.upper()}"


def python(function: Callable[..., Any], *arguments: str) -> str:
    return f"{callback_name(function)}({','.join((ID, *arguments))})"


@dataclass
class Rewriter:
    scope: Scope
    # The first of the cells that share the formula.
    cell: Cell
    # How to rewrite the functions that need more than their signature.
    forms: Mapping[str, Callable[["Rewriter", Node, bool], Code]]
    template: Template
    variables: dict[str, Code] = field(default_factory=dict)
    # Set inside a defined name: its tab, if it has one, and its spelling.
    within: NameKey | None = None
    # What each reference and name came to, since a formula repeats them. LET starts afresh.
    known: dict[Node, Code] = field(default_factory=dict, init=False)
    depth: int = 0

    def code(self, node: Node, arrays: bool) -> Code:
        """`arrays` says whether a range where one value belongs is worked through, or intersected."""
        if node.kind in ("number", "text", "bool"):
            return Code(node.text, node.kind)
        if not node.children and node in self.known:
            return self.known[node]
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Doubt("it is nested too deeply, or uses a name that refers to itself")
        code = self._code(node, arrays)
        self.depth -= 1
        if len(code.text) > _LONGEST_CODE:
            raise Doubt("it is too long once its names are spelled out")
        if code.reference is not None and node.kind in ("reference", "name", "table"):
            self.known[node] = code
        return code

    def _code(self, node: Node, arrays: bool) -> Code:
        match node.kind:
            case "error" if node.text in ERRORS:
                return Code(node.text, "error")
            case "skipped":
                return Code(BLANK_CELL, "skipped")
            case "array":
                rows = (",".join(self.code(item, False).text for item in row) for row in node.children)
                return Code("{" + ";".join(rows) + "}", many=((len(node.children), len(node.children[0])),))
            case "reference":
                return self.refer(from_relative(self.scope.tab_of(node, self.cell[0]), node.text))
            case "table" | "name":
                return self.name(node)
            case "negate":
                operand = self.value(node.children[0], "n", arrays, truths_count=True)
                return Code(f"(-{operand.text})", "number", operand.many)
            case "operator":
                return self.operator(node, arrays)
            case "function":
                return self.call(node, arrays)
        raise Doubt(f"{node.text} has not been tested")

    def refer(self, reference: Reference) -> Code:
        number = self.template.refer(reference)
        return Code(slot("area", number), many=() if reference.single else (number,), reference=number, cell_like=True)

    def require(self, codes: Sequence[Code], holds: Callable[..., bool], why: str) -> None:
        """Doubts the formula unless `holds` is true of these references' areas."""
        numbers = [code.reference for code in codes if code.reference is not None]
        if len(numbers) < len(codes):
            raise Doubt(why)
        self.template.checks.append((lambda areas, _: holds(*(areas[number] for number in numbers)), why))

    def together(self, codes: Sequence[Code]) -> Sources:
        """The sources of an array that is worked out from these, value by value."""
        many = tuple(source for code in codes for source in code.many)
        if sum(bool(code.many) for code in codes) > 1:
            why = "it combines ranges of different or unknown sizes"
            self.template.checks.append((lambda areas, _: shape_of(many, areas) is not None, why))
        return many

    def name(self, node: Node) -> Code:
        name, bracket, specifier = node.text.lower().partition("[")
        key = self.scope.key_of(node, name, self.cell[0], self.within)
        if name in self.variables:
            return self.variables[name]
        if table := self.scope.tables.get(name) if name else self.own_table():
            if "#this row" in specifier:
                first, last = table.area.top + table.header_rows, table.area.bottom - table.total_rows
                self.template.checks.append((lambda _, cell: first <= cell[1] <= last, "it lies outside its table"))
            return self.refer(from_table(table, bracket + specifier))
        text = None if bracket else self.scope.names.get(key)
        if not text or "#REF!" in text.upper():
            raise Doubt(f"the name {node.text} is missing or broken")
        if (found := plain_range(text)) and found[0] in self.scope.tabs:
            return self.refer(from_area(Area(self.scope.tabs[found[0]], *found[1][1:])))
        return replace(self, within=key).code(parse(relative(text, 1, 1)), True)

    def own_table(self) -> ListTable | None:
        """For [Weight] with no table before it."""
        table = next((table for table in self.scope.tables.values() if table.area.holds(self.cell)), None)
        if table:
            self.template.checks.append((lambda _, cell: table.area.holds(cell), "it lies outside its table"))
        return table

    def copied(self, code: Code) -> Code:
        if code.many and code.reference is not None:
            self.template.copied.add(code.reference)
        elif code.many and code.cell_like:
            self.template.copied.update(range(len(self.template.references)))
        return code

    def value(self, node: Node, letter: str, arrays: bool, truths_count: bool = False) -> Code:
        """An argument where one value belongs, converted as `letter` asks."""
        code = self.code(node, arrays)
        if not code.many and (code.kind == _RETURNS.get(letter) or (letter == "v" and code.kind != "skipped")):
            return code
        if code.many and not arrays:
            if code.reference is None:
                raise Doubt("it uses several values where one belongs")
            code = self.refer(self.template.references[code.reference]._replace(intersect=True))
            code = code._replace(narrowed=True)
        self.copied(code)
        if code.kind == "skipped" and letter == "v":
            return Code(code.text)
        if code.kind == "skipped":
            return Code({"t": '""', "b": "FALSE"}.get(letter, "0"), _RETURNS.get(letter, "number"))
        if truths_count and letter == "n" and code.kind == "bool":
            return code  # the engine's arithmetic takes TRUE for 1, as it should
        constant_place = letter == "i" and node.kind == "number" and float(node.text) >= 1
        if letter == "v" or code.kind in (_RETURNS.get(letter), "error") or constant_place:
            return code
        return Code(python(GUARDS[letter], code.text), _RETURNS.get(letter, "any"), code.many)

    def argument(self, node: Node, letter: str, arrays: bool, alone: bool) -> Code:
        if letter in _ONE_VALUE:
            return self.value(node, letter, arrays)
        code = self.code(node, arrays or letter in "px")
        if code.kind == "skipped":
            code = Code('""', "text") if letter == "x" else code._replace(text="0")
        whole = code.many or code.cell_like
        if code.narrowed and code.reference is None:
            raise Doubt("programs differ on whether it takes the whole range or one cell")
        if letter == "g" and code.reference is None:
            raise Doubt("it gives a computed value where a range of cells belongs")
        if letter == "r" and not whole:
            raise Doubt("it gives one value where a range belongs")
        if letter == "s" and not whole and code.kind not in ("number", "error"):
            return Code(python(guards.term, code.text), "number")
        if letter == "l" and not whole and code.kind != "bool":
            return Code(python(guards.logical, code.text), "bool")
        if letter == "p" and not code.many and (code.kind != "number" or not alone):
            raise Doubt("SUMPRODUCT has not been tested with single values")
        if letter == "p" and code.kind != "number":
            return Code(python(guards.numbers, self.copied(code).text), many=code.many)
        return self.copied(code) if letter in "xl" else code

    def operator(self, node: Node, arrays: bool) -> Code:
        sign = node.text
        letter = "t" if sign == "&" else "n" if sign in "+-*/^" else "v"
        left, right = (self.value(child, letter, arrays, truths_count=True) for child in node.children)
        many = self.together([left, right])
        if sign == "/" and node.children[1].children:
            right = Code(python(guards.clear_number, right.text))
        if sign == "^":
            return Code(python(mended.power, left.text, right.text), "number", many)
        # The engine gets equality with a fixed ASCII text right.
        plain = sign in ("=", "<>") and any(side.kind == "text" and side.text.isascii() for side in node.children)
        if letter == "v" and not plain:
            return Code(python(guards.compare, f'"{sign}"', left.text, right.text), "bool", many)
        return Code(f"({left.text}{sign}{right.text})", _RETURNS.get(letter, "bool"), many)

    def call(self, node: Node, arrays: bool) -> Code:
        name = node.text
        if self.scope.is_extension(node):
            self.template.calls_extension = True
            codes = [self.code(child, True) for child in node.children]
            quoted = f'"{name}"'
            texts = ('""' if code.kind == "skipped" else self.used_part(code) for code in codes)
            return Code(f"{EXTENSION}({','.join((ID, RUN_CELL, quoted, *texts))})")
        if name in VOLATILE:
            raise Doubt(f"{name} is volatile: only a spreadsheet program can tell its value")
        own_lambda = (None, name.lower()) in self.scope.names and name not in FUNCTIONS
        if node.tab is not None or name in self.scope.linked or own_lambda:
            raise Doubt(f"this {name} belongs to the workbook itself or to another add-in")
        if name in self.forms:
            return self.forms[name](self, node, arrays)
        return self.plain_call(name, self.arguments(node, arrays))

    def used_part(self, code: Code) -> str:
        """For a function to which blanks mean nothing, so that a whole column may be given."""
        if code.reference is None:
            return self.copied(code).text
        self.template.trimmed.add(code.reference)
        return slot("used", code.reference)

    def arguments(self, node: Node, arrays: bool) -> list[Code]:
        if node.text not in FUNCTIONS:
            raise Doubt(f"{node.text} is not among the tested functions")
        function = FUNCTIONS[node.text]
        letters = letters_of(function.signature, len(node.children))
        if letters is None:
            raise Doubt(f"{node.text} has not been tested with {len(node.children)} arguments")
        pairs = zip(node.children, letters, strict=True)
        codes = [self.argument(child, letter, arrays, len(letters) == 1) for child, letter in pairs]
        if node.text in ("IF", "SUM"):  # which make no difference between a blank and 0
            return codes
        return [Code(python(guards.picked, code.text), many=code.many) if code.picked else code for code in codes]

    def plain_call(self, name: str, codes: list[Code]) -> Code:
        function = FUNCTIONS[name]
        letters = letters_of(function.signature, len(codes)) or ""
        many = self.together([code for code, letter in zip(codes, letters, strict=True) if letter in _ONE_VALUE])
        texts = [code.text for code in codes]
        if many and (function.takes_ranges or not (function.python or function.maps)):
            raise Doubt(f"{name} has not been tested with a range where one value belongs")
        if function.python and (many or not function.only_ranges):
            return Code(python(function.python, *texts), function.returns, many)
        return Code(f"{name}({','.join(texts)})", function.returns, many)
