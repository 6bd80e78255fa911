"""A Sombra character as someone to load with loot. Their pace is the lightness of their load."""

from xlrules.games.filled import FilledSheet
from xlrules.games.gauge import Gauge
from xlrules.games.loot import Carrier, LootView
from xlrules.games.sombra import armour
from xlrules.games.sombra.goods import STOCK
from xlrules.games.sombra.words import Load
from xlrules.locale import Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.lookup import row_of
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.words import Coin

_BY_PACE = (Load.OVERLOADED, Load.HEAVY, Load.MEDIUM, Load.LIGHT, Load.NONE)


def _limits(rules: Rulebook, strength: float) -> list[tuple[float, float]]:
    """Pairs each pace with the greatest weight that this Strength carries at it."""
    table, row = rules.carrying, row_of(rules.carrying.score, strength)
    limits = {Load.NONE: 0, Load.LIGHT: table.light[row], Load.MEDIUM: table.medium[row], Load.HEAVY: table.heavy[row]}
    return [(_BY_PACE.index(grade), limit) for grade, limit in limits.items()]


def carrier(rules: Rulebook, kg: float, strength: float) -> Carrier:
    room = {pace: rounded(limit - kg, 3) for pace, limit in _limits(rules, strength) if limit >= kg}
    return Carrier(rules.setting.coin_kg, room)


def strength_now(sheet: FilledSheet) -> float:
    """Returns the Strength with which a character carries: after fatigue, on a sheet that knows of it."""
    strength: float = sheet.number("calc_strength_now") or sheet.named("calc_strength")
    return strength


class SombraLoot(LootView):
    unit, weight, stock, measure = "kg", armour.KILOS, STOCK, "load"
    good_pace = _BY_PACE.index(Load.LIGHT)

    def carrier(self, sheet: FilledSheet) -> Carrier:
        return carrier(sheet.rules, sheet.named("out_weight"), strength_now(sheet))

    def gauge(self, sheet: FilledSheet) -> Gauge:
        return Gauge.of(sheet.named("out_weight"), self.unit, _limits(sheet.rules, strength_now(sheet)), self.shown)

    def worths(self, rules: Rulebook) -> dict[Coin, float]:
        return dict(zip(rules.coinage.words.coin, rules.coinage.gold, strict=True))

    def shown(self, pace: float) -> Load:
        return _BY_PACE[int(pace)]

    def as_json(self, pace: float) -> str:
        return self.shown(pace).text("en")

    def outcome(self, before: float, after: float, room: float) -> list[Message]:
        return [
            tr("The worst load is still {load}.", load=self.shown(after))
            if before == after
            else tr("The worst load is {after} ({before} before).", after=self.shown(after), before=self.shown(before)),
            tr("Before this, it could take up to {kg} kg without making that worse.", kg=room),
        ]

    def pace_news(self, before: float, after: float) -> Message:
        if before == after:
            return tr("keeps the same load: {load}", load=self.shown(after))
        return tr("has another load now: {after} ({before} before)", after=self.shown(after), before=self.shown(before))

    def if_split_evenly(self, pace: float) -> Message:
        return tr("With the weight split evenly, the worst load would be {load}.", load=self.shown(pace))
