"""Merges all the copies of one character, one after another, into one sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.state import SheetState, state_of
from xlrules.jobs.collect.answers import VERDICT_WORDS, Answers, Asked, Question
from xlrules.jobs.collect.beginnings import Beginnings
from xlrules.jobs.collect.catching_up import CaughtUp, caught_up, has_missed_a_template, onto_template_of, rules_changed
from xlrules.jobs.collect.copies import Copy
from xlrules.jobs.collect.owners import names_for
from xlrules.jobs.common.roll_call import Kin
from xlrules.locale import Message, tr
from xlrules.locale.remedies import GiveAnswer
from xlrules.merge.beginning import Beginning, Version, sure_of
from xlrules.merge.copies import GmsCopy, Merged, merge_copies
from xlrules.merge.divergence import ChangedBy, Divergence, Verdict
from xlrules.repair.mending import diagnose
from xlrules.store.history import History
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book


class CopyRefused(Exception):
    """One of a character's copies cannot be merged, so the character is not written."""

    def __init__(self, copy: Copy, refusal: Refused) -> None:
        super().__init__(copy, refusal)
        self.copy, self.refusal = copy, refusal


@dataclass(frozen=True)
class Taken:
    """The account of one copy that was taken in."""

    file: str
    divergences: Sequence[Divergence] = ()
    # The tabs, pictures, comments and links that the player added; and those, or the rules, that the copy was given.
    added: Sequence[Message] = ()
    given: Sequence[Message] = ()
    notes: Sequence[Message] = ()
    # Whether it was passed over, since this very file is known already.
    is_repeat: bool = False
    # The rules that the player changed in their copy.
    rules: Sequence[Message] = ()
    # The questions that it raised, answered or not.
    asked: Sequence[Asked] = ()

    @property
    def is_behind(self) -> bool:
        """Whether the sheet now has something that this copy lacks."""
        return bool(self.given) or any(each.result != each.values.player for each in self.divergences)

    @property
    def has_news(self) -> bool:
        return bool(self.added or self.rules) or any(each.by is not ChangedBy.GM for each in self.divergences)


