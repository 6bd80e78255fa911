"""A new game is one new package."""

import shutil
from pathlib import Path

import pytest

from tests.support.books import Saved, edited, put
from tests.support.breadth import sample, sampled
from tests.support.lint import lint
from tests.support.package_copy import PackageCopy
from xlrules.character.create import fill

pytestmark = sampled(tests=1)

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    copy = PackageCopy(tmp_path_factory.mktemp("third"))
    shutil.copytree(DATA / "tiny_game", copy.package / "games" / "caves")
    return copy


def made(copy, name, entries, *options):
    """Makes it in a folder of its own, since a new sheet gets the house rules of the campaign that it joins."""
    copy.run("new", name, "--game", "caves", "-o", name, *options)
    path = copy.folder / name / f"{name}.xlsx"
    return put(path, fill(path.read_bytes(), entries))


def test_its_function_and_its_case(copy):
    assert copy.run("calc", "SIGHT(farol)").stdout.split()[0] == "35"
    copy.run("addin", "selftest", "--edition", "lambda", "-o", "test.xlsx")
    copy.run("recalc", "test.xlsx")
    cases = [[cell.value for cell in row] for row in Saved(copy.folder / "test.xlsx").book.worksheets[0].rows]
    assert ['SIGHT("lantern")', 35, 35, "ok"] in cases


@pytest.mark.parametrize("edition", sample(["lambda", "portable"], every=2))
def test_its_sheet_is_calculated_repaired_and_given_house_rules(copy, edition):
    path = made(copy, f"Ana-{edition}", {"pc_lamp": "lantern"}, "--edition", edition)
    put(path, edited(path.read_bytes(), lambda editor, areas: editor.set_value(areas["out_sight"].first, 99.0)))
    [report] = copy.reports("repair", path)
    assert report["results"]["out_sight"] == 35
    assert report["overwritten"][0]["held"] == 99
    assert report["problems"] == []
    [report] = copy.reports("recalc", path, "--rules", made(copy, f"master-{edition}", {"rule_gloom": 0}))
    assert report["results"]["out_sight"] == 30
    assert report["problems"] == []
    assert lint(path.read_bytes()) == []


def test_it_joins_a_party_of_the_other_games(copy):
    copy.run("new", "Bea", "--game", "caves", "-o", "own")
    paths = copy.folder / "own" / "Bea.xlsx", DATA / "format-1"
    assert [report["problems"] for report in copy.reports("recalc", *paths, "--check")] == [[]] * 4
    assert "Bea 15 Bea.xlsx" in " ".join(copy.run("recalc", "own", "--check").stdout.split())
    assert "Bea sees 15 feet." in copy.run("party", *paths).stdout
    assert Saved(copy.folder / "party.xlsx").titles == ["Caves", "Cyclopedia", "Sombra"]
