"""A load set against its bands, for a view to draw."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from xlrules.locale import FieldValue
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy


class GaugeBand(NamedTuple):
    """The weights at which someone has one pace."""

    # The greatest weight in it, for this very character. The last band's is infinite.
    top: float
    label: FieldValue
    pace: float

    @property
    def is_open(self) -> bool:
        return self.top == math.inf


def _to_a_thousandth(weight: float) -> float:
    return weight if weight == math.inf else tidy(rounded(weight, 3))


@dataclass(frozen=True)
class Gauge:
    """What a character or a mount carries, with the bands from the lightest to the heaviest."""

    weight: float
    unit: str
    bands: tuple[GaugeBand, ...]

    @classmethod
    def of(
        cls, weight: float, unit: str, limits: Iterable[tuple[float, float]], shown: Callable[[float], FieldValue]
    ) -> "Gauge":
        """Makes a gauge from pairs of a pace and its greatest weight. Above them all, one stands still."""
        bands: list[GaugeBand] = []
        for pace, limit in sorted([*limits, (0, math.inf)], key=lambda pair: pair[1]):
            top = _to_a_thousandth(limit)
            if top < 0 or (bands and top == bands[-1].top):  # no weight falls in it
                continue
            if bands and pace == bands[-1].pace:
                bands.pop()
            bands.append(GaugeBand(top, shown(pace), pace))
        return cls(_to_a_thousandth(weight), unit, tuple(bands))

    @property
    def band(self) -> GaugeBand:
        """The band that the weight is in."""
        return next(band for band in self.bands if self.weight <= band.top)

    @property
    def room(self) -> float | None:
        """The weight that can be added within the band. The last band has no end, and gives None."""
        return None if self.band.is_open else _to_a_thousandth(self.band.top - self.weight)

    @property
    def scale(self) -> tuple[GaugeBand, ...]:
        """The bands to draw, which leaves out one that is only for carrying nothing."""
        return tuple(band for band in self.bands if band.top > 0)

    @property
    def filled(self) -> float:
        """How far along the scale the weight is, from 0 to 1.

        Every band is drawn equally wide, so that its label fits, and the gauges of a party line up by pace.
        The last band is full at twice the weight at which it begins.
        """
        passed = [band.top for band in self.scale if band.top < self.weight]
        bottom, band = max(passed, default=0), self.scale[len(passed)]
        width = bottom if band.is_open else band.top - bottom
        within = min(max(self.weight - bottom, 0) / width, 1) if width else 0
        return (len(passed) + within) / len(self.scale)

    def plus(self, weight: float) -> "Gauge":
        """Gives the same gauge with more weight on it."""
        return replace(self, weight=_to_a_thousandth(self.weight + weight))
