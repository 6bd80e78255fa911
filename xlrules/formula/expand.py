"""Replaces the calls to rules inside a sheet's formula with their translation."""

import re
from collections.abc import Collection
from typing import Annotated, Any, get_args, get_origin

from xlrules.formula.terms import ATOM, COMPARISON, Term, literal
from xlrules.formula.translate import Translator, signature
from xlrules.rules import STEPS
from xlrules.rules.words import Word

_STRING = r'"(?:[^"]|"")*"'
_CALL = re.compile(rf"{_STRING}|(?<![\w.])([A-Z]+)\(")
_PUNCTUATION = re.compile(rf"{_STRING}|[(),{{}}]")
_ATOM = re.compile(r"\[?\w+\]?")
_CONSTANTS = {'""': None, "TRUE": True, "FALSE": False}


def _split(formula: str, start: int) -> tuple[list[str], int]:
    """The arguments that begin at `start`, and where the call ends."""
    arguments, depth = [], 0
    for match in _PUNCTUATION.finditer(formula, start):
        depth += (match[0] in "({") - (match[0] in ")}")
        if depth < 0 or (depth == 0 and match[0] == ","):
            arguments.append(formula[start : match.start()])
            start = match.end()
        if depth < 0:
            return arguments, start
    raise ValueError(f"unbalanced brackets in {formula}")


class Expander:
    def __init__(self, lang: str, numbers: Collection[str]) -> None:
        """`numbers` are the cells that always hold a number, and so need no test for a blank."""
        self.translator, self.numbers = Translator(lang), numbers

    def _whole_call(self, formula: str) -> tuple[str, list[str]] | None:
        match = _CALL.match(formula)
        if match and match[1] in STEPS and (call := _split(formula, match.end()))[1] == len(formula):
            return match[1], call[0]
        return None

    def remember(self, name: str, formula: str) -> None:
        """If this cell's formula is just one call, other formulas that need it will use the cell."""
        if call := self._whole_call(formula):
            self.translator.remember(STEPS[call[0]], self._terms(*call, ()), name)

    def expand(self, formula: str, kept: Collection[str], name: str = "") -> str:
        """Calls to the functions in `kept` stay as they are. `name` is the formula's own cell."""
        if STEPS.keys().isdisjoint(_CALL.findall(formula)):
            return formula
        cells = self.translator.cells
        self.translator.cells = {call: cell for call, cell in cells.items() if cell != name}
        try:
            return self._expand(formula, kept).text
        finally:
            self.translator.cells = cells

    def _expand(self, formula: str, kept: Collection[str]) -> Term:
        if (call := self._whole_call(formula)) and call[0] not in kept:
            return self.translator.call(STEPS[call[0]], self._terms(*call, kept))
        pieces, done = [], 0
        for match in _CALL.finditer(formula):
            if match.start() >= done and match[1] in STEPS and match[1] not in kept:
                end = _split(formula, match.end())[1]
                pieces += [formula[done : match.start()], self._expand(formula[match.start() : end], kept).at(ATOM)]
                done = end
        text = "".join(pieces) + formula[done:]
        return Term(text, "number" if text in self.numbers else "any", ATOM if _ATOM.fullmatch(text) else COMPARISON)

    def _terms(self, function: str, arguments: list[str], kept: Collection[str]) -> list[Term]:
        _rules, *parameters = signature(STEPS[function]).parameters.values()
        return [self._term(text, p.annotation, kept) for text, p in zip(arguments, parameters, strict=False)]

    def _term(self, text: str, annotation: Any, kept: Collection[str]) -> Term:
        lang = self.translator.lang
        if text in _CONSTANTS:
            return literal(_CONSTANTS[text], lang)
        if text.isdecimal():
            return literal(int(text), lang)
        wanted = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
        if re.fullmatch(_STRING, text) and isinstance(wanted, type) and issubclass(wanted, Word):
            return literal(wanted.find(text[1:-1]), lang)
        return self._expand(text, kept)
