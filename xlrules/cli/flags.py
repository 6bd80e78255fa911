"""The kinds of command and flag that the parser is made of."""

import argparse
import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path
from textwrap import fill
from typing import Any, TypeAlias

from xlrules.cli.output import WIDTH
from xlrules.jobs.common.terms import GAMES, repaired_text
from xlrules.locale import LANGUAGES, SHEET_LANGUAGE, Message, tr

FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=WIDTH)
PATH, DIR, FILE = tr("PATH"), tr("DIR"), tr("FILE")
Commands: TypeAlias = "argparse._SubParsersAction[ArgumentParser]"
Options: TypeAlias = "argparse._ActionsContainer"


def whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(tr("give a whole number, 1 or more"))
    return int(text)


def typed_path(text: str) -> str:
    """Drops the closing quote with which "my folder\\" arrives on Windows, where no name can hold one."""
    return text.removesuffix('"') if sys.platform == "win32" else text


def as_path(text: str) -> Path:
    return Path(typed_path(text))


def add_command(commands: Commands, name: str, help: Message, *examples: Message) -> ArgumentParser:
    summary = str(help)
    command = commands.add_parser(
        name,
        help=summary,
        description=fill(f"{summary[0].upper()}{summary[1:]}.", WIDTH),
        epilog=examples_text(*examples),
        formatter_class=FORMATTER,
        allow_abbrev=False,
    )
    command.set_defaults(summary=summary)
    return command


def examples_text(*examples: Message) -> str:
    return "\n".join([str(tr("example:")), *(f"  xlrules {example}" for example in examples)])


def add(command: Options, *flags: str, help: Message, shown: Message | None = None, **options: Any) -> None:
    """Adds an argument. `shown` stands for its value in the help."""
    if shown:
        options["metavar"] = str(shown)
    command.add_argument(*flags, help=str(help), **options)


def switch(command: Options, flag: str, help: Message) -> None:
    add(command, flag, action="store_true", help=help)


def add_paths(command: ArgumentParser) -> None:
    add(command, "paths", nargs="+", type=typed_path, shown=PATH, help=tr("sheets, folders or wildcards"))
    add_json(command)


def add_json(command: ArgumentParser) -> None:
    switch(command, "--json", tr("print only JSON"))


def add_check(command: ArgumentParser) -> None:
    switch(command, "--check", tr("write nothing; show what would change"))


def add_lang(command: ArgumentParser, help: Message, default: str | None = SHEET_LANGUAGE) -> None:
    add(command, "--lang", choices=LANGUAGES, default=default, help=help)


def add_rules(command: ArgumentParser, help: Message) -> None:
    add(command, "--rules", type=as_path, shown=tr("MASTER"), help=help)


def add_share_hidden(command: ArgumentParser) -> None:
    switch(command, "--share-hidden", tr("agree to give players the master's hidden cells that their sheets need"))


def add_output(command: ArgumentParser, shown: Message, help: Message, default: str | None = None) -> None:
    add(command, "-o", "--out", "--output", type=as_path, shown=shown, default=default, help=help)


def add_repeated(command: ArgumentParser, flag: str, shown: Message, help: Message) -> None:
    add(command, flag, action="append", type=repaired_text, default=[], shown=shown, help=help)


def add_game(command: ArgumentParser) -> None:
    add(command, "--game", choices=tuple(GAMES), help=tr("only the sheets of this game"))


def add_without(command: ArgumentParser) -> None:
    add_repeated(command, "--without", tr("NAME"), tr("leave out this character or file; it may be repeated"))


def add_bulk(command: ArgumentParser) -> None:
    add_paths(command)
    add_check(command)
    add(command, "--jobs", type=whole_number, metavar="N", help=tr("processes to use (default: the cores, if it pays)"))


def add_folder(command: ArgumentParser) -> None:
    add(command, "folder", type=as_path, shown=DIR, help=tr("the folder that holds the sheets"))
    add_json(command)
