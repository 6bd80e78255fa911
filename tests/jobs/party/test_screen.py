"""The workbook that `party` draws for the GM."""

import re
from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, Saved, parts, put, typed_in, with_own_identity
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, campaign_of, plan, plan_and_commit, planned_bytes, problems_of
from tests.support.lint import lint
from tests.support.parties import full_sheets
from xlrules.games import GAMES
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.party.screen import screen_changes
from xlrules.locale.remedies import WriteElsewhere

pytestmark = sampled(tests=3)

SCREEN = Path("party.xlsx")


@pytest.fixture
def party():
    put("party/a.xlsx", typed_in(SUPERMAZAS))
    put("party/c.xlsx", typed_in(GORP, "sombra"))
    return Path("party")


def screen_for(party, **options):
    return planned_bytes(plan(plan_party, PartyRequest(SCREEN, **options), party), SCREEN)


def values_on(screen):
    return [value for tab in Saved(screen).book for row in tab.values for value in row if value is not None]


def test_it_lists_everyone_and_every_trouble_as_text(party):
    for file, name in (("d", "=1+1"), ("e", "[red]"), ("f", "Supermazas")):
        put(party / f"{file}.xlsx", typed_in({"pc_name": name, "inv_item": ["ídolo"] if file == "e" else []}))
    for namesake in (party / "a.xlsx", party / "f.xlsx"):
        put(namesake, with_own_identity(namesake.read_bytes()))
    put(party / "g.xlsx", b"")
    screen = screen_for(party, lang="en")
    values = set(values_on(screen))
    assert {"=1+1", "[red]", "Supermazas (a.xlsx)", "Supermazas (f.xlsx)"} <= values
    assert {"e.xlsx", "g.xlsx"} <= {str(value).partition(" ")[0].rstrip(":") for value in values}
    assert "chain shirt" in values
    assert b"<f>" not in parts(screen)["xl/worksheets/sheet1.xml"]
    assert not [part for part in parts(screen) if "chart" in part]
    assert lint(screen) == []


def troubles_on(screen):
    return [value for value in values_on(screen) if re.match(r"\w\.xlsx|\d+ more", str(value))]


def test_a_troubled_sheet_that_counts_is_on_its_games_page(party):
    put(party / "d.xlsx", typed_in({**SUPERMAZAS, "pc_name": "Otro", "inv_item": ["ídolo"]}))
    [trouble] = troubles_on(screen_for(party))
    assert trouble.startswith("d.xlsx: ")


def test_files_that_cannot_be_read_share_one_line_on_every_page(party):
    put(party / "e.xlsx", b"")
    put(party / "f.xlsx", b"")
    first, second = troubles_on(screen_for(party, lang="en"))
    assert first == second
    assert first.startswith("e.xlsx, f.xlsx (not counted in the party): ")


def test_many_troubles_are_counted_after_those_that_keep_a_sheet_out():
    put("party/a.xlsx", typed_in({**SUPERMAZAS, "inv_item": [f"ídolo {letter}" for letter in "abcdefg"]}))
    put("party/z.xlsx", b"")
    first, *others, last = troubles_on(screen_for("party", lang="en"))
    assert first.startswith("z.xlsx")
    assert len(others) == 4
    assert last.startswith("3 more, in a.xlsx")


def tables_on(screen):
    """Each character's cells on the first page, by the header over them."""
    found, headers = {}, []
    for row in Saved(screen).book.worksheets[0].values:
        if row[0] in ("Character", "Personaje"):
            headers = [header and header.replace("\n", " ") for header in row]
        elif any(row[1:]):
            found.setdefault(row[0], {}).update(
                (header, cell) for header, cell in zip(headers, row, strict=True) if header
            )
    return found


def shown_of(*sheets, lang="en"):
    for number, sheet in enumerate(sheets):
        put(f"party/{number}.xlsx", sheet)
    return tables_on(screen_for("party", lang=lang))


def test_a_fighters_figures():
    fighter = {"pc_class": "guerrero", "pc_experience": 8000, "pc_hp": 19, "pc_hp_max": 22, "pc_dexterity": 13}
    rest = {"pc_wisdom": 10, "pc_gold": 5, "pc_silver_stored": 30, "attack_weapon": ["espada normal"]}
    [shown] = shown_of(typed_in({**SUPERMAZAS, **fighter, **rest})).values()
    assert list(shown.values())[1:11] == [1, "19/22", 17, 40, 10, 11, 12, 13, 14, "espada normal: +3, 1d8+3"]
    assert (shown["Level"], shown["XP"], shown["Gold (gp)"]) == (4, 8000, 8)


def test_a_column_is_there_only_if_someone_has_something_in_it():
    optional = {"State", "Spells prepared", "Light", "Rations", "Mount", "Valuables (gp)"}
    assert not optional & shown_of(typed_in(SUPERMAZAS))["Supermazas"].keys()
    things = {"inv_item": ["3 antorchas", "Raciones de viaje (7 días)", "gema de 100 mo"], "pc_mount": "mula"}
    spells = {"spell_name": ["Dormir"], "spell_level": [1], "spell_prepared": [2]}
    shown = shown_of(typed_in(SUPERMAZAS), typed_in({**PUTAMIERDUS, **things, **spells, "pc_exhausted": "sí"}))
    assert {shown["Supermazas"][header] for header in optional} == {"–", None}
    assert {header: shown["Putamierdus"][header] for header in optional - {"Mount"}} == {
        "State": "exhausted",
        "Spells prepared": "Dormir ×2",
        "Light": "3 torches",
        "Rations": "7 days",
        "Valuables (gp)": 100,
    }


