"""Draws the GM's screen, with a native chart of each load over that character's bands."""

from typing import Any

from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import Marker
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.worksheet.worksheet import Worksheet

from xlrules.formula.address import Area
from xlrules.layout.draw import draw, to_bytes
from xlrules.layout.screen import CHART_ROWS, Screen, plan_screen
from xlrules.layout.styles import ACCENT

_ROW_CM = 0.5


def _chart(sheet: Worksheet, figures: Area) -> BarChart:
    def columns(left: int, right: int, top: int = figures.top) -> Reference:
        return Reference(sheet, left, top, right, figures.bottom)

    bands: Any = BarChart(grouping="stacked", overlap=100, gapWidth=60)
    bands.add_data(columns(figures.left + 1, figures.right - 1), titles_from_data=True)
    for at, series in enumerate(bands.series):
        grey = 240 - 80 * at // max(1, len(bands.series) - 1)  # darker is slower, also in print
        series.graphicalProperties = GraphicalProperties(solidFill=f"{grey - 8:02X}{grey:02X}{grey + 4:02X}")
    loads: Any = LineChart()
    loads.add_data(columns(figures.right, figures.right), titles_from_data=True)
    [series] = loads.series
    series.graphicalProperties = GraphicalProperties(solidFill=ACCENT)
    series.graphicalProperties.line.noFill = True
    series.marker = Marker("diamond", 12, GraphicalProperties(solidFill=ACCENT))
    hidden: Any = dict.fromkeys(("showSerName", "showCatName", "showLegendKey", "showPercent"), False)
    series.dLbls = DataLabelList(showVal=True, dLblPos="r", **hidden)
    for part in (bands, loads):
        part.set_categories(columns(figures.left, figures.left, figures.top + 1))
    bands += loads
    bands.x_axis.delete = bands.y_axis.delete = bands.roundedCorners = False
    bands.y_axis.majorGridlines, bands.y_axis.number_format = None, '0" cn"'
    bands.height, bands.width = CHART_ROWS * _ROW_CM, 23.5
    chart: BarChart = bands
    return chart


def draw_screen(screen: Screen, lang: str) -> bytes:
    plan, chart = plan_screen(screen, lang)
    workbook = draw(plan)
    if chart:
        sheet = workbook.worksheets[0]
        sheet.add_chart(_chart(sheet, chart[1]), f"A{chart[0]}")
    return to_bytes(workbook)
