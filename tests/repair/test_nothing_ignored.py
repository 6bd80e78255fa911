"""What a player typed either counts, or is a problem with its cell and its fix."""

import io
from pathlib import Path

import openpyxl
import pytest

from tests.repair.test_mending import cut, repaired, rows, type_at
from tests.support.books import (
    GORP,
    SPARE_ITEM,
    SUPERMAZAS,
    Saved,
    cell_of,
    edited,
    first_release,
    put,
    sheet_of,
    typed_in,
    with_rows,
)
from tests.support.breadth import sampled, wide_only
from xlrules.character.opening import open_character
from xlrules.formula.address import area_of
from xlrules.repair.names import lost_names
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=2)

DOOR = {**GORP, "object_material": "madera", "weapon_name": "espadón"}


def problems_of(xlrules, data):
    report = xlrules("recalc", put("b.xlsx", data), "--check", "--json").sheet
    return [(problem["cell"], problem["message"]) for problem in report["problems"]]


def cut_away(data, name, then_type):
    """A cut takes the name with it, to an empty part of the tab."""

    def change(editor, areas):
        old = areas[name]
        editor.define_area(name, old._replace(left=90, right=90) if old.size > 1 else area_of((old.tab, 150, 90)))
        editor.set_value(old.first, then_type)

    return edited(data, change)


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_every_box_that_was_cut_away_is_found_once_it_is_used_again(game):
    sheet = open_character(sheet_of({}, game))
    boxes = [name for name, named in sheet.format.names.items() if named.is_typed_in and not name.startswith("col_")]
    assert {"pc_name", "pc_strength", "inv_item", "pc_gold_stored"} <= set(boxes)
    for name in [*boxes, "col_items_weight" if game == "cyclopedia" else "col_armour_penalty"]:
        found = lost_names(Book(cut_away(sheet.book.data, name, 9.0)), sheet.format)
        assert [flaw.cell for flaw in found] == [cell_of(sheet.book.data, name)], name


def test_the_box_then_counts_and_the_report_says_where_the_old_value_is(xlrules):
    data = edited(cut_away(sheet_of(SUPERMAZAS), "pc_gold", 900), lambda editor, _: editor.set_value((0, 150, 90), 17))
    report = repaired(xlrules, data)
    assert report["results"]["out_weight"] == 660 + 900
    assert Saved("a.xlsx")["CL150"] == 17
    assert "Personaje!CL150 still holds 17" in report["mended"][0]["message"]


def test_a_box_that_was_only_moved_is_no_problem(xlrules):
    assert problems_of(xlrules, cut_away(sheet_of(SUPERMAZAS), "pc_gold", None)) == []


@pytest.mark.parametrize(
    ("title", "as_values", "count"), [("Personaje", False, 1), ("Reglas", False, 1), ("Personaje", True, 0)]
)
def test_a_copied_tab(xlrules, title, as_values, count):
    book = openpyxl.load_workbook(io.BytesIO(sheet_of(SUPERMAZAS)))
    copy = book.copy_worksheet(book[title])
    copy.title = "Otro"
    for cell in copy._cells.values() if as_values else ():
        cell.value = 1 if cell.data_type == "f" else cell.value
    book.save(saved := io.BytesIO())
    found = problems_of(xlrules, saved.getvalue())
    assert [(cell, f"a copy of {title}" in message) for cell, message in found] == [("Otro!A1", True)] * count


def daggers(rows):
    return edited(sheet_of({}), lambda editor, _: [editor.set_value((1, row, 1), "daga") for row in rows])


@wide_only
def test_a_long_inventory_is_taken_in_whole_and_still_watched(xlrules):
    assert repaired(xlrules, daggers(range(5, 605)))["results"]["out_weight"] == 6000
    one_more = edited(Path("a.xlsx").read_bytes(), lambda e, _: e.set_value((1, 700, 1), "daga"))
    assert open_character(one_more).named("out_problems") == 1


@pytest.mark.parametrize(
    ("rows", "cell", "advice"), [([900], "A900", "move it up"), (range(5, 2010), "A2005", "at most 2,000 rows")]
)
def test_rows_that_a_list_cannot_reach(xlrules, rows, cell, advice):
    found = problems_of(xlrules, daggers(rows))[-1]
    assert found[0] == f"Inventario!{cell}"
    assert advice in found[1]


