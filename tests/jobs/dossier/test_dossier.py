"""One character's dossier: what it shows of each kind of sheet."""

from pathlib import Path

import pytest

from tests.support.books import GORP, PUTAMIERDUS, SUPERMAZAS, first_release, put, sheet_of, typed_in, with_formula
from tests.support.breadth import always, sampled
from tests.support.homemade import ficha
from tests.support.jobs import attached, campaign_of, words_of
from tests.support.updating import on_master
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.dossier.job import read_dossier
from xlrules.locale import spelled

pytestmark = sampled(tests=2)

DATA = Path(__file__).parents[2] / "data"


def dossier_of(data, lang="en"):
    return read_dossier(campaign_of("party"), str(put("party/sheet.xlsx", data)), lang)


def figures_in(dossier):
    return {each.label.text("en"): spelled(each.value, "en") for group in dossier.groups for each in group.figures}


def reasons_in(dossier):
    return [reason for group in dossier.groups for reason in group.reasons]


def rows_in(dossier, title):
    [found] = [each for each in dossier.lists if each.title.text("en") == title]
    headers = [header.text("en") for header in found.headers]
    return [dict(zip(headers, (spelled(cell, "en") for cell in row), strict=True)) for row in found.rows]


@pytest.mark.parametrize(
    "sheet", [lambda: first_release(SUPERMAZAS), lambda: typed_in(SUPERMAZAS)], ids=["format 1", "format 3"]
)
def test_supermazas_has_the_figures_of_the_post_with_their_reason(sheet):
    dossier = dossier_of(sheet())
    assert figures_in(dossier).items() >= {"Load (cn)": "360", "Running": "120'", "Armour class": "2"}.items()
    assert "660 cn - 300 for Strength 18 = 360 cn. You can carry 40 cn more." in reasons_in(dossier)


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("format-[12]/[GPS]*.xlsx")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_released_sheet_has_figures_reasons_scores_and_things(path):
    dossier = dossier_of(path.read_bytes())
    assert dossier.name == path.stem
    assert reasons_in(dossier)
    assert len(dossier.boxes.scores) == 6
    assert dossier.inventory
    assert dossier.problems == []


@pytest.mark.parametrize(("written", "shown"), [("es", "en"), ("en", "es")])
@pytest.mark.parametrize(
    ("game", "entries"),
    [
        ("cyclopedia", {**SUPERMAZAS, "pc_constitution": 15, "pc_exhausted": "x", "pc_dexterity": 16}),
        ("sombra", {"pc_strength": 3, "inv_item": ["anvil"], "inv_weight": [99.5], "pc_fatigued": "x"}),
    ],
)
def test_the_reasons_are_those_that_a_sheet_in_the_readers_language_would_give(game, entries, written, shown):
    expected = reasons_in(dossier_of(typed_in(entries, game, shown), shown))
    assert expected != reasons_in(dossier_of(typed_in(entries, game, written), written))
    assert reasons_in(dossier_of(typed_in(entries, game, written), shown)) == expected


def test_a_reason_that_hangs_on_a_spanish_word_is_still_the_right_one_in_english():
    dossier = dossier_of(typed_in({**GORP, "pc_nights": 8}, "sombra"))
    assert any("roll Fortitude (0) against DC 11" in reason for reason in reasons_in(dossier))


def test_a_reason_that_the_gm_rewrote_stays_in_the_gms_words(xlrules):
    on_master(xlrules, with_formula(sheet_of({"pc_name": "Maestra"}), "out_load_reason", '"Lo digo yo."'))
    assert "Lo digo yo." in reasons_in(read_dossier(campaign_of("Ana.xlsx"), "Ana.xlsx", "en"))


def test_the_figures_and_the_reasons_go_by_the_campaigns_rules():
    put("party/a.xlsx", sheet_of(PUTAMIERDUS))
    put("party/b.xlsx", sheet_of({"pc_name": "Bea", "pc_strength": 9}))
    dossier = dossier_of(typed_in({**SUPERMAZAS, "rule_cn_per_bonus": 200}))
    assert figures_in(dossier)["Load (cn)"] == "360"
    assert any(reason.startswith("660 cn - 300 for Strength 18") for reason in reasons_in(dossier))
    assert [each.name for each in dossier.companions] == ["Putamierdus", "Bea"]


