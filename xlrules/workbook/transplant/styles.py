"""Brings one workbook's styles into another. Existing styles keep their numbers, and none is added twice."""

import copy
from collections.abc import Iterator

from xlrules.locale import tr
from xlrules.workbook.limits import Refused
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.colours import pin_colours, theme_colours
from xlrules.workbook.read.style_lists import own_formats, styles_of
from xlrules.workbook.transplant.controls import BorrowedControls

_ORDER = "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst"
_FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"
_PARTS = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
# The first of each list is the workbook's default, and Excel reserves the second fill as well.
_RESERVED = {"fonts": 1, "fills": 2, "borders": 1, "cellStyleXfs": 1, "cellXfs": 1}
_FIRST_CUSTOM_FORMAT = 164
_WITH_LOOKS = "cfRule table tableColumn tableStyleElement colorFilter sortCondition"


def look_attributes(root: Element) -> Iterator[tuple[Element, str]]:
    """Yields each attribute that holds the number of a look, which a conditional format or a table lays over a cell."""
    for element in xml.within(root, *(MAIN + tag for tag in _WITH_LOOKS.split())):
        yield from ((element, name) for name in xml.attributes(element) if name.lower().endswith("dxfid"))


def _signature(element: Element) -> tuple[object, ...]:
    return element.tag, frozenset(element.items()), tuple(map(_signature, element))


def put_fonts_in_order(root: Element) -> None:
    """Sorts the parts of each font, which openpyxl writes in an order that the standard's validators refuse."""
    ranks = {tag: rank for rank, tag in enumerate(_FONT_ORDER.split())}
    for font in root.iter(MAIN + "font"):
        font[:] = sorted(font, key=lambda child: ranks.get(xml.local_name(child), len(ranks)))


def with_fonts_in_order(data: bytes) -> bytes:
    editor = Editor(Book(data))
    part = editor.book.part_of("styles") or ""
    put_fonts_in_order(styles := editor.package.tree(part))
    editor.package.write(part, xml.serialise(styles))
    return editor.to_bytes()


class Styles:
    """The styles of a workbook that is being edited. `save` writes them back."""

    def __init__(self, editor: Editor) -> None:
        part = editor.book.part_of("styles")
        if part is None:
            raise Refused(tr("the workbook has no styles: open it and save it as .xlsx"))
        self.editor, self._part, self._root = editor, part, editor.package.tree(part)
        self._numbers: dict[str, dict[object, int]] = {}
        for items in xml.elements(self._root):  # an item's number is its place in the list
            if len(kept := xml.elements(items)) < len(items):
                items[:] = kept

    def section(self, tag: str) -> Element:
        return xml.ordered_child(self._root, tag, _ORDER)

    def item(self, tag: str, number: str) -> Element:
        """Copies an item of one of the lists of styles. The first stands in for one that is missing."""
        items = self.section(tag)
        return copy.deepcopy(items[int(number) if number.isdecimal() and int(number) < len(items) else 0])

    def number_of(self, tag: str, item: Element) -> str:
        """Gives an item's number in one of the lists of styles, to which it is added if it is new."""
        items = self.section(tag)
        if tag not in self._numbers:
            self._numbers[tag] = {_signature(each): number for number, each in enumerate(items)}
        numbers = self._numbers[tag]
        if (signature := _signature(item)) not in numbers:
            numbers[signature] = len(items)
            items.append(item)
        return str(numbers[signature])

    def number_format(self, code: str) -> str:
        formats = self.section("numFmts")
        ids = {each.get("formatCode"): int(each.get("numFmtId", 0)) for each in formats}
        if code not in ids:
            ids[code] = max([_FIRST_CUSTOM_FORMAT - 1, *ids.values()]) + 1
            xml.add(formats, MAIN + "numFmt", {"numFmtId": str(ids[code]), "formatCode": code})
        return str(ids[code])

    def with_number_format(self, style: str, source: str) -> str:
        """Gives `style` the number format of `source`, unless it has one of its own. So a date stays a date."""
        styles = self.section("cellXfs")
        general = {"0", *(id for id, code in own_formats(self._root).items() if code == "General")}
        if max(int(style), int(source)) >= len(styles):
            return style
        own, wanted = (styles[int(each)].get("numFmtId", "0") for each in (style, source))
        if own not in general or wanted in general:
            return style
        changed = copy.deepcopy(styles[int(style)])
        changed.attrib.update({"numFmtId": wanted, "applyNumberFormat": "1"})
        return self.number_of("cellXfs", changed)

    def save(self) -> None:
        for items in self._root:
            if xml.local_name(items) not in ("colors", "extLst") and len(items):
                items.set("count", str(len(items)))
        self.editor.package.write(self._part, xml.serialise(self._root))


