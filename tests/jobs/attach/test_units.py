"""A home-made sheet's weight has a unit. In Cyclopedia 10 cn are a pound, or 0.45 kg; in Sombra a pound is 0.5 kg."""

from pathlib import Path

import pytest
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from tests.character.test_formats import DATA
from tests.support.books import Saved, put, recalculated, retyped, workbook
from tests.support.breadth import always, sampled
from tests.support.jobs import plan, plan_and_commit, planned_bytes, problems_of, words_of
from tests.support.updating import Opened, updated
from xlrules.character.create import fill
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.party.job import PartyRequest, plan_party
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.repair import RepairRequest, plan_repair
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.locale.remedies import GiveUnit, NameCell, remedies_in

pytestmark = sampled(tests=5, cases=2)

POUNDS = {"A5": "Weight carried (lb)"}


def own_sheet(cells, format=None, prepare=None):
    """Strength 10 takes nothing off the 90 in B5."""

    def finish(book):
        if format:
            book.active["B5"].number_format = format
        if prepare:
            prepare(book)

    usual = {"A1": "Name", "B1": "Ana", "A2": "STR", "B2": 10, "A3": "Oro", "B3": 0, "A5": "Carga", "B5": 90}
    return recalculated(workbook(usual | cells, None, finish))


def attaching(data, weight="B5", **options):
    cells = [("name", "B1"), ("strength", "B2"), ("gold", "B3"), ("weight", weight)]
    return plan(plan_attach, AttachRequest(cells, **options), put("own.xlsx", data))


def attached(data, weight="B5", **options):
    return put("party/a.xlsx", planned_bytes(attaching(data, weight, **options), "own-xlrules.xlsx"))


def remarks_of(proposal):
    return [remark.text("en") for remark in proposal.result.read[0].remarks]


def problems_in(path):
    return problems_of(plan(plan_recalc, RecalcRequest(), path))


@pytest.mark.parametrize(
    ("cells", "cn"),
    [
        (POUNDS, 900),
        ({"A5": "Peso en libras"}, 900),
        ({"A5": "Peso total, kg:"}, 2000),
        ({"A5": "Kilos"}, 2000),
        ({"A5": None, "B4": "Peso (lbs.)"}, 900),
        ({"A5": "Total", "B3": "Peso (kg)", "A4": "cota", "B4": 90}, 2000),
        ({"C5": "lb"}, 900),
        ({"C5": "lb", "D5": 40.5, "E5": "kg"}, 900),
        ({"A5": "Carga (monedas)"}, 90),
        ({"A5": "Carga en libras, con las monedas"}, 900),
        ({"A5": "Carga (lb)", "C5": "Monedas", "D5": 12}, 900),
        ({"A5": "Carga (lb)", "C5": "lb"}, 900),
        ({"B4": "Peso corporal (kg)"}, 90),
        ({"A4": 70, "B4": "kg"}, 90),
        ({"B5": "=SUM(E2:E9)", "E1": "Peso (lb)", "E2": 60, "E3": 30}, 900),
        ({"B5": "=SUM(E:E)", "E1": "Peso (lb)", "E2": 60, "E3": 30}, 900),
        ({"A5": "Carga (cn)", "B5": "=SUM(E2:E9)*10", "E1": "Peso (lb)", "E2": 60, "E3": 30}, 900),
    ],
)
def test_the_unit_is_read_from_the_labels(cells, cn):
    assert Saved(attached(own_sheet(cells)))["out_weight"] == cn


@pytest.mark.parametrize(
    ("format", "cn"),
    [('0 "lb"', 900), (r"#,##0.0\ \k\g", 2000), ('General" lbs."', 900), ("0\\ [$kg];[Red]-0", 2000), ("0.000", 90)],
)
def test_the_unit_is_read_from_the_number_format(format, cn):
    assert Saved(attached(own_sheet({}, format)))["out_weight"] == cn