def test_a_home_made_sheet_is_not_said_to_have_nothing():
    shown = shown_of(typed_in({**SUPERMAZAS, "inv_item": ["antorcha"]}), attached(ficha()), lang="es")
    assert [each["Luz"] for each in shown.values()] == ["1 antorcha", "?"]


@pytest.mark.parametrize(
    ("game", "entries", "state"),
    [
        ("cyclopedia", {"pc_hp": 0}, "down"),
        ("cyclopedia", {"pc_gold": 9000}, "overloaded"),
        ("sombra", {"pc_hp": "-2"}, "down"),
        ("sombra", {"pc_fatigued": "sí"}, "fatigued"),
        ("sombra", {"inv_item": ["ídolo"], "inv_weight": [900]}, "overloaded"),
    ],
)
def test_states(game, entries, state):
    assert shown_of(typed_in({"pc_name": "Ana", "pc_strength": 10, **entries}, game))["Ana"]["State"] == state


def test_a_night_that_needs_a_check_is_told_once():
    screen = screen_for(put("a.xlsx", typed_in({**GORP, "pc_nights": 9}, "sombra")), lang="en")
    assert [value for value in values_on(screen) if "DC" in str(value)] == ["Fort. DC 12"]


def test_those_who_set_the_pace_share_one_line():
    shown_of(*(typed_in({**PUTAMIERDUS, "pc_name": name}) for name in ("Ana", "Bea")), typed_in(SUPERMAZAS))
    assert Saved(screen_for("party", lang="en"))["A2"] == "The party moves at 90' (30'). Ana, Bea set the pace."


@always
def test_what_players_type_stays_text():
    typed = {"attack_weapon": ["=1+1"], "spell_name": ["=2+2"], "spell_level": [1], "spell_prepared": [1]}
    [shown] = shown_of(typed_in({"pc_name": "Ana", **typed})).values()
    assert {"=1+1", "=2+2"} <= set(shown.values())
    assert b"<f>" not in parts(screen_for("party"))["xl/worksheets/sheet1.xml"]


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_debts_show_only_while_there_are_any(game):
    for name in ("Ana", "Bea", "Cid"):
        put(f"party/{name}.xlsx", typed_in({"pc_name": name, "pc_strength": 10}, game))
    party, view = read_party(campaign_of("party")), GAMES[game].play.party
    members = party.members[game]

    def shown():
        [change] = screen_changes(party, SCREEN, "en")
        return [(each.get("Is owed (gp)"), each.get("Owes (gp)")) for each in tables_on(change.data).values()]

    assert shown() == [(None, None)] * 3
    members[0].owed, members[1].owed = 62.5, -62.5
    assert shown() == [(62.5, "–"), ("–", 62.5), ("–", "–")]
    assert [who["owed"] for who in view.as_json(members)[game]] == [62.5, -62.5, 0]


def printed(office, screens):
    """The number of pages of each screen."""
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in office.convert(screens, "pdf")]


def test_eight_full_sheets_of_each_game_print_on_one_page_for_each(office):
    for file, sheet in (*full_sheets("cyclopedia", 8), *full_sheets("sombra", 8)):
        put(f"party/{file}", sheet)
    screens = [screen_for("party", lang=lang) for lang in ("es", "en")]
    assert printed(office, screens) == [2, 2]
    # A4 holds 140 letters across and 530 points down. At 70%, a list's letters have 7 points.
    for tab in (tab for screen in screens for tab in Saved(screen).book):
        columns = tab.column_dimensions.values()
        assert sum(each.width * (each.max - each.min + 1) for each in columns) <= 140 / 0.7
        assert sum(row.height for row in tab.row_dimensions.values()) <= 530 / 0.7


def test_a_party_too_large_to_read_on_one_page_takes_more(office):
    for file, sheet in full_sheets("cyclopedia", 20):
        put(f"party/{file}", sheet)
    assert printed(office, [screen_for("party")])[0] > 1


def test_it_replaces_an_earlier_screen(party):
    plan_and_commit(plan_party, PartyRequest(SCREEN), ".")
    put(party / "d.xlsx", typed_in({**SUPERMAZAS, "pc_name": "Otro"}))
    assert not plan_and_commit(plan_party, PartyRequest(SCREEN), ".").has_problems
    assert "Otro" in values_on(SCREEN)


@always
def test_it_never_replaces_a_characters_sheet(party):
    proposal = plan(plan_party, PartyRequest(party / "a.xlsx"), party)
    assert problems_of(proposal) == [proposal.result.screen_refusal]
    assert proposal.result.screen_refusal.remedies == [WriteElsewhere()]
    assert not proposal.changes