class BorrowedStyles:
    """Gives each style of a donor its number among `styles`."""

    def __init__(self, styles: Styles, donor: Book) -> None:
        root = styles_of(donor)
        self._styles, self._lists = styles, {xml.local_name(items): xml.elements(items) for items in xml.elements(root)}
        self._codes = own_formats(root)
        self._controls = BorrowedControls(styles.editor, donor)
        self._cells: dict[str, str] = {}
        self._numbers: dict[tuple[str, str], str] = {}
        own, host = theme_colours(donor), theme_colours(styles.editor.book)
        # The theme colours that the other workbook would change.
        self.colours = {number: colour for number, colour in own.items() if host.get(number) != colour}
        for tag, count in _RESERVED.items():
            items = styles.section(tag)
            items.extend(map(copy.deepcopy, self._lists.get(tag, [])[len(items) : count]))

    def _copy(self, tag: str, number: str) -> Element | None:
        items = self._lists.get(tag, [])
        if not number.isdecimal() or int(number) >= len(items):
            return None
        item = copy.deepcopy(items[int(number)])
        pin_colours(item, self.colours)
        put_fonts_in_order(item)
        self._controls.renumber(item)
        for scheme in item.findall(MAIN + "scheme"):  # it would put the other theme's font in this one's place
            item.remove(scheme)
        return item

    def _borrow(self, tag: str, number: str) -> str:
        if (tag, number) not in self._numbers:
            item = self._copy(tag, number)
            self._numbers[tag, number] = "0" if item is None else self._styles.number_of(tag, item)
        return self._numbers[tag, number]

    def cell(self, number: str) -> str:
        if number not in self._cells:
            style = self._copy("cellXfs", number)
            if style is None:
                return "0"
            for attribute, tag in _PARTS.items():
                style.set(attribute, self._borrow(tag, style.get(attribute, "0")))
            if (format := style.get("numFmtId", "0")) in self._codes:
                style.set("numFmtId", self._styles.number_format(self._codes[format]))
            applied = ("applyFont", "applyFill", "applyBorder", "applyNumberFormat")
            style.attrib.update({"xfId": "0", **dict.fromkeys(applied, "1")})
            self._cells[number] = self._styles.number_of("cellXfs", style)
        return self._cells[number]

    def differential(self, number: str) -> str:
        """Borrows a look that a conditional format or a table lays over a cell's own, and returns its number."""
        look = self._copy("dxfs", number)
        if look is None:
            look = xml.new(MAIN + "dxf")
        for format in look.iter(MAIN + "numFmt"):
            format.set("numFmtId", self._styles.number_format(format.get("formatCode", "")))
        return self._styles.number_of("dxfs", look)

    def table_style(self, name: str) -> None:
        """Borrows a table style by its name. A built-in one needs nothing."""
        for style in self._lists.get("tableStyles", []):
            if style.get("name") == name and name not in (s.get("name") for s in self._styles.section("tableStyles")):
                self._styles.section("tableStyles").append(borrowed := copy.deepcopy(style))
                self.renumber_looks(borrowed)

    def renumber_looks(self, root: Element) -> None:
        for element, name in look_attributes(root):
            element.set(name, self.differential(element.get(name, "")))
