"""Lays a page out as it reads: from the top down, a row at a time, and each row from the left."""

from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from xlrules.formula.address import Area
from xlrules.formula.naming import recognition
from xlrules.formula.readers import UNREADABLE, cell_reader
from xlrules.formula.terms import quote
from xlrules.layout import validation
from xlrules.layout.format import Named
from xlrules.layout.plan import Calculated, Page, Plan
from xlrules.locale import Translatable, tr
from xlrules.rules.arguments import LARGEST, Kind, Name, Number, YesNo
from xlrules.rules.values import Value

BAD = quote(UNREADABLE)
DASH = quote("–")
# As the test of a highlight: that its own cell shows something.
FILLED = "filled"
WHOLE, SIGNED, AMOUNT, YES_NO = Number(), Number(least=-LARGEST), Number(whole=False), YesNo()


def added_to_dice(bonus: str) -> str:
    """Returns the formula for the +1 of 1d8+1, which is no text at all for 0."""
    return f'IF({bonus}>0,"+","")&IF({bonus}=0,"",{bonus})'


class Highlight(NamedTuple):
    """The look that a cell takes while a formula is true."""

    test: str
    look: str = "bad"


@dataclass(frozen=True)
class Slot:
    _: KW_ONLY
    columns: int = 1
    highlight: Highlight | None = None


@dataclass(frozen=True)
class Input(Slot):
    """A box that the player types in.

    With a `kind`, pc_x gets read_x (what was understood) and calc_x (that, or else `fallback`).
    """

    name: str
    label: Translatable
    kind: Kind | None = None
    fallback: str = "0"
    style: str = "input"


@dataclass(frozen=True)
class Result(Slot):
    name: str
    formula: str
    style: str = "result"
    # The test under which the formula applies, and the value otherwise.
    when: str = ""
    otherwise: str = '""'
    # One in a grid needs none, since its row and column say what it is.
    label: Translatable | None = None


@dataclass(frozen=True)
class Fixed(Slot):
    content: Translatable | Value
    style: str = "label"


GAP = Slot()


class ReadInput(NamedTuple):
    stem: str
    label: Translatable
    reader: str
    fallback: str


@dataclass
class Workings:
    """The tab of intermediate results. It is laid out last, once every other tab has added to it."""

    # The inputs that formulas and programs may use, but that no player needs to see.
    boxes: list[Input] = field(default_factory=list)
    inputs: list[ReadInput] = field(default_factory=list)
    steps: list[Result] = field(default_factory=list)
    # Formulas that count problems, by the title of the tab to which they send the player.
    problems: dict[str, list[str]] = field(default_factory=dict)

    def step(self, name: str, label: Translatable, formula: str, when: str = "", otherwise: str = '""') -> None:
        self.steps.append(Result(name, formula, "cell", when, otherwise, label))

    def count_problems(self, page: Page, formula: str) -> None:
        self.problems.setdefault(page.title, []).append(formula)


