"""Chooses a sheet's template, moves it if there is need, and says what came of that."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from xlrules.character.blueprint import blueprint_of
from xlrules.character.character import Character, without_master
from xlrules.character.opening import after_patch, open_character
from xlrules.character.own_cells import named_cells
from xlrules.character.record import read_record
from xlrules.character.units import weight_unit
from xlrules.games import GAMES
from xlrules.games.keys import WEIGHT
from xlrules.hosts.xlwings.macros import marks_of_macros
from xlrules.jobs.common.master.loading import as_converted, read_template, without_its_past
from xlrules.layout.format import EVERY_GAME, Design
from xlrules.locale import Message, first_few, tr
from xlrules.locale.remedies import GiveRules, GiveUnit, KeepLanguageAndEdition, NameCells, UpdateToMaster
from xlrules.repair.formulas import wrong_formulas
from xlrules.repair.lists import short_lists
from xlrules.repair.mending import mend
from xlrules.repair.names import lost_names
from xlrules.template.built_in import built_in
from xlrules.template.master import Master, Template
from xlrules.template.move.outcome import Updated, onto
from xlrules.template.move.survey import PartyReader, Survey
from xlrules.template.recording import holds_a_whole_master
from xlrules.workbook.limits import Refused
from xlrules.workbook.package.archive import Package
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.details import without_details_of
from xlrules.workbook.scrub.leftovers import without_leftovers


@dataclass(frozen=True)
class Wanted:
    """The template that is asked for. What is left out stays as each sheet has it, or as the master does."""

    master: bytes | None = None
    lang: str | None = None
    edition: str | None = None
    # Where the master is, since the name of its file may say that it is nobody's character.
    path: Path = Path()


def in_order(character: Character) -> Character:
    """Makes the sheet's boxes and lists take in what was typed for them, as far as that can be mended."""
    book, format = character.book, character.format
    if format is None:
        return character
    for check in (lost_names, short_lists):
        flaws = list(check(book, format))
        if any(flaw.fatal for flaw in flaws):
            break
        book = mend(book, (flaw for flaw in flaws if flaw.cell))
        if not format.names.keys() <= book.areas.keys():
            break
    return after_patch(character, book)


def _template_for(character: Character, design: Design) -> Template:
    return built_in(design, frozenset(named_cells(character.book)) if design.attached else frozenset())


def is_current(character: Character, template: Template) -> bool:
    """Whether a sheet is on this built-in template already, with all its names, formulas and macros."""
    book, format = character.book, character.format
    if character.stamp != template.character.stamp or format is None or lost_names(book, format):
        return False
    has_macros = set(marks_of_macros(template.book)) <= set(marks_of_macros(book))
    return has_macros and all(each.quiet for each in wrong_formulas(book, format))


def _to_built_in(character: Character, wanted: Wanted) -> Updated:
    stamp = character.stamp
    if stamp is None:
        return Updated(
            character,
            [tr("it is not an xlrules sheet, so it has no built-in template: {remedy}", remedy=UpdateToMaster())],
        )
    design = stamp.design._replace(lang=wanted.lang or stamp.lang, edition=wanted.edition or stamp.edition)
    if design.game == EVERY_GAME and design.edition == "portable":
        raise Refused(tr("it has only the functions, which the portable edition lacks: {remedy}", remedy=NameCells()))
    if character.master and design == stamp.design:
        return Updated(
            character,
            [tr("it was made from a master, and stays on it: to change that, {remedy}", remedy=UpdateToMaster())],
        )
    template, tidy = _template_for(character, design), in_order(character)
    if tidy is character and is_current(character, template):
        return Updated(character)
    return onto(Survey(without_master(tidy), template))


@lru_cache(maxsize=2)
def master_for(wanted: Wanted) -> Master:
    """Reads the master as a template, in the language and edition that are asked for."""
    assert wanted.master is not None
    template = read_template(wanted.master, wanted.path)
    stamp = template.character.stamp
    if (wanted.lang, wanted.edition) == (None, None):
        return template
    if stamp is None:
        problem = tr(
            "it is home-made, so it has no language or edition to change: {remedy}", remedy=KeepLanguageAndEdition()
        )
        raise Refused(problem)
    converted = _to_built_in(without_master(open_character(without_its_past(template.book).data)), wanted)
    if converted.recovered:
        cells = first_few([each.cell for each in converted.recovered], 3)
        problem = tr(
            "its own cells on our tabs ({cells}) have no place in another language or edition: {remedy}, or "
            "change those on the master alone, and put the cells back from its tab of recovered cells",
            cells=cells,
            remedy=KeepLanguageAndEdition(),
        )
        raise Refused(problem)
    return as_converted(template, converted.character.book)


