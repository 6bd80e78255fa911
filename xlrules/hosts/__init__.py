"""Where the functions run live in a spreadsheet: through xlwings, or as LAMBDA names."""
