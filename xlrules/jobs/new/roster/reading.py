"""Reads a roster's file, as people save or type it, into tables."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from xlrules.character.opening import open_character
from xlrules.formula.address import LAST_COLUMN, LAST_ROW, Area
from xlrules.jobs.new.roster.encoding import Decoded, decode
from xlrules.jobs.new.roster.tables import DATE, RosterRow, RosterTable
from xlrules.locale import tr
from xlrules.locale.remedies import UseAsTemplate
from xlrules.rules.values import Value, is_blank
from xlrules.store.discover import Found
from xlrules.store.ods import with_ods_converted
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.dates import typed_dates

TEXT_ENDINGS = (".csv", ".tsv", ".txt", ".md")
_MOST_MEGABYTES = 1
# The comma is last, since a lone column of names may have commas in it.
_SEPARATORS = ";\t|,"
# A dash for "none", or a piece of a line that is drawn across a table.
_ONLY_DASHES = re.compile(r"[:+|]?[-–—=_][-–—=_:+| ]*")
_IN_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_LEFT_BORDER = re.compile(r"(?m)^ *\|(?=.*\|\s*$)")
# Excel's own first line, which names the separator.
_SEPARATOR_LINE = re.compile(r'(?i)\A"?sep=.?"?(?=[\r\n])')


def _cleaned(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    text = _IN_BOLD.sub(r"\1", unicodedata.normalize("NFC", value)).strip()
    return None if _ONLY_DASHES.fullmatch(text) else text


def _filled(values: RosterRow) -> RosterRow:
    return {column: clean for column, value in values.items() if not is_blank(clean := _cleaned(value))}


def _cut_at(separator: str, decoded: Decoded) -> RosterTable:
    text = _SEPARATOR_LINE.sub("", decoded.text)
    if separator == "|":
        text = _LEFT_BORDER.sub("", text)
    # The empty line that is added comes out as an empty record, unless an open quotation mark swallows it.
    records = list(csv.reader(io.StringIO(text + "\n\n", newline=""), delimiter=separator, skipinitialspace=True))
    rows = {row: filled for row, cells in enumerate(records, 1) if (filled := _filled(dict(enumerate(cells, 1))))}
    open_quote = (len(records), len(records[-1])) if records[-1] else None
    return RosterTable(rows, is_code_page=decoded.is_code_page, open_quote=open_quote)


def _of_text(data: bytes) -> list[RosterTable]:
    if len(data) > _MOST_MEGABYTES * 2**20:
        raise Refused(tr("it is over {most} MB, which is too much for a roster: split it", most=_MOST_MEGABYTES))
    decoded = decode(data)
    try:
        return [_cut_at(separator, decoded) for separator in _SEPARATORS]
    except csv.Error:
        raise Refused(tr("it is not a table of text: save it as CSV UTF-8, or as .xlsx")) from None


def _of_workbook(data: bytes) -> list[RosterTable]:
    calculated = open_character(data)
    book, tables = calculated.book, []
    if calculated.stamp:
        raise Refused(
            tr("it is a character sheet, not a roster: to hand out copies of it, {remedy}", remedy=UseAsTemplate())
        )
    for number, tab in enumerate(book.tabs):
        rows: dict[int, RosterRow] = {}
        dates = set(typed_dates(book, [Area(number, 1, 1, LAST_ROW, LAST_COLUMN)]))
        for row, column in sorted({*tab.values, *tab.cells.formulas}):
            if not is_blank(value := _cleaned(calculated.value(cell := (number, row, column)))):
                rows.setdefault(row, {})[column] = DATE if cell in dates else value
        tables.append(RosterTable(rows, tab.title if len(book.tabs) > 1 else ""))
    return tables


def tables_in(path: Path) -> list[RosterTable]:
    """Reads a table from each tab of a workbook, or by each separator of a text."""
    [found] = with_ods_converted([Found(path, path)])
    if found.problem:
        raise Refused(found.problem)
    data = found.read()
    return _of_text(data) if path.suffix.lower() in TEXT_ENDINGS else _of_workbook(data)
