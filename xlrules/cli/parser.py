"""The commands and flags, but for those of play. These are public: they keep working in every later release."""

import argparse
import contextlib
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from textwrap import fill

from xlrules import __version__
from xlrules.cli.flags import (
    DIR,
    FILE,
    FORMATTER,
    PATH,
    Commands,
    add,
    add_bulk,
    add_check,
    add_command,
    add_folder,
    add_lang,
    add_output,
    add_repeated,
    add_rules,
    add_share_hidden,
    as_path,
    examples_text,
    switch,
    typed_path,
    whole_number,
)
from xlrules.cli.output import WIDTH
from xlrules.cli.play_commands import PLAYING
from xlrules.jobs.common.terms import DEFAULT_GAME, GAMES, repaired_text
from xlrules.locale import catalogue, tr, verbatim

_EDITIONS = ("portable", "xlwings", "lambda")


@contextlib.contextmanager
def argparse_in(lang: str) -> Iterator[None]:
    """Has argparse speak a language. By itself it follows only the environment's, and ships no Spanish."""
    own, translations = vars(argparse), catalogue(lang, "argparse")
    before = {name: own[name] for name in ("_", "ngettext")}
    own.update(_=translations.gettext, ngettext=translations.ngettext)
    try:
        yield
    finally:
        own.update(before)


def _demo(commands: Commands) -> None:
    demo = add_command(commands, "demo", tr("build and calculate a small campaign to look at"), verbatim("demo"))
    add(demo, "folder", nargs="?", type=as_path, default="xlrules-demo", shown=DIR, help=tr("default: xlrules-demo"))


def _app(commands: Commands) -> None:
    examples = verbatim("app"), tr("app party"), verbatim("app --shortcut")
    app = add_command(commands, "app", tr("do everything in a page of your browser"), *examples)
    add(app, "folder", nargs="?", type=as_path, shown=DIR, help=tr("the campaign's folder (default: the last one)"))
    add(
        app, "--port", type=whole_number, default=0, metavar="N", help=tr("the port to listen on (default: a free one)")
    )
    switch(app, "--no-browser", tr("only print the page's address"))
    either = app.add_mutually_exclusive_group()
    switch(either, "--shortcut", tr("put a launcher on the desktop, and end"))
    add(either, "--save", type=as_path, shown=FILE, help=tr("write the app as one .html that needs nothing installed"))


def _new(commands: Commands) -> None:
    examples = (
        tr("new Ana Bruno -o party"),
        tr("new --roster list.csv -o party"),
        verbatim(f"new Gorp --game {list(GAMES)[-1]} --edition lambda"),
    )
    new = add_command(commands, "new", tr("write a character sheet for each name"), *examples)
    add(new, "names", nargs="*", type=repaired_text, shown=tr("NAME"), help=tr("a character's name"))
    roster = tr("a .csv or .xlsx with a row for each character, under the sheet's own labels")
    add(new, "--roster", type=as_path, shown=FILE, help=roster)
    add(new, "--game", choices=tuple(GAMES), help=tr("default: the master's, or {game}", game=DEFAULT_GAME))
    editions = tr(
        "portable works anywhere (default); xlwings and lambda have =SPEED(...), in Excel or with our "
        "LibreOffice extension"
    )
    add(new, "--edition", choices=_EDITIONS, help=editions)
    add_lang(new, tr("the language of the sheets (default: that of the folder's characters, or es)"), None)
    add_rules(new, tr("start from the rules tab of this sheet"))
    add(new, "--template", type=as_path, shown=tr("MASTER"), help=tr("hand out copies of this whole workbook"))
    add_share_hidden(new)
    add_output(new, DIR, tr("the folder to write to (default: this one)"), ".")
    switch(new, "--force", tr("replace files that exist, keeping a backup"))
    add_check(new)


def _recalc(commands: Commands) -> None:
    examples = tr("recalc party"), tr("recalc party --rules master.xlsx --check")
    recalc = add_command(commands, "recalc", tr("calculate sheets and show the party"), *examples)
    add_bulk(recalc)
    add_rules(recalc, tr("first write into each sheet the rules tab of this sheet"))
    add_share_hidden(recalc)
    add_output(recalc, DIR, tr("write copies to this folder, and leave the sheets alone"))


