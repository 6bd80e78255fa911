"""How a workbook is laid out and drawn. It knows no game.

A `Plan` is plain data: it draws a new sheet, and gives the `Format` against which a returned one is checked. Only
`draw`, `styles` and `chart` import openpyxl, which is too slow to load for a recalculation.
"""
