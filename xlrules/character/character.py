"""A workbook, calculated with its own rules: what every job starts from."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from xlrules.calc.dependencies import cells_pointed_at
from xlrules.calc.runtime.extension import Extension
from xlrules.calc.runtime.results import Calculation
from xlrules.calc.workbook import independent
from xlrules.character.blueprint import Blueprint
from xlrules.character.master_format import format_for
from xlrules.character.record import read_record
from xlrules.character.stamp import Stamp
from xlrules.formula.address import Area, Cell
from xlrules.games import GAMES, RULESET
from xlrules.games.play import Play
from xlrules.layout.format import Format
from xlrules.rules.faults import Fault
from xlrules.rules.goods import Line, Stock
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Value, tidy
from xlrules.rules.words import Place
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.index import Index

# A name that was stretched over more cells than this has stopped marking our formulas.
_LONGEST_LIST = 10_000


@lru_cache(maxsize=8)
def _our_formulas(format: Format, index: Index) -> frozenset[Cell]:
    areas = (index.areas[name] for name in format.formulas if name in index.areas)
    return frozenset(cell for area in areas if area.size <= _LONGEST_LIST for cell in area.cells())


@lru_cache(maxsize=8)
def _results(index: Index) -> dict[str, Cell]:
    return {name: area.first for name, area in index.areas.items() if name.startswith("out_")}


@dataclass
class Character:
    """A calculated workbook. Any workbook at all may be one: without a stamp it has no game and no format."""

    book: Book
    stamp: Stamp | None
    rules: Rulebook
    faults: list[Fault]
    extension: Extension
    calculation: Calculation

    @cached_property
    def master(self) -> Blueprint | None:
        """The blueprint of the GM's master, if the sheet was made from one."""
        return read_record(self.book).master

    @cached_property
    def format(self) -> Format | None:
        return format_for(self.stamp, self.master) if self.stamp else None

    @property
    def todays_rules(self) -> Rulebook:
        """The sheet's own rules, with whatever has been added to the shipped tables since its format."""
        return RULESET.revised(self.rules, self.stamp.format) if self.stamp else self.rules

    @property
    def play(self) -> Play | None:
        """The sheet, party view and checks of its game. A workbook that was given only the functions has none."""
        return GAMES[self.stamp.game].play if self.stamp and self.stamp.game in GAMES else None

    @property
    def knows_everyday_names(self) -> bool:
        """Whether a name may be typed in a player's own words, with a plus. Without a format, anything may."""
        return self.format is None or self.format.knows_everyday_names

    @property
    def reads_phrases(self) -> bool:
        """Whether a thing may be typed with numbers, remarks and adjectives. Without a format, anything may."""
        return self.format is None or self.format.reads_phrases

    @property
    def stock(self) -> Stock:
        """The tables of things in its game, which must have an inventory."""
        assert self.play
        assert self.play.party.loot
        return self.play.party.loot.stock

    def line(self, typed: str) -> Line:
        """Reads a line of the inventory as the sheet does, if that knows everyday names."""
        return Line(self.rules, self.stock, typed, self.reads_phrases)

    def knows_container(self, place: Place) -> bool:
        """Whether its formulas know a container as a place."""
        return self.format is not None and place in self.format.containers

    @property
    def name(self) -> str:
        name = self.named("pc_name")
        return "" if name is None else str(name).strip()

    @property
    def results(self) -> dict[str, Cell]:
        return _results(self.book.index)

    def value(self, cell: Cell) -> Value:
        """Returns a cell's value as calculated, or else as saved."""
        calculated, at = self.calculation.values.tabs[cell[0]], cell[1:]
        return calculated[at] if at in calculated else self.book.tabs[cell[0]].values.get(at)

    def named(self, name: str) -> Any:
        value = self.value(self.book.areas[name].first) if name in self.book.areas else None
        return tidy(value) if isinstance(value, float) else value

    def number(self, name: str) -> Any:
        """Returns the number that a defined name holds, or None if it holds anything else."""
        value = self.named(name)
        return value if type(value) in (int, float) else None

    def formula_cells(self, area: Area) -> list[Cell]:
        """Returns the cells of an area that hold a formula, in reading order.

        It is quick even if the area was stretched over a whole tab.
        """
        formulas = self.book.tabs[area.tab].cells.formulas
        if area.size <= len(formulas):
            return [cell for cell in area.cells() if cell[1:] in formulas]
        return sorted(filter(area.holds, ((area.tab, *at) for at in formulas)))

    @property
    def our_formulas(self) -> frozenset[Cell]:
        return _our_formulas(self.format, self.book.index) if self.format else frozenset()

    def owing_nothing_to_us(self, cells: list[Cell]) -> list[Cell]:
        """Picks out the cells whose value comes neither from our functions nor from the formulas that we wrote."""
        ours = self.our_formulas
        return independent(
            self.book, self.extension, self.calculation, [cell for cell in cells if cell not in ours], ours
        )

    def own_formulas_pointing_at(self, cell: Cell) -> list[Cell]:
        """Returns the formulas that we did not write, and that read this one cell and not a range around it."""
        return self._own_readers.get(cell, [])

    @cached_property
    def _own_readers(self) -> dict[Cell, list[Cell]]:
        readers: dict[Cell, list[Cell]] = {}
        for formula in {*self.calculation.values, *self.calculation.doubts} - self.our_formulas:
            for cell in cells_pointed_at(self.book, formula):
                readers.setdefault(cell, []).append(formula)
        return readers


def without_master(character: Character) -> Character:
    """Gives the same sheet, with all that its master added taken for the player's own."""
    plain = replace(character)
    plain.master = None
    return plain
