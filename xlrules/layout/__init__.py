"""How a workbook is laid out and drawn. It knows no game.

A `Plan` is plain data: it draws a new sheet, and gives the `Format` against which a returned one is checked. Only
`draw` and `styles` import openpyxl, which is too slow to load for a recalculation.

Every layout keeps these rules, so that a sheet calculates alike in any program, and can be patched wherever its cells
have moved:

- Every formula cell or column has a name, and refers only to names and to cells of its own row.
- Tables stand side by side with nothing below them, so they grow without shifting a row. Formulas read them by column
  name, so an inserted column does no harm.
- A catalogue row is known by its two names, one in each language. A setting is known by its defined name.
- Each input has a reader cell: its clean value, empty if blank, or `!` if unreadable. All editions feed the rules from
  these. A blank or unreadable ability counts as 10.
- Text becomes a number only if it is plain digits, and only whole numbers are joined into text, so no result depends
  on the locale.
- A conditional format reads only cells of its own tab, by address. Its tests are in hidden columns from BA on.
- No row of a list calls Python or a LAMBDA.
- Wildcards stand only in VLOOKUP, for which Google Sheets documents them.
- A tab that is not printed has one empty cell for its print area. LibreOffice leaves it out, and Excel may print a
  blank page.
"""
