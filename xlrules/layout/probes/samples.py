"""The tab of typed values that the checks read."""

from collections.abc import Sequence

from xlrules.layout.form import Fixed, Form, Result
from xlrules.layout.format import Named
from xlrules.layout.plan import Calculated, Plan
from xlrules.locale import tr
from xlrules.rules.values import Value

_TYPED_COLUMNS: dict[str, list[Value]] = {
    "sample_name": ["antorcha", "Cuerda", None, "daga", "poción", "daga"],
    "sample_weight": [20, 50, None, 10, 2.5, 30],
    "sample_typed": ["mochila", None, None, "montura", "mochila grande", "!"],
    "sample_limit": [400, None, 800, 1200, "∞", None],
    "sample_score": [3, 8, None, 12, 18, None],
    "sample_key": ["|antorcha|torch|", "|cuerda|rope|", None, "|daga+1|;daga+;", "<;pocion;>", "|que?|"],
}
# As on a sheet, each is one formula that is filled down, and gives the empty text in an unused row.
_CALCULATED_COLUMNS = {
    "sample_place": 'IF(ISBLANK([sample_typed]),"",[sample_typed])',
    "sample_total": 'IF([sample_name]="","",[sample_weight]*2)',
    "sample_heavy": "N([sample_weight])>25",
    "sample_row": "ROW([sample_name])-ROW()+1",
}
_TYPED_CELLS: dict[str, Value] = {
    "sample_blank": None,
    "sample_zero": 0,
    "sample_word": "daga",
    "sample_digits": "12",
    "sample_tick": True,
    "sample_spaced": "\xa0Cota  de\xa0MALLAS ",
}
_CALCULATED_CELLS = {"sample_empty": '""', "sample_error": "1/sample_zero"}


class SampleTab:
    """A small table and some single values, to which the checks add inputs of their own."""

    def __init__(self, plan: Plan) -> None:
        self._form = form = Form(plan, plan.page(tr("Samples"), [22, *[16] * 9]))
        form.page.is_printed = False
        form.title(tr("Samples"))
        form.row(Fixed(tr("The checks read these values. Do not change them."), "reason"))
        self._table()
        form.row()
        for name, value in _TYPED_CELLS.items():
            self.add(name, [value])
        for name, formula in _CALCULATED_CELLS.items():
            form.row(Fixed(name, "source"), Result(name, formula, "cell"))

    def _table(self) -> None:
        form, count = self._form, len(_TYPED_COLUMNS["sample_name"])
        names = [*_TYPED_COLUMNS, *_CALCULATED_COLUMNS]
        form.headers(*names)
        for column, name in enumerate(names, 1):
            for row, value in enumerate(_TYPED_COLUMNS.get(name, [None] * count), form.next_row):
                form.page.put(row, column, value, "cell")
            calculated = Calculated(_CALCULATED_COLUMNS[name]) if name in _CALCULATED_COLUMNS else None
            form.plan.name(name, Named(form.page.area(form.next_row, column, count)), calculated)
        form.next_row += count

    def add(self, name: str, values: Sequence[Value], steps: Sequence[tuple[str, str]] = ()) -> None:
        """Adds a named cell, or a column of them. Beside it go the hidden `steps`, each a name and its formula."""
        form = self._form
        form.plan.name(name, Named(form.page.area(form.next_row, 2, len(values))))
        for step, formula in steps:
            form.hidden(step, formula)
        for value in values:
            form.row(Fixed(name, "source"), Fixed(value, "cell"))
