"""Tells whose each copy is. Where that is not sure, it asks."""

from dataclasses import dataclass, field

from xlrules.character.record import bookkeeping_tabs
from xlrules.character.roles import has_a_masters_file_name
from xlrules.character.state import SheetState
from xlrules.jobs.collect.answers import Answers, Asked, Question
from xlrules.jobs.collect.copies import Copies, Copy
from xlrules.jobs.common.roll_call import Kin, Roll
from xlrules.layout.play_tab import ABILITIES
from xlrules.locale import Message, tr
from xlrules.merge.divergence import Verdict
from xlrules.merge.spelling import Spelling
from xlrules.rules.text import fold, uncopied
from xlrules.rules.values import show
from xlrules.store.proposal import Finding

# These seldom change in a character's life, and so tell two namesakes apart.
_TRAITS = [f"pc_{key}" for key in ("player", "class", "race", *ABILITIES)]
_AMBIGUOUS = tr(
    "it has no identity, and several characters have its name: put it in the folder over the sheet that it is a copy "
    "of, and merge the copies"
)
_LEFT_AS_A_MASTER = tr("it was left alone. Keep a master away from the sheets, or give it no character's name")


@dataclass
class Owners:
    # Each character's copies, those in the folder first.
    copies: dict[Kin, list[Copy]] = field(default_factory=dict)
    asked: list[Asked] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    # Those who were known only by a name that a newcomer shares, and so must be given an identity.
    in_need_of_identity: set[Kin] = field(default_factory=set)

    @property
    def questions(self) -> list[Question]:
        """Those that are open."""
        return [each.question for each in self.asked if each.verdict is None]


def names_for(kin: Kin | None, copy: Copy) -> list[str]:
    """Lists all that the GM may call a copy by."""
    return [copy.sighting.label, copy.path.name, copy.path.stem, *([kin.label] if kin else [])]


def _hidden_titles(copy: Copy) -> set[str]:
    book = copy.sheet.book
    return {book.tabs[tab].title for tab in book.index.hidden - set(bookkeeping_tabs(book))}


def _signs_of_a_master(copy: Copy, own: Copy) -> Message | None:
    """Says why a copy may be a master that was begun from a character's sheet, and so hold the GM's secrets."""
    if has_a_masters_file_name(copy.path) and not has_a_masters_file_name(own.path):
        return tr("it is named as a master would be")
    book = own.sheet.book
    # A copy that missed an update has the hidden tabs of its own template.
    if copy.sheet.stamp == own.sheet.stamp and (titles := _hidden_titles(copy) - {tab.title for tab in book.tabs}):
        return tr("it has the hidden tab {title}, as a master might", title=show(min(titles)))
    return None


