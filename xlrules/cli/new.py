import os
import re
import unicodedata
from argparse import Namespace

from xlrules.character.create import file_name, new_sheet
from xlrules.cli.master import load_master, print_additions
from xlrules.cli.output import Failure, about, complain, say, whole
from xlrules.workbook.files import clear_leftovers, write_file
from xlrules.workbook.limits import Refused

_LONGEST_NAME = 200


def run(options: Namespace) -> int:
    names = [re.sub(r"(?i)\.xls[xm]$", "", name.strip()) for name in options.names]
    if not all(0 < len(name) <= _LONGEST_NAME for name in names):
        raise Failure(f"give each character a name of 1 to {_LONGEST_NAME} letters", status=2)
    files = [file_name(name, options.edition) for name in names]
    # Windows and macOS take names that differ only in case for one file.
    if len({unicodedata.normalize("NFC", file).casefold() for file in files}) < len(files):
        raise Failure("two of those names would share a file: make them differ", status=2)
    master = load_master(options.rules)[1] if options.rules else None
    game = options.game or (master.games[0] if master else "cyclopedia")
    if master and game not in master.games:
        raise Failure(
            f"{whole(options.rules)} has the rules of {master.games[0]}, not {game}: leave out --game", status=2
        )
    clear_leftovers(options.out)
    status = 0
    for name, file in zip(names, files, strict=True):
        path = options.out / file
        try:
            with about(path):
                if os.path.lexists(path) and not options.force:
                    raise Refused("it exists already: choose another name, or replace it with --force")
                write_file(path, new_sheet(name, game, options.lang, options.edition, master.rules if master else None))
            say(f"Wrote {whole(path)}")
        except Failure as failure:
            complain(failure.lines[0])
            status = 1
    if master:
        print_additions(master)
    return status
