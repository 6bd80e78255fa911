"""A group's own sheets get the rules. Expected figures are worked out from the rules in each test."""

from pathlib import Path

import pytest

from tests.support.books import Saved, check_nothing_is_lost, put, retyped, rewritten
from tests.support.breadth import always, sample, sampled, wide_only
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import campaign_of, notes_of, plan, planned_bytes, problems_of, words_of
from tests.support.validator import invalid
from xlrules.jobs.attach.job import AttachRequest, BadKey, plan_attach
from xlrules.jobs.common.report import Status
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=3)

COPY = "a-xlrules.xlsx"


def attach(data, cells):
    return plan(plan_attach, AttachRequest(cells), put("a.xlsx", data))


@pytest.mark.parametrize("edition", sample(["portable", "lambda", "xlwings"], every=3))
@pytest.mark.parametrize(("who", "load"), [(("Aldric", 17, [500, 100, 180]), 580), (("Berta", 5, [210]), 410)])
def test_a_sheet_gains_two_tabs_and_its_own_stay_byte_for_byte(edition, who, load):
    original = put("party/a.xlsx", ficha(*who)).read_bytes()
    proposal = plan(plan_attach, AttachRequest(FICHA_CELLS, edition=edition), "party", out="out")
    copy = planned_bytes(proposal, "out/a.xlsx")
    assert problems_of(proposal) == []
    check_nothing_is_lost(original, copy)
    assert invalid(copy, original=original) == []
    assert len(Saved(copy).titles) == 4
    assert Saved(copy)["out_load"] == load
    assert Saved(copy)["out_running"] == 90
    assert ("SPEED" in Saved(copy).names) == (edition == "lambda")


@pytest.mark.parametrize("edition", sample(["portable", "lambda", "xlwings"], every=3))
def test_the_copies_of_a_folder_need_no_calculating(edition):
    put("party/a.xlsx", ficha())
    put("party/b.xlsx", ficha("Berta", 5, [210]))
    for change in plan(plan_attach, AttachRequest(FICHA_CELLS, edition=edition), "party", out="out").changes:
        put(change.path, change.data)
    proposal = plan(plan_recalc, RecalcRequest(), "out")
    assert [report.status for report in proposal.result.reports] == [Status.UNCHANGED] * 2
    assert [report.summary.game for report in proposal.result.reports] == ["cyclopedia"] * 2
    assert problems_of(proposal) == []


@pytest.mark.parametrize(
    "cells",
    [
        [("nombre", "b1"), ("Fuerza", "Fuerza"), ("peso", "Mi equipo!B2:B30")],
        [("pc_name", "S!$B$1"), ("FUE", "=$S.$B$6"), ("peso total", "'mi equipo'!$B$2:$B$9")],
    ],
)
def test_keys_and_cells_as_a_gm_types_them(cells):
    proposal = attach(ficha(), cells)
    saved = Saved(planned_bytes(proposal, COPY))
    assert problems_of(proposal) == []
    assert saved["pc_name"] == "Aldric"
    assert saved["out_load"] == 580


def test_a_whole_column_is_added_up_without_its_heading():
    proposal = attach(ficha(), [("weight", "Mi equipo!B:B")])
    assert problems_of(proposal) == []
    assert Saved(planned_bytes(proposal, COPY))["out_weight"] == 780


def test_a_misspelt_key_rejects_the_job():
    with pytest.raises(BadKey) as rejected:
        attach(ficha(), [("weight", "B8"), ("strenght", "B6")])
    assert '"strength"' in str(rejected.value.reason)


@always
@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("Nada!B6", '"Mi equipo"'),
        ("Fuersa", '"fuerza"'),
        ("A6:B6", "one cell"),
        ("B8", "cannot hold both"),
        ("B:B", "B6"),
    ],
)
def test_a_wrong_cell_for_the_strength_writes_nothing(cell, said):
    proposal = attach(ficha(), [("weight", "B8"), ("strength", cell)])
    [problem] = problems_of(proposal)
    assert said in words_of(problem)
    assert not proposal.changes


def test_gold_that_would_count_as_none_is_a_problem():
    [problem] = problems_of(attach(ficha(more={"B9": "120 mo"}), [*FICHA_CELLS, ("gold", "B9")]))
    assert problem.cell == "S!B9"
    assert 'gold: "120 mo" is not a number' in words_of(problem)


def test_a_weight_typed_as_text_in_a_range_is_a_problem():
    proposal = attach(ficha(gear=(500, "100 cn", 180)), [("strength", "B6"), ("weight", "Mi equipo!B2:B9")])
    assert [problem.cell for problem in problems_of(proposal)] == ["Mi equipo!B3"]


def test_a_sheet_with_other_things_in_those_cells_is_pointed_out():
    put("party/a.xlsx", ficha())
    put("party/b.xlsx", ficha())
    put("party/c.xlsx", ficha(more={"A8": "Oro", "A9": "Peso total", "B9": 12}))
    [note] = notes_of(plan(plan_attach, AttachRequest(FICHA_CELLS), "party", out="out"))
    assert Path(note.file) == Path("out/c.xlsx")
    assert note.cell == "S!B8"
    assert 'this is beside "Oro" here' in words_of(note)


def test_a_failure_of_ours_spares_the_other_files():
    put("p/a.xlsx", rewritten(ficha(), "xl/workbook.xml", rb'sheetId="1"', b'sheetId=""'))
    put("p/b.xlsx", ficha())
    proposal = plan_attach(campaign_of("p"), AttachRequest(FICHA_CELLS))
    assert [Path(problem.file) for problem in problems_of(proposal)] == [Path("p/a.xlsx")]
    assert [change.path for change in proposal.changes] == [Path("p/b-xlrules.xlsx")]


@always
def test_libreoffice_calculates_it_with_nothing_installed(office):
    more = {"D1": "=out_running", "D2": 7, "D3": "cota de escamas", "D4": 2, "D5": 17}
    original = ficha(more=more, names={"Carga": "S!$D$2"})
    sombras_cells = [("fuerza", "B6"), ("armadura", "D3"), ("noches", "D4"), ("peso", "D5")]
    laden = retyped(planned_bytes(attach(original, FICHA_CELLS), COPY), 5, 2, 500.0, tab=1)
    armoured = planned_bytes(attach(original, sombras_cells), COPY)
    cyclopedia, sombra = map(Saved, office.calculate([laden, armoured], "es-ES"))
    assert cyclopedia["D1"] == 60
    assert cyclopedia["out_load"] == 1080
    assert cyclopedia.errors() == []
    assert sombra["out_load_grade"] == "ligera"
    # Scale mail's -4 is doubled, and a light load swims as a medium one.
    assert sombra["out_swim_penalty"] == -11
    assert sombra["out_sleep_result"] == "fatigado"


@wide_only
def test_public_workbooks_as_libreoffice_calculates_them(office, varied_workbooks):
    copies, loads = [], []
    for path in varied_workbooks:
        book = Book(data := path.read_bytes())
        typed = [
            (number, *at)
            for number, tab in enumerate(book.tabs)
            for at, value in tab.values.items()
            if type(value) is float and value >= 0 and at not in tab.cells.formulas
        ]
        if typed:
            copy = planned_bytes(attach(data, [("weight", book.label(typed[0]))]), COPY)
            check_nothing_is_lost(data, copy)
            copies.append(copy)
            loads.append(round(book.value(typed[0]), 3))
    assert len(copies) > len(varied_workbooks) / 4
    assert [Saved(copy)["out_load"] for copy in office.calculate(copies)] == pytest.approx(loads)
