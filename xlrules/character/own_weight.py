"""Finds what the weight of a home-made sheet adds up."""

from collections.abc import Iterator
from functools import partial
from itertools import count, takewhile
from typing import NamedTuple

from xlrules.calc.compile.copies import relative_form
from xlrules.calc.runtime.references import corners
from xlrules.character.blueprint import page_of
from xlrules.character.headings import heads_items, heads_money, may_head_items, surely_heads_items
from xlrules.formula.address import Area, Cell, within
from xlrules.formula.parser import reference_of
from xlrules.formula.tokens import Token, tokens
from xlrules.games.keys import COIN_KEYS, WEIGHT
from xlrules.rules.text import words_of
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.read.areas import areas_under
from xlrules.workbook.read.book import Book

_TOTALS = {"SUM", "SUMPRODUCT", "SUBTOTAL"}
# A subtotal within one of these is still a part of the total.
_PASSING_ON = {"", *_TOTALS, "IF", "IFERROR", "MAX", "MIN", "N", "INT", "ROUND", "ROUNDUP", "ROUNDDOWN", "CEILING"}
_MOST_SUBTOTALS, _DEEPEST_SUBTOTAL = 20, 6
_TOTAL_WORDS = {"total", "subtotal", "suma", "sum"}


def _areas_of(book: Book, token: Token, cell: Cell) -> Iterator[Area]:
    """Yields what one token of a cell's formula reads: by address, by name, or as a table's column."""
    own_tab, row, column = cell
    text, tab = token.text.lower(), book.tab_numbers.get(token.tab.lower()) if token.tab else own_tab
    if token.kind == "reference" and tab is not None:
        yield Area(tab, *corners(reference_of(token), row, column))
    elif token.kind == "name" and text in book.areas:
        yield book.areas[text]
    elif token.kind == "table" and (table := book.tables.get(text.partition("[")[0])):
        rows = table.area._replace(top=table.area.top + table.header_rows, bottom=table.area.bottom - table.total_rows)
        named = (at for at, name in enumerate(table.columns, rows.left) if f"[{name}]" in text)
        yield from (rows._replace(left=at, right=at) for at in named)


def _tokens_in(book: Book, cell: Cell) -> list[Token]:
    return list(tokens(relative_form(book.formula(cell) or "", *cell[1:])))


def areas_read(book: Book, cell: Cell) -> Iterator[Area]:
    """Yields the areas that a cell's formula reads."""
    return (area for token in _tokens_in(book, cell) for area in _areas_of(book, token, cell))


def _terms_of(book: Book, cell: Cell) -> Iterator[Area]:
    """Yields the ranges and cells that a cell's formula adds up, and not those in which it only looks something up."""
    # The function that each open bracket is within.
    calls, is_taken_off = [""], False
    for token in (token for token in _tokens_in(book, cell) if token.kind != "space"):
        if token.kind == "function":
            calls.append(token.text)
        elif token == Token("sign", "("):
            calls.append(calls[-1])
        elif token == Token("sign", ")") and len(calls) > 1:
            calls.pop()
        for area in _areas_of(book, token, cell):
            if calls[-1] in (_TOTALS if area.size > 1 else _PASSING_ON) and (area.size > 1 or not is_taken_off):
                yield area
        is_taken_off = token == Token("sign", "-")


def _is_a_total(book: Book, cell: Cell, weights: Area) -> bool:
    """Whether a cell among some weights reads several of the others, or is labelled as their total."""
    others = [area for area in areas_read(book, cell) if area.overlaps(weights)]
    label = book.value((*cell[:2], cell[2] - 1))
    is_labelled = isinstance(label, str) and not _TOTAL_WORDS.isdisjoint(words_of(label)[:1])
    return sum(area.size for area in others) > 1 or (is_labelled and book.is_filled(cell))


def totals_within(book: Book, weights: Area) -> list[Cell]:
    """Finds the cells of a range that are totals of other rows of it, and so would count those twice."""
    if weights.size == 1:
        return []
    tab = book.tabs[weights.tab]
    filled = within(weights, {(weights.tab, *at) for at in (*tab.values, *tab.cells.formulas)})
    return [cell for cell in filled if _is_a_total(book, cell, weights)]


def _starts_of_lists(headings: list[str]) -> list[int]:
    """Finds where each list begins in one row of headings, which a heading that comes again shows.

    "Item, Weight, Weapon, Weight" heads two lists, but "Item, Weight, Weight" only one.
    """
    starts = [0]
    for at, heading in enumerate(headings):
        if heading in (earlier := headings[starts[-1] : at]):
            offset = earlier.index(heading)
            if at - offset > starts[-1] + offset:
                starts.append(at - offset)
    return starts


def _list_around(book: Book, figures: Area) -> Area | None:
    """Finds a home-made list, from its row of headings down, given one of its columns."""

    def is_text(row: int, column: int) -> bool:
        return isinstance(book.value(cell := (figures.tab, row, column)), str) and book.formula(cell) is None

    top = next((row for row in (figures.top, figures.top - 1) if is_text(row, figures.left)), None)
    if top is None or figures.shape[0] == 1:
        return None
    columns = [at for step in (-1, 1) for at in takewhile(partial(is_text, top), count(figures.left, step))]
    whole = Area(figures.tab, top, min(columns), figures.bottom, max(columns))
    lefts = [whole.left + start for start in _starts_of_lists(headings_of(book, whole))]
    left = max(each for each in lefts if each <= figures.left)
    right = min((each - 1 for each in lefts if each > figures.left), default=whole.right)
    return whole._replace(left=left, right=right)