@pytest.mark.parametrize("weight", ["E2:E9", "E:E"])
def test_a_range_goes_by_its_heading_and_not_by_its_items(weight):
    gear = {"E1": "Peso (lb)", "D2": "1 kg de sal", "E2": 60, "E3": 30}
    assert Saved(attached(own_sheet(gear), weight))["out_weight"] == 900


def test_a_total_goes_by_the_column_of_the_table_that_it_adds_up():
    gear = {"B5": "=SUM(Equipo[Libras])", "D1": "Objeto", "E1": "Libras", "D2": "cota", "E2": 60, "E3": 30}
    data = own_sheet(gear, prepare=lambda book: book.active.add_table(Table(displayName="Equipo", ref="D1:E3")))
    assert Saved(attached(data))["out_weight"] == 900


@pytest.mark.parametrize(("label", "kg"), [("Peso (lb)", 45), ("Peso (cn)", 4.5), ("Peso", 90)])
def test_sombra_converts_by_its_own_figures(label, kg):
    assert Saved(attached(own_sheet({"A5": label}), game="sombra"))["out_weight"] == kg


def test_it_says_what_it_took():
    assert remarks_of(attaching(own_sheet(POUNDS))) == [
        'the weight is taken in lb, since S!A5 says "Weight carried (lb)": 90 lb are 900 cn'
    ]


def test_the_results_tab_says_so_too():
    saved = Saved(attached(own_sheet(POUNDS)))
    assert saved["show_unit"] == "El peso se toma en lb: 90 lb son 900 cn."
    assert saved["out_running"] == 60


def test_with_no_sign_it_says_that_it_took_the_games_own():
    [remark] = remarks_of(attaching(own_sheet({})))
    assert remark.startswith("the weight is taken in cn, the game's own")


@pytest.mark.parametrize("cells", [POUNDS | {"C5": "kg"}, {"A5": "Peso (kg o lb)"}, {"A5": "Peso (g)"}])
def test_signs_that_settle_nothing_ask_for_the_unit(cells):
    proposal = attaching(own_sheet(cells))
    [problem] = problems_of(proposal)
    assert not proposal.changes
    assert problem.cell == "S!B5"
    assert list(remedies_in(problem.message)) == [GiveUnit()]


def test_a_given_unit_wins_and_is_no_problem_later():
    path = attached(own_sheet(POUNDS | {"C5": "cn"}), unit="kg")
    assert Saved(path)["out_weight"] == 2000
    assert problems_in(path) == []


def test_a_unit_needs_a_cell_for_the_weight():
    proposal = plan(plan_attach, AttachRequest([("name", "B1")], unit="lb"), put("own.xlsx", own_sheet({})))
    [problem] = problems_of(proposal)
    assert isinstance(next(remedies_in(problem.message)), NameCell)


def test_the_conversion_is_live():
    data = retyped(attached(own_sheet(POUNDS)).read_bytes(), 5, 2, 41.5)
    assert Saved(recalculated(data))["out_weight"] == 415


@pytest.mark.parametrize(("cells", "unit"), [(POUNDS, None), ({}, "lb")])
class TestItLasts:
    @pytest.fixture
    def path(self, cells, unit):
        return attached(own_sheet(cells), unit=unit)

    def test_attaching_again_changes_nothing(self, path):
        assert not plan(plan_attach, AttachRequest(), path).changes

    def test_another_cell_and_language(self, path):
        plan_and_commit(plan_attach, AttachRequest([("hp", "B7")], lang="en"), path)
        assert Saved(path)["out_weight"] == 900

    def test_an_update(self, xlrules, path):
        assert updated(xlrules, path, "--lang", "en")["recovered"] == []
        assert Saved(path)["out_weight"] == 900

    def test_a_repair(self, path):
        put(path, fill(path.read_bytes(), {"calc_unit_size": 1}))
        plan_and_commit(plan_repair, RepairRequest(), path)
        assert Saved(path)["out_weight"] == 900

    def test_as_a_master(self, xlrules, path):
        master = put("master.xlsx", retyped(retyped(path.read_bytes(), 1, 2, None), 5, 2, None))
        assert updated(xlrules, path, "--to", master)["recovered"] == []
        assert Saved(path)["out_weight"] == 900
        xlrules("new", "Eva", "--template", master)
        xlrules("set", "Eva.xlsx", "weight=20")
        assert Saved("Eva.xlsx")["out_weight"] == 200


