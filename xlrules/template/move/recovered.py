"""The tab of recovered cells: whatever has no place on the new template, with its old address and its label."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from xlrules.formula.address import Area, Cell, area_of, around
from xlrules.games import RULESET
from xlrules.layout.form import Fixed, Form
from xlrules.layout.plan import Plan
from xlrules.locale import tr, verbatim
from xlrules.template.move.survey import Survey
from xlrules.workbook.read.book import Book

TITLE = tr("Recovered")
_ADVICE = tr(
    "These cells had no place on the new sheet. Copy what you still need, and then delete this tab if nothing reads it."
)
_FIRST_COLUMN = 3
FIRST_ROW = 4
_BESIDE_A_LIST = 2


@cache
def empty_tab(lang: str, title: str) -> Book:
    """Draws the tab of recovered cells. Its first row is blank, and has the look of every row."""
    from xlrules.layout.draw import draw, to_bytes  # loads openpyxl

    plan = Plan(RULESET, lang)
    form = Form(plan, plan.page(verbatim(title), [24, 28, 30, 18, 18]))
    form.title(tr("Recovered cells"))
    form.row(Fixed(_ADVICE, "reason"), height=18)
    form.headers(tr("It was in"), tr("Beside"), tr("It held"), "", "")
    form.freeze()
    form.row(Fixed(None, "source"), Fixed(None, "source"), Fixed(None, "recovered"))
    form.page.landscape, form.page.pages_down = True, 0
    return Book(to_bytes(draw(plan)))


def _touching(cells: Iterable[Cell]) -> Iterator[set[Cell]]:
    rest = set(cells)
    while rest:
        group = [rest.pop()]
        for tab, row, column in group:
            near = {
                (tab, row - 1, column),
                (tab, row + 1, column),
                (tab, row, column - 1),
                (tab, row, column + 1),
            } & rest
            rest -= near
            group += near
        yield set(group)


class RecoveredBlock(NamedTuple):
    """Cells that keep their shape, such as a small table in the margin."""

    area: Area
    cells: set[Cell]
    top: int = 0

    def place(self, cell: Cell) -> tuple[int, int]:
        return self.top + cell[1] - self.area.top, _FIRST_COLUMN + cell[2] - self.area.left


def blocks_of(cells: Iterable[Cell], ranges: Iterable[Area], top: int) -> list[RecoveredBlock]:
    """Lays cells out in blocks from row `top`. Each of `ranges` is read by a formula, and so stays in one piece."""
    blocks = [RecoveredBlock(around(map(area_of, group)), group) for group in _touching(cells)]
    for area in ranges:
        joined = RecoveredBlock(area, set())
        while inside := [block for block in blocks if block.area.overlaps(joined.area)]:
            blocks = [block for block in blocks if not block.area.overlaps(joined.area)]
            whole = around(each.area for each in (joined, *inside))
            joined = RecoveredBlock(whole, joined.cells.union(*(block.cells for block in inside)))
        blocks.append(joined)
    placed = []
    for block in sorted(blocks, key=lambda block: block.area):
        placed.append(block._replace(top=top))
        top += block.area.shape[0]
    return placed


def label_of(survey: Survey, cell: Cell) -> str:
    """Finds a cell's label: that of its input or its result, or else the template's text that is next to it."""
    book, format = survey.book, survey.format
    tab, row, column = cell
    names = [
        name for name, area in book.areas.items() if area.holds(cell) and name.startswith(("pc_", "out_", "rule_"))
    ]
    for name in names:
        if format and name in format.names and format.names[name].label not in ("", name):
            return format.names[name].label
    constants = survey.sheet.pages[tab].constants
    lists = [area for area in book.areas.values() if area.tab == tab and area.top <= row <= area.bottom > area.top]
    # In a list, the row is known by its first cell, and the column by its heading.
    if near := [area for area in lists if area.left <= column <= area.right + _BESIDE_A_LIST]:
        whole = max(near, key=lambda area: area.size)
        first = 1 if whole.left == whole.right else whole.left
        nearby = [(row, first), (whole.top - 1, column)]
    else:
        beside = (at for at in ((row, column - 1), (row - 1, column)) if (tab, *at) not in survey.players)
        nearby = [at for at in beside if isinstance(constants.get(at), str)][:1]
    texts = (constants.get(at) for at in nearby if at != (row, column))
    return ", ".join(text for text in texts if isinstance(text, str)) or next(
        (name for name in names if name.startswith("pc_")), ""
    )
