"""Makes a sheet for each character of a roster, or says all that is wrong with it."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.create import LONGEST_NAME, file_stem
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.disk.files import read_file
from xlrules.disk.paths import folded_path
from xlrules.games.keys import CLASS, NAME
from xlrules.jobs.common.opened import READING
from xlrules.jobs.new.roster.encoding import has_stray_symbols
from xlrules.jobs.new.roster.filling import Filling, RosterEntry
from xlrules.jobs.new.roster.headings import Headings, faults_in, find_headings
from xlrules.jobs.new.roster.labels import InputLabels
from xlrules.jobs.new.roster.reading import tables_in
from xlrules.jobs.new.roster.rows import Block, sort_rows
from xlrules.jobs.new.roster.tables import Remark, RosterRow
from xlrules.locale import Message, first_few, tr
from xlrules.rules.values import CellError, Value, as_text, show
from xlrules.store.campaign import Campaign
from xlrules.workbook.limits import Refused

# These take any text, so nothing else would notice one that was misread.
_BOXES_OF_NAMES = (NAME.name, "pc_player", CLASS.name)
_BULLET = re.compile(r"^(?:[-•]|\d+[.)])\s+")
_VALUES_SHOWN = 3
_FILLING = tr("Filling in the sheets")


class Roster(NamedTuple):
    # By the characters' names.
    sheets: dict[str, bytes]
    # If there are any, the sheets are not to be used.
    faults: list[Remark]
    notes: list[Remark]


def _name_in(value: Value) -> str:
    if value is None or isinstance(value, CellError):
        return ""
    return " ".join(_BULLET.sub("", as_text(value)).split())


def _why_not(name: str, cell: Message, cells_by_file: dict[str, Message]) -> Message | None:
    if not 0 < len(name) <= LONGEST_NAME:
        return tr("give each character a name of 1 to {most} letters", most=LONGEST_NAME)
    first = cells_by_file.setdefault(folded_path(file_stem(name)), cell)
    if first != cell:
        return tr("{name} would share a file with {cell}: make the names differ", name=show(name), cell=first)
    return None


def _columns_passed_over(block: Block, labels: InputLabels) -> Iterator[Remark]:
    """Notes what stands under each unknown heading, or to the left of all headings, as the rows' numbers do."""
    table, row, columns = block.headings
    for column in sorted({column for values in block.characters.values() for column in values}):
        if column in columns and not columns[column].is_known:
            reason = labels.why_passed_over(columns[column].text)
        elif column < min(columns):
            reason = tr("there is no heading here")
        else:
            continue
        shown = [show(values[column]) for values in block.characters.values() if column in values]
        note = tr("{reason}, so this was passed over: {values}", reason=reason, values=first_few(shown, _VALUES_SHOWN))
        yield Remark(table.place(row, column), note)


def _misread_cells(headings: Headings, row: int, values: RosterRow) -> Iterator[Remark]:
    table, _, columns = headings
    for column, value in values.items():
        if column not in columns and column > min(columns):
            problem = tr(
                "{value} is under no heading: add one, or put quotation marks around a list", value=show(value)
            )
            yield Remark(table.place(row, column), problem)
        is_a_name = column in columns and columns[column].box in _BOXES_OF_NAMES
        if is_a_name and isinstance(value, str) and has_stray_symbols(value, table.is_code_page):
            problem = tr(
                "{name} has stray symbols, which come of the file's encoding: save it as CSV UTF-8 or as .xlsx, "
                "and type this again if it looks wrong there",
                name=show(value),
            )
            yield Remark(table.place(row, column), problem)


def _filled(blank: Character, headings: Headings, line: tuple[int, RosterRow]) -> Roster:
    """Makes the roster of one row alone."""
    (table, _, columns), (row, values) = headings, line
    name = _name_in(values.get(headings.name_column))
    filling = Filling(blank, table.place(row, headings.name_column))
    filling.fill(
        [
            RosterEntry(table.place(row, column), columns[column], value)
            for column, value in (values | {headings.name_column: name}).items()
            if column in columns and columns[column].is_known
        ]
    )
    data = b"" if filling.faults else save_values(filling.sheet, edited=True).data
    return Roster({name: data}, [*filling.faults], [*filling.notes])


def _add_characters(
    roster: Roster, block: Block, blank: Character, cells_by_file: dict[str, Message], campaign: Campaign
) -> None:
    headings, lines = block.headings, list(block.characters.items())
    filled = campaign.in_steps(_FILLING, lines, partial(_filled, blank, headings), blank.book.data)
    for (row, values), own in zip(lines, filled, strict=True):
        [name], name_cell = own.sheets, headings.table.place(row, headings.name_column)
        if problem := _why_not(name, name_cell, cells_by_file):
            roster.faults.append(Remark(name_cell, problem))
        roster.faults.extend([*_misread_cells(headings, row, values), *own.faults])
        roster.notes.extend(own.notes)
        roster.sheets.update(own.sheets)


def read_roster(path: Path, blank: bytes, campaign: Campaign) -> Roster:
    start = open_character(blank)
    labels = InputLabels(start)
    [tables] = campaign.in_steps(READING, [path], tables_in, read_file(path))  # an .ods is slow to convert
    headings, notes = find_headings(tables, labels)
    if open_quote := headings.table.open_quote:
        problem = tr("a quotation mark opens here and is never closed: close it, or delete it")
        return Roster({}, [Remark(headings.table.place(*open_quote), problem)], [])
    rows = sort_rows(headings, labels)
    if not any(block.characters for block in rows.blocks):
        raise Refused(tr("it has only headings: add a row for each character"))
    roster = Roster({}, rows.faults, notes + rows.notes)
    cells_by_file: dict[str, Message] = {}
    for block in rows.blocks:
        roster.faults.extend(faults_in(block.headings, labels))
        roster.notes.extend(_columns_passed_over(block, labels))
        _add_characters(roster, block, start, cells_by_file, campaign)
    return roster


def looks_like_a_roster(path: Path, blank: bytes) -> bool:
    """Tells a roster from a home-made sheet, which has a label for the name too, but hardly a whole row of ours."""
    labels = InputLabels(open_character(blank))
    try:
        headings, _ = find_headings(tables_in(path), labels)
    except Refused:
        return False
    table = headings.table
    are_all_known = all(heading.is_known for heading in headings.columns.values())
    return are_all_known and headings.known > 1 and not table.is_turned and headings.row < max(table.rows)
