"""Puts the questions of `collect`: there and then at a terminal, or else each with the flag that answers it."""

import sys
from collections.abc import Sequence

from xlrules.cli.output import say, whole, write
from xlrules.cli.sheets_json import Json
from xlrules.jobs.collect.answers import VERDICT_WORDS, Question, QuestionId, verdict_for
from xlrules.jobs.common.terms import Verdict
from xlrules.locale import tr


def can_ask() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _print_question(question: Question) -> None:
    say(tr("{name} ({file})", name=question.name, file=whole(question.file)))
    say(question.text, indent=2)
    if question.why_open:
        say(question.why_open, indent=2)


def print_questions(questions: Sequence[Question]) -> None:
    if not questions:
        return
    say()
    say(tr("These wait for your answer:"))
    for question in questions:
        _print_question(question)
        for verdict, gives in question.answers:
            say(tr("{place}: {message}", place=VERDICT_WORDS[verdict], message=gives), indent=4)
        say(tr("To answer, {remedy}.", remedy=question.remedy), indent=2)
    say()


def _ask(question: Question) -> Verdict | None:
    """Raises EOFError if the terminal is closed."""
    _print_question(question)
    by_number = {str(number): verdict for number, (verdict, _) in enumerate(question.answers, 1)}
    for number, (verdict, gives) in enumerate(question.answers, 1):
        say(tr("{number}. {answer}: {gives}", number=number, answer=VERDICT_WORDS[verdict], gives=gives), indent=4)
    while True:
        write(f"  {tr('Type a number, or only Enter to leave it for later:')} ", end="")
        if not (typed := input().strip()):
            return None
        if (chosen := by_number.get(typed) or verdict_for(typed)) and chosen in by_number.values():
            return chosen


def ask_each(questions: Sequence[Question]) -> dict[QuestionId, Verdict]:
    """Gives the answers to those that the GM does not leave for later."""
    answers = {}
    try:
        for question in questions:
            if verdict := _ask(question):
                answers[question.id] = verdict
            say()
    except EOFError:
        say()
    return answers


def question_json(question: Question) -> Json:
    divergence = question.divergence
    values = divergence.values._asdict() if divergence else dict.fromkeys(("began", "gm", "player"))
    facts = {"name": question.name, "file": question.file, "key": question.key, "message": question.text}
    return facts | values | {"answers": divergence.answers if divergence else dict(question.answers)}