def test_another_cell_for_the_weight_has_its_own_unit():
    path = attached(own_sheet({"D7": "Carga (kg)", "E7": 9}), unit="lb")
    plan_and_commit(plan_attach, AttachRequest([("weight", "E7")]), path)
    assert Saved(path)["out_weight"] == 200


@always
@pytest.mark.parametrize(("label", "total"), [("Carga (lb)", 19), ("Carga (kg)", 13.5), ("Carga", 109)])
def test_loot_adds_to_a_typed_total_in_its_unit(label, total):
    path = attached(own_sheet({"A5": label, "B5": 9}))
    plan_and_commit(plan_loot, LootRequest("100 gp", apply=True), path)
    assert Saved(path)["B5"] == total


GEAR = {"A5": "Carga (lb)", "D1": "Objeto", "E1": "Peso (lb)", "D2": "cota", "E2": 35}


@pytest.mark.parametrize(
    ("total", "weight"),
    [("=SUM(E2:E9)", "B5"), ("=SUM(E2:E9)+B3/10", "B5"), (None, "E2:E9"), ("=E2+E3", "B5")],
    ids=["a sum", "a sum with the coins", "a range", "no list"],
)
def test_the_coins_of_a_haul_weigh_once_however_the_sheet_adds_up(total, weight):
    path = attached(own_sheet(GEAR | {"B5": total}), weight)
    plan_and_commit(plan_loot, LootRequest("100 gp", apply=True), path)
    assert Saved(path)["out_weight"] == 350 + 100


@pytest.mark.parametrize("weight", ["F2:F9", "B5"])
def test_in_a_list_of_weights_they_get_a_row_of_their_own(weight):
    more = {"B5": "=SUM(F2:F9)", "E1": "Cantidad", "F1": "Peso (lb)", "E2": 1, "F2": 35, "D3": "diario"}
    path = attached(own_sheet(GEAR | more), weight)
    for _ in range(2):
        plan_and_commit(plan_loot, LootRequest("100 gp", apply=True), path)
    assert [Saved(path)[cell] for cell in ("D4", "E4", "F4", "D5")] == ["monedas del botín", None, 20, None]


@pytest.mark.parametrize(
    ("cells", "prepare"),
    [
        ({"D3": "monedas del botín", "E3": "=2+3", "E4": "=E2*0"}, None),
        ({"D3": "=B1"}, None),
        ({"E3": "=E2*0"}, None),
        ({"D1": None, "E1": None, "D3": "carta"}, None),
        ({}, lambda book: book.active.merge_cells("D3:E3")),
        ({"E3": ArrayFormula("E3:E5", "=G3:G5*1")}, None),
    ],
    ids=["their own coins", "a formula for an item", "one for a weight", "no headings", "merged", "an array"],
)
def test_a_row_that_is_not_plainly_free_is_left_and_the_total_takes_them(cells, prepare):
    path = attached(own_sheet(GEAR | {"B5": "=SUM(E2:E9)"} | cells, prepare=prepare))
    proposal = plan(plan_loot, LootRequest("100 gp", apply=True), path)
    assert [(each.cell, each.new_formula) for each in proposal.changes[0].cells] == [
        ("S!B3", None),
        ("S!B5", "=SUM(E2:E9)+10"),
    ]


