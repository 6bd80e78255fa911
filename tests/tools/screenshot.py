"""Takes the docs' picture of the functions in LibreOffice. It needs the extension installed for everyone, and xdotool.

xvfb-run -s "-screen 0 900x420x24" python -m tests.tools.screenshot
"""

import subprocess
import tempfile
import time
from pathlib import Path

from openpyxl.styles import Alignment, Font
from PIL import ImageGrab

from tests.support.books import put, workbook
from tests.support.office import Office

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "libreoffice.png"
_ROWS = [
    ("Peso (cn)", 660),
    ("Fuerza", 18),
    ("Carga", "=CARGA(B1,B2)"),
    ("Velocidad", "=SPEED(B1,B2)"),
    ("Nadar con cota de escamas", '=SWIMPENALTY("cota de escamas")'),
    ("PR de una puerta de hierro de 5 cm", '=OBJECTHP("hierro",5)'),
]
_NO_FIRST_RUN_NOTICES = """
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.0</value></prop></item>
</oor:items>"""


def _prepare(book):
    tab = book.active
    tab.column_dimensions["A"].width, tab.sheet_view.zoomScale = 36, 130
    tab.sheet_view.selection[0].activeCell = tab.sheet_view.selection[0].sqref = "B4"
    for cell in tab["B"]:
        cell.font, cell.alignment = Font("Calibri", bold=True), Alignment(horizontal="center")


def main():
    cells = {
        f"{column}{row}": value for row, own in enumerate(_ROWS, 1) for column, value in zip("AB", own, strict=True)
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        *command, _headless = Office("soffice", Path(folder)).command("es-ES")
        settings = next(Path(folder).rglob("registrymodifications.xcu"))
        settings.write_text(settings.read_text("utf-8").replace("</oor:items>", _NO_FIRST_RUN_NOTICES), "utf-8")
        with subprocess.Popen(
            [*command, "--nologo", put(Path(folder, "ficha.xlsx"), workbook(cells, prepare=_prepare))]
        ):
            window = subprocess.check_output(["xdotool", "search", "--sync", "--name", "ficha"], text=True).split()[-1]
            subprocess.run(["xdotool", "windowmove", window, "0", "0", "windowsize", window, "900", "420"], check=True)
            time.sleep(5)
            ImageGrab.grab().save(PICTURE, optimize=True)
            subprocess.run(["xdotool", "windowfocus", window, "key", "ctrl+q"], check=True)


if __name__ == "__main__":
    main()
