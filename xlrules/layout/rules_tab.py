"""The rules tab: settings and tables side by side, with nothing below them so that they can grow."""

from collections.abc import Sequence

from xlrules.formula.readers import match_key
from xlrules.formula.terms import array
from xlrules.layout import validation
from xlrules.layout.format import ATTACHED, EVERY_GAME, STAMP, Named
from xlrules.layout.plan import Calculated, Page, Plan
from xlrules.locale import Message, tr
from xlrules.rules.loading import in_language, write_entry
from xlrules.rules.rulebook import Rulebook, Table
from xlrules.rules.ruleset import Ruleset
from xlrules.rules.values import Value

_TITLE_ROW, _NOTE_ROW, _HEADER_ROW, _FIRST_ROW = 3, 4, 5, 6
_WIDTHS = {"name": 23, "alias": 20, "source": 20, "word": 12}
# Landscape or not: the print scale, and the column width that then fits on a page of A4.
_PAPER = {True: (52, 255), False: (58, 152)}


def _block(plan: Plan, page: Page, title: Message, note: Message, headers: list[Message], widths: list[float]) -> int:
    """Starts a table after the last one, and returns its first column."""
    if page.widths:
        page.widths.append(2)
    left = len(page.widths) + 1
    page.widths += widths
    for column, header in enumerate(headers, left):
        page.put(_TITLE_ROW, column, plan.text(title) if column == left else None, "heading")
        page.put(_HEADER_ROW, column, plan.text(header), "header")
    page.put(_NOTE_ROW, left, plan.text(note), "note", len(headers))
    return left


def _settings(plan: Plan, page: Page, rules: Rulebook, game: str) -> None:
    title, note = tr("Settings: {game}", game=game.capitalize()), tr("Change a value and the results follow at once.")
    left = _block(
        plan, page, title, note, [tr("Rule"), tr("Value"), tr("What it does"), tr("Source")], [26, 11, 56, 20]
    )
    own = [spec for spec in plan.ruleset.settings.values() if spec.game == game]
    for row, spec in enumerate(own, _FIRST_ROW):
        label = plan.text(spec.field.label)
        page.put(row, left, label, "cell_text")
        page.put(row, left + 1, write_entry(rules.settings[spec.field.id], plan.lang), "input_row")
        page.put(row, left + 2, plan.text(spec.help), "cell_text")
        page.put(row, left + 3, plan.text(spec.source), "source")
        plan.name(spec.field.name, Named(page.area(row, left + 1), label, is_rule=True))
        if check := validation.for_rule(spec.field, plan.lang):
            page.validations.append((page.area(row, left + 1), check))


def _table(plan: Plan, page: Page, table: Table) -> None:
    spec, count = table.spec, len(table.rows) + table.spec.spare
    widths: list[float] = [_WIDTHS.get(f.kind, max(7, len(plan.text(f.label)) + 1.5)) for f in spec.columns]
    left = _block(plan, page, spec.title, spec.note, [field.label for field in spec.columns], widths)
    for at, field in enumerate(spec.columns):
        style = "source" if field.kind == "source" else "input_text" if field.kind in _WIDTHS else "input_row"
        values = [write_entry(row[at], plan.lang) for row in table.rows] + [None] * spec.spare
        for row, value in enumerate(values, _FIRST_ROW):
            page.put(row, left + at, value, style)
        area = page.area(_FIRST_ROW, left + at, count)
        plan.name(field.name, Named(area, group=spec.id, is_rule=True))
        if check := validation.for_rule(field, plan.lang):
            page.validations.append((area, check))
    plan.name(spec.name, Named(page.area(_FIRST_ROW, left, count, len(spec.columns)), group=spec.id))
    if spec.is_catalogue:
        page.widths.append(8)
        page.hidden_columns.add(len(page.widths))
        page.put(_HEADER_ROW, len(page.widths), spec.match_name, "header")
        key = Calculated(match_key(*(f"[{field.name}]" for field in spec.columns[:2])))
        plan.name(spec.match_name, Named(page.area(_FIRST_ROW, len(page.widths), count), group=spec.id), key)


def _stamp(plan: Plan, page: Page, game: str, format: int) -> None:
    """Above the tables' rows, so that deleting one of those cannot take it."""
    page.widths.append(2)
    values: dict[str, Value] = dict(zip(STAMP, (format, game, plan.lang, plan.edition), strict=True))
    if plan.bindable:
        values[ATTACHED] = 1
    for name, value in values.items():
        page.widths.append(14)
        page.put(2, len(page.widths), name, "label")
        page.put(3, len(page.widths), value, "cell")
        plan.name(name, Named(page.area(3, len(page.widths))))


def _paginate(page: Page, ends: list[int]) -> None:
    """Pages end between tables."""
    rows = max(row for row, column in page.cells if column <= ends[-1])
    page.landscape, page.printed_columns = rows <= 60, ends[-1]
    page.scale, room = _PAPER[page.landscape]
    start = 0
    for before, end in zip([0, *ends], ends, strict=False):
        shown = (page.widths[c - 1] for c in range(start + 1, end + 1) if c not in page.hidden_columns)
        if sum(shown) > room:
            start = before
            page.page_breaks.append(start)


def lay_out(plan: Plan, title: Message, rules: Rulebook, game: str, games: Sequence[str], format: int) -> Page:
    """With the rules of `games`, of which only those of the sheet's own `game` are printed."""
    page = plan.page(title, [])
    page.frozen_rows, page.heights = _HEADER_ROW, {1: 28, _TITLE_ROW: 21, _NOTE_ROW: 26}
    printed_ends = []
    for each in games:
        _settings(plan, page, rules, each)
        ends = [len(page.widths)]
        for table in in_language(rules, plan.lang).tables.values():
            if table.spec.game == each:
                _table(plan, page, table)
                ends.append(len(page.widths))
        if game in (each, EVERY_GAME):
            printed_ends += ends
    _stamp(plan, page, game, format)
    for column in range(1, len(page.widths) + 1):
        page.put(1, column, plan.text(tr("Campaign rules")) if column == 1 else None, "title")
    page.put(2, 1, plan.text(tr("The tables continue to the right. To add something, use their spare rows.")), "reason")
    _paginate(page, printed_ends)
    return page


def fault_count(ruleset: Ruleset) -> str:
    """A formula that counts the figures and choices of a game's rules that are missing or unreadable."""
    settings = [spec.field for spec in ruleset.settings.values()]
    figures = [field.name for field in settings if field.numeric]
    terms = [f"{len(figures)}-COUNT({','.join(figures)})" if figures else "0"]
    for field in settings:
        if field.vocabulary:
            texts = [text for word in field.vocabulary for text in word.spellings]
            terms.append(f"ISERROR(MATCH({field.name},{array(texts)},0))")
    for spec in ruleset.tables.values():
        key = spec.columns[0]
        needed = [field.name for field in spec.columns if field.numeric and not field.optional]
        optional = [field.name for field in spec.columns if field.numeric and field.optional]
        if needed:
            open_band = "-1" if key.kind == "limit" else ""
            terms.append(f"ABS({len(needed)}*COUNTA({key.name})-COUNT({','.join(needed)}){open_band})")
        if optional:
            terms.append(f"COUNTA({','.join(optional)})-COUNT({','.join(optional)})")
    return "+".join(terms)
