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
from pyopenvba.interpreter._objects import VBAObject, method
from pyopenvba.interpreter._values import EMPTY, VBAInt, error

from tests.support.books import SUPERMAZAS, Saved, parts, put, sheet_of
from tests.support.breadth import sampled
from tests.support.calls import calls
from tests.support.lint import lint
from tests.support.vba import load_shipped
from xlrules.games import RULESET
from xlrules.games.plans import plan_of
from xlrules.hosts.lambdas import lambda_formulas
from xlrules.hosts.reads import names_read
from xlrules.hosts.xlwings import functions
from xlrules.hosts.xlwings.build import build_addin
from xlrules.hosts.xlwings.wrappers import BRIDGE_NAME, MODULE_NAME, bridge, wrappers
from xlrules.layout.format import Design
from xlrules.rules.values import CellError
from xlrules.workbook.read.book import Book

pytestmark = sampled(tests=7)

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
    """Collects what the wrapper does: each name, then its Value2."""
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


def test_our_wrappers_pass_what_the_stock_ones_do(served):
    stock, ours = served[3], wrappers("en")
    for name in RULESET.functions:
        call = re.search(rf'XLPy.CallUDF\(("[\w.]+"), "{name}", Array\((.*?)\), ThisWorkbook', stock)
        passed = re.search(rf'Ask\("{name}", Array\((.*?)_\s+RulesOf', ours)[1]
        assert [*re.findall(r"Plain\((\w+)\)", passed), "rules"] == call[2].split(", ")
        assert f"CallUDF({call[1]}, functionName, arguments)" in bridge()


class FakeWindows(VBAObject):
    """Stands for Windows and for the server. An answer that is an exception is raised."""

    def __init__(self):
        self.commands, self.calls, self.answers, self.starts = [], [], [], True

    @method
    def UserFolder(self):
        return r"C:\Users\Begoña"

    @method
    def TextOf(self, path):
        assert path == r"C:\Users\Begoña\.xlrules\xlrules.conf"
        return '"OTHER","1"\n"INTERPRETER_WIN","%USERPROFILE%\\mi env\\Scripts\\python.exe"\n'

    @method
    def LoadLibrary(self, path):
        return VBAInt(path.startswith(r"C:\Users\Begoña\mi env\xlwings"))

    @method
    def Activate(self, dll, command, mode):
        self.commands.append(command)
        if not self.starts:
            raise error(1000, "no Python")
        return self

    @method
    def CallUDF(self, module, name, arguments):
        self.calls.append((module, name, arguments.items))
        if isinstance(answer := self.answers.pop(0), Exception):
            raise answer
        return answer


@pytest.fixture
def windows():
    return FakeWindows()


@pytest.fixture
def excel(windows, tmp_path):
    """Mocks an Excel with a setting of 50 in the calling workbook, and of 999 in the active one."""
    excel = ExcelApplication()
    excel.add_workbook()
    load_shipped(excel, put(tmp_path / "xlrules.xlam", build_addin("en")), windows)
    own = 'Range("C1") = {}\nActiveWorkbook.Names.Add "rule_cn_per_bonus", "=Sheet1!$C$1"\n'.format
    excel.add_module(f'Sub Prepare()\nRange("A1:B2") = 18\n{own(50)}Workbooks.Add\n{own(999)}End Sub', name="Setup")
    excel.run("Prepare")
    return excel


def test_a_call_carries_its_values_and_the_calling_workbooks_rules(excel, windows):
    windows.answers = [30.0, "ligera"]
    assert excel.evaluate('Shown(SPEED(660, , "encuentro"))') == 30
    assert excel.evaluate('Shown(SPEED(Home.Range("A1:A2"), Home.Range("B1")))') == "ligera"
    (module, name, (*values, rules)), (_, _, (column, strength, *_)) = windows.calls
    assert module == "xlrules.addin.functions"
    assert name == "SPEED"
    assert values == [660, EMPTY, "encuentro"]
    assert column.items == [18, 18]
    assert strength == 18
    found = zip(rules.items[::2], rules.items[1::2], strict=True)
    assert [(name, value) for name, value in found if value is not EMPTY] == [("rule_cn_per_bonus", 50)]
    [command] = windows.commands
    assert command.startswith(r'"C:\Users\Begoña\mi env\Scripts\python.exe" -P ')