def test_their_name_goes_in_the_column_of_names_on_whichever_side():
    path = attached(own_sheet(GEAR | {"D1": "Cant.", "D2": 1, "F1": "Objeto", "F2": "cota"}), "E2:E9")
    plan_and_commit(plan_loot, LootRequest("100 gp", apply=True), path)
    assert [Saved(path)[cell] for cell in ("D3", "E3", "F3")] == [None, 10, "monedas del botín"]


def test_a_total_that_rounds_the_coins_off_counts_them_already():
    path = attached(own_sheet(GEAR | {"B5": "=SUM(E2:E9)+ROUNDDOWN(B3/100,0)*10"}))
    plan_and_commit(plan_loot, LootRequest("50 gp", apply=True), path)
    assert Saved(path)["out_weight"] == 350


def test_a_total_that_counts_only_the_gold_gains_the_weight_of_the_silver():
    path = attached(own_sheet(GEAR | {"B5": "=SUM(E2:E9)+B3/10", "A4": "Plata", "B4": 0}))
    plan_and_commit(plan_attach, AttachRequest([("silver", "B4")]), path)
    plan_and_commit(plan_loot, LootRequest("100 gp, 200 sp", apply=True), path)
    assert Saved(path)["out_weight"] == 350 + 100 + 200


def test_a_list_with_no_row_for_them_gets_nothing():
    proposal = plan(plan_loot, LootRequest("100 gp", apply=True), attached(own_sheet(GEAR | {"E3": 1}), "E2:E3"))
    assert not proposal.changes
    assert [problem.cell for problem in problems_of(proposal)] == ["S!E3"]


@pytest.mark.parametrize("total", [{"E4": "=SUM(E2:E3)"}, {"E4": "=E2+E3"}, {"D4": "Total", "E4": 40}])
@pytest.mark.parametrize("weight", ["E2:E9", "E:E"])
def test_a_range_that_holds_its_own_total_is_refused_with_the_cell_to_give(weight, total):
    proposal = attaching(own_sheet(GEAR | {"E3": 5} | total), weight)
    assert not proposal.changes
    assert [remedy.cell for problem in problems_of(proposal) for remedy in problem.remedies] == ["S!E4"]


def test_a_total_that_is_typed_into_the_range_later_is_a_problem():
    sheet = Opened(attached(own_sheet(GEAR), "E2:E9"))
    sheet.book["S"]["E4"] = "=SUM(E2:E3)"
    assert [problem.cell for problem in problems_in(put("a.xlsx", sheet.saved()))] == ["S!E4"]


@pytest.mark.parametrize(
    "cells",
    [
        {"D1": "EQUIPO (pesos en libras)"},
        {"B6": "(en kg)"},
        {"A6": "Carga máxima (lb)", "B6": 160},
        {"D1": "Cant.", "E1": "Peso (kg)", "F1": "Total", "D2": 1, "E2": 41, "F2": "=D2*E2", "B5": "=SUM(F2:F9)"},
        {"A3": None, "B3": "Peso (kg)", "B4": 70},
        {"B5": "=SUM(E2:E9)*10", "E1": "Peso (lb)", "E2": 60},
    ],
    ids=["a title", "under the cell", "the limit", "another column", "over another figure", "perhaps converted"],
)
def test_a_unit_that_stands_elsewhere_on_the_tab_asks(cells):
    proposal = attaching(own_sheet(cells))
    assert not proposal.changes
    assert [problem.remedies for problem in problems_of(proposal)] == [[GiveUnit()]]


@pytest.mark.parametrize(
    "cells", [{"D1": "Peso (kg)", "E1": 70}, {"D1": "saco de 5 kg"}, {"D1": "Libra"}, {"D1": "Pesos en cn"}]
)
def test_one_that_is_about_something_else_or_is_the_games_own_does_not(cells):
    assert Saved(attached(own_sheet(cells)))["out_weight"] == 90


