"""An Open XML validator's errors in a file. It takes most of a second for a sheet, and checks no formula."""

import tempfile
from collections import Counter
from pathlib import Path

from openxml_audit import OpenXmlValidator, ValidationSeverity

_VALIDATOR = OpenXmlValidator()


def _errors(data, suffix):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"file{suffix}")
        path.write_bytes(data)
        found = _VALIDATOR.validate(path).errors
    return Counter(
        f"{each.part_uri}: {each.description}" for each in found if each.severity is ValidationSeverity.ERROR
    )


def invalid(data, suffix=".xlsx", original=None):
    """For a patched file, only those that its original did not have."""
    errors = _errors(data, suffix)
    return sorted(errors - _errors(original, suffix) if errors and original else errors)