def test_an_error_comes_back_as_a_real_one(excel, windows):
    windows.answers = ["#NUM!", "#N/A", "#DIV/0!"]
    assert [excel.evaluate("Shown(SPEED(1))") for _ in range(3)] == ["Error 2036", "Error 2042", "Error 2007"]


def test_a_python_that_will_not_start_is_tried_only_once(excel, windows):
    windows.starts = False
    assert [excel.evaluate("Shown(SPEED(1))") for _ in range(3)] == ["Error 2015"] * 3
    assert len(windows.commands) == 1
    assert excel.run("XlrulesLastFailure") == "no Python"


def test_a_server_that_ended_is_started_again(excel, windows):
    windows.answers = [120.0, error(462, "it is gone"), 90.0]
    assert [excel.evaluate("Shown(SPEED(1))") for _ in range(2)] == [120, 90]
    assert len(windows.commands) == 2


@pytest.mark.parametrize("suffix", [".xlsm", ".xlam"])
def test_the_built_file_holds_our_vba_and_no_path(suffix, tmp_path):
    data = build_addin("en") if suffix == ".xlam" else sheet_of(SUPERMAZAS, edition="xlwings")
    parser = VBA_Parser(str(put(tmp_path / f"built{suffix}", data)))
    modules = {Path(name).stem: code for _, _, name, code in parser.extract_macros()}
    parser.close()
    # A sheet has the help in its own language, and the add-in in the user's.
    assert wrappers("es" if suffix == ".xlsm" else "en") in modules[MODULE_NAME]
    assert modules[MODULE_NAME].startswith(f'Attribute VB_Name = "{MODULE_NAME}"')
    assert {name for name in modules if not re.match(r"Sheet\d|ThisWorkbook", name)} == {MODULE_NAME, BRIDGE_NAME}
    public = re.findall(
        r"(?m)^(?!Private|Friend)(?:Public )?(?:Declare \w* ?)?(?:Function|Sub) (\w+)", "".join(modules.values())
    )
    assert set(public) == {*RULESET.functions, "Auto_Open"}
    assert lint(data) == []
    everything = b"".join(part for name, part in parts(data).items() if name.endswith(".xml")) + wrappers("en").encode()
    assert not re.search(rb"[A-Z]:\\", everything)
    assert sys.prefix.encode() not in everything


def test_the_result_cells_call_our_functions_by_name():
    data = sheet_of(SUPERMAZAS, edition="xlwings")
    assert Book(data).formula(Book(data).areas["out_running"].first) == "SPEED(out_weight,calc_strength)"
    assert Saved(data)["out_running"] == 120


def test_the_vba_keeps_within_its_limits():
    text = wrappers("en")
    assert all(line.isascii() or line.startswith("Attribute ") for line in wrappers("es").splitlines())
    assert wrappers("es").encode("cp1252")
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
    defined = {name for game in ("cyclopedia", "sombra") for name in plan_of(Design(game, "es", "lambda")).names}
    for name in (*defined, *lambda_formulas("es"), *parameters):
        assert re.fullmatch(r"[A-Za-z]\w*", name)
        # A1, and R1C1 in English and in Spanish.
        assert not re.fullmatch(r"(?i)[a-z]{1,3}\d+|[rf]\d*(c\d*)?|c\d*", name), name


def test_a_setting_of_true_is_not_taken_for_an_earlier_calls_1():
    def load(per_point):
        return functions.CARGA(660, 18, ("rule_cn_per_bonus", per_point))

    assert load(1.0) == 657
    assert load(True) == "#VALUE!"
