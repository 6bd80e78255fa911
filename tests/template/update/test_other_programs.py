"""What Excel and other programs put in a sheet or a master comes through an update."""

from pathlib import Path

import pytest
from lxml import etree
from openpyxl.comments import Comment
from openpyxl.worksheet.datavalidation import DataValidation
from pyopenvba import ExcelFile

from tests.support.books import SUPERMAZAS, Saved, edited, first_release, parts, put, rewritten, sheet_of
from tests.support.breadth import wide_only
from tests.support.updating import Opened, as_release_1_recorded, on_master, updated
from tests.support.validator import invalid
from xlrules.character.create import fill
from xlrules.hosts.xlwings.macros import Module
from xlrules.workbook.package import xml
from xlrules.workbook.read.book import Book

pytestmark = wide_only

OFFICE = "http://schemas.microsoft.com/office"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
BAGS = f"{OFFICE}/spreadsheetml/2022/featurepropertybag"
RICH = f"{OFFICE}/spreadsheetml/2017/richdata"
THREADS = f"{OFFICE}/spreadsheetml/2018/threadedcomments"
REVISION = f"{OFFICE}/spreadsheetml/2014/revision"
NEWER = f'xmlns:x14="{OFFICE}/spreadsheetml/2009/9/main" xmlns:xm="{OFFICE}/excel/2006/main"'
FIRST_TAB = "xl/worksheets/sheet1.xml"
THREAD, REPLY, PERSON = (f"{{{digit * 8}-2222-4333-8444-555555555555}}" for digit in "123")


def with_part(data, owner, part, content, relationship, content_type):
    content_type = f"application/vnd.{content_type}+xml"
    return edited(data, lambda editor, _: editor.package.add(owner, part, content.encode(), relationship, content_type))


def found(path, folder, tag):
    """The elements with a tag, in all the parts of a folder."""
    contents = parts(Path(path).read_bytes())
    names = (name for name in contents if folder in name and not name.endswith(".rels"))
    return [element for name in names for element in etree.fromstring(contents[name]).iter("{*}" + tag)]


def moved(xlrules, original, *options):
    updated(xlrules, put("a.xlsx", original), *options, twice=True)
    assert invalid(Path("a.xlsx").read_bytes(), original=original) == []


def with_check_box(data, name, default):
    bags = (
        f'<FeaturePropertyBags xmlns="{BAGS}"><bag type="Checkbox"><i k="default">{default}</i></bag>'
        '<bag type="XFControls"><bagId k="CellControl">0</bagId></bag>'
        '<bag type="XFComplement"><bagId k="XFControls">1</bagId></bag>'
        '<bag type="XFComplements" extRef="XFComplementsMapperExtRef">'
        '<a k="MappedFeaturePropertyBags"><bagId>2</bagId></a></bag></FeaturePropertyBags>'
    )
    style = (
        '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"><extLst>'
        f'<ext uri="{{C7286773-470A-42A8-94C5-96B5CB345126}}" xmlns:xfpb="{BAGS}"><xfpb:xfComplement i="0"/></ext>'
        "</extLst></xf></cellXfs>"
    )
    number = len(etree.fromstring(parts(data)["xl/styles.xml"]).find("{*}cellXfs"))
    data = rewritten(data, "xl/styles.xml", rb'<cellXfs count="\d+"', b"<cellXfs")
    data = rewritten(data, "xl/styles.xml", b"</cellXfs>", style.encode())
    data = edited(data, lambda editor, areas: editor.element(areas[name].first).set("s", str(number)))
    link, part = f"{OFFICE}/2022/11/relationships/FeaturePropertyBag", "xl/featurePropertyBag/featurePropertyBag.xml"
    return with_part(data, "xl/workbook.xml", part, bags, link, "ms-excel.featurepropertybag")


def check_box_default(path, name):
    """Follows a cell's style through the bags, to its check box."""
    book, address = Book(Path(path).read_bytes()), Opened(path).cell(name).coordinate
    cell = book.package.tree(book.tabs[book.areas[name].tab].part).find(f".//*[@r='{address}']")
    style = book.package.tree("xl/styles.xml").find("{*}cellXfs")[int(cell.get("s"))]
    bags = found(path, "featurePropertyBag", "bag")
    [listed] = (bag[0] for bag in bags if bag.get("type") == "XFComplements")
    bag = bags[int(listed[int(style.find(".//{*}xfComplement").get("i"))].text)]
    while bag.get("type") != "Checkbox":
        bag = bags[int(bag[0].text)]
    return bag[0].text


def test_a_masters_check_box_travels(xlrules):
    moved(xlrules, sheet_of(SUPERMAZAS), "--to", put("m.xlsx", with_check_box(sheet_of({}), "pc_player", 1)))
    assert check_box_default("a.xlsx", "pc_player") == "1"


