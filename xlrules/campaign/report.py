"""What happened to one file, in plain data that can cross between processes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xlrules.campaign.house_rules.drift import HouseRules
from xlrules.character.typist import Entered
from xlrules.locale import FieldValue, Message, tr, verbatim
from xlrules.rules.values import CellError, Value, show, tidy

UPDATED, UNCHANGED, REFUSED = "updated", "unchanged", "refused"


_FOR_THE_PARTY = ("labelled_changes", "house_rules", "has_older_format")


class Remark(NamedTuple):
    # Empty where it is about the whole file.
    cell: str
    message: Message


class Held(NamedTuple):
    """What a player's cell had in it. A formula begins with =."""

    cell: str
    held: Value

    @property
    def message(self) -> Message:
        """With a text whole."""
        content = f'"{self.held}"' if isinstance(self.held, str) else show(self.held)
        return tr("{cell} held {content}", cell=self.cell, content=content)


class Replaced(NamedTuple):
    cell: str
    old: Value
    new: Value


class Recovered(NamedTuple):
    """A cell that had no place on a new template. A formula begins with =."""

    cell: str
    label: str
    held: Value
    now: str

    @property
    def message(self) -> Message:
        cell = f"{self.cell} ({self.label})" if self.label else self.cell
        return tr("{held}; it is now in {now}", held=Held(cell, self.held).message, now=self.now)


class Uncomputed(NamedTuple):
    """The formulas that were left as saved for one reason, and the first of them."""

    message: Message
    total: int
    cells: list[str]


@dataclass
class Report:
    file: str
    status: str = UNCHANGED
    name: str = ""
    game: str = ""
    results: dict[str, Value] = field(default_factory=dict)
    problems: list[Remark] = field(default_factory=list)
    mended: list[Remark] = field(default_factory=list)
    overwritten: list[Held] = field(default_factory=list)
    entered: list[Entered] = field(default_factory=list)
    recovered: list[Recovered] = field(default_factory=list)
    # What gives another result on the new template.
    moved: list[Replaced] = field(default_factory=list)
    # The sheet's new path, if gaining or losing its macros changed its ending.
    renamed: str | None = None
    uncomputed: list[Uncomputed] = field(default_factory=list)
    stale: bool = False
    changed_cells: int = 0
    # How many saved values of the workbook's own formulas were replaced, and the first of them.
    replaced_cells: int = 0
    replaced: list[Replaced] = field(default_factory=list)
    changes: list[Message] = field(default_factory=list)
    rule_changes: list[str] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    backup: str | None = None
    # These are compared over the whole party, and reported once.
    labelled_changes: list[Message] = field(default_factory=list)
    house_rules: dict[str, HouseRules] = field(default_factory=dict)
    has_older_format: bool = False

    def as_json(self) -> dict[str, Any]:
        own = {key: value for key, value in vars(self).items() if key not in _FOR_THE_PARTY}
        own["uncomputed"] = [{"message": why, "count": total, "cells": cells} for why, total, cells in self.uncomputed]
        return {key: plain(value) for key, value in own.items()}


def plain(value: Any) -> Any:
    """As JSON holds it, and so in English."""
    match value:
        case Remark() | Held() | Replaced() | Recovered() | Entered():
            return plain(value._asdict())
        case dict():
            return {key: plain(each) for key, each in value.items()}
        case list():
            return list(map(plain, value))
        case Message():
            return value.text("en")
        case CellError(code):
            return code
    return tidy(value) if type(value) is float else value


def refused(file: str, reason: Message, cell: str = "") -> Report:
    return Report(file, REFUSED, problems=[Remark(cell, reason)])


def first_few(items: Sequence[FieldValue], shown: int, total: int | None = None) -> Message:
    """`total` is for when `items` are only the first themselves."""
    more = (total or len(items)) - min(shown, len(items))
    return tr("{items} and {more} more", items=items[:shown], more=more) if more else verbatim(items)
