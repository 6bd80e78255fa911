"""Making and reading workbooks in tests. What is read back is read by openpyxl, not by our own reader."""

import io
import pickle
import re
import zipfile
from functools import cache, cached_property, lru_cache
from pathlib import Path

import openpyxl
from lxml import etree
from openpyxl.utils.cell import range_boundaries
from openpyxl.workbook.defined_name import DefinedName

from tests.support.lint import lint
from xlrules.character.attach import attach
from xlrules.character.create import blank_sheet, fill
from xlrules.character.opening import open_character
from xlrules.character.passport import next_passport, with_passport
from xlrules.character.saved_values import save_values
from xlrules.games import RULESET
from xlrules.layout.format import Design
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID, RELATIONSHIP_TYPES
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book

SUPERMAZAS = {"pc_name": "Supermazas", "pc_strength": 18, "inv_item": ["coraza", "escudo", "espada normal"]}
PUTAMIERDUS = {"pc_name": "Putamierdus", "pc_strength": 5, "inv_item": ["libro de magia", "daga"]}
GORP = {"pc_name": "Gorp", "pc_strength": 14, "pc_armour": "camisote de mallas", "pc_athletics": 5}
# The parts of a workbook that change when it gains a tab, such as the hidden one with the record.
LISTS_OF_TABS = {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}
_BOOKKEEPING = {"xlrules-backups", "xlrules-history.jsonl"}
# The only parts of a workbook that attaching may change.
_PATCHED = {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"}


# The package remembers only a few, and a test that makes sheets with other rules would push these out.
_blank_once = cache(blank_sheet)


@lru_cache(maxsize=256)
def _filled_once(blank, pickled_entries):
    """The entries come pickled, since lists cannot be hashed, and since True would be taken for 1."""
    return fill(blank, pickle.loads(pickled_entries))


def typed_in(entries, game="cyclopedia", lang="es", edition="portable"):
    return _filled_once(_blank_once(game, lang, edition), pickle.dumps(entries))


def first_release(entries, game="cyclopedia", lang="es"):
    """A sheet of format 1, from a template as that release made it."""
    blank = Path(__file__).parents[1] / "data" / "format-1-blank" / f"{game}-{lang}.xlsx"
    return _filled_once(blank.read_bytes(), pickle.dumps(entries))


def recalculated(data):
    result = save_values(open_character(data)).data
    assert lint(result) == []
    return result


_recalculated_once = lru_cache(maxsize=256)(recalculated)


def sheet_of(entries, game="cyclopedia", lang="es", edition="portable"):
    return _recalculated_once(typed_in(entries, game, lang, edition))


def with_functions(data, edition, lang):
    return attach(Book(data), Design("both", lang, edition))


def put(path, data):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def rewritten(data, part, pattern, replacement):
    contents = parts(data)
    contents[part], count = re.subn(pattern, replacement, contents[part])
    assert count
    return zipped(contents)


def without_values(data):
    def wipe(xml):
        return re.sub(rb"(</f>|<f\b[^>]*/>)<v\b[^>]*(?:/>|>[^<]*</v>)", rb"\1", xml)

    return zipped({name: wipe(xml) if "worksheets/" in name else xml for name, xml in parts(data).items()})


def saved_as(data, value):
    """Gives every formula of the first tab that has none this saved number."""
    return rewritten(data, "xl/worksheets/sheet1.xml", rb"</f><v ?/>|</f><v></v>", b"</f><v>%d</v>" % value)


def unmarked(data):
    return rewritten(data, "xl/workbook.xml", rb' fullCalcOnLoad="1"', b"")


def is_marked(data):
    """To calculate on opening."""
    return b'fullCalcOnLoad="1"' in parts(data)["xl/workbook.xml"]


def edited(data, change):
    """`change` takes an Editor and the workbook's named areas."""
    book = Book(data)
    editor = Editor(book)
    change(editor, book.areas)
    return editor.to_bytes()


def retyped(data, row, column, value, tab=0):
    return edited(data, lambda editor, _: editor.set_value((tab, row, column), value))


def linked_to(data, file):
    """Gives the workbook a link to another file, which its formulas call [1]."""

    def link(editor, _):
        part, kind = "xl/externalLinks/externalLink1.xml", f"{RELATIONSHIP_TYPES}/externalLink"
        id = editor.package.add("xl/workbook.xml", part, f'<externalLink xmlns="{MAIN[1:-1]}"/>'.encode(), kind, "x")
        rels = (
            f'<Relationships><Relationship Id="rId1" Type="p" Target="{file}" TargetMode="External"/></Relationships>'
        )
        editor.package.write("xl/externalLinks/_rels/externalLink1.xml.rels", rels.encode())
        links = editor.section("externalReferences")
        links.append(links.makeelement(MAIN + "externalReference", {RELATIONSHIP_ID: id}))

    return edited(data, link)


def with_rows(data, table, first, rows):
    """Types rows into a table from row `first`, past its end if need be."""

    def change(editor, areas):
        tab, top, left = areas[table].first
        for down, row in enumerate(rows, first):
            for across, value in enumerate(row):
                editor.set_value((tab, top + down, left + across), value)

    return edited(data, change)


def workbook(cells, names=None, prepare=None):
    """A bare workbook of one tab, S."""
    book = openpyxl.Workbook()
    book.active.title = "S"
    for address, value in cells.items():
        book.active[address] = value
    for name, text in (names or {}).items():
        book.defined_names[name] = DefinedName(name, attr_text=text)
    if prepare:
        prepare(book)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@lru_cache(maxsize=8)
def _unread(data):
    """A workbook whose tabs are parsed only when they are asked for."""
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)


