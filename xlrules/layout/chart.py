"""Draws a native chart of stacked bands with a mark over each stack."""

from typing import Any

from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import Marker
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.worksheet.worksheet import Worksheet

from xlrules.formula.address import area_of
from xlrules.layout.plan import Chart
from xlrules.layout.styles import ACCENT

_ROW_CM, _WIDTH_CM = 0.5, 29.5


def add_chart(sheet: Worksheet, chart: Chart) -> None:
    figures = chart.figures

    def columns(left: int, right: int, top: int = figures.top) -> Reference:
        return Reference(sheet, left, top, right, figures.bottom)

    bands: Any = BarChart(grouping="stacked", overlap=100, gapWidth=60)
    bands.add_data(columns(figures.left + 1, figures.right - 1), titles_from_data=True)
    for at, series in enumerate(bands.series):
        grey = 240 - 80 * at // max(1, len(bands.series) - 1)  # darker is slower, also in print
        series.graphicalProperties = GraphicalProperties(solidFill=f"{grey - 8:02X}{grey:02X}{grey + 4:02X}")
    marks: Any = LineChart()
    marks.add_data(columns(figures.right, figures.right), titles_from_data=True)
    [series] = marks.series
    series.graphicalProperties = GraphicalProperties(solidFill=ACCENT)
    series.graphicalProperties.line.noFill = True
    series.marker = Marker("diamond", 12, GraphicalProperties(solidFill=ACCENT))
    hidden: Any = dict.fromkeys(("showSerName", "showCatName", "showLegendKey", "showPercent"), False)
    series.dLbls = DataLabelList(showVal=True, dLblPos="r", **hidden)
    for part in (bands, marks):
        part.set_categories(columns(figures.left, figures.left, figures.top + 1))
    bands += marks
    bands.x_axis.delete = bands.y_axis.delete = bands.roundedCorners = False
    bands.legend.overlay = False  # left unsaid, Excel draws it over the plot
    bands.y_axis.majorGridlines, bands.y_axis.number_format = None, f'0" {chart.unit}"'
    bands.height, bands.width = chart.place.shape[0] * _ROW_CM, _WIDTH_CM
    sheet.add_chart(bands, area_of(chart.place.first).a1())