@dataclass
class Form:
    plan: Plan
    page: Page
    workings: Workings = field(default_factory=Workings)
    # The first row that is still free.
    next_row: int = 1

    def __post_init__(self) -> None:
        self.width = len(self.page.widths)

    def row(self, *items: Slot, height: float = 0) -> None:
        column = 1
        for item in items:
            self._place(item, column)
            column += item.columns
        if height:
            self.page.heights[self.next_row] = height
        self.next_row += 1

    def fields(self, *items: Slot, height: float = 0) -> None:
        """Adds a row of labels, and under it the row of their boxes and results."""
        self.row(*map(_label_over, items))
        self.row(*items, height=height)

    def headers(self, *texts: Translatable | str, height: float = 0) -> None:
        self.row(*(Fixed(text, "header") for text in texts), height=height)

    def _band(self, text: Translatable, style: str, height: float) -> None:
        self.row(Fixed(text, style), *[Fixed(None, style)] * (self.width - 1), height=height)

    def title(self, text: Translatable) -> None:
        self._band(text, "title", 28)

    def heading(self, text: Translatable) -> None:
        self._band(text, "heading", 21)

    def reason(self, name: str, formula: str, style: str = "reason", alarm: str = "") -> None:
        """Adds a sentence across the page, which turns red while `alarm` is true."""
        if alarm:
            self._highlight(self.page.area(self.next_row, 1, columns=self.width), Highlight(alarm))
        self.row(Result(name, formula, style), height=14)

    def hidden(self, name: str, formula: str) -> Area:
        """Adds a named formula in a hidden column of the next row, and returns its cell."""
        area = self.page.area(self.next_row, self.page.hidden_column(self.next_row))
        self.page.put(area.top, area.left, None, "plain")
        self.plan.name(name, Named(area), Calculated(formula))
        return area

    def freeze(self) -> None:
        """Keeps the rows so far in sight."""
        self.page.frozen_rows = self.next_row - 1

    def _place(self, item: Slot, column: int) -> None:
        plan, area = self.plan, self.page.area(self.next_row, column)
        if isinstance(item, Fixed):
            content = plan.text(item.content) if isinstance(item.content, Translatable) else item.content
            self.page.put(self.next_row, column, content, item.style, item.columns)
        elif isinstance(item, Input | Result):
            self.page.put(self.next_row, column, None, item.style, item.columns)
            if isinstance(item, Input):
                self._name_input(item, area)
            else:
                named = Named(area, plan.text(item.label) if item.label else "")
                plan.name(item.name, named, Calculated(item.formula, item.when, item.otherwise))
        if item.highlight:
            self._highlight(area, item.highlight)

    def _highlight(self, area: Area, highlight: Highlight) -> None:
        """Gives an area of the next row a conditional format.

        Its test gets a hidden cell, since Google Sheets lets a conditional format read no name and no other tab.
        """
        if highlight.test == FILLED:
            self.page.highlights.append((area, f'{area.a1()}<>""', highlight.look))
            return
        flag = self.hidden(f"flag_{self.page.number}_{len(self.page.highlights)}", highlight.test)
        self.page.highlights.append((area, flag.a1("$"), highlight.look))

    def _recognise(self, box: Input, kind: Name, stem: str) -> str:
        """Adds the steps that find a box's name in its catalogue. Returns the name of the cell with the row."""
        labels = {
            "words": tr("{input}: its plain words", input=box.label),
            "plus": tr("{input}: its plus", input=box.label),
            "found": tr("{input}: its row of the catalogue", input=box.label),
        }
        steps = recognition([self.plan.ruleset.tables[kind.table]], box.name, lambda step: f"calc_{stem}_{step}")
        for step, formula in steps.items():
            label = labels.get(step, tr("{input}: a step in reading it", input=box.label))
            self.workings.step(f"calc_{stem}_{step}", label, formula)
        return f"calc_{stem}_found"

    def _name_input(self, box: Input, area: Area) -> None:
        plan, stem = self.plan, box.name.removeprefix("pc_")
        reader = f"read_{stem}" if box.kind else ""
        plan.name(box.name, Named(area, plan.text(box.label), is_input=True, kind=box.kind, reader=reader))
        if box.kind:
            self.page.validations.append((area, validation.for_input(box.kind, plan.lang)))
            self._highlight(area, Highlight(f"{reader}={BAD}"))
            row = self._recognise(box, box.kind, stem) if isinstance(box.kind, Name) else ""
            self.workings.inputs.append(
                ReadInput(stem, box.label, cell_reader(box.kind, box.name, plan.lang, row), box.fallback)
            )
            if isinstance(box.kind, Number) and box.fallback.isdecimal():
                plan.numbers.add(f"calc_{stem}")


def _label_over(item: Slot) -> Slot:
    if isinstance(item, Input | Result):
        return Fixed(item.label, "tile_label" if item.style.startswith("tile") else "label", columns=item.columns)
    return Slot(columns=item.columns)
