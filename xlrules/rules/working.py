"""The working behind a result, in one line. A rule without its own shows its arguments as they were read."""

from collections.abc import Callable
from typing import Any

from xlrules.rules import armour, movement, objects
from xlrules.rules.catalogue import Rule
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import show
from xlrules.rules.words import Load, Stacking, Word

Arguments = dict[str, Any]


def _load(rules: Rulebook, given: Arguments) -> str:
    weight, strength = given["weight"], given["strength"]
    text = f"{show(round(weight, 3))} cn"
    if allowance := movement.allowance(rules, strength):
        load = show(movement.carga(rules, weight, strength))
        text += f" {'-' if allowance > 0 else '+'} {show(abs(allowance))} for Strength {strength} = {load} cn"
    return f"{text}: {movement.speed_text(rules, weight, strength)}"


def _worn(rules: Rulebook, given: Arguments, doubled: bool, offsets: bool = False) -> str:
    pieces = {name: given[name] for name in ("armour", "shield") if given[name] is not None}
    text = " and ".join(f"{name} {armour.piece_penalty(rules, piece)}" for name, piece in pieces.items())
    if pieces and doubled:
        text += f", doubled to {armour.worn_penalty(rules, given['armour'], given['shield'], True)}"
    if pieces and given["strength"] is not None:
        modifier = armour.ability_mod(rules, given["strength"])
        text += f", {modifier:+} for Strength {given['strength']}" if offsets or modifier < 0 else ""
    return text or "nothing worn"


def _swim(rules: Rulebook, given: Arguments) -> str:
    text = _worn(rules, given, True)
    if given["load"] is not Load.NONE:
        joined = "plus" if rules.choice.armour_and_load is Stacking.ADD else "or, if worse,"
        text += f"; {joined} {armour.load_penalty(rules, given['load'], True)} for a {given['load'].text('en')} load"
    return text


def _object(rules: Rulebook, given: Arguments) -> str:
    figures = {
        "Dureza": objects.object_hardness,
        "PR": objects.object_hp,
        "Fortitude": objects.object_fort,
        "threshold": objects.object_threshold,
    }
    return ", ".join(f"{name} {rule(rules, given['material'], given['cm'])}" for name, rule in figures.items())


def _blow(rules: Rulebook, given: Arguments) -> str:
    damage, material = given["damage"], given["material"]
    loss, dc = (objects.object_damage(rules, damage, material), objects.object_dc(rules, damage, material, given["cm"]))
    check = f"check at DC {dc}" if dc else "no check"
    return f"{_object(rules, given)}; {damage} - RD {objects.object_rd(rules, material)} takes {loss} PR: {check}"


_WORKINGS: dict[str, Callable[[Rulebook, Arguments], str]] = {
    **dict.fromkeys(("SPEED", "CARGA", "SPEEDTEXT", "SPARELOAD", "SHEDLOAD", "COMBATMOVE"), _load),
    **dict.fromkeys(("OBJECTHARDNESS", "OBJECTHP", "OBJECTFORT", "OBJECTTHRESHOLD"), _object),
    **dict.fromkeys(("OBJECTDC", "OBJECTSTATE"), _blow),
    "SWIMPENALTY": _swim,
    "SKILLPENALTY": lambda rules, given: _worn(rules, given, not given["proficient"]),
    "COMBATPENALTY": lambda rules, given: _worn(rules, given, not given["proficient"], offsets=True),
}


def working(rule: Rule, rules: Rulebook, given: Arguments) -> str:
    if rule.name in _WORKINGS:
        return _WORKINGS[rule.name](rules, given)
    read = (
        f"{name} {v.text(rules.lang) if isinstance(v, Word) else show(v)}" for name, v in given.items() if v is not None
    )
    return f"{rule.help} Here: {', '.join(read)}."
