import subprocess
import sys

from tests.support.books import SUPERMAZAS, put, typed_in

_SCRIPT = """
import sys
from pathlib import Path
from xlrules.app.application import create_application
from xlrules.app.desk import Desk
from xlrules.app.memory import Preferences

desk = Desk(Preferences(Path("app.json"), "en"))
desk.open(Path("party"))
client = create_application(desk).test_client()
while (answer := client.get("/party")).status_code == 202:
    pass
assert "Supermazas" in answer.text
print(*{"openpyxl", "xlwings", "pyopenvba", "chardet"} & set(sys.modules))
"""


def test_the_party_is_shown_with_no_heavy_library_loaded():
    put("party/a.xlsx", typed_in(SUPERMAZAS))
    assert subprocess.run([sys.executable, "-c", _SCRIPT], capture_output=True, text=True, check=True).stdout == "\n"
