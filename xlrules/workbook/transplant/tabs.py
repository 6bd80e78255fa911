"""Adds, removes and orders whole tabs. A tab from another workbook brings its styles, pictures, charts and comments."""

from collections.abc import Collection, Iterable, Sequence

from xlrules.locale import tr
from xlrules.workbook.limits import Refused
from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Packed
from xlrules.workbook.package.parts import add_part, copy_part, linked_part, parts_from
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID, Element
from xlrules.workbook.patch.dynamic_arrays import can_mark_dynamic_arrays
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import IS, ROW, C
from xlrules.workbook.transplant.restyling import Restyling, needs_of, restyled
from xlrules.workbook.transplant.styles import BorrowedStyles, Styles

# These have parts that belong to the whole workbook.
_ROOTED = {
    "pivotTable": tr("a pivot table"),
    "slicer": tr("a slicer"),
    "timeline": tr("a slicer"),
    "queryTable": tr("a data connection"),
}


def check_portable(donor: Book, tabs: Sequence[int] | None = None) -> None:
    """Refuses a workbook if these tabs, or else any, hold something that `add_tabs` would break."""
    for number in range(len(donor.tabs)) if tabs is None else tabs:
        tab = donor.tabs[number]
        parts = parts_from(donor.package, [donor.link_to_tab(number).target])
        kinds = {link.kind for part in parts for link in donor.package.relationships(part)}
        found = [_ROOTED[kind] for kind in sorted(kinds & _ROOTED.keys())]
        if tab.cells.rich_values:
            found.append(tr("a picture inside a cell"))
        if found:
            reason = tr(
                "this tab has {what}, which cannot be copied to other workbooks: remove it, or put a "
                "plain picture or range in its place",
                what=found[0],
            )
            raise Refused(reason, tab.title)


class _Graft:
    def __init__(self, editor: Editor, donor: Book) -> None:
        self.editor, self.donor, self.package = editor, donor, editor.package
        self.styles = Styles(editor)
        self.borrowed = BorrowedStyles(self.styles, donor)
        strings = donor.part_of("sharedStrings")
        self.strings = donor.package.packed(strings) if strings else None
        self.copies: dict[str, str] = {}

    def _adopt_sheet(self, original: Packed, part: str) -> None:
        needs = needs_of(original)
        restyling = Restyling(
            styles=tuple((number, self.borrowed.cell(number)) for number in needs.styles),
            looks=tuple((number, self.borrowed.differential(number)) for number in needs.looks),
            colours=tuple(self.borrowed.colours.items()),
            strings=self.strings,
            marks_dynamic_arrays=needs.has_dynamic_arrays and can_mark_dynamic_arrays(self.editor),
        )
        self.package.write_packed(part, restyled(original, restyling))

    def _adopt_table(self, part: str) -> None:
        parts = (name for name in self.package.parts if "/tables/" in name and name.endswith(".xml"))
        root, last = self.package.tree(part), max((int(self.package.tree(p).get("id", 0)) for p in parts), default=0)
        root.set("id", str(last + 1))
        self.borrowed.renumber_looks(root)
        for style in root.iter(MAIN + "tableStyleInfo"):
            self.borrowed.table_style(style.get("name", ""))
        for element in root.iter():
            for name in xml.attributes(element):
                if name.endswith("CellStyle"):  # named styles stay behind
                    del element.attrib[name]
        self.package.write(part, xml.serialise(root))

    def adopt_authors(self) -> None:
        """Brings over the authors of the donor's threaded comments."""
        workbook = self.editor.book.part
        for link in (link for link in self.donor.related if link.kind == "person"):
            if part := linked_part(self.package, workbook, "person"):
                people = self.package.tree(part)
                known = {person.get("id") for person in people}
                people[:0] = [each for each in self.donor.package.tree(link.target) if each.get("id") not in known]
                self.package.write(part, xml.serialise(people))
            else:
                self.package.link(workbook, copy_part(self.package, self.donor.package, link.target, {}), link.type)

    def add(self, tab: int, entry: Element) -> None:
        link = self.donor.link_to_tab(tab)
        part = copy_part(self.package, self.donor.package, link.target, self.copies)
        self._adopt_sheet(self.donor.package.packed(link.target), part)
        for table in (each.target for each in self.package.relationships(part) if each.kind == "table"):
            self._adopt_table(table)
        _list_tab(self.editor, self.package.link(self.editor.book.part, part, link.type), xml.attributes(entry))


