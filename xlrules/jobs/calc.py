"""`calc`: calculates one typed formula, by the same path as a workbook's."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlrules.calc.compile.special_forms import SPECIAL_FORMS
from xlrules.calc.functions import FUNCTIONS
from xlrules.calc.runtime.extension import Extension
from xlrules.calc.values.errors import NAME
from xlrules.calc.workbook import calculate
from xlrules.formula.terms import quote
from xlrules.formula.tokens import functions_in, pieces
from xlrules.games import RULESET, in_display_order
from xlrules.hosts.xlwings import FILE_NAME
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.given import load_master
from xlrules.locale import Message, tr
from xlrules.locale.remedies import ListFunctions
from xlrules.rules.loading import in_language
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import is_ambiguous, nearest
from xlrules.rules.values import CellError, RuleError, Value
from xlrules.store.proposal import Proposal
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

# An argument that is no bare word: arithmetic, a truth value or an error.
_PLAIN = re.compile(r"(?i)[\d\s.+\-*/^%<>=]*|\s*(true|false|#\S+|[\d.]+e[+-]?\d+)\s*")


@dataclass(frozen=True)
class CalcRequest:
    formula: str
    # The master whose rules to use, and the language of a text result. By default, the shipped rules and their own.
    rules: Path | None = None
    lang: str | None = None


@dataclass(frozen=True)
class Solution:
    value: Value
    # A line for each rule that was called: its working, or why it failed.
    working: list[Message]


def _argument(text: str, point_may_group: bool) -> str:
    # "1.200" must reach the rule as text, which refuses it as ambiguous.
    if point_may_group and "." in text and is_ambiguous(text):
        return quote(text.strip())
    number = text.replace(",", ".")
    return number if _PLAIN.fullmatch(number) else quote(text.strip(" '"))


def _as_stored(typed: str) -> str:
    """Spells a typed formula as a workbook stores it.

    With `;` between arguments a comma is a decimal one. Shells strip quotes, so a bare word is text.
    """
    parts = pieces(re.sub("[“”]", '"', typed.strip().removeprefix("=")))
    separator = ";" if ";" in parts else ","
    stored, text, is_argument = "", "", False
    for part in parts:
        if part.endswith("(") and not part.startswith('"'):
            stored, text, is_argument = stored + text + part, "", True
        elif part in (separator, ")"):
            stored += _argument(text, separator == ";" or "," not in parts) if is_argument and '"' not in text else text
            stored, text, is_argument = stored + part.replace(";", ","), "", part == separator
        else:
            text += part
    return stored + text


def _check(formula: str) -> None:
    parts = pieces(formula)
    if sum(part.endswith("(") for part in parts) != parts.count(")") or '"' in parts:
        raise Refused(tr("a bracket or a quotation mark is not closed"))
    for name in functions_in(formula):
        if name not in {*RULESET.functions, *FUNCTIONS, *SPECIAL_FORMS}:
            if near := nearest(name, RULESET.functions):
                raise Refused(
                    tr(
                        "there is no function {name}; nearest: {names}. For all of them, {remedy}",
                        name=name,
                        names=near,
                        remedy=ListFunctions(),
                    )
                )
            raise Refused(
                tr(
                    "there is no function {name}: a spreadsheet's own functions go by their English names. "
                    "For ours, {remedy}",
                    name=name,
                    remedy=ListFunctions(),
                )
            )


def calculate_formula(typed: str, rules: Rulebook) -> tuple[Value, list[Message]]:
    """Gives the answer, and a line for each rule called: its working, or why it failed."""
    lines: list[Message] = []

    def call(name: str, values: list[Any]) -> Value:
        rule = RULESET.functions[name]
        try:
            result = rule.call(rules, values)
        except RuleError as error:
            lines.append(error.reason)
            raise
        lines.append(rule.explain(rules, values))
        return result

    formula, names = _as_stored(typed), frozenset(RULESET.functions)
    _check(formula)
    result = calculate(Book.of_formula(formula), Extension(FILE_NAME, names, names, call), rules.lang)
    if why := next(iter(result.doubts.values()), None):
        raise Refused(tr("the formula cannot be calculated, since {reason}", reason=why))
    [value] = result.values.values()
    if value == NAME and not lines:
        raise Refused(tr("a function needs its arguments between brackets, and a text its quotation marks"))
    return value, lines[:1] if isinstance(value, CellError) else list(dict.fromkeys(lines))


def list_functions() -> list[tuple[Message, Message]]:
    """Gives the signature and the help of each of our functions."""
    return [(rule.signature, rule.help) for rule in in_display_order()]


def plan_calc(request: CalcRequest) -> Proposal[Solution]:
    rules = load_master(request.rules, share_hidden=True).rules if request.rules else RULESET.defaults()
    try:
        return Proposal(Solution(*calculate_formula(request.formula, in_language(rules, request.lang or rules.lang))))
    except Refused as refusal:
        raise BadRequest(refusal.reason) from None
