"""Points out where a sheet and its home-made master have different things in a cell, and which of them stays."""

from collections.abc import Callable, Iterator, Set

from xlrules.character.own_cells import added_tabs
from xlrules.character.own_weight import gear_of
from xlrules.character.saved_values import same
from xlrules.formula.address import Cell
from xlrules.formula.meaning import are_same
from xlrules.locale import Message, first_few, tr
from xlrules.template.handout.disclosure import content_of
from xlrules.template.move.following import Following
from xlrules.template.move.places import Places

_LISTED = 8


def _may_be_a_rule(places: Places, now: Cell) -> bool:
    """Whether the master has a formula in a cell, or more than a 0 in one that has no name."""
    is_named = any(area.holds(now) for area in places.survey.template.inputs.values())
    return bool(places.new.formula(now) or (places.new.value(now) and not is_named))


def _differs(places: Places, was: Cell, now: Cell) -> bool:
    old, new = places.old, places.new
    return not same(old.formula(was) or old.value(was), new.formula(now) or new.value(now))


def _stays_different(places: Places, was: Cell, now: Cell, following: Callable[[Cell, str], Following]) -> bool:
    """Whether a cell is not the master's once it is in its new place, where a formula has followed what it reads."""
    own, masters = places.old.formula(was), places.new.formula(now)
    if own and masters:
        return not are_same(following(was, places.new.tabs[now[0]].title)(own), masters, now[1:])
    return _differs(places, was, now)


def _has_another_kit(places: Places, gear: Set[Cell]) -> bool:
    """Whether the GM has changed or added to the master's gear since the sheet was given it."""
    survey = places.survey
    for now in gear & places.sources.keys() if survey.character.master else ():
        was = survey.from_new.find(now)
        # A row that the player cleared differs too, and that is no change of the GM's.
        is_as_given = was and was not in survey.players and places.old.is_filled(was) == (was in survey.former_places)
        if was and is_as_given and _differs(places, was, now):
            return True
    return False


def _filled_again(places: Places, ours: Set[int]) -> Iterator[Cell]:
    """Yields the unnamed cells that the sheet was given and has emptied. `ours` are the tabs that we add."""
    survey = places.survey
    emptied = (was for was in survey.former_places if was and not places.old.is_filled(was))
    for now in map(survey.to_new.find, sorted(emptied)) if survey.character.master else ():
        if now and now not in places.sources and places.new.is_filled(now) and now[0] not in ours:
            yield now


def deviations(places: Places, following: Callable[[Cell, str], Following]) -> Iterator[Message]:
    """Yields notes on the cells in which a sheet and its master differ. Only the GM knows which of those are rules."""
    old, new, stamp = places.old, places.new, places.survey.template.character.stamp
    if not places.survey.template.is_master or (stamp and stamp.is_whole_sheet):
        return
    gear, ours = gear_of(new), added_tabs(new)
    kept = [
        tr("{cell} ({own}, not {masters})", cell=new.label(now), own=content_of(old, was), masters=content_of(new, now))
        for now, was in sorted(places.sources.items())
        if was in places.survey.players and was and now not in gear and now[0] not in ours
        if _may_be_a_rule(places, now) and _stays_different(places, was, now, following)
    ]
    if kept:
        yield tr(
            "it keeps its own {cells}: for the master's, clear that cell in this sheet and update it again",
            cells=first_few(kept, _LISTED),
        )
    if _has_another_kit(places, gear):
        yield tr("its gear stays as it is: what you changed in the master's list is only for new sheets")
    if filled := list(map(new.label, _filled_again(places, ours))):
        yield tr("these were empty, and have what the master has again: {cells}", cells=first_few(filled, _LISTED))
