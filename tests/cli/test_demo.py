"""The words and the exit status of `xlrules demo`."""

from pathlib import Path

from tests.support.books import put
from xlrules.character.create import fill


def test_it_fits_one_screen_and_shows_an_edit_the_second_time(xlrules):
    outcome, path = xlrules("demo", "camp"), Path("camp/Supermazas.xlsx")
    assert outcome.status == 0
    assert "Supermazas 360 120' (40')" in outcome.text
    assert "Putamierdus 410 90' (30')" in outcome.text
    assert "Gorp" in outcome.text
    assert f"Open {path}" in outcome.text
    assert outcome.text.endswith("To see it all in the app: xlrules app camp")
    assert max(map(len, outcome.out.splitlines())) < 80
    assert len(outcome.out.splitlines()) < 24
    assert len(list(Path("camp").iterdir())) == 7
    put(path, fill(path.read_bytes(), {"pc_gold": 41}))
    assert "Supermazas 401 90' (30')" in xlrules("demo", "camp").text
