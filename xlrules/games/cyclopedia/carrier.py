"""A Cyclopedia character, and their mount, as someone to load with loot."""

from collections.abc import Iterable

from xlrules.games.cyclopedia import career, movement
from xlrules.games.cyclopedia.gains import level_gains
from xlrules.games.cyclopedia.goods import STOCK
from xlrules.games.filled import FilledSheet
from xlrules.games.gauge import Gauge
from xlrules.games.loot import RIDING, UNLIMITED, Carrier, LootView, Room
from xlrules.locale import Message, tr
from xlrules.locale.remedies import NameCell
from xlrules.rules.digits import rounded
from xlrules.rules.lookup import row_of
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.words import Coin


def _room(limits: Iterable[tuple[float, float]], weight: float) -> Room:
    rooms = ((speed, rounded(min(limit - weight, UNLIMITED), 3)) for speed, limit in limits if speed > 0)
    return {speed: room for speed, room in rooms if room >= 0}


def _own_limits(rules: Rulebook, strength: float, exhausted: bool) -> list[tuple[float, float]]:
    """Pairs each speed on foot with the greatest weight that this Strength carries at it."""
    speeds = rules.speed.encounter if exhausted else rules.speed.running
    allowance = movement.allowance(rules, strength)
    return [(speed, limit + allowance) for speed, limit in zip(speeds, rules.speed.limit, strict=True)]


def _mount_limits(rules: Rulebook, mount: str) -> list[tuple[float, float]]:
    full = rules.mounts.load[row_of(rules.mounts.name, mount)]
    return [(movement.mount_speed(rules, mount, limit), limit) for limit in (full, 2 * full)]


def own_room(rules: Rulebook, weight: float, strength: float, exhausted: bool = False) -> Room:
    return _room(_own_limits(rules, strength, exhausted), weight)


def mount_room(rules: Rulebook, mount: str, load: float) -> Room:
    return _room(_mount_limits(rules, mount), load)


def is_exhausted(sheet: FilledSheet) -> bool:
    return sheet.named("calc_exhausted") is True


def has_mount(sheet: FilledSheet) -> bool:
    return sheet.number("out_mount_speed") is not None and sheet.number("out_mount_load") is not None


def rides(sheet: FilledSheet) -> bool:
    return has_mount(sheet) and bool(sheet.number("calc_rider"))


class CyclopediaLoot(LootView):
    unit, weight, stock, measure = "cn", movement.WEIGHT, STOCK, "speed"

    def carrier(self, sheet: FilledSheet) -> Carrier:
        rules = sheet.rules
        weight, strength = sheet.named("out_weight"), sheet.named("calc_strength")
        own = RIDING if rides(sheet) else own_room(rules, weight, strength, is_exhausted(sheet))
        mount = (
            mount_room(rules, sheet.named("calc_mount"), sheet.named("out_mount_load")) if has_mount(sheet) else None
        )
        return Carrier(rules.setting.coin_cn, own, mount)

    def gauge(self, sheet: FilledSheet) -> Gauge:
        limits = _own_limits(sheet.rules, sheet.named("calc_strength"), is_exhausted(sheet))
        return Gauge.of(sheet.named("out_weight"), self.unit, limits, self.shown)

    def mount_gauge(self, sheet: FilledSheet) -> Gauge | None:
        if not has_mount(sheet):
            return None
        limits = _mount_limits(sheet.rules, sheet.named("calc_mount"))
        return Gauge.of(sheet.named("out_mount_load"), self.unit, limits, self.shown)

    def worths(self, rules: Rulebook) -> dict[Coin, float]:
        return dict(zip(rules.coins.words.coin, rules.coins.gold, strict=True))

    def experience_bonus(self, sheet: FilledSheet) -> float:
        return career.experience_bonus(sheet)

    def level_earned_with(self, sheet: FilledSheet, points: float) -> float | None:
        now, then = career.standing(sheet), career.standing(sheet, points)
        return then.earned if now and then and then.earned > max(now.level, now.earned) else None

    def level_gains(self, sheet: FilledSheet, old: float, new: float) -> list[Message]:
        return level_gains(sheet, int(old), int(new))

    def doubts(self, sheet: FilledSheet) -> list[Message]:
        return [
            tr("its experience bonus depends on a score that it has no cell for: {remedy}", remedy=NameCell(key.word))
            for key in career.requisites_without_a_cell(sheet)
        ]

    def shown(self, pace: float) -> str:
        return f"{pace}'"

    def outcome(self, before: float, after: float, room: float) -> list[Message]:
        return [
            tr("The party still moves at {pace}'.", pace=after)
            if before == after
            else tr("The party moves at {after}' ({before}' before).", after=after, before=before),
            tr("Before this, it could take up to {cn} cn without slowing down.", cn=room),
        ]

    def pace_news(self, before: float, after: float) -> Message:
        if before == after:
            return tr("still moves at {pace}'", pace=after)
        return tr("now moves at {after}' ({before}' before)", after=after, before=before)

    def if_split_evenly(self, pace: float) -> Message:
        return tr("With the weight split evenly, it would move at {pace}'.", pace=pace)
