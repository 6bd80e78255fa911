"""The working that `xlrules calc` shows behind a result."""

from typing import Any

from xlrules.games.cyclopedia import movement
from xlrules.locale import Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.rule import Explanation
from xlrules.rules.rulebook import Rulebook


def _load(rules: Rulebook, given: dict[str, Any]) -> Message:
    weight, strength = given["weight"], given["strength"]
    speed = movement.speed_text(rules, weight, strength)
    if not (allowance := movement.allowance(rules, strength)):
        return tr("{weight} cn: {speed}", weight=rounded(weight, 3), speed=speed)
    if allowance > weight:
        return tr(
            "{weight} cn are no load, since Strength {strength} carries {allowance} for free: {speed}",
            weight=rounded(weight, 3),
            strength=strength,
            allowance=allowance,
            speed=speed,
        )
    return tr(
        "{weight} cn {sign} {allowance} for Strength {strength} = {load} cn: {speed}",
        weight=rounded(weight, 3),
        sign="-" if allowance > 0 else "+",
        allowance=abs(allowance),
        strength=strength,
        load=movement.carga(rules, weight, strength),
        speed=speed,
    )


EXPLANATIONS: dict[str, Explanation] = dict.fromkeys(
    ("SPEED", "CARGA", "SPEEDTEXT", "SPARELOAD", "SHEDLOAD", "COMBATMOVE"), _load
)
