"""A character's file has a name that every system and browser shows."""

import pytest

from xlrules.character.create import file_stem


@pytest.mark.parametrize(
    ("name", "stem"), [("Ga\u00adla", "Gala"), ("\u200fAna", "Ana"), ("\u00a0Ana", "_Ana"), ("\u200d", "_")]
)
def test_it_has_no_invisible_character(name, stem):
    assert file_stem(name) == stem
