"""The rules tab: settings and tables side by side, with nothing below them so that they can grow."""

from xlrules.formula.readers import match_key
from xlrules.formula.terms import array
from xlrules.games import GAMES, RULESET
from xlrules.layout.form import word_dropdown
from xlrules.layout.plan import FORMAT, Bounds, Dropdown, Named, Page, Plan
from xlrules.rules.arguments import LARGEST
from xlrules.rules.loading import LANGUAGE_NAME, translate_row, write_entry
from xlrules.rules.rulebook import Rulebook, Table
from xlrules.rules.schema import Field
from xlrules.rules.values import Value

STAMP = ("xlrules_format", "xlrules_game", LANGUAGE_NAME, "xlrules_edition")
# The game of an attached workbook, which has the rules of both.
BOTH_GAMES = "both"

_TITLE_ROW, _NOTE_ROW, _HEADER_ROW, _FIRST_ROW = 3, 4, 5, 6
_WIDTHS = {"name": 23, "alias": 20, "source": 20, "word": 12}
# Landscape or not: the print scale, and the column width that then fits on a page of A4.
_PAPER = {True: (52, 255), False: (58, 152)}


def games_in(game: str, edition: str) -> list[str]:
    """Where functions are called by name, those of both games are, and so both need their tables."""
    return [game] if edition == "portable" else sorted(GAMES, key=lambda other: other != game)


def _validation(plan: Plan, field: Field) -> Dropdown | Bounds | None:
    if field.vocabulary:
        return word_dropdown(plan, field.vocabulary)
    if not field.numeric or field.kind == "limit":
        return None
    whole = field.kind not in ("number", "positive")
    message = "Escribe un número entero.|Type a whole number." if whole else "Escribe un número.|Type a number."
    least = {"signed": str(-LARGEST), "penalty": str(-LARGEST), "positive": "0.001"}.get(field.kind, "0")
    return Bounds(least, str(LARGEST), whole, plan.text(message))


def _block(plan: Plan, page: Page, title: str, note: str, headers: list[str], widths: list[float]) -> int:
    """Starts a table after the last one, and returns its first column."""
    page.widths += [2] if page.widths else []
    left = len(page.widths) + 1
    page.widths += widths
    for column, header in enumerate(headers, left):
        page.put(_TITLE_ROW, column, title if column == left else None, "heading")
        page.put(_HEADER_ROW, column, header, "header")
    page.put(_NOTE_ROW, left, note, "note", len(headers))
    return left


def _settings(plan: Plan, page: Page, rules: Rulebook, game: str) -> None:
    title = plan.text("Ajustes: |Settings: ") + game.capitalize()
    note = plan.text(
        "Cambia un valor y los resultados cambian al momento.|Change a value and the results follow at once."
    )
    headers = plan.text("Regla;Valor;Qué hace;Fuente|Rule;Value;What it does;Source").split(";")
    left = _block(plan, page, title, note, headers, [26, 11, 56, 20])
    settings = [
        (id, spec) for id, spec in RULESET.settings.items() if spec.game == game and spec.field.name not in plan.without
    ]
    for row, (id, spec) in enumerate(settings, _FIRST_ROW):
        label = spec.field.label.text(plan.lang)
        page.put(row, left, label, "cell_text")
        page.put(row, left + 1, write_entry(rules.settings[id], plan.lang), "input_row")
        page.put(row, left + 2, spec.help.text(plan.lang), "cell_text")
        page.put(row, left + 3, spec.source.text(plan.lang), "source")
        plan.name(spec.field.name, Named(page.area(row, left + 1), label, is_rule=True))
        if check := _validation(plan, spec.field):
            page.validations.append((page.area(row, left + 1), check))


