"""Tells how two states of a sheet differ, by box and by item rather than by cell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xlrules.character.input_keys import home_made_label, label_of_input, label_of_list
from xlrules.character.state import EMPTY, ITEM, Entries, Facts, SheetState, is_gear, item_of
from xlrules.games import GAMES
from xlrules.games.keys import WEIGHT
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
    # For a count, the list that the item is in.
    list_name: str = ""

    @property
    def line(self) -> Message:
        if self.old is None:
            return tr("{place}: {message}", place=self.label, message=show(self.new))
        return change_line(self.label, self.old, self.new, self.is_count)


class _Labels(NamedTuple):
    """What to call the boxes and the rows of one sheet."""

    game: str
    lang: str
    is_home_made: bool

    def of_box(self, name: str) -> str:
        is_the_games = self.game in GAMES and any(key.name == name for key in GAMES[self.game].play.all_keys)
        return (home_made_label if self.is_home_made and is_the_games else label_of_input)(self.game, name, self.lang)

    def of_entries(self, list_name: str) -> str:
        """Says what each row of a list is, as "Weapon". The GM's own lists go by their names."""
        ours = label_of_list(self.game, "inventory" if is_gear(list_name) else list_name, self.lang)
        return ours or label_of_input(self.game, list_name, self.lang)

    def of_item(self, list_name: str, item: str) -> str:
        """Leaves a thing that is carried as it is, and says what any other is."""
        if not item:
            return self.of_entries(list_name)
        return item if is_gear(list_name) else f"{item} ({self.of_entries(list_name).lower()})"


def _item_figures(list_name: str, old: list[Entries], new: list[Entries], labels: _Labels) -> Iterator[LoggedChange]:
    by_quantity, typed = has_quantities([old, new]), item_of([*new, *old][0])
    item, label = typed or labels.of_entries(list_name), labels.of_item(list_name, typed)
    before, after = (tidy(sum(count_in(row, by_quantity) for row in side)) for side in (old, new))
    if before != after:
        yield LoggedChange(item, label, before, after, is_count=True, list_name=list_name)
    elif len(old) != len(new):
        yield LoggedChange(item, label, rows_as_text(old), rows_as_text(new))
        return
    for was, now in zip(old, new, strict=False):
        for column in sorted({*was, *now} - {ITEM, QUANTITY if by_quantity else ITEM}):
            held, holds = (each.get(column, EMPTY).value for each in (was, now))
            if held != holds:
                heading = label_of_input(labels.game, column, labels.lang).lower()
                yield LoggedChange(f"{item}.{column}", f"{item} ({heading})", held, holds)


def _box_by_box(old: Facts, new: Facts, labels: _Labels) -> Iterator[LoggedChange]:
    for key in difference(old, new):
        was, now = (SheetState.from_facts({key: each[key]} if key in each else {}) for each in (old, new))
        if "/" in key:
            rows = [[row for own in state.lists.values() for row in own] for state in (was, now)]
            yield from _item_figures(key.partition("/")[0], rows[0], rows[1], labels)
        elif (before := was.boxes.get(key, EMPTY).value) != (after := now.boxes.get(key, EMPTY).value):
            yield LoggedChange(key.removeprefix("pc_"), labels.of_box(key), before, after)


def _thing(change: LoggedChange) -> tuple[str, str]:
    """Gives what "6 torches" and "1 torch" have in common."""
    return change.list_name, stem(plain_words(re.sub(r"\d+", " ", change.key)))


def changes_between(old: Facts, new: Facts, game: str, lang: str) -> list[LoggedChange]:
    """A row that has another number in its name is one change, and not one item gone and another come."""
    # Our sheets have neither a box for the weight nor such a list.
    is_home_made = any(key == WEIGHT.name or key.startswith("gear_") for key in (*old, *new))
    labels = _Labels(game, lang, is_home_made)
    changes = list(_box_by_box(old, new, labels))
    gone = {(_thing(each), each.old): each for each in changes if each.is_count and not each.new}
    for come in [each for each in changes if each.is_count and not each.old]:
        if former := gone.pop((_thing(come), come.new), None):
            label = labels.of_entries(come.list_name)
            changes[changes.index(come)] = LoggedChange(come.key, label, former.key, come.key)
            changes.remove(former)
    return changes
