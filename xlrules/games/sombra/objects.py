"""Sombra: breaking objects, and what it does to the weapon. Source: isladenippur.blogspot.com/2014/07/"""

from typing import Annotated

from xlrules.games.sombra.armour import check_chance
from xlrules.games.sombra.words import State, Threshold, Wear
from xlrules.locale import tr
from xlrules.rules.arguments import LARGEST, Name, Number, YesNo
from xlrules.rules.digits import round_down
from xlrules.rules.lookup import row_of
from xlrules.rules.rule import rule, step
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import VALUE, RuleError

CM_UNITS = {"cm": 1, "mm": 0.1, "m": 100, "in": 2.54}

MATERIAL = Name("materials", help=tr("A material from the table, such as madera or hierro."))
THICKNESS = Number(whole=False, above_zero=True, units=CM_UNITS, help=tr("Thickness in cm. Default: 2.5."))
MULTIPLIER = Number(least=2, help=tr("The weapon's critical multiplier. Default: 2."))

Material = Annotated[str, MATERIAL]
Stuff = Annotated[
    str | float, Name("materials", Number(least=1), help=tr("A material from the table, or the Dureza itself."))
]
Thickness = Annotated[float | None, THICKNESS]
Damage = Annotated[float, Number(help=tr("The blow's damage, before RD."))]


@rule('"hierro", 5')
def object_hp(rules: Rulebook, material: Stuff, cm: Thickness = None) -> float:
    """An object's Puntos de Resistencia: 3 x Dureza."""
    return rules.setting.hp_per_hardness * object_hardness(rules, material, cm)


@rule('"hierro", 5')
def object_hardness(rules: Rulebook, material: Stuff, cm: Thickness = None) -> float:
    """An object's Dureza, in proportion to its thickness, and at least 1."""
    if not isinstance(material, str):
        return material
    listed = rules.materials.hardness[row_of(rules.materials.name, material)]
    return max(1, listed if cm is None else round_down(listed * cm / rules.setting.base_cm))


@rule('"hierro", 5')
def object_fort(rules: Rulebook, material: Stuff, cm: Thickness = None) -> float:
    """An object's Fortitude bonus: Dureza / 2, rounded down."""
    return round_down(object_hardness(rules, material, cm) / rules.setting.hardness_per_fort)


@rule('"hierro", 5')
def object_threshold(rules: Rulebook, material: Stuff, cm: Thickness = None) -> float:
    """An object's Umbral de destrucción, which equals its Dureza."""
    return rules.setting.threshold_per_hardness * object_hardness(rules, material, cm)


@rule('"hierro"')
def object_rd(rules: Rulebook, material: Material) -> float:
    """A material's damage reduction, whatever its thickness."""
    return rules.materials.rd[row_of(rules.materials.name, material)]


@step
def most_damage(rules: Rulebook, dice: float, sides: float, bonus: float) -> float:
    return max(0, dice * sides + bonus)


@rule("14, 3")
def crit_damage(
    rules: Rulebook,
    max_damage: Annotated[float, Number(help=tr("The most that the weapon can roll, bonuses included."))],
    multiplier: Annotated[float, MULTIPLIER] = 2,
) -> float:
    """The automatic critical on a still, undefended object: maximum x multiplier / 2, rounded down."""
    return max_damage * multiplier // 2


@rule('14, "madera"')
def object_damage(rules: Rulebook, damage: Damage, material: Material) -> float:
    """The PR that an object loses to a blow: damage - RD, and at least 0."""
    return max(0, damage - object_rd(rules, material))


@step
def loss_dc(rules: Rulebook, loss: float, threshold: float) -> float:
    forced = loss >= threshold if rules.choice.threshold == Threshold.REACHED else loss > threshold
    return rules.setting.object_dc + loss if forced else 0


@rule('14, "madera"')
def object_dc(rules: Rulebook, damage: Damage, material: Material, cm: Thickness = None) -> float:
    """The Fortitude DC that a blow forces on an object: 10 + its loss, or 0 below its threshold."""
    return loss_dc(rules, object_damage(rules, damage, material), object_threshold(rules, material, cm))


@step
def loss_state(rules: Rulebook, loss: float, hp: float, dc: float, check_total: float | None) -> State:
    if loss >= hp:
        return State.DESTROYED
    if dc == 0:
        return State.INTACT
    if check_total is None:
        raise RuleError(VALUE, tr("check_total: it is blank, but this blow forces a Fortitude check: roll it"))
    failed_by = dc - check_total
    if failed_by <= 0:
        return State.INTACT
    if failed_by <= rules.setting.damaged_margin:
        return State.DAMAGED
    return State.DISABLED if failed_by <= rules.setting.disabled_margin else State.DESTROYED


@step
def survival_chance(rules: Rulebook, loss: float, hp: float, dc: float, fort: float, margin: float) -> float:
    """The chance that a blow leaves the object standing, with its check failed by `margin` at most."""
    if loss >= hp:
        return 0
    return 1 if dc == 0 else check_chance(rules, fort, dc - margin)


@rule('14, "madera", 2.5, 17')
def object_state(
    rules: Rulebook,
    damage: Damage,
    material: Material,
    cm: Thickness = None,
    check_total: Annotated[float | None, Number(least=-LARGEST, help=tr("The Fortitude check's total."))] = None,
    hp_before: Annotated[float | None, Number(help=tr("Its PR before the blow. Default: all of them."))] = None,
) -> State:
    """An object's state after a blow: intacto, deteriorado, inutilizado or destruido."""
    hp = object_hp(rules, material, cm) if hp_before is None else hp_before
    loss = object_damage(rules, damage, material)
    return loss_state(rules, loss, hp, object_dc(rules, damage, material, cm), check_total)


@rule('21, "hierro", 5, "hierro"')
def weapon_damage(
    rules: Rulebook,
    damage: Damage,
    material: Material,
    cm: Annotated[
        float, Number(whole=False, above_zero=True, units=CM_UNITS, help=tr("The object's thickness in cm."))
    ],
    weapon_material: Material,
    weapon_cm: Thickness = None,
    masterwork: Annotated[bool, YesNo(help=tr("Whether the weapon is masterwork: +1 RD. Default: no."))] = False,
    magic_rd: Annotated[float, Number(help=tr("RD that magic adds to the weapon. Default: 0."))] = 0,
    indestructible: Annotated[bool, YesNo(help=tr("Whether nothing can harm the weapon. Default: no."))] = False,
) -> float:
    """The PR that a weapon loses by striking an object at least as hard as itself, its RD already taken."""
    softer = object_hardness(rules, material, cm) < object_hardness(rules, weapon_material, weapon_cm)
    if indestructible or softer:
        return 0
    by_rule = rules.choice.weapon_wear == Wear.RULE
    shock = damage - object_rd(rules, weapon_material) if by_rule else min(damage, object_rd(rules, material))
    return max(0, shock - (rules.setting.masterwork_rd if masterwork else 0) - magic_rd)