@pytest.mark.parametrize(("own", "bags"), [("1", 4), ("2", 7)])
def test_it_joins_the_sheets_own(xlrules, own, bags):
    master = put("m.xlsx", with_check_box(sheet_of({}), "pc_player", 1))
    updated(xlrules, put("a.xlsx", with_check_box(sheet_of(SUPERMAZAS), "pc_alignment", own)), "--to", master)
    assert check_box_default("a.xlsx", "pc_player") == "1"
    assert check_box_default("a.xlsx", "pc_alignment") == own
    assert len(found("a.xlsx", "featurePropertyBag", "bag")) == bags


def master_with_rich_value(structure, value):
    master = Opened(sheet_of({}))
    master.book.create_sheet("Filtro")["A1"] = "marca"
    data = master.saved()

    def mark(editor, _):
        editor.set_formula(cell := (len(editor.book.tabs) - 1, 1, 1), "_xlfn._xlws.FILTER(B1:B2,B1:B2>10)", array=True)
        editor.element(cell).attrib.update({"t": "e", "vm": "1"})
        xml.add(editor.element(cell), f"{{{MAIN}}}v").text = "#VALUE!"

    metadata = (
        f'<metadata xmlns="{MAIN}"><metadataTypes><metadataType name="XLRICHVALUE" minSupportedVersion="120000"/>'
        '</metadataTypes><futureMetadata name="XLRICHVALUE"><bk><extLst>'
        '<ext uri="{3e2802c4-a4d2-4d8b-9148-e3be6c30e623}">'
        f'<rvb xmlns="{RICH}" i="0"/></ext></extLst></bk></futureMetadata>'
        '<valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>'
    )
    link = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/sheetMetadata"
    kind = "openxmlformats-officedocument.spreadsheetml.sheetMetadata"
    data = with_part(edited(data, mark), "xl/workbook.xml", "xl/metadata.xml", metadata, link, kind)
    for kind, content in (
        ("rdRichValue", f'<rvData xmlns="{RICH}" count="1"><rv s="0"><v>{value}</v></rv></rvData>'),
        ("rdRichValueStructure", f'<rvStructures xmlns="{RICH}" count="1">{structure}</rvStructures>'),
    ):
        link, part = f"{OFFICE}/2017/06/relationships/{kind}", f"xl/richData/{kind.lower()}.xml"
        data = with_part(data, "xl/workbook.xml", part, content, link, f"ms-excel.{kind.lower()}")
    return put("m.xlsx", data)


def test_a_newer_error_in_a_master_is_no_picture(xlrules):
    moved(xlrules, sheet_of({}), "--to", master_with_rich_value('<s t="_error"><k n="errorType" t="i"/></s>', 13))
    assert "Filtro" in Saved("a.xlsx").titles
    assert [cell for cell in found("a.xlsx", "worksheets", "c") if cell.get("vm")] == []


def test_a_picture_in_a_masters_cell_is_still_refused(xlrules):
    master = master_with_rich_value('<s t="_localImage"><k n="_rvRel:LocalImageIdentifier" t="i"/></s>', 0)
    assert "a picture inside a cell" in xlrules("update", put("a.xlsx", sheet_of({})), "--to", master).text


def checked(sheet, tab, cells, *settings, **more):
    sheet.book[tab].add_data_validation(DataValidation(*settings, sqref=cells, **more))
    return sheet


def checks_at(path, tab, address):
    """The first formula of each validation on a cell."""
    checks = Opened(path).book[tab].data_validations.dataValidation
    return [each.formula1 for each in checks if address in each.sqref]


def test_every_form_of_dropdown_and_check(xlrules):
    sheet = Opened(sheet_of(SUPERMAZAS))
    sheet.book.create_sheet("Listas").append(["uno"])
    sheet.define("mías", "Listas!$A$1:$A$2")
    forms = {"H3 H9": '"uno,dos"', "H4": "Listas!$A$1:$A$2", "H6": "mías", "H7": "Inventario!$A$5:$A$64"}
    for cells, source in forms.items():
        checked(sheet, "Personaje", cells, "list", source)
    checked(sheet, "Personaje", "H8", "whole", "1", "6")
    newer = (
        f'<extLst><ext uri="{{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}}" {NEWER}><x14:dataValidations count="1">'
        '<x14:dataValidation type="list"><x14:formula1><xm:f>Inventario!$A$5:$A$9</xm:f></x14:formula1>'
        "<xm:sqref>H5</xm:sqref></x14:dataValidation></x14:dataValidations></ext></extLst></worksheet>"
    )
    moved(xlrules, rewritten(sheet.saved(), FIRST_TAB, b"</worksheet>", newer.encode()), "--lang", "en")
    [newer] = (each for each in found("a.xlsx", "worksheets", "dataValidation") if "sqref" not in each.attrib)
    assert list(newer.itertext()) == ["'Inventory'!$A$5:$A$9", "H5"]
    with pytest.warns(UserWarning, match="extension"):  # openpyxl does not know the newer form
        checks = {row: checks_at("a.xlsx", "Character", f"H{row}") for row in (3, 4, 6, 7, 8, 9)}
    assert checks == {
        3: ['"uno,dos"'],
        4: ["Listas!$A$1:$A$2"],
        6: ["mías"],
        7: ["'Inventory'!$A$5:$A$64"],
        8: ["1"],
        9: ['"uno,dos"'],
    }


