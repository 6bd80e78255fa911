"""Formulas with their right values under the default rules, from the posts, the books and the rulings."""

from pathlib import Path
from typing import NamedTuple

from xlrules.rules.values import CellError


class Case(NamedTuple):
    formula: str
    expected: float | str | CellError


def _value(text: str) -> float | str | CellError:
    try:
        return float(text)
    except ValueError:
        return CellError(text) if text.startswith("#") else text


def read_cases(file: Path) -> list[Case]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [Case(formula, _value(expected)) for formula, expected, _basis in (line.split("\t") for line in lines[1:])]
