"""The looks and the cell rules that a template gave a sheet. Whatever differs from them now, the player changed.

A built-in sheet's looks follow from its format. A master's are among the marks in the sheet's record.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from xlrules.character.master_format import format_in
from xlrules.formula.address import Area
from xlrules.games import RULESET
from xlrules.layout.format import input_areas
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.areas import areas_in
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.colours import look_alike
from xlrules.workbook.transplant.cell_rules import rules_of
from xlrules.workbook.transplant.looks import FEATURES, SIDES, Look, Looks

# The looks that the cells of each defined name have, from the top.
NamedLooks = dict[str, list[Look]]

_LOOK, _RULE = "look ", "rule "
# A name that was stretched over more cells than this has the looks of only its first ones.
_MOST_CELLS = 10_000


def _box(size: int, line: str, **more: str) -> Look:
    look = {"fill": "solid #FFFBEA", "face": "calibri", "size": str(size), "colour": "#222222"}
    return look | dict.fromkeys(SIDES, f"thin {line}") | {"horizontal": "center", "vertical": "center"} | more


# How every format drew the styles in which one types. These stay as they are when a later layout changes its own.
BUILT_IN_LOOKS: dict[str, Look] = {
    "input": _box(11, "#8C8C8C"),
    "input_name": _box(14, "#8C8C8C", bold="1", number="@"),
    "input_large": _box(16, "#8C8C8C"),
    "input_tile": _box(24, "#8C8C8C"),
    "input_notes": _box(10, "#8C8C8C", horizontal="left", vertical="top", wrapText="1"),
    "input_row": _box(10, "#BFBFBF"),
    "input_text": _box(10, "#BFBFBF", horizontal="left"),
    "input_words": _box(9, "#BFBFBF", horizontal="left", wrapText="1"),
    "source": {
        "face": "calibri",
        "size": "9",
        "colour": "#595959",
        "bottom": "dotted #C9D3D6",
        "horizontal": "left",
        "vertical": "center",
    },
}


def have(looks: Iterable[Look], feature: str, value: str) -> bool:
    """Whether any of these looks has a feature like this."""
    return any(look_alike(look.get(feature, ""), value) for look in looks)


def changed(look: Look, given: list[Look]) -> list[str]:
    """Lists the features in which a look differs from all that were given.

    A box that lacks only some of its sides has not changed, since a program may draw those from the next cell.
    """
    if look in given:
        return []
    lacking = set(SIDES) - look.keys()
    excused = lacking if len(lacking) < len(SIDES) else set()
    return [each for each in FEATURES if each not in excused and not have(given, each, look.get(each, ""))]


def _looks_in(looks: Looks, area: Area) -> list[Look]:
    boxes = filter(None, map(looks.box, islice(area.cells(), _MOST_CELLS)))
    return list(map(looks.of, dict.fromkeys(map(looks.styles, boxes))))


def looks_by_name(book: Book) -> NamedLooks:
    """Reads the looks of a workbook's inputs, and of the columns of its catalogues."""
    catalogues = (field.name for spec in RULESET.tables.values() if spec.is_catalogue for field in spec.columns)
    areas = input_areas(book.areas, format_in(book)) | {n: book.areas[n] for n in catalogues if n in book.areas}
    looks = Looks(Editor(book))
    return {name: _looks_in(looks, area) for name, area in areas.items() if book.tabs[area.tab].part}


def marks_of_looks(book: Book) -> Iterator[str]:
    """Yields a mark for each look that a template's inputs and catalogues have, and for each of its cell rules."""
    for name, looks in looks_by_name(book).items():
        yield from (_LOOK + json.dumps([name, look]) for look in looks)
    for tab in range(len(book.tabs)):
        for rule in rules_of(book, tab):
            yield _RULE + json.dumps([rule.mark, tab, " ".join(area.a1() for area in rule.areas)])


def tell_of_looks(marks: Iterable[str]) -> bool:
    """Whether these marks say what a template's looks and cell rules were, which those of release 1.0 do not."""
    return any(mark.startswith(_LOOK) for mark in marks)


def marked_looks(marks: Iterable[str]) -> NamedLooks:
    """Reads the looks that the cells of each name had."""
    found = defaultdict(list)
    for name, look in (json.loads(mark.removeprefix(_LOOK)) for mark in marks if mark.startswith(_LOOK)):
        found[name].append(look)
    return dict(found)


def marked_rules(marks: Iterable[str]) -> Iterator[tuple[str, Area]]:
    """Yields the mark of each cell rule, with each area that it was on."""
    for rule, tab, cells in (json.loads(mark.removeprefix(_RULE)) for mark in marks if mark.startswith(_RULE)):
        yield from ((rule, area) for area in areas_in(tab, cells))
