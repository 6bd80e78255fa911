"""Reads whom a line of a haul is for, where it says so itself: sword +1 for Ana."""

import re
from collections.abc import Sequence
from pathlib import Path

from xlrules.games.party import Member
from xlrules.jobs.loot.items import HaulLine
from xlrules.rules.text import words_of

_FOR = re.compile(r"(?<=\S)\s+(?:para|for)\s+", re.IGNORECASE)


def _only_one_called(name: str, members: Sequence[Member]) -> Member | None:
    """Finds someone by their whole name, or else by its first words."""
    words = words_of(name)
    found = [each for each in members if words in (words_of(each.name), words_of(each.label))] or [
        each for each in members if words_of(each.name)[: len(words)] == words
    ]
    return found[0] if words and len(found) == 1 else None


def with_its_taker(line: HaulLine, members: Sequence[Member]) -> HaulLine:
    """Takes a name off the end of a line, or from before its weight. A taker that was chosen for the line stays."""
    for word in _FOR.finditer(line.typed):
        name, sign, weight = line.typed[word.end() :].partition("=")
        if member := _only_one_called(name, members):
            return HaulLine(line.typed[: word.start()].rstrip(",") + sign + weight, line.taker or Path(member.file))
    return line
