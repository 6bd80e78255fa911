"""Every command and flag. These are public: they keep working in every later release."""

import argparse
import sys
from functools import partial
from pathlib import Path
from textwrap import fill

from xlrules import __version__
from xlrules.games import GAMES
from xlrules.locale import LANGUAGES
from xlrules.rules.values import repaired_text

_MOST_COINS = 999_999_999
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=79)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _coins(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of coins: give plain digits, such as 1200")
    if len(text.lstrip("0")) > len(str(_MOST_COINS)):
        raise argparse.ArgumentTypeError(f"that is too many coins: give at most {_MOST_COINS}")
    return int(text)


def _typed_path(text: str) -> str:
    """On Windows, "my folder\\" arrives with its closing quote, which no name there can hold."""
    return text.removesuffix('"') if sys.platform == "win32" else text


def _path(text: str) -> Path:
    return Path(_typed_path(text))


def _paths(command: argparse.ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", type=_typed_path, metavar="PATH", help="sheets, folders or wildcards")
    command.add_argument("--json", action="store_true", help="print only JSON")


def _lang(command: argparse.ArgumentParser, what: str, default: str | None = "es") -> None:
    command.add_argument("--lang", choices=LANGUAGES, default=default, help=f"the language of {what} (default: es)")


def _rules(command: argparse.ArgumentParser, what: str) -> None:
    command.add_argument("--rules", type=_path, metavar="MASTER", help=f"{what} the rules tab of this sheet")


def _output(command: argparse.ArgumentParser, metavar: str, help: str, default: str | None = None) -> None:
    command.add_argument("-o", "--out", "--output", type=_path, metavar=metavar, default=default, help=help)


def _bulk(command: argparse.ArgumentParser) -> None:
    _paths(command)
    command.add_argument("--check", action="store_true", help="write nothing; show what would change")
    command.add_argument("--jobs", type=_count, metavar="N", help="processes to use (default: the cores, if it pays)")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "xlrules",
        description="Tabletop house rules in a spreadsheet.",
        epilog="example:\n  xlrules demo\n\nExit status: 0 done; 1 a file was refused or has "
        "problems, or --check found\nchanges; 2 wrong usage.",
        formatter_class=_FORMATTER,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"xlrules {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(
        name: str, help: str, *examples: str, to: "argparse._SubParsersAction[argparse.ArgumentParser]" = commands
    ) -> argparse.ArgumentParser:
        epilog = "example:\n" + "\n".join(f"  xlrules {example}" for example in examples)
        return to.add_parser(
            name,
            help=help,
            description=fill(help[0].upper() + help[1:] + ".", 79),
            epilog=epilog,
            formatter_class=_FORMATTER,
            allow_abbrev=False,
        )

    demo = add("demo", "build and calculate a small campaign to look at", "demo")
    demo.add_argument(
        "folder", nargs="?", type=_path, default="xlrules-demo", metavar="DIR", help="default: xlrules-demo"
    )

    new = add(
        "new",
        "write a character sheet for each name",
        "new Supermazas Putamierdus -o party",
        "new Gorp --game sombra --edition lambda",
    )
    new.add_argument("names", nargs="+", type=repaired_text, metavar="NAME")
    new.add_argument("--game", choices=GAMES, help="default: the master's, or cyclopedia")
    new.add_argument(
        "--edition", choices=("portable", "xlwings", "lambda"), default="portable",
        help="portable works anywhere (default); xlwings and lambda have =SPEED(...) in Excel",
    )  # fmt: skip
    _lang(new, "the sheets")
    _rules(new, "start from")
    _output(new, "DIR", "the folder to write to (default: this one)", ".")
    new.add_argument("--force", action="store_true", help="replace files that exist")

    recalc = add(
        "recalc", "calculate sheets and show the party", "recalc party", "recalc party --rules master.xlsx --check"
    )
    _bulk(recalc)
    _rules(recalc, "first write into each sheet")
    _output(recalc, "DIR", "write copies to this folder, and leave the sheets alone")

    _bulk(add("repair", "mend sheets that came back mangled, keeping a backup", "repair party --check"))

    calc = add(
        "calc",
        "calculate one formula and show the working, or list the functions",
        'calc "SPEED(660;18)"',
        'calc "SWIMPENALTY(cota de escamas)"',
    )
    calc.add_argument("formula", nargs="?", type=repaired_text, metavar="FORMULA", help="with , or ; between arguments")
    _lang(calc, "text results", None)
    _rules(calc, "use")

    party = add("party", "summarise the party, and write the GM's screen", "party party -o party.xlsx")
    _paths(party)
    _lang(party, "the workbook")
    _output(party, "FILE", "default: party.xlsx", "party.xlsx")

    loot = add(
        "loot",
        "split a haul so that a Cyclopedia party is slowed least",
        'loot party 800 --item "idol=300" --item coraza',
    )
    _paths(loot)
    loot.add_argument("amount", type=_coins, metavar="AMOUNT", help="the number of coins")
    loot.add_argument(
        "--item",
        action="append",
        type=repaired_text,
        default=[],
        metavar="NAME[=CN]",
        help="something that cannot be divided",
    )

    attach = add(
        "attach", "copy a home-made workbook, adding the rules and functions", "attach ficha.xlsx --edition lambda"
    )
    attach.add_argument("sheet", type=_path, metavar="SHEET")
    attach.add_argument(
        "--edition", choices=("lambda", "xlwings"), required=True, help="xlwings needs the add-in installed"
    )
    _lang(attach, "the rules tab")
    _rules(attach, "start from")
    _output(attach, "FILE", "default: SHEET-xlrules, beside it")
    attach.add_argument("--force", action="store_true", help="replace the copy if it exists")

    addin = add("addin", "set up =SPEED(...) in Excel for Windows", "addin install")
    actions = addin.add_subparsers(dest="action", metavar="ACTION", required=True)
    add("install", "give every workbook the functions", "addin install", to=actions)
    add("remove", "undo the install", "addin remove", to=actions)
    add("doctor", "find out why the functions fail", "addin doctor", to=actions)
    _output(
        add("build", "write xlrules.xlam, on any system", "addin build", to=actions), "PATH", "a file or folder", "."
    )
    selftest = add(
        "selftest", "write a workbook of expected against live values", "addin selftest --edition lambda", to=actions
    )
    selftest.add_argument(
        "--edition", choices=("addin", "xlwings", "lambda"), default="addin", help="what to test (default: addin)"
    )
    _output(selftest, "PATH", "a file or folder", ".")
    return parser
