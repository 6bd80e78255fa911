"""Tells the GM's own hidden cells from our format's hidden workings, which are no secret."""

from collections.abc import Iterator, Set

from xlrules.character.blueprint import blueprint_of_format
from xlrules.character.opening import open_character
from xlrules.formula.address import Area, Cell
from xlrules.games import RULESET
from xlrules.hosts.lambdas import is_ours
from xlrules.layout.format import Format
from xlrules.locale import tr
from xlrules.rules.values import is_blank
from xlrules.template.handout.disclosure import Disclosure, items_by_row
from xlrules.template.ownership import Ownership
from xlrules.workbook.package.xml import MAIN
from xlrules.workbook.patch.editor import Editor, name_key
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import NameKey, plain_range
from xlrules.workbook.read.sight import Sight

THE_RULES = tr("the rules")
# Such as a print area, or the mark that Excel leaves of a newer function.
EXCELS_OWN = "_xl"


def _unlike_the_format(book: Book, format: Format, cells: Set[Cell]) -> set[Cell]:
    """Leaves out the cells that are just as they were drawn, which in most masters is all of them."""
    pages = blueprint_of_format(format).pages
    drawn = {book.tab_numbers.get(page.title.lower()): page for page in pages}
    return {
        cell
        for cell in cells
        if (page := drawn.get(cell[0])) is None
        or (book.formula(cell) or book.value(cell)) != (page.formulas.get(cell[1:]) or page.constants.get(cell[1:]))
    }


def _filled_by_arrays(book: Book) -> dict[Cell, Cell]:
    """Finds, for each cell that an array formula fills, the cell that has the formula."""
    blocks = ((number, at, block) for number, tab in enumerate(book.tabs) for at, block in tab.cells.blocks.items())
    return {cell: (number, *at) for number, at, block in blocks for cell in block.area._replace(tab=number).cells()}


def secrets_among(book: Book, format: Format | None, hidden: Set[Cell]) -> set[Cell]:
    """Picks out the hidden cells that the GM filled, but for any that a record shows to have come from a master."""
    arrays = _filled_by_arrays(book)
    sources = {cell: arrays.get(cell, cell) for cell in hidden}
    own = {cell for cell in hidden if sources[cell] == cell and (book.formula(cell) or not is_blank(book.value(cell)))}
    if format and (own := _unlike_the_format(book, format, own)):
        own = set(filter(Ownership(open_character(book.data)).is_players, own))
    return {cell for cell, source in sources.items() if source in own}


def our_names_in(book: Book, format: Format | None) -> set[NameKey]:
    ours = {*format.all_names, *map(str.lower, format.lambdas)} if format else set()
    return {key for key, text in book.names.items() if (key[0] is None and key[1] in ours) or is_ours(text)}


def _is_excels(name: str, text: str) -> bool:
    return name.startswith(EXCELS_OWN) and (text == "#NAME?" or plain_range(text) is not None)


def hidden_names_in(book: Book, format: Format | None) -> set[NameKey]:
    """Finds the hidden names that are neither ours nor Excel's."""
    marked = Editor(book).workbook.iterfind(f"{MAIN}definedNames/*[@hidden]")
    keys = {name_key(name) for name in marked if name.get("hidden") in ("1", "true")} - our_names_in(book, format)
    return {key for key in keys if not _is_excels(key[1], book.names[key])}


def entries_of_rules(book: Book) -> Iterator[Area]:
    """Yields each column of the rules' tables, and each setting."""
    names = [field.name for spec in RULESET.tables.values() for field in spec.columns]
    names += [spec.field.name for spec in RULESET.settings.values()]
    return (book.areas[name] for name in names if name in book.areas)


def disclosure_of_rules(book: Book, format: Format | None) -> Disclosure:
    """Finds the GM's hidden cells among the tables and settings, which is all that a sheet takes of the rules."""
    sight, areas = Sight(book), list(entries_of_rules(book))
    tabs = {area.tab for area in areas}
    hidden = {cell for cell in sight.hidden_cells if cell[0] in tabs and any(area.holds(cell) for area in areas)}
    return Disclosure(list(items_by_row(book, dict.fromkeys(secrets_among(book, format, hidden), THE_RULES))))
