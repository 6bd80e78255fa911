"""A page of the GM's screen in any game: its news, its tables and its troubles, fitted to one sheet of paper."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from xlrules.layout.form import Fixed, Form
from xlrules.layout.plan import Plan
from xlrules.layout.screen_table import ScreenTable, height_of
from xlrules.locale import Message, first_few, tr, tr_count
from xlrules.rules.values import repaired_text

# What a sheet of A4 on its side holds at full size: letters across, and points down.
_PAPER_WIDTH, _PAPER_HEIGHT = 140, 530
# Any smaller, and the lists would print at under 6 points. A larger party than usual then takes more pages.
_SMALLEST_SCALE, _USUAL_PARTY = 0.6, 8
# About what the title, the news, the headings and the notes take.
_HEIGHT_AROUND_THE_TABLES = 120
_MOST_TROUBLES, _MOST_FILES = 5, 8


class Trouble(NamedTuple):
    """A file that needs a look."""

    file: str
    game: str
    in_party: bool
    details: list[Message]


def _across(form: Form, text: str, style: str) -> None:
    form.row(Fixed(text, style, columns=form.width), height=height_of(text, style, sum(form.page.widths)) + 4)


def start(plan: Plan, tab: Message, title: Message, widths: list[float], news: Sequence[Message]) -> Form:
    """Begins a page. The first of its news is set larger than the rest."""
    form = Form(plan, plan.page(tab, widths))
    form.page.landscape = True
    form.title(title)
    for at, line in enumerate(news):
        _across(form, plan.text(line), "line" if at else "lead")
    return form


def _fit(tables: Sequence[ScreenTable], lang: str) -> tuple[int, bool]:
    """Returns the width of the page, and whether it goes on one sheet of paper.

    It is the width that prints largest: a wider page is shrunk more, but its lists need fewer lines.
    """

    def scale(width: int) -> float:
        height = _HEIGHT_AROUND_THE_TABLES + sum(sum(table.heights(lang, width)) for table in tables)
        return min(_PAPER_WIDTH / width, _PAPER_HEIGHT / height)

    least = max(_PAPER_WIDTH, *(table.least_width(lang) for table in tables))
    best = max(range(least, 2 * least, 6), key=scale)
    fits = len(tables[0].rows) <= _USUAL_PARTY or scale(best) >= _SMALLEST_SCALE
    return best if fits else least, fits


def _add_table(form: Form, table: ScreenTable, edges: list[int]) -> None:
    lang, total = form.plan.lang, edges[-1]
    widths = table.widths(lang, total)
    spans = [edges.index(right) - edges.index(left) for left, right in pairwise(accumulate([0, *widths]))]
    first_height, *heights = table.heights(lang, total)
    form.heading(table.heading)
    headers = (
        Fixed(column.header_lines(lang, width), column.header_style, columns=span)
        for column, width, span in zip(table.columns, widths, spans, strict=True)
    )
    form.row(*headers, height=first_height)
    for row, height in zip(table.rows, heights, strict=True):
        cells = zip(row, widths, spans, strict=True)
        form.row(
            *(Fixed(cell.content(lang, width), cell.style, columns=span) for cell, width, span in cells), height=height
        )


def with_tables(
    plan: Plan, tab: Message, title: Message, news: Sequence[Message], tables: Sequence[ScreenTable]
) -> Form:
    """Begins a page with tables of one width, each without the columns that are empty for everyone.

    The page has a column's edge wherever any table has one, so that each table has widths of its own.
    """
    tables = [table for table in map(ScreenTable.without_empty_columns, tables) if len(table.columns) > 1]
    if not tables:
        return start(plan, tab, title, [_PAPER_WIDTH], news)
    total, fits = _fit(tables, plan.lang)
    edges = sorted({edge for table in tables for edge in accumulate([0, *table.widths(plan.lang, total)])})
    form = start(plan, tab, title, [right - left for left, right in pairwise(edges)], news)
    form.page.pages_down = 1 if fits else 0
    for table in tables:
        _add_table(form, table, edges)
    return form


def footnotes(form: Form, lines: Sequence[Message]) -> None:
    if lines:
        _across(form, "     ".join(map(form.plan.text, lines)), "screen_note")


def _trouble_lines(troubles: Sequence[Trouble], lang: str) -> list[Message]:
    """Tells each problem once, with all the files that have it. Those that keep a sheet out of the party come first."""
    files: dict[tuple[bool, str], list[str]] = {}
    for trouble in sorted(troubles, key=lambda trouble: trouble.in_party):
        for detail in trouble.details:
            files.setdefault((trouble.in_party, detail.text(lang)), []).append(trouble.file)
    lines = [
        tr("{files}: {problem}", files=first_few(names, _MOST_FILES), problem=problem)
        if in_party
        else tr("{files} (not counted in the party): {problem}", files=first_few(names, _MOST_FILES), problem=problem)
        for (in_party, problem), names in files.items()
    ]
    if others := list(files.values())[_MOST_TROUBLES:]:
        lines[_MOST_TROUBLES:] = [
            tr_count(
                "{count} more, in {files}, was listed when this screen was made.",
                "{count} more, in {files}, were listed when this screen was made.",
                count=len(others),
                files=list(dict.fromkeys(name for names in others for name in names)),
            )
        ]
    return lines


def list_troubles(form: Form, troubles: Sequence[Trouble]) -> None:
    if troubles:
        form.heading(tr("Sheets to look at"))
    for line in _trouble_lines(troubles, form.plan.lang):
        _across(form, repaired_text(form.plan.text(line)), "screen_note")
