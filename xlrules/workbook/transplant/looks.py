"""How a cell looks, feature by feature, in words that stay the same whichever program saved the workbook."""

import copy
import re
from collections.abc import Mapping
from functools import cached_property

from xlrules.formula.address import Area, Cell, area_of, letters
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.areas import areas_under
from xlrules.workbook.read.cells import ROW, C, number_cells
from xlrules.workbook.read.colours import Palette
from xlrules.workbook.read.lines import style_of_unwritten
from xlrules.workbook.read.style_lists import numbered, own_formats, styles_of
from xlrules.workbook.transplant.controls import has_control
from xlrules.workbook.transplant.styles import Styles, put_fonts_in_order

# What each feature is like. One that is not set, such as a side without a line, is left out.
Look = Mapping[str, str]

SIDES = ("left", "right", "top", "bottom")
# The tags that make each feature of a font.
_FONT = {
    "face": ("name", "family", "charset", "scheme"),
    "size": ("sz",),
    "colour": ("color",),
    "bold": ("b",),
    "italic": ("i",),
    "underline": ("u",),
    "strike": ("strike",),
    "raised": ("vertAlign",),
}
# Not whether a text shrinks to fit, which some programs drop.
_ALIGNMENT = ("horizontal", "vertical", "wrapText", "indent", "textRotation")
FEATURES = ("fill", *_FONT, *SIDES, *_ALIGNMENT, "number", "control")
_NOT_SET = ("0", "false", "none", "baseline", "general", "bottom")
# The formats that Excel knows by number, and other programs spell out.
_NUMBER_FORMATS = {
    **dict(enumerate(["General", "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "m/d/yy", "d-mmm-yy", "d-mmm", "mmm-yy"], 9)),
    **dict(enumerate(["h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss", "m/d/yy h:mm"], 18)),
    **dict(enumerate(["mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"], 45)),
}
_DATE_IN_FIGURES = re.compile(r"(?:[dm]{1,2}|y+)([-/.])[dm]{1,2}\1(?:[dm]{1,2}|y+)")


def _setting(value: str) -> str:
    return "" if value in _NOT_SET else "1" if value == "true" else value.removesuffix(".0")


def _number_format(code: str) -> str:
    """Spells a number format so that it is the same whichever program saved it.

    That leaves out how it escapes its signs, its locale, and the order of a date, which follows the computer.
    """
    plain = re.sub(r'[\\"]|\[\$-\w+\]', "", code.lower()).replace("hh", "h")
    return _setting(_DATE_IN_FIGURES.sub("date", plain)) if plain != "0" else plain


class Looks:
    """Reads how the cells of a workbook look. The editor only lends its parsed tabs."""

    def __init__(self, editor: Editor) -> None:
        self._editor, root = editor, styles_of(editor.book)
        self._palette = Palette(editor.book, root)
        self._lists = {kind: numbered(root, kind) for kind in ("cellXfs", "fonts", "fills", "borders")}
        self._codes = {str(id): code for id, code in _NUMBER_FORMATS.items()} | own_formats(root)
        self._looks: dict[str, Look] = {}
        self._written: dict[int, dict[str | None, str]] = {}
        self._merges: dict[int, dict[Cell, Area]] = {}

    def _item(self, tag: str, number: str) -> Element:
        return self._lists[tag].get(number, xml.new("missing"))

    def _fill(self, fill: Element) -> str:
        pattern = fill.find(MAIN + "patternFill")
        if pattern is None:
            return " ".join(map(self._palette.spell, fill.iter(MAIN + "color")))
        kind = _setting(pattern.get("patternType", ""))
        return kind and f"{kind} {self._palette.spell(pattern.find(MAIN + 'fgColor'))}"

    def _font(self, font: Element) -> dict[str, str]:
        tags = {feature: font.find(MAIN + tags[0]) for feature, tags in _FONT.items()}
        look = {feature: _setting(tag.get("val", "1")) for feature, tag in tags.items() if tag is not None}
        return look | {
            "face": look.get("face", "").strip('"').lower(),
            "colour": self._palette.spell(tags["colour"]),
            "underline": look.get("underline", "").replace("single", "1"),
        }

    def _side(self, side: Element | None) -> str:
        if side is None or not (line := _setting(side.get("style", ""))):
            return ""
        # Not every program has the finest line.
        return f"{line.replace('hair', 'dotted')} {self._palette.spell(side.find(MAIN + 'color'))}"

    def _of_style(self, number: str) -> Look:
        if number not in self._looks:
            style = self._item("cellXfs", number)
            border, code = self._item("borders", style.get("borderId", "0")), style.get("numFmtId", "0")
            look = {
                "fill": self._fill(self._item("fills", style.get("fillId", "0"))),
                **self._font(self._item("fonts", style.get("fontId", "0"))),
                **{side: self._side(border.find(MAIN + side)) for side in SIDES},
                **{name: _setting(a.get(name, "")) for a in style.iter(MAIN + "alignment") for name in _ALIGNMENT},
                "number": _number_format(self._codes.get(code, f"number {code}")),
                "control": "1" if has_control(style) else "",
            }
            self._looks[number] = {feature: value for feature, value in look.items() if value}
        return self._looks[number]

    @cached_property
    def unformatted(self) -> Look:
        return self._of_style("0")

    def _style(self, cell: Cell) -> str:
        """Gives a cell's own style, or else that of its row or its column if the cell is not written at all."""
        tab, row, column = cell
        sheet = self._editor.sheet(tab)
        if tab not in self._written:
            if not self._editor.book.tabs[tab].cells.is_plain:
                number_cells(sheet)
            self._written[tab] = {each.get("r"): each.get("s", "0") for each in sheet.iter(C)}
        if own := self._written[tab].get(f"{letters(column)}{row}"):
            return own
        return style_of_unwritten(sheet, sheet.find(f"{MAIN}sheetData/{ROW}[@r='{row}']"), column)

    def box(self, cell: Cell) -> Area | None:
        """Gives the cells that show as one with this, or None if it is hidden under a merged one."""
        if cell[0] not in self._merges:
            self._merges[cell[0]] = merged_cells(self._editor, cell[0])
        area = self._merges[cell[0]].get(cell) or area_of(cell)
        return area if area.first == cell else None

    def styles(self, box: Area) -> tuple[str, str, str]:
        """Gives a box's style, and those that draw its right and its bottom side, which may be its last cell's."""
        own = self._style(box.first)
        if box.size == 1:
            return own, own, own
        last = self._style(box.last)
        right, bottom = (own if side in self._of_style(own) else last for side in ("right", "bottom"))
        return own, right, bottom

    def of(self, styles: tuple[str, str, str]) -> Look:
        """Gives the look of a box with these styles."""
        if len(set(styles)) == 1:
            return self._of_style(styles[0])
        looks = {feature: self._of_style(style) for feature, style in by_feature(styles).items()}
        return {feature: look[feature] for feature, look in looks.items() if feature in look}


def by_feature(styles: tuple[str, str, str]) -> dict[str, str]:
    """Says which of a box's styles gives it each feature."""
    return dict.fromkeys(FEATURES, styles[0]) | {"right": styles[1], "bottom": styles[2]}


def merged_cells(editor: Editor, tab: int) -> dict[Cell, Area]:
    """Gives the merged area that each cell is in. One of very many cells is no box, and is left out."""
    largest, merges = 10_000, editor.sheet(tab).iterfind(f"{MAIN}mergeCells/{MAIN}mergeCell")
    areas = (area for merge in merges for area in areas_under(merge, tab))
    return {cell: area for area in areas if area.size <= largest for cell in area.cells()}


def _take(target: Element, source: Element, tags: tuple[str, ...]) -> None:
    """Replaces an element's children of these tags with those of another."""
    kept = [each for each in target if xml.local_name(each) not in tags]
    target[:] = [*kept, *(copy.deepcopy(each) for each in source if xml.local_name(each) in tags)]


def _take_part(styles: Styles, style: Element, source: Element, feature: str) -> None:
    """Gives a style one feature of another's font or border."""
    kind, tags = ("font", _FONT[feature]) if feature in _FONT else ("border", (feature,))
    own, other = (styles.item(f"{kind}s", each.get(f"{kind}Id", "0")) for each in (style, source))
    _take(own, other, tags)
    put_fonts_in_order(own)
    if feature in SIDES:
        own[:] = sorted(own, key=lambda side: [*SIDES, xml.local_name(side)].index(xml.local_name(side)))
    style.attrib.update({f"{kind}Id": styles.number_of(f"{kind}s", own), f"apply{kind.title()}": "1"})


def with_features(styles: Styles, number: str, sources: Mapping[str, str]) -> str:
    """Gives the number of a style that is like this one, but has each of these features from another style."""
    style = styles.item("cellXfs", number)
    for feature, other in sources.items():
        source = styles.item("cellXfs", other)
        if feature == "fill":
            style.attrib.update({"fillId": source.get("fillId", "0"), "applyFill": "1"})
        elif feature == "number":
            style.attrib.update({"numFmtId": source.get("numFmtId", "0"), "applyNumberFormat": "1"})
        elif feature == "control":
            _take(style, source, ("extLst",))
        elif feature in _ALIGNMENT:
            alignment = xml.ordered_child(style, "alignment", "alignment protection extLst")
            alignment.attrib.pop(feature, "")
            for wanted in source.iterfind(f"{MAIN}alignment[@{feature}]"):
                alignment.set(feature, wanted.get(feature, ""))
            style.set("applyAlignment", "1")
        else:
            _take_part(styles, style, source, feature)
    return styles.number_of("cellXfs", style)