def test_a_total_under_the_weights_is_never_taken_for_an_item(xlrules):
    data = edited(sheet_of(SUPERMAZAS), lambda editor, _: editor.set_formula((1, 66, 3), "SUM(C5:C64)"))
    [problem] = xlrules("repair", path := put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == "Inventario!C66"
    assert path.read_bytes() == data


def test_a_note_under_the_inventory_is_not_made_an_item(xlrules):
    data = edited(sheet_of(SUPERMAZAS), lambda editor, _: editor.set_value((1, 67, 1), "Debo 20 mo a Bruno"))
    [problem] = xlrules("repair", path := put("a.xlsx", data), "--json").sheet["problems"]
    assert problem["cell"] == "Inventario!A67"
    assert "move a note" in problem["message"]
    assert path.read_bytes() == data


def test_athletics_sorted_in_with_the_other_skills(xlrules):
    data = typed_in({"skill_name": ["Atletismo"], "skill_score": [5]}, "sombra")
    assert problems_of(xlrules, data) == []
    swapped = edited(data, lambda editor, areas: editor.set_value((0, areas["pc_athletics"].top, 1), "Acrobacias"))
    assert [cell for cell, _ in problems_of(xlrules, swapped)] == [cell_of(data, "skill_name", -1)]


def copy(name, cells, column, row):
    return cut(name, cells, column, row).replace("moveRange", "copyRange")


def test_entries_that_only_look_as_if_they_count(xlrules, office):
    walker, swimmer = first_release({**SUPERMAZAS, "pc_mount": "mula"}), first_release(GORP, "sombra")
    cases = [
        (walker, rows("pc_gold_stored", "insert") + type_at("pc_gold_stored", -1, "500"), ["Personaje!C40"]),
        (walker, rows("pc_mount", "insert", 1) + type_at("pc_mount", 1, "mula"), ["Personaje!A37"]),
        (walker, rows("pc_mount", "insert", 1) + type_at("pc_mount", 1, "Cordura") + type_at("pc_rider", 1, "5"), []),
        (walker, rows("inv_item", "insert", -1) + type_at("inv_item", -2, "cuerda"), ["Inventario!A4"]),
        (walker, copy("pc_name", "A1:F52", 0, 54), ["Personaje!A61"]),
        (walker, copy("inv_item", "A4:F64", 14, 3), ["Inventario!S5"]),
        (walker, copy("inv_item", "A40:M64", 0, 64), []),
        (walker, cut("inv_item", "A4:M64", 0, 9), []),
        (swimmer, rows("pc_athletics", "insert") + type_at("pc_athletics", -1, "4"), ["Personaje!B24"]),
        (swimmer, rows("skill_score", "insert", 8) + type_at("skill_score", 8, "+4 (cuerda)"), ["Personaje!A33"]),
    ]
    found = [[cell for cell, _ in problems_of(xlrules, data)] for data in office.edit([case[:2] for case in cases])]
    assert found == [cells for *_, cells in cases]


def test_a_blow_below_the_log_and_a_note_there(xlrules):
    below = Book(sheet_of(DOOR, "sombra")).areas["blow_damage"].bottom + 1
    note, blow = (
        edited(sheet_of(DOOR, "sombra"), lambda e, _, v=v: e.set_value((3, below, 1), v)) for v in ("día 3", 9)
    )
    total = edited(note, lambda editor, _: editor.set_formula((3, below + 1, 1), f"SUM(A22:A{below - 1})"))
    assert problems_of(xlrules, note) == problems_of(xlrules, total) == []
    inside = open_character(typed_in({**DOOR, "blow_damage": [9]}, "sombra")).named("out_object_hp_left")
    assert (
        repaired(xlrules, blow)["results"]["out_object_hp_left"]
        == inside
        != open_character(note).named("out_object_hp_left")
    )


def test_blows_at_no_object(xlrules):
    data = typed_in({"blow_damage": [None, 9]}, "sombra")
    assert [cell for cell, _ in problems_of(xlrules, data)] == [cell_of(data, "blow_damage", 1)]


def test_a_catalogue_row_some_way_below_its_table(xlrules):
    data = with_rows(typed_in({"inv_item": ["zanfoña"]}), "table_items", SPARE_ITEM + 18, [["zanfoña", None, None, 45]])
    assert repaired(xlrules, data)["results"]["out_weight"] == 45


@wide_only
def test_rows_inserted_at_the_edges_of_lists(xlrules, office):
    skills, items = sheet_of({**GORP, "pc_armour": "cota de escamas"}, "sombra"), sheet_of({"inv_item": ["zanfoña"]})
    edits = [
        (
            skills,
            rows("skill_score", "insert", at) + type_at("skill_name", row, "Nadar") + type_at("skill_score", row, "5"),
        )
        for at, row in ((20, 20), (0, -1))
    ]
    edits += [
        (
            items,
            rows("col_items_name", "insert")
            + type_at("col_items_name", -1, "zanfoña")
            + type_at("col_items_weight", -1, "45"),
        )
    ]
    under, over, catalogue = office.edit(edits)
    for data, row in ((under, 20), (over, 0)):
        assert repaired(xlrules, data)["problems"] == []
        assert Saved("a.xlsx")["skill_total"][row] == 5 - 8
    assert repaired(xlrules, catalogue)["results"]["out_weight"] == 45


@pytest.mark.parametrize(
    ("name", "place", "is_armour"),
    [
        *((name, None, True) for name in ("coraza +1", "Escudo+2", "gran escudo", "cota élfica", "cuero +1")),
        *(
            (name, "encima", True)
            for name in ("plate mail +1", "shield of faith", "Dwarven armor", "armadura de mithril")
        ),
        *((name, None, False) for name in ("botas de cuero", "leather boots", "anillo de escudo", "espada +1")),
        *((name, None, True) for name in ("chainmail +1", "cuero tachonado élfico", "placas +1", "broquel +1")),
        *(
            (name, None, False)
            for name in ("escudos de oro", "libro sobre armaduras", "pergamino escudo", "pieles de lobo")
        ),
        ("coraza +1", "saco", False),
    ],
)
@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_armour_that_format_1_does_not_know(xlrules, game, name, place, is_armour):
    data = first_release({"inv_item": [name], "inv_weight": [5], "inv_place": [place]}, game)
    assert [cell for cell, _ in problems_of(xlrules, data)] == ["Inventario!A5"] * is_armour


@pytest.mark.parametrize(("lang", "box"), [("es", "Otras mejoras de CA"), ("en", "Other AC bonuses")])
def test_the_advice_names_the_box_as_the_sheet_does(xlrules, lang, box):
    [(_, message)] = problems_of(xlrules, first_release({"inv_item": ["coraza +1"], "inv_weight": [5]}, lang=lang))
    assert f'"{box}"' in message


def test_in_sombra_it_is_enough_to_pick_the_nearest_kind(xlrules):
    assert problems_of(xlrules, typed_in({**GORP, "inv_item": ["coraza +1"], "inv_weight": [0]}, "sombra")) == []


@pytest.mark.parametrize(
    ("row", "column"),
    [
        (["peto", None, "armadura", 300], "ac"),
        (["peto", None, None, 300, 5], "kind"),
        (["fetiche", None, "equipo", 1, -1], "ac"),
        (["coraza +1", None, None, 300], "kind"),
    ],
)
def test_armour_whose_own_catalogue_row_is_unfinished(xlrules, row, column):
    data = with_rows(typed_in({"inv_item": row[:1]}), "table_items", SPARE_ITEM, [row])
    assert [cell for cell, _ in problems_of(xlrules, data)] == [cell_of(data, f"col_items_{column}", SPARE_ITEM)]


@pytest.mark.parametrize(
    ("things", "dropped", "flagged"),
    [
        ([("saco grande", "montura"), ("cuerda", "saco")], {}, True),
        ([("saco grande", "montura"), ("cuerda", "saco")], {"pc_sack_dropped": "sí"}, True),
        ([("saco de arpillera", "montura"), ("cuerda", "saco")], {}, True),
        ([("mochila", "dejado"), ("cuerda", "mochila")], {}, True),
        ([("mochila", "montura")], {"pc_gold_stored": 50, "pc_stored_place": "mochila"}, True),
        ([("saco grande", "mochila"), ("cuerda", "saco")], {"pc_backpack_dropped": "sí"}, True),
        ([("saco grande", "mochila"), ("cuerda", "saco")], {}, False),
        ([("mochila", "dejado"), ("cuerda", "mochila")], {"pc_backpack_dropped": "sí"}, False),
        ([("saco grande", "montura"), ("saco pequeño", None), ("cuerda", "saco")], {}, False),
        ([("saco grande", "montura"), ("cuerda", "montura")], {}, False),
        ([("saco de dormir", "montura"), ("cuerda", "saco")], {}, False),
    ],
)
def test_in_format_1_a_container_that_is_not_where_its_contents_weigh(xlrules, things, dropped, flagged):
    items, places = zip(*things, strict=True)
    data = first_release({"inv_item": items, "inv_place": places, "inv_weight": [5], "pc_mount": "mula", **dropped})
    assert [cell for cell, _ in problems_of(xlrules, data)] == ["Inventario!A5"] * flagged
