"""`log`: tells the campaign's story, or one character's, from the history and from the backups of older runs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from xlrules.character.state import Facts
from xlrules.games.money import as_gold
from xlrules.jobs.common.differences import LoggedChange, changes_between
from xlrules.jobs.common.errors import BadRequest, check_is_a_folder
from xlrules.jobs.loot.wording import debt_words
from xlrules.locale import SHEET_LANGUAGE, FieldValue, Message, tr
from xlrules.rules.text import alphabetical, fold, with_nearest
from xlrules.rules.values import show
from xlrules.store.backups import Backup, Run, backups_beside, is_kept_rules, undone_backups_beside
from xlrules.store.campaign import Campaign
from xlrules.store.events import Turn
from xlrules.store.history import History, Life, Moment
from xlrules.store.history_file import HISTORY
from xlrules.store.proposal import Finding, Proposal

_JOBS = {
    "new": tr("New sheets"),
    "loot": tr("Loot"),
    "award": tr("Experience"),
    "trade": tr("Trade"),
    "give": tr("A gift"),
    "rest": tr("Rest"),
    "set": tr("The GM's changes"),
    "collect": tr("Returned sheets"),
    "rules": tr("New rules"),
    "recalc": tr("New rules"),
    "update": tr("A new template"),
    "repair": tr("Mending"),
    "attach": tr("The group's own sheets"),
}
# These give no identity, so a sheet that has none gets no line in the history, though the others of its run do.
_GIVE_NO_IDENTITY = ("rules", "update", "repair")
# Of all the boxes that a new sheet comes with, these say who has joined.
_OF_A_NEWCOMER = ("class", "level", "experience")
_NO_HISTORY = tr(
    "there is no history here: it is gone, or no sheet has been made or typed into yet. Older runs are told by their "
    "backups, without figures"
)


@dataclass(frozen=True)
class LogRequest:
    # A name that a character has or had. By default, everyone.
    name: str = ""
    # That of the boxes' labels.
    lang: str = SHEET_LANGUAGE


def debt_line(old: float, new: float) -> Message:
    """Tells of a change in what the party owes a character."""
    was, now = (debt_words(each) or tr("no debts") for each in (old, new))
    return tr("Account with the party: {old} -> {new}", old=was, new=now)


@dataclass(frozen=True)
class Part:
    """What one run did to one character."""

    name: str
    file: str
    changes: Sequence[LoggedChange] = ()
    # What had been changed in the file itself, since xlrules last wrote it.
    by_hand: Sequence[LoggedChange] = ()
    # The names of the copies that were taken in.
    returned: Sequence[str] = ()
    is_new: bool = False
    is_undone: bool = False
    # The gold that they are owed more than before, or less.
    owed: float = 0
    # The one that the file is in. It is None for a run that only its backups tell of.
    folder: Path | None = None
    # All that they were owed before it, and after. It is negative for one who owes.
    balances: tuple[float, float] = (0, 0)

    @property
    def who(self) -> FieldValue:
        """The character, and how they came into it."""
        who: FieldValue = tr("{name} joins", name=self.name) if self.is_new else self.name
        return tr("{name}, from {files}", name=who, files=self.returned) if self.returned else who

    @property
    def lines(self) -> list[Message]:
        owed = [debt_line(*self.balances)] if self.owed else []
        told = (each for each in self.changes if not self.is_new or each.key in _OF_A_NEWCOMER)
        return [*(each.line for each in told), *owed]


@dataclass(frozen=True)
class Episode:
    run: Run
    job: str
    about: str
    parts: list[Part] = field(default_factory=list)

    @property
    def title(self) -> FieldValue:
        title: FieldValue = _JOBS.get(self.job, self.job)
        return tr("{place}: {message}", place=title, message=self.about) if self.about else title

    @property
    def plain_title(self) -> FieldValue:
        """The title without what `set` was asked, which is spelled as on a command line. The changes tell it."""
        return _JOBS[self.job] if self.job == "set" else self.title

    @property
    def is_undone(self) -> bool:
        return bool(self.parts) and all(part.is_undone for part in self.parts)


def _facts_at(history: History, moment: Moment) -> Facts | None:
    return history.facts_at(moment) if history.state_at(moment) else None


def _owed_before(history: History, life: Life) -> Iterator[Fraction]:
    """Yields what a character was owed before each of their turns, by the turns that stood then."""
    owed, to_be_undone = Fraction(), list[Turn]()
    for turn in life.turns:
        for earlier in [each for each in to_be_undone if history.undone[each.passport.mark] <= turn.run]:
            to_be_undone.remove(earlier)
            owed -= Fraction(earlier.owed)
        yield owed
        owed += Fraction(turn.owed)
        if history.is_undone(turn):
            to_be_undone.append(turn)


def _part(history: History, turn: Turn, previous: Turn | None, owed_before: Fraction, lang: str) -> Part:
    is_new = turn.before is None
    before = {} if is_new else _facts_at(history, Moment(turn, is_found=True))
    after = _facts_at(history, Moment(turn))
    # After an undoing, what the next run found cannot be told from what was changed by hand.
    left = _facts_at(history, Moment(previous)) if previous and not history.is_undone(previous) else None
    changes = [] if before is None or after is None else list(changes_between(before, after, turn.game, lang))
    by_hand = [] if left is None or before is None or is_new else list(changes_between(left, before, turn.game, lang))
    returned = [each.file for each in turn.returns]
    shown = [each for each in changes if not (is_new and each.key == "name")]
    owed = as_gold(Fraction(turn.owed))
    is_undone, folder = history.is_undone(turn), history.folder_of(turn)
    balances = as_gold(owed_before), as_gold(owed_before + Fraction(turn.owed))
    return Part(_name_in(turn), turn.file, shown, by_hand, returned, is_new, is_undone, owed, folder, balances)


def _name_in(turn: Turn) -> str:
    return turn.name or Path(turn.file).stem


def _life_of(history: History, backup: Backup) -> Life | None:
    """Finds whose a file was, by the next run that found it and has a line in the history."""
    later = (turn for turn in history.turns.values() if turn.run > backup.run.started)
    turn = next((turn for turn in later if turn.found_file == backup.written.name), None)
    return history.lives[turn.passport.character] if turn else None


def unrecorded_backups(campaign: Campaign, history: History, undone: bool = False) -> list[Backup]:
    """Lists the backups of the changes that the history has no line for: those that stand, or those `undone`."""
    beside = undone_backups_beside if undone else backups_beside
    turns = history.turns.values()
    complete = {turn.backups for turn in turns if turn.job not in _GIVE_NO_IDENTITY}
    recorded = {(turn.run, file) for turn in turns for file in (turn.file, turn.found_file)}
    backups = (each for folder in sorted(campaign.folders()) for each in beside(folder, complete))
    return [
        each for each in backups if not is_kept_rules(each.path) and (each.run.started, each.path.name) not in recorded
    ]


class Annals:
    """The runs of a campaign, or those of one character. Only the runs that are asked for are worked out."""

    def __init__(self, campaign: Campaign, request: LogRequest) -> None:
        check_is_a_folder(campaign.paths[0])
        self.history, self._lang, wanted = History.of(campaign), request.lang, fold(request.name)
        lives = list(dict.fromkeys(self.history.lives.values()))
        names = {_name_in(life.turns[-1]) for life in lives}
        self._lives = [life for life in lives if not wanted or wanted in _names_of(life)]
        self._older = defaultdict[Run, list[Part]](list)
        undone = unrecorded_backups(campaign, self.history, undone=True)
        for backup in (*unrecorded_backups(campaign, self.history), *undone):
            life = _life_of(self.history, backup)
            name = _name_in(life.turns[-1]) if life else backup.path.stem
            names.add(name)
            if wanted in ("", fold(backup.path.stem)) or life in self._lives:
                self._older[backup.run].append(Part(name, backup.path.name, is_undone=backup in undone))
        self.names = sorted(names, key=alphabetical)
        # When each run started, the oldest first.
        self.starts = sorted(
            {*(turn.run for life in self._lives for turn in life.turns), *(run.started for run in self._older)}
        )

    def episodes(self, starts: Collection[int]) -> list[Episode]:
        """Tells the runs that started at these times, the oldest first."""
        episodes, wanted = dict[int, Episode](), set(starts)
        for life in self._lives:
            steps = zip([None, *life.turns], life.turns, _owed_before(self.history, life), strict=False)
            for previous, turn, owed_before in steps:
                if turn.run in wanted:
                    episode = episodes.setdefault(turn.run, Episode(Run(turn.run, turn.job), turn.job, turn.about))
                    episode.parts.append(_part(self.history, turn, previous, owed_before, self._lang))
        for run, parts in self._older.items():
            if run.started in wanted:
                episodes.setdefault(run.started, Episode(run, run.job, "")).parts.extend(parts)
        return [episodes[started] for started in sorted(episodes)]


def _names_of(life: Life) -> set[str]:
    return {*life.names, fold(Path(life.turns[-1].file).stem)}


def plan_log(campaign: Campaign, request: LogRequest) -> Proposal[list[Episode]]:
    annals = Annals(campaign, request)
    if fold(request.name) and annals.names and not annals.starts:
        problem = tr("the history has nobody called {name}", name=show(request.name))
        raise BadRequest(with_nearest(problem, request.name, annals.names) or problem)
    history = annals.history
    findings = history.troubles if history.files else [Finding.note(campaign.folder / HISTORY, _NO_HISTORY)]
    return Proposal(annals.episodes(annals.starts), findings=findings)
