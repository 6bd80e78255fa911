"""Whatever a player typed is still in its cell after `repair` and `--rules`, or the report says what stood there."""

import io
import random
from pathlib import Path

import openpyxl
import pytest

from tests.support.books import GORP, SPARE_ITEM, SUPERMAZAS, Saved, cell_of, edited, put, sheet_of, typed_in, with_rows
from tests.support.breadth import always, sample, sampled
from tests.support.lint import lint
from xlrules.formula.address import area_of
from xlrules.games import RULESET
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=3)

KATANA = with_rows(typed_in({}), "table_items", SPARE_ITEM, [["katana", None, "arma", 55]])
IDOL = with_rows(
    typed_in({**SUPERMAZAS, "inv_item": ["ídolo"]}), "table_items", SPARE_ITEM, [["ídolo", None, None, 77]]
)


def pushed(xlrules, data, master):
    """The report and the sheet, once it is known that a second run has nothing to do."""
    path, command = put("a.xlsx", data), ["recalc", "a.xlsx", "--rules", put("master.xlsx", master), "--json"]
    report = xlrules(*command).sheet
    assert report["status"] == "updated"
    assert report["problems"] == []
    assert lint(path.read_bytes()) == []
    assert xlrules(*command).sheet["status"] == "unchanged"
    return report, Book(path.read_bytes())


def beside(data, name, row, across, content):
    """Types so many columns to the right of one of a name's cells."""

    def change(editor, areas):
        tab, top, left = areas[name].first
        cell = (tab, top + row, left + across)
        editor.set_formula(cell, content[1:]) if str(content).startswith("=") else editor.set_value(cell, content)

    return edited(data, change)


def column(book, name):
    return [row[0] for row in book.grid(book.areas[name])]


def test_a_players_row_stays_with_their_formula_and_their_references(xlrules):
    weight = cell_of(IDOL, "col_items_weight", SPARE_ITEM)
    data = beside(beside(IDOL, "col_items_weight", SPARE_ITEM, 0, "=7*11"), "pc_name", 0, 8, f"={weight}")
    report, book = pushed(xlrules, data, KATANA)
    assert column(book, "col_items_name")[SPARE_ITEM:][:3] == ["ídolo", "katana", None]
    assert book.formula((3, SPARE_ITEM + 6, 4)) == "7*11"
    assert book.value((0, 3, 9)) == 77
    assert report["overwritten"] == []


@pytest.mark.parametrize("across", [0, 2], ids=["in the source's place", "right of the table"])
def test_a_new_row_passes_over_a_spare_row_with_a_note(xlrules, across):
    report, book = pushed(xlrules, beside(typed_in({}), "col_items_source", SPARE_ITEM, across, "nota"), KATANA)
    assert column(book, "col_items_name")[SPARE_ITEM:][:2] == [None, "katana"]
    assert book.value((3, SPARE_ITEM + 6, book.areas["col_items_source"].left + across)) == "nota"
    assert report["overwritten"] == []


@pytest.mark.parametrize("table", ["speed", "coins", "items"])
def test_a_note_under_a_table_is_no_row_of_it(xlrules, table):
    area = Book(KATANA).areas[f"table_{table}"]
    _, book = pushed(xlrules, beside(typed_in({}), f"table_{table}", area.shape[0], 0, "ojo con esto"), KATANA)
    assert book.value((area.tab, area.bottom + 1, area.left)) == "ojo con esto"
    assert book.areas[f"table_{table}"] == area


def test_a_note_on_a_row_of_the_masters_stays(xlrules):
    _, book = pushed(xlrules, beside(typed_in({}), "col_items_source", 0, 0, "el de mi abuelo"), KATANA)
    assert book.named("col_items_source") == "el de mi abuelo"


def test_a_players_figure_gives_way_to_the_masters_and_is_reported(xlrules):
    data = beside(
        with_rows(typed_in({}), "table_items", SPARE_ITEM + 3, [["Katana"]]),
        "col_items_weight",
        SPARE_ITEM + 3,
        0,
        "=6*10",
    )
    report, book = pushed(xlrules, beside(data, "rule_cn_per_bonus", 0, 0, 75), KATANA)
    assert column(book, "col_items_weight")[SPARE_ITEM:][:4] == [None, None, None, 55]
    assert report["overwritten"] == [
        {"cell": f"Catálogo!A{SPARE_ITEM + 9}", "held": "Katana"},
        {"cell": f"Catálogo!D{SPARE_ITEM + 9}", "held": "=6*10"},
        {"cell": "Reglas!B6", "held": 75},
    ]


def test_a_removed_row_leaves_the_others_where_they_are(xlrules):
    master = with_rows(KATANA, "table_items", 1, [[None] * 8])
    report, book = pushed(xlrules, beside(typed_in({}), "col_items_source", 1, 2, "30 mo"), master)
    assert column(book, "col_items_name")[:3] == ["escudo", None, "armadura de escamas"]
    assert report["notes"] == ['Catálogo!A7 no longer holds the row of "armadura de cuero": check Catálogo!J7']