def _update(commands: Commands) -> None:
    examples = tr("update party --to master.xlsx --check"), verbatim("update Ana.xlsx --lang en")
    update = add_command(commands, "update", tr("move characters onto a new template, with nothing lost"), *examples)
    add_bulk(update)
    add(
        update,
        "--to",
        type=as_path,
        shown=tr("MASTER"),
        help=tr("the GM's own workbook (default: today's built-in sheet)"),
    )
    add_lang(update, tr("change the sheets' language"), None)
    add(update, "--edition", choices=_EDITIONS, help=tr("change the sheets' edition"))
    add_share_hidden(update)
    add_output(update, DIR, tr("write copies to this folder, and leave the sheets alone"))


def _repair(commands: Commands) -> None:
    help = tr("mend sheets that came back mangled, keeping a backup")
    add_bulk(add_command(commands, "repair", help, tr("repair party --check")))


def _calc(commands: Commands) -> None:
    help = tr("calculate one formula and show the working, or list the functions")
    calc = add_command(
        commands, "calc", help, verbatim('calc "SPEED(660;18)"'), verbatim('calc "SWIMPENALTY(cota de escamas)"')
    )
    add(calc, "formula", nargs="?", type=repaired_text, shown=tr("FORMULA"), help=tr("with , or ; between arguments"))
    add_lang(calc, tr("the language of text results (default: es)"), None)
    add_rules(calc, tr("use the rules tab of this sheet"))


def _collect(commands: Commands) -> None:
    examples = tr("collect party Downloads"), tr("collect party Ana.xlsx --prefer Ana.gold=both"), tr("collect party")
    collect = add_command(
        commands, "collect", tr("take returned sheets in, and merge them with your changes"), *examples
    )
    add_folder(collect)
    files = tr("sheets, folders or zips; with none, it merges the copies that the folder has")
    add(collect, "files", nargs="*", type=typed_path, shown=FILE, help=files)
    prefer = tr("an answer: both, gm or player, for all questions, or as NAME=CHOICE or NAME.KEY=CHOICE")
    add_repeated(collect, "--prefer", tr("CHOICE"), prefer)
    add_check(collect)


def _log(commands: Commands) -> None:
    log = add_command(commands, "log", tr("tell the campaign's story"), tr("log party --name Ana"))
    add_folder(log)
    add(log, "--name", type=repaired_text, default="", shown=tr("NAME"), help=tr("only this character's"))


def _undo(commands: Commands) -> None:
    help = tr("put the sheets back as they were before the last change")
    undo = add_command(commands, "undo", help, tr("undo party --check"))
    add_folder(undo)
    add_check(undo)
    either = undo.add_mutually_exclusive_group()
    switch(either, "--force", tr("restore even a sheet that was saved since, and keep a copy of it"))
    switch(either, "--skip", tr("give up a sheet that cannot be restored, so as to go further back"))


def _key_and_cell(text: str) -> tuple[str, str]:
    key, _, cell = repaired_text(text).partition("=")
    if not key.strip() or not cell.strip():
        raise ArgumentTypeError(tr("give a key and its cell, such as strength=B6"))
    return key.strip(), cell


def _attach(commands: Commands) -> None:
    examples = (
        tr("attach party"),
        tr("attach party --cell name=B1 --cell strength=B6 --cell weight=B8"),
        verbatim("attach ficha.xlsx --edition lambda"),
    )
    attach = add_command(commands, "attach", tr("bring the group's own sheets into the party, in copies"), *examples)
    add(attach, "paths", nargs="+", type=typed_path, shown=PATH, help=tr("sheets, folders or wildcards"))
    add(attach, "--game", choices=tuple(GAMES), help=tr("default: {game}", game=DEFAULT_GAME))
    cell = tr("the cell, range or name that holds an input; with none, attach shows its guesses")
    add(attach, "--cell", action="append", type=_key_and_cell, default=[], shown=tr("KEY=CELL"), help=cell)
    unit = tr("the unit of the sheet's weight (default: as its label or format says, or else the game's)")
    add(attach, "--unit", type=str.lower, choices=("cn", "lb", "kg"), help=unit)
    editions = tr("portable works anywhere (default); lambda adds =SPEED(...), and so does xlwings, with the add-in")
    add(attach, "--edition", choices=_EDITIONS, help=editions)
    add_lang(attach, tr("the language of the added tabs (default: es)"), None)
    add_rules(attach, tr("start from the rules tab of this sheet"))
    add_share_hidden(attach)
    add_output(attach, PATH, tr("a folder, or for one sheet a file (default: SHEET-xlrules, beside it)"))
    switch(attach, "--force", tr("replace the copy if it exists"))


