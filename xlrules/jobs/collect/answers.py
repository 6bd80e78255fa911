"""The questions that `collect` asks, and the GM's answers to them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, NewType

from xlrules.character.input_keys import input_names, named_by, plain_key
from xlrules.disk.files import fingerprint
from xlrules.games import GAMES
from xlrules.jobs.common.change_lines import shown
from xlrules.locale import LANGUAGES, FieldValue, Message, tr
from xlrules.locale.remedies import GiveAnswer
from xlrules.merge.divergence import ChangedBy, Divergence, Verdict
from xlrules.merge.tallies import HIT_POINTS
from xlrules.rules.text import fold

QuestionId = NewType("QuestionId", str)

VERDICT_WORDS = {
    Verdict.BOTH: tr("both", context="answer"),
    Verdict.GM: tr("gm", context="answer"),
    Verdict.PLAYER: tr("player", context="answer"),
    Verdict.SAME: tr("same", context="answer"),
    Verdict.NEW: tr("new", context="answer"),
}


def verdict_for(typed: str) -> Verdict | None:
    """Reads an answer in either language."""
    words = ((verdict, word.text(lang)) for verdict, word in VERDICT_WORDS.items() for lang in LANGUAGES)
    return next((verdict for verdict, word in words if fold(word) == fold(typed)), None)


class Preference(NamedTuple):
    """An answer that is given beforehand: to all questions, to a character's, or to one of theirs."""

    verdict: Verdict
    # NAME or NAME.KEY, which cannot be split until the names are known. Empty for all questions.
    about: str = ""


@dataclass(frozen=True)
class Question:
    # The character, as an answer names them, and the copy that raises it.
    name: str
    file: str
    text: Message
    # Each possible answer, with what it gives.
    answers: tuple[tuple[Verdict, FieldValue], ...]
    # None if the question is who the copy is.
    divergence: Divergence | None = None
    # If so, `both` may count a change twice, and is taken only as the answer to this very question.
    may_be_collected: bool = False
    # Why it is still open, although the GM preferred an answer.
    why_open: Message | None = None

    @classmethod
    def about(cls, name: str, file: str, divergence: Divergence, may_be_collected: bool) -> "Question":
        label, (began, gm, player) = divergence.label, map(shown, divergence.values)
        if divergence.by is ChangedBy.UNKNOWN:
            text = tr("{label}: your copy has {gm}, and the returned one {player}", label=label, gm=gm, player=player)
        else:
            text = tr(
                "{label}: it began as {began}; your copy has {gm}, and the returned one {player}",
                label=label,
                began=began,
                gm=gm,
                player=player,
            )
        if divergence.by is ChangedBy.DIFFERENTLY and divergence.values.began in divergence.values[1:]:
            text = tr("{label}: one side removed it, and the other changed its row", label=label)
        if divergence.by is ChangedBy.DIFFERENTLY and divergence.values.gm == divergence.values.player:
            text = tr("{label}: both copies have gained it, in rows that differ", label=label)
        answers = {verdict: shown(value) for verdict, value in divergence.answers.items()}
        if may_be_collected and Verdict.BOTH in answers:
            figure = answers.pop(Verdict.BOTH)
            answers[Verdict.BOTH] = tr("{figure}, unless your copy has that change already", figure=figure)
        return cls(name, file, text, tuple(answers.items()), divergence, may_be_collected)

    @property
    def id(self) -> QuestionId:
        """What an answer names it by, in plain letters and digits. If its figures change, it is another question."""
        facts = self.name, self.file, self.key, self.text, self.answers, self.divergence and self.divergence.values
        return QuestionId(fingerprint(ascii(facts).encode())[:16])

    @property
    def key(self) -> str:
        return self.divergence.key if self.divergence else ""

    def takes_in_bulk(self, verdict: Verdict) -> bool:
        """Whether an answer that is given to many questions at once counts for this one."""
        return verdict in dict(self.answers) and not (verdict is Verdict.BOTH and self.may_be_collected)

    @property
    def remedy(self) -> GiveAnswer:
        words = (key.word for game in GAMES.values() for key in game.play.all_keys if key.name == f"pc_{self.key}")
        key = next(words, self.key)
        return GiveAnswer(self.name, key, tuple(VERDICT_WORDS[verdict] for verdict, _ in self.answers))


def _means(typed: str, divergence: Divergence, game: str) -> bool:
    """Whether a key, as the GM typed it, means this box or item. A box also goes by its label in either language."""
    if plain_key(typed) in (plain_key(divergence.key), plain_key(divergence.label.text("en"))):
        return True
    return game in GAMES and named_by(typed, input_names(game)) == f"pc_{divergence.key}"


def _why_not_both(divergence: Divergence) -> Message:
    """Says why a preference for both changes does not settle a divergence."""
    if divergence.both is not None:
        return tr("your copy may have that change already, so it counts only as the answer to this very question")
    if divergence.by is ChangedBy.UNKNOWN:
        return tr("nothing tells what it began as")
    is_hit_points, figures = f"pc_{divergence.key}" == HIT_POINTS, list[float]()
    for value in divergence.values:
        if not isinstance(value, int | float) and (value is not None or is_hit_points):
            return tr("{value} is not a number", value=shown(value))
        figures.append(value or 0)
    began, gm, player = figures
    if (total := gm + player - began) < 0 or is_hit_points:
        return tr("the two changes add up to {total}, which it cannot hold", total=shown(total))
    return tr("it is no figure that both copies counted up or down")


class Asked(NamedTuple):
    question: Question
    # None while it is open.
    verdict: Verdict | None
    # Whether nobody gave that answer, and it is only the likely one.
    is_assumed: bool = False


@dataclass(frozen=True)
class Answers:
    preferences: Sequence[Preference]
    # The answers to questions that were put one by one.
    given: Mapping[QuestionId, Verdict]

    def _preferred(self, question: Question, names: Collection[str], game: str) -> tuple[list[Verdict], list[Verdict]]:
        """Lists the answers to this very question, and those to many: the most particular and the last given first."""
        for_key, for_name, for_all, folded = [], [], [], set(map(fold, names))
        for verdict, about in reversed(self.preferences):
            splits = ((about[:at], about[at + 1 :]) for at, char in enumerate(about) if char == ".")
            if not about:
                for_all.append(verdict)
            elif fold(about) in folded:
                for_name.append(verdict)
            elif question.divergence and any(
                fold(name) in folded and _means(key, question.divergence, game) for name, key in splits
            ):
                for_key.append(verdict)
        # Who a copy is cannot be said for everyone at once.
        return for_key, [*for_name, *(for_all if question.divergence else ())]

    def to(self, question: Question, names: Collection[str], game: str) -> Verdict | None:
        """`names` are all that the GM may call the character or the copy by."""
        particular, general = self._preferred(question, names, game)
        candidates = (self.given.get(question.id), *particular, *filter(question.takes_in_bulk, general))
        return next((verdict for verdict in candidates if verdict in dict(question.answers)), None)

    def left_open(self, question: Question, names: Collection[str], game: str) -> Question:
        """Gives a question that has no answer, with the reason if the GM preferred both changes."""
        if not question.divergence or not any(Verdict.BOTH in each for each in self._preferred(question, names, game)):
            return question
        reason, answer = _why_not_both(question.divergence), VERDICT_WORDS[Verdict.BOTH]
        return replace(question, why_open=tr('"{answer}" does not settle it: {reason}', answer=answer, reason=reason))
