"""Costly tests try a sample of their cases, and costly checks that many tests share are made by a few.

With XLRULES_WIDE=1, as in `.ci/run`, nothing is left out.
"""

import os

import pytest

WIDE = os.environ.get("XLRULES_WIDE") == "1"
# For a long story with no cases to sample.
wide_only = pytest.mark.skipif(not WIDE, reason="it is long: set XLRULES_WIDE=1")


def sample(cases, every, start=0):
    """One case in `every`, and always the same ones."""
    return list(cases) if WIDE else list(cases)[start % every :: every]
