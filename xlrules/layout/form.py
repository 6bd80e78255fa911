"""The building blocks of a tab: headings, inputs with their readers, results, and lists."""

from dataclasses import dataclass, field

from xlrules.formula.address import Area, letters
from xlrules.formula.readers import UNREADABLE, cell_reader
from xlrules.formula.terms import quote
from xlrules.games import RULESET
from xlrules.layout.plan import Bounds, Dropdown, Named, Page, Plan, whole_columns
from xlrules.rules.arguments import LARGEST, Choice, Kind, Name, Number, YesNo
from xlrules.rules.words import Answer, Word
from xlrules.workbook.dates import FIRST_TYPED_DATE

BAD = quote(UNREADABLE)
WHOLE = Number()
AMOUNT = Number(whole=False)
YES_NO = YesNo()


def validation(plan: Plan, kind: Kind) -> Dropdown | Bounds:
    if isinstance(kind, Number) and kind.table:
        column = RULESET.tables[kind.table].columns[0].name
        message = "Escribe una puntuación de la tabla de Reglas.|Type a score from the table on the Rules tab."
        return Bounds(f"MIN({column})", f"MAX({column})", True, plan.text(message))
    if isinstance(kind, Number):
        what = plan.text("un número entero|a whole number" if kind.whole else "un número|a number")
        least = f", {kind.least:.0f} o más|, {kind.least:.0f} or more" if kind.least >= 0 else ""
        least = ", mayor que 0|, above 0" if kind.above_zero else least
        message = f"{plan.text('Escribe|Type')} {what}{plan.text(least)}, {plan.text('sin unidad|with no unit')}."
        # Where a fraction is natural, 1/2 becomes a date, which the upper bound turns away.
        most = LARGEST if kind.whole else FIRST_TYPED_DATE - 1
        if not kind.whole:
            message += plan.text(f" Un medio es 0,5, no 1/2. Máximo: {most}.| A half is 0.5, not 1/2. At most {most}.")
        return Bounds("0.001" if kind.above_zero else f"{kind.least:.0f}", str(most), kind.whole, message)
    if isinstance(kind, Name):
        message = (
            "Elige de la lista. Si falta algo, se añade en Reglas.|Pick from the list. Add what is missing on Rules."
        )
        return Dropdown(RULESET.tables[kind.table].columns[0].name, plan.text(message), loose=kind.number is not None)
    return word_dropdown(plan, kind.vocabulary if isinstance(kind, Choice) else Answer)


def word_dropdown(plan: Plan, vocabulary: type[Word]) -> Dropdown:
    texts = vocabulary.texts(plan.lang)
    return Dropdown(texts, plan.text("Elige una opción: |Pick one of: ") + ", ".join(texts) + ".")


@dataclass
class Workings:
    """The tab of intermediate results. It is laid out last, once every other tab has added to it."""

    plan: Plan
    inputs: list[tuple[str, str, str, str]] = field(default_factory=list)
    steps: list[tuple[str, Named]] = field(default_factory=list)
    # Formulas that count problems, and where to send the player for them.
    problems: list[tuple[str, str]] = field(default_factory=list)

    def step(self, name: str, label: str, formula: str, when: str = "", otherwise: str = '""') -> None:
        self.steps.append((name, Named(Area(0, 1, 1, 1, 1), self.plan.text(label), formula, when, otherwise)))


