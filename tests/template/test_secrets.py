"""The GM's secrets stay with the GM: marked text is planted all over a master, and no player's file may hold it."""

import base64
import hashlib
import io
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, GradientFill, PatternFill
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table, TableStyleInfo
from PIL import Image as Pixels

from tests.support.books import (
    SUPERMAZAS,
    Saved,
    edited,
    first_release,
    parts,
    put,
    rewritten,
    sheet_of,
    with_rows,
    workbook,
    zipped,
)
from tests.support.breadth import WIDE, always, sampled
from tests.support.homemade import FICHA_CELLS, ficha
from tests.support.jobs import attached, plan, planned_bytes, words_of
from tests.support.lint import lint
from tests.support.secrets import Marks, link_to_a_file, marks_in, plant_needs, planted, with_shared_strings
from tests.support.updating import Opened, picture
from tests.support.validator import invalid
from xlrules.character.blueprint import blueprint_of
from xlrules.character.create import fill
from xlrules.character.record import RECORD_NAME, Record, lines_of
from xlrules.hosts.xlwings.macros import Module, with_modules
from xlrules.jobs.attach.job import AttachRequest, plan_attach
from xlrules.jobs.common.master.given import MasterRefused
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.jobs.update import UpdateRequest, plan_update
from xlrules.locale.remedies import ShareHidden, remedies_in
from xlrules.template.master import marks_of
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.lines import with_rows_inserted
from xlrules.workbook.patch.macros import set_macros
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.tabs import add_hidden_tab

pytestmark = [sampled(tests=3), pytest.mark.usefixtures("in_empty_folder")]
MASTER = Path("master.xlsx")
ART = b"http://schemas.openxmlformats.org/drawingml/2006/main"
SEEDS = range(4 if WIDE else 1)


def new(**options):
    proposal = plan(plan_new, NewRequest(["Eva"], **options), "p")
    return planned_bytes(proposal, *proposal.result.paths)


def update(sheet, **options):
    return plan(plan_update, UpdateRequest(MASTER, **options), put("Ana.xlsx", sheet))


def by_template(game="cyclopedia", **options):
    return [new(template=MASTER, **options), planned_bytes(update(sheet_of({}, game), **options), "Ana.xlsx")]


def by_rules(game="cyclopedia", **options):
    recalc = plan(plan_recalc, RecalcRequest(MASTER, **options), put("Ana.xlsx", sheet_of({}, game)))
    attach = plan(plan_attach, AttachRequest(FICHA_CELLS, game, rules=MASTER, **options), put("own.xlsx", ficha()))
    return [new(rules=MASTER, **options), *(change.data for change in (*recalc.changes, *attach.changes))]


def game_of(seed):
    return ("cyclopedia", "sombra")[seed % 2]


@cache
def master_with_secrets(seed, has_needs=False):
    marks, master = Marks(Random(seed)), Opened(sheet_of({}, game_of(seed)))
    if has_needs:
        plant_needs(master, marks)
    return planted(master, marks), marks


def refusal_of(run):
    with pytest.raises(MasterRefused) as refusal:
        run()
    return refusal.value


def asked_about(master):
    put(MASTER, master)
    return {finding.cell for finding in refusal_of(lambda: new(template=MASTER)).findings}


def test_the_search_finds_every_mark_that_was_planted():
    master, marks = master_with_secrets(0, has_needs=True)
    assert marks_in(master) == marks.secrets | marks.needs | marks.shown