def test_a_conditional_format_in_the_newer_form(xlrules):
    sheet = Opened(first_release(SUPERMAZAS))
    newer = (
        f'<extLst><ext uri="{{78C0D931-6437-407d-A8EE-F0AAD7539E65}}" {NEWER}><x14:conditionalFormattings>'
        '<x14:conditionalFormatting><x14:cfRule type="expression" priority="99"><xm:f>Inventario!$B$5=0</xm:f>'
        f"<x14:dxf><font><b/></font></x14:dxf></x14:cfRule><xm:sqref>{sheet.cell('pc_hp').coordinate}</xm:sqref>"
        "</x14:conditionalFormatting></x14:conditionalFormattings></ext></extLst></worksheet>"
    )
    moved(xlrules, rewritten(sheet.saved(), FIRST_TAB, b"</worksheet>", newer.encode()), "--lang", "en")
    [newer] = found("a.xlsx", "worksheets", "conditionalFormattings")
    assert list(newer.itertext()) == ["'Inventory'!$B$5=0", Opened(sheet_of({})).cell("pc_hp").coordinate]


def test_their_dropdown_takes_the_place_of_ours_on_its_cells_alone(xlrules):
    sheet = checked(Opened(sheet_of({})), "Inventario", "A7:A8", "list", '"ídolo,zanfoña"')
    moved(xlrules, sheet.saved(), "--lang", "en")
    assert checks_at("a.xlsx", "Inventory", "A7") == ['"ídolo,zanfoña"']
    assert checks_at("a.xlsx", "Inventory", "A6") == ["col_items_name"]
    assert checks_at("a.xlsx", "Inventory", "A9") == ["col_items_name"]


def test_a_dropdown_that_the_gm_withdraws_goes_and_the_players_like_it_stays(xlrules):
    master = checked(Opened(sheet_of({})), "Personaje", "H3", "list", "Inventario!$A$5:$A$9")
    sheet = checked(Opened(on_master(xlrules, master.saved())), "Personaje", "H9", "list", "Inventario!$A$5:$A$9")
    updated(xlrules, put("a.xlsx", sheet.saved()), "--to", put("m.xlsx", sheet_of({})))
    assert checks_at("a.xlsx", "Personaje", "H3") == []
    assert checks_at("a.xlsx", "Personaje", "H9") == ["Inventario!$A$5:$A$9"]


def test_without_a_record_of_rules_one_that_the_whole_party_has_was_the_masters(xlrules):
    master = checked(Opened(sheet_of({})), "Personaje", "H3", "whole", "1", "6")
    blank = as_release_1_recorded(on_master(xlrules, master.saved()).read_bytes())
    put("party/Ana.xlsx", checked(Opened(blank), "Personaje", "H9", "whole", "2", "6").saved())
    put("party/Eva.xlsx", fill(blank, {"pc_name": "Eva"}))
    xlrules("update", "party", "--to", put("m.xlsx", sheet_of({})))
    assert checks_at("party/Ana.xlsx", "Personaje", "H3") == []
    assert checks_at("party/Ana.xlsx", "Personaje", "H9") == ["2"]


def test_nor_does_one_keep_what_that_master_hid(xlrules):
    master = checked(Opened(sheet_of({})), "Personaje", "H3", "list", "Trama!$A$1:$A$2")
    master.book.create_sheet("Trama")["A1"] = "el traidor"
    sheet = Opened(as_release_1_recorded(on_master(xlrules, master.saved()).read_bytes()))
    sheet.book["Trama"].sheet_state = "hidden"
    updated(xlrules, put("a.xlsx", sheet.saved()), "--to", put("m.xlsx", sheet_of({})))
    assert "el traidor" not in Opened("a.xlsx").contents()


