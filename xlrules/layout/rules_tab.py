"""The tabs of rules: settings and tables side by side, with nothing below them so that they can grow."""

from collections.abc import Sequence

from xlrules.formula.naming import match_key
from xlrules.formula.terms import array
from xlrules.layout import validation
from xlrules.layout.format import ATTACHED, STAMP, UNIT_GIVEN, UNIT_SHOWN, Named
from xlrules.layout.plan import Calculated, Page, Plan
from xlrules.locale import Message, tr
from xlrules.rules.loading import in_language, write_entry
from xlrules.rules.rulebook import Rulebook, Table
from xlrules.rules.ruleset import Ruleset
from xlrules.rules.schema import Field, TableSpec
from xlrules.rules.values import Value

_TITLE_ROW, _NOTE_ROW, _HEADER_ROW, _FIRST_ROW = 3, 4, 5, 6
_WIDTHS = {"name": 23, "alias": 20, "source": 20, "word": 18, "member": 14, "synonyms": 110}
_WIDEST = 110
_STYLES = {
    **dict.fromkeys(("name", "alias", "word", "member"), "input_text"),
    **dict.fromkeys(("synonyms", "phrase"), "input_words"),
    "source": "source",
}
_TITLES = {"catalogue": tr("Catalogue"), "levels": tr("Levels")}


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


def _width(plan: Plan, spec: TableSpec, field: Field) -> float:
    longest = max(len(plan.text(text)) for text in (field.label, *spec.phrases(field)))
    return _WIDTHS.get(field.kind, min(max(7, longest + 1.5), _WIDEST))


def _table(plan: Plan, page: Page, table: Table) -> None:
    spec, count = table.spec, len(table.rows) + table.spec.spare
    widths = [_width(plan, spec, field) for field in spec.columns]
    left = _block(plan, page, spec.title, spec.note, [field.label for field in spec.columns], widths)
    for at, field in enumerate(spec.columns):
        style = _STYLES.get(field.kind, "input_row")
        values = [write_entry(row[at], plan.lang) for row in table.rows] + [None] * spec.spare
        for row, value in enumerate(values, _FIRST_ROW):
            page.put(row, left + at, value, style)
        area = page.area(_FIRST_ROW, left + at, count)
        plan.name(field.name, Named(area, group=spec.id, is_rule=True))
        if check := validation.for_rule(field, plan.lang):
            page.validations.append((area, check))
    plan.name(spec.name, Named(page.area(_FIRST_ROW, left, count, len(spec.columns)), group=spec.id))
    if spec.is_catalogue:
        plan.spare[spec.id] = page.area(_FIRST_ROW + len(table.rows), left)
    if spec.is_catalogue and not spec.about:
        page.widths.append(8)
        page.hidden_columns.add(len(page.widths))
        page.put(_HEADER_ROW, len(page.widths), spec.match_name, "header")
        key = Calculated(match_key(spec))
        plan.name(spec.match_name, Named(page.area(_FIRST_ROW, len(page.widths), count), group=spec.id), key)


def _stamp(plan: Plan, page: Page, game: str) -> None:
    """Writes the stamp, but for its number, above the tables' rows, so that deleting one of those cannot take it."""
    page.widths.append(2)
    values: dict[str, Value] = dict(zip(STAMP, (None, game, plan.lang, plan.edition), strict=True))
    values[ATTACHED] = int(bool(plan.bindable))
    if plan.bindable:
        values |= {UNIT_SHOWN: None, UNIT_GIVEN: None}
    for name, value in values.items():
        page.widths.append(14)
        page.put(2, len(page.widths), name, "label")
        page.put(3, len(page.widths), value, "cell")
        plan.name(name, Named(page.area(3, len(page.widths))))


def stamp_number(plan: Plan, format: int) -> None:
    """Writes the format's number in the stamp. It comes last, since it follows from the rest of the plan."""
    tab, row, column = plan.names[STAMP[0]].area.first
    plan.pages[tab].put(row, column, format, "cell")


def _start(plan: Plan, title: Message) -> Page:
    page = plan.page(title, [])
    page.is_printed, page.landscape = False, True
    page.frozen_rows, page.heights = _HEADER_ROW, {1: 28, _TITLE_ROW: 21, _NOTE_ROW: 26}
    return page


def _finish(plan: Plan, page: Page, title: Message) -> None:
    for column in range(1, len(page.widths) + 1):
        page.put(1, column, plan.text(title) if column == 1 else None, "title")
    page.put(2, 1, plan.text(tr("The tables continue to the right. To add something, use their spare rows.")), "reason")


def _tables(plan: Plan, rules: Rulebook, game: str) -> list[Table]:
    return [table for table in in_language(rules, plan.lang).tables.values() if table.spec.game == game]


def lay_out_apart(plan: Plan, rules: Rulebook, game: str, tab: str) -> Page | None:
    """Lays out the tables that have a tab of their own."""
    if not (tables := [table for table in _tables(plan, rules, game) if table.spec.tab == tab]):
        return None
    page = _start(plan, _TITLES[tab])
    for table in tables:
        _table(plan, page, table)
    _finish(plan, page, _TITLES[tab])
    return page


def lay_out(plan: Plan, title: Message, rules: Rulebook, game: str, games: Sequence[str]) -> Page:
    """Lays out the rules of `games`, but for the tables that have their tab already."""
    page = _start(plan, title)
    for each in games:
        _settings(plan, page, rules, each)
        for table in sorted(_tables(plan, rules, each), key=lambda table: table.spec.tab != "rules"):
            if table.spec.name not in plan.names:
                _table(plan, page, table)
    _stamp(plan, page, game)
    _finish(plan, page, tr("Campaign rules"))
    return page


def fault_count(plan: Plan, ruleset: Ruleset, page: Page) -> str:
    """Returns a formula that counts a game's figures and choices, on one tab, that are missing or unreadable."""
    here = {name for name, named in plan.names.items() if named.area.tab == page.number}
    settings = [spec.field for spec in ruleset.settings.values() if spec.field.name in here]
    figures = [field.name for field in settings if field.numeric]
    terms = [f"{len(figures)}-COUNT({','.join(figures)})" if figures else "0"]
    for field in settings:
        if field.vocabulary:
            texts = [text for word in field.vocabulary for text in word.spellings]
            terms.append(f"ISERROR(MATCH({field.name},{array(texts)},0))")
    for spec in (spec for spec in ruleset.tables.values() if spec.name in here):
        key = spec.columns[0]
        needed = [field.name for field in spec.columns if field.numeric and not field.optional]
        optional = [field.name for field in spec.columns if field.numeric and field.optional]
        if needed:
            open_band = "-1" if key.kind == "limit" else ""
            terms.append(f"ABS({len(needed)}*COUNTA({key.name})-COUNT({','.join(needed)}){open_band})")
        if optional:
            terms.append(f"COUNTA({','.join(optional)})-COUNT({','.join(optional)})")
    return "+".join(terms)
