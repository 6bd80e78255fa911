"""What class and level give, for any sheet. One of format 1, or of the group's own, does not work that out itself."""

import contextlib
from collections.abc import Callable, Mapping

from xlrules.games.cyclopedia import classes
from xlrules.games.cyclopedia.words import Save
from xlrules.games.filled import FilledSheet, typed_number
from xlrules.games.keys import DEXTERITY, INTELLIGENCE, STRENGTH, WISDOM, Key
from xlrules.games.party import Standing
from xlrules.layout.play_tab import AVERAGE_SCORE
from xlrules.rules.naming import recognise
from xlrules.rules.values import RuleError, tidy

_REQUISITES = (STRENGTH, INTELLIGENCE, WISDOM, DEXTERITY)
_BEST_SCORE = 18


def _by_class(sheet: FilledSheet, rule: Callable[..., float], *arguments: object) -> float | None:
    """Applies a rule to the character's class. Returns None if the tables lack the class, or what is asked of it."""
    rules = sheet.todays_rules
    with contextlib.suppress(RuleError):
        if found := recognise(rules, "classes", str(sheet.named("pc_class") or "")):
            return tidy(rule(rules, rules.classes.name[found.row], *arguments))
    return None


def _stated(sheet: FilledSheet, stem: str) -> float | None:
    shown: float | None = sheet.number(f"out_{stem}")
    return typed_number(sheet, f"pc_{stem}") if shown is None else shown


def score_of(sheet: FilledSheet, ability: str) -> float:
    return sheet.number(f"calc_{ability}") or typed_number(sheet, f"pc_{ability}") or AVERAGE_SCORE


def standing(sheet: FilledSheet, more_experience: float = 0) -> Standing | None:
    earned = _by_class(sheet, classes.class_level, (typed_number(sheet, "pc_experience") or 0) + more_experience)
    level = _stated(sheet, "level") or earned
    return Standing(level, earned or level) if level else None


def _at_their_level(sheet: FilledSheet, rule: Callable[..., float], *arguments: object) -> float | None:
    own = standing(sheet)
    return _by_class(sheet, rule, own.level, *arguments) if own else None


def worked_thac0(sheet: FilledSheet) -> float | None:
    return _at_their_level(sheet, classes.class_thac0)


def worked_save(sheet: FilledSheet, save: Save) -> float | None:
    return _at_their_level(sheet, classes.class_save, save, score_of(sheet, "wisdom"))


def thac0(sheet: FilledSheet) -> float | None:
    stated = _stated(sheet, "thac0")
    return worked_thac0(sheet) if stated is None else stated


def saves(sheet: FilledSheet) -> dict[Save, float | None]:
    stated = {save: _stated(sheet, f"save_{save.id}") for save in Save}
    return {save: worked_save(sheet, save) if roll is None else roll for save, roll in stated.items()}


def armour_class(sheet: FilledSheet) -> float | None:
    return _stated(sheet, "armour_class")


def _bonus(sheet: FilledSheet, scores: Mapping[Key, float]) -> float:
    return _by_class(sheet, classes.xp_bonus, *(scores[key] for key in _REQUISITES)) or 0


def experience_bonus(sheet: FilledSheet) -> float:
    stated: float | None = sheet.number("out_xp_bonus")
    return _bonus(sheet, {key: score_of(sheet, key.id) for key in _REQUISITES}) if stated is None else stated


def requisites_without_a_cell(sheet: FilledSheet) -> list[Key]:
    """Returns the abilities that the sheet has no cell for, and that could change the experience bonus."""
    lacking = [key for key in _REQUISITES if key.name not in sheet.book.areas]
    best = {key: _BEST_SCORE if key in lacking else score_of(sheet, key.id) for key in _REQUISITES}
    return [key for key in lacking if _bonus(sheet, best | {key: AVERAGE_SCORE}) != _bonus(sheet, best)]