def test_scores_have_their_modifiers_and_coins_their_two_boxes():
    boxes = dossier_of(typed_in({**SUPERMAZAS, "pc_gold": 30, "pc_gold_stored": 500})).boxes
    strength, gold = boxes.scores[0], next(each for each in boxes.coins if each.carried.name == "pc_gold")
    assert (strength.label, strength.text, strength.modifier.text("en")) == ("Strength", "18", "+3")
    assert (gold.carried.text, gold.stored.text) == ("30", "500")


def test_the_other_boxes_go_by_their_tab_and_offer_what_they_take():
    tabs = {title: {box.name: box for box in boxes} for title, boxes in dossier_of(typed_in(SUPERMAZAS)).boxes.others}
    assert list(tabs) == ["Character", "Back"]
    assert tabs["Character"]["pc_exhausted"].choices == ["yes", "no"]
    assert "mula" in tabs["Back"]["pc_mount"].choices


def test_weapons_and_spells_are_listed_with_the_columns_in_use():
    spells = {"spell_name": ["Dormir"], "spell_level": [1]}
    dossier = dossier_of(typed_in({**SUPERMAZAS, "attack_weapon": ["espada normal +1"], **spells}))
    assert rows_in(dossier, "Weapons")[0].items() >= {"In melee": "+4", "Damage": "1d8+4"}.items()
    assert rows_in(dossier, "Spells known and prepared") == [{"Spell": "Dormir", "Level": "1"}]


@always
def test_each_row_of_the_inventory_says_what_it_weighs_or_why_it_does_not_count():
    rows = {"inv_item": ["3 antorchas", "coraza", "chisme raro"], "inv_place": [None, "dejado"]}
    torches, armour, unknown = dossier_of(typed_in({**SUPERMAZAS, **rows})).inventory
    assert (torches.weight, torches.can_be_traded) == (60, True)
    assert [each.text("en") for each in armour.remarks] == ["It was left behind, so it weighs nothing."]
    assert not armour.can_be_traded
    assert unknown.weight is None
    assert "is not in the catalogue" in unknown.problems[0].text("en")


@pytest.mark.parametrize("listed", [["espadón"], ["camisote de mallas", "espadón"]])
def test_armour_that_is_worn_in_its_own_box_is_in_the_inventory_once(listed):
    dossier = dossier_of(typed_in({**GORP, "inv_item": listed}, "sombra"))
    assert [line.item for line in dossier.inventory] == ["camisote de mallas", "espadón"]
    assert dossier.unit == "kg"


def test_a_home_made_sheet_shows_what_its_results_tab_knows():
    dossier = dossier_of(attached(ficha()))
    assert figures_in(dossier).items() >= {"Load (cn)": "580", "Running": "90'"}.items()
    assert [line.weight for line in dossier.inventory] == [500, 100, 180]
    assert [(box.name, box.text) for box in dossier.boxes.scores[:1]] == [("pc_strength", "17")]


def test_a_result_that_was_typed_over_can_be_mended_and_counts_as_its_formula_gives():
    put("party/other.xlsx", typed_in({**PUTAMIERDUS, "out_running": 150}))
    dossier = dossier_of(typed_in({**SUPERMAZAS, "out_running": 150}))
    assert dossier.can_be_mended
    assert dossier.others_to_mend == 1
    assert figures_in(dossier)["Running"] == "120'"


def test_an_unknown_item_is_a_problem_that_no_repair_mends():
    dossier = dossier_of(typed_in({**SUPERMAZAS, "inv_item": ["chisme raro"]}))
    assert len(dossier.problems) == 1
    assert not dossier.can_be_mended


def test_a_file_that_cannot_be_read_has_only_its_name_and_its_problem():
    dossier = dossier_of(b"no workbook")
    assert (dossier.name, dossier.member, dossier.can_be_mended) == ("sheet", None, False)
    assert "workbook" in words_of(dossier.problems[0])


@always
def test_a_file_outside_the_campaign_is_not_read():
    put("party/a.xlsx", sheet_of(PUTAMIERDUS))
    with pytest.raises(BadRequest):
        read_dossier(campaign_of("party"), str(put("elsewhere.xlsx", sheet_of(SUPERMAZAS))), "en")