def _addin(commands: Commands) -> None:
    examples = map(verbatim, ("addin install", "addin install --for libreoffice", "addin build --for google"))
    help = tr("set up =SPEED(...) in Excel, LibreOffice or Google Sheets")
    addin = add_command(commands, "addin", help, *examples)
    actions = addin.add_subparsers(dest="action", metavar=str(tr("ACTION")), required=True)
    helps = {
        "install": tr("give every workbook the functions"),
        "remove": tr("undo the install"),
        "doctor": tr("find out why the functions fail"),
        "build": tr("write xlrules.xlam, xlrules.oxt or xlrules.gs, on any system"),
    }
    for action, help in helps.items():
        command = add_command(
            actions, action, help, verbatim(f"addin {action}"), verbatim(f"addin {action} --for libreoffice")
        )
        add(
            command,
            "--for",
            dest="host",
            type=str.lower,
            choices=("excel", "libreoffice", "google"),
            default="excel",
            help=tr("the program (default: excel)"),
        )
    help = tr("write a workbook of expected against live values")
    selftest = add_command(actions, "selftest", help, verbatim("addin selftest --edition lambda"))
    add(
        selftest,
        "--edition",
        type=str.lower,
        choices=("addin", "xlwings", "lambda", "portable", "google"),
        default="addin",
        shown=tr("EDITION"),
        help=tr("what to test: addin (default), xlwings, lambda, portable or google"),
    )
    for action in ("build", "selftest"):
        add_output(actions.choices[action], PATH, tr("a file or folder"), ".")


_GROUPS = (
    (tr("to start a campaign:"), (_app, _demo, _new, _attach)),
    (tr("to play an evening:"), PLAYING),
    (tr("to keep the sheets right:"), (_collect, _recalc, _repair, _update)),
    (tr("to look back, and take back:"), (_log, _undo)),
    (tr("to use the rules' functions:"), (_calc, _addin)),
)


def _add_commands(parser: ArgumentParser) -> list[str]:
    """Adds every command, and returns their help by groups, which argparse cannot make."""
    commands = parser.add_subparsers(dest="command", metavar=str(tr("COMMAND")), prog="xlrules", help=argparse.SUPPRESS)
    groups = []
    for title, adders in _GROUPS:
        for add_to in adders:
            add_to(commands)
        added = list(commands.choices.items())[-len(adders) :]
        lines = (
            fill(command.get_default("summary"), WIDTH, initial_indent=f"  {name:9}", subsequent_indent=" " * 11)
            for name, command in added
        )
        groups.append("\n".join([str(title), *lines]))
    return groups


def build_parser() -> ArgumentParser:
    statuses = tr("Exit status: 0 done; 1 a file was refused or has problems, or --check found changes; 2 wrong usage.")
    language = tr("Messages follow the system's language, unless you set XLRULES_LANG=es or XLRULES_LANG=en.")
    parser = ArgumentParser(
        "xlrules",
        usage=f"xlrules [-h] [--version] {tr('COMMAND')} ...",
        epilog="\n\n".join([examples_text(verbatim("demo")), fill(str(statuses), WIDTH), fill(str(language), WIDTH)]),
        formatter_class=FORMATTER,
        allow_abbrev=False,
    )
    add(parser, "--version", action="version", version=f"xlrules {__version__}", help=tr("show the version and exit"))
    parser.description = "\n\n".join([str(tr("Tabletop house rules in a spreadsheet.")), *_add_commands(parser)])
    return parser
