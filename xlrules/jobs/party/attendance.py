"""Lists those whom the GM can leave out of a job, or give another share, for a view to offer."""

from pathlib import Path
from typing import NamedTuple

from xlrules.games.party import Exclusion
from xlrules.jobs.party.parts import usual_per_cent
from xlrules.jobs.party.reading import Party
from xlrules.rules.values import repaired_text


class Attendee(NamedTuple):
    """A character, or a file that may be one and cannot be read."""

    file: str
    label: str
    is_absent: bool
    # What they earn unless the GM says otherwise. It is None for a file that cannot be read.
    per_cent: str | None = None
    can_carry: bool = False


def attendees(party: Party, game: str) -> list[Attendee]:
    """Lists a game's characters, and then the unread files, which stop a job until they are left out."""
    absent = {file for file, why in party.exclusions.items() if why is Exclusion.ABSENT}
    characters = [
        Attendee(who.file, who.label, who.file in absent, usual_per_cent(party, who), who.counts)
        for who in party.members[game]
        if who.is_played and who.carrier
    ]
    unread = sorted({report.file for report in party.unread(game)} | (absent - set(party.sheets)))
    return [*characters, *(Attendee(file, repaired_text(Path(file).name), file in absent) for file in unread)]
