import os
import re
from argparse import Namespace

from xlrules.character.create import file_name, new_sheet
from xlrules.cli.master import load_master, print_additions
from xlrules.cli.output import Failure, about, complain, whole, wrote
from xlrules.games import DEFAULT_GAME
from xlrules.locale import tr
from xlrules.workbook.files import clear_leftovers, folded_path, write_file
from xlrules.workbook.limits import Refused

_LONGEST_NAME = 200


def run(options: Namespace) -> int:
    names = [re.sub(r"(?i)\.xls[xm]$", "", name.strip()) for name in options.names]
    if not all(0 < len(name) <= _LONGEST_NAME for name in names):
        raise Failure(tr("give each character a name of 1 to {most} letters", most=_LONGEST_NAME), status=2)
    files = [file_name(name, options.edition) for name in names]
    if len(set(map(folded_path, files))) < len(files):
        raise Failure(tr("two of those names would share a file: make them differ"), status=2)
    master = load_master(options.rules)[1] if options.rules else None
    game = options.game or (DEFAULT_GAME if not master or DEFAULT_GAME in master.games else master.games[0])
    if master and game not in master.games:
        problem = tr(
            "{file} has the rules of {own}, not {wanted}: leave out --game",
            file=whole(options.rules),
            own=master.games[0],
            wanted=game,
        )
        raise Failure(problem, status=2)
    clear_leftovers(options.out)
    status = 0
    for name, file in zip(names, files, strict=True):
        path = options.out / file
        try:
            with about(path):
                if os.path.lexists(path) and not options.force:
                    raise Refused(tr("it exists already: choose another name, or replace it with --force"))
                write_file(path, new_sheet(name, game, options.lang, options.edition, master.rules if master else None))
            wrote(path)
        except Failure as failure:
            complain(failure.lines[0])
            status = 1
    if master:
        print_additions(master)
    return status
