"""A night's rest in the Cyclopedia: it ends exhaustion, for which half an hour is enough."""

from xlrules.games.cyclopedia.carrier import is_exhausted
from xlrules.games.cyclopedia.results import EXHAUSTED
from xlrules.games.filled import FilledSheet
from xlrules.games.rest import Bedtime, Replacement, Waking
from xlrules.locale import tr


def rest(sheet: FilledSheet, bedtime: Bedtime) -> Waking:
    if bedtime.nights and is_exhausted(sheet):
        return Waking([Replacement(EXHAUSTED, False)], [tr("is no longer exhausted")], facts={"was_exhausted": True})
    return Waking(news=[tr("wakes rested")], facts={"was_exhausted": False})