@pytest.mark.parametrize(
    ("sign", "typed", "pounds"), [("+", "5", 95), ("+", "50 cn", 95), ("-", "9 kg", 70), ("", "30 lb", 30)]
)
def test_set_types_in_its_unit(sign, typed, pounds):
    path = attached(own_sheet(POUNDS))
    plan_and_commit(plan_set, SetRequest([Assignment("weight", sign, typed)]), path)
    assert Saved(path)["B5"] == pounds


def test_a_figure_typed_with_its_unit_is_rewritten_in_that_unit():
    path = attached(own_sheet({"B5": "90 lb"}))
    plan_and_commit(plan_repair, RepairRequest(), path)
    assert Saved(path)["B5"] == 90
    assert Saved(path)["out_weight"] == 900


def test_a_label_that_changes_later_is_a_problem():
    [problem] = problems_in(put("a.xlsx", retyped(attached(own_sheet(POUNDS)).read_bytes(), 5, 1, "Carga (kg)")))
    assert 'taken in lb, but S!A5 says "Carga (kg)"' in words_of(problem)


def test_a_unit_that_was_typed_over_is_a_problem_and_can_be_given_again():
    path = attached(own_sheet(POUNDS))
    put(path, fill(path.read_bytes(), {"xlrules_unit_shown": "arrobas"}))
    [problem] = problems_in(path)
    assert '"arrobas"' in words_of(problem)
    plan_and_commit(plan_attach, AttachRequest(), path)
    assert Saved(path)["out_weight"] == 900


class TestAttachedEarlier:
    @pytest.fixture(params=["label", "format"])
    def path(self, request):
        """A sheet of format 2, which takes its 52 lb for 52 cn."""
        sheet = Opened(DATA / "format-2" / "Aldric.xlsx")
        sheet.cell("pc_weight").value = 52
        if request.param == "label":
            sheet.cell("pc_weight", across=-1).value = "Peso total (lb)"
        else:
            sheet.cell("pc_weight", across=-1).value = "Peso total"
            sheet.cell("pc_weight").number_format = '0" lb"'
        return put("party/a.xlsx", sheet.saved())

    def test_recalc_offers_both_units(self, path):
        [problem] = problems_in(path)
        assert list(remedies_in(problem.message)) == [GiveUnit("lb"), GiveUnit("cn")]

    def test_party_reports_it(self, path):
        [problem] = problems_of(plan(plan_party, PartyRequest(Path("screen.xlsx")), path))
        assert "taken in cn, but" in words_of(problem)

    def test_loot_reports_it(self, path):
        [problem] = plan(plan_loot, LootRequest("10 gp"), path).result.problems
        assert "taken in cn, but" in words_of(problem)

    def test_nothing_is_added_to_its_total(self, path):
        assert not plan(plan_set, SetRequest([Assignment("weight", "+", "5 lb")]), path).changes

    @pytest.mark.parametrize(("unit", "cn"), [("lb", 520), ("cn", 52), (None, 520)])
    def test_attaching_it_again_settles_it(self, path, unit, cn):
        plan_and_commit(plan_attach, AttachRequest(unit=unit), path)
        assert Saved(path)["out_weight"] == cn
        assert problems_in(path) == []


def test_it_says_how_an_armour_of_0_is_read():
    request = AttachRequest([("strength", "B2"), ("armour", "B7")], game="sombra")
    proposal = plan(plan_attach, request, put("own.xlsx", own_sheet({"A7": "Armadura", "B7": 0})))
    [remark] = remarks_of(proposal)
    assert "the 0 in S!B7 is taken for the penalty of one that is worn" in remark
    assert "aunque sea 0" in Saved(planned_bytes(proposal, "own-xlrules.xlsx"))["show_worn_figures"]


def test_it_lasts_through_a_save_in_libreoffice(office):
    path = attached(own_sheet({}, '0 "lb"'))
    [data] = office.convert([retyped(path.read_bytes(), 5, 2, 41.5)], "xlsx")
    assert Saved(data)["out_weight"] == 415
    assert problems_in(put(path, data)) == []
