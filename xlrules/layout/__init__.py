"""What each game's sheet holds, and how it is drawn.

A `Plan` is plain data: it serves to draw a new sheet and to check or mend a returned one. Only `draw`,
`styles` and `chart` import openpyxl, which is too slow to load for a recalculation.
"""