def headings_of(book: Book, gear: Area) -> list[str]:
    return [" ".join(words_of(str(book.value(cell)))) for cell in gear._replace(bottom=gear.top).cells()]


def _is_headed_as_gear(book: Book, figures: Area) -> bool:
    whole = _list_around(book, figures)
    return whole is not None and any(map(heads_items, headings_of(book, whole)))


def _is_a_purse(book: Book, figures: Area) -> bool:
    whole = _list_around(book, figures)
    coins = (book.areas[key.name] for key in COIN_KEYS.values() if key.name in book.areas)
    is_headed_so = whole is not None and heads_money(headings_of(book, whole)[0])
    return is_headed_so or any(map((whole or figures).overlaps, coins))


def parts_of(book: Book, total: Area) -> list[Area]:
    """Finds a total, and every cell and range that it adds up, through its subtotals."""
    found = {total: None}

    def follow(area: Area, depth: int) -> None:
        if depth < _DEEPEST_SUBTOTAL and area.size <= _MOST_SUBTOTALS and not _is_headed_as_gear(book, area):
            for term in (term for cell in area.cells() for term in _terms_of(book, cell) if term not in found):
                found[term] = None
                follow(term, depth + 1)

    follow(total, 0)
    return list(found)


def _has_subtotals(book: Book, figures: Area) -> bool:
    return any(part.shape[0] > 1 and not part.overlaps(figures) for part in parts_of(book, figures))


def columns_of_weights(book: Book) -> list[Area]:
    """Finds the ranges of things' weights that the weight is, or adds up. Those that are headed as such come first."""
    weight = book.areas.get(WEIGHT.name)
    ranges = [area for area in parts_of(book, weight) if area.size > 1] if weight else []
    sure = [area for area in ranges if _is_headed_as_gear(book, area)]
    others = (area for area in ranges if area not in sure)
    return sure + [area for area in others if not _is_a_purse(book, area) and not _has_subtotals(book, area)]


def gear_lists(book: Book) -> list[Area]:
    """Finds the lists of gear, with their headings. They need no name, since they are what the weight adds up."""
    lists = (_list_around(book, figures) for figures in columns_of_weights(book))
    # A product of quantities and weights adds up two columns of one list.
    return list(dict.fromkeys(filter(None, lists)))


def is_typed(book: Book, cell: Cell) -> bool:
    """Whether a cell holds a constant, or a formula that reads no cell and so only spells one, such as =2*35."""
    return book.is_filled(cell) and not any(areas_read(book, cell))


def _typed_within(book: Book, area: Area) -> list[Cell]:
    cells = ((area.tab, *at) for at in page_of(book.tabs[area.tab]).filled)
    return [cell for cell in cells if area.holds(cell) and is_typed(book, cell)]


def gear_of(book: Book) -> set[Cell]:
    """Finds what was typed under the headings of the lists of gear."""
    return {cell for area in gear_lists(book) for cell in _typed_within(book, area._replace(top=area.top + 1))}


class GearRow(NamedTuple):
    """The cells of one row of a home-made list of gear."""

    item: Cell
    weight: Cell


def columns_with_texts(book: Book, whole: Area) -> set[int]:
    """Finds the columns of a list in which a text was typed under the heading."""
    typed = _typed_within(book, whole._replace(top=whole.top + 1))
    return {cell[2] for cell in typed if isinstance(book.value(cell), str)}


def column_of_items(book: Book, whole: Area) -> int | None:
    """Finds the column of a list of gear that names its things, if there is no doubt.

    Its heading tells. Failing that, it is the only one that may be, or the only such that has texts.
    """
    headings = dict(enumerate(headings_of(book, whole), whole.left))
    for test in (surely_heads_items, heads_items, may_head_items):
        if columns := {column for column, heading in headings.items() if test(heading)}:
            columns = columns if len(columns) == 1 else columns & columns_with_texts(book, whole)
            return min(columns) if len(columns) == 1 else None
    return None


def covered_in(book: Book, tab: int) -> list[Area]:
    """Finds where nothing can be typed: in an array formula, or in a merged cell but for its first."""
    covered = [block.area._replace(tab=tab) for block in book.tabs[tab].cells.blocks.values()]
    for area in (area for merge in book.around_cells(tab).iter(MAIN + "mergeCell") for area in areas_under(merge, tab)):
        covered += [area._replace(top=area.top + 1), area._replace(left=area.left + 1)]
    return covered


def _is_free(book: Book, cell: Cell) -> bool:
    return not book.is_filled(cell) and not any(area.holds(cell) for area in covered_in(book, cell[0]))


def row_for(book: Book, item: str) -> GearRow | None:
    """Finds an item's row, if its weight is a plain figure, or else a free one after the last in use.

    There is none unless the weight adds up one column of a list with headings.
    """
    columns = columns_of_weights(book)
    whole = _list_around(book, columns[0]) if len(columns) == 1 else None
    if whole is None or (items := column_of_items(book, whole)) is None or items == columns[0].left:
        return None

    def row(number: int) -> GearRow:
        return GearRow((whole.tab, number, items), (whole.tab, number, columns[0].left))

    used = sorted({cell[1] for cell in _typed_within(book, whole)})
    for own in (each for each in map(row, used) if book.value(each.item) == item):
        if isinstance(book.value(own.weight), int | float) and book.formula(own.weight) is None:
            return own
    after = row(used[-1] + 1)
    return after if whole.holds(after.weight) and all(_is_free(book, cell) for cell in after) else None
