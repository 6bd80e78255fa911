"""Tells from a workbook's saved values which regional settings they were calculated with."""

import re
from collections.abc import Callable, Iterable

from xlrules.calc.runtime.results import Calculation
from xlrules.calc.values.errors import Reason
from xlrules.calc.values.region import CHOICES, MONTHS, TRUTH_WORDS, WEEKDAYS, Settings
from xlrules.formula.address import Cell
from xlrules.locale import tr
from xlrules.rules.values import Value
from xlrules.workbook.read.book import Book

CONTRADICTED = tr("its saved value shows other regional settings than the rest of the file")


def _calendar_words(language: str) -> str:
    """Builds a pattern for a month or a weekday, whole or cut to three letters."""
    words = f"{MONTHS[language]} {WEEKDAYS[language]}".split()
    return rf"(?i)\b(?:{'|'.join(words + [word[:3] for word in words])})\b"


_WORDS = {
    "truth words": {language: "|".join(words) for language, words in TRUTH_WORDS.items()},
    "calendar words": {language: _calendar_words(language) for language in MONTHS},
}
_SPACED_THOUSANDS = re.compile(r"\d[\xa0\u202f'’]\d{3}")
_MARKS = re.compile(_SPACED_THOUSANDS.pattern + r"|\d[.,](?:\d{3}(?!\d))?(?=\d)|\d[.,]\d{3}|yy|aa")


def _traces(value: Value, setting: str) -> object:
    """Finds what a setting leaves in a value. That outlasts a change of the figures, so a stale value shows it too."""
    if not isinstance(value, str):
        return type(value)
    if setting == "code page":
        return {char for char in value if not char.isascii()}
    if setting in _WORDS:
        found = {language: re.search(words, value) for language, words in _WORDS[setting].items()}
        return {(language, word[0].islower()) for language, word in found.items() if word}
    return {re.sub(r"\d", "0", mark) for mark in _MARKS.findall(value)}


def _shows_another_region(saved: Value, setting: str) -> bool:
    """Tells whether a saved value that none of a setting's choices gives comes from a region that we do not know."""
    if setting in _WORDS:
        return bool(saved)
    return isinstance(saved, str) and bool(_SPACED_THOUSANDS.search(saved))


def _agreement(saved: Value, calculation: Calculation, cell: Cell, setting: str) -> int:
    if cell not in calculation.values:
        return 0
    value = calculation.values[cell]
    return 2 if value == saved else 1 if _traces(value, setting) == _traces(saved, setting) else 0


def weigh(
    book: Book, first: Calculation, settings: Settings, calculate: Callable[[Settings, Iterable[Cell]], Calculation]
) -> tuple[Settings, dict[Cell, Reason]]:
    """Finds the settings that agree best with the saved values, and the cells whose saved value contradicts those.

    `first` was calculated with `settings`, which win a tie.
    """
    contradicted: list[Cell] = []
    current = first
    for setting, choices in CHOICES.items():
        cells = [cell for cell, asked in current.regional.items() if setting in asked]
        saved = {cell: value for cell in cells if (value := book.value(cell)) is not None}
        if all(current.values.get(cell) == value for cell, value in saved.items()):
            continue
        trials = [(settings, current)]
        for choice in choices:
            if choice != settings.get(setting):
                other = {**settings, setting: choice}
                trials.append((other, calculate(other, first.regional)))
        scores = [{cell: _agreement(saved[cell], trial, cell, setting) for cell in saved} for _, trial in trials]
        best = max(range(len(trials)), key=lambda at: sum(scores[at].values()))
        settings, current = trials[best]
        for cell, value in saved.items():
            fits_no_choice = not scores[best][cell] and _shows_another_region(value, setting)
            fits_another_better = any(score[cell] > scores[best][cell] for score in scores)
            if fits_no_choice or fits_another_better:
                contradicted.append(cell)
    return settings, dict.fromkeys(contradicted, CONTRADICTED)
