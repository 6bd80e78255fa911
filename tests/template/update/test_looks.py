"""A player's own colours and formats stay on their inputs, and the template's give way to the new template's."""

import re
from copy import copy
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, FormulaRule
from openpyxl.styles import Border, PatternFill, Side
from openpyxl.styles.colors import Color

from tests.support.books import SUPERMAZAS, Saved, edited, first_release, parts, put, sheet_of, zipped
from tests.support.breadth import sample, wide_only
from tests.support.saves.excel import saved_as_by_excel
from tests.support.saves.google import saved_as_by_google
from tests.support.updating import Opened, as_release_1_recorded, on_master, updated
from tests.support.validator import invalid

pytestmark = wide_only

CREAM, BLUE, GREEN, PINK = "FFFBEA", "CCE5FF", "CCFFCC", "FF99CC"
BOXES = ("pc_strength", "pc_dexterity", "pc_wisdom", "pc_gold", "pc_name")


def solid(colour):
    return PatternFill("solid", fgColor=colour, bgColor=colour)


def change(cell, part, **settings):
    changed = copy(getattr(cell, part))
    for name, value in settings.items():
        setattr(changed, name, value)
    setattr(cell, part, changed)


def painted(source, colour, names=BOXES):
    sheet = Opened(source)
    for name in names:
        sheet.cell(name).fill = solid(colour)
    return sheet.saved()


def colour_of(path, name, down=0):
    return Opened(path).cell(name, down).fill.fgColor.rgb[2:]


def looks_of(source):
    """How every cell looks, by openpyxl."""
    return {
        (tab.title, at): (
            cell.fill.fgColor.rgb,
            cell.font.name,
            cell.font.sz,
            cell.font.b,
            cell.number_format,
            cell.alignment.horizontal,
            cell.alignment.shrinkToFit,
            cell.border.left and cell.border.left.style,
        )
        for tab in Opened(source).book
        for at, cell in tab._cells.items()
        if cell.fill.patternType
    }


def formats_on(path, name):
    cell = Opened(path).cell(name)
    return [rule for each in cell.parent.conditional_formatting if cell.coordinate in each.sqref for rule in each.rules]


def respelled(data):
    """The same looks in other words, and in the opposite order."""
    contents = parts(data)
    styles = contents["xl/styles.xml"].decode()
    for pattern, replacement in (
        ('rgb="00', 'rgb="FF'),
        (r'<sz val="(\d+)"', r'<sz val="\1.0"'),
        ('<b val="1"', "<b"),
        ('shrinkToFit="1"', 'shrinkToFit="0" readingOrder="0"'),
        (f'<fgColor rgb="FF{GREEN}"', '<fgColor indexed="42"'),
        ('"hair"', '"dotted"'),
    ):
        styles = re.sub(pattern, replacement, styles)
    start, listed, end = re.split(r"(?s)(?<=<cellXfs)(.*)(?=</cellXfs>)", styles)
    count, first, *others = re.split("(?=<xf )", listed)
    contents["xl/styles.xml"] = "".join([start, count, first, *reversed(others), end]).encode()
    for name in (name for name in contents if name.startswith("xl/worksheets/sheet")):
        contents[name] = re.sub(
            rb' s="([1-9]\d*)"', lambda s: b' s="%d"' % (len(others) + 1 - int(s[1])), contents[name]
        )
    return zipped(contents)


@pytest.mark.parametrize(("make", "options"), [(sheet_of, ["--lang", "en"]), (first_release, [])])
def test_each_feature_stays_on_its_box_and_on_no_other(xlrules, make, options):
    sheet = Opened(make(SUPERMAZAS))
    sheet.cell("pc_strength").fill = solid(PINK)
    change(sheet.cell("pc_name"), "font", name="Georgia", b=False, i=True, color="FF880000")
    change(sheet.cell("pc_gold"), "alignment", horizontal="right")
    sheet.cell("pc_gold").number_format = '0" mo"'
    sheet.cell("pc_notes").border = Border(*[Side("thick", color="FF0000FF")] * 4)
    change(sheet.cell("inv_item", 30), "font", strike=True)
    updated(xlrules, put("a.xlsx", original := sheet.saved()), *options, twice=True)
    sheet = Opened("a.xlsx")
    assert colour_of("a.xlsx", "pc_strength") == PINK
    assert colour_of("a.xlsx", "pc_dexterity") == CREAM
    assert sheet.cell("pc_name").font.name == "Georgia"
    assert not sheet.cell("pc_name").font.b
    assert sheet.cell("pc_name").font.i
    assert sheet.cell("pc_name").font.color.rgb == "FF880000"
    assert sheet.cell("pc_gold").alignment.horizontal == "right"
    assert sheet.cell("pc_gold").number_format == '0" mo"'
    assert sheet.cell("pc_notes").border.right.style == "thick"
    assert sheet.cell("inv_item", 30).font.strike
    assert not sheet.cell("inv_item", 31).font.strike
    assert invalid(Path("a.xlsx").read_bytes(), original=original) == []


