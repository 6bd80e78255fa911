"""One workbook: make it, or open it with its own game, format and rules, and store its values."""