def _list_tab(editor: Editor, link: str, attributes: dict[str, str]) -> None:
    """Enters a tab last in the workbook's list. `link` is the id of the relationship that leads to its part."""
    sheets = editor.section("sheets")
    number = 1 + max((int(sheet.get("sheetId", 0)) for sheet in xml.elements(sheets)), default=0)
    xml.add(sheets, MAIN + "sheet", attributes | {"sheetId": str(number), RELATIONSHIP_ID: link})


def add_hidden_tab(editor: Editor, title: str, lines: Iterable[str]) -> None:
    """Appends a tab that no menu offers to show, with these lines of text down its first column."""
    root = xml.literal(f'<worksheet xmlns="{MAIN[1:-1]}"><sheetData/></worksheet>')
    for number, line in enumerate(lines, 1):
        cell = xml.add(xml.add(root[0], ROW, {"r": str(number)}), C, {"r": f"A{number}", "t": "inlineStr"})
        xml.set_text(xml.add(xml.add(cell, IS), MAIN + "t"), line)
    link = add_part(editor.package, editor.book.part, "worksheets/sheet1.xml", root, "worksheet")
    _list_tab(editor, link, {"name": title, "state": "veryHidden"})


def add_tabs(editor: Editor, donor: Book, tabs: Collection[int] | None = None) -> None:
    """Appends these of the donor's tabs, or else all, without its names."""
    graft = _Graft(editor, donor)
    for tab, entry in enumerate(donor.package.tree(donor.part).iter(MAIN + "sheet")):
        if tabs is None or tab in tabs:
            graft.add(tab, entry)
    graft.adopt_authors()
    graft.styles.save()


def add_names(editor: Editor, donor: Book, first_tab: int) -> None:
    """Adds all of the donor's names, and its way of calculating cycles. Its tabs were added from `first_tab` on."""
    names = donor.package.tree(donor.part).findall(f"{MAIN}definedNames/{MAIN}definedName")
    for name in names:
        if scope := name.get("localSheetId"):
            name.set("localSheetId", str(first_tab + int(scope)))
    if names:
        editor.section("definedNames").extend(names)
    for setting, value in donor.calculation.items():
        if setting.startswith("iterate") and donor.calculation.get("iterate") in ("1", "true"):
            editor.section("calcPr").set(setting, value)


def arrange_tabs(editor: Editor, order: Sequence[int]) -> list[str]:
    """Keeps these tabs, in this order. Returns the parts of the others.

    Those stay in the package, for the caller to take from and then delete.
    """
    sheets, workbook = editor.section("sheets"), editor.book.part
    entries, parts = xml.elements(sheets), {link.id: link.target for link in editor.package.relationships(workbook)}
    kept, removed = [entries[tab] for tab in order], [entry for tab, entry in enumerate(entries) if tab not in order]
    sheets[:] = kept
    for entry in removed:
        editor.package.unlink(workbook, entry.get(RELATIONSHIP_ID, ""))
    for name in editor.workbook.findall(f"{MAIN}definedNames/*[@localSheetId]"):
        if (scope := int(name.get("localSheetId", 0))) in order:
            name.set("localSheetId", str(order.index(scope)))
        else:
            editor.section("definedNames").remove(name)
    for views in editor.workbook.findall(MAIN + "customWorkbookViews") if removed else ():
        editor.workbook.remove(views)  # they know each tab by its number
    visible = [entry for entry in kept if entry.get("state", "visible") == "visible"] or kept
    selected = (entry for entry in visible if _is_selected(editor, parts[entry.get(RELATIONSHIP_ID, "")]))
    active = next(selected, visible[0])
    for view in editor.workbook.iter(MAIN + "workbookView"):
        view.set("activeTab", str(kept.index(active)))
        view.attrib.pop("firstSheet", "")
    editor.note_changed_formulas()
    return [parts[entry.get(RELATIONSHIP_ID, "")] for entry in removed]


def _is_selected(editor: Editor, part: str) -> bool:
    return any(mark in editor.package.read(part) for mark in (b'tabSelected="1"', b'tabSelected="true"'))


def free_title(wanted: str, taken: Collection[str]) -> str:
    """Finds a title for a tab that is not among those taken, which are given in lower case."""
    longest = 31
    endings = ("", *(f" ({number})" for number in range(2, len(taken) + 3)))
    titles = (wanted[: longest - len(ending)] + ending for ending in endings)
    return next(title for title in titles if title.lower() not in taken)
