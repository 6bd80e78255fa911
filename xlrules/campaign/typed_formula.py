"""Calculates one typed formula, by the same path as a workbook's."""

import re
from typing import Any

from xlrules.calc.functions import FUNCTIONS
from xlrules.calc.run import Extension
from xlrules.calc.special_forms import SPECIAL_FORMS
from xlrules.calc.workbook import calculate
from xlrules.formula.lexicon import STRING
from xlrules.formula.terms import quote
from xlrules.games import RULESET
from xlrules.hosts.xlwings import FILE_NAME
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import is_ambiguous, nearest
from xlrules.rules.values import CellError, RuleError, Value
from xlrules.workbook.book import Book

_ARGUMENT = re.compile(rf"{STRING}|(?<=[(\0])([^()\0\"]*)(?=[)\0])")
_PLAIN = re.compile(r"(?i)[\d\s.+\-*/^%<>=]*|\s*(true|false|#\S+|[\d.]+e[+-]?\d+)\s*")


class BadFormula(ValueError):
    pass


def _as_stored(typed: str) -> str:
    """With `;` between arguments a comma is a decimal one. Shells strip quotes, so a bare word is text."""
    typed = re.sub("[“”]", '"', typed.strip().removeprefix("="))
    separator = ";" if ";" in re.sub(STRING, "", typed) else ","

    def argument(match: re.Match[str]) -> str:
        text = match[1]
        if text is None:
            return match[0]
        # "1.200" must reach the rule as text, which refuses it as ambiguous.
        if "." in text and is_ambiguous(text) and (separator == ";" or "," not in typed):
            return quote(text.strip())
        return text.replace(",", ".") if _PLAIN.fullmatch(text.replace(",", ".")) else quote(text.strip(" '"))

    marked = re.sub(f"{STRING}|{separator}", lambda match: "\0" if match[0] == separator else match[0], typed)
    return _ARGUMENT.sub(argument, marked).replace("\0", ",")


def calculate_formula(typed: str, rules: Rulebook) -> tuple[Value, list[str]]:
    """The answer, and a line for each rule called: its working, or why it failed."""
    lines: list[str] = []

    def call(name: str, values: list[Any]) -> Value:
        rule = RULESET.functions[name]
        try:
            result = rule.call(rules, values)
        except RuleError as error:
            lines.append(str(error))
            raise
        lines.append(str(rule.explain(rules, values)))
        return result

    formula = _as_stored(typed)
    bare = re.sub(STRING, "", formula)
    if bare.count("(") != bare.count(")") or '"' in bare:
        raise BadFormula("a bracket or a quotation mark is not closed")
    for name in re.findall(r"([\w.]+)\(", bare):
        if name.upper() not in {*RULESET.functions, *FUNCTIONS, *SPECIAL_FORMS}:
            near = nearest(name, RULESET.functions)
            advice = (
                f"; nearest: {', '.join(near)}" if near else ": a spreadsheet's own functions go by their English names"
            )
            raise BadFormula(f"there is no function {name}{advice}. See: xlrules calc")
    names = frozenset(RULESET.functions)
    result = calculate(Book.of_formula(formula), Extension(FILE_NAME, names, names, call), rules.lang)
    for why in result.doubts.values():
        raise BadFormula(f"the formula cannot be calculated, since {why.text('en')}")
    [value] = result.values.values()
    return value, list(dict.fromkeys(lines))[: 1 if isinstance(value, CellError) else None]
