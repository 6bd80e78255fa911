"""Finds the member that a GM names, and the game that a job is for."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from xlrules.games import GAMES
from xlrules.games.party import Member
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.report import Report
from xlrules.jobs.party.absences import is_called
from xlrules.jobs.party.reading import Party
from xlrules.locale import Message, tr
from xlrules.locale.remedies import ChooseGame
from xlrules.rules.text import fold, with_nearest
from xlrules.rules.values import show


class NamedSheet(NamedTuple):
    """A sheet that the GM may name, in a job that reads no party."""

    name: str
    file: str

    @property
    def label(self) -> str:
        return self.name or Path(self.file).stem


Someone = TypeVar("Someone", Member, NamedSheet)


def member_called(name: str, members: Sequence[Someone]) -> Someone:
    """Finds someone by their name, or else by their file's."""
    found = [each for each in members if fold(name) in (fold(each.name), fold(each.label))] or [
        each for each in members if is_called(Path(each.file), name)
    ]
    if not found:
        labels = [each.label for each in members]
        problem = tr("nobody who takes part is called {name}", name=show(name))
        raise BadRequest(
            with_nearest(problem, name, labels)
            or tr("{problem}: give one of {choices}", problem=problem, choices=labels)
        )
    if len(found) > 1:
        files = [each.file for each in found]
        raise BadRequest(tr("{name} may be any of {files}: give the file's name", name=show(name), files=files))
    return found[0]


def report_on(party: Party, file: str) -> Report[None]:
    """Finds a file among those that were read, so that no request can name one outside the campaign."""
    for report in party.reports:
        if Path(report.file) == Path(file):
            return report
    raise BadRequest(tr("That sheet is no longer in the campaign's folder."))


def games_played(party: Party) -> dict[str, str]:
    """Gives the name of each game that someone plays, by its id."""
    return {
        id: game.name for id, game in GAMES.items() if any(who.is_played and who.carrier for who in party.members[id])
    }


def game_played(party: Party) -> str | None:
    """Picks the first game that is played, even if nobody of it counts now: what it earned is no other game's."""
    return next(iter(games_played(party)), None)


def other_games(party: Party, game: str) -> Iterator[Message]:
    for other in (other for other in GAMES if other != game and party.carriers(other)):
        yield tr(
            "The characters of {game} take no part. For them, {remedy}.",
            game=GAMES[other].name,
            remedy=ChooseGame(other),
        )
