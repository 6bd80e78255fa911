"""Words what came of the copies, for every view."""

from collections.abc import Sequence
from typing import NamedTuple

from xlrules.jobs.collect.answers import VERDICT_WORDS, Asked, Question, QuestionId
from xlrules.jobs.collect.gathering import Taken
from xlrules.jobs.common.change_lines import change_line, shown
from xlrules.locale import FieldValue, Message, tr
from xlrules.merge.divergence import ChangedBy, Divergence, Verdict

WAS_STALE = tr(
    "An older copy had taken the place of your sheet. The history has kept what xlrules did to it, but not what you "
    "typed in it after that."
)
# For a view in which an answer is picked, and so need not be a word to type.
ANSWER_TITLES = {Verdict.BOTH: tr("Both changes"), Verdict.GM: tr("Your copy"), Verdict.PLAYER: tr("The player's copy")}


class Passage(NamedTuple):
    heading: Message
    lines: Sequence[Message]
    # Whether these are the GM's changes, which the merge keeps.
    is_the_gms: bool = False


def answer_title(question: Question, verdict: Verdict) -> Message | None:
    """Gives None for an answer about who a copy is, which says it all by itself."""
    return ANSWER_TITLES[verdict] if question.divergence else None


def answers_for_all(asked: Sequence[Asked]) -> dict[Verdict, list[QuestionId]]:
    """Lists the answers that would settle several questions at once, each with those. Who a copy is is never one."""
    questions = [each.question for each in asked if each.question.divergence]
    settled = {verdict: [each.id for each in questions if each.takes_in_bulk(verdict)] for verdict in ANSWER_TITLES}
    return {verdict: ids for verdict, ids in settled.items() if len(ids) > 1}


def _line(each: Divergence) -> Message:
    """Words a change: the player's from how it began, and the GM's from what the returned copy had."""
    old = each.values.player if each.by is ChangedBy.GM else each.values.began
    return change_line(each.label, old, each.result, each.is_count)


def _lines(taken: Taken, by: ChangedBy) -> list[Message]:
    return [_line(each) for each in taken.divergences if each.by is by]


def passages_of(taken: Taken) -> list[Passage]:
    """Tells all that needed no answer in one copy, by who changed it."""
    added = [tr("added {thing}", thing=each) for each in taken.added]
    passages = [
        Passage(tr("The player changed:"), [*_lines(taken, ChangedBy.PLAYER), *added]),
        Passage(tr("The player changed these rules in their sheet:"), taken.rules),
        Passage(tr("Both copies have these changes, which count once:"), _lines(taken, ChangedBy.ALIKE)),
        Passage(tr("It had missed:"), [*_lines(taken, ChangedBy.GM), *taken.given], is_the_gms=True),
    ]
    return [passage for passage in passages if passage.lines]


def _answered_line(each: Divergence, verdict: Verdict) -> Message:
    change = change_line(each.label, each.values.gm, each.result)
    if each.result == each.values.gm:
        change = tr("{place}: {message}", place=each.label, message=shown(each.result))
    return tr("{change} ({answer})", change=change, answer=VERDICT_WORDS[verdict])


def by_the_answers(taken: Taken) -> Passage:
    lines = [_answered_line(each, each.verdict) for each in taken.divergences if each.needs_an_answer and each.verdict]
    return Passage(tr("By your answers:"), lines)


def origin_of(taken: Taken, file: FieldValue, joins: bool) -> Message:
    """Says which copy this is, and whether it brings anything. `file` is its name as the view shows it."""
    if taken.is_repeat:
        return tr("{file} has nothing new.", file=file)
    if taken.has_news or joins:
        return tr("From {file}", file=file)
    return tr("From {file}, with no changes of its own", file=file)


def gains_of(copies: Sequence[Taken]) -> list[Message]:
    """Tells only how the GM's own sheet changes, whoever settled it."""
    lines = []
    for taken in copies:
        changed = (each for each in taken.divergences if each.verdict and each.result != each.values.gm)
        lines += [change_line(each.label, each.values.gm, each.result, each.is_count) for each in changed]
        lines += [*(tr("added {thing}", thing=each) for each in taken.added), *taken.rules]
    return lines
