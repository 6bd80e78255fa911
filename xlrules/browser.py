"""Tells when this package runs in a browser's worker, as it does in the app as one file."""

import sys


def is_in_a_browser() -> bool:
    return sys.platform == "emscripten"