@dataclass
class Form:
    """Writes a tab from the top down."""

    plan: Plan
    page: Page
    workings: Workings
    width: int = 6
    row: int = 1

    def skip(self, rows: int = 1, height: float = 0) -> None:
        if height:
            self.page.heights[self.row] = height
        self.row += rows

    def band(self, text: str, style: str, height: float) -> None:
        for column in range(1, self.width + 1):
            self.page.put(self.row, column, self.plan.text(text) if column == 1 else None, style)
        self.skip(height=height)

    def title(self, text: str) -> None:
        self.band(text, "title", 28)

    def heading(self, text: str) -> None:
        self.band(text, "heading", 21)

    def label(self, column: int, text: str, style: str = "label", columns: int = 1) -> None:
        self.page.put(self.row, column, self.plan.text(text), style, columns)

    def _labelled(self, column: int, label: str, style: str, columns: int, above: bool) -> Area:
        if above:
            self.label(column, label, "tile_label" if style.startswith("tile") else "label", columns)
        row = self.row + above
        self.page.put(row, column, None, style, columns)
        return self.page.area(row, column)

    def input(
        self,
        column: int,
        name: str,
        label: str,
        kind: Kind | None = None,
        fallback: str = "0",
        style: str = "input",
        columns: int = 1,
        above: bool = True,
    ) -> None:
        """With a `kind`, pc_x gets read_x (what was understood) and calc_x (that, or else `fallback`)."""
        area = self._labelled(column, label, style, columns, above)
        stem = name.removeprefix("pc_")
        reader = f"read_{stem}" if kind else ""
        self.plan.name(name, Named(area, self.plan.text(label), kind=kind, reader=reader, is_input=True))
        if kind:
            self.page.validations.append((area, validation(self.plan, kind)))
            self.page.highlights.append((area, f"{reader}={BAD}", "bad"))
            self.workings.inputs.append(
                (stem, self.plan.text(label), cell_reader(kind, name, self.plan.lang), fallback)
            )
            if isinstance(kind, Number) and fallback.isdecimal():
                self.plan.numbers.add(f"calc_{stem}")

    def result(
        self,
        column: int,
        name: str,
        label: str,
        formula: str,
        style: str = "result",
        when: str = "",
        otherwise: str = '""',
        above: bool = True,
    ) -> None:
        area = self._labelled(column, label, style, 1, above)
        self.plan.name(name, Named(area, self.plan.text(label), formula, when, otherwise))

    def cell(
        self, column: int, name: str, formula: str, style: str = "result", when: str = "", otherwise: str = '""'
    ) -> None:
        """A result in a grid, whose row and column say what it is."""
        self.result(column, name, name, formula, style, when, otherwise, above=False)

    def reason(self, name: str, formula: str, style: str = "reason") -> None:
        self.cell(1, name, formula, style)
        self.skip(height=14)

    def headers(self, *texts: str) -> None:
        for column, text in enumerate(texts, 1):
            self.label(column, text, "header")
        self.skip()


@dataclass
class Rows:
    """A list that starts at the form's row. Its helper columns are hidden to the right of it."""

    form: Form
    group: str
    count: int
    helpers: int = 0

    def _column(self, column: int, style: str) -> Area:
        for row in range(self.form.row, self.form.row + self.count):
            self.form.page.put(row, column, None, style)
        return self.form.page.area(self.form.row, column, self.count)

    def formula(self, column: int, name: str, formula: str, style: str = "cell", when: str = "") -> None:
        self.form.plan.name(name, Named(self._column(column, style), name, formula, when, group=self.group))

    def helper(self, name: str, formula: str, when: str = "") -> None:
        self.helpers += 1
        column = self.form.width + self.helpers
        self.form.page.hidden_columns.add(column)
        self.form.page.put(self.form.row - 1, column, name, "header")
        self.formula(column, name, formula, "plain", when)

    def input(
        self, column: int, name: str, kind: Kind | None = None, style: str = "input_row", reader: str = ""
    ) -> Area:
        """With a `kind`, its reader is the helper column read_<name>; `reader` replaces its formula."""
        plan, page, area = self.form.plan, self.form.page, self._column(column, style)
        read = f"read_{name}" if kind else ""
        plan.name(name, Named(area, name, kind=kind, reader=read, is_input=True, group=self.group))
        if kind:
            self.helper(f"read_{name}", reader or cell_reader(kind, f"[{name}]", plan.lang))
            page.highlights.append((area, f"${letters(self.form.width + self.helpers)}{area.top}={BAD}", "bad"))
            self.form.workings.problems.append((f"COUNTIF(read_{name},{BAD})", page.title))
            if not reader:
                page.validations.append((area, validation(plan, kind)))
        return area

    def watch_lost_formulas(self, inputs: list[str], never_blank: str) -> None:
        """An inserted row has no formulas, and one cleared with Delete has only its hidden ones.

        `never_blank` is a hidden column that has a value in every used row.
        """
        plan, page = self.form.plan, self.form.page
        plan.watched[self.group] = inputs
        typed = "+".join(f'({name}<>"")' for name in inputs)
        lost = [f'({never_blank}="")*({typed})']
        for name, named in plan.names.items():
            if named.group == self.group and named.when and named.area.left not in page.hidden_columns:
                lost.append(f'({name}="")*({whole_columns(named.when)})')
        # An error in one of the inputs is counted by that input's own reader.
        self.form.workings.problems.append((f"IFERROR(SUMPRODUCT(--({'+'.join(lost)}>0)),0)", page.title))
