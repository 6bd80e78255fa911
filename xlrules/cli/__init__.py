"""The command line: parse, call, print. Each command's module loads only when it runs."""

import atexit
import contextlib
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from xlrules.cli.output import Failure, OutputLost, complain, flush
from xlrules.cli.parser import argparse_in, build_parser
from xlrules.locale import tr
from xlrules.locale.choice import user_language

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    # A workbook is a great many small objects and no cycles, so collect them seldom.
    gc.set_threshold(5_000_000)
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


def _keeps_backups(options: Namespace) -> bool:
    """Those that `set` and `loot` keep do not count, since these put everything back themselves."""
    rewrites = options.command == "update" or (options.command == "recalc" and options.rules)
    return bool(options.command == "repair" or (rewrites and not options.out)) and not options.check


def _run(arguments: Sequence[str] | None) -> int:
    keeps_backups = False
    try:
        with argparse_in(user_language()):
            parser = build_parser()
            options = parser.parse_args(arguments)
            if options.command is None:
                parser.print_help()
                return 2
        keeps_backups = _keeps_backups(options)
        status: int = import_module(f"xlrules.cli.{options.command}").run(options)
    except Failure as failure:
        for line in failure.lines:
            complain(line)
        return failure.status
    except KeyboardInterrupt:
        with contextlib.suppress(OutputLost):
            complain(tr("interrupted: every file is either wholly updated or untouched"))
            if keeps_backups:
                complain(tr("xlrules undo puts back the changed sheets; xlrules-backups lists any overwritten cells"))
        return INTERRUPTED
    finally:
        flush()  # what argparse printed
    return status


def _silence() -> None:
    """Or Python would try what is left once more as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
