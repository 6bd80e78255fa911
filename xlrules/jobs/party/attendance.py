"""Lists those whom the GM can leave out of a job, or give another share, for a view to offer."""

from pathlib import Path
from typing import NamedTuple

from xlrules.games.party import Exclusion
from xlrules.jobs.party.naming import game_played, games_played
from xlrules.jobs.party.parts import usual_per_cent
from xlrules.jobs.party.reading import Party, read_party
from xlrules.rules.values import repaired_text
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding


class Attendee(NamedTuple):
    """A character, or a file that may be one and cannot be read."""

    file: str
    label: str
    is_absent: bool
    # What they earn unless the GM says otherwise. It is None for a file that cannot be read.
    per_cent: str | None = None
    is_down: bool = False


class Attendance(NamedTuple):
    # The names of the games that are played, by their ids, and the one whose characters are listed.
    games: dict[str, str]
    game: str | None
    attendees: list[Attendee]
    # The problems and the notes of all the files.
    findings: list[Finding]

    @property
    def characters(self) -> list[Attendee]:
        return [each for each in self.attendees if each.per_cent is not None]


def _attendees(party: Party, game: str, by_sheets: bool) -> list[Attendee]:
    """Lists a game's characters, and then the unread files, which stop a job until they are left out."""
    absent = {file for file, why in party.exclusions.items() if why is Exclusion.ABSENT}
    characters = [
        Attendee(
            who.file,
            who.label,
            who.file in absent,
            usual_per_cent(party, who, by_sheets),
            who.exclusion is Exclusion.DOWN,
        )
        for who in party.members[game]
        if who.is_played and who.carrier
    ]
    unread = sorted({report.file for report in party.unread(game)} | (absent - set(party.sheets)))
    return [*characters, *(Attendee(file, repaired_text(Path(file).name), file in absent) for file in unread)]


def _game_in(party: Party, wanted: str | None) -> str | None:
    return wanted if wanted in games_played(party) else game_played(party)


def game_on_offer(campaign: Campaign, wanted: str | None) -> str | None:
    """Gives the game whose characters `attendance_of` lists, so that a job is for those whom its draft showed."""
    return _game_in(read_party(campaign), wanted)


def attendance_of(party: Party, game: str | None, by_sheets: bool = True) -> Attendance:
    """Lists those of one game. If nobody plays it, the first that is played takes its place.

    `by_sheets` says if the shares in the sheets' boxes count.
    """
    games, game = games_played(party), _game_in(party, game)
    return Attendance(games, game, _attendees(party, game, by_sheets) if game else [], party.remarks_beside([]))