def _table(plan: Plan, page: Page, table: Table, written_in: str) -> None:
    spec, lang = table.spec, plan.lang
    headers = [field.label.text(lang) for field in spec.columns]
    widths: list[float] = [_WIDTHS.get(f.kind, max(7, len(f.label.text(lang)) + 1.5)) for f in spec.columns]
    left = _block(plan, page, spec.title.text(lang), spec.note.text(lang), headers, widths)
    rows = [translate_row(spec, row, written_in, lang) for row in table.rows]
    count = len(rows) + spec.spare
    for at, field in enumerate(spec.columns):
        style = "source" if field.kind == "source" else "input_text" if field.kind in _WIDTHS else "input_row"
        for number in range(count):
            value = write_entry(rows[number][at], lang) if number < len(rows) else None
            page.put(_FIRST_ROW + number, left + at, value, style)
        area = page.area(_FIRST_ROW, left + at, count)
        plan.name(field.name, Named(area, group=spec.id, is_rule=True))
        if check := _validation(plan, field):
            page.validations.append((area, check))
    plan.name(spec.name, Named(page.area(_FIRST_ROW, left, count, len(spec.columns)), group=spec.id))
    if spec.is_catalogue:
        page.widths.append(8)
        page.hidden_columns.add(len(page.widths))
        page.put(_HEADER_ROW, len(page.widths), spec.match_name, "header")
        key = match_key(*(f"[{field.name}]" for field in spec.columns[:2]))
        plan.name(spec.match_name, Named(page.area(_FIRST_ROW, len(page.widths), count), formula=key, group=spec.id))


def _stamp(plan: Plan, page: Page) -> None:
    """Above the tables' rows, so that deleting one of those cannot take it."""
    page.widths.append(2)
    values: tuple[Value, ...] = (FORMAT, plan.game, plan.lang, plan.edition)
    for name, value in zip(STAMP, values, strict=True):
        page.widths.append(14)
        page.put(2, len(page.widths), name, "label")
        page.put(3, len(page.widths), value, "cell")
        plan.name(name, Named(page.area(3, len(page.widths)), name))


def _paginate(page: Page, ends: list[int]) -> None:
    """Pages end between tables."""
    rows = max(row for row, column in page.cells if column <= ends[-1])
    page.landscape, page.printed_columns = rows <= 60, ends[-1]
    page.scale, room = _PAPER[page.landscape]
    start = 0
    for before, end in zip([0, *ends], ends, strict=False):
        shown = (page.widths[c - 1] for c in range(start + 1, end + 1) if c not in page.hidden_columns)
        if sum(shown) > room:
            page.page_breaks.append(start := before)


def lay_out(plan: Plan, rules: Rulebook, title: str = "Reglas|Rules") -> None:
    page = plan.page(title, [])
    page.frozen_rows, page.heights = _HEADER_ROW, {1: 28, _TITLE_ROW: 21, _NOTE_ROW: 26}
    ends = []
    for game in games_in(plan.game, plan.edition):
        _settings(plan, page, rules, game)
        block_ends = [len(page.widths)]
        for table in rules.tables.values():
            if table.spec.game == game and table.spec.name not in plan.without:
                _table(plan, page, table, rules.lang)
                block_ends.append(len(page.widths))
        ends += block_ends if plan.game in (game, BOTH_GAMES) else []
    _stamp(plan, page)
    for column in range(1, len(page.widths) + 1):
        page.put(1, column, plan.text("Reglas de la campaña|Campaign rules") if column == 1 else None, "title")
    hint = (
        "Las tablas siguen hacia la derecha. Para añadir algo, usa sus filas libres."
        "|The tables continue to the right. To add something, use their spare rows."
    )
    page.put(2, 1, plan.text(hint), "reason")
    _paginate(page, ends)


def fault_count(game: str) -> str:
    """A formula that counts the figures and choices on the rules tab that are missing or unreadable."""
    settings = [spec.field for spec in RULESET.settings.values() if spec.game == game]
    figures = [field.name for field in settings if field.numeric]
    terms = [f"{len(figures)}-COUNT({','.join(figures)})"]
    for field in settings:
        if field.vocabulary:
            texts = [text for word in field.vocabulary for text in word.spellings]
            terms.append(f"ISERROR(MATCH({field.name},{array(texts)},0))")
    for spec in (spec for spec in RULESET.tables.values() if spec.game == game and not spec.added):
        key = spec.columns[0]
        needed, optional = ([f.name for f in spec.columns if f.numeric and f.optional == o] for o in (False, True))
        if needed:
            open_band = "-1" * (key.kind == "limit")
            terms.append(f"ABS({len(needed)}*COUNTA({key.name})-COUNT({','.join(needed)}){open_band})")
        if optional:
            terms.append(f"COUNTA({','.join(optional)})-COUNT({','.join(optional)})")
    return "+".join(terms)