class _Sorting:
    """Gives each copy to a character in turn, so that a later copy may be of a newcomer."""

    def __init__(self, roll: Roll, answers: Answers) -> None:
        self._roll, self._answers = roll, answers
        self.owners = Owners({kin: [] for kin in roll.characters})
        self._collected = {
            each.fingerprint: kin
            for kin in roll.characters
            for turn in roll.history.standing_turns(kin.life)
            for each in turn.returns
        }

    def _state_of(self, kin: Kin) -> SheetState | None:
        """Gives what the GM has of a character: in the file that counts, unless that is stale."""
        copies, last = self.owners.copies[kin], kin.life and kin.life.last
        if copies and not (last and kin.is_stale):
            return copies[0].state
        return self._roll.history.state_at(last) if last else None

    def _seems_another(self, kin: Kin, copy: Copy) -> bool:
        """Whether a namesake differs from a character in at least half of the traits that both have filled in.

        In a sheet that a player sends back, one trait alone is more likely a change.
        """
        own, other, spelling = copy.state.boxes, (self._state_of(kin) or SheetState()).boxes, Spelling(copy.sheet)
        shared = [name for name in _TRAITS if name in own and name in other]
        unlike = [name for name in shared if spelling.of(name, own[name]) != spelling.of(name, other[name])]
        return len(unlike) >= (1 if copy.is_in_folder else 2) and 2 * len(unlike) >= len(shared)

    def _as_newcomer(self, copy: Copy) -> None:
        self._roll.characters.append(kin := Kin(None, [copy.sighting]))
        self.owners.copies[kin] = [copy]

    def _question(self, kin: Kin, copy: Copy, text: Message) -> Question:
        same, new = tr("it is {name}", name=kin.label), tr("it is one more character")
        return Question(copy.sighting.label, str(copy.path), text, ((Verdict.SAME, same), (Verdict.NEW, new)))

    def _answer(self, kin: Kin, copy: Copy, question: Question, otherwise: Verdict | None = None) -> Verdict | None:
        given = self._answers.to(question, names_for(kin, copy), kin.game)
        self.owners.asked.append(Asked(question, given or otherwise, is_assumed=bool(otherwise and not given)))
        return given or otherwise

    def _add(self, kin: Kin, copy: Copy) -> None:
        """Gives a character one more copy, unless the GM may have made a master of it."""
        own = next((each for each in self.owners.copies[kin] if each.is_in_folder), None)
        verdict: Verdict | None = Verdict.SAME
        if own and copy.fingerprint not in self._collected and (signs := _signs_of_a_master(copy, own)):
            answers = (Verdict.SAME, tr("it is {name}", name=kin.label)), (Verdict.GM, tr("it is yours: leave it"))
            verdict = self._answer(kin, copy, Question(copy.path.stem, str(copy.path), signs, answers))
        if verdict is Verdict.SAME:
            self.owners.copies[kin].append(copy)
        elif verdict:
            self.owners.remarks.append(Finding.note(copy.path, _LEFT_AS_A_MASTER))

    def _ask(self, kin: Kin, copy: Copy, text: Message, otherwise: Verdict | None = None) -> None:
        match self._answer(kin, copy, self._question(kin, copy, text), otherwise):
            case Verdict.SAME:
                self._add(kin, copy)
            case Verdict.NEW:
                self._as_newcomer(copy)
                if kin.is_called(copy.sighting.name) and kin.files and not kin.files[0].passport:
                    self.owners.in_need_of_identity.add(kin)

    def _as_namesake(self, kin: Kin, copy: Copy) -> None:
        """A copy with no identity is known by its name, unless it looks like somebody else, or the GM says so."""
        is_sure = not copy.sighting.passport and not self._seems_another(kin, copy)
        text = tr("it has the name of {name}, and nothing shows that it is the same character", name=kin.label)
        self._ask(kin, copy, text, otherwise=Verdict.SAME if is_sure else None)

    def place_in_folder(self, kin: Kin, copy: Copy) -> None:
        if copy.sighting is kin.files[0] and (copy.sighting.passport or not kin.is_stale):
            self.owners.copies[kin].append(copy)
        elif not copy.sighting.passport:
            self._as_namesake(kin, copy)
        elif not self._has_a_new_name(kin, copy):
            self._add(kin, copy)
        else:
            self._as_renamed(kin, copy)

    def _has_a_new_name(self, kin: Kin, copy: Copy) -> bool:
        known = {"", fold(kin.files[0].name), *(kin.life.names if kin.life else ())}
        return fold(copy.sighting.name) not in known

    def _as_renamed(self, kin: Kin, copy: Copy) -> None:
        text = tr("it is a copy of the sheet of {old}, under the name {new}", old=kin.label, new=copy.sighting.label)
        self._ask(kin, copy, text)

    def _namesakes(self, copy: Copy) -> list[Kin]:
        sheet = copy.sighting
        if sheet.name:
            return self._roll.by_name(sheet)
        nameless = (kin for kin in self._roll.characters if kin.files and not kin.files[0].name)
        return [kin for kin in nameless if fold(uncopied(kin.label)) == fold(uncopied(sheet.label))]

    def place_from_outside(self, copy: Copy) -> None:
        sheet, roll = copy.sighting, self._roll
        namesakes = self._namesakes(copy)
        if kin := self._collected.get(copy.fingerprint) or roll.by_passport(sheet):
            # The character may have been started afresh since this copy left.
            successors = [each for each in namesakes if each.files and not kin.files]
            if successors and copy.fingerprint not in self._collected:
                self._as_namesake(successors[0], copy)
            else:
                self._add(kin, copy)
        elif owner := roll.by_identity(sheet):
            self._as_renamed(owner, copy)
        else:
            self._place_by_name(copy, namesakes)

    def _place_by_name(self, copy: Copy, namesakes: list[Kin]) -> None:
        likely = [each for each in namesakes if not self._seems_another(each, copy)] or namesakes[:1]
        if len(likely) > 1:
            self.owners.remarks.append(Finding(str(copy.path), _AMBIGUOUS))
        elif likely:
            self._as_namesake(likely[0], copy)
        else:
            self._as_newcomer(copy)


def find_owners(roll: Roll, copies: Copies, answers: Answers) -> Owners:
    sorting, by_path = _Sorting(roll, answers), {copy.path: copy for copy in copies.in_folder}
    for kin in list(roll.characters):
        for sheet in kin.files:
            sorting.place_in_folder(kin, by_path[sheet.path])
    for copy in sorted(copies.from_outside, key=lambda copy: (copy.arrival.saved, copy.arrival.modified)):
        sorting.place_from_outside(copy)
    return sorting.owners
