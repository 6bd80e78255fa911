"""Finds the cells that look empty whatever they hold, by their number format or by the colour of their text."""

import re
from collections.abc import Iterator
from functools import cached_property

from xlrules.formula.address import Area, Position, position
from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.areas import areas_under
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.cells import C, V
from xlrules.workbook.read.colours import Palette, look_alike
from xlrules.workbook.read.style_lists import numbered, own_formats, styles_of

_SHOWS_NOTHING = re.compile(r'(?:""|\s)*(?:;(?:""|\s)*){2,3}')
_SETS_A_COLOUR = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.IGNORECASE)
_COLOURED_RUN = f".//{MAIN}rPr/{MAIN}color"
_PAPER = "#FFFFFF"


def _background(fill: Element | None, palette: Palette) -> str | None:
    """Spells the one colour that a fill shows, or gives None for a pattern or a gradient."""
    if fill is not None and fill.find(MAIN + "gradientFill") is not None:
        return None
    pattern = None if fill is None else fill.find(MAIN + "patternFill")
    if pattern is None or pattern.get("patternType", "none") == "none":
        return _PAPER
    return palette.spell(pattern.find(MAIN + "fgColor")) if pattern.get("patternType") == "solid" else None


def _ink(font: Element | None, palette: Palette, book: Book) -> str | None:
    """Spells a font's colour. An automatic one is black, but for LibreOffice, which lightens it on a dark fill."""
    colour = None if font is None else font.find(MAIN + "color")
    is_automatic = colour is None or colour.get("auto") in ("1", "true")
    return None if is_automatic and book.saved_by.startswith("LibreOffice") else palette.spell(colour)


class BlankLooks:
    """The styles of a workbook in which a cell shows nothing."""

    def __init__(self, book: Book) -> None:
        self._book = book
        # The numbers of the styles with a format such as `;;;`, and of those whose text is the colour of its fill.
        self._unshown: set[str] = set()
        self._camouflaged: set[str] = set()
        # The looks that conditional formats give, by number.
        self._differentials: dict[str, Element] = {}
        self._read_styles(styles_of(book))

    def __bool__(self) -> bool:
        return bool(self._unshown or self._camouflaged)

    def _read_styles(self, root: Element) -> None:
        palette, fonts, fills = Palette(self._book, root), numbered(root, "fonts"), numbered(root, "fills")
        self._differentials = numbered(root, "dxfs")
        codes = own_formats(root)
        for number, style in numbered(root, "cellXfs").items():
            code = codes.get(style.get("numFmtId", ""), "")
            ink = _ink(fonts.get(style.get("fontId", "0")), palette, self._book)
            background = _background(fills.get(style.get("fillId", "0")), palette)
            if _SHOWS_NOTHING.fullmatch(code):
                self._unshown.add(number)
            elif ink and background and look_alike(ink, background) and not _SETS_A_COLOUR.search(code):
                self._camouflaged.add(number)

    @cached_property
    def _coloured_strings(self) -> set[str]:
        """The numbers of the shared strings in which some words have a colour of their own."""
        part = self._book.part_of("sharedStrings")
        strings = xml.children(self._book.package.tree(part), MAIN + "si") if part else ()
        return {str(number) for number, each in enumerate(strings) if each.find(_COLOURED_RUN) is not None}

    def _has_coloured_words(self, cell: Element) -> bool:
        if cell.get("t") == "s":
            return cell.findtext(V) in self._coloured_strings
        return cell.find(_COLOURED_RUN) is not None

    def _recolours(self, rules: Element) -> bool:
        """Whether a conditional format may change the colour of a text, or of what is behind it."""
        looks = [self._differentials.get(rule.get("dxfId", ""), rule) for rule in xml.within(rules, "{*}cfRule")]
        return any(next(xml.within(look, "{*}color", "{*}fill"), None) is not None for look in looks)

    def _recoloured(self, tab: int, sheet: Element) -> Iterator[Area]:
        """Yields the areas that may show other colours than their styles say."""
        for rules in filter(self._recolours, xml.within(sheet, "{*}conditionalFormatting")):
            yield from areas_under(rules, tab)
        package = self._book.package
        links = package.relationships(self._book.tabs[tab].part)
        for table in (package.tree(link.target) for link in links if link.kind == "table"):
            is_dark = any("Dark" in style.get("name", "") for style in table.iter(MAIN + "tableStyleInfo"))
            yield from (area if is_dark else area._replace(bottom=area.top) for area in areas_under(table, tab))

    def cells_in(self, tab: int, sheet: Element) -> Iterator[Position]:
        """Yields the cells of a tab that show nothing. Each cell of the sheet must have its address."""
        recoloured = list(self._recoloured(tab, sheet))
        # Any text may show against a picture behind the cells.
        camouflaged = self._camouflaged if sheet.find(MAIN + "picture") is None else set()
        for cell in sheet.iter(C):
            if (style := cell.get("s", "0")) in self._unshown:
                yield position(cell.get("r", ""))
            elif style in camouflaged and not self._has_coloured_words(cell):
                at = position(cell.get("r", ""))
                if not any(area.holds((tab, *at)) for area in recoloured):
                    yield at
