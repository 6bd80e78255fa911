"""What is struck and what strikes it, as the GM says, and what each blow does to the two."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from xlrules.games.filled import FilledSheet
from xlrules.games.marks import Marks
from xlrules.games.possessions import list_rows
from xlrules.games.scenes import CHECK_TOTAL, RowName, Stage
from xlrules.games.sombra import objects
from xlrules.games.sombra.carrier import strength_now
from xlrules.games.sombra.hero import Hero
from xlrules.games.sombra.marks import row_stands_in, strength_stands_in
from xlrules.games.sombra.weapons import strength_damage
from xlrules.games.sombra.words import State
from xlrules.layout.form import SIGNED, WHOLE
from xlrules.locale import Message, tr
from xlrules.rules.lookup import row_of
from xlrules.rules.naming import recognise
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import NA, RuleError, tidy

_MOST_BLOWS = 12


class Breakable(NamedTuple):
    material: RowName
    cm: float

    @property
    def made(self) -> tuple[Rulebook, str, float]:
        """The arguments by which the rules know it."""
        return self.material.rules, self.material.name, self.cm

    @property
    def hp(self) -> float:
        return objects.object_hp(*self.made)


@dataclass(frozen=True)
class Assault:
    """A character with a weapon, before a door."""

    rules: Rulebook
    who: Hero
    door: Breakable
    weapon: RowName
    dice: float
    sides: float
    bonus: float
    multiplier: float
    head: Breakable
    is_masterwork: bool
    magic_rd: float
    is_unbreakable: bool
    # The signs of the figures that follow from all this.
    sign: str

    @property
    def most_damage(self) -> float:
        return objects.most_damage(self.rules, self.dice, self.sides, self.bonus)

    @property
    def critical(self) -> float:
        return objects.crit_damage(self.rules, self.most_damage, self.multiplier)

    def door_loss(self, damage: float) -> float:
        return objects.object_damage(self.rules, damage, self.door.material.name)

    def weapon_loss(self, damage: float) -> float:
        door, head = self.door, self.head
        protection = self.is_masterwork, self.magic_rd, self.is_unbreakable
        return objects.weapon_damage(
            self.rules, damage, door.material.name, door.cm, head.material.name, head.cm, *protection
        )


class Harm(NamedTuple):
    """What one blow does to the door or to the weapon."""

    before: float
    loss: float = 0
    # It is 0 if there is no check, or if the blow takes the last PR anyway.
    dc: float = 0
    total: float | None = None
    # The worst so far. A check that has yet to be rolled counts as passed.
    state: State = State.INTACT

    @property
    def after(self) -> float:
        return max(0, self.before - self.loss)

    @property
    def awaits_roll(self) -> bool:
        return bool(self.dc) and self.total is None


class Blow(NamedTuple):
    damage: float
    door: Harm
    weapon: Harm

    @property
    def breaks_door(self) -> bool:
        return self.door.state is State.DESTROYED

    @property
    def breaks_weapon(self) -> bool:
        return self.weapon.state in (State.DISABLED, State.DESTROYED)


def _weapons(rules: Rulebook) -> list[RowName]:
    gear = rules.gear
    names = [name for name, dice, sides in zip(gear.name, gear.dice, gear.sides, strict=True) if dice and sides]
    if not names:
        raise RuleError(NA, tr("the catalogue has no weapon with dice: add one to the house rules"))
    return [RowName(rules, gear, name) for name in sorted(names)]


def _materials(rules: Rulebook) -> list[RowName]:
    if not rules.materials.rows:
        raise RuleError(NA, tr("the table of materials is empty: add one to the house rules"))
    return [RowName(rules, rules.materials, name) for name in rules.materials.name]


def _own_weapon(rules: Rulebook, who: Hero) -> str:
    """Names the first weapon that a character has at hand, if any."""
    found = (recognise(rules, "gear", weapon.name) for weapon in who.kit.weapons or [] if weapon.at_hand)
    return next((rules.gear.name[each.row] for each in found if each), "")


def _usual_bonus(rules: Rulebook, sheet: FilledSheet, weapon: str) -> float:
    """Gives the bonus to damage on the weapon's line of the sheet; without one, what Strength adds."""
    for line in list_rows(sheet, "attack_weapon", "read_attack_weapon", "attack_damage_bonus"):
        if line.get("read_attack_weapon") == weapon and isinstance(bonus := line.get("attack_damage_bonus"), float):
            return tidy(bonus)
    return strength_damage(rules, weapon, strength_now(sheet))