@pytest.mark.parametrize(
    ("game", "make"),
    sample([(game, make) for game in ("cyclopedia", "sombra") for make in (first_release, sheet_of)], every=3),
)
def test_a_sheet_that_was_left_alone_looks_like_a_new_one(xlrules, game, make):
    updated(xlrules, put("a.xlsx", respelled(make({}, game))), "--lang", "en")
    new = sheet_of({}, game, "en")
    assert looks_of("a.xlsx") == looks_of(new)
    for own, wanted in zip(Opened("a.xlsx").book, Opened(new).book, strict=True):
        assert own.conditional_formatting.max_priority == wanted.conditional_formatting.max_priority
        assert len(own.data_validations) == len(wanted.data_validations)


def recoloured_after(xlrules, save):
    """Ana makes a box pink and another bold on the GM's green master, which then turns blue."""
    sheet = Opened(painted(on_master(xlrules, painted(sheet_of({}), GREEN)), PINK, ["pc_strength"]))
    change(sheet.cell("pc_gold"), "font", b=True)
    master = painted(sheet_of({}), BLUE)
    updated(xlrules, put("Ana.xlsx", save(sheet.saved())), "--to", put("master.xlsx", master), twice=True)
    wanted, found = looks_of(master), looks_of("Ana.xlsx")
    assert {at for _, at in wanted if wanted[_, at] != found[_, at]} == {
        (sheet.cell(name).row, sheet.cell(name).column) for name in ("pc_strength", "pc_gold")
    }
    assert colour_of("Ana.xlsx", "pc_strength") == PINK
    assert colour_of("Ana.xlsx", "pc_gold") == BLUE
    assert Opened("Ana.xlsx").cell("pc_gold").font.b


@pytest.mark.parametrize("save", [respelled, saved_as_by_excel, saved_as_by_google, as_release_1_recorded])
def test_the_gms_new_colour_reaches_what_the_player_left_alone(xlrules, save):
    recoloured_after(xlrules, save)


def test_so_it_does_after_a_save_in_libreoffice(xlrules, office):
    recoloured_after(xlrules, lambda data: office.convert([data], "xlsx")[0])


def test_a_tint_of_the_theme_is_the_same_colour_once_it_is_spelled_out(xlrules):
    sheet = painted(on_master(xlrules, painted(sheet_of({}), Color(theme=4, tint=0.7999816888943144))), "DCE6F1")
    updated(xlrules, put("Ana.xlsx", sheet), "--to", put("master.xlsx", sheet_of({})))
    assert colour_of("Ana.xlsx", "pc_gold") == CREAM


def test_without_a_record_of_looks_the_party_tells_what_the_master_had(xlrules):
    blank = as_release_1_recorded(on_master(xlrules, painted(sheet_of({}), GREEN, BOXES[:2])).read_bytes())
    for name in ("Ana", "Bruno", "Eva"):
        sheet = Opened(painted(blank, PINK, ["pc_strength"] if name == "Ana" else []))
        sheet.cell("pc_name").value = name
        put(f"party/{name}.xlsx", sheet.saved())
    master = put("master.xlsx", painted(sheet_of({}), BLUE, ["pc_strength"]))
    assert xlrules("update", "party", "--to", master).status == 0
    assert colour_of("party/Ana.xlsx", "pc_strength") == PINK
    assert colour_of("party/Bruno.xlsx", "pc_strength") == BLUE
    assert colour_of("party/Ana.xlsx", "pc_dexterity") == CREAM