def with_thread(data, ids):
    """Puts a resolved thread on the Strength, as Excel saves one: beside a plain comment that has its id."""
    cell = (sheet := Opened(data)).cell("pc_strength")
    cell.comment = Comment(" ".join(ids), f"tc={THREAD}", height=222, width=333)
    said = f'<comment xmlns:xr="{REVISION}" xr:uid="{THREAD}" '
    data = rewritten(sheet.saved(), "xl/comments/comment1.xml", b"<comment ", said.encode())
    replies = "".join(
        f'<threadedComment ref="{cell.coordinate}" personId="{PERSON}" id="{id}" '
        + ('done="1"' if id == THREAD else f'parentId="{THREAD}"')
        + "><text>Hola</text></threadedComment>"
        for id in ids
    )
    link, part = f"{OFFICE}/2017/10/relationships", "xl/threadedComments/threadedComment1.xml"
    threads = f'<ThreadedComments xmlns="{THREADS}">{replies}</ThreadedComments>'
    data = with_part(data, FIRST_TAB, part, threads, f"{link}/threadedComment", "ms-excel.threadedcomments")
    people = f'<personList xmlns="{THREADS}"><person displayName="Ana" id="{PERSON}"/></personList>'
    return with_part(data, "xl/workbook.xml", "xl/persons/person.xml", people, f"{link}/person", "ms-excel.person")


def test_a_thread_comes_whole_to_its_boxs_new_place(xlrules):
    moved(xlrules, with_thread(first_release(SUPERMAZAS), [THREAD, REPLY]))
    cell, [comment] = Opened("a.xlsx").cell("pc_strength"), found("a.xlsx", "comments", "comment")
    opening, reply = found("a.xlsx", "threadedComments", "threadedComment")
    [shape] = found("a.xlsx", ".vml", "shape")
    assert comment.get(f"{{{REVISION}}}uid") == THREAD
    assert cell.comment.author == f"tc={THREAD}"
    assert opening.get("done") == "1"
    assert reply.get("parentId") == THREAD
    assert reply.get("ref") == cell.coordinate
    assert "width:333px;height:222px" in shape.get("style")
    assert shape.findtext(".//{*}Row") == str(cell.row - 1)


def test_a_thread_on_a_cell_where_the_gm_has_a_comment(xlrules):
    master = Opened(sheet_of({}))
    master.cell("pc_strength").comment = Comment("De 3 a 18", "DJ")
    moved(xlrules, with_thread(sheet_of(SUPERMAZAS), [THREAD]), "--to", put("m.xlsx", master.saved()))
    [comment] = found("a.xlsx", "comments", "comment")
    assert comment.get(f"{{{REVISION}}}uid") == THREAD
    assert Opened("a.xlsx").cell("pc_strength").comment.author == f"tc={THREAD}"
    assert Opened("a.xlsx").cell("pc_strength").comment.text == f"De 3 a 18\n\n{THREAD}"


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ('X = A.VALUE & "Sí"  \' Un "Texto\r\nY = 1', True),
        ('x = a.Value & "sí" \' un "texto\r\ny = 1', False),
        ('x = a.Value & "S í" \' un "texto\r\ny = 1', False),
    ],
)
def test_code_is_compared_without_case_outside_strings(other, is_same):
    source = 'x = a.Value & "Sí" \' un "texto\r\ny = 1'
    assert (Module("Dados", source, True).mark == Module("DADOS", other, True).mark) == is_same


def test_our_macros_are_still_ours_once_the_editor_has_changed_their_case(xlrules):
    with ExcelFile(put("a.xlsm", sheet_of(SUPERMAZAS, edition="xlwings"))) as book:
        source = book.get_module("XlrulesFunctions")
        book.set_module(
            "XlrulesFunctions", source.replace("Function SPEED", "Function Speed").replace("Plain", "plain")
        )
        book.save()
    assert xlrules("update", "a.xlsm", "--json").sheet["status"] == "unchanged"
    assert updated(xlrules, "a.xlsm", "--edition", "portable")["renamed"] == "a.xlsx"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("Sub Auto_Open()\r\nEnd Sub", "refused"),
        ("Private Sub auto_open()\r\nEnd Sub", "refused"),
        ("Function Speed()\r\nEnd Function", "refused"),
        ("Private Function Speed()\r\nEnd Function\r\nSub Plain()\r\nEnd Sub", "updated"),
    ],
)
def test_no_procedure_is_defined_twice(xlrules, code, status):
    with ExcelFile(put("a.xlsm", sheet_of(SUPERMAZAS, edition="xlwings"))) as book:
        project = book.vba_project()
        project.add_module("Dados", f"{code}\r\n")
        project.delete_module("XlrulesFunctions")
        book.save()
    report = xlrules("update", "a.xlsm", "--edition", "xlwings", "--json").sheet
    assert report["status"] == status
    assert ("its module Dados has" in str(report["problems"])) == (status == "refused")
