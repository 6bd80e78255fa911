"""Draws Aldric's sheet as a group might have made its own, with no thought of xlrules."""

from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.worksheet import Worksheet

_ROWS: list[list[str | int | None]] = [
    ["La Compañía del Vado"],
    [],
    ["Nombre", "Aldric", None, "FUE", 16],
    ["Clase", "Enano", None, "INT", 9],
    ["PX", 4000, None, "SAB", 11],
    ["PG", 17, None, "DES", 10],
    ["PG máx.", 17, None, "CON", 15],
    ["CA", 5, None, "CAR", 7],
    [],
    ["Objeto", "Cantidad", "Peso", "Oro", 31],
    ["Cota de mallas", 1, 400, "Plata", 12],
    ["Hacha de batalla", 1, 60],
    ["Antorcha", 3, 20],
    ["Raciones de viaje", 1, 70],
    *[[]] * 8,
    ["Peso total", None, "=SUMPRODUCT(B11:B22,C11:C22)+E10+E11"],
    [],
    ["No se fía de los elfos, ni de los puentes."],
]
# Where it keeps what xlrules reads, by the keys of `attach`.
CELLS = {
    "name": "B3", "class": "B4", "experience": "B5", "hp": "B6", "hp_max": "B7", "ac": "B8",
    "strength": "E3", "intelligence": "E4", "wisdom": "E5", "dexterity": "E6", "constitution": "E7",
    "gold": "E10", "silver": "E11", "weight": "C23",
}  # fmt: skip

_INK, _PARCHMENT, _TAN = "5B2A12", "FBF3DF", "E6CFA0"
_LINE = Side("thin", _INK)


def _paint(tab: Worksheet, areas: str, fill: str, font: Font, is_boxed: bool = True) -> None:
    for cell in (cell for area in areas.split() for row in tab[area] for cell in row):
        cell.fill, cell.font = PatternFill("solid", fill), font
        cell.alignment = Alignment("left" if cell.column == 1 else "center", "center")
        cell.border = Border(_LINE, _LINE, _LINE, _LINE) if is_boxed else Border()


def home_made_sheet() -> bytes:
    """Gives the workbook, whose one formula has no saved value."""
    book = Workbook()
    tab = book.worksheets[0]
    tab.title = "Ficha"
    for row in _ROWS:
        tab.append(row)
    _paint(tab, "A1:E25", _PARCHMENT, Font("Georgia", 11, italic=True, color=_INK), is_boxed=False)
    _paint(tab, "A1:E1", _INK, Font("Georgia", 20, bold=True, color=_PARCHMENT))
    _paint(tab, "A3:A8 D3:D8 A10:C10 D10:D11 A23:C23", _TAN, Font("Georgia", 11, bold=True, color=_INK))
    _paint(tab, "B3:B8 E3:E8 E10:E11 A11:C22", "FFFFFF", Font("Georgia", 11))
    tab.merge_cells("A1:E1")
    tab.row_dimensions[1].height = 36
    for column, width in zip("ABCDE", (26, 14, 10, 10, 10), strict=True):
        tab.column_dimensions[column].width = width
    tab.sheet_view.showGridLines = False
    book.save(saved := BytesIO())
    return saved.getvalue()
