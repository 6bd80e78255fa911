"""The words and the exit status of `xlrules demo`."""

from pathlib import Path


def test_it_fits_one_screen_and_says_what_to_try_next(xlrules):
    outcome = xlrules("demo", "camp")
    assert outcome.status == 0
    assert "The party moves at 90' (30')." in outcome.text
    assert "With the weight split evenly, it would move at 60'." in outcome.text
    assert "Gorp" in outcome.text
    assert "A sheet came back late: xlrules collect camp " in outcome.text
    assert outcome.text.endswith("To see it all in the app: xlrules app camp")
    assert max(map(len, outcome.out.splitlines())) < 80
    assert len(outcome.out.splitlines()) < 24
    assert Path("camp/party.xlsx").is_file()