def _ask_breakable(
    stage: Stage[Hero], rules: Rulebook, key: str, labels: tuple[Message, Message], usual: str
) -> Breakable:
    material = stage.row(f"{key}_material", labels[0], _materials(rules), usual)
    return Breakable(material, stage.number(f"{key}_cm", labels[1], objects.THICKNESS, rules.setting.base_cm))


def ask_assault(stage: Stage[Hero]) -> Assault:
    stage.heading(tr("Who strikes"))
    who = stage.character("who", tr("Character"))
    sheet = stage.sheet_of(who)
    # These are the campaign's, with any weapon that the player added to their catalogue.
    rules = sheet.todays_rules
    weapon = stage.row("weapon", tr("Weapon"), _weapons(rules), _own_weapon(rules, who))
    usual = _usual_bonus(rules, sheet, weapon.name)
    bonus = stage.number("bonus", tr("Damage bonus"), SIGNED, usual)
    stage.heading(tr("The door"))
    door = _ask_breakable(stage, rules, "door", (tr("Door's material"), tr("Door's thickness (cm)")), "madera")
    stage.heading(tr("The weapon"))
    head = _ask_breakable(stage, rules, "weapon", (tr("Weapon's material"), tr("Weapon's thickness (cm)")), "hierro")
    magic_rd = stage.number("magic_rd", tr("Magic RD"), WHOLE, 0)
    is_masterwork = stage.yes_no("masterwork", tr("Masterwork?"))
    is_unbreakable = stage.yes_no("unbreakable", tr("Unbreakable?"))
    rows_stand_in = any(row_stands_in(row.table, row.name) for row in (weapon, door.material, head.material))
    stands_in = rows_stand_in or (bonus == usual and strength_stands_in(sheet))
    marks = Marks({} if bonus == usual else {"blow": usual}, ["blow"] if stands_in else [])
    gear, row = rules.gear, row_of(rules.gear.name, weapon.name)
    dice = gear.dice[row], gear.sides[row], bonus, max(objects.MULTIPLIER.least, gear.critical[row] or 0)
    return Assault(rules, who, door, weapon, *dice, head, is_masterwork, magic_rd, is_unbreakable, marks.sign("blow"))


def _harm(stage: Stage[Hero], thing: Breakable, last: Harm, loss: float, key: str, label: Message) -> Harm:
    rules, before = thing.material.rules, last.after
    dc = objects.loss_dc(rules, loss, objects.object_threshold(*thing.made)) if 0 < loss < before else 0
    total = stage.number(key, tr("{check} (DC {dc})", check=label, dc=dc), CHECK_TOTAL, None) if dc else None
    state = objects.loss_state(rules, loss, before, dc, dc if total is None else total)
    return Harm(before, loss, dc, total, max(last.state, state, key=list(State).index))


def blow_name(number: int) -> Message:
    return tr("Blow {number}", number=number)


def ask_blows(stage: Stage[Hero], assault: Assault) -> Iterator[Blow]:
    """Strikes until something breaks, or until it is plain that nothing will."""
    blow = Blow(0, Harm(assault.door.hp), Harm(assault.head.hp))
    for number in range(1, _MOST_BLOWS + 1):
        stage.heading(blow_name(number), is_of_a_step=True)
        damage = stage.number(f"damage-{number}", tr("Damage"), WHOLE, assault.critical)
        door_loss, weapon_loss = assault.door_loss(damage), assault.weapon_loss(damage)
        blow = Blow(
            damage,
            _harm(stage, assault.door, blow.door, door_loss, f"door_check-{number}", tr("Door's check")),
            _harm(stage, assault.head, blow.weapon, weapon_loss, f"weapon_check-{number}", tr("Weapon's check")),
        )
        yield blow
        is_futile = not door_loss and not weapon_loss and not stage.typed(f"damage-{number}")
        if blow.breaks_door or blow.breaks_weapon or is_futile:
            return
