"""Finds the lists that are not in our formats: a home-made sheet's gear, and the named lists that a GM added."""

from xlrules.character.character import Character
from xlrules.character.inputs import LARGEST_INPUT, InputList, Inputs, ListRow
from xlrules.character.own_weight import column_of_items, columns_with_texts, gear_lists, is_typed
from xlrules.formula.address import Area
from xlrules.layout.format import input_areas
from xlrules.rules.values import as_text, is_blank


def _named_lists(character: Character) -> dict[str, Area]:
    """Finds the named blocks that stand under a row of headings, and gives them with it. Labelled rows make no list."""
    book, found = character.book, {}
    for name, area in input_areas(book.areas, character.format).items():
        if min(area.shape) > 1 and area.top > 1 and area.size <= LARGEST_INPUT:
            headings = area._replace(top=area.top - 1, bottom=area.top - 1)
            has_labels = isinstance(book.value((area.tab, area.bottom, area.left - 1)), str)
            if not has_labels and all(isinstance(book.value(cell), str) for cell in headings.cells()):
                found[name] = area._replace(top=area.top - 1)
    return found


def _as_list(character: Character, inputs: Inputs, whole: Area, items: int) -> InputList:
    """Reads a block whose first row has its headings. Formulas that read other cells are its layout, not entries."""
    book = character.book
    numbers = sorted(range(whole.left, whole.right + 1), key=lambda column: column != items)
    columns: dict[str, Area] = {}
    for column in numbers:
        heading = as_text(book.value((whole.tab, whole.top, column))).strip()
        columns.setdefault(heading, whole._replace(top=whole.top + 1, left=column, right=column))
    filled = {row for column in numbers for row in book.tabs[whole.tab].cells.rows_in(column)}
    rows = []
    for row in sorted(row for row in filled if whole.top < row <= whole.bottom):
        boxes = {name: inputs.box_at(name, (whole.tab, row, area.left)) for name, area in columns.items()}
        typed = {
            name: box if is_typed(book, box.cell) else box._replace(value=None, formula=None)
            for name, box in boxes.items()
        }
        if any(not is_blank(box.value) for box in typed.values()):
            rows.append(ListRow(row, typed))
    return InputList(columns, rows, [])


def own_lists(character: Character, inputs: Inputs) -> dict[str, InputList]:
    """Gives each such list by a name that is the same in every copy of the sheet. Its columns go by their headings.

    A list of gear is left out if it is not clear which column names its things.
    """
    book, lists = character.book, {}
    gear = gear_lists(book)
    for number, area in enumerate(gear, 1):
        if items := column_of_items(book, area):
            lists[f"gear_{number}"] = _as_list(character, inputs, area, items)
    for name, area in _named_lists(character).items():
        if not any(map(area.overlaps, gear)):
            lists[name] = _as_list(character, inputs, area, min(columns_with_texts(book, area), default=area.left))
    return lists
