"""Runs a move from start to end, and says what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.saved_values import same
from xlrules.games.counted_names import weights_of_one
from xlrules.locale import Message, first_few, tr
from xlrules.rules.values import is_blank
from xlrules.template.move.armour import with_armour_counted_once
from xlrules.template.move.growth import template_that_fits
from xlrules.template.move.recovered import label_of
from xlrules.template.move.survey import Survey
from xlrules.template.move.swap import Moved, move
from xlrules.template.recording import with_record_carried
from xlrules.workbook.patch.editor import Editor

_INPUTS_NAMED = 8


@dataclass
class Updated:
    """A sheet after an update, and what the GM should hear about it."""

    character: Character
    notes: list[Message] = field(default_factory=list)
    recovered: list[CellChange] = field(default_factory=list)
    # The results, and the player's own formulas, that now give something else.
    moved: list[CellChange] = field(default_factory=list)


def _moved_results(survey: Survey, moved: Moved, after: Character) -> Iterator[CellChange]:
    """Finds the results, and the player's and the GM's own formulas, that now give something else."""
    before, places = survey.character, moved.recovered | moved.places
    results = set(before.results.values())
    formulas = {(number, *at) for number, tab in enumerate(before.book.tabs) for at in tab.cells.formulas}
    own = {cell for cell in formulas if cell in survey.players or cell[0] not in survey.replaced}
    gms = formulas - before.our_formulas if after.master else set()
    columns = [before.book.areas.get(name) for name in before.play.listed_results] if before.play else []
    listed = {cell for area in columns if area for cell in before.formula_cells(area)}
    for was in sorted((results | listed | own | gms) & places.keys()):
        old, new = before.value(was), after.value(places[was])
        # Our own sentences and words follow the language.
        is_wording = was in results and isinstance(old, str) and isinstance(new, str)
        if not same(old, new) and not is_wording and not (is_blank(old) and is_blank(new)):
            label = label_of(survey, was) if was[0] in survey.replaced else ""
            yield CellChange(after.book.label(places[was]), old, new, label=label)


def _recovered(survey: Survey, moved: Moved, after: Character) -> Iterator[CellChange]:
    book = survey.book
    for was, now in moved.recovered.items():
        formula = book.formula(was) if was in survey.players else None
        if book.is_filled(was):
            yield CellChange(
                book.label(was),
                survey.character.value(was),
                old_formula=None if formula is None else f"={formula}",
                label=label_of(survey, was),
                kept_in=after.book.label(now),
            )


def _deleted_inputs(character: Character) -> Iterator[Message]:
    if (format := character.format) is None:
        return
    lost = {name: named for name, named in format.names.items() if named.is_input and name not in character.book.areas}
    for tab in format.tabs:
        own = [name for name, named in lost.items() if named.area.tab == tab.number]
        if labels := [lost[name].label or format.label_over(name) or name for name in own]:
            yield tr(
                "these had been deleted from {tab}, so they come back empty: {inputs}",
                tab=tab.title,
                inputs=first_few(labels, _INPUTS_NAMED),
            )


def _amended(before: Character, after: Character) -> tuple[Character, list[Message]]:
    """Changes the entries that the game says the moved sheet would count twice. Gives the sheet, and what to tell."""
    amendments = [*weights_of_one(before, after), *after.play.amend(before, after)] if after.play else []
    if not amendments:
        return after, []
    editor = Editor(after.book)
    for each in amendments:
        editor.set_value(each.cell, each.value)
    return open_character(editor.to_bytes()), [each.note for each in amendments]


def onto(survey: Survey) -> Updated:
    """Moves the survey's sheet onto its template, which is lengthened first if the sheet's rows need that."""
    character = survey.character
    if (longer := template_that_fits(survey)) is not survey.template:
        survey = Survey(character, longer, survey.party)
    moved = move(survey)
    after = open_character(moved.data if survey.template.is_master else with_record_carried(character, moved.data))
    if once := with_armour_counted_once(character, after):
        after = open_character(once[0])
        moved.notes.append(once[1])
    after, amended = _amended(character, after)
    return Updated(
        after,
        [*moved.notes, *amended, *_deleted_inputs(character)],
        list(_recovered(survey, moved, after)),
        list(_moved_results(survey, moved, after)),
    )
