"""A Cyclopedia character as someone to load with loot."""

from dataclasses import dataclass

from xlrules.games.cyclopedia import movement
from xlrules.rules.digits import rounded
from xlrules.rules.naming import recognise
from xlrules.rules.rulebook import Rulebook

_UNLIMITED = 10**12


@dataclass(frozen=True)
class Carrier:
    rules: Rulebook
    weight: float
    strength: float

    @property
    def coin(self) -> float:
        return self.rules.setting.coin_cn

    @property
    def item_names(self) -> list[str]:
        return self.rules.items.spellings

    def speed(self, extra: float = 0) -> float:
        return movement.speed(self.rules, self.weight + extra, self.strength)

    def room(self) -> dict[float, float]:
        load = rounded(self.weight - movement.allowance(self.rules, self.strength), 3)
        bands = zip(self.rules.speed.running, self.rules.speed.limit, strict=True)
        return {
            speed: rounded(min(limit - load, _UNLIMITED), 3) for speed, limit in bands if speed > 0 and limit >= load
        }

    def read_weight(self, typed: str) -> float:
        weight: float = movement.WEIGHT.read(self.rules, typed)
        return weight

    def weight_of(self, item: str) -> float | None:
        found = recognise(self.rules, "items", item)
        return None if found is None else self.rules.items.weight[found.row]
