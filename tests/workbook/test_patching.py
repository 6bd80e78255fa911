"""A patch leaves a tab as a spreadsheet program would."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.support.books import parts, rewritten, workbook
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.lines import with_rows_inserted
from xlrules.workbook.read.book import Book

TAB = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(("row", "column", "size"), [(5, 2, 20), (3, 2, 30), (3, 4, 30), (5, 4, 11)])
def test_a_new_cell_has_the_look_of_its_row_or_else_of_its_column(row, column, size):
    def restyle(book):
        book.active.column_dimensions["B"].font = Font(size=20)
        book.active.row_dimensions[3].font = Font(size=30)

    editor = Editor(Book(workbook({"A1": "gear"}, prepare=restyle)))
    editor.set_value((0, row, column), "rope")
    assert openpyxl.load_workbook(io.BytesIO(editor.to_bytes())).active.cell(row, column).font.size == size


def test_a_control_follows_its_cells_when_rows_are_inserted():
    control = b'<controls><control><controlPr linkedCell="B5" listFillRange="S!A1:A9"/></control></controls>'
    book = Book(rewritten(workbook({"A1": "gear"}), TAB, rb"</worksheet>", control + b"</worksheet>"))
    assert b'linkedCell="B7" listFillRange="S!A1:A11"' in parts(with_rows_inserted(book, 0, 3, 2).data)[TAB]
