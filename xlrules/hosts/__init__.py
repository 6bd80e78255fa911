"""Where the functions run live in a spreadsheet: through xlwings, in LibreOffice, or as LAMBDA names."""
