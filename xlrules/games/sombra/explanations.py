"""The working that `xlrules calc` shows behind a result."""

from typing import Any

from xlrules.games.sombra import armour, objects
from xlrules.games.sombra.words import Load, Stacking
from xlrules.locale import Message, tr, verbatim
from xlrules.rules.rule import Explanation
from xlrules.rules.rulebook import Rulebook

Arguments = dict[str, Any]


def _pieces(rules: Rulebook, given: Arguments) -> Message:
    body, shield = (armour.piece_penalty(rules, given[piece]) for piece in ("armour", "shield"))
    if given["shield"] is None:
        return tr("armour {armour}", armour=body)
    if given["armour"] is None:
        return tr("shield {shield}", shield=shield)
    return tr("armour {armour} and shield {shield}", armour=body, shield=shield)


def _worn(rules: Rulebook, given: Arguments, doubled: bool, strength_helps: bool = False) -> Message:
    if given["armour"] is None and given["shield"] is None:
        return tr("nothing worn")
    steps = [_pieces(rules, given)]
    if doubled:
        steps.append(
            tr("doubled to {penalty}", penalty=armour.worn_penalty(rules, given["armour"], given["shield"], True))
        )
    if given["strength"] is not None:
        modifier = armour.ability_mod(rules, given["strength"])
        if strength_helps or modifier < 0:
            steps.append(tr("{modifier:+} for Strength {strength}", modifier=modifier, strength=given["strength"]))
    return verbatim(steps)


def _swim(rules: Rulebook, given: Arguments) -> Message:
    worn, load = _worn(rules, given, doubled=True), given["load"]
    if load is Load.NONE:
        return worn
    penalty = armour.load_penalty(rules, load, True)
    if rules.choice.armour_and_load is Stacking.ADD:
        return tr("{worn}; plus {penalty} for a {load} load", worn=worn, penalty=penalty, load=load)
    return tr("{worn}; or, if worse, {penalty} for a {load} load", worn=worn, penalty=penalty, load=load)


def _object(rules: Rulebook, given: Arguments) -> Message:
    material, cm = given["material"], given["cm"]
    return tr(
        "Dureza {hardness}, PR {hp}, Fortitude {fortitude}, threshold {threshold}",
        hardness=objects.object_hardness(rules, material, cm),
        hp=objects.object_hp(rules, material, cm),
        fortitude=objects.object_fort(rules, material, cm),
        threshold=objects.object_threshold(rules, material, cm),
    )


def _blow(rules: Rulebook, given: Arguments) -> Message:
    damage, material = given["damage"], given["material"]
    dc = objects.object_dc(rules, damage, material, given["cm"])
    return tr(
        "{object}; {damage} - RD {rd} takes {loss} PR: {check}",
        object=_object(rules, given),
        damage=damage,
        rd=objects.object_rd(rules, material),
        loss=objects.object_damage(rules, damage, material),
        check=tr("check at DC {dc}", dc=dc) if dc else tr("no check"),
    )


EXPLANATIONS: dict[str, Explanation] = {
    **dict.fromkeys(("OBJECTHARDNESS", "OBJECTHP", "OBJECTFORT", "OBJECTTHRESHOLD"), _object),
    **dict.fromkeys(("OBJECTDC", "OBJECTSTATE"), _blow),
    "SWIMPENALTY": _swim,
    "SKILLPENALTY": lambda rules, given: _worn(rules, given, doubled=not given["proficient"]),
    "COMBATPENALTY": lambda rules, given: _worn(rules, given, doubled=not given["proficient"], strength_helps=True),
}
