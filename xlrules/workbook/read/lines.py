"""What a tab says of its rows and columns as a whole."""

from xlrules.workbook.package import xml
from xlrules.workbook.package.xml import MAIN, Element


def covers(entry: Element, column: int) -> bool:
    """Whether an entry in a tab's list of columns is about this one."""
    return int(entry.get("min", 0)) <= column <= int(entry.get("max", 0))


def column_settings(sheet: Element, column: int) -> dict[str, str]:
    """Reads a column's width, its style and whether it is hidden."""
    entries = sheet.iterfind(f"{MAIN}cols/{MAIN}col")
    return next((xml.attributes(each) for each in entries if covers(each, column)), {})


def style_of_unwritten(sheet: Element, row: Element | None, column: int) -> str:
    """Gives the style of a cell that the file does not have: that of its row, or else that of its column."""
    if row is not None and row.get("customFormat") in ("1", "true"):
        return row.get("s", "0")
    return column_settings(sheet, column).get("style", "0")