def test_a_band_that_must_make_room_says_whose_cells_it_leaves(xlrules):
    bands = [[600, 105, 35], [800, 90, 30], [1200, 60, 20], [1600, 30, 10], [2400, 15, 5], ["∞", 0, 0]]
    data = beside(beside(typed_in({}), "pc_name", 0, 8, "=Reglas!G7"), "col_speed_source", 1, 0, "aquí voy yo")
    report, book = pushed(xlrules, data, with_rows(typed_in({}), "table_speed", 1, bands))
    assert column(book, "col_speed_limit")[:8] == [400, 600, 800, 1200, 1600, 2400, "∞", None]
    assert report["notes"] == ["Reglas!F7 no longer holds the row of 800: check Personaje!I3, Reglas!I7"]


@always
def test_every_cell_that_a_repair_overwrites_is_printed_whole(xlrules):
    story = "Me lo regaló mi padre el día en que salí de Umbral, y no pienso venderlo por nada del mundo"
    data = beside(beside(sheet_of(SUPERMAZAS), "row_total", 0, 0, 555), "row_note", 0, 0, story)
    lines = ["Inventario!E5 held 555", f'Inventario!G5 held "{story}"']
    assert " ".join(lines) in xlrules("repair", put("a.xlsx", data)).text
    [record] = Path("xlrules-backups").glob("*/a.xlsx.txt")
    assert record.read_text(encoding="utf-8-sig").splitlines() == lines


def test_a_renamed_row_says_what_it_is_called_now(xlrules):
    put("master.xlsx", with_rows(typed_in({}), "table_items", 9, [["espada larga"]]))
    report = xlrules("recalc", put("a.xlsx", sheet_of(SUPERMAZAS)), "--rules", "master.xlsx", "--json").sheet
    assert report["notes"] == ['"espada normal" is now called "espada larga": change it wherever the sheet has it']


def play(dice, data):
    """A player's edits, on every tab. Returns the sheet, and each cell that they filled in last."""
    book, typed = Book(data), {}
    named = sorted(book.areas.items())

    def change(editor, _):
        for turn in range(dice.randint(5, 25)):
            name, area = dice.choice([each for each in named if each[1].tab == turn % len(book.tabs)] or named)
            row = dice.choice(
                [area.top, area.bottom, dice.randint(area.top, area.bottom), area.bottom + dice.randint(1, 3)]
            )
            cell = (turn % len(book.tabs), row, max(1, area.left + dice.choice([0, 0, 0, -1, 1, 2])))
            mark = 1000 + 37 * turn
            content = dice.choice([f"nota {mark}", f"{mark} cn", mark + 0.25, f"={mark}+1", None, "cut", "own row"])
            if name.startswith("xlrules_") or any(book.areas[n].holds(cell) for n, _ in named if "xlrules_" in n):
                continue
            if content == "cut":
                if area.size == 1:
                    editor.define_area(name, area_of((area.tab, 200 + turn, 20)))
            elif content == "own row":
                spec = dice.choice(
                    [spec for spec in RULESET.tables.values() if spec.is_catalogue and spec.name in book.areas]
                )
                table = book.areas[spec.name]
                row = table.bottom + dice.randint(-4, 1)
                for field, value in zip(spec.columns, [f"cosa {mark}", None, 7.0, 8.0, 9.0], strict=False):
                    if value and not field.vocabulary:
                        editor.set_value(at := (table.tab, row, book.areas[field.name].left), value)
                        typed[at] = value
            else:
                is_formula = str(content).startswith("=")
                editor.set_formula(cell, content[1:]) if is_formula else editor.set_value(cell, content)
                typed[cell] = content

    return edited(data, change), {book.label(cell): value for cell, value in typed.items() if value is not None}


def master_for(dice, game):
    """With changed figures, a row removed, and more new rows than there are spare ones."""
    data = typed_in({"rule_coin_cn" if game == "cyclopedia" else "rule_coin_kg": 2}, game, dice.choice(["es", "en"]))
    table = "mounts" if game == "cyclopedia" else "materials"
    new = [[f"nuevo {n}", None, 10 + n, 5] for n in range(dice.choice([1, 4, 14]))]
    data = with_rows(data, f"table_{table}", len(RULESET.tables[table].rows), new)
    if game == "cyclopedia":
        data = with_rows(data, "table_speed", 4, [[2000, 20, 7], [2400, 15, 5], ["∞", 0, 0]])
    return with_rows(data, "table_items" if game == "cyclopedia" else "table_gear", dice.randrange(9), [[None] * 9])


