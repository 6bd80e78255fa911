"""Tells how two states of a sheet differ, by box and by item rather than by cell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xlrules.character.input_keys import label_of_input
from xlrules.character.state import EMPTY, ITEM, Entries, Facts, SheetState, item_of
from xlrules.jobs.common.change_lines import change_line
from xlrules.locale import Message, tr
from xlrules.merge.lines import count_in, has_quantities, rows_as_text
from xlrules.merge.spelling import QUANTITY
from xlrules.rules.naming import plain_words, stem
from xlrules.rules.values import Value, show, tidy
from xlrules.store.events import difference


class LoggedChange(NamedTuple):
    """One box, or one item, as it changed."""

    key: str
    label: str
    old: Value
    new: Value
    # Whether the values count an item, so that 0 means that there is none.
    is_count: bool = False

    @property
    def line(self) -> Message:
        if self.old is None:
            return tr("{place}: {message}", place=self.label, message=show(self.new))
        return change_line(self.label, self.old, self.new, self.is_count)


def _item_figures(key: str, old: list[Entries], new: list[Entries], game: str, lang: str) -> Iterator[LoggedChange]:
    by_quantity = has_quantities([old, new])
    item = item_of([*new, *old][0]) or label_of_input(game, key.partition("/")[0], lang)
    before, after = (tidy(sum(count_in(row, by_quantity) for row in side)) for side in (old, new))
    if before != after:
        yield LoggedChange(item, item, before, after, is_count=True)
    elif len(old) != len(new):
        yield LoggedChange(item, item, rows_as_text(old), rows_as_text(new))
        return
    for was, now in zip(old, new, strict=False):
        for column in sorted({*was, *now} - {ITEM, QUANTITY if by_quantity else ITEM}):
            held, holds = (each.get(column, EMPTY).value for each in (was, now))
            if held != holds:
                yield LoggedChange(
                    f"{item}.{column}", f"{item} ({label_of_input(game, column, lang).lower()})", held, holds
                )


def _box_by_box(old: Facts, new: Facts, game: str, lang: str) -> Iterator[LoggedChange]:
    for key in difference(old, new):
        was, now = (SheetState.from_facts({key: each[key]} if key in each else {}) for each in (old, new))
        if "/" in key:
            rows = [[row for own in state.lists.values() for row in own] for state in (was, now)]
            yield from _item_figures(key, rows[0], rows[1], game, lang)
        elif (before := was.boxes.get(key, EMPTY).value) != (after := now.boxes.get(key, EMPTY).value):
            yield LoggedChange(key.removeprefix("pc_"), label_of_input(game, key, lang), before, after)


def _thing(change: LoggedChange) -> str:
    """Gives what "6 torches" and "1 torch" have in common."""
    return stem(plain_words(re.sub(r"\d+", " ", change.label)))


def changes_between(old: Facts, new: Facts, game: str, lang: str) -> list[LoggedChange]:
    """A row that has another number in its name is one change, and not one item gone and another come."""
    changes = list(_box_by_box(old, new, game, lang))
    gone = {(_thing(each), each.old): each for each in changes if each.is_count and not each.new}
    for come in [each for each in changes if each.is_count and not each.old]:
        if former := gone.pop((_thing(come), come.new), None):
            label = label_of_input(game, "inv_item", lang)
            changes[changes.index(come)] = LoggedChange(come.key, label, former.label, come.label)
            changes.remove(former)
    return changes
