"""A sheet's format: its tabs, labels, names and formulas. A returned sheet is checked and repaired against its own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from xlrules.formula.address import Area, Position, letters
from xlrules.formula.tokens import functions_in
from xlrules.rules.arguments import Kind
from xlrules.rules.words import CONTAINERS, Place

EDITIONS = ("portable", "xlwings", "lambda")
# The names of the cells that say what a workbook is.
STAMP = ("xlrules_format", "xlrules_game", "xlrules_lang", "xlrules_edition")
# One more such cell, which only a group's own sheet has, once it has a results tab.
ATTACHED = "xlrules_attached"
# Two more, for the unit of its weight: the one that the sheet itself showed, and the one that the GM gave, which wins.
UNIT_SHOWN, UNIT_GIVEN = "xlrules_unit_shown", "xlrules_unit_given"
WEIGHT_UNITS = ("cn", "lb", "kg")
# The game of a workbook that was given only the functions, and so has the rules of every game.
EVERY_GAME = "both"
# In a formula, the cell of a named column in the formula's own row.
OWN_ROW = re.compile(r"\[(\w+)\]")


class Design(NamedTuple):
    """A kind of workbook. That of EVERY_GAME is the one tab that comes with the functions alone."""

    game: str
    lang: str
    edition: str
    # A group's own sheet, which gets only a results tab and the rules.
    attached: bool = False


def box_of(name: str) -> str:
    """Returns the name of the box that stands in for an input while the group's own sheet has no cell for it."""
    return name.replace("pc_", "box_", 1)


@dataclass(frozen=True)
class Named:
    """What a defined name stands for."""

    area: Area
    label: str = ""
    # The formula of each of its cells.
    formula: str = ""
    is_input: bool = False
    is_rule: bool = False
    # For an input: how to read it, and the name of the cells that say what the sheet read.
    kind: Kind | None = None
    reader: str = ""
    # The list or table whose columns must all span the same rows.
    group: str = ""
    style: str = ""

    @property
    def is_typed_in(self) -> bool:
        return self.is_input or self.is_rule

    @property
    def is_column(self) -> bool:
        return self.area.shape[0] > 1


@dataclass(frozen=True, eq=False)
class TabFormat:
    number: int
    title: str
    # The texts that nobody is meant to type over.
    labels: dict[Position, str]
    hidden_columns: list[int]
    last_row: int


@dataclass(frozen=True)
class ListFormat:
    """A list whose rows a player fills in."""

    # The columns in which an entry shows that a row outside the list was meant for it.
    watched: list[str]
    # Set where the sheet itself watches the rows below the list: each longer name, and the column that it follows.
    spans: dict[str, str] = field(default_factory=dict)
    rows_watched: int = 0
    # The catalogues in which a row looks up what its first column names.
    catalogues: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Format:
    lang: str
    tabs: list[TabFormat]
    names: dict[str, Named]
    lists: dict[str, ListFormat]
    # In the lambda edition, the formula of each LAMBDA name that the sheet needs.
    lambdas: dict[str, str]
    # The inputs whose names may stand for any cell of the workbook. Their area is that of their box.
    bindable: dict[str, Named] = field(default_factory=dict)

    @cached_property
    def all_names(self) -> dict[str, Named]:
        return self.bindable | self.names

    @cached_property
    def areas(self) -> dict[str, Area]:
        return {name: named.area for name, named in self.names.items()}

    @cached_property
    def formulas(self) -> dict[str, str]:
        return {name: named.formula for name, named in self.names.items() if named.formula}

    @cached_property
    def read_inputs(self) -> dict[str, Named]:
        """The inputs that the sheet reads, which a name or a note is not."""
        return {name: named for name, named in self.names.items() if named.kind}

    @cached_property
    def single_cells(self) -> list[str]:
        return [name for name, area in self.areas.items() if area.size == 1]

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The defined names that belong to each list and table."""
        members: dict[str, list[str]] = {}
        for name, named in self.names.items():
            if named.group:
                members.setdefault(named.group, []).append(name)
        return members

    @cached_property
    def formulas_by_tab(self) -> dict[int, list[str]]:
        """The names of the formulas on each tab."""
        names: dict[int, list[str]] = {}
        for name in self.formulas:
            names.setdefault(self.areas[name].tab, []).append(name)
        return names

    @cached_property
    def tabs_in_use(self) -> list[int]:
        """The numbers of the tabs that have formulas or rules."""
        return sorted({named.area.tab for named in self.names.values() if named.formula or named.is_rule})

    @cached_property
    def knows_everyday_names(self) -> bool:
        """Whether its formulas find a catalogue's row by a name's plain words and plus, not only as it is listed."""
        return any(name.endswith("_words") and not named.is_typed_in for name, named in self.names.items())

    @cached_property
    def reads_phrases(self) -> bool:
        """Whether its formulas find a thing among numbers, remarks and adjectives too."""
        return any(name.endswith("_marked") and not named.is_typed_in for name, named in self.names.items())

    @cached_property
    def containers(self) -> list[Place]:
        """The containers that it knows as places."""
        return [place for place in CONTAINERS if f"calc_{place.id}_dropped" in self.names]

    @property
    def moves_contents_with_containers(self) -> bool:
        """Whether what is in a container weighs wherever the container is. If not, it weighs on the character."""
        return any(f"calc_{place.id}_end" in self.names for place in self.containers)

    def label_of(self, name: str) -> str:
        """Returns the label of a defined name. The name itself stands in where it has none."""
        return self.names[name].label or name

    def label_over(self, name: str) -> str | None:
        tab, top, left = self.areas[name].first
        return self.tabs[tab].labels.get((top - 1, left))

    def heading_of(self, name: str) -> str | None:
        """Returns a column's heading, which is further up if its list begins with a fixed row."""
        tab, top, left = self.areas[name].first
        labels, group = self.tabs[tab].labels, self.all_names[name].group
        columns = [self.areas[each].left for each in self.inputs_of(group)] if group in self.groups else []
        rows = (row for row in (top - 1, top - 2) if all((row, column) in labels for column in columns))
        return labels.get((next(rows, top - 1), left))

    def inputs_of(self, group: str) -> list[str]:
        return [name for name in self.groups[group] if self.names[name].is_input]

    def calls_a_lambda(self, name: str) -> bool:
        return bool(self.lambdas) and not self.lambdas.keys().isdisjoint(functions_in(self.formulas[name]))

    def formulas_at(self, name: str, areas: Mapping[str, Area]) -> dict[Position, str]:
        """Returns the formula of each of a name's cells, with `[name]` spelled out, given where the names are."""
        *pieces, last = OWN_ROW.split(self.formulas[name])
        before_rows = [text + letters(areas[other].left) for text, other in zip(pieces[::2], pieces[1::2], strict=True)]
        area = areas[name]
        rows = range(area.top, area.bottom + 1) if self.names[name].is_column else [area.top]
        return {(row, area.left): str(row).join([*before_rows, last]) for row in rows}


def input_areas(areas: Mapping[str, Area], format: Format | None) -> dict[str, Area]:
    """Picks out the areas in which the player types. The rules are not among them."""
    ours = {name for name, named in format.names.items() if named.is_input} if format else set()
    return {name: area for name, area in areas.items() if name in ours or name.startswith("pc_")}
