"""The format of a sheet that was made from a GM's master: ours, as the GM left it."""

import re
from dataclasses import replace
from functools import lru_cache

from xlrules.character.blueprint import Blueprint
from xlrules.character.formats import format_of
from xlrules.character.record import read_record
from xlrules.character.stamp import Stamp, read_stamp
from xlrules.formula.address import Position
from xlrules.formula.copying import relative
from xlrules.formula.lexicon import END, START
from xlrules.formula.meaning import are_same
from xlrules.layout.format import OWN_ROW, Format, Named, TabFormat, box_of, input_areas
from xlrules.workbook.read.book import Book


def _for_every_row(formula: str, at: Position, columns: dict[int, str]) -> str:
    """Rewrites a formula with `[name]` for the cells of its own row, or gives "" if it reads any other cell."""

    def named(reference: re.Match[str]) -> str:
        column = int(reference[2]) if reference[1] else at[1] + int(reference[2])
        return f"[{columns[column]}]" if column in columns else reference[0]

    form = re.sub(rf"(?<!!){START}0,(\$?)(-?\d+){END}", named, relative(formula, *at))
    return "" if "[" in formula or START in form else form


def _formula(blueprint: Blueprint, placed: Format, name: str) -> str:
    """Finds the one formula that the GM left in all of a name's cells.

    If there is none it gives "", and those cells are then checked as the GM's own are.
    """
    named = placed.names[name]
    formulas, area = blueprint.pages[named.area.tab].formulas, named.area
    columns = {placed.areas[each].left: each for each in placed.groups.get(named.group, ())}
    changed = _for_every_row(formulas.get(area.first[1:], ""), area.first[1:], columns) if named.group else ""
    for formula in filter(None, (named.formula, changed)):
        if set(OWN_ROW.findall(formula)) <= placed.names.keys():
            planned = replace(placed, names={name: replace(named, formula=formula)}).formulas_at(name, placed.areas)
            if all(are_same(formulas.get(at, ""), own, at) for at, own in planned.items()):
                return formula
    return ""


def _tab(blueprint: Blueprint, number: int, names: dict[str, Named], hidden: list[str]) -> TabFormat:
    page, own = blueprint.pages[number], {name: each for name, each in names.items() if each.area.tab == number}
    typed = {cell[1:] for each in own.values() if each.is_typed_in for cell in each.area.cells()}
    labels = {at: text for at, text in page.constants.items() if isinstance(text, str) and at not in typed}
    last_row = max((row for row, _ in (*page.constants, *page.formulas)), default=1)
    return TabFormat(number, page.title, labels, [own[name].area.left for name in hidden if name in own], last_row)


@lru_cache(maxsize=8)
def master_format(base: Format, blueprint: Blueprint) -> Format:
    """Gives our format with the places, formulas and added inputs that a master has."""
    areas = blueprint.areas
    names = {name: replace(named, area=areas[name]) for name, named in base.names.items() if name in areas}
    placed = replace(base, names=names)
    names = {
        name: replace(named, formula=named.formula and _formula(blueprint, placed, name))
        for name, named in names.items()
    }
    lists = {
        (each.area.tab, each.area.top, each.area.bottom): each.group
        for each in names.values()
        if each.group in base.lists
    }
    for name, area in input_areas(blueprint.areas, base).items():
        # A column beside one of our lists is one more of its columns, and grows with it.
        group = lists.get((area.tab, area.top, area.bottom), "") if area.left == area.right else ""
        if name not in names and name not in base.bindable and (area.size == 1 or group):
            names[name] = Named(area, name, is_input=True, group=group)
    hidden = [name for name, named in base.names.items() if named.area.left in base.tabs[named.area.tab].hidden_columns]
    tabs = [_tab(blueprint, number, names, hidden) for number in range(len(blueprint.pages))]
    bindable = {name: named for name, named in base.bindable.items() if box_of(name) in names}
    lambdas = {name: blueprint.names[key] for name in base.lambdas if (key := (None, name.lower())) in blueprint.names}
    return Format(base.lang, tabs, names, base.lists, lambdas, bindable)


def format_for(stamp: Stamp, master: Blueprint | None) -> Format | None:
    """Gives the format of a sheet with this stamp, as its master left it if it has one."""
    format = format_of(stamp.format, stamp.design)
    return master_format(format, master) if format and master else format


def format_in(book: Book) -> Format | None:
    """Finds a workbook's format without calculating it. One that has no stamp has none."""
    stamp = read_stamp(book)
    return format_for(stamp, read_record(book).master) if stamp else None
