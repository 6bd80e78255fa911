"""The command line: parse, call, print. Each command's module loads only when it runs.

It uses argparse and plain text, because importing Typer and Rich takes longer than calculating a sheet's formulas.
"""

import atexit
import contextlib
import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module

from xlrules.cli.findings import lines_for
from xlrules.cli.output import OutputLost, command_line, complain, flush
from xlrules.cli.parser import argparse_in, build_parser
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.running import rejecting
from xlrules.jobs.common.terms import Invocation
from xlrules.locale import Message, tr
from xlrules.locale.choice import user_language

INTERRUPTED = 130
_TYPING = ("set", "award", "trade", "rest", "update", "repair", "new", "collect")


def main(arguments: Sequence[str] | None = None) -> int:
    # A workbook is a great many small objects and no cycles, so collect them seldom.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # nor need they be walked once more on the way out
    for stream in (sys.stdout, sys.stderr):
        # A legacy Windows console cannot show every character of a name.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        return _run(arguments)
    except OutputLost:
        _silence()
        return 1


def _after_an_interruption(options: Namespace) -> Message:
    given = vars(options)
    has_rules = options.command == "recalc" and options.rules
    changes_inputs = options.command in _TYPING or has_rules or given.get("apply")
    writes_copies = options.command != "new" and given.get("out")
    if options.command == "app":
        return tr("the app has ended")
    if changes_inputs and not writes_copies and not given.get("check"):
        return tr(
            "interrupted: either every sheet has the change or none has, unless the next command says otherwise. "
            "xlrules undo FOLDER --check names the last change made"
        )
    return tr("interrupted: every file is either wholly updated or untouched")


def _parsed(parser: ArgumentParser, arguments: Sequence[str] | None) -> Namespace:
    """Lets a flag stand between the sheets of `set` and what to change, where argparse has stopped taking words."""
    options, rest = parser.parse_known_args(arguments)
    if options.command == "set" and not any(word.startswith("-") for word in rest):
        options.assignments += rest
        return options
    return parser.parse_args(arguments) if rest else options


def _run(arguments: Sequence[str] | None) -> int:
    options = Namespace(command=None)
    try:
        with argparse_in(user_language()):
            parser = build_parser()
            options = _parsed(parser, arguments)
            if options.command is None:
                parser.print_help()
                return 2
        options.invocation = Invocation(command_line(sys.argv[1:] if arguments is None else arguments), user_language())
        command = import_module(f"xlrules.cli.{options.command}")
        with rejecting():
            status: int = command.run(options)
    except Rejected as rejection:
        for line in (*lines_for(rejection.findings), *filter(None, [rejection.reason])):
            complain(line)
        return 2 if isinstance(rejection, BadRequest) else 1
    except KeyboardInterrupt:
        with contextlib.suppress(OutputLost):
            complain(_after_an_interruption(options))
        return INTERRUPTED
    finally:
        flush()  # what argparse printed
    return status


def _silence() -> None:
    """Discards what is left to print, or Python would try it once more as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