@dataclass
class Gathered:
    """What came of a character's copies. Nothing is to be written while it has questions."""

    # What the GM had: in the folder, or else by the history. None for a newcomer.
    before: GmsCopy | None
    # None if there is no sheet to write: all that came is known, and the character has left the folder.
    sheet: Character | None
    taken: list[Taken] = field(default_factory=list)
    # The copies that were merged, each with whether its player needs the sheet.
    merged: list[tuple[Copy, bool]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def _check_usable(copy: Copy) -> None:
    """Refuses a copy that has lost a box or a list, which would read as if the player had emptied it."""
    sheet = copy.tidy
    if sheet.format and not sheet.format.names.keys() <= sheet.book.areas.keys():
        for flaw in diagnose(sheet):
            if flaw.fatal:
                raise Refused(flaw.message, flaw.cell)


def _on_one_template(beginning: Beginning, gm: GmsCopy, copy: Copy) -> tuple[Beginning, Book | None, CaughtUp]:
    """Gives the copy what it missed. If that is a template, the beginning is moved onto it too."""
    version = beginning.version
    began = version.read() if version else None
    if gm.sheet is None:
        return beginning, Book(began) if began else None, CaughtUp(copy.tidy, [], [])
    caught = caught_up(copy.tidy, gm.sheet, began)
    if version and began and has_missed_a_template(copy.tidy, gm.sheet, began):
        moved = onto_template_of(gm.sheet, open_character(began)).character
        # A box that only the new template names began as the moved sheet has it.
        named = {name: each for name, each in state_of(moved).boxes.items() if name not in copy.tidy.book.areas}
        state = SheetState({**named, **version.state.boxes}, {**state_of(moved).lists, **version.state.lists})
        return replace(beginning, version=version._replace(state=state)), moved.book, caught
    return beginning, Book(began) if began else None, caught


class Gathering:
    """One character's sheet, as it grows with each copy that is taken in."""

    def __init__(self, history: History, beginnings: Beginnings, answers: Answers, kin: Kin, own: Copy | None) -> None:
        """`own` is the copy in the folder that is the GM's, unless all that are there are stale."""
        self._beginnings, self._answers, self._kin, self._own = beginnings, answers, kin, own
        turns = history.standing_turns(kin.life)
        self._returns = [each for turn in turns for each in turn.returns]
        # The fingerprints of the files that are in the sheet already, and of those that the GM once had.
        self._collected = {each.fingerprint for each in self._returns} | ({own.fingerprint} if own else set())
        self._untouched = {each for turn in turns for each in (turn.written, turn.found)}
        self._gm = GmsCopy(own.state, own.tidy) if own else self._by_the_history()
        self.result = Gathered(self._gm, self._gm.sheet if self._gm else None)

    def _by_the_history(self) -> GmsCopy | None:
        if (last := self._beginnings.last_of(self._kin)) is None:
            return None
        data = last.read()
        return GmsCopy(last.state, open_character(data) if data else None)

    def _beginning_of(self, copy: Copy) -> Beginning:
        """A file that the GM has had already brings no changes, and so is its own beginning."""
        if copy.fingerprint in self._collected | self._untouched:
            return sure_of(Version(copy.state, partial(bytes, copy.tidy.book.data)))
        return self._beginnings.of(self._kin, copy, self._own, [each for each, _ in self.result.merged])

    def _merged(self, gm: GmsCopy, copy: Copy) -> tuple[Merged, Taken]:
        file, name, asked = str(copy.path), self._kin.label, list[Asked]()
        beginning, began, caught = _on_one_template(self._beginning_of(copy), gm, copy)

        def ask(divergence: Divergence) -> Verdict | None:
            question = Question.about(name, file, divergence, beginning.may_be_collected)
            names, game = names_for(self._kin, copy), self._kin.game
            verdict = self._answers.to(question, names, game)
            asked.append(Asked(question if verdict else self._answers.left_open(question, names, game), verdict))
            return verdict

        merged = merge_copies(beginning, began, gm, caught.sheet, ask)
        notes = [*caught.notes, *merged.notes]
        questions = [each.question for each in asked if each.verdict is None]
        if beginning.reason and any(each.divergence and each.divergence.by is ChangedBy.UNKNOWN for each in questions):
            notes.append(beginning.reason)
            if not beginning.version and not copy.sighting.passport:
                remedy = GiveAnswer(name, "", (VERDICT_WORDS[Verdict.NEW],))
                notes.append(tr("if it is another character of the same name, {remedy}", remedy=remedy))
        self.result.questions += questions
        given, rules = [*caught.given, *merged.carried], rules_changed(gm.sheet, caught.sheet) if gm.sheet else []
        return merged, Taken(file, merged.divergences, merged.added, given, notes, rules=rules, asked=asked)

    def _is_superseded(self, copy: Copy) -> bool:
        """Whether the GM's copy came from this very file, or from a later one of the player's."""
        return copy.fingerprint in self._untouched or any(each.saved > copy.arrival.saved for each in self._returns)

    def take(self, copy: Copy) -> None:
        """Raises CopyRefused for a copy that cannot be merged."""
        gm, result = self._gm, self.result
        # A known copy is still needed where it is all that is left of the sheet in the folder.
        is_known = copy.fingerprint in self._collected or self._beginnings.was_collected(copy)
        if is_known and (result.sheet or not copy.is_in_folder):
            result.taken.append(Taken(str(copy.path), is_repeat=True))
            return
        try:
            _check_usable(copy)
            sheet, taken = copy.tidy, Taken(str(copy.path))
            if gm:
                merged, taken = self._merged(gm, copy)
                # An old copy with no news would only bring back old colours and an old order of rows.
                is_kept = gm.sheet is not None and not taken.has_news and self._is_superseded(copy)
                sheet = gm.sheet if is_kept and gm.sheet else merged.sheet
        except Refused as refusal:
            raise CopyRefused(copy, refusal) from None
        self._gm, result.sheet = GmsCopy(state_of(sheet), sheet), sheet
        self._collected.add(copy.fingerprint)
        result.taken.append(taken)
        result.merged.append((copy, taken.is_behind))
