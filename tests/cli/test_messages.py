"""Messages that must not send the GM the wrong way."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.books import GORP, SUPERMAZAS, Saved, put, rewritten, typed_in, workbook
from xlrules.games import RULESET
from xlrules.rules.text import nearest


@pytest.mark.parametrize(
    ("sheets", "amount", "advice"),
    [
        ([typed_in(SUPERMAZAS)], "1000000000", "too many coins: give at most 999999999"),
        ([typed_in(SUPERMAZAS)], "1.25", "give whole numbers"),
        ([typed_in(GORP, "sombra")], "5 ep", "has no coins of electrum"),
        ([workbook({})], "5", "none of these files is one"),
        ([b""], "5", "nobody to carry the haul"),
    ],
    ids=range(5),
)
def test_why_loot_cannot_split(xlrules, sheets, amount, advice):
    paths = [put(f"{number}.xlsx", data) for number, data in enumerate(sheets)]
    assert advice in xlrules("loot", *paths, amount).text


@pytest.mark.parametrize("broken", ["a", "b"])
def test_a_file_that_is_not_in_the_party_is_never_said_to_count(xlrules, broken):
    for name in "ab":
        put(f"{name}.xlsx", typed_in({"pc_name": "Ana", **({"out_weight": "mucho"} if name == broken else {})}))
    reports = {Path(sheet["file"]).stem: sheet for sheet in xlrules("party", ".", "--json").json["sheets"]}
    assert "not in the party" in reports[broken]["problems"][-1]["message"]
    assert reports[broken]["notes"] == []
    assert not any("both count" in note for report in reports.values() for note in report["notes"])


def test_a_path_is_never_split(xlrules):
    folder = Path("Mis documentos de rol de los viernes", "La marca del este y más allá", "fichas de este año")
    paths = [put(folder / f"{name} de Ana.xlsx", typed_in({"pc_name": "Ana", "pc_gold": "41 "})) for name in ("a", "b")]
    for command, path in [
        (["new", "Bruno el Rojo", "-o", folder], folder / "Bruno el Rojo.xlsx"),
        (["recalc", folder, "--out", folder / "las copias"], folder / "las copias"),
        (["party", *paths, "-o", folder / "el grupo.xlsx"], f'"{paths[0]}"'),
        (["recalc", folder / "no está.xlsx"], folder / "no está.xlsx"),
        (["recalc", folder, "--rules", folder / "no está.xlsx"], folder / "no está.xlsx"),
    ]:
        outcome = xlrules(*command)
        assert str(path) in outcome.out + outcome.err


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("pata de conejo", None),
        ("anillo", None),
        ("botas de siete leguas", None),
        ("espda corta", "espada corta"),
        ("ballesta pessada", "ballesta pesada"),
        ("alforja", "alforjas"),
        ("cuerda 50'", "cuerda"),
        ("hcha", "hacha de mano"),
    ],
)
def test_a_name_is_suggested_only_if_it_is_near(typed, first):
    assert next(iter(nearest(typed, RULESET.defaults().items.spellings)), None) == first


def test_a_far_name_gets_the_fix_alone(xlrules):
    [problem] = xlrules("recalc", put("a.xlsx", typed_in({"inv_item": ["laúd"]})), "--json").sheet["problems"]
    assert problem["message"] == '"laúd" is not in the catalogue: pick one, or type its weight'


def test_a_name_in_latin_1_bytes(xlrules):
    assert xlrules("new", b"Jos\xe9 \x93Ni\xf1o\x94".decode(errors="surrogateescape")).status == 0
    assert Saved("José “Niño”.xlsx")["pc_name"] == "José “Niño”"


def test_a_sheet_that_was_made_with_such_a_name(xlrules):
    data = rewritten(typed_in({"pc_name": "Pepe"}), "xl/worksheets/sheet1.xml", b"Pepe", b"Jos_xDCE9_ _xD83C__xDFB2_")
    assert xlrules("recalc", put("a.xlsx", data), "--json").sheet["name"] == "José 🎲"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has file names that are not Unicode")
def test_a_file_name_in_latin_1_bytes(xlrules):
    put(os.fsdecode(b"Ni\xf1o.xlsx"), typed_in({}))
    assert "Niño.xlsx: it has no Strength" in xlrules("party", ".").text
    assert any("Niño.xlsx" in str(cell.value) for row in Saved("party.xlsx").book.worksheets[0].rows for cell in row)
