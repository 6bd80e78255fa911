"""The xlwings route, checked by other people's code: xlwings' server, a VBA interpreter and oletools."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
from oletools.olevba import VBA_Parser
from openpyxl.utils import FORMULAE
from pyopenvba.apps.excel import ExcelApplication

from tests.support.books import SUPERMAZAS, Saved, parts, put, sheet_of
from tests.support.calls import calls
from tests.support.lint import lint
from xlrules.games import RULESET
from xlrules.games.plans import plan_of
from xlrules.hosts.lambdas import lambda_formulas
from xlrules.hosts.xlwings.build import build_addin
from xlrules.hosts.xlwings.wrappers import MODULE_NAME, names_read, wrappers
from xlrules.rules.values import CellError
from xlrules.workbook.book import Book

# As COM hands them over.
MISSING, DIV_0, SPILL = -2147352572, -2146826281, -2146826243


def through_xlwings(requests):
    script = Path(__file__).parents[1] / "support" / "com.py"
    done = subprocess.run(
        [sys.executable, "-P", script], input=pickle.dumps(requests), capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)


def as_com(name, arguments, absent, rules=MISSING):
    values = [DIV_0 if isinstance(value, CellError) else absent if value is None else value for value in arguments]
    return name, (*values, *[absent] * (len(RULESET.functions[name].parameters) - len(values)), rules)


def rules_from(book, name):
    """What the wrapper collects: each name, then its Value2."""
    grids = ((n, book.grid(book.areas[n])) for n in names_read(RULESET.functions[name]))
    return tuple(x for n, grid in grids for x in (n, grid[0][0] if len(grid) == 1 else tuple(map(tuple, grid))))


@pytest.fixture(scope="module")
def served():
    own = Book(sheet_of({}, lang="es", edition="xlwings"))
    housed = Book(sheet_of({"rule_cn_per_bonus": 50, "col_materials_hardness": [7]}, lang="en", edition="xlwings"))
    requests = [(as_com(name, arguments, MISSING), expected) for name, arguments, expected in calls()]
    requests += [
        (as_com(name, arguments, None, rules_from(own, name)), expected) for name, arguments, expected in calls()
    ]
    requests += [
        (as_com("SPEED", [660.0, 18.0], None, rules_from(housed, "SPEED")), 90),
        (as_com("OBJECTHP", ["madera"], None, rules_from(housed, "OBJECTHP")), 21),
        (as_com("LOADGRADE", [17.0, 10.0], None, rules_from(housed, "LOADGRADE")), "medium"),
        (as_com("SPEED", [660.0, 18.0], None, ("rule_cn_per_bonus", "")), "#VALUE!"),
        (as_com("CARGA", [((500.0, None), ("100 cn", 60.0)), 18.0], None), 360),
        (as_com("CARGA", [((500.0,), (DIV_0,))], None), "#DIV/0!"),
        (as_com("SPEED", [660.0, SPILL], None), "#SPILL!"),
    ]
    return requests, *through_xlwings([request for request, _ in requests])


def test_every_case_through_the_real_server(served):
    requests, results, _, _ = served
    assert results == [str(e) if isinstance(e, CellError) else e for _, e in requests]


def test_the_whole_catalogue_is_exposed_with_help(served):
    metadata = served[2]
    assert list(metadata)[:4] == ["SPEED", "CARGA", "SWIMPENALTY", "OBJECTHP"]
    assert set(metadata) == set(RULESET.functions)
    for function in metadata.values():
        helps = [function["ret"]["doc"], *(argument["doc"] for argument in function["args"])]
        assert all(5 < len(text) <= 255 and "Positional" not in text for text in helps)


def test_the_module_imports_without_windows():
    from xlrules.hosts.xlwings import functions

    assert functions.SPEED(660, 18) == 120


def test_our_wrappers_call_as_the_stock_ones_do(served):
    stock, ours = served[3], wrappers("en")
    for name in RULESET.functions:
        call = re.search(
            rf'XLPy.CallUDF\(("[\w.]+"), "{name}", Array\((.*?)\), (ThisWorkbook, Application.Caller)\)', stock
        )
        passed = re.search(rf'Ask\("{name}", Array\((.*?)_\s+RulesOf', ours)[1]
        assert [*re.findall(r"Plain\((\w+)\)", passed), "rules"] == call[2].split(", ")
        assert f"XLPy.CallUDF({call[1]}, functionName, arguments, {call[3]})" in ours


FAKE_BRIDGE = """
Public Answer, Seen, Home
Sub Prepare()
    Set Home = ActiveSheet
    Range("B1") = 18
    Range("C1") = 50
    ActiveWorkbook.Names.Add "rule_cn_per_bonus", "=Sheet1!$C$1"
    Workbooks.Add
    Range("C1") = 999
    ActiveWorkbook.Names.Add "rule_cn_per_bonus", "=Sheet1!$C$1"