@pytest.mark.parametrize(
    "content",
    [
        "zq_a_1".encode("utf-16-be"),
        b"zq%5Fa%5F1",
        b"zq&#95;a_x005F_1",
        b"<t>%s</t>" % base64.b64encode(zlib.compress(b"zq_a_1 " + bytes(range(256)))),
        zipped({"inner": b"zq_a_1 " * 9}),
    ],
    ids=["utf-16", "url", "xml", "record", "zip"],
)
def test_the_search_sees_through_each_encoding(content):
    assert marks_in(zipped({"part": content})) == {"zq_a_1"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_player_gets_what_is_in_sight_and_nothing_else(seed):
    master, marks = master_with_secrets(seed)
    put(MASTER, master)
    for data in by_template(game_of(seed)):
        assert marks_in(data) == marks.shown
        assert lint(data) == []
    for data in by_rules(game_of(seed)):
        assert marks_in(data) == set()


def test_pictures_lose_their_authors_and_nothing_else():
    def pixels(data):
        pictures = (Pixels.open(io.BytesIO(content)) for name, content in parts(data).items() if "media/" in name)
        return {each.format: each.tobytes() for each in pictures}

    master = put(MASTER, master_with_secrets(0)[0])
    assert pixels(new(template=master)) == pixels(master.read_bytes())


def test_no_secret_comes_with_another_language():
    master, marks = master_with_secrets(0)
    put(MASTER, master)
    assert marks_in(new(template=MASTER, lang="en")) == marks.shown


@pytest.mark.parametrize("seed", SEEDS)
def test_hidden_cells_that_are_needed_are_shown_first_and_go_alone(seed):
    master, marks = master_with_secrets(seed, has_needs=True)
    put(MASTER, master)
    refusal = refusal_of(lambda: update(sheet_of({}, game_of(seed))))
    assert marks_in(" ".join(map(words_of, refusal.findings)).encode()) == marks.needs
    assert list(remedies_in(refusal.reason)) == [ShareHidden()]
    for data in by_template(game_of(seed), share_hidden=True):
        assert marks_in(data) == marks.shown | marks.needs
        assert lint(data) == []


def test_what_players_get_is_valid():
    put(MASTER, master_with_secrets(0, has_needs=True)[0])
    for data in by_template(share_hidden=True):
        assert invalid(data, original=MASTER.read_bytes()) == []


def test_libreoffice_calculates_what_players_get_as_it_does_the_master(office):
    master = put(MASTER, master_with_secrets(0, has_needs=True)[0]).read_bytes()
    original, *given = map(Saved, office.calculate([master, *by_template(share_hidden=True)]))
    for sheet in given:
        assert sheet.rows("Uso") == original.rows("Uso")
        assert sheet["out_running"] == original["out_running"]
        assert sheet.errors() == original.errors()


def home_made(cells, names=None):
    """A tab S whose column H is hidden, and a hidden tab T. Each has three hidden cells."""

    def prepare(book):
        book.active.column_dimensions["H"].hidden = True
        tab = book.create_sheet("T")
        tab.sheet_state = "hidden"
        for row in (1, 2, 3):
            book.active.cell(row, 8, row)
            tab.cell(row, 1, row)

    return workbook(cells, {"pc_name": "S!$A$9", **(names or {})}, prepare)


COLUMN, TAB = {"S!H1", "S!H2", "S!H3"}, {"T!A1", "T!A2", "T!A3"}


@always
@pytest.mark.parametrize(
    ("formula", "needed"),
    [
        ("=IF(TRUE,1,H2)", {"S!H2"}),
        ("=SUM(T!A:A)", TAB),
        ("=SUM(S:T!A2)", {"T!A2"}),
        ("=SUM(H1:INDEX(H3,1))", COLUMN),
        ("=SUMIF(C1:C2,1,T!A1)", {"T!A1", "T!A2"}),
        ("=SUMIF(C1:C2,1,H1)", {"S!H1", "S!H2"}),
        ('=INDIRECT("T!A2")', {"T!A2"}),
        ("=INDIRECT(C1)", COLUMN | TAB),
        ("=OFFSET(C1,0,5)", COLUMN),
        ("=second(1)", {"T!A2"}),
        ("=same_row", {"T!A3"}),
        ("=T!Z9", {"T"}),
    ],
)
def test_each_way_of_reading_a_hidden_cell_needs_it(formula, needed):
    names = {"second": "_xlfn.LAMBDA(_xlpm.x,T!$A$2)", "same_row": "T!$A1"}
    assert asked_about(home_made({"B3": formula}, names)) == needed


def in_white(prepare=lambda tab: None, **cells):
    """A master whose B2 has white text."""

    def paint(book):
        book.active["B2"].font = Font(color="FFFFFF")
        prepare(book.active)

    return workbook({"B1": "Cosa", "B2": "zq_white_1", **cells}, {"pc_name": "S!$A$9"}, paint)


@always
def test_white_text_that_a_formula_reads_goes_only_once_agreed():
    assert asked_about(in_white(C2="=LEN(B2)")) == {"S!B2"}
    assert marks_in(new(template=MASTER, share_hidden=True)) == {"zq_white_1"}


def test_a_cell_that_loses_its_unseen_text_keeps_its_fill():
    def on_blue(tab):
        tab["B2"].font, tab["B2"].fill = Font(color="000080"), PatternFill("solid", fgColor="000080")

    cell = Opened(new(template=put(MASTER, in_white(on_blue)))).book["S"]["B2"]
    assert (cell.value, cell.fill.fgColor.rgb) == (None, "00000080")


DARK = PatternFill("solid", fgColor="000000", bgColor="000000")


def with_automatic_ink(tab):
    tab["B2"].font, tab["B2"].fill = Font(), DARK


@pytest.mark.parametrize(
    "prepare",
    [
        lambda tab: setattr(tab["B2"], "fill", DARK),
        lambda tab: setattr(tab["B2"], "fill", GradientFill(stop=("000000", "FFFFFF"))),
        lambda tab: setattr(tab["B2"], "number_format", "[Red]@"),
        lambda tab: setattr(tab["B2"], "value", CellRichText([TextBlock(InlineFont(color="FF0000"), "zq_white_1")])),
        lambda tab: tab.conditional_formatting.add("B1:B3", FormulaRule(["TRUE"], fill=DARK)),
        lambda tab: tab.add_table(Table(displayName="Things", ref="B2:B3")),
        lambda tab: tab.add_table(
            Table(displayName="Things", ref="B1:B3", tableStyleInfo=TableStyleInfo("TableStyleDark1"))
        ),
    ],
    ids=["dark fill", "gradient", "red format", "red words", "conditional format", "table heading", "dark table"],
)
def test_text_that_may_show_against_its_background_is_no_secret(prepare):
    assert marks_in(new(template=put(MASTER, in_white(prepare)))) == {"zq_white_1"}


@pytest.mark.parametrize(("program", "given"), [(b"LibreOffice/25.2", {"zq_white_1"}), (b"Microsoft Excel", set())])
def test_automatic_text_on_black_goes_only_from_a_program_that_shows_it(program, given):
    master = rewritten(in_white(with_automatic_ink), "docProps/app.xml", rb"(?<=<Application>)[^<]*", program)
    assert marks_in(new(template=put(MASTER, master))) == given


def test_the_words_of_an_unseen_cells_number_format_stay_behind_too():
    master = in_white(lambda tab: setattr(tab["B2"], "number_format", '@" zq_format_1"'))
    assert marks_in(new(template=put(MASTER, master))) == set()


def test_a_conditional_format_that_changes_no_colour_shows_no_white_text():
    bold = FormulaRule(["TRUE"], font=Font(b=True))
    assert (
        marks_in(new(template=put(MASTER, in_white(lambda tab: tab.conditional_formatting.add("B1:B3", bold)))))
        == set()
    )


def with_a_map(margins):
    master = parts(workbook({}, {"pc_name": "S!$A$9"}, lambda book: book.active.add_image(picture("red"), "C4")))
    drawing = "xl/drawings/drawing1.xml"
    master[drawing] = master[drawing].replace(b"<a:stretch", b'<a:srcRect xmlns:a="%s" %s/><a:stretch' % (ART, margins))
    return zipped(master)


@always
def test_a_cropped_picture_goes_only_once_agreed():
    assert asked_about(with_a_map(b'r="40000"')) == {"S!C4"}
    assert "xl/media/image1.png" in parts(new(template=MASTER, share_hidden=True))


@pytest.mark.parametrize("margins", [b"", b'l="0"', b'l="-500"'])
def test_a_picture_of_which_nothing_is_cut_off_goes_unasked(margins):
    assert "xl/media/image1.png" in parts(new(template=put(MASTER, with_a_map(margins))))


def test_a_hidden_array_formula_is_needed_by_the_cells_that_it_fills_in_sight():
    assert asked_about(home_made({"H5": ArrayFormula("H5:I5", "=T!A1*{1,2}")})) == {"S!H5", "T!A1"}


def test_a_macro_may_need_any_hidden_cell():
    master = edited(sheet_of({}, edition="xlwings"), lambda editor, areas: editor.set_value((0, 90, 53), "zq_a_1"))
    assert marks_in(new(template=put("master.xlsm", master))) == set()
    project = with_modules(Book(master), (), [Module("Casa", "Sub Tirar()\r\nEnd Sub\r\n", is_standard=True)])
    assert asked_about(edited(master, lambda editor, _: set_macros(editor, project))) == {"Personaje!BA90"}


def test_of_a_linked_file_only_its_name_and_the_cells_that_are_read_go_once_agreed():
    def link(editor, _):
        link_to_a_file(editor, "zq_unused_1", ["zq_unused_2"])
        link_to_a_file(editor, "zq_path_1", ["zq_read_1", "zq_unread_1"])

    master = edited(home_made({"B1": "=LEN([2]Prices!A1)"}), link)
    assert asked_about(master) == {"prices.xlsx", "[prices.xlsx]Prices!A1"}
    data = new(template=MASTER, share_hidden=True)
    assert marks_in(data) == {"zq_read_1"}
    assert Opened(data).book["S"]["B1"].value == "=LEN('[1]Prices'!A1)"
    assert lint(data) == []


@cache
def master_with_a_hidden_item():
    blank = sheet_of({})
    spare = Saved(blank)["col_items_name"].index(None)
    master = Opened(with_rows(blank, "table_items", spare, [["zq_item_1", None, None, 5]]))
    cell = master.cell("col_items_name", spare)
    cell.parent.row_dimensions[cell.row].hidden = True
    return master.saved()


@pytest.mark.parametrize("give", [by_rules, by_template])
def test_a_hidden_row_of_a_catalogue_goes_only_once_agreed(give):
    put(MASTER, master_with_a_hidden_item())
    assert marks_in(" ".join(map(words_of, refusal_of(give).findings)).encode()) == {"zq_item_1"}
    for data in give(share_hidden=True):
        assert marks_in(data) == {"zq_item_1"}


@cache
def anas_sheet(name):
    sheet = Opened(sheet_of({"pc_name": name, "pc_gold": 77, "pc_notes": "zq_notes_1", "inv_item": ["zq_item_1"]}))
    sheet.cell("pc_gold").comment = Comment("zq_comment_1", "Ana")
    sheet.cell("inv_item", across=20).value = "zq_beside_1"
    sheet.cell("out_running").value = "zq_typed_1"
    sheet.book.worksheets[0].add_image(picture("blue"), "E40")
    sheet.book.create_sheet("Casa").append(["zq_layout_1", "=UPPER(pc_notes)", "=pc_notes&RAND()"])
    return edited(sheet.saved(), lambda editor, _: editor.store((len(editor.book.tabs) - 1, 1, 3), "zq_saved_1"))


@pytest.mark.parametrize(("name", "file"), [("zq_name_1", "master.xlsx"), (None, "sheet.xlsx")])
def test_a_master_that_is_somebody_gives_only_its_layout(name, file):
    master = put(file, anas_sheet(name))
    proposal = plan(plan_update, UpdateRequest(master), put("Bea.xlsx", sheet_of(SUPERMAZAS)))
    assert proposal.result.disclosure.role == "character"
    eva = new(template=master)
    for data in (eva, planned_bytes(proposal, "Bea.xlsx")):
        assert marks_in(data) == {"zq_layout_1"}
        assert [part for part in parts(data) if "media/" in part] == []
        assert lint(data) == []
    assert Saved(eva)["pc_gold"] is None


@pytest.mark.parametrize(("name", "file"), [("Maestra", "sheet.xlsx"), (None, "master.xlsx")])
def test_a_master_that_is_named_as_one_gives_its_starting_values(name, file):
    assert Saved(new(template=put(file, anas_sheet(name))))["pc_gold"] == 77


@pytest.mark.parametrize("typed", ["0.15", "=10%+5%", "{ours}+0.05", "=0.05+({bare})"])
def test_a_figure_that_the_character_has_over_a_result_is_theirs_too(typed):
    sheet = Opened(sheet_of({"pc_name": "Ana"}))
    cell = sheet.cell("out_xp_bonus")
    ours, cell.value = cell.value, typed.format(ours=cell.value, bare=cell.value[1:])
    assert Opened(new(template=put("Ana.xlsx", sheet.saved()))).cell("out_xp_bonus").value == ours


def test_but_not_one_that_came_from_an_earlier_master():
    master = Opened(sheet_of({"pc_name": "Maestra"}))
    rule = master.cell("out_xp_bonus").value = master.cell("out_xp_bonus").value + "+0.05"
    ana = put("Ana.xlsx", fill(new(template=put(MASTER, master.saved())), {"pc_gold": 5}))
    assert Opened(new(template=ana)).cell("out_xp_bonus").value == rule


def test_the_gear_that_a_home_made_character_adds_up_is_theirs_too():
    sheet = Saved(new(template=put("own.xlsx", attached(ficha(), ("class", "B2"), ("con", "B7")))))
    assert sheet["Mi equipo!A1"] == Saved(ficha())["Mi equipo!A1"]
    assert sheet["Mi equipo!A2:A4"] == [None] * 3
    assert sheet["Mi equipo!B2:B4"] == [None] * 3


@pytest.mark.parametrize("game", ["cyclopedia", "sombra"])
def test_our_own_workings_need_no_agreement_wherever_they_have_moved(game):
    book = Book(sheet_of({}, game))
    moved = with_rows_inserted(book, 0, book.areas["pc_strength"].top, 2).data
    for master in (moved, first_release({}, game)):
        assert Saved(new(template=put(MASTER, master))).errors() == []


def as_first_handed_out(master):
    """Copies a master as release 1.0 did: whole, and with a record of all of it."""
    book = Book(master)
    editor = Editor(book)
    whole = replace(blueprint_of(book), marks=marks_of(book), version=hashlib.sha256(master).hexdigest())
    add_hidden_tab(editor, "xlrules.template", lines := lines_of(Record(whole)))
    editor.define(RECORD_NAME, f"'xlrules.template'!$A$1:$A${len(lines)}")
    return fill(editor.to_bytes(), {"pc_name": "Ana", "pc_gold": 12})


def check_the_leak_is_taken_back(sheet, marks):
    proposal = update(sheet)
    data = planned_bytes(proposal, "Ana.xlsx")
    assert marks_in(data) - marks.shown == set()
    assert proposal.result.reports[0].detail.recovered == []
    assert Saved(data)["pc_gold"] == 12
    assert lint(data) == []
    assert update(data).result.reports[0].status == "unchanged"


def test_update_takes_back_what_an_older_release_gave_of_the_very_same_master():
    master, marks = master_with_secrets(0)
    check_the_leak_is_taken_back(with_shared_strings(as_first_handed_out(put(MASTER, master).read_bytes())), marks)


def test_update_takes_it_back_after_a_save_in_libreoffice(office):
    master, marks = master_with_secrets(0)
    [saved] = office.convert([as_first_handed_out(put(MASTER, master).read_bytes())], "xlsx")
    check_the_leak_is_taken_back(saved, marks)
