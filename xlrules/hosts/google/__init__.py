"""The functions for Google Sheets: one Apps Script file, which the user pastes into a spreadsheet.

`build.py` puts it together from the rules, translated, and from the JavaScript in `runtime/`, which knows no game.
A refresh renames calls in place and back, so it needs no journal and overwrites no cell.
"""

FILE_NAME = "xlrules.gs"
