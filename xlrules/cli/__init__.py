"""The command line: parse, call, print. Each command's module loads only when it runs."""

import atexit
import contextlib
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from xlrules.cli.output import Failure, OutputLost, command_line, complain, flush
from xlrules.cli.parser import argparse_in, build_parser
from xlrules.locale import Message, tr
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


def _after_an_interruption(options: Namespace) -> list[Message]:
    given = vars(options)
    if (options.command == "set" or given.get("apply")) and not options.check:
        return [
            tr(
                "interrupted: either every sheet has the change or none has. "
                "xlrules undo --check names the last one made"
            )
        ]
    lines = [tr("interrupted: every file is either wholly updated or untouched")]
    rewrites = options.command in ("update", "repair") or (options.command == "recalc" and options.rules)
    if rewrites and not given.get("out") and not options.check:
        lines.append(tr("xlrules undo puts back the changed sheets; xlrules-backups lists any overwritten cells"))
    return lines


def _run(arguments: Sequence[str] | None) -> int:
    options = Namespace(command=None)
    try:
        with argparse_in(user_language()):
            parser = build_parser()
            options = parser.parse_args(arguments)
            if options.command is None:
                parser.print_help()
                return 2
        options.command_line = command_line(sys.argv[1:] if arguments is None else arguments)
        status: int = import_module(f"xlrules.cli.{options.command}").run(options)
    except Failure as failure:
        for line in failure.lines:
            complain(line)
        return failure.status
    except KeyboardInterrupt:
        with contextlib.suppress(OutputLost):
            for line in _after_an_interruption(options):
                complain(line)
        return INTERRUPTED
    finally:
        flush()  # what argparse printed
    return status


def _silence() -> None:
    """Or Python would try what is left once more as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
