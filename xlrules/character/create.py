"""Makes new sheets, in any edition, with their values in them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from xlrules.character.formats import format_of, number_of, planned_format, todays_number
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.character.stamp import read_stamp
from xlrules.games.plans import plan_of, plan_probes, plan_selftest
from xlrules.hosts.lambdas import define_lambdas
from xlrules.layout.format import EVERY_GAME, Design, Format
from xlrules.layout.format_data import as_data
from xlrules.layout.plan import Plan
from xlrules.layout.rules_tab import stamp_number
from xlrules.locale import SHEET_LANGUAGE
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Value
from xlrules.workbook.patch.dynamic_arrays import set_dynamic_formulas
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book

# Values by defined name. A list fills a column from its top.
Entries = Mapping[str, Value | Sequence[Value]]

LONGEST_NAME = 200
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


def file_stem(name: str) -> str:
    """Returns a name that is one ordinary file on every system, whatever the character is called."""
    # Chromium hides from a page any file whose name has an invisible character, or begins with any kind of space.
    name = "".join(char for char in name if unicodedata.category(char) != "Cf")
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]|^[-.~\s]+', "_", name)
    stem = stem.encode()[:150].decode(errors="ignore").rstrip(". ") or "_"
    if _RESERVED_ON_WINDOWS.match(stem):
        stem = f"_{stem}"
    return stem


def ending_of(edition: str) -> str:
    return ".xlsm" if edition == "xlwings" else ".xlsx"


def file_name(name: str, edition: str) -> str:
    return file_stem(name) + ending_of(edition)


def plan_for_new(design: Design, rules: Rulebook | None = None) -> Plan:
    plan = plan_of(design, rules)
    stamp_number(plan, todays_number(design))
    return plan


def build(plan: Plan, format: Format, macros: bool) -> bytes:
    """Makes the workbook of a plan and its format, with formulas but no values."""
    from xlrules.layout.draw import draw, to_bytes  # loads openpyxl

    editor = Editor(Book(to_bytes(draw(plan, format))))
    if macros:
        from xlrules.hosts.xlwings.build import add_functions  # loads pyOpenVBA

        add_functions(editor, plan.lang)
    if plan.edition == "lambda":
        define_lambdas(editor, plan.lang)
        calls = {
            format.areas[name].first: text for name, text in format.formulas.items() if format.calls_a_lambda(name)
        }
        set_dynamic_formulas(editor, calls)
    return editor.to_bytes()


def fill(data: bytes, entries: Entries) -> bytes:
    """Types values into a sheet, without calculating it."""
    book = Book(data)
    editor = Editor(book)
    for name, entry in entries.items():
        values = entry if isinstance(entry, Sequence) and not isinstance(entry, str) else [entry]
        for cell, value in zip(book.areas[name].cells(), values, strict=False):
            editor.set_value(cell, value)
    return editor.to_bytes()


@lru_cache(maxsize=16)
def blank_sheet(game: str, lang: str, edition: str, rules: Rulebook | None = None) -> bytes:
    design = Design(game, lang, edition)
    plan = plan_of(design, rules)
    format = planned_format(plan)
    # A GM's rules may lengthen the tables, so only the shipped ones give a format to compare with the frozen ones.
    stamp_number(plan, todays_number(design) if rules else number_of(as_data(format), design))
    return save_values(open_character(build(plan, format, macros=edition == "xlwings"))).data


def named_sheet(blank: bytes, name: str, is_built_in: bool) -> bytes:
    """Types a character's name into a calculated blank sheet, and returns that with its values up to date.

    The formulas of a built-in sheet are all in its format, so if none of those reads the name, no value has changed.
    """
    book = Book(blank)
    data = fill(blank, {"pc_name": name} if "pc_name" in book.areas else {})
    stamp = read_stamp(book) if is_built_in else None
    format = format_of(stamp.format, stamp.design) if stamp else None
    if format and not any("pc_name" in formula for formula in format.formulas.values()):
        return data
    return save_values(open_character(data), edited=True).data


def selftest(edition: str, lang: str) -> bytes:
    """Builds the workbook that tries every case in an edition, with its headings in `lang`.

    The editions `portable` and `google` also try the spreadsheet program itself. Those and `addin` have neither macros
    nor LAMBDAs. No edition has saved values, which would pass with nothing run.
    """
    if edition in ("portable", "google"):
        plan = plan_probes(lang, with_script=edition == "google")
    else:
        plan = plan_selftest("lambda" if edition == "lambda" else "xlwings", lang)
    stamp_number(plan, todays_number(Design(EVERY_GAME, SHEET_LANGUAGE, plan.edition)))
    return build(plan, planned_format(plan), macros=edition == "xlwings")
