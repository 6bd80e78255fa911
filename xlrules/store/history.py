"""What a campaign's history tells: who its characters are, how far each has come, and what each held at any mark."""

import contextlib
import heapq
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from xlrules.character.passport import Passport
from xlrules.character.state import Facts, SheetState
from xlrules.disk.files import fingerprint, read_file
from xlrules.disk.paths import identity
from xlrules.rules.text import fold
from xlrules.store.backups import kept_copy
from xlrules.store.campaign import Campaign
from xlrules.store.discover import BACKUPS, folders_under
from xlrules.store.events import Return, Turn, Undone, applied
from xlrules.store.history_file import HISTORY, HistoryFile, read_history_file
from xlrules.store.proposal import Finding
from xlrules.workbook.limits import Refused


class Moment(NamedTuple):
    """A character's sheet at one point of a turn: as it was found, as it was written, or as a copy came back."""

    turn: Turn
    is_found: bool = False
    returned: Return | None = None

    @property
    def passport(self) -> Passport | None:
        return self.turn.found_passport if self.is_found else self.turn.passport

    @property
    def mark(self) -> str:
        return self.passport.mark if self.passport else ""


@dataclass(eq=False)
class Life:
    """All that the history has of one character."""

    id: str
    game: str
    turns: list[Turn] = field(default_factory=list)
    # Each name that they have had, folded.
    names: set[str] = field(default_factory=set)
    # The sheet as xlrules last left it. None if its making was undone.
    last: Moment | None = None


class History:
    """The histories of a campaign's folders, as one. A sheet may be moved from one of them to another."""

    def __init__(self, files: Sequence[HistoryFile]) -> None:
        self.files = files
        self.lives: dict[str, Life] = {}
        # Each turn by the mark that it gave, in their order; and when those that were undone were.
        self.turns: dict[str, Turn] = {}
        self.undone: dict[str, int] = {}
        self._folders = {
            turn.passport.mark: file.folder for file in files for turn in file.events if type(turn) is Turn
        }
        self._known_facts: dict[str, Facts] = {}
        # Within a file the order of the lines holds, even if the clock was set back.
        for event in heapq.merge(*(file.events for file in files), key=lambda event: event.run):
            if isinstance(event, Undone):
                self._take_undoing(event)
            elif event.passport.mark not in self.turns:  # a folder may have been copied, with its history
                self._take_turn(event)

    @classmethod
    def of(cls, campaign: Campaign) -> "History":
        """Reads the history of each folder that was named or has a sheet that was, and of all under the former."""
        under = (folder for path in campaign.paths for folder in folders_under(Path(path)))
        return cls.in_folders([campaign.folder, *campaign.named_folders(), *under])

    @classmethod
    def in_folders(cls, folders: Iterable[Path]) -> "History":
        unique = {identity(folder): folder for folder in folders if os.path.lexists(folder / HISTORY)}
        return cls([read_history_file(folder) for _, folder in sorted(unique.items())])

    def _begin_life(self, turn: Turn) -> Life:
        """Begins a character. One that was given a new identity in a folder that lacked their history goes on."""
        former = self.lives.get(turn.found_passport.character) if turn.found_passport else None
        life = former if former and fold(turn.name) in former.names else Life(turn.passport.character, turn.game)
        self.lives[turn.passport.character] = life
        return life

    def _take_turn(self, turn: Turn) -> None:
        life = self.lives.get(turn.passport.character) or self._begin_life(turn)
        self.turns[turn.passport.mark] = turn
        life.turns.append(turn)
        life.names.add(fold(turn.name))
        life.game, life.last = turn.game, Moment(turn)
        # The name that a sheet had before it was first written is one that the character once had.
        if isinstance(name := (turn.before or {}).get("pc_name"), str):
            life.names.add(fold(name))

    def _take_undoing(self, undone: Undone) -> None:
        if (turn := self.turns.get(undone.undoes)) and undone.undoes not in self.undone:
            self.undone[undone.undoes] = undone.run
            self.lives[turn.passport.character].last = None if turn.before is None else Moment(turn, is_found=True)

    @property
    def troubles(self) -> list[Finding]:
        return [Finding.note(file.path, file.trouble) for file in self.files if file.trouble]

    def file_in(self, folder: Path) -> HistoryFile | None:
        return next((file for file in self.files if identity(file.folder) == identity(folder)), None)

    def folder_of(self, turn: Turn) -> Path:
        return self._folders[turn.passport.mark]

    def place_of(self, moment: Moment) -> Path:
        turn = moment.turn
        return self.folder_of(turn) / Path((moment.is_found and turn.found_file) or turn.file).name

    def is_undone(self, turn: Turn) -> bool:
        return turn.passport.mark in self.undone

    def standing_turns(self, life: Life | None) -> list[Turn]:
        """Lists a character's turns that have not been undone."""
        return [turn for turn in life.turns if not self.is_undone(turn)] if life else []

    def owed_to(self, life: Life | None) -> Fraction:
        """Adds up the gold that the party owes a character. It is negative for one who holds more than their own."""
        return sum((Fraction(turn.owed) for turn in self.standing_turns(life)), Fraction())

    def ids_taken_over_in(self, turn: Turn) -> set[str]:
        """Finds the identities, other than its character's, that the files which went into a turn had."""
        ids = {each.character for each in turn.returns if not self.is_undone(turn)}
        return (ids | {turn.found_passport.character} if turn.found_passport else ids) - {"", turn.passport.character}

    def is_damaged_since(self, turn: Turn) -> bool:
        """Whether a line may be lost that came after this one."""
        return any(file.damaged_after is not None and file.damaged_after >= turn.run for file in self.files)

    def _facts_after(self, mark: str) -> Facts | None:
        """Gives the state that a turn left, or None if a line that it rests on is lost."""
        chain: list[Turn] = []
        earlier = mark
        while earlier and earlier not in self._known_facts:
            if earlier not in self.turns or len(chain) > len(self.turns):
                return None
            chain.append(self.turns[earlier])
            earlier = chain[-1].follows
        differences = (each for turn in reversed(chain) for each in (turn.before or {}, turn.changes))
        self._known_facts[mark] = applied(self._known_facts.get(earlier, {}), *differences)
        return self._known_facts[mark]

    def facts_at(self, moment: Moment) -> Facts | None:
        turn = moment.turn
        if moment.is_found:
            start = self._facts_after(turn.follows) if turn.follows else {}
            return None if start is None else applied(start, turn.before or {})
        written = self._facts_after(turn.passport.mark)
        return applied(written, moment.returned.differs) if written is not None and moment.returned else written

    def state_at(self, moment: Moment) -> SheetState | None:
        """Gives what the sheet held at a moment, or None if the history is too damaged to tell."""
        with contextlib.suppress(KeyError, TypeError, AttributeError):
            if (facts := self.facts_at(moment)) is not None:
                return SheetState.from_facts(facts)
        return None

    def file_at(self, moment: Moment) -> bytes | None:
        """Reads the whole sheet as it was at a moment, or gives None if the backups no longer have it."""
        turn = moment.turn
        backups = self.folder_of(turn) / BACKUPS / Path(turn.backups).name
        expected = moment.returned.kept if moment.returned else (moment.is_found and turn.found) or turn.written
        for path in (kept_copy(backups, expected), backups / Path(turn.found_file).name):
            with contextlib.suppress(Refused):
                if fingerprint(data := read_file(path)) == expected:
                    return data
        return None
