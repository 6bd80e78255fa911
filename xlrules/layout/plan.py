"""A sheet as data: tabs, cells, and the defined name of every input and formula.

Formulas are written as in a spreadsheet. They may call the rules by name, and `[name]` is the cell of
that named column in the formula's own row. Texts are written "Spanish|English".
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from xlrules.formula.address import Area, Position, letters
from xlrules.formula.expand import Expander
from xlrules.formula.terms import quote
from xlrules.games import RULESET
from xlrules.locale import LANGUAGES
from xlrules.rules.arguments import Kind
from xlrules.rules.values import Value
from xlrules.rules.words import Word

# Raise it when a name, a formula or a table's columns change: returned sheets are checked against the plan.
FORMAT = 1
EDITIONS = ("portable", "xlwings", "lambda")
# The name that marks a workbook as a report of ours, which no job takes for a sheet.
REPORT_NAME = "xlrules_report"

_OWN_ROW = re.compile(r"\[(\w+)\]")
_FIELD = re.compile(r"\{([^{}]+?)(?::([d+]))?\}")


class Content(NamedTuple):
    value: Value
    style: str
    columns: int = 1
    rows: int = 1


class Dropdown(NamedTuple):
    """`source` is a list of texts or a named range. A loose one also takes anything typed."""

    source: list[str] | str
    message: str
    loose: bool = False


class Bounds(NamedTuple):
    least: str
    most: str
    whole: bool
    message: str


@dataclass
class Page:
    title: str
    number: int
    widths: list[float]
    cells: dict[Position, Content] = field(default_factory=dict)
    heights: dict[int, float] = field(default_factory=dict)
    hidden_columns: set[int] = field(default_factory=set)
    validations: list[tuple[Area, Dropdown | Bounds]] = field(default_factory=list)
    # An area, a formula for its first cell, and the look to take while that is true.
    highlights: list[tuple[Area, str, str]] = field(default_factory=list)
    frozen_rows: int = 1
    printed_columns: int = 0
    # Columns after which a page ends. Without any, the tab is fitted to one page.
    page_breaks: list[int] = field(default_factory=list)
    landscape: bool = False
    hidden: bool = False
    scale: int = 100

    def area(self, row: int, column: int, rows: int = 1, columns: int = 1) -> Area:
        return Area(self.number, row, column, row + rows - 1, column + columns - 1)

    def put(self, row: int, column: int, value: Value, style: str, columns: int = 1, rows: int = 1) -> None:
        self.cells[row, column] = Content(value, style, columns, rows)


@dataclass
class Named:
    area: Area
    label: str = ""
    # A formula for each cell, with the test under which it applies and its value otherwise.
    formula: str = ""
    when: str = ""
    otherwise: str = '""'
    # For an input: how to read it, and the name of the cells that say what the sheet read.
    kind: Kind | None = None
    reader: str = ""
    is_input: bool = False
    # The list or table whose columns must all span the same rows.
    group: str = ""
    is_rule: bool = False

    @property
    def is_typed_in(self) -> bool:
        return self.is_input or self.is_rule

    @property
    def is_column(self) -> bool:
        return self.area.shape[0] > 1


@dataclass(eq=False)
class Plan:
    game: str
    lang: str
    edition: str
    # The names of the tables and settings that are newer than the sheet.
    without: frozenset[str] = frozenset()
    pages: list[Page] = field(default_factory=list)
    names: dict[str, Named] = field(default_factory=dict)
    # The cells that hold a number whatever is typed.
    numbers: set[str] = field(default_factory=set)
    # The catalogues in which an inventory row looks for its item.
    item_tables: list[str] = field(default_factory=list)
    # Inputs that can be readable and still wrong: the cell that is then above 0, and what to tell the GM.
    flags: dict[str, tuple[str, str]] = field(default_factory=dict)
    # For each list, the columns in which an entry shows that a row outside the list was meant for it.
    watched: dict[str, list[str]] = field(default_factory=dict)

    def text(self, both: str) -> str:
        return both.split("|")[LANGUAGES.index(self.lang)] if "|" in both else both

    def word(self, word: Word) -> str:
        return quote(word.text(self.lang))

    def say(self, both: str) -> str:
        """A formula for a sentence. `{x}` joins a whole number or text, `{x:+}` with its sign, and
        `{x:d}` a number of up to three decimals, whose separator must not be left to the locale."""
        pieces = []
        parts = _FIELD.split(self.text(both))
        for text, value, form in zip(parts[::3], [*parts[1::3], None], [*parts[2::3], None], strict=True):
            pieces += [quote(text)] if text else []
            if form == "d":
                places = f"IF({value}=ROUND({value},1),1,IF({value}=ROUND({value},2),2,3))"
                fraction = f"{quote(self.text(',|.'))}&LEFT(RIGHT(ROUND({value}*1000,0)+1000,3),{places})"
                pieces.append(f'INT({value})&IF({value}=INT({value}),"",{fraction})')
            elif value:
                pieces.append(f'IF({value}>0,"+","")&{value}' if form else value)
        return "&".join(pieces)

    def page(self, title: str, widths: list[float]) -> Page:
        self.pages.append(Page(self.text(title), len(self.pages), widths))
        return self.pages[-1]

    def name(self, name: str, named: Named) -> None:
        assert name not in self.names, name
        self.names[name] = named

    @cached_property
    def areas(self) -> dict[str, Area]:
        return {name: named.area for name, named in self.names.items()}

    @cached_property
    def single_cells(self) -> list[str]:
        return [name for name, area in self.areas.items() if area.size == 1]

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The names of each list and table."""
        members: dict[str, list[str]] = {}
        for name, named in self.names.items():
            if named.group:
                members.setdefault(named.group, []).append(name)
        return members

    @cached_property
    def formulas(self) -> dict[str, str]:
        """Each formula as this edition stores it, still with its `[name]` references."""
        expander = Expander(RULESET, self.lang, self.numbers)
        written = {name: named for name, named in self.names.items() if named.formula}
        for name, named in written.items():
            if not named.is_column:
                expander.remember(name, named.formula)
        stored = {}
        for name, named in written.items():
            # Rows never call Python or a LAMBDA: there are many, and they must survive a sort.
            kept = () if self.edition == "portable" or named.is_column else RULESET.functions
            formula = expander.expand(named.formula, kept, name)
            stored[name] = f"IF({named.when},{formula},{named.otherwise})" if named.when else formula
        return stored

    @cached_property
    def formulas_by_page(self) -> dict[int, list[str]]:
        """Their names."""
        names: dict[int, list[str]] = {}
        for name in self.formulas:
            names.setdefault(self.areas[name].tab, []).append(name)
        return names

    def lambdas_called(self, name: str) -> set[str]:
        called = re.findall(r"([A-Z]+)\(", self.formulas[name]) if self.edition == "lambda" else ()
        return RULESET.functions.keys() & called

    def formulas_at(self, name: str, areas: Mapping[str, Area]) -> dict[Position, str]:
        """The formula of each of a name's cells, with `[name]` spelled out, given where the names are."""
        *pieces, last = _OWN_ROW.split(self.formulas[name])
        before_rows = [text + letters(areas[other].left) for text, other in zip(pieces[::2], pieces[1::2], strict=True)]
        area = areas[name]
        rows = range(area.top, area.bottom + 1) if self.names[name].is_column else [area.top]
        return {(row, area.left): str(row).join([*before_rows, last]) for row in rows}


def whole_columns(formula: str) -> str:
    """A row's formula, for all the rows at once."""
    return _OWN_ROW.sub(r"\1", formula)
