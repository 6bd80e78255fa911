"""Finds the figures of a Sombra character that rest on a stand-in."""

from collections.abc import Iterator, Mapping

from xlrules.games import RULESET
from xlrules.games.equipment import stored_place, where_it_weighs
from xlrules.games.filled import FilledSheet
from xlrules.games.marks import Marks
from xlrules.games.person import Person
from xlrules.games.sombra.carrier import strength_now
from xlrules.games.sombra.words import Load, Sleep, Water
from xlrules.games.stand_ins import comes_from, common_causes, is_blank_score, places_with_stand_ins
from xlrules.locale import Message, tr
from xlrules.rules.rulebook import Table
from xlrules.rules.words import Coin, Place

_STAND_IN = ("srd", "srd5", "pf", "ose", "becmi", "rc")
# The blog gives some rows all but their weight.
STAND_IN_WEIGHT = (*_STAND_IN, "mixed")


def chance_key(way: str, water: Water) -> str:
    return f"chance_{way}.{water.text('en')}"


def _is_stand_in(table: Table, key: object) -> bool:
    return any(row[0] == key and comes_from(table, at, _STAND_IN) for at, row in enumerate(table.rows))


def _is_as_shipped(sheet: FilledSheet, setting: str) -> bool:
    """Whether a setting has its shipped figure. Its source cannot be typed over, so it stands in until that changes."""
    return sheet.rules.settings[setting] == RULESET.settings[setting].default


def _fatigue_stands_in(sheet: FilledSheet) -> bool:
    return sheet.named("out_fatigued") is True and _is_as_shipped(sheet, "fatigue_penalty")


def _wears(sheet: FilledSheet, sources: tuple[str, ...], *pieces: str) -> bool:
    table = sheet.rules.armour
    return any(comes_from(table, table.find(str(sheet.named(f"calc_{piece}"))), sources) for piece in pieces)


def row_stands_in(table: Table, name: str) -> bool:
    return comes_from(table, table.find(name), _STAND_IN)


def strength_stands_in(sheet: FilledSheet) -> bool:
    return is_blank_score(sheet, "strength") or _fatigue_stands_in(sheet)


def sleep_stands_in(sheet: FilledSheet) -> bool:
    """Whether a night in their armour rests on a stand-in."""
    return _wears(sheet, _STAND_IN, "armour")


def _carries_coins(sheet: FilledSheet) -> bool:
    stored_at = where_it_weighs(sheet, stored_place(sheet))
    return bool(sheet.number("calc_purse") or (sheet.number("calc_hoard") and stored_at is Place.CARRIED))


def _weight_is_stand_in(sheet: FilledSheet) -> bool:
    if sheet.number("calc_weight") == sheet.number("out_weight"):  # a group's own sheet gives its total
        return False
    return (
        _wears(sheet, STAND_IN_WEIGHT, "armour", "shield")
        or Place.CARRIED in places_with_stand_ins(sheet, STAND_IN_WEIGHT)
        or (_is_as_shipped(sheet, "coin_kg") and _carries_coins(sheet))
    )


def _has_other_metals(sheet: FilledSheet) -> bool:
    """Whether their wealth depends on the coins' values, which are all stand-ins."""
    return bool(Person.of(sheet, {coin: 1 for coin in Coin if coin is not Coin.GOLD}).gold)


def _penalties(sheet: FilledSheet, weight: bool) -> Mapping[str, bool]:
    rules, strength = sheet.rules, strength_stands_in(sheet)
    is_armoured = any(sheet.named(f"calc_{piece}") not in ("", None) for piece in ("armour", "shield"))
    armour = _wears(sheet, _STAND_IN, "armour", "shield") or (is_armoured and strength)
    graded = weight or strength or _is_stand_in(rules.carrying, strength_now(sheet))
    on_land, in_water = (Load.find(str(sheet.named(name))) for name in ("out_load_grade", "out_swim_load"))

    def for_load(grade: Load | None) -> bool:
        return grade is not Load.NONE and (graded or _is_stand_in(rules.loads, grade))

    return {
        "load": on_land is not Load.NONE and graded,
        "combat_penalty": armour,
        "skill_penalty": armour or for_load(on_land),
        "swim_penalty": armour or for_load(in_water),
    }


def _causes(sheet: FilledSheet) -> Iterator[Message]:
    rules = sheet.rules
    yield from common_causes(sheet, STAND_IN_WEIGHT, ["strength", "dexterity", "constitution", "wisdom"])
    if _wears(sheet, STAND_IN_WEIGHT, "armour", "shield"):
        yield tr("the figures for the armour or shield")
    if (_is_as_shipped(sheet, "coin_kg") and _carries_coins(sheet)) or _has_other_metals(sheet):
        yield tr("the weight or worth of the coins")
    if _fatigue_stands_in(sheet):
        yield tr("the penalty for fatigue")
    grades = (Load.find(str(sheet.named(name))) for name in ("out_load_grade", "out_swim_load"))
    if _is_stand_in(rules.carrying, strength_now(sheet)) or any(_is_stand_in(rules.loads, each) for each in grades):
        yield tr("the limits or penalties of the load")
    if any(_is_stand_in(rules.water, water) for water in Water):
        yield tr("the difficulty of some waters")


def marks_of(sheet: FilledSheet) -> Marks:
    weight = _weight_is_stand_in(sheet)
    penalties, constitution = _penalties(sheet, weight), is_blank_score(sheet, "constitution")
    fatigue = _fatigue_stands_in(sheet)
    agile = penalties["combat_penalty"] or fatigue or is_blank_score(sheet, "dexterity")
    night = bool(sheet.number("calc_nights")) and sleep_stands_in(sheet)
    checks = Sleep.find(str(sheet.named("out_sleep_result"))) is Sleep.CHECK
    rests_on_one = {
        **penalties,
        "weight": weight,
        "gold": _has_other_metals(sheet),
        "attack": agile,
        "reflexes": agile,
        "fortitude": constitution,
        "will": is_blank_score(sheet, "wisdom"),
        "sleep": night,
        "sleep_dc": checks and night,
        "sleep_chance": night or (checks and constitution),
    }
    for water in Water:
        unequipped = fatigue or _is_stand_in(sheet.rules.water, water)
        rests_on_one[chance_key("equipped", water)] = unequipped or penalties["swim_penalty"]
        rests_on_one[chance_key("stripped", water)] = unequipped
    return Marks(stand_ins={figure for figure, does in rests_on_one.items() if does}, causes=list(_causes(sheet)))
