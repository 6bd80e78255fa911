"""Tells what a change to a sheet means at the table: a level gained, a character down, a result that moves."""

from collections.abc import Iterator

from xlrules.character.character import Character
from xlrules.character.saved_values import is_saved_as
from xlrules.games.health import Health
from xlrules.locale import Message, tr
from xlrules.locale.remedies import SetBox
from xlrules.rules.values import CellError


def headline_changes(first: Character, last: Character) -> Iterator[Message]:
    """Says which of the main results a job changed; or if it changed nothing, which differ from the saved ones."""
    for headline in last.play.party.headlines if last.play else ():
        name = headline.name
        if headline.change and name in first.book.areas and name in last.book.areas:
            old = (first.book if last is first else first).value(first.book.areas[name].first)
            new = last.value(last.book.areas[name].first)
            if not isinstance(old, CellError | None) and not is_saved_as(first.book, old, new):
                yield headline.change(headline.shown(old), headline.shown(new))


def _level_news(before: Character, after: Character) -> Iterator[Message]:
    if after.play is None:
        return
    view = after.play.party
    old, new = view.standing(before), view.standing(after)
    if not (old and new):
        return
    if new.earned > old.earned and new.is_due:
        yield tr(
            "earns level {level}, but its level is typed by hand: to change it, {remedy}",
            level=new.earned,
            remedy=SetBox(tr("level", context="key"), new.earned),
        )
    elif new.level > old.level:
        yield tr("goes up to level {level}", level=new.level)
    if view.loot:
        yield from view.loot.level_gains(after, max(old.level, old.earned), new.earned)


def _state_news(before: Character, after: Character) -> Iterator[Message]:
    """Tells what follows from a change in hit points, or in a condition."""
    was_down, is_down = Health.of(before).is_down, Health.of(after).is_down
    if is_down and not was_down:
        yield tr("is down, and neither sets the pace, carries nor takes a share")
    elif was_down and not is_down:
        yield tr("is up again, and counts in the party")
    if after.play:
        yield from after.play.party.condition_news(before, after)


def news_between(before: Character, after: Character) -> list[Message]:
    return [*_level_news(before, after), *_state_news(before, after), *headline_changes(before, after)]
