"""Rows and columns as a whole: inserting rows as a spreadsheet program does, and a column's width."""

import copy
import re
from dataclasses import dataclass

from xlrules.formula.address import LAST_ROW, Area, letters, position
from xlrules.formula.copying import shifted
from xlrules.formula.moving import Rewriter
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import rewrite_workbook
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import ROW, F, number_cells
from xlrules.workbook.read.lines import covers

_OLD_DRAWING_ROWS = re.compile(r"(<\w+:Row>)(\d+)|(<\w+:Anchor>)([\d,\s]+)")


@dataclass
class _Insertion(Rewriter):
    title: str
    before: int
    count: int
    # Whether the formulas stand on that very tab.
    is_here: bool = True

    def row(self, row: int) -> int:
        return min(row + self.count, LAST_ROW) if row >= self.before else row

    def area(self, tab: str | None, area: Area) -> tuple[str | None, Area]:
        if self.is_here if tab is None else tab.lower() == self.title.lower():
            area = area._replace(top=self.row(area.top), bottom=self.row(area.bottom))
        return tab, area


def _move_marks(root: Element, insertion: _Insertion) -> None:
    """Moves whatever is tied to some cells: merges, rules, tables, comments, pictures and page breaks."""
    for element in root.iter():
        tag = xml.local_name(element)
        for attribute in ("ref", "sqref"):
            if text := element.get(attribute):
                element.set(attribute, insertion(text))
        if tag == "sqref":
            element.text = insertion(element.text or "")
        elif tag == "row" and element.tag != ROW:  # a drawing's, counted from 0
            element.text = str(insertion.row(int(element.text or 0) + 1) - 1)
    for page_break in root.iterfind(f"{MAIN}rowBreaks/{{*}}*"):
        page_break.set("id", str(insertion.row(int(page_break.get("id", 0)))))


def _moved_old_drawing(data: bytes, insertion: _Insertion) -> bytes:
    def moved(match: re.Match[str]) -> str:
        numbers = [int(each) for each in (match[2] or match[4]).split(",")]
        rows = (0,) if match[1] else (2, 6)
        texts = (str(insertion.row(each + 1) - 1 if at in rows else each) for at, each in enumerate(numbers))
        return (match[1] or match[3]) + ", ".join(texts)

    return _OLD_DRAWING_ROWS.sub(moved, data.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def _renumber(row: Element, number: int) -> None:
    row.set("r", str(number))
    for cell in xml.elements(row):
        cell.set("r", f"{letters(position(cell.get('r', ''))[1])}{number}")


def _fill_down(root: Element, above: int, count: int) -> None:
    rows = root.findall(MAIN + "sheetData")[0]
    for model in rows.findall(f"{ROW}[@r='{above}']"):
        for down in range(count, 0, -1):
            xml.add_after(rows, model, row := copy.deepcopy(model))
            _renumber(row, above + down)
            for cell in xml.elements(row):
                if (formula := cell.find(F)) is None:
                    del cell[:]
                    cell.attrib.pop("t", "")
                else:
                    formula.text = shifted(formula.text or "", down, 0)
                    if formula.get("ref"):
                        formula.set("ref", cell.get("r", ""))
    for merges in root.findall(MAIN + "mergeCells"):
        for merged in merges.findall("{*}*"):
            if re.fullmatch(rf"[A-Z]+{above}:[A-Z]+{above}", cells := merged.get("ref", "")):
                for down in range(1, count + 1):
                    xml.add_after(merges, merged, merged.makeelement(merged.tag, {"ref": shifted(cells, down, 0)}))
        merges.attrib.pop("count", "")


def with_rows_inserted(book: Book, tab: int, before: int, count: int) -> Book:
    """Inserts rows in a tab. They take the look and the formulas of the row above them."""
    title, editor = book.tabs[tab].title, Editor(book)
    rewrite_workbook(editor, lambda on: _Insertion(title, before, count, on == tab))
    editor, insertion = Editor(Book(editor.to_bytes())), _Insertion(title, before, count)
    editor.unshare_formulas(tab)
    number_cells(root := editor.sheet(tab))
    for row in root.iter(ROW):
        _renumber(row, insertion.row(int(row.get("r", 0))))
    _move_marks(root, insertion)
    _fill_down(root, before - 1, count)
    for link in editor.package.relationships(book.tabs[tab].part):
        if link.kind == "vmlDrawing":
            editor.package.write(link.target, _moved_old_drawing(editor.package.read(link.target), insertion))
        elif link.kind in ("drawing", "table", "comments", "threadedComment"):
            _move_marks(part := editor.package.tree(link.target), insertion)
            editor.package.write(link.target, xml.serialise(part))
    editor.note_changed_formulas()
    return Book(editor.to_bytes())


def set_column(editor: Editor, tab: int, column: int, settings: dict[str, str]) -> None:
    entries = editor.sheet_section(tab, "cols")
    for entry in [each for each in xml.elements(entries) if covers(each, column)]:
        entries.remove(entry)
        for first, last in ((int(entry.get("min", 0)), column - 1), (column + 1, int(entry.get("max", 0)))):
            if first <= last:
                xml.add(entries, entry.tag, xml.attributes(entry) | {"min": str(first), "max": str(last)})
    xml.add(entries, MAIN + "col", settings | {"min": str(column), "max": str(column)})
    entries[:] = sorted(xml.elements(entries), key=lambda each: int(each.get("min", 0)))
