"""A workbook's colours, each of which a style may give as red, green and blue, by the theme or by the old palette."""

import colorsys
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.book import Book

_THEME_COLOURS = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink"
_OLD_PALETTE = (
    "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF "
    "800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF "
    "000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 "
    "3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
)
_BLACK = "000000"
_SPELLED = re.compile(r"#([0-9A-F]{6})$")
# Programs round a tint differently, by up to this much of 255.
_ROUNDING = 3


def theme_colours(book: Book) -> dict[str, str]:
    """Reads the theme's colours, by the number with which a style asks for each."""
    part = book.part_of("theme")
    scheme = book.package.tree(part).find(".//{*}clrScheme") if part and part in book.package else None
    colours = {}
    for number, name in enumerate(_THEME_COLOURS.split()):
        if scheme is not None and (colour := scheme.find(f"{{*}}{name}/{{*}}*")) is not None:
            colours[str(number)] = "FF" + (colour.get("lastClr") or colour.get("val", ""))
    return colours


def pin_colours(root: Element, colours: Mapping[str, str]) -> None:
    """Spells out these theme colours, so that they no longer follow the theme."""
    for element in xml.within(root, MAIN + "color", MAIN + "fgColor", MAIN + "bgColor", MAIN + "tabColor"):
        if element.get("theme") in colours:
            element.set("rgb", colours[str(element.attrib.pop("theme", ""))])


def _tinted(colour: str, tint: float) -> str:
    hue, light, saturation = colorsys.rgb_to_hls(*(each / 255 for each in bytes.fromhex(colour)))
    light = light * (1 + tint) if tint < 0 else light + (1 - light) * tint
    return bytes(round(each * 255) for each in colorsys.hls_to_rgb(hue, light, saturation)).hex()


class Palette:
    """Spells each of a workbook's colours in one way, as in #FFFBEA."""

    def __init__(self, book: Book, styles: Element) -> None:
        own = [each.get("rgb", "") for each in styles.iter(MAIN + "rgbColor")]
        self._numbered = {str(number): each for number, each in enumerate(own or _OLD_PALETTE.split())}
        self._theme = theme_colours(book)

    def spell(self, element: Element | None) -> str:
        """Spells a colour. One that is missing or automatic is black."""
        if element is None:
            return f"#{_BLACK}"
        named = self._theme.get(element.get("theme", "")) or self._numbered.get(element.get("indexed", ""))
        colour = (named or element.get("rgb") or _BLACK)[-6:]
        with suppress(ValueError):
            colour = _tinted(colour, float(element.get("tint", 0)))
        return f"#{colour.upper()}"


@lru_cache(maxsize=1024)
def look_alike(one: str, other: str) -> bool:
    """Whether two texts are the same, but for the rounding of a spelled colour at their end."""
    if one == other or not (first := _SPELLED.search(one)) or not (second := _SPELLED.search(other)):
        return one == other
    pairs = zip(bytes.fromhex(first[1]), bytes.fromhex(second[1]), strict=True)
    return one[: first.start()] == other[: second.start()] and all(abs(a - b) <= _ROUNDING for a, b in pairs)
