"""An existing workbook: read it, and patch it. Knows no game."""
