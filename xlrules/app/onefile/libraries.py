"""The Python packages that the app as one file carries, and which of their files, as they are installed here."""

from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

# Compiled parts are for this computer's Python, and each of these libraries runs without them.
_NEVER = ("*__pycache__/*", "*.pyc", "*.so", "*.pyd", "*.c", "*.pyi", "py.typed", ".*", "*/.*")


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


class Library(NamedTuple):
    # It is both the distribution's name and the package's.
    name: str
    # Patterns for paths within the package.
    left_out: tuple[str, ...] = ()
    taken: tuple[str, ...] = ("*",)

    @property
    def folder(self) -> Path:
        spec = find_spec(self.name)
        assert spec and spec.origin, self.name
        return Path(spec.origin).parent

    def files(self) -> dict[str, bytes]:
        root = self.folder
        paths = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
        return {
            f"{self.name}/{name}": path.read_bytes()
            for name, path in paths.items()
            if matches(name, self.taken) and not matches(name, _NEVER + self.left_out)
        }


OURS = Library("xlrules", ("*.po", "cli/*", "app/launch/*"))
LIBRARIES = (
    Library("blinker"),
    Library("chardet", ("*.yaml",)),
    Library("click"),
    Library("et_xmlfile"),
    Library("flask"),
    Library("itsdangerous"),
    Library("jinja2"),
    Library("markupsafe"),
    Library("openpyxl"),
    Library("platformdirs"),
    Library("pyopenvba", ("_templates/*", "apps/*", "formula/*", "interpreter/*", "mlang/*", "shapes/*")),
    Library("werkzeug", ("debug/*",)),
    # The macro files are built in these two shells, and none of its Python is run.
    Library("xlwings", taken=("quickstart_standalone.xlsm", "quickstart_addin.xlam")),
)
