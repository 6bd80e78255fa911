"""The packaged cases as plain calls, and rulebooks with house rules."""

import csv

import xlrules
from xlrules.games import RULESET
from xlrules.rules.loading import write_entry
from xlrules.rules.values import CellError, RuleError

_COMPUTED = {
    "399.1+0.3+0.3+0.3": 399.1 + 0.3 + 0.3 + 0.3,
    "1/0": CellError("#DIV/0!"),
    "TRUE": True,
    "FALSE": False,
    "": None,
}


def _argument(text):
    return _COMPUTED[text] if text in _COMPUTED else text[1:-1] if text.startswith('"') else float(text)


def calls():
    """Each case as a name, arguments and the expected value. The one nested call is given its inner value."""
    for formula, expected in RULESET.cases:
        name, _, rest = formula.replace("CARGA(660,18))", "360)").partition("(")
        texts = next(csv.reader([rest[:-1].replace('"', '"""')]))
        yield name, [_argument(text) for text in texts], expected


def house_rules(lang="es", **changes):
    """A setting takes a value, and a table a function that changes its rows in place."""
    book, grids = RULESET.defaults(lang), {"xlrules_lang": [[lang]]}
    for id, change in changes.items():
        if id in book.tables:
            grids[f"table_{id}"] = [[write_entry(entry, lang) for entry in row] for row in book.tables[id].rows]
            change(grids[f"table_{id}"])
        else:
            grids[f"rule_{id}"] = [[change]]
    rules, faults = RULESET.read(grids.get)
    assert faults == []
    return rules


def outcome(name, arguments, book=None):
    try:
        return RULESET.functions[name].call(book, arguments) if book else getattr(xlrules, name)(*arguments)
    except RuleError as error:
        return CellError(error.code)
