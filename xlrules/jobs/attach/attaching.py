"""Brings one of the group's own sheets into the party, or changes how an attached one is read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlrules.character.attach import attach, check_names_are_free, with_unit, with_values
from xlrules.character.character import Character, without_master
from xlrules.character.formats import bindable_inputs
from xlrules.character.opening import open_character
from xlrules.character.own_cells import added_tabs, area_for, input_for, named_cells
from xlrules.character.record import bookkeeping_tabs
from xlrules.character.stamp import read_stamp
from xlrules.character.units import unit_to_record
from xlrules.formula.address import Area
from xlrules.games import DEFAULT_GAME, GAMES
from xlrules.games.keys import WEIGHT
from xlrules.jobs.common.master.moving import is_current
from xlrules.jobs.common.master.push import push, with_rules_from_the_start
from xlrules.layout.format import EVERY_GAME, Design
from xlrules.layout.results_tab import games_unit
from xlrules.locale import SHEET_LANGUAGE, Message, tr
from xlrules.repair.bindings import counted_twice
from xlrules.rules.arguments import Total
from xlrules.template.built_in import built_in
from xlrules.template.master import Master
from xlrules.template.move.outcome import onto
from xlrules.template.move.survey import Survey
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book


@dataclass(frozen=True)
class AttachOptions:
    """How to attach a workbook. What is left out stays as the workbook has it, or takes its default."""

    game: str | None
    lang: str | None
    edition: str | None
    # Each key and its cell, as they were typed.
    cells: Mapping[str, str]
    master: Master | None = None
    # For a workbook that has no game yet.
    likely_game: str = DEFAULT_GAME
    # The unit of its weight, whatever the workbook says.
    unit: str | None = None
    # The names of the inputs that are to have no cell any more.
    cleared: Collection[str] = ()


def _cells(book: Book, game: str, typed: Mapping[str, str]) -> dict[str, Area]:
    """Finds the cell of each input: those that were typed, and those that the workbook has named already."""
    cells, inputs = named_cells(book), bindable_inputs(game)
    for key, where in typed.items():
        name = input_for(key, game)
        cells[name] = area = area_for(book, where, name not in inputs or isinstance(inputs[name], Total))
        if area.tab in added_tabs(book):
            raise Refused(
                tr("this cell is on a tab that xlrules added: give one of the sheet's own"), book.label(area.first)
            )
    read: dict[Area, str] = {}
    given = {cells[input_for(key, game)] for key in typed}
    for name in sorted(name for name, area in cells.items() if name in inputs or area in given):
        if (other := read.setdefault(cells[name], name)) != name:
            labels = [GAMES[game].play.word_for(each) for each in (other, name)]
            raise Refused(
                tr("one cell cannot hold both of these: {inputs}. Give each its own", inputs=labels),
                book.label(cells[name].first),
            )
    return cells


def design_for(book: Book, request: AttachOptions) -> Design | None:
    """Chooses what to give a workbook. It gives None if there is nothing to attach until some cells are named."""
    stamp = read_stamp(book)
    lang = request.lang or (stamp.lang if stamp else SHEET_LANGUAGE)
    edition = request.edition or (stamp.edition if stamp else "portable")
    if stamp and stamp.attached:
        return Design(request.game or stamp.game, lang, edition, attached=True)
    # With an edition alone, only the functions are asked for.
    if request.cells or (named_cells(book) and (request.game or edition == "portable")):
        return Design(request.game or request.likely_game, lang, edition, attached=True)
    wants_functions = request.edition not in (None, "portable") and not request.game
    return Design(EVERY_GAME, lang, edition) if wants_functions else None


class Attached(NamedTuple):
    """A workbook after `attach`, and what the GM should hear about it."""

    # The very same bytes if there was nothing to change.
    data: bytes
    notes: Sequence[Message] = ()


def _own_tabs(book: Book) -> list[int]:
    return sorted(set(range(len(book.tabs))) - added_tabs(book) - bookkeeping_tabs(book))


def _with_rules(sheet: Attached, master: Master) -> Attached:
    pushed = push(open_character(sheet.data), master)
    book = pushed.character.book
    if book.data == sheet.data:
        return sheet
    return Attached(with_values(book.data, added_tabs(book)), [*sheet.notes, *pushed.notes])


def _attached_again(character: Character, design: Design, cells: Mapping[str, Area]) -> Attached:
    """Replaces our tabs in a workbook that has them, and carries their rules and their boxes over."""
    book, template = character.book, built_in(design, frozenset(cells))
    has_its_inputs = template.inputs.keys() <= book.areas.keys()
    if is_current(character, template) and (not design.attached or (has_its_inputs and cells == named_cells(book))):
        return Attached(book.data)
    check_names_are_free(book, design, ())
    updated = onto(Survey(without_master(character), template))
    editor = Editor(updated.character.book)
    # The workbook's own tabs keep their order, but one may have had to give up its title.
    numbers = dict(zip(_own_tabs(book), _own_tabs(editor.book), strict=False))
    for name, area in cells.items():
        editor.define_area(name, area._replace(tab=numbers[area.tab]))
    data = with_values(editor.to_bytes(), added_tabs(editor.book))
    return Attached(data, [*updated.notes, *(each.what_it_held for each in updated.recovered)])


def _with_our_tabs(book: Book, design: Design, cells: Mapping[str, Area], request: AttachOptions) -> Attached:
    if read_stamp(book) is None:
        data = attach(book, design, cells, request.master.rules if request.master else None)
        return Attached(with_rules_from_the_start(data, request.master) if request.master else data)
    again = _attached_again(open_character(book.data), design, cells)
    return _with_rules(again, request.master) if request.master else again


def _without_names(book: Book, names: Collection[str]) -> Book:
    """Takes these inputs' names off the workbook's own cells."""
    if not (named := named_cells(book).keys() & names):
        return book
    editor = Editor(book)
    editor.undefine(lambda scope, name: scope is None and name in named)
    return Book(editor.to_bytes(), large_tabs=False)


def attached(book: Book, design: Design, request: AttachOptions) -> Attached:
    """Gives a workbook our tabs, or new ones in place of those that it has."""
    if not design.attached:
        return _with_our_tabs(book, design, {}, request)
    book = _without_names(book, request.cleared)
    cells = _cells(book, design.game, request.cells)
    weight, kind = cells.get(WEIGHT.name), bindable_inputs(design.game)[WEIGHT.name]
    if weight and (flaw := counted_twice(book, weight)):
        raise Refused(flaw.message, flaw.cell)
    assert isinstance(kind, Total)
    unit = unit_to_record(book, weight, request.unit, games_unit(kind.units))
    sheet = _with_our_tabs(book, design, cells, request)
    return sheet._replace(data=with_unit(sheet.data, unit))
