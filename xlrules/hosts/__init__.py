"""Where the functions run live: through xlwings, in LibreOffice, in Google Sheets, or as LAMBDA names."""
