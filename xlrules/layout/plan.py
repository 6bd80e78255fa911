"""A workbook as data, while it is being laid out: its pages, and the defined name of every input and formula.

Formulas are written as in a spreadsheet. They may call the rules by name, and `[name]` is the cell of that named
column in the formula's own row.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from string import Formatter
from typing import NamedTuple

from xlrules.formula.address import Area, Position
from xlrules.formula.expand import Expander
from xlrules.formula.terms import quote
from xlrules.formula.tokens import functions_in
from xlrules.layout.format import Format, ListFormat, Named, TabFormat
from xlrules.locale import DECIMAL_SIGN, Message, Translatable, spelled, verbatim
from xlrules.rules.ruleset import Ruleset
from xlrules.rules.values import Value
from xlrules.rules.words import Word

# The name that marks a workbook as a report of ours, which no job takes for a sheet.
REPORT_NAME = "xlrules_report"
_FIRST_HIDDEN = 53


class PlannedCell(NamedTuple):
    value: Value
    style: str
    columns: int = 1
    rows: int = 1


class PickList(NamedTuple):
    """A cell's dropdown. `source` is a list of texts or a named range. A loose one also takes anything typed."""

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
    cells: dict[Position, PlannedCell] = field(default_factory=dict)
    heights: dict[int, float] = field(default_factory=dict)
    hidden_columns: set[int] = field(default_factory=set)
    hidden_rows: range = range(0)
    validations: list[tuple[Area, PickList | Bounds]] = field(default_factory=list)
    # An area, a formula for its first cell, and the look to take while that is true.
    highlights: list[tuple[Area, str, str]] = field(default_factory=list)
    frozen_rows: int = 1
    prompts: list[tuple[Area, str]] = field(default_factory=list)
    # The cells that are links, each with the table to whose first spare row it leads.
    links: dict[Position, str] = field(default_factory=dict)
    is_hidden: bool = False
    # Whether it goes to the table on paper. The others are for the screen.
    is_printed: bool = True
    landscape: bool = False
    # How many sheets of paper it is printed on. 0 is as many as it needs.
    pages_down: int = 1

    def area(self, row: int, column: int, rows: int = 1, columns: int = 1) -> Area:
        return Area(self.number, row, column, row + rows - 1, column + columns - 1)

    def put(self, row: int, column: int, value: Value, style: str, columns: int = 1, rows: int = 1) -> None:
        self.cells[row, column] = PlannedCell(value, style, columns, rows)

    def hidden_column(self, row: int) -> int:
        """Hides and returns the next helper column that is free in this row.

        They are far to the right, out of the way of a player's own columns.
        """
        column = next(column for column in count(_FIRST_HIDDEN) if (row, column) not in self.cells)
        self.hidden_columns.add(column)
        return column

    def as_format(self) -> TabFormat:
        fixed = {at: cell.value for at, cell in self.cells.items() if not cell.style.startswith("input")}
        labels = {at: value for at, value in fixed.items() if value and isinstance(value, str)}
        last_row = max(row + cell.rows - 1 for (row, _), cell in self.cells.items())
        return TabFormat(self.number, self.title, labels, sorted(self.hidden_columns), last_row)


class Calculated(NamedTuple):
    """A formula, with the test under which it applies and its value otherwise."""

    formula: str
    when: str = ""
    otherwise: str = '""'


@dataclass(eq=False)
class Plan:
    ruleset: Ruleset
    lang: str
    edition: str = "portable"
    pages: list[Page] = field(default_factory=list)
    names: dict[str, Named] = field(default_factory=dict)
    calculated: dict[str, Calculated] = field(default_factory=dict)
    lists: dict[str, ListFormat] = field(default_factory=dict)
    # The cells that hold a number whatever is typed.
    numbers: set[str] = field(default_factory=set)
    # The first spare cell of each table.
    spare: dict[str, Area] = field(default_factory=dict)
    bindable: dict[str, Named] = field(default_factory=dict)

    def text(self, text: Translatable) -> str:
        return text.text(self.lang)

    def capitalised(self, word: Word) -> Message:
        return verbatim(self.text(word).capitalize())

    def word(self, word: Word) -> str:
        return quote(self.text(word))

    def say(self, message: Message) -> str:
        """Returns a formula for a sentence.

        A field is a defined name, unless it is given another formula or a message. `{x}` joins a whole number or a
        text, `{x:+}` a number with its sign, and `{x:d}` one of up to three decimals.
        """
        pieces, words = [], ""
        for text, name, form, _ in Formatter().parse(message.template(self.lang)):
            words += text
            value = message.fields.get(name, name) if name else []
            if isinstance(value, str):
                pieces += [quote(words), self._joined(value, form)] if words else [self._joined(value, form)]
                words = ""
            else:
                words += spelled(value, self.lang)
        return "&".join([*pieces, quote(words)] if words else pieces)

    def _joined(self, value: str, form: str | None) -> str:
        if form == "d":  # the decimal sign must not be left to the locale
            places = f"IF({value}=ROUND({value},1),1,IF({value}=ROUND({value},2),2,3))"
            thousandths = f"RIGHT(ROUND({value}*1000,0)+1000,3)"
            fraction = f"{quote(self.text(DECIMAL_SIGN))}&LEFT({thousandths},{places})"
            return f'INT({value})&IF({value}=INT({value}),"",{fraction})'
        return f'IF({value}>0,"+","")&{value}' if form == "+" else value

    def page(self, title: Translatable, widths: list[float]) -> Page:
        self.pages.append(Page(self.text(title), len(self.pages), widths))
        return self.pages[-1]

    def name(self, name: str, named: Named, calculated: Calculated | None = None) -> None:
        assert name not in self.names, name
        self.names[name] = named
        if calculated:
            self.calculated[name] = calculated

    def _stored_formulas(self) -> dict[str, str]:
        """Returns each name's formula as this edition stores it, still with its `[name]` references."""
        expander = Expander(self.ruleset, self.lang, self.numbers)
        for name, each in self.calculated.items():
            if not self.names[name].is_column:
                expander.remember(name, each.formula)
        stored = {}
        for name, (formula, when, otherwise) in self.calculated.items():
            # Rows never call Python or a LAMBDA: there are many, and they must survive a sort. Nor does the results
            # tab of a group's own sheet, which must work with nothing installed.
            is_plain = self.edition == "portable" or self.bindable or self.names[name].is_column
            kept = () if is_plain else self.ruleset.functions
            expanded = expander.expand(formula, kept, name)
            stored[name] = f"IF({when},{expanded},{otherwise})" if when else expanded
        return stored

    def as_format(self, lambdas: Mapping[str, str] = {}) -> Format:
        """Returns the format of a sheet that is drawn from this plan.

        Of the workbook's `lambdas`, it keeps those that its cells need, and what those call.
        """
        formulas, names = self._stored_formulas(), {}
        for name, named in self.names.items():
            content = self.pages[named.area.tab].cells.get(named.area.first[1:])
            names[name] = replace(named, formula=formulas.get(name, ""), style=content.style if content else "")
        called = {each for formula in formulas.values() for each in functions_in(formula)} if lambdas else set()
        needed = {name: text for name, text in lambdas.items() if name in called or name not in self.ruleset.functions}
        return Format(self.lang, [page.as_format() for page in self.pages], names, self.lists, needed, self.bindable)
