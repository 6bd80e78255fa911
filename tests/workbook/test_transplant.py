"""A tab that is taken to another workbook keeps its look, whichever workbook it was taken to before."""

import io

import openpyxl
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font

from tests.support.lint import lint
from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import add_part
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.tabs import add_hidden_tab, add_tabs


def book_with(title, text, sizes):
    """Makes a tab with a cell and a conditional format for each size of font."""
    book = openpyxl.Workbook()
    book.active.title = title
    for row, size in enumerate(sizes, 1):
        book.active.cell(row, 1, text).font = Font(size=size)
        book.active.conditional_formatting.add(f"A{row}", CellIsRule("equal", ["1"], font=Font(size=size + 1)))
    book.save(saved := io.BytesIO())
    return Book(saved.getvalue())


def with_tabs_of(donor, host):
    editor = Editor(host)
    add_tabs(editor, donor)
    return editor.to_bytes()


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def test_one_tab_keeps_its_look_in_workbooks_that_number_their_styles_differently():
    donor = book_with("Given", "gift", [30])
    for sizes in ([], [8], [8, 9, 30], [8]):
        given = opened(with_tabs_of(donor, book_with("Own", "mine", sizes)))["Given"]
        assert given["A1"].font.size == 30
        assert given.conditional_formatting["A1"][0].dxf.font.size == 31


def test_tabs_that_differ_only_in_their_shared_strings_keep_their_own_text():
    host = book_with("Own", "mine", [8])
    for text in ("sword", "shield"):
        assert opened(with_tabs_of(book_with("Given", text, [30]), host))["Given"]["A1"].value == text


def test_the_workbook_stays_sound():
    assert lint(with_tabs_of(book_with("Given", "gift", [30]), book_with("Own", "mine", [8]))) == []


def test_a_hidden_tab_holds_its_lines_as_text():
    lines = ["=1+1", " <b>&ñ ", "12"]
    editor = Editor(book_with("Own", "mine", [8]))
    add_hidden_tab(editor, "record", lines)
    data = editor.to_bytes()
    tab = opened(data)["record"]
    assert tab.sheet_state == "veryHidden"
    assert [cell.value for cell in tab["A"]] == lines
    assert {cell.data_type for cell in tab["A"]} == {"s"}
    assert lint(data) == []


def test_a_formula_whose_result_is_a_shared_string_stays_a_formula():
    editor = Editor(book_with("Given", None, [30]))
    strings = xml.literal(f'<sst xmlns="{xml.MAIN[1:-1]}"><si><t>gift</t></si></sst>')
    add_part(editor.package, editor.book.part, "sharedStrings.xml", strings, "sharedStrings")
    editor.set_formula((0, 1, 1), '"gi"&"ft"')
    editor.store((0, 1, 1), 0)
    editor.element((0, 1, 1)).set("t", "s")
    donor = editor.to_bytes()
    moved = Book(with_tabs_of(Book(donor), book_with("Own", "mine", [8])))
    assert (moved.formula((1, 1, 1)), moved.value((1, 1, 1))) == ('"gi"&"ft"', "gift")