End Sub
Function CallingCell()
    Set CallingCell = Home.Range("D1")
End Function
Function XLPy()
    Set XLPy = New FakeServer
End Function
Function Outcome(result)
    If IsError(result) Then Outcome = CStr(result) Else Outcome = result
End Function
Function Try(what, reply)
    Answer = reply
    If what = "values" Then Try = Outcome(SPEED(660, , "encuentro"))
    If what = "cells" Then Try = Outcome(SPEED(Home.Range("A1:A2"), Home.Range("B1")))
End Function
Function WasSeen()
    WasSeen = Seen
End Function
"""
FAKE_SERVER = """
Function CallUDF(moduleName, functionName, arguments, book, caller)
    Dim i, rules
    If CStr(Answer) = "crash" Then Err.Raise 1000, , "no Python"
    Seen = moduleName & " " & functionName
    For i = 0 To 2
        Seen = Seen & " " & TypeName(arguments(i))
    Next
    rules = arguments(3)
    For i = 0 To UBound(rules) Step 2
        If Not IsEmpty(rules(i + 1)) Then Seen = Seen & " " & rules(i) & "=" & rules(i + 1)
    Next
    CallUDF = Answer
End Function
"""


def test_the_wrappers_run_in_a_vba_interpreter():
    excel = ExcelApplication()
    excel.add_workbook()
    # The interpreter has no Application.Caller. Its stand-in is in a workbook that is not the active one.
    excel.add_module(wrappers("en").replace("Application.Caller", "CallingCell()"), name=MODULE_NAME)
    excel.add_module(FAKE_BRIDGE, name="Bridge")
    excel.add_module(FAKE_SERVER, name="FakeServer", kind="class")
    excel.run("Prepare")
    assert excel.run("Try", "values", 30) == 30, excel.run("XlrulesLastFailure")
    assert excel.run("WasSeen") == "xlrules.addin.functions SPEED Integer Empty String rule_cn_per_bonus=50"
    assert excel.run("Try", "cells", "ligera") == "ligera"
    assert "SPEED Variant() Double Empty" in excel.run("WasSeen")
    errors = [excel.run("Try", "values", reply) for reply in ("#NUM!", "#N/A", "#DIV/0!", "crash")]
    assert errors == ["Error 2036", "Error 2042", "Error 2007", "Error 2015"]
    assert excel.run("XlrulesLastFailure") == "no Python"


@pytest.mark.parametrize("suffix", [".xlsm", ".xlam"])
def test_the_built_file_holds_our_vba_and_no_path(suffix, tmp_path):
    data = build_addin() if suffix == ".xlam" else sheet_of(SUPERMAZAS, edition="xlwings")
    parser = VBA_Parser(str(put(tmp_path / f"built{suffix}", data)))
    modules = {Path(name).stem: code for _, _, name, code in parser.extract_macros()}
    parser.close()
    # A sheet has the help in its own language, and the add-in in the user's.
    assert wrappers("es" if suffix == ".xlsm" else "en") in modules[MODULE_NAME]
    assert modules[MODULE_NAME].startswith(f'Attribute VB_Name = "{MODULE_NAME}"')
    assert 'PROJECT_NAME As String = "xlrules"' in modules["xlwings"]
    assert "ActiveWorkbook, PROJECT_NAME" not in modules["xlwings"]
    assert "Module1" not in modules
    assert lint(data) == []
    book = Book(data)
    assert book.tabs[book.tab_numbers["xlrules.conf"]].values == {(1, 1): "ADD_WORKBOOK_TO_PYTHONPATH", (1, 2): "False"}
    everything = b"".join(part for name, part in parts(data).items() if name.endswith(".xml")) + wrappers("en").encode()
    assert not re.search(rb"[A-Z]:\\", everything)
    assert sys.prefix.encode() not in everything


def test_the_result_cells_call_our_functions_by_name():
    data = sheet_of(SUPERMAZAS, edition="xlwings")
    assert Book(data).formula(Book(data).areas["out_running"].first) == "SPEED(out_weight,calc_strength)"
    assert Saved(data)["out_running"] == 120


def test_the_vba_keeps_within_its_limits():
    text = wrappers("en")
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 1023
    assert not re.search(r"( _\r\n[^\r]*){25}", text)
    assert text.count("Application.Volatile") == text.count("Application.MacroOptions") == len(RULESET.functions)


VBA_RESERVED = """
abs addressof and any array as attribute boolean byref byte byval call case cbool cbyte ccur cdate cdbl cdec cint
circle clng close const csng cstr currency cvar cverr date debug decimal declare dim do doevents double each else
elseif empty end endif enum eqv erase event exit false fix for friend function get global gosub goto if imp implements
in input inputb int integer is lbound len lenb let like local lock long longlong longptr loop lset me mod new next not
nothing null on open option optional or paramarray preserve print private pset public put raiseevent redim rem resume
return rset scale seek select set sgn shared single spc static stop string sub tab then to true type typeof ubound
unlock until variant wend while with withevents write xor"""
# The built-ins of Spanish Excel that are one plain word, and the English ones newer than openpyxl's list.
OTHER_BUILT_INS = """ABS ACOS AHORA ALEATORIO AREAS AÑO BASE BUSCAR BUSCARH BUSCARV BUSCARX CARACTER CELDA COCIENTE
CODIGO COINCIDIR COINCIDIRX COLUMNA COLUMNAS COMBINAT CONCAT CONCATENAR CONTAR CONTARA CONVERTIR CRECIMIENTO CUARTIL
DECIMAL DERECHA DESREF DESVEST DIA DIAS DIRECCION DURACION ELEGIR ENCONTRAR ENTERO ESBLANCO ESERROR ESNUMERO ESPACIOS
ESTEXTO EXCLUIR EXPANDIR EXTRAE FALSO FECHA FILA FILAS FILTRAR FRECUENCIA GRADOS HALLAR HOJA HOJAS HORA HOY IGUAL
IMAGEN INDICE INDIRECTO INFO IZQUIERDA JERARQUIA LARGO LIMPIAR MAYUSC MEDIANA MES MINUSC MINUTO MODA MONEDA NO NOD
NOMPROPIO ORDENAR PAGO PENDIENTE PERCENTIL POTENCIA PRECIO PRODUCTO PROMEDIO RAIZ REDONDEAR REEMPLAZAR RENDTO REPETIR
RESIDUO SECUENCIA SEGUNDO SENO SI SIGNO SUBTOTALES SUMA SUMAPRODUCTO SUSTITUIR TASA TENDENCIA TEXTO TIPO TOMAR
TRANSPONER TRUNCAR UNICOS VALOR VERDADERO BYCOL BYROW DROP EXPAND FILTER GROUPBY HSTACK IMAGE LAMBDA LET MAP PIVOTBY
REDUCE SCAN SEQUENCE SHEET SORT SWITCH TAKE TEXTJOIN TOCOL TOROW UNIQUE VSTACK XLOOKUP XMATCH"""


def test_no_name_is_reserved_an_address_or_a_built_in():
    parameters = {parameter.name for rule in RULESET.functions.values() for parameter in rule.parameters}
    assert {name.lower() for name in (*RULESET.functions, *parameters)}.isdisjoint(VBA_RESERVED.split())
    assert not any(p.name.upper() == rule.name for rule in RULESET.functions.values() for p in rule.parameters)
    assert set(RULESET.functions).isdisjoint([*FORMULAE, *OTHER_BUILT_INS.split()])
    defined = {name for game in ("cyclopedia", "sombra") for name in plan_of(game, "es", "lambda").names}
    for name in (*defined, *lambda_formulas("es"), *parameters):
        assert re.fullmatch(r"[A-Za-z]\w*", name)
        # A1, and R1C1 in English and in Spanish.
        assert not re.fullmatch(r"(?i)[a-z]{1,3}\d+|[rf]\d*(c\d*)?|c\d*", name), name