def _why_not(survey: Survey) -> Message | None:
    stamp, wanted = survey.character.stamp, survey.template.character.stamp
    if stamp and wanted and stamp.game in GAMES and wanted.game in GAMES and stamp.game != wanted.game:
        return tr("it is a {game} sheet, so the master is not for it", game=GAMES[stamp.game].name)
    if not survey.inputs.keys() & survey.template.inputs.keys() and not survey.resembles_template:
        return tr("it has none of the master's inputs, nor does it look like it, so it was left alone")
    return None


def _why_of_another_kind(character: Character, master: Master) -> Message | None:
    """Tells a home-made sheet from one of ours. Neither has a place for most of what the other holds."""
    own, wanted = character.stamp, master.character.stamp
    if not own or not wanted or own.game != wanted.game or own.is_whole_sheet == wanted.is_whole_sheet:
        return None
    if wanted.is_whole_sheet:
        problem = tr("it is home-made and the master is an xlrules sheet, so it needs a master of its own kind")
    else:
        problem = tr("it is an xlrules sheet and the master is home-made, so it needs a master of its own kind")
    return tr("{problem}. For only this master's rules, {remedy}", problem=problem, remedy=GiveRules())


def _check_same_unit(character: Character, master: Master) -> None:
    """Refuses to put a sheet's weights under the labels of a master that has them in another unit."""
    own, wanted = weight_unit(character), weight_unit(master.character)
    if own and wanted and own.name != wanted.name and WEIGHT.name in named_cells(master.book):
        problem = tr(
            "its weights are in {own}, and the master's in {wanted}: once its figures are in {wanted}, {remedy}",
            own=own.name,
            wanted=wanted.name,
            remedy=GiveUnit(wanted.name),
        )
        raise Refused(problem)


def _is_on(character: Character, master: Master) -> bool:
    """Whether a sheet was made from this very version of the master, and was given no other rules since."""
    own, wanted = read_record(character.book), master.character.master
    return bool(own.master and wanted and own.master.version == wanted.version and not own.rules)


def _has_the_same_cells(one: Book, other: Book) -> bool:
    """Whether two workbooks have the same names, and the same constants and formulas in the same places."""

    def cells(book: Book) -> list[object]:
        return [(page.title, page.constants, page.formulas) for page in blueprint_of(book).pages]

    return one.names == other.names and cells(one) == cells(other)


def _without_old_master(updated: Updated, before: Character, master: Master) -> Updated:
    """Takes out what the file still keeps of its former master and record, now that their tabs are gone."""
    if before.master is None:
        return updated
    book = without_leftovers(updated.character.book)
    if holds_a_whole_master(before.master):
        book = without_details_of(book, Package(master.file))
    # No cell has changed, so the calculation still holds.
    return replace(updated, character=replace(updated.character, book=book))


def update(character: Character, wanted: Wanted, party: PartyReader = tuple) -> Updated:
    """Moves a sheet onto the wanted template, unless it is on it already or the template is not for it."""
    if wanted.master is None:
        return _to_built_in(character, wanted)
    if character.book.data == wanted.master:
        return Updated(character, [tr("it is the master itself")])
    master = master_for(wanted)
    if reason := _why_of_another_kind(character, master):
        # The total of a home-made sheet reads the list that ours has no place for.
        total = character.book.areas.get("pc_weight")
        raise Refused(reason, character.book.label(total.first) if total else "")
    return onto_master(character, master, party)


def onto_master(character: Character, template: Master, party: PartyReader = tuple) -> Updated:
    """Moves a sheet onto a master that has been read, unless it is on it already or the master is not for it."""
    tidy = in_order(character)
    survey = Survey(tidy, template, party)
    if reason := _why_not(survey):
        return Updated(character, [reason])
    is_on = tidy is character and _is_on(character, template)
    if is_on and survey.is_intact:
        return Updated(character)
    _check_same_unit(character, template)
    updated = onto(survey)
    # What it lacked of the master may be only what the player is free to type over.
    if is_on and _has_the_same_cells(character.book, updated.character.book):
        return Updated(character, updated.notes)
    return _without_old_master(updated, character, template)