def content_of(path):
    """As openpyxl reads it: formulas as text."""
    book = openpyxl.load_workbook(io.BytesIO(Path(path).read_bytes()), read_only=True)  # which keeps what merges cover
    cells = ((tab, cell) for tab in book for row in tab.iter_rows() for cell in row)
    return {f"{tab.title}!{cell.coordinate}": cell.value for tab, cell in cells if cell.value is not None}


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
@pytest.mark.parametrize("command", [["repair"], ["recalc", "--rules", "master.xlsx"]], ids=["repair", "rules"])
def test_over_seeded_edits_each_cell_is_kept_or_reported(xlrules, game, command):
    clean, kept, reported = sheet_of(GORP if game == "sombra" else SUPERMAZAS, game), 0, 0
    for seed in (seeds := sample(range(12), every=4)):
        dice = random.Random(seed)
        data, typed = play(dice, clean)
        put("master.xlsx", master_for(dice, game))
        report = xlrules(command[0], put("a.xlsx", data), *command[1:], "--json").sheet
        if report["status"] == "refused":
            assert Path("a.xlsx").read_bytes() == data
            continue
        after, lost = content_of("a.xlsx"), {each["cell"]: each["held"] for each in report["overwritten"]}
        gone = {cell: content for cell, content in typed.items() if after.get(cell) != content}
        assert lost == gone, seed
        kept, reported = kept + len(typed) - len(gone), reported + len(gone)
    assert kept > 50 * len(seeds) / 12
    assert reported > 0


def test_the_masters_additions_are_named_once(xlrules):
    book = openpyxl.load_workbook(io.BytesIO(beside(KATANA, "rule_cn_per_bonus", 0, 0, "=25*2")))
    book.create_sheet("Caídas")["A1"] = 3
    book["Personaje"]["H3"], book["Personaje"]["H4"], book["Personaje"]["E7"] = "Cordura", 50, "=9"
    book.defined_names["pc_fall"] = openpyxl.workbook.defined_name.DefinedName("pc_fall", attr_text="Caídas!$A$1")
    book.save("master.xlsx")
    for name in "ab":
        put(f"party/{name}.xlsx", sheet_of(SUPERMAZAS))
    assert xlrules("recalc", "party", "--rules", "master.xlsx", "--check", "--json").json["not_copied"] == [
        'its own tabs: "Caídas"',
        "its own names: pc_fall",
        "its own cells and labels: Personaje!H3, Personaje!H4",
        "its changes to the sheet's formulas: Personaje!E7",
        "the formulas in its rules (their values are): Reglas!B6",
    ]
    for command in (["recalc", "party"], ["new", "Ana", "Bruno"]):
        assert xlrules(*command, "--rules", "master.xlsx").text.count("pc_fall") == 1


@pytest.mark.parametrize("edition", ["portable", "lambda", "xlwings"])
@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_a_master_that_is_only_filled_in_has_no_additions(xlrules, game, edition):
    master = put("master.xlsm", sheet_of(GORP if game == "sombra" else SUPERMAZAS, game, edition=edition))
    assert xlrules("recalc", master, "--rules", master, "--json").json["not_copied"] == []


def test_each_rule_change_is_listed_once_by_its_label(xlrules):
    put("master.xlsx", beside(beside(KATANA, "rule_cn_per_bonus", 0, 0, 50), "col_speed_running", 1, 0, 100))
    for name, data in {"a": typed_in({}), "b": typed_in({}, lang="en"), "c": KATANA}.items():
        put(f"{name}.xlsx", data)
    printed = xlrules("recalc", "a.xlsx", "b.xlsx", "c.xlsx", "--rules", "master.xlsx").text
    assert (
        "Rules that change: cn por punto de Fuerza: 100 -> 50 "
        "Velocidad según la carga, Hasta (cn) 800, Carrera: 90 -> 100 "
        "Catálogo de equipo, katana: added, with Tipo arma, Peso (cn) 55 (in a.xlsx, b.xlsx) Backups"
    ) in printed
    assert Saved("b.xlsx")["col_items_name"][SPARE_ITEM] == "katana"


def test_a_formula_in_a_cell_that_ships_blank_is_the_players(xlrules):
    path = put("a.xlsx", beside(typed_in({}), "col_items_holds", 0, 0, "=20*2"))
    report = xlrules("update", path, "--to", put("master.xlsx", KATANA), "--json").sheet
    assert [each["held"] for each in report["recovered"]] == ["=20*2"]


def test_rows_typed_under_a_masters_table_are_no_change_to_its_formulas(xlrules):
    stones = [[f"piedra {n}", None, n, 8] for n in range(1, 21)]
    master = put("master.xlsx", with_rows(typed_in({}, "sombra"), "table_materials", 2, stones))
    outcome = xlrules("recalc", put("a.xlsx", sheet_of(GORP, "sombra")), "--rules", master, "--json")
    assert outcome.json["not_copied"] == []
