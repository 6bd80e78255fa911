"""A door: its PR and the weapon's, worn down blow by blow."""

import math
from collections.abc import Iterator

from xlrules.games.marks import legend_of
from xlrules.games.outcome import (
    Exhibit,
    HitPointBar,
    OddsBar,
    OddsChart,
    OddsGroup,
    Omen,
    SceneOutcome,
    TitledTable,
    WearChart,
    WearStep,
)
from xlrules.games.party import FigureTable
from xlrules.games.scenes import Scene, Stage
from xlrules.games.sombra import objects
from xlrules.games.sombra.blows import Assault, Blow, Breakable, Harm, ask_assault, ask_blows, blow_name
from xlrules.games.sombra.hero import Hero
from xlrules.games.sombra.marks import row_stands_in
from xlrules.games.sombra.words import State
from xlrules.locale import FieldValue, Message, joined, tr, tr_count

_DOOR, _WEAPON = tr("Door"), tr("Weapon")
# In Spanish these agree with a door and with a weapon, which the sheet's own words for an object do not.
_STATES = dict(
    zip(
        State,
        (
            tr("intact", context="door or weapon"),
            tr("damaged", context="door or weapon"),
            tr("disabled", context="door or weapon"),
            tr("destroyed", context="door or weapon"),
        ),
        strict=True,
    )
)


def _toughness(assault: Assault) -> TitledTable:
    def row(label: Message, thing: Breakable) -> list[FieldValue]:
        made, material = thing.made, thing.material
        sign = "~" if row_stands_in(material.table, material.name) else ""
        figures = (
            objects.object_hardness(*made),
            objects.object_rd(assault.rules, material.name),
            thing.hp,
            f"{objects.object_fort(*made):+}",
            objects.object_threshold(*made),
        )
        what = tr("{thing}: {material}, {cm} cm", thing=label, material=material, cm=thing.cm)
        return [what, *(joined([figure, sign], "") for figure in figures)]

    headers = tr("What it is"), tr("Dureza"), tr("RD"), tr("PR"), tr("Fortitude"), tr("Threshold")
    return TitledTable(tr("Toughness"), FigureTable(headers, [row(_DOOR, assault.door), row(_WEAPON, assault.head)]))


def _check(thing: Message, harm: Harm) -> Iterator[Message]:
    if harm.total is not None and harm.total < harm.dc:
        by = harm.dc - harm.total
        yield tr("{thing}: {total} fails DC {dc} by {by}.", thing=thing, total=harm.total, dc=harm.dc, by=by)
    elif harm.total is not None:
        yield tr("{thing}: {total} reaches DC {dc}.", thing=thing, total=harm.total, dc=harm.dc)


def _working(assault: Assault, blow: Blow) -> Iterator[Message]:
    yield tr(
        "Damage {damage}, less RD {rd}: the door loses {loss} PR.",
        damage=joined([blow.damage, assault.sign], ""),
        rd=objects.object_rd(assault.rules, assault.door.material.name),
        loss=blow.door.loss,
    )
    yield from _check(_DOOR, blow.door)
    if blow.weapon.loss:
        yield tr("The weapon loses {loss} PR.", loss=blow.weapon.loss)
        yield from _check(_WEAPON, blow.weapon)


def _bar(label: Message, thing: Breakable, harm: Harm, omen: Omen) -> HitPointBar:
    state = tr("roll the check!") if harm.awaits_roll else _STATES[harm.state]
    return HitPointBar(label, thing.hp, harm.before, harm.after, state, omen)


def _wear(assault: Assault, blows: list[Blow]) -> WearChart:
    steps, harms_weapon = [], any(blow.weapon.loss for blow in blows)
    for number, blow in enumerate(blows, 1):
        bars = [_bar(_DOOR, assault.door, blow.door, Omen.GOOD if blow.breaks_door else Omen.OPEN)]
        if harms_weapon:
            bars.append(_bar(_WEAPON, assault.head, blow.weapon, Omen.BAD if blow.breaks_weapon else Omen.OPEN))
        steps.append(WearStep(blow_name(number), bars, list(_working(assault, blow))))
    return WearChart(tr("PR left, blow by blow"), steps)


def _states(assault: Assault, label: Message, thing: Breakable, harm: Harm) -> OddsGroup:
    """Gives the chance of each state: that of it or a better one, less that of a better one."""
    rules, fort = assault.rules, objects.object_fort(*thing.made)
    margins = 0, rules.setting.damaged_margin, rules.setting.disabled_margin
    at_worst = [*(objects.survival_chance(rules, harm.loss, harm.before, harm.dc, fort, by) for by in margins), 1]
    bars = [
        OddsBar(state, max(0, chance - better), assault.sign)
        for state, chance, better in zip(State, at_worst, [0, *at_worst], strict=False)
    ]
    return OddsGroup(label, bars, tr("d20{bonus:+} against DC {dc}", bonus=fort, dc=harm.dc))


def _next_roll(assault: Assault, blows: list[Blow]) -> Iterator[OddsChart]:
    for number, blow in enumerate(blows, 1):
        sides = (_DOOR, assault.door, blow.door), (_WEAPON, assault.head, blow.weapon)
        if groups := [_states(assault, label, thing, harm) for label, thing, harm in sides if harm.awaits_roll]:
            yield OddsChart(tr("What the check of blow {number} may do", number=number), groups)
            return


def _verdict(assault: Assault, blows: list[Blow]) -> Iterator[Message]:
    last, number, loss = blows[-1], len(blows), assault.door_loss(assault.critical)
    if last.breaks_door:
        yield tr("{name} breaks the door with blow {number}.", name=assault.who.label, number=number)
    if last.breaks_weapon:
        yield tr("The weapon breaks with blow {number}.", number=number)
    if not last.breaks_door and loss:
        yield tr_count(
            "The door has {hp} PR left, which takes {count} more blow.",
            "The door has {hp} PR left, which takes {count} more blows.",
            count=math.ceil(last.door.after / loss),
            hp=last.door.after,
        )
    elif not last.breaks_door:
        yield tr("Not even a critical with this weapon gets past the door's RD.")


def _notes(assault: Assault, blows: list[Blow]) -> Iterator[Message]:
    yield tr(
        "A door cannot dodge, so each blow is a critical, which does half of the most that a critical could. "
        "With {weapon} ({dice}d{sides}{bonus:+}), the top damage of {most} is multiplied by {multiplier} for the "
        "critical and then halved: {critical}, unless you type other damage.",
        weapon=assault.weapon,
        dice=assault.dice,
        sides=assault.sides,
        bonus=assault.bonus,
        multiplier=assault.multiplier,
        most=assault.most_damage,
        critical=assault.critical,
    )
    if not any(blow.weapon.loss for blow in blows):
        yield tr("The weapon takes no harm.")
    if any(blow.door.awaits_roll or blow.weapon.awaits_roll for blow in blows):
        yield tr("A check counts as passed until you type its total. If it fails, things may break sooner.")
    yield from legend_of(assault.sign)


def _play(stage: Stage[Hero]) -> SceneOutcome:
    assault = ask_assault(stage)
    blows = list(ask_blows(stage, assault))
    exhibits: list[Exhibit] = [_wear(assault, blows), *_next_roll(assault, blows), _toughness(assault)]
    return SceneOutcome(list(_verdict(assault, blows)), exhibits, list(_notes(assault, blows)))


DOOR = Scene(
    "door", tr("A door"), tr("Someone breaks it down. See what each blow does to it, and to the weapon."), _play
)
