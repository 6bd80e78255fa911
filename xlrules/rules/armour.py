"""Sombra: armour, load and swimming. Source: isladenippur.blogspot.com/2014/07/"""

from typing import Annotated

from xlrules.rules.arguments import LARGEST, Choice, Name, Number, Total, YesNo
from xlrules.rules.catalogue import rule, step
from xlrules.rules.lookup import rounded, row_of
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import NUM, RuleError
from xlrules.rules.words import Load, Stacking

# Half a kilo to the pound, the rate at which the stand-in tables were converted.
KG_UNITS = {"kg": 1, "kilos": 1, "g": 0.001, "lb": 0.5, "lbs": 0.5, "cn": 0.05}

SIGNED = Number("A whole number.", least=-LARGEST)
SCORE = Number("An ability score, 1 or more.", least=1)
STRENGTH = Number("Strength, 1 to 29.", table="carrying")
KILOS = Total("Weight in kg, or a range of weights. Blank is 0.", whole=False, units=KG_UNITS, blank=0)
ARMOUR = Name("The armour's name, or its penalty. Blank or ninguna is none.", "armour", SIGNED, blank=None)
SHIELD = Name("The shield's name, or its penalty. Blank or ninguna is none.", "armour", SIGNED, blank=None)

Piece = str | float | None
Armour = Annotated[Piece, ARMOUR]
Shield = Annotated[Piece, SHIELD]
Strength = Annotated[float | None, Number("Strength. Leave it out for no modifier.", least=1)]
Proficient = Annotated[bool, YesNo("Whether the character is proficient with the armour. Default: yes.")]
Grade = Annotated[Load, Choice("ninguna, ligera, media or pesada, or the same in English.", Load, blank=Load.NONE)]


@step
def piece_penalty(rules: Rulebook, piece: Piece) -> float:
    if piece is None:
        return 0
    return -abs(rules.armour.penalty[row_of(rules.armour.name, piece)] if isinstance(piece, str) else piece)


@step
def worn_penalty(rules: Rulebook, armour: Piece, shield: Piece, doubled: bool) -> float:
    """Armour plus shield. Doubled, even leather costs a point."""
    total = piece_penalty(rules, armour) + piece_penalty(rules, shield)
    return min(rules.setting.armour_factor * total, -abs(rules.setting.least_doubled)) if doubled else total


@step
def together(rules: Rulebook, armour: float, load: float) -> float:
    return armour + load if rules.choice.armour_and_load == Stacking.ADD else min(armour, load)


@rule("sombra", '"cota de escamas"')
def swim_penalty(
    rules: Rulebook, armour: Armour, load: Grade = Load.NONE, strength: Strength = None, shield: Shield = None
) -> float:
    """The penalty to swim: the armour's doubled, with the load counted one grade worse."""
    # The post defines swimming in armour as wearing it without proficiency.
    worn = skill_penalty(rules, armour, strength, shield, False)
    return together(rules, worn, load_penalty(rules, load, True))


@rule("sombra", "14")
def ability_mod(rules: Rulebook, score: Annotated[float, SCORE]) -> float:
    """The Sombra modifier for an ability score: (score - 10) / 2, rounded down."""
    return (score - 10) // 2


@rule("sombra", "17, 10")
def load_grade(rules: Rulebook, kg: Annotated[float, KILOS], strength: Annotated[float, STRENGTH]) -> Load:
    """The grade of a load: ninguna, ligera, media, pesada or excesiva."""
    carried = rounded(kg, 3)
    row = row_of(rules.carrying.score, strength)
    if carried == 0:
        return Load.NONE
    if carried <= rules.carrying.light[row]:
        return Load.LIGHT
    if carried <= rules.carrying.medium[row]:
        return Load.MEDIUM
    return Load.HEAVY if carried <= rules.carrying.heavy[row] else Load.OVERLOADED


@rule("sombra", '"pesada", TRUE')
def load_penalty(
    rules: Rulebook,
    load: Grade,
    swimming: Annotated[bool, YesNo("Whether the character is swimming. Default: no.")] = False,
) -> float:
    """The penalty for a grade of load, on land or swimming."""
    if load == Load.OVERLOADED:
        raise RuleError(NUM, 'load: "excesiva" is more than the character can move with: drop weight')
    row = row_of(rules.loads.words.load, load)
    return -abs(rules.loads.swimming[row] if swimming else rules.loads.land[row])


@rule("sombra", '"camisote de mallas", 14')
def skill_penalty(
    rules: Rulebook, armour: Armour, strength: Strength = None, shield: Shield = None, proficient: Proficient = True
) -> float:
    """The armour's penalty to Dexterity skills and Atletismo. Strength can only make it worse."""
    if armour is None and shield is None:
        return 0
    weakness = 0 if strength is None else min(0, ability_mod(rules, strength))
    return worn_penalty(rules, armour, shield, not proficient) + weakness


@rule("sombra", '"cota de escamas", 14')
def combat_penalty(
    rules: Rulebook, armour: Armour, strength: Strength = None, shield: Shield = None, proficient: Proficient = True
) -> float:
    """The armour's penalty to Attack and Reflexes, which the Strength modifier offsets."""
    if armour is None and shield is None:
        return 0
    modifier = 0 if strength is None else ability_mod(rules, strength)
    return min(0, worn_penalty(rules, armour, shield, not proficient) + modifier)


@rule("sombra", "1, 10")
def check_chance(
    rules: Rulebook,
    bonus: Annotated[float, Number("The total added to the d20.", least=-LARGEST)],
    dc: Annotated[float, Number("The difficulty; calm water is 10.", least=-LARGEST)],
) -> float:
    """The chance, 0 to 1, that d20 + bonus reaches the DC."""
    return max(0, min(20, 21 + bonus - dc)) / 20
