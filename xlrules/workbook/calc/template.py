"""A rewritten formula, ready for any of the cells that share it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from xlrules.formula.address import END, START, Area, Cell
from xlrules.workbook.calc.references import Reference
from xlrules.workbook.calc.syntax import Doubt

# Ranges that are copied value by value, rather than scanned in place, must stay below this.
LARGEST_ARRAY = 250_000

# The last row and column in use on each tab.
Extents = tuple[tuple[int, int], ...]

# The gap for the cell's number, by which a guard says whom it doubts.
ID = f"{START}id{END}"
_SLOT = re.compile(f"{START}([^{END}]*){END}")


def slot(what: str, reference: int) -> str:
    """A gap to fill for each cell with a reference's `area`, or one of `_FILLINGS`."""
    return f"{START}{what} {reference}{END}"


def engine_tab(tab: int) -> str:
    return f"Tab_{tab}"


def used_part(area: Area, extents: Extents) -> Area:
    rows, columns = extents[area.tab]
    return Area(*area[:3], max(area.top, min(area.bottom, rows)), max(area.left, min(area.right, columns)))


# What may stand in a slot, given the area and its used part.
_FILLINGS: dict[str, Callable[[Area, Area], Area | int]] = {
    "used": lambda area, used: used,
    "used_rows": lambda area, used: area._replace(bottom=used.bottom),
    "used_columns": lambda area, used: area._replace(right=used.right),
    "unused": lambda area, used: area.size - used.size,
    "top": lambda area, _: area.top,
    "left": lambda area, _: area.left,
    "rows": lambda area, _: area.shape[0],
    "columns": lambda area, _: area.shape[1],
}


@lru_cache(maxsize=4096)
def _spell(area: Area, own_tab: int) -> str:
    """Always by its corners, since the engine ends A:A at that column's last filled cell."""
    return area.a1() if area.tab == own_tab else f"{engine_tab(area.tab)}!{area.a1()}"


@dataclass
class Template:
    tab: int
    is_array: bool
    text: str = ""
    many: bool = False
    references: list[Reference] = field(default_factory=list)
    # The references that are copied as arrays: whole, or without their unused part.
    copied: set[int] = field(default_factory=set)
    trimmed: set[int] = field(default_factory=set)
    # What must hold of the resolved references, and the reason for doubt if it does not.
    checks: list[tuple[Callable[[list[Area], Cell], bool], str]] = field(default_factory=list)
    calls_extension: bool = False
    asks_its_place: bool = False
    # By position in `references`, those that differ from cell to cell; the rest are resolved once.
    _moving: list[int] = field(default_factory=list)
    _areas: list[Area] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)
    # The slots that are filled for each cell: what goes in, of which reference, and where in `_pieces`.
    _slots: list[tuple[str, int, list[int]]] = field(default_factory=list)
    _ids: list[int] = field(default_factory=list)
    _fixed_reads: list[Area] = field(default_factory=list)

    def refer(self, reference: Reference) -> int:
        if reference not in self.references:
            self.references.append(reference)
        return self.references.index(reference)

    def _prepare(self, cell: Cell, extents: Extents) -> None:
        self._areas = [reference.resolve(cell) for reference in self.references]
        self._moving = [number for number, reference in enumerate(self.references) if not reference.fixed]
        self._pieces = _SLOT.split(self.text)
        places: dict[str, list[int]] = {}
        for at in range(1, len(self._pieces), 2):
            places.setdefault(self._pieces[at], []).append(at)
        self._ids = places.pop("id", [])
        for name, where in places.items():
            what, number = name.split()
            if int(number) in self._moving:
                self._slots.append((what, int(number), where))
            else:
                self._put(what, self._areas[int(number)], where, self._fixed_reads, extents)

    def _put(self, what: str, area: Area, places: list[int], reads: list[Area], extents: Extents) -> None:
        filling = area if what == "area" else _FILLINGS[what](area, used_part(area, extents))
        if isinstance(filling, Area):
            reads.append(filling)
        text = _spell(filling, self.tab) if isinstance(filling, Area) else str(filling)
        for at in places:
            self._pieces[at] = text

    def fill(self, cell: Cell, id: int, extents: Extents) -> tuple[str, list[Area]]:
        """The engine's formula for one cell, and the areas that it reads."""
        if not self._pieces:
            self._prepare(cell, extents)
        areas, reads = self._areas, self._fixed_reads.copy()
        for number in self._moving:
            areas[number] = self.references[number].resolve(cell)
        for holds, why in self.checks:
            if not holds(areas, cell):
                raise Doubt(why)
        if self.copied or self.trimmed:
            copies = [*(areas[n] for n in self.copied), *(used_part(areas[n], extents) for n in self.trimmed)]
            if max(area.shape[0] for area in copies) * max(area.shape[1] for area in copies) > LARGEST_ARRAY:
                raise Doubt(f"it works through more than {LARGEST_ARRAY:,} cells one by one")
        for what, number, places in self._slots:
            self._put(what, areas[number], places, reads, extents)
        for at in self._ids:
            self._pieces[at] = str(id)
        return "".join(self._pieces), reads