@lru_cache(maxsize=16)
def _cells_on(data, title):
    tab = _unread(data)[title]
    tab.reset_dimensions()  # a patch may write outside the size that a tab declares
    return {(cell.row, cell.column): cell for row in tab.rows for cell in row if cell.value is not None}


class Saved:
    """A workbook's saved values, by defined name or by an address. One with no title is on its first tab."""

    def __init__(self, source):
        self._data = source if isinstance(source, bytes) else Path(source).read_bytes()

    @cached_property
    def book(self):
        """Whole, with its styles and pictures, which takes several times as long as reading a value."""
        return openpyxl.load_workbook(io.BytesIO(self._data), data_only=True)

    @property
    def titles(self):
        return _unread(self._data).sheetnames

    @property
    def names(self):
        return _unread(self._data).defined_names

    def rows(self, title):
        """From A1 to the last row and column that have a value."""
        values = {at: cell.value for at, cell in _cells_on(self._data, title).items()}
        rows, columns = (range(1, max(numbers) + 1) for numbers in zip(*values, strict=True))
        return [tuple(values.get((row, column)) for column in columns) for row in rows]

    def _find(self, key):
        if key not in self.names:
            title, _, address = key.rpartition("!")
            return title or self.titles[0], address
        [(title, address)] = self.names[key].destinations
        return title, address.replace("$", "")

    def cells(self, key):
        title, address = self._find(key)
        return self.book[title][address]

    def __getitem__(self, key):
        title, address = self._find(key)
        cells, (left, top, _, bottom) = _cells_on(self._data, title), range_boundaries(address)
        values = [cells[row, left].value if (row, left) in cells else None for row in range(top, bottom + 1)]
        return values if ":" in address else values[0]

    def errors(self):
        cells = (cell for tab in _unread(self._data).worksheets for cell in _cells_on(self._data, tab.title).values())
        return [f"{cell.parent.title}!{cell.coordinate}" for cell in cells if cell.data_type == "e"]


def cell_of(data, name, row=0):
    """As a message names it."""
    book = Book(data)
    tab, top, left = book.areas[name].first
    return book.label((tab, top + row, left))


def with_formula(data, name, formula):
    return edited(data, lambda editor, areas: editor.set_formula(areas[name].first, formula))


def contents(folder):
    """Each file but the backups and the history, by its path within the folder."""
    files = (path for path in Path(folder).rglob("*") if path.is_file() and _BOOKKEEPING.isdisjoint(path.parts))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def check_nothing_is_lost(original, attached):
    before, after = parts(original), parts(attached)
    assert {name for name in before if before[name] != after[name]} <= _PATCHED
    assert Book(original).names.items() <= Book(attached).names.items()
    for section in etree.fromstring(before["xl/styles.xml"]).iterchildren("{*}fonts", "{*}fills", "{*}cellXfs"):
        kept = etree.fromstring(after["xl/styles.xml"]).find(section.tag)[: len(section)]
        assert list(map(etree.tostring, kept)) == list(map(etree.tostring, section))
    assert set(lint(attached)) <= set(lint(original))


def with_own_identity(data):
    """Makes a sheet another character than any of its name."""
    return with_passport(data, next_passport(None, None))


# The first free row of Cyclopedia's catalogue, counted from 0.
SPARE_ITEM = len(RULESET.tables["items"].rows)
