"""Cyclopedia: armour class, and moving in combat. Source: karameikos.blogspot.com/2009/11/movimiento.html"""

from typing import Annotated

from xlrules.games.cyclopedia.movement import Weight, speed
from xlrules.games.cyclopedia.words import Action, Pace
from xlrules.locale import tr
from xlrules.rules.arguments import Choice, Number, YesNo
from xlrules.rules.rule import rule, step
from xlrules.rules.rulebook import Rulebook

CombatAction = Annotated[
    Action, Choice(Action, help=tr("ataque, carrera, retroceso, retirada or levantarse, or the same in English."))
]
Exhausted = Annotated[bool, YesNo(help=tr("Whether the character is exhausted. Default: no."))]


@step
def armour_class(rules: Rulebook, armour: float, shield: float, dexterity_bonus: float, other_bonuses: float) -> float:
    """Lower is better, so each bonus is taken off the armour's own class."""
    return armour - shield - dexterity_bonus - other_bonuses


@step
def retreat_class(rules: Rulebook, usual: float, shield: float) -> float:
    """A shield is of no use in a retreat."""
    return usual + shield


@rule('660, 18, "retirada"')
def combat_move(
    rules: Rulebook,
    weight: Weight,
    strength: Annotated[float, Number(table="abilities", help=tr("Strength."))],
    action: CombatAction,
    exhausted: Exhausted = False,
) -> float:
    """Feet moved in a round of combat with this action."""
    if action == Action.STAND_UP:
        return 0
    if action == Action.RUN and not exhausted:
        return speed(rules, weight, strength, Pace.RUNNING)
    encounter = speed(rules, weight, strength, Pace.ENCOUNTER)
    return min(rules.setting.withdraw_feet, encounter) if action == Action.WITHDRAW else encounter


@rule('"retirada"')
def attacker_bonus(rules: Rulebook, action: CombatAction, exhausted: Exhausted = False) -> float:
    """The bonus of those who attack the character: +2 in a retreat, and +2 more when exhausted."""
    retreating = rules.setting.retreat_bonus if action == Action.RETREAT else 0
    return retreating + (rules.setting.exhausted_bonus if exhausted else 0)


@rule("6")
def exhausted_damage(rules: Rulebook, damage: Annotated[float, Number(help=tr("The damage rolled."))]) -> float:
    """The damage that an exhausted character deals: 2 less, and at least 1."""
    return max(rules.setting.least_damage, damage - abs(rules.setting.exhausted_damage))
