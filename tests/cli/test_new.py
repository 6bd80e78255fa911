"""The words and the exit status of `xlrules new`."""

from pathlib import Path

from openpyxl.comments import Comment

from tests.support.books import Saved, cell_of, contents, put, sheet_of
from tests.support.breadth import always, sampled
from tests.support.updating import Opened

pytestmark = sampled(tests=3)


def test_its_options_reach_the_sheets(xlrules):
    outcome = xlrules("new", "Ana", "Íñigo", "--game", "sombra", "--lang", "en", "--edition", "xlwings", "-o", "a/b")
    assert outcome.status == 0
    assert sorted(contents("a/b")) == ["Ana.xlsm", "Íñigo.xlsm"]
    assert Saved("a/b/Íñigo.xlsm")["xlrules_game"] == "sombra"
    assert Saved("a/b/Íñigo.xlsm")["xlrules_lang"] == "en"


def test_a_file_that_exists_fails_without_force(xlrules):
    path = put("Ana.xlsx", b"mine")
    outcome = xlrules("new", "Ana", "Bea")
    assert outcome.status == 1
    assert "--force" in outcome.text
    assert path.read_bytes() == b"mine"
    assert Path("Bea.xlsx").exists()


def test_force_replaces_it_and_says_where_it_is_kept(xlrules):
    path = put("Ana.xlsx", b"mine")
    outcome = xlrules("new", "Ana", "--force")
    assert outcome.status == 0
    assert "The sheet that it replaces is kept as" in outcome.text
    assert Saved(path)["pc_name"] == "Ana"


def test_a_note_on_a_roster_is_printed_and_is_no_failure(xlrules):
    outcome = xlrules("new", "--roster", put("l.csv", b"Nombre;Equipo\nAna;antorcha=6"))
    assert outcome.status == 0
    assert 'for a quantity, write "6 antorcha"' in outcome.text


def test_a_fault_in_a_roster_is_printed_with_its_row(xlrules):
    outcome = xlrules("new", "--roster", put("l.csv", b"Nombre;Destreza\nAna;mucha"), "-o", "p")
    assert outcome.status == 1
    assert 'l.csv, row 2 (B2): Destreza: "mucha" is not a number' in outcome.text
    assert not Path("p").exists()


def test_a_roster_given_as_a_name_is_wrong_usage(xlrules):
    outcome = xlrules("new", "lista.csv", "-o", "p")
    assert outcome.status == 2
    assert '--roster "lista.csv"' in outcome.text
    assert not Path("p").exists()


@always
def test_a_check_writes_nothing_and_names_each_comment_that_players_would_get(xlrules):
    master = Opened(sheet_of({"pc_name": "Master"}, lang="en"))
    master.cell("pc_gold").comment = Comment("the gold is cursed", "GM")
    master.book.save("master.xlsx")
    outcome = xlrules("new", "Ana", "--template", "master.xlsx", "-o", "party", "--check")
    assert outcome.status == 1
    assert not Path("party").exists()
    told = f'the comment on {cell_of(Path("master.xlsx").read_bytes(), "pc_gold")}: "the gold is cursed"'
    assert told in outcome.text
    assert told in xlrules("new", "Ana", "--template", "master.xlsx", "-o", "party").text