def test_a_number_format_that_the_gm_withdraws_goes_and_a_players_date_stays(xlrules):
    master = Opened(sheet_of({}))
    master.cell("pc_gold").number_format = "0.000"
    sheet = Opened(on_master(xlrules, master.saved()))
    sheet.cell("pc_gold").value, sheet.cell("pc_player").value = 5, datetime(2020, 1, 2)
    updated(xlrules, put("Ana.xlsx", sheet.saved()), "--to", put("master.xlsx", sheet_of({})))
    assert Opened("Ana.xlsx").cell("pc_gold").number_format == "General"
    assert Saved("Ana.xlsx")["pc_player"] == datetime(2020, 1, 2)


def test_a_cell_that_a_cut_left_bare_is_a_box_again(xlrules):
    def cut(editor, areas):
        editor.element(areas["inv_item"].first).set("s", "0")

    updated(xlrules, put("a.xlsx", edited(sheet_of({}), cut)), "--lang", "en")
    assert colour_of("a.xlsx", "inv_item") == CREAM


def test_their_catalogue_row_takes_its_colour_to_its_new_place(xlrules):
    first = Saved(sheet_of({}))["col_items_name"].index(None)
    sheet, master = Opened(sheet_of({})), Opened(sheet_of({}))
    for book, name in ((sheet, "ídolo"), (master, "katana")):
        book.cell("col_items_name", first).value, book.cell("col_items_weight", first).value = name, 7
    sheet.cell("col_items_name", first).fill = solid(PINK)
    updated(xlrules, put("a.xlsx", sheet.saved()), "--to", put("master.xlsx", master.saved()))
    names = Saved("a.xlsx")["col_items_name"]
    assert colour_of("a.xlsx", "col_items_name", names.index("ídolo")) == PINK
    assert colour_of("a.xlsx", "col_items_name", names.index("katana")) == CREAM


def test_their_conditional_formats_follow_their_boxes(xlrules):
    sheet = Opened(first_release(SUPERMAZAS))
    hp, most, items = sheet.cell("pc_hp"), sheet.cell("pc_hp_max"), sheet.cell("inv_item").parent
    rule = FormulaRule([f"{hp.coordinate}<{most.coordinate}/2"], fill=solid(PINK))
    hp.parent.conditional_formatting.add(hp.coordinate, rule)
    items.conditional_formatting.add("B5:C64", ColorScaleRule("min", None, BLUE, end_type="max", end_color=PINK))
    updated(xlrules, put("a.xlsx", original := sheet.saved()), twice=True)
    sheet, [*_, own] = Opened("a.xlsx"), formats_on("a.xlsx", "pc_hp")
    assert own.formula == [f"{sheet.cell('pc_hp').coordinate}<{sheet.cell('pc_hp_max').coordinate}/2"]
    assert own.dxf.fill.bgColor.rgb[2:] == PINK
    assert [rule.type for rule in formats_on("a.xlsx", "inv_weight")] == ["expression", "colorScale"]
    assert invalid(Path("a.xlsx").read_bytes(), original=original) == []


def check_the_gms_conditional_format_is_replaced_and_the_players_stays(xlrules, save):
    def warned(source, name, below):
        cell = (sheet := Opened(source)).cell(name)
        cell.parent.conditional_formatting.add(cell.coordinate, CellIsRule("lessThan", [below], fill=solid(PINK)))
        return sheet.saved()

    def limits(name):
        return [rule.formula[0] for rule in formats_on("Ana.xlsx", name) if rule.type == "cellIs"]

    sheet = save(warned(on_master(xlrules, warned(sheet_of({}), "pc_hp", "3")), "pc_gold", "3"))
    updated(xlrules, put("Ana.xlsx", sheet), "--to", put("master.xlsx", warned(sheet_of({}), "pc_hp", "5")))
    assert limits("pc_hp") == ["5"]
    assert limits("pc_gold") == ["3"]


@pytest.mark.parametrize("save", [saved_as_by_google, as_release_1_recorded])
def test_the_gms_conditional_format_is_told_from_the_players_like_it(xlrules, save):
    check_the_gms_conditional_format_is_replaced_and_the_players_stays(xlrules, save)


def test_and_so_it_is_after_a_save_in_libreoffice(xlrules, office):
    check_the_gms_conditional_format_is_replaced_and_the_players_stays(
        xlrules, lambda data: office.convert([data], "xlsx")[0]
    )
