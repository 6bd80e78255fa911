"""Runs under the released version's Python, and so uses that version's modules. It prints JSON.

python ask_release.py fill PATH ENTRIES    types the entries into a sheet
python ask_release.py surface              its commands, flags, functions and cases
"""

import argparse
import inspect
import json
import sys
from pathlib import Path

import xlrules
from xlrules.addin import MODULE
from xlrules.campaign.create import fill
from xlrules.cli.parser import build_parser
from xlrules.rules.cases import cases


def commands(parser, words=()):
    """Each command's words, and its arguments."""
    own = [action for action in parser._actions if not isinstance(action, argparse._SubParsersAction)]
    arguments = [{"flags": each.option_strings, "values": each.nargs, "choices": each.choices} for each in own]
    yield " ".join(words), arguments
    for group in (action for action in parser._actions if action not in own):
        for word, inner in group.choices.items():
            yield from commands(inner, (*words, word))


def surface():
    functions = {name: getattr(xlrules, name) for name in xlrules.__all__ if name.isupper()}
    return {
        "commands": dict(commands(build_parser())),
        "exported": xlrules.__all__,
        "parameters": {name: list(inspect.signature(function).parameters) for name, function in functions.items()},
        "cases": [(formula, str(expected)) for formula, expected in cases()],
        "xlwings module": MODULE,
    }


if sys.argv[1] == "fill":
    path = Path(sys.argv[2])
    path.write_bytes(fill(path.read_bytes(), json.loads(sys.argv[3])))
    print("null")
else:
    print(json.dumps(surface()))
