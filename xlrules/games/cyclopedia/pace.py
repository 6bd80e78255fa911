"""How fast a Cyclopedia party moves with its mounts, and who holds it back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlrules.games.cyclopedia import carrier
from xlrules.games.filled import FilledSheet
from xlrules.games.party import NOBODY_PLAYS, Member, down_lines
from xlrules.locale import Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy

# The book's encounter speed is a third of the running speed. The table of mounts has only the latter.
_RUNNING_TO_ENCOUNTER = 3
# So many who set the pace get a sentence each.
_TOLD_APART = 2


class Mount(NamedTuple):
    name: str
    load: float
    speed: float
    # The weight that it must shed to go faster.
    shed: float
    ridden: bool

    @classmethod
    def of(cls, sheet: FilledSheet) -> "Mount | None":
        if not carrier.has_mount(sheet):
            return None
        load, limit = sheet.named("out_mount_load"), sheet.number("out_mount_limit") or 0
        shed = min((load - each for each in (limit, 2 * limit) if load > each), default=0)
        return cls(
            sheet.named("calc_mount"),
            load,
            sheet.named("out_mount_speed"),
            tidy(rounded(shed, 3)),
            carrier.rides(sheet),
        )


@dataclass
class Mover(Member):
    weight: float
    load: float
    # Their speeds on foot.
    running: float
    encounter: float
    spare: float
    shed: float
    # How many rounds they can run before exhaustion. None without a Constitution.
    rounds: float | None
    exhausted: bool
    mount: Mount | None

    @property
    def chase_feet(self) -> float | None:
        return None if self.rounds is None else self.rounds * self.running

    @property
    def on_foot(self) -> float:
        """The speed at which they can run now. The exhausted run at their encounter speed."""
        return self.encounter if self.exhausted else self.running

    @property
    def pacing_mount(self) -> Mount | None:
        """The mount, if it sets this character's pace: it is ridden, or is slower than whoever leads it."""
        return self.mount if self.mount and (self.mount.ridden or self.mount.speed < self.on_foot) else None

    @property
    def speed(self) -> float:
        return self.pacing_mount.speed if self.pacing_mount else self.on_foot

    @property
    def encounter_speed(self) -> float:
        """Their speed in an encounter, which is the mount's if they ride it, or lead it and it is slower."""
        if self.mount is None:
            return self.encounter
        mounted = self.mount.speed // _RUNNING_TO_ENCOUNTER
        return mounted if self.mount.ridden else min(mounted, self.encounter)

    @property
    def to_shed(self) -> float:
        return self.pacing_mount.shed if self.pacing_mount else self.shed


def slowest(members: Sequence[Mover]) -> list[Mover]:
    counting = [who for who in members if who.counts]
    speed = min((who.speed for who in counting), default=0)
    return [who for who in counting if who.speed == speed]


def _party_speed(counting: Sequence[Mover]) -> Message:
    running, encounter = min(who.speed for who in counting), min(who.encounter_speed for who in counting)
    if running == 0:
        return tr("The party stands still.")
    return tr("The party moves at {running}' ({encounter}').", running=running, encounter=encounter)


def _walkers_holding_back(slowest: Sequence[Mover]) -> Iterator[Message]:
    """Tells what each must shed. Often it is most of the party, and then one sentence serves."""
    walkers = [who for who in slowest if who.shed and who.on_foot == who.speed and not (who.mount and who.mount.ridden)]
    if len(walkers) > _TOLD_APART:
        loads = [tr("{name} {cn} cn", name=who.label, cn=who.shed) for who in walkers]
        yield tr("To go faster, all these must shed weight: {loads}.", loads=loads)
    else:
        for who in walkers:
            yield tr("{name} sets the pace, and must shed {cn} cn to go faster.", name=who.label, cn=who.shed)


def _mount_holding_back(who: Mover) -> Iterator[Message]:
    mount, is_ridden = who.mount, who.mount and who.mount.ridden
    if mount and mount.speed == 0:
        yield tr(
            "The mount of {name} ({mount}) cannot move: it must shed {cn} cn.",
            name=who.label,
            mount=mount.name,
            cn=mount.shed,
        )
    elif mount and mount.shed and mount.speed == who.speed:
        yield tr(
            "The mount of {name} ({mount}) sets the pace, and must shed {cn} cn to go faster.",
            name=who.label,
            mount=mount.name,
            cn=mount.shed,
        )
    elif mount and not is_ridden and mount.speed < who.on_foot:
        yield tr("The mount of {name} ({mount}) sets the pace.", name=who.label, mount=mount.name)


def hindrance_lines(members: Sequence[Mover]) -> list[Message]:
    """Names those who are exhausted and on foot, and those who are down."""
    exhausted = [
        tr("{name} is exhausted, and runs at only {speed}'.", name=who.label, speed=who.on_foot)
        for who in members
        if who.counts and who.exhausted and not (who.mount and who.mount.ridden)
    ]
    return [*exhausted, *down_lines(members)]


def pace_lines(members: Sequence[Mover]) -> list[Message]:
    """Returns the lines that tell the party's speed, who sets it, and what they must shed."""
    counting = [who for who in members if who.counts]
    if not counting:
        return down_lines(members) or [NOBODY_PLAYS]
    lines = [_party_speed(counting), *_walkers_holding_back(slowest(members))]
    lines += (line for who in slowest(members) for line in _mount_holding_back(who))
    for who in counting:
        if who.mount and who.mount.ridden:
            lines.append(
                tr("{name} rides ({mount}), at {speed}'.", name=who.label, mount=who.mount.name, speed=who.speed)
            )
    return [*lines, *hindrance_lines(members)]
