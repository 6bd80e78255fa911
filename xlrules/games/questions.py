"""What a scene asks the GM. A blank answer means the default, so a scene shows something before anything is typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from xlrules.locale import FieldValue, Message


@dataclass(frozen=True)
class NumberQuestion:
    kind: ClassVar[str] = "number"
    key: str
    label: FieldValue
    typed: str
    # None where a blank means that nothing has been rolled yet.
    default: float | None
    problem: Message | None = None


class AnswerOption(NamedTuple):
    # It is empty for a default that the GM has not picked, so that the answer follows the default when that changes.
    value: str
    label: FieldValue
    is_chosen: bool


@dataclass(frozen=True)
class ChoiceQuestion:
    kind: ClassVar[str] = "choice"
    key: str
    label: FieldValue
    options: Sequence[AnswerOption]
    problem: Message | None = None


@dataclass(frozen=True)
class YesNoQuestion:
    kind: ClassVar[str] = "yes_no"
    key: str
    label: FieldValue
    is_yes: bool
    problem: Message | None = None


SceneQuestion: TypeAlias = NumberQuestion | ChoiceQuestion | YesNoQuestion


class QuestionGroup(NamedTuple):
    title: Message
    questions: list[SceneQuestion]
    # Whether it belongs beside the outcome's step of the same name, as what was rolled for a blow does.
    is_of_a_step: bool = False
