"""Patches a workbook: only the parts concerned are rewritten, and the rest is copied byte for byte."""

from bisect import bisect
from collections.abc import Callable, Mapping
from functools import cached_property

from xlrules.formula.address import Area, Cell, Position, letters, named_range, position
from xlrules.locale import tr
from xlrules.rules.values import Value
from xlrules.workbook.limits import Refused, damaged
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.plain import with_saved_values
from xlrules.workbook.read.book import UNREADABLE_CELL, Book
from xlrules.workbook.read.cells import IS, ROW, C, F, V, number_cells, spelled
from xlrules.workbook.read.index import NameKey
from xlrules.workbook.read.lines import style_of_unwritten

_WORKBOOK_ORDER = (
    "fileVersion fileSharing workbookPr workbookProtection bookViews sheets functionGroups "
    "externalReferences definedNames calcPr oleSize customWorkbookViews pivotCaches smartTagPr "
    "smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst"
)
_WORKSHEET_ORDER = (
    "sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges scenarios "
    "autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting "
    "dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties "
    "cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls "
    "webPublishItems tableParts extLst"
)


class _Worksheet:
    """One worksheet's XML, with cells made on demand."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.cells: dict[int, dict[int, Element]] = {}

    @cached_property
    def rows(self) -> dict[int, Element]:
        try:
            number_cells(self.root)
        except ValueError:
            raise damaged(UNREADABLE_CELL) from None
        return {int(row.get("r", 0)): row for row in self.root.iter(ROW)}

    @cached_property
    def row_numbers(self) -> list[int]:
        return sorted(self.rows)

    def _add_row(self, row: int) -> None:
        at, element = bisect(self.row_numbers, row), self.root.makeelement(ROW, {"r": str(row)})
        holder = self.root.findall(MAIN + "sheetData")[0]
        if at:
            xml.add_after(holder, self.rows[self.row_numbers[at - 1]], element)
        else:
            holder.insert(0, element)
        self.rows[row] = element
        self.row_numbers.insert(at, row)

    def cell(self, row: int, column: int) -> Element:
        if row not in self.rows:
            self._add_row(row)
        if row not in self.cells:
            self.cells[row] = {position(c.get("r", ""))[1]: c for c in xml.children(self.rows[row], C)}
        cells = self.cells[row]
        if column not in cells:
            element = self.root.makeelement(C, {"r": f"{letters(column)}{row}"})
            if (style := style_of_unwritten(self.root, self.rows[row], column)) != "0":
                element.set("s", style)
            self.rows[row].insert(bisect(sorted(cells), column), element)
            self.rows[row].attrib.pop("spans", "")
            cells[column] = element
            # It is optional, and a reader that trusts it would miss the new cell.
            for dimension in self.root.findall(MAIN + "dimension"):
                self.root.remove(dimension)
        return cells[column]


def name_key(name: Element) -> NameKey:
    scope = name.get("localSheetId")
    return None if scope is None else int(scope), name.get("name", "").lower()


class Editor:
    """The changes to one workbook, which `to_bytes` gives as a new file. Its `book` goes on reading the old one."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._sheets: dict[int, _Worksheet] = {}
        self._formulas_changed = False

    @cached_property
    def package(self) -> Package:
        return self.book.package.copy()

    @cached_property
    def workbook(self) -> Element:
        return self.package.tree(self.book.part)

    def section(self, tag: str) -> Element:
        return xml.ordered_child(self.workbook, tag, _WORKBOOK_ORDER)

    def sheet(self, tab: int) -> Element:
        return self._sheet(tab).root

    def _sheet(self, tab: int) -> _Worksheet:
        if tab not in self._sheets:
            self._sheets[tab] = _Worksheet(self.package.tree(self.book.tabs[tab].part))
        return self._sheets[tab]

    def sheet_section(self, tab: int, tag: str) -> Element:
        return xml.ordered_child(self.sheet(tab), tag, _WORKSHEET_ORDER)

    def element(self, cell: Cell) -> Element:
        return self._sheet(cell[0]).cell(cell[1], cell[2])

    def store_all(self, number: int, values: Mapping[Position, Value]) -> None:
        """Sets the saved values of many cells of one tab, without parsing the tab where that can be helped."""
        tab = self.book.tabs[number]
        is_plain = tab.cells.is_plain and number not in self._sheets
        if values and is_plain and (patched := with_saved_values(self.package.read(tab.part), values)):
            self.package.write(tab.part, patched)
        else:
            for at, value in values.items():
                self.store((number, *at), value)

    def store(self, cell: Cell, value: Value) -> None:
        """Sets the saved value of a cell, and leaves its formula alone."""
        element = self.element(cell)
        saved = element[-1] if len(element) else element
        if saved.tag != V:
            for old in list(xml.children(element, V, IS)):
                element.remove(old)
            saved = element.makeelement(V, {})
            element.insert(int(len(element) > 0 and element[0].tag == F), saved)
        kind, text = spelled(value)
        xml.set_text(saved, text)
        element.attrib.pop("vm", "")  # it would show the old value
        if kind:
            element.set("t", kind)
        else:
            element.attrib.pop("t", "")

    def set_value(self, cell: Cell, value: Value) -> None:
        """Makes the cell a constant. Text stays text, whatever it starts with."""
        element = self._emptied(cell)
        if isinstance(value, str):
            element.set("t", "inlineStr")
            xml.set_text(xml.add(xml.add(element, IS), MAIN + "t"), value)
        elif value is not None:
            self.store(cell, value)

    def set_formula(self, cell: Cell, formula: str, array: bool = False) -> None:
        element = self._emptied(cell)
        attributes = {"t": "array", "ref": element.get("r", "")} if array else {}
        xml.add(element, F, attributes).text = formula
        self._formulas_changed = True

    def _emptied(self, cell: Cell) -> Element:
        tab = self.book.tabs[cell[0]].cells
        if any(block.area.size > 1 and block.area.holds((0, *cell[1:])) for block in tab.blocks.values()):
            raise Refused(tr("an array formula covers this cell: delete or move it"), self.book.label(cell))
        element = self.element(cell)
        if (formula := element.find(F)) is not None:
            self._formulas_changed = True
            if formula.get("t") == "shared":
                self.unshare_formulas(cell[0])  # other cells may take their text from this one
        del element[:]
        for attribute in ("t", "cm", "vm"):
            element.attrib.pop(attribute, "")
        return element

    def unshare_formulas(self, tab: int) -> None:
        """Gives each cell of a shared formula its own text, so that each can be changed apart."""
        sheet, formulas = self._sheet(tab), self.book.tabs[tab].cells.formulas
        for cell in (cell for row in sheet.rows.values() for cell in row):
            if (formula := cell.find(F)) is not None and formula.get("t") == "shared":
                formula.text = formulas[position(cell.get("r", ""))]
                formula.attrib.clear()

    def note_changed_formulas(self) -> None:
        self._formulas_changed = True

    def add_validation(self, tab: int, rule: Element) -> None:
        validations = self.sheet_section(tab, "dataValidations")
        validations.append(rule)
        validations.attrib.pop("count", "")

    def copy_style(self, source: Cell, target: Cell) -> None:
        self.element(target).set("s", self.element(source).get("s", "0"))

    def define(self, name: str, text: str, comment: str = "") -> None:
        """Sets a workbook-wide name."""
        names = self.section("definedNames")
        same = (
            n for n in xml.elements(names) if n.get("name", "").lower() == name.lower() and not n.get("localSheetId")
        )
        element = next(same, None)
        if element is None:
            element = xml.add(names, MAIN + "definedName", {"name": name})
        element.text = text
        if comment:
            element.set("comment", comment)

    def spelled_names(self) -> dict[NameKey, str]:
        return {name_key(name): name.get("name", "") for name in self.workbook.iter(MAIN + "definedName")}

    def undefine(self, is_unwanted: Callable[[int | None, str], bool]) -> None:
        """Removes the unwanted names. `is_unwanted` takes a name's tab, if it has one, and the name in lower case."""
        names = self.section("definedNames")
        names[:] = [name for name in xml.elements(names) if not is_unwanted(*name_key(name))]

    def define_area(self, name: str, area: Area) -> None:
        self.define(name, named_range(self.book.tabs[area.tab].title, area))

    def calculate_on_open(self) -> None:
        if self.book.calculation.get("fullCalcOnLoad") not in ("1", "true"):
            self.section("calcPr").set("fullCalcOnLoad", "1")

    def to_bytes(self) -> bytes:
        """Gives the patched file, or the very same bytes if nothing was edited."""
        for tab, sheet in self._sheets.items():
            self.package.write(self.book.tabs[tab].part, xml.serialise(sheet.root))
        if "workbook" in vars(self):
            for names in self.workbook.findall(MAIN + "definedNames"):
                if len(names) == 0 and self.book.names:  # it may not be empty
                    self.workbook.remove(names)
            self.package.write(self.book.part, xml.serialise(self.workbook))
        for link in self.book.related:
            # Excel repairs a file whose list of formula cells is out of date, and rebuilds a missing one.
            if link.kind == "calcChain" and self._formulas_changed:
                self.package.remove(self.book.part, link)
        return self.package.to_bytes() if self.package.changed else self.book.data
