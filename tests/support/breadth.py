"""What a plain `pytest` leaves out so as to be quick. With XLRULES_WIDE=1, as in `.ci/run`, nothing is left out.

- `wide_only` leaves out a test, or a whole file. So does the use of one of `COSTLY_FIXTURES`.
- `pytestmark = sampled(tests=3)` takes a file's first three tests, so its main path goes first. Of each it takes the
  first case, or so many `cases`. On one test, `sampled(cases=EVERY)` overrules its file.
- `always` takes a test wherever it stands and whatever it needs. It is for main paths and for guards against loss.

A file that is named on the command line runs all its tests. Only `sample` and `WIDE` then still narrow what they try.
"""

import os
from collections import defaultdict

import pytest

WIDE = os.environ.get("XLRULES_WIDE") == "1"
# Each use takes seconds: LibreOffice, a browser, other people's workbooks, and the earlier releases.
COSTLY_FIXTURES = {"office", "browser", "gm", "gm_at_the_file", "public_workbooks", "release", "latest"}
EVERY = None

wide_only = pytest.mark.wide_only
always = pytest.mark.always


def sampled(*, tests=EVERY, cases=1):
    return pytest.mark.sampled(tests=tests, cases=cases)


def sample(cases, every, start=0):
    """One case in `every`, and always the same ones."""
    return list(cases) if WIDE else list(cases)[start % every :: every]


def _is_wide_only(test):
    return test.get_closest_marker("wide_only") or not COSTLY_FIXTURES.isdisjoint(test.fixturenames)


def _taken_from_a_file(items):
    cases_of = defaultdict(list)
    for item in items:
        cases_of[item.parent, item.originalname].append(item)
    taken_in_turn = 0
    for cases in cases_of.values():
        test = cases[0]
        limits = test.get_closest_marker("sampled", sampled(cases=EVERY)).kwargs
        if not test.get_closest_marker("always"):
            if _is_wide_only(test) or (limits["tests"] is not EVERY and taken_in_turn >= limits["tests"]):
                continue
            taken_in_turn += 1
        yield from cases[: limits["cases"]]


def left_out(items, named_files):
    """Lists the collected tests that this run does not take."""
    if WIDE:
        return []
    by_file = defaultdict(list)
    for item in items:
        by_file[item.path].append(item)
    taken = set()
    for file, own in by_file.items():
        taken.update(own if file in named_files else _taken_from_a_file(own))
    return [item for item in items if item not in taken]
