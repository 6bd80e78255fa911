"""What a user can have xlrules do about a problem.

A remedy stands as a field in a message, where it reads as a few plain words. It names no command and no flag, since
each view offers it in its own way: the command line words it as a command.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xlrules.locale import FieldValue, Message, tr


@dataclass(frozen=True)
class Remedy(ABC):
    @property
    @abstractmethod
    def words(self) -> Message:
        """An instruction that can stand in the middle of a sentence."""

    def text(self, lang: str) -> str:
        return self.words.text(lang)


class Repair(Remedy):
    words = tr("repair the sheet")


class Update(Remedy):
    words = tr("update the sheet")


class UpdateToMaster(Remedy):
    words = tr("update the sheet to the master")


class ChangeEdition(Remedy):
    words = tr("update the sheet to another edition")


class KeepLanguageAndEdition(Remedy):
    words = tr("ask for no other language or edition")


class GiveRules(Remedy):
    words = tr("give it the master's rules")


class MakeSheet(Remedy):
    words = tr("make a new sheet")


class UseAsTemplate(Remedy):
    words = tr("choose it as the template")


class Attach(Remedy):
    words = tr("attach it")


class NameCells(Remedy):
    words = tr("say which cells hold the character")


class Replace(Remedy):
    words = tr("have it replaced")


class WriteCopies(Remedy):
    words = tr("ask for copies")


class WriteElsewhere(Remedy):
    words = tr("choose another place to write to")


@dataclass(frozen=True)
class Undo(Remedy):
    folder: str
    words = tr("undo the last change")


@dataclass(frozen=True)
class Collect(Remedy):
    """Merges the copies that a folder has of each character."""

    folder: str
    # Where the returned copies lie, unless they are in that folder.
    returned: str = ""
    words = tr("merge the copies")


@dataclass(frozen=True)
class GiveAnswer(Remedy):
    """Answers one question of `collect`."""

    # The character, and the box or item. The key is empty if the question is who the copy is.
    name: str
    key: Message | str
    choices: tuple[Message, ...]
    words = tr("answer the question")


class RestoreAnyway(Remedy):
    words = tr("have it restored")


class Skip(Remedy):
    words = tr("have it skipped")


class PassNight(Remedy):
    words = tr("have a night pass")


class PassNoNight(Remedy):
    words = tr("have no night pass")


class ListFunctions(Remedy):
    words = tr("see the list of functions")


@dataclass(frozen=True)
class NameCell(Remedy):
    """Tells which cell of a home-made sheet holds one input."""

    key: FieldValue
    # The cell that it should be, if that is known.
    cell: str = ""

    @property
    def words(self) -> Message:
        return tr("say which cell holds {key}", key=self.key)


@dataclass(frozen=True)
class GiveUnit(Remedy):
    """Tells which unit a home-made sheet's weight is in: this one, or one that the user picks if it is empty."""

    unit: str = ""

    @property
    def words(self) -> Message:
        return tr("attach it with {unit} as its unit", unit=self.unit) if self.unit else tr("say which unit it is in")


@dataclass(frozen=True)
class SetBox(Remedy):
    """Types a value in a box, or clears it if there is none."""

    key: FieldValue
    value: FieldValue = ""

    @property
    def words(self) -> Message:
        if self.value == "":
            return tr("clear {key}", key=self.key)
        return tr("set {key} to {value}", key=self.key, value=self.value)


@dataclass(frozen=True)
class ChooseGame(Remedy):
    """Asks for this game, or for one that the user picks if it is empty."""

    game: str = ""

    @property
    def words(self) -> Message:
        return tr("choose the game {game}", game=self.game) if self.game else tr("choose the game")


@dataclass(frozen=True)
class UseAsRoster(Remedy):
    file: str
    words = tr("choose it as the roster")


@dataclass(frozen=True)
class ListAsThing(Remedy):
    """Takes a part of a haul as a thing, and not as coins."""

    item: str
    words = tr("list it among the things")


class GivePrice(Remedy):
    words = tr("give its price")


class NameReceiver(Remedy):
    words = tr("choose the receiver")


class NameTrader(Remedy):
    words = tr("choose the character")


class AwardExperience(Remedy):
    words = tr("award the experience")


@dataclass(frozen=True)
class LeaveOutSheet(Remedy):
    file: str
    words = tr("leave the sheet out")


@dataclass(frozen=True)
class InstallAddin(Remedy):
    for_libreoffice: bool = False
    words = tr("install the add-in")


class ShareHidden(Remedy):
    words = tr("agree to share them")


class OpenSelftest(Remedy):
    words = tr("open the self-test")


def remedies_in(field: FieldValue) -> Iterator[Remedy]:
    """Yields the remedies that a message offers, however deep in its fields they stand."""
    if isinstance(field, Remedy):
        yield field
    elif isinstance(field, Message | list | tuple):
        for inner in field.fields.values() if isinstance(field, Message) else field:
            yield from remedies_in(inner)


def with_remedies_worded(message: Message, word: Callable[[Remedy], Message]) -> Message:
    """Gives the same message, with a view's own words for each remedy."""

    def worded(field: FieldValue) -> FieldValue:
        if isinstance(field, Remedy):
            return word(field)
        if isinstance(field, Message):
            return with_remedies_worded(field, word)
        return list(map(worded, field)) if isinstance(field, list | tuple) else field

    fields = {name: worded(field) for name, field in message.fields.items()}
    return Message(message.english, fields, message.context, message.plural)
