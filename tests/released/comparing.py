"""Compares what today's code printed and wrote with what a release did, as far as that is promised."""

import io
import re
from pathlib import Path

import openpyxl
from openpyxl.worksheet.formula import ArrayFormula

from tests.support.books import Saved, contents, parts
from tests.support.updating import is_as_it_was

_SENTENCES = {"message", "changes", "rule_changes", "notes", "not_copied"}
_A_SENTENCE = "a sentence"
# When a run started, as `undo` tells it and as its folder of backups is called.
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[_ ]\d\d:?\d\d:?\d\d(-\d+)?")
# What the record of a master holds is not promised, only that a later release can read it.
_RECORD_TAB, _RECORD_NAME = "xlrules.template", "xlrules_template"
# A sheet's identity is an addition, and is random.
_OWN_TABS, _OWN_NAMES = (_RECORD_TAB, "xlrules.character"), (_RECORD_NAME, "xlrules_character", "xlrules_mark")
_A_FUNCTION = "_xlfn.LAMBDA("
_FORMAT = "xlrules_format"
_PUBLIC = (
    *("xlrules_", "pc_", "inv_", "attack_", "spell_", "skill_", "object_", "weapon_", "blow_"),
    *("out_", "rule_", "table_", "col_"),
)
# A hidden column of row numbers, and the bonus out of which an update takes the Strength that the line now adds.
_MAY_MOVE = ("blow_order", "attack_extra_damage")
_WORKBOOKS = {".xlsx", ".xlsm", ".xlam"}


def promised(value, key=None):
    """JSON without its wording and its times."""
    if isinstance(value, dict):
        return {name: promised(each, name) for name, each in value.items()}
    if key == "moved":  # a later format has its results in other cells
        return sorted(repr((each["old"], each["new"])) for each in value)
    if key == "rule_changes" and value and isinstance(value[0], dict):
        # How many sentences tell of a change is wording: a band's new limit may be one, or a removal and an addition.
        return sorted({repr(each["files"]) for each in value})
    if isinstance(value, list):
        return [promised(each, key) for each in value]
    if key == "changed_cells":  # it counts the workings too, of which a later format may have more
        return bool(value)
    if isinstance(value, str):
        return _A_SENTENCE if value and key in _SENTENCES else _MOMENT.sub("a moment", value)
    return value


def without_additions(now, then):
    """`now` without the keys and the sentences that `then` lacks, which a later release may add."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list):
        if len(now) == len(then):
            return list(map(without_additions, now, then))
        if all(each == _A_SENTENCE for each in now):
            return now[: len(then)]
    return now


def assert_same_json(now, then):
    now, then = promised(now), promised(then)
    assert without_additions(now, then) == then


def without_who_carries(loot):
    """A haul's JSON without each one's load, which follows whose it is where the releases made the weights even."""
    loads = {"cn", "kg", "coins", "by_kind", "items", "mount", "worth"}
    shares = [{key: each for key, each in share.items() if key not in loads} for share in loot["shares"]]
    return loot | {"shares": shares, "sheets": len(loot.get("sheets", ()))}


def _cells(data, saved_values):
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved_values)
    tabs = [tab for tab in book if tab.title not in _OWN_TABS]
    found = {"tabs": [(tab.title, tab.sheet_state) for tab in tabs]}
    found |= {name: defined.attr_text for name, defined in book.defined_names.items() if name not in _OWN_NAMES}
    for tab in tabs:
        tab.reset_dimensions()  # a patch may write outside the size that a tab declares
        for cell in (cell for row in tab.rows for cell in row if cell.value is not None):
            held = cell.value.text if isinstance(cell.value, ArrayFormula) else cell.value
            # The recovered tab's own sentence may be reworded.
            found[f"{tab.title}!{cell.coordinate}"] = held if (tab.title, cell.row) != ("Recuperado", 2) else ""
    return found


def _cell_parts(data):
    return {name: part for name, part in parts(data).items() if name.startswith("xl/") and name.endswith(".xml")}


def _assert_same_public_values(now, then, name):
    ours, theirs = Saved(now), Saved(then)
    ranges = (each for each, defined in theirs.names.items() if not defined.attr_text.startswith(_A_FUNCTION))
    public = [each for each in ranges if each.startswith(_PUBLIC) and each not in (_FORMAT, _RECORD_NAME, *_MAY_MOVE)]
    differences = {
        each: (ours[each], theirs[each]) for each in public if not is_as_it_was(each, ours[each], theirs[each])
    }
    assert not differences, f"{name}, today and in the release: {list(differences.items())[:10]}"


def _format_of(data):
    saved = Saved(data)
    return saved[_FORMAT] if _FORMAT in saved.names else None


def _without_lambdas(cells):
    """A function is promised its results, which its cases hold it to, and not its text."""
    return {at: "a function" if str(held).startswith(_A_FUNCTION) else held for at, held in cells.items()}


def assert_same_cells(now, then, name):
    """Two workbooks have the same tabs, names, formulas and saved values.

    If today's has a later format, its public names have the same values.
    """
    if _cell_parts(now) == _cell_parts(then):
        return  # reading them takes a hundred times as long
    if _format_of(now) != _format_of(then):
        _assert_same_public_values(now, then, name)
        return
    for saved_values in (False, True):
        ours, theirs = (_without_lambdas(_cells(data, saved_values)) for data in (now, then))
        differences = {at: (ours.get(at), theirs.get(at)) for at in ours | theirs if ours.get(at) != theirs.get(at)}
        assert not differences, f"{name}, today and in the release: {list(differences.items())[:10]}"


def _backups(folder):
    """The copies and the lists of overwritten cells. A hidden record is for `undo`, which has its own tests."""
    files = (path for path in Path(folder).glob("**/xlrules-backups/**/[!.]*") if path.is_file())
    return {_MOMENT.sub("a moment", path.relative_to(folder).as_posix()) for path in files}


def _is_a_screen(data):
    """The GM's screen is drawn afresh each time, and its layout is not promised."""
    return b'"xlrules_report"' in parts(data)["xl/workbook.xml"]


def assert_same_files(folder, released_folder):
    now, then = contents(folder), contents(released_folder)
    assert sorted(now) == sorted(then)
    assert _backups(folder) >= _backups(released_folder)
    for name in then:
        if now[name] != then[name] and Path(name).suffix in _WORKBOOKS and not _is_a_screen(then[name]):
            assert_same_cells(now[name], then[name], name)
