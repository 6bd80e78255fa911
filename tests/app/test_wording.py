"""Messages get a capital on the page, but a file keeps its name."""

import pytest

from xlrules.app.wording import as_sentence
from xlrules.locale import first_few, tr


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (tr("{copy} counts in its place", copy="ana la roja.xlsx"), "ana la roja.xlsx counts in its place"),
        (first_few(["ana.ods", "bea.ods"], 1), "ana.ods and 1 more"),
        (tr("{copy} counts in its place", copy=tr("a copy")), "A copy counts in its place"),
        (tr("save it as .xlsx"), "Save it as .xlsx"),
    ],
)
def test_only_our_own_words_get_a_capital(client, message, shown):
    with client.application.app_context():
        assert as_sentence(message) == shown
