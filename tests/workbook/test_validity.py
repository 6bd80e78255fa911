"""Every kind of file that we write or patch passes an Open XML validator, and our lint."""

from pathlib import Path

import pytest

from tests.character.test_formats import FORMAT_1
from tests.support.books import GORP, SUPERMAZAS, edited, put, typed_in, with_rows, without_values
from tests.support.breadth import sample, sampled
from tests.support.homemade import homemade_sheet
from tests.support.lint import lint
from tests.support.validator import invalid

pytestmark = sampled(tests=1)


def faults(path, original=None):
    data = Path(path).read_bytes()
    assert data != original
    return invalid(data, Path(path).suffix, original) + lint(data)


@pytest.mark.parametrize(
    "command",
    sample(
        [
            "new a -o out",
            "new a --game sombra --lang en --edition lambda -o out",
            "new a --game sombra --edition xlwings -o out",
            "addin build -o out",
            *(
                f"addin selftest --edition {edition} -o out"
                for edition in ("addin", "xlwings", "lambda", "portable", "google")
            ),
        ],
        every=2,
    ),
)
def test_what_we_make(xlrules, command):
    xlrules(*command.split())
    assert list(map(faults, Path("out").glob("*.xl*"))) == [[]]


def test_the_gms_screen(xlrules):
    xlrules("party", put("a.xlsx", typed_in(SUPERMAZAS)), put("b.xlsx", typed_in(GORP, "sombra")), put("c.xlsx", b""))
    assert faults("party.xlsx") == []


def mangled(edition):
    def mangle(editor, areas):
        editor.set_value(areas["out_running"].first, "typed over")
        editor.set_value((1, 70, 1), "daga")
        editor.set_value(areas["pc_gold"].first, "60 cn")
        editor.define("pc_silver", "#REF!")

    return edited(typed_in(SUPERMAZAS, edition=edition), mangle)


@pytest.mark.parametrize(
    ("original", "command"),
    sample(
        [
            (lambda: without_values((FORMAT_1 / "Gorp.xlsx").read_bytes()), "recalc a.xlsx"),
            (lambda: homemade_sheet(0), "recalc a.xlsx"),
            (lambda: mangled("portable"), "repair a.xlsx"),
            (lambda: mangled("lambda"), "repair a.xlsx"),
            (lambda: typed_in(SUPERMAZAS), "recalc a.xlsx --rules master.xlsx"),
            (lambda: homemade_sheet(0), "attach a.xlsx --edition lambda"),
            (lambda: homemade_sheet(0), "attach a.xlsx --edition xlwings"),
        ],
        every=2,
    ),
)
def test_what_we_patch(xlrules, original, command):
    put("master.xlsx", with_rows(typed_in({}), "table_mounts", 0, [[f"poni {n}", None, 90, 2000] for n in range(30)]))
    put("a.xlsx", data := original())
    xlrules(*command.split())
    assert faults("a-xlrules.xlsx" if "attach" in command else "a.xlsx", data) == []
