"""Tells whose figures move when sheets change, from what to what."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.saved_values import same
from xlrules.games import GAMES
from xlrules.games.party import FigureTable, Member, PartyView
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.party.reading import Party
from xlrules.locale import FieldValue, Message, spelled
from xlrules.rules.digits import rounded
from xlrules.rules.values import RuleError, Value
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal

_NOTHING = "–"


class MovedFigure(NamedTuple):
    label: FieldValue
    old: FieldValue
    new: FieldValue


class MovedCharacter(NamedTuple):
    """A character, and those of their figures that move."""

    file: str
    name: str
    figures: Sequence[MovedFigure]


@dataclass(frozen=True)
class Movements:
    movers: Sequence[MovedCharacter] = ()
    # The names of those whose figures all stay.
    unmoved: Sequence[str] = ()
    # What will be said of the whole party, such as its pace, and is not said now.
    news: Sequence[Message] = ()


def _read_again(view: PartyView[Any], member: Member, character: Character) -> Member | None:
    """Reads a member from a sheet as it stands, without the signs that would make a figure seem to move.

    It gives None if the sheet's main results fail.
    """
    if any(character.number(name) is None for name in view.needed):
        return None
    try:
        again: Member = view.member(character, member.file, member.name)
    except RuleError:
        return None
    again.label, again.exclusion, again.rules = member.label, member.exclusion, character.rules
    return again


def _main_figures(view: PartyView[Any], member: Member) -> Iterator[tuple[FieldValue, FieldValue]]:
    for table in (part for part in view.summary([member]) if isinstance(part, FigureTable)):
        for row in table.rows:
            for heading, figure in zip(table.headers[1:], row[1:], strict=True):
                yield heading, _NOTHING if figure is None else figure


def _moved_in_the_party(view: PartyView[Any], before: Member, after: Member) -> list[MovedFigure]:
    pairs = zip(_main_figures(view, before), _main_figures(view, after), strict=False)
    return [
        MovedFigure(label, old, new) for (label, old), (_, new) in pairs if spelled(old, "en") != spelled(new, "en")
    ]


def _figure(value: Value) -> FieldValue:
    return rounded(value, 2) if isinstance(value, float) else _NOTHING


def _moved_on_the_sheet(before: Character, after: Character) -> Iterator[MovedFigure]:
    """Yields the numbers that move among all of a sheet's results, each by its label there or else by its cell."""
    names = after.format.names if after.format else {}
    for name in (*after.results, *(after.play.listed_results if after.play else ())):
        if name in before.book.areas and name in after.book.areas:
            for was, now in zip(before.book.areas[name].cells(), after.book.areas[name].cells(), strict=False):
                old, new = before.value(was), after.value(now)
                if not same(old, new) and (isinstance(old, float) or isinstance(new, float)):
                    label = names[name].label if name in names else ""
                    yield MovedFigure(label or after.book.label(now), _figure(old), _figure(new))


def _lines(view: PartyView[Any], members: list[Member]) -> list[Message]:
    return [part for part in view.summary(members) if isinstance(part, Message)] if members else []


def movements(party: Party, sheets: Mapping[str, Character], games: Sequence[str]) -> Movements:
    """Compares the party's sheets of some games with `sheets`, which has those that change, by their files."""
    movers, unmoved, news = list[MovedCharacter](), list[str](), list[Message]()
    for game in games:
        view, before, after = GAMES[game].play.party, list[Member](), list[Member]()
        for member in (each for each in party.members[game] if each.is_played):
            old = party.sheets[member.file].character
            new = sheets.get(member.file, old)
            was, now, figures = _read_again(view, member, old), _read_again(view, member, new), []
            if was and now:
                before.append(was)
                after.append(now)
                figures = _moved_in_the_party(view, was, now)
            if figures := figures or list(_moved_on_the_sheet(old, new)):
                movers.append(MovedCharacter(member.file, member.label, figures))
            else:
                unmoved.append(member.label)
        said = {line.text("en") for line in _lines(view, before)}
        news += (line for line in _lines(view, after) if line.text("en") not in said)
    return Movements(movers, unmoved, news)


def sheets_after(campaign: Campaign, party: Party, proposal: Proposal[Any]) -> dict[str, Character]:
    """Opens each of the party's sheets as a proposal would write it."""
    changes = (change for change in proposal.changes if str(change.sheet) in party.sheets)
    written = {str(change.sheet): change.data for change in changes if change.data}
    return dict(zip(written, campaign.in_steps(PLANNING, list(written.values()), open_character), strict=True))
