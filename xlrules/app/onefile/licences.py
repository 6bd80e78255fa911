"""The licences of all that the app as one file carries."""

import re
from importlib.metadata import PackageNotFoundError, distribution

from xlrules import __version__
from xlrules.app.onefile.libraries import LIBRARIES, OURS
from xlrules.app.onefile.runtime import VERSION

# Not xlwings' LICENSE_PRO.txt, which is for a part that is not carried.
_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)(\.\w+)?", re.IGNORECASE)
_PYTHON = "https://docs.python.org/3.14/license.html"
# Pyodide's npm package has no licence text, either its own or of what is compiled into it.
_IN_PYODIDE = (
    ("CPython, with mimalloc and the other parts that its licence lists", "PSF-2.0", _PYTHON),
    ("Emscripten", "MIT or NCSA", "https://github.com/emscripten-core/emscripten/blob/main/LICENSE"),
    ("musl", "MIT", "https://git.musl-libc.org/cgit/musl/tree/COPYRIGHT"),
    ("LLVM's run-time libraries", "Apache-2.0 with LLVM-exception", "https://llvm.org/LICENSE.txt"),
    ("bzip2", "bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    ("error-stack-parser and stackframe", "MIT", "https://github.com/stacktracejs/error-stack-parser"),
    ("Expat", "MIT", "https://github.com/libexpat/libexpat/blob/master/COPYING"),
    ("HACL*", "MIT", "https://github.com/hacl-star/hacl-star"),
    ("hiwire", "MPL-2.0", "https://github.com/hoodmane/hiwire"),
    ("libffi", "MIT", "https://github.com/libffi/libffi/blob/master/LICENSE"),
    ("liblzma", "0BSD or the public domain", "https://github.com/tukaani-project/xz/blob/master/COPYING"),
    ("libmpdec", "BSD-2-Clause", _PYTHON),
    ("MiniLZ4", "MIT", "https://github.com/emscripten-core/emscripten/blob/main/third_party/mini-lz4.js"),
    ("SQLite", "the public domain", "https://sqlite.org/copyright.html"),
    ("zlib", "Zlib", "https://zlib.net/zlib_license.html"),
    ("Zstandard", "BSD-3-Clause", "https://github.com/facebook/zstd/blob/dev/LICENSE"),
)


def _pointer(licence: str, address: str) -> str:
    return f"Licence: {licence}\n{address}"


def _text_of(name: str) -> str:
    """Gives the licence that an installed package ships, or else says where it is."""
    installed = distribution(name)
    files = (file for file in installed.files or () if file.parts[0].endswith(".dist-info"))
    texts = [file.read_text("utf-8").strip() for file in sorted(files) if _LICENCE_FILE.fullmatch(file.name)]
    about = installed.metadata.json
    licence = about.get("license_expression") or about.get("license") or "see its page"
    return "\n\n".join(texts) or _pointer(str(licence), f"https://pypi.org/project/{name}/")


def _our_text() -> str:
    try:
        return _text_of(OURS.name)
    except PackageNotFoundError:  # it is being run from a clone
        return (OURS.folder.parent / "LICENSE").read_text(encoding="utf-8").strip()


def licences() -> list[tuple[str, str]]:
    """Gives each part's name, with the text of its licence where that is shipped, and else with its address."""
    source = f"Its source is at https://github.com/pyodide/pyodide/tree/{VERSION}"
    return [
        (f"xlrules {__version__}", _our_text()),
        (f"Pyodide {VERSION}", f"{_pointer('MPL-2.0', 'https://mozilla.org/MPL/2.0/')}\n{source}"),
        *((name, _pointer(licence, address)) for name, licence, address in _IN_PYODIDE),
        *((f"{each.name} {distribution(each.name).version}", _text_of(each.name)) for each in LIBRARIES),
    ]
