"""Cyclopedia: load and movement. Source: karameikos.blogspot.com/2009/11/movimiento.html"""

from typing import Annotated

from xlrules.rules.arguments import Choice, Number, Total, YesNo
from xlrules.rules.catalogue import rule, step
from xlrules.rules.lookup import band_of, last_limit, limit_below, rounded, row_of
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.words import Action, Pace, Unit

CN_PER_LB = 10
KG_PER_LB = 0.45
CN_UNITS = {"cn": 1, "monedas": 1, "lb": CN_PER_LB, "lbs": CN_PER_LB, "kg": CN_PER_LB / KG_PER_LB}

WEIGHT = Total("Weight in cn, or a range of weights. Blank is 0.", whole=False, units=CN_UNITS, blank=0)
SCORE = Number("An ability score, 2 to 18.", table="abilities")

Weight = Annotated[float, WEIGHT]
Strength = Annotated[float | None, Number("Strength. Leave it out for no adjustment.", table="abilities")]
CombatAction = Annotated[
    Action, Choice("ataque, carrera, retroceso, retirada or levantarse, or the same in English.", Action)
]
Exhausted = Annotated[bool, YesNo("Whether the character is exhausted. Default: no.")]


@step
def allowance(rules: Rulebook, strength: float | None) -> float:
    """The cn that Strength carries for free; negative for the weak."""
    return 0 if strength is None else rules.setting.cn_per_bonus * ability_bonus(rules, strength)


@step
def load_band(rules: Rulebook, weight: float, strength: float | None) -> int:
    return band_of(rules.speed.limit, carga(rules, weight, strength))


@rule("cyclopedia", "660, 18")
def speed(
    rules: Rulebook,
    weight: Weight,
    strength: Strength = None,
    pace: Annotated[Pace, Choice("carrera (running, the default) or encuentro.", Pace)] = Pace.RUNNING,
) -> float:
    """Feet per round for the weight carried, indoors or out."""
    band = load_band(rules, weight, strength)
    return rules.speed.running[band] if pace == Pace.RUNNING else rules.speed.encounter[band]


@rule("cyclopedia", "660, 18")
def carga(rules: Rulebook, weight: Weight, strength: Strength = None) -> float:
    """Load in cn: the weight less 100 per point of Strength bonus, and at least 0."""
    return max(0, rounded(weight - allowance(rules, strength), 3))


@rule("cyclopedia", "18")
def ability_bonus(rules: Rulebook, score: Annotated[float, SCORE]) -> float:
    """The Cyclopedia adjustment for an ability score."""
    return rules.abilities.bonus[row_of(rules.abilities.score, score)]


@rule("cyclopedia", "210, 5")
def speed_text(rules: Rulebook, weight: Weight, strength: Strength = None) -> str:
    """Running and encounter speed together, as 120' (40')."""
    running = speed(rules, weight, strength, Pace.RUNNING)
    encounter = speed(rules, weight, strength, Pace.ENCOUNTER)
    return f"{running}' ({encounter}')"


@rule("cyclopedia", "660, 18")
def spare_load(rules: Rulebook, weight: Weight, strength: Strength = None) -> float:
    """The cn that can be added before speed drops; 0 at speed 0."""
    if carga(rules, weight, strength) > last_limit(rules.speed.limit) or speed(rules, weight, strength) == 0:
        return 0
    limit = rules.speed.limit[load_band(rules, weight, strength)]
    return max(0, rounded(limit - rounded(weight - allowance(rules, strength), 3), 3))


@rule("cyclopedia", "210, 5")
def shed_load(rules: Rulebook, weight: Weight, strength: Strength = None) -> float:
    """The cn to drop to reach the next faster band; 0 in the fastest."""
    load = carga(rules, weight, strength)
    return rounded(load - limit_below(rules.speed.limit, load), 3)


@rule("cyclopedia", '660, "kg"')
def weight_in(rules: Rulebook, cn: Weight, unit: Annotated[Unit, Choice("lb or kg.", Unit)]) -> float:
    """A weight in pounds or kilos: 10 cn = 1 lb = 0.45 kg."""
    pounds = cn / CN_PER_LB
    return rounded(pounds if unit == Unit.LB else pounds * KG_PER_LB, 6)


@rule("cyclopedia", "12")
def run_rounds(
    rules: Rulebook,
    constitution: Annotated[float, Number("Constitution.", least=1)],
    endurance_checks: Annotated[float, Number("Endurance checks passed, an hour each. Default: 0.")] = 0,
) -> float:
    """Rounds at full speed before exhaustion: 3 x Constitution, or longer with Endurance."""
    return max(rules.setting.rounds_per_con * constitution, rules.setting.endurance_rounds * endurance_checks)


@rule("cyclopedia", '660, 18, "retirada"')
def combat_move(
    rules: Rulebook,
    weight: Weight,
    strength: Annotated[float, Number("Strength.", table="abilities")],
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


@rule("cyclopedia", '"retirada"')
def attacker_bonus(rules: Rulebook, action: CombatAction, exhausted: Exhausted = False) -> float:
    """The bonus of those who attack the character: +2 in a retreat, and +2 more when exhausted."""
    retreating = rules.setting.retreat_bonus if action == Action.RETREAT else 0
    return retreating + (rules.setting.exhausted_bonus if exhausted else 0)


@rule("cyclopedia", "6")
def exhausted_damage(rules: Rulebook, damage: Annotated[float, Number("The damage rolled.")]) -> float:
    """The damage that an exhausted character deals: 2 less, and at least 1."""
    return max(rules.setting.least_damage, damage - abs(rules.setting.exhausted_damage))


@step
def mount_speed(rules: Rulebook, mount: str, weight: float) -> float:
    """Full speed up to the mount's load, and half up to twice that."""
    row = row_of(rules.mounts.name, mount)
    if weight <= rules.mounts.load[row]:
        return rules.mounts.speed[row]
    return rules.mounts.speed[row] // 2 if weight <= 2 * rules.mounts.load[row] else 0
