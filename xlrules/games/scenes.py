"""A scene is a moment of play, worked out for the party: a function that asks its questions and gives an outcome.

It asks as it goes, since one answer may decide the next question or its default. It rolls no dice.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from xlrules.games.filled import FilledSheet
from xlrules.games.outcome import SceneOutcome
from xlrules.games.party import M
from xlrules.games.questions import (
    AnswerOption,
    ChoiceQuestion,
    NumberQuestion,
    QuestionGroup,
    SceneQuestion,
    YesNoQuestion,
)
from xlrules.locale import SHEET_LANGUAGE, FieldValue, Message, tr
from xlrules.rules.arguments import LARGEST, Number
from xlrules.rules.rulebook import Rulebook, Table
from xlrules.rules.values import RuleError, show

T = TypeVar("T")
Default = TypeVar("Default", float, None)

# The total of a check, which penalties may take below 0.
CHECK_TOTAL = Number(least=-LARGEST)


class RowName(NamedTuple):
    """The name of a catalogue's row, in either language."""

    rules: Rulebook
    table: Table
    name: str

    def text(self, lang: str) -> str:
        row = None if lang == self.rules.lang else self.table.find(self.name)
        return self.name if row is None else str(self.table.rows[row][1] or self.name)

    def is_called(self, name: str) -> bool:
        return bool(name) and self.table.find(name) == self.table.find(self.name)


@dataclass
class Stage(Generic[M]):
    """What a scene is played with. It keeps the questions that the scene asks, for a view to show.

    A bad answer gets its problem and counts as the default, so that the later questions are still asked.
    """

    # The campaign's rules.
    rules: Rulebook
    # Those who take part. There is at least one.
    cast: Sequence[M]
    # Gives someone's sheet, as calculated by the campaign's rules.
    sheet_of: Callable[[M], FilledSheet]
    # What the GM typed, by each question's key.
    answers: Mapping[str, str]
    groups: list[QuestionGroup] = field(default_factory=list)

    @property
    def problems(self) -> list[Message]:
        return [
            tr("{place}: {message}", place=question.label, message=question.problem)
            for group in self.groups
            for question in group.questions
            if question.problem
        ]

    def heading(self, title: Message, is_of_a_step: bool = False) -> None:
        """Begins a group of questions. Every question belongs to one."""
        self.groups.append(QuestionGroup(title, [], is_of_a_step))

    def _ask(self, question: SceneQuestion) -> None:
        self.groups[-1].questions.append(question)

    def typed(self, key: str) -> str:
        return self.answers.get(key, "").strip()

    def number(
        self, key: str, label: FieldValue, kind: Number, default: Default, most: float = LARGEST
    ) -> float | Default:
        typed, problem = self.typed(key), None
        try:
            number: float | Default = kind.read(self.rules, typed, default)
        except RuleError as error:
            number, problem = default, error.reason
        if typed and number is not None and number > most:
            number, problem = default, tr("{value} is out of range: the most is {most}", value=show(typed), most=most)
        self._ask(NumberQuestion(key, label, typed, default, problem))
        return number

    def yes_no(self, key: str, label: FieldValue) -> bool:
        is_yes = bool(self.typed(key))
        self._ask(YesNoQuestion(key, label, is_yes))
        return is_yes

    def choice(self, key: str, label: FieldValue, options: Mapping[str, tuple[FieldValue, T]], default: str = "") -> T:
        """Asks for one of some things, each given with its label. Unless another is named, the first is the default."""
        default, problem = default if default in options else next(iter(options)), None
        chosen = self.answers.get(key) or default
        if chosen not in options:
            chosen, problem = default, tr("{value} is not in the list: pick another", value=show(chosen))
        usual = None if self.answers.get(key) == default else default
        offered = [AnswerOption("" if id == usual else id, text, id == chosen) for id, (text, _) in options.items()]
        self._ask(ChoiceQuestion(key, label, offered, problem))
        return options[chosen][1]

    def character(self, key: str, label: FieldValue) -> M:
        return self.choice(key, label, {who.label: (who.label, who) for who in self.cast})

    def row(self, key: str, label: FieldValue, rows: Sequence[RowName], default: str = "") -> RowName:
        """Asks for a row of a catalogue. The answer holds whichever language the catalogue is in."""
        options = {row.text(SHEET_LANGUAGE): (row, row) for row in rows}
        usual = next((id for id, (row, _) in options.items() if row.is_called(default)), "")
        return self.choice(key, label, options, usual)


@dataclass(frozen=True)
class Scene:
    # It is unique across games.
    id: str
    title: Message
    # What the scene tells the GM, in a sentence.
    about: Message
    # It may raise RuleError, if a table that it needs is unusable.
    play: Callable[[Stage[Any]], SceneOutcome]
