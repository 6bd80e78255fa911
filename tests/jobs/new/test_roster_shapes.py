"""However a roster is laid out, it gives the same sheets, and says what it passed over."""

import pytest

from tests.jobs.new.rosters import as_text, as_workbook, faults_of, from_roster, names_in, notes_by_cell, sheet
from tests.support.books import workbook
from tests.support.breadth import sampled
from tests.support.jobs import words_of

pytestmark = sampled(tests=3)

PLAIN = "Nombre;Fuerza;Oro\nAna;10;1200\nBruno;12;20\n"
SHAPES = {
    "Excel's first line": "sep=;\n" + PLAIN,
    "Markdown": "| **Nombre** | Fuerza | Oro |\n|:--|--:|---|\n| **Ana** | 10 | 1200 |\n| Bruno | 12 | 20 |\n",
    "pipes": "Nombre|Fuerza|Oro\nAna|10|1200\nBruno|12|20",
    "a chat": "Aquí tienes:\n```csv\n" + PLAIN + "```\nSi quieres, añado más\n",
    "empty rows and columns": ";;\n;Nombre;;Fuerza;Oro;\n\n;Ana;;10;1200;\n;;;\n;Bruno;;12;20;\n",
    "repeated headings": "Nombre;Fuerza;Oro\nAna;10;1200\nNombre;Fuerza;Oro\nBruno;12;20\n",
    "two tables": "Nombre;Fuerza\nBruno;12\n\nOro;Fuerza;Nombre\n1200;10;Ana\n",
    "a subtitle": PLAIN.replace("Bruno", "Personajes\nBruno"),
    "characters in columns": "Nombre;Ana;Bruno;Total\nFuerza;10;12;22\nOro;1200;20;1220\n",
    "quotes and spaces": '"NOMBRE", "fuerza:", "Oro (mo)"\n"Ana", "10", "1,200.00"\n"Bruno", "12", "20"\n',
    "Spanish figures": PLAIN.replace("1200", "1.200,00").replace(";10;", ";10,0;"),
    "numbered rows": ";PJ;Fuerza;Oro\n1;Ana;10;1200\n2;Bruno;12;-\n",
    "units": PLAIN.replace("Ana", ";;(mo)\nAna"),
    "a column that holds a heading's word": "Nombre;Tipo;Fuerza;Oro\nAna;PJ;10;1200\nBruno;PJ;12;20\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_characters(shape):
    proposal = from_roster(SHAPES[shape].encode())
    ana = sheet(proposal, "Ana")
    assert sorted(names_in(proposal)) == ["Ana", "Bruno"]
    assert ana["pc_strength"] == 10
    assert ana["pc_gold"] == 1200
    assert sheet(proposal, "Bruno")["pc_strength"] == 12


def test_a_workbook_with_a_merged_title_and_a_sum():
    cells = {"A1": "El grupo", "A3": "Nombre", "B3": "Oro", "A4": "Ana", "B4": 30, "A5": "Total", "B5": "=SUM(B4:B4)"}
    proposal = from_roster(workbook(cells, prepare=lambda book: book.active.merge_cells("A1:B1")), "l.xlsx")
    assert names_in(proposal) == ["Ana"]
    assert list(notes_by_cell(proposal)) == ["row 1 (A1)", "row 5 (A5)"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("TOTAL;;1220", "totals"),
        ("Totales:;22;1.220 mo", "totals"),
        ("Suma;22", "totals"),
        ("Promedio del grupo;11;610,5", "averages"),
        ("Nota: Ana llega tarde", "a note"),
        ("Falta el equipo de Ana.", "a note"),
        ("# Carla;9;5", "a note"),
        ("```", "code fence"),
    ],
)
def test_a_line_that_is_no_character_is_passed_over_and_said(line, said):
    proposal = from_roster(f"Nombre;Fuerza;Oro\nAna;10;1200\n{line}\n".encode())
    assert names_in(proposal) == ["Ana"]
    assert said in notes_by_cell(proposal)["row 3 (A3)"]


def test_characters_that_only_look_like_something_else():
    text = "Nombre;Clase;Fuerza\nSuma;mago;9\nMedia Luna;;9\nBruno Jr.\n\nDex;;9\n"
    assert names_in(from_roster(text.encode())) == ["Suma", "Media Luna", "Bruno Jr", "Dex"]


def test_a_plain_list_of_names_is_not_read_sideways():
    assert names_in(from_roster(b"Nombre,\nDex,\nCon,\n")) == ["Dex", "_Con"]


@pytest.mark.parametrize(
    ("heading", "said"),
    [
        ("Observaciones", 'no box for "Observaciones"'),
        ("Descripción", 'no box for "Descripción"'),
        ("Notas del DJ", 'no box for "Notas del DJ"'),
        ("Mod. Fuerza", 'no box for "Mod. Fuerza"'),
        ("Raza", "sombra"),
        ("CA", 'works out "CA" itself'),
        ("Clase de armadura", "works out"),
        ("Speed", "works out"),
        ("#Destreza", "begins with #"),
    ],
)
def test_a_column_without_a_box_is_passed_over_and_said(heading, said):
    proposal = from_roster(as_text([["Nombre", heading, "Fuerza"], ["Ana", "7", "10"]]))
    note = notes_by_cell(proposal)["row 1 (B1)"]
    assert said in note
    assert note.endswith('passed over: "7"')
    assert sheet(proposal, "Ana")["pc_strength"] == 10


@pytest.mark.parametrize(("heading", "label"), [("Destresa", "destreza"), ("Nivle", "nivel"), ("Oro inicial", "oro")])
def test_a_likely_slip_is_refused_with_the_nearest_label(heading, label):
    [fault] = faults_of(as_text([["Nombre", heading], ["Ana", "7"]]))
    assert str(fault.cell) == "row 1 (B1)"
    assert f'nearest: "{label}"' in words_of(fault)


@pytest.mark.parametrize(
    ("text", "cell", "said"),
    [
        (PLAIN + "\nRevisado\n", "row 5 (A5)", 'is "Revisado" a character?'),
        ('Nombre;Notas\nAna;"coja\nBruno;tuerto\n', "row 2 (B2)", "never closed"),
        ("Nombre;Ana;Bruno\nFuerza;10;mucha\n", "row 2 (C2)", '"mucha" is not a number'),
        ("| Nombre | Fuerza |\n|--|--|\n| Ana | mucha |\n", "row 3 (B3)", '"mucha" is not a number'),
        ("Nombre   Fuerza\nAna   10\n", "", "all in one cell"),
    ],
)
def test_what_cannot_be_read_is_named_where_it_stands(text, cell, said):
    [fault] = faults_of(text.encode())
    assert str(fault.cell) == cell
    assert said in words_of(fault)


def test_a_second_tab_of_characters_is_not_passed_over_in_silence():
    def add(book):
        tab = book.create_sheet("PNJ")
        tab.append(["Nombre", "Oro"])
        tab.append(["Bruno", 5])

    proposal = from_roster(workbook({"A1": "Nombre", "B1": "Oro", "A2": "Ana"}, prepare=add), "l.xlsx")
    assert names_in(proposal) == ["Ana"]
    assert "a file of its own" in notes_by_cell(proposal)["row 1 (PNJ!A1)"]


@pytest.mark.parametrize(("count", "build", "file"), [(201, as_text, "l.csv"), (3000, as_workbook, "l.xlsx")])
def test_too_many_characters_are_refused(count, build, file):
    [fault] = faults_of(build([["Nombre", "Oro"], *([f"a{number}", 1] for number in range(count))]), file)
    assert "more than 200 characters" in words_of(fault)
